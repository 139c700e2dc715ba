/* The functions that work on plain timestamps. */
#include "ext/date/date.h"

Value php_time(void)
{
    struct timespec now; /* time() may lag behind microtime() */
    clock_gettime(CLOCK_REALTIME, &now);
    return value_int(now.tv_sec);
}

Moment moment_of_argument(Value timestamp, const Zone *zone)
{
    return moment_at(zone, timestamp.type == TYPE_INT ? timestamp.integer : php_time().integer, 0);
}

Value php_checkdate(int64_t month, int64_t day, int64_t year)
{
    return value_bool(year >= 1 && year <= INT16_MAX && is_valid_date(year, month, day));
}

static Value make_time(const Zone *zone, int64_t hour, Value minute, Value second, Value month, Value day,
                       Value year)
{
    Moment moment = moment_of_argument(value_null(), zone);
    CivilTime now = moment.local;
    moment.local =
        (CivilTime){int_or(year, now.year),     int_or(month, now.month),  int_or(day, now.day), hour,
                    int_or(minute, now.minute), int_or(second, now.second)};
    if (moment.local.year >= 0 && moment.local.year <= 100)
        moment.local.year += moment.local.year < 70 ? 2000 : 1900;
    moment_resolve(&moment, NULL);
    return value_int(moment.timestamp);
}

Value php_mktime(int64_t hour, Value minute, Value second, Value month, Value day, Value year)
{
    return make_time(default_zone(), hour, minute, second, month, day, year);
}

Value php_gmmktime(int64_t hour, Value minute, Value second, Value month, Value day, Value year)
{
    return make_time(&utc_zone, hour, minute, second, month, day, year);
}

struct tm broken_down_time(const Moment *moment)
{
    const CivilTime *time = &moment->local;
    return (struct tm){
        .tm_sec = (int)time->second,
        .tm_min = (int)time->minute,
        .tm_hour = (int)time->hour,
        .tm_mday = (int)time->day,
        .tm_mon = (int)time->month - 1,
        .tm_year = (int)(time->year - 1900),
        .tm_wday = (int)weekday_of(civil_days(time)),
        .tm_yday = civil_day_of_year(time),
        .tm_isdst = moment->is_dst,
    };
}

Value php_localtime(Value timestamp, bool associative)
{
    static const char *const keys[] = {"tm_sec",  "tm_min",  "tm_hour", "tm_mday", "tm_mon",
                                       "tm_year", "tm_wday", "tm_yday", "tm_isdst"};
    Moment moment = moment_of_argument(timestamp, default_zone());
    struct tm time = broken_down_time(&moment);
    int64_t values[] = {time.tm_sec,  time.tm_min,  time.tm_hour,
                        time.tm_mday, time.tm_mon,  moment.local.year - 1900,
                        time.tm_wday, time.tm_yday, time.tm_isdst};
    Array *result = array_empty();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (associative)
            array_set_span(&result, span_of(keys[i]), value_int(values[i]));
        else
            array_append(&result, value_int(values[i]));
    }
    return value_array(result);
}

Value php_getdate(Value timestamp)
{
    Moment moment = moment_of_argument(timestamp, default_zone());
    struct tm time = broken_down_time(&moment);
    Array *result = array_new_hash(11);
    array_set_field(&result, "seconds", value_int(time.tm_sec));
    array_set_field(&result, "minutes", value_int(time.tm_min));
    array_set_field(&result, "hours", value_int(time.tm_hour));
    array_set_field(&result, "mday", value_int(time.tm_mday));
    array_set_field(&result, "wday", value_int(time.tm_wday));
    array_set_field(&result, "mon", value_int(moment.local.month));
    array_set_field(&result, "year", value_int(moment.local.year));
    array_set_field(&result, "yday", value_int(time.tm_yday));
    array_set_field(&result, "weekday", value_from_chars(weekday_names[time.tm_wday]));
    array_set_field(&result, "month", value_from_chars(month_names[time.tm_mon]));
    array_set_int(&result, 0, value_int(moment.timestamp));
    return value_array(result);
}

/* ---- Parsing ---- */

Moment complete_parsed_time(ParsedTime *parsed, const Moment *now, bool date_means_midnight)
{
    CivilTime *fields = &parsed->fields;
    if (date_means_midnight && parsed->has_date && !parsed->time_count)
        fields->hour = fields->minute = fields->second = fields->microsecond = 0;
    CivilTime defaults = now->local;
    if (fields->year != UNSET || fields->month != UNSET || fields->day != UNSET || fields->hour != UNSET)
        defaults.microsecond = 0;
    fill_unset_fields(fields, &defaults);
    /* Of two equal wall times, PHP takes the first west of UTC, and elsewhere only if the text names the
     * zone. */
    Moment moment = {.zone = parsed->zone.kind ? parsed->zone : now->zone,
                     .local = *fields,
                     .is_dst = parsed->zone.kind || now->offset < 0};
    moment_resolve(&moment, &parsed->shift);
    return moment;
}

Value php_strtotime(String *datetime, Value base_timestamp)
{
    ParseProblems problems = {0};
    ParsedTime parsed = parse_free_text(string_span(datetime), &problems);
    bool failed = problems_first_error(&problems);
    problems_free(&problems);
    if (failed)
        return value_bool(false);
    Moment now = moment_of_argument(base_timestamp, default_zone());
    return value_int(complete_parsed_time(&parsed, &now, true).timestamp);
}

static void add_parsed_zone(Array **result, const Zone *zone)
{
    array_set_field(result, "zone_type", value_int(zone->kind));
    if (zone->kind == ZONE_OFFSET || zone->kind == ZONE_ABBREVIATION) {
        array_set_field(result, "zone", value_int(zone->offset - zone->is_dst * SECONDS_PER_HOUR));
        array_set_field(result, "is_dst", value_bool(zone->is_dst));
    }
    if (zone->kind == ZONE_ABBREVIATION || zone->rules == &utc_rules)
        array_set_field(result, "tz_abbr", value_from_chars(zone->name));
    if (zone->kind == ZONE_REGION)
        array_set_field(result, "tz_id", value_from_chars(zone->name));
}

static Value field_or_false(int64_t field)
{
    return field == UNSET ? value_bool(false) : value_int(field);
}

static Array *describe_fields(const CivilTime *fields)
{
    Array *result = array_empty();
    array_set_field(&result, "year", field_or_false(fields->year));
    array_set_field(&result, "month", field_or_false(fields->month));
    array_set_field(&result, "day", field_or_false(fields->day));
    array_set_field(&result, "hour", field_or_false(fields->hour));
    array_set_field(&result, "minute", field_or_false(fields->minute));
    array_set_field(&result, "second", field_or_false(fields->second));
    return result;
}

static Array *describe_shift(const Shift *shift)
{
    Array *result = describe_fields(&shift->amount);
    if (shift->seeks_weekday)
        array_set_field(&result, "weekday", value_int(shift->weekday));
    if (shift->special == SPECIAL_WORKDAYS)
        array_set_field(&result, "weekdays", value_int(shift->workdays));
    if (shift->edge == EDGE_FIRST_DAY)
        array_set_field(&result, "first_day_of_month", value_bool(true));
    if (shift->edge == EDGE_LAST_DAY)
        array_set_field(&result, "last_day_of_month", value_bool(true));
    return result;
}

/* Takes the problems. */
static Value describe_parsed_time(ParsedTime parsed, ParseProblems *problems)
{
    Array *result = describe_fields(&parsed.fields);
    int64_t micros = parsed.fields.microsecond;
    array_set_field(&result, "fraction",
                    micros == UNSET ? value_bool(false) : value_float((double)micros / MICROS_PER_SECOND));
    add_problem_fields(&result, problems);
    problems_free(problems);
    array_set_field(&result, "is_localtime", value_bool(parsed.names_zone));
    if (parsed.names_zone)
        add_parsed_zone(&result, &parsed.zone);
    if (parsed.shift.is_present)
        array_set_field(&result, "relative", value_array(describe_shift(&parsed.shift)));
    return value_array(result);
}

Value php_date_parse(String *datetime)
{
    ParseProblems problems = {0};
    return describe_parsed_time(parse_free_text(string_span(datetime), &problems), &problems);
}

Value php_date_parse_from_format(String *format, String *datetime)
{
    ParseProblems problems = {0};
    return describe_parsed_time(parse_by_format(string_span(format), string_span(datetime), &problems),
                                &problems);
}
