/* The instructions that compute a value from one or two others, and the branches on such values. */
#include "vm/bytecode/operators.h"

#include "vm/interp/exec/shared.h"
#include "vm/object/class.h"
#include "vm/value/compare.h"
#include "vm/value/resource.h"

/* PHP puts a commutative operator's variable first and its constant last, and its errors show that order. */
static bool is_swapped(const Insn *pc)
{
    bool commutes = pc->opcode == OP_MUL || (pc->opcode >= OP_BIT_AND && pc->opcode <= OP_BIT_XOR);
    return commutes && operand_kind(pc->b) > operand_kind(pc->c);
}

ALWAYS_INLINE ExecResult apply(Func *func, const Insn *pc, Value *slots, BinaryOperator *compute)
{
    Value left = operand_take(func, slots, pc->b);
    Value right = operand_take(func, slots, pc->c);
    Value result = exception_pending() ? value_thrown()
                   : is_swapped(pc)    ? compute(right, left)
                                       : compute(left, right);
    value_release(left);
    value_release(right);
    return put_result(func, slots, pc->a, result);
}

static Value value_spaceship(Value left, Value right)
{
    return value_int(value_compare(left, right));
}

#define BINARY_INSTRUCTION(name) \
    ExecResult exec_##name(Func *func, const Insn *pc, Value *slots) \
    { \
        return apply(func, pc, slots, value_##name); \
    }

BINARY_INSTRUCTION(add)
BINARY_INSTRUCTION(sub)
BINARY_INSTRUCTION(mul)
BINARY_INSTRUCTION(div)
BINARY_INSTRUCTION(mod)
BINARY_INSTRUCTION(pow)
BINARY_INSTRUCTION(shl)
BINARY_INSTRUCTION(shr)
BINARY_INSTRUCTION(bit_and)
BINARY_INSTRUCTION(bit_or)
BINARY_INSTRUCTION(bit_xor)
BINARY_INSTRUCTION(bool_xor)
BINARY_INSTRUCTION(spaceship)

ExecResult exec_concat(Func *func, const Insn *pc, Value *slots)
{
    Value left = operand_take(func, slots, pc->b);
    Value right = operand_take(func, slots, pc->c);
    Value result = left;
    if (left.type != TYPE_STRING || left.counted->count != 1 || !place_try_append(&result, right)) {
        result = exception_pending() ? value_thrown() : value_concat(left, right);
        value_release(left);
    }
    value_release(right);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_concat_many(Func *func, const Insn *pc, Value *slots)
{
    Value *parts = value_at(slots, pc->b);
    String *joined = values_concat(parts, pc->c);
    for (uint32_t i = 0; i < pc->c; i++)
        place_replace(&parts[i], value_undef());
    return put_result(func, slots, pc->a, joined ? value_string(joined) : value_thrown());
}

static bool relation_holds(Relation relation, Value left, Value right)
{
    switch (relation) {
    case REL_IDENTICAL: return value_identical(left, right);
    case REL_EQUAL: return value_equal(left, right);
    case REL_LESS: return value_less(left, right);
    case REL_LESS_EQUAL: return value_less_or_equal(left, right);
    }
    UNREACHABLE();
}

static bool compare_operands(const Func *func, const Insn *pc, Value *slots)
{
    Value left = operand_take(func, slots, pc->b);
    Value right = operand_take(func, slots, pc->c);
    bool holds = !exception_pending() && relation_holds(pc->mode & ~MODE_NEGATED, left, right);
    value_release(left);
    value_release(right);
    return holds != (bool)(pc->mode & MODE_NEGATED);
}

ExecResult exec_compare(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, value_bool(compare_operands(func, pc, slots)));
}

ExecResult exec_jump_compare(Func *func, const Insn *pc, Value *slots)
{
    return exec_branch(compare_operands(func, pc, slots));
}

static bool operand_is_true(const Func *func, Value *slots, Operand operand)
{
    Value value = operand_take(func, slots, operand);
    bool truth = value_to_bool(value);
    value_release(value);
    return truth;
}

ExecResult exec_not(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, value_bool(!operand_is_true(func, slots, pc->b)));
}

ExecResult exec_jump_if(Func *func, const Insn *pc, Value *slots)
{
    return exec_branch(operand_is_true(func, slots, pc->b) != (bool)(pc->mode & MODE_NEGATED));
}

ExecResult exec_jump_if_set(Func *func, const Insn *pc, Value *slots)
{
    if (operand_peek(func, slots, pc->b).type <= TYPE_NULL) {
        operand_drop(slots, pc->b);
        return EXEC_NEXT;
    }
    return exec_branch(put_result(func, slots, pc->a, operand_take(func, slots, pc->b)) == EXEC_NEXT);
}

ExecResult exec_bit_not(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    Value result = exception_pending() ? value_thrown() : value_bit_not(value);
    value_release(value);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_cast(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    if (value.type == pc->mode)
        return put_result(func, slots, pc->a, value);
    Value result = exception_pending() ? value_thrown() : value_cast(value, pc->mode);
    value_release(value);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_is_type(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    bool matches = (pc->c >> value.type) & 1;
    if (value.type == TYPE_RESOURCE && pc->c == 1 << TYPE_RESOURCE)
        matches = value.resource->kind != NULL;
    value_release(value);
    return put_result(func, slots, pc->a, value_bool(matches));
}
