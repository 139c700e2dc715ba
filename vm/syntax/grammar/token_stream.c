/*
 * Gathers the significant tokens. A fault that PHP finds while it scans (an unmatched bracket, an
 * open comment) ends the stream with a T_INVALID, so that an earlier syntax error still comes first.
 */
#include "vm/syntax/grammar/grammar.h"
#include "vm/syntax/lexer/lexer.h"
#include "vm/syntax/lexer/literal.h"

typedef struct OpenBracket {
    char opener;
    uint32_t line;
} OpenBracket;

typedef struct TokenReader {
    Parser *parser;
    Lexer lexer;
    VEC(OpenBracket) brackets;
    Span doc_comment;
} TokenReader;

static const char *describe_unclosed(TokenReader *reader, char closer)
{
    Parser *parser = reader->parser;
    OpenBracket open = vec_last(&reader->brackets);
    return parser_format(parser, "Unclosed '%c'%s%s", open.opener,
                         open.line == reader->lexer.line ? ""
                                                         : parser_format(parser, " on line %u", open.line),
                         closer ? parser_format(parser, " does not match '%c'", closer) : "");
}

static const char *open_bracket(TokenReader *reader, char opener)
{
    vec_push(NULL, &reader->brackets, (OpenBracket){opener, reader->lexer.line});
    return NULL;
}

static const char *close_bracket(TokenReader *reader, char opener, char closer)
{
    if (!reader->brackets.count)
        return parser_format(reader->parser, "Unmatched '%c'", closer);
    if (vec_last(&reader->brackets).opener != opener)
        return describe_unclosed(reader, closer);
    reader->brackets.count--;
    return NULL;
}

static const char *check_comment(TokenReader *reader, const Token *token)
{
    Span text = token->text;
    bool is_block = text.data[0] == '/' && text.data[1] == '*';
    if (!is_block || (text.length >= 4 && span_equal(span_from(text, text.length - 2), SPAN("*/"))))
        return NULL;
    return parser_format(reader->parser, "Unterminated comment starting line %u", token->line);
}

/* Returns what is wrong with the token, or NULL. */
static const char *check_token(TokenReader *reader, const Token *token)
{
    switch (token->kind) {
    case '(': return open_bracket(reader, '(');
    case '[':
    case T_ATTRIBUTE: return open_bracket(reader, '[');
    case '{':
    case T_CURLY_OPEN:
    case T_DOLLAR_OPEN_CURLY_BRACES: return open_bracket(reader, '{');
    case ')': return close_bracket(reader, '(', ')');
    case ']': return close_bracket(reader, '[', ']');
    case '}': return close_bracket(reader, '{', '}');
    case T_END: return reader->brackets.count ? describe_unclosed(reader, '\0') : NULL;
    case T_COMMENT:
    case T_DOC_COMMENT: return check_comment(reader, token);
    case T_LNUMBER:
    case T_DNUMBER: return literal_is_bad_octal(token->text) ? "Invalid numeric literal" : NULL;
    default: return NULL;
    }
}

static void add_token(TokenReader *reader, const Token *token, int kind)
{
    Parser *parser = reader->parser;
    bool has_doc_comment = reader->doc_comment.data != NULL;
    if (has_doc_comment) {
        vec_push(NULL, &parser->doc_comments, reader->doc_comment);
        reader->doc_comment = (Span){0};
    }
    vec_push(
        NULL, &parser->tokens,
        (ParserToken){(uint16_t)kind, token->kind == T_CLOSE_TAG, has_doc_comment, token->line, token->text});
}

/* Nothing after `__halt_compiler();` is source. */
static bool has_halted(const Parser *parser)
{
    return parser->tokens.count >= 4 &&
           parser->tokens.items[parser->tokens.count - 4].kind == T_HALT_COMPILER;
}

static void read_until_end(TokenReader *reader, Token *token)
{
    for (;;) {
        bool in_offset = reader->lexer.mode == LEXING_OFFSET; /* its brackets are not matched */
        lexer_next(&reader->lexer, token);
        if (token->kind == T_WHITESPACE || token->kind == T_OPEN_TAG)
            continue;
        const char *problem = in_offset && token->kind != T_END ? NULL : check_token(reader, token);
        if (UNLIKELY(problem)) {
            reader->parser->invalid_token_error =
                (SyntaxDiagnostic){SYNTAX_PARSE_ERROR, token->line, problem};
            add_token(reader, token, T_INVALID);
            return;
        }
        switch (token->kind) {
        case T_END: return;
        case T_COMMENT: break;
        case T_DOC_COMMENT: reader->doc_comment = token->text; break;
        case T_OPEN_TAG_WITH_ECHO: add_token(reader, token, T_ECHO); break;
        case T_CLOSE_TAG:
        case ';':
            add_token(reader, token, ';');
            if (has_halted(reader->parser))
                reader->lexer.end = reader->lexer.cursor;
            break;
        default: add_token(reader, token, token->kind);
        }
    }
}

static void skip_shebang(Lexer *lexer)
{
    size_t length = (size_t)(lexer->end - lexer->cursor);
    if (length < 2 || memcmp(lexer->cursor, "#!", 2) != 0)
        return;
    const char *line_end = memchr(lexer->cursor, '\n', length);
    if (line_end) {
        lexer->cursor = line_end + 1;
        lexer->line++;
    }
}

void parser_read_tokens(Parser *parser, ParseOptions options)
{
    LexerMode mode = options.starts_in_php ? LEXING_CODE : LEXING_HTML;
    TokenReader reader = {parser, lexer_new(parser->source, mode, options.short_open_tag)};
    if (options.skip_shebang && !options.starts_in_php)
        skip_shebang(&reader.lexer);
    vec_reserve(NULL, &parser->tokens, MIN(parser->source.length / 6, (size_t)1 << 16) + 16);

    Token token;
    read_until_end(&reader, &token);
    token = (Token){T_END, token.line, {reader.lexer.cursor, 0}};
    for (int i = 0; i < 3; i++) /* so that looking ahead needs no check */
        add_token(&reader, &token, T_END);

    parser->token = parser->tokens.items;
    lexer_free(&reader.lexer);
    vec_free(&reader.brackets);
}

void parser_pass_doc_comment(Parser *parser)
{
    parser->doc_comment = parser->doc_comments.items[parser->doc_comments_passed++];
    parser->token->has_doc_comment = false;
}

Span parser_take_doc_comment(Parser *parser, bool look_ahead)
{
    if (look_ahead && parser->token->has_doc_comment)
        parser_pass_doc_comment(parser);
    Span doc_comment = parser->doc_comment;
    parser->doc_comment = (Span){0};
    return doc_comment;
}
