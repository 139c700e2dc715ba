#include "vm/value/string.h"

#include "vm/request/diagnostics.h"
#include "vm/value/number.h"
#include "vm/value/short_text.h"
#include "vm/value/string_builder.h"

static void check_length(size_t length)
{
    if (LIKELY(length <= STRING_MAX_LENGTH))
        return;
    if (length > heap_limit())
        heap_exhausted(length < SIZE_MAX - STRING_OVERHEAD ? length + STRING_OVERHEAD : SIZE_MAX);
    raise_fatal("String size overflow: a string holds at most %zu bytes", STRING_MAX_LENGTH);
}

/* Also forgets all that was known about the bytes. */
ALWAYS_INLINE String *set_length(String *string, size_t length)
{
    string->header.flags = 0;
    string->length = (uint32_t)length;
    string->hash = 0;
    string->data[length] = '\0';
    return string;
}

String *string_alloc_large(size_t length)
{
    check_length(length);
    return set_length(counted_alloc(HEAP_STRING, length + STRING_OVERHEAD), length);
}

String *string_new(Span bytes)
{
    return string_of_span(bytes);
}

String *string_from_chars(const char *text)
{
    return string_new(span_of(text));
}

String *string_slice(String *string, size_t start, size_t length)
{
    return length == string->length ? string_retain(string)
                                    : string_of_part((Span){string->data + start, length});
}

String *string_shrink(String *string, size_t length)
{
    enum { TOLERATED_WASTE = 96 };
    size_t size = length + STRING_OVERHEAD;
    if (counted_size(&string->header) > size + size / 2 + TOLERATED_WASTE)
        string = counted_resize(&string->header, size - 1, size);
    return set_length(string, length);
}

String *string_resize(String *string, size_t length)
{
    if (string->header.count != 1) {
        String *copy = string_alloc(length);
        bytes_copy(copy->data, string->data, MIN(length, string->length));
        string_release(string);
        return copy;
    }
    if (length < string->length)
        return string_shrink(string, length);
    check_length(length);
    if (length + STRING_OVERHEAD > counted_size(&string->header))
        string = counted_resize(&string->header, sizeof(String) + string->length, length + STRING_OVERHEAD);
    return set_length(string, length);
}

String *string_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *string = string_vprintf(format, arguments);
    va_end(arguments);
    return string;
}

String *string_vprintf(const char *format, va_list arguments)
{
    StringBuilder builder = {0};
    builder_vprintf(&builder, format, arguments);
    return builder_finish(&builder);
}

String *string_concat(String *left, String *right)
{
    size_t left_length = left->length;
    size_t right_length = right->length;
    if (!left_length || !right_length)
        return string_retain(left_length ? left : right);
    if (left_length + right_length <= SHORT_TEXT_LONGEST)
        return short_text_to_string(short_text_join(short_text_of(left), short_text_of(right)));
    String *string = string_alloc(left_length + right_length);
    bytes_copy(string->data, left->data, left_length);
    bytes_copy(string->data + left_length, right->data, right_length);
    return string;
}

String *string_concat_spans(Span first, Span second, Span third)
{
    String *string = string_alloc(first.length + second.length + third.length);
    bytes_copy(string->data, first.data, first.length);
    bytes_copy(string->data + first.length, second.data, second.length);
    bytes_copy(string->data + first.length + second.length, third.data, third.length);
    return string;
}

/* Room counts against memory_limit, so a big string gets less of it. */
size_t string_grown_capacity(size_t length)
{
    enum { LEAST_GROWN = 64 - STRING_OVERHEAD, BIG = 1 << 20 };
    check_length(length);
    if (length < LEAST_GROWN / 2)
        return LEAST_GROWN;
    return MIN(length + (length < BIG ? length : heap_affordable(length / 2, 1)), STRING_MAX_LENGTH);
}

static NOINLINE String *append_by_moving(String *string, Span tail)
{
    if (!tail.length)
        return string;
    size_t old_length = string->length;
    size_t length = old_length + tail.length;
    bool tail_is_inside = (uintptr_t)tail.data - (uintptr_t)string->data < old_length;
    if (string->header.count == 1 && !tail_is_inside) {
        string = counted_resize(&string->header, sizeof(String) + old_length,
                                string_grown_capacity(length) + STRING_OVERHEAD);
        bytes_copy(string->data + old_length, tail.data, tail.length);
        return set_length(string, length);
    }
    enum { LEAST_JOINED = 32 - STRING_OVERHEAD };
    String *joined = string_alloc(MAX(length, (size_t)LEAST_JOINED));
    bytes_copy(joined->data, string->data, old_length);
    bytes_copy(joined->data + old_length, tail.data, tail.length);
    string_release(string);
    return set_length(joined, length);
}

String *string_append(String *string, Span tail)
{
    size_t old_length = string->length;
    size_t length = old_length + tail.length;
    if (UNLIKELY(string->header.count != 1 || length + STRING_OVERHEAD > counted_size(&string->header) ||
                 length > STRING_MAX_LENGTH))
        return append_by_moving(string, tail);
    bytes_copy(string->data + old_length, tail.data, tail.length);
    return set_length(string, length);
}

static NOINLINE String *append_by_words(String *string, const String *tail)
{
    size_t old_length = string->length, length = old_length + tail->length;
    bool is_sole = string->header.count == 1;
    size_t size = is_sole ? counted_size(&string->header) : 0;
    if (length <= SHORT_TEXT_LONGEST) {
        ShortText text = short_text_join(short_text_of(string), short_text_of(tail));
        if (size < SHORT_TEXT_LONGEST + STRING_OVERHEAD) {
            string_release(string);
            return short_text_to_string(text);
        }
        string->header.flags = 0;
        return short_text_store(string, text);
    }
    if (tail->length > SHORT_TEXT_LONGEST || old_length + SHORT_TEXT_LONGEST + STRING_OVERHEAD > size ||
        length > STRING_MAX_LENGTH)
        return string_append(string, string_span(tail));
    ShortText text = short_text_of(tail);
    memcpy(string->data + old_length, &text.bytes, sizeof(text.bytes));
    string->header.flags = 0;
    string->length = (uint32_t)length;
    string->hash = 0;
    return string;
}

String *string_append_string(String *string, const String *tail)
{
    size_t length = string->length;
    if (tail->length != 1 || string->header.count != 1 || length >= STRING_MAX_LENGTH ||
        length + 1 + STRING_OVERHEAD > counted_size(&string->header))
        return append_by_words(string, tail);
    string->data[length] = tail->data[0];
    return set_length(string, length + 1);
}

String *string_append_int(String *string, int64_t number)
{
    char buffer[INT_TEXT_SIZE];
    return (uint64_t)number <= 9 ? string_append_string(string, string_of_byte((unsigned char)('0' + number)))
                                 : string_append(string, format_int(buffer, number));
}

/* Bit 5, the case bit, of each byte that is one of the 26 letters from `first`. */
ALWAYS_INLINE uint64_t case_bits(uint64_t word, unsigned char first)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t low_bits = word & 0x7F * ones;
    uint64_t from_first = low_bits + (0x80U - first) * ones;
    uint64_t past_last = low_bits + (0x80U - first - 26) * ones;
    return (from_first & ~past_last & ~word & 0x80 * ones) >> 2;
}

/* Flips sixteen bytes at a time while there are that many, and returns how many it did. */
ALWAYS_INLINE size_t flip_blocks(char *to, const char *from, size_t length, unsigned char first)
{
    typedef uint8_t Block __attribute__((vector_size(16)));
    size_t at = 0;
    for (Block block; at + sizeof(block) <= length; at += sizeof(block)) {
        memcpy(&block, from + at, sizeof(block));
        block ^= (Block)(block - first < 26) & 0x20;
        memcpy(to + at, &block, sizeof(block));
    }
    return at;
}

/* Works by whole words: a string's block is padded to a multiple of eight bytes. */
ALWAYS_INLINE String *flip_case(String *string, unsigned char first)
{
    size_t length = string->length;
    uint64_t found = 0;
    for (size_t at = 0; at < length && !found; at += 8) {
        found = case_bits(bytes_load64(string->data + at), first);
        if (length - at < 8)
            found &= ((uint64_t)1 << 8 * (length - at)) - 1;
    }
    if (!found)
        return string_retain(string);
    if (length == 1)
        return string_of_byte((unsigned char)string->data[0] ^ 0x20);
    String *result = string_alloc(length);
    for (size_t at = flip_blocks(result->data, string->data, length, first); at < length; at += 8) {
        uint64_t word = bytes_load64(string->data + at);
        word ^= case_bits(word, first);
        memcpy(result->data + at, &word, sizeof(word));
    }
    result->data[length] = '\0';
    return result;
}

String *string_to_lower(String *string)
{
    return flip_case(string, 'A');
}

String *string_to_upper(String *string)
{
    return flip_case(string, 'a');
}
