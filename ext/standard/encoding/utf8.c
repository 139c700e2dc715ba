#include "ext/standard/encoding/utf8.h"

#include "ext/standard/encoding/encoding.stub.h"
#include "ext/standard/string/chars.h"
#include "ext/standard/string/lanes.h"

uint32_t utf8_decode_multibyte(const char **cursor, const char *end)
{
    unsigned lead = (unsigned char)*(*cursor)++;
    if (lead < 0xC2 || lead > 0xF4)
        return BAD_CHARACTER;
    int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    /* The second byte's range is what rules out overlong forms, surrogates and codes too high. */
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    uint32_t code = lead & (0x3FU >> following);
    for (; following > 0; following--, least = 0x80, most = 0xBF) {
        if (*cursor == end || (unsigned char)**cursor < least || (unsigned char)**cursor > most)
            return BAD_CHARACTER;
        code = code << 6 | (*(*cursor)++ & 0x3F);
    }
    return code;
}

static bool could_start_character(char c)
{
    return (unsigned char)c < 0x80 || ((unsigned char)c >= 0xC2 && (unsigned char)c <= 0xF4);
}

uint32_t utf8_decode_greedily(const char **cursor, const char *end)
{
    const char *start = *cursor;
    uint32_t code = utf8_decode_next(cursor, end);
    if (code == BAD_CHARACTER && could_start_character(*start)) {
        unsigned lead = (unsigned char)*start;
        ptrdiff_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        while (*cursor < end && *cursor - start < length && !could_start_character(**cursor))
            ++*cursor;
    }
    return code;
}

size_t utf8_encode_into(char *to, uint32_t code)
{
    if (code < 0x80) {
        *to = (char)code;
        return 1;
    }
    size_t length = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        to[i] = (char)(0x80 | (code & 0x3F));
    to[0] = (char)(0xF00 >> length | code);
    return length;
}

bool utf8_is_valid(Span text)
{
    const char *end = span_end(text);
    for (const char *at = text.data; at < end;) {
        if ((unsigned char)*at < 0x80)
            at += span_ascii_prefix(span_between(at, end));
        else if (utf8_decode_multibyte(&at, end) == BAD_CHARACTER)
            return false;
    }
    return true;
}

size_t utf8_count(Span text)
{
    size_t continuations = 0;
    size_t at = 0;
    for (; at + 8 <= text.length; at += 8) {
        uint64_t word = bytes_load64(text.data + at);
        continuations += ((word & ~(word << 1)) >> 7 & 0x0101010101010101U) * 0x0101010101010101U >> 56;
    }
    for (; at < text.length; at++)
        continuations += utf8_is_continuation(text.data[at]);
    return text.length - continuations;
}

Value php_utf8_encode(String *string)
{
    StringBuilder text = {0};
    for (size_t i = 0; i < string->length; i++)
        builder_append_utf8(&text, (unsigned char)string->data[i]);
    return value_string(builder_finish(&text));
}

Value php_utf8_decode(String *string)
{
    StringBuilder text = {0};
    char *start = builder_reserve(&text, string->length), *to = start;
    const char *end = string->data + string->length;
    for (const char *at = string->data; at < end;) {
        uint32_t code = *at & 0x80 ? utf8_decode_greedily(&at, end) : (uint32_t)*at++;
        *to++ = (char)(code > 0xFF ? '?' : code);
    }
    text.length = (size_t)(to - start);
    return value_string(builder_finish(&text));
}
