/* What is kept of a region once it is compiled, so that a saved profile can tell what was decided. */
#pragma once

#include "regions/region.h"

typedef struct CallSummary {
    BytecodeOffset pc;
    LowPointer target;
    uint16_t depth; /* of the frame that makes the call; an inlined call is followed by its own */
    uint8_t verdict;
} CallSummary;

typedef struct RegionSummary {
    BytecodeOffset start;
    BitSet included; /* of the outermost function */
    uint32_t call_count;
    CallSummary *calls;
    SeldomCalls seldom_calls;
} RegionSummary;

RegionSummary region_summarize(const Region *region, Arena *arena);
