#include "ext/date/core/moment.h"

#include <stdlib.h>
#include <time.h>

const Zone utc_zone = {.kind = ZONE_REGION, .rules = &utc_rules, .name = "UTC"};

bool zone_of_region(Zone *zone, Span name)
{
    const ZoneRules *rules = name.length < ZONE_NAME_SIZE ? zone_rules_named(name) : NULL;
    if (!rules)
        return false;
    *zone = (Zone){.kind = ZONE_REGION, .rules = rules};
    memcpy(zone->name, name.data, name.length);
    return true;
}

int32_t zone_offset_at(const Zone *zone, int64_t timestamp)
{
    return zone->kind == ZONE_REGION ? zone_period_at(zone->rules, timestamp).type->offset : zone->offset;
}

static void moment_set_timestamp(Moment *moment, int64_t timestamp)
{
    moment->timestamp = timestamp;
    moment->offset = moment->zone.offset;
    moment->is_dst = moment->zone.is_dst;
    if (moment->zone.kind == ZONE_REGION) {
        const LocalType *type = zone_period_at(moment->zone.rules, timestamp).type;
        moment->offset = type->offset;
        moment->is_dst = type->is_dst;
        moment->region_abbreviation = type->abbreviation;
    }
    int64_t microsecond = moment->local.microsecond;
    moment->local = civil_at(timestamp, moment->offset);
    moment->local.microsecond = microsecond;
}

Moment moment_at(const Zone *zone, int64_t timestamp, int64_t microsecond)
{
    Moment moment = {.zone = *zone, .local.microsecond = microsecond};
    moment_set_timestamp(&moment, timestamp);
    return moment;
}

Moment moment_now(const Zone *zone)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return moment_at(zone, now.tv_sec, now.tv_nsec / 1000);
}

int moment_compare(const Moment *a, const Moment *b)
{
    if (a->timestamp != b->timestamp)
        return a->timestamp < b->timestamp ? -1 : 1;
    return (a->local.microsecond > b->local.microsecond) - (a->local.microsecond < b->local.microsecond);
}

/* ---- From the wall clock to a timestamp ---- */

/* In the hour that a clock repeats, a moment stays on its own side of the change. */
static ZonePeriod period_keeping_dst(const Moment *moment, int64_t wall, ZonePeriod found)
{
    enum { LONGEST_REPEAT = 2 * SECONDS_PER_HOUR };
    int32_t offset = found.type->offset;
    if (moment->is_dst == found.type->is_dst || moment->is_dst != (offset >= 0))
        return found;
    ZonePeriod other = zone_period_at(
        moment->zone.rules, wrap_sub(wall, offset + (moment->is_dst ? LONGEST_REPEAT : -LONGEST_REPEAT)));
    int64_t timestamp = wrap_sub(wall, other.type->offset);
    bool holds_there = moment->is_dst ? timestamp < found.start : timestamp >= other.start;
    return other.type->offset != offset && holds_there ? other : found;
}

/* A first guess reads the wall time as UTC, and a second corrects it. A skipped time moves forward. */
static int32_t offset_of_wall_time(const Moment *moment, int64_t wall)
{
    if (moment->zone.kind != ZONE_REGION)
        return moment->zone.offset;
    int32_t guess = zone_offset_at(&moment->zone, wall);
    ZonePeriod period = zone_period_at(moment->zone.rules, wrap_sub(wall, guess));
    if (period.type->offset == guess)
        period = period_keeping_dst(moment, wall, period);
    bool is_skipped = wrap_sub(wall, period.type->offset) < period.start;
    return is_skipped ? guess : period.type->offset;
}

/* ---- Shifts ---- */

static void move_to_edge(CivilTime *time, MonthEdge edge)
{
    if (edge != EDGE_NONE) {
        time->day = edge == EDGE_FIRST_DAY;
        time->month = wrap_add(time->month, edge == EDGE_LAST_DAY);
    }
    civil_normalize(time);
}

static int days_to_weekday(const Shift *shift, int today)
{
    if (shift->search == WEEKDAY_IN_WEEK)
        return (shift->weekday ? shift->weekday : 7) - (today ? today : 7);
    if (shift->weekday < 0)
        return -shift->weekday - today - 7;
    int ahead = shift->weekday - today;
    bool today_counts = shift->amount.day < 0 || shift->search == WEEKDAY_FROM_TODAY;
    return ahead < 0 || (ahead == 0 && !today_counts) ? ahead + 7 : ahead;
}

/* A weekend counts as the Friday before when going forward, and otherwise as the Monday after. */
static int64_t days_for_workdays(int64_t workdays, Weekday today)
{
    int64_t since_monday = ((int)today + 6) % 7;
    int64_t start = since_monday < 5 ? since_monday : workdays > 0 ? 4 : 5;
    int64_t weeks = 0;
    int64_t day = wrap_add(start, workdays);
    carry_excess(&day, 5, &weeks);
    return wrap_add(wrap_mul(weeks, 7), day - since_monday);
}

static void apply_shift(CivilTime *time, const Shift *shift)
{
    CivilTime amount = shift->amount;
    if (shift->special == SPECIAL_FROM_MONTH_START || shift->special == SPECIAL_FROM_MONTH_END) {
        time->day = 1;
        time->month = wrap_add(wrap_add(time->month, amount.month), shift->special == SPECIAL_FROM_MONTH_END);
        amount.month = 0;
    }
    move_to_edge(time, shift->edge);
    if (shift->seeks_weekday) {
        time->day += days_to_weekday(shift, (int)weekday_of(civil_days(time)));
        civil_normalize(time);
    }
    *time = civil_sum(time, &amount);
    move_to_edge(time, shift->edge);
    if (shift->special == SPECIAL_WORKDAYS)
        time->day = wrap_add(time->day, days_for_workdays(shift->workdays, weekday_of(civil_days(time))));
}

void moment_resolve(Moment *moment, const Shift *shift)
{
    if (shift && shift->is_present)
        apply_shift(&moment->local, shift);
    else
        civil_normalize(&moment->local);
    int64_t wall = civil_seconds(&moment->local);
    moment_set_timestamp(moment, wrap_sub(wall, offset_of_wall_time(moment, wall)));
}

/* The date part moves the wall clock, and the rest is elapsed time. */
static void add_duration(Moment *moment, const CivilTime *amount)
{
    if (amount->year || amount->month || amount->day)
        moment_resolve(moment, &(Shift){{amount->year, amount->month, amount->day}, .is_present = true});
    int64_t timestamp = wrap_add(moment->timestamp, civil_clock_seconds(amount));
    moment->local.microsecond = wrap_add(moment->local.microsecond, amount->microsecond);
    carry_excess(&moment->local.microsecond, MICROS_PER_SECOND, &timestamp);
    moment_set_timestamp(moment, timestamp);
}

void moment_move(Moment *moment, const Interval *interval, int sign)
{
    Shift shift = interval->shift;
    if (sign < 0 || (!shift.seeks_weekday && !shift.special))
        shift = (Shift){.amount = civil_scaled(shift.amount, interval->invert ? -sign : sign)};
    shift.is_present = true;
    if (interval->is_duration)
        add_duration(moment, &shift.amount);
    else
        moment_resolve(moment, &shift);
}
