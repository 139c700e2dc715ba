/* The character sets that the HTML functions know. */
#pragma once

#include "ext/standard/encoding/code_page.h"

/* Of the last four only the byte structure is known, so they get no entities beyond ASCII. */
typedef enum CharsetKind {
    CHARSET_UTF8,
    CHARSET_LATIN1,
    CHARSET_CODE_PAGE,
    CHARSET_BIG5,
    CHARSET_GB2312,
    CHARSET_SHIFT_JIS,
    CHARSET_EUC_JP,
} CharsetKind;

typedef struct Charset {
    CharsetKind kind;
    const CodePage *page;
} Charset;

/* NULL or empty for the default. An unknown one warns, and is UTF-8. */
Charset charset_named(const String *name);

static inline bool charset_maps_to_unicode(Charset charset)
{
    return charset.kind < CHARSET_BIG5;
}

/* What charset_decode gives for a valid character whose Unicode number it does not know. */
enum { UNMAPPED_CHARACTER = 0xFFFF };

uint32_t charset_decode(Charset charset, const char **cursor, const char *end);
/* False if it has no such character. */
bool charset_append(Charset charset, StringBuilder *text, uint32_t code);
