#include "vasm/cfg.h"

#include "base/dominators.h"

typedef struct Visit {
    Vblock *block;
    uint32_t step;
} Visit;

/*
 * The next successor to descend into. Hot ones go first, which puts a cold block right after the
 * branch to it in reverse postorder, and so keeps the span of a value's life in that order short.
 */
static Vblock *next_unvisited(const Vunit *unit, Visit *visit)
{
    uint32_t count = visit->block->successor_count;
    while (visit->step < 2 * count) {
        uint32_t step = visit->step++;
        bool is_second_round = step >= count;
        Vblock *successor = visit->block->successors[count - 1 - (is_second_round ? step - count : step)];
        if (successor->visit != unit->visit && (is_second_round || !successor->is_cold))
            return successor;
    }
    return NULL;
}

static void list_in_postorder(Vunit *unit)
{
    Visit *stack = checked_malloc(unit->block_count * sizeof(Visit));
    uint32_t depth = 0;
    unit->order.count = 0;
    vec_reserve(unit->arena, &unit->order, unit->block_count);
    unit->visit++;
    for (Vblock *next = unit->entry;;) {
        if (next) {
            next->visit = unit->visit;
            stack[depth++] = (Visit){next, 0};
        } else {
            unit->order.items[unit->order.count++] = stack[--depth].block;
            if (!depth)
                break;
        }
        next = next_unvisited(unit, &stack[depth - 1]);
    }
    free(stack);
}

static void find_predecessors(Vunit *unit)
{
    size_t edge_count = 0;
    vec_each(block, &unit->order) {
        edge_count += (*block)->successor_count;
        for (uint32_t i = 0; i < (*block)->successor_count; i++)
            (*block)->successors[i]->predecessor_count++;
    }
    Vblock **edges = arena_array(unit->arena, Vblock *, edge_count);
    vec_each(block, &unit->order) {
        (*block)->predecessors = edges;
        edges += (*block)->predecessor_count;
        (*block)->predecessor_count = 0;
    }
    vec_each(at, &unit->order) {
        Vblock *block = *at;
        bool follows_hot_block = block == unit->entry; /* only forward edges are listed so far */
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            follows_hot_block |= !block->predecessors[i]->is_cold;
        block->is_cold |= !follows_hot_block;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            Vblock *successor = block->successors[i];
            successor->predecessors[successor->predecessor_count++] = block;
            successor->is_loop_header |= is_back_edge(block, successor);
        }
    }
}

void vasm_order_blocks(Vunit *unit)
{
    list_in_postorder(unit);
    Vblock **order = unit->order.items;
    uint32_t count = unit->order.count;
    for (uint32_t i = 0; i < count / 2; i++) {
        Vblock *block = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = block;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i]->order = i;
        order[i]->predecessor_count = 0;
        order[i]->is_loop_header = false;
    }
    find_predecessors(unit);
}

DEFINE_DOMINATOR_TREE(Vblock)

void vasm_find_dominators(Vunit *unit)
{
    vec_each(at, &unit->order) {
        Vblock *block = *at;
        block->dominator = NULL;
        block->dominated_count = 1;
        for (uint32_t i = block->predecessor_count; i-- > 0;) {
            Vblock *from = block->predecessors[i];
            if (!is_back_edge(from, block))
                dominators_add_edge(from, block);
        }
    }
    dominators_number(unit->order.items, unit->order.count);
}

/* Walks back from the latches to the header. Inner loops are known already, and are stepped over. */
static void collect_loop(Vblock *header, VblockVec *pending)
{
    header->loop = header;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        if (is_back_edge(header->predecessors[i], header))
            vec_push(NULL, pending, header->predecessors[i]);
    }
    while (pending->count) {
        Vblock *block = vec_pop(pending);
        if (block->loop) {
            for (block = block->loop; block->outer_loop;)
                block = block->outer_loop;
            if (block == header)
                continue;
            block->outer_loop = header;
        } else {
            block->loop = header;
        }
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            vec_push(NULL, pending, block->predecessors[i]);
    }
}

void vasm_find_loops(Vunit *unit)
{
    vec_each(block, &unit->order)
        (*block)->loop = (*block)->outer_loop = NULL;
    VblockVec pending = {0};
    for (uint32_t i = unit->order.count; i-- > 0;) {
        if (unit->order.items[i]->is_loop_header)
            collect_loop(unit->order.items[i], &pending);
    }
    vec_free(&pending);
    vec_each(at, &unit->order) {
        Vblock *block = *at;
        const Vblock *around = block->is_loop_header ? block->outer_loop : block->loop;
        block->loop_depth = (around ? around->loop_depth : 0) + block->is_loop_header;
    }
}

bool vloop_contains(const Vblock *loop, const Vblock *block)
{
    const Vblock *inner = block->loop;
    while (inner && inner->loop_depth > loop->loop_depth)
        inner = inner->outer_loop;
    return inner == loop;
}

void vasm_split_critical_edges(Vunit *unit)
{
    vec_each(at, &unit->order) {
        Vblock *block = *at;
        if (vblock_terminator(block)->op == VOP_JUMP)
            continue;
        /* Weights are estimated from the original successors, so the new ones go to a copy. */
        Vblock **successors = block->successors;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (block->successors[i]->predecessor_count == 1)
                continue;
            if (successors == block->successors)
                successors = arena_copy(unit->arena, successors, block->successor_count * sizeof(Vblock *));
            successors[i] = vasm_edge_block(unit, block, i, NULL);
        }
        block->successors = successors;
    }
    vasm_order_blocks(unit);
}
