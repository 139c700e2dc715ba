#include "jit/worker.h"

#include <pthread.h>
#include <signal.h>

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
} worker = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .end = &worker.first};

static QueuedJob *take_job(void)
{
    QueuedJob *queued = worker.first;
    worker.first = queued->next;
    if (!worker.first)
        worker.end = &worker.first;
    return queued;
}

static void *work(void *unused)
{
    pthread_mutex_lock(&worker.lock);
    while (!worker.is_stopping) {
        if (!worker.first) {
            pthread_cond_wait(&worker.has_work, &worker.lock);
            continue;
        }
        QueuedJob *queued = take_job();
        pthread_mutex_unlock(&worker.lock);
        queued->run(queued->job);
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
        run(job);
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
