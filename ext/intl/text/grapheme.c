/* Strings as sequences of grapheme clusters: what a reader takes for one character. */
#include "ext/intl/intl.h"
#include "ext/intl/text/grapheme.stub.h"
#include "ext/standard/encoding/utf8.h"
#include "ext/standard/string/search.h"

#include <stdlib.h>

enum { EXTRACT_COUNT, EXTRACT_MAX_BYTES, EXTRACT_MAX_CHARS };
enum { LARGEST_COUNT = UINT32_MAX / 4, NOT_FOUND = -1 };

typedef struct Breaker {
    UBreakIterator *iterator;
} Breaker;

static void finish_breaker(void *state)
{
    icu.ubrk_close(((Breaker *)state)->iterator);
}

static RequestState breaker_state = {.size = sizeof(Breaker), .finish = finish_breaker};

/* The request keeps one, since opening it takes far longer than using it. */
static UBreakIterator *breaker(void)
{
    Breaker *state = request_state(&breaker_state);
    UErrorCode status = U_ZERO_ERROR;
    if (!state->iterator)
        state->iterator = icu.ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
    if (!state->iterator)
        raise_fatal("ICU cannot find grapheme clusters: %s", icu.u_errorName(status));
    return state->iterator;
}

typedef struct Graphemes {
    Wide text;
    int32_t *starts; /* of each in the text, and then its end */
    int32_t count;
} Graphemes;

static void graphemes_free(Graphemes *graphemes)
{
    if (graphemes->starts)
        heap_free(graphemes->starts, ((size_t)graphemes->text.length + 1) * sizeof(int32_t));
    wide_free(&graphemes->text);
}

#define SCOPED_GRAPHEMES __attribute__((cleanup(graphemes_free))) Graphemes

/* False after intl_fail, or a throw. */
static bool graphemes_read(Graphemes *graphemes, const String *string)
{
    if (!intl_load())
        return false;
    graphemes->text = wide_of(string);
    Wide *text = &graphemes->text;
    if (!intl_check(NULL, text->status, "Error converting input string to UTF-16"))
        return false;
    graphemes->starts = heap_alloc_zeroed(((size_t)text->length + 1) * sizeof(int32_t));
    UBreakIterator *iterator = breaker();
    icu.ubrk_setText(iterator, text->units, text->length, &text->status);
    for (int32_t end; (end = icu.ubrk_next(iterator)) != UBRK_DONE;)
        graphemes->starts[++graphemes->count] = end;
    return true;
}

static Value graphemes_slice(const Graphemes *graphemes, int64_t from, int64_t to)
{
    int32_t start = graphemes->starts[from];
    return value_string(
        string_of_units(graphemes->text.units + start, graphemes->starts[MAX(from, to)] - start));
}

static bool has_one_byte_each(const String *string)
{
    return is_ascii(string) && !memmem(string->data, string->length, "\r\n", 2);
}

Value php_grapheme_strlen(String *string)
{
    if (has_one_byte_each(string))
        return value_int(string->length);
    SCOPED_GRAPHEMES graphemes = {0};
    return graphemes_read(&graphemes, string) ? value_int(graphemes.count) : value_null();
}

Value php_grapheme_substr(String *string, int64_t offset, Value length, String *locale)
{
    int64_t wanted = int_or(length, INT32_MAX);
    if (!fits_int32(offset) || !fits_int32(wanted))
        return throw_argument_value_error(fits_int32(offset) ? 3 : 2, "is too large");
    SCOPED_GRAPHEMES graphemes = {0};
    bool is_simple = has_one_byte_each(string);
    if (!is_simple && !graphemes_read(&graphemes, string))
        return value_bool(false);
    int64_t count = is_simple ? (int64_t)string->length : graphemes.count;
    int64_t from = offset < 0 ? MAX(count + offset, 0) : MIN(offset, count);
    int64_t to = wanted < 0 ? MAX(count + wanted, from) : MIN(from + wanted, count);
    return is_simple ? value_string(string_slice(string, (size_t)from, (size_t)(to - from)))
                     : graphemes_slice(&graphemes, from, to);
}

static bool check_count(int64_t count, uint32_t position)
{
    if (count <= 0 || count > LARGEST_COUNT)
        throw_argument_value_error(position, "must be greater than 0 and less than or equal to %d",
                                   LARGEST_COUNT);
    return !exception_pending();
}

Value php_grapheme_str_split(String *string, int64_t length)
{
    SCOPED_GRAPHEMES graphemes = {0};
    if (!check_count(length, 2) || !graphemes_read(&graphemes, string))
        return value_bool(false);
    Array *pieces = array_empty();
    for (int64_t from = 0; from < graphemes.count; from += length)
        array_append(&pieces, graphemes_slice(&graphemes, from, MIN(from + length, graphemes.count)));
    return value_array(pieces);
}

/* Searching, by collation, so that equivalent spellings match. */

typedef enum SearchFlags { SEARCH_FOLDED = 1, SEARCH_BACKWARDS = 2 } SearchFlags;

static int compare_starts(const void *left, const void *right)
{
    return int_compare(*(const int32_t *)left, *(const int32_t *)right);
}

static int64_t index_of_start(const Graphemes *graphemes, int32_t start)
{
    const int32_t *found =
        bsearch(&start, graphemes->starts, (size_t)graphemes->count + 1, sizeof(int32_t), compare_starts);
    return found ? found - graphemes->starts : NOT_FOUND;
}

/* The first or last match that starts between two graphemes, inclusive. */
static int64_t find_match(const Graphemes *haystack, const Wide *needle, int64_t first, int64_t last,
                          SearchFlags flags, const char *locale)
{
    UErrorCode status = U_ZERO_ERROR;
    UStringSearch *search = icu.usearch_open(needle->units, needle->length, haystack->text.units,
                                             haystack->text.length, locale, breaker(), &status);
    if (!intl_check(NULL, status, "Error creating search object"))
        return NOT_FOUND;
    if (flags & SEARCH_FOLDED) {
        icu.ucol_setStrength(icu.usearch_getCollator(search), UCOL_SECONDARY);
        icu.usearch_reset(search);
    }
    icu.usearch_setAttribute(search, USEARCH_OVERLAP, USEARCH_ON, &status);
    int64_t found = NOT_FOUND;
    for (int32_t at = icu.usearch_following(search, haystack->starts[first], &status);
         at != USEARCH_DONE && at <= haystack->starts[last]; at = icu.usearch_next(search, &status)) {
        found = MAX(found, index_of_start(haystack, at));
        if (found != NOT_FOUND && !(flags & SEARCH_BACKWARDS))
            break;
    }
    icu.usearch_close(search);
    return found;
}

static int64_t locate(Graphemes *graphemes, const String *haystack, const String *needle, int64_t offset,
                      SearchFlags flags, const String *locale)
{
    if (!graphemes_read(graphemes, haystack))
        return NOT_FOUND;
    SCOPED_WIDE wanted = wide_of(needle);
    if (!intl_check(NULL, wanted.status, "Error converting needle string to UTF-16"))
        return NOT_FOUND;
    if (offset < -graphemes->count || offset > graphemes->count) {
        throw_outside_haystack(3);
        return NOT_FOUND;
    }
    int64_t bound = offset < 0 ? graphemes->count + offset : offset;
    bool bounds_end = flags & SEARCH_BACKWARDS && offset < 0;
    int64_t first = bounds_end ? 0 : bound, last = bounds_end ? bound : graphemes->count;
    if (!wanted.length)
        return flags & SEARCH_BACKWARDS ? last : first;
    return first < graphemes->count ? find_match(graphemes, &wanted, first, last, flags, locale->data)
                                    : NOT_FOUND;
}

static Value position_of(const String *haystack, const String *needle, int64_t offset, SearchFlags flags,
                         const String *locale)
{
    if (!flags && offset >= 0 && offset <= haystack->length && has_one_byte_each(haystack) &&
        is_ascii(needle)) {
        const char *match =
            memmem(haystack->data + offset, haystack->length - (size_t)offset, needle->data, needle->length);
        return match ? value_int(match - haystack->data) : value_bool(false);
    }
    SCOPED_GRAPHEMES graphemes = {0};
    int64_t index = locate(&graphemes, haystack, needle, offset, flags, locale);
    return index == NOT_FOUND ? value_bool(false) : value_int(index);
}

static Value part_at(const String *haystack, const String *needle, bool is_before, SearchFlags flags,
                     const String *locale)
{
    SCOPED_GRAPHEMES graphemes = {0};
    int64_t index = locate(&graphemes, haystack, needle, 0, flags, locale);
    if (index == NOT_FOUND)
        return value_bool(false);
    return is_before ? graphemes_slice(&graphemes, 0, index)
                     : graphemes_slice(&graphemes, index, graphemes.count);
}

Value php_grapheme_strpos(String *haystack, String *needle, int64_t offset, String *locale)
{
    return position_of(haystack, needle, offset, 0, locale);
}

Value php_grapheme_stripos(String *haystack, String *needle, int64_t offset, String *locale)
{
    return position_of(haystack, needle, offset, SEARCH_FOLDED, locale);
}

Value php_grapheme_strrpos(String *haystack, String *needle, int64_t offset, String *locale)
{
    return position_of(haystack, needle, offset, SEARCH_BACKWARDS, locale);
}

Value php_grapheme_strripos(String *haystack, String *needle, int64_t offset, String *locale)
{
    return position_of(haystack, needle, offset, SEARCH_BACKWARDS | SEARCH_FOLDED, locale);
}

Value php_grapheme_strstr(String *haystack, String *needle, bool beforeNeedle, String *locale)
{
    return part_at(haystack, needle, beforeNeedle, 0, locale);
}

Value php_grapheme_stristr(String *haystack, String *needle, bool beforeNeedle, String *locale)
{
    return part_at(haystack, needle, beforeNeedle, SEARCH_FOLDED, locale);
}

static bool are_alike(const UCollator *collator, const Graphemes *left, int32_t i, const Graphemes *right,
                      int32_t j)
{
    return icu.ucol_equal(collator, left->text.units + left->starts[i], left->starts[i + 1] - left->starts[i],
                          right->text.units + right->starts[j], right->starts[j + 1] - right->starts[j]);
}

Value php_grapheme_levenshtein(String *string1, String *string2, int64_t insertion_cost,
                               int64_t replacement_cost, int64_t deletion_cost, String *locale)
{
    SCOPED_GRAPHEMES from = {0}, to = {0};
    if (!check_count(insertion_cost, 3) || !check_count(replacement_cost, 4) ||
        !check_count(deletion_cost, 5) || !graphemes_read(&from, string1) || !graphemes_read(&to, string2))
        return value_bool(false);
    size_t row_size = ((size_t)to.count + 1) * sizeof(int64_t);
    int64_t *row = heap_alloc(row_size);
    UErrorCode status = U_ZERO_ERROR;
    UCollator *collator = icu.ucol_open(locale->data, &status);
    for (int32_t j = 0; j <= to.count; j++)
        row[j] = j * insertion_cost;
    for (int32_t i = 0; collator && i < from.count; i++) {
        int64_t diagonal = row[0];
        row[0] += deletion_cost;
        for (int32_t j = 0; j < to.count; j++) {
            int64_t replaced = diagonal + (are_alike(collator, &from, i, &to, j) ? 0 : replacement_cost);
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(diagonal + deletion_cost, row[j] + insertion_cost));
        }
    }
    icu.ucol_close(collator);
    int64_t distance = row[to.count];
    heap_free(row, row_size);
    return intl_check(NULL, status, "Error on ucol_open") ? value_int(distance) : value_bool(false);
}

/* Reads the bytes in place and no further than it must, since programs call it once per grapheme. */
static size_t extractable_length(Span bytes, int64_t size, int64_t type)
{
    UErrorCode status = U_ZERO_ERROR;
    UText text = UTEXT_INITIALIZER;
    UBreakIterator *iterator = breaker();
    icu.ubrk_setUText(iterator, icu.utext_openUTF8(&text, bytes.data, (int64_t)bytes.length, &status),
                      &status);
    int32_t length = 0;
    for (int32_t end; U_SUCCESS(status) && (end = icu.ubrk_next(iterator)) != UBRK_DONE; length = end) {
        if (type == EXTRACT_COUNT)
            size--;
        for (int32_t at = length; at < end && type != EXTRACT_COUNT; at++)
            size -= type == EXTRACT_MAX_BYTES || !utf8_is_continuation(bytes.data[at]);
        if (size < 0)
            break;
    }
    icu.utext_close(&text);
    return (size_t)length;
}

Value php_grapheme_extract(String *haystack, int64_t size, int64_t type, int64_t offset, Value *next)
{
    if (offset < 0)
        offset += haystack->length;
    if (!intl_load() || (next && !place_assign(next, value_int(offset))))
        return value_thrown();
    if (type < EXTRACT_COUNT || type > EXTRACT_MAX_CHARS)
        return throw_argument_value_error(
            3, "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
    if (offset < 0 || offset >= haystack->length)
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "start not contained in string");
    if (size < 0)
        return throw_negative_argument(2);
    if (size > INT32_MAX)
        return throw_argument_value_error(2, "is too large");
    if (!size)
        return value_string(string_empty());
    while (utf8_is_continuation(haystack->data[offset]))
        offset++;
    if (offset == haystack->length)
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "grapheme_extract: invalid input string");
    size_t length = extractable_length(span_from(string_span(haystack), (size_t)offset), size, type);
    if (next)
        place_assign(next, value_int(offset + (int64_t)length));
    return value_string(string_slice(haystack, (size_t)offset, length));
}
