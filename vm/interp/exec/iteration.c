/*
 * foreach. Its pair of slots holds an array and an INT position; or a REF to an array and its live
 * iterator; or an Iterator's object and nothing.
 */
#include "vm/array/iterator.h"
#include "vm/interp/exec/operands.h"
#include "vm/interp/exec/shared.h"
#include "vm/interp/generator/state.h"
#include "vm/object/iterator.h"
#include "vm/object/user_iterator.h"

static void warn_not_iterable(Value subject)
{
    if (!exception_pending())
        raise_warning("foreach() argument must be of type array|object, %s given", value_name(subject));
}

static Iterator *open_object(const Func *func, Object *object, bool by_ref)
{
    return object_class(object)->flags & CLASS_TRAVERSABLE
               ? iterator_open(object, by_ref)
               : iterator_open_properties(object, func->scope, by_ref);
}

ExecResult exec_iter_init(Func *func, const Insn *pc, Value *slots)
{
    Value subject = pc->mode ? operand_take_raw(func, slots, pc->b) : operand_take(func, slots, pc->b);
    Value *pair = value_at(slots, pc->a);
    Value iterated = value_deref(subject);
    if (LIKELY(iterated.type == TYPE_ARRAY)) {
        Value position = value_int(0);
        if (pc->mode)
            position = live_iterator_wrap(live_iterator_new(&place_box(&subject)->value.array, 0));
        value_store(&pair[0], subject);
        value_store(&pair[1], position);
        return EXEC_NEXT;
    }
    Iterator *iterator = NULL;
    if (iterated.type == TYPE_OBJECT)
        iterator = open_object(func, iterated.object, pc->mode);
    else
        warn_not_iterable(iterated);
    value_release(subject);
    pair[0] = pair[1] = value_undef();
    if (!iterator)
        return exec_branch(true);
    return put_result(func, slots, pc->a, value_object(iterator_object(iterator)));
}

/* Takes the value and, if the instruction wants one, the key. */
ALWAYS_INLINE ExecResult put_element(const Func *func, const Insn *pc, Value *slots, Value value, Value key)
{
    ExecResult status = put_result(func, slots, pc->a, value);
    if (!operand_is_present(pc->c) || put_result(func, slots, pc->c, key) == EXEC_NEXT)
        return status;
    if (status == EXEC_NEXT && operand_is_present(pc->a) && operand_index(pc->a) >= func->decl->first_temp)
        place_replace(value_at(slots, pc->a), value_undef());
    return EXEC_THROWN;
}

static ExecResult step_iterator(const Func *func, const Insn *pc, Value *slots, Iterator *iterator)
{
    Value value;
    Value key = value_undef();
    Value *wanted_key = operand_is_present(pc->c) ? &key : NULL;
    bool has_element = iterator->ops == &generator_iterator_ops
                           ? generator_iterator_step(iterator, &value, wanted_key)
                           : iterator_step(iterator, &value, wanted_key);
    return has_element ? put_element(func, pc, slots, value_load(&value), value_load(&key))
                       : exec_branch(true);
}

ExecResult exec_finish_iter_next(const Func *func, const Insn *pc, Value *slots, const Func *callee,
                                 Value result)
{
    Value value, key = value_undef();
    Iterator *iterator = iterator_of(value_at(slots, pc->b)->object);
    return iterator_finish_step(iterator, callee, result, &value, operand_is_present(pc->c) ? &key : NULL)
               ? put_element(func, pc, slots, value, key)
               : exec_branch(true);
}

ExecResult exec_iter_next(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    if (pair[0].type != TYPE_ARRAY)
        return step_iterator(func, pc, slots, iterator_of(pair[0].object));
    const Array *array = pair[0].array;
    ArrayPosition position = array_seek(array, (ArrayPosition)pair[1].integer);
    if (position >= array_end(array))
        return EXEC_JUMP;
    pair[1].integer = position + 1;
    Value key =
        operand_is_present(pc->c) ? value_retain(key_value(array_key_at(array, position))) : value_undef();
    return put_element(func, pc, slots, value_copy_deref(*array_value_at(array, position)), key);
}

ExecResult exec_iter_next_ref(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    if (pair[0].type != TYPE_REF)
        return step_iterator(func, pc, slots, iterator_of(pair[0].object));
    Value *subject = &pair[0].ref->value;
    if (subject->type != TYPE_ARRAY) {
        warn_not_iterable(*subject);
        return exec_branch(true);
    }
    ArrayKey key;
    Value *element = live_iterator_next(live_iterator_of(pair[1]), &subject->array, &key);
    if (!element)
        return EXEC_JUMP;
    return put_element(func, pc, slots, value_retain(value_ref(place_box(element))),
                       operand_is_present(pc->c) ? value_retain(key_value(key)) : value_undef());
}

ExecResult exec_iter_free(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    place_replace(&pair[1], value_undef());
    place_replace(&pair[0], value_undef());
    return exec_status();
}
