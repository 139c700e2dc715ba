/* ISO 8601's durations and repeating intervals. */
#include "ext/date/parse/automaton.h"
#include "ext/date/parse/reader.h"

#include <pthread.h>

typedef enum IsoPart {
    PART_RECURRENCES,
    PART_DATE,
    PART_DURATION,
    PART_DURATION_AS_DATE,
    PART_SEPARATOR,
    PART_COUNT
} IsoPart;

static const PatternDefinition definitions[] = {
    {"n", "[0-9]+"},
    {"YYYY", "[0-9]{4}"},
    {"MM", "0[0-9]|1[0-2]"},
    {"DD", "[0-2][0-9]|3[01]"},
    {"HH", "[01][0-9]|2[0-4]"},
    {"II", "[0-5][0-9]"},
    {NULL},
};

static const char *const patterns[PART_COUNT] = {
    [PART_RECURRENCES] = "R<n>",
    [PART_DATE] = "<YYYY>(<MM><DD>T<HH><II><II>|-<MM>-<DD>T<HH>:<II>:<II>)Z",
    [PART_DURATION] = "P(<n>Y)?(<n>M)?(<n>W)?(<n>D)?(T(<n>H)?(<n>M)?(<n>S)?)?",
    [PART_DURATION_AS_DATE] = "P<YYYY>-<MM>-<DD>T<HH>:<II>:<II>",
    [PART_SEPARATOR] = "[ .,\t/\n\\0]",
};

static Automaton *automaton;
static pthread_once_t automaton_once = PTHREAD_ONCE_INIT;

static void build_automaton(void)
{
    automaton = automaton_new(definitions);
    for (int part = 0; part < PART_COUNT; part++)
        automaton_add_rule(automaton, patterns[part]);
}

static CivilTime read_date_and_time(Reader *reader)
{
    CivilTime time = {.year = read_number(reader, 4, NULL)};
    int64_t *rest[] = {&time.month, &time.day, &time.hour, &time.minute, &time.second};
    for (size_t i = 0; i < COUNT_OF(rest); i++)
        *rest[i] = read_number(reader, 2, NULL);
    return time;
}

static bool read_duration(Reader *reader, CivilTime *duration)
{
    bool in_clock = false;
    reader->cursor++;
    do {
        in_clock |= reader_accept(reader, 'T');
        int64_t count = read_number(reader, 12, NULL);
        switch (reader_peek(reader)) {
        case 'Y': duration->year = count; break;
        case 'M': *(in_clock ? &duration->minute : &duration->month) = count; break;
        case 'W': duration->day += 7 * count; break;
        case 'D': duration->day += count; break;
        case 'H': duration->hour = count; break;
        case 'S': duration->second = count; break;
        default: return false;
        }
    } while (++reader->cursor < reader->end);
    return true;
}

static bool read_part(IsoPart part, Reader *reader, IsoInterval *result)
{
    result->has_duration |= part == PART_DURATION || part == PART_DURATION_AS_DATE;
    switch (part) {
    case PART_RECURRENCES: result->recurrences = read_number(reader, 9, NULL); return true;
    case PART_DURATION: return read_duration(reader, &result->duration);
    case PART_DURATION_AS_DATE: result->duration = read_date_and_time(reader); return true;
    case PART_DATE: {
        CivilTime time = read_date_and_time(reader);
        bool is_end = result->has_start || result->has_duration;
        *(is_end ? &result->end : &result->start) =
            moment_at(&(Zone){.kind = ZONE_OFFSET}, civil_seconds(&time), 0);
        *(is_end ? &result->has_end : &result->has_start) = true;
        return true;
    }
    default: return part == PART_SEPARATOR;
    }
}

bool parse_iso_interval(Span text, IsoInterval *result)
{
    pthread_once(&automaton_once, build_automaton);
    *result = (IsoInterval){0};
    for (Span rest = text; rest.length;) {
        LongestMatch match = automaton_match(automaton, rest);
        if (match.rule == NO_RULE ||
            !read_part((IsoPart)match.rule, &(Reader){rest.data, rest.data + match.length}, result))
            return false;
        rest = span_from(rest, match.length);
    }
    return text.length > 0;
}
