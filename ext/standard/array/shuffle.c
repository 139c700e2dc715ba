/* Random orders and choices, which draw from the engine just as PHP's do, so that a seed gives its results.
 */
#include "ext/standard/array/shuffle.h"

#include "ext/standard/array/common.h"
#include "ext/standard/array/ordering.h"

void list_shuffle(RandomEngine *engine, Array **list)
{
    Value *values = array_list_values(array_separate(list));
    array_set_cursor(list, 0);
    for (int64_t last = (int64_t)array_count(*list) - 1; last > 0 && !exception_pending(); last--) {
        Value *chosen = &values[random_range(engine, 0, last)];
        Value kept = *chosen;
        *chosen = values[last];
        values[last] = kept;
    }
}

Value php_shuffle(Value *array)
{
    Array *list = php_array_values(*array_in(array)).array;
    if (list == *array_in(array))
        array_release(list);
    else
        replace_reordered(array, list);
    list_shuffle(random_default_engine(), array_in(array));
    return value_bool(true);
}

/*
 * To pick one key, PHP draws slots of its table until one is in use. Mostly its slots are Kiln's positions.
 * But while integer keys come in rising order and dense enough, as after array_filter or in a list that
 * counts from 1, it puts each element in the slot that its key names. Such an array is recognised here from a
 * few of its keys, since reading all would make each pick linear. A wrong guess gives other picks than PHP's,
 * but never unfair ones: see position_of_slot.
 */

/* Negative for a string. */
static int64_t integer_key_at(const Array *array, ArrayPosition position)
{
    ArrayKey key = array_key_at(array, position);
    return key.string ? -1 : key.integer;
}

static bool first_keys_rise(const Array *array)
{
    enum { SAMPLE = 8 };
    int64_t previous = -1;
    for (ArrayPosition at = 0; at < MIN(array_end(array), (ArrayPosition)SAMPLE); at++) {
        if (integer_key_at(array, at) <= previous)
            return false;
        previous = integer_key_at(array, at);
    }
    return true;
}

/* PHP's table starts with eight slots, and doubles in that form only when it is more than half full. */
static bool has_slots_by_key(const Array *array, int64_t last_key)
{
    if (!first_keys_rise(array))
        return false;
    for (int64_t size = 8; size <= last_key; size *= 2) {
        if (size / 2 >= array_end(array) || (uint64_t)integer_key_at(array, size / 2) >= (uint64_t)size)
            return false;
    }
    return true;
}

/*
 * Bisects for the key `slot`; array_end if there is none. Each key that it meets is clamped to leave room for
 * the positions on both sides, so every position has exactly one slot, even if the keys are not in order.
 */
static ArrayPosition position_of_slot(const Array *array, int64_t slot, int64_t slot_count)
{
    int64_t low = 0, high = array_end(array);
    int64_t fewest_skipped = 0, most_skipped = slot_count - high;
    while (low < high && fewest_skipped < most_skipped) {
        int64_t middle = (low + high) / 2;
        int64_t key = integer_key_at(array, (ArrayPosition)middle);
        key = MAX(key, middle + fewest_skipped);
        key = MIN(key, middle + most_skipped);
        if (key == slot)
            return (ArrayPosition)middle;
        if (key < slot) {
            low = middle + 1;
            fewest_skipped = key - middle;
        } else {
            high = middle;
            most_skipped = key - middle;
        }
    }
    return low < high ? (ArrayPosition)(slot - fewest_skipped) : array_end(array);
}

/* Without a seed any fair pick will do, which spares the search. */
static bool may_be_seeded(const RandomEngine *engine)
{
    return engine != random_default_engine() || random_default_is_seeded();
}

static ArrayPosition random_position(RandomEngine *engine, const Array *array)
{
    int64_t last_key = integer_key_at(array, array_last_position(array));
    int64_t slot_count = array_end(array);
    if (last_key >= slot_count && may_be_seeded(engine) && has_slots_by_key(array, last_key))
        slot_count = last_key + 1;
    if (array_count(array) < (slot_count + 1) / 2)
        return array_position_of_index(array, (uint32_t)random_range(engine, 0, array_count(array) - 1));
    int failures = 0;
    do {
        ArrayPosition position = position_of_slot(array, random_range(engine, 0, slot_count - 1), slot_count);
        if (position < array_end(array) && array_value_at(array, position)->type != TYPE_UNDEF)
            return position;
    } while (random_may_retry(&failures));
    return array_seek(array, 0);
}

/* Draws the keys to keep, or those to leave out if they are fewer. */
static Array *random_keys(RandomEngine *engine, const Array *array, uint32_t wanted)
{
    uint32_t count = array_count(array);
    bool keeps_drawn = wanted <= count / 2;
    bool *is_drawn = heap_alloc_zeroed(count);
    int failures = 0;
    for (uint32_t left = keeps_drawn ? wanted : count - wanted; left;) {
        bool *drawn = &is_drawn[random_range(engine, 0, count - 1)];
        if (*drawn && !random_may_retry(&failures))
            break;
        failures *= *drawn;
        left -= !*drawn;
        *drawn = true;
    }
    Array *keys = array_new(wanted);
    uint32_t index = 0;
    array_each(entry, array) {
        if (is_drawn[index++] == keeps_drawn && array_count(keys) < wanted)
            array_push_reserved(keys, owned_key(entry_key(entry)));
    }
    heap_free(is_drawn, count);
    return keys;
}

Value array_pick_keys(RandomEngine *engine, Array *array, int64_t num)
{
    if (array_count(array) == 0)
        return throw_empty_argument(1);
    if (num < 1 || num > array_count(array))
        return throw_argument_value_error(
            2, "must be between 1 and the number of elements in argument #1 ($array)");
    if (num == 1)
        return owned_key(array_key_at(array, random_position(engine, array)));
    return value_array(random_keys(engine, array, (uint32_t)num));
}

Value php_array_rand(Array *array, int64_t num)
{
    return array_pick_keys(random_default_engine(), array, num);
}
