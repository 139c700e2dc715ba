/*
 * Sorting with a comparison that PHP code can watch.
 *
 * A callback may print, count, or give no total order, as may `<=>` on mixed types, and programs
 * have come to rely on what PHP then does. So this asks the same questions in the same order:
 * quicksort around a median of three or five, down to runs of sixteen, which insertion finishes.
 * It is stable because items that compare equal are ordered by where they started.
 */
#include "vm/array/sort.h"

typedef const SortItem *Item;

typedef struct Sorter {
    SortCompare *compare;
    void *context;
} Sorter;

enum { LONGEST_INSERTION_RUN = 16, LONGEST_SINGLE_STEP_RUN = 6, SHORTEST_RUN_FOR_FIVE = 1024 };

ALWAYS_INLINE bool is_after(Sorter sorter, Item a, Item b)
{
    int order = sorter.compare(a, b, sorter.context);
    return order ? order > 0 : a->order > b->order;
}

ALWAYS_INLINE void swap(Item *a, Item *b)
{
    Item kept = *a;
    *a = *b;
    *b = kept;
}

static bool swap_if_after(Sorter sorter, Item *a, Item *b)
{
    bool must_swap = is_after(sorter, *a, *b);
    if (must_swap)
        swap(a, b);
    return must_swap;
}

static void sort_three(Sorter sorter, Item *a, Item *b, Item *c)
{
    if (!is_after(sorter, *a, *b)) {
        if (swap_if_after(sorter, b, c))
            swap_if_after(sorter, a, b);
    } else if (!is_after(sorter, *c, *b)) {
        swap(a, c);
    } else {
        swap(a, b);
        swap_if_after(sorter, b, c);
    }
}

/* Three to five items, anywhere. */
static void sort_few(Sorter sorter, Item *const *places, size_t count)
{
    sort_three(sorter, places[0], places[1], places[2]);
    for (size_t next = 3; next < count; next++) {
        for (size_t at = next; at > 0 && swap_if_after(sorter, places[at - 1], places[at]);)
            at--;
    }
}

/* These two find where `item` belongs, given that it belongs before items[at]. */

static size_t search_by_ones(Sorter sorter, const Item *items, size_t at, Item item)
{
    while (at > 0 && is_after(sorter, items[at - 1], item))
        at--;
    return at;
}

static size_t search_by_twos(Sorter sorter, const Item *items, size_t at, Item item)
{
    for (; at >= 2; at -= 2) {
        if (!is_after(sorter, items[at - 2], item))
            return is_after(sorter, items[at - 1], item) ? at - 1 : at;
    }
    return at == 1 && is_after(sorter, item, items[0]);
}

static void sort_short_run(Sorter sorter, Item *items, size_t count)
{
    if (count >= 3 && count <= 5) {
        sort_few(sorter, (Item *[]){items, items + 1, items + 2, items + 3, items + count - 1}, count);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        Item item = items[next];
        if (!is_after(sorter, items[next - 1], item))
            continue;
        size_t place = next < LONGEST_SINGLE_STEP_RUN ? search_by_ones(sorter, items, next - 1, item)
                                                      : search_by_twos(sorter, items, next - 1, item);
        memmove(items + place + 1, items + place, (next - place) * sizeof(Item));
        items[place] = item;
    }
}

/* Leaves the pivot in items[1], with a lesser item before it and a greater one last. */
static void choose_pivot(Sorter sorter, Item *items, size_t count)
{
    Item *middle = items + count / 2;
    Item *last = items + count - 1;
    if (count >= SHORTEST_RUN_FOR_FIVE)
        sort_few(sorter, (Item *[]){items, items + count / 4, middle, middle + count / 4, last}, 5);
    else
        sort_three(sorter, items, middle, last);
    swap(items + 1, middle);
}

/* A callback looks into each value, and those of a long array are seldom in the cache. `step` is 1 or -1. */
ALWAYS_INLINE void prefetch_ahead(const Item *next, size_t left, ptrdiff_t step)
{
    enum { DISTANCE = 4 };
    if (left <= 2 * (size_t)DISTANCE)
        return;
    __builtin_prefetch(next[step * 2 * DISTANCE]);
    __builtin_prefetch(next[step * DISTANCE]->value.counted);
}

/* Returns where the items greater than the pivot start. */
static size_t partition(Sorter sorter, Item *items, size_t count)
{
    Item pivot = items[1];
    size_t low = 2;
    for (size_t high = count - 1; low < high; low++) {
        prefetch_ahead(items + low, high - low, 1);
        if (is_after(sorter, pivot, items[low]))
            continue;
        do {
            if (--high == low)
                return low;
            prefetch_ahead(items + high, high - low, -1);
        } while (is_after(sorter, items[high], pivot));
        swap(items + low, items + high);
    }
    return low;
}

static void sort_run(Sorter sorter, Item *items, size_t count)
{
    while (count > LONGEST_INSERTION_RUN) {
        choose_pivot(sorter, items, count);
        size_t greater = partition(sorter, items, count);
        swap(items + 1, items + greater - 1);
        if (greater - 1 < count - greater) {
            sort_run(sorter, items, greater - 1);
            items += greater;
            count -= greater;
        } else {
            sort_run(sorter, items + greater, count - greater);
            count = greater - 1;
        }
    }
    sort_short_run(sorter, items, count);
}

void sort_items(const SortItem **items, size_t count, SortCompare *compare, void *context)
{
    sort_run((Sorter){compare, context}, items, count);
}

SortList sort_list_new(const Array *array)
{
    SortItem *items = heap_alloc(array->count * (sizeof(SortItem) + sizeof(Item)));
    SortList list = {items, (Item *)(items + array->count)};
    array_each(entry, array) {
        items[list.count] =
            (SortItem){*entry.slot, entry_key(entry), list.count, array_position_of(array, entry.slot)};
        list.sorted[list.count] = &items[list.count];
        list.count++;
    }
    return list;
}

void sort_list_free(SortList list)
{
    heap_free(list.items, list.count * (sizeof(SortItem) + sizeof(Item)));
}

static Array *values_in_order(const Array *array, const ArrayPosition *order)
{
    Array *list = array_new(array->count);
    Value *to = array_push_slots(list, array->count);
    for (uint32_t i = 0, count = array->count; i < count; i++)
        value_store(&to[i], value_copy_element(*array_value_at(array, order[i])));
    return list;
}

Array *sort_copy_in_order(const Array *array, ArrayPosition *order, SortKeys keys)
{
    Array *result = keys == SORT_RENUMBER ? values_in_order(array, order) : array_permuted(array, order);
    heap_free(order, array->count * sizeof(ArrayPosition));
    return result;
}

Array *array_sorted(const Array *array, SortCompare *compare, void *context, SortKeys keys)
{
    SortList list = sort_list_new(array);
    sort_items(list.sorted, list.count, compare, context);
    ArrayPosition *order = heap_alloc(list.count * sizeof(ArrayPosition));
    for (uint32_t i = 0; i < list.count; i++)
        order[i] = list.sorted[i]->position;
    sort_list_free(list);
    return sort_copy_in_order(array, order, keys);
}
