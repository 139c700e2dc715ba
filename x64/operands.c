/* From the allocator's locations to operands. */
#include "x64/emitter.h"

static Operand pooled_constant(Emitter *emitter, Location location)
{
    return memory_at_label(emitter_pooled_constant(emitter, location));
}

Operand x64_mask(Emitter *emitter, Label *label, uint64_t bits)
{
    if (!label->id) {
        SectionId previous = assembler_switch_section(emitter->as, SECTION_DATA);
        assembler_align(emitter->as, 16);
        *label = assembler_label_here(emitter->as);
        assembler_data_word(emitter->as, bits);
        assembler_data_word(emitter->as, 0);
        assembler_switch_section(emitter->as, previous);
    }
    return memory_at_label(*label);
}

Operand x64_location(Emitter *emitter, Location location)
{
    switch ((LocationKind)location.kind) {
    case LOCATION_REGISTER: return reg_operand(location.index);
    case LOCATION_SLOT: return memory_at(RBP, location.index);
    case LOCATION_ADDRESS:
        return location.index ? (Operand){OPERAND_ADDRESS, NO_REGISTER, NO_REGISTER, 1, location.index}
                              : reg_operand(RBP);
    case LOCATION_CONSTANT: {
        const VregInfo *constant = emitter_constant(emitter, location);
        bool is_pooled = constant->class == VCLASS_DOUBLE && constant->bits != 0;
        return is_pooled ? pooled_constant(emitter, location) : immediate(constant->bits);
    }
    case LOCATION_NONE: break;
    }
    UNREACHABLE();
}

Operand x64_address(const Emitter *emitter, const Step *step)
{
    Location base = step->inputs[IN_BASE];
    Location index = step->inputs[IN_INDEX];
    int32_t displacement = step->inst->displacement;
    if (base.kind == LOCATION_CONSTANT)
        return memory_at_address(emitter_constant(emitter, base)->bits + displacement);
    bool is_in_frame = base.kind == LOCATION_ADDRESS;
    return memory_indexed(is_in_frame ? RBP : base.index,
                          index.kind == LOCATION_NONE ? NO_REGISTER : index.index, step->inst->scale,
                          is_in_frame ? displacement + base.index : displacement);
}

Operand x64_input(Emitter *emitter, const Step *step, Vinput input)
{
    if (step->inst->memory_inputs & input_bit(input))
        return x64_address(emitter, step);
    return x64_location(emitter, step->inputs[input]);
}

Operand x64_double_input(Emitter *emitter, const Step *step, Vinput input)
{
    if (step->inputs[input].kind == LOCATION_CONSTANT)
        return pooled_constant(emitter, step->inputs[input]);
    return x64_input(emitter, step, input);
}

Operand x64_as_register_or_memory(Emitter *emitter, Operand operand)
{
    if (operand.kind == OPERAND_REGISTER || is_memory(operand))
        return operand;
    x64_move(emitter->as, reg_operand(SCRATCH), operand);
    return reg_operand(SCRATCH);
}

Operand x64_as_register_or_immediate(Emitter *emitter, Vwidth width, Operand operand)
{
    if (operand.kind == OPERAND_REGISTER)
        return operand;
    if (operand.kind == OPERAND_IMMEDIATE && fits_int32(sign_extend(operand.value, width)))
        return immediate(sign_extend(operand.value, width));
    x64_load(emitter, width, SCRATCH, operand);
    return reg_operand(SCRATCH);
}

void x64_load(Emitter *emitter, Vwidth width, Register to, Operand from)
{
    Assembler *as = emitter->as;
    if (to < XMM0 && from.kind == OPERAND_IMMEDIATE && from.value == 0)
        x64_alu(as, X64_XOR, W32, reg_operand(to), reg_operand(to));
    else if (width != W64 && (is_memory(from) || (from.kind == OPERAND_REGISTER && from.reg != to)))
        x64_zero_extend(as, width, to, from);
    else
        x64_move(as, reg_operand(to), from);
}
