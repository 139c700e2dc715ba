/* Reads the pieces of a date, moving a cursor over text that need not end in NUL. */
#pragma once

#include "base/chars.h"
#include "ext/date/parse/parse.h"

typedef struct Reader {
    const char *cursor;
    const char *end;
} Reader;

typedef enum UnitKind { UNIT_FIELD, UNIT_WEEKDAY, UNIT_WORKDAY } UnitKind;

typedef struct TimeUnit {
    const char *name; /* a plural's "s" may follow */
    UnitKind kind;
    int value;           /* a factor, or a Weekday */
    size_t field_offset; /* in a CivilTime */
} TimeUnit;

#define UNKNOWN_ZONE_MESSAGE "The timezone could not be found in the database"

static inline Reader reader_of(Span text)
{
    return (Reader){text.data, span_end(text)};
}

/* NUL at the end. */
static inline char reader_peek(const Reader *reader)
{
    return reader->cursor < reader->end ? *reader->cursor : '\0';
}

static inline bool reader_at_any(const Reader *reader, const char *characters)
{
    return reader_peek(reader) && strchr(characters, *reader->cursor);
}

static inline bool reader_accept(Reader *reader, char c)
{
    bool found = reader_peek(reader) == c;
    reader->cursor += found;
    return found;
}

static inline ParsedTime nothing_parsed(void)
{
    return (ParsedTime){.fields = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET}};
}

void reader_skip_any(Reader *reader, const char *characters);
/* Blanks, and the two no-break spaces. */
void reader_skip_spaces(Reader *reader);
void reader_skip_day_suffix(Reader *reader);
Span read_letters(Reader *reader);

/* Skips to the next digits and reads at most so many; UNSET if there are none. `length` may be NULL. */
int64_t read_number(Reader *reader, int most_digits, int *length);
/* The same after any run of signs. Returns what is wrong, or NULL. */
const char *read_signed_number(Reader *reader, int most_digits, int64_t *number);
/* At the separator before the digits of a fraction. */
int64_t read_microseconds(Reader *reader);
/* Gives one- to three-digit years below 100 their century. */
int64_t year_with_century(int64_t year, int length);
/* A name or Roman numeral; 0 if it is neither. */
int read_month_name(Reader *reader);
/* NULL if the word is none. */
const TimeUnit *read_unit(Reader *reader);
/* Skips to "am" or "pm" and turns *hour into one of 24. False if there is none. */
bool read_meridian(Reader *reader, int64_t *hour);
/* An offset, abbreviation or region. False if it is unknown. */
bool read_zone(Reader *reader, Zone *zone);
