/* The instructions that build the array of a literal. */
#include "vm/interp/exec/operands.h"
#include "vm/object/iterator.h"

static ExecResult finish_from_range(const Func *func, const Insn *pc, Value *slots, Array *array)
{
    Value *values = value_at(slots, pc->b);
    for (uint32_t i = 0; i < pc->c; i++)
        values[i].type = TYPE_UNDEF;
    return put_result(func, slots, pc->a, value_array(array));
}

ExecResult exec_new_list(Func *func, const Insn *pc, Value *slots)
{
    return finish_from_range(func, pc, slots, array_new_list(value_at(slots, pc->b), pc->c));
}

ExecResult exec_new_record(Func *func, const Insn *pc, Value *slots)
{
    const Shape *shape = operand_pointer(func, slots, pc->d);
    return finish_from_range(func, pc, slots, array_new_record(shape, value_at(slots, pc->b)));
}

ExecResult exec_new_array(Func *func, const Insn *pc, Value *slots)
{
    value_store(value_at(slots, pc->a), value_array(pc->b ? array_new(pc->b) : array_empty()));
    return EXEC_NEXT;
}

ExecResult exec_add_element(Func *func, const Insn *pc, Value *slots)
{
    Array **array = &value_at(slots, pc->b)->array;
    Value value = pc->mode ? operand_take_raw(func, slots, pc->d) : operand_take(func, slots, pc->d);
    if (!operand_is_present(pc->c)) {
        array_append(array, value);
        return exec_status();
    }
    Value offset = operand_take_quietly(func, slots, pc->c);
    if (offset.type == TYPE_UNDEF) { /* unlike null, it is not deprecated here */
        warn_undefined_variable(func, pc->c);
        offset = value_string(string_empty());
    }
    ArrayKey key;
    if (exception_pending() || !key_of_value(offset, KEY_ACCESS, &key))
        value_release(value);
    else if (key.string && pc->c & OPERAND_CONSTANT)
        array_set_literal(array, key.string, value);
    else
        array_set(array, key, value);
    value_release(offset);
    return exec_status();
}

static bool spread_element(Array **array, ArrayKey key, Value value)
{
    if (!key.string)
        return array_append(array, value);
    array_set_name(array, key.string, value);
    return !exception_pending();
}

static bool spread_iterated(Value key, Value value, void *array)
{
    if (key.type == TYPE_INT || key.type == TYPE_STRING)
        return spread_element(array, key.type == TYPE_INT ? key_of_int(0) : key_of_string(key.string),
                              value_copy_deref(value));
    throw_plain_error("Keys must be of type int|string during array unpacking");
    return false;
}

/* `[...$old, 'name' => $new]` keeps the shape of the old array. */
static void spread_record(Array **array, Array *source)
{
    if (array_count(*array) || array_cursor(source)) {
        array_set_all(array, source);
        return;
    }
    array_release(*array);
    *array = array_retain(source);
}

void literal_spread_list(Array **array, const Array *list, uint32_t later_items)
{
    uint32_t count = list->count;
    if (*array == array_empty())
        *array = array_new((size_t)count + later_items);
    else
        array_reserve(array, (size_t)count + later_items);
    const Value *values = array_list_values(list);
    Value *to = array_push_slots(*array, count);
    for (uint32_t i = 0; i < count; i++)
        value_store(&to[i], value_copy_element(value_load(&values[i])));
}

static void spread_array(Array **array, Array *source, uint32_t later_items)
{
    if (array_is_record(source)) {
        spread_record(array, source);
        return;
    }
    if (array_list_values(source) && array_list_values(*array)) {
        literal_spread_list(array, source, later_items);
        return;
    }
    array_reserve(array, (size_t)array_count(source) + later_items);
    array_each(entry, source) {
        if (!spread_element(array, entry_key(entry), value_copy_element(*entry.slot)))
            return;
    }
}

ExecResult exec_add_spread(Func *func, const Insn *pc, Value *slots)
{
    Array **array = &value_at(slots, pc->b)->array;
    Value source = operand_take(func, slots, pc->d);
    if (source.type == TYPE_ARRAY)
        spread_array(array, source.array, pc->c);
    else if (value_is_iterable(source))
        iterable_each(source, spread_iterated, array);
    else
        throw_error(source.type == TYPE_OBJECT ? class_TypeError() : class_Error(),
                    "Only arrays and Traversables can be unpacked, %s given", value_name(source));
    value_release(source);
    return exec_status();
}
