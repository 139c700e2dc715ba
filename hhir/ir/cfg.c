/* Block order, predecessors and dominators. */
#include "hhir/ir/ir.h"

#include "base/bitset.h"
#include "base/dominators.h"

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

DEFINE_DOMINATOR_TREE(Block)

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
                dominators_add_edge(block, next);
        }
    }
    dominators_number(unit->order.items, unit->order.count);
}
