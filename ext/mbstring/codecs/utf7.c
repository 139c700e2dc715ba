/* UTF-7 (RFC 2152), and its variant for IMAP's folder names (RFC 3501): ASCII with runs of UTF-16 in Base64.
 */
#include "ext/mbstring/codecs/codec.h"

static bool is_imap(const Encoding *encoding)
{
    return encoding->variant;
}

static const char *digits_of(const Encoding *encoding)
{
    return is_imap(encoding) ? BASE64_LETTERS "+," : BASE64_LETTERS "+/";
}

static bool is_one_of(uint32_t code, const char *set)
{
    return code && code < 0x80 && strchr(set, (int)code);
}

static bool ends_run_by_itself(uint32_t code)
{
    return is_one_of(code, " \t\r\n'(),.:?");
}

static bool is_written_directly(const Encoding *encoding, uint32_t code)
{
    if (is_imap(encoding))
        return code >= ' ' && code <= '~';
    return !code || is_one_of(code, BASE64_LETTERS "/-") || ends_run_by_itself(code);
}

static bool may_stand_directly(const Encoding *encoding, unsigned char byte)
{
    return is_written_directly(encoding, byte) || is_one_of(byte, "!\"#$%&*+;<=>@[]^_`|{}");
}

/* `high` is the surrogate that waits for its other half, or zero. */
static void take_unit(const Encoding *encoding, StringBuilder *text, uint32_t *high, uint32_t unit)
{
    bool is_low = (unit & ~0x3FFU) == LOW_SURROGATES;
    if (*high)
        text_append_code(text, is_low ? join_surrogates(*high, unit) : BAD_CHARACTER);
    if ((is_low && !*high) || (is_imap(encoding) && unit != '&' && is_written_directly(encoding, unit)))
        builder_append_char(text, BAD_BYTE);
    else if (!unicode_is_surrogate(unit))
        text_append_code(text, unit);
    *high = (unit & ~0x3FFU) == HIGH_SURROGATES ? unit : 0;
}

static const char *decode_run(const Encoding *encoding, const char *at, const char *end, StringBuilder *text)
{
    const char *digits = digits_of(encoding);
    uint32_t bits = 0, bit_count = 0, high = 0;
    for (; at < end && is_one_of((unsigned char)*at, digits); at++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *at) - digits);
        if ((bit_count += 6) >= 16)
            take_unit(encoding, text, &high, bits >> (bit_count -= 16) & 0xFFFF);
    }
    bool is_closed = at < end && *at == '-';
    if (high || bit_count >= 6 || bits & ((1U << bit_count) - 1) || (is_imap(encoding) && !is_closed))
        builder_append_char(text, BAD_BYTE);
    if (is_imap(encoding) && high && bit_count && at == end)
        builder_append_char(text, BAD_BYTE);
    return at + (is_closed || (is_imap(encoding) && at < end));
}

static void decode_utf7(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    char shift = is_imap(encoding) ? '&' : '+';
    for (const char *at = bytes.data, *end = span_end(bytes); at < end;) {
        char c = *at++;
        if (c != shift)
            builder_append_char(
                text, (is_imap(encoding) ? is_written_directly(encoding, (unsigned char)c) : !(c & 0x80))
                          ? c
                          : BAD_BYTE);
        else if (at < end && *at == '-')
            builder_append_char(text, at++ [-1]);
        else
            at = decode_run(encoding, at, end, text);
    }
}

/* A run must not be empty, and some of ASCII belongs in one. */
static bool is_well_formed_utf7(const Encoding *encoding, Span bytes)
{
    const char *digits = digits_of(encoding);
    for (size_t i = 0; i < bytes.length && !is_imap(encoding); i++) {
        if (!may_stand_directly(encoding, (unsigned char)bytes.data[i]))
            return false;
        if (bytes.data[i] != '+' || i + 1 == bytes.length)
            continue;
        if (bytes.data[i + 1] != '-' && !is_one_of((unsigned char)bytes.data[i + 1], digits))
            return false;
        while (i + 1 < bytes.length && is_one_of((unsigned char)bytes.data[i + 1], digits))
            i++;
    }
    return true;
}

static void append_bits(Encoder *encoder, uint32_t bits, uint32_t count)
{
    encoder->bits = encoder->bits << count | bits;
    for (encoder->bit_count += count; encoder->bit_count >= 6;)
        builder_append_char(encoder->bytes,
                            digits_of(encoder->encoding)[encoder->bits >> (encoder->bit_count -= 6) & 63]);
}

static void leave_run(Encoder *encoder, bool needs_dash)
{
    if (encoder->bit_count)
        append_bits(encoder, 0, 6 - encoder->bit_count);
    if (encoder->state && needs_dash)
        builder_append_char(encoder->bytes, '-');
    encoder->state = false;
}

static bool encode_utf7(Encoder *encoder, uint32_t code)
{
    bool for_imap = is_imap(encoder->encoding);
    if (code > UNICODE_MAX)
        return false;
    if (is_written_directly(encoder->encoding, code)) {
        leave_run(encoder, for_imap || !ends_run_by_itself(code));
        builder_append(encoder->bytes, (Span){(char[]){(char)code, '-'}, code == '&' ? 2 : 1});
        return true;
    }
    if (!encoder->state)
        builder_append_char(encoder->bytes, for_imap ? '&' : '+');
    encoder->state = true;
    if (code >= FIRST_ASTRAL)
        append_bits(encoder, HIGH_SURROGATES | (code - FIRST_ASTRAL) >> 10, 16);
    append_bits(encoder, code >= FIRST_ASTRAL ? LOW_SURROGATES | (code & 0x3FF) : code, 16);
    return true;
}

static void finish_utf7(Encoder *encoder)
{
    leave_run(encoder, true);
}

const Codec utf7_codec = {decode_utf7, encode_utf7, finish_utf7, is_well_formed_utf7};
