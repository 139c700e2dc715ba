#include "jit/tiers/worker.h"

#include "base/clock.h"
#include "vm/heap/heap.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { IDLE_SECONDS = 1, PATIENCE = 4, CALLS_WORTH_AN_ARRIVAL = 32 };

typedef struct QueuedJob {
    Job job;
    JobRunner *run;
    uint32_t arrivals; /* at its entry point, when the queue was last looked through */
    uint32_t heat;     /* how many there have been lately */
    uint64_t due;      /* until then, in nanoseconds, it lets other jobs go first */
    struct QueuedJob *next;
} QueuedJob;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_t thread;
    bool is_running;
    _Atomic bool is_stopping;
    _Atomic uint32_t backlog;
    QueuedJob *first, **end;
    QueuedJob *taken; /* from the queue, until it starts */
} worker = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .end = &worker.first};

static _Thread_local bool is_compiler_thread;
static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;

static QueuedJob *take_job(QueuedJob **link)
{
    QueuedJob *queued = *link;
    *link = queued->next;
    worker.backlog--;
    if (!*link)
        worker.end = link;
    return queued;
}

/* A countdown starts from its greatest value while its job waits. Inlining a call gains less than compiling
 * one. */
static uint32_t arrivals_at(Job job)
{
    if (job.only_inlines_more)
        return ((uint32_t)INT32_MAX - (uint32_t)job.func->seldom_countdown) / CALLS_WORTH_AN_ARRIVAL;
    return (uint32_t)INT32_MAX - (uint32_t)job.func->entry_points[job.entry].countdown;
}

static bool goes_by_heat(Job job)
{
    return job.func && job.tier == TIER_OPTIMIZED && (!job.generation || job.only_inlines_more);
}

/*
 * A large program asks for hundreds of regions at once, so the one whose entry point is busiest now goes
 * first. A function that its callers have inlined meanwhile thus goes last. Regions that would inline more
 * compete likewise, by their calls. Other jobs keep their order and have precedence, except that one without
 * a function waits for all before it, and that a region which was slow to make gives way for a few times as
 * long: it mostly works, and may need to be made yet again.
 */
static QueuedJob **most_urgent(void)
{
    enum { MEMORY_IN_JOBS = 16 };
    QueuedJob **best = NULL;
    uint64_t now = clock_nanoseconds();
    for (QueuedJob **link = &worker.first; *link && (*link)->job.func; link = &(*link)->next) {
        QueuedJob *queued = *link;
        if (queued->due > now)
            continue;
        if (!goes_by_heat(queued->job))
            return link;
        uint32_t arrivals = arrivals_at(queued->job);
        queued->heat += (arrivals - queued->arrivals) * MEMORY_IN_JOBS - queued->heat / MEMORY_IN_JOBS;
        queued->arrivals = arrivals;
        best = !best || queued->heat > (*best)->heat ? link : best;
    }
    return best ? best : &worker.first;
}

/* With the lock held. A burst of compiling leaves much free memory behind, which goes back after a pause. */
static void wait_for_work(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += IDLE_SECONDS;
    if (pthread_cond_clockwait(&worker.has_work, &worker.lock, CLOCK_MONOTONIC, &deadline) != ETIMEDOUT)
        return;
    pthread_mutex_unlock(&worker.lock);
    heap_purge_free_pages();
    pthread_mutex_lock(&worker.lock);
    while (!worker.first && !worker.is_stopping)
        pthread_cond_wait(&worker.has_work, &worker.lock);
}

void worker_run_now(Job job, JobRunner *run)
{
    pthread_mutex_lock(&one_at_a_time);
    if (is_compiler_thread)
        worker.taken = NULL;
    run(job);
    if (is_compiler_thread) /* no fork may come in the middle of this */
        retire_collect();
    pthread_mutex_unlock(&one_at_a_time);
    if (!is_compiler_thread) /* what it finishes may run a job */
        retire_collect();
}

static void *work(void *unused)
{
    is_compiler_thread = true;
    pthread_mutex_lock(&worker.lock);
    while (!worker.is_stopping) {
        if (!worker.first) {
            wait_for_work();
            continue;
        }
        QueuedJob *queued = worker.taken = take_job(most_urgent());
        pthread_mutex_unlock(&worker.lock);
        worker_run_now(queued->job, queued->run);
        free(queued);
        pthread_mutex_lock(&worker.lock);
    }
    pthread_mutex_unlock(&worker.lock);
    return NULL;
}

/* Signals are for the threads that run requests. */
static bool start_thread(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(&worker.thread, NULL, work, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (has_started)
        pthread_setname_np(worker.thread, "kiln-compiler");
    return has_started;
}

void worker_submit(Job job, JobRunner *run)
{
    pthread_mutex_lock(&worker.lock);
    bool is_running = worker.is_running = worker.is_running || start_thread();
    if (is_running) {
        QueuedJob *queued = checked_malloc(sizeof(QueuedJob));
        *queued = (QueuedJob){job, run, goes_by_heat(job) ? arrivals_at(job) : 0};
        queued->due = clock_nanoseconds() + job.last_microseconds * UINT64_C(1000) * PATIENCE;
        *worker.end = queued;
        worker.end = &queued->next;
        worker.backlog++;
        pthread_cond_signal(&worker.has_work);
    }
    pthread_mutex_unlock(&worker.lock);
    if (!is_running)
        worker_run_now(job, run);
}

uint32_t worker_backlog(void)
{
    return worker.backlog;
}

bool worker_is_stopping(void)
{
    return worker.is_stopping;
}

void worker_stop(void)
{
    pthread_mutex_lock(&worker.lock);
    bool was_running = worker.is_running;
    worker.is_stopping = true;
    pthread_cond_signal(&worker.has_work);
    pthread_mutex_unlock(&worker.lock);
    if (was_running)
        pthread_join(worker.thread, NULL);
    while (worker.first)
        free(take_job(&worker.first));
    worker.is_stopping = false;
    worker.is_running = false;
}

void worker_hold(void)
{
    pthread_mutex_lock(&one_at_a_time);
    pthread_mutex_lock(&worker.lock);
}

void worker_release(void)
{
    pthread_mutex_unlock(&worker.lock);
    pthread_mutex_unlock(&one_at_a_time);
}

void worker_release_in_child(void)
{
    pthread_cond_init(&worker.has_work, NULL);
    if (worker.taken) {
        worker.taken->next = NULL;
        *worker.end = worker.taken;
        worker.end = &worker.taken->next;
        worker.taken = NULL;
        worker.backlog++;
    }
    worker.is_running = worker.first && start_thread();
    worker_release();
}
