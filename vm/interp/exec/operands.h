/*
 * Reading an instruction's operands and writing its result.
 *
 * Almost any step of a slow path can run PHP code, which may overwrite the variable that an operand
 * came from. So a slow path takes its inputs into C variables that own them, releases them when it
 * is done, and looks for a pending exception once, at the end.
 */
#pragma once

#include "vm/array/array.h"
#include "vm/interp/exec.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

ALWAYS_INLINE Value *value_at(const Value *base, Operand operand)
{
    return (Value *)((char *)base + (operand & ~(Operand)(sizeof(Value) - 1)));
}

ALWAYS_INLINE bool operand_is_present(Operand operand)
{
    return !(operand & OPERAND_NONE);
}

ALWAYS_INLINE Value *operand_at(const Func *func, Value *slots, Operand operand)
{
    return value_at(operand & OPERAND_CONSTANT ? func->decl->constants : slots, operand);
}

/* The NameRef, declaration, class or shape that an operand holds. */
ALWAYS_INLINE void *operand_pointer(const Func *func, Value *slots, Operand operand)
{
    return (void *)operand_at(func, slots, operand)->pointer;
}

/* Borrowed and seen through a reference; may be UNDEF. */
ALWAYS_INLINE Value operand_peek(const Func *func, Value *slots, Operand operand)
{
    return value_load(place_deref(operand_at(func, slots, operand)));
}

/* Owned, as it is: may be UNDEF or a REF. */
ALWAYS_INLINE Value operand_take_raw(const Func *func, Value *slots, Operand operand)
{
    Value *at = operand_at(func, slots, operand);
    Value value = value_load(at);
    if (!(operand & OPERAND_CONSUMED))
        return value_retain(value);
    at->type = TYPE_UNDEF;
    return value;
}

/* Owned and no REF; may be UNDEF. */
ALWAYS_INLINE Value operand_take_quietly(const Func *func, Value *slots, Operand operand)
{
    return value_unbox(operand_take_raw(func, slots, operand));
}

/* Warns, unless an exception is pending, and gives null. */
COLD Value warn_undefined_variable(const Func *func, Operand operand);

/* Owned, and neither a REF nor UNDEF. */
ALWAYS_INLINE Value operand_take(const Func *func, Value *slots, Operand operand)
{
    Value value = operand_take_quietly(func, slots, operand);
    return LIKELY(value.type != TYPE_UNDEF) ? value : warn_undefined_variable(func, operand);
}

/* The same, but UNDEF if the operand was left out. */
ALWAYS_INLINE Value operand_take_optional(const Func *func, Value *slots, Operand operand)
{
    return operand_is_present(operand) ? operand_take(func, slots, operand) : value_undef();
}

/* As a string; NULL if an exception is pending. */
String *operand_take_string(const Func *func, Value *slots, Operand operand);

/* Ends the use of an operand that was only peeked at. */
ALWAYS_INLINE void operand_drop(Value *slots, Operand operand)
{
    if (operand & OPERAND_CONSUMED)
        place_replace(value_at(slots, operand), value_undef());
}

/* The variable of a PLACE operand. A consumed value moves to *held, which the caller releases. */
ALWAYS_INLINE Value *operand_place(const Func *func, Value *slots, Operand operand, Value *held)
{
    Value *at = operand_at(func, slots, operand);
    *held = value_undef();
    if (at->type == TYPE_PLACE)
        return at->place;
    if (!(operand & (OPERAND_CONSUMED | OPERAND_CONSTANT)))
        return at;
    value_store(held, operand_take_raw(func, slots, operand));
    return held;
}

/* Releases what operand_place held. If that frees what `result` points into, the result becomes a copy. */
Value place_outliving(Value result, Value held);

ALWAYS_INLINE ExecResult exec_status(void)
{
    return exception_pending() ? EXEC_THROWN : EXEC_NEXT;
}

ALWAYS_INLINE ExecResult exec_branch(bool is_taken)
{
    return exception_pending() ? EXEC_THROWN : is_taken ? EXEC_JUMP : EXEC_NEXT;
}

/* Takes `result` into an OUT or RAW operand, or abandons it if an exception is pending. */
ALWAYS_INLINE ExecResult put_result(const Func *func, Value *slots, Operand operand, Value result)
{
    if (exception_pending()) {
        abandon_result(result);
    } else if (!operand_is_present(operand)) {
        value_release(result);
    } else if (operand_index(operand) >= func->decl->first_temp) {
        value_store(value_at(slots, operand), result);
        return EXEC_NEXT;
    } else {
        place_assign(value_at(slots, operand), result);
    }
    return exec_status();
}

static inline bool func_is_strict(const Func *func)
{
    return func->decl->flags & FUNC_STRICT_TYPES;
}

/* An inline cache, taken apart. */
typedef struct CacheEntry {
    LowPointer key;
    uint32_t answer;
} CacheEntry;

ALWAYS_INLINE CacheEntry cache_load(const Func *func, const Insn *pc)
{
    uint64_t word = atomic_load_explicit(&func->caches[pc->x], memory_order_acquire);
    return (CacheEntry){(LowPointer)word, (uint32_t)(word >> 32)};
}

static inline void cache_store(const Func *func, const Insn *pc, const void *key, uint32_t answer)
{
    atomic_store_explicit(&func->caches[pc->x], low_pointer(key) | (uint64_t)answer << 32,
                          memory_order_release);
}
