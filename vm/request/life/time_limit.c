/* max_execution_time, which counts the processor time of the request's thread. */
#include "vm/request/ini.h"
#include "vm/request/internal.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

typedef struct TimeLimit {
    timer_t timer;
    bool has_timer;
    int64_t seconds;
} TimeLimit;

static void delete_timer(void *state)
{
    TimeLimit *limit = state;
    if (limit->has_timer)
        timer_delete(limit->timer);
    *limit = (TimeLimit){0};
}

static RequestState time_limit_state = {.size = sizeof(TimeLimit), .finish = delete_timer};

static void on_expiry(union sigval target)
{
    request_interrupt(target.sival_ptr, INTERRUPT_TIMEOUT);
}

void time_limit_stop(void)
{
    TimeLimit *limit = request_state_if_started(&time_limit_state);
    if (limit)
        delete_timer(limit);
}

static bool start_time_limit(const IniValue *value)
{
    time_limit_stop();
    if (value->integer <= 0 || value->integer > INT32_MAX)
        return true;
    TimeLimit *limit = request_state(&time_limit_state);
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_expiry, .sigev_value.sival_ptr = request};
    clockid_t clock;
    if (pthread_getcpuclockid(pthread_self(), &clock) != 0 || timer_create(clock, &event, &limit->timer) != 0)
        return false;
    limit->has_timer = true;
    limit->seconds = value->integer;
    return timer_settime(limit->timer, 0, &(struct itimerspec){.it_value.tv_sec = value->integer}, NULL) == 0;
}

INI_SETTING(ini_max_execution_time, .name = "max_execution_time", .default_text = "0",
            .accept = start_time_limit, .is_applied_at_start = true);

void time_limit_serve_interrupt(void)
{
    /* The interrupt may come from a timer that was deleted just as it expired. */
    TimeLimit *limit = request_state(&time_limit_state);
    struct itimerspec left;
    if (!limit->has_timer || timer_gettime(limit->timer, &left) != 0 || left.it_value.tv_sec ||
        left.it_value.tv_nsec)
        return;
    int64_t seconds = limit->seconds;
    start_time_limit(&(IniValue){.integer = seconds}); /* shutdown functions get as long again */
    raise_fatal("Maximum execution time of %" PRId64 " second%s exceeded", seconds, seconds == 1 ? "" : "s");
}
