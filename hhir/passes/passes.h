/* The optimizer. Each pass takes and leaves a well-formed, analyzed unit with resolved operands. */
#pragma once

#include "hhir/ir/ir.h"

#define HHIR_PASSES(X) \
    X(simplify) /* local rewrites, constant branches, needless parameters */ \
    X(refine)   /* uses see the narrowest type that dominates them */ \
    X(gvn)      /* value numbering, and conditions that a dominating branch decided */ \
    X(memory)   /* load and store elimination */ \
    X(ranges)   /* overflow checks and comparisons that intervals decide */ \
    X(refcount) /* pairs of a retain and a release */ \
    X(dce)      /* dead code */ \
    X(select)   /* small branches that go both ways become selections */

#define X(name) void pass_##name(IrUnit *unit);
HHIR_PASSES(X)
#undef X

typedef enum PassId {
#define X(name) PASS_##name,
    HHIR_PASSES(X)
#undef X
        PASS_COUNT
} PassId;

typedef struct OptimizeOptions {
    uint32_t disabled; /* bits by PassId */
    bool checks;       /* run the checker between passes, and panic at a fault */
    Text *dump;        /* if set, receives the unit as generated and as optimized */
    bool dumps_each_pass;
    uint32_t exit_period, collection_period; /* if set, see ir_stress_exits and ir_stress_polls */
    uint64_t *nanoseconds;                   /* if set, by PassId: gains the time that each pass took */
} OptimizeOptions;

extern const char *const pass_names[PASS_COUNT];

/* PASS_COUNT if there is none of that name. */
PassId pass_named(Span name);
/* With its argument in each predecessor. */
void block_remove_param(Block *block, uint32_t index);
void pass_run(IrUnit *unit, PassId pass);
/* For tests: each guess is given up about once in `period` times, although it was right. */
void ir_stress_exits(IrUnit *unit, uint32_t period);
/* Likewise: cycles are collected at one poll in `period`. */
void ir_stress_polls(IrUnit *unit, uint32_t period);
void ir_optimize(IrUnit *unit, const OptimizeOptions *options);
