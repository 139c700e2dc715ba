/* Reading the clocks, and sleeping. */
#include "ext/date/date.h"
#include "ext/standard/string/locale.h"
#include "ext/standard/system/clock.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/output.h"

#include <errno.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>

enum { NANOSECONDS = 1000000000, MICROSECONDS = 1000000 };

static struct timeval wall_time(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return now;
}

static double wall_seconds(void)
{
    struct timeval now = wall_time();
    return (double)now.tv_sec + (double)now.tv_usec / MICROSECONDS;
}

Value php_hrtime(bool as_number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (as_number)
        return value_int(now.tv_sec * NANOSECONDS + now.tv_nsec);
    return value_array(array_new_list((Value[]){value_int(now.tv_sec), value_int(now.tv_nsec)}, 2));
}

Value php_microtime(bool as_float)
{
    if (as_float)
        return value_float(wall_seconds());
    struct timeval now = wall_time();
    return value_string(string_printf("0.%06ld00 %ld", (long)now.tv_usec, (long)now.tv_sec));
}

Value php_gettimeofday(bool as_float)
{
    if (as_float)
        return value_float(wall_seconds());
    struct timeval now = wall_time();
    Moment local = moment_at(default_zone(), now.tv_sec, 0);
    Array *result = array_empty();
    array_set_field(&result, "sec", value_int(now.tv_sec));
    array_set_field(&result, "usec", value_int(now.tv_usec));
    array_set_field(&result, "minuteswest", value_int(-local.offset / SECONDS_PER_MINUTE));
    array_set_field(&result, "dsttime", value_int(local.is_dst));
    return value_array(result);
}

Value php_uniqid(String *prefix, bool more_entropy)
{
    /* Waiting for the clock to tick keeps two calls apart. */
    struct timeval start = wall_time();
    struct timeval now;
    do
        now = wall_time();
    while (now.tv_usec == start.tv_usec && now.tv_sec == start.tv_sec);
    uint32_t noise = 0;
    if (!more_entropy || getrandom(&noise, sizeof(noise), 0) < 0)
        return value_string(
            string_printf("%s%08x%05x", prefix->data, (unsigned)now.tv_sec, (unsigned)now.tv_usec));
    return value_string(string_printf("%s%08x%05x%u.%08u", prefix->data, (unsigned)now.tv_sec,
                                      (unsigned)now.tv_usec, noise / 100000000 % 10, noise % 100000000));
}

/* Returns what was left when a signal came. */
static struct timespec pause_for(struct timespec duration)
{
    output_sync();
    struct timespec left = {0};
    if (nanosleep(&duration, &left) == 0)
        return (struct timespec){0};
    request_poll(); /* for the handler of the signal that ended it */
    return left;
}

Value php_sleep(int64_t seconds)
{
    if (seconds < 0)
        return throw_negative_argument(1);
    return value_int(pause_for((struct timespec){seconds}).tv_sec);
}

Value php_usleep(int64_t microseconds)
{
    if (microseconds < 0)
        return throw_negative_argument(1);
    pause_for((struct timespec){microseconds / MICROSECONDS, microseconds % MICROSECONDS * 1000});
    return value_null();
}

Value php_time_nanosleep(int64_t seconds, int64_t nanoseconds)
{
    if (seconds < 0 || nanoseconds < 0)
        return throw_negative_argument(seconds < 0 ? 1 : 2);
    if (nanoseconds >= NANOSECONDS)
        return throw_value_error("Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
    struct timespec left = pause_for((struct timespec){seconds, nanoseconds});
    if (!left.tv_sec && !left.tv_nsec)
        return value_bool(true);
    Array *result = array_empty();
    array_set_field(&result, "seconds", value_int(left.tv_sec));
    array_set_field(&result, "nanoseconds", value_int(left.tv_nsec));
    return value_array(result);
}

Value php_time_sleep_until(double timestamp)
{
    const uint64_t latest = UINT64_MAX / NANOSECONDS;
    if (!(timestamp >= 0 && timestamp <= (double)latest))
        return throw_argument_value_error(1, "must be between 0 and %lu", latest);
    if (timestamp <= wall_seconds()) {
        raise_argument_diagnostic(E_WARNING, 1, "must be greater than or equal to the current time");
        return value_bool(false);
    }
    output_sync();
    time_t seconds = (time_t)timestamp;
    struct timespec until = {seconds, (long)((timestamp - (double)seconds) * NANOSECONDS)};
    while (clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &until, NULL) == EINTR)
        continue;
    return value_bool(true);
}

Value php_strptime(String *timestamp, String *format)
{
    struct tm parts = {0};
    const char *rest = request_locale() ? strptime_l(timestamp->data, format->data, &parts, request_locale())
                                        : strptime(timestamp->data, format->data, &parts);
    if (!rest)
        return value_bool(false);
    Array *fields = array_empty();
    array_set_field(&fields, "tm_sec", value_int(parts.tm_sec));
    array_set_field(&fields, "tm_min", value_int(parts.tm_min));
    array_set_field(&fields, "tm_hour", value_int(parts.tm_hour));
    array_set_field(&fields, "tm_mday", value_int(parts.tm_mday));
    array_set_field(&fields, "tm_mon", value_int(parts.tm_mon));
    array_set_field(&fields, "tm_year", value_int(parts.tm_year));
    array_set_field(&fields, "tm_wday", value_int(parts.tm_wday));
    array_set_field(&fields, "tm_yday", value_int(parts.tm_yday));
    array_set_field(&fields, "unparsed", value_from_chars(rest));
    return value_array(fields);
}
