#include "hhir/passes/interval.h"

#include "hhir/passes/simplify.h"

/* Wide enough for any sum or product of two bounds. */
typedef struct Exact {
    __int128 least, greatest;
} Exact;

static Exact exact_result(IrOp op, Interval a, Interval b)
{
    __int128 low = a.least, high = a.greatest;
    if (op == IR_ADD_INT || op == IR_ADD_CHECKED)
        return (Exact){low + b.least, high + b.greatest};
    if (op == IR_SUB_INT || op == IR_SUB_CHECKED)
        return (Exact){low - b.greatest, high - b.least};
    __int128 corners[] = {low * b.least, low * b.greatest, high * b.least, high * b.greatest};
    Exact product = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        product = (Exact){MIN(product.least, corners[i]), MAX(product.greatest, corners[i])};
    return product;
}

static bool fits(Exact exact)
{
    return exact.least >= INT64_MIN && exact.greatest <= INT64_MAX;
}

static int64_t clamp(__int128 bound)
{
    return bound < INT64_MIN ? INT64_MIN : bound > INT64_MAX ? INT64_MAX : (int64_t)bound;
}

static Interval clamped(Exact exact)
{
    return (Interval){clamp(exact.least), clamp(exact.greatest)};
}

static Interval wrapped(Exact exact)
{
    return fits(exact) ? clamped(exact) : ANY_INTEGER;
}

static Interval of_and(Interval a, Interval b)
{
    if (a.least < 0 && b.least < 0)
        return ANY_INTEGER;
    return (Interval){0, MIN(a.least < 0 ? INT64_MAX : a.greatest, b.least < 0 ? INT64_MAX : b.greatest)};
}

static Interval of_or(Interval a, Interval b)
{
    if (a.least < 0 || b.least < 0)
        return ANY_INTEGER;
    return (Interval){0, (int64_t)(UINT64_MAX >> __builtin_clzll((uint64_t)(a.greatest | b.greatest | 1)))};
}

/* It has the dividend's sign, and is nearer to zero than the divisor. */
static Interval of_remainder(Interval a, Interval b)
{
    int64_t most = clamp(MAX(MAX((__int128)b.greatest, -(__int128)b.least) - 1, (__int128)0));
    return (Interval){MAX(MIN(a.least, 0), -most), MIN(MAX(a.greatest, 0), most)};
}

static Interval of_shift(IrOp op, Interval a, Interval b)
{
    bool is_known = b.least == b.greatest && b.least >= 0 && b.least < 63;
    if (op == IR_SHL_INT) {
        int64_t factor = (int64_t)1 << (is_known ? b.least : 0);
        return is_known ? wrapped(exact_result(IR_MUL_INT, a, (Interval){factor, factor})) : ANY_INTEGER;
    }
    return is_known ? (Interval){a.least >> b.least, a.greatest >> b.least}
                    : interval_union(a, (Interval){0, 0});
}

Interval interval_of_result(const Instr *instr, Interval a, Interval b)
{
    switch (instr->op) {
    case IR_CONST: return (Interval){instr->type.payload, instr->type.payload};
    case IR_STRING_BYTE: return (Interval){0, UINT8_MAX};
    case IR_SKIP_HOLES: return (Interval){0, UINT32_MAX};
    case IR_LOAD_FIELD:
        return field_info[instr_extra(instr, Field)->field].size <= 4 ? (Interval){0, UINT32_MAX}
                                                                      : ANY_INTEGER;
    case IR_PAYLOAD: return type_is(instr->args[0]->type, T_BOOL) ? (Interval){0, 1} : ANY_INTEGER;
    case IR_ADD_INT:
    case IR_SUB_INT:
    case IR_MUL_INT: return wrapped(exact_result(instr->op, a, b));
    case IR_ADD_CHECKED:
    case IR_SUB_CHECKED:
    case IR_MUL_CHECKED: return clamped(exact_result(instr->op, a, b));
    case IR_DIV_INT:
        return b.least > 0 ? (Interval){MIN(a.least / b.least, 0), MAX(a.greatest / b.least, 0)}
                           : ANY_INTEGER;
    case IR_REM_INT: return of_remainder(a, b);
    case IR_AND_INT: return of_and(a, b);
    case IR_OR_INT:
    case IR_XOR_INT: return of_or(a, b);
    case IR_SHL_INT:
    case IR_SHR_INT: return of_shift(instr->op, a, b);
    default: return ANY_INTEGER;
    }
}

void interval_reduce(IrUnit *unit, Instr *instr, Interval a, Interval b)
{
    static const IrOp unchecked[IR_OP_COUNT] = {
        [IR_ADD_CHECKED] = IR_ADD_INT, [IR_SUB_CHECKED] = IR_SUB_INT, [IR_MUL_CHECKED] = IR_MUL_INT};
    IrOp op = instr->op;
    if (unchecked[op] && fits(exact_result(op, a, b))) {
        instr_become(unit, instr, unchecked[op], NO_EXTRA, instr->args, 2);
        return;
    }
    bool is_power_of_two = b.least == b.greatest && b.least > 0 && !(b.least & (b.least - 1));
    if (op == IR_REM_INT && a.least >= 0 && is_power_of_two)
        instr_become(unit, instr, IR_AND_INT, NO_EXTRA, ARGS(instr->args[0], ir_int(unit, b.least - 1)));
    else if (op == IR_DIV_INT && a.least >= 0 && is_power_of_two)
        instr_become(unit, instr, IR_SHR_INT, NO_EXTRA,
                     ARGS(instr->args[0], ir_int(unit, __builtin_ctzll((uint64_t)b.least))));
}

static Certainty certainty_of(bool surely_holds, bool surely_fails)
{
    return surely_holds ? SURELY_HOLDS : surely_fails ? SURELY_FAILS : UNDECIDED;
}

Certainty interval_compare(Comparison comparison, Interval a, Interval b)
{
    if (comparison & 1) { /* the negation of the one before it */
        Certainty opposite = interval_compare(comparison ^ 1, a, b);
        return certainty_of(opposite == SURELY_FAILS, opposite == SURELY_HOLDS);
    }
    switch (comparison) {
    case CMP_EQ:
        return certainty_of(a.least == b.greatest && a.greatest == b.least,
                            a.greatest < b.least || b.greatest < a.least);
    case CMP_LT: return certainty_of(a.greatest < b.least, a.least >= b.greatest);
    case CMP_LE: return certainty_of(a.greatest <= b.least, a.least > b.greatest);
    default: /* CMP_BELOW */
        return certainty_of(a.least >= 0 && a.greatest < b.least,
                            b.least >= 0 && (a.greatest < 0 || a.least >= b.greatest));
    }
}

Interval interval_narrow(Comparison comparison, Interval a, Interval b)
{
    Exact allowed = {INT64_MIN, INT64_MAX};
    switch (comparison) {
    case CMP_EQ: allowed = (Exact){b.least, b.greatest}; break;
    case CMP_NE:
        if (b.least == b.greatest)
            allowed = (Exact){(__int128)a.least + (a.least == b.least),
                              (__int128)a.greatest - (a.greatest == b.least)};
        break;
    case CMP_LT: allowed.greatest = (__int128)b.greatest - 1; break;
    case CMP_LE: allowed.greatest = b.greatest; break;
    case CMP_GT: allowed.least = (__int128)b.least + 1; break;
    case CMP_GE: allowed.least = b.least; break;
    case CMP_BELOW:
        if (b.least >= 0)
            allowed = (Exact){0, (__int128)b.greatest - 1};
        break;
    case CMP_NOT_BELOW: break;
    }
    Interval narrow = {MAX(a.least, clamp(allowed.least)), MIN(a.greatest, clamp(allowed.greatest))};
    return narrow.least <= narrow.greatest ? narrow : a; /* otherwise nothing gets there */
}
