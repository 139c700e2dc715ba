/* The quick handlers for properties, classes, constants and calls. See machine.h. */
#pragma once

#include "vm/builtin/builtin.h"
#include "vm/interp/generator/state.h"
#include "vm/interp/run/quick_values.h"
#include "vm/object/closure.h"

ALWAYS_INLINE CacheEntry site_cache(const Machine *m)
{
    return cache_load(running_func(m), m->pc);
}

/* Whether the value is an object of the class that the site's cache knows. */
ALWAYS_INLINE bool hits(Value value, CacheEntry cached)
{
    return LIKELY(value.type == TYPE_OBJECT && value.object->cls == cached.key);
}

ALWAYS_INLINE Step quick_get_prop(Machine *m, const Form *form)
{
    Value subject = peek(m, form->b, m->pc->b);
    CacheEntry cached = site_cache(m);
    if (!hits(subject, cached))
        return STEP_DECLINED;
    Value value = value_load(&subject.object->properties[cached.answer]);
    if (UNLIKELY(value.type == TYPE_UNDEF || !can_drop(form->b, m->pc->b, subject)))
        return STEP_DECLINED;
    drop(m, form->b, m->pc->b, subject);
    return put(m, value_copy_deref(value));
}

/* The slot that a writing site's cache names, or NULL. */
ALWAYS_INLINE Value *cached_slot(const Machine *m, const Form *form, CacheEntry cached)
{
    const Value *place = variable(m, form->b, m->pc->b);
    return place && hits(*place, cached) ? &place->object->properties[cached.answer & CACHED_SLOT_MASK]
                                         : NULL;
}

/* Behind any reference, for a change that keeps the value's type. */
ALWAYS_INLINE Value *changeable_slot(const Machine *m, const Form *form)
{
    CacheEntry cached = site_cache(m);
    Value *slot = cached.answer & CACHED_READONLY ? NULL : cached_slot(m, form, cached);
    return slot ? place_deref(slot) : NULL;
}

ALWAYS_INLINE Step quick_set_prop(Machine *m, const Form *form)
{
    CacheEntry cached = site_cache(m);
    Value *slot = cached_slot(m, form, cached);
    Value value = peek(m, form->d, m->pc->d);
    if (UNLIKELY(!slot || !((cached.answer >> CACHED_TYPES_SHIFT >> value.type) & 1)))
        return STEP_DECLINED;
    if (slot->type == TYPE_UNDEF ? slot->integer != PROPERTY_UNINITIALIZED
                                 : slot->type == TYPE_REF || cached.answer & CACHED_READONLY)
        return STEP_DECLINED;
    return assign_and_go_on(m, slot, own(m, form->d, m->pc->d, value));
}

ALWAYS_INLINE Step quick_place_prop(Machine *m, const Form *form)
{
    CacheEntry cached = site_cache(m);
    Value *slot = cached_slot(m, form, cached);
    if (UNLIKELY(slot && cached.answer & CACHED_READONLY && slot->type != TYPE_OBJECT))
        return STEP_DECLINED;
    return LIKELY(slot && place_needs_no_check(slot, m->pc->d)) ? put_raw(m, value_place(slot))
                                                                : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_set_prop_op(Machine *m, const Form *form)
{
    Value *slot = changeable_slot(m, form);
    return LIKELY(slot) ? update_in_place(m, form, slot, false) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_inc_dec_prop(Machine *m, const Form *form)
{
    return step_in_place(m, form, changeable_slot(m, form));
}

ALWAYS_INLINE const NameRef *site_name(const Machine *m)
{
    return input(m, KINDS_K, m->pc->b)->pointer;
}

ALWAYS_INLINE Class *site_class(const Machine *m, const Form *form)
{
    if (form->mode == CLASS_NAMED)
        return *(Class **)cell_address(site_name(m)->name->cell);
    return class_at_hand(running_func(m), m->slots, m->pc->mode, m->pc->b);
}

ALWAYS_INLINE Step quick_instance_of(Machine *m, const Form *form)
{
    Value value = peek(m, form->c, m->pc->c);
    const Class *cls = site_class(m, form);
    if (UNLIKELY(!cls || !is_plain(value) || !can_drop(form->c, m->pc->c, value)))
        return STEP_DECLINED;
    bool result = value.type == TYPE_OBJECT && object_is_a(value.object, cls);
    drop(m, form->c, m->pc->c, value);
    return put_test(m, result);
}

ALWAYS_INLINE Step quick_fetch_class(Machine *m, const Form *form)
{
    const Class *cls = site_class(m, form);
    return LIKELY(cls) ? put_raw(m, value_pointer(cls)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_class_constant(Machine *m, const Form *form)
{
    const Class *cls = site_class(m, form);
    CacheEntry cached = site_cache(m);
    if (UNLIKELY(!cls || cached.key != low_pointer(cls)))
        return STEP_DECLINED;
    Value value = class_constant_peek(class_constant_at(cls, cached.answer));
    return LIKELY(value.type != TYPE_UNDEF) ? put(m, value_retain(value)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_get_static(Machine *m, const Form *form)
{
    const Class *cls = input(m, form->b, m->pc->b)->pointer;
    CacheEntry cached = site_cache(m);
    if (UNLIKELY(cached.key != low_pointer(cls) || !class_is_initialized(cls)))
        return STEP_DECLINED;
    Value value = value_load(cell_address(class_property_at(cls, cached.answer)->cell));
    return LIKELY(value.type != TYPE_UNDEF) ? put(m, value_copy_deref(value)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_get_constant(Machine *m, const Form *form)
{
    const Value *cell = cell_address(site_name(m)->name->cell);
    return LIKELY(cell->type != TYPE_UNDEF) ? put(m, value_retain(value_load(cell))) : STEP_DECLINED;
}

/* Calls */

ALWAYS_INLINE Step put_callee(Machine *m, const Func *callee, Value context)
{
    value_store(input(m, KINDS_S, m->pc->a) + 1, context);
    return put_raw(m, value_pointer(callee));
}

ALWAYS_INLINE Step quick_init_function(Machine *m, const Form *form)
{
    const NameRef *name = site_name(m);
    const Name *meant = name->name;
    if (name->fallback && site_cache(m).key) { /* see function_at_site */
        if (UNLIKELY(atomic_load_explicit(&meant->last_meaning, memory_order_relaxed)))
            return STEP_DECLINED;
        meant = name->fallback;
    }
    const Func *callee = *(Func **)cell_address(meant->cell);
    return LIKELY(callee) ? put_callee(m, callee, value_null()) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_init_method(Machine *m, const Form *form)
{
    Value receiver = peek(m, form->b, m->pc->b);
    CacheEntry cached = site_cache(m);
    return hits(receiver, cached)
               ? put_callee(m, low_address(cached.answer), own(m, form->b, m->pc->b, receiver))
               : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_init_static_method(Machine *m, const Form *form)
{
    const Class *cls = site_class(m, form);
    return LIKELY(cls && put_cached_static_callee(running_func(m), m->pc, m->slots, cls)) ? next(m)
                                                                                          : STEP_DECLINED;
}

/* For an argument by position. */
ALWAYS_INLINE bool callee_takes_reference(const Machine *m)
{
    const Func *callee = input(m, KINDS_F, m->pc->c)->pointer;
    return callee && func_takes_by_ref(callee, (uint32_t)input(m, KINDS_K, m->pc->d)->integer);
}

ALWAYS_INLINE Step quick_send_variable(Machine *m, const Form *form)
{
    if (UNLIKELY(callee_takes_reference(m)))
        return put_raw(m, value_retain(value_ref(place_box(input(m, form->b, m->pc->b)))));
    Value value = peek(m, form->b, m->pc->b);
    return LIKELY(value.type != TYPE_UNDEF) ? put_raw(m, value_retain(value)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_send_result(Machine *m, const Form *form)
{
    return !callee_takes_reference(m) && LIKELY(input(m, form->b, m->pc->b)->type != TYPE_REF)
               ? next(m)
               : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_jump_if_by_ref(Machine *m, const Form *form)
{
    return branch(m, callee_takes_reference(m));
}

ALWAYS_INLINE Step quick_call(Machine *m, const Form *form)
{
    Value *pair = input(m, KINDS_F, m->pc->b);
    Func *callee = (Func *)pair[0].pointer;
    if (UNLIKELY(!callee || callee->decl->flags & (FUNC_HAS_REF_PARAMS | FUNC_NO_DISCARD)))
        return STEP_DECLINED;
    save_pc(m);
    FuncEntry *entry = atomic_load_explicit(&callee->entry, memory_order_acquire);
    Value result = entry(callee, context_from_value(value_load(&pair[1])), pair + 2,
                         m->pc->c | argc_flags_of_call(callee, form->mode));
    pair = input(m, KINDS_F, m->pc->b);
    bool keeps_context = form->mode == CALL_CONSTRUCT;
    bool frees_context = !keeps_context && pair[1].type == TYPE_OBJECT && pair[1].counted->count == 1;
    if (UNLIKELY(result.type == TYPE_THROWN || result.type == TYPE_REF || frees_context ||
                 ((keeps_context || form->a == KINDS_N) && value_is_counted(result))))
        return exec_finish_call(running_func(m), m->pc, m->slots, result) ? next(m) : STEP_THROWN;
    if (keeps_context)
        result = value_object(pair[1].object);
    else if (pair[1].type == TYPE_OBJECT)
        pair[1].counted->count--;
    for (Value *used = pair + 1 + m->pc->c; used > pair; used--)
        used->type = TYPE_UNDEF;
    return form->a == KINDS_N ? next(m) : put(m, result);
}

ALWAYS_INLINE Step quick_call_known(Machine *m, const Form *form)
{
    Value *pair = input(m, KINDS_F, m->pc->b);
    Operand operand = (m->pc->b + 2 * sizeof(Value)) | OPERAND_CONSUMED;
    Value argument = peek(m, KINDS_T, operand);
    FuncEntry *entry = atomic_load_explicit(&((Func *)pair[0].pointer)->entry, memory_order_relaxed);
    ValueType wanted = form->mode == CALLS_COUNT ? TYPE_ARRAY : TYPE_STRING;
    if (UNLIKELY(entry != builtin_call || !can_drop(KINDS_T, operand, argument) ||
                 argument.type == TYPE_REF || (form->mode < CALLS_TYPE_TEST && argument.type != wanted)))
        return STEP_DECLINED;
    if (form->mode >= CALLS_TYPE_TEST) {
        drop(m, KINDS_T, operand, argument);
        return put_test(m, (int)argument.type == form->mode - CALLS_TYPE_TEST);
    }
    uint32_t size = form->mode == CALLS_COUNT ? argument.array->count : argument.string->length;
    drop(m, KINDS_T, operand, argument);
    return put(m, value_int(size));
}

ALWAYS_INLINE Step quick_init_callable(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    if (UNLIKELY(value.type != TYPE_OBJECT || !object_is_closure(value.object) ||
                 !(closure_of(value.object)->func->decl->flags & FUNC_CLOSURE)))
        return STEP_DECLINED;
    return put_callee(m, closure_of(value.object)->func, own(m, form->b, m->pc->b, value));
}

ALWAYS_INLINE Step quick_check_this(Machine *m, const Form *form)
{
    return LIKELY(m->slots[SLOT_CONTEXT].type == TYPE_OBJECT) ? next(m) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_isset_prop(Machine *m, const Form *form)
{
    Value subject = peek(m, form->b, m->pc->b);
    CacheEntry cached = site_cache(m);
    ValueType type =
        hits(subject, cached) ? value_deref(subject.object->properties[cached.answer]).type : TYPE_UNDEF;
    return LIKELY(type != TYPE_UNDEF) ? put_test(m, type != TYPE_NULL) : STEP_DECLINED;
}

/* See signatures.c for the cache. */
ALWAYS_INLINE bool has_cached_type(const Machine *m, Value value)
{
    CacheEntry cached = site_cache(m);
    return (cached.answer >> value.type) & 1 || hits(value, cached);
}

ALWAYS_INLINE Step quick_check_param(Machine *m, const Form *form)
{
    return LIKELY(has_cached_type(m, value_load(input(m, form->b, m->pc->b)))) ? next(m) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_jump_if_passed(Machine *m, const Form *form)
{
    return branch(m, input(m, form->b, m->pc->b)->type != TYPE_UNDEF);
}

ALWAYS_INLINE Step quick_resume(Machine *m, const Form *form)
{
    return LIKELY(generator_of_frame(frame_of_slots(m->slots))->sent.type == TYPE_NULL) ? next(m)
                                                                                        : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_return(Machine *m, const Form *form)
{
    Value value = value_load(input(m, form->b, m->pc->b));
    if (form->b != KINDS_K && UNLIKELY(!is_plain(value) || is_discarded(m, m->pc)))
        return STEP_DECLINED;
    return give_back(m, own(m, form->b, m->pc->b, value));
}

ALWAYS_INLINE Step quick_check_return(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    if (UNLIKELY(!has_cached_type(m, value) || is_discarded(m, m->pc + 1)))
        return STEP_DECLINED;
    return give_back(m, own(m, form->b, m->pc->b, value));
}
