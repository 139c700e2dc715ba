/* The arm64 target: ARMv8.0-A, and the AAPCS64 calling convention as Linux has it. */
#pragma once

#include "vasm/target.h"

const Target *arm64_target(void);
