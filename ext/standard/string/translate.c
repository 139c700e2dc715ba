/* strtr: byte for byte, or by the longest key of an array. */
#include "ext/standard/string/translate.stub.h"

#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "vm/array/array.h"
#include "vm/builtin/call.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

static String *translate_byte(String *string, char from, char to)
{
    ByteCursor cursor = byte_cursor(string_span(string), from);
    const char *match = byte_cursor_next(&cursor);
    String *result = match ? string_mutable_copy(string) : string_retain(string);
    for (; match; match = byte_cursor_next(&cursor))
        result->data[match - string->data] = to;
    return result;
}

enum { FEW_BYTES = 4 };

ALWAYS_INLINE Lanes translate_lanes(Lanes bytes, const Lanes *olds, const Lanes *news)
{
    Lanes changed = bytes;
#pragma GCC unroll 4
    for (size_t i = 0; i < FEW_BYTES; i++)
        changed ^= (bytes == olds[i]) & (changed ^ news[i]);
    return changed;
}

static String *translate_few_bytes(String *string, const char *from, const char *to, size_t pairs)
{
    Lanes olds[FEW_BYTES], news[FEW_BYTES];
    for (size_t i = 0; i < FEW_BYTES; i++) {
        olds[i] = lanes_of(from[MIN(i, pairs - 1)]);
        news[i] = lanes_of(to[MIN(i, pairs - 1)]);
    }
    if (string->length < LANE_COUNT) {
        Lanes bytes = lanes_load_short(string_span(string)), changed = translate_lanes(bytes, olds, news);
        return lanes_mask(bytes != changed) ? string_of_span((Span){(const char *)&changed, string->length})
                                            : string_retain(string);
    }
    String *result = string_alloc(string->length);
    for (size_t at = 0, last = string->length - LANE_COUNT;; at = MIN(at + LANE_COUNT, last)) {
        Lanes changed = translate_lanes(lanes_load(string->data + at), olds, news);
        memcpy(result->data + at, &changed, sizeof(changed));
        if (at == last)
            return result;
    }
}

/* Zeroes an entry for each byte. Compilers would use a string instruction, which is slow to start. */
ALWAYS_INLINE void clear_byte_table(void *table)
{
#pragma GCC unroll 16
    for (size_t at = 0; at < 256; at += LANE_COUNT)
        memset((char *)table + at, 0, LANE_COUNT);
}

static String *translate_bytes(String *string, const char *from, const char *to, size_t pairs)
{
    if (pairs == 1)
        return translate_byte(string, *from, *to);
    if (pairs && pairs <= FEW_BYTES)
        return translate_few_bytes(string, from, to, pairs);
    unsigned char changes[256]; /* what to XOR each byte with, so that an empty table is all zeroes */
    clear_byte_table(changes);
    for (size_t i = 0; i < pairs; i++)
        changes[(unsigned char)from[i]] = (unsigned char)(from[i] ^ to[i]);
    size_t at = 0;
    while (at < string->length && !changes[(unsigned char)string->data[at]])
        at++;
    if (at == string->length)
        return string_retain(string);
    String *result = string_mutable_copy(string);
    unsigned char *bytes = (unsigned char *)result->data;
#pragma GCC unroll 4
    for (size_t length = string->length; at < length; at++)
        bytes[at] ^= changes[bytes[at]];
    return result;
}

/* Filters that spare most lookups in strtr's pairs. */
typedef struct KeyFilter {
    bool starts_key[256];
    char first_bytes[FEW_BYTES]; /* those that start a key, while they are few */
    size_t first_byte_count;
    uint64_t lengths; /* a bit for each length modulo 64 */
    size_t longest;
} KeyFilter;

static void filter_add_keys(KeyFilter *filter, const Array *pairs, size_t text_length)
{
    array_each(entry, pairs) {
        char buffer[INT_TEXT_SIZE];
        ArrayKey key = entry_key(entry);
        Span text = LIKELY(key.string) ? string_span(key.string) : format_int(buffer, key.integer);
        if (UNLIKELY(!text.length)) {
            builtin_warning("Ignoring replacement of empty string");
        } else if (text.length <= text_length) {
            if (!filter->starts_key[(unsigned char)text.data[0]])
                filter->first_bytes[filter->first_byte_count++ % FEW_BYTES] = text.data[0];
            filter->starts_key[(unsigned char)text.data[0]] = true;
            filter->lengths |= UINT64_C(1) << text.length % 64;
            filter->longest = MAX(filter->longest, text.length);
        }
    }
}

/* Up to so many pairs, comparing with each key beats hashing each length. */
enum { FEW_PAIRS = 8 };

/* The replacement for the longest key that `text` starts with, and that key's length; or NULL. */
static const Value *longest_match(const Array *pairs, const KeyFilter *filter, Span text, size_t *length)
{
    const Value *best = NULL;
    if (array_count(pairs) <= FEW_PAIRS) {
        *length = 0;
        array_each(entry, pairs) {
            char buffer[INT_TEXT_SIZE];
            ArrayKey key = entry_key(entry);
            Span wanted = LIKELY(key.string) ? string_span(key.string) : format_int(buffer, key.integer);
            if (wanted.length > *length && wanted.length <= text.length &&
                bytes_equal(wanted.data, text.data, wanted.length)) {
                best = entry.slot;
                *length = wanted.length;
            }
        }
        return best;
    }
    for (*length = MIN(filter->longest, text.length); *length > 0; --*length) {
        if (filter->lengths >> *length % 64 & 1 &&
            (best = array_find_span(pairs, (Span){text.data, *length})))
            break;
    }
    return best;
}

/* The first byte that starts some key, or `end`. */
ALWAYS_INLINE const char *next_candidate(const KeyFilter *filter, const Lanes *firsts, const char *at,
                                         const char *end)
{
    for (; filter->first_byte_count <= FEW_BYTES && end - at >= LANE_COUNT; at += LANE_COUNT) {
        Lanes bytes = lanes_load(at);
        uint64_t marks = lanes_marks((bytes == firsts[0]) | (bytes == firsts[1]) | (bytes == firsts[2]) |
                                     (bytes == firsts[3]));
        if (marks)
            return at + __builtin_ctzll(marks) / MARK_BITS;
    }
    while (at < end && !filter->starts_key[(unsigned char)*at])
        at++;
    return at;
}

static String *translate_pairs(String *string, const Array *pairs)
{
    KeyFilter filter;
    clear_byte_table(filter.starts_key);
    filter.first_byte_count = filter.lengths = filter.longest = 0;
    filter_add_keys(&filter, pairs, string->length);
    if (!filter.first_byte_count)
        return string_retain(string);
    Lanes firsts[FEW_BYTES];
    for (size_t i = 0; i < FEW_BYTES; i++)
        firsts[i] = lanes_of(filter.first_bytes[MIN(i, filter.first_byte_count - 1)]);
    StringBuilder result = {0};
    const char *end = string->data + string->length;
    const char *copied = string->data;
    for (const char *at = copied; (at = next_candidate(&filter, firsts, at, end)) < end;) {
        size_t length;
        const Value *replacement = longest_match(pairs, &filter, span_between(at, end), &length);
        if (!replacement) {
            at++;
            continue;
        }
        builder_reserve(&result, (size_t)(end - copied) + 16);
        builder_append(&result, span_between(copied, at));
        copied = at += length;
        if (!builder_append_value(&result, value_deref(*replacement)))
            break;
    }
    if (copied == string->data)
        return string_retain(string);
    builder_append(&result, span_between(copied, end));
    return builder_finish(&result);
}

static COLD Value strtr_with_coercion(String *string, Value from, String *to)
{
    if (!to && from.type != TYPE_ARRAY && builtin_argument_count() == 3) {
        Value empty = value_null();
        return builtin_narrow_argument(3, HINT_STRING, &empty) ? php_strtr(string, from, empty.string)
                                                               : value_thrown();
    }
    Value coerced = value_retain(from);
    Value result = builtin_narrow_argument(2, to ? HINT_STRING : HINT_ARRAY, &coerced)
                       ? php_strtr(string, coerced, to)
                       : value_thrown();
    value_release(coerced);
    return result;
}

Value php_strtr(String *string, Value from, String *to)
{
    if (from.type != (to ? TYPE_STRING : TYPE_ARRAY))
        return strtr_with_coercion(string, from, to);
    if (!string->length)
        return value_string(string_empty());
    if (to)
        return value_string(
            translate_bytes(string, from.string->data, to->data, MIN(from.string->length, to->length)));
    return value_string(translate_pairs(string, from.array));
}
