/* Unicode's own encodings, and those of one byte per character. */
#include "ext/mbstring/codecs/codec.h"
#include "ext/standard/encoding/code_page.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

/* A run makes room for so many bytes of input at a time. */
enum { LONGEST_RUN = 4096 };

static void decode_utf8(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (const char *at = bytes.data; at < span_end(bytes);)
        text_append_code(text, utf8_decode_next(&at, span_end(bytes)));
}

static bool encode_utf8(Encoder *encoder, uint32_t code)
{
    if (code <= UNICODE_MAX)
        builder_append_utf8(encoder->bytes, code);
    return code <= UNICODE_MAX;
}

static void decode_ascii(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (size_t i = 0; i < bytes.length; i++)
        builder_append_char(text, bytes.data[i] & 0x80 ? BAD_BYTE : bytes.data[i]);
}

static bool append_byte_if(Encoder *encoder, bool has_byte, uint32_t byte)
{
    if (has_byte)
        builder_append_char(encoder->bytes, (char)byte);
    return has_byte;
}

static bool encode_ascii(Encoder *encoder, uint32_t code)
{
    return append_byte_if(encoder, code < 0x80, code);
}

static void decode_latin1(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (size_t i = 0; i < bytes.length; i++)
        text_append_code(text, (unsigned char)bytes.data[i]);
}

static bool encode_latin1(Encoder *encoder, uint32_t code)
{
    return append_byte_if(encoder, code < 0x100, code);
}

static const CodePage *code_page_of(const Encoding *encoding)
{
    static _Atomic(const CodePage *) pages[MAX_ENCODINGS];
    _Atomic(const CodePage *) *entry = &pages[encoding - encoding_at(0)];
    const CodePage *page = atomic_load_explicit(entry, memory_order_acquire);
    if (!page)
        *entry = page = code_page_named(encoding->name);
    return page;
}

/* As browsers do, Windows-1252 reads its five unassigned bytes as Latin-1's controls. */
static bool is_spare_control(const Encoding *encoding, uint32_t code)
{
    return encoding->variant && code >= 0x80 && code < 0xA0 &&
           code_page_of(encoding)->codes[code - 0x80] == BAD_CHARACTER;
}

static void decode_code_page(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    const CodePage *page = code_page_of(encoding);
    for (size_t i = 0; i < bytes.length; i++) {
        uint32_t code = code_page_decode(page, bytes.data[i]), byte = (unsigned char)bytes.data[i];
        text_append_code(text, code == BAD_CHARACTER && is_spare_control(encoding, byte) ? byte : code);
    }
}

static bool encode_code_page(Encoder *encoder, uint32_t code)
{
    int byte = code < 0x80 || is_spare_control(encoder->encoding, code)
                   ? (int)code
                   : code_page_encode(code_page_of(encoder->encoding), code);
    return append_byte_if(encoder, byte >= 0, (uint32_t)byte);
}

static size_t unit_size(const Encoding *encoding)
{
    return encoding->width ? encoding->width : 2;
}

static uint32_t load_unit(const char *from, size_t size, bool is_little)
{
    uint32_t unit = load_big_endian(from, size);
    return is_little ? __builtin_bswap32(unit) >> (32 - 8 * size) : unit;
}

/* UCS-2 and UCS-4 take any number for a character. */
static void decode_units(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    size_t size = unit_size(encoding);
    bool is_little = encoding->order == ORDER_LITTLE;
    size_t at = 0;
    if (encoding->order == ORDER_MARKED && bytes.length >= size) {
        is_little = load_unit(bytes.data, size, true) == BYTE_ORDER_MARK;
        at = load_unit(bytes.data, size, is_little) == BYTE_ORDER_MARK ? size : 0;
    }
    for (; at + size <= bytes.length; at += size) {
        uint32_t code = load_unit(bytes.data + at, size, is_little);
        if (encoding->codec == &utf16_codec && (code & ~0x3FFU) == HIGH_SURROGATES &&
            at + 2 * size <= bytes.length) {
            uint32_t low = load_unit(bytes.data + at + size, size, is_little);
            if ((low & ~0x3FFU) == LOW_SURROGATES) {
                code = join_surrogates(code, low);
                at += size;
            }
        }
        bool is_bad = encoding->codec != &ucs_codec && (code > UNICODE_MAX || unicode_is_surrogate(code));
        text_append_code(text, is_bad ? BAD_CHARACTER : code);
    }
    if (at < bytes.length)
        builder_append_char(text, BAD_BYTE);
}

static bool append_unit(const Encoder *encoder, uint32_t unit)
{
    size_t size = unit_size(encoder->encoding);
    char *to = builder_reserve(encoder->bytes, size);
    for (size_t i = 0; i < size; i++)
        to[i] = (char)(unit >> 8 * (encoder->encoding->order == ORDER_LITTLE ? i : size - 1 - i));
    encoder->bytes->length += size;
    return true;
}

static bool encode_ucs(Encoder *encoder, uint32_t code)
{
    return (code < FIRST_ASTRAL || encoder->encoding->width == 4) && append_unit(encoder, code);
}

static bool encode_utf16(Encoder *encoder, uint32_t code)
{
    if (code < FIRST_ASTRAL)
        return append_unit(encoder, code);
    return code <= UNICODE_MAX && append_unit(encoder, HIGH_SURROGATES | (code - FIRST_ASTRAL) >> 10) &&
           append_unit(encoder, LOW_SURROGATES | (code & 0x3FF));
}

static bool encode_utf32(Encoder *encoder, uint32_t code)
{
    return code <= UNICODE_MAX && append_unit(encoder, code);
}

enum { WIDENED_AT_ONCE = 8 };

/* Writes that many bytes as units of 16 bits, if they are all ASCII. */
ALWAYS_INLINE bool widen_ascii(char *to, const unsigned char *from, bool is_little)
{
    typedef uint8_t Bytes __attribute__((vector_size(WIDENED_AT_ONCE)));
    typedef uint16_t Units __attribute__((vector_size(2 * WIDENED_AT_ONCE)));
    uint64_t word;
    memcpy(&word, from, sizeof(word));
    if (word & 0x8080808080808080U)
        return false;
    Units units = __builtin_convertvector((Bytes)word, Units) << (is_little ? 0 : 8);
    memcpy(to, &units, sizeof(units));
    return true;
}

/* From valid UTF-8. False at a character beyond U+FFFF, or at the mark of a bad one. */
ALWAYS_INLINE bool take_basic_character(const unsigned char **next, uint32_t *code)
{
    const unsigned char *at = *next;
    if (*at < 0x80) {
        *code = *at;
        *next += 1;
    } else if (*at < 0xE0) {
        *code = (*at & 0x1FU) << 6 | (at[1] & 0x3F);
        *next += 2;
    } else if (*at < 0xF0) {
        *code = (*at & 0x0FU) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3F);
        *next += 3;
    }
    return *at < 0xF0;
}

/* Characters up to U+FFFF, which are one unit each. */
ALWAYS_INLINE void encode_units(Encoder *encoder, size_t size, bool is_little)
{
    const unsigned char *at = (const unsigned char *)encoder->rest.data;
    const unsigned char *end = at + MIN(encoder->rest.length, LONGEST_RUN);
    char *start = builder_reserve(encoder->bytes, (size_t)(end - at) * size), *to = start;
    while (at < end && *at < 0xF0) {
        if (size == 2 && end - at >= WIDENED_AT_ONCE && widen_ascii(to, at, is_little)) {
            at += WIDENED_AT_ONCE;
            to += WIDENED_AT_ONCE * size;
            continue;
        }
        const unsigned char *stop = at + MIN(end - at, WIDENED_AT_ONCE);
        for (uint32_t code; at < stop && take_basic_character(&at, &code); to += size) {
            uint32_t unit = is_little ? code : __builtin_bswap32(code) >> (32 - 8 * size);
            memcpy(to, &unit, size);
        }
    }
    encoder->bytes->length += (size_t)(to - start);
    encoder->rest = span_between((const char *)at, span_end(encoder->rest));
}

static void encode_unit_run(Encoder *encoder)
{
    bool is_little = encoder->encoding->order == ORDER_LITTLE;
    if (unit_size(encoder->encoding) == 2)
        is_little ? encode_units(encoder, 2, true) : encode_units(encoder, 2, false);
    else
        is_little ? encode_units(encoder, 4, true) : encode_units(encoder, 4, false);
}

/* Characters below `limit`, which is 0x80 or 0x100, as the bytes of their numbers. */
ALWAYS_INLINE void encode_bytes(Encoder *encoder, unsigned limit)
{
    const unsigned char *at = (const unsigned char *)encoder->rest.data;
    const unsigned char *end = at + MIN(encoder->rest.length, LONGEST_RUN);
    char *start = builder_reserve(encoder->bytes, (size_t)(end - at)), *to = start;
    while (at < end) {
        if (*at < 0x80) {
            *to++ = (char)*at++;
        } else if (*at < (0xC0 | limit >> 6)) {
            *to++ = (char)(at[0] << 6 | (at[1] & 0x3F));
            at += 2;
        } else {
            break;
        }
    }
    encoder->bytes->length += (size_t)(to - start);
    encoder->rest = span_between((const char *)at, span_end(encoder->rest));
}

static void encode_ascii_run(Encoder *encoder)
{
    encode_bytes(encoder, 0x80);
}

static void encode_latin1_run(Encoder *encoder)
{
    encode_bytes(encoder, 0x100);
}

const Codec utf8_codec = {decode_utf8, encode_utf8};
const Codec ascii_codec = {decode_ascii, encode_ascii, .encode_run = encode_ascii_run};
const Codec latin1_codec = {decode_latin1, encode_latin1, .encode_run = encode_latin1_run};
const Codec code_page_codec = {decode_code_page, encode_code_page, .encode_run = encode_ascii_run};
const Codec ucs_codec = {decode_units, encode_ucs, .encode_run = encode_unit_run};
const Codec utf16_codec = {decode_units, encode_utf16, .encode_run = encode_unit_run};
const Codec utf32_codec = {decode_units, encode_utf32, .encode_run = encode_unit_run};
