/* The quick handlers for arrays. See machine.h. */
#pragma once

#include "vm/interp/run/quick_values.h"

ALWAYS_INLINE bool is_key(Value key)
{
    return key.type == TYPE_INT || key.type == TYPE_STRING;
}

ALWAYS_INLINE Value *find_element(const Array *array, Value key)
{
    if (key.type == TYPE_INT)
        return array_find_int(array, key.integer);
    if (!array_is_record(array))
        return array_find_string(array, key.string);
    int32_t index = shape_index_of(record_shape(array), key.string);
    return index == SHAPE_NO_INDEX ? NULL : &((VectorArray *)array)->values[index];
}

ALWAYS_INLINE Step read_string_offset(Machine *m, const Form *form, Value container, Value key)
{
    if (container.type != TYPE_STRING || key.type != TYPE_INT ||
        (uint64_t)key.integer >= container.string->length || m->pc->mode == ACCESS_LIST)
        return STEP_DECLINED;
    String *byte = string_of_byte((unsigned char)container.string->data[key.integer]);
    drop(m, form->b, m->pc->b, container);
    return put(m, value_string(byte));
}

ALWAYS_INLINE Step quick_get_dim(Machine *m, const Form *form)
{
    Value container = peek(m, form->b, m->pc->b);
    Value key = peek(m, form->c, m->pc->c);
    if (UNLIKELY(container.type != TYPE_ARRAY))
        return read_string_offset(m, form, container, key);
    if (UNLIKELY(!is_key(key) || !can_drop(form->b, m->pc->b, container)))
        return STEP_DECLINED;
    const Value *element = find_element(container.array, key);
    if (UNLIKELY(!element) && m->pc->mode != ACCESS_QUIET)
        return STEP_DECLINED;
    Value result = LIKELY(element) ? value_copy_deref(value_load(element)) : value_null();
    drop(m, form->c, m->pc->c, key);
    drop(m, form->b, m->pc->b, container);
    return put(m, result);
}

ALWAYS_INLINE Step quick_isset_dim(Machine *m, const Form *form)
{
    Value container = peek(m, form->b, m->pc->b);
    Value key = peek(m, form->c, m->pc->c);
    if (UNLIKELY(container.type != TYPE_ARRAY || !is_key(key) || !can_drop(form->b, m->pc->b, container)))
        return STEP_DECLINED;
    const Value *element = find_element(container.array, key);
    Value value = element ? value_deref(value_load(element)) : value_null();
    bool result = value.type != TYPE_NULL;
    if (form->mode == ISSET_EMPTY) {
        if (value.type == TYPE_FLOAT || value.type == TYPE_OBJECT)
            return STEP_DECLINED;
        result = !value_to_bool(value);
    }
    drop(m, form->c, m->pc->c, key);
    drop(m, form->b, m->pc->b, container);
    return put_test(m, result);
}

/* The element of operand c in the array at `place`, which is added if need be. */
ALWAYS_INLINE Value *element_for_write(const Machine *m, const Form *form, Value *place, Value key)
{
    Array *array = place->array;
    if (key.type == TYPE_INT && LIKELY(array->header.kind == HEAP_PACKED && array->header.count == 1 &&
                                       (uint64_t)key.integer < array->count))
        return &((VectorArray *)array)->values[key.integer];
    save_pc(m);
    if (key.type == TYPE_INT)
        return array_slot_int(&place->array, key.integer);
    bool is_literal = form->c == KINDS_K && !key_may_start_integer(key.string->data[0]);
    return is_literal ? array_slot_literal(&place->array, key.string)
                      : array_slot_string(&place->array, key.string);
}

/* The element, if it is there and the array has no other owner. */
ALWAYS_INLINE Value *element_for_update(const Value *place, Value key)
{
    return LIKELY(place && place->type == TYPE_ARRAY && place->counted->count == 1 && is_key(key))
               ? find_element(place->array, key)
               : NULL;
}

ALWAYS_INLINE Step quick_place_dim(Machine *m, const Form *form)
{
    Value *place = variable(m, form->b, m->pc->b);
    Value key = peek(m, form->c, m->pc->c);
    Value *element = NULL;
    if (form->mode != ACCESS_WRITE)
        element = element_for_update(place, key);
    else if (LIKELY(place && place->type == TYPE_ARRAY && is_key(key)))
        element = element_for_write(m, form, place, key);
    if (UNLIKELY(!element))
        return STEP_DECLINED;
    drop(m, form->c, m->pc->c, key);
    return put_raw(m, value_place(element));
}

ALWAYS_INLINE Step quick_set_dim(Machine *m, const Form *form)
{
    Value *place = variable(m, form->b, m->pc->b);
    Value key = peek(m, form->c, m->pc->c);
    Value value = peek(m, form->d, m->pc->d);
    if (UNLIKELY(!place || place->type != TYPE_ARRAY || !is_key(key) || !is_plain(value)))
        return STEP_DECLINED;
    own(m, form->d, m->pc->d, value);
    Value *element = element_for_write(m, form, place, key);
    drop(m, form->c, m->pc->c, key);
    return assign_and_go_on(m, element, value);
}

ALWAYS_INLINE Step quick_append(Machine *m, const Form *form)
{
    Value *place = variable(m, form->b, m->pc->b);
    Value value = peek(m, form->d, m->pc->d);
    if (UNLIKELY(!place || place->type != TYPE_ARRAY || !is_plain(value)))
        return STEP_DECLINED;
    save_pc(m);
    return LIKELY(array_append(&place->array, own(m, form->d, m->pc->d, value))) ? next(m) : STEP_THROWN;
}

ALWAYS_INLINE Step quick_set_dim_op(Machine *m, const Form *form)
{
    Operand key_operand = m->pc->c;
    Value key = peek(m, form->c, key_operand);
    Value *element = element_for_update(variable(m, form->b, m->pc->b), key);
    if (UNLIKELY(!element) || update_in_place(m, form, element, true) == STEP_DECLINED)
        return STEP_DECLINED;
    drop(m, form->c, key_operand, key);
    return STEP_DONE;
}

ALWAYS_INLINE Step quick_iter_init(Machine *m, const Form *form)
{
    Value subject = peek(m, form->b, m->pc->b);
    if (UNLIKELY(subject.type != TYPE_ARRAY))
        return STEP_DECLINED;
    own(m, form->b, m->pc->b, subject);
    value_store(input(m, form->a, m->pc->a) + 1, value_int(0));
    return put_raw(m, subject);
}

ALWAYS_INLINE Step quick_iter_free(Machine *m, const Form *form)
{
    Value *pair = input(m, form->b, m->pc->b);
    return LIKELY(pair[0].type == TYPE_ARRAY) ? assign_and_go_on(m, pair, value_undef()) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_iter_next(Machine *m, const Form *form)
{
    Value *pair = input(m, form->b, m->pc->b);
    if (UNLIKELY(pair[0].type != TYPE_ARRAY))
        return STEP_DECLINED;
    const Array *array = pair[0].array;
    ArrayPosition position = array_seek(array, (ArrayPosition)pair[1].integer);
    if (UNLIKELY(position >= array_end(array)))
        return branch(m, true);
    pair[1].integer = position + 1;
    Value value = value_copy_deref(value_load(array_value_at(array, position)));
    if (form->c == KINDS_N)
        return put(m, value);
    if (UNLIKELY(!assign(m, input(m, form->a, m->pc->a), value)))
        return STEP_THROWN;
    return assign_and_go_on(m, input(m, form->c, m->pc->c),
                            value_retain(key_value(array_key_at(array, position))));
}
