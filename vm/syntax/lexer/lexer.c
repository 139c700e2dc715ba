/*
 * Each scan_ function looks at the text from lexer->cursor, moves the cursor past one token and
 * returns its kind. Those whose token can hold line breaks move it with advance_over_lines.
 */
#include "vm/syntax/lexer/lexer.h"

#include "base/chars.h"
#include "vm/syntax/lexer/literal.h"

enum { LABEL_START = 1, LABEL_PART = 2, SPACE = 4 };

static const uint8_t character_classes[256] = {
    ['a' ... 'z'] = LABEL_START | LABEL_PART,
    ['A' ... 'Z'] = LABEL_START | LABEL_PART,
    [0x80 ... 0xFF] = LABEL_START | LABEL_PART,
    ['_'] = LABEL_START | LABEL_PART,
    ['0' ... '9'] = LABEL_PART,
    [' '] = SPACE,
    ['\t'] = SPACE,
    ['\n'] = SPACE,
    ['\r'] = SPACE,
};

ALWAYS_INLINE bool has_class(char c, int mask)
{
    return character_classes[(unsigned char)c] & mask;
}

/* The character at `p`; NUL past the end. */
ALWAYS_INLINE char at(const Lexer *lexer, const char *p)
{
    return p < lexer->end ? *p : '\0';
}

ALWAYS_INLINE const char *skip_class(const Lexer *lexer, const char *p, int mask)
{
    while (p < lexer->end && has_class(*p, mask))
        p++;
    return p;
}

static const char *skip_blanks(const Lexer *lexer, const char *p)
{
    while (at(lexer, p) == ' ' || at(lexer, p) == '\t')
        p++;
    return p;
}

static const char *skip_line_break(const Lexer *lexer, const char *p)
{
    if (at(lexer, p) == '\r')
        return p + 1 + (at(lexer, p + 1) == '\n');
    return p + (at(lexer, p) == '\n');
}

static bool looking_at(const Lexer *lexer, const char *p, Span word)
{
    return (size_t)(lexer->end - p) >= word.length && span_equal_folded((Span){p, word.length}, word);
}

ALWAYS_INLINE int advance(Lexer *lexer, size_t length, int kind)
{
    lexer->cursor += length;
    return kind;
}

static int advance_over_lines(Lexer *lexer, const char *to, int kind)
{
    lexer->line += count_line_breaks((Span){lexer->cursor, (size_t)(to - lexer->cursor)});
    lexer->cursor = to;
    return kind;
}

static void push_mode(Lexer *lexer, LexerMode mode)
{
    vec_push(NULL, &lexer->outer_modes, (uint8_t)lexer->mode);
    lexer->mode = mode;
}

static void pop_mode(Lexer *lexer)
{
    if (lexer->outer_modes.count)
        lexer->mode = vec_pop(&lexer->outer_modes);
}

/* ---- Outside the tags ---- */

/* The end of the opening tag at `p`, or NULL. */
static const char *open_tag_end(const Lexer *lexer, const char *p)
{
    if (*p != '<' || at(lexer, p + 1) != '?')
        return NULL;
    if (at(lexer, p + 2) == '=')
        return p + 3;
    if (looking_at(lexer, p + 2, SPAN("php"))) {
        const char *after = p + 5;
        if (after == lexer->end)
            return after;
        if (has_class(*after, SPACE))
            return *after == '\r' ? skip_line_break(lexer, after) : after + 1;
    }
    return lexer->short_open_tag ? p + 2 : NULL;
}

static int scan_html(Lexer *lexer)
{
    const char *p = lexer->cursor;
    const char *tag_end = open_tag_end(lexer, p);
    if (tag_end) {
        lexer->mode = LEXING_CODE;
        return advance_over_lines(lexer, tag_end, tag_end[-1] == '=' ? T_OPEN_TAG_WITH_ECHO : T_OPEN_TAG);
    }
    do
        p = memchr(p + 1, '<', (size_t)(lexer->end - p - 1));
    while (p && !open_tag_end(lexer, p));
    return advance_over_lines(lexer, p ? p : lexer->end, T_INLINE_HTML);
}

/* ---- Whitespace and comments ---- */

ALWAYS_INLINE int scan_whitespace(Lexer *lexer)
{
    const char *p = lexer->cursor;
    uint32_t line = lexer->line;
    for (; p < lexer->end; p++) {
        if (*p == ' ' || *p == '\t')
            continue;
        if (*p == '\n')
            line++;
        else if (*p == '\r')
            line += at(lexer, p + 1) != '\n';
        else
            break;
    }
    lexer->cursor = p;
    lexer->line = line;
    return T_WHITESPACE;
}

static int scan_line_comment(Lexer *lexer)
{
    const char *p = lexer->cursor;
    while (p < lexer->end && *p != '\n' && *p != '\r' && !(*p == '?' && at(lexer, p + 1) == '>'))
        p++;
    lexer->cursor = p;
    return T_COMMENT;
}

/* The end of the block comment that starts at `p`, or NULL if it has none. */
static const char *block_comment_end(const Lexer *lexer, const char *p)
{
    for (p += 3; p < lexer->end && (p = memchr(p, '/', (size_t)(lexer->end - p))); p++)
        if (p[-1] == '*')
            return p + 1;
    return NULL;
}

static int scan_block_comment(Lexer *lexer)
{
    const char *p = lexer->cursor;
    bool is_doc = at(lexer, p + 2) == '*' && has_class(at(lexer, p + 3), SPACE);
    const char *end = block_comment_end(lexer, p);
    return advance_over_lines(lexer, end ? end : lexer->end, is_doc ? T_DOC_COMMENT : T_COMMENT);
}

/* Looks ahead over whitespace and complete comments. */
static const char *skip_trivia(const Lexer *lexer, const char *p)
{
    for (;;) {
        p = skip_class(lexer, p, SPACE);
        char first = at(lexer, p);
        char second = at(lexer, p + 1);
        const char *end = NULL;
        if (first == '/' && second == '*') {
            end = block_comment_end(lexer, p);
        } else if ((first == '/' && second == '/') || (first == '#' && second != '[')) {
            for (end = p; end < lexer->end && *end != '\n' && *end != '\r';)
                end++;
        }
        if (!end)
            return p;
        p = end;
    }
}

/* ---- Words and numbers ---- */

ALWAYS_INLINE bool continues_name(const Lexer *lexer, const char *p)
{
    return at(lexer, p) == '\\' && has_class(at(lexer, p + 1), LABEL_START);
}

static int scan_qualified_rest(Lexer *lexer, int kind)
{
    while (continues_name(lexer, lexer->cursor))
        lexer->cursor = skip_class(lexer, lexer->cursor + 1, LABEL_PART);
    return kind;
}

static int scan_after_yield(Lexer *lexer)
{
    const char *next = skip_trivia(lexer, lexer->cursor);
    if (looking_at(lexer, next, SPAN("from")) && !has_class(at(lexer, next + 4), LABEL_PART))
        return advance_over_lines(lexer, next + 4, T_YIELD_FROM);
    return T_YIELD;
}

/* `enum` is a keyword only before the name of one. */
static bool enum_name_follows(const Lexer *lexer)
{
    const char *next = skip_trivia(lexer, lexer->cursor);
    return has_class(at(lexer, next), LABEL_START) && !looking_at(lexer, next, SPAN("extends")) &&
           !looking_at(lexer, next, SPAN("implements"));
}

static int scan_after_visibility(Lexer *lexer, int kind, int set_kind)
{
    if (at(lexer, lexer->cursor) == '(' && looking_at(lexer, lexer->cursor, SPAN("(set)")))
        return advance(lexer, 5, set_kind);
    return kind;
}

static int scan_word(Lexer *lexer)
{
    const char *start = lexer->cursor;
    lexer->cursor = skip_class(lexer, start + 1, LABEL_PART);
    TokenKind kind = token_keyword((Span){start, (size_t)(lexer->cursor - start)});
    if (continues_name(lexer, lexer->cursor))
        return scan_qualified_rest(lexer, kind == T_NAMESPACE ? T_NAME_RELATIVE : T_NAME_QUALIFIED);
    switch (kind) {
    case T_YIELD: return scan_after_yield(lexer);
    case T_ENUM: return enum_name_follows(lexer) ? T_ENUM : T_STRING;
    case T_PUBLIC: return scan_after_visibility(lexer, kind, T_PUBLIC_SET);
    case T_PROTECTED: return scan_after_visibility(lexer, kind, T_PROTECTED_SET);
    case T_PRIVATE: return scan_after_visibility(lexer, kind, T_PRIVATE_SET);
    default: return kind;
    }
}

ALWAYS_INLINE bool starts_variable(const Lexer *lexer, const char *p)
{
    return *p == '$' && has_class(at(lexer, p + 1), LABEL_START);
}

ALWAYS_INLINE int scan_label(Lexer *lexer, int kind)
{
    lexer->cursor = skip_class(lexer, lexer->cursor + 1, LABEL_PART);
    return kind;
}

/* Skips digits and single underscores between them. */
static const char *skip_digits(const Lexer *lexer, const char *p, unsigned base)
{
    while (char_digit_value(at(lexer, p)) < base) {
        p++;
        if (at(lexer, p) == '_' && char_digit_value(at(lexer, p + 1)) < base)
            p++;
    }
    return p;
}

static const char *skip_integer(const Lexer *lexer, const char *p, bool *is_decimal)
{
    unsigned base = *p == '0' ? prefix_base(at(lexer, p + 1)) : 10;
    *is_decimal = base == 10 || char_digit_value(at(lexer, p + 2)) >= base;
    return *is_decimal ? skip_digits(lexer, p, 10) : skip_digits(lexer, p + 2, base);
}

static int scan_number(Lexer *lexer)
{
    const char *start = lexer->cursor;
    bool is_decimal;
    const char *integer_end = skip_integer(lexer, start, &is_decimal);
    const char *p = integer_end;
    if (is_decimal && at(lexer, p) == '.')
        p = skip_digits(lexer, p + 1, 10);
    if (is_decimal && ascii_lower(at(lexer, p)) == 'e') {
        const char *exponent = p + 1 + (at(lexer, p + 1) == '+' || at(lexer, p + 1) == '-');
        if (char_is_digit(at(lexer, exponent)))
            p = skip_digits(lexer, exponent, 10);
    }
    lexer->cursor = p;
    if (p != integer_end)
        return T_DNUMBER;
    int64_t value;
    return p - start < 16 || literal_integer((Span){start, (size_t)(p - start)}, &value) ? T_LNUMBER
                                                                                         : T_DNUMBER;
}

static int scan_parenthesis(Lexer *lexer)
{
    const char *word = skip_blanks(lexer, lexer->cursor + 1);
    const char *word_end = skip_class(lexer, word, LABEL_START);
    const char *close = skip_blanks(lexer, word_end);
    if (word_end - word >= 3 && at(lexer, close) == ')') {
        const CastSpelling *cast = literal_cast((Span){word, (size_t)(word_end - word)});
        if (cast)
            return advance(lexer, (size_t)(close + 1 - lexer->cursor), cast->kind);
    }
    return advance(lexer, 1, '(');
}

/* ---- Strings ---- */

static int scan_single_quoted(Lexer *lexer, const char *quote)
{
    for (const char *p = quote + 1; p < lexer->end; p++) {
        if (*p == '\'')
            return advance_over_lines(lexer, p + 1, T_CONSTANT_ENCAPSED_STRING);
        if (*p == '\\' && p + 1 < lexer->end)
            p++;
    }
    return advance_over_lines(lexer, lexer->end, T_ENCAPSED_AND_WHITESPACE);
}

ALWAYS_INLINE bool starts_interpolation(const Lexer *lexer, const char *p)
{
    if (*p == '$')
        return at(lexer, p + 1) == '{' || has_class(at(lexer, p + 1), LABEL_START);
    return *p == '{' && at(lexer, p + 1) == '$';
}

/* Skips to the closing quote, the next interpolation or the end of the source. */
static const char *skip_quoted_text(const Lexer *lexer, const char *p, char quote)
{
    for (; p < lexer->end && *p != quote && !starts_interpolation(lexer, p); p++)
        if (*p == '\\' && p + 1 < lexer->end)
            p++;
    return p;
}

static int scan_double_quoted(Lexer *lexer, const char *quote)
{
    const char *stop = skip_quoted_text(lexer, quote + 1, '"');
    if (at(lexer, stop) == '"')
        return advance_over_lines(lexer, stop + 1, T_CONSTANT_ENCAPSED_STRING);
    lexer->mode = LEXING_DOUBLE_QUOTES;
    lexer->cursor = quote + 1;
    return '"';
}

/* Whether the line that starts at `p` closes the innermost heredoc. */
static bool closes_heredoc(const Lexer *lexer, const char *p)
{
    Span label = vec_last(&lexer->heredoc_labels);
    p = skip_blanks(lexer, p);
    return (size_t)(lexer->end - p) > label.length && memcmp(p, label.data, label.length) == 0 &&
           !has_class(p[label.length], LABEL_PART);
}

/* Returns T_END, having consumed nothing, if no heredoc opens at `p`. */
static int scan_heredoc_start(Lexer *lexer, const char *p)
{
    if (!looking_at(lexer, p, SPAN("<<<")))
        return T_END;
    p = skip_blanks(lexer, p + 3);
    char quote = at(lexer, p) == '\'' || at(lexer, p) == '"' ? *p++ : '\0';
    if (!has_class(at(lexer, p), LABEL_START))
        return T_END;
    Span label = {p, (size_t)(skip_class(lexer, p, LABEL_PART) - p)};
    p += label.length;
    if (quote && at(lexer, p++) != quote)
        return T_END;
    const char *body = skip_line_break(lexer, p);
    if (body == p)
        return T_END;
    vec_push(NULL, &lexer->heredoc_labels, label);
    if (closes_heredoc(lexer, body))
        lexer->mode = LEXING_HEREDOC_END;
    else
        lexer->mode = quote == '\'' ? LEXING_NOWDOC : LEXING_HEREDOC;
    return advance_over_lines(lexer, body, T_START_HEREDOC);
}

static int scan_heredoc_text(Lexer *lexer)
{
    bool interpolates = lexer->mode == LEXING_HEREDOC;
    const char *p = lexer->cursor;
    while (p < lexer->end && !(interpolates && starts_interpolation(lexer, p))) {
        if (*p == '\n' || *p == '\r') {
            p = skip_line_break(lexer, p);
            if (closes_heredoc(lexer, p)) {
                lexer->mode = LEXING_HEREDOC_END;
                break;
            }
        } else {
            p += 1 + (interpolates && *p == '\\' && p + 1 < lexer->end && p[1] != '\n' && p[1] != '\r');
        }
    }
    return advance_over_lines(lexer, p, T_ENCAPSED_AND_WHITESPACE);
}

static int scan_heredoc_end(Lexer *lexer)
{
    lexer->cursor = skip_blanks(lexer, lexer->cursor) + vec_pop(&lexer->heredoc_labels).length;
    lexer->mode = LEXING_CODE;
    return T_END_HEREDOC;
}

static int scan_interpolation(Lexer *lexer)
{
    if (lexer->cursor[0] == '{') {
        push_mode(lexer, LEXING_CODE);
        return advance(lexer, 1, T_CURLY_OPEN);
    }
    if (lexer->cursor[1] == '{') {
        push_mode(lexer, LEXING_VARIABLE_NAME);
        return advance(lexer, 2, T_DOLLAR_OPEN_CURLY_BRACES);
    }
    scan_label(lexer, T_VARIABLE);
    const char *arrow = lexer->cursor + (at(lexer, lexer->cursor) == '?');
    if (at(lexer, lexer->cursor) == '[')
        push_mode(lexer, LEXING_OFFSET);
    else if (looking_at(lexer, arrow, SPAN("->")) && has_class(at(lexer, arrow + 2), LABEL_START))
        push_mode(lexer, LEXING_PROPERTY_NAME);
    return T_VARIABLE;
}

static int scan_within_quotes(Lexer *lexer, char quote)
{
    if (*lexer->cursor == quote) {
        lexer->mode = LEXING_CODE;
        return advance(lexer, 1, quote);
    }
    if (starts_interpolation(lexer, lexer->cursor))
        return scan_interpolation(lexer);
    return advance_over_lines(lexer, skip_quoted_text(lexer, lexer->cursor, quote),
                              T_ENCAPSED_AND_WHITESPACE);
}

static int scan_offset(Lexer *lexer)
{
    char c = *lexer->cursor;
    if (char_is_digit(c)) {
        bool is_decimal;
        lexer->cursor = skip_integer(lexer, lexer->cursor, &is_decimal);
        return T_NUM_STRING;
    }
    if (starts_variable(lexer, lexer->cursor))
        return scan_label(lexer, T_VARIABLE);
    if (has_class(c, LABEL_START))
        return scan_label(lexer, T_STRING);
    if (has_class(c, SPACE) || c == '\\' || c == '\'' || c == '#') {
        pop_mode(lexer);
        return T_ENCAPSED_AND_WHITESPACE; /* empty: it only gives the parser something to refuse */
    }
    if (c == ']')
        pop_mode(lexer);
    return advance(lexer, 1, c > ' ' && c < 0x7F ? c : T_BAD_CHARACTER);
}

/* ---- Code ---- */

/* An operator of one character, or the same followed by `=`. */
ALWAYS_INLINE int scan_maybe_assigning(Lexer *lexer, char second, int assigning_kind)
{
    return second == '=' ? advance(lexer, 2, assigning_kind) : advance(lexer, 1, *lexer->cursor);
}

/* An operator of two characters, or the same followed by `=`. */
ALWAYS_INLINE int scan_pair(Lexer *lexer, int kind, int kind_with_equals)
{
    return at(lexer, lexer->cursor + 2) == '=' ? advance(lexer, 3, kind_with_equals)
                                               : advance(lexer, 2, kind);
}

static int scan_less(Lexer *lexer, char second)
{
    if (second == '<') {
        int heredoc = scan_heredoc_start(lexer, lexer->cursor);
        return heredoc ? heredoc : scan_pair(lexer, T_SL, T_SL_EQUAL);
    }
    if (second == '=' && at(lexer, lexer->cursor + 2) == '>')
        return advance(lexer, 3, T_SPACESHIP);
    return second == '>' ? advance(lexer, 2, T_IS_NOT_EQUAL)
                         : scan_maybe_assigning(lexer, second, T_IS_SMALLER_OR_EQUAL);
}

static int scan_question_mark(Lexer *lexer, char second)
{
    if (second == '?')
        return scan_pair(lexer, T_COALESCE, T_COALESCE_EQUAL);
    if (second == '>') {
        lexer->mode = LEXING_HTML;
        return advance_over_lines(lexer, skip_line_break(lexer, lexer->cursor + 2), T_CLOSE_TAG);
    }
    if (second == '-' && at(lexer, lexer->cursor + 2) == '>') {
        push_mode(lexer, LEXING_PROPERTY_NAME);
        return advance(lexer, 3, T_NULLSAFE_OBJECT_OPERATOR);
    }
    return advance(lexer, 1, '?');
}

static int scan_ampersand(Lexer *lexer, char second)
{
    if (second == '&' || second == '=')
        return advance(lexer, 2, second == '&' ? T_BOOLEAN_AND : T_AND_EQUAL);
    const char *next = skip_trivia(lexer, lexer->cursor + 1);
    bool before_variable = at(lexer, next) == '$' || looking_at(lexer, next, SPAN("..."));
    return advance(lexer, 1,
                   before_variable ? T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG
                                   : T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG);
}

/* A `b` before a string means nothing, but belongs to the token. */
static int scan_letter_b(Lexer *lexer, char second)
{
    if (second == '\'')
        return scan_single_quoted(lexer, lexer->cursor + 1);
    if (second == '"')
        return scan_double_quoted(lexer, lexer->cursor + 1);
    int heredoc = second == '<' ? scan_heredoc_start(lexer, lexer->cursor + 1) : T_END;
    return heredoc ? heredoc : scan_word(lexer);
}

static int scan_code(Lexer *lexer)
{
    const char *p = lexer->cursor;
    char second = at(lexer, p + 1);
    switch (*p) {
    case ' ':
    case '\t':
    case '\n':
    case '\r': return scan_whitespace(lexer);
    case '$': return has_class(second, LABEL_START) ? scan_label(lexer, T_VARIABLE) : advance(lexer, 1, '$');
    case '0' ... '9': return scan_number(lexer);
    case 'b':
    case 'B': return scan_letter_b(lexer, second);
    case '\'': return scan_single_quoted(lexer, p);
    case '"': return scan_double_quoted(lexer, p);
    case '`': lexer->mode = LEXING_BACKTICKS; return advance(lexer, 1, '`');
    case '(': return scan_parenthesis(lexer);
    case ')':
    case '[':
    case ']':
    case ',':
    case ';':
    case '~':
    case '@': return advance(lexer, 1, *p);
    case '{': push_mode(lexer, LEXING_CODE); return advance(lexer, 1, '{');
    case '}': pop_mode(lexer); return advance(lexer, 1, '}');
    case '\\':
        return has_class(second, LABEL_START) ? scan_qualified_rest(lexer, T_NAME_FULLY_QUALIFIED)
                                              : advance(lexer, 1, T_NS_SEPARATOR);
    case '#': return second == '[' ? advance(lexer, 2, T_ATTRIBUTE) : scan_line_comment(lexer);
    case '/':
        if (second == '*')
            return scan_block_comment(lexer);
        return second == '/' ? scan_line_comment(lexer) : scan_maybe_assigning(lexer, second, T_DIV_EQUAL);
    case '-':
        if (second == '>') {
            push_mode(lexer, LEXING_PROPERTY_NAME);
            return advance(lexer, 2, T_OBJECT_OPERATOR);
        }
        return second == '-' ? advance(lexer, 2, T_DEC) : scan_maybe_assigning(lexer, second, T_MINUS_EQUAL);
    case '+':
        return second == '+' ? advance(lexer, 2, T_INC) : scan_maybe_assigning(lexer, second, T_PLUS_EQUAL);
    case '*':
        return second == '*' ? scan_pair(lexer, T_POW, T_POW_EQUAL)
                             : scan_maybe_assigning(lexer, second, T_MUL_EQUAL);
    case '%': return scan_maybe_assigning(lexer, second, T_MOD_EQUAL);
    case '^': return scan_maybe_assigning(lexer, second, T_XOR_EQUAL);
    case '.':
        if (second == '.' && at(lexer, p + 2) == '.')
            return advance(lexer, 3, T_ELLIPSIS);
        return char_is_digit(second) ? scan_number(lexer)
                                     : scan_maybe_assigning(lexer, second, T_CONCAT_EQUAL);
    case '=':
        if (second == '=')
            return scan_pair(lexer, T_IS_EQUAL, T_IS_IDENTICAL);
        return second == '>' ? advance(lexer, 2, T_DOUBLE_ARROW) : advance(lexer, 1, '=');
    case '!':
        return second == '=' ? scan_pair(lexer, T_IS_NOT_EQUAL, T_IS_NOT_IDENTICAL) : advance(lexer, 1, '!');
    case '<': return scan_less(lexer, second);
    case '>':
        return second == '>' ? scan_pair(lexer, T_SR, T_SR_EQUAL)
                             : scan_maybe_assigning(lexer, second, T_IS_GREATER_OR_EQUAL);
    case ':': return second == ':' ? advance(lexer, 2, T_DOUBLE_COLON) : advance(lexer, 1, ':');
    case '?': return scan_question_mark(lexer, second);
    case '&': return scan_ampersand(lexer, second);
    case '|':
        if (second == '|' || second == '>')
            return advance(lexer, 2, second == '|' ? T_BOOLEAN_OR : T_PIPE);
        return scan_maybe_assigning(lexer, second, T_OR_EQUAL);
    default: return has_class(*p, LABEL_START) ? scan_word(lexer) : advance(lexer, 1, T_BAD_CHARACTER);
    }
}

/* After `->` no word is a keyword. */
static int scan_property_name(Lexer *lexer)
{
    const char *p = lexer->cursor;
    char second = at(lexer, p + 1);
    if (has_class(*p, LABEL_START)) {
        pop_mode(lexer);
        return scan_label(lexer, T_STRING);
    }
    if (*p == '-' && second == '>')
        return advance(lexer, 2, T_OBJECT_OPERATOR);
    if (looking_at(lexer, p, SPAN("?->")))
        return advance(lexer, 3, T_NULLSAFE_OBJECT_OPERATOR);
    if (*p == '#')
        return scan_line_comment(lexer);
    if (!has_class(*p, SPACE) && !(*p == '/' && (second == '/' || second == '*')))
        pop_mode(lexer);
    return scan_code(lexer);
}

static int scan_variable_name(Lexer *lexer)
{
    lexer->mode = LEXING_CODE;
    char after = at(lexer, skip_class(lexer, lexer->cursor, LABEL_PART));
    if (has_class(*lexer->cursor, LABEL_START) && (after == '[' || after == '}'))
        return scan_label(lexer, T_STRING_VARNAME);
    return scan_code(lexer);
}

static int scan_in_other_mode(Lexer *lexer)
{
    switch (lexer->mode) {
    case LEXING_HTML: return scan_html(lexer);
    case LEXING_PROPERTY_NAME: return scan_property_name(lexer);
    case LEXING_DOUBLE_QUOTES: return scan_within_quotes(lexer, '"');
    case LEXING_BACKTICKS: return scan_within_quotes(lexer, '`');
    case LEXING_HEREDOC:
        return starts_interpolation(lexer, lexer->cursor) ? scan_interpolation(lexer)
                                                          : scan_heredoc_text(lexer);
    case LEXING_NOWDOC: return scan_heredoc_text(lexer);
    case LEXING_HEREDOC_END: return scan_heredoc_end(lexer);
    case LEXING_VARIABLE_NAME: return scan_variable_name(lexer);
    case LEXING_OFFSET: return scan_offset(lexer);
    case LEXING_CODE: break;
    }
    UNREACHABLE();
}

Lexer lexer_new(Span source, LexerMode mode, bool short_open_tag)
{
    return (Lexer){.cursor = source.data,
                   .end = source.data + source.length,
                   .line = 1,
                   .mode = mode,
                   .short_open_tag = short_open_tag};
}

void lexer_next(Lexer *lexer, Token *token)
{
    const char *start = lexer->cursor;
    token->line = lexer->line;
    if (UNLIKELY(start == lexer->end))
        token->kind = T_END;
    else
        token->kind = LIKELY(lexer->mode == LEXING_CODE) ? scan_code(lexer) : scan_in_other_mode(lexer);
    token->text = (Span){start, (size_t)(lexer->cursor - start)};
}

void lexer_free(Lexer *lexer)
{
    vec_free(&lexer->outer_modes);
    vec_free(&lexer->heredoc_labels);
}
