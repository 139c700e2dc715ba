/* Rewrites of arithmetic and comparisons. */
#include "hhir/passes/interval.h"
#include "hhir/passes/simplify.h"

#include <math.h>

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

/* What the instructions that make an integer show about it, without a look at the path to them. */
static Interval range_of(Instr *value, unsigned depth)
{
    value = ir_root(value);
    bool is_arithmetic = depth && value->op >= IR_ADD_INT && value->op <= IR_SHR_INT;
    return interval_of_result(value, is_arithmetic ? range_of(value->args[0], depth - 1) : ANY_INTEGER,
                              is_arithmetic ? range_of(value->args[1], depth - 1) : ANY_INTEGER);
}

enum { RANGE_DEPTH = 3 };

/* False where the operation would overflow or trap. */
static bool fold_ints(IrOp op, int64_t a, int64_t b, int64_t *result)
{
    switch (op) {
    case IR_ADD_INT: *result = (int64_t)((uint64_t)a + (uint64_t)b); return true;
    case IR_SUB_INT: *result = (int64_t)((uint64_t)a - (uint64_t)b); return true;
    case IR_MUL_INT: *result = (int64_t)((uint64_t)a * (uint64_t)b); return true;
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
    bool is_product = op == IR_MUL_CHECKED || op == IR_MUL_INT || op == IR_DIV_INT;
    if (op != IR_REM_INT && is_int(b, is_product ? 1 : op == IR_AND_INT ? -1 : 0))
        return a;
    if ((op == IR_MUL_CHECKED || op == IR_AND_INT) && is_int(b, 0))
        return b;
    if (instr_is(instr, INSTR_EXITS) || op == IR_DIV_INT || op == IR_REM_INT)
        interval_reduce(unit, instr, range_of(a, RANGE_DEPTH), range_of(b, RANGE_DEPTH));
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

static bool is_two(const Instr *number)
{
    return ir_is_const(number) && float_of(number) == 2;
}

static Instr *simplify_floats(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->args[0], *b = instr->args[1];
    if (ir_is_const(a) && ir_is_const(b))
        return float_constant(unit, fold_floats(instr->op, float_of(a), float_of(b)));
    /* A sum is ready sooner than a product. */
    Instr *doubled = is_two(a) ? b : is_two(b) ? a : NULL;
    if (doubled && instr->op == IR_MUL_FLOAT)
        instr_become(unit, instr, IR_ADD_FLOAT, NO_EXTRA, ARGS(doubled, doubled));
    int exponent;
    /* Only a power of two has an exact reciprocal. */
    if (instr->op == IR_DIV_FLOAT && ir_is_const(b) && frexp(float_of(b), &exponent) == 0.5 &&
        abs(exponent) < 1000)
        instr_become(unit, instr, IR_MUL_FLOAT, NO_EXTRA, ARGS(a, float_constant(unit, 1 / float_of(b))));
    return NULL;
}

static Instr *simplify_compare(IrUnit *unit, Instr *instr)
{
    Comparison comparison = instr_extra(instr, Compare)->comparison;
    Instr *a = instr->args[0], *b = instr->args[1];
    Interval zero = {0, 0};
    Certainty certainty = ir_root(a) == ir_root(b) ? interval_compare(comparison, zero, zero)
                                                   : interval_compare(comparison, range_of(a, RANGE_DEPTH),
                                                                      range_of(b, RANGE_DEPTH));
    if (certainty != UNDECIDED)
        return ir_bool(unit, certainty == SURELY_HOLDS);
    if (comparison <= CMP_NE && ir_is_const(a)) {
        instr->args[1] = a;
        a = instr->args[0] = b;
        b = instr->args[1];
    }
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
