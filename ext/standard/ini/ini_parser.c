/*
 * A value is an expression over |, &, ^ (all of one precedence), ~, ! and parentheses. An operand is a
 * run of words, quoted strings and ${variables}, which are joined; a word that names a constant stands
 * for its value.
 */
#include "ext/standard/ini/ini_parser.h"

#include "base/trim.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/name.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_NESTING = 1000 };

typedef struct IniParser {
    const char *next, *end;
    uint32_t line, nesting;
    IniScanner scanner;
    bool keeps_sections;
    Array *result;
    String *section;    /* NULL before the first */
    String *unexpected; /* what the first syntax error met */
    uint32_t error_line;
    const IniListener *listener; /* or NULL */
} IniParser;

/* Where a run of parts stands, which decides what ends it. */
typedef enum PartContext { IN_VALUE, IN_SECTION, IN_OFFSET, IN_FALLBACK } PartContext;

typedef struct Keyword {
    const char *word, *token;
    Value value;
} Keyword;

static char peek(const IniParser *parser)
{
    return parser->next < parser->end ? *parser->next : '\0';
}

static bool at_one_of(const IniParser *parser, const char *set)
{
    return !peek(parser) || strchr(set, peek(parser));
}

static bool accept(IniParser *parser, char c)
{
    bool is_there = peek(parser) == c;
    parser->next += is_there;
    return is_there;
}

static bool at_variable(const IniParser *parser)
{
    return parser->end - parser->next >= 2 && memcmp(parser->next, "${", 2) == 0;
}

static void skip_blanks(IniParser *parser)
{
    while (peek(parser) == ' ' || peek(parser) == '\t')
        parser->next++;
}

static Span take_until(IniParser *parser, const char *stops)
{
    const char *start = parser->next;
    while (!at_one_of(parser, stops))
        parser->next++;
    return (Span){start, (size_t)(parser->next - start)};
}

static void fail_at_token(IniParser *parser, const char *token, const char *expected)
{
    if (!parser->unexpected) {
        parser->unexpected =
            string_printf("%s%s%s", token, expected ? ", expecting " : "", expected ? expected : "");
        parser->error_line = parser->line;
    }
    parser->next = parser->end;
}

static void fail(IniParser *parser, const char *expected)
{
    char quoted[] = {'\'', peek(parser), '\'', '\0'};
    if (peek(parser) && at_one_of(parser, "\r\n;"))
        parser->line++;
    fail_at_token(parser,
                  !peek(parser)                ? "end of file"
                  : at_one_of(parser, "\r\n;") ? "END_OF_LINE"
                                               : quoted,
                  expected);
}

static const Keyword *find_keyword(Span word)
{
    static const Keyword keywords[] = {
        {"true", "BOOL_TRUE", {{1}, TYPE_BOOL}},  {"on", "BOOL_TRUE", {{1}, TYPE_BOOL}},
        {"yes", "BOOL_TRUE", {{1}, TYPE_BOOL}},   {"false", "BOOL_FALSE", {{0}, TYPE_BOOL}},
        {"off", "BOOL_FALSE", {{0}, TYPE_BOOL}},  {"no", "BOOL_FALSE", {{0}, TYPE_BOOL}},
        {"none", "BOOL_FALSE", {{0}, TYPE_BOOL}}, {"null", "NULL_NULL", {{0}, TYPE_NULL}},
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (span_equal_folded(word, span_of(keywords[i].word)))
            return &keywords[i];
    }
    return NULL;
}

static uint32_t read_parts(IniParser *parser, PartContext context, StringBuilder *text);

/* ${name} or ${name:-fallback}: a setting of the host's, or else an environment variable. */
static void read_variable(IniParser *parser, StringBuilder *text)
{
    parser->next += strlen("${");
    const char *start = parser->next;
    while (!at_one_of(parser, "=\n\r\t;&|^$~(){}!\"[") &&
           !(peek(parser) == ':' && parser->next + 1 < parser->end && parser->next[1] == '-'))
        parser->next++;
    Span name = span_trim((Span){start, (size_t)(parser->next - start)}, ASCII_BLANKS);
    StringBuilder fallback = {0};
    if (!name.length || ++parser->nesting > MAX_NESTING)
        fail(parser, "TC_VARNAME");
    if (accept(parser, ':') && accept(parser, '-'))
        read_parts(parser, IN_FALLBACK, &fallback);
    parser->nesting--;
    if (!accept(parser, '}'))
        fail(parser, "TC_FALLBACK or '}'");
    const char *configured = ini_configured(name);
    String *variable = configured ? string_from_chars(configured) : environment_get(name);
    builder_append(text, variable ? string_span(variable) : builder_span(&fallback));
    string_release_nullable(variable);
    builder_discard(&fallback);
}

/* As in "C:\path\", a quote at the end of a line closes the string even after a backslash. */
static bool at_escape(const IniParser *parser)
{
    if (peek(parser) != '\\' || parser->end - parser->next < 2)
        return false;
    if (parser->next[1] == '"')
        return parser->end - parser->next > 2 && !strchr("\r\n", parser->next[2]);
    return parser->next[1] == '\\' || parser->next[1] == '$';
}

static void read_double_quoted(IniParser *parser, StringBuilder *text)
{
    while (!at_one_of(parser, "\"")) {
        if (at_variable(parser)) {
            read_variable(parser, text);
            continue;
        }
        parser->next += at_escape(parser);
        parser->line += peek(parser) == '\n';
        builder_append_char(text, *parser->next++);
    }
    if (!accept(parser, '"'))
        fail(parser, "TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'");
    skip_blanks(parser);
}

static bool is_constant_name(Span word)
{
    for (size_t i = 0; i < word.length; i++) {
        if (!isalpha((unsigned char)word.data[i]) && word.data[i] != '_' &&
            !(i && isdigit((unsigned char)word.data[i])))
            return false;
    }
    return word.length;
}

static const char *stops_of(PartContext context)
{
    switch (context) {
    case IN_VALUE: return "\n\r;=&|^~()!";
    case IN_FALLBACK: return "\n\r;}";
    default: return "\n\r;]";
    }
}

static Span take_word(IniParser *parser, PartContext context)
{
    const char *start = parser->next;
    while (!at_one_of(parser, stops_of(context)) && !at_one_of(parser, " \t\"'") && !at_variable(parser)) {
        bool takes_next = peek(parser) == '$' || (context != IN_VALUE && peek(parser) == '\\');
        parser->next +=
            takes_next && parser->next + 1 < parser->end && !strchr("\r\n", parser->next[1]) ? 2 : 1;
    }
    return (Span){start, (size_t)(parser->next - start)};
}

static void read_word(IniParser *parser, PartContext context, StringBuilder *text)
{
    Span word = take_word(parser, context);
    const Keyword *keyword = find_keyword(word);
    if (keyword && context == IN_VALUE)
        fail_at_token(parser, keyword->token, NULL);
    Value constant =
        context != IN_SECTION && !keyword && is_constant_name(word) ? constant_peek(word) : value_undef();
    if (constant.type == TYPE_UNDEF || constant.type > TYPE_STRING)
        builder_append(text, word);
    else
        builder_append_value(text, constant);
}

/* Returns how many parts there were. */
static uint32_t read_parts(IniParser *parser, PartContext context, StringBuilder *text)
{
    uint32_t count = 0;
    for (; !at_one_of(parser, stops_of(context)); count++) {
        const char *start = parser->next;
        skip_blanks(parser);
        if (accept(parser, '"')) {
            read_double_quoted(parser, text);
        } else if (parser->next != start) {
            if ((peek(parser) || context != IN_VALUE) &&
                at_one_of(parser, context == IN_VALUE    ? "\r\n;"
                                  : context == IN_OFFSET ? "]"
                                                         : "") &&
                context != IN_SECTION)
                break;
            builder_append(text, (Span){start, (size_t)(parser->next - start)});
        } else if (accept(parser, '\'')) {
            builder_append(text, take_until(parser, "'"));
            if (!accept(parser, '\''))
                fail(parser, NULL);
        } else if (at_variable(parser)) {
            read_variable(parser, text);
        } else {
            read_word(parser, context, text);
        }
    }
    return count;
}

static int take_integer(Value operand)
{
    int integer = operand.type == TYPE_STRING ? (int)strtol(operand.string->data, NULL, 10)
                                              : (int)value_to_int(operand);
    value_release(operand);
    return integer;
}

static Value integer_result(const IniParser *parser, int integer)
{
    return parser->scanner == INI_SCANNER_TYPED ? value_int(integer) : value_string(string_from_int(integer));
}

/* An unquoted decimal number. */
static Value typed_number(Span text)
{
    size_t digits = text.data[0] == '-';
    for (size_t i = digits; i < text.length; i++) {
        if (!isdigit((unsigned char)text.data[i]) && (text.data[i] != '.' || digits))
            return value_undef();
    }
    Numeric number = numeric_parse(text);
    return number.overflow ? value_undef() : numeric_value(text);
}

static Value read_expression(IniParser *parser);

static Value read_operand(IniParser *parser)
{
    skip_blanks(parser);
    if (++parser->nesting > MAX_NESTING)
        fail(parser, NULL);
    Value operand = value_undef();
    if (accept(parser, '~')) {
        operand = integer_result(parser, ~take_integer(read_operand(parser)));
    } else if (accept(parser, '!')) {
        operand = integer_result(parser, !take_integer(read_operand(parser)));
    } else if (accept(parser, '(')) {
        operand = read_expression(parser);
        if (!accept(parser, ')'))
            fail(parser, "'^' or '|' or '&' or ')'");
        skip_blanks(parser);
    } else {
        const char *start = parser->next;
        StringBuilder text = {0};
        uint32_t count = read_parts(parser, IN_VALUE, &text);
        if (!count)
            fail(parser, NULL);
        else if (count == 1 && parser->scanner == INI_SCANNER_TYPED)
            operand = typed_number(span_trim((Span){start, (size_t)(parser->next - start)}, ASCII_BLANKS));
        if (operand.type == TYPE_UNDEF)
            operand = value_string(builder_finish(&text));
        builder_discard(&text);
    }
    parser->nesting--;
    return operand;
}

static Value read_expression(IniParser *parser)
{
    Value value = read_operand(parser);
    while (peek(parser) && at_one_of(parser, "|&^")) {
        char op = *parser->next++;
        int left = take_integer(value);
        int right = take_integer(read_operand(parser));
        value = integer_result(parser, op == '|' ? left | right : op == '&' ? left & right : left ^ right);
    }
    return value;
}

static Span unquote(Span text)
{
    bool is_quoted = text.length > 1 && text.data[0] == '"' && text.data[text.length - 1] == '"';
    return is_quoted ? (Span){text.data + 1, text.length - 2} : text;
}

/* A semicolon starts a comment unless the value starts with a quote and another quote follows it. */
static Value read_raw_value(IniParser *parser)
{
    Span line = take_until(parser, "\r\n");
    const char *from = line.length && line.data[0] == '"' ? memrchr(line.data, '"', line.length) : line.data;
    const char *comment = memchr(from, ';', line.length - (size_t)(from - line.data));
    return value_from_span(unquote(
        span_trim((Span){line.data, comment ? (size_t)(comment - line.data) : line.length}, ASCII_BLANKS)));
}

static Value read_value(IniParser *parser)
{
    skip_blanks(parser);
    if (parser->scanner == INI_SCANNER_RAW)
        return read_raw_value(parser);
    if (at_one_of(parser, "\r\n;"))
        return value_string(string_empty());
    const char *start = parser->next;
    const Keyword *keyword = find_keyword(take_word(parser, IN_VALUE));
    if (!keyword) {
        parser->next = start;
        return read_expression(parser);
    }
    skip_blanks(parser);
    return parser->scanner == INI_SCANNER_TYPED ? keyword->value
                                                : value_string(value_to_string(keyword->value));
}

/* Up to and past the closing bracket. */
static String *read_bracketed(IniParser *parser, PartContext context)
{
    StringBuilder text = {0};
    if (context == IN_OFFSET)
        skip_blanks(parser);
    if (context == IN_SECTION && parser->scanner == INI_SCANNER_RAW)
        builder_append(&text, unquote(take_until(parser, "]\r\n")));
    else
        read_parts(parser, context, &text);
    if (!accept(parser, ']'))
        fail_at_token(parser, "end of file", "']'");
    return builder_finish(&text);
}

static void read_section(IniParser *parser)
{
    String *name = read_bracketed(parser, IN_SECTION);
    if (parser->keeps_sections)
        array_set_string(&parser->result, name, value_array(array_empty()));
    string_release_nullable(parser->section);
    parser->section = name;
    if (parser->listener)
        parser->listener->section(parser->listener->data, name);
}

/* Takes the value. `offset` is NULL for a plain entry. */
static void store_entry(IniParser *parser, Span key, String *offset, Value value)
{
    if (parser->listener && !offset && !parser->unexpected)
        parser->listener->entry(parser->listener->data, key, value.string);
    Array **entries = &parser->result;
    if (parser->keeps_sections && parser->section)
        entries = &array_slot_string(entries, parser->section)->array;
    String *name = string_new(key);
    Value *slot = array_slot_string(entries, name);
    string_release(name);
    if (!offset) {
        place_replace(slot, value);
        return;
    }
    if (slot->type != TYPE_ARRAY)
        place_replace(slot, value_array(array_empty()));
    slot = offset->length ? array_slot_string(&slot->array, offset) : array_slot_next(&slot->array);
    if (slot)
        place_replace(slot, value);
    else /* there is no key after the greatest */
        value_release(value);
}

/* As in PHP, a reserved word can be a key if it is indented by spaces. */
static void read_entry(IniParser *parser, bool is_indented)
{
    Span key = span_trim(take_until(parser, "=\n\r\t;&|^$~(){}!\"["), ASCII_BLANKS);
    String *offset = accept(parser, '[') ? read_bracketed(parser, IN_OFFSET) : NULL;
    const Keyword *keyword = offset || is_indented ? NULL : find_keyword(key);
    skip_blanks(parser);
    if (keyword)
        fail_at_token(parser, keyword->token, NULL);
    else if (key.length && accept(parser, '='))
        store_entry(parser, key, offset, read_value(parser));
    else if (offset || !key.length)
        fail(parser, offset ? "'='" : NULL);
    if (!at_one_of(parser, "\r\n;") && at_one_of(parser, "=&|^$~(){}!\""))
        fail(parser, NULL);
    string_release_nullable(offset);
}

static Array *parse(Span text, const char *file, bool keeps_sections, IniScanner scanner,
                    const IniListener *listener, String **error)
{
    if (text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        text = (Span){text.data + 3, text.length - 3};
    IniParser parser = {text.data,     text.data + text.length, 1, 0, scanner, keeps_sections,
                        array_empty(), .listener = listener};
    for (skip_blanks(&parser); peek(&parser); skip_blanks(&parser)) {
        if (accept(&parser, '\r') || peek(&parser) == '\n') {
            accept(&parser, '\n');
            parser.line++;
        } else if (peek(&parser) == ';') {
            take_until(&parser, "\r\n");
        } else if (accept(&parser, '[')) {
            read_section(&parser);
        } else {
            read_entry(&parser, parser.next > text.data && parser.next[-1] == ' ');
        }
    }
    string_release_nullable(parser.section);
    if (!parser.unexpected)
        return parser.result;
    *error = string_printf("syntax error, unexpected %s in %s on line %u", parser.unexpected->data, file,
                           parser.error_line);
    string_release(parser.unexpected);
    array_release(parser.result);
    return NULL;
}

Array *ini_parse(Span text, const char *file, bool keeps_sections, IniScanner scanner, String **error)
{
    return parse(text, file, keeps_sections, scanner, NULL, error);
}

String *ini_scan(Span text, const char *file, const IniListener *listener)
{
    String *error = NULL;
    array_release_nullable(parse(text, file, false, INI_SCANNER_NORMAL, listener, &error));
    return error;
}
