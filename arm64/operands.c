/* From the allocator's locations to registers and addresses. */
#include "arm64/emitter.h"

#include <stdlib.h>

/* Short of adrp's 4 GB, so that rounding to pages does not matter. */
static const uint64_t PAGE_RANGE = UINT64_C(4095) << 20;

static int cost_from_page(const Machine *machine, int64_t value)
{
    return arm64_is_within(machine, value, PAGE_RANGE) ? 1 + ((value & 0xFFF) != 0) : INT32_MAX;
}

bool arm64_is_constant(const Emitter *emitter, Location location, int64_t *bits)
{
    if (location.kind != LOCATION_CONSTANT)
        return false;
    *bits = emitter_constant(emitter, location)->bits;
    return true;
}

static void load_integer(Emitter *emitter, Register to, int64_t value)
{
    int cost = arm64_integer_cost((uint64_t)value);
    if (cost > 1 && cost_from_page(emitter->machine, value) <= cost)
        arm64_move_address(emitter->as, to, value);
    else
        arm64_move_integer(emitter->as, to, (uint64_t)value);
}

static void load_constant(Emitter *emitter, Register to, Location from)
{
    uint64_t bits = (uint64_t)emitter_constant(emitter, from)->bits;
    if (register_class(to) == VCLASS_GENERAL) {
        load_integer(emitter, to, (int64_t)bits);
    } else if (bits == 0 || arm64_double_immediate(bits) >= 0) {
        arm64_move_double(emitter->as, to, bits);
    } else if (arm64_integer_cost(bits) == 1) {
        arm64_move_integer(emitter->as, ADDRESS_SCRATCH, bits);
        arm64_move(emitter->as, to, ADDRESS_SCRATCH);
    } else {
        arm64_load_double_at(emitter->as, to, emitter_pooled_constant(emitter, from));
    }
}

void arm64_add_constant(Assembler *as, Register to, Register from, int64_t value)
{
    int64_t low = value % 4096;
    if (arm64_is_arithmetic_immediate(value)) {
        arm64_alu_immediate(as, ARM64_ADD, W64, to, from, value);
    } else if (arm64_is_arithmetic_immediate(value - low)) {
        arm64_alu_immediate(as, ARM64_ADD, W64, to, from, value - low);
        arm64_alu_immediate(as, ARM64_ADD, W64, to, to, low);
    } else {
        arm64_move_integer(as, ADDRESS_SCRATCH, (uint64_t)value);
        arm64_alu_extended(as, ARM64_ADD, to, from, ADDRESS_SCRATCH, ARM64_UXTX);
    }
}

static Arm64Address address_at(Assembler *as, Register base, int64_t offset, Vwidth width)
{
    if (arm64_is_offset(offset, width))
        return arm64_at(base, (int32_t)offset);
    int32_t low = arm64_low_offset(offset, width);
    arm64_add_constant(as, ADDRESS_SCRATCH, base, offset - low);
    return arm64_at(ADDRESS_SCRATCH, low);
}

/* Offsets reach far upward only, so most of the frame is best reached from the stack pointer. */
Arm64Address arm64_frame_address(Emitter *emitter, int64_t offset, Vwidth width)
{
    const Arm64State *state = emitter->own;
    int64_t from_stack = offset + emitter->allocation->frame_size + state->pushed;
    if (!arm64_is_pair_offset(from_stack, width) && arm64_is_offset(offset, width))
        return arm64_at(FP, (int32_t)offset);
    return address_at(emitter->as, SP, from_stack, width);
}

void arm64_load_location(Emitter *emitter, Register to, Location from)
{
    switch ((LocationKind)from.kind) {
    case LOCATION_REGISTER: arm64_move(emitter->as, to, from.index); break;
    case LOCATION_SLOT:
        arm64_emit_access(emitter, ARM64_LOAD, W64, to, arm64_frame_address(emitter, from.index, W64));
        break;
    case LOCATION_CONSTANT: load_constant(emitter, to, from); break;
    case LOCATION_ADDRESS: {
        Register reg = register_class(to) == VCLASS_GENERAL ? to : ADDRESS_SCRATCH;
        arm64_add_constant(emitter->as, reg, FP, from.index);
        arm64_move(emitter->as, to, reg);
        break;
    }
    case LOCATION_NONE: UNREACHABLE();
    }
}

Register arm64_in_register(Emitter *emitter, Location location, Register scratch)
{
    if (location.kind == LOCATION_REGISTER)
        return location.index;
    arm64_load_location(emitter, scratch, location);
    return scratch;
}

Register arm64_in_register_or_zero(Emitter *emitter, Location location, Register scratch)
{
    int64_t bits;
    return arm64_is_constant(emitter, location, &bits) && bits == 0
               ? ZR
               : arm64_in_register(emitter, location, scratch);
}

/* With an index, lowering has left the base in a register, no displacement, and a scale that fits. */
Arm64Address arm64_address(Emitter *emitter, const Step *step, Vwidth width)
{
    Location base = step->inputs[IN_BASE];
    Location index = step->inputs[IN_INDEX];
    int64_t displacement = step->inst->displacement;
    if (index.kind != LOCATION_NONE)
        return (Arm64Address){base.index, index.index, step->inst->scale > 1, 0};
    if (base.kind == LOCATION_ADDRESS)
        return arm64_frame_address(emitter, base.index + displacement, width);
    assert(base.kind == LOCATION_REGISTER);
    return address_at(emitter->as, base.index, displacement, width);
}

void arm64_emit_address_of(Emitter *emitter, const Step *step)
{
    Location base = step->inputs[IN_BASE];
    Location index = step->inputs[IN_INDEX];
    Register result = step->result.index;
    if (index.kind != LOCATION_NONE)
        arm64_alu_shifted(emitter->as, ARM64_ADD, W64, result, base.index, index.index, ARM64_LSL,
                          (unsigned)__builtin_ctz(step->inst->scale));
    else if (base.kind == LOCATION_ADDRESS)
        arm64_add_constant(emitter->as, result, FP, (int64_t)base.index + step->inst->displacement);
    else
        arm64_add_constant(emitter->as, result, base.index, step->inst->displacement);
}

static bool can_pair(const LastAccess *last, const LastAccess *next)
{
    bool is_adjacent =
        last->section == next->section && last->end == next->end && last->mark_count == next->mark_count;
    bool is_alike = last->access == next->access && last->width == next->width &&
                    register_class(last->reg) == register_class(next->reg);
    if (!is_adjacent || !is_alike || next->width < W32)
        return false;
    Arm64Address a = last->address;
    Arm64Address b = next->address;
    if (a.base != b.base || a.index != NO_REGISTER || b.index != NO_REGISTER)
        return false;
    if (next->access == ARM64_LOAD && (last->reg == a.base || last->reg == next->reg))
        return false;
    return abs(a.offset - b.offset) == (int)next->width &&
           arm64_is_pair_offset(MIN(a.offset, b.offset), next->width);
}

void arm64_emit_access(Emitter *emitter, Arm64Access access, Vwidth width, Register reg, Arm64Address address)
{
    Assembler *as = emitter->as;
    LastAccess *last = &((Arm64State *)emitter->own)->last_access;
    LastAccess next = {as->section, as->section->bytes.count, as->section->marks.count, access, width, reg,
                       address};
    if (!can_pair(last, &next)) {
        arm64_access(as, access, width, reg, address);
        *last = next;
        last->end = as->section->bytes.count;
        return;
    }
    const LastAccess *lower = last->address.offset < address.offset ? last : &next;
    const LastAccess *upper = lower == last ? &next : last;
    as->section->bytes.count -= INSTRUCTION_SIZE;
    arm64_access_pair(as, access, width, lower->reg, upper->reg, lower->address, ARM64_OFFSET);
    last->section = NULL;
}
