/* The scan's view of the registers, and the choice of one for a value. */
#include "vasm/regalloc/allocator.h"

/* A hint is ignored where code runs this much more often than the use that gave it. */
enum { WEAK_HINT_RATIO = 8, MAX_PARTNER_CHAIN = 6 };

void allocator_assign(Allocator *allocator, Vreg value, Register reg, bool is_saved)
{
    assert(!(allocator->occupied & register_bit(reg)));
    allocator->holders[reg] = value;
    allocator->locations[value.id] = register_location(reg);
    allocator->occupied |= register_bit(reg);
    allocator->saved |= (RegisterSet)is_saved << reg;
}

void allocator_release(Allocator *allocator, Register reg)
{
    Vreg value = allocator->holders[reg];
    allocator->locations[value.id] = slot_location(value);
    allocator->occupied &= ~register_bit(reg);
    allocator->saved &= ~register_bit(reg);
}

Spill *allocator_spill_of(Allocator *allocator, Vreg value)
{
    Variable *variable = variable_of(allocator, value);
    if (!variable->spill) {
        variable->spill = arena_new(&allocator->arena, Spill);
        variable->spill->value = value;
        vec_push(&allocator->arena, &allocator->spills, variable->spill);
    }
    return variable->spill;
}

void allocator_save(Allocator *allocator, Register reg)
{
    if (allocator->saved & register_bit(reg))
        return;
    allocator->saved |= register_bit(reg);
    Vreg value = allocator->holders[reg];
    allocator_add_move(allocator, slot_location(value), register_location(reg), MOVE_SPILL);
    Spill *spill = allocator_spill_of(allocator, value);
    spill->store_frequency += vblock_frequency(allocator->block);
    if (spill->store_count++ == 0)
        spill->common_dominator = allocator->block;
    while (!vblock_dominates(spill->common_dominator, allocator->block))
        spill->common_dominator = spill->common_dominator->dominator;
}

void allocator_evict(Allocator *allocator, Register reg)
{
    allocator_save(allocator, reg);
    allocator_release(allocator, reg);
}

static bool has_strong_hint(const Allocator *allocator, const Variable *variable)
{
    return variable->hint_frequency * WEAK_HINT_RATIO >= vblock_frequency(allocator->block);
}

/* Follows the value's partners to one that has a register, or that wants a certain one. */
static Register wanted_register(const Allocator *allocator, const Variable *variable)
{
    for (int links = 0; links < MAX_PARTNER_CHAIN; links++) {
        if (variable->home != NO_REGISTER)
            return variable->home;
        if (!has_strong_hint(allocator, variable))
            break;
        if (variable->hint != NO_REGISTER || !variable->partner.id)
            return variable->hint;
        variable = variable_of(allocator, variable->partner);
    }
    return NO_REGISTER;
}

Register allocator_choose(Allocator *allocator, Vreg value, RegisterSet candidates, RegisterSet fallback)
{
    assert(candidates);
    const Variable *variable = variable_of(allocator, value);
    candidates = prefer(candidates, ~variable->avoid);
    Register wanted = wanted_register(allocator, variable);
    if (wanted != NO_REGISTER && (candidates & register_bit(wanted)))
        return wanted;
    if (variable->partner.id)
        candidates = prefer(candidates, ~variable_of(allocator, variable->partner)->avoid);
    return lowest_register(prefer(prefer(candidates, fallback), ~allocator->target->callee_saved));
}

void allocator_note_definition(Allocator *allocator, Vreg value)
{
    Variable *variable = variable_of(allocator, value);
    variable->block = allocator->block;
    variable->next_step = allocator->steps.count;
    variable->home = register_holding(allocator, value);
    /* A parameter's other arguments should come in the same register. */
    Variable *partner = variable_of(allocator, variable->partner);
    if (variable->partner.id && partner->home == NO_REGISTER && has_strong_hint(allocator, variable) &&
        wanted_register(allocator, partner) == NO_REGISTER) {
        partner->hint = variable->home;
        partner->hint_frequency = MAX(partner->hint_frequency, variable->hint_frequency);
    }
}

Step *allocator_add_step(Allocator *allocator, const Vinst *inst)
{
    vec_reserve(NULL, &allocator->steps, (size_t)allocator->steps.count + 1);
    Step *step = &allocator->steps.items[allocator->steps.count++];
    *step = (Step){.inst = inst};
    return step;
}

Step *allocator_add_move(Allocator *allocator, Location to, Location from, MoveRole role)
{
    Step *step = allocator_add_step(allocator, NULL);
    step->result = to;
    step->inputs[IN_A] = from;
    step->move_role = role;
    return step;
}

void allocator_end_parallel_move(Allocator *allocator)
{
    if (allocator->steps.count && vec_last(&allocator->steps).move_role == MOVE_PARALLEL)
        vec_last(&allocator->steps).move_role = MOVE_LAST;
}

static bool is_wanted(const Allocator *allocator, Vreg value)
{
    return value.id && allocator->distances[value.id] != DISTANCE_DEAD;
}

static void receive_elsewhere(Allocator *allocator, Vreg value, Register source)
{
    RegisterSet available = allocatable_for(allocator, value) & ~allocator->occupied;
    if (available)
        allocator_assign(allocator, value, allocator_choose(allocator, value, available, 0), false);
    else
        allocator_spill_of(allocator, value);
    allocator_add_move(allocator, allocator->locations[value.id], register_location(source), MOVE_PARALLEL);
}

void allocator_receive(Allocator *allocator, const Vreg *values, const Register *sources, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (is_wanted(allocator, values[i]) && (allocator->allocatable & register_bit(sources[i])))
            allocator_assign(allocator, values[i], sources[i], false);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_wanted(allocator, values[i]) && !(allocator->allocatable & register_bit(sources[i])))
            receive_elsewhere(allocator, values[i], sources[i]);
    }
    allocator_end_parallel_move(allocator);
    for (uint32_t i = 0; i < count; i++) {
        if (is_wanted(allocator, values[i]))
            allocator_note_definition(allocator, values[i]);
    }
}

const Snapshot *allocator_snapshot(Allocator *allocator)
{
    size_t size = sizeof(Snapshot) + __builtin_popcountll(allocator->occupied) * sizeof(Vreg);
    Snapshot *snapshot = arena_alloc(&allocator->arena, size);
    snapshot->occupied = allocator->occupied;
    snapshot->saved = allocator->saved;
    Vreg *value = snapshot->values;
    register_each(reg, allocator->occupied)
        *value++ = allocator->holders[reg];
    return snapshot;
}

void allocator_restore(Allocator *allocator, const Snapshot *snapshot)
{
    register_each(reg, allocator->occupied)
        allocator_release(allocator, reg);
    const Vreg *value = snapshot->values;
    register_each(reg, snapshot->occupied)
        allocator_assign(allocator, *value++, reg, false);
    allocator->saved = snapshot->saved;
}
