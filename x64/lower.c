/*
 * Prepares a unit for x86-64. The emitter takes almost any operand, by way of the scratch register,
 * so this only adds instructions where one scratch register would not be enough: for addresses that
 * no addressing mode expresses, and for large constants in operations that may need it already.
 */
#include "x64/emitter.h"

enum { LARGEST_SCALE = 8, REMEMBERED_INDEXES = 4 };

typedef struct ScaledIndex {
    Vreg index;
    uint8_t scale;
    Vreg scaled; /* for use with the largest scale */
} ScaledIndex;

typedef struct Lowering {
    Vunit *unit;
    const Machine *machine;
    VinstVec insts;
    ScaledIndex indexes[REMEMBERED_INDEXES]; /* a value's two halves share one scaling */
    uint32_t index_count;
} Lowering;

static Vreg append(Lowering *lowering, Vinst inst)
{
    inst.width = W64;
    inst.result = vasm_new_variable(lowering->unit, VCLASS_GENERAL);
    vec_push(NULL, &lowering->insts, inst);
    return inst.result;
}

static bool is_in_register(const Vunit *unit, Vreg value)
{
    return vreg_is_variable(unit, value) || vreg_info(unit, value)->kind == VREG_IS_PINNED;
}

static void materialize(Lowering *lowering, Vreg *value)
{
    if (value->id && !is_in_register(lowering->unit, *value))
        *value = append(lowering, (Vinst){.op = VOP_COPY, .inputs = {*value}});
}

static void materialize_unless_immediate(Lowering *lowering, Vreg *value, Vwidth width)
{
    int64_t bits;
    if (!vasm_is_constant(lowering->unit, *value, &bits) || !fits_int32(sign_extend(bits, width)))
        materialize(lowering, value);
}

static Vreg scale_index(Lowering *lowering, Vreg index, uint8_t scale)
{
    for (uint32_t i = 0; i < MIN(lowering->index_count, REMEMBERED_INDEXES); i++) {
        if (lowering->indexes[i].index.id == index.id && lowering->indexes[i].scale == scale)
            return lowering->indexes[i].scaled;
    }
    Vreg count = vasm_int(lowering->unit, __builtin_ctz(scale / LARGEST_SCALE));
    Vreg scaled =
        append(lowering, (Vinst){.op = VOP_SHL, .tied_inputs = input_bit(IN_A), .inputs = {index, count}});
    lowering->indexes[lowering->index_count++ % REMEMBERED_INDEXES] = (ScaledIndex){index, scale, scaled};
    return scaled;
}

static bool is_encodable_base(const Lowering *lowering, const Vinst *inst)
{
    const VregInfo *base = vreg_info(lowering->unit, inst->inputs[IN_BASE]);
    if (base->kind == VREG_IS_CONSTANT)
        return !inst->inputs[IN_INDEX].id &&
               x64_can_reach(lowering->machine,
                             (int64_t)((uint64_t)base->bits + (uint64_t)inst->displacement));
    /* The frame's size is added to the displacement later, and must not make it overflow. */
    return inst->displacement == sign_extend(inst->displacement * INT64_C(4), W32) / 4;
}

static void lower_address(Lowering *lowering, Vinst *inst)
{
    if (inst->scale > LARGEST_SCALE) {
        inst->inputs[IN_INDEX] = scale_index(lowering, inst->inputs[IN_INDEX], inst->scale);
        inst->scale = LARGEST_SCALE;
    }
    materialize(lowering, &inst->inputs[IN_INDEX]);
    if (!is_encodable_base(lowering, inst))
        materialize(lowering, &inst->inputs[IN_BASE]);
}

/* While a call's arguments move, one register is left for finding the callee. */
static void lower_call(Lowering *lowering, Vinst *inst)
{
    if (inst->inputs[IN_INDEX].id) {
        Vinst load = {.op = VOP_LOAD};
        vinst_set_address(&load, vinst_address(inst));
        inst->inputs[IN_A] = append(lowering, load);
        inst->memory_inputs = 0;
        vinst_set_address(inst, vaddr(VREG_NONE, 0));
    }
    lowering->index_count = 0;
}

static void lower_condition(Lowering *lowering, Vinst *inst)
{
    if (vcc_tests_overflow(inst->cc))
        materialize_unless_immediate(lowering, &inst->inputs[IN_B], inst->width);
    else if (!vcc_compares_doubles(inst->cc))
        materialize(lowering, &inst->inputs[IN_A]);
}

static void lower_shift(Lowering *lowering, Vinst *inst)
{
    inst->slot_inputs = input_bit(IN_A);
    if (vreg_is_constant(lowering->unit, inst->inputs[IN_B])) {
        inst->tied_inputs = input_bit(IN_A);
        return;
    }
    materialize(lowering, &inst->inputs[IN_B]);
    inst->has_demands = !x64_has_bmi2(lowering->machine);
}

static void lower_inst(Lowering *lowering, Vinst *inst)
{
    inst->slot_inputs = input_bit(IN_A) | input_bit(IN_B) | input_bit(IN_C) | input_bit(IN_D);
    uint8_t two_address = input_bit(IN_A) | (vop_is(inst->op, VOP_COMMUTES) ? input_bit(IN_B) : 0);
    if (inst->inputs[IN_BASE].id)
        lower_address(lowering, inst);
    if (vop_is(inst->op, VOP_HAS_CONDITION))
        lower_condition(lowering, inst);
    switch (inst->op) {
    case VOP_ADD:
    case VOP_SUB:
    case VOP_MUL:
    case VOP_AND:
    case VOP_OR:
    case VOP_XOR:
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
    case VOP_MUL_CHECKED:
        if (inst->op == VOP_AND && inst->inputs[IN_B].id == vasm_int(lowering->unit, UINT32_MAX).id) {
            *inst = (Vinst){
                .op = VOP_ZERO_EXTEND, .width = W32, .result = inst->result, .inputs = {inst->inputs[IN_A]}};
            break;
        }
        materialize_unless_immediate(lowering, &inst->inputs[IN_B], inst->width);
        inst->tied_inputs = two_address;
        break;
    case VOP_COPY:
    case VOP_NOT:
    case VOP_NEG:
    case VOP_FADD:
    case VOP_FSUB:
    case VOP_FMUL:
    case VOP_FDIV:
    case VOP_FSQRT:
    case VOP_FNEG:
    case VOP_FABS:
    case VOP_FFLOOR:
    case VOP_FCEIL: inst->tied_inputs = two_address; break;
    case VOP_SELECT: inst->tied_inputs = input_bit(IN_C) | input_bit(IN_D); break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: lower_shift(lowering, inst); break;
    case VOP_MUL_HIGH:
    case VOP_DIV:
    case VOP_REM: inst->has_demands = true; break;
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL: lower_call(lowering, inst); break;
    case VOP_JUMP_TABLE:
        materialize(lowering, &inst->inputs[IN_A]);
        inst->slot_inputs = 0;
        break;
    default: break;
    }
}

static void lower_block(Lowering *lowering, Vblock *block)
{
    lowering->insts.count = lowering->index_count = 0;
    vec_each(inst, &block->insts) {
        if (inst->op == VOP_NOP)
            continue;
        lower_inst(lowering, inst);
        vec_push(NULL, &lowering->insts, *inst);
    }
    uint32_t count = lowering->insts.count;
    if (count > block->insts.capacity)
        block->insts = (VinstVec){arena_array(lowering->unit->arena, Vinst, count), 0, count};
    memcpy(block->insts.items, lowering->insts.items, count * sizeof(Vinst));
    block->insts.count = count;
}

void x64_lower(Vunit *unit, const Machine *machine)
{
    Lowering lowering = {.unit = unit, .machine = machine};
    vec_each(block, &unit->order)
        lower_block(&lowering, *block);
    vec_free(&lowering.insts);
}

Demands x64_demands(const Vinst *inst)
{
    RegisterSet wide = register_bit(RAX) | register_bit(RDX);
    switch (inst->op) {
    case VOP_MUL_HIGH: return (Demands){wide, NO_REGISTER, RDX};
    case VOP_DIV: return (Demands){wide, RAX, RAX};
    case VOP_REM: return (Demands){wide, RAX, RDX};
    default: return (Demands){register_bit(RCX), NO_REGISTER, NO_REGISTER}; /* a shift */
    }
}
