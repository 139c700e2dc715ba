#include "jit/tiers/pace.h"

#include "base/clock.h"

#include <criterion/criterion.h>

enum { SLOW_COUNTDOWN_MICROSECONDS = 5000, LEAST_SLOW_GAP = 2 };

static Pace pace;
static Func func;

static double end_countdown_after(uint64_t microseconds)
{
    uint64_t until = clock_work_microseconds() + microseconds;
    while (clock_work_microseconds() < until)
        continue;
    func.seldom_countdown = -1;
    return pace_of_seldom_calls(&pace, &func);
}

static void settle_at_slow_pace(void)
{
    cr_assert_eq(end_countdown_after(0), 0);
    cr_assert_eq(end_countdown_after(SLOW_COUNTDOWN_MICROSECONDS), 0);
    cr_assert_geq(end_countdown_after(SLOW_COUNTDOWN_MICROSECONDS), LEAST_SLOW_GAP);
}

Test(pace, a_second_thread_that_saw_the_same_end_learns_nothing)
{
    settle_at_slow_pace();
    cr_assert_eq(pace_of_seldom_calls(&pace, &func), 0);
}

Test(pace, one_countdown_that_was_cut_short_is_no_burst)
{
    settle_at_slow_pace();
    cr_assert_geq(end_countdown_after(1), LEAST_SLOW_GAP);
}
