/*
 * Sorting where no comparison can be observed, so that any stable method gives PHP's result.
 *
 * Each element gets a 64-bit rank that orders as it does, and the ranks are sorted without a look
 * at the elements: by merging if they are few, otherwise by radix. A string's rank holds seven of
 * its bytes; strings that tie are ranked again by their next seven.
 */
#include "vm/array/sort.h"
#include "vm/value/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct Ranked {
    uint64_t rank;
    ArrayPosition position;
} Ranked;

typedef struct RankSort {
    const Array *array;
    PlainSort how;
    ValueType type;
    Ranked *spare; /* as long as the whole list */
} RankSort;

enum {
    LONGEST_ENUMERATION = 8,
    LONGEST_INSERTION = 12,
    SHORTEST_RADIX = 200,
    BYTES_PER_RANK = 7,
    STRING_GOES_ON = 8
};

#define SIGN_BIT ((uint64_t)1 << 63)

static void insertion_sort(Ranked *list, size_t count)
{
    for (size_t next = 1; next < count; next++) {
        Ranked item = list[next];
        size_t at = next;
        for (; at > 0 && list[at - 1].rank > item.rank; at--)
            list[at] = list[at - 1];
        list[at] = item;
    }
}

static void merge_sort(Ranked *list, size_t count, Ranked *spare)
{
    if (count <= LONGEST_INSERTION) {
        insertion_sort(list, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(list, half, spare);
    merge_sort(list + half, count - half, spare);
    const Ranked *left = memcpy(spare, list, half * sizeof(Ranked));
    const Ranked *right = list + half;
    Ranked *to = list;
    while (to < right && right < list + count) {
        bool takes_right = right->rank < left->rank;
        *to++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to, left, (size_t)(right - to) * sizeof(Ranked));
}

static void distribute_by_byte(const Ranked *from, Ranked *to, size_t count, unsigned shift)
{
    uint32_t starts[256] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(from[i].rank >> shift)]++;
    for (uint32_t byte = 0, total = 0; byte < COUNT_OF(starts); byte++) {
        total += starts[byte];
        starts[byte] = total - starts[byte];
    }
    for (size_t i = 0; i < count; i++)
        to[starts[(uint8_t)(from[i].rank >> shift)]++] = from[i];
}

/* Each goes after as many as precede it. Unlike insertion, that takes no branch that depends on the ranks. */
static void enumeration_sort(Ranked *list, size_t count, Ranked *spare)
{
    for (size_t i = 0; i < count; i++) {
        spare[i].rank = list[i].rank;
        spare[i].position = list[i].position;
    }
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        for (size_t j = 0; j < count; j++)
            place += (spare[j].rank < spare[i].rank) | ((spare[j].rank == spare[i].rank) & (j < i));
        list[place].rank = spare[i].rank;
        list[place].position = spare[i].position;
    }
}

static void sort_by_rank(Ranked *list, size_t count, Ranked *spare)
{
    if (count <= LONGEST_ENUMERATION) {
        enumeration_sort(list, count, spare);
        return;
    }
    if (count < SHORTEST_RADIX) {
        merge_sort(list, count, spare);
        return;
    }
    uint64_t varying_bits = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying_bits |= list[i].rank ^ list[0].rank;
        is_sorted &= list[i - 1].rank <= list[i].rank;
    }
    Ranked *from = list;
    for (unsigned shift = 0; shift < 64 && !is_sorted; shift += 8) {
        if ((uint8_t)(varying_bits >> shift)) {
            Ranked *to = from == list ? spare : list;
            distribute_by_byte(from, to, count, shift);
            from = to;
        }
    }
    if (from != list)
        memcpy(list, from, count * sizeof(Ranked));
}

/* The low byte counts the bytes that are left, so that a prefix comes first. */
static uint64_t rank_of_string(const String *string, size_t offset)
{
    size_t left = string->length - offset;
    uint64_t bytes = 0;
    if (left >= BYTES_PER_RANK)
        bytes = bytes_load64(string->data + offset);
    else if (left) /* the word that ends with the string, which may begin in its header */
        bytes = bytes_load64(string->data + string->length - 8) >> 8 * (8 - left);
    return (__builtin_bswap64(bytes) & ~(uint64_t)0xFF) | MIN(left, (size_t)STRING_GOES_ON);
}

ALWAYS_INLINE uint64_t rank_of(Value value, ValueType type, size_t offset)
{
    if (type == TYPE_STRING)
        return rank_of_string(value.string, offset);
    if (type != value.type)
        value = value_float((double)value.integer);
    uint64_t bits = (uint64_t)value.integer;
    if (value.type == TYPE_FLOAT && bits & SIGN_BIT)
        return -bits; /* minus zero ties with zero */
    return bits ^ SIGN_BIT;
}

ALWAYS_INLINE Value compared_at(const RankSort *sort, ArrayPosition position)
{
    return sort->how.by_key ? key_value(array_key_at(sort->array, position))
                            : value_deref(*array_value_at(sort->array, position));
}

static void rank_and_sort(const RankSort *sort, Ranked *list, size_t count, size_t offset)
{
    uint64_t flip = sort->how.is_descending ? UINT64_MAX : 0;
    for (size_t i = 0; i < count; i++)
        list[i].rank = rank_of(compared_at(sort, list[i].position), sort->type, offset) ^ flip;
    sort_by_rank(list, count, sort->spare);
}

static bool strings_go_on(const RankSort *sort, Ranked item)
{
    return (uint8_t)(sort->how.is_descending ? ~item.rank : item.rank) == STRING_GOES_ON;
}

static void sort_strings(const RankSort *sort, Ranked *list, size_t count, size_t offset)
{
    do {
        rank_and_sort(sort, list, count, offset);
        offset += BYTES_PER_RANK;
    } while (list[0].rank == list[count - 1].rank && strings_go_on(sort, list[0]));
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && list[end].rank == list[start].rank;)
            end++;
        if (end - start > 1 && strings_go_on(sort, list[start]))
            sort_strings(sort, list + start, end - start, offset);
    }
}

typedef struct NumericStrings {
    uint32_t digits, others;
} NumericStrings;

/* False once two would compare as numbers, and so perhaps not as their bytes do; single digits agree. */
ALWAYS_INLINE bool tally_numeric(NumericStrings *seen, const String *string)
{
    if ((unsigned char)string->data[0] > '9')
        return true;
    if (string->length == 1)
        seen->digits += string->data[0] >= '0';
    else
        seen->others += numeric_value(string_span(string)).type != TYPE_UNDEF;
    return !seen->others || seen->others + seen->digits == 1;
}

/* The type as which all can be ranked, or UNDEF. Ints pass as floats only where that loses nothing. */
static ValueType rankable_type(const Array *array, PlainSort how)
{
    const int64_t largest_exact = (int64_t)1 << DBL_MANT_DIG;
    unsigned types = 0;
    NumericStrings numerics = {0};
    bool has_huge_int = false;
    array_each(entry, array) {
        Value value = how.by_key ? key_value(entry_key(entry)) : entry_value(entry);
        types |= 1U << value.type;
        if (value.type == TYPE_INT)
            has_huge_int |= value.integer > largest_exact || value.integer < -largest_exact;
        else if (value.type != TYPE_STRING && (value.type != TYPE_FLOAT || isnan(value.real)))
            return TYPE_UNDEF;
        else if (value.type == TYPE_STRING && !how.as_text && !tally_numeric(&numerics, value.string))
            return TYPE_UNDEF;
    }
    if (!types || how.as_text || types & 1U << TYPE_STRING)
        return types == 1U << TYPE_STRING ? TYPE_STRING : TYPE_UNDEF;
    return types == 1U << TYPE_INT ? TYPE_INT : has_huge_int ? TYPE_UNDEF : TYPE_FLOAT;
}

/* The scratch space is malloc's, since PHP sorts in place and a program's limit may leave no room for it. */
static void reorder(ArrayPosition *order, const Array *array, PlainSort how, ValueType type)
{
    size_t count = array->count;
    Ranked nearby[2 * 32];
    Ranked *list = count <= COUNT_OF(nearby) / 2 ? nearby : checked_malloc(sizeof(Ranked) * 2 * count);
    for (size_t i = 0; i < count; i++)
        list[i].position = order[i];
    RankSort sort = {array, how, type, list + count};
    if (type == TYPE_STRING)
        sort_strings(&sort, list, count, 0);
    else
        rank_and_sort(&sort, list, count, 0);
    for (size_t i = 0; i < count; i++)
        order[i] = list[i].position;
    if (list != nearby)
        free(list);
}

static ArrayPosition *positions_of(const Array *array)
{
    ArrayPosition *positions = heap_alloc(array->count * sizeof(ArrayPosition)), *next = positions;
    array_each(entry, array)
        *next++ = array_position_of(array, entry.slot);
    return positions;
}

enum { FEWEST_RANKED_TUPLES = 32, WIDEST_RANKED_TUPLE = 4 };

/* The length of the lists that all its elements are, or zero. */
static uint32_t width_of_tuples(const Array *array)
{
    uint32_t width = 0;
    array_each(entry, array) {
        Value tuple = entry_value(entry);
        if (tuple.type != TYPE_ARRAY || !array_list_values(tuple.array) || !tuple.array->count ||
            (width && tuple.array->count != width))
            return 0;
        width = tuple.array->count;
    }
    return width;
}

static Array *sort_tuples(const Array *array, PlainSort how)
{
    uint32_t width = width_of_tuples(array);
    if (!width || width > WIDEST_RANKED_TUPLE)
        return NULL;
    SortColumn columns[WIDEST_RANKED_TUPLE];
    for (uint32_t i = 0; i < width; i++) {
        Array *values = array_new(array->count);
        array_each(entry, array)
            array_push_reserved(values, value_copy_deref(array_list_values(entry_value(entry).array)[i]));
        columns[i] = (SortColumn){values, how.is_descending};
    }
    Array *sorted = array_sorted_by_columns(array, columns, width, how.keys);
    for (uint32_t i = 0; i < width; i++)
        array_release((Array *)columns[i].values);
    return sorted;
}

Array *array_sorted_plainly(const Array *array, PlainSort how)
{
    ValueType type = rankable_type(array, how);
    if (type == TYPE_UNDEF)
        return how.by_key || how.as_text || array->count < FEWEST_RANKED_TUPLES ? NULL
                                                                                : sort_tuples(array, how);
    ArrayPosition *order = positions_of(array);
    reorder(order, array, how, type);
    return sort_copy_in_order(array, order, how.keys);
}

/* The last column goes first, and each stable sort keeps that order among its ties. */
Array *array_sorted_by_columns(const Array *array, const SortColumn *columns, size_t column_count,
                               SortKeys keys)
{
    size_t size = array->count * sizeof(ArrayPosition);
    ArrayPosition *order = heap_alloc(size);
    for (uint32_t i = 0; i < array->count; i++)
        order[i] = i;
    for (size_t i = column_count; i--;) {
        PlainSort how = {.is_descending = columns[i].is_descending, .as_text = columns[i].as_text};
        ValueType type = rankable_type(columns[i].values, how);
        if (type == TYPE_UNDEF) {
            heap_free(order, size);
            return NULL;
        }
        reorder(order, columns[i].values, how, type);
    }
    ArrayPosition *positions = positions_of(array);
    for (uint32_t i = 0; i < array->count; i++)
        order[i] = positions[order[i]];
    heap_free(positions, size);
    return sort_copy_in_order(array, order, keys);
}
