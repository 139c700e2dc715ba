#pragma once

#include "profiling/profile.h"

/* Falsifies about one in `period` of the snapshot's types, targets, flags and jumps; the same ones for the
 * same seed. */
void profile_mislead(FuncProfile *snapshot, uint32_t period, uint64_t seed);
