/* The table of names. Readers take no lock: a table only gains entries, and an outgrown one is kept. */
#include "vm/request/name.h"

#include "base/arena.h"
#include "vm/builtin/registry.h"
#include "vm/heap/heap.h"
#include "vm/object/class.h"
#include "vm/value/string.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct NameTable {
    uint32_t mask, count;
    _Atomic(Name *) buckets[];
} NameTable;

enum { FIRST_CAPACITY = 256, SHORT_KEY = 256 };

static _Atomic(NameTable *) tables[NAME_KIND_COUNT];
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;
static Arena records;

/* Names with a namespace are long, so this goes by blocks, the last of which may overlap. `to` holds at least
 * one. */
static void copy_in_lower_case(char *to, const char *from, size_t length)
{
    typedef uint8_t Block __attribute__((vector_size(8)));
    if (length < sizeof(Block)) {
        /* One store, since the hash would wait for single bytes to reach the cache. */
        uint64_t word = 0;
        while (length--)
            word = word << 8 | (unsigned char)ascii_lower(from[length]);
        memcpy(to, &word, sizeof(word));
        return;
    }
    for (size_t next = 0; next < length; next += sizeof(Block)) {
        size_t at = MIN(next, length - sizeof(Block));
        Block block = (Block)bytes_load64(from + at);
        block |= (Block)(block - 'A' < 26) & 0x20;
        memcpy(to + at, &block, sizeof(block));
    }
}

/* The key of `text`, in `key` if it differs: all in lower case, or, of a constant, only the namespace. */
static Span fold_key(NameKind kind, Span text, char *key)
{
    if (text.length && text.data[0] == '\\')
        text = (Span){text.data + 1, text.length - 1};
    size_t folded = text.length;
    if (kind == NAME_CONSTANT) {
        const char *separator = memrchr(text.data, '\\', text.length);
        folded = separator ? (size_t)(separator - text.data) : 0;
    }
    size_t first_upper = 0;
    while (first_upper < folded && (unsigned char)(text.data[first_upper] - 'A') >= 26)
        first_upper++;
    if (first_upper == folded)
        return text;
    copy_in_lower_case(key, text.data, folded);
    bytes_copy(key + folded, text.data + folded, text.length - folded);
    return (Span){key, text.length};
}

static Name *find_key(NameKind kind, Span key)
{
    NameTable *table = atomic_load_explicit(&tables[kind], memory_order_acquire);
    if (!table)
        return NULL;
    uint32_t hash = bytes_hash(key);
    for (uint32_t bucket = hash;; bucket++) {
        Name *name = atomic_load_explicit(&table->buckets[bucket & table->mask], memory_order_acquire);
        if (!name || (name->key->hash == hash && string_equal_span(name->key, key)))
            return name;
    }
}

static void insert(NameTable *table, Name *name)
{
    uint32_t bucket = name->key->hash;
    while (table->buckets[bucket & table->mask])
        bucket++;
    atomic_store_explicit(&table->buckets[bucket & table->mask], name, memory_order_release);
    table->count++;
}

static NameTable *table_with_room(NameKind kind)
{
    NameTable *old = tables[kind];
    if (old && old->count < old->mask / 2)
        return old;
    uint32_t capacity = old ? (old->mask + 1) * 2 : FIRST_CAPACITY;
    NameTable *table = arena_alloc(&records, sizeof(NameTable) + capacity * sizeof(Name *));
    table->mask = capacity - 1;
    for (uint32_t i = 0; old && i <= old->mask; i++) {
        if (old->buckets[i])
            insert(table, old->buckets[i]);
    }
    tables[kind] = table;
    return table;
}

static Name *add_key(NameKind kind, Span key, int32_t builtin)
{
    pthread_mutex_lock(&writer_lock);
    Name *name = find_key(kind, key);
    if (!name) {
        name = low_alloc(sizeof(Name));
        *name = (Name){
            .key = string_intern(key),
            .kind = kind,
            .cell = cell_reserve(kind == NAME_CONSTANT ? sizeof(Value) : sizeof(void *)),
            .is_builtin = builtin != NO_BUILTIN,
            .builtin_index = (uint32_t)builtin,
        };
        insert(table_with_room(kind), name);
    }
    pthread_mutex_unlock(&writer_lock);
    return name;
}

static Name *look_up(NameKind kind, Span text, bool always_adds)
{
    char short_key[SHORT_KEY];
    char *buffer = text.length <= SHORT_KEY ? short_key : checked_malloc(text.length);
    Span key = fold_key(kind, text, buffer);
    Name *name = find_key(kind, key);
    if (!name) {
        int32_t builtin = builtin_find(kind, key);
        if (always_adds || builtin != NO_BUILTIN)
            name = add_key(kind, key, builtin);
    }
    if (buffer != short_key)
        free(buffer);
    return name;
}

Name *name_intern(NameKind kind, Span text)
{
    return look_up(kind, text, true);
}

Name *name_find(NameKind kind, Span text)
{
    return look_up(kind, text, false);
}

Name *name_find_string(NameKind kind, const String *text)
{
    /* Words of (Name << 32 | interned spelling), by the spelling's hash. */
    static _Atomic uint64_t recent[1 << 13];
    _Atomic uint64_t *entry = &recent[(string_hash(text) + kind) % COUNT_OF(recent)];
    uint64_t word = atomic_load_explicit(entry, memory_order_acquire);
    Name *name = low_address((LowPointer)(word >> 32));
    if (LIKELY(name && string_equal(low_address((LowPointer)word), text) && name->kind == kind))
        return name;
    name = name_find(kind, string_span(text));
    const String *spelling = name ? string_find_interned(text) : NULL;
    if (spelling && (uintptr_t)spelling <= INT32_MAX)
        atomic_store_explicit(entry, (uint64_t)low_pointer(name) << 32 | low_pointer(spelling),
                              memory_order_release);
    return name;
}

const void *name_builtin_meaning(const Name *name)
{
    if (!name->is_builtin || name->kind == NAME_CONSTANT)
        return NULL;
    if (name->kind == NAME_FUNCTION)
        return func_for_scope(builtin_function_decl(name->builtin_index), NULL);
    return class_link_builtin(builtin_class_decl(name->builtin_index));
}

static void *fill_cell(const Name *name, void *meaning)
{
    cell_touch(name->cell, sizeof(void *));
    return *(void **)cell_address(name->cell) = meaning;
}

void *name_load_builtin(const Name *name)
{
    return fill_cell(name, (void *)name_builtin_meaning(name));
}

void name_define(Name *name, void *meaning)
{
    if (atomic_load_explicit(&name->last_meaning, memory_order_relaxed) != meaning)
        name->last_meaning = meaning;
    fill_cell(name, meaning);
}

void names_forget_meanings(bool (*is_forgotten)(const void *meaning, const void *data), const void *data)
{
    for (NameKind kind = NAME_FUNCTION; kind <= NAME_CLASS; kind++) {
        const NameTable *table = tables[kind];
        for (uint32_t i = 0; table && i <= table->mask; i++) {
            Name *name = table->buckets[i];
            const void *meaning = name ? name->last_meaning : NULL;
            if (meaning && is_forgotten(meaning, data))
                atomic_compare_exchange_strong(&name->last_meaning, &meaning, NULL);
        }
    }
}
