/* Changing a DateTime, or a copy of a DateTimeImmutable. */
#include "ext/date/date.h"

/* The object to change, owned. NULL if it threw. */
static Object *begin_change(Object *object)
{
    if (!moment_of(object))
        return NULL;
    Class *cls = object_class(object);
    if (cls->native == &native_DateTime)
        return object_retain(object);
    return object_clone(object, cls->special[METHOD_CLONE] ? cls->special[METHOD_CLONE]->scope : NULL, NULL);
}

static Value resolved(Object *changed, const Shift *shift)
{
    moment_resolve(moment_state(changed), shift);
    return value_object(changed);
}

/* Of all texts, only a timestamp brings its zone along. */
static bool is_timestamp(const ParsedTime *parsed)
{
    return parsed->zone.kind == ZONE_OFFSET && !parsed->zone.offset &&
           memcmp(&parsed->fields, &(CivilTime){.year = 1970, .month = 1, .day = 1}, sizeof(CivilTime)) == 0;
}

static Value modify(Object *object, String *modifier, bool throws)
{
    if (!moment_of(object))
        return value_thrown();
    ParseProblems problems = {0};
    ParsedTime parsed = parse_free_text(string_span(modifier), &problems);
    remember_problems(&problems);
    const ParseProblem *error = problems_first_error(&problems);
    if (error) {
        Class *outer = warnings_throw_as(throws ? class_DateMalformedStringException() : NULL);
        builtin_warning("Failed to parse time string " PROBLEM_FORMAT ": %s", PROBLEM_ARGS(modifier, *error),
                        error->message);
        warnings_throw_as(outer);
        return value_bool(false);
    }
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    Moment *moment = moment_state(changed);
    if (is_timestamp(&parsed))
        moment->zone = (Zone){.kind = ZONE_OFFSET};
    fill_unset_fields(&parsed.fields, &moment->local);
    moment->local = parsed.fields;
    return resolved(changed, &parsed.shift);
}

Value php_date_modify(Object *object, String *modifier)
{
    return modify(object, modifier, false);
}

Value php_DateTime_modify(Object *self, String *modifier)
{
    return modify(self, modifier, true);
}

static Value move(Object *object, Object *interval, int sign)
{
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    if (interval_of(interval))
        moment_move(moment_state(changed), &interval_state(interval)->value, sign);
    return value_object(changed);
}

Value php_date_add(Object *object, Object *interval)
{
    return move(object, interval, 1);
}

static Value subtract(Object *object, Object *interval, bool throws)
{
    if (!moment_of(object) || !interval_of(interval))
        return value_thrown();
    const Shift *shift = &interval_state(interval)->value.shift;
    if (!shift->special && !shift->seeks_weekday)
        return move(object, interval, -1);
    Class *outer = warnings_throw_as(throws ? class_DateInvalidOperationException() : NULL);
    builtin_warning("Only non-special relative time specifications are supported for subtraction");
    warnings_throw_as(outer);
    return value_object(object_retain(object));
}

Value php_date_sub(Object *object, Object *interval)
{
    return subtract(object, interval, false);
}

Value php_DateTime_sub(Object *self, Object *interval)
{
    return subtract(self, interval, true);
}

Value php_date_timezone_set(Object *object, Object *zone_argument)
{
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    Moment *moment = moment_state(changed);
    if (zone_state(zone_argument)->kind)
        *moment = moment_at(zone_state(zone_argument), moment->timestamp, moment->local.microsecond);
    return value_object(changed);
}

Value php_date_time_set(Object *object, int64_t hour, int64_t minute, int64_t second, int64_t microsecond)
{
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    CivilTime *time = &moment_state(changed)->local;
    *time = (CivilTime){time->year, time->month, time->day, hour, minute, second, microsecond};
    return resolved(changed, NULL);
}

static Value set_date(Object *object, int64_t year, int64_t month, int64_t day, const Shift *shift)
{
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    CivilTime *time = &moment_state(changed)->local;
    time->year = year;
    time->month = month;
    time->day = day;
    return resolved(changed, shift);
}

Value php_date_date_set(Object *object, int64_t year, int64_t month, int64_t day)
{
    return set_date(object, year, month, day, NULL);
}

Value php_date_isodate_set(Object *object, int64_t year, int64_t week, int64_t day_of_week)
{
    return set_date(object, year, 1, 1,
                    &(Shift){.amount.day = iso_week_day_offset(year, week, day_of_week), .is_present = true});
}

Value php_date_timestamp_set(Object *object, int64_t timestamp)
{
    Object *changed = begin_change(object);
    if (!changed)
        return value_thrown();
    *moment_state(changed) = moment_at(&moment_state(changed)->zone, timestamp, 0);
    return value_object(changed);
}

Value php_DateTime_setMicrosecond(Object *self, int64_t microsecond)
{
    if (microsecond < 0 || microsecond >= MICROS_PER_SECOND)
        return throw_argument_error(class_DateRangeError(), 1, "must be between 0 and 999999, %lld given",
                                    (long long)microsecond);
    Object *changed = begin_change(self);
    if (!changed)
        return value_thrown();
    moment_state(changed)->local.microsecond = microsecond;
    return value_object(changed);
}
