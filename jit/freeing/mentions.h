/* What a translation has built in of classes, functions and shapes, and so must not outlive. */
#pragma once

#include "hhir/ir/ir.h"
#include "regions/summary.h"
#include "vm/request/stale_code.h"

typedef struct Mentions {
    uint32_t count;
    const LowPointer *addresses; /* and perhaps other numbers that look like them */
} Mentions;

/* Of a unit before its passes, which may remove the guards that name what they rely on. */
Mentions mentions_of(IrUnit *unit, const RegionSummary *region, Arena *arena);
bool mentions_stale_code(Mentions mentions, const StaleCode *stale);
