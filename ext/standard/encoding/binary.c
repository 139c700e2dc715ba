#include "ext/standard/encoding/binary.h"

#include "base/chars.h"
#include "ext/standard/encoding/base64_wide.h"
#include "ext/standard/encoding/encoding.stub.h"
#include "ext/standard/string/lanes.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string_builder.h"

/* Eight bytes as sixteen digits. */
ALWAYS_INLINE Lanes hex_digits(const char *from)
{
    typedef uint8_t Narrow __attribute__((vector_size(LANE_COUNT / 2)));
    typedef uint16_t Pairs __attribute__((vector_size(LANE_COUNT)));
    Pairs pairs = __builtin_convertvector((Narrow)bytes_load64(from), Pairs);
    Lanes nibbles = (Lanes)(pairs >> 4 | (pairs & 15) << 8);
    return nibbles + '0' + ((nibbles > 9) & ('a' - '9' - 1));
}

String *hex_encode(Span bytes)
{
    String *text = string_alloc(2 * bytes.length);
    size_t i = 0;
    for (; i + LANE_COUNT / 2 <= bytes.length; i += LANE_COUNT / 2) {
        Lanes digits = hex_digits(bytes.data + i);
        memcpy(text->data + 2 * i, &digits, LANE_COUNT);
    }
    for (; i < bytes.length; i++) {
        text->data[2 * i] = "0123456789abcdef"[(unsigned char)bytes.data[i] >> 4];
        text->data[2 * i + 1] = "0123456789abcdef"[bytes.data[i] & 15];
    }
    return text;
}

Value php_bin2hex(String *string)
{
    return value_string(hex_encode(string_span(string)));
}

Value php_hex2bin(String *string)
{
    if (string->length % 2) {
        builtin_warning("Hexadecimal input string must have an even length");
        return value_bool(false);
    }
    String *bytes = string_alloc(string->length / 2);
    for (size_t i = 0; i < bytes->length; i++) {
        const char *pair = string->data + 2 * i;
        if (!char_is_hex(pair[0]) || !char_is_hex(pair[1])) {
            string_release(bytes);
            builtin_warning("Input string must be hexadecimal string");
            return value_bool(false);
        }
        bytes->data[i] = hex_pair_value(pair);
    }
    return value_string(bytes);
}

const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Up to three bytes as 24 bits. */
ALWAYS_INLINE uint32_t load_group(const char *from, size_t count)
{
    const unsigned char *bytes = (const unsigned char *)from;
    return (uint32_t)bytes[0] << 16 | (count > 1 ? bytes[1] << 8 : 0) | (count > 2 ? bytes[2] : 0);
}

ALWAYS_INLINE void write_base64_group(char *to, const char *from, size_t count)
{
    uint32_t group = load_group(from, count);
    to[0] = base64_digits[group >> 18];
    to[1] = base64_digits[group >> 12 & 63];
    to[2] = count > 1 ? base64_digits[group >> 6 & 63] : '=';
    to[3] = count > 2 ? base64_digits[group & 63] : '=';
}

String *base64_encode(Span bytes)
{
    String *text = string_alloc((bytes.length + 2) / 3 * 4);
    size_t groups = base64_encode_wide(text->data, bytes);
    char *to = text->data + 4 * groups;
    size_t at = 3 * groups;
    for (; at + 3 <= bytes.length; at += 3, to += 4)
        write_base64_group(to, bytes.data + at, 3);
    if (at < bytes.length)
        write_base64_group(to, bytes.data + at, bytes.length - at);
    return text;
}

#define RUN_2(c, value) [c] = (value), [(c) + 1] = (value) + 1
#define RUN_10(c, value) \
    RUN_2(c, value), RUN_2((c) + 2, (value) + 2), RUN_2((c) + 4, (value) + 4), RUN_2((c) + 6, (value) + 6), \
        RUN_2((c) + 8, (value) + 8)
#define RUN_26(c, value) \
    RUN_10(c, value), RUN_10((c) + 10, (value) + 10), RUN_2((c) + 20, (value) + 20), \
        RUN_2((c) + 22, (value) + 22), RUN_2((c) + 24, (value) + 24)

enum { IS_DIGIT = 64 };

const uint8_t base64_values[256] = {RUN_26('A', IS_DIGIT), RUN_26('a', IS_DIGIT + 26),
                                    RUN_10('0', IS_DIGIT + 52), ['+'] = IS_DIGIT + 62, ['/'] = IS_DIGIT + 63};

int base64_digit_value(char c)
{
    return base64_values[(unsigned char)c] ? base64_values[(unsigned char)c] - IS_DIGIT : -1;
}

/* Decodes whole groups of four digits for as long as there are any; returns how many. */
static size_t decode_base64_groups(char *to, Span text)
{
    size_t groups = base64_decode_wide(to, text);
    const unsigned char *from = (const unsigned char *)text.data + 4 * groups;
    for (to += 3 * groups; groups < text.length / 4; groups++, from += 4, to += 3) {
        uint32_t a = base64_values[from[0]], b = base64_values[from[1]];
        uint32_t c = base64_values[from[2]], d = base64_values[from[3]];
        if (!(a & b & c & d & IS_DIGIT))
            break;
        to[0] = (char)(a << 2 | (b & 63) >> 4);
        to[1] = (char)(b << 4 | (c & 63) >> 2);
        to[2] = (char)(c << 6 | (d & 63));
    }
    return groups;
}

String *base64_decode(Span text, bool is_strict)
{
    String *bytes = string_alloc(text.length / 4 * 3 + 2);
    size_t groups = decode_base64_groups(bytes->data, text);
    size_t length = groups * 3;
    size_t digits = 0;
    size_t padding = 0;
    uint32_t bits = 0;
    bool is_clean = true;
    for (size_t at = groups * 4; at < text.length; at++) {
        char c = text.data[at];
        unsigned value = base64_values[(unsigned char)c];
        if (!value) {
            padding += c == '=';
            is_clean &= c == '=' || c == ' ' || c == '\t' || c == '\r' || c == '\n';
            continue;
        }
        is_clean &= !padding;
        bits = bits << 6 | (value & 63);
        if (digits++ % 4)
            bytes->data[length++] = (char)(bits >> (4 - digits % 4) % 4 * 2);
    }
    is_clean &= digits % 4 != 1 && (!padding || (padding <= 2 && (digits + padding) % 4 == 0));
    if (is_clean || !is_strict)
        return string_shrink(bytes, length);
    string_release(bytes);
    return NULL;
}

Value php_base64_encode(String *string)
{
    return value_string(base64_encode(string_span(string)));
}

Value php_base64_decode(String *string, bool strict)
{
    String *bytes = base64_decode(string_span(string), strict);
    return bytes ? value_string(bytes) : value_bool(false);
}

enum { QUOTED_LINE_LENGTH = 75 };

/* The columns to keep free after an escaped byte, so that no line ends inside a UTF-8 character. */
static size_t room_after(unsigned char byte)
{
    return byte <= 0x7F ? 0 : byte <= 0xDF ? 3 : byte <= 0xEF ? 6 : 9;
}

Value php_quoted_printable_encode(String *string)
{
    StringBuilder text = {0};
    size_t column = 0;
    for (size_t i = 0; i < string->length; i++) {
        unsigned char byte = (unsigned char)string->data[i];
        char following = string->data[i + 1];
        if (byte == '\r' && following == '\n') {
            builder_append(&text, SPAN("\r\n"));
            column = 0;
            i++;
            continue;
        }
        bool is_escaped = byte < ' ' || byte > '~' || byte == '=' || (byte == ' ' && following == '\r');
        size_t width = is_escaped ? 3 : 1;
        column += width;
        if (byte <= 0xF4 && column + room_after(byte) > QUOTED_LINE_LENGTH) {
            builder_append(&text, SPAN("=\r\n"));
            column = width;
        }
        char piece[3] = {(char)(is_escaped ? '=' : byte)};
        write_hex_upper(piece + 1, byte);
        builder_append(&text, (Span){piece, width});
    }
    return value_string(builder_finish(&text));
}

Value php_quoted_printable_decode(String *string)
{
    String *bytes = string_alloc(string->length);
    size_t length = 0;
    for (const char *at = string->data; *at;) {
        char c = *at++;
        const char *after = c == '=' ? at + strspn(at, " \t") : at;
        if (c == '=' && char_is_hex(at[0]) && char_is_hex(at[1])) {
            bytes->data[length++] = hex_pair_value(at);
            at += 2;
        } else if (c == '=' && (!*after || *after == '\r' || *after == '\n')) {
            at = after + (*after != '\0') + (after[0] == '\r' && after[1] == '\n');
        } else {
            bytes->data[length++] = c;
        }
    }
    return value_string(string_shrink(bytes, length));
}

enum { UU_LINE_BYTES = 45 };

static char uu_digit(size_t value)
{
    return (char)(value & 63 ? (value & 63) + ' ' : '`');
}

static unsigned uu_value(char digit)
{
    return (unsigned)(digit - ' ') & 63;
}

Value php_convert_uuencode(String *string)
{
    StringBuilder text = {0};
    for (size_t line = 0; line < string->length; line += UU_LINE_BYTES) {
        size_t count = MIN(string->length - line, UU_LINE_BYTES);
        builder_append_char(&text, uu_digit(count));
        for (size_t at = 0; at < count; at += 3) {
            uint32_t group = load_group(string->data + line + at, count - at);
            for (int shift = 18; shift >= 0; shift -= 6)
                builder_append_char(&text, uu_digit(group >> shift));
        }
        builder_append_char(&text, '\n');
    }
    builder_append(&text, SPAN("`\n"));
    return value_string(builder_finish(&text));
}

static Value refuse_uuencoded(void)
{
    builtin_warning("Argument #1 ($data) is not a valid uuencoded string");
    return value_bool(false);
}

Value php_convert_uudecode(String *string)
{
    if (!string->length)
        return refuse_uuencoded();
    StringBuilder bytes = {0};
    size_t count = UU_LINE_BYTES;
    for (size_t at = 0; at < string->length && count >= UU_LINE_BYTES; at++) {
        count = uu_value(string->data[at++]);
        if (at + (count + 2) / 3 * 4 > string->length) {
            builder_discard(&bytes);
            return refuse_uuencoded();
        }
        for (size_t done = 0; done < count; done += 3) {
            uint32_t group = 0;
            for (int i = 0; i < 4; i++)
                group = group << 6 | uu_value(string->data[at++]);
            char decoded[3] = {(char)(group >> 16), (char)(group >> 8), (char)group};
            builder_append(&bytes, (Span){decoded, MIN(count - done, 3)});
        }
    }
    return value_string(builder_finish(&bytes));
}
