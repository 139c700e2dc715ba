/*
 * Signed division by a constant, as a multiplication by its scaled reciprocal (Granlund and
 * Montgomery). With m = ceil(2^(64+s) / d), the quotient is floor(n * m / 2^(64+s)), plus one for a
 * negative n, provided that the rounding error m * d - 2^(64+s) is at most 2^(s+1). The smallest such
 * s is used. A 32-bit division is done in 64 bits.
 */
#include "vasm/passes/passes.h"

typedef struct Rewriter {
    Vunit *unit;
    VinstVec insts;
} Rewriter;

static Vreg append(Rewriter *rewriter, Vop op, Vwidth width, Vreg a, Vreg b)
{
    Vreg result = vasm_new_variable(rewriter->unit, VCLASS_GENERAL);
    Vinst inst = {.op = op, .width = width, .result = result, .inputs = {a, b}};
    vec_push(rewriter->unit->arena, &rewriter->insts, inst);
    return result;
}

static Vreg with_constant(Rewriter *rewriter, Vop op, Vreg a, int64_t b)
{
    if (b == 0 && (op == VOP_SAR || op == VOP_SHR))
        return a;
    return append(rewriter, op, W64, a, vasm_int(rewriter->unit, b));
}

/* Adds 2^shift - 1 to a negative dividend, so that shifting rounds toward zero. */
static Vreg bias_for_shift(Rewriter *rewriter, Vreg dividend, int shift)
{
    Vreg sign = shift == 1 ? dividend : with_constant(rewriter, VOP_SAR, dividend, 63);
    return append(rewriter, VOP_ADD, W64, with_constant(rewriter, VOP_SHR, sign, 64 - shift), dividend);
}

static Vreg multiply_by_reciprocal(Rewriter *rewriter, Vreg dividend, uint64_t divisor)
{
    for (int shift = 0;; shift++) {
        __uint128_t power = (__uint128_t)1 << (64 + shift);
        __uint128_t multiplier = power / divisor + 1;
        if (multiplier * divisor - power > (__uint128_t)2 << shift)
            continue;
        Vreg high = with_constant(rewriter, VOP_MUL_HIGH, dividend, (int64_t)multiplier);
        if ((int64_t)multiplier < 0) /* it was taken as signed, which is 2^64 too little */
            high = append(rewriter, VOP_ADD, W64, high, dividend);
        Vreg rounded_down = with_constant(rewriter, VOP_SAR, high, shift);
        return append(rewriter, VOP_ADD, W64, rounded_down, with_constant(rewriter, VOP_SHR, dividend, 63));
    }
}

static Vreg divide(Rewriter *rewriter, Vop op, Vreg dividend, int64_t divisor)
{
    int64_t magnitude = divisor < 0 ? -divisor : divisor;
    bool is_power_of_two = (magnitude & (magnitude - 1)) == 0;
    int shift = __builtin_ctzll((uint64_t)magnitude);
    if (op == VOP_REM) {
        if (magnitude == 1)
            return vasm_int(rewriter->unit, 0);
        Vreg multiple =
            is_power_of_two
                ? with_constant(rewriter, VOP_AND, bias_for_shift(rewriter, dividend, shift), -magnitude)
                : with_constant(rewriter, VOP_MUL, multiply_by_reciprocal(rewriter, dividend, magnitude),
                                magnitude);
        return append(rewriter, VOP_SUB, W64, dividend, multiple);
    }
    Vreg quotient = dividend;
    if (!is_power_of_two)
        quotient = multiply_by_reciprocal(rewriter, dividend, magnitude);
    else if (shift)
        quotient = with_constant(rewriter, VOP_SAR, bias_for_shift(rewriter, dividend, shift), shift);
    return divisor < 0 ? append(rewriter, VOP_NEG, W64, quotient, VREG_NONE) : quotient;
}

/* The constant that the instruction divides by, or 0 if it is to be left alone. */
static int64_t constant_divisor(const Vunit *unit, const Vinst *inst)
{
    int64_t bits;
    if ((inst->op != VOP_DIV && inst->op != VOP_REM) || !vasm_is_constant(unit, inst->inputs[IN_B], &bits))
        return 0;
    bits = sign_extend(bits, inst->width);
    return bits == INT64_MIN ? 0 : bits;
}

static void rewrite(Rewriter *rewriter, const Vinst *inst, int64_t divisor)
{
    bool is_narrow = inst->width == W32;
    Vreg dividend = inst->inputs[IN_A];
    if (is_narrow)
        dividend = append(rewriter, VOP_SIGN_EXTEND, W32, dividend, VREG_NONE);
    Vreg result = divide(rewriter, inst->op, dividend, divisor);
    append(rewriter, is_narrow ? VOP_ZERO_EXTEND : VOP_COPY, inst->width, result, VREG_NONE);
    vec_last(&rewriter->insts).result = inst->result;
}

static void reduce_block(Vunit *unit, Vblock *block)
{
    bool has_division = false;
    vec_each(inst, &block->insts)
        has_division |= constant_divisor(unit, inst) != 0;
    if (!has_division)
        return;
    Rewriter rewriter = {unit, {0}};
    vec_each(inst, &block->insts) {
        int64_t divisor = constant_divisor(unit, inst);
        if (divisor)
            rewrite(&rewriter, inst, divisor);
        else
            vec_push(unit->arena, &rewriter.insts, *inst);
    }
    block->insts = rewriter.insts;
}

void vasm_reduce_division(Vunit *unit)
{
    vec_each(block, &unit->order)
        reduce_block(unit, *block);
}
