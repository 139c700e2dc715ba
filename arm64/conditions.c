/* Comparisons, and the instructions that branch on them or turn them into values. */
#include "arm64/emitter.h"

/* For a NaN, fcmp sets C and V, which each of the conditions on doubles but the last takes as false. */
static const uint8_t conditions[VCC_COUNT] = {
    [VCC_EQ] = ARM64_EQ,
    [VCC_LT] = ARM64_LT,
    [VCC_LE] = ARM64_LE,
    [VCC_ULT] = ARM64_LO,
    [VCC_ULE] = ARM64_LS,
    [VCC_TEST_ZERO] = ARM64_EQ,
    [VCC_ADD_OVERFLOWS] = ARM64_VS,
    [VCC_SUB_OVERFLOWS] = ARM64_VS,
    [VCC_MUL_OVERFLOWS] = ARM64_NE,
    [VCC_FEQ] = ARM64_EQ,
    [VCC_FLT] = ARM64_MI,
    [VCC_FLE] = ARM64_LS,
    [VCC_FGT] = ARM64_GT,
    [VCC_FGE] = ARM64_GE,
    [VCC_FUNORDERED] = ARM64_VS,
};

static Arm64Condition condition_for(Vcc cc)
{
    return conditions[vcc_positive(cc)] ^ vcc_is_negation(cc);
}

static Arm64Alu comparison_for(Vcc cc)
{
    return vcc_tests_bits(cc) ? ARM64_ANDS : vcc_positive(cc) == VCC_ADD_OVERFLOWS ? ARM64_ADDS : ARM64_SUBS;
}

bool arm64_compares_with(Vcc cc, Vwidth width, int64_t value)
{
    if (vcc_compares_doubles(cc))
        return value == 0;
    return vcc_positive(cc) != VCC_MUL_OVERFLOWS && arm64_alu_takes(comparison_for(cc), width, value);
}

static Arm64Condition set_flags(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Vcc cc = step->inst->cc;
    Vwidth width = step->inst->width;
    Location a = step->inputs[IN_A];
    Location b = step->inputs[IN_B];
    bool is_stack_pointer =
        a.kind == LOCATION_ADDRESS && a.index == -(int32_t)emitter->allocation->frame_size;
    if (vcc_compares_doubles(cc))
        arm64_compare_doubles(as, a.index, b.kind == LOCATION_CONSTANT ? ZR : b.index);
    else if (vcc_positive(cc) == VCC_MUL_OVERFLOWS)
        arm64_multiply_checking(as, width, SCRATCH, a.index, b.index);
    else if (is_stack_pointer && b.kind == LOCATION_REGISTER)
        arm64_alu_extended(as, ARM64_SUBS, ZR, SP, b.index, ARM64_UXTX);
    else
        arm64_apply(emitter, comparison_for(cc), width, ZR, arm64_in_register(emitter, a, SCRATCH), b);
    return condition_for(cc);
}

/* Finds a branch that needs no comparison: on a register being zero, or on one of its bits. */
static bool tests_directly(Vcc cc, Vwidth width, Register a, int64_t value, Arm64Test *test)
{
    uint64_t bits = (uint64_t)zero_extend(value, width);
    Vcc positive = vcc_positive(cc);
    if ((positive == VCC_EQ || positive == VCC_ULE) && bits == 0 && width >= W32)
        *test = arm64_if_zero(width, a);
    else if (positive == VCC_LT && bits == 0)
        *test = arm64_if_not(arm64_if_bit_clear(a, 8 * width - 1));
    else if (positive == VCC_TEST_ZERO && __builtin_popcountll(bits) == 1)
        *test = arm64_if_bit_clear(a, (unsigned)__builtin_ctzll(bits));
    else
        return false;
    if (cc != positive)
        *test = arm64_if_not(*test);
    return true;
}

Arm64Test arm64_test_constant(Assembler *as, Vcc cc, Vwidth width, Register a, int64_t value)
{
    Arm64Test test;
    if (tests_directly(cc, width, a, value, &test))
        return test;
    value = vcc_is_signed(cc) ? sign_extend(value, width) : zero_extend(value, width);
    if (width < W32 && vcc_positive(cc) == VCC_EQ && value == 0) {
        cc += VCC_TEST_ZERO - VCC_EQ;
        value = zero_extend(-1, width);
    }
    if (width < W32 && !vcc_tests_bits(cc)) {
        arm64_extend(as, vcc_is_signed(cc), width, ADDRESS_SCRATCH, a);
        a = ADDRESS_SCRATCH;
    }
    width = at_least_32_bits(width);
    if (arm64_compares_with(cc, width, value)) {
        arm64_alu_immediate(as, comparison_for(cc), width, ZR, a, value);
    } else {
        arm64_move_integer(as, LR, (uint64_t)value);
        arm64_alu(as, comparison_for(cc), width, ZR, a, LR);
    }
    return arm64_if(condition_for(cc));
}

Arm64Test arm64_emit_test(Emitter *emitter, const Step *step)
{
    Location a = step->inputs[IN_A];
    int64_t value;
    Arm64Test test;
    if (a.kind == LOCATION_REGISTER && arm64_is_constant(emitter, step->inputs[IN_B], &value) &&
        tests_directly(step->inst->cc, step->inst->width, a.index, value, &test))
        return test;
    return arm64_if(set_flags(emitter, step));
}

void arm64_emit_set(Emitter *emitter, const Step *step)
{
    arm64_select_incremented(emitter->as, set_flags(emitter, step) ^ 1, step->result.index, ZR, ZR);
}

static bool is_one(const Emitter *emitter, Location location)
{
    int64_t bits;
    return arm64_is_constant(emitter, location, &bits) && bits == 1;
}

void arm64_emit_select(Emitter *emitter, const Step *step)
{
    Arm64Condition condition = set_flags(emitter, step);
    Register result = step->result.index;
    bool is_reversed = is_one(emitter, step->inputs[IN_C]);
    Location otherwise = step->inputs[is_reversed ? IN_C : IN_D];
    Register chosen = arm64_in_register_or_zero(emitter, step->inputs[is_reversed ? IN_D : IN_C], SCRATCH);
    if (is_one(emitter, otherwise))
        arm64_select_incremented(emitter->as, condition ^ is_reversed, result, chosen, ZR);
    else
        arm64_select(emitter->as, condition, result, chosen,
                     arm64_in_register_or_zero(emitter, otherwise, ADDRESS_SCRATCH));
}
