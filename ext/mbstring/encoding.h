/*
 * Encodings. The functions of mbstring work on UTF-8, and text in any other encoding is converted on
 * its way in and out. In between, each invalid character is the byte BAD_BYTE, which UTF-8 never uses.
 * What UCS-2 and UCS-4 allow beyond Unicode is there too: surrogates as their three bytes, and larger numbers
 * as HUGE_LEAD and six continuation bytes.
 */
#pragma once

#include "base/chars.h"
#include "ext/standard/encoding/utf8.h"

#define BAD_BYTE '\xFF'
#define HUGE_LEAD '\xFE'

enum { MAX_ENCODINGS = 96 };

typedef struct Codec Codec;
typedef struct CharacterSet CharacterSet;

extern const Codec utf8_codec, ascii_codec, latin1_codec, code_page_codec, ucs_codec, utf16_codec,
    utf32_codec, utf7_codec, multibyte_codec, japanese_codec, korean_codec, hz_codec, base64_codec,
    quoted_codec, uu_codec, html_codec;

/* What makes a character of a multibyte encoding longer than two bytes. */
typedef enum LongForm { NEVER_LONG, LONG_AFTER_8F, LONG_AFTER_8E, LONG_BEFORE_DIGIT } LongForm;

/* ORDER_MARKED is big-endian unless a byte order mark says otherwise. */
typedef enum ByteOrder { ORDER_BIG, ORDER_LITTLE, ORDER_MARKED } ByteOrder;

typedef struct Encoding {
    const char *name; /* followed, after each NUL, by an alias; see name_list_has */
    const char *mime_name;
    const Codec *codec;
    uint8_t width; /* the bytes of every character, or zero if they differ */
    bool extends_ascii;
    uint8_t variant; /* within its codec */
    ByteOrder order;
    CharacterSet *charset;
    const char *
        leads; /* the first and last of each range of bytes that start a longer character; NULL as in UTF-8 */
    LongForm long_form;
} Encoding;

/* NULL if there is none. */
const Encoding *encoding_named(Span name);
const Encoding *encoding_at(size_t index);
size_t encoding_count(void);
const Encoding *encoding_utf8(void);
/* That of the argument at `position`, or the internal one for NULL. NULL if it threw. */
const Encoding *encoding_argument(const String *name, uint32_t position);

static inline bool encoding_is_utf8(const Encoding *encoding)
{
    return encoding->codec == &utf8_codec;
}

/* Base64 and its kin, which stand for bytes rather than characters. */
static inline bool encoding_carries_bytes(const Encoding *encoding)
{
    return encoding->codec == &base64_codec || encoding->codec == &quoted_codec ||
           encoding->codec == &uu_codec;
}

/* Those and HTML's references, which escape a text that has some other encoding. PHP deprecates them. */
static inline bool encoding_is_escaping(const Encoding *encoding)
{
    return encoding_carries_bytes(encoding) || encoding->codec == &html_codec;
}

/* Whether a character's bytes depend on what came before. */
bool encoding_is_stateful(const Encoding *encoding);
/* Of the character, good or bad, that starts the bytes; for multibyte_codec. */
size_t multibyte_length(const Encoding *encoding, Span bytes);

/* To UTF-8, with BAD_BYTE. Valid UTF-8 is its own result. */
String *encoding_decode(const Encoding *encoding, String *bytes);
/* From that form, with the request's substitute for what is bad or has no place. Takes `text`. */
String *encoding_encode(const Encoding *encoding, String *text);
/* False if it has no such character. */
bool encoding_append(const Encoding *encoding, StringBuilder *bytes, uint32_t code);
bool encoding_is_valid(const Encoding *encoding, String *bytes);

/* The rules for writing, which for a few encodings are stricter than those for reading. */
bool encoding_is_well_formed(const Encoding *encoding, const String *bytes);
String *encoding_convert(const Encoding *to, const Encoding *from, String *bytes);

void text_append_rare_code(StringBuilder *text, uint32_t code);
uint32_t text_next_beyond_ascii(const char **cursor);

/* Appends to decoded text a character, or BAD_CHARACTER. */
static inline void text_append_code(StringBuilder *text, uint32_t code)
{
    if (code < 0x80)
        builder_append_char(text, (char)code);
    else if (code <= UNICODE_MAX)
        builder_append_utf8(text, code);
    else
        text_append_rare_code(text, code);
}

/* Reads one of those from decoded text. */
static inline uint32_t text_next(const char **cursor)
{
    return **cursor & 0x80 ? text_next_beyond_ascii(cursor) : (unsigned char)*(*cursor)++;
}

/* The full-width form of a half-width katakana, with the sound mark that it takes from `rest`. */
uint32_t widen_katakana(uint32_t code, Span *rest);
/* In decoded text: the end of the first `count` characters, or of the text; and the number of characters. */
const char *text_skip(Span text, size_t count);

static inline size_t text_length(Span text)
{
    return utf8_count(text);
}
