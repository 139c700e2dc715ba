/* Sorting. */
#pragma once

#include "vm/array/array.h"

typedef struct SortItem {
    Value value; /* may be a REF */
    ArrayKey key;
    uint32_t order; /* before the sort */
    ArrayPosition position;
} SortItem;

/* Positive if `a` belongs after `b`; equal items keep their order. May run PHP code. */
typedef int SortCompare(const SortItem *a, const SortItem *b, void *context);

typedef enum SortKeys { SORT_KEEP_KEYS, SORT_RENUMBER } SortKeys;

/*
 * A sorted copy. The comparisons are PHP's, in PHP's order, so that a callback with effects or
 * without a total order gives the same result. The caller holds a count on `array` meanwhile.
 */
Array *array_sorted(const Array *array, SortCompare *compare, void *context, SortKeys keys);
/* The same sort, of pointers to the items. */
void sort_items(const SortItem **items, size_t count, SortCompare *compare, void *context);

/* The elements as items, and pointers to them in their first order. It owns neither keys nor values. */
typedef struct SortList {
    SortItem *items;
    const SortItem **sorted;
    uint32_t count;
} SortList;

SortList sort_list_new(const Array *array);
void sort_list_free(SortList list);

/* The last step of any sort. Takes `order`, a block of the request's heap with each element's position. */
Array *sort_copy_in_order(const Array *array, ArrayPosition *order, SortKeys keys);

typedef struct PlainSort {
    bool by_key;
    bool is_descending;
    bool as_text; /* as SORT_STRING, rather than by <=> */
    SortKeys keys;
} PlainSort;

/* A much faster sorted copy, where all that is compared is a number, or all a string, or all a short list of
 * those, in a total order; otherwise NULL. */
Array *array_sorted_plainly(const Array *array, PlainSort how);

typedef struct SortColumn {
    const Array *values; /* a list, with one for each element */
    bool is_descending, as_text;
} SortColumn;

/* The same, by the first column that differs. */
Array *array_sorted_by_columns(const Array *array, const SortColumn *columns, size_t column_count,
                               SortKeys keys);
