/*
 * A saved profile in memory. It names things where a live profile points at them, so it can be read
 * before any code is loaded. Functions are matched with it as they first run, and get their profiles
 * later, when the classes and callees that those mention are loaded too.
 */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "base/vec.h"
#include "profiling/dump/format.h"

/* In place of each LowPointer to a class, shape or callee it has the DumpId plus one. */
typedef struct SavedSite {
    uint32_t pc, slot_count;
    bool targets_are_callees;
    SiteProfile profile; /* without parts */
    ValueProfile values[SITE_VALUE_COUNT];
    ValueProfile *slots;
    TargetProfile *targets;
} SavedSite;

typedef struct SavedFunction {
    Span name;
    DumpId scope; /* or zero */
    bool is_builtin;
    _Atomic(Func *) func; /* once matched */
    atomic_bool is_taken; /* by the one thread that will apply it */
    uint32_t argument_counts, microseconds, site_count;
    SavedSite *sites; /* NULL if it has no profile, or has handed it over */
    Arena arena;      /* of its sites */
} SavedFunction;

typedef struct SavedShape {
    Span *keys;
    uint32_t count;
} SavedShape;

typedef struct SavedProfile {
    Arena arena;
    VEC(uint64_t) file_hashes; /* these four by DumpId minus one */
    VEC(Span) class_names;
    VEC(SavedShape) shapes;
    VEC(SavedFunction *) functions;
    Map functions_by_key;
} SavedProfile;

/* NULL, with the reason in `error`, if the file cannot be read or is not whole. */
SavedProfile *saved_profile_read(const char *path, Text *error);
void saved_profile_free(SavedProfile *saved);

/* What tells one function from all others, wherever its file lies. */
uint64_t saved_function_key(uint64_t file_hash, uint32_t line, uint64_t code_hash, Span name);

/* The entry for this function, if there is one and no other function has taken it. Thread-safe. */
SavedFunction *saved_profile_match(const SavedProfile *saved, Func *func);
/*
 * Gives a matched function its saved profile, unless it has begun one of its own. What is not loaded
 * yet is left out, to be learned by a side exit. True if the function has a profile from it.
 */
bool saved_profile_apply(const SavedProfile *saved, SavedFunction *function);
