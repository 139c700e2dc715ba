/* Reads text as a format such as "Y-m-d" says. After an error it goes on, to report the others too. */
#include "ext/date/parse/reader.h"

typedef struct FormatScanner {
    ParsedTime time;
    Reader format;
    Reader input;
    const char *text_start;
    const char *field_start;
    bool allows_trailing;

    ParseProblems *problems;
} FormatScanner;

static const CivilTime epoch = {.year = 1970, .month = 1, .day = 1};

static void report(FormatScanner *scanner, bool is_error, const char *message)
{
    char character = scanner->field_start < scanner->input.end ? *scanner->field_start : '\0';
    problems_add(
        scanner->problems,
        (ParseProblem){is_error, (size_t)(scanner->field_start - scanner->text_start), character, message});
}

static bool require(FormatScanner *scanner, bool condition, const char *message)
{
    if (!condition)
        report(scanner, true, message);
    return condition;
}

static void require_one_of(FormatScanner *scanner, const char *characters)
{
    require(scanner, reader_at_any(&scanner->input, characters), "Unexpected data found.");
}

/* Returns the number of digits, or 0 after an error. */
static int scan_number(FormatScanner *scanner, int64_t *field, int fewest_digits, int most_digits,
                       const char *message)
{
    require_one_of(scanner, "0123456789");
    int length;
    *field = read_number(&scanner->input, most_digits, &length);
    return require(scanner, length >= fewest_digits, message) ? length : 0;
}

static int64_t scan_signed(FormatScanner *scanner, int most_digits)
{
    require_one_of(scanner, "+-0123456789");
    int64_t number;
    const char *problem = read_signed_number(&scanner->input, most_digits, &number);
    if (problem)
        problems_add(scanner->problems, (ParseProblem){true, 0, '\0', problem});
    return number;
}

static void scan_day_name(FormatScanner *scanner)
{
    const TimeUnit *unit = read_unit(&scanner->input);
    if (!require(scanner, unit, "A textual day could not be found"))
        return;
    Shift *shift = &scanner->time.shift;
    shift->is_present = shift->seeks_weekday = true;
    shift->weekday = unit->value;
    shift->search = WEEKDAY_FROM_TODAY;
}

static void scan_day_of_year(FormatScanner *scanner)
{
    CivilTime *fields = &scanner->time.fields;
    int64_t day;
    if (scan_number(scanner, &day, 1, 3, "A three digit day-of-year could not be found") &&
        require(scanner, fields->year != UNSET, "A 'day of year' can only come after a year has been found"))
        civil_set_days(fields, days_from_date(fields->year, 1, day + 1));
}

static void scan_month_name(FormatScanner *scanner)
{
    int month = read_month_name(&scanner->input);
    if (require(scanner, month, "A textual month could not be found"))
        scanner->time.fields.month = month;
}

static void scan_meridian(FormatScanner *scanner)
{
    int64_t hour = scanner->time.fields.hour;
    bool has_hour = require(scanner, hour != UNSET, "Meridian can only come after an hour has been found");
    if (require(scanner, read_meridian(&scanner->input, &hour), "A meridian could not be found") && has_hour)
        scanner->time.fields.hour = hour;
}

static void scan_two_digits(FormatScanner *scanner, int64_t *field, const char *message)
{
    int64_t number;
    if (scan_number(scanner, &number, 2, 2, message))
        *field = number;
}

static void scan_fraction(FormatScanner *scanner, int most_digits, const char *message)
{
    int64_t number;
    if (!scan_number(scanner, &number, 1, most_digits, message))
        return;
    for (ptrdiff_t length = scanner->input.cursor - scanner->field_start; length != 6;
         length += length < 6 ? 1 : -1)
        number = length < 6 ? number * 10 : number / 10;
    scanner->time.fields.microsecond = number;
}

static void scan_timestamp(FormatScanner *scanner)
{
    ParsedTime *time = &scanner->time;
    int64_t microsecond = time->fields.microsecond;
    time->fields = civil_at(scan_signed(scanner, 24), 0);
    time->fields.microsecond = microsecond;
    time->zone = (Zone){.kind = ZONE_OFFSET};
    time->names_zone = true;
}

static void scan_escaped(FormatScanner *scanner)
{
    if (require(scanner, reader_peek(&scanner->format), "Escaped character expected"))
        require(scanner, reader_accept(&scanner->input, *scanner->format.cursor++),
                "The escaped character could not be found");
}

static void skip_until_separator(Reader *input)
{
    do
        input->cursor++;
    while (reader_peek(input) && !reader_at_any(input, " \t.,:;/-0123456789"));
}

/* The codes that read nothing, and so may also follow the end of the text. */
static bool scan_directive(FormatScanner *scanner, char code)
{
    switch (code) {
    case '!': scanner->time.fields = epoch; return true;
    case '|': fill_unset_fields(&scanner->time.fields, &epoch); return true;
    case '+': scanner->allows_trailing = true; return true;
    default: return false;
    }
}

static void scan_code(FormatScanner *scanner, char code)
{
    CivilTime *fields = &scanner->time.fields;
    Reader *input = &scanner->input;
    switch (code) {
    case 'D':
    case 'l': scan_day_name(scanner); break;
    case 'd':
    case 'j': scan_number(scanner, &fields->day, 1, 2, "A two digit day could not be found"); break;
    case 'S': reader_skip_day_suffix(input); break;
    case 'z': scan_day_of_year(scanner); break;
    case 'm':
    case 'n': scan_number(scanner, &fields->month, 1, 2, "A two digit month could not be found"); break;
    case 'M':
    case 'F': scan_month_name(scanner); break;
    case 'y':
        if (scan_number(scanner, &fields->year, 1, 2, "A two digit year could not be found"))
            fields->year = year_with_century(fields->year, 2);
        break;
    case 'Y': scan_number(scanner, &fields->year, 1, 4, "A four digit year could not be found"); break;
    case 'x':
    case 'X': fields->year = scan_signed(scanner, 19); break;
    case 'g':
    case 'h':
    case 'G':
    case 'H':
        scan_number(scanner, &fields->hour, 1, 2, "A two digit hour could not be found");
        require(scanner, char_is_upper(code) || fields->hour <= 12, "Hour cannot be higher than 12");
        break;
    case 'a':
    case 'A': scan_meridian(scanner); break;
    case 'i': scan_two_digits(scanner, &fields->minute, "A two digit minute could not be found"); break;
    case 's': scan_two_digits(scanner, &fields->second, "A two digit second could not be found"); break;
    case 'u': scan_fraction(scanner, 6, "A six digit microsecond could not be found"); break;
    case 'v': scan_fraction(scanner, 3, "A three digit millisecond could not be found"); break;
    case 'U': scan_timestamp(scanner); break;
    case 'e':
    case 'P':
    case 'p':
    case 'T':
    case 'O':
        scanner->time.names_zone = true;
        require(scanner, read_zone(input, &scanner->time.zone), UNKNOWN_ZONE_MESSAGE);
        break;
    case ' ': reader_skip_spaces(input); break;
    case '#':
        input->cursor += require(scanner, reader_at_any(input, ";:/.,-()"),
                                 "The separation symbol ([;:/.,-]) could not be found");
        break;
    case ';':
    case ':':
    case '/':
    case '.':
    case ',':
    case '-':
    case '(':
    case ')': require(scanner, reader_accept(input, code), "The separation symbol could not be found"); break;
    case '?': input->cursor++; break;
    case '\\': scan_escaped(scanner); break;
    case '*': skip_until_separator(input); break;
    default:
        if (!scan_directive(scanner, code))
            require(scanner, *input->cursor++ == code, "The format separator does not match");
    }
}

static void finish_fields(FormatScanner *scanner)
{
    CivilTime *fields = &scanner->time.fields;

    if (fields->hour != UNSET || fields->minute != UNSET || fields->second != UNSET ||
        fields->microsecond != UNSET)
        fill_unset_fields(fields, &(CivilTime){.year = UNSET, .month = UNSET, .day = UNSET});
    if (fields->hour != UNSET && !is_valid_clock(fields))
        report(scanner, false, "The parsed time was invalid");
    if (fields->year != UNSET && fields->month != UNSET && fields->day != UNSET &&
        !is_valid_date(fields->year, fields->month, fields->day))
        report(scanner, false, "The parsed date was invalid");
}

ParsedTime parse_by_format(Span format, Span text, ParseProblems *problems)
{
    FormatScanner scanner = {nothing_parsed(), reader_of(format), reader_of(text),
                             text.data,        text.data,         .problems = problems};
    while (reader_peek(&scanner.format) && reader_peek(&scanner.input)) {
        scan_code(&scanner, *scanner.format.cursor++);
        scanner.field_start = scanner.input.cursor;
    }
    if (reader_peek(&scanner.input))
        report(&scanner, !scanner.allows_trailing, "Trailing data");
    while (reader_peek(&scanner.format))
        if (!require(&scanner, scan_directive(&scanner, *scanner.format.cursor++),
                     "Not enough data available to satisfy format"))
            break;
    finish_fields(&scanner);
    return scanner.time;
}
