#include "jit/worker.h"

#include "vm/heap/heap.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { IDLE_SECONDS = 1 };

typedef struct QueuedJob {
    Job job;
    JobRunner *run;
    struct QueuedJob *next;
} QueuedJob;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_t thread;
    bool is_running;
    _Atomic bool is_stopping;
    QueuedJob *first, **end;
    QueuedJob *taken; /* from the queue, until it starts */
} worker = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .end = &worker.first};

static _Thread_local bool is_compiler_thread;
static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;

static QueuedJob *take_job(void)
{
    QueuedJob *queued = worker.first;
    worker.first = queued->next;
    if (!worker.first)
        worker.end = &worker.first;
    return queued;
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
        QueuedJob *queued = worker.taken = take_job();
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
        *queued = (QueuedJob){job, run};
        *worker.end = queued;
        worker.end = &queued->next;
        pthread_cond_signal(&worker.has_work);
    }
    pthread_mutex_unlock(&worker.lock);
    if (!is_running)
        worker_run_now(job, run);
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
        free(take_job());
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
    }
    worker.is_running = worker.first && start_thread();
    worker_release();
}
