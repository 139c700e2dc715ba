/* Base64, quoted-printable, uuencode and HTML's references, which mbstring counts as encodings. The first
 * three carry bytes, which stand here as the characters of Latin-1. */
#include "ext/mbstring/codecs/codec.h"
#include "ext/standard/html/entities.h"

enum { BASE64_LINE = 76, QUOTED_LINE = 72 };

static const char base64_digits[] = BASE64_LETTERS "+/";

static void decode_base64(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        const char *digit = bytes.data[i] ? strchr(base64_digits, bytes.data[i]) : NULL;
        if (!digit && !(bytes.data[i] && strchr("\r\n \t=", bytes.data[i])))
            builder_append_char(text, BAD_BYTE);
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - base64_digits);
        if ((bit_count += 6) >= 8)
            text_append_code(text, bits >> (bit_count -= 8) & 0xFF);
    }
}

/* The state is the column. */
static void append_base64_group(Encoder *encoder)
{
    if (encoder->state == BASE64_LINE)
        builder_append(encoder->bytes, SPAN("\r\n"));
    encoder->state = encoder->state % BASE64_LINE + 4;
    uint32_t bits = encoder->bits << (24 - encoder->bit_count);
    for (uint32_t done = 0; done < 24; done += 6)
        builder_append_char(encoder->bytes,
                            done < encoder->bit_count ? base64_digits[bits >> (18 - done) & 63] : '=');
    encoder->bit_count = 0;
}

static bool encode_base64(Encoder *encoder, uint32_t code)
{
    encoder->bits = encoder->bits << 8 | (code & 0xFF);
    if ((encoder->bit_count += 8) == 24)
        append_base64_group(encoder);
    return true;
}

static void finish_base64(Encoder *encoder)
{
    if (encoder->bit_count)
        append_base64_group(encoder);
}

static void decode_quoted(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (const char *at = bytes.data, *end = span_end(bytes); at < end;) {
        bool is_escape = at[0] == '=' && end - at > 1;
        if (is_escape && end - at > 2 && char_is_hex(at[1]) && char_is_hex(at[2])) {
            text_append_code(text, (unsigned char)hex_pair_value(at + 1));
            at += 3;
        } else if (is_escape && (at[1] == '\n' || (at[1] == '\r' && end - at > 2))) {
            at += at[1] == '\r' && at[2] == '\n' ? 3 : 2;
        } else {
            for (ptrdiff_t count = !is_escape ? 1 : char_is_hex(at[1]) ? MIN(end - at, 3) : 2; count--;)
                text_append_code(text, (unsigned char)*at++);
        }
    }
}

static bool encode_quoted(Encoder *encoder, uint32_t code)
{
    if (code == '\r' && span_starts_with(encoder->rest, SPAN("\n")))
        return true;
    if (!code || code == '\r' || code == '\n') {
        builder_append(encoder->bytes, code ? SPAN("\r\n") : SPAN("\0"));
        encoder->state = 0;
        return true;
    }
    if (encoder->state >= QUOTED_LINE) {
        builder_append(encoder->bytes, SPAN("=\r\n"));
        encoder->state = 0;
    }
    bool is_plain = code < 0x80 && code != '=';
    builder_printf(encoder->bytes, is_plain ? "%c" : "=%02X", code & 0xFF);
    encoder->state += is_plain ? 1 : 3;
    return true;
}

static uint32_t uu_value(char c)
{
    return (uint32_t)(c - ' ') & 63;
}

static void decode_uu(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    const char *end = span_end(bytes);
    const char *at = memmem(bytes.data, bytes.length, "begin ", strlen("begin "));
    while (at && (at = memchr(at, '\n', (size_t)(end - at))) && end - at > 2) {
        uint32_t count = uu_value(at[1]);
        for (at += 2; count && end - at >= 4; at += 4) {
            uint32_t bits =
                uu_value(at[0]) << 18 | uu_value(at[1]) << 12 | uu_value(at[2]) << 6 | uu_value(at[3]);
            for (int shift = 16; shift >= 0 && count; shift -= 8, count--)
                text_append_code(text, bits >> shift & 0xFF);
        }
    }
}

static void append_uu_line(StringBuilder *bytes, const unsigned char *line, size_t count)
{
    builder_append_char(bytes, (char)(' ' + count));
    for (size_t i = 0; i < count; i += 3) {
        uint32_t bits = (uint32_t)(line[i] << 16 | line[i + 1] << 8 | line[i + 2]);
        for (int shift = 18; shift >= 0; shift -= 6)
            builder_append_char(bytes, bits >> shift & 63 ? (char)(' ' + (bits >> shift & 63)) : '`');
    }
    builder_append_char(bytes, '\n');
}

static bool encode_uu(Encoder *encoder, uint32_t code)
{
    enum { LINE_BYTES = 45 };
    unsigned char line[LINE_BYTES] = {(unsigned char)code};
    size_t count = 1;
    const char *at = encoder->rest.data, *end = span_end(encoder->rest);
    while (count < LINE_BYTES && at < end)
        line[count++] = (unsigned char)text_next(&at);
    encoder->rest = span_between(at, end);
    if (!encoder->state++)
        builder_append_chars(encoder->bytes, "begin 0644 filename\n");
    append_uu_line(encoder->bytes, line, count);
    return true;
}

/* Unlike in HTML, any number up to Unicode's last is a character. */
static const char *decode_reference(Span bytes, StringBuilder *text)
{
    const char *at = bytes.data + 2;
    if (!span_starts_with(bytes, SPAN("&#"))) {
        Reference reference = reference_parse(bytes, DOCTYPE_HTML4);
        text_append_code(text, reference.length ? reference.codes[0] : '&');
        return bytes.data + MAX(reference.length, 1);
    }
    unsigned base = at < span_end(bytes) && ascii_lower(*at) == 'x' ? 16 : 10;
    const char *digits = at += base == 16;
    uint32_t code = 0;
    for (; at < span_end(bytes) && char_digit_value(*at) < base && code <= UNICODE_MAX; at++)
        code = code * base + char_digit_value(*at);
    bool is_whole = at > digits && at < span_end(bytes) && *at == ';' && code <= UNICODE_MAX;
    text_append_code(text, is_whole ? code : '&');
    return is_whole ? at + 1 : bytes.data + 1;
}

static void decode_html(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (const char *at = bytes.data; at < span_end(bytes);) {
        if (*at == '&')
            at = decode_reference(span_between(at, span_end(bytes)), text);
        else
            text_append_code(text, (unsigned char)*at++);
    }
}

static bool encode_html(Encoder *encoder, uint32_t code)
{
    const Entity *entity = code < 0x80 ? NULL : entity_for(DOCTYPE_HTML4, code, 0);
    if (code < 0x80)
        builder_append_char(encoder->bytes, (char)code);
    else if (entity)
        builder_printf(encoder->bytes, "&%s;", entity->name);
    else
        builder_printf(encoder->bytes, "&#%u;", code);
    return true;
}

const Codec base64_codec = {decode_base64, encode_base64, finish_base64};
const Codec quoted_codec = {decode_quoted, encode_quoted};
const Codec uu_codec = {decode_uu, encode_uu};
const Codec html_codec = {decode_html, encode_html};
