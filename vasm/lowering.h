/* What the targets share for rewriting a unit, one instruction at a time, into forms that they can encode. */
#pragma once

#include "vasm/cfg.h"
#include "vasm/target.h"

enum { LOWERING_MEMORY = 8 };

typedef struct Lowering {
    Vunit *unit;
    const Machine *machine;
    void *own; /* the target's */
    Vblock *block;
    VinstVec insts; /* of the block so far */
    /* Places in `insts` of what lowering_append_once has made since the last call. */
    uint32_t recent[LOWERING_MEMORY];
    uint32_t recent_count;
} Lowering;

/* Goes through the blocks in order. `lower` changes the instruction, and may append others to precede it. */
void lower_instructions(Lowering *lowering, void (*lower)(Lowering *lowering, Vinst *inst));
/* Gives the instruction's new result, which is general unless it is a copy. The width defaults to W64. */
Vreg lowering_append(Lowering *lowering, Vinst inst);
/* The same for a pure instruction, unless an equal one came shortly before: a value's halves share an
 * address. */
Vreg lowering_append_once(Lowering *lowering, Vinst inst);

static inline bool vreg_is_in_register(const Vunit *unit, Vreg value)
{
    return vreg_is_variable(unit, value) || vreg_info(unit, value)->kind == VREG_IS_PINNED;
}

/* Replaces a constant or a frame address with a variable. */
void lowering_materialize(Lowering *lowering, Vreg *value);
/* While a call's arguments move, one register is left for finding the callee. This loads one that needs two.
 */
void lowering_simplify_callee(Lowering *lowering, Vinst *call);
