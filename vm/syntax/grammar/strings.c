/* Quoted strings, backticks, heredocs and the variables within them. */
#include "vm/syntax/grammar/grammar.h"
#include "vm/syntax/lexer/literal.h"

#define AN_INTERPOLATION "variable or \"${\" or \"{$\""

static Span unescape(Parser *parser, Span body, char quote, uint32_t line)
{
    Unescaper unescaper = {parser->arena, &parser->result.warnings, quote, line};
    Span decoded = literal_unescape(&unescaper, body);
    if (unescaper.error)
        parser_fail(parser, SYNTAX_PARSE_ERROR, unescaper.line, unescaper.error);
    return decoded;
}

Expr *parse_quoted_string(Parser *parser)
{
    const ParserToken *token = consume(parser);
    Span body = span_from(token->text, ascii_lower(token->text.data[0]) == 'b' ? 2 : 1);
    char quote = body.data[--body.length];
    Span value = quote == '"' ? unescape(parser, body, quote, token->line)
                              : literal_single_quoted(parser->arena, body);
    return new_text_expr(parser, EXPR_STRING, value, token->line);
}

/* ---- Variables in strings ---- */

/* Only a canonical decimal is an integer key; "$a[0x1]" and "$a[-0]" use strings. */
static Expr *parse_numeric_offset(Parser *parser, bool negative)
{
    const ParserToken *token = expect(parser, T_NUM_STRING);
    Span digits = token->text;
    Expr *key = new_expr(parser, EXPR_INT, token->line);
    bool is_canonical =
        digits.data[0] == '0' ? digits.length == 1 && !negative : !memchr(digits.data, '_', digits.length);
    if (is_canonical && literal_integer(digits, &key->integer)) {
        key->integer = negative ? -key->integer : key->integer;
        return key;
    }
    key->kind = EXPR_STRING;
    key->string = (Span){digits.data - negative, digits.length + negative};
    return key;
}

static Expr *parse_offset(Parser *parser)
{
    const ParserToken *token = parser->token;
    if (token->kind == T_VARIABLE)
        return parse_simple_variable(parser);
    if (accept(parser, T_STRING))
        return new_text_expr(parser, EXPR_STRING, token->text, token->line);
    if (token->kind != '-' && token->kind != T_NUM_STRING)
        parser_unexpected(parser, "\"-\" or identifier or variable or number");
    return parse_numeric_offset(parser, accept(parser, '-'));
}

/* $name, $name[offset] or $name->property */
static Expr *parse_plain_variable(Parser *parser)
{
    Expr *variable = parse_simple_variable(parser);
    if (accept(parser, '[')) {
        Expr *key = parse_offset(parser);
        expect(parser, ']');
        return new_index_expr(parser, variable, key);
    }
    bool nullsafe = accept(parser, T_NULLSAFE_OBJECT_OPERATOR);
    if (!nullsafe && !accept(parser, T_OBJECT_OPERATOR))
        return variable;
    const ParserToken *name = expect(parser, T_STRING);
    Expr *property = new_member_expr(parser, EXPR_PROPERTY, variable,
                                     new_text_expr(parser, EXPR_STRING, name->text, name->line));
    property->member.nullsafe = nullsafe;
    return property;
}

static Expr *parse_dollar_brace(Parser *parser)
{
    const ParserToken *name = parser->token;
    if (!accept(parser, T_STRING_VARNAME)) {
        Expr *variable = new_operand_expr(parser, EXPR_VARIABLE_VARIABLE, parse_expr(parser));
        if (variable->operand->kind == EXPR_STRING)
            variable = new_text_expr(parser, EXPR_VARIABLE, variable->operand->string, variable->line);
        variable->dollar_brace = AST_DOLLAR_BRACE_EXPRESSION;
        expect_after_expr(parser, '}');
        return variable;
    }
    Expr *variable = new_text_expr(parser, EXPR_VARIABLE, name->text, name->line);
    if (accept(parser, '[')) {
        variable = new_index_expr(parser, variable, parse_expr(parser));
        expect_after_expr(parser, ']');
    }
    variable->dollar_brace = AST_DOLLAR_BRACE_NAME;
    expect(parser, '}');
    return variable;
}

/* The next part of a string, or NULL. Literal text comes as an EXPR_STRING that is still raw. */
static Expr *parse_part(Parser *parser)
{
    const ParserToken *token = parser->token;
    if (token->kind == T_VARIABLE)
        return parse_plain_variable(parser);
    if (accept(parser, T_ENCAPSED_AND_WHITESPACE))
        return new_text_expr(parser, EXPR_STRING, token->text, token->line);
    if (accept(parser, T_DOLLAR_OPEN_CURLY_BRACES))
        return parse_dollar_brace(parser);
    if (!accept(parser, T_CURLY_OPEN))
        return NULL;
    Expr *variable = parse_variable(parser);
    expect_saying(parser, '}', AFTER_A_VARIABLE);
    return variable;
}

static bool is_only_text(ExprList parts)
{
    return parts.count == 1 && parts.items[0]->kind == EXPR_STRING;
}

static Expr *join_parts(Parser *parser, ExprList parts, uint32_t line)
{
    if (!parts.count)
        return new_text_expr(parser, EXPR_STRING, SPAN(""), line);
    if (is_only_text(parts))
        return parts.items[0];
    Expr *expr = new_expr(parser, EXPR_INTERPOLATION, parts.items[0]->line);
    expr->parts = parts;
    expr->parts.count = 0;
    vec_each(part, &parts)
        if ((*part)->kind != EXPR_STRING || (*part)->string.length)
            expr->parts.items[expr->parts.count++] = *part;
    return expr;
}

Expr *parse_interpolated_string(Parser *parser)
{
    const ParserToken *opener = consume(parser);
    char quote = (char)opener->kind;
    ExprList parts = {0};
    for (Expr *part; (part = parse_part(parser));) {
        if (part->kind == EXPR_STRING)
            part->string = unescape(parser, part->string, quote, part->line);
        vec_push(parser->arena, &parts, part);
    }
    if (quote == '`')
        expect(parser, '`');
    else if (!parts.count)
        parser_unexpected(parser, "variable or string content or \"${\" or \"{$\"");
    else
        expect_saying(parser, '"', is_only_text(parts) ? AN_INTERPOLATION : NULL);
    return join_parts(parser, parts, opener->line);
}

/* ---- Heredocs ---- */

/* The blanks before the closing label, which every line of the body loses. */
typedef struct Indentation {
    size_t width;
    char blank;
} Indentation;

static _Noreturn void fail_mixed_indentation(Parser *parser, uint32_t line)
{
    parser_fail(parser, SYNTAX_PARSE_ERROR, line, "Invalid indentation - tabs and spaces cannot be mixed");
}

static _Noreturn void fail_shallow_indentation(Parser *parser, Indentation indentation, uint32_t line)
{
    parser_fail(parser, SYNTAX_PARSE_ERROR, line,
                parser_format(
                    parser, "Invalid body indentation level (expecting an indentation level of at least %zu)",
                    indentation.width));
}

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

/* A line that holds only blanks may be indented less, unless a variable continues it. */
static const char *skip_indentation(Parser *parser, Indentation indentation, Span rest, bool ends_body,
                                    uint32_t line)
{
    size_t i = 0;
    for (; i < indentation.width; i++) {
        if (i == rest.length ? ends_body : is_line_break(rest.data[i]))
            break;
        if (i == rest.length || (rest.data[i] != ' ' && rest.data[i] != '\t'))
            fail_shallow_indentation(parser, indentation, line);
        if (rest.data[i] != indentation.blank)
            fail_mixed_indentation(parser, line);
    }
    return rest.data + i;
}

static Span strip_indentation(Parser *parser, Indentation indentation, const Expr *part, bool starts_body,
                              bool ends_body)
{
    const char *in = part->string.data;
    const char *end = in + part->string.length;
    char *stripped = arena_alloc(parser->arena, part->string.length);
    char *out = stripped;
    uint32_t line = part->line;
    for (bool at_line_start = starts_body;;) {
        if (at_line_start)
            in = skip_indentation(parser, indentation, (Span){in, (size_t)(end - in)}, ends_body, line);
        if (in == end)
            return (Span){stripped, (size_t)(out - stripped)};
        char c = *out++ = *in++;
        at_line_start = c == '\n' || (c == '\r' && (in == end || *in != '\n'));
        line += at_line_start;
    }
}

/* The line break before the closing label is not part of the value. */
static void drop_last_line_break(Span *text)
{
    text->length -= text->length > 1 && span_equal(span_from(*text, text->length - 2), SPAN("\r\n")) ? 2 : 1;
}

static Indentation closing_indentation(Parser *parser, const ParserToken *closer, ExprList parts)
{
    Indentation indentation = {strspn(closer->text.data, " \t"), closer->text.data[0]};
    if (memchr(closer->text.data, indentation.blank == ' ' ? '\t' : ' ', indentation.width))
        fail_mixed_indentation(parser, parts.count ? vec_last(&parts)->line : closer->line);
    return indentation;
}

Expr *parse_heredoc(Parser *parser)
{
    const ParserToken *opener = consume(parser);
    bool is_nowdoc = memchr(opener->text.data, '\'', opener->text.length);
    ExprList parts = {0};
    for (Expr *part; (part = parse_part(parser));)
        vec_push(parser->arena, &parts, part);
    const char *expecting = is_only_text(parts) ? "variable or heredoc end or \"${\" or \"{$\"" : NULL;
    const ParserToken *closer = expect_saying(parser, T_END_HEREDOC, expecting);

    Indentation indentation = closing_indentation(parser, closer, parts);
    for (uint32_t i = 0; i < parts.count; i++) {
        Expr *part = parts.items[i];
        if (part->kind != EXPR_STRING) {
            if (i == 0 && indentation.width)
                fail_shallow_indentation(parser, indentation, part->line);
            continue;
        }
        bool ends_body = i + 1 == parts.count;
        if (ends_body)
            drop_last_line_break(&part->string);
        if (indentation.width)
            part->string = strip_indentation(parser, indentation, part, i == 0, ends_body);
        if (!is_nowdoc)
            part->string = unescape(parser, part->string, '\0', part->line);
    }
    return join_parts(parser, parts, closer->line);
}
