/* Local rewrites: constants, algebra, and what types decide. The generator and the passes share them. */
#pragma once

#include "hhir/ir/ir.h"

typedef enum SimplifyOutcome {
    SIMPLIFY_KEPT, /* though perhaps rewritten in place */
    SIMPLIFY_REPLACED,
    SIMPLIFY_ALWAYS_EXITS,
} SimplifyOutcome;

typedef struct Simplified {
    SimplifyOutcome outcome;
    Instr *value; /* the replacement; NULL for an instruction without a result */
} Simplified;

/* The instruction is in a block, with resolved operands. New instructions may appear before it. */
Simplified simplify_instr(IrUnit *unit, Instr *instr);

/*
 * For a pass: simplifies, and acts on the outcome. True if the instruction is still there. One that
 * always exits becomes a guard of false, which the simplify pass later makes its block's end.
 */
bool simplify_in_pass(IrUnit *unit, Instr *instr);

/* The rules for numbers and conditions; the replacement, or NULL. */
Instr *simplify_number(IrUnit *unit, Instr *instr);

/* Makes the instruction another one, with the same result. */
void instr_become(IrUnit *unit, Instr *instr, IrOp op, Extra extra, Instr *const *args, uint32_t count);

/* Replaces each parameter that only ever gets one value, and narrows the others. */
void block_simplify_params(Block *block);
