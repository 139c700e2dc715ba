/* The tables of names. Readers take no lock. A name lasts as long as its key; see vm/value/intern.h. */
#include "vm/request/name.h"

#include "vm/builtin/registry.h"
#include "vm/heap/heap.h"
#include "vm/object/class.h"
#include "vm/request/stale_code.h"
#include "vm/value/shared_set.h"

#include <pthread.h>
#include <stdlib.h>

enum { SHORT_KEY = 256 };

static SharedSet tables[NAME_KIND_COUNT];
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;
/* Words of (Name << 32 | interned spelling), by the spelling's hash. Neither is of a string that is aging. */
static _Atomic uint64_t recent[1 << 13];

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

static bool has_key(const void *name, Span key)
{
    const String *own = ((const Name *)name)->key;
    return string_equal_span(own, key) && string_refresh(own);
}

static uint32_t hash_of(const void *name)
{
    return ((const Name *)name)->key->hash;
}

static Name *find_key(NameKind kind, Span key)
{
    return shared_set_find(&tables[kind], bytes_hash(key), has_key, key);
}

static size_t cell_size(NameKind kind)
{
    return kind == NAME_CONSTANT ? sizeof(Value) : sizeof(void *);
}

static Name *add_key(NameKind kind, Span key, int32_t builtin)
{
    pthread_mutex_lock(&writer_lock);
    Name *name = find_key(kind, key);
    if (!name) {
        name = low_alloc(sizeof(Name));
        *name = (Name){
            .key = builtin == NO_BUILTIN ? string_intern_briefly(key) : string_intern(key),
            .kind = kind,
            .cell = cell_reserve(cell_size(kind)),
            .is_builtin = builtin != NO_BUILTIN,
            .builtin_index = (uint32_t)builtin,
        };
        shared_set_add(&tables[kind], name, hash_of);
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

Name *name_intern_briefly(NameKind kind, Span text)
{
    return look_up(kind, text, true);
}

Name *name_intern_for(StringHolder *holder, NameKind kind, Span text)
{
    Name *name = name_intern_briefly(kind, text);
    string_hold(holder, name->key);
    return name;
}

Name *name_intern(NameKind kind, Span text)
{
    Name *name = name_intern_briefly(kind, text);
    string_intern(string_span(name->key));
    return name;
}

Name *name_find(NameKind kind, Span text)
{
    return look_up(kind, text, false);
}

Name *name_find_string(NameKind kind, const String *text)
{
    _Atomic uint64_t *entry = &recent[(string_hash(text) + kind) % COUNT_OF(recent)];
    uint64_t word = atomic_load_explicit(entry, memory_order_acquire);
    Name *name = low_address((LowPointer)(word >> 32));
    if (LIKELY(name && string_equal(low_address((LowPointer)word), text) && name->kind == kind))
        return name;
    name = name_find(kind, string_span(text));
    const String *spelling = name ? string_find_interned(text) : NULL;
    if (spelling && (uintptr_t)spelling <= INT32_MAX) {
        *entry = (uint64_t)low_pointer(name) << 32 | low_pointer(spelling);
        /* They may have aged just now, and names_forget_aging may have passed this entry already. */
        string_refresh(name->key);
        string_refresh(spelling);
    }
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

/* Stale code */

void names_forget_aging(void)
{
    for (size_t i = 0; i < COUNT_OF(recent); i++) {
        uint64_t word = recent[i];
        const Name *name = low_address((LowPointer)(word >> 32));
        if (name && (string_is_aging(name->key) || string_is_aging(low_address((LowPointer)word))))
            recent[i] = 0;
    }
}

static void detach_if_stale(Name *name, StaleCode *stale)
{
    const void *meaning = name->last_meaning;
    if (meaning && stale_code_has(stale, meaning))
        atomic_compare_exchange_strong(&name->last_meaning, &meaning, NULL);
    if (string_is_dead(name->key)) {
        shared_set_remove(&tables[name->kind], name, hash_of(name));
        vec_push(NULL, &stale->names, name);
    }
}

void names_detach_stale(StaleCode *stale)
{
    pthread_mutex_lock(&writer_lock);
    for (SharedSet *table = tables; table < tables + NAME_KIND_COUNT; table++) {
        size_t position = 0;
        for (Name *name; (name = shared_set_next(table, &position));)
            detach_if_stale(name, stale);
        shared_set_take_replaced(table, &stale->dead.tables);
    }
    pthread_mutex_unlock(&writer_lock);
}

void name_free(Name *name)
{
    cell_release(name->cell, cell_size(name->kind));
    low_free(name);
}
