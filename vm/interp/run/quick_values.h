/* The quick handlers for variables, operators and branches. See machine.h. */
#pragma once

#include "vm/interp/run/machine.h"
#include "vm/value/compare.h"
#include "vm/value/operators.h"

ALWAYS_INLINE Step quick_move(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    return form->b == KINDS_K || LIKELY(is_plain(value)) ? put(m, own(m, form->b, m->pc->b, value))
                                                         : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_free(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    if (!can_drop(form->b, m->pc->b, value))
        return STEP_DECLINED;
    drop(m, form->b, m->pc->b, value);
    return next(m);
}

ALWAYS_INLINE Step quick_check_set(Machine *m, const Form *form)
{
    return LIKELY(input(m, form->b, m->pc->b)->type != TYPE_UNDEF) ? next(m) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_assign(Machine *m, const Form *form)
{
    Value *place = input(m, form->b, m->pc->b);
    Value value = peek(m, form->d, m->pc->d);
    if (UNLIKELY(!is_plain(value) || place->type == TYPE_REF || place->type == TYPE_PLACE))
        return STEP_DECLINED;
    value_retain(own(m, form->d, m->pc->d, value));
    if (LIKELY(assign(m, place, value)))
        return put(m, value);
    value_release(value);
    return STEP_THROWN;
}

ALWAYS_INLINE Step quick_cast(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    ValueType type = m->pc->mode;
    if (value.type == type)
        return put(m, own(m, form->b, m->pc->b, value));
    if (value.type == TYPE_FLOAT && type == TYPE_INT && float_fits_int(value.real))
        return put(m, value_int((int64_t)value.real));
    return value.type == TYPE_INT && type == TYPE_FLOAT ? put(m, value_float((double)value.integer))
                                                        : STEP_DECLINED;
}

ALWAYS_INLINE bool compute_on_ints(Opcode op, int64_t left, int64_t right, int64_t *result)
{
    switch (op) {
    case OP_ADD: return !__builtin_add_overflow(left, right, result);
    case OP_SUB: return !__builtin_sub_overflow(left, right, result);
    case OP_MUL: return !__builtin_mul_overflow(left, right, result);
    case OP_DIV: return right > 0 && (*result = left / right, true);
    case OP_MOD: return right > 0 && (*result = left % right, true);
    case OP_SHL: return (uint64_t)right < 64 && (*result = (int64_t)((uint64_t)left << right), true);
    case OP_SHR: return (uint64_t)right < 64 && (*result = left >> right, true);
    case OP_BIT_AND: *result = left & right; return true;
    case OP_BIT_OR: *result = left | right; return true;
    case OP_BIT_XOR: *result = left ^ right; return true;
    default: return false;
    }
}

/* For two numbers of which at least one is a float. */
ALWAYS_INLINE bool as_floats(const Value *left, const Value *right, double *x, double *y)
{
    if (LIKELY(left->type == TYPE_FLOAT)) {
        *x = left->real;
        *y = LIKELY(right->type == TYPE_FLOAT) ? right->real : (double)right->integer;
        return right->type == TYPE_FLOAT || right->type == TYPE_INT;
    }
    *x = (double)left->integer;
    *y = right->real;
    return left->type == TYPE_INT && right->type == TYPE_FLOAT;
}

/* An operator on numbers that raises nothing; otherwise false. */
ALWAYS_INLINE bool compute(Opcode op, const Value *left, const Value *right, Value *result)
{
    if (LIKELY(left->type == TYPE_INT && right->type == TYPE_INT)) {
        if (op == OP_DIV && right->integer > 0 && left->integer % right->integer) {
            *result = value_float((double)left->integer / (double)right->integer);
            return true;
        }
        result->type = TYPE_INT;
        return LIKELY(compute_on_ints(op, left->integer, right->integer, &result->integer));
    }
    double x, y;
    if (op > OP_DIV || !as_floats(left, right, &x, &y) || (op == OP_DIV && y == 0))
        return false;
    *result = value_float(op == OP_ADD ? x + y : op == OP_SUB ? x - y : op == OP_MUL ? x * y : x / y);
    return true;
}

ALWAYS_INLINE Step quick_arithmetic(Machine *m, const Form *form)
{
    Value result;
    if (UNLIKELY(!compute(form->opcode, input(m, form->b, m->pc->b), input(m, form->c, m->pc->c), &result)))
        return STEP_DECLINED;
    return put(m, result);
}

/* `*place op= d`, where that keeps the variable's type, or else makes a float of an int. */
ALWAYS_INLINE Step update_in_place(Machine *m, const Form *form, Value *place, bool may_change_type)
{
    Opcode op = form->mode == ANY_MODE ? m->pc->mode : form->mode;
    if (form->mode == OP_CONCAT) {
        Value tail = peek(m, form->d, m->pc->d);
        save_pc(m);
        if (UNLIKELY(!place_try_append(place, tail)))
            return STEP_DECLINED;
        drop(m, form->d, m->pc->d, tail);
        return next(m);
    }
    Value result;
    if (UNLIKELY(!compute(op, place, input(m, form->d, m->pc->d), &result) ||
                 (!may_change_type && result.type != place->type)))
        return STEP_DECLINED;
    value_store(place, result);
    return next(m);
}

ALWAYS_INLINE Step quick_assign_op(Machine *m, const Form *form)
{
    Value *place = variable(m, form->b, m->pc->b);
    return LIKELY(place) ? update_in_place(m, form, place, false) : STEP_DECLINED;
}

ALWAYS_INLINE Step step_in_place(Machine *m, const Form *form, Value *place)
{
    Value result;
    if (UNLIKELY(!place || !int_try_step(place, form->mode == ANY_MODE ? m->pc->mode : form->mode, &result)))
        return STEP_DECLINED;
    return is_kind(form->a, m->pc->a, OPERAND_NONE) ? next(m) : put(m, result);
}

ALWAYS_INLINE Step quick_inc_dec(Machine *m, const Form *form)
{
    return step_in_place(m, form, variable(m, form->b, m->pc->b));
}

ALWAYS_INLINE Step quick_concat(Machine *m, const Form *form)
{
    Value left = peek(m, form->b, m->pc->b);
    Value right = peek(m, form->c, m->pc->c);
    if (UNLIKELY(!values_are(left, right, TYPE_STRING)))
        return STEP_DECLINED;
    save_pc(m);
    String *joined;
    if (is_kind(form->b, m->pc->b, OPERAND_CONSUMED) && left.counted->count == 1) {
        joined = string_append(own(m, form->b, m->pc->b, left).string, string_span(right.string));
    } else {
        joined = string_concat(left.string, right.string);
        drop(m, form->b, m->pc->b, left);
    }
    drop(m, form->c, m->pc->c, right);
    return put(m, value_string(joined));
}

/* Comparisons. Each decides `holds` and consumes its operands, or else returns false. */

ALWAYS_INLINE bool decide_for_numbers(Relation relation, const Value *left, const Value *right, bool *holds)
{
    if (LIKELY(left->type == TYPE_INT && right->type == TYPE_INT)) {
        int64_t x = left->integer, y = right->integer;
        *holds = relation == REL_LESS ? x < y : relation == REL_LESS_EQUAL ? x <= y : x == y;
        return true;
    }
    double x, y;
    if (relation == REL_IDENTICAL || !as_floats(left, right, &x, &y))
        return false;
    *holds = relation == REL_LESS ? x < y : relation == REL_LESS_EQUAL ? x <= y : x == y;
    return true;
}

ALWAYS_INLINE bool decide_identity(Value left, Value right, bool *holds)
{
    if (left.type != right.type)
        *holds = false;
    else if (left.type == TYPE_STRING)
        *holds = string_equal(left.string, right.string);
    else if (left.type == TYPE_FLOAT ||
             (left.type == TYPE_ARRAY && (left.array->count && right.array->count)))
        return false;
    else if (left.type == TYPE_ARRAY)
        *holds = left.array->count == right.array->count;
    else
        *holds = left.type == TYPE_NULL || left.integer == right.integer;
    return true;
}

ALWAYS_INLINE bool decide(const Machine *m, const Form *form, bool *holds)
{
    const Insn *pc = m->pc;
    if (decide_for_numbers(form->mode, input(m, form->b, pc->b), input(m, form->c, pc->c), holds))
        return true;
    if (form->mode != REL_IDENTICAL && form->mode != REL_EQUAL)
        return false;
    Value left = peek(m, form->b, pc->b);
    Value right = peek(m, form->c, pc->c);
    if (form->mode == REL_EQUAL) {
        if (!values_are(left, right, TYPE_STRING))
            return false;
        *holds = left.string == right.string || string_equal_loose(left.string, right.string);
    } else {
        /* Two consumed operands may be the last two owners of one value. */
        bool drops_both =
            is_kind(form->b, pc->b, OPERAND_CONSUMED) && is_kind(form->c, pc->c, OPERAND_CONSUMED);
        if (!is_plain(left) || !(form->c == KINDS_K || is_plain(right)) || !can_drop(form->b, pc->b, left) ||
            !can_drop(form->c, pc->c, right) ||
            (drops_both && left.type > TYPE_STRING && left.counted->count == 2) ||
            !decide_identity(left, right, holds))
            return false;
    }
    drop(m, form->b, pc->b, left);
    drop(m, form->c, pc->c, right);
    return true;
}

ALWAYS_INLINE bool is_negated(const Insn *pc)
{
    return pc->mode & MODE_NEGATED;
}

ALWAYS_INLINE Step quick_compare(Machine *m, const Form *form)
{
    bool holds = false;
    return LIKELY(decide(m, form, &holds)) ? put(m, value_bool(holds != is_negated(m->pc))) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_jump_compare(Machine *m, const Form *form)
{
    bool holds = false;
    return LIKELY(decide(m, form, &holds)) ? branch(m, holds != is_negated(m->pc)) : STEP_DECLINED;
}

ALWAYS_INLINE bool decide_truth(const Machine *m, const Form *form, bool *truth)
{
    Value value = peek(m, form->b, m->pc->b);
    if (LIKELY(value.type == TYPE_BOOL || value.type == TYPE_INT)) {
        *truth = value.integer != 0;
        return true;
    }
    if (!can_drop(form->b, m->pc->b, value))
        return false;
    if (value.type == TYPE_NULL)
        *truth = false;
    else if (value.type == TYPE_STRING)
        *truth = string_to_bool(value.string);
    else if (value.type == TYPE_ARRAY)
        *truth = value.array->count != 0;
    else if (value.type == TYPE_OBJECT && !object_class(value.object)->native)
        *truth = true;
    else
        return false;
    drop(m, form->b, m->pc->b, value);
    return true;
}

ALWAYS_INLINE Step quick_jump_if(Machine *m, const Form *form)
{
    bool truth = false;
    return LIKELY(decide_truth(m, form, &truth)) ? branch(m, truth != is_negated(m->pc)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_not(Machine *m, const Form *form)
{
    bool truth = false;
    return LIKELY(decide_truth(m, form, &truth)) ? put(m, value_bool(!truth)) : STEP_DECLINED;
}

/* Puts the result of a test, and takes a JUMP_IF that consumes it in the same step. */
ALWAYS_INLINE Step put_test(Machine *m, bool result)
{
    const Insn *after = m->pc + 1;
    if (after->opcode != OP_JUMP_IF || after->b != (m->pc->a | OPERAND_CONSUMED))
        return put(m, value_bool(result));
    m->pc = after;
    return branch(m, result != is_negated(after));
}

ALWAYS_INLINE Step quick_to_bool(Machine *m, const Form *form)
{
    bool truth = false;
    return LIKELY(decide_truth(m, form, &truth)) ? put(m, value_bool(truth)) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_is_empty(Machine *m, const Form *form)
{
    bool truth = false;
    return LIKELY(decide_truth(m, form, &truth)) ? put_test(m, !truth) : STEP_DECLINED;
}

ALWAYS_INLINE Step quick_is_set(Machine *m, const Form *form)
{
    ValueType type = peek(m, form->b, m->pc->b).type;
    return put_test(m, type > TYPE_NULL && type != TYPE_POINTER);
}

ALWAYS_INLINE Step quick_jump_if_set(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    if (value.type <= TYPE_NULL)
        return next(m);
    if (UNLIKELY(value.type == TYPE_REF))
        return STEP_DECLINED;
    value_store(input(m, KINDS_S, m->pc->a), own(m, form->b, m->pc->b, value));
    return branch(m, true);
}

ALWAYS_INLINE Step quick_is_type(Machine *m, const Form *form)
{
    Value value = peek(m, form->b, m->pc->b);
    if (UNLIKELY(value.type == TYPE_UNDEF || value.type >= TYPE_RESOURCE ||
                 !can_drop(form->b, m->pc->b, value)))
        return STEP_DECLINED;
    drop(m, form->b, m->pc->b, value);
    return put_test(m, (m->pc->c >> value.type) & 1);
}
