/* What the JIT has done so far, for kiln.stats. Any thread may add to it. */
#pragma once

#include "base/text.h"
#include "hhir/passes/passes.h"

#include <stdatomic.h>

#define JIT_COUNTERS(X) \
    X(profiling_translations) \
    X(optimized_regions) \
    X(reselected_regions) /* of those, the ones that replaced another */ \
    X(inlined_calls) \
    X(side_exits) \
    X(retranslate_all_runs) \
    X(restored_profiles) \
    X(code_bytes) \
    X(freed_code_bytes) \
    X(freed_units) \
    X(freed_strings) \
    X(freed_names) \
    X(freed_shapes) \
    X(compile_failures) \
    X(refused_for_size) \
    X(refused_for_code_limit) \
    X(unoptimized_calls)

typedef struct JitStats {
#define X(name) _Atomic uint64_t name;
    JIT_COUNTERS(X)
#undef X
    _Atomic uint64_t compile_nanoseconds;
    _Atomic uint64_t
        code_bytes_at_refusal; /* in use when a translation found no room; see jit_code_is_full */
    _Atomic uint64_t pass_nanoseconds[PASS_COUNT];
} JitStats;

extern JitStats jit_stats;

/* From when a translation finds no room until half of what was in use then has been freed. */
bool jit_code_is_full(void);

static inline void stats_add(_Atomic uint64_t *counter, uint64_t amount)
{
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void stats_to_json(Text *out);
