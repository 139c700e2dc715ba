#pragma once

#include "profiling/profile.h"

/* Falsifies about one in `period` of its types, targets, flags and jumps; the seed decides which. */
void profile_mislead(FuncProfile *snapshot, uint32_t period, uint64_t seed);
