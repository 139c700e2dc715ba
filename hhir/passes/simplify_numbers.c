/* Rewrites of arithmetic and comparisons. */
#include "hhir/passes/simplify.h"

#include <math.h>

typedef struct Range {
    int64_t least, greatest;
} Range;

static const Range ANY_INTEGER = {INT64_MIN, INT64_MAX};

static int64_t int_of(const Instr *constant)
{
    return constant->type.payload;
}

static double float_of(const Instr *constant)
{
    return type_value(constant->type).real;
}

static bool is_int(const Instr *value, int64_t number)
{
    return ir_is_const(value) && int_of(value) == number;
}

static bool combine_ranges(IrOp op, Range a, Range b, Range *result)
{
    if (op == IR_ADD_CHECKED || op == IR_ADD_INT)
        return !__builtin_add_overflow(a.least, b.least, &result->least) &&
               !__builtin_add_overflow(a.greatest, b.greatest, &result->greatest);
    if (op == IR_SUB_CHECKED || op == IR_SUB_INT)
        return !__builtin_sub_overflow(a.least, b.greatest, &result->least) &&
               !__builtin_sub_overflow(a.greatest, b.least, &result->greatest);
    return false;
}

/* What the instruction that makes an integer shows about it. */
static Range range_of(Instr *value, unsigned depth)
{
    value = ir_root(value);
    Instr *right = value->arg_count > 1 ? ir_resolve(value->args[1]) : NULL;
    int64_t operand = right && ir_is_const(right) ? int_of(right) : -1;
    Range range;
    switch (value->op) {
    case IR_CONST: return (Range){int_of(value), int_of(value)};
    case IR_STRING_BYTE: return (Range){0, UINT8_MAX};
    case IR_SKIP_HOLES: return (Range){0, UINT32_MAX};
    case IR_LOAD_FIELD:
        return field_info[instr_extra(value, Field)->field].size <= 4 ? (Range){0, UINT32_MAX} : ANY_INTEGER;
    case IR_PAYLOAD: return type_is(value->args[0]->type, T_BOOL) ? (Range){0, 1} : ANY_INTEGER;
    case IR_AND_INT: return operand >= 0 ? (Range){0, operand} : ANY_INTEGER;
    case IR_REM_INT: return operand > 0 ? (Range){1 - operand, operand - 1} : ANY_INTEGER;
    case IR_SHR_INT:
        return operand > 0 && operand < 64 ? (Range){INT64_MIN >> operand, INT64_MAX >> operand}
                                           : ANY_INTEGER;
    case IR_ADD_INT:
    case IR_SUB_INT:
        return depth && combine_ranges(value->op, range_of(value->args[0], depth - 1),
                                       range_of(right, depth - 1), &range)
                   ? range
                   : ANY_INTEGER;
    default: return ANY_INTEGER;
    }
}

enum { RANGE_DEPTH = 3 };

/* False where the operation would overflow or trap. */
static bool fold_ints(IrOp op, int64_t a, int64_t b, int64_t *result)
{
    switch (op) {
    case IR_ADD_INT: *result = (int64_t)((uint64_t)a + (uint64_t)b); return true;
    case IR_SUB_INT: *result = (int64_t)((uint64_t)a - (uint64_t)b); return true;
    case IR_ADD_CHECKED: return !__builtin_add_overflow(a, b, result);
    case IR_SUB_CHECKED: return !__builtin_sub_overflow(a, b, result);
    case IR_MUL_CHECKED: return !__builtin_mul_overflow(a, b, result);
    case IR_DIV_INT:
    case IR_REM_INT:
        if (b == 0 || b == -1)
            return false;
        *result = op == IR_DIV_INT ? a / b : a % b;
        return true;
    case IR_AND_INT: *result = a & b; return true;
    case IR_OR_INT: *result = a | b; return true;
    case IR_XOR_INT: *result = a ^ b; return true;
    case IR_SHL_INT: *result = (int64_t)((uint64_t)a << (b & 63)); return true;
    default: *result = a >> (b & 63); return true;
    }
}

static Instr *simplify_ints(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->args[0], *b = instr->args[1];
    IrOp op = instr->op;
    int64_t folded;
    if (ir_is_const(a) && ir_is_const(b) && fold_ints(op, int_of(a), int_of(b), &folded))
        return ir_int(unit, folded);
    bool is_product = op == IR_MUL_CHECKED || op == IR_DIV_INT;
    if (op != IR_REM_INT && is_int(b, is_product ? 1 : op == IR_AND_INT ? -1 : 0))
        return a;
    if ((op == IR_MUL_CHECKED || op == IR_AND_INT) && is_int(b, 0))
        return b;
    Range range;
    if ((op == IR_ADD_CHECKED || op == IR_SUB_CHECKED) &&
        combine_ranges(op, range_of(a, RANGE_DEPTH), range_of(b, RANGE_DEPTH), &range))
        instr_become(unit, instr, op == IR_ADD_CHECKED ? IR_ADD_INT : IR_SUB_INT, NO_EXTRA, ARGS(a, b));
    return NULL;
}

static double fold_floats(IrOp op, double a, double b)
{
    switch (op) {
    case IR_ADD_FLOAT: return a + b;
    case IR_SUB_FLOAT: return a - b;
    case IR_MUL_FLOAT: return a * b;
    default: return a / b;
    }
}

static Instr *float_constant(IrUnit *unit, double number)
{
    return ir_const(unit, type_of_constant(value_float(number)));
}

static Instr *simplify_floats(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->args[0], *b = instr->args[1];
    if (ir_is_const(a) && ir_is_const(b))
        return float_constant(unit, fold_floats(instr->op, float_of(a), float_of(b)));
    int exponent;
    /* Only a power of two has an exact reciprocal. */
    if (instr->op == IR_DIV_FLOAT && ir_is_const(b) && frexp(float_of(b), &exponent) == 0.5 &&
        abs(exponent) < 1000)
        instr_become(unit, instr, IR_MUL_FLOAT, NO_EXTRA, ARGS(a, float_constant(unit, 1 / float_of(b))));
    return NULL;
}

/* 1 or 0 if the ranges decide the comparison, and otherwise -1. */
static int decide(Comparison comparison, Range a, Range b)
{
    int holds = -1;
    switch (comparison & ~1) {
    case CMP_EQ:
        if (a.greatest < b.least || b.greatest < a.least)
            holds = 0;
        else if (a.least == a.greatest && b.least == b.greatest)
            holds = 1;
        break;
    case CMP_LT: holds = a.greatest < b.least ? 1 : a.least >= b.greatest ? 0 : -1; break;
    case CMP_LE: holds = a.greatest <= b.least ? 1 : a.least > b.greatest ? 0 : -1; break;
    default:
        if (b.least >= 0)
            holds = a.greatest < 0 ? 0 : a.least >= 0 ? decide(CMP_LT, a, b) : -1;
        break;
    }
    return holds < 0 ? holds : holds ^ (int)(comparison & 1);
}

static Instr *simplify_compare(IrUnit *unit, Instr *instr)
{
    Comparison comparison = instr_extra(instr, Compare)->comparison;
    Instr *a = instr->args[0], *b = instr->args[1];
    Range zero = {0, 0};
    int outcome = ir_root(a) == ir_root(b)
                      ? decide(comparison, zero, zero)
                      : decide(comparison, range_of(a, RANGE_DEPTH), range_of(b, RANGE_DEPTH));
    if (outcome >= 0)
        return ir_bool(unit, outcome);
    if (comparison > CMP_NE || !ir_is_const(b))
        return NULL;
    if (type_is(a->type, T_BOOL) && type_is(b->type, T_BOOL)) {
        if (int_of(b) == (comparison == CMP_EQ))
            return a;
        instr_become(unit, instr, IR_NOT, NO_EXTRA, ARGS(a));
        return simplify_number(unit, instr);
    }
    Instr *divisor = a->op == IR_REM_INT ? ir_resolve(a->args[1]) : NULL;
    int64_t modulus = divisor && ir_is_const(divisor) ? int_of(divisor) : 0;
    if (int_of(b) == 0 && modulus > 0 && !(modulus & (modulus - 1))) {
        instr->args[0] = ir_instr(unit, IR_AND_INT, type_of(0), NO_EXTRA,
                                  ARGS(ir_resolve(a->args[0]), ir_int(unit, modulus - 1)));
        ir_insert_before(instr, instr->args[0]);
    }
    return NULL;
}

static Instr *simplify_float_compare(IrUnit *unit, const Instr *instr)
{
    Comparison comparison = instr_extra(instr, Compare)->comparison;
    if (!ir_is_const(instr->args[0]) || !ir_is_const(instr->args[1]))
        return NULL;
    double a = float_of(instr->args[0]), b = float_of(instr->args[1]);
    bool holds = (comparison & ~1) == CMP_EQ ? a == b : (comparison & ~1) == CMP_LT ? a < b : a <= b;
    return ir_bool(unit, holds ^ (comparison & 1));
}

static Instr *simplify_not(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->args[0];
    if (ir_is_const(a))
        return ir_bool(unit, !int_of(a));
    if (a->op == IR_NOT)
        return ir_resolve(a->args[0]);
    if (a->op == IR_COMPARE || a->op == IR_COMPARE_FLOAT)
        instr_become(unit, instr, a->op, EXTRA(Compare, instr_extra(a, Compare)->comparison ^ 1),
                     ARGS(ir_resolve(a->args[0]), ir_resolve(a->args[1])));
    return NULL;
}

Instr *simplify_number(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->arg_count ? instr->args[0] : NULL;
    if (instr_is(instr, INSTR_COMMUTES) && ir_is_const(a)) {
        instr->args[0] = instr->args[1];
        instr->args[1] = a;
    }
    switch (instr->op) {
    case IR_ADD_INT ... IR_SHR_INT: return simplify_ints(unit, instr);
    case IR_ADD_FLOAT ... IR_DIV_FLOAT: return simplify_floats(unit, instr);
    case IR_INT_TO_FLOAT: return ir_is_const(a) ? float_constant(unit, (double)int_of(a)) : NULL;
    case IR_COMPARE: return simplify_compare(unit, instr);
    case IR_COMPARE_FLOAT: return simplify_float_compare(unit, instr);
    case IR_NOT: return simplify_not(unit, instr);
    default: return NULL;
    }
}
