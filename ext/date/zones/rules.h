/* The history and future of one time zone, from a TZif file (RFC 8536). Immutable once read. */
#pragma once

#include "base/arena.h"

enum { ABBREVIATION_SIZE = 8 };

typedef struct LocalType {
    int32_t offset; /* from UTC */
    bool is_dst;
    char abbreviation[ABBREVIATION_SIZE];
} LocalType;

/* The day and local time of a yearly change, in POSIX's three forms. */
typedef struct YearlyChange {
    enum { CHANGE_ON_WEEKDAY, CHANGE_ON_JULIAN_DAY, CHANGE_ON_DAY_OF_YEAR } form;
    int month, week, day;
    int32_t time;
} YearlyChange;

typedef struct ZoneRules {
    const int64_t *times; /* of the transitions, in order */
    const uint8_t *type_indexes;
    const LocalType *types; /* the first one holds before any transition */
    uint32_t transition_count;
    uint32_t type_count;
    /* After the last transition. */
    bool changes_yearly;
    LocalType standard, daylight;
    YearlyChange to_daylight, to_standard;
} ZoneRules;

/* A stretch of time with one offset. */
typedef struct ZonePeriod {
    int64_t start; /* INT64_MIN if it has none */
    const LocalType *type;
} ZonePeriod;

/* NULL if the file is malformed. */
const ZoneRules *zone_rules_read(Arena *arena, Span file);
ZonePeriod zone_period_at(const ZoneRules *rules, int64_t timestamp);
/* The first that starts after `timestamp`; its type is NULL if there is none. */
ZonePeriod zone_period_after(const ZoneRules *rules, int64_t timestamp);
