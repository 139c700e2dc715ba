/* Comparisons, and the instructions that turn them into values. */
#include "x64/emitter.h"

/* For doubles, ucomisd sets the flags as an unsigned comparison would, and as "below and equal" for a NaN. */
static const uint8_t conditions[VCC_COUNT] = {
    [VCC_EQ] = X64_E,
    [VCC_LT] = X64_L,
    [VCC_LE] = X64_LE,
    [VCC_ULT] = X64_B,
    [VCC_ULE] = X64_BE,
    [VCC_TEST_ZERO] = X64_E,
    [VCC_ADD_OVERFLOWS] = X64_O,
    [VCC_SUB_OVERFLOWS] = X64_O,
    [VCC_MUL_OVERFLOWS] = X64_O,
    [VCC_FEQ] = X64_E,
    [VCC_FLT] = X64_A,
    [VCC_FLE] = X64_AE,
    [VCC_FGT] = X64_A,
    [VCC_FGE] = X64_AE,
    [VCC_FUNORDERED] = X64_P,
};

static Flags flags_for(Vcc cc)
{
    return (Flags){conditions[vcc_positive(cc)] ^ vcc_is_negation(cc), vcc_positive(cc) == VCC_FEQ};
}

Flags x64_compare_integers(Emitter *emitter, Vcc cc, Vwidth width, Operand a, Operand b)
{
    if (!is_memory(b) || is_memory(a))
        b = x64_as_register_or_immediate(emitter, width, b);
    if (vcc_tests_bits(cc)) {
        bool fits_byte = b.kind == OPERAND_IMMEDIATE && b.value == (uint8_t)b.value;
        x64_test(emitter->as, fits_byte ? W8 : width, a, b);
    } else if (a.kind == OPERAND_REGISTER && b.kind == OPERAND_IMMEDIATE && b.value == 0) {
        x64_test(emitter->as, width, a, a);
    } else {
        x64_alu(emitter->as, X64_CMP, width, a, b);
    }
    return flags_for(cc);
}

static void compare_doubles(Emitter *emitter, const Step *step)
{
    Vcc cc = vcc_positive(step->inst->cc);
    bool is_reversed = cc == VCC_FLT || cc == VCC_FLE; /* only "above" is false for a NaN */
    Operand first = x64_input(emitter, step, is_reversed ? IN_B : IN_A);
    if (first.kind != OPERAND_REGISTER) {
        x64_move(emitter->as, reg_operand(DOUBLE_SCRATCH), first);
        first = reg_operand(DOUBLE_SCRATCH);
    }
    x64_sse(emitter->as, X64_UCOMISD, first.reg, x64_double_input(emitter, step, is_reversed ? IN_A : IN_B));
}

/* Whether the step before has left the flags as a comparison of its result with zero would. */
static bool flags_are_set(const Emitter *emitter, const Step *step, Operand a, Operand b)
{
    const Step *setter = emitter->flag_setter;
    return setter && setter + 1 == step && vcc_positive(step->inst->cc) == VCC_EQ &&
           setter->inst->width == step->inst->width && is_register(a, setter->result.index) &&
           b.kind == OPERAND_IMMEDIATE && b.value == 0;
}

Flags x64_emit_condition(Emitter *emitter, const Step *step)
{
    Vcc cc = step->inst->cc;
    Vwidth width = step->inst->width;
    if (vcc_compares_doubles(cc)) {
        compare_doubles(emitter, step);
        return flags_for(cc);
    }
    Operand a = x64_input(emitter, step, IN_A);
    Operand b = x64_input(emitter, step, IN_B);
    if (vcc_tests_overflow(cc)) {
        Vop op = vcc_positive(cc) == VCC_ADD_OVERFLOWS   ? VOP_ADD
                 : vcc_positive(cc) == VCC_SUB_OVERFLOWS ? VOP_SUB
                                                         : VOP_MUL;
        x64_load(emitter, width, SCRATCH, a);
        x64_apply(emitter, op, width, SCRATCH, b);
        return flags_for(cc);
    }
    return flags_are_set(emitter, step, a, b) ? flags_for(cc)
                                              : x64_compare_integers(emitter, cc, width, a, b);
}

void x64_jump_if(Emitter *emitter, Flags flags, Label label)
{
    Assembler *as = emitter->as;
    if (flags.checks_parity && flags.condition == X64_E) {
        Label unordered = assembler_new_label(as);
        x64_jump(as, X64_P, unordered);
        x64_jump(as, X64_E, label);
        assembler_bind(as, unordered);
        return;
    }
    x64_jump(as, flags.condition, label);
    if (flags.checks_parity)
        x64_jump(as, X64_P, label);
}

void x64_emit_set(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Operand result = reg_operand(step->result.index);
    bool can_clear_first = true;
    for (int i = 0; i < INPUT_COUNT; i++)
        can_clear_first &= !location_equal(step->inputs[i], step->result);
    if (can_clear_first) {
        x64_load(emitter, W64, result.reg, immediate(0));
        emitter->flag_setter = NULL;
    }
    Flags flags = x64_emit_condition(emitter, step);
    x64_set(as, flags.condition, result.reg);
    if (flags.checks_parity) {
        bool is_equality = flags.condition == X64_E;
        x64_set(as, is_equality ? X64_NP : X64_P, SCRATCH);
        x64_alu(as, is_equality ? X64_AND : X64_OR, W8, result, reg_operand(SCRATCH));
    }
    if (!can_clear_first)
        x64_zero_extend(as, W8, result.reg, result);
}

void x64_emit_select(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Operand result = reg_operand(step->result.index);
    Flags flags = x64_emit_condition(emitter, step);
    Operand chosen = x64_input(emitter, step, IN_C);
    Operand otherwise = x64_input(emitter, step, IN_D);
    bool is_better_reversed = chosen.kind == OPERAND_IMMEDIATE && !is_register(otherwise, result.reg);
    if (is_register(chosen, result.reg) || is_better_reversed) {
        Operand other = chosen;
        chosen = otherwise;
        otherwise = other;
        flags = flags_not(flags);
    }
    x64_move(as, result, otherwise);
    if (result.reg < XMM0 && !flags.checks_parity) {
        x64_cmov(as, flags.condition, result.reg, x64_as_register_or_memory(emitter, chosen));
        return;
    }
    Label done = assembler_new_label(as);
    x64_jump_if(emitter, flags_not(flags), done);
    x64_move(as, result, chosen);
    assembler_bind(as, done);
}
