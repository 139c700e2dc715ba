/*
 * Lays out the frame, and writes the final steps. Below the frame pointer come the spill slots, then
 * the frame area, then the arguments that calls pass on the stack.
 */
#include "vasm/regalloc/allocator.h"

enum { WORD = 8, STACK_ALIGNMENT = 16 };

typedef struct Move {
    Location to;
    Location from;
} Move;

typedef struct Finisher {
    Allocator *allocator;
    Allocation *result;
    VEC(Move) pending; /* of a parallel move */
} Finisher;

static inline Location final_location(const Finisher *finisher, Location location)
{
    const Allocation *result = finisher->result;
    switch ((unsigned)location.kind) {
    case LOCATION_SLOT: {
        const Spill *spill = finisher->allocator->variables[location.index].spill;
        return (Location){LOCATION_SLOT, -WORD * (int32_t)(spill->slot + 1)};
    }
    case LOCATION_OUTGOING:
        return (Location){LOCATION_SLOT, WORD * location.index - (int32_t)result->frame_size};
    case LOCATION_ADDRESS: return (Location){LOCATION_ADDRESS, result->frame_area_offset + location.index};
    case LOCATION_FRAME_POINTER: return (Location){LOCATION_ADDRESS, 0};
    default: return location;
    }
}

static void add_move(Finisher *finisher, Location to, Location from)
{
    vec_push(NULL, &finisher->result->steps, (Step){.result = to, .inputs = {from}});
}

static Location scratch(const Finisher *finisher, Vclass class)
{
    return register_location(finisher->allocator->target->scratch[class]);
}

static void add_move_through(Finisher *finisher, Move move, Location spare)
{
    if (move.to.kind == LOCATION_SLOT && move.from.kind == LOCATION_SLOT) {
        add_move(finisher, spare, move.from);
        move.from = spare;
    }
    add_move(finisher, move.to, move.from);
}

static bool reads_nothing(Move move)
{
    return move.from.kind == LOCATION_CONSTANT || move.from.kind == LOCATION_ADDRESS;
}

static bool is_still_read(const Finisher *finisher, Location location)
{
    vec_each(move, &finisher->pending) {
        if (location_equal(move->from, location))
            return true;
    }
    return false;
}

/* Makes the moves whose destinations nothing else reads. Tells whether any are left that read something. */
static bool make_unblocked_moves(Finisher *finisher, Location spare)
{
    bool is_blocked = false;
    for (bool progressed = true; progressed;) {
        progressed = is_blocked = false;
        for (uint32_t i = finisher->pending.count; i-- > 0;) {
            Move move = finisher->pending.items[i];
            if (reads_nothing(move))
                continue;
            if (is_still_read(finisher, move.to)) {
                is_blocked = true;
                continue;
            }
            add_move_through(finisher, move, spare);
            Move last = vec_pop(&finisher->pending);
            finisher->pending.items[i] = last;
            progressed = true;
        }
    }
    return is_blocked;
}

/* Sets one source of a cycle aside in a scratch register, and gives the other scratch register. */
static Location break_cycle(Finisher *finisher)
{
    Move *move = finisher->pending.items;
    while (reads_nothing(*move))
        move++;
    bool is_double =
        move->from.kind == LOCATION_REGISTER && register_class(move->from.index) == VCLASS_DOUBLE;
    Location aside = scratch(finisher, is_double ? VCLASS_DOUBLE : VCLASS_GENERAL);
    add_move(finisher, aside, move->from);
    move->from = aside;
    return scratch(finisher, is_double ? VCLASS_GENERAL : VCLASS_DOUBLE);
}

static void sequence_parallel_move(Finisher *finisher)
{
    Location spare = scratch(finisher, VCLASS_GENERAL);
    while (make_unblocked_moves(finisher, spare))
        spare = break_cycle(finisher);
    vec_each(move, &finisher->pending)
        add_move(finisher, move->to, move->from);
    finisher->pending.count = 0;
}

static void finish_move(Finisher *finisher, const Step *step)
{
    if (step->move_role == MOVE_SPILL && finisher->allocator->variables[step->result.index].spill->is_hoisted)
        return;
    Move move = {final_location(finisher, step->result), final_location(finisher, step->inputs[IN_A])};
    if (step->move_role == MOVE_ALONE || step->move_role == MOVE_SPILL) {
        add_move(finisher, move.to, move.from);
        return;
    }
    if (!location_equal(move.to, move.from) &&
        !location_equal(move.to, final_location(finisher, step->inputs[IN_B])))
        vec_push(NULL, &finisher->pending, move);
    if (step->move_role == MOVE_LAST)
        sequence_parallel_move(finisher);
}

static void finish_inst(Finisher *finisher, const Step *step)
{
    vec_push(NULL, &finisher->result->steps, *step);
    Step *copy = &vec_last(&finisher->result->steps);
    input_each(i) {
        if (step->inputs[i].kind > LOCATION_REGISTER)
            copy->inputs[i] = final_location(finisher, step->inputs[i]);
    }
}

static void add_hoisted_stores(Finisher *finisher, uint32_t step)
{
    HoistedStore **stores = finisher->allocator->hoisted_stores;
    for (const HoistedStore *store = stores ? stores[step] : NULL; store; store = store->next)
        add_move(finisher, final_location(finisher, slot_location(store->value)),
                 register_location(store->reg));
}

static void finish_block(Finisher *finisher, const BlockPlan *plan)
{
    const Step *steps = finisher->allocator->steps.items;
    for (uint32_t i = plan->body.first; i < plan->body.end; i++) {
        add_hoisted_stores(finisher, i);
        if (i + 1 == plan->body.end) {
            for (uint32_t n = plan->edge.first; n < plan->edge.end; n++)
                finish_move(finisher, &steps[n]);
        }
        if (steps[i].inst)
            finish_inst(finisher, &steps[i]);
        else
            finish_move(finisher, &steps[i]);
    }
}

static void finish_states(Finisher *finisher)
{
    Allocation *result = finisher->result;
    Vunit *unit = result->unit;
    uint32_t *pool_sizes = arena_array(&finisher->allocator->arena, uint32_t, unit->vregs.count);
    vec_each(location, &result->state_locations) {
        if (location->kind != LOCATION_CONSTANT) {
            *location = final_location(finisher, *location);
            continue;
        }
        uint32_t *size_once_added = &pool_sizes[location->index];
        if (!*size_once_added) {
            vec_push(unit->arena, &result->state_constants,
                     (uint64_t)unit->vregs.items[location->index].bits);
            *size_once_added = result->state_constants.count;
        }
        location->index = (int32_t)*size_once_added - 1;
    }
}

void allocator_finish(Allocator *allocator)
{
    Vunit *unit = allocator->unit;
    Allocation *result = &allocator->result;
    size_t area_end = align_up((size_t)allocator->slot_count * WORD + unit->frame_area_size, STACK_ALIGNMENT);
    result->frame_area_offset = -(int32_t)area_end;
    result->frame_size =
        (uint32_t)align_up(area_end + (size_t)allocator->outgoing_count * WORD, STACK_ALIGNMENT);

    Finisher finisher = {allocator, result, {0}};
    result->blocks = arena_array(unit->arena, StepRange, unit->order.count);
    vec_reserve(NULL, &result->steps, (size_t)allocator->steps.count + allocator->spills.count);
    for (uint32_t i = 0; i < unit->order.count; i++) {
        result->blocks[i].first = result->steps.count;
        finish_block(&finisher, &allocator->plans[i]);
        result->blocks[i].end = result->steps.count;
    }
    vec_free(&finisher.pending);
    finish_states(&finisher);
}
