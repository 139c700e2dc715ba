/* The internal pointer. */
#include "ext/standard/array/common.h"
#include "vm/object/object.h"

typedef enum PointerStep { READ_VALUE, READ_KEY, TO_FIRST, TO_LAST, TO_NEXT, TO_PREVIOUS } PointerStep;

ALWAYS_INLINE ArrayPosition position_after(const Array *array, ArrayPosition position, PointerStep step)
{
    switch (step) {
    case TO_FIRST: return array_seek(array, 0);
    case TO_LAST: return array_count(array) ? array_last_position(array) : 0;
    case TO_NEXT: return position < array_end(array) ? array_seek(array, position + 1) : position;
    case TO_PREVIOUS: return position < array_end(array) ? array_seek_back(array, position) : position;
    default: return position;
    }
}

ALWAYS_INLINE Value read_at(const Array *array, ArrayPosition position, PointerStep step)
{
    if (position >= array_end(array))
        return step == READ_KEY ? value_null() : value_bool(false);
    return step == READ_KEY ? owned_key(array_key_at(array, position))
                            : value_copy_deref(*array_value_at(array, position));
}

/* An object keeps its pointer in its table of dynamic properties, as a position among all of them. */
static COLD Value step_in_object(Object *object, PointerStep step)
{
    object_retain(object);
    builtin_deprecated("Calling %s() on an object is deprecated", running_function_name());
    Array *properties = exception_pending() ? NULL : object_properties(object, PURPOSE_OBJECT_VARS);
    Value result = value_thrown();
    if (properties) {
        const Array *table = object_dynamic_properties(object);
        ArrayPosition position =
            position_after(properties, array_seek(properties, table ? table->cursor : 0), step);
        if (step >= TO_FIRST)
            array_set_cursor(object_dynamic_table(object), position);
        result = read_at(properties, position, step);
        if (step == READ_KEY && result.type == TYPE_INT)
            result = value_string(string_from_int(result.integer));
        array_release(properties);
    }
    object_release(object);
    return result;
}

ALWAYS_INLINE Value take_step(Value *subject, PointerStep step)
{
    if (UNLIKELY(subject->type == TYPE_OBJECT))
        return step_in_object(subject->object, step);
    ArrayPosition position = position_after(subject->array, array_cursor(subject->array), step);
    if (step >= TO_FIRST)
        array_set_cursor(&subject->array, position);
    return read_at(subject->array, position, step);
}

Value php_current(Value array)
{
    return take_step(&array, READ_VALUE);
}

Value php_key(Value array)
{
    return take_step(&array, READ_KEY);
}

Value php_reset(Value *array)
{
    return take_step(place_deref(array), TO_FIRST);
}

Value php_end(Value *array)
{
    return take_step(place_deref(array), TO_LAST);
}

Value php_next(Value *array)
{
    return take_step(place_deref(array), TO_NEXT);
}

Value php_prev(Value *array)
{
    return take_step(place_deref(array), TO_PREVIOUS);
}
