/*
 * Block boundaries.
 *
 * A block with one predecessor carries on with its registers. A merge starts from its heaviest
 * allocated predecessor, and keeps what the others mostly agree on or what is needed soon. A loop
 * header looks ahead instead: it loads what the loop uses, and lets idle values stay only in
 * registers that the loop has no need of, so that the back edge has nothing to put back.
 */
#include "vasm/regalloc/allocator.h"

/* Predecessors this much lighter than the rest do not get their way. */
enum { MINORITY_RATIO = 4, CLASS_SIZE = FIRST_DOUBLE_REGISTER };

/* A value that may start the block in a register. */
typedef struct Candidate {
    Vreg value;
    uint32_t distance;
    Register arrives_in; /* from the heaviest predecessor */
    Register chosen;
    bool is_saved;
} Candidate;

/* The nearest candidates of one class, in order. */
typedef struct Shortlist {
    Candidate items[CLASS_SIZE];
    uint32_t count;
    uint32_t limit;
} Shortlist;

/* For each register of the heaviest predecessor, how often its value arrives in each way. */
typedef struct Arrivals {
    double total;
    double in_register[REGISTER_LIMIT];
    double unsaved[REGISTER_LIMIT];
} Arrivals;

static void mark_live_in(Allocator *allocator, const Vblock *block)
{
    allocator->live_in_mark++;
    vec_each(use, &plan_of(allocator, block)->live_in) {
        variable_of(allocator, use->value)->live_in_mark = allocator->live_in_mark;
        allocator->distances[use->value.id] = use->distance;
    }
    vec_each(parameter, &block->parameters)
        allocator->distances[parameter->id] = variable_of(allocator, *parameter)->entry_distance;
}

static bool is_live_in(const Allocator *allocator, Vreg value)
{
    return variable_of(allocator, value)->live_in_mark == allocator->live_in_mark;
}

static bool is_near(uint32_t distance)
{
    return distance < DISTANCE_PAST_LOOP;
}

static void nominate(const Allocator *allocator, Shortlist *lists, Vreg value, Register arrives_in,
                     bool is_saved)
{
    Shortlist *list = &lists[vasm_class_of(allocator->unit, value)];
    uint32_t distance = allocator->distances[value.id];
    if (list->count == list->limit && list->items[list->count - 1].distance <= distance)
        return;
    uint32_t at = list->count < list->limit ? list->count++ : list->count - 1;
    for (; at > 0 && list->items[at - 1].distance > distance; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = (Candidate){value, distance, arrives_in, NO_REGISTER, is_saved};
}

static void count_arrivals(const Allocator *allocator, const Vblock *block, Arrivals *arrivals)
{
    arrivals->total = 0;
    register_each(reg, allocator->occupied)
        arrivals->in_register[reg] = arrivals->unsaved[reg] = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const Snapshot *exit = plan_of(allocator, block->predecessors[i])->exit;
        if (!exit)
            continue;
        double frequency = vblock_frequency(block->predecessors[i]);
        arrivals->total += frequency;
        const Vreg *value = exit->values;
        register_each(theirs, exit->occupied) {
            Register ours = register_holding(allocator, *value++);
            if (ours == NO_REGISTER)
                continue;
            arrivals->in_register[ours] += frequency;
            if (!(exit->saved & register_bit(theirs)))
                arrivals->unsaved[ours] += frequency;
        }
    }
}

static void nominate_live_in(const Allocator *allocator, const Vblock *block, Shortlist *lists)
{
    Arrivals arrivals;
    count_arrivals(allocator, block, &arrivals);
    register_each(reg, allocator->occupied) {
        Vreg value = allocator->holders[reg];
        if (!is_live_in(allocator, value))
            continue;
        uint32_t distance = allocator->distances[value.id];
        double absent = arrivals.total - arrivals.in_register[reg];
        bool is_agreed =
            distance == DISTANCE_PAST_CALL ? absent <= 0 : absent * MINORITY_RATIO <= arrivals.total;
        if (is_near(distance) || is_agreed)
            nominate(allocator, lists, value, reg, arrivals.unsaved[reg] * MINORITY_RATIO <= arrivals.total);
    }
    const BlockPlan *plan = plan_of(allocator, block);
    if (!block->is_loop_header || plan->loop_pressure.has_full_call)
        return;
    vec_each(use, &plan->live_in) {
        if (is_near(use->distance) && register_holding(allocator, use->value) == NO_REGISTER)
            nominate(allocator, lists, use->value, NO_REGISTER, true);
    }
}

static void nominate_parameters(const Allocator *allocator, const Vblock *block, const Vblock *from,
                                Shortlist *lists)
{
    for (uint32_t i = 0; i < block->parameters.count; i++) {
        Vreg parameter = block->parameters.items[i];
        Vreg argument = vblock_terminator(from)->arguments->items[i];
        uint32_t distance = allocator->distances[parameter.id];
        bool is_in_slot = allocator->locations[argument.id].kind == LOCATION_SLOT;
        if (is_near(distance) || (distance < DISTANCE_PAST_CALL && !is_in_slot))
            nominate(allocator, lists, parameter, register_holding(allocator, argument), false);
    }
}

/* Values stay where they arrive if they can; the rest avoid `reserved` if they can. Gives what is left. */
static RegisterSet place(Allocator *allocator, Candidate *first, Candidate *end, RegisterSet available,
                         RegisterSet reserved)
{
    for (Candidate *candidate = first; candidate < end; candidate++) {
        RegisterSet avoid =
            allocator->block->is_loop_header ? variable_of(allocator, candidate->value)->avoid : 0;
        RegisterSet allowed = prefer(available, ~avoid);
        if (candidate->arrives_in != NO_REGISTER && (allowed & register_bit(candidate->arrives_in))) {
            candidate->chosen = candidate->arrives_in;
            available &= ~register_bit(candidate->chosen);
        }
    }
    for (Candidate *candidate = first; candidate < end && available; candidate++) {
        if (candidate->chosen == NO_REGISTER) {
            candidate->chosen = allocator_choose(allocator, candidate->value, available, ~reserved);
            available &= ~register_bit(candidate->chosen);
        }
    }
    return available;
}

static void place_shortlist(Allocator *allocator, Shortlist *list, Vclass class)
{
    RegisterSet available = allocator->allocatable & registers_of_class(class);
    Candidate *end = list->items + list->count;
    if (!allocator->block->is_loop_header) {
        place(allocator, list->items, end, available, 0);
        return;
    }
    Candidate *idle = list->items;
    while (idle < end && is_near(idle->distance))
        idle++;
    available = place(allocator, list->items, idle, available, allocator->occupied);
    const Pressure *pressure = &plan_of(allocator, allocator->block)->loop_pressure;
    uint32_t needed = pressure->near_values[class] + __builtin_popcountll(pressure->clobbers & available);
    if (!pressure->has_call && needed < list->limit)
        place(allocator, idle, idle + MIN(end - idle, list->limit - needed), available & ~pressure->clobbers,
              0);
}

static const Vblock *heaviest_allocated_predecessor(const Allocator *allocator, const Vblock *block)
{
    const Vblock *best = NULL;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const Vblock *from = block->predecessors[i];
        if (plan_of(allocator, from)->exit && (!best || vblock_frequency(from) > vblock_frequency(best)))
            best = from;
    }
    assert(best);
    return best;
}

static void enter_merge(Allocator *allocator, const Vblock *block, const Vblock *from)
{
    Shortlist lists[VCLASS_COUNT];
    for (Vclass class = 0; class < VCLASS_COUNT; class ++) {
        lists[class].count = 0;
        lists[class].limit = __builtin_popcountll(allocator->allocatable & registers_of_class(class));
    }
    nominate_parameters(allocator, block, from, lists);
    nominate_live_in(allocator, block, lists);
    for (Vclass class = 0; class < VCLASS_COUNT; class ++)
        place_shortlist(allocator, &lists[class], class);
    allocator_restore(allocator, &(Snapshot){0});
    for (Vclass class = 0; class < VCLASS_COUNT; class ++) {
        for (const Candidate *it = lists[class].items; it < lists[class].items + lists[class].count; it++) {
            if (it->chosen != NO_REGISTER)
                allocator_assign(allocator, it->value, it->chosen, it->is_saved);
        }
    }
    vec_each(parameter, &block->parameters)
        allocator_note_definition(allocator, *parameter);
}

/* Whether the block picks its own registers, so that the jumps to it need moves. */
static bool is_merge(const Vblock *block)
{
    return block->predecessor_count > 1 || (block->predecessor_count && block->parameters.count);
}

void allocator_enter_block(Allocator *allocator, const Vblock *block)
{
    BlockPlan *plan = plan_of(allocator, block);
    mark_live_in(allocator, block);
    if (block == allocator->unit->entry) {
        const Register *sources = allocator->target->arguments[VCLASS_GENERAL];
        allocator_receive(allocator, block->parameters.items, sources, block->parameters.count);
        return;
    }
    const Vblock *from = heaviest_allocated_predecessor(allocator, block);
    plan->entry = plan_of(allocator, from)->exit;
    allocator_restore(allocator, plan->entry);
    if (is_merge(block)) {
        enter_merge(allocator, block, from);
        plan->entry = allocator_snapshot(allocator);
        return;
    }
    register_each(reg, allocator->occupied) {
        if (!is_live_in(allocator, allocator->holders[reg]))
            allocator_release(allocator, reg);
    }
}

/* Saves the live values that the block expects to find in their slots. */
static void save_for(Allocator *allocator, const Snapshot *entry)
{
    RegisterSet may_stay_unsaved = 0;
    const Vreg *value = entry->values;
    register_each(reg, entry->occupied) {
        Register source = register_holding(allocator, *value++);
        if (source != NO_REGISTER && !(entry->saved & register_bit(reg)))
            may_stay_unsaved |= register_bit(source);
    }
    register_each(reg, allocator->occupied & ~may_stay_unsaved) {
        if (is_live_in(allocator, allocator->holders[reg]))
            allocator_save(allocator, reg);
    }
}

static void pass_parameter(Allocator *allocator, Vreg parameter, Vreg argument)
{
    const Variable *variable = variable_of(allocator, parameter);
    Location from = allocator->locations[argument.id];
    if (variable->entry_distance == DISTANCE_DEAD)
        return;
    if (variable->home != NO_REGISTER) {
        allocator_add_move(allocator, register_location(variable->home), from, MOVE_PARALLEL);
        return;
    }
    allocator_spill_of(allocator, parameter);
    Step *move = allocator_add_move(allocator, slot_location(parameter), from, MOVE_PARALLEL);
    /* Should the two come to share a slot, a saved argument is in place already. */
    Register reg = register_holding(allocator, argument);
    if (reg != NO_REGISTER && (allocator->saved & register_bit(reg)))
        move->inputs[IN_B] = slot_location(argument);
}

static void resolve_edge(Allocator *allocator, const Vblock *from, const Vblock *to)
{
    BlockPlan *plan = plan_of(allocator, from);
    const Snapshot *entry = plan_of(allocator, to)->entry;
    allocator->block = from;
    allocator_restore(allocator, plan->exit);
    plan->edge.first = allocator->steps.count;
    save_for(allocator, entry);
    const Vreg *value = entry->values;
    register_each(reg, entry->occupied) {
        Location source = allocator->locations[value->id];
        if (is_live_in(allocator, *value++) && !location_equal(source, register_location(reg)))
            allocator_add_move(allocator, register_location(reg), source, MOVE_PARALLEL);
    }
    for (uint32_t i = 0; i < to->parameters.count; i++)
        pass_parameter(allocator, to->parameters.items[i], vblock_terminator(from)->arguments->items[i]);
    allocator_end_parallel_move(allocator);
    plan->edge.end = allocator->steps.count;
}

void allocator_resolve_edges(Allocator *allocator, const Vblock *block)
{
    if (!is_merge(block))
        return;
    mark_live_in(allocator, block);
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        resolve_edge(allocator, block->predecessors[i], block);
}
