/* The orders that the sorting and set functions use. */
#pragma once

#include "vm/array/sort.h"

/* PHP's SORT_ constants. */
typedef enum SortFlag {
    SORT_REGULAR = 0,
    SORT_NUMERIC = 1,
    SORT_STRING = 2,
    SORT_DESC = 3,
    SORT_ASC = 4,
    SORT_LOCALE_STRING = 5,
    SORT_NATURAL = 6,
    SORT_FLAG_CASE = 8,
} SortFlag;

typedef struct Ordering {
    int64_t flags;
    const Callable *callback; /* if set, in place of the flags */
    bool by_key;
    bool is_descending;
    bool repairs_bools; /* of a callback that answers `$a > $b`, as the sorts do */
    bool has_met_bool;
} Ordering;

/* These give zero once an exception is pending. Values may be REFs. */
int ordering_compare(Ordering *ordering, Value a, Value b);
/* Its context is an Ordering. */
SortCompare ordering_compare_items;
/* Sorts without regard to the first order of equal items, as PHP's set functions do. */
void sort_list_unstably(SortList list, Ordering *ordering);

/* Takes `array` into a variable whose array it reorders, and lets live iterators go on in it. */
void replace_reordered(Value *variable, Array *array);
