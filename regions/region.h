/*
 * Regions: what one optimized translation covers. A region is the instructions of a function that
 * have run and that its entry point reaches, with their loops and merges, and the regions of the
 * calls that it inlines. Whatever it leaves out has a named reason.
 */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "profiling/profile.h"
#include "regions/flow.h"

#define INLINE_VERDICTS(X) \
    X(INLINED, "inlined") \
    X(BUILTIN, "not written in PHP") \
    X(NO_PROFILE, "has no profile") \
    X(NEEDS_FRAME, "needs a frame of its own") \
    X(UNUSUAL_CALLEE, "warns when called") \
    X(OBSERVED, "the host observes it") \
    X(TOO_FEW_ARGUMENTS, "gets too few arguments") \
    X(RECURSIVE, "recursive") \
    X(TOO_DEEP, "nested too deeply") \
    X(RARE_TARGET, "a rare target of its call") \
    X(COLD_CALL, "the call is cold") \
    X(SELDOM_CALL, "the call is too seldom") \
    X(TOO_LARGE, "too large for how often it is called") \
    X(OVER_BUDGET, "the region is full") \
    X(DISABLED, "inlining is switched off")

typedef enum InlineVerdict {
#define X(NAME, text) VERDICT_##NAME,
    INLINE_VERDICTS(X)
#undef X
} InlineVerdict;

extern const char *const verdict_texts[];

typedef struct RegionFrame RegionFrame;

/* One target of one call. */
typedef struct CallDecision {
    BytecodeOffset pc;
    Func *target;
    InlineVerdict verdict;
    double frequency;    /* calls per entry into the region */
    RegionFrame *callee; /* if it is inlined */
} CallDecision;

/* The part of a region that belongs to one call, inlined or outermost. */
struct RegionFrame {
    Func *func;
    const FuncProfile *profile;
    const Flow *flow;
    RegionFrame *caller;
    uint32_t depth;
    BitSet included; /* instructions */
    uint32_t size;   /* how many */
    double scale;    /* turns a count of the profile into runs per entry into the region */
    VEC(CallDecision *) calls;
};

typedef struct RegionOptions {
    bool inlines;
    bool skips_seldom_calls;
    bool is_lean;         /* takes calls to be seldom until their count says otherwise */
    bool peels;           /* the first turn off small loops */
    bool guesses_nothing; /* the last resort: every instruction is its slow path */
    bool covers_unseen;   /* include code that has not run, for a function that keeps leaving its regions */
    uint32_t lie_period, lie_seed; /* for profile_mislead; a period of 0 leaves profiles true */
} RegionOptions;

/* Of the calls that a region left out for being seldom: their runs within the time of its profile. */
typedef struct SeldomCalls {
    float all_runs;
    float most_runs; /* of any one */
} SeldomCalls;

typedef struct Region {
    Arena *arena;
    RegionOptions options;
    RegionFrame *root;
    uint32_t entry;
    BytecodeOffset start;
    bool starts_at_loop;
    uint32_t inlined_size;
    SeldomCalls seldom_calls;
    Map subjects; /* by Func: its snapshot and flow */
} Region;

/* Whether a function is small enough to be analyzed and optimized in reasonable time and memory. */
bool region_can_cover(const FuncDecl *decl);

/* Selects the region for an entry point of a function that has a profile. */
Region *region_select(Arena *arena, Func *func, uint32_t entry, RegionOptions options);
/* Frees what is outside the arena. */
void region_free(Region *region);

/*
 * The frame to inline for this target of the CALL at `pc`, or NULL. If the types in this region
 * prove a target that the profile did not single out, it is decided upon here.
 */
RegionFrame *region_callee(Region *region, RegionFrame *frame, BytecodeOffset pc, Func *target,
                           bool is_proven);

/* Whether so many runs in so much processor time are too few for inlining to pay. */
bool call_is_seldom(double runs, double microseconds);
bool region_has_seldom_call(const RegionFrame *frame, BytecodeOffset pc);

void region_print(const Region *region, Text *out);

static inline bool region_includes(const RegionFrame *frame, uint32_t pc)
{
    return bitset_has(frame->included, pc);
}

/* For the selector's own files: the frame of `func` from `start`, not yet scaled. NULL without a profile. */
RegionFrame *region_frame_new(Region *region, Func *func, BytecodeOffset start);
void region_plan_inlining(Region *region);
