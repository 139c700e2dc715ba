/* What the slow paths share with one another and with the interpreter's quick handlers. */
#pragma once

#include "vm/interp/exec/operands.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"
#include "vm/value/operators.h"

/* `*variable op= operand`, for a variable that stays where it is. Gives the expression's value. */
Value variable_assign_op(const Func *func, Value *variable, Opcode op, Value operand);
/* The notice for binding a reference to the result of a call that returned a value. */
bool notice_binding_a_value(void);

/* Operand d of `=&`, owned. A local becomes a reference, and stays one unless the binding fails. */
typedef struct BoundSource {
    Value value;
    Value *boxed_local;
} BoundSource;

ALWAYS_INLINE BoundSource bound_source_take(const Func *func, const Insn *pc, Value *slots)
{
    Value *local = pc->d & OPERAND_CONSUMED ? NULL : value_at(slots, pc->d);
    BoundSource source = {.boxed_local = local && local->type != TYPE_REF ? local : NULL};
    if (local)
        place_box(local);
    source.value = operand_take_raw(func, slots, pc->d);
    return source;
}

ALWAYS_INLINE void bound_source_release(BoundSource source)
{
    value_release(source.value);
    Value *local = source.boxed_local;
    if (local && exception_pending() && local->type == TYPE_REF && local->ref->header.count == 1)
        *local = value_unbox(*local);
}

ALWAYS_INLINE int inc_dec_step(IncDec mode)
{
    return mode == PRE_INC || mode == POST_INC ? 1 : -1;
}

ALWAYS_INLINE bool inc_dec_gives_old(IncDec mode)
{
    return mode == POST_INC || mode == POST_DEC;
}

/* `++` or `--` on an int that stays one; otherwise false and no change. */
ALWAYS_INLINE bool int_try_step(Value *variable, IncDec mode, Value *result)
{
    int64_t stepped;
    if (variable->type != TYPE_INT || __builtin_add_overflow(variable->integer, inc_dec_step(mode), &stepped))
        return false;
    *result = value_int(inc_dec_gives_old(mode) ? variable->integer : stepped);
    variable->integer = stepped;
    return true;
}

/* Whether that use of a writable property can change neither its type nor whether it is a reference. */
ALWAYS_INLINE bool place_needs_no_check(const Value *property, PlaceUse use)
{
    if (use > USE_PROP)
        return use != USE_INC_DEC && property->type == TYPE_REF;
    ValueType type = value_deref(*property).type;
    return type == TYPE_ARRAY || type == TYPE_OBJECT || type == TYPE_STRING;
}

/* The class that a ClassRef and its operand name, which is consumed. NULL if it threw. */
Class *class_of_operand(const Func *func, Value *slots, ClassRef ref, Operand operand);

/* What self, parent, static or a name means, where that takes no loading and no error; otherwise NULL. */
ALWAYS_INLINE Class *class_at_hand(const Func *func, Value *slots, ClassRef ref, Operand operand)
{
    if (ref == CLASS_NAMED)
        return name_class(((const NameRef *)operand_pointer(func, slots, operand))->name);
    if (ref == CLASS_SELF)
        return func->scope;
    if (ref == CLASS_STATIC)
        return context_class(context_from_value(slots[SLOT_CONTEXT]));
    return ref == CLASS_PARENT && func->scope ? func->scope->parent : NULL;
}

/*
 * The answer in a property's cache, whose key is the object's class: the slot and, at a site that
 * writes, the types that may be stored without a further check.
 */
enum {
    CACHED_SLOT_MASK = 0xFFFF,
    CACHED_TYPES_SHIFT = 16,
    CACHED_READONLY = 1 << 30,
};

/* String offsets. `key` is neither a REF nor UNDEF, except for `[]`. */

Value string_offset_get(String *string, Value key, Access access);
bool string_offset_isset(const String *string, Value key, IssetMode mode);
/* Makes the string in `place` sole-owned, with room to assign that offset without moving. Raises nothing. */
void string_offset_prepare(Value *place, Value key);
/* For such a string, with one more count on it: if that has changed after the diagnostics, assigns nothing.
 */
Value string_offset_set(String *string, Value key, Value value);
/* Throws why a string's offset cannot be used as `message` says, unless the key is wrong already. */
Value string_offset_refuse(Value key, const char *message);

/* Arguments gathered in an array, laid out by position for one callee. */
typedef struct BoundArguments {
    Value *values; /* owned; UNDEF where a name skipped a parameter */
    uint32_t count, capacity;
    Array *extra_named; /* or NULL */
} BoundArguments;

/* The position that a name stands for: a parameter's, or else param_count. */
uint32_t parameter_position(const FuncDecl *decl, const String *name);
/* False, with nothing to free, if it threw. */
bool arguments_bind(BoundArguments *bound, const Func *callee, const Array *arguments, bool names_come_last);
/* Hands the arguments to the callee, or releases them if an exception is pending. */
Value arguments_call(BoundArguments *bound, Func *callee, CallContext context, CallMode mode);
/* For a required parameter that a call by name skipped. */
void throw_not_passed(const Func *func, uint32_t position);
/* "f(): Argument #1 ($x)" */
String *argument_label(const Func *func, uint32_t position);
/* As warn_value_for_reference, where it is an Error. Returns false. */
bool throw_value_for_reference(const Func *func, uint32_t position);

/* Where a member is in the table, which has it. */
uint32_t member_index(const MemberTable *table, const void *member);

/* Borrowed; UNDEF if this request has not evaluated it. */
ALWAYS_INLINE Value class_constant_peek(const ClassConstant *constant)
{
    return value_load(constant->literal.type != TYPE_UNDEF ? &constant->literal
                                                           : cell_address(constant->cell));
}

/* Whether a static call through it keeps the caller's called class. */
ALWAYS_INLINE bool class_ref_forwards(ClassRef ref)
{
    return ref == CLASS_SELF || ref == CLASS_PARENT || ref == CLASS_STATIC;
}

/* INIT_STATIC_METHOD, if its cache has the answer. */
ALWAYS_INLINE bool put_cached_static_callee(const Func *func, const Insn *pc, Value *slots, const Class *cls)
{
    CacheEntry cached = cache_load(func, pc);
    if (UNLIKELY(cached.key != low_pointer(cls)))
        return false;
    const Func *callee = low_address(cached.answer);
    Value context = value_load(&slots[SLOT_CONTEXT]);
    if (callee->modifiers & MOD_STATIC) {
        if (!class_ref_forwards(pc->mode) || context.type == TYPE_NULL)
            context = value_pointer(cls);
        else if (context.type == TYPE_OBJECT)
            context = value_pointer(object_class(context.object));
    } else if (context.type != TYPE_OBJECT || !object_is_a(context.object, cls)) {
        return false;
    }
    Value *pair = value_at(slots, pc->a);
    value_store(&pair[0], value_pointer(callee));
    value_store(&pair[1], value_retain(context));
    return true;
}

/* As exec_finish_implicit_call. */
ExecResult exec_finish_iter_next(const Func *func, const Insn *pc, Value *slots, const Func *callee,
                                 Value result);
