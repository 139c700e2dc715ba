#include "ext/standard/string/search.h"

#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.stub.h"
#include "vm/request/diagnostics.h"

/* Longer needles go to the C library, whose search is linear but has to be set up. */
enum { LONGEST_SHORT_NEEDLE = 32 };

/* Looks for the needle's first and last bytes at sixteen places at once, and compares only where both fit. */
const char *span_find(Span haystack, Span needle)
{
    if (needle.length == 1)
        return memchr(haystack.data, needle.data[0], haystack.length);
    if (needle.length > haystack.length)
        return NULL;
    if (UNLIKELY(needle.length == 0 || needle.length > LONGEST_SHORT_NEEDLE))
        return memmem(haystack.data, haystack.length, needle.data, needle.length);

    size_t last = needle.length - 1;
    const char *at = haystack.data;
    const char *end = span_end(haystack) - last;
    Lanes heads = lanes_of(needle.data[0]);
    Lanes tails = lanes_of(needle.data[last]);
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        unsigned mask = lanes_mask((lanes_load(at) == heads) & (lanes_load(at + last) == tails));
        for (; mask; mask &= mask - 1) {
            const char *candidate = at + __builtin_ctz(mask);
            if (bytes_equal(candidate, needle.data, last))
                return candidate;
        }
    }
    Span starts = span_between(haystack.data, end);
    for (unsigned mask = lanes_places(starts, (size_t)(at - starts.data), needle.data[0]); mask;
         mask &= mask - 1) {
        if (bytes_equal(at + __builtin_ctz(mask), needle.data, needle.length))
            return at + __builtin_ctz(mask);
    }
    return NULL;
}

const char *span_find_last(Span haystack, Span needle)
{
    if (needle.length > haystack.length)
        return NULL;
    if (needle.length == 0)
        return span_end(haystack);
    size_t places = haystack.length - needle.length + 1;
    const char *at;
    while ((at = memrchr(haystack.data, needle.data[0], places)) &&
           !bytes_equal(at, needle.data, needle.length))
        places = (size_t)(at - haystack.data);
    return at;
}

static bool starts_with_folded(const char *text, Span needle)
{
    return span_equal_folded((Span){text, needle.length}, needle);
}

/* As span_find; setting the bit that tells ASCII's cases apart lets a few more candidates through. */
const char *span_find_folded(Span haystack, Span needle)
{
    if (needle.length > haystack.length)
        return NULL;
    if (needle.length == 0)
        return haystack.data;
    size_t last = needle.length - 1;
    const char *at = haystack.data;
    const char *end = span_end(haystack) - last;
    Lanes heads = lanes_of(needle.data[0]) | 0x20;
    Lanes tails = lanes_of(needle.data[last]) | 0x20;
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        unsigned mask =
            lanes_mask(((lanes_load(at) | 0x20) == heads) & ((lanes_load(at + last) | 0x20) == tails));
        for (; mask; mask &= mask - 1) {
            if (starts_with_folded(at + __builtin_ctz(mask), needle))
                return at + __builtin_ctz(mask);
        }
    }
    for (; at < end; at++) {
        if ((*at | 0x20) == (needle.data[0] | 0x20) && starts_with_folded(at, needle))
            return at;
    }
    return NULL;
}

static const char *span_find_last_folded(Span haystack, Span needle)
{
    if (needle.length > haystack.length)
        return NULL;
    for (size_t at = haystack.length - needle.length + 1; at-- > 0;) {
        if (starts_with_folded(haystack.data + at, needle))
            return haystack.data + at;
    }
    return NULL;
}

static size_t count_byte(Span text, char byte)
{
    size_t count = 0;
    size_t at = 0;
    while (at + LANE_COUNT <= text.length) {
        /* Fifteen blocks hold too few bytes for their sum to overflow one. */
        size_t last = MIN(at + 14 * (size_t)LANE_COUNT, text.length - LANE_COUNT);
        Lanes tallies = {0};
        for (; at <= last; at += LANE_COUNT)
            tallies -= lanes_load(text.data + at) == lanes_of(byte);
        uint64_t halves[2];
        memcpy(halves, &tallies, sizeof(halves));
        count += (halves[0] + halves[1]) * 0x0101010101010101U >> 56;
    }
    for (unsigned places = lanes_places(text, at, byte); places; places &= places - 1)
        count++;
    return count;
}

size_t span_count(Span haystack, Span needle)
{
    if (needle.length == 1)
        return count_byte(haystack, needle.data[0]);
    size_t count = 0;
    for (const char *at; (at = span_find(haystack, needle)); count++)
        haystack = span_between(at + needle.length, span_end(haystack));
    return count;
}

Value throw_outside_haystack(uint32_t position)
{
    return throw_argument_value_error(position, "must be contained in argument #1 ($haystack)");
}

static Value offset_or_false(const String *haystack, const char *found)
{
    return found ? value_int(found - haystack->data) : value_bool(false);
}

ALWAYS_INLINE Value find_forwards(String *haystack, String *needle, int64_t offset, Finder *find)
{
    if (offset < 0)
        offset += haystack->length;
    if (UNLIKELY((uint64_t)offset > haystack->length))
        return throw_outside_haystack(3);
    return offset_or_false(haystack,
                           find(span_from(string_span(haystack), (size_t)offset), string_span(needle)));
}

/* A negative offset names the last place where the needle may start. */
ALWAYS_INLINE Value find_backwards(String *haystack, String *needle, int64_t offset, Finder *find)
{
    int64_t length = haystack->length;
    if (UNLIKELY(offset > length || offset < -length))
        return throw_outside_haystack(3);
    Span range = offset >= 0 ? span_from(string_span(haystack), (size_t)offset)
                             : (Span){haystack->data, (size_t)MIN(length, length + offset + needle->length)};
    return offset_or_false(haystack, find(range, string_span(needle)));
}

ALWAYS_INLINE const char *find_mostly_byte(Span haystack, Span needle)
{
    return needle.length == 1 ? memchr(haystack.data, needle.data[0], haystack.length)
                              : span_find(haystack, needle);
}

Value php_strpos(String *haystack, String *needle, int64_t offset)
{
    return find_forwards(haystack, needle, offset, find_mostly_byte);
}

Value php_stripos(String *haystack, String *needle, int64_t offset)
{
    return find_forwards(haystack, needle, offset, span_find_folded);
}

Value php_strrpos(String *haystack, String *needle, int64_t offset)
{
    return find_backwards(haystack, needle, offset, span_find_last);
}

Value php_strripos(String *haystack, String *needle, int64_t offset)
{
    return find_backwards(haystack, needle, offset, span_find_last_folded);
}

static Value side_of(String *haystack, const char *found, bool is_before)
{
    if (!found)
        return value_bool(false);
    return value_of_part(haystack, is_before ? span_between(haystack->data, found)
                                             : span_between(found, haystack->data + haystack->length));
}

Value php_strstr(String *haystack, String *needle, bool before_needle)
{
    return side_of(haystack, span_find(string_span(haystack), string_span(needle)), before_needle);
}

Value php_stristr(String *haystack, String *needle, bool before_needle)
{
    return side_of(haystack, span_find_folded(string_span(haystack), string_span(needle)), before_needle);
}

Value php_strrchr(String *haystack, String *needle, bool before_needle)
{
    return side_of(haystack, memrchr(haystack->data, needle->data[0], haystack->length), before_needle);
}

Value php_str_contains(String *haystack, String *needle)
{
    return value_bool(find_mostly_byte(string_span(haystack), string_span(needle)) != NULL);
}

Value php_str_starts_with(String *haystack, String *needle)
{
    return value_bool(needle->length <= haystack->length &&
                      bytes_equal(haystack->data, needle->data, needle->length));
}

Value php_str_ends_with(String *haystack, String *needle)
{
    return value_bool(
        needle->length <= haystack->length &&
        bytes_equal(haystack->data + haystack->length - needle->length, needle->data, needle->length));
}

Value php_substr_count(String *haystack, String *needle, int64_t offset, Value length)
{
    if (!needle->length)
        return throw_empty_argument(2);
    if (offset < 0)
        offset += haystack->length;
    if ((uint64_t)offset > haystack->length)
        return throw_outside_haystack(3);
    int64_t rest = haystack->length - offset;
    int64_t size = int_or(length, rest);
    if (size < 0)
        size += rest;
    if (size < 0 || size > rest)
        return throw_outside_haystack(4);
    return value_int((int64_t)span_count((Span){haystack->data + offset, (size_t)size}, string_span(needle)));
}

enum { STRIDE = 4 * LANE_COUNT };

/* How far whole strides stay within a run. Four blocks share each turn of the loop over the members. */
static size_t skip_strides(Span text, const Lanes *members, size_t count, bool is_inside)
{
    size_t at = 0;
    for (; text.length - at >= STRIDE; at += STRIDE) {
        Lanes hits[STRIDE / LANE_COUNT] = {0};
        for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 4
            for (size_t block = 0; block < COUNT_OF(hits); block++)
                hits[block] |= lanes_load(text.data + at + block * LANE_COUNT) == members[i];
        }
        if (lanes_mask(is_inside ? ~(hits[0] & hits[1] & hits[2] & hits[3])
                                 : hits[0] | hits[1] | hits[2] | hits[3]))
            break;
    }
    return at;
}

/* Compares each block of the text with each member. */
ALWAYS_INLINE size_t short_set_run_length(Span text, Span members, bool is_inside)
{
    Lanes repeated[LANE_COUNT];
    for (size_t i = 0; i < members.length; i++)
        repeated[i] = lanes_of(members.data[i]);
    for (size_t at = 0;; at += LANE_COUNT) {
        if (at == STRIDE)
            at += skip_strides(span_from(text, at), repeated, members.length, is_inside);
        size_t left = text.length - at;
        Lanes block = left >= LANE_COUNT ? lanes_load(text.data + at) : lanes_load_short(span_from(text, at));
        Lanes hits = {0};
        for (size_t i = 0; i < members.length; i++)
            hits |= block == repeated[i];
        unsigned stops = lanes_mask(is_inside ? ~hits : hits) | (left <= LANE_COUNT ? 1U << left : 0);
        if (stops)
            return at + (size_t)__builtin_ctz(stops);
    }
}

/* The length of the prefix whose bytes are all among `members`, or all not. */
ALWAYS_INLINE size_t run_length(Span text, Span members, bool is_inside)
{
    size_t at = 0;
    if (members.length == 1) {
        /* Most runs of one byte are over before a vector is set up. */
        while (at < MIN(text.length, LANE_COUNT) && (text.data[at] == members.data[0]) == is_inside)
            at++;
        if (at < LANE_COUNT)
            return at;
    }
    if (members.length && members.length <= LANE_COUNT)
        return short_set_run_length(text, members, is_inside);
    /* Independent stores fill a table sooner than dependent ones fill a ByteSet. */
    Lanes table[256 / LANE_COUNT];
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(table); i++)
        table[i] = (Lanes){0};
    bool *is_member = (bool *)table;
    for (size_t i = 0; i < members.length; i++)
        is_member[(unsigned char)members.data[i]] = true;
    while (at < text.length && is_member[(unsigned char)text.data[at]] == is_inside)
        at++;
    return at;
}

Value php_strspn(String *string, String *characters, int64_t offset, Value length)
{
    Span text = span_clamp(string_span(string), offset, int_or(length, INT64_MAX));
    return value_int((int64_t)run_length(text, string_span(characters), true));
}

Value php_strcspn(String *string, String *characters, int64_t offset, Value length)
{
    Span text = span_clamp(string_span(string), offset, int_or(length, INT64_MAX));
    return value_int((int64_t)run_length(text, string_span(characters), false));
}

Value php_strpbrk(String *string, String *characters)
{
    if (!characters->length)
        return throw_argument_value_error(2, "must be a non-empty string");
    size_t skipped = run_length(string_span(string), string_span(characters), false);
    return side_of(string, skipped < string->length ? string->data + skipped : NULL, false);
}
