/*
 * Encodings. The functions of mbstring work on UTF-8, and text in any other encoding is converted on
 * its way in and out. In between, each invalid character is the byte BAD_BYTE, which UTF-8 never uses.
 */
#pragma once

#include "ext/standard/encoding/utf8.h"
#include "ext/standard/string/chars.h"

#define BAD_BYTE '\xFF'

typedef enum Codec {
    CODEC_UTF8,
    CODEC_ASCII,
    CODEC_LATIN1,
    CODEC_CODE_PAGE,
    CODEC_UCS2,
    CODEC_UTF16,
    CODEC_UTF32,
    CODEC_ICONV,
    CODEC_HTML,
    CODEC_BASE64,
} Codec;

/* ORDER_MARKED is big-endian unless a byte order mark says otherwise. */
typedef enum ByteOrder { ORDER_BIG, ORDER_LITTLE, ORDER_MARKED } ByteOrder;

typedef struct Encoding {
    const char *name; /* followed, after each NUL, by an alias; see name_list_has */
    const char *mime_name;
    Codec codec;
    ByteOrder order;
    const char *iconv_name;
} Encoding;

/* NULL if there is none. */
const Encoding *encoding_named(Span name);
const Encoding *encoding_at(size_t index);
const Encoding *encoding_utf8(void);
/* That of the argument at `position`, or the internal one for NULL. NULL if it threw. */
const Encoding *encoding_argument(const String *name, uint32_t position);

/* The bytes of every character, or zero if they differ. */
static inline size_t encoding_fixed_width(const Encoding *encoding)
{
    switch (encoding->codec) {
    case CODEC_ASCII:
    case CODEC_LATIN1:
    case CODEC_CODE_PAGE: return 1;
    case CODEC_UCS2: return 2;
    case CODEC_UTF32: return 4;
    default: return 0;
    }
}

static inline bool encoding_extends_ascii(const Encoding *encoding)
{
    return encoding->codec <= CODEC_CODE_PAGE;
}

/* To UTF-8, with BAD_BYTE. Valid UTF-8 is its own result. */
String *encoding_decode(const Encoding *encoding, String *bytes);
/* From that form, with the request's substitute for what is bad or has no place. Takes `text`. */
String *encoding_encode(const Encoding *encoding, String *text);
/* False if it has no such character. */
bool encoding_append(const Encoding *encoding, StringBuilder *bytes, uint32_t code);
bool encoding_is_valid(const Encoding *encoding, String *bytes);

/* Appends a character to decoded text, or BAD_BYTE if the number is none. */
void text_append_code(StringBuilder *text, uint32_t code);
/* In decoded text: the end of the first `count` characters, or of the text; and the number of characters. */
const char *text_skip(Span text, size_t count);

static inline size_t text_length(Span text)
{
    return utf8_count(text);
}
