#include "base/text.h"
#include "vm/syntax/grammar/grammar.h"

const char *parser_format(Parser *parser, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *message = arena_copy_span(parser->arena, text_span(&text)).data;
    text_free(&text);
    return message;
}

void parser_fail(Parser *parser, SyntaxDiagnosticKind kind, uint32_t line, const char *message)
{
    parser->result.error = (SyntaxDiagnostic){kind, line, message};
    longjmp(parser->on_error, 1);
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

/* Shows the start of a token's first line, without its own quotes. */
static const char *describe_with_text(Parser *parser, const char *description, Span text)
{
    enum { SHOWN_LENGTH = 30 };
    const char *line_end = memchr(text.data, '\n', text.length);
    if (line_end)
        text.length = (size_t)(line_end - text.data);
    if (text.length && is_quote(text.data[0]))
        text = span_from(text, 1);
    if (text.length && is_quote(text.data[text.length - 1]))
        text.length--;
    if (text.length > SHOWN_LENGTH + strlen("..."))
        return parser_format(parser, "%s \"%.*s...\"", description, SHOWN_LENGTH, text.data);
    return parser_format(parser, "%s \"%.*s\"", description, SPAN_ARGS(text));
}

static const char *describe_token(Parser *parser, const ParserToken *token)
{
    int kind = token->kind;
    if (kind == T_END)
        return "end of file";
    if (kind == '"')
        return "double-quote mark";
    if (kind < T_FIRST)
        return parser_format(parser, "token \"%c\"", kind);
    if (kind == T_BAD_CHARACTER)
        return parser_format(parser, "character 0x%02X", (unsigned char)token->text.data[0]);
    if (token_has_fixed_spelling(kind))
        return parser_format(parser, "token \"%s\"", token_description(kind));
    if (kind == T_CONSTANT_ENCAPSED_STRING && is_quote(token->text.data[0]))
        return describe_with_text(
            parser, token->text.data[0] == '"' ? "double-quoted string" : "single-quoted string",
            token->text);
    return describe_with_text(parser, token_description(kind), token->text);
}

/* PHP reports the line that its scanner has reached; a few tokens leave their breaks uncounted. */
static uint32_t line_reached(const ParserToken *token)
{
    if (token->is_close_tag)
        return token->line;
    uint32_t breaks = count_line_breaks(token->text);
    if (token->kind != T_ENCAPSED_AND_WHITESPACE)
        return token->line + breaks;
    if (token[1].kind == T_END_HEREDOC)
        return token->line + breaks - 1;
    bool is_open_single_quote = token->text.length && token->text.data[0] == '\'' &&
                                (token[1].kind == T_END || token[1].kind == T_INVALID);
    return is_open_single_quote ? token->line : token->line + breaks;
}

void parser_unexpected(Parser *parser, const char *expecting)
{
    if (peek(parser) == T_INVALID) {
        SyntaxDiagnostic error = parser->invalid_token_error;
        parser_fail(parser, error.kind, error.line, error.message);
    }
    parser_fail(parser, SYNTAX_PARSE_ERROR, line_reached(parser->token),
                parser_format(parser, "syntax error, unexpected %s%s%s",
                              describe_token(parser, parser->token), expecting ? ", expecting " : "",
                              expecting ? expecting : ""));
}

void parser_expected_token(Parser *parser, int kind)
{
    if (kind == T_END)
        parser_unexpected(parser, "end of file");
    if (kind < T_FIRST)
        parser_unexpected(parser, parser_format(parser, "\"%c\"", kind));
    const char *description = token_description(kind);
    parser_unexpected(parser, token_has_fixed_spelling(kind) ? parser_format(parser, "\"%s\"", description)
                                                             : description);
}

void parser_too_deep(Parser *parser)
{
    parser_fail(
        parser, SYNTAX_COMPILE_ERROR, parser->token->line,
        parser_format(parser, "Code is nested more than %d levels deep. Try splitting it", AST_MAX_DEPTH));
}
