/*
 * Sunrise, sunset and twilight, by Paul Schlyter's low-precision method: the sun's place follows from
 * its mean orbital elements at the day's local noon. Angles are in degrees.
 */
#include "ext/date/date.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

#include <math.h>

INI_SETTING(ini_default_latitude, .name = "date.default_latitude", .default_text = "31.7667",
            .extension = "date");
INI_SETTING(ini_default_longitude, .name = "date.default_longitude", .default_text = "35.2333",
            .extension = "date");
INI_SETTING(ini_sunset_zenith, .name = "date.sunset_zenith", .default_text = "90.833333",
            .extension = "date");
INI_SETTING(ini_sunrise_zenith, .name = "date.sunrise_zenith", .default_text = "90.833333",
            .extension = "date");

typedef enum SunFormat { SUN_AS_TIMESTAMP, SUN_AS_STRING, SUN_AS_HOURS } SunFormat;

// clang-format off
static double sine(double angle) { return sin(angle * (M_PI / 180)); }
static double cosine(double angle) { return cos(angle * (M_PI / 180)); }
static double direction(double y, double x) { return atan2(y, x) * (180 / M_PI); }
static double within_turn(double angle) { return angle - 360 * floor(angle / 360); }
// clang-format on

/* The sun on one day, seen from one place. */
typedef struct SolarDay {
    int64_t midnight; /* in UTC */
    double transit;   /* in hours since then */
    double declination;
    double apparent_radius;
    double latitude;
} SolarDay;

static SolarDay solar_day(int64_t timestamp, double latitude, double longitude)
{
    Moment moment = moment_at(default_zone(), timestamp, 0);
    int64_t date = civil_days(&moment.local);
    double days = (double)(date - days_from_date(2000, 1, 0)) + 0.5 - longitude / 360;

    double mean_anomaly = within_turn(356.0470 + 0.9856002585 * days);
    double perihelion = 282.9404 + 4.70935e-5 * days;
    double eccentricity = 0.016709 - 1.151e-9 * days;
    double anomaly = mean_anomaly + eccentricity * (180 / M_PI) * sine(mean_anomaly) *
                                        (1 + eccentricity * cosine(mean_anomaly));
    double orbit_x = cosine(anomaly) - eccentricity;
    double orbit_y = sqrt(1 - eccentricity * eccentricity) * sine(anomaly);
    double ecliptic_longitude = direction(orbit_y, orbit_x) + perihelion;

    double obliquity = 23.4393 - 3.563e-7 * days;
    double x = cosine(ecliptic_longitude);
    double y = sine(ecliptic_longitude) * cosine(obliquity);
    double z = sine(ecliptic_longitude) * sine(obliquity);
    double hour_angle = within_turn(mean_anomaly + perihelion + longitude - direction(y, x) + 180) - 180;
    return (SolarDay){wrap_mul(date, SECONDS_PER_DAY), 12 - hour_angle / 15, direction(z, hypot(x, y)),
                      0.2666 / hypot(orbit_x, orbit_y), latitude};
}

/* The hours on either side of the transit at which the sun is at `altitude`, or a bool: whether it is always
 * higher. */
static Value half_arc(const SolarDay *day, double altitude)
{
    double ratio = (sine(altitude) - sine(day->latitude) * sine(day->declination)) /
                   (cosine(day->latitude) * cosine(day->declination));
    return fabs(ratio) >= 1 ? value_bool(ratio < 0) : value_float(acos(ratio) * (180 / M_PI) / 15);
}

static Value timestamp_at(const SolarDay *day, double hours)
{
    return value_int(float_to_int(hours * SECONDS_PER_HOUR + (double)day->midnight));
}

static void add_crossings(Array **result, const SolarDay *day, double altitude, String *rising,
                          String *setting)
{
    Value arc = half_arc(day, altitude);
    array_set_literal(result, rising,
                      arc.type == TYPE_BOOL ? arc : timestamp_at(day, day->transit - arc.real));
    array_set_literal(result, setting,
                      arc.type == TYPE_BOOL ? arc : timestamp_at(day, day->transit + arc.real));
}

Value php_date_sun_info(int64_t timestamp, double latitude, double longitude)
{
    if (!isfinite(latitude) || !isfinite(longitude))
        return throw_argument_value_error(isfinite(latitude) ? 3 : 2, "must be finite");
    SolarDay day = solar_day(timestamp, latitude, longitude);
    Array *result = array_empty();
    add_crossings(&result, &day, -35.0 / 60 - day.apparent_radius, LITERAL("sunrise"), LITERAL("sunset"));
    array_set_field(&result, "transit", timestamp_at(&day, day.transit));
    add_crossings(&result, &day, -6, LITERAL("civil_twilight_begin"), LITERAL("civil_twilight_end"));
    add_crossings(&result, &day, -12, LITERAL("nautical_twilight_begin"), LITERAL("nautical_twilight_end"));
    add_crossings(&result, &day, -18, LITERAL("astronomical_twilight_begin"),
                  LITERAL("astronomical_twilight_end"));
    return value_array(result);
}

static double float_or_setting(Value argument, IniSetting *setting)
{
    return argument.type == TYPE_FLOAT ? argument.real : string_to_float(ini_string(setting));
}

/* `side` is -1 for the rise and 1 for the set. */
static Value horizon_crossing(int side, int64_t timestamp, int64_t format, Value latitude, Value longitude,
                              Value zenith, Value utc_offset)
{
    if (format < SUN_AS_TIMESTAMP || format > SUN_AS_HOURS)
        return throw_argument_value_error(
            2, "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE");
    SolarDay day = solar_day(timestamp, float_or_setting(latitude, &ini_default_latitude),
                             float_or_setting(longitude, &ini_default_longitude));
    double altitude = 90 - float_or_setting(zenith, side < 0 ? &ini_sunrise_zenith : &ini_sunset_zenith);
    Value arc = half_arc(&day, altitude - day.apparent_radius);
    if (arc.type == TYPE_BOOL || isnan(arc.real))
        return value_bool(false);
    double hours = day.transit + side * arc.real;
    if (format == SUN_AS_TIMESTAMP)
        return timestamp_at(&day, hours);

    int zone_hours = zone_offset_at(default_zone(), 0) / SECONDS_PER_HOUR; /* PHP takes the offset of 1970 */
    hours += utc_offset.type == TYPE_FLOAT ? utc_offset.real : zone_hours;
    if (hours > 24 || hours < 0)
        hours -= floor(hours / 24) * 24;
    if (!(hours >= 0 && hours <= 24))
        return value_bool(false);
    if (format == SUN_AS_HOURS)
        return value_float(hours);
    return value_string(string_printf("%02d:%02d", (int)hours, (int)(60 * (hours - floor(hours)))));
}

Value php_date_sunrise(int64_t timestamp, int64_t format, Value latitude, Value longitude, Value zenith,
                       Value utc_offset)
{
    return horizon_crossing(-1, timestamp, format, latitude, longitude, zenith, utc_offset);
}

Value php_date_sunset(int64_t timestamp, int64_t format, Value latitude, Value longitude, Value zenith,
                      Value utc_offset)
{
    return horizon_crossing(1, timestamp, format, latitude, longitude, zenith, utc_offset);
}
