#include "ext/standard/encoding/utf8.h"

#include "base/chars.h"
#include "ext/standard/encoding/encoding.stub.h"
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

static bool is_valid_by_characters(const char *at, const char *end)
{
    while (at < end) {
        if (utf8_decode_next(&at, end) == BAD_CHARACTER)
            return false;
    }
    return true;
}

/*
 * Whether a byte is right depends on the three before it alone: it must be a continuation byte just if one of
 * them leads a character that reaches it, and after four of the leads its range is narrower. This defines a
 * function that checks whole vectors from `at`, which has three bytes before it, and gives where they end, or
 * NULL.
 */
#define DEFINE_VECTOR_CHECK(name, size, attributes) \
    static attributes const char *name(const char *at, \
                                       const char *end) /* NOLINT(bugprone-macro-parentheses) */ \
    { \
        typedef unsigned char Bytes __attribute__((vector_size(size), aligned(1))); \
        typedef signed char Marks __attribute__((vector_size(size))); \
        Marks wrong = {0}; \
        for (; end - at >= (size); at += (size)) { \
            Bytes own = *(const Bytes *)at, last = *(const Bytes *)(at - 1); \
            Marks is_due = \
                (last >= 0xC0) | (*(const Bytes *)(at - 2) >= 0xE0) | (*(const Bytes *)(at - 3) >= 0xF0); \
            Marks below_a0 = (Marks)own < (signed char)0xA0, below_90 = (Marks)own < (signed char)0x90; \
            wrong |= (is_due ^ ((Marks)own < (signed char)0xC0)) | ((own & 0xFE) == 0xC0) | (own >= 0xF5) | \
                     (last == (((Bytes)below_a0 & (0xE0 ^ 0xED)) ^ 0xED)) | \
                     (last == (((Bytes)below_90 & (0xF0 ^ 0xF4)) ^ 0xF4)); \
        } \
        uint64_t any = 0; \
        for (size_t i = 0; i < (size); i += sizeof(any)) \
            any |= bytes_load64((const char *)&wrong + i); \
        return any ? NULL : at; \
    }

DEFINE_VECTOR_CHECK(check_lanes, LANE_COUNT, )
#ifdef __x86_64__
DEFINE_VECTOR_CHECK(check_wide_lanes, 32, __attribute__((target("avx2"))))
DEFINE_VECTOR_CHECK(check_widest_lanes, 64, __attribute__((target("avx512bw"))))
#endif

static const char *check_vectors(const char *at, const char *end)
{
#ifdef __x86_64__
    if (end - at >= 256 && __builtin_cpu_supports("avx512vbmi"))
        at = check_widest_lanes(at, end);
    if (at && end - at >= 64 && __builtin_cpu_supports("avx2"))
        at = check_wide_lanes(at, end);
#endif
    return at ? check_lanes(at, end) : NULL;
}

/* A chunk at a time, so that binary data is refused early and stretches of ASCII are only scanned. */
bool utf8_is_valid(Span text)
{
    enum { LOOK_BACK = UTF8_MAX_BYTES - 1, CHUNK = 2048 };
    const char *end = span_end(text);
    const char *at = text.data;
    while ((at += span_ascii_prefix(span_between(at, end))) < end) {
        if (end - at < 2 * LANE_COUNT)
            return is_valid_by_characters(at, end);
        if (at - text.data < LOOK_BACK) {
            if (utf8_decode_multibyte(&at, end) == BAD_CHARACTER)
                return false;
            continue;
        }
        at = check_vectors(at, at + MIN(end - at, CHUNK));
        if (!at)
            return false;
        while (utf8_is_continuation(*--at)) /* the last character may be cut off, so it comes again */
            continue;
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
