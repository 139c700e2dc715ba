/* Merging and replacing. */
#include "ext/standard/array/common.h"

/* A sole-owned copy, as if its elements had been added one by one. */
static Array *fresh_copy(Array *array, size_t extra)
{
    Array *copy = array_retain(array);
    array_reserve(&copy, extra);
    array_set_cursor(&copy, 0);
    return copy;
}

/* A list in *result has room for all of `source`. */
static void merge_into(Array **result, const Array *source)
{
    const Value *values = array_numbered_values(source);
    if (values && array_list_values(*result)) {
        push_elements(*result, values, array_count(source));
        return;
    }
    if (array_is_surely_named(source) && array_is_surely_named(*result)) {
        array_set_all(result, source);
        return;
    }
    array_each(entry, source) {
        String *name = entry_key(entry).string;
        if (name)
            array_set_name(result, name, value_copy_element(*entry.slot));
        else
            array_append(result, value_copy_element(*entry.slot));
    }
}

static Array *start_merge(Array *first, size_t total)
{
    if (array_is_surely_named(first))
        return fresh_copy(first, total - array_count(first));
    Array *result = array_new(total);
    merge_into(&result, first);
    return result;
}

static size_t total_count(VarArgs arrays)
{
    size_t total = 0;
    for (uint32_t i = 0; i < arrays.count; i++)
        total += array_count(arrays.values[i].array);
    return total;
}

Value php_array_merge(VarArgs arrays)
{
    size_t total = total_count(arrays);
    if (total == 0)
        return value_array(array_empty());
    uint32_t first = 0;
    while (!array_count(arrays.values[first].array))
        first++;
    Array *start = arrays.values[first].array;
    if (arrays.count == 2 && array_count(start) == total &&
        (array_list_values(start) || array_is_surely_named(start)))
        return value_array(array_retain(start));
    Array *result = start_merge(start, total);
    for (uint32_t i = first + 1; i < arrays.count; i++)
        merge_into(&result, arrays.values[i].array);
    return value_array(result);
}

/* Changes the array at *result, which nobody else sees, by the elements of `source`. False if it threw. */
typedef bool Combiner(Array **result, Array *source);

/* Marks the nested array that the result started from, which can come round again only through a reference.
 */
static bool combine_nested(Value *slot, Array *source, Combiner *combine)
{
    Array *original = slot->type == TYPE_REF && slot->ref->value.type == TYPE_ARRAY ? slot->ref->value.array
                                                                                    : array_empty();
    if (!enter_nested(original))
        return false;
    array_retain(original);
    *slot = value_unbox(*slot);
    if (slot->type != TYPE_ARRAY) {
        Array *wrapped = slot->type == TYPE_NULL ? array_new_list(slot, 1) : value_to_array(*slot);
        place_replace(slot, value_array(wrapped ? wrapped : array_empty()));
    }
    bool succeeded = !exception_pending() && combine(&slot->array, source);
    array_leave(original);
    array_release(original);
    return succeeded;
}

static bool merge_recursively(Array **result, Array *source);

static bool merge_collision(Value *slot, Value value)
{
    if (slot->type <= TYPE_STRING && value.type <= TYPE_STRING) {
        value_store(slot, value_array(array_new_list((Value[]){*slot, value_retain(value)}, 2)));
        return true;
    }
    Array *source = value.type == TYPE_ARRAY || value.type == TYPE_OBJECT
                        ? value_to_array(value)
                        : array_new_list((Value[]){value_retain(value)}, 1);
    bool succeeded = source && combine_nested(slot, source, merge_recursively);
    array_release_nullable(source);
    return succeeded;
}

static bool merge_recursively(Array **result, Array *source)
{
    array_each(entry, source) {
        ArrayKey key = entry_key(entry);
        if (!key.string) {
            if (!array_append(result, value_copy_element(*entry.slot)))
                return false;
        } else if (!array_find(*result, key)) {
            copy_entry(result, entry);
        } else if (!merge_collision(array_slot(result, key), entry_value(entry))) {
            return false;
        }
    }
    return true;
}

Value php_array_merge_recursive(VarArgs arrays)
{
    if (arrays.count == 0)
        return value_array(array_empty());
    Array *result = start_merge(arrays.values[0].array, total_count(arrays));
    for (uint32_t i = 1; i < arrays.count && merge_recursively(&result, arrays.values[i].array);)
        i++;
    return value_array(result);
}

Value php_array_replace(Array *array, VarArgs replacements)
{
    Array *result = array_retain(array);
    for (uint32_t i = 0; i < replacements.count; i++)
        array_set_all(&result, replacements.values[i].array);
    return value_array(result);
}

static bool replace_recursively(Array **result, Array *source);

static bool replace_nested(Value *slot, Value element)
{
    Array *source = value_deref(element).array;
    Array *marked = element.type == TYPE_REF && source != value_deref(*slot).array ? source : array_empty();
    if (!enter_nested(marked))
        return false;
    bool succeeded = combine_nested(slot, array_retain(source), replace_recursively);
    array_leave(marked);
    array_release(source);
    return succeeded;
}

static bool replace_recursively(Array **result, Array *source)
{
    array_each(entry, source) {
        Value *slot = array_slot(result, entry_key(entry));
        Value value = entry_value(entry);
        if (value.type != TYPE_ARRAY || value_deref(*slot).type != TYPE_ARRAY) {
            place_replace(slot, value_copy_element(*entry.slot));
            continue;
        }
        if (!replace_nested(slot, *entry.slot))
            return false;
    }
    return true;
}

Value php_array_replace_recursive(Array *array, VarArgs replacements)
{
    Array *result = array_retain(array);
    for (uint32_t i = 0;
         i < replacements.count && replace_recursively(&result, replacements.values[i].array);)
        i++;
    return value_array(result);
}
