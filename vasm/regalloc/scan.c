/* The forward scan: gives each instruction of a block its registers. */
#include "vasm/regalloc/allocator.h"

/* The liveness updates of one instruction. */
typedef struct Updates {
    const NextUse *first;
    const NextUse *end;
} Updates;

/* Takes the updates that end at `end`. Afterwards, distances are as seen past the instruction. */
static Updates apply_updates(Allocator *allocator, const NextUse *end)
{
    const NextUse *first = end;
    for (; first[-1].value.id; first--)
        allocator->distances[first[-1].value.id] = first[-1].distance;
    return (Updates){first, end};
}

static bool is_dead(const Allocator *allocator, Vreg value)
{
    return allocator->distances[value.id] == DISTANCE_DEAD;
}

static RegisterSet register_set_of(const Allocator *allocator, Vreg value)
{
    Register reg = register_holding(allocator, value);
    return reg == NO_REGISTER ? 0 : register_bit(reg);
}

static void release_dead(Allocator *allocator, Updates updates)
{
    for (const NextUse *use = updates.first; use < updates.end; use++) {
        Register reg = use->distance == DISTANCE_DEAD ? register_holding(allocator, use->value) : NO_REGISTER;
        if (reg != NO_REGISTER)
            allocator_release(allocator, reg);
    }
}

/* The occupied register whose value is needed last; between equals, one that is saved already. */
static Register furthest(const Allocator *allocator, RegisterSet candidates)
{
    Register best = NO_REGISTER;
    uint32_t best_score = 0;
    register_each(reg, candidates) {
        uint32_t score =
            allocator->distances[allocator->holders[reg].id] * 2 + ((allocator->saved >> reg) & 1);
        if (best == NO_REGISTER || score > best_score) {
            best = reg;
            best_score = score;
        }
    }
    return best;
}

/* Gives the register that it takes, or none if the input is better read from its slot. */
static RegisterSet reload(Allocator *allocator, Vreg value, RegisterSet locked, bool may_stay)
{
    uint32_t next_use = allocator->distances[value.id];
    if (may_stay && next_use >= DISTANCE_PAST_LOOP)
        return 0;
    RegisterSet candidates = allocatable_for(allocator, value) & ~locked;
    if (!(candidates & ~allocator->occupied)) {
        Register victim = furthest(allocator, candidates);
        if (may_stay &&
            (victim == NO_REGISTER || allocator->distances[allocator->holders[victim].id] <= next_use))
            return 0;
        allocator_evict(allocator, victim);
    }
    Register reg = allocator_choose(allocator, value, candidates & ~allocator->occupied, 0);
    allocator_add_move(allocator, register_location(reg), slot_location(value), MOVE_ALONE);
    allocator_assign(allocator, value, reg, true);
    return register_bit(reg);
}

/* Brings the inputs into registers, starting with those that cannot do without. */
static void load_inputs(Allocator *allocator, const Vinst *inst)
{
    RegisterSet locked = 0;
    unsigned missing = 0;
    input_each(i) {
        Location location = allocator->locations[inst->inputs[i].id];
        if (location.kind == LOCATION_REGISTER)
            locked |= register_bit(location.index);
        missing |= (unsigned)(location.kind == LOCATION_SLOT) << i;
    }
    for (int may_stay = 0; missing && may_stay < 2; may_stay++) {
        for (unsigned rest = missing & (may_stay ? inst->slot_inputs : ~inst->slot_inputs); rest;
             rest &= rest - 1) {
            Vreg value = inst->inputs[__builtin_ctz(rest)];
            if (allocator->locations[value.id].kind == LOCATION_SLOT)
                locked |= reload(allocator, value, locked, may_stay);
        }
    }
}

/* Takes the values that live on out of harm's way, without touching a register that is occupied now. */
static void evacuate(Allocator *allocator, RegisterSet clobbers)
{
    for (RegisterSet rest = clobbers & allocator->occupied; rest;) {
        Register nearest = lowest_register(rest);
        register_each(reg, rest) {
            if (allocator->distances[allocator->holders[reg].id] <
                allocator->distances[allocator->holders[nearest].id])
                nearest = reg;
        }
        rest &= ~register_bit(nearest);
        Vreg value = allocator->holders[nearest];
        if (is_dead(allocator, value))
            break;
        bool is_saved = allocator->saved & register_bit(nearest);
        RegisterSet shelters = allocatable_for(allocator, value) & ~clobbers & ~allocator->occupied;
        /* A cold path is likely to put the value back, and then a move is the least it can cost. */
        uint32_t limit = allocator->block->is_cold || !is_saved ? DISTANCE_PAST_CALL : DISTANCE_IDLE;
        if (!shelters || allocator->distances[value.id] >= limit) {
            allocator_evict(allocator, nearest);
            continue;
        }
        Register shelter = allocator_choose(allocator, value, shelters, 0);
        allocator_add_move(allocator, register_location(shelter), register_location(nearest), MOVE_ALONE);
        allocator_release(allocator, nearest);
        allocator_assign(allocator, value, shelter, is_saved);
    }
}

/* Gives the index of the state's locations. A site shares those of the one before, if they are equal. */
static uint32_t record_state(Allocator *allocator, const Vlist *state)
{
    if (!state)
        return 0;
    __auto_type all = &allocator->result.state_locations;
    vec_reserve(allocator->unit->arena, all, (size_t)all->count + state->count);
    Location *locations = all->items + all->count;
    for (uint32_t i = 0; i < state->count; i++)
        locations[i] = allocator->locations[state->items[i].id];
    if (all->count < state->count ||
        memcmp(locations - state->count, locations, state->count * sizeof(Location)) != 0)
        all->count += state->count;
    return all->count - state->count;
}

/* Finds a register for the result, which may still hold a value that dies at the instruction. */
static Register make_room_for_result(Allocator *allocator, const Vinst *inst, Register hint)
{
    RegisterSet dying = 0;
    RegisterSet tied = hint == NO_REGISTER ? 0 : register_bit(hint);
    input_each(i) {
        if (!inst->inputs[i].id || !is_dead(allocator, inst->inputs[i]))
            continue;
        RegisterSet reg = register_set_of(allocator, inst->inputs[i]);
        dying |= reg;
        if (!tied && (inst->tied_inputs & input_bit(i)))
            tied = reg;
    }
    RegisterSet candidates = allocatable_for(allocator, inst->result);
    if (!(candidates & (dying | ~allocator->occupied)))
        allocator_evict(allocator, furthest(allocator, candidates));
    /* In the register of an input that is not tied to it, the result would need a detour. */
    if (!tied && inst->tied_inputs)
        tied = ~allocator->occupied;
    return allocator_choose(allocator, inst->result, candidates & (dying | ~allocator->occupied), tied);
}

static void allocate_inst(Allocator *allocator, const Vinst *inst, Updates updates)
{
    load_inputs(allocator, inst);
    Step step = {.inst = inst};
    input_each(i)
        step.inputs[i] = allocator->locations[inst->inputs[i].id];
    Register result = NO_REGISTER;
    if (inst->has_demands) {
        Demands demands = allocator->target->demands(inst);
        evacuate(allocator, demands.clobbers);
        result = demands.result_hint;
    }
    if (inst->result.id) {
        result = make_room_for_result(allocator, inst, result);
        step.result = register_location(result);
    }
    step.holds_doubles = (allocator->occupied & registers_of_class(VCLASS_DOUBLE)) != 0;
    step.first_location = record_state(allocator, vinst_state_values(inst));
    vec_push(NULL, &allocator->steps, step);
    release_dead(allocator, updates);
    if (inst->result.id && !is_dead(allocator, inst->result)) {
        allocator_assign(allocator, inst->result, result, false);
        allocator_note_definition(allocator, inst->result);
    }
}

/* Whether the callee's address is sure to be where it is once the arguments are in place. */
static bool callee_can_stay(const Allocator *allocator, Location callee)
{
    const Target *target = allocator->target;
    if (callee.kind == LOCATION_NONE || callee.kind == LOCATION_CONSTANT)
        return true;
    if (callee.kind != LOCATION_REGISTER)
        return false;
    return !memchr(target->arguments[VCLASS_GENERAL], callee.index, target->argument_count[VCLASS_GENERAL]);
}

static void evict_for_full_call(Allocator *allocator, Vlist *state)
{
    register_each(reg, allocator->occupied) {
        if (!is_dead(allocator, allocator->holders[reg]))
            allocator_evict(allocator, reg);
    }
    if (!allocator->occupied)
        return;
    vlist_each(value, state) {
        Register reg = register_holding(allocator, *value);
        if (reg != NO_REGISTER)
            allocator_evict(allocator, reg);
    }
}

/* `sources` are from before the registers were vacated, which left their contents alone. */
static void pass_arguments(Allocator *allocator, const Vlist *arguments, const Location *sources)
{
    ArgumentCursor cursor = {0};
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        Vclass class = vasm_class_of(allocator->unit, arguments->items[i]);
        allocator_add_move(allocator, next_argument(allocator->target, &cursor, class), sources[i],
                           MOVE_PARALLEL);
    }
    allocator->outgoing_count = MAX(allocator->outgoing_count, cursor.stack_used);
}

static void receive_results(Allocator *allocator, const Vinst *inst)
{
    const Target *target = allocator->target;
    bool is_double = vasm_class_of(allocator->unit, inst->result) == VCLASS_DOUBLE;
    Vreg results[] = {inst->result, vinst_second_result(inst)};
    Register sources[] = {is_double ? target->double_result : target->word_results[0],
                          target->word_results[1]};
    allocator_receive(allocator, results, sources, 2);
}

static void allocate_call(Allocator *allocator, const Vinst *inst, Updates updates)
{
    uint32_t count = inst->arguments ? inst->arguments->count : 0;
    Location *sources = arena_array(&allocator->arena, Location, count);
    for (uint32_t i = 0; i < count; i++)
        sources[i] = allocator->locations[inst->arguments->items[i].id];
    Vinput callee_input = inst->memory_inputs ? IN_BASE : IN_A;
    Location callee = allocator->locations[inst->inputs[callee_input].id];

    if (inst->op == VOP_CALL_FULL)
        evict_for_full_call(allocator, vinst_state_values(inst));
    else if (inst->op == VOP_CALL_LEAF)
        evacuate(allocator, ~allocator->target->callee_saved);

    pass_arguments(allocator, inst->arguments, sources);
    if (!callee_can_stay(allocator, callee)) {
        allocator_add_move(allocator, register_location(allocator->target->callee), callee, MOVE_PARALLEL);
        callee = register_location(allocator->target->callee);
    }
    allocator_end_parallel_move(allocator);
    Step *step = allocator_add_step(allocator, inst);
    step->inputs[callee_input] = callee;
    step->first_location = record_state(allocator, vinst_state_values(inst));
    release_dead(allocator, updates);
    receive_results(allocator, inst);
}

static void allocate_return(Allocator *allocator, const Vinst *inst)
{
    for (int i = 0; i < 2; i++) {
        Location to = register_location(allocator->target->word_results[i]);
        if (inst->inputs[i].id)
            allocator_add_move(allocator, to, allocator->locations[inst->inputs[i].id], MOVE_PARALLEL);
    }
    allocator_end_parallel_move(allocator);
    allocator_add_step(allocator, inst);
}

void allocator_scan_block(Allocator *allocator, const Vblock *block)
{
    const NextUseVec *trail = &plan_of(allocator, block)->updates;
    const NextUse *end = trail->items + trail->count;
    vec_each(inst, &block->insts) {
        Updates updates = apply_updates(allocator, end);
        end = updates.first - 1;
        switch (inst->op) {
        case VOP_CALL_LEAF:
        case VOP_CALL_FULL: allocate_call(allocator, inst, updates); break;
        case VOP_RETURN: allocate_return(allocator, inst); break;
        default: allocate_inst(allocator, inst, updates); break;
        }
    }
}
