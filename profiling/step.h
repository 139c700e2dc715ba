/* What a profiling translation calls for each instruction, on the slots of a real frame. */
#pragma once

#include "vm/interp/exec.h"

/* Counts the instruction at this index, may record what it is about to see, and runs its slow path. */
typedef ExecResult ProfiledStep(Value *slots, uint32_t index);

/* NULL for an opcode with OP_CONTROL. */
extern ProfiledStep *const profiled_steps[OPCODE_COUNT];

/* For those. It runs no PHP code. Of a SWITCH, it gives the distance to go. */
int32_t profile_control(Value *slots, uint32_t index);
