/*
 * Saved profiles in memory; docs/profiles.md specifies the file. Reading a file adds it to what is
 * there, which is all that merging takes. Strings are interned, so equal ones are the same pointer.
 */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "base/vec.h"

#include <jansson.h>

typedef struct Function Function;

/* A class, or the shape of a record array. */
typedef struct Symbol {
    uint32_t id;      /* from 1 */
    const char *name; /* of a shape, its keys as JSON */
} Symbol;

typedef struct SymbolTable {
    VEC(Symbol *) all;
    Map by_name;
} SymbolTable;

/* Stands for more than one. Its id is 0. */
extern const Symbol several_symbols;

typedef struct SourceFile {
    uint32_t id;
    const char *path, *hash;
} SourceFile;

typedef struct SeenValue {
    const char *type; /* NULL if nothing was seen */
    uint32_t ways;
    const Symbol *cls, *shape; /* or NULL */
} SeenValue;

enum { USUAL_WAYS = 5, WAY_BY_REFERENCE = 2, MOST_SAVED_TARGETS = 4 };

typedef VEC(SeenValue) SeenValues;

/* One of the two is set. */
typedef struct SeenTarget {
    const Symbol *cls;
    Function *callee;
    uint64_t count;
} SeenTarget;

typedef struct Site {
    uint32_t pc, line;
    const char *op;
    uint64_t count, taken, thrown;
    uint32_t flags;
    bool has_next; /* otherwise only pc + 1 follows */
    VEC(uint32_t) next;
    SeenValues operands, slots;
    SeenValue value;
    const char *target_kind; /* "classes", "callees" or NULL */
    VEC(SeenTarget) targets; /* the commonest first */
    uint64_t other_targets;
    const Symbol *base;
} Site;

typedef struct Exit {
    uint32_t pc, line;
    const char *op, *reason;
    const char *subject, *expected, *seen; /* or NULL */
    uint64_t count;
} Exit;

typedef struct PcRange {
    uint32_t first, last;
} PcRange;

typedef struct RegionCall {
    uint32_t depth, pc;
    Function *caller, *target;
    const char *verdict;
} RegionCall;

typedef struct Region {
    uint32_t pc, generation, hot_bytes, cold_bytes, compile_us;
    VEC(PcRange) covers;
    VEC(RegionCall) calls;
} Region;

/* Sampled microseconds: in the thing itself, and with all that it called. */
typedef struct Time {
    uint64_t self, total;
} Time;

struct Function {
    uint32_t id;
    const char *name;
    const Symbol *scope;
    const SourceFile *file; /* NULL for a builtin */
    uint32_t line, end_line;
    const char *code_hash;
    VEC(const char *) source;

    bool has_profile;
    uint32_t length, argument_counts;
    uint32_t profiled_microseconds;
    VEC(Site) sites; /* by pc */
    VEC(Exit) exits;
    VEC(Region) regions;

    /* Set by profile_add_up. */
    bool is_inlined; /* in some region */
    uint64_t instructions, exit_count, code_bytes;
    Time time;
    Map line_times; /* from a line to its Time */
};

#define SAMPLE_TIERS(X) \
    X(OPTIMIZED, "optimized") \
    X(INLINED, "inlined") \
    X(PROFILING, "profiling") \
    X(INTERPRETER, "interpreter") \
    X(BUILTIN, "builtin") \
    X(ENGINE, "engine")

typedef enum SampleTier {
#define X(NAME, text) SAMPLE_##NAME,
    SAMPLE_TIERS(X)
#undef X
        SAMPLE_TIER_COUNT
} SampleTier;

extern const char *const sample_tier_names[SAMPLE_TIER_COUNT];

/* A frame that was sampled, under the frames that called it. */
typedef struct Stack {
    struct Stack *caller;
    Function *function;
    uint32_t line;
    SampleTier tier;
    uint32_t id, depth;
    Time time; /* its total is set by profile_add_up */
} Stack;

/* Zeroed at first. */
typedef struct Profile {
    Arena arena;
    Map strings;
    json_t *stats;
    SymbolTable classes, shapes;
    VEC(SourceFile *) files;
    VEC(Function *) functions;
    VEC(Stack *) stacks; /* callers first */
    Map files_by_hash, functions_by_key, stacks_by_key;

    /* Set by profile_add_up. */
    uint64_t instructions, sampled_time, tier_times[SAMPLE_TIER_COUNT];
} Profile;

/* read.c and write.c. Each gives false, with the reason in `error`, if it fails. */

bool profile_read(Profile *profile, const char *path, Text *error);
bool profile_write(const Profile *profile, const char *path, Text *error);

/* profile.c: each of these finds what the profile has already, or else adds it. */

const char *profile_intern(Profile *profile, Span text);
const Symbol *profile_symbol(Profile *profile, SymbolTable *table, const char *name);
/* Files are the same if their content is, and functions as they are for kiln.profile_in. */
const SourceFile *profile_file(Profile *profile, const char *path, const char *hash);
Function *profile_function(Profile *profile, const Function *identity);
Stack *profile_stack(Profile *profile, const Stack *identity);

/* Call it once, after the last file has been read. */
void profile_add_up(Profile *profile);
void profile_dispose(Profile *profile);

/* NULL if the instruction has not run. */
Site *function_site(const Function *function, uint32_t pc);

/* merge.c */

void merge_site(Profile *profile, Function *function, const Site *site);
void merge_exit(Profile *profile, Function *function, const Exit *exit);
void merge_region(Profile *profile, Function *function, const Region *region);
void merge_statistics(json_t *sums, json_t *more);

/* The largest number that a profile can hold. Sums stop there. */
static inline uint64_t add_counts(uint64_t a, uint64_t b)
{
    return MIN(a + b, (uint64_t)INT64_MAX);
}
