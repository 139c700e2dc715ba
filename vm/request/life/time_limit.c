/*
 * max_execution_time, which counts the processor time of the request's thread. A thread keeps one timer, and
 * leaves it running when a request ends, so that a limit costs one system call.
 */
#include "vm/request/ini.h"
#include "vm/request/internal.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

static _Thread_local timer_t thread_timer;
static _Thread_local bool has_thread_timer;

/* In seconds; zero if there is none. */
static RequestState limit_state = {.size = sizeof(int64_t)};

static void on_expiry(union sigval target)
{
    request_interrupt(target.sival_ptr, INTERRUPT_TIMEOUT);
}

void time_limit_stop(void)
{
    int64_t *limit = request_state_if_started(&limit_state);
    if (limit)
        *limit = 0;
}

void time_limit_thread_exit(void)
{
    if (has_thread_timer)
        timer_delete(thread_timer);
    has_thread_timer = false;
}

static bool make_timer(void)
{
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_expiry, .sigev_value.sival_ptr = request};
    clockid_t clock;
    has_thread_timer =
        pthread_getcpuclockid(pthread_self(), &clock) == 0 && timer_create(clock, &event, &thread_timer) == 0;
    return has_thread_timer;
}

static bool set_timer(int64_t seconds)
{
    return timer_settime(thread_timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL) == 0;
}

static bool start_time_limit(const IniValue *value)
{
    time_limit_stop();
    if (value->integer <= 0 || value->integer > INT32_MAX)
        return true;
    /* The timer does not survive a fork. */
    if (!(has_thread_timer && set_timer(value->integer)) && !(make_timer() && set_timer(value->integer)))
        return false;
    *(int64_t *)request_state(&limit_state) = value->integer;
    return true;
}

INI_SETTING(ini_max_execution_time, .name = "max_execution_time", .default_text = "0",
            .accept = start_time_limit, .is_applied_at_start = true);

void time_limit_serve_interrupt(void)
{
    const RequestHost *host = request_host();
    if (host->wants_interruption && host->wants_interruption(host->data))
        raise_fatal("The request was interrupted by its host");
    /* The interrupt may come from an earlier limit. */
    int64_t seconds = *(int64_t *)request_state(&limit_state);
    struct itimerspec left;
    if (!seconds || timer_gettime(thread_timer, &left) != 0 || left.it_value.tv_sec || left.it_value.tv_nsec)
        return;
    start_time_limit(&(IniValue){.integer = seconds}); /* shutdown functions get as long again */
    raise_fatal("Maximum execution time of %" PRId64 " second%s exceeded", seconds, seconds == 1 ? "" : "s");
}
