#include "vasm/lowering.h"

Vreg lowering_append(Lowering *lowering, Vinst inst)
{
    Vclass class = inst.op == VOP_COPY ? vasm_class_of(lowering->unit, inst.inputs[IN_A]) : VCLASS_GENERAL;
    inst.width = inst.width ? inst.width : W64;
    inst.result = vasm_new_variable(lowering->unit, class);
    vec_push(NULL, &lowering->insts, inst);
    return inst.result;
}

static bool computes_the_same(const Vinst *a, const Vinst *b)
{
    return a->op == b->op && a->width == b->width && a->scale == b->scale &&
           a->displacement == b->displacement && memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0;
}

Vreg lowering_append_once(Lowering *lowering, Vinst inst)
{
    inst.width = inst.width ? inst.width : W64;
    for (uint32_t i = 0; i < MIN(lowering->recent_count, LOWERING_MEMORY); i++) {
        const Vinst *earlier = &lowering->insts.items[lowering->recent[i]];
        if (computes_the_same(earlier, &inst))
            return earlier->result;
    }
    lowering->recent[lowering->recent_count++ % LOWERING_MEMORY] = lowering->insts.count;
    return lowering_append(lowering, inst);
}

void lowering_materialize(Lowering *lowering, Vreg *value)
{
    if (value->id && !vreg_is_in_register(lowering->unit, *value))
        *value = lowering_append(lowering, (Vinst){.op = VOP_COPY, .inputs = {*value}});
}

void lowering_simplify_callee(Lowering *lowering, Vinst *call)
{
    if (!call->inputs[IN_INDEX].id)
        return;
    Vinst load = {.op = VOP_LOAD};
    vinst_set_address(&load, vinst_address(call));
    call->inputs[IN_A] = lowering_append(lowering, load);
    call->memory_inputs = 0;
    vinst_set_address(call, vaddr(VREG_NONE, 0));
}

static void lower_block(Lowering *lowering, void (*lower)(Lowering *lowering, Vinst *inst))
{
    Vblock *block = lowering->block;
    lowering->insts.count = lowering->recent_count = 0;
    vec_each(inst, &block->insts) {
        if (inst->op == VOP_NOP)
            continue;
        lower(lowering, inst);
        vec_push(NULL, &lowering->insts, *inst);
        if (inst->op == VOP_CALL_LEAF || inst->op == VOP_CALL_FULL)
            lowering->recent_count = 0;
    }
    uint32_t count = lowering->insts.count;
    if (count > block->insts.capacity)
        block->insts = (VinstVec){arena_array(lowering->unit->arena, Vinst, count), 0, count};
    memcpy(block->insts.items, lowering->insts.items, count * sizeof(Vinst));
    block->insts.count = count;
}

void lower_instructions(Lowering *lowering, void (*lower)(Lowering *lowering, Vinst *inst))
{
    vec_each(block, &lowering->unit->order) {
        lowering->block = *block;
        lower_block(lowering, lower);
    }
    vec_free(&lowering->insts);
}
