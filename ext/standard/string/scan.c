#include "ext/standard/string/scan.h"

#include "ext/standard/string/byte_set.h"
#include "ext/standard/string/scan.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/value/number.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_POSITION = 255, LONGEST_NUMBER = 63 };

/* What follows a %. */
typedef struct Conversion {
    bool is_suppressed;
    bool has_position;
    size_t position; /* from 1 */
    size_t width;    /* zero for none */
    char letter;
    ByteSet set; /* for '[' */
} Conversion;

/* From just after "["; returns the end, or NULL if there is no "]". */
static const char *parse_set(const char *at, ByteSet *set)
{
    bool is_negated = *at == '^';
    at += is_negated;
    const char *end = *at ? strchr(at + 1, ']') : NULL;
    for (; end && at < end; at++) {
        unsigned first = (unsigned char)at[0];
        unsigned last = first;
        if (at[1] == '-' && at + 2 < end) {
            at += 2;
            last = (unsigned char)*at;
        }
        for (unsigned byte = MIN(first, last); byte <= MAX(first, last); byte++)
            byte_set_add(set, (char)byte);
    }
    for (size_t i = 0; is_negated && i < COUNT_OF(set->words); i++)
        set->words[i] = ~set->words[i];
    return end ? end + 1 : NULL;
}

/* Returns its end, or NULL if it threw. */
static const char *parse_conversion(const char *at, Conversion *conversion)
{
    char *after;
    *conversion = (Conversion){.is_suppressed = *at == '*'};
    at += conversion->is_suppressed;
    if (!conversion->is_suppressed && char_is_digit(*at)) {
        conversion->position = strtoul(at, &after, 10);
        conversion->has_position = *after == '$';
        at = conversion->has_position ? after + 1 : at;
    }
    if (char_is_digit(*at)) {
        conversion->width = strtoul(at, &after, 10);
        at = after;
    }
    at += *at == 'l' || *at == 'L' || *at == 'h';
    conversion->letter = *at;
    if (!*at || !strchr("ndDioxXufeEgsc[", *at)) {
        throw_value_error("Bad scan conversion character \"%.1s%s", at, *at ? "\"" : "");
        return NULL;
    }
    at = *at == '[' ? parse_set(at + 1, &conversion->set) : at + 1;
    if (!at)
        throw_value_error("Unmatched [ in format string");
    return at;
}

/* What the conversions of a format assign to. */
typedef struct Targets {
    size_t variables; /* zero if the results go in an array */
    size_t count;
    size_t sequential;
    bool has_positions;
    Array *uses; /* by index, for those with positions */
} Targets;

static const char *note_target(Targets *targets, const Conversion *conversion)
{
    if (conversion->has_position ? targets->sequential : targets->has_positions)
        return "cannot mix \"%\" and \"%n$\" conversion specifiers";
    size_t position = conversion->has_position ? conversion->position : ++targets->sequential;
    targets->count = MAX(targets->count, position);
    if (!conversion->has_position)
        return targets->variables && position > targets->variables
                   ? "Different numbers of variable names and field specifiers"
                   : NULL;
    if (!position || position > (targets->variables ? targets->variables : MAX_POSITION))
        return "\"%n$\" argument index out of range";
    targets->has_positions = true;
    if (array_find_int(targets->uses, (int64_t)position))
        return "Variable is assigned by multiple \"%n$\" conversion specifiers";
    array_slot_int(&targets->uses, (int64_t)position);
    return NULL;
}

/* The number of results; exception_pending() tells whether the format is bad. */
static size_t check_format(const char *at, size_t variables)
{
    Targets targets = {.variables = variables, .uses = array_empty()};
    const char *complaint = NULL;
    while (!complaint && at && (at = strchr(at, '%'))) {
        Conversion conversion;
        if (at[1] == '%')
            at += 2;
        else if ((at = parse_conversion(at + 1, &conversion)) && !conversion.is_suppressed)
            complaint = note_target(&targets, &conversion);
    }
    if (!complaint && !exception_pending() && targets.sequential + array_count(targets.uses) < variables)
        complaint = "Variable is not assigned by any conversion specifiers";
    if (complaint)
        throw_value_error("%s", complaint);
    array_release(targets.uses);
    return targets.count;
}

static const char *skip_spaces(const char *text)
{
    while (char_is_space(*text))
        text++;
    return text;
}

static Value scan_number(const char **cursor, const Conversion *conversion)
{
    char text[LONGEST_NUMBER + 1] = {0};
    size_t length =
        strnlen(*cursor, conversion->width ? MIN(conversion->width, LONGEST_NUMBER) : LONGEST_NUMBER);
    memcpy(text, *cursor, length);
    char letter = ascii_lower(conversion->letter);
    size_t used;
    Value number;
    if (letter >= 'e' && letter <= 'g') {
        number = value_float(float_parse((Span){text, length}, &used));
    } else {
        char *end;
        int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'x' ? 16 : 10;
        number = value_int(letter == 'u' ? (int64_t)strtoull(text, &end, base) : strtoll(text, &end, base));
        used = (size_t)(end - text);
        if (used && letter == 'u' && number.integer < 0)
            number = value_string(string_printf("%" PRIu64, (uint64_t)number.integer));
    }
    *cursor += used;
    return used ? number : value_undef();
}

/* UNDEF if the text does not fit. */
static Value scan_field(const char **cursor, const Conversion *conversion)
{
    char letter = conversion->letter;
    if (letter != 's' && letter != 'c' && letter != '[')
        return scan_number(cursor, conversion);
    size_t most = conversion->width ? conversion->width : letter == 'c' ? 1 : SIZE_MAX;
    const char *text = *cursor;
    size_t length = 0;
    while (length < most && text[length] &&
           (letter == '[' ? byte_set_has(&conversion->set, text[length]) : !char_is_space(text[length])))
        length++;
    *cursor += length;
    return length || letter != '[' ? value_from_span((Span){text, length}) : value_undef();
}

typedef struct Scanner {
    const char *start, *at;
    VarArgs variables;
    Array *results;
    size_t next;
    int64_t converted;
    bool ran_out;
} Scanner;

static bool run_conversion(Scanner *scanner, const Conversion *conversion)
{
    Value value = value_int(scanner->at - scanner->start);
    if (conversion->letter != 'n') {
        if (conversion->letter != 'c' && conversion->letter != '[')
            scanner->at = skip_spaces(scanner->at);
        scanner->ran_out = !*scanner->at;
        if (scanner->ran_out || (value = scan_field(&scanner->at, conversion)).type == TYPE_UNDEF)
            return false;
    }
    scanner->converted++;
    if (conversion->is_suppressed) {
        value_release(value);
        return true;
    }
    size_t index = conversion->has_position ? conversion->position - 1 : scanner->next++;
    if (scanner->variables.count)
        return place_assign((Value *)&scanner->variables.values[index], value);
    array_set_int(&scanner->results, (int64_t)index, value);
    return true;
}

static void run_format(Scanner *scanner, const char *format)
{
    while (*format) {
        Conversion conversion;
        if (char_is_space(*format)) {
            scanner->at = skip_spaces(scanner->at);
            format++;
        } else if (format[0] != '%' || format[1] == '%') {
            scanner->ran_out = !*scanner->at;
            if (*scanner->at++ != *format)
                return;
            format += *format == '%' ? 2 : 1;
        } else {
            format = parse_conversion(format + 1, &conversion);
            if (!run_conversion(scanner, &conversion))
                return;
        }
    }
}

Value scan_text(const char *text, const String *format, VarArgs variables)
{
    size_t count = check_format(format->data, variables.count);
    if (exception_pending())
        return value_thrown();
    Scanner scanner = {text, text, variables, array_empty()};
    for (size_t i = 0; !variables.count && i < count; i++)
        array_append(&scanner.results, value_null());
    run_format(&scanner, format->data);
    bool has_nothing = scanner.ran_out && !scanner.converted;
    if (variables.count)
        return value_int(has_nothing ? -1 : scanner.converted);
    if (!has_nothing)
        return value_array(scanner.results);
    array_release(scanner.results);
    return value_null();
}

Value php_sscanf(String *string, String *format, VarArgs vars)
{
    return scan_text(string->data, format, vars);
}
