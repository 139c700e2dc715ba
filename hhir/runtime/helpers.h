/* The runtime functions that compiled code calls, other than slow paths and builtins. */
#pragma once

#include "vm/interp/exec.h"
#include "vm/object/property.h"

typedef enum HelperId {
#define HELPER(NAME, ...) HELPER_##NAME,
#include "hhir/runtime/helpers.def"
#undef HELPER
    HELPER_COUNT
} HelperId;

typedef enum HelperEffect {
    HELPER_IS_PURE,
    HELPER_ALLOCATES,    /* or changes counts, but nothing that a load could see */
    HELPER_WRITES_PLACE, /* the one that it is given, and an array in it */
} HelperEffect;

typedef struct HelperInfo {
    const char *name;
    void (*function)(void);
    const char *parameters;
    char result;
    HelperEffect effect;
} HelperInfo;

extern const HelperInfo helper_info[HELPER_COUNT];

typedef enum MemberUse { MEMBER_METHOD, MEMBER_READ, MEMBER_WRITE } MemberUse;

enum { MEMBER_CACHE_BITS = 6 };

/*
 * For a site that sees many classes: by a hash of the class, words of (answer << 32 | class).
 * The answer is a method's Func, or the byte offset of a property; for a write, an untyped one.
 */
typedef struct MemberCache {
    _Atomic uint64_t entries[1 << MEMBER_CACHE_BITS];
    String *name;
    Accessor accessor;
    MemberUse use;
} MemberCache;

enum { MEMBER_HASH_MULTIPLIER = 0x61C88647 };

/* Fills the entry and gives the answer, or zero if the member is not that plain. */
uint64_t member_cache_miss(MemberCache *cache, const Class *cls);

/* counted_destroy, and whether an exception is pending afterwards. */
bool helper_destroy(Counted *block);
/* place_assign. */
ExecResult helper_assign(Value value, Value *place);
/* Takes a packed list, and gives a sole-owned one with another element, which is garbage. */
Array *helper_extend(Array *list);
/* Of two strings that have the same length. */
bool helper_same_bytes(const String *a, const String *b);
