/* Block order, predecessors and dominators. */
#include "hhir/ir/ir.h"

#include "base/bitset.h"

typedef struct Visit {
    Block *block;
    uint32_t targets_left;
} Visit;

static void order_blocks(IrUnit *unit)
{
    BitSet seen = bitset_new(unit->arena, unit->block_count);
    Visit *stack = arena_array(unit->arena, Visit, unit->block_count);
    Block **order = arena_array(unit->arena, Block *, unit->block_count);
    uint32_t depth = 0, first = unit->block_count;

    bitset_add(seen, unit->entry->id);
    stack[depth++] = (Visit){unit->entry, unit->entry->targets.count};
    while (depth) {
        Visit *top = &stack[depth - 1];
        if (top->targets_left == 0) {
            order[--first] = top->block;
            depth--;
            continue;
        }
        Block *target = top->block->targets.items[--top->targets_left];
        if (!bitset_has(seen, target->id)) {
            bitset_add(seen, target->id);
            stack[depth++] = (Visit){target, target->targets.count};
        }
    }
    unit->order = (BlockList){order + first, unit->block_count - first, unit->block_count - first};
}

static Block *common_dominator(Block *a, Block *b)
{
    while (a != b) {
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static void number_dominator_tree(IrUnit *unit)
{
    Block **order = unit->order.items;
    for (uint32_t i = unit->order.count; i-- > 1;)
        order[i]->dominator->dominated_count += order[i]->dominated_count;
    uint32_t *next_free = arena_array(unit->arena, uint32_t, unit->order.count);
    for (uint32_t i = 0; i < unit->order.count; i++) {
        const Block *parent = order[i]->dominator;
        order[i]->first_dominated = parent ? next_free[parent->order] : 0;
        if (parent)
            next_free[parent->order] += order[i]->dominated_count;
        next_free[i] = order[i]->first_dominated + 1;
    }
}

/* Loops are reducible, so a back edge changes no dominator and one pass in order is enough. */
void ir_analyze(IrUnit *unit)
{
    order_blocks(unit);
    for (uint32_t i = 0; i < unit->order.count; i++) {
        Block *block = unit->order.items[i];
        block->order = i;
        block->predecessors.count = 0;
        block->dominator = NULL;
        block->dominated_count = 1;
    }
    vec_each(each, &unit->order) {
        Block *block = *each;
        vec_each(target, &block->targets) {
            Block *next = *target;
            vec_push(unit->arena, &next->predecessors, block);
            if (next->order > block->order)
                next->dominator = next->dominator ? common_dominator(next->dominator, block) : block;
        }
    }
    number_dominator_tree(unit);
}
