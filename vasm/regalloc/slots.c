/*
 * Stack slots for the spilled values.
 *
 * Each gets its exact live ranges, over the instructions in reverse postorder. A parameter then joins
 * each of its arguments that it never overlaps, so that passing one slot to another moves nothing.
 * Last, the groups take slots by a linear scan over their whole spans.
 */
#include "vasm/regalloc/allocator.h"

static Spill *spill_of(const Allocator *allocator, Vreg value)
{
    return variable_of(allocator, value)->spill;
}

static void open_range(Allocator *allocator, Vreg value, uint32_t position)
{
    Spill *spill = spill_of(allocator, value);
    if (!spill)
        return;
    if (spill->ranges.count && vec_last(&spill->ranges).last + 1 == position)
        vec_last(&spill->ranges).last = position;
    else
        vec_push(&allocator->arena, &spill->ranges, (LiveRange){position, position});
}

static void extend_range(const Allocator *allocator, Vreg value, uint32_t position)
{
    Spill *spill = spill_of(allocator, value);
    if (spill)
        vec_last(&spill->ranges).last = position;
}

/* An instruction reads at one position and writes at the next. Gives the position after the block. */
static uint32_t trace_block(Allocator *allocator, const Vblock *block, uint32_t position)
{
    const BlockPlan *plan = plan_of(allocator, block);
    vec_each(use, &plan->live_in)
        open_range(allocator, use->value, position);
    vec_each(parameter, &block->parameters)
        open_range(allocator, *parameter, position);
    const NextUse *update = plan->updates.items + plan->updates.count;
    vec_each(inst, &block->insts) {
        position += 2;
        open_range(allocator, inst->result, position);
        open_range(allocator, vinst_second_result(inst), position);
        while ((--update)->value.id) {
            if (update->value.id != inst->result.id && update->value.id != vinst_second_result(inst).id)
                extend_range(allocator, update->value, position - 1);
        }
    }
    if (vblock_terminator(block)->op == VOP_JUMP) {
        vlist_each(argument, vblock_terminator(block)->arguments)
            extend_range(allocator, *argument, position);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        vec_each(use, &plan_of(allocator, block->successors[i])->live_in)
            extend_range(allocator, use->value, position);
    }
    return position + 1;
}

static Spill *group_of(Spill *spill)
{
    while (spill->shares) {
        if (spill->shares->shares)
            spill->shares = spill->shares->shares;
        spill = spill->shares;
    }
    return spill;
}

/* The union of two lists of ranges goes to `merged`, unless they overlap. */
static bool merge_ranges(const LiveRangeVec *a, const LiveRangeVec *b, LiveRangeVec *merged)
{
    merged->count = 0;
    vec_reserve(NULL, merged, (size_t)a->count + b->count);
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        bool takes_a = j == b->count || (i < a->count && a->items[i].first < b->items[j].first);
        LiveRange next = takes_a ? a->items[i++] : b->items[j++];
        if (merged->count && next.first <= vec_last(merged).last)
            return false;
        if (merged->count && next.first == vec_last(merged).last + 1)
            vec_last(merged).last = next.last;
        else
            merged->items[merged->count++] = next;
    }
    return true;
}

static void try_to_share(Allocator *allocator, Spill *a, Spill *b, LiveRangeVec *merged)
{
    a = group_of(a);
    b = group_of(b);
    if (a == b || !merge_ranges(&a->ranges, &b->ranges, merged))
        return;
    Spill *kept = a->ranges.capacity >= b->ranges.capacity ? a : b;
    (kept == a ? b : a)->shares = kept;
    vec_reserve(&allocator->arena, &kept->ranges, merged->count);
    memcpy(kept->ranges.items, merged->items, merged->count * sizeof(LiveRange));
    kept->ranges.count = merged->count;
}

static void share_across_jumps(Allocator *allocator, bool cold, LiveRangeVec *merged)
{
    vec_each(at, &allocator->unit->order) {
        const Vblock *block = *at;
        if (block->is_cold != cold || vblock_terminator(block)->op != VOP_JUMP)
            continue;
        const Vblock *target = block->successors[0];
        for (uint32_t i = 0; i < target->parameters.count; i++) {
            Spill *parameter = spill_of(allocator, target->parameters.items[i]);
            Spill *argument = spill_of(allocator, vblock_terminator(block)->arguments->items[i]);
            if (parameter && argument)
                try_to_share(allocator, parameter, argument, merged);
        }
    }
}

static int by_start(const void *a, const void *b)
{
    const Spill *x = *(Spill *const *)a;
    const Spill *y = *(Spill *const *)b;
    int64_t difference = (int64_t)x->ranges.items[0].first - y->ranges.items[0].first;
    if (difference == 0)
        difference = (int64_t)x->value.id - y->value.id;
    return (difference > 0) - (difference < 0);
}

/* The lowest free slot goes first: those near the frame pointer have the shortest encodings. */
static void number_slots(Allocator *allocator)
{
    qsort(allocator->spills.items, allocator->spills.count, sizeof(Spill *), by_start);
    uint32_t *free_from = arena_array(&allocator->arena, uint32_t, allocator->spills.count);
    vec_each(at, &allocator->spills) {
        Spill *spill = *at;
        if (spill->shares)
            continue;
        while (free_from[spill->slot] > spill->ranges.items[0].first)
            spill->slot++;
        free_from[spill->slot] = vec_last(&spill->ranges).last + 1;
        allocator->slot_count = MAX(allocator->slot_count, spill->slot + 1);
    }
    vec_each(spill, &allocator->spills)
        (*spill)->slot = group_of(*spill)->slot;
}

void allocator_assign_slots(Allocator *allocator)
{
    if (!allocator->spills.count)
        return;
    uint32_t position = 0;
    vec_each(block, &allocator->unit->order)
        position = trace_block(allocator, *block, position);
    LiveRangeVec merged = {0};
    share_across_jumps(allocator, false, &merged);
    share_across_jumps(allocator, true, &merged);
    vec_free(&merged);
    number_slots(allocator);
}
