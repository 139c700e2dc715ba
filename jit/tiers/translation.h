/* Compiled code for one function, and how it is made. */
#pragma once

#include "jit/code/code_cache.h"
#include "jit/freeing/mentions.h"
#include "jit/freeing/retire.h"

typedef enum Tier { TIER_PROFILING, TIER_OPTIMIZED } Tier;

/* An entry point that keeps needing new regions gets ones that guess less, and in the end nothing. */
enum { GENERATIONS_BEFORE_COVERING_ALL = 12, MOST_GENERATIONS = 24 };

/* What to compile. A profiling translation serves every entry point. */
typedef struct Job {
    Func *func;
    Tier tier;
    uint32_t entry;
    uint32_t generation;        /* how many regions this entry point has had before */
    uint32_t last_microseconds; /* that it took to make the region which this replaces */
    bool is_lean;               /* see RegionOptions; only if the compiler is behind when its turn comes */
    bool only_inlines_more;     /* the region which this replaces works */
} Job;

typedef struct Translation {
    Job job;
    bool runs_on_frame; /* see entry_runs_on_frame */
    CompiledCode code;
    const uint32_t *recovery_entries; /* the pool of its Recoveries' lists */
    RegionSummary region;             /* these three if it is optimized */
    Mentions mentions;
    MemberCache *member_caches;
    uint32_t hhir_size; /* in instructions, as generated */
    uint32_t compile_microseconds;
    Arena data;                                      /* what its code and its stack maps point at */
    _Atomic(struct SiteCalls *) *_Atomic site_calls; /* per site; see site_calls.h */
    /* These two are there only for the tools that ask for them. */
    struct SourceMap *source_map;
    struct DebugObject *debug_objects;
    Retired retired;
} Translation;

/* NULL until the first translation. */
extern _Atomic(CodeCache *) jit_code_cache;

/* NULL if it was given up on, or does not fit the cache. Needs no request, and is thread-safe. */
Translation *translate(Job job);
/* These take NULL too. The second is for one that frames in progress may still return into. */
void translation_free(Translation *translation);
void translation_retire(Translation *translation);

/* The translation that has this address in its code, or NULL. */
static inline Translation *translation_at(const void *address)
{
    return code_cache_owner(atomic_load_explicit(&jit_code_cache, memory_order_relaxed), address);
}
