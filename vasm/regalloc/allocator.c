#include "vasm/regalloc/allocator.h"

/* A full call keeps no register for its state, so states get a copy of the pinned one. */
static void copy_pinned_for_states(Vunit *unit)
{
    Vreg pinned = vasm_pinned(unit);
    Vreg copy = VREG_NONE;
    unit->visit++;
    vec_each(block, &unit->order) {
        vec_each(inst, &(*block)->insts) {
            Vlist *state = vinst_state_values(inst);
            if (inst->op != VOP_CALL_FULL || !vlist_is_unvisited(unit, state))
                continue;
            vlist_each(value, state) {
                if (value->id != pinned.id)
                    continue;
                if (!copy.id)
                    copy = vasm_new_variable(unit, VCLASS_GENERAL);
                *value = copy;
            }
        }
    }
    if (copy.id)
        vblock_insert(unit, unit->entry, 0,
                      (Vinst){.op = VOP_COPY, .width = W64, .result = copy, .inputs = {pinned}});
}

static Location first_location(const Allocator *allocator, Vreg value)
{
    const VregInfo *info = vreg_info(allocator->unit, value);
    switch ((VregKind)info->kind) {
    case VREG_IS_VARIABLE: return slot_location(value);
    case VREG_IS_CONSTANT: return (Location){LOCATION_CONSTANT, (int32_t)value.id};
    case VREG_IS_FRAME_ADDRESS: return (Location){LOCATION_ADDRESS, (int32_t)info->bits};
    case VREG_IS_PINNED: return register_location(allocator->target->pinned);
    case VREG_IS_FRAME_POINTER: return (Location){LOCATION_FRAME_POINTER, 0};
    case VREG_IS_NONE: break;
    }
    return (Location){LOCATION_NONE, 0};
}

static void set_up(Allocator *allocator)
{
    const Vunit *unit = allocator->unit;
    Arena *arena = &allocator->arena;
    allocator->variables = arena_array(arena, Variable, unit->vregs.count);
    allocator->locations = arena_array(arena, Location, unit->vregs.count);
    allocator->distances = arena_array(arena, uint32_t, unit->vregs.count);
    allocator->plans = arena_array(arena, BlockPlan, unit->order.count);
    for (uint32_t id = 0; id < unit->vregs.count; id++) {
        allocator->locations[id] = first_location(allocator, (Vreg){id});
        allocator->distances[id] = DISTANCE_DEAD;
        allocator->variables[id].hint = allocator->variables[id].home = NO_REGISTER;
        allocator->variables[id].entry_distance = DISTANCE_IDLE;
    }
    size_t inst_count = 0;
    vec_each(block, &unit->order)
        inst_count += (*block)->insts.count;
    vec_reserve(NULL, &allocator->steps, 2 * inst_count);
}

static void allocate_blocks(Allocator *allocator, bool cold)
{
    vec_each(at, &allocator->unit->order) {
        const Vblock *block = *at;
        if (block->is_cold != cold)
            continue;
        BlockPlan *plan = plan_of(allocator, block);
        allocator->block = block;
        plan->body.first = allocator->steps.count;
        allocator_enter_block(allocator, block);
        allocator_scan_block(allocator, block);
        plan->body.end = allocator->steps.count;
        if (block->successor_count)
            plan->exit = allocator_snapshot(allocator);
    }
}

Allocation vasm_allocate_registers(Vunit *unit, const Target *target, RegisterSet spare)
{
    copy_pinned_for_states(unit);
    Allocator allocator = {.unit = unit,
                           .target = target,
                           .allocatable = target->allocatable & ~spare,
                           .result = {.unit = unit}};
    set_up(&allocator);
    allocator_analyze(&allocator);
    allocate_blocks(&allocator, false);
    allocate_blocks(&allocator, true);
    vec_each(block, &unit->order)
        allocator_resolve_edges(&allocator, *block);
    allocator_place_stores(&allocator);
    allocator_assign_slots(&allocator);
    allocator_finish(&allocator);
    vec_free(&allocator.steps);
    arena_free(&allocator.arena);
    return allocator.result;
}
