/*
 * What a function did while it ran as a profiling translation.
 *
 * Compiled code counts without a lock, and a sample is dropped while another thread holds the profile's,
 * so counts may come out a little low. Nothing depends on a profile for being right: the optimizer guards
 * all that it takes from one.
 */
#pragma once

#include "base/arena.h"
#include "vm/bytecode/func.h"
#include "vm/lattice/lattice.h"
#include "vm/request/stale_code.h"

#include <stdatomic.h>

/* The ways in which an operand led to its value. */
typedef enum __attribute__((packed)) SeenAs {
    SEEN_PLAIN = 1, /* not behind a reference */
    SEEN_REF = 2,
    SEEN_DIRECT = 4, /* not behind a PLACE */
    SEEN_PLACE = 8,
} SeenAs;

/* In place of a class or shape, where there were several. */
enum { PROFILE_MANY = 1 };

typedef struct ValueProfile {
    TypeBits bits; /* of the value behind any PLACE and reference */
    SeenAs ways;
    LowPointer cls;
    LowPointer shape;
} ValueProfile;

enum {
    PROFILE_MAX_TARGETS = 4,
    PROFILED_ARGUMENTS = 3, /* of a CALL, in the places of its operands b, c and d */
};

/* The first few receiver classes of an access, or callees of a call. */
typedef struct TargetProfile {
    LowPointer targets[PROFILE_MAX_TARGETS];
    uint32_t counts[PROFILE_MAX_TARGETS];
    uint32_t other_count;
    LowPointer base_class; /* the nearest ancestor of all receivers; PROFILE_MANY if they have none */
} TargetProfile;

typedef enum __attribute__((packed)) SiteFlags {
    /*
     * An access went beyond a plain slot, arithmetic overflowed, a remainder was not of a natural number,
     * or a callee had CALLEE_UNUSUAL_FLAGS.
     */
    SITE_UNUSUAL = 1,
    SITE_UNGUESSABLE = 2, /* guards kept failing although the profile learned nothing new */
    SITE_UNDECLARED = 4,  /* an access reached a dynamic property, or found none */
    SITE_LOADS = 8,       /* it was the first in its request to need a class, or the values of one */
    SITE_DIVIDES = 16,    /* a remainder took more than one subtraction */
    SITE_SCATTERS = 32,   /* an integer key in a hash was not where counting from the first key puts it */
} SiteFlags;

/* What makes a call more than passing values to func->entry. */
enum { CALLEE_UNUSUAL_FLAGS = FUNC_HAS_REF_PARAMS | FUNC_RETURNS_REF | FUNC_DEPRECATED | FUNC_NO_DISCARD };

/* Of one instruction. */
typedef struct SiteProfile {
    uint32_t count;
    uint32_t taken; /* jumps to its target */
    uint32_t thrown;
    uint16_t version; /* changes whenever the site shows something new */
    SiteFlags flags;
    ValueProfile operands[OPERANDS_PER_INSN]; /* before it ran; of a local that it assigns, the old value */
    /* The element or property that it reached (UNDEF if missing), or the quotient of two integers. */
    ValueProfile subject;
    TargetProfile *targets; /* where the opcode has a receiver or a callee */
    ValueProfile *slots;    /* all of the frame's, at the start and at loop headers */
} SiteProfile;

/* The last bits of FuncProfile.argument_counts. */
enum {
    ARGC_COUNT_BITS = 30,
    ARGC_DISCARDS_BIT = 30, /* a call had ARGC_DISCARDS */
    ARGC_OTHER_BIT = 31,    /* one had unknown names, or more arguments than the set has room for */
};

typedef struct FuncProfile {
    Func *func;
    size_t size;              /* of this block, which holds all that its sites point to */
    uint32_t argument_counts; /* bit n: it was called with n */
    uint32_t microseconds;    /* of processor time, over which it was counted; 0 if unknown */
    atomic_flag is_locked;
    _Atomic(const struct ExitRecord *) exits; /* see exit_log.h */
    SiteProfile sites[];
} FuncProfile;

/* An empty profile for the function, which does not have it yet. */
FuncProfile *profile_new(Func *func);
/* Gives it to its function; or, if that has one, frees it and returns false. Thread-safe. */
bool profile_install(FuncProfile *profile);
/* Gives the function an empty profile, if it has none. Thread-safe. */
FuncProfile *profile_create(Func *func);
/* It may be NULL. */
void profile_free(FuncProfile *profile);
bool profile_mentions_stale_code(FuncProfile *profile, const StaleCode *stale);
/* A copy that holds still while the program goes on; NULL if the function has no profile. */
const FuncProfile *profile_snapshot(Arena *arena, const Func *func);

/* C code holds the lock while it reads or changes anything but the counts of runs and jumps. */
static inline bool profile_try_lock(FuncProfile *profile)
{
    return !atomic_flag_test_and_set_explicit(&profile->is_locked, memory_order_acquire);
}

void profile_lock(FuncProfile *profile);

static inline void profile_unlock(FuncProfile *profile)
{
    atomic_flag_clear_explicit(&profile->is_locked, memory_order_release);
}

/* Otherwise a site's targets are classes. */
static inline bool profile_targets_are_callees(Opcode opcode)
{
    return opcode == OP_CALL || opcode == OP_INIT_CALLABLE;
}

/* Whether profile_record has anything to note about this instruction. */
bool profile_wants(const FuncProfile *profile, const Insn *pc);
/*
 * Called before the instruction runs; runs no PHP code. After a site's first runs it only samples,
 * so its targets' counts are shares and not totals. What it misses, a side exit records later.
 */
void profile_record(Func *func, const Insn *pc, const Value *slots, const SiteProfile *site);
/* Without sampling. The caller holds the lock. */
void profile_record_now(FuncProfile *profile, const Insn *pc, const Value *slots);

/* The narrowest type of all that was seen. */
Type profile_type(const ValueProfile *seen);

static inline uint32_t target_total(const TargetProfile *profile)
{
    uint32_t total = profile->other_count;
    for (unsigned i = 0; i < PROFILE_MAX_TARGETS; i++)
        total += profile->counts[i];
    return total;
}

/* The only one that was seen, or NULL. */
static inline void *target_single(const TargetProfile *profile)
{
    return profile->targets[1] || profile->other_count ? NULL : low_address(profile->targets[0]);
}
