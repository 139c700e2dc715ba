/* The sorts. Each sorts a copy, so that PHP code which runs meanwhile sees the array whole. */
#include "ext/standard/array/by_keys/plan.h"
#include "ext/standard/array/common.h"
#include "ext/standard/array/ordering.h"
#include "ext/standard/string/natural.h"
#include "vm/array/iterator.h"

void replace_reordered(Value *variable, Array *array)
{
    Value *place = place_deref(variable);
    if (place->type == TYPE_ARRAY)
        live_iterators_transfer(place->array, array);
    place_assign(variable, value_array(array)); /* a comparison may have bound it to a typed property */
}

static int compare_naturally(const SortItem *a, const SortItem *b, void *context)
{
    const Ordering *ordering = context;
    if (a->value.type != TYPE_STRING || b->value.type != TYPE_STRING || exception_pending())
        return ordering_compare_items(a, b, context);
    return natural_compare(string_span(a->value.string), string_span(b->value.string),
                           ordering->flags & SORT_FLAG_CASE);
}

static Array *sorted_copy(const Array *array, Ordering *ordering, SortKeys keys)
{
    if ((ordering->flags & ~SORT_FLAG_CASE) == SORT_NATURAL && !ordering->callback && !ordering->by_key &&
        !ordering->is_descending)
        return array_sorted(array, compare_naturally, ordering, keys);
    Array *sorted =
        ordering->callback ? array_sorted_by_keys(array, ordering->callback, ordering->by_key, keys) : NULL;
    if (!ordering->callback && (ordering->flags == SORT_REGULAR || ordering->flags == SORT_STRING))
        sorted = array_sorted_plainly(array, (PlainSort){ordering->by_key, ordering->is_descending,
                                                         ordering->flags == SORT_STRING, keys});
    return sorted ? sorted : array_sorted(array, ordering_compare_items, ordering, keys);
}

static Value sort_variable(Value *variable, Ordering ordering, SortKeys keys)
{
    Array *array = *array_in(variable);
    if (array_count(array) == 0 || (array_count(array) == 1 && keys == SORT_KEEP_KEYS))
        return value_bool(true);
    array_retain(array);
    replace_reordered(variable, sorted_copy(array, &ordering, keys));
    array_release(array);
    return value_bool(true);
}

Value php_sort(Value *array, int64_t flags)
{
    return sort_variable(array, (Ordering){flags}, SORT_RENUMBER);
}

Value php_rsort(Value *array, int64_t flags)
{
    return sort_variable(array, (Ordering){flags, .is_descending = true}, SORT_RENUMBER);
}

Value php_asort(Value *array, int64_t flags)
{
    return sort_variable(array, (Ordering){flags}, SORT_KEEP_KEYS);
}

Value php_arsort(Value *array, int64_t flags)
{
    return sort_variable(array, (Ordering){flags, .is_descending = true}, SORT_KEEP_KEYS);
}

Value php_ksort(Value *array, int64_t flags)
{
    if (flags == SORT_REGULAR && array_list_values(*array_in(array))) {
        array_set_cursor(array_in(array), 0);
        return value_bool(true);
    }
    return sort_variable(array, (Ordering){flags, .by_key = true}, SORT_KEEP_KEYS);
}

Value php_krsort(Value *array, int64_t flags)
{
    return sort_variable(array, (Ordering){flags, .by_key = true, .is_descending = true}, SORT_KEEP_KEYS);
}

Value php_natsort(Value *array)
{
    return php_asort(array, SORT_NATURAL);
}

Value php_natcasesort(Value *array)
{
    return php_asort(array, SORT_NATURAL | SORT_FLAG_CASE);
}

Value php_usort(Value *array, const Callable *callback)
{
    return sort_variable(array, (Ordering){.callback = callback, .repairs_bools = true}, SORT_RENUMBER);
}

Value php_uasort(Value *array, const Callable *callback)
{
    return sort_variable(array, (Ordering){.callback = callback, .repairs_bools = true}, SORT_KEEP_KEYS);
}

Value php_uksort(Value *array, const Callable *callback)
{
    return sort_variable(array, (Ordering){.callback = callback, .by_key = true, .repairs_bools = true},
                         SORT_KEEP_KEYS);
}

/* array_multisort */

typedef struct Column {
    Value *variable;
    Array *array; /* owned while sorting */
    SortList list;
    Ordering ordering;
    bool has_direction, has_flags;
} Column;

typedef struct Table {
    Column *columns;
    uint32_t count;
} Table;

static bool read_sort_flag(Column *column, int64_t flag, uint32_t position)
{
    int64_t kind = flag & ~SORT_FLAG_CASE;
    if (kind < SORT_REGULAR || kind > SORT_NATURAL) {
        throw_argument_value_error(position, "must be a valid sort flag");
        return false;
    }
    bool is_direction = kind == SORT_ASC || kind == SORT_DESC;
    if (!column || (is_direction ? column->has_direction : column->has_flags)) {
        throw_argument_type_error(position,
                                  "must be an array or a sort flag that has not already been specified");
        return false;
    }
    if (is_direction) {
        column->has_direction = true;
        column->ordering.is_descending = flag == SORT_DESC;
    } else {
        column->has_flags = true;
        column->ordering.flags = flag;
    }
    return true;
}

static bool read_table_argument(Table *table, Value *variable, uint32_t position)
{
    Value value = value_deref(*variable);
    if (value.type == TYPE_INT)
        return read_sort_flag(table->count ? &table->columns[table->count - 1] : NULL, value.integer,
                              position);
    if (value.type != TYPE_ARRAY) {
        throw_argument_type_error(position, "must be an array or a sort flag");
        return false;
    }
    table->columns[table->count++] =
        (Column){variable, array_retain(value.array), sort_list_new(value.array)};
    return true;
}

static int compare_rows(const SortItem *a, const SortItem *b, void *context)
{
    const Table *table = context;
    int order = 0;
    for (Column *column = table->columns; !order && column < table->columns + table->count; column++)
        order = ordering_compare(&column->ordering, column->list.items[a->order].value,
                                 column->list.items[b->order].value);
    return order;
}

static void sort_table(Table *table)
{
    SortList rows = table->columns[0].list;
    for (uint32_t i = 1; i < table->count; i++) {
        if (table->columns[i].list.count != rows.count) {
            throw_value_error("Array sizes are inconsistent");
            return;
        }
    }
    sort_items(rows.sorted, rows.count, compare_rows, table);
    for (uint32_t i = 0; i < table->count && rows.count && !exception_pending(); i++) {
        const Column *column = &table->columns[i];
        Array *sorted = array_new(rows.count);
        for (uint32_t row = 0; row < rows.count; row++) {
            const SortItem *item = &column->list.items[rows.sorted[row]->order];
            copy_renumbered(&sorted, item->key, item->value);
        }
        replace_reordered(column->variable, sorted);
    }
}

Value php_array_multisort(Value *array, VarArgs rest)
{
    size_t size = (rest.count + (size_t)1) * sizeof(Column);
    Table table = {heap_alloc(size)};
    bool is_valid = read_table_argument(&table, array, 1);
    for (uint32_t i = 0; is_valid && i < rest.count; i++)
        is_valid = read_table_argument(&table, (Value *)&rest.values[i], i + 2);
    if (is_valid)
        sort_table(&table);
    for (uint32_t i = 0; i < table.count; i++) {
        sort_list_free(table.columns[i].list);
        array_release(table.columns[i].array);
    }
    heap_free(table.columns, size);
    return value_bool(true);
}
