/*
 * Block layout, after Pettis and Hansen.
 *
 * Every block starts as a chain of its own. Edges are taken from the heaviest down, and each that
 * leads from the tail of one chain to the head of another joins them, and so becomes a fall-through.
 * A loop is a cycle, so one of its edges loses. Priorities make that an edge of a branch that also
 * leaves the loop, which rotates the test to the bottom: a turn then takes a single branch.
 */
#include "vasm/emit/layout.h"

/* A jump that falls through vanishes altogether, where a branch only stops being taken. */
static const double JUMP_PRIORITY = 1.5;
static const double LOOP_TEST_PRIORITY = 0.9;
static const double LATCH_TEST_PRIORITY = 0.8;
enum { TURNS_WORTH_ALIGNING = 4 };

typedef struct Edge {
    double priority;
    uint32_t from; /* orders */
    uint32_t to;
} Edge;

typedef VEC(Edge) EdgeVec;

typedef struct Link {
    struct Link *next;
    struct Link *previous;
    struct Link *other_end; /* of a chain's head or tail */
    uint32_t position;      /* in the layout, counted from one */
} Link;

static void find_destinations(Layout *layout, const Allocation *allocation)
{
    const Vunit *unit = allocation->unit;
    for (uint32_t i = unit->order.count; i-- > 0;) {
        Vblock *block = unit->order.items[i];
        StepRange steps = allocation->blocks[i];
        layout->destinations[i] = block;
        if (steps.end - steps.first > 1 || vblock_terminator(block)->op != VOP_JUMP ||
            block->is_loop_header || i == 0)
            continue;
        Vblock *target = block->successors[0];
        layout->destinations[i] = target->is_loop_header ? target : layout->destinations[target->order];
    }
}

/* Edges are split, so one that leaves a branch has the frequency of the block that it leads to. */
static double edge_frequency(const Vblock *block, uint32_t index)
{
    double frequency = vblock_frequency(block);
    return block->successor_count == 1 ? frequency
                                       : MIN(frequency, vblock_frequency(block->successors[index]));
}

static double edge_priority(const Layout *layout, const Vblock *block, uint32_t index)
{
    double frequency = edge_frequency(block, index);
    if (block->successor_count == 1)
        return frequency * JUMP_PRIORITY;
    const Vblock *sibling = layout_successor(layout, block, 1 - index);
    if (!block->loop || sibling->is_cold || vloop_contains(block->loop, sibling))
        return frequency;
    return frequency *
           (layout_successor(layout, block, index) == block->loop ? LATCH_TEST_PRIORITY : LOOP_TEST_PRIORITY);
}

static void collect_edges(const Layout *layout, const Vunit *unit, bool cold, EdgeVec *edges)
{
    vec_each(at, &unit->order) {
        const Vblock *block = *at;
        if (block->is_cold != cold || layout->destinations[block->order] != block || block->case_count)
            continue;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            const Vblock *target = layout_successor(layout, block, i);
            if (target->is_cold == cold)
                vec_push(NULL, edges, (Edge){edge_priority(layout, block, i), block->order, target->order});
        }
    }
}

static int by_priority(const void *a, const void *b)
{
    const Edge *x = a;
    const Edge *y = b;
    if (x->priority != y->priority)
        return x->priority > y->priority ? -1 : 1;
    return x->from != y->from ? (int)(x->from - y->from) : (int)(x->to - y->to);
}

static void join(Link *tail, Link *head)
{
    if (tail->next || head->previous || tail->other_end == head)
        return;
    Link *first = tail->other_end;
    Link *last = head->other_end;
    tail->next = head;
    head->previous = tail;
    first->other_end = last;
    last->other_end = first;
}

static void build_chains(const Layout *layout, const Vunit *unit, Link *links)
{
    EdgeVec edges = {0};
    collect_edges(layout, unit, false, &edges);
    if (edges.count > 1)
        qsort(edges.items, edges.count, sizeof(Edge), by_priority);
    collect_edges(layout, unit, true, &edges); /* not worth sorting */
    vec_each(edge, &edges)
        join(&links[edge->from], &links[edge->to]);
    vec_free(&edges);
}

/* Chains go in the order of their earliest blocks. */
static void list_chains(Layout *layout, Vunit *unit, Link *links, bool cold)
{
    for (uint32_t i = 0; i < unit->order.count; i++) {
        const Vblock *block = unit->order.items[i];
        if (block->is_cold != cold || layout->destinations[i] != block || links[i].position)
            continue;
        Link *link = &links[i];
        while (link->previous)
            link = link->previous;
        for (; link; link = link->next) {
            vec_push(unit->arena, &layout->blocks, unit->order.items[link - links]);
            link->position = layout->blocks.count;
        }
    }
}

/* A loop's top is a block that is mostly reached by a jump backward, and often. */
static void find_loop_tops(Layout *layout, const Vunit *unit, const Link *links)
{
    vec_each(at, &layout->blocks) {
        const Vblock *block = *at;
        for (uint32_t i = 0; i < block->successor_count && block->loop && !block->is_cold; i++) {
            const Vblock *target = layout_successor(layout, block, i);
            double frequency = edge_frequency(block, i);
            if (links[target->order].position <= links[block->order].position &&
                frequency * 2 > vblock_frequency(target) &&
                frequency >= TURNS_WORTH_ALIGNING * vblock_frequency(unit->entry))
                layout->is_loop_top[target->order] = true;
        }
    }
}

Layout vasm_lay_out(const Allocation *allocation, bool by_weight)
{
    Vunit *unit = allocation->unit;
    uint32_t count = unit->order.count;
    Layout layout = {.destinations = arena_array(unit->arena, Vblock *, count),
                     .is_loop_top = arena_array(unit->arena, bool, count)};
    vec_reserve(unit->arena, &layout.blocks, count);
    find_destinations(&layout, allocation);
    Link *links = checked_calloc(count, sizeof(Link));
    for (uint32_t i = 0; i < count; i++)
        links[i].other_end = &links[i];
    if (by_weight)
        build_chains(&layout, unit, links);
    list_chains(&layout, unit, links, false);
    list_chains(&layout, unit, links, true);
    if (by_weight)
        find_loop_tops(&layout, unit, links);
    free(links);
    return layout;
}
