/*
 * What the quick handlers are made of.
 *
 * A quick handler is an inline function that does the common case of one opcode. It is expanded once
 * for each Form in quick.def, and since the Form is a constant there, the tests of operand kinds and
 * modes fold away. A handler declines before it has changed anything, and the slow path then starts anew.
 */
#pragma once

#include "vm/interp/exec/shared.h"
#include "vm/interp/frame.h"

/* The interpreter's registers. */
typedef struct Machine {
    const Insn *pc;
    Value *slots;
    const Value *constants;
    /* With STEP_RETURNS. In halves, because a union would keep the whole Machine out of registers. */
    int64_t result_payload;
    ValueType result_type;
} Machine;

typedef enum Step { STEP_DONE, STEP_DECLINED, STEP_THROWN, STEP_RETURNS } Step;

/* A set of operand kinds. */
typedef enum Kinds {
    KINDS_S = 1 << OPERAND_SLOT,
    KINDS_T = 1 << OPERAND_CONSUMED,
    KINDS_K = 1 << OPERAND_CONSTANT,
    KINDS_N = 1 << OPERAND_NONE,
    KINDS_F = KINDS_S | KINDS_T, /* in the frame */
    KINDS_V = KINDS_F | KINDS_K, /* any value */
    KINDS_X = 0xFFFF,            /* anything, or no operand at all */
} Kinds;

/* What a Form's mode can be besides an instruction's own: something that the code around it shows. */
typedef enum DerivedMode {
    ANY_MODE = -1,
    THEN_RETURNS = 256, /* a RETURN of its result follows */
    BY_POSITION,        /* it sends an argument that has no name */
    CALLS_COUNT,        /* a call with one argument, by a name that may mean this builtin */
    CALLS_STRLEN,
    CALLS_TYPE_TEST,
    CALLS_IS_NULL = CALLS_TYPE_TEST + TYPE_NULL,
    CALLS_IS_INT = CALLS_TYPE_TEST + TYPE_INT,
    CALLS_IS_STRING = CALLS_TYPE_TEST + TYPE_STRING,
    CALLS_IS_ARRAY = CALLS_TYPE_TEST + TYPE_ARRAY,
    CALLS_IS_OBJECT = CALLS_TYPE_TEST + TYPE_OBJECT,
} DerivedMode;

/* What one expansion of a handler may assume. */
typedef struct Form {
    Opcode opcode;
    int mode; /* without MODE_NEGATED */
    Kinds a, b, c, d;
} Form;

ALWAYS_INLINE Func *running_func(const Machine *m)
{
    return frame_of_slots(m->slots)->func;
}

ALWAYS_INLINE void save_pc(const Machine *m)
{
    frame_of_slots(m->slots)->pc = m->pc;
}

ALWAYS_INLINE bool is_kind(Kinds kinds, Operand operand, OperandKind kind)
{
    return kinds == 1U << kind || (kinds & 1U << kind && operand & kind);
}

ALWAYS_INLINE Value *input(const Machine *m, Kinds kinds, Operand operand)
{
    const Value *base = is_kind(kinds, operand, OPERAND_CONSTANT) ? m->constants : m->slots;
    bool is_one_kind = kinds == KINDS_S || kinds == KINDS_T || kinds == KINDS_K;
    return is_one_kind ? (Value *)((char *)base + operand - __builtin_ctz(kinds)) : value_at(base, operand);
}

/* Borrowed. A consumed REF is not looked through, so that handlers decline it. */
ALWAYS_INLINE Value peek(const Machine *m, Kinds kinds, Operand operand)
{
    Value value = value_load(input(m, kinds, operand));
    if (kinds & KINDS_S && UNLIKELY(value.type == TYPE_REF) && !is_kind(kinds, operand, OPERAND_CONSUMED))
        return value_load(&value.ref->value);
    return value;
}

ALWAYS_INLINE bool is_plain(Value value)
{
    return value.type != TYPE_UNDEF && value.type != TYPE_REF;
}

/* Makes the plain value that `peek` gave owned. */
ALWAYS_INLINE Value own(const Machine *m, Kinds kinds, Operand operand, Value value)
{
    if (is_kind(kinds, operand, OPERAND_CONSUMED))
        input(m, kinds, operand)->type = TYPE_UNDEF;
    else if (kinds != KINDS_K)
        value_retain(value);
    return value;
}

/* Whether `drop` can end the use of the value that `peek` gave. */
ALWAYS_INLINE bool can_drop(Kinds kinds, Operand operand, Value value)
{
    return !is_kind(kinds, operand, OPERAND_CONSUMED) || value.type <= TYPE_STRING ||
           value.counted->count != 1;
}

ALWAYS_INLINE void drop(const Machine *m, Kinds kinds, Operand operand, Value value)
{
    if (is_kind(kinds, operand, OPERAND_CONSUMED) && value_is_counted(value)) {
        input(m, kinds, operand)->type = TYPE_UNDEF;
        string_release(value.string); /* or only a decrement, for any other type */
    }
}

/*
 * The variable of a PLACE operand, or NULL if it is a consumed value. It sees through a reference, which
 * typed properties may hold, so the value must keep its type.
 */
ALWAYS_INLINE Value *variable(const Machine *m, Kinds kinds, Operand operand)
{
    Value *place = input(m, kinds, operand);
    if (is_kind(kinds, operand, OPERAND_CONSUMED)) {
        if (UNLIKELY(place->type != TYPE_PLACE))
            return NULL;
        place = place->place;
    }
    return place_deref(place);
}

ALWAYS_INLINE Step next(Machine *m)
{
    m->pc++;
    return STEP_DONE;
}

ALWAYS_INLINE Step branch(Machine *m, bool is_taken)
{
    if (!is_taken)
        return next(m);
    m->pc += m->pc->x;
    __asm__ volatile(""); /* a real branch, so that the processor predicts the next handler by it */
    return STEP_DONE;
}

ALWAYS_INLINE Step give_back(Machine *m, Value result)
{
    m->result_payload = result.integer;
    m->result_type = result.type;
    return STEP_RETURNS;
}

/* Whether the caller has no use for what this RETURN gives. No operand c means the context, which is no BOOL.
 */
ALWAYS_INLINE bool is_discarded(const Machine *m, const Insn *ret)
{
    return value_at(m->slots, ret->c)->type == TYPE_BOOL;
}

/* place_assign out of line. False if it threw. */
bool assign_over_counted(Value *place, Value value);

/* Takes `value` into a variable. False if that threw. */
ALWAYS_INLINE bool assign(const Machine *m, Value *place, Value value)
{
    if (UNLIKELY(value_is_counted(*place))) {
        if (place->type == TYPE_REF || place->counted->count == 1) {
            save_pc(m);
            return assign_over_counted(place, value);
        }
        if (place->counted->count > 0)
            place->counted->count--;
    }
    value_store(place, value);
    return true;
}

ALWAYS_INLINE Step assign_and_go_on(Machine *m, Value *place, Value value)
{
    return LIKELY(assign(m, place, value)) ? next(m) : STEP_THROWN;
}

/* Takes the result into operand a, which is a slot. */
ALWAYS_INLINE Step put(Machine *m, Value result)
{
    return assign_and_go_on(m, input(m, KINDS_S, m->pc->a), result);
}

/* The same where a is known to be a temporary. */
ALWAYS_INLINE Step put_raw(Machine *m, Value result)
{
    value_store(input(m, KINDS_S, m->pc->a), result);
    return next(m);
}
