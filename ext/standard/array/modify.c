/* Adding and removing elements in place. */
#include "ext/standard/array/common.h"

Value php_array_push(Value *array, VarArgs values)
{
    for (uint32_t i = 0; i < values.count; i++) {
        if (!array_append(array_in(array), value_retain(values.values[i])))
            return value_thrown();
    }
    return value_int(array_count(*array_in(array)));
}

Value php_array_pop(Value *array)
{
    Array **stack = array_in(array);
    return array_count(*stack) ? value_unbox(array_pop(stack)) : value_null();
}

Value php_array_shift(Value *array)
{
    Array **queue = array_in(array);
    return array_count(*queue) ? value_unbox(array_shift(queue)) : value_null();
}

Value php_array_unshift(Value *array, VarArgs values)
{
    array_release(array_splice(array_in(array), 0, 0, values.values, values.count));
    return value_int(array_count(*array_in(array)));
}

Value php_array_splice(Value *array, int64_t offset, Value length, Value replacement)
{
    Array *elements = value_to_array(replacement);
    if (!elements)
        return value_thrown();
    Array *inserted = php_array_values(elements).array;
    array_release(elements);
    Value result;
    /* The cast may have run an error handler. */
    if (place_deref(array)->type == TYPE_ARRAY) {
        IndexRange range = index_range(array_count(*array_in(array)), offset, length);
        result = value_array(array_splice(array_in(array), range.start, range.length,
                                          array_list_values(inserted), array_count(inserted)));
    } else {
        result = throw_plain_error("Array was modified during array_splice operation");
    }
    array_release(inserted);
    return result;
}
