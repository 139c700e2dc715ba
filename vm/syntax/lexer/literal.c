#include "vm/syntax/lexer/literal.h"

#include <locale.h>
#include <stdio.h>

static bool is_integer_spelling(Span text)
{
    if (text.length > 2 && text.data[0] == '0' && prefix_base(text.data[1]) != 10)
        return true;
    for (size_t i = 0; i < text.length; i++)
        if (char_digit_value(text.data[i]) > 9 && text.data[i] != '_')
            return false;
    return true;
}

/* Drops an integer's prefix and returns its base. */
static unsigned take_base(Span *text)
{
    if (text->length < 2 || text->data[0] != '0')
        return 10;
    unsigned base = prefix_base(text->data[1]);
    if (base == 10)
        return 8;
    *text = (Span){text->data + 2, text->length - 2};
    return base;
}

bool literal_integer(Span text, int64_t *value)
{
    unsigned base = take_base(&text);
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '_')
            continue;
        unsigned digit = char_digit_value(text.data[i]);
        if (digit >= base)
            break;
        if (__builtin_mul_overflow(*value, base, value) || __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return true;
}

bool literal_is_bad_octal(Span text)
{
    return text.data[0] == '0' && is_integer_spelling(text) && take_base(&text) == 8 &&
           (memchr(text.data, '8', text.length) || memchr(text.data, '9', text.length));
}

static double decimal_float(Arena *arena, Span text)
{
    char *digits = arena_alloc(arena, text.length + 1);
    for (size_t i = 0, length = 0; i < text.length; i++)
        if (text.data[i] != '_')
            digits[length++] = text.data[i];
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double value = strtod_l(digits, NULL, c_locale);
    freelocale(c_locale);
    return value;
}

double literal_float(Arena *arena, Span text)
{
    unsigned base = is_integer_spelling(text) ? take_base(&text) : 10;
    if (base == 10)
        return decimal_float(arena, text);
    double value = 0, bias = base == 16 ? 0 : '0'; /* rounded as in PHP, which adds each character's code */
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] != '_')
            value = value * base + (char_digit_value(text.data[i]) + bias) - bias;
    return value;
}

Span literal_single_quoted(Arena *arena, Span body)
{
    if (!memchr(body.data, '\\', body.length))
        return body;
    char *decoded = arena_alloc(arena, body.length);
    size_t length = 0;
    for (size_t i = 0; i < body.length; i++) {
        if (body.data[i] == '\\' && i + 1 < body.length &&
            (body.data[i + 1] == '\\' || body.data[i + 1] == '\''))
            i++;
        decoded[length++] = body.data[i];
    }
    return (Span){decoded, length};
}

typedef struct EscapeCursor {
    const char *in;
    const char *end;
    char *out;
} EscapeCursor;

/* Reads at most `limit` digits. The value saturates well above the last code point. */
static uint32_t take_digits(EscapeCursor *cursor, unsigned base, size_t limit)
{
    uint32_t value = 0;
    for (; limit && cursor->in < cursor->end && char_digit_value(*cursor->in) < base; limit--, cursor->in++)
        value = MIN(value * base + char_digit_value(*cursor->in), 0xFFFFFFU);
    return value;
}

static char *put_utf8(char *out, uint32_t code)
{
    if (code < 0x80) {
        *out++ = (char)code;
        return out;
    }
    int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)((0xFF80 >> trailing) | (code >> (6 * trailing)));
    while (trailing--)
        *out++ = (char)(0x80 | ((code >> (6 * trailing)) & 0x3F));
    return out;
}

/* At the brace of \u{...}. Returns an error or NULL. */
static const char *decode_code_point(EscapeCursor *cursor)
{
    const char *digits = ++cursor->in;
    uint32_t code = take_digits(cursor, 16, SIZE_MAX);
    if (cursor->in == digits || cursor->in == cursor->end || *cursor->in != '}')
        return "Invalid UTF-8 codepoint escape sequence";
    if (code > 0x10FFFF)
        return "Invalid UTF-8 codepoint escape sequence: Codepoint too large";
    cursor->in++;
    cursor->out = put_utf8(cursor->out, code);
    return NULL;
}

static void decode_octal(Unescaper *unescaper, EscapeCursor *cursor)
{
    uint32_t value = take_digits(cursor, 8, 3);
    *cursor->out++ = (char)value;
    if (value <= 0xFF)
        return;
    enum { MESSAGE_SIZE = 80 };
    char *message = arena_alloc(unescaper->arena, MESSAGE_SIZE);
    snprintf(message, MESSAGE_SIZE, "Octal escape sequence overflow \\%o is greater than \\377", value);
    vec_push(unescaper->arena, unescaper->warnings,
             (SyntaxDiagnostic){SYNTAX_COMPILE_WARNING, unescaper->line, message});
}

static char simple_escape(char letter, char quote)
{
    switch (letter) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'f': return '\f';
    case 'v': return '\v';
    case 'e': return '\x1B';
    case '\\':
    case '$': return letter;
    default: return letter == quote ? quote : '\0';
    }
}

/* Just after a backslash that is not the last character. */
static void decode_escape(Unescaper *unescaper, EscapeCursor *cursor)
{
    char letter = *cursor->in;
    char next = cursor->in + 1 < cursor->end ? cursor->in[1] : '\0';
    char simple = simple_escape(letter, unescaper->quote);
    if (simple) {
        cursor->in++;
        *cursor->out++ = simple;
    } else if (ascii_lower(letter) == 'x' && char_digit_value(next) < 16) {
        cursor->in++;
        char byte = (char)take_digits(cursor, 16, 2);
        *cursor->out++ = byte;
    } else if (letter == 'u' && next == '{') {
        cursor->in++;
        unescaper->error = decode_code_point(cursor);
    } else if (char_digit_value(letter) < 8) {
        decode_octal(unescaper, cursor);
    } else {
        *cursor->out++ = '\\';
    }
}

Span literal_unescape(Unescaper *unescaper, Span body)
{
    if (!memchr(body.data, '\\', body.length))
        return body;
    char *decoded = arena_alloc(unescaper->arena, body.length);
    EscapeCursor cursor = {body.data, body.data + body.length, decoded};
    while (cursor.in < cursor.end && !unescaper->error) {
        char c = *cursor.in++;
        bool is_last = cursor.in == cursor.end;
        if (c == '\\' && !is_last) {
            decode_escape(unescaper, &cursor);
            continue;
        }
        *cursor.out++ = c;
        unescaper->line += c == '\n' || (c == '\r' && (is_last || *cursor.in != '\n'));
    }
    return (Span){decoded, (size_t)(cursor.out - decoded)};
}

// clang-format off
#define WORD(text) {text, sizeof(text) - 1}
#define OUTDATED(text, kind, canonical) \
    {WORD(text), kind, "Non-canonical cast (" text ") is deprecated, use the (" canonical ") cast instead"}
// clang-format on

static const CastSpelling casts[] = {
    {WORD("int"), T_INT_CAST},
    {WORD("string"), T_STRING_CAST},
    {WORD("array"), T_ARRAY_CAST},
    {WORD("bool"), T_BOOL_CAST},
    {WORD("float"), T_DOUBLE_CAST},
    {WORD("object"), T_OBJECT_CAST},
    {WORD("void"), T_VOID_CAST},
    {WORD("unset"), T_UNSET_CAST},
    OUTDATED("integer", T_INT_CAST, "int"),
    OUTDATED("double", T_DOUBLE_CAST, "float"),
    OUTDATED("boolean", T_BOOL_CAST, "bool"),
    OUTDATED("binary", T_STRING_CAST, "string"),
    {WORD("real"), T_DOUBLE_CAST, "The (real) cast has been removed, use (float) instead", true},
};

const CastSpelling *literal_cast(Span word)
{
    for (size_t i = 0; i < COUNT_OF(casts); i++)
        if (casts[i].word.length == word.length && span_equal_folded(casts[i].word, word))
            return &casts[i];
    return NULL;
}
