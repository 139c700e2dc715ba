#include "ext/database/row.h"

#include "vm/object/callable.h"
#include "vm/object/property.h"

String *column_name_new(Span name)
{
    String *known = string_find_interned_span(name);
    return known ? known : string_new(name);
}

Array *row_to_array(Row row, RowKeys keys)
{
    if (keys == ROW_POSITIONS) {
        Array *list = array_new(row.count);
        for (uint32_t i = 0; i < row.count; i++)
            array_push_reserved(list, value_retain(row.values[i]));
        return list;
    }
    Array *result = array_new_hash(keys == ROW_NAMES ? row.count : (size_t)row.count * 2);
    for (uint32_t i = 0; i < row.count; i++) {
        if (keys == ROW_POSITIONS_THEN_NAMES)
            array_set_int(&result, i, value_retain(row.values[i]));
        array_set_string(&result, row.names[i].string, value_retain(row.values[i]));
        if (keys == ROW_NAMES_THEN_POSITIONS && !array_find_int(result, i))
            array_set_int(&result, i, value_retain(row.values[i]));
    }
    return result;
}

Object *row_to_plain_object(Row row)
{
    Array *properties = array_new_hash(row.count);
    for (uint32_t i = 0; i < row.count; i++)
        array_set_string(&properties, row.names[i].string, value_retain(row.values[i]));
    return object_from_array(properties);
}

void row_fill_object(Row row, Object *object, const Class *scope)
{
    for (uint32_t i = 0; i < row.count && !exception_pending(); i++)
        value_release(property_set(object, row.names[i].string, accessor_in(scope), row.values[i]));
}

void row_construct_object(Object *object, Array *arguments)
{
    Callable constructor = {object_class(object)->special[METHOD_CONSTRUCT], context_of_object(object)};
    if (!constructor.func || exception_pending())
        return;
    value_release(callable_call_array(&constructor, arguments ? arguments : array_empty()));
    if (exception_pending())
        object_skip_destructor(object);
}
