/* From bytecode to HHIR, for both tiers. */
#pragma once

#include "hhir/ir/ir.h"
#include "regions/region.h"
#include "vm/interp/observers.h"

/*
 * Whether the region for an entry point takes over the interpreter's Frame, as a function of
 * (Frame *) that gives a FrameStatus. Otherwise it has no Frame at all, and is a FuncEntry or serves a
 * series.
 */
static inline bool entry_runs_on_frame(const Func *func, uint32_t entry)
{
    return (entry != 0 && !is_series_entry(func->decl, entry)) ||
           func->flags & (FUNC_DYNAMIC_VARS | FUNC_THUNK | FUNC_DEPRECATED) || func_is_observed(func);
}

/*
 * A profiling translation: a function of (Frame *, instruction index) that gives the
 * frame back at a RETURN, a LOOP, a suspension or a throw.
 */
IrUnit *generate_profiling(Arena *arena, FuncProfile *profile, bool keeps_origins);

typedef struct GeneratedRegion {
    IrUnit *unit;
    uint32_t inlined_calls;
    MemberCache *member_caches;
} GeneratedRegion;

/*
 * Both arenas start empty: `arena` receives the unit, and `lasting` the data that its code points
 * at. The unit is NULL if the region's loops never settled.
 */
GeneratedRegion generate_region(Region *region, Arena *arena, Arena *lasting, bool keeps_origins);
