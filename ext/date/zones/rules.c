#include "ext/date/zones/rules.h"

#include "base/chars.h"
#include "ext/date/core/calendar.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- The footer: a POSIX TZ string ---- */

static bool skip(const char **cursor, char c)
{
    bool found = **cursor == c;
    *cursor += found;
    return found;
}

static int read_number(const char **cursor)
{
    int number = 0;
    for (int i = 0; i < 3 && char_is_digit(**cursor); i++)
        number = number * 10 + *(*cursor)++ - '0';
    return number;
}

static int32_t read_duration(const char **cursor)
{
    skip(cursor, '+');
    int sign = skip(cursor, '-') ? -1 : 1;
    int32_t seconds = read_number(cursor) * SECONDS_PER_HOUR;
    if (skip(cursor, ':'))
        seconds += read_number(cursor) * SECONDS_PER_MINUTE;
    if (skip(cursor, ':'))
        seconds += read_number(cursor);
    return sign * seconds;
}

static void read_abbreviation(const char **cursor, LocalType *type)
{
    bool is_quoted = skip(cursor, '<');
    const char *start = *cursor;
    while (is_quoted ? **cursor && **cursor != '>' : char_is_alpha(**cursor))
        ++*cursor;
    memcpy(type->abbreviation, start, MIN((size_t)(*cursor - start), sizeof type->abbreviation - 1));
    skip(cursor, '>');
}

static bool read_change(const char **cursor, YearlyChange *change)
{
    if (!skip(cursor, ','))
        return false;
    if (skip(cursor, 'M')) {
        change->month = read_number(cursor);
        change->week = skip(cursor, '.') ? read_number(cursor) : 0;
        if (!skip(cursor, '.') || change->month < 1 || change->month > 12)
            return false;
    } else {
        change->form = skip(cursor, 'J') ? CHANGE_ON_JULIAN_DAY : CHANGE_ON_DAY_OF_YEAR;
    }
    change->day = read_number(cursor);
    change->time = skip(cursor, '/') ? read_duration(cursor) : 2 * SECONDS_PER_HOUR;
    return true;
}

static void read_footer(ZoneRules *rules, const char *cursor)
{
    read_abbreviation(&cursor, &rules->standard);
    rules->standard.offset = -read_duration(&cursor);
    read_abbreviation(&cursor, &rules->daylight);
    rules->daylight.is_dst = true;
    rules->daylight.offset =
        *cursor == ',' ? rules->standard.offset + SECONDS_PER_HOUR : -read_duration(&cursor);
    rules->changes_yearly =
        read_change(&cursor, &rules->to_daylight) && read_change(&cursor, &rules->to_standard);
}

/* ---- The file ---- */

enum { HEADER_SIZE = 44, TYPE_SIZE = 6 };

typedef struct Header {
    size_t utc_flags, standard_flags, leap_seconds, transitions, types, characters;
} Header;

static uint64_t big_endian(const char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (uint8_t)bytes[i];
    return value;
}

/* Moves *file past a header and its data, and returns the data. NULL if they are not all there. */
static const char *take_block(Span *file, size_t time_size, Header *header)
{
    if (file->length < HEADER_SIZE || !span_starts_with(*file, SPAN("TZif")))
        return NULL;
    size_t counts[6];
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        counts[i] = big_endian(file->data + 20 + 4 * i, 4);
    *header = (Header){counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]};
    size_t size = HEADER_SIZE + header->transitions * (time_size + 1) + header->types * TYPE_SIZE +
                  header->characters + header->leap_seconds * (time_size + 4) + header->standard_flags +
                  header->utc_flags;
    if (size > file->length)
        return NULL;
    const char *data = file->data + HEADER_SIZE;
    *file = span_from(*file, size);
    return data;
}

static const LocalType *read_types(Arena *arena, const char *data, Header header)
{
    const char *characters = data + header.types * TYPE_SIZE;
    LocalType *types = arena_array(arena, LocalType, header.types);
    for (size_t i = 0; i < header.types; i++, data += TYPE_SIZE) {
        size_t start = MIN((size_t)(uint8_t)data[5], header.characters);
        types[i] = (LocalType){(int32_t)big_endian(data, 4), data[4]};
        snprintf(types[i].abbreviation, ABBREVIATION_SIZE, "%.*s", (int)(header.characters - start),
                 characters + start);
    }
    return types;
}

const ZoneRules *zone_rules_read(Arena *arena, Span file)
{
    Header header;
    const char *data = take_block(&file, 4, &header) ? take_block(&file, 8, &header) : NULL;
    if (!data || !header.types)
        return NULL;
    ZoneRules *rules = arena_new(arena, ZoneRules);
    int64_t *times = arena_array(arena, int64_t, header.transitions);
    rules->type_indexes = arena_copy(arena, data + 8 * header.transitions, header.transitions);
    rules->types = read_types(arena, data + 9 * header.transitions, header);
    rules->type_count = (uint32_t)header.types;
    rules->times = times;
    for (size_t i = 0; i < header.transitions; i++) {
        times[i] = (int64_t)big_endian(data + 8 * i, 8);
        if (rules->type_indexes[i] >= header.types)
            return NULL;
    }
    /* Files made for old readers end with a transition that changes nothing, at the end of 32-bit time. */
    rules->transition_count = (uint32_t)header.transitions;
    if (header.transitions && times[header.transitions - 1] == INT32_MAX)
        rules->transition_count--;
    if (file.length > 2)
        read_footer(rules, arena_copy_span(arena, span_from(file, 1)).data);
    return rules;
}

/* ---- Lookup ---- */

static int64_t change_day(const YearlyChange *change, int64_t year)
{
    if (change->form == CHANGE_ON_DAY_OF_YEAR)
        return days_from_date(year, 1, change->day + 1);
    if (change->form == CHANGE_ON_JULIAN_DAY)
        return days_from_date(year, 1, change->day + (is_leap_year(year) && change->day > 59));
    int64_t first = days_from_date(year, change->month, 1);
    int64_t day = floor_mod(change->day - (int)weekday_of(first), 7) + 7 * (int64_t)(change->week - 1);
    return first + (day < days_in_month(year, change->month) ? day : day - 7);
}

static int64_t change_time(const YearlyChange *change, int64_t year, const LocalType *before)
{
    return wrap_add(wrap_mul(change_day(change, year), SECONDS_PER_DAY), change->time - before->offset);
}

enum { NEARBY_PERIOD_COUNT = 6 };

/* The yearly periods from the year before a timestamp to the year after, in no order. */
static void nearby_periods(const ZoneRules *rules, int64_t timestamp, ZonePeriod periods[NEARBY_PERIOD_COUNT])
{
    int64_t year = civil_at(timestamp, 0).year - 1;
    for (int i = 0; i < NEARBY_PERIOD_COUNT; i += 2, year++) {
        periods[i] = (ZonePeriod){change_time(&rules->to_daylight, year, &rules->standard), &rules->daylight};
        periods[i + 1] =
            (ZonePeriod){change_time(&rules->to_standard, year, &rules->daylight), &rules->standard};
    }
}

static uint32_t transitions_until(const ZoneRules *rules, int64_t timestamp)
{
    uint32_t low = 0;
    for (uint32_t high = rules->transition_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (rules->times[middle] <= timestamp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ZonePeriod listed_period(const ZoneRules *rules, uint32_t index)
{
    return (ZonePeriod){rules->times[index], &rules->types[rules->type_indexes[index]]};
}

ZonePeriod zone_period_at(const ZoneRules *rules, int64_t timestamp)
{
    uint32_t passed = transitions_until(rules, timestamp);
    ZonePeriod period = passed ? listed_period(rules, passed - 1) : (ZonePeriod){INT64_MIN, rules->types};
    if (passed < rules->transition_count || !rules->changes_yearly)
        return period;
    ZonePeriod nearby[NEARBY_PERIOD_COUNT];
    nearby_periods(rules, timestamp, nearby);
    for (int i = 0; i < NEARBY_PERIOD_COUNT; i++)
        if (nearby[i].start <= timestamp && nearby[i].start > period.start)
            period = nearby[i];
    return period;
}

ZonePeriod zone_period_after(const ZoneRules *rules, int64_t timestamp)
{
    uint32_t passed = transitions_until(rules, timestamp);
    if (passed < rules->transition_count)
        return listed_period(rules, passed);
    ZonePeriod period = {INT64_MAX, NULL};
    if (!rules->changes_yearly)
        return period;
    ZonePeriod nearby[NEARBY_PERIOD_COUNT];
    nearby_periods(rules, timestamp, nearby);
    for (int i = 0; i < NEARBY_PERIOD_COUNT; i++)
        if (nearby[i].start > timestamp && nearby[i].start < period.start)
            period = nearby[i];
    return period;
}
