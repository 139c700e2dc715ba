/*
 * The difference between two moments: their wall clocks are subtracted field by field, and the result
 * is corrected for a change of offset between them. In one region a whole day stays one day, whatever
 * its length, while a shorter remainder is elapsed time.
 */
#include "ext/date/core/moment.h"

#include <stdlib.h>

static bool share_region(const Moment *a, const Moment *b)
{
    return a->zone.kind == ZONE_REGION && b->zone.kind == ZONE_REGION &&
           strcmp(a->zone.name, b->zone.name) == 0;
}

static int64_t micros_into_day(const Moment *moment)
{
    return civil_clock_seconds(&moment->local) * MICROS_PER_SECOND + moment->local.microsecond;
}

static bool shows_later_time(const Moment *a, const Moment *b)
{
    int64_t days = civil_days(&a->local) - civil_days(&b->local);
    return days ? days > 0 : micros_into_day(a) > micros_into_day(b);
}

static int64_t whole_days_between(const Moment *a, const Moment *b)
{
    bool share_offset = a->zone.kind != ZONE_REGION && b->zone.kind != ZONE_REGION && a->offset == b->offset;
    if (!share_offset && !share_region(a, b))
        return llabs(wrap_sub(a->timestamp, b->timestamp) / SECONDS_PER_DAY);
    const Moment *early = moment_compare(a, b) < 0 ? a : b;
    const Moment *late = early == a ? b : a;
    int64_t days = llabs(civil_days(&late->local) - civil_days(&early->local));
    return days - (days && micros_into_day(late) < micros_into_day(early));
}

/* Missing days come from the months next to the target: before it, or after it when going back. */
static void normalize_amount(CivilTime *amount, const CivilTime *target, bool goes_back)
{
    carry_excess(&amount->microsecond, MICROS_PER_SECOND, &amount->second);
    carry_excess(&amount->second, 60, &amount->minute);
    carry_excess(&amount->minute, 60, &amount->hour);
    carry_excess(&amount->hour, 24, &amount->day);
    for (int64_t borrowed = 0; amount->day < 0; borrowed++) {
        int64_t month = target->month + (goes_back ? borrowed : -1 - borrowed);
        amount->day += days_from_date(target->year, month + 1, 1) - days_from_date(target->year, month, 1);
        amount->month--;
    }
    carry_excess(&amount->month, 12, &amount->year);
}

/* Whether the part that is less than a day spans the change to or from daylight saving time. */
static bool remainder_spans_change(const Moment *early, const Moment *late)
{
    int64_t gain = late->offset - early->offset;
    int64_t on_the_clock = wrap_add(wrap_sub(late->timestamp, early->timestamp), gain);
    if (early->is_dst)
        return on_the_clock < SECONDS_PER_DAY;
    int64_t change = zone_period_at(late->zone.rules, late->timestamp).start;
    int64_t day_after = wrap_sub(wrap_add(early->timestamp, SECONDS_PER_DAY), change);
    bool lands_in_gap = day_after > 0 && day_after <= gain;
    return !lands_in_gap && on_the_clock % SECONDS_PER_DAY > wrap_sub(late->timestamp, change);
}

static void correct_within_region(CivilTime *amount, const Moment *early, const Moment *late)
{
    if (early->is_dst != late->is_dst) {
        int32_t gain = late->offset - early->offset;
        if (remainder_spans_change(early, late)) {
            amount->hour -= gain / SECONDS_PER_HOUR;
            amount->minute -= gain % SECONDS_PER_HOUR / SECONDS_PER_MINUTE;
        }
    } else if (wrap_sub(late->timestamp, early->timestamp) >= SECONDS_PER_DAY) {
        /* In the first pass through a repeated hour, the long day is not over yet. */
        ZonePeriod next = zone_period_at(late->zone.rules, wrap_sub(late->timestamp, late->offset));
        if (late->timestamp < next.start &&
            late->timestamp >= next.start - (early->offset - next.type->offset)) {
            amount->day--;
            amount->hour = 24;
        }
    }
}

Interval moment_difference(const Moment *from, const Moment *to)
{
    bool in_one_region = share_region(from, to);
    bool goes_back = in_one_region ? shows_later_time(from, to) : moment_compare(from, to) > 0;
    const Moment *early = goes_back ? to : from;
    const Moment *late = goes_back ? from : to;
    const CivilTime *a = &early->local;
    const CivilTime *b = &late->local;
    CivilTime amount = {b->year - a->year,
                        b->month - a->month,
                        b->day - a->day,
                        b->hour - a->hour,
                        b->minute - a->minute,
                        b->second - a->second,
                        b->microsecond - a->microsecond};
    int32_t gain = late->offset - early->offset;
    if (!in_one_region) {
        amount.second -= gain;
    } else if (late->timestamp < early->timestamp) { /* on either side of a repeated hour */
        amount.second = llabs(amount.minute * SECONDS_PER_MINUTE + amount.second - gain);
        amount.hour = amount.minute = 0;
        goes_back = !goes_back;
    }
    normalize_amount(&amount, goes_back ? a : b, goes_back);
    if (in_one_region)
        correct_within_region(&amount, early, late);
    return (Interval){.shift.amount = amount,
                      .invert = goes_back,
                      .has_days = true,
                      .days = whole_days_between(early, late)};
}
