/* The x86-64 target: System V ABI, SSE4.1, and BMI2 where the processor has it. */
#pragma once

#include "vasm/target.h"

const Target *x64_target(void);
/* The same without optional instruction sets. */
const Target *x64_baseline_target(void);
