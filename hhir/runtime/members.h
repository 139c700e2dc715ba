/* Caches for sites that see many classes, or whose member's name is computed. */
#pragma once

#include "vm/object/property.h"

typedef enum MemberUse {
    MEMBER_METHOD,
    MEMBER_STATIC_METHOD,
    MEMBER_CONSTANT,
    MEMBER_STATIC_READ,
    MEMBER_STATIC_WRITE,
    MEMBER_READ,
    MEMBER_WRITE
} MemberUse;

enum { MEMBER_CACHE_BITS = 7, MEMBER_HASH_MULTIPLIER = 0x61C88647 };

/*
 * By a hash of the class, and of the name if that is computed: words of (answer << 32 | class).
 * The answer is a method's Func; a constant's position plus one; a static property's cell; or the byte offset
 * of a property. For a write, the property is like the model, or untyped if there is none.
 */
typedef struct MemberCache {
    _Atomic uint64_t entries[1 << MEMBER_CACHE_BITS];
    String *name; /* NULL if it is computed */
    Accessor accessor;
    MemberUse use;
    const Property *model;    /* whose type the site checks */
    bool creates;             /* a dynamic property that is missing */
    struct MemberCache *next; /* of the same translation */
} MemberCache;

/* Empties this cache and the next ones, while threads use them. */
void member_caches_clear(MemberCache *first);

/* For LookUpMember: fills the entry and gives the answer, or zero if the member is not that plain. */
uint64_t member_cache_miss(MemberCache *cache, const Class *cls);

/* These give NULL where only the slow path can tell. */
Func *member_find_method(MemberCache *cache, const Object *object, String *name);
/* Of an array that holds an object and the name of a method. */
Func *member_find_method_of_pair(MemberCache *cache, const Array *array);
/* As callable_borrow, but it also finds the methods that only the cache's scope sees. */
bool member_borrow_callable(MemberCache *cache, Callable *out, Value value);
/* A declared or a dynamic property. For a read of a missing one, a Value that is UNDEF. */
Value *member_find_property(MemberCache *cache, Object *object, String *name);
/* The same, but it may add a dynamic property. It gives a typed one only if that accepts `assigned` as it is.
 */
Value *member_find_property_to_write(MemberCache *cache, Object *object, String *name, Value assigned);
/* The value, which is UNDEF until it has been evaluated, and also where only the slow path can tell. */
const Value *member_find_constant(MemberCache *cache, const Class *cls);
/* The cell of a static property; likewise. */
const Value *member_find_static(MemberCache *cache, const Class *cls);
