/* Encodings in which a character's first byte tells its length: Shift JIS, EUC, Big5, GB and their kin. */
#include "ext/mbstring/codecs/charset.h"
#include "ext/mbstring/codecs/codec.h"

static bool is_lead(const Encoding *encoding, char byte)
{
    for (const char *range = encoding->leads; *range; range += 2) {
        if ((unsigned char)byte >= (unsigned char)range[0] && (unsigned char)byte <= (unsigned char)range[1])
            return true;
    }
    return false;
}

static bool is_upper_half(char byte)
{
    return (unsigned char)byte >= 0xA1 && (unsigned char)byte <= 0xFE;
}

static size_t four_byte_length(const char *at)
{
    return (unsigned char)at[2] >= 0x81 && (unsigned char)at[2] <= 0xFE ? 4 : 3;
}

size_t multibyte_length(const Encoding *encoding, Span bytes)
{
    const char *at = bytes.data;
    size_t length = 2;
    if (!(at[0] & 0x80))
        return 1;
    if (!encoding->leads) {
        utf8_decode_next(&at, span_end(bytes));
        return (size_t)(at - bytes.data);
    }
    if (bytes.length == 1 || !is_lead(encoding, at[0]))
        return 1;
    if (encoding->long_form == LONG_AFTER_8F && at[0] == '\x8F')
        length = 3;
    else if (encoding->long_form == LONG_AFTER_8E && at[0] == '\x8E' && is_upper_half(at[1]))
        length = bytes.length > 2 && is_upper_half(at[2]) ? 4 : 3;
    else if (encoding->long_form == LONG_BEFORE_DIGIT && char_is_digit(at[1]) && bytes.length > 2)
        length = four_byte_length(at);
    return MIN(length, bytes.length);
}

/* Some of these sets have other signs in the places of the backslash and the tilde. */
static bool is_plain(uint32_t code)
{
    return code < 0x80 && code != '\\' && code != '~';
}

static void decode_multibyte(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (size_t length; bytes.length; bytes = span_from(bytes, length)) {
        length = multibyte_length(encoding, bytes);
        uint32_t character = load_big_endian(bytes.data, length);
        if (is_plain(character))
            builder_append_char(text, (char)character);
        else
            charset_read(encoding->charset, character, text);
    }
}

static bool encode_multibyte(Encoder *encoder, uint32_t code)
{
    bool may_start_keycap = code == '#' || (code >= '0' && code <= '9');
    uint32_t bytes = is_plain(code) && !may_start_keycap
                         ? code
                         : charset_write(encoder->encoding->charset, code, &encoder->rest);
    if (code && (!bytes || (bytes > 0xFFFF && encoder->encoding->leads && !encoder->encoding->long_form)))
        return false;
    for (int shift = (31 - __builtin_clz(bytes | 1)) & ~7; shift >= 0; shift -= 8)
        builder_append_char(encoder->bytes, (char)(bytes >> shift));
    return true;
}

const Codec multibyte_codec = {decode_multibyte, encode_multibyte};
