/*
 * What a function did while it ran as a profiling translation.
 *
 * Steps count without a lock, and a sample is dropped while another thread holds the profile's,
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

static inline bool call_may_warn(const Insn *call, const Func *callee)
{
    bool uses_result = insn_has_callee(call) && !call_mode_discards(call->mode);
    return callee->decl->flags & (FUNC_DEPRECATED | (uses_result ? 0 : FUNC_NO_DISCARD));
}

/* What a site may record, besides counts. It has room only for the parts that its instruction needs. */
typedef enum SitePart {
    /* The four operands come first: each before it ran; of a local that it assigns, the old value. */
    /* The element or property that it reached (UNDEF if missing), or the quotient of two integers. */
    PART_SUBJECT = OPERANDS_PER_INSN,
    SITE_VALUE_COUNT,
    PART_TARGETS = SITE_VALUE_COUNT, /* where the opcode has a receiver or a callee */
    PART_SLOTS,                      /* all of the frame's, at the start and at loop headers */
} SitePart;

/* Of one instruction. */
typedef struct SiteProfile {
    uint32_t count;
    uint32_t taken; /* jumps to its target */
    uint32_t thrown;
    uint16_t version; /* changes whenever the site shows something new */
    SiteFlags flags;
    uint8_t parts;         /* a bit for each SitePart that it has */
    uint32_t parts_offset; /* from the site to those, which lie in their order */
} SiteProfile;

/* NULL if it has no such part. */
static inline void *site_part(const SiteProfile *site, SitePart part)
{
    size_t offset = site->parts_offset;
    for (unsigned before = site->parts & ((1U << part) - 1); before; before &= before - 1)
        offset += before == 1U << PART_TARGETS ? sizeof(TargetProfile) : sizeof(ValueProfile);
    return site->parts & 1U << part ? (char *)site + offset : NULL;
}

/* Of an operand or the subject; empty if the site does not record that. */
const ValueProfile *site_value(const SiteProfile *site, SitePart part);

static inline const ValueProfile *site_subject(const SiteProfile *site)
{
    return site_value(site, PART_SUBJECT);
}

static inline TargetProfile *site_targets(const SiteProfile *site)
{
    return site_part(site, PART_TARGETS);
}

static inline ValueProfile *site_slots(const SiteProfile *site)
{
    return site_part(site, PART_SLOTS);
}

/* The last bits of FuncProfile.argument_counts. */
enum {
    ARGC_COUNT_BITS = 30,
    ARGC_DISCARDS_BIT = 30, /* a call had ARGC_DISCARDS */
    ARGC_OTHER_BIT = 31,    /* one had unknown names, or more arguments than the set has room for */
};

typedef struct FuncProfile {
    Func *func;
    size_t size;              /* of this block, which holds its sites' parts too */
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
/* Zero for NULL. */
uint64_t profile_instructions_run(const FuncProfile *profile);
/* A copy that holds still while the program goes on; NULL if the function has no profile. */
FuncProfile *profile_snapshot(Arena *arena, const Func *func);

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

/* Whether a profile notes what this operand holds before the instruction runs. */
bool profile_notes_operand(const FuncDecl *decl, const Insn *pc, unsigned position);
/*
 * Called before the instruction runs, with the lock held; runs no PHP code. After a site's first runs it is
 * called only for samples, so targets' counts are shares and not totals. What those miss, a side exit
 * records later.
 */
void profile_record(FuncProfile *profile, const Insn *pc, const Value *slots);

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
