/* The order of the blocks in memory. */
#pragma once

#include "vasm/regalloc/allocation.h"

typedef struct Layout {
    VblockVec blocks;      /* the entry, the other hot blocks, then the cold ones; none that only jumps */
    Vblock **destinations; /* by order: the listed block that going to this one comes to */
    bool *is_loop_top;     /* by order: worth aligning */
} Layout;

/* Without `by_weight`, each area is in reverse postorder. */
Layout vasm_lay_out(const Allocation *allocation, bool by_weight);

static inline Vblock *layout_successor(const Layout *layout, const Vblock *block, uint32_t index)
{
    return layout->destinations[block->successors[index]->order];
}
