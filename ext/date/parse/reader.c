#include "ext/date/parse/reader.h"

#include "ext/date/zones/abbreviations.h"
#include "vm/heap/heap.h"

void problems_add(ParseProblems *problems, ParseProblem problem)
{
    if (problems->count == problems->capacity) {
        size_t capacity = 2 * problems->capacity + 4;
        problems->items =
            heap_realloc(problems->items, problems->capacity * sizeof problem, capacity * sizeof problem);
        problems->capacity = capacity;
    }
    problems->items[problems->count++] = problem;
}

void problems_free(ParseProblems *problems)
{
    if (problems->items)
        heap_free(problems->items, problems->capacity * sizeof(ParseProblem));
    *problems = (ParseProblems){0};
}

const ParseProblem *problems_first_error(const ParseProblems *problems)
{
    for (size_t i = 0; i < problems->count; i++)
        if (problems->items[i].is_error)
            return &problems->items[i];
    return NULL;
}

static int64_t given_or(int64_t field, int64_t fallback)
{
    return field == UNSET ? fallback : field;
}

void fill_unset_fields(CivilTime *fields, const CivilTime *defaults)
{
    *fields = (CivilTime){given_or(fields->year, defaults->year),
                          given_or(fields->month, defaults->month),
                          given_or(fields->day, defaults->day),
                          given_or(fields->hour, defaults->hour),
                          given_or(fields->minute, defaults->minute),
                          given_or(fields->second, defaults->second),
                          given_or(fields->microsecond, defaults->microsecond)};
}

static Span rest_of(const Reader *reader)
{
    return span_between(reader->cursor, reader->end);
}

static bool accept_text(Reader *reader, Span text)
{
    bool found = span_starts_with(rest_of(reader), text);
    reader->cursor += found ? text.length : 0;
    return found;
}

void reader_skip_any(Reader *reader, const char *characters)
{
    while (reader_at_any(reader, characters))
        reader->cursor++;
}

void reader_skip_spaces(Reader *reader)
{
    do
        reader_skip_any(reader, " \t");
    while (accept_text(reader, SPAN("\u00A0")) || accept_text(reader, SPAN("\u202F")));
}

void reader_skip_day_suffix(Reader *reader)
{
    static const char *const suffixes[] = {"st", "nd", "rd", "th"};
    for (size_t i = 0; i < COUNT_OF(suffixes) && rest_of(reader).length >= 2; i++) {
        if (span_equal_folded((Span){reader->cursor, 2}, (Span){suffixes[i], 2})) {
            reader->cursor += 2;
            return;
        }
    }
}

Span read_letters(Reader *reader)
{
    const char *start = reader->cursor;
    while (char_is_alpha(reader_peek(reader)))
        reader->cursor++;
    return span_between(start, reader->cursor);
}

/* ---- Numbers ---- */

/* Empty if there are none. */
static Span next_digits(Reader *reader, int most_digits)
{
    while (reader_peek(reader) && !char_is_digit(*reader->cursor))
        reader->cursor++;
    const char *start = reader->cursor;
    while (char_is_digit(reader_peek(reader)) && reader->cursor - start < most_digits)
        reader->cursor++;
    return span_between(start, reader->cursor);
}

static bool digits_value(Span digits, int sign, int64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < digits.length; i++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, sign * (digits.data[i] - '0'), value))
            return false;
    return true;
}

int64_t read_number(Reader *reader, int most_digits, int *length)
{
    Span digits = next_digits(reader, most_digits);
    if (length)
        *length = (int)digits.length;
    int64_t value;
    return !digits.length ? UNSET : digits_value(digits, 1, &value) ? value : INT64_MAX;
}

const char *read_signed_number(Reader *reader, int most_digits, int64_t *number)
{
    while (reader_peek(reader) && !reader_at_any(reader, "0123456789+-"))
        reader->cursor++;
    int sign = 1;
    while (reader_at_any(reader, "+-"))
        sign *= *reader->cursor++ == '-' ? -1 : 1;
    Span digits = next_digits(reader, most_digits);
    if (digits_value(digits, sign, number))
        return digits.length ? NULL : "Found unexpected data";
    *number = 0;
    return "Number out of range";
}

int64_t read_microseconds(Reader *reader)
{
    int64_t micros = 0;
    reader->cursor++;
    for (int place = MICROS_PER_SECOND / 10; char_is_digit(reader_peek(reader)); place /= 10)
        micros += (int64_t)place * (*reader->cursor++ - '0');
    return micros;
}

int64_t year_with_century(int64_t year, int length)
{
    if (year == UNSET || length >= 4 || year >= 100)
        return year;
    return year + (year < 70 ? 2000 : 1900);
}

/* ---- Words ---- */

int read_month_name(Reader *reader)
{
    static const char *const numerals[] = {"i",   "ii",   "iii", "iv", "v",  "vi",
                                           "vii", "viii", "ix",  "x",  "xi", "xii"};
    Span word = read_letters(reader);
    for (int i = 0; i < 12; i++)
        if (span_equal_folded(word, word.length == 3 ? (Span){month_names[i], 3} : span_of(month_names[i])) ||
            span_equal_folded(word, span_of(numerals[i])))
            return i + 1;
    return span_equal_folded(word, SPAN("sept")) ? 9 : 0;
}

// clang-format off
#define FIELD_UNIT(name, factor, field) {name, UNIT_FIELD, factor, offsetof(CivilTime, field)}
// clang-format on

static const TimeUnit units[] = {
    FIELD_UNIT("day", 1, day),
    FIELD_UNIT("week", 7, day),
    FIELD_UNIT("fortnight", 14, day),
    FIELD_UNIT("forthnight", 14, day),
    FIELD_UNIT("month", 1, month),
    FIELD_UNIT("year", 1, year),
    FIELD_UNIT("hour", 1, hour),
    FIELD_UNIT("minute", 1, minute),
    FIELD_UNIT("min", 1, minute),
    FIELD_UNIT("second", 1, second),
    FIELD_UNIT("sec", 1, second),
    FIELD_UNIT("millisecond", 1000, microsecond),
    FIELD_UNIT("msec", 1000, microsecond),
    FIELD_UNIT("ms", 1000, microsecond),
    FIELD_UNIT("microsecond", 1, microsecond),
    FIELD_UNIT("usec", 1, microsecond),
    FIELD_UNIT("\u00B5sec", 1, microsecond),
    FIELD_UNIT("\u00B5s", 1, microsecond),
    {"weekday", UNIT_WORKDAY, 1},
    {"sunday", UNIT_WEEKDAY, SUNDAY},
    {"sun", UNIT_WEEKDAY, SUNDAY},
    {"monday", UNIT_WEEKDAY, MONDAY},
    {"mon", UNIT_WEEKDAY, MONDAY},
    {"tuesday", UNIT_WEEKDAY, TUESDAY},
    {"tue", UNIT_WEEKDAY, TUESDAY},
    {"wednesday", UNIT_WEEKDAY, WEDNESDAY},
    {"wednes", UNIT_WEEKDAY, WEDNESDAY},
    {"wed", UNIT_WEEKDAY, WEDNESDAY},
    {"thursday", UNIT_WEEKDAY, THURSDAY},
    {"thur", UNIT_WEEKDAY, THURSDAY},
    {"thu", UNIT_WEEKDAY, THURSDAY},
    {"friday", UNIT_WEEKDAY, FRIDAY},
    {"fri", UNIT_WEEKDAY, FRIDAY},
    {"saturday", UNIT_WEEKDAY, SATURDAY},
    {"sat", UNIT_WEEKDAY, SATURDAY},
};

const TimeUnit *read_unit(Reader *reader)
{
    const char *start = reader->cursor;
    while (reader_peek(reader) && !reader_at_any(reader, " \t,;:/.-()"))
        reader->cursor++;
    Span word = span_between(start, reader->cursor);
    Span singular = {word.data, word.length - (word.length && ascii_lower(span_end(word)[-1]) == 's')};
    for (size_t i = 0; i < COUNT_OF(units) && word.length; i++) {
        if (units[i].name[0] != ascii_lower(*start))
            continue;
        Span name = span_of(units[i].name);
        if (span_equal_folded(word, name) || span_equal_folded(singular, name))
            return &units[i];
    }
    return NULL;
}

bool read_meridian(Reader *reader, int64_t *hour)
{
    while (reader_peek(reader) && !reader_at_any(reader, "AaPp"))
        reader->cursor++;
    if (!reader_peek(reader))
        return false;
    bool is_morning = ascii_lower(*reader->cursor++) == 'a';
    bool has_dots = reader_accept(reader, '.');
    bool is_whole = (reader_accept(reader, 'm') || reader_accept(reader, 'M')) &&
                    (!has_dots || reader_accept(reader, '.'));
    *hour += is_morning ? -12 * (*hour == 12) : 12 * (*hour != 12);
    return is_whole;
}

/* ---- Zones ---- */

static int32_t leading_number(Span text, size_t start)
{
    int32_t number = 0;
    for (size_t i = start; i < text.length && char_is_digit(text.data[i]); i++)
        number = number * 10 + text.data[i] - '0';
    return number;
}

/* H, HH, HMM, HHMM or HHMMSS, perhaps with colons. */
static bool read_offset(Reader *reader, int32_t *seconds)
{
    const char *start = reader->cursor;
    reader_skip_any(reader, "0123456789:");
    Span text = span_between(start, reader->cursor);
    size_t length = text.length;
    if (length == 0 || length == 7 || length > 8)
        return false;
    int32_t first = leading_number(text, 0);
    if (length <= 2)
        *seconds = first * SECONDS_PER_HOUR;
    else if (length <= 4 && start[1] == ':')
        *seconds = first * SECONDS_PER_HOUR + leading_number(text, 2) * SECONDS_PER_MINUTE;
    else if ((length == 4 || length == 5 || (length == 8 && start[5] == ':')) && start[2] == ':')
        *seconds =
            first * SECONDS_PER_HOUR + leading_number(text, 3) * SECONDS_PER_MINUTE + leading_number(text, 6);
    else if (length <= 4)
        *seconds = first / 100 * SECONDS_PER_HOUR + first % 100 * SECONDS_PER_MINUTE;
    else if (length == 6)
        *seconds = first / 10000 * SECONDS_PER_HOUR + first / 100 % 100 * SECONDS_PER_MINUTE + first % 100;
    else
        return false;
    return true;
}

static bool read_named_zone(Reader *reader, Zone *zone)
{
    const char *start = reader->cursor;
    while (char_is_alnum(reader_peek(reader)) || reader_at_any(reader, "/_-+"))
        reader->cursor++;
    Span word = span_between(start, reader->cursor);
    const Abbreviation *abbreviation = span_equal(word, SPAN("UTC")) ? NULL : abbreviation_named(word);
    if (!abbreviation)
        return zone_of_region(zone, word);
    *zone = (Zone){.kind = ZONE_ABBREVIATION, .offset = abbreviation->offset, .is_dst = abbreviation->is_dst};
    for (size_t i = 0; i < word.length; i++)
        zone->name[i] = ascii_upper(word.data[i]);
    return true;
}

bool read_zone(Reader *reader, Zone *zone)
{
    reader_skip_any(reader, " \t(");
    if (accept_text(reader, SPAN("GMT+")) || accept_text(reader, SPAN("GMT-")))
        reader->cursor--;
    bool is_known;
    if (reader_at_any(reader, "+-")) {
        int sign = *reader->cursor++ == '-' ? -1 : 1;
        *zone = (Zone){.kind = ZONE_OFFSET};
        is_known = read_offset(reader, &zone->offset);
        zone->offset *= sign;
    } else {
        is_known = read_named_zone(reader, zone);
    }
    reader_skip_any(reader, ")");
    return is_known;
}
