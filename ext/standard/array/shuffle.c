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

static ArrayPosition random_position(RandomEngine *engine, const Array *array)
{
    if (array_count(array) < (array_end(array) + 1) / 2)
        return array_position_of_index(array, (uint32_t)random_range(engine, 0, array_count(array) - 1));
    int failures = 0;
    do {
        ArrayPosition position = (ArrayPosition)random_range(engine, 0, array_last_position(array));
        if (array_value_at(array, position)->type != TYPE_UNDEF)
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
