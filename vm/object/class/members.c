/*
 * The members of a class by name: an open-addressed index over a list. Methods are hashed without
 * regard to case, so that a lookup never has to make a lowercase copy of the name.
 */
#include "vm/object/class/members.h"

#include "vm/value/string.h"

typedef struct MemberBucket {
    uint32_t hash;
    LowPointer member; /* zero in an empty bucket */
} MemberBucket;

/* Properties and constants share their lookup. */
_Static_assert(offsetof(Property, name) == 0 && offsetof(ClassConstant, name) == 0, "the name comes first");

void members_init(MemberTable *table, Arena *arena, uint32_t capacity)
{
    uint32_t bucket_count = 1;
    while (bucket_count < capacity * 2)
        bucket_count *= 2;
    table->items = arena_array(arena, void *, capacity);
    table->buckets = arena_array(arena, MemberBucket, bucket_count);
    table->mask = bucket_count - 1;
}

ALWAYS_INLINE uint32_t folded_hash(Span name)
{
    const uint64_t case_bits = 0x2020202020202020U;
    const char *bytes = name.data;
    size_t length = name.length;
    uint64_t hash = length;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8)
            hash = hash_combine(hash, bytes_load64(bytes + i) | case_bits);
        return (uint32_t)hash_combine(hash, bytes_load64(bytes + length - 8) | case_bits);
    }
    uint64_t word = 0;
    if (length >= 4)
        word = bytes_load32(bytes) | (uint64_t)bytes_load32(bytes + length - 4) << 32;
    else if (length)
        word = (uint8_t)bytes[0] | (uint8_t)bytes[length / 2] << 8 | (uint8_t)bytes[length - 1] << 16;
    return (uint32_t)hash_combine(hash, word | case_bits);
}

/* These two give the member's bucket, or the empty one where it would go. */

ALWAYS_INLINE MemberBucket *method_bucket(const MemberTable *table, Span name, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        MemberBucket *bucket = &table->buckets[i & table->mask];
        if (!bucket->member)
            return bucket;
        if (bucket->hash != hash)
            continue;
        const String *found = ((const Func *)low_address(bucket->member))->name;
        if (found->data == name.data || string_equal_span(found, name) ||
            span_equal_folded(string_span(found), name))
            return bucket;
    }
}

ALWAYS_INLINE MemberBucket *named_bucket(const MemberTable *table, const String *name, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        MemberBucket *bucket = &table->buckets[i & table->mask];
        if (!bucket->member ||
            (bucket->hash == hash && string_equal(*(String *const *)low_address(bucket->member), name)))
            return bucket;
    }
}

static void put(MemberTable *table, MemberBucket *bucket, uint32_t hash, const void *member)
{
    uint32_t position = bucket->member ? 0 : table->count++;
    while (bucket->member && table->items[position] != low_address(bucket->member))
        position++;
    table->items[position] = (void *)member;
    *bucket = (MemberBucket){hash, low_pointer(member)};
}

void members_put_method(MemberTable *table, Func *method)
{
    Span name = string_span(method->name);
    uint32_t hash = folded_hash(name);
    put(table, method_bucket(table, name, hash), hash, method);
}

void members_put_property(MemberTable *table, const Property *property)
{
    uint32_t hash = string_hash(property->name);
    put(table, named_bucket(table, property->name, hash), hash, property);
}

void members_put_constant(MemberTable *table, const ClassConstant *constant)
{
    uint32_t hash = string_hash(constant->name);
    put(table, named_bucket(table, constant->name, hash), hash, constant);
}

Func *class_find_method(const Class *cls, Span name)
{
    return low_address(method_bucket(&cls->methods, name, folded_hash(name))->member);
}

const Property *class_find_property(const Class *cls, String *name)
{
    return low_address(named_bucket(&cls->properties, name, string_hash(name))->member);
}

const ClassConstant *class_find_constant(const Class *cls, String *name)
{
    return low_address(named_bucket(&cls->constants, name, string_hash(name))->member);
}

const char *class_kind_name(const Class *cls)
{
    static const char *const names[] = {"class", "interface", "trait", "enum"};
    return names[cls->decl->kind];
}

const char *class_kind_title(const Class *cls)
{
    static const char *const titles[] = {"Class", "Interface", "Trait", "Enum"};
    return titles[cls->decl->kind];
}

const char *visibility_name(Modifiers modifiers)
{
    return modifiers & MOD_PRIVATE ? "private" : modifiers & MOD_PROTECTED ? "protected" : "public";
}
