/* Analyses of the control-flow graph. Each fills in fields of the reachable blocks. */
#pragma once

#include "vasm/unit.h"

/*
 * Lists the blocks in reverse postorder, finds their predecessors and the loop headers, and marks
 * as cold what only cold blocks lead to. Run it again after changing an edge.
 */
void vasm_order_blocks(Vunit *unit);
void vasm_find_dominators(Vunit *unit);
void vasm_find_loops(Vunit *unit);
/* Afterwards only jumps lead to a block with several predecessors. */
void vasm_split_critical_edges(Vunit *unit);

static inline bool is_back_edge(const Vblock *from, const Vblock *to)
{
    return to->order <= from->order;
}

static inline bool vblock_dominates(const Vblock *a, const Vblock *b)
{
    return b->first_dominated - a->first_dominated < a->dominated_count;
}

/* The weight, scaled so that any cold block is far below any hot one. */
static inline double vblock_frequency(const Vblock *block)
{
    return (double)block->weight * (block->is_cold ? 0x1p-80 : 1.0);
}

/* Whether the block is in the loop or in one nested in it. */
bool vloop_contains(const Vblock *loop, const Vblock *block);
