/* The values that tokens spell: numbers, strings and casts. */
#pragma once

#include "base/arena.h"
#include "base/chars.h"
#include "vm/syntax/diagnostic.h"
#include "vm/syntax/lexer/token.h"

/* The base that `letter` chooses after a leading zero; 10 if it chooses none. */
static inline unsigned prefix_base(char letter)
{
    letter = ascii_lower(letter);
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

/* False if the integer is too large. An octal number is read up to its first 8 or 9. */
bool literal_integer(Span text, int64_t *value);
/* Whether a number is an integer with a leading zero and an 8 or 9. */
bool literal_is_bad_octal(Span text);
/* The value of a T_DNUMBER. */
double literal_float(Arena *arena, Span text);

/* `body` is what stands between the quotes. The result may be `body` itself. */
Span literal_single_quoted(Arena *arena, Span body);

/* Decodes backslash escapes, as in double quotes. */
typedef struct Unescaper {
    Arena *arena;
    SyntaxDiagnostics *warnings;
    char quote;        /* the one that a backslash escapes; NUL in a heredoc */
    uint32_t line;     /* in: where the text starts; out: where the error is */
    const char *error; /* out */
} Unescaper;

Span literal_unescape(Unescaper *unescaper, Span body);

typedef struct CastSpelling {
    Span word;
    TokenKind kind;
    const char *complaint; /* about an outdated spelling, or NULL */
    bool removed;
} CastSpelling;

/* The cast that a word in parentheses makes, or NULL. */
const CastSpelling *literal_cast(Span word);
