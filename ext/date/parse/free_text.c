/*
 * The formats of strtotime. The text is cut into phrases, each the longest that any rule matches. A rule's
 * pattern has then checked the phrase, so reading it needs no care: most rules just list their fields.
 */
#include "ext/date/parse/automaton.h"
#include "ext/date/parse/reader.h"

#include <pthread.h>

typedef struct Scanner {
    ParsedTime time;
    Span text;
    const char *phrase_start;
    Reader phrase;
    ParseProblems *problems;
} Scanner;

static void report(Scanner *scanner, bool is_error, const char *message)
{
    size_t position = (size_t)(scanner->phrase_start - scanner->text.data);
    char character = position < scanner->text.length ? *scanner->phrase_start : '\0';
    problems_add(scanner->problems, (ParseProblem){is_error, position, character, message});
}

/* ---- Dates and times ---- */

static void clear_clock(Scanner *scanner)
{
    CivilTime *fields = &scanner->time.fields;
    fields->hour = fields->minute = fields->second = fields->microsecond = 0;
}

static void forget_time(Scanner *scanner)
{
    clear_clock(scanner);
    scanner->time.time_count = 0;
}

static bool begin_time(Scanner *scanner)
{
    if (scanner->time.time_count) {
        report(scanner, true, "Double time specification");
        return false;
    }
    clear_clock(scanner);
    scanner->time.time_count = 1;
    return true;
}

static bool begin_date(Scanner *scanner)
{
    if (scanner->time.has_date) {
        report(scanner, true, "Double date specification");
        return false;
    }
    scanner->time.has_date = true;
    return true;
}

static bool begin_zone(Scanner *scanner)
{
    int earlier = scanner->time.zone_count++;
    if (earlier)
        report(scanner, earlier > 1, "Double timezone specification");
    return !earlier;
}

static int64_t scan_signed(Scanner *scanner, int most_digits)
{
    int64_t number;
    const char *problem = read_signed_number(&scanner->phrase, most_digits, &number);
    if (problem)
        report(scanner, true, problem);
    return number;
}

static void scan_zone(Scanner *scanner)
{
    scanner->time.names_zone = true;
    if (!read_zone(&scanner->phrase, &scanner->time.zone))
        report(scanner, true, UNKNOWN_ZONE_MESSAGE);
}

static void scan_week(Scanner *scanner)
{
    int64_t week = read_number(&scanner->phrase, 2, NULL);
    int64_t day = read_number(&scanner->phrase, 1, NULL);
    ParsedTime *time = &scanner->time;
    time->fields.month = time->fields.day = 1;
    time->shift.is_present = true;
    time->shift.amount.day = iso_week_day_offset(time->fields.year, week, day == UNSET ? MONDAY : day);
}

/* Minutes, seconds and a fraction, as far as they go. */
static void scan_rest_of_clock(Scanner *scanner)
{
    Reader *phrase = &scanner->phrase;
    CivilTime *fields = &scanner->time.fields;
    if (reader_at_any(phrase, ":."))
        fields->minute = read_number(phrase, 2, NULL);
    if (reader_at_any(phrase, ":."))
        fields->second = read_number(phrase, 2, NULL);
    if (reader_at_any(phrase, ":."))
        fields->microsecond = read_microseconds(phrase);
}

/* One step of a rule's reading. False ends the phrase. */
static bool scan_field(Scanner *scanner, char step)
{
    Reader *phrase = &scanner->phrase;
    CivilTime *fields = &scanner->time.fields;
    int length;
    switch (step) {
    case 'D': return begin_date(scanner);
    case 'T': return begin_time(scanner);
    case 'Z': return begin_zone(scanner);
    case '?': return reader_peek(phrase); /* the rest is optional */
    case 'Y': fields->year = read_number(phrase, 4, NULL); break;
    case 'y': /* of perhaps two digits */
        fields->year = read_number(phrase, 4, &length);
        fields->year = year_with_century(fields->year, length);
        break;
    case 'X': fields->year = scan_signed(scanner, 19); break;
    case 'm': fields->month = read_number(phrase, 2, NULL); break;
    case 'M':
        reader_skip_any(phrase, " \t-./");
        fields->month = read_month_name(phrase);
        break;
    case 'd':
        fields->day = read_number(phrase, 2, NULL);
        reader_skip_day_suffix(phrase);
        break;
    case '1': fields->day = 1; break;
    case 'j': /* the day of the year */
        fields->month = 1;
        fields->day = read_number(phrase, 3, NULL);
        break;
    case 'W': scan_week(scanner); break;
    case 'h': fields->hour = read_number(phrase, 2, NULL); break;
    case 'i': fields->minute = read_number(phrase, 2, NULL); break;
    case 's': fields->second = read_number(phrase, 2, NULL); break;
    case 'f': fields->microsecond = read_microseconds(phrase); break;
    case ':': scan_rest_of_clock(scanner); break;
    case 'a': read_meridian(phrase, &fields->hour); break;
    case 'z': scan_zone(scanner); break;
    default: UNREACHABLE();
    }
    return true;
}

static void scan_fields(Scanner *scanner, const char *reading)
{
    while (*reading && scan_field(scanner, *reading))
        reading++;
}

/* Four digits are a time, or else a year once there is a time. */
static void scan_four_digits(Scanner *scanner)
{
    if (scanner->time.time_count == 1) {
        scan_fields(scanner, "Y");
        scanner->time.time_count++;
    } else {
        int64_t microsecond = scanner->time.fields.microsecond;
        scan_fields(scanner, "Thi");
        scanner->time.fields.microsecond = microsecond;
    }
}

static void scan_noon(Scanner *scanner)
{
    forget_time(scanner);
    begin_time(scanner);
    scanner->time.fields.hour = 12;
}

/* "back of 7" is a quarter past, and "front of 7" a quarter to. */
static void scan_quarter(Scanner *scanner)
{
    bool is_past = reader_peek(&scanner->phrase) == 'b';
    forget_time(scanner);
    scan_fields(scanner, "Th");
    scanner->time.fields.hour -= !is_past;
    scanner->time.fields.minute = is_past ? 15 : 45;
    scan_fields(scanner, "?a");
}

/* ---- Relative times ---- */

static Shift *begin_shift(Scanner *scanner)
{
    scanner->time.shift.is_present = true;
    return &scanner->time.shift;
}

static void scan_timestamp(Scanner *scanner)
{
    Shift *shift = begin_shift(scanner);
    ParsedTime *time = &scanner->time;
    time->has_date = false;
    time->fields.year = time->fields.month = time->fields.day = 0;
    forget_time(scanner);
    if (!begin_zone(scanner))
        return;
    int sign = scanner->phrase_start[1] == '-' ? -1 : 1;
    shift->amount.second = wrap_add(shift->amount.second, scan_signed(scanner, 24));
    if (reader_peek(&scanner->phrase) == '.')
        shift->amount.microsecond = sign * read_microseconds(&scanner->phrase);
    time->fields = (CivilTime){.year = 1970, .month = 1, .day = 1};
    time->zone = (Zone){.kind = ZONE_OFFSET};
    time->names_zone = true;
}

static void scan_adjacent_day(Scanner *scanner)
{
    forget_time(scanner);
    begin_shift(scanner)->amount.day = ascii_lower(*scanner->phrase_start) == 'y' ? -1 : 1;
}

static void scan_month_edge(Scanner *scanner)
{
    begin_shift(scanner)->edge = ascii_lower(*scanner->phrase_start) == 'l' ? EDGE_LAST_DAY : EDGE_FIRST_DAY;
}

/* Reads a unit and adds so many of it. Returns whether it is a kind of day rather than a length of time. */
static bool scan_unit(Scanner *scanner, int64_t count, WeekdaySearch search)
{
    Shift *shift = begin_shift(scanner);
    reader_skip_spaces(&scanner->phrase);
    const TimeUnit *unit = read_unit(&scanner->phrase);
    if (!unit)
        return false;
    if (unit->kind == UNIT_FIELD) {
        int64_t *field = (int64_t *)((char *)&shift->amount + unit->field_offset);
        if (__builtin_add_overflow(*field, count * unit->value, field))
            report(scanner, true, "Number out of range");
    } else if (unit->kind == UNIT_WEEKDAY) {
        shift->seeks_weekday = true;
        shift->weekday = unit->value;
        shift->search = search;
        shift->amount.day = wrap_add(shift->amount.day, 7 * (count - (count > 0)));
    } else {
        shift->special = SPECIAL_WORKDAYS;
        shift->workdays = count;
    }
    return unit->kind != UNIT_FIELD;
}

static int scan_ordinal(Scanner *scanner)
{
    static const char *const ordinals[] = {"this",  "first",    "second",  "third",  "fourth",
                                           "fifth", "sixth",    "seventh", "eighth", "ninth",
                                           "tenth", "eleventh", "twelfth"};
    Span word = read_letters(&scanner->phrase);
    for (int i = 0; i < (int)COUNT_OF(ordinals); i++)
        if (span_equal_folded(word, span_of(ordinals[i])))
            return i;
    char initial = ascii_lower(word.data[0]);
    return initial == 'n' /* next */ ? 1 : initial == 'e' /* eight */ ? 8 : -1;
}

static void scan_counted_units(Scanner *scanner)
{
    scan_unit(scanner, scan_signed(scanner, 24), WEEKDAY_FROM_TODAY);
}

static void scan_ordinal_unit(Scanner *scanner)
{
    int count = scan_ordinal(scanner);
    if (scan_unit(scanner, count, count ? WEEKDAY_AFTER_TODAY : WEEKDAY_FROM_TODAY))
        forget_time(scanner);
}

static void scan_ordinal_week(Scanner *scanner)
{
    scan_ordinal_unit(scanner);
    Shift *shift = &scanner->time.shift;
    shift->search = WEEKDAY_IN_WEEK;
    if (!shift->seeks_weekday)
        shift->weekday = MONDAY;
    shift->seeks_weekday = true;
}

static void scan_weekday_of_month(Scanner *scanner)
{
    int count = scan_ordinal(scanner);
    scan_unit(scanner, count, count >= 0 ? WEEKDAY_FROM_TODAY : WEEKDAY_AFTER_TODAY);
    scanner->time.shift.special = count > 0 ? SPECIAL_FROM_MONTH_START : SPECIAL_FROM_MONTH_END;
    forget_time(scanner);
}

static void scan_weekday(Scanner *scanner)
{
    Shift *shift = begin_shift(scanner);
    forget_time(scanner);
    shift->seeks_weekday = true;
    shift->weekday = read_unit(&scanner->phrase)->value;
    if (shift->search != WEEKDAY_IN_WEEK)
        shift->search = WEEKDAY_FROM_TODAY;
}

static void scan_ago(Scanner *scanner)
{
    Shift *shift = &scanner->time.shift;
    shift->amount = civil_scaled(shift->amount, -1);
    shift->amount.microsecond = wrap_mul(shift->amount.microsecond, -1); /* PHP leaves these alone */
    shift->weekday = shift->weekday ? -shift->weekday : -7;
    shift->workdays = -shift->workdays;
}

/* ---- The formats ---- */

static const PatternDefinition definitions[] = {
    {"space", "[ \t]+|(\u00A0)+|(\u202F)+"},
    {"gap", "[ \t.-]*"},
    {"fraction", ".[0-9]+"},
    {"hour", "[01]?[0-9]|2[0-4]"},
    {"HH", "[01][0-9]|2[0-4]"},
    {"hour12", "0?[1-9]|1[0-2]"},
    {"minute", "[0-5]?[0-9]"},
    {"II", "[0-5][0-9]"},
    {"second", "<minute>|60"},
    {"SS", "<II>|60"},
    {"meridian", "[AaPp].?m.?[\\0\t ]"},
    {"zone", "\\(?[A-Za-z]{1,6}\\)?|[A-Z][a-z]+([_/-][A-Za-z]+)+"},
    {"offset", "(GMT)?[+-](<hour>(:?<minute>)?|<HH><II><SS>|<HH>:<II>:<SS>)"},
    {"month", "0?[0-9]|1[0-2]"},
    {"MM", "0[0-9]|1[0-2]"},
    {"day", "([0-2]?[0-9]|3[01])([s][t]|[nr][d]|[t][h])?"},
    {"DD", "[0-2][0-9]|3[01]"},
    {"year", "[0-9]{1,4}"},
    {"YYYY", "[0-9]{4}"},
    {"mon", "jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec"},
    {"month name", "january|february|march|april|june|july|august|september|october|november|december|<mon>"},
    {"month text", "<month name>|I|II|III|IV|V|VI|VII|VIII|IX|X|XI|XII"},
    {"month and day", "<month text><gap><day>([,.stndrh\t ]+|\\0)"},
    {"day name", "(sun|mon|tues|wednes|thurs|fri|satur)days?|sun|mon|tue|wed|thu|fri|sat"},
    {"day text", "<day name>|weekdays?"},
    {"clock12", "<hour12>[:.](<II>|<minute>[:.]<SS>)<space>?<meridian>"},
    {"clock", "t?<hour>[:.]<minute>([:.]<second>)?"},
    {"zoned clock", "t?<hour>[:.]<minute>[:.]<SS><space>?(<offset>|<zone>)"},
    {"nearby", "next|last|previous|this"},
    {"ordinal",
     "<nearby>|first|second|third|fourth|fifth|sixth|seventh|eighth?|ninth|tenth|eleventh|twelfth"},
    {"unit", "ms|\u00B5s|(msec|millisecond|\u00B5sec|microsecond|usec|sec|second|min|minute|hour|day|"
             "fortnight|forthnight|month|year)s?|weeks|<day text>"},
    {NULL},
};

/* Of two that match as much, the first wins. */
static const struct {
    const char *pattern;
    const char *reading; /* steps for scan_field, unless there is a function */
    void (*scan)(Scanner *scanner);
} rules[] = {
    {"yesterday|tomorrow", .scan = scan_adjacent_day},
    {"now", ""},
    {"noon", .scan = scan_noon},
    {"midnight|today", .scan = forget_time},
    {"@-?[0-9]+(.[0-9]{0,6})?", .scan = scan_timestamp},
    {"(first|last) day of", .scan = scan_month_edge},
    {"(back|front) of <hour>(<space>?<meridian>)?", .scan = scan_quarter},
    {"<ordinal><space><day name><space>of", .scan = scan_weekday_of_month},
    {"<hour12><space>?<meridian>|<clock12>|<hour12>:<II>:<SS>[:.][0-9]+<meridian>", "Th:a"},
    {"t<hour>|<clock>|t?<hour>[:.]<minute>[:.]<second><fraction>", "Th:"},
    {"t?<HH><II>", .scan = scan_four_digits},
    {"t?<HH><II><SS>", "This"},
    {"<month>/<day>(/<year>)?", "Dmd?y"},
    {"[+-]?<YYYY>-<MM>-<DD>|<YYYY>/<MM>/<DD>/?|<YYYY>/<month>/<day>|[+-][0-9]{5,19}-<MM>-<DD>", "DXmd"},
    {"<YYYY>-<month>", "DYm1"},
    {"<year>-<month>-<day>", "Dymd"},
    {"<day><gap><month text>[ .-]*<year>", "DdMy"},
    {"<day>[.\t-]<month>[.-]<YYYY>|<day>[.\t]<month>.[0-9]{2}", "Ddmy"},
    {"<month text><gap><YYYY>", "DMY1"},
    {"<YYYY><gap><month text>", "DYM1"},
    {"<month text><gap><day>[,.stndrh\t ]+<year>|<month and day>", "DMdy"},
    {"<day><gap><month text>", "DdM"},
    {"<YYYY><MM><DD>", "DYmd"},
    {"<YYYY><MM><DD>(T<hour>:<II>:<SS>|t<hour><II><SS>)", "TDYmdhis"},
    {"<YYYY>-<MM>-<DD>T<HH>:<II>:<SS><fraction><offset>?", "TDYmdhisf?z"},
    {"<YYYY>-<month>-<day>T<hour>:<minute>:<second>|<YYYY>:<MM>:<DD> <HH>:<II>:<SS>", "TDYmdhis"},
    {"<YYYY>[.-]?(00[1-9]|0[1-9][0-9]|[12][0-9][0-9]|3[0-5][0-9]|36[0-6])", "DYj"},
    {"<YYYY>-?W(0[1-9]|[1-4][0-9]|5[0-3])(-?[0-7])?", "DYW"},
    {"<mon>-<DD>-<year>", "DMdy"},
    {"<year>-<mon>-<DD>", "DyMd"},
    {"<day>/<mon>/<YYYY>:<HH>:<II>:<SS><space><offset>", "TDdMYhisz"},
    {"<YYYY>", "Y"},
    {"ago", .scan = scan_ago},
    {"<day text>", .scan = scan_weekday},
    {"<nearby><space>week", .scan = scan_ordinal_week},
    {"<ordinal><space><unit>", .scan = scan_ordinal_unit},
    {"<month name>", "DM"},
    {"<offset>|<zone>", "Zz"},
    {"<month and day><clock12>", "DMdTh:a"},
    {"<month and day>(<clock>|<zoned clock>)", "DMdTh:?z"},
    {"[+-]*[ \t]*[0-9]{1,13}<space>?(<unit>|week)", .scan = scan_counted_units},
    /* Blanks go as a run, or the rule above would search the rest of it from each one. */
    {"[ \t]+|[.,\n\\0]|\u00A0|\u202F", ""},
};

static Automaton *automaton;
static pthread_once_t automaton_once = PTHREAD_ONCE_INIT;

static void build_automaton(void)
{
    automaton = automaton_new(definitions);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        automaton_add_rule(automaton, rules[i].pattern);
}

/* Leaves phrase_start one past the end, which is where PHP places the final warnings. */
static void scan_phrases(Scanner *scanner)
{
    pthread_once(&automaton_once, build_automaton);
    const char *end = span_end(scanner->text);
    while (scanner->phrase_start < end) {
        LongestMatch match = automaton_match(automaton, span_between(scanner->phrase_start, end));
        const char *phrase_end = MIN(scanner->phrase_start + MAX(match.length, 1U), end);
        scanner->phrase = (Reader){scanner->phrase_start, phrase_end};
        if (match.rule == NO_RULE)
            report(scanner, true, "Unexpected character");
        else if (rules[match.rule].scan)
            rules[match.rule].scan(scanner);
        else
            scan_fields(scanner, rules[match.rule].reading);
        scanner->phrase_start = phrase_end;
    }
    scanner->phrase_start++;
}

static Span trimmed(Span text)
{
    while (text.length > 1 && char_is_space(text.data[0]))
        text = span_from(text, 1);
    while (text.length > 1 && char_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

ParsedTime parse_free_text(Span text, ParseProblems *problems)
{
    text = trimmed(text);
    Scanner scanner = {
        .time = nothing_parsed(), .text = text, .phrase_start = text.data, .problems = problems};
    if (!text.length) {
        report(&scanner, true, "Empty string");
        return scanner.time;
    }
    scan_phrases(&scanner);
    const CivilTime *fields = &scanner.time.fields;
    if (scanner.time.time_count && !is_valid_clock(fields))
        report(&scanner, false, "The parsed time was invalid");
    if (scanner.time.has_date && !is_valid_date(fields->year, fields->month, fields->day))
        report(&scanner, false, "The parsed date was invalid");
    return scanner.time;
}
