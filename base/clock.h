#pragma once

#include "base/base.h"

#include <time.h>

static inline uint64_t nanoseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

/* Monotonic, from an arbitrary start. */
static inline uint64_t clock_nanoseconds(void)
{
    return nanoseconds_on(CLOCK_MONOTONIC);
}

/* The processor time that all threads have used. It takes a system call, and starts anew in a forked child.
 */
static inline uint64_t clock_work_microseconds(void)
{
    return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) / 1000;
}
