/* Points in time with their zones, and the ways to move them. Nothing here needs a request. */
#pragma once

#include "ext/date/core/calendar.h"
#include "ext/date/zones/database.h"

/* The numbers are PHP's timezone_type. */
typedef enum ZoneKind { ZONE_NONE, ZONE_OFFSET, ZONE_ABBREVIATION, ZONE_REGION } ZoneKind;

typedef struct Zone {
    ZoneKind kind;
    int32_t offset; /* unless it is a region; with any daylight saving */
    bool is_dst;
    const ZoneRules *rules;    /* of a region */
    char name[ZONE_NAME_SIZE]; /* of a region as it was given, or of an abbreviation in upper case */
} Zone;

extern const Zone utc_zone;

/* False if there is no such region. */
bool zone_of_region(Zone *zone, Span name);
int32_t zone_offset_at(const Zone *zone, int64_t timestamp);

typedef struct Moment {
    int64_t timestamp;
    Zone zone;
    /* These follow from the two above, but for the microsecond. */
    CivilTime local;
    int32_t offset;
    bool is_dst;
    const char *region_abbreviation;
} Moment;

typedef enum WeekdaySearch {
    WEEKDAY_AFTER_TODAY,
    WEEKDAY_FROM_TODAY,
    WEEKDAY_IN_WEEK, /* which runs from Monday to Sunday */
} WeekdaySearch;

typedef enum MonthEdge { EDGE_NONE, EDGE_FIRST_DAY, EDGE_LAST_DAY } MonthEdge;

typedef enum SpecialShift {
    SPECIAL_NONE,
    SPECIAL_WORKDAYS,
    SPECIAL_FROM_MONTH_START, /* "second Tuesday of" */
    SPECIAL_FROM_MONTH_END,   /* "last Tuesday of" */
} SpecialShift;

/* A relative time, such as "+1 month" or "last day of next week". All zeroes moves nothing. */
typedef struct Shift {
    CivilTime amount;
    bool is_present;
    bool seeks_weekday;
    int weekday; /* negative after "ago" */
    WeekdaySearch search;
    MonthEdge edge;
    SpecialShift special;
    int64_t workdays;
} Shift;

Moment moment_at(const Zone *zone, int64_t timestamp, int64_t microsecond);
Moment moment_now(const Zone *zone);
/* Finds the timestamp after `local` has changed, in any way, and then applies `shift`, which may be NULL. */
void moment_resolve(Moment *moment, const Shift *shift);
int moment_compare(const Moment *a, const Moment *b);

/* The value of a DateInterval. */
typedef struct Interval {
    Shift shift;
    int64_t invert;
    bool has_days;
    int64_t days;
    bool is_duration; /* made from ISO 8601 text: its clock part is always elapsed time */
} Interval;

/* `sign` is 1 to add and -1 to subtract. */
void moment_move(Moment *moment, const Interval *interval, int sign);
Interval moment_difference(const Moment *from, const Moment *to);
