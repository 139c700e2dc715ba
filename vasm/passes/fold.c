/* Integer operations on constants. Doubles are left to the layer above, which sees more of them. */
#include "vasm/passes/passes.h"

/* The operands are sign-extended from the width. */
static bool overflows(Vop op, Vwidth width, int64_t a, int64_t b)
{
    int64_t result;
    bool overflowed = op == VOP_ADD_CHECKED   ? __builtin_add_overflow(a, b, &result)
                      : op == VOP_SUB_CHECKED ? __builtin_sub_overflow(a, b, &result)
                                              : __builtin_mul_overflow(a, b, &result);
    return overflowed || result != sign_extend(result, width);
}

static bool compute(Vop op, Vwidth width, int64_t a, int64_t b, uint64_t *result)
{
    unsigned shift = (unsigned)b & (width * 8 - 1);
    if (vop_is(op, VOP_MAY_EXIT) && overflows(op, width, a, b))
        return false;
    switch (op) {
    case VOP_ADD:
    case VOP_ADD_CHECKED: *result = (uint64_t)a + (uint64_t)b; return true;
    case VOP_SUB:
    case VOP_SUB_CHECKED: *result = (uint64_t)a - (uint64_t)b; return true;
    case VOP_MUL:
    case VOP_MUL_CHECKED: *result = (uint64_t)a * (uint64_t)b; return true;
    case VOP_DIV:
    case VOP_REM:
        if (b == 0 || b == -1)
            return false;
        *result = (uint64_t)(op == VOP_DIV ? a / b : a % b);
        return true;
    case VOP_AND: *result = (uint64_t)(a & b); return true;
    case VOP_OR: *result = (uint64_t)(a | b); return true;
    case VOP_XOR: *result = (uint64_t)(a ^ b); return true;
    case VOP_SHL: *result = (uint64_t)a << shift; return true;
    case VOP_SHR: *result = (uint64_t)zero_extend(a, width) >> shift; return true;
    case VOP_SAR: *result = (uint64_t)(a >> shift); return true;
    case VOP_NEG: *result = -(uint64_t)a; return true;
    case VOP_ZERO_EXTEND: *result = (uint64_t)a; return true;
    default: return false;
    }
}

Vreg vasm_fold_constants(Vunit *unit, const Vinst *inst)
{
    int64_t a;
    int64_t b = 0;
    if (!inst->result.id || !vop_is(inst->op, VOP_HAS_WIDTH) ||
        !vasm_is_constant(unit, inst->inputs[IN_A], &a))
        return VREG_NONE;
    if (vop_table[inst->op].inputs[IN_B] && !vasm_is_constant(unit, inst->inputs[IN_B], &b))
        return VREG_NONE;
    a = sign_extend(a, inst->width);
    if (inst->op == VOP_SIGN_EXTEND)
        return vasm_int(unit, a);
    uint64_t result;
    if (!compute(inst->op, inst->width, a, sign_extend(b, inst->width), &result))
        return VREG_NONE;
    return vasm_int(unit, zero_extend((int64_t)result, inst->width));
}

/* Sign extension keeps the unsigned order as well as the signed one. */
static bool compare(Vcc cc, Vwidth width, int64_t a, int64_t b)
{
    switch (cc) {
    case VCC_EQ: return a == b;
    case VCC_LT: return a < b;
    case VCC_LE: return a <= b;
    case VCC_ULT: return (uint64_t)a < (uint64_t)b;
    case VCC_ULE: return (uint64_t)a <= (uint64_t)b;
    case VCC_TEST_ZERO: return (a & b) == 0;
    case VCC_ADD_OVERFLOWS: return overflows(VOP_ADD_CHECKED, width, a, b);
    case VCC_SUB_OVERFLOWS: return overflows(VOP_SUB_CHECKED, width, a, b);
    case VCC_MUL_OVERFLOWS: return overflows(VOP_MUL_CHECKED, width, a, b);
    default: UNREACHABLE();
    }
}

bool vasm_fold_condition(const Vunit *unit, const Vinst *inst, bool *holds)
{
    int64_t a;
    int64_t b;
    if (vcc_compares_doubles(inst->cc) || !vasm_is_constant(unit, inst->inputs[IN_A], &a) ||
        !vasm_is_constant(unit, inst->inputs[IN_B], &b))
        return false;
    Vwidth width = inst->width;
    *holds = compare(vcc_positive(inst->cc), width, sign_extend(a, width), sign_extend(b, width)) !=
             vcc_is_negation(inst->cc);
    return true;
}
