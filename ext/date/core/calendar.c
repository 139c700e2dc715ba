/* The conversions count in eras of 400 years whose years start in March, so that a leap day comes last. */
#include "ext/date/core/calendar.h"

enum { DAYS_PER_ERA = 146097, ERA_START_TO_EPOCH = 719468 };

const char *const month_names[12] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};
const char *const weekday_names[7] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                      "Thursday", "Friday", "Saturday"};

int days_in_month(int64_t year, int64_t month)
{
    static const uint8_t lengths[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return lengths[month - 1] + (month == 2 && is_leap_year(year));
}

bool is_valid_date(int64_t year, int64_t month, int64_t day)
{
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in_month(year, month);
}

int64_t days_from_date(int64_t year, int64_t month, int64_t day)
{
    int64_t since_march = wrap_sub(month, 3);
    int64_t era = 0;
    carry_excess(&since_march, 12, &year);
    carry_excess(&year, 400, &era);
    int64_t day_of_era = year * 365 + year / 4 - year / 100 + (153 * since_march + 2) / 5;
    return wrap_add(wrap_add(wrap_mul(era, DAYS_PER_ERA), day), day_of_era - 1 - ERA_START_TO_EPOCH);
}

void civil_set_days(CivilTime *time, int64_t days)
{
    int64_t since_start = wrap_add(days, ERA_START_TO_EPOCH);
    int64_t era = 0;
    carry_excess(&since_start, DAYS_PER_ERA, &era);
    uint32_t day_of_era = (uint32_t)since_start; /* small unsigned numbers divide fastest */
    uint32_t year =
        (day_of_era - day_of_era / 1460 + day_of_era / 36524 - day_of_era / (DAYS_PER_ERA - 1)) / 365;
    uint32_t day_of_year = day_of_era - (year * 365 + year / 4 - year / 100);
    uint32_t since_march = (5 * day_of_year + 2) / 153;
    time->day = day_of_year - (153 * since_march + 2) / 5 + 1;
    time->month = (since_march + 2) % 12 + 1;
    time->year = era * 400 + year + (time->month <= 2);
}

int64_t civil_clock_seconds(const CivilTime *time)
{
    return wrap_add(wrap_mul(wrap_add(wrap_mul(time->hour, 60), time->minute), 60), time->second);
}

int64_t civil_seconds(const CivilTime *time)
{
    return wrap_add(wrap_mul(civil_days(time), SECONDS_PER_DAY), civil_clock_seconds(time));
}

CivilTime civil_at(int64_t timestamp, int32_t utc_offset)
{
    int64_t seconds = wrap_add(timestamp, utc_offset);
    int64_t days = 0;
    carry_excess(&seconds, SECONDS_PER_DAY, &days);
    CivilTime time = {
        .hour = seconds / SECONDS_PER_HOUR, .minute = seconds / 60 % 60, .second = seconds % 60};
    civil_set_days(&time, days);
    return time;
}

void civil_normalize(CivilTime *time)
{
    carry_excess(&time->microsecond, MICROS_PER_SECOND, &time->second);
    carry_excess(&time->second, 60, &time->minute);
    carry_excess(&time->minute, 60, &time->hour);
    carry_excess(&time->hour, 24, &time->day);
    if (!is_valid_date(time->year, time->month, time->day))
        civil_set_days(time, civil_days(time));
}

int civil_day_of_year(const CivilTime *time)
{
    return (int)wrap_sub(civil_days(time), days_from_date(time->year, 1, 1));
}

IsoWeek civil_iso_week(const CivilTime *time)
{
    int64_t days = civil_days(time);
    CivilTime thursday = {0}; /* a week belongs to the year of its Thursday */
    civil_set_days(&thursday, wrap_add(days, 3 - ((int)weekday_of(days) + 6) % 7));
    return (IsoWeek){thursday.year, civil_day_of_year(&thursday) / 7 + 1};
}

int64_t iso_week_day_offset(int64_t year, int64_t week, int64_t day)
{
    int first = (int)weekday_of(days_from_date(year, 1, 1));
    return wrap_add(wrap_mul(week, 7), wrap_sub(day, 7 + (first > THURSDAY ? first - 7 : first)));
}

CivilTime civil_sum(const CivilTime *a, const CivilTime *b)
{
    return (CivilTime){wrap_add(a->year, b->year),
                       wrap_add(a->month, b->month),
                       wrap_add(a->day, b->day),
                       wrap_add(a->hour, b->hour),
                       wrap_add(a->minute, b->minute),
                       wrap_add(a->second, b->second),
                       wrap_add(a->microsecond, b->microsecond)};
}

CivilTime civil_scaled(CivilTime time, int factor)
{
    return (CivilTime){wrap_mul(time.year, factor),       wrap_mul(time.month, factor),
                       wrap_mul(time.day, factor),        wrap_mul(time.hour, factor),
                       wrap_mul(time.minute, factor),     wrap_mul(time.second, factor),
                       wrap_mul(time.microsecond, factor)};
}

bool is_valid_clock(const CivilTime *time)
{
    return time->hour >= 0 && time->hour < 24 && time->minute >= 0 && time->minute < 60 &&
           time->second >= 0 && time->second < 60;
}
