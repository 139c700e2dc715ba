/* Reading and testing `$container[$key]`. */
#include "vm/interp/exec/shared.h"
#include "vm/object/object.h"

static Value read_element(const Array *array, Value offset, Access access)
{
    ArrayKey key;
    if (!key_of_value(offset, KEY_ACCESS, &key))
        return value_thrown();
    const Value *element = array_find(array, key);
    if (LIKELY(element))
        return value_copy_deref(*element);
    if (access != ACCESS_QUIET)
        warn_undefined_key(key);
    return value_null();
}

static Value read_dimension(Value container, Value key, Access access)
{
    if (container.type == TYPE_ARRAY)
        return read_element(container.array, key, access);
    if (container.type == TYPE_OBJECT)
        return value_unbox(
            object_get_dim(container.object, key, access == ACCESS_LIST ? ACCESS_READ : access));
    if (container.type == TYPE_STRING && access != ACCESS_LIST)
        return string_offset_get(container.string, key, access);
    if (access == ACCESS_READ)
        raise_warning("Trying to access array offset on %s", value_name(container));
    else if (access == ACCESS_LIST && container.type > TYPE_NULL)
        raise_warning("Cannot use %s as array", type_name(container.type));
    return value_null();
}

ExecResult exec_get_dim(Func *func, const Insn *pc, Value *slots)
{
    Value container = pc->mode == ACCESS_QUIET ? operand_take_quietly(func, slots, pc->b)
                                               : operand_take(func, slots, pc->b);
    Value key = operand_take(func, slots, pc->c);
    Value result = exception_pending() ? value_thrown() : read_dimension(container, key, pc->mode);
    value_release(key);
    value_release(container);
    return put_result(func, slots, pc->a, result);
}

static bool test_element(const Array *array, Value offset, IssetMode mode)
{
    ArrayKey key;
    const Value *element = key_of_value(offset, KEY_ISSET, &key) ? array_find(array, key) : NULL;
    Value value = element ? value_deref(*element) : value_null();
    return mode == ISSET_SET ? value.type > TYPE_NULL : !value_to_bool(value);
}

static bool test_dimension(Value container, Value key, IssetMode mode)
{
    bool tests_empty = mode == ISSET_EMPTY;
    if (container.type == TYPE_ARRAY)
        return test_element(container.array, key, mode);
    if (container.type == TYPE_OBJECT)
        return object_has_dim(container.object, key, tests_empty ? PRESENCE_NOT_EMPTY : PRESENCE_ISSET) !=
               tests_empty;
    return container.type == TYPE_STRING ? string_offset_isset(container.string, key, mode) : tests_empty;
}

ExecResult exec_isset_dim(Func *func, const Insn *pc, Value *slots)
{
    Value container = operand_take_quietly(func, slots, pc->b);
    Value key = operand_take(func, slots, pc->c);
    bool result = !exception_pending() && test_dimension(container, key, pc->mode);
    value_release(key);
    value_release(container);
    return put_result(func, slots, pc->a, value_bool(result));
}
