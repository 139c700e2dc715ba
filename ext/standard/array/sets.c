/*
 * Differences, intersections and array_unique.
 *
 * Where keys or strings can be looked up, they are. A callback that compares has to be given sorted
 * lists to walk side by side instead, as in PHP, which matters if it gives no total order.
 */
#include "ext/standard/array/common.h"
#include "ext/standard/array/ordering.h"
#include "vm/object/callable.h"

typedef enum SetOperation { DIFFERENCE, INTERSECTION } SetOperation;

/* How two elements' keys, or their values, must agree for them to be the same. */
typedef enum Match { IGNORED, BUILT_IN, BY_CALLBACK } Match;

typedef struct SetQuery {
    SetOperation operation;
    Match keys, values;
    Array *first;
    VarArgs others;
    Ordering key_order, value_order;
} SetQuery;

/* Sets of strings, as the keys of an array. */

/* The key for a value as a string, which the caller releases. False if it threw. */
ALWAYS_INLINE bool text_key(Value value, ArrayKey *key)
{
    *key = key_of_int(value.integer);
    if (value.type == TYPE_INT)
        return true;
    String *text = value_to_string(value);
    if (!text)
        return false;
    *key = key_of_string(text);
    if (!key->string)
        string_release(text);
    return true;
}

/* Whether it is new to the set. */
ALWAYS_INLINE bool text_set_add(Array **set, Value value)
{
    uint32_t before = array_count(*set);
    ArrayKey key;
    if (LIKELY(value.type == TYPE_STRING)) {
        array_slot_string(set, value.string);
    } else if (text_key(value, &key)) {
        array_slot(set, key);
        string_release_nullable(key.string);
    }
    return array_count(*set) > before;
}

static void text_set_add_all(Array **set, const Array *array)
{
    array_each(entry, array) {
        if (!exception_pending())
            text_set_add(set, entry_value(entry));
    }
}

ALWAYS_INLINE bool text_set_has(const Array *set, Value value)
{
    ArrayKey key;
    if (LIKELY(value.type == TYPE_STRING))
        return array_find_string(set, value.string);
    if (exception_pending() || !text_key(value, &key))
        return false;
    bool has = array_find(set, key);
    string_release_nullable(key.string);
    return has;
}

/* By lookup */

ALWAYS_INLINE bool is_in_other(SetQuery *query, ArrayEntry entry, const Array *other)
{
    const Value *found = array_find(other, entry_key(entry));
    return found &&
           (query->values == IGNORED || ordering_compare(&query->value_order, *entry.slot, *found) == 0);
}

/* Cheaper than a selection where few keys are to go, and no copy at all if none is there. */
static Array *without_keys(Array *array, const Array *keys)
{
    Array *result = array_retain(array);
    array_each(entry, keys)
        array_remove(&result, entry_key(entry));
    array_set_cursor(&result, 0);
    return result;
}

static Array *select_by_keys_of_one(SetOperation operation, Array *first, const Array *other)
{
    if (operation == DIFFERENCE && array_is_surely_named(first) &&
        array_count(other) <= array_count(first) / 2)
        return without_keys(first, other);
    return array_select_by_keys(first, other, operation == INTERSECTION);
}

static Array *select_by_key(SetQuery *query)
{
    bool must_be_in_each = query->operation == INTERSECTION;
    Selection kept = selection_of(query->first);
    array_each(entry, query->first) {
        uint32_t i = 0;
        while (i < query->others.count &&
               is_in_other(query, entry, query->others.values[i].array) == must_be_in_each)
            i++;
        select_if(&kept, entry, i == query->others.count);
    }
    return selection_finish(kept);
}

static bool has_only_strings(const Array *array)
{
    array_each(entry, array) {
        if (entry.slot->type != TYPE_STRING)
            return false;
    }
    return true;
}

/* So few that comparing each pair is cheaper than a set. */
static bool are_few_strings(const Array *first, const Array *other)
{
    enum { MOST_PAIRS = 32 };
    uint64_t pairs = (uint64_t)array_count(first) * array_count(other);
    return array_count(first) > 1 && pairs && pairs <= MOST_PAIRS && has_only_strings(first) &&
           has_only_strings(other);
}

static Array *difference_by_searching(const Array *first, const Array *other)
{
    Selection kept = selection_of(first);
    array_each(entry, first) {
        bool is_found = false;
        array_each(candidate, other)
            is_found = is_found || string_equal(entry.slot->string, candidate.slot->string);
        select_if(&kept, entry, !is_found);
    }
    return selection_finish(kept);
}

/* For a single element, a search is cheaper than a set. */
static Array *difference_of_one(const SetQuery *query)
{
    String *text = value_to_string(*array_value_at(query->first, array_seek(query->first, 0)));
    bool is_found = !text;
    for (uint32_t i = 0; i < query->others.count; i++) {
        ArrayEntry entry = array_entries_from(query->others.values[i].array, 0);
        for (; !is_found && entry_settle(&entry); entry_step(&entry)) {
            String *other = value_to_string(*entry.slot);
            is_found = !other || string_equal(text, other);
            string_release_nullable(other);
        }
    }
    string_release_nullable(text);
    return is_found ? array_empty() : array_retain(query->first);
}

static Array *difference_by_text(const SetQuery *query)
{
    size_t excluded_count = 0;
    for (uint32_t i = 0; i < query->others.count; i++)
        excluded_count += array_count(query->others.values[i].array);
    if (array_count(query->first) == 1)
        return difference_of_one(query);
    if (array_count(query->first) == 0 || excluded_count == 0)
        return array_retain(query->first);
    Array *excluded = array_new_hash(excluded_count);
    for (uint32_t i = 0; i < query->others.count; i++)
        text_set_add_all(&excluded, query->others.values[i].array);
    Selection kept = selection_of(query->first);
    array_each(entry, query->first)
        select_if(&kept, entry, !text_set_has(excluded, entry_value(entry)));
    array_release(excluded);
    return selection_finish(kept);
}

static Array *intersection_by_text(const SetQuery *query)
{
    Array *result = array_retain(query->first);
    for (uint32_t i = 0; i < query->others.count; i++) {
        Array *allowed = array_new_hash(array_count(query->others.values[i].array));
        text_set_add_all(&allowed, query->others.values[i].array);
        array_each(entry, query->first) {
            if (!text_set_has(allowed, entry_value(entry)))
                array_remove(&result, entry_key(entry));
        }
        array_release(allowed);
    }
    return result;
}

static bool casts_are_silent(const SetQuery *query)
{
    for (uint32_t i = 0; i <= query->others.count; i++) {
        array_each(entry, i ? query->others.values[i - 1].array : query->first) {
            if (entry_value(entry).type == TYPE_ARRAY || entry_value(entry).type == TYPE_OBJECT)
                return false;
        }
    }
    return true;
}

/* By walking sorted lists */

typedef struct Reader {
    SortList list;
    uint32_t at;
} Reader;

static const SortItem *peek(const Reader *reader)
{
    return reader->at < reader->list.count ? reader->list.sorted[reader->at] : NULL;
}

static Ordering *list_order(SetQuery *query)
{
    return query->keys == IGNORED ? &query->value_order : &query->key_order;
}

static int compare_in_order(SetQuery *query, const SortItem *a, const SortItem *b)
{
    return ordering_compare_items(a, b, list_order(query));
}

static bool values_agree(SetQuery *query, const SortItem *a, const SortItem *b)
{
    return query->keys == IGNORED || query->values == IGNORED ||
           ordering_compare(&query->value_order, a->value, b->value) == 0;
}

/* Moves the reader to the first item that is not less than `item`, and tells whether the two are the same. */
static bool advance_to(SetQuery *query, Reader *reader, const SortItem *item)
{
    int order = 1;
    while (peek(reader) && (order = compare_in_order(query, item, peek(reader))) > 0)
        reader->at++;
    return order == 0 && values_agree(query, item, peek(reader));
}

static bool has_anywhere(SetQuery *query, Reader reader, const SortItem *item)
{
    for (; peek(&reader); reader.at++) {
        if (compare_in_order(query, item, peek(&reader)) == 0)
            return values_agree(query, item, peek(&reader));
    }
    return false;
}

/* Steps over an item and, among values, those equal to it. Removes them from *from, unless that is NULL. */
static void pass_equal_items(SetQuery *query, Reader *reader, Array **from)
{
    const SortItem *passed;
    do {
        passed = reader->list.sorted[reader->at++];
        if (from)
            array_remove(from, passed->key);
    } while (query->keys == IGNORED && peek(reader) && compare_in_order(query, passed, peek(reader)) == 0);
}

static void walk_difference(SetQuery *query, Reader *first, Reader *end, Array **result)
{
    for (const SortItem *item; (item = peek(first));) {
        Reader *other = first + 1;
        while (other < end &&
               !(query->keys == IGNORED ? advance_to(query, other, item) : has_anywhere(query, *other, item)))
            other++;
        if (other < end && query->keys == IGNORED)
            other->at++;
        pass_equal_items(query, first, other < end ? result : NULL);
    }
}

static void walk_intersection(SetQuery *query, Reader *first, Reader *end, Array **result)
{
    for (const SortItem *item; (item = peek(first));) {
        Reader *other = first + 1;
        for (; other < end && advance_to(query, other, item); other++)
            other->at++;
        if (other == end) {
            pass_equal_items(query, first, NULL);
            continue;
        }
        do
            array_remove(result, first->list.sorted[first->at++]->key);
        while (peek(first) && (!peek(other) || compare_in_order(query, peek(first), peek(other)) < 0));
    }
}

static Array *select_by_walking(SetQuery *query)
{
    size_t count = query->others.count + (size_t)1;
    Reader *readers = heap_alloc(count * sizeof(Reader));
    for (size_t i = 0; i < count; i++) {
        readers[i] = (Reader){sort_list_new(i ? query->others.values[i - 1].array : query->first)};
        sort_list_unstably(readers[i].list, list_order(query));
    }
    Array *result = array_retain(query->first);
    (query->operation == DIFFERENCE ? walk_difference : walk_intersection)(query, readers, readers + count,
                                                                           &result);
    for (size_t i = 0; i < count; i++)
        sort_list_free(readers[i].list);
    heap_free(readers, count * sizeof(Reader));
    return result;
}

static Array *select_elements(SetQuery *query)
{
    if (query->keys == BUILT_IN)
        return select_by_key(query);
    if (query->keys == BY_CALLBACK || query->values == BY_CALLBACK)
        return select_by_walking(query);
    if (query->operation == DIFFERENCE)
        return difference_by_text(query);
    return casts_are_silent(query) ? intersection_by_text(query) : select_by_walking(query);
}

/* Arguments: the arrays, then the callback for values, then the one for keys. */

static bool read_callback(Callable *callback, VarArgs rest, uint32_t index)
{
    String *reason = NULL;
    if (callable_resolve(callback, rest.values[index], &reason))
        return true;
    if (!exception_pending())
        throw_argument_type_error(index + 2, "must be a valid callback, %s", reason->data);
    string_release_nullable(reason);
    return false;
}

static bool check_arrays(VarArgs others)
{
    for (uint32_t i = 0; i < others.count; i++) {
        if (others.values[i].type != TYPE_ARRAY) {
            throw_argument_type_error(i + 2, "must be of type array, %s given", value_name(others.values[i]));
            return false;
        }
    }
    return true;
}

static Value operate(SetOperation operation, Match keys, Match values, Array *first, VarArgs rest)
{
    uint32_t callback_count = (keys == BY_CALLBACK) + (values == BY_CALLBACK);
    if (rest.count < callback_count)
        return throw_argument_count_error("%s() expects at least %u arguments, %u given",
                                          running_function_name(), callback_count + 1, rest.count + 1);
    if (values == IGNORED && keys == BUILT_IN && rest.count == 1 && rest.values[0].type == TYPE_ARRAY)
        return value_array(select_by_keys_of_one(operation, first, rest.values[0].array));
    Callable for_keys = {0};
    Callable for_values = {0};
    SetQuery query = {operation,
                      keys,
                      values,
                      first,
                      {rest.values, rest.count - callback_count},
                      .key_order = {.callback = &for_keys, .by_key = true},
                      .value_order = {SORT_STRING, values == BY_CALLBACK ? &for_values : NULL}};
    bool is_valid = (values != BY_CALLBACK || read_callback(&for_values, rest, query.others.count)) &&
                    (keys != BY_CALLBACK || read_callback(&for_keys, rest, rest.count - 1)) &&
                    check_arrays(query.others);
    Value result = is_valid ? value_array(select_elements(&query)) : value_thrown();
    callable_release(&for_keys);
    callable_release(&for_values);
    return result;
}

Value php_array_diff(Array *array, VarArgs arrays)
{
    if (arrays.count == 1 && arrays.values[0].type == TYPE_ARRAY &&
        are_few_strings(array, arrays.values[0].array))
        return value_array(difference_by_searching(array, arrays.values[0].array));
    return operate(DIFFERENCE, IGNORED, BUILT_IN, array, arrays);
}

Value php_array_udiff(Array *array, VarArgs rest)
{
    return operate(DIFFERENCE, IGNORED, BY_CALLBACK, array, rest);
}

Value php_array_diff_key(Array *array, VarArgs arrays)
{
    return operate(DIFFERENCE, BUILT_IN, IGNORED, array, arrays);
}

Value php_array_diff_ukey(Array *array, VarArgs rest)
{
    return operate(DIFFERENCE, BY_CALLBACK, IGNORED, array, rest);
}

Value php_array_diff_assoc(Array *array, VarArgs arrays)
{
    return operate(DIFFERENCE, BUILT_IN, BUILT_IN, array, arrays);
}

Value php_array_udiff_assoc(Array *array, VarArgs rest)
{
    return operate(DIFFERENCE, BUILT_IN, BY_CALLBACK, array, rest);
}

Value php_array_diff_uassoc(Array *array, VarArgs rest)
{
    return operate(DIFFERENCE, BY_CALLBACK, BUILT_IN, array, rest);
}

Value php_array_udiff_uassoc(Array *array, VarArgs rest)
{
    return operate(DIFFERENCE, BY_CALLBACK, BY_CALLBACK, array, rest);
}

Value php_array_intersect(Array *array, VarArgs arrays)
{
    return operate(INTERSECTION, IGNORED, BUILT_IN, array, arrays);
}

Value php_array_uintersect(Array *array, VarArgs rest)
{
    return operate(INTERSECTION, IGNORED, BY_CALLBACK, array, rest);
}

Value php_array_intersect_key(Array *array, VarArgs arrays)
{
    return operate(INTERSECTION, BUILT_IN, IGNORED, array, arrays);
}

Value php_array_intersect_ukey(Array *array, VarArgs rest)
{
    return operate(INTERSECTION, BY_CALLBACK, IGNORED, array, rest);
}

Value php_array_intersect_assoc(Array *array, VarArgs arrays)
{
    return operate(INTERSECTION, BUILT_IN, BUILT_IN, array, arrays);
}

Value php_array_uintersect_assoc(Array *array, VarArgs rest)
{
    return operate(INTERSECTION, BUILT_IN, BY_CALLBACK, array, rest);
}

Value php_array_intersect_uassoc(Array *array, VarArgs rest)
{
    return operate(INTERSECTION, BY_CALLBACK, BUILT_IN, array, rest);
}

Value php_array_uintersect_uassoc(Array *array, VarArgs rest)
{
    return operate(INTERSECTION, BY_CALLBACK, BY_CALLBACK, array, rest);
}

/* array_unique */

static Array *unique_by_text(const Array *array)
{
    Array *seen = array_new_hash(array_count(array));
    Selection kept = selection_of(array);
    array_each(entry, array) {
        select_if(&kept, entry, text_set_add(&seen, entry_value(entry)));
        if (exception_pending())
            break;
    }
    array_release(seen);
    return selection_finish(kept);
}

/* Of each run of equal items, the one that came first stays. */
static Array *unique_by_sorting(Array *array, Ordering ordering)
{
    SortList list = sort_list_new(array);
    sort_list_unstably(list, &ordering);
    Array *result = array_retain(array);
    const SortItem *kept = list.sorted[0];
    for (uint32_t i = 1; i < list.count; i++) {
        const SortItem *next = list.sorted[i];
        if (ordering_compare(&ordering, kept->value, next->value)) {
            kept = next;
        } else {
            array_remove(&result, MAX(kept, next)->key);
            kept = MIN(kept, next);
        }
    }
    sort_list_free(list);
    return result;
}

Value php_array_unique(Array *array, int64_t flags)
{
    if (array_count(array) <= 1)
        return value_array(array_retain(array));
    return value_array(flags == SORT_STRING ? unique_by_text(array)
                                            : unique_by_sorting(array, (Ordering){flags}));
}
