/* Moments, zones and intervals as text. */
#include "ext/date/date.h"
#include "ext/standard/string/locale.h"
#include "vm/value/number.h"
#include "vm/value/short_text.h"
#include "vm/value/string_builder.h"

#include <stdlib.h>
#include <time.h>

/* As printf's %0*d: a sign counts towards the width. */
static void put_any_padded(StringBuilder *out, int64_t number, size_t width)
{
    char buffer[INT_TEXT_SIZE];
    Span text = format_int(buffer, number);
    size_t sign = number < 0;
    builder_append(out, (Span){text.data, sign});
    if (text.length < width)
        builder_append_repeated(out, '0', width - text.length);
    builder_append(out, (Span){text.data + sign, text.length - sign});
}

ALWAYS_INLINE void put_padded(StringBuilder *out, int64_t number, size_t width)
{
    if (width == 2 && number >= 0 && number < 100) {
        memcpy(builder_reserve(out, 2), digit_pairs + 2 * number, 2);
        out->length += 2;
    } else if (width == 4 && number >= 0 && number < 10000) {
        char *to = builder_reserve(out, 4);
        memcpy(to, digit_pairs + 2 * (number / 100), 2);
        memcpy(to + 2, digit_pairs + 2 * (number % 100), 2);
        out->length += 4;
    } else {
        put_any_padded(out, number, width);
    }
}

static void put_offset(StringBuilder *out, int32_t offset, bool with_colon)
{
    builder_append_char(out, offset < 0 ? '-' : '+');
    put_padded(out, abs(offset) / SECONDS_PER_HOUR, 2);
    if (with_colon)
        builder_append_char(out, ':');
    put_padded(out, abs(offset) / SECONDS_PER_MINUTE % 60, 2);
}

static void put_zone_name(StringBuilder *out, const Zone *zone)
{
    if (zone->kind != ZONE_OFFSET) {
        builder_append_chars(out, zone->name);
        return;
    }
    put_offset(out, zone->offset, true);
    if (zone->offset % 60) {
        builder_append_char(out, ':');
        put_padded(out, abs(zone->offset) % 60, 2);
    }
}

String *zone_name(const Zone *zone)
{
    StringBuilder out = {0};
    put_zone_name(&out, zone);
    return builder_finish(&out);
}

/* Empty for a plain offset. */
static const char *abbreviation_of(const Moment *moment)
{
    return moment->zone.kind == ZONE_REGION ? moment->region_abbreviation : moment->zone.name;
}

static bool is_written_as_zulu(const Moment *moment)
{
    const char *abbreviation = abbreviation_of(moment);
    return moment->offset == 0 && (!*abbreviation || strcmp(abbreviation, "UTC") == 0 ||
                                   strcmp(moment->zone.name, "UTC") == 0 || strcmp(abbreviation, "Z") == 0);
}

static const char *day_suffix(int64_t day)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[day / 10 != 1 && day % 10 < 4 ? day % 10 : 0];
}

enum { NOT_A_NUMBER = -1 };

/* The value of a numeric code, which is written with at least *width digits. NOT_A_NUMBER in *width for
 * another code. */
static int64_t numeric_field(char code, const Moment *moment, int *width)
{
    const CivilTime *time = &moment->local;
    *width = 1;
    switch (code) {
    case 'd': *width = 2; FALLTHROUGH;
    case 'j': return time->day;
    case 'm': *width = 2; FALLTHROUGH;
    case 'n': return time->month;
    case 'H': *width = 2; FALLTHROUGH;
    case 'G': return time->hour;
    case 'h': *width = 2; FALLTHROUGH;
    case 'g': return (time->hour + 11) % 12 + 1;
    case 'Y': *width = 4 + (time->year < 0); return time->year;
    case 'y': *width = 2; return time->year % 100;
    case 'i': *width = 2; return time->minute;
    case 's': *width = 2; return time->second;
    case 'u': *width = 6; return time->microsecond;
    case 'v': *width = 3; return time->microsecond / 1000;
    case 'W': *width = 2; return civil_iso_week(time).week;
    case 'B':
        *width = 3;
        return floor_mod(moment->timestamp % SECONDS_PER_DAY + SECONDS_PER_HOUR, SECONDS_PER_DAY) * 1000 /
               SECONDS_PER_DAY;
    case 'o': return civil_iso_week(time).year;
    case 'w': return weekday_of(civil_days(time));
    case 'N': return (weekday_of(civil_days(time)) + 6) % 7 + 1;
    case 'z': return civil_day_of_year(time);
    case 't': return days_in_month(time->year, time->month);
    case 'L': return is_leap_year(time->year);
    case 'I': return moment->is_dst;
    case 'Z': return moment->offset;
    case 'U': return moment->timestamp;
    default: *width = NOT_A_NUMBER; return 0;
    }
}

static void put_formatted(StringBuilder *out, Span format, const Moment *moment);

static void put_text_field(StringBuilder *out, char code, const Moment *moment)
{
    const CivilTime *time = &moment->local;
    switch (code) {
    case 'D': builder_append(out, (Span){weekday_names[weekday_of(civil_days(time))], 3}); break;
    case 'l': builder_append_chars(out, weekday_names[weekday_of(civil_days(time))]); break;
    case 'M': builder_append(out, (Span){month_names[time->month - 1], 3}); break;
    case 'F': builder_append_chars(out, month_names[time->month - 1]); break;
    case 'S': builder_append_chars(out, day_suffix(time->day)); break;
    case 'a': builder_append_chars(out, time->hour < 12 ? "am" : "pm"); break;
    case 'A': builder_append_chars(out, time->hour < 12 ? "AM" : "PM"); break;
    case 'x':
    case 'X':
        put_formatted(out, time->year >= (code == 'x' ? 10000 : 0) ? SPAN("+Y") : SPAN("Y"), moment);
        break;
    case 'e': put_zone_name(out, &moment->zone); break;
    case 'O':
    case 'P': put_offset(out, moment->offset, code == 'P'); break;
    case 'p': put_formatted(out, is_written_as_zulu(moment) ? SPAN("\\Z") : SPAN("P"), moment); break;
    case 'T':
        if (moment->zone.kind == ZONE_OFFSET)
            put_formatted(out, SPAN("\\G\\M\\TO"), moment);
        else
            builder_append_chars(out, abbreviation_of(moment));
        break;
    case 'c':
        put_padded(out, time->year, 4);
        put_formatted(out, SPAN("-m-d\\TH:i:sP"), moment);
        break;
    case 'r':
        put_formatted(out, SPAN("D, d M "), moment);
        put_padded(out, time->year, 4);
        put_formatted(out, SPAN(" H:i:s O"), moment);
        break;
    default: builder_append_char(out, code);
    }
}

/* A backslash at the very end escapes the NUL after it. */
static void put_formatted(StringBuilder *out, Span format, const Moment *moment)
{
    for (size_t i = 0; i < format.length; i++) {
        char code = format.data[i];
        int width;
        int64_t number = numeric_field(code, moment, &width);
        if (width != NOT_A_NUMBER)
            put_padded(out, number, (size_t)width);
        else if (code == '\\')
            builder_append_char(out, ++i < format.length ? format.data[i] : '\0');
        else
            put_text_field(out, code, moment);
    }
}

String *format_moment(Span format, const Moment *moment)
{
    StringBuilder out = {0};
    put_formatted(&out, format, moment);
    return builder_finish(&out);
}

static bool put_interval_field(StringBuilder *out, char code, const Interval *interval)
{
    const CivilTime *amount = &interval->shift.amount;
    size_t width = code == ascii_lower(code) ? 1 : 2;
    switch (ascii_lower(code)) {
    case 'y': put_padded(out, (int)amount->year, width); return true;
    case 'm': put_padded(out, (int)amount->month, width); return true;
    case 'd': put_padded(out, (int)amount->day, width); return true;
    case 'h': put_padded(out, (int)amount->hour, width); return true;
    case 'i': put_padded(out, (int)amount->minute, width); return true;
    case 's': put_padded(out, amount->second, width); return true;
    case 'f': put_padded(out, amount->microsecond, code == 'F' ? 6 : 1); return true;
    case 'r': builder_append_chars(out, interval->invert ? "-" : code == 'R' ? "+" : ""); return true;
    case '%': builder_append_char(out, '%'); return true;
    default: break;
    }
    if (code == 'a' && interval->has_days)
        builder_append_int(out, (int)interval->days);
    else if (code == 'a')
        builder_append_chars(out, "(unknown)");
    return code == 'a';
}

String *format_interval(Span format, const Interval *interval)
{
    StringBuilder out = {0};
    for (size_t i = 0; i < format.length; i++) {
        if (format.data[i] != '%')
            builder_append_char(&out, format.data[i]);
        else if (++i < format.length && !put_interval_field(&out, format.data[i], interval))
            builder_append(&out, (Span){format.data + i - 1, 2});
    }
    return builder_finish(&out);
}

/* ---- The functions ---- */

/* UTC, but abbreviated GMT. */
static const Zone greenwich = {
    .kind = ZONE_REGION,
    .rules = &(const ZoneRules){.types = &(const LocalType){0, false, "GMT"}, .type_count = 1},
    .name = "UTC",
};

Value php_date(String *format, Value timestamp)
{
    Moment moment = moment_of_argument(timestamp, default_zone());
    return value_string(format_moment(string_span(format), &moment));
}

Value php_gmdate(String *format, Value timestamp)
{
    Moment moment = moment_of_argument(timestamp, &greenwich);
    return value_string(format_moment(string_span(format), &moment));
}

Value php_idate(String *format, Value timestamp)
{

    Moment moment = moment_of_argument(timestamp, default_zone());
    char code = format->data[0];
    int width;
    int64_t number = numeric_field(code, &moment, &width);
    if (format->length == 1 && width != NOT_A_NUMBER && code != 'u' && code != 'v')
        return value_int((int)number);
    builtin_warning("%s",
                    format->length == 1 ? "Unrecognized date format token" : "idate format is one char");
    return value_bool(false);
}

static Value format_by_c_library(const String *format, Value timestamp, const Zone *zone)
{
    enum { LONGEST_RESULT = 8192 };
    Moment moment = moment_of_argument(timestamp, zone);
    struct tm fields = broken_down_time(&moment);
    fields.tm_gmtoff = moment.offset;
    fields.tm_zone = abbreviation_of(&moment);
    char text[LONGEST_RESULT];
    locale_t locale = request_locale();
    size_t length = locale ? strftime_l(text, sizeof text, format->data, &fields, locale)
                           : strftime(text, sizeof text, format->data, &fields);
    return length ? value_from_span((Span){text, length}) : value_bool(false);
}

Value php_strftime(String *format, Value timestamp)
{
    return format_by_c_library(format, timestamp, default_zone());
}

Value php_gmstrftime(String *format, Value timestamp)
{
    return format_by_c_library(format, timestamp, &greenwich);
}
