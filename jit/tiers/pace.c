/*
 * Every function is profiled for the same number of calls, so counts alone do not tell hot code from code
 * that runs once in a request. The time that they took does. The clock is the process's processor time, which
 * stands still while a server is idle and keeps step with the number of its workers.
 *
 * A profile is taken early, while all code is slow, and a program may change its ways later. So a region
 * counts the calls that it left out for being seldom. If they come much faster than its profile says, the
 * profile's time is shortened to match, and the region is selected again.
 */
#include "jit/tiers/pace.h"

#include "base/clock.h"
#include "jit/settings.h"

enum { CALLS_PER_COUNTDOWN = 2000, MOST_CAUTIOUS_GENERATIONS = GENERATIONS_BEFORE_COVERING_ALL / 2 };

/* So that a region at the threshold is not selected again and again. */
static const double MARGIN = 2;

static bool is_timed(void)
{
    return jit_settings.mode == JIT_ON && jit_settings.compiles_in_background;
}

bool pace_counts_for(Job job)
{
    return is_timed() && job.generation < MOST_CAUTIOUS_GENERATIONS;
}

static uint32_t as_duration(double microseconds)
{
    return (uint32_t)MAX(1, MIN(microseconds, UINT32_MAX));
}

void pace_begin_profile(Pace *pace)
{
    if (is_timed())
        pace->profile_began = clock_work_microseconds();
}

/* The counts all but stop with a function's first region, so what follows must not dilute them. */
void pace_end_profile(const Pace *pace, FuncProfile *profile)
{
    if (!profile || !is_timed())
        return;
    double elapsed = (double)clock_work_microseconds() - (double)pace->profile_began;
    profile_lock(profile);
    if (!profile->microseconds)
        profile->microseconds = as_duration(elapsed);
    profile_unlock(profile);
}

/*
 * Threads count down without a lock. So several may see one countdown end, and a late store of one may end
 * the next at once. Neither must look like a burst of calls: the slower of two countdowns decides.
 */
double pace_of_seldom_calls(Pace *pace, Func *func)
{
    if (atomic_exchange(&func->seldom_countdown, CALLS_PER_COUNTDOWN) >= 0)
        return 0;
    uint64_t now = clock_work_microseconds(), began = atomic_exchange(&pace->countdown_began, now);
    if (!began || now <= began)
        return 0;
    uint64_t took = now - began, before = atomic_exchange(&pace->last_countdown_took, took);
    return before ? (double)MAX(took, before) / CALLS_PER_COUNTDOWN : 0;
}

bool pace_has_quickened(const Translation *region, double gap)
{
    SeldomCalls calls = region->region.seldom_calls;
    uint32_t microseconds = as_duration(gap * calls.all_runs);
    if (calls.all_runs == 0 || call_is_seldom(calls.most_runs, MARGIN * microseconds))
        return false;
    FuncProfile *profile = region->job.func->profile;
    profile_lock(profile);
    profile->microseconds = MIN(profile->microseconds, microseconds);
    profile_unlock(profile);
    return true;
}
