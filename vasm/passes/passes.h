/* The optional passes. Each finds the blocks ordered, and leaves them so. */
#pragma once

#include "vasm/cfg.h"

void vasm_simplify(Vunit *unit);
void vasm_remove_dead_code(Vunit *unit);
void vasm_thread_jumps(Vunit *unit);
void vasm_reduce_division(Vunit *unit);
void vasm_fuse(Vunit *unit);

/* The result of an integer operation on constants, or VREG_NONE if the instruction is anything else. */
Vreg vasm_fold_constants(Vunit *unit, const Vinst *inst);
/* Whether an instruction's condition is on integer constants, and if so whether it holds. */
bool vasm_fold_condition(const Vunit *unit, const Vinst *inst, bool *holds);
