/*
 * Finds the placeholders in a query, for databases that know only one form of them or none. The scanner
 * must agree with the server on where strings, quoted names and comments end: a value written into one of
 * those would be read as SQL. So it asks the driver for the session's present syntax at each use.
 */
#include "base/chars.h"
#include "ext/pdo/pdo.h"

typedef enum TokenKind { TOKEN_END, TOKEN_NAMED, TOKEN_POSITIONAL, TOKEN_ESCAPED_MARK } TokenKind;

typedef struct Scanner {
    const char *start, *at, *end; /* a NUL is at the end */
    SqlSyntax syntax;
} Scanner;

typedef struct Token {
    TokenKind kind;
    Span before, text;
} Token;

static bool is_word_byte(char c)
{
    return char_is_alnum(c) || c == '_' || (unsigned char)c >= 0x80;
}

static bool follows_word(const Scanner *scanner, const char *at)
{
    return at > scanner->start && (is_word_byte(at[-1]) || at[-1] == '$');
}

/* These give where what starts at `at` ends. What is never closed takes the rest of the query. */

static const char *after_text(const Scanner *scanner, const char *at, Span closer)
{
    const char *found = memmem(at, (size_t)(scanner->end - at), closer.data, closer.length);
    return found ? found + closer.length : scanner->end;
}

static const char *after_quoted(const Scanner *scanner, const char *at, bool has_backslashes)
{
    char quote = *at++;
    for (; at < scanner->end; at++) {
        if (*at == quote && at[1] != quote)
            return at + 1;
        at += *at == quote || (*at == '\\' && has_backslashes);
    }
    return scanner->end;
}

static const char *after_comment(const Scanner *scanner, const char *at)
{
    if (!(scanner->syntax & SYNTAX_POSTGRES))
        return after_text(scanner, at + 2, SPAN("*/"));
    for (size_t depth = 0; at < scanner->end;) {
        bool opens = at[0] == '/' && at[1] == '*', closes = at[0] == '*' && at[1] == '/';
        at += opens || closes ? 2 : 1;
        depth += (size_t)(opens - closes);
        if (!depth)
            return at;
    }
    return scanner->end;
}

static const char *after_line(const Scanner *scanner, const char *at)
{
    while (at < scanner->end && *at != '\n' && (*at != '\r' || scanner->syntax & SYNTAX_MYSQL))
        at++;
    return at;
}

static const char *after_dollar(const Scanner *scanner, const char *at)
{
    const char *tag_end = at + 1;
    while (is_word_byte(*tag_end))
        tag_end++;
    if (*tag_end != '$' || char_is_digit(at[1]) || follows_word(scanner, at))
        return at + 1;
    return after_text(scanner, tag_end + 1, (Span){at, (size_t)(tag_end + 1 - at)});
}

static const char *after_other(const Scanner *scanner, const char *at)
{
    bool is_mysql = scanner->syntax & SYNTAX_MYSQL, is_postgres = scanner->syntax & SYNTAX_POSTGRES;
    bool has_backslashes = scanner->syntax & SYNTAX_BACKSLASHES;
    switch (*at) {
    case '\'':
        return after_quoted(scanner, at,
                            has_backslashes ||
                                (is_postgres && at > scanner->start && ascii_lower(at[-1]) == 'e' &&
                                 !follows_word(scanner, at - 1)));
    case '"': return after_quoted(scanner, at, has_backslashes && is_mysql);
    case '`': return is_mysql ? after_quoted(scanner, at, false) : at + 1;
    case '#': return is_mysql ? after_line(scanner, at) : at + 1;
    case '-':
        return at[1] == '-' && (!is_mysql || (unsigned char)at[2] <= ' ') ? after_line(scanner, at) : at + 1;
    case '/': return at[1] == '*' ? after_comment(scanner, at) : at + 1;
    case '$': return is_postgres ? after_dollar(scanner, at) : at + 1;
    case ':': return at + strspn(at, ":");
    default: return at + 1;
    }
}

static size_t name_length(const Scanner *scanner, const char *colon)
{
    size_t length = 0;
    while (char_is_alnum(colon[length + 1]) || colon[length + 1] == '_')
        length++;
    return colon > scanner->start && char_is_alnum(colon[-1]) ? 0 : length; /* as in the slice a[1:n] */
}

static Token next_token(Scanner *scanner)
{
    const char *from = scanner->at, *at = from;
    while (at < scanner->end && *at != '?' && !(*at == ':' && name_length(scanner, at)))
        at = after_other(scanner, at);
    TokenKind kind = at == scanner->end ? TOKEN_END
                     : *at == ':'       ? TOKEN_NAMED
                     : at[1] == '?'     ? TOKEN_ESCAPED_MARK
                                        : TOKEN_POSITIONAL;
    size_t length = kind == TOKEN_NAMED          ? name_length(scanner, at) + 1
                    : kind == TOKEN_ESCAPED_MARK ? 2
                                                 : kind != TOKEN_END;
    scanner->at = at + length;
    return (Token){kind, {from, (size_t)(at - from)}, {at, length}};
}

static Scanner scanner_of(const Statement *statement)
{
    const String *query = statement->query;
    return (Scanner){query->data, query->data, query->data + query->length,
                     statement->session->driver->syntax(statement->session)};
}

/* Copies the query up to the next placeholder, which it gives. */
static Token copy_to_placeholder(Scanner *scanner, StringBuilder *out)
{
    for (;;) {
        Token token = next_token(scanner);
        builder_append(out, token.before);
        if (token.kind != TOKEN_ESCAPED_MARK)
            return token;
        builder_append_char(out, '?');
    }
}

/* False if it mixes the two kinds. */
static bool count_placeholders(Statement *statement, uint32_t *count)
{
    uint32_t counts[TOKEN_ESCAPED_MARK + 1] = {0};
    Scanner scanner = scanner_of(statement);
    for (Token token; (token = next_token(&scanner)).kind != TOKEN_END;)
        counts[token.kind]++;
    *count = counts[TOKEN_NAMED] + counts[TOKEN_POSITIONAL];
    return !counts[TOKEN_NAMED] || !counts[TOKEN_POSITIONAL] ||
           pdo_misuse(&statement->error, "HY093", "mixed named and positional parameters");
}

String *pdo_number_placeholders(Statement *statement, bool is_numbered)
{
    uint32_t count;
    if (!count_placeholders(statement, &count))
        return NULL;
    Scanner scanner = scanner_of(statement);
    StringBuilder sql = {0};
    Array *numbers = array_empty();
    statement->slots = array_new(count);
    statement->has_numbered_slots = is_numbered;
    for (Token token; (token = copy_to_placeholder(&scanner, &sql)).kind != TOKEN_END;) {
        bool is_named = token.kind == TOKEN_NAMED;
        const Value *earlier = is_named && is_numbered ? array_find_span(numbers, token.text) : NULL;
        int64_t number = earlier ? earlier->integer : array_count(statement->slots) + 1;
        if (!earlier)
            array_push_reserved(statement->slots, is_named ? value_from_span(token.text) : value_int(number));
        if (is_named && is_numbered)
            array_set_span(&numbers, token.text, value_int(number));
        builder_append_char(&sql, is_numbered ? '$' : '?');
        if (is_numbered)
            builder_append_int(&sql, number);
    }
    array_release(numbers);
    return builder_finish(&sql);
}

/* Emulation */

static bool write_value(Statement *statement, StringBuilder *sql, Parameter parameter)
{
    Session *session = statement->session;
    Value value = parameter.value;
    if (value.type == TYPE_NULL) {
        builder_append_chars(sql, "NULL");
    } else if (parameter.type == PARAM_BOOL) {
        const char *const words[2][2] = {{"0", "1"}, {"'f'", "'t'"}};
        builder_append_chars(sql, words[session->driver->has_boolean_type][value_to_bool(value)]);
    } else if (parameter.type == PARAM_INT) {
        int64_t number = value_to_int(value);
        if (number < 0 && sql->length && builder_span(sql).data[sql->length - 1] == '-')
            builder_append_char(sql, ' '); /* two hyphens would start a comment */
        builder_append_int(sql, number);
    } else {
        String *text = value_to_string(value);
        String *quoted =
            text ? session->driver->quote(session, text, parameter.flags, &statement->error) : NULL;
        string_release_nullable(text);
        if (!quoted)
            return false;
        builder_append_string(sql, quoted);
        string_release(quoted);
    }
    return !exception_pending();
}

static const Value *find_parameter(const Array *parameters, Token token, int64_t position)
{
    return token.kind == TOKEN_NAMED ? array_find_span(parameters, token.text)
                                     : array_find_int(parameters, position);
}

/* A name may stand several times for one parameter. */
static bool check_count(Statement *statement, const Array *parameters, uint32_t count)
{
    bool fits = array_count(parameters) <= count;
    Scanner scanner = scanner_of(statement);
    for (Token token;
         fits && array_count(parameters) < count && (token = next_token(&scanner)).kind != TOKEN_END;)
        fits = token.kind == TOKEN_ESCAPED_MARK ||
               (token.kind == TOKEN_NAMED && array_find_span(parameters, token.text));
    return fits || pdo_misuse(&statement->error, "HY093",
                              "number of bound variables does not match number of tokens");
}

String *pdo_write_in_parameters(Statement *statement, const Array *parameters)
{
    uint32_t count;
    if (!count_placeholders(statement, &count))
        return NULL;
    if (count && !array_count(parameters))
        return string_retain(statement->query);
    if (!check_count(statement, parameters, count))
        return NULL;
    Scanner scanner = scanner_of(statement);
    StringBuilder sql = {0};
    int64_t position = 0;
    for (Token token; (token = copy_to_placeholder(&scanner, &sql)).kind != TOKEN_END;) {
        const Value *binding = find_parameter(parameters, token, ++position);
        if (binding ? !write_value(statement, &sql, parameter_of(*binding))
                    : !pdo_misuse(&statement->error, "HY093", "parameter was not defined")) {
            builder_discard(&sql);
            return NULL;
        }
    }
    return builder_finish(&sql);
}
