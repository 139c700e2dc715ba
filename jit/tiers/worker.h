/* The compiler's thread, which starts with its first job. */
#pragma once

#include "jit/tiers/translation.h"

typedef void JobRunner(Job job);

/* Queues the job; or runs it at once, if the system gives no thread. */
void worker_submit(Job job, JobRunner *run);
/* On the calling thread. No two jobs run at the same time, and none may submit another. */
void worker_run_now(Job job, JobRunner *run);
/* How many jobs wait. */
uint32_t worker_backlog(void);
/* For a long job, which should then give up. */
bool worker_is_stopping(void);
/* Drops the jobs that wait, and waits for the one that runs. */
void worker_stop(void);

/* Around a fork: waits until no job runs, and lets none start. A child has to start a thread of its own. */
void worker_hold(void);
void worker_release(void);
void worker_release_in_child(void);
