/*
 * Liveness, with the distance from each point to each live value's next use.
 *
 * A backward scan of a block turns its successors' live-in lists into its own, and leaves a trail of
 * updates that the forward scan replays. Blocks go in postorder, so without loops each is scanned
 * once; in loops, until the lists settle. Liveness is exact. Distances only guide choices, and so
 * stop being refined after a few rounds.
 *
 * Only a use that wants a register has a distance. States and cold blocks keep a value alive, but
 * idle; leaving a loop counts as a long way; and nothing is further than a use past a full call.
 */
#include "vasm/regalloc/allocator.h"

enum { UNLIKELY_RATIO = 8, UNLIKELY_DISTANCE = 256, FREQUENT_RATIO = 4, MAX_REFINING_SCANS = 2 };

typedef struct Scan {
    Allocator *allocator;
    const Vunit *unit;
    uint32_t *distances;
    Vreg *live;          /* a sparse set */
    uint32_t *positions; /* by Vreg: its place in `live` */
    uint32_t live_count;
    uint32_t near_count[VCLASS_COUNT];
    NextUseVec updates;
    const Vlist *last_state; /* all of its values are live already */
    const Vblock *block;
    float frequency;
    Pressure pressure;
} Scan;

static inline void set_distance(Scan *scan, Vreg value, uint32_t distance)
{
    uint32_t old = scan->distances[value.id];
    scan->distances[value.id] = distance;
    if ((old < DISTANCE_PAST_LOOP) != (distance < DISTANCE_PAST_LOOP))
        scan->near_count[vasm_class_of(scan->unit, value)] += distance < old ? 1 : -1;
    if (old == DISTANCE_DEAD && distance != DISTANCE_DEAD) {
        scan->positions[value.id] = scan->live_count;
        scan->live[scan->live_count++] = value;
    } else if (old != DISTANCE_DEAD && distance == DISTANCE_DEAD) {
        Vreg last = scan->live[--scan->live_count];
        scan->live[scan->positions[value.id]] = last;
        scan->positions[last.id] = scan->positions[value.id];
    }
}

static inline void shorten_distance(Scan *scan, Vreg value, uint32_t distance)
{
    if (distance < scan->distances[value.id])
        set_distance(scan, value, distance);
}

static uint32_t add_distance(uint32_t distance, uint32_t more)
{
    return distance >= DISTANCE_IDLE ? MIN(distance, DISTANCE_PAST_CALL)
                                     : MIN(distance + more, DISTANCE_IDLE);
}

/* The most frequent use gives the hint, and among equals the earliest. */
static void suggest(Scan *scan, Vreg value, Register reg, Vreg partner)
{
    Variable *variable = variable_of(scan->allocator, value);
    if (scan->frequency >= variable->hint_frequency) {
        variable->hint_frequency = scan->frequency;
        variable->hint = reg;
        variable->partner = partner;
    }
}

static inline void record_update(Scan *scan, Vreg value)
{
    vec_push(NULL, &scan->updates, (NextUse){value, scan->distances[value.id]});
}

static uint32_t edge_length(const Vblock *block, const Vblock *successor)
{
    uint32_t length = block->insts.count;
    if (successor->weight < block->weight / UNLIKELY_RATIO)
        length += UNLIKELY_DISTANCE;
    if (block->loop && !vloop_contains(block->loop, successor))
        length += DISTANCE_PAST_LOOP;
    return length;
}

/* With `is_aside`, the successor is cold and the block is not, and it only keeps values alive. */
static void take_live_in(Scan *scan, const Vblock *successor, bool is_aside)
{
    uint32_t length = edge_length(scan->block, successor);
    vec_each(use, &plan_of(scan->allocator, successor)->live_in) {
        if (!is_aside)
            shorten_distance(scan, use->value, add_distance(use->distance, length));
        else if (scan->distances[use->value.id] == DISTANCE_DEAD)
            set_distance(scan, use->value, DISTANCE_IDLE);
    }
    const Vlist *arguments = vblock_terminator(scan->block)->arguments;
    for (uint32_t i = 0; i < successor->parameters.count; i++) {
        Vreg parameter = successor->parameters.items[i];
        if (!vreg_is_variable(scan->unit, arguments->items[i]))
            continue;
        uint32_t distance = variable_of(scan->allocator, parameter)->entry_distance;
        shorten_distance(scan, arguments->items[i],
                         is_aside ? DISTANCE_IDLE : add_distance(distance, length));
        if (!is_aside)
            suggest(scan, arguments->items[i], NO_REGISTER, parameter);
    }
}

static void take_live_out(Scan *scan)
{
    const Vblock *block = scan->block;
    for (int is_aside = 0; is_aside < 2; is_aside++) {
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if ((block->successors[i]->is_cold && !block->is_cold) == is_aside)
                take_live_in(scan, block->successors[i], is_aside);
        }
    }
}

static void note_pressure(Scan *scan)
{
    for (int class = 0; class < VCLASS_COUNT; class ++)
        scan->pressure.near_values[class] = MAX(scan->pressure.near_values[class], scan->near_count[class]);
}

static void scan_definition(Scan *scan, Vreg value)
{
    if (value.id) {
        record_update(scan, value);
        set_distance(scan, value, DISTANCE_DEAD);
    }
}

static inline void scan_use(Scan *scan, Vreg value, uint32_t position)
{
    if (value.id && vreg_is_variable(scan->unit, value)) {
        record_update(scan, value);
        set_distance(scan, value, position);
    }
}

static void scan_state(Scan *scan, Vlist *state)
{
    if (!state || state == scan->last_state)
        return;
    scan->last_state = state;
    vlist_each(value, state) {
        if (scan->distances[value->id] == DISTANCE_DEAD && vreg_is_variable(scan->unit, *value)) {
            record_update(scan, *value);
            set_distance(scan, *value, DISTANCE_IDLE);
        }
    }
}

static void scan_clobbers(Scan *scan, RegisterSet clobbers)
{
    scan->pressure.clobbers |= clobbers;
    for (uint32_t i = 0; i < scan->live_count; i++) {
        Variable *variable = variable_of(scan->allocator, scan->live[i]);
        if (scan->distances[scan->live[i].id] < DISTANCE_IDLE && !scan->block->is_cold)
            variable->avoid |= clobbers;
    }
}

static void scan_call(Scan *scan, const Vinst *inst, uint32_t position)
{
    const Target *target = scan->allocator->target;
    scan->pressure.has_call = true;
    if (inst->op == VOP_CALL_FULL) {
        scan->pressure.has_full_call = true;
        for (uint32_t i = 0; i < scan->live_count; i++)
            scan->distances[scan->live[i].id] = DISTANCE_PAST_CALL;
        scan->near_count[VCLASS_GENERAL] = scan->near_count[VCLASS_DOUBLE] = 0;
    } else {
        scan_clobbers(scan, ~target->callee_saved);
    }
    ArgumentCursor cursor = {0};
    vlist_each(argument, inst->arguments) {
        Location place = next_argument(target, &cursor, vasm_class_of(scan->unit, *argument));
        if (place.kind == LOCATION_REGISTER)
            suggest(scan, *argument, (Register)place.index, VREG_NONE);
        scan_use(scan, *argument, position);
    }
    suggest(scan, inst->inputs[inst->memory_inputs ? IN_BASE : IN_A], target->callee, VREG_NONE);
}

static void scan_hints(Scan *scan, const Vinst *inst)
{
    const Target *target = scan->allocator->target;
    if (inst->op == VOP_RETURN) {
        suggest(scan, inst->inputs[IN_A], target->word_results[0], VREG_NONE);
        suggest(scan, inst->inputs[IN_B], target->word_results[1], VREG_NONE);
    }
    for (unsigned tied = inst->tied_inputs; tied; tied &= tied - 1) {
        Vreg input = inst->inputs[__builtin_ctz(tied)];
        if (scan->distances[input.id] == DISTANCE_DEAD && vreg_is_variable(scan->unit, input)) {
            suggest(scan, input, NO_REGISTER, inst->result);
            break;
        }
    }
    if (inst->has_demands) {
        Demands demands = target->demands(inst);
        scan_clobbers(scan, demands.clobbers);
        if (demands.input_hint != NO_REGISTER && scan->distances[inst->inputs[IN_A].id] == DISTANCE_DEAD)
            suggest(scan, inst->inputs[IN_A], demands.input_hint, VREG_NONE);
    }
}

static void scan_inst(Scan *scan, const Vinst *inst, uint32_t position)
{
    record_update(scan, VREG_NONE);
    scan_definition(scan, inst->result);
    scan_definition(scan, vinst_second_result(inst));
    scan_hints(scan, inst);
    scan_state(scan, vinst_state_values(inst));
    if (inst->op == VOP_CALL_LEAF || inst->op == VOP_CALL_FULL)
        scan_call(scan, inst, position);
    input_each(i)
        scan_use(scan, inst->inputs[i], position);
    note_pressure(scan);
}

static void reserve_exactly(Arena *arena, NextUseVec *uses, uint32_t count)
{
    if (count > uses->capacity)
        *uses = (NextUseVec){arena_array(arena, NextUse, count), 0, count};
    uses->count = count;
}

/* Stores what the scan found, empties the live set, and tells whether the predecessors are affected. */
static bool keep_results(Scan *scan, BlockPlan *plan)
{
    Arena *arena = &scan->allocator->arena;
    uint64_t sum = 0;
    vec_each(parameter, &scan->block->parameters) {
        variable_of(scan->allocator, *parameter)->entry_distance = scan->distances[parameter->id];
        sum += scan->distances[parameter->id];
        set_distance(scan, *parameter, DISTANCE_DEAD);
    }
    bool has_grown = scan->live_count != plan->live_in.count;
    reserve_exactly(arena, &plan->live_in, scan->live_count);
    for (uint32_t i = 0; i < scan->live_count; i++) {
        Vreg value = scan->live[i];
        plan->live_in.items[i] = (NextUse){value, scan->distances[value.id]};
        sum += scan->distances[value.id];
        scan->distances[value.id] = DISTANCE_DEAD;
    }
    scan->live_count = scan->near_count[VCLASS_GENERAL] = scan->near_count[VCLASS_DOUBLE] = 0;
    reserve_exactly(arena, &plan->updates, scan->updates.count);
    memcpy(plan->updates.items, scan->updates.items, scan->updates.count * sizeof(NextUse));
    plan->pressure = scan->pressure;
    bool is_refined = sum != plan->distance_sum && plan->scan_count++ < MAX_REFINING_SCANS;
    plan->distance_sum = sum;
    return has_grown || is_refined;
}

static bool scan_block(Scan *scan, const Vblock *block)
{
    scan->block = block;
    scan->frequency = (float)vblock_frequency(block);
    scan->pressure = (Pressure){0};
    scan->updates.count = 0;
    scan->last_state = NULL;
    take_live_out(scan);
    for (uint32_t i = block->insts.count; i-- > 0;)
        scan_inst(scan, &block->insts.items[i], i);
    return keep_results(scan, plan_of(scan->allocator, block));
}

/* Tells whether a block was left stale, across a back edge. */
static bool scan_stale_blocks(Scan *scan)
{
    bool needs_another_round = false;
    for (uint32_t i = scan->unit->order.count; i-- > 0;) {
        const Vblock *block = scan->unit->order.items[i];
        BlockPlan *plan = plan_of(scan->allocator, block);
        if (!plan->is_stale)
            continue;
        plan->is_stale = false;
        if (!scan_block(scan, block))
            continue;
        for (uint32_t n = 0; n < block->predecessor_count; n++)
            plan_of(scan->allocator, block->predecessors[n])->is_stale = true;
        needs_another_round |= block->is_loop_header;
    }
    return needs_another_round;
}

static void add_to_loops(Allocator *allocator, const Vblock *block)
{
    const Pressure *part = &plan_of(allocator, block)->pressure;
    for (const Vblock *loop = block->loop; loop; loop = loop->outer_loop) {
        if (vblock_frequency(block) * FREQUENT_RATIO < vblock_frequency(loop))
            continue;
        Pressure *whole = &plan_of(allocator, loop)->loop_pressure;
        whole->clobbers |= part->clobbers;
        whole->has_call |= part->has_call;
        whole->has_full_call |= part->has_full_call;
        for (int class = 0; class < VCLASS_COUNT; class ++)
            whole->near_values[class] = MAX(whole->near_values[class], part->near_values[class]);
    }
}

void allocator_analyze(Allocator *allocator)
{
    const Vunit *unit = allocator->unit;
    Scan scan = {
        .allocator = allocator,
        .unit = unit,
        .distances = allocator->distances,
        .live = arena_array(&allocator->arena, Vreg, unit->vregs.count),
        .positions = arena_array(&allocator->arena, uint32_t, unit->vregs.count),
    };
    vec_each(block, &unit->order)
        plan_of(allocator, *block)->is_stale = true;
    while (scan_stale_blocks(&scan)) {
    }
    vec_free(&scan.updates);
    vec_each(block, &unit->order)
        add_to_loops(allocator, *block);
}
