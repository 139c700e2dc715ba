/*
 * The kernel looks at processor-time timers only on its ticks, so one that lived for just one short request
 * would seldom fire. A thread therefore keeps its timer, and the signals between requests are ignored.
 * It is set anew after each sample, so that the program gets its time however slow sampling is.
 */
#include "jit/tools/sampler.h"

#include "jit/tools/library_tables.h"
#include "jit/tools/samples.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { PERIOD_MICROSECONDS = 3500 }; /* just under the commonest tick */

typedef struct SampledThread {
    timer_t timer;
    uint64_t set_at;
    bool has_asked_for_timer;
    volatile sig_atomic_t is_in_request;
} SampledThread;

static _Thread_local SampledThread thread __attribute__((tls_model("initial-exec")));
static pthread_key_t timer_key;
static bool has_started;

static uint64_t thread_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000U + (uint64_t)now.tv_nsec / 1000U;
}

static void set_timer(void)
{
    thread.set_at = thread_microseconds();
    timer_settime(thread.timer, 0, &(struct itimerspec){.it_value = {0, PERIOD_MICROSECONDS * 1000L}}, NULL);
}

static void take_sample(int signal, siginfo_t *info, void *context)
{
    if (info->si_code != SI_TIMER || !thread.has_asked_for_timer)
        return;
    int interrupted_errno = errno;
    if (thread.is_in_request) {
        uint64_t microseconds = thread_microseconds() - thread.set_at;
        InterruptedCall calls[MOST_SAMPLED_CALLS];
        samples_add(calls, interrupted_calls(context, calls, MOST_SAMPLED_CALLS), microseconds);
    }
    set_timer();
    errno = interrupted_errno;
}

static void delete_timer(void *timer)
{
    timer_delete(*(timer_t *)timer);
}

static void complain(void)
{
    fprintf(stderr, "kiln: kiln.sample cannot take samples: %s\n", strerror(errno));
}

void sampler_start(void)
{
    struct sigaction action = {.sa_sigaction = take_sample, .sa_flags = SA_SIGINFO | SA_RESTART};
    has_started = samples_open() && (errno = pthread_key_create(&timer_key, delete_timer)) == 0 &&
                  sigaction(SIGPROF, &action, NULL) == 0;
    if (has_started)
        library_tables_register();
    else
        complain();
}

static void start_timer(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
    event._sigev_un._tid = gettid(); /* the C library has no public name for it */
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &thread.timer) != 0) {
        complain();
        return;
    }
    pthread_setspecific(timer_key, &thread.timer);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPROF);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    set_timer();
}

void sampler_resume(void)
{
    if (has_started && !thread.has_asked_for_timer) {
        thread.has_asked_for_timer = true;
        start_timer();
    }
    thread.is_in_request = true;
}

void sampler_pause(void)
{
    thread.is_in_request = false;
}

void sampler_follow_fork(void)
{
    if (has_started)
        samples_follow_fork();
    if (thread.has_asked_for_timer)
        start_timer();
}
