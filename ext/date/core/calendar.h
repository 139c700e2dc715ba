/*
 * The proleptic Gregorian calendar. Days count from 1970-01-01. PHP programs may pass any integer as
 * a field, so sums that could overflow wrap around instead.
 */
#pragma once

#include "base/base.h"

enum {
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 86400,
    MICROS_PER_SECOND = 1000000
};

typedef enum Weekday { SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY } Weekday;

/* What a wall clock and calendar show, or a difference between two such. */
typedef struct CivilTime {
    int64_t year, month, day, hour, minute, second, microsecond;
} CivilTime;

typedef struct IsoWeek {
    int64_t year;
    int week;
} IsoWeek;

extern const char *const month_names[12];
extern const char *const weekday_names[7];

// clang-format off
static inline int64_t wrap_add(int64_t a, int64_t b) { return (int64_t)((uint64_t)a + (uint64_t)b); }
static inline int64_t wrap_sub(int64_t a, int64_t b) { return (int64_t)((uint64_t)a - (uint64_t)b); }
static inline int64_t wrap_mul(int64_t a, int64_t b) { return (int64_t)((uint64_t)a * (uint64_t)b); }
/* The divisor is positive. */
static inline int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }
static inline int64_t floor_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }
// clang-format on

/* Brings *low into [0, limit), moving the excess to *high. */
static inline void carry_excess(int64_t *low, int64_t limit, int64_t *high)
{
    if ((uint64_t)*low < (uint64_t)limit)
        return;
    *high = wrap_add(*high, floor_div(*low, limit));
    *low = floor_mod(*low, limit);
}

static inline bool is_leap_year(int64_t year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static inline Weekday weekday_of(int64_t days)
{
    return (Weekday)floor_mod(days % 7 + THURSDAY, 7);
}

/* The month is from 1 to 12. */
int days_in_month(int64_t year, int64_t month);
bool is_valid_date(int64_t year, int64_t month, int64_t day);
/* The month and the day may lie outside their ranges. */
int64_t days_from_date(int64_t year, int64_t month, int64_t day);

static inline int64_t civil_days(const CivilTime *time)
{
    return days_from_date(time->year, time->month, time->day);
}

/* Its hours, minutes and seconds, in seconds. */
int64_t civil_clock_seconds(const CivilTime *time);
/* The timestamp that it would be in UTC. */
int64_t civil_seconds(const CivilTime *time);
void civil_set_days(CivilTime *time, int64_t days);
CivilTime civil_at(int64_t timestamp, int32_t utc_offset);
/* Brings every field into its range. */
void civil_normalize(CivilTime *time);
CivilTime civil_sum(const CivilTime *a, const CivilTime *b);
CivilTime civil_scaled(CivilTime time, int factor);
bool is_valid_clock(const CivilTime *time);
/* From 0. */
int civil_day_of_year(const CivilTime *time);
IsoWeek civil_iso_week(const CivilTime *time);
/* The days from 1 January to a day of an ISO week, on which Monday is 1. */
int64_t iso_week_day_offset(int64_t year, int64_t week, int64_t day);
