/*
 * The table of interned strings: open addressing, and nothing is ever removed. Readers take no lock.
 * A slot has some of the hash above the address, so that a search looks at few strings but the right one.
 * A writer that outgrows the table publishes a larger one, and keeps the old for readers still in it.
 */
#include "vm/value/string.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct InternTable {
    size_t mask;
    size_t count;
    struct InternTable *outgrown;
    _Atomic uint64_t slots[];
} InternTable;

enum { FIRST_TABLE_SIZE = 2048, ADDRESS_BITS = 48, TAG_BITS = 16 };

static _Atomic(InternTable *) current_table;
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t tag_of(uint32_t hash)
{
    return hash >> TAG_BITS;
}

static String *string_in(uint64_t slot)
{
    return (String *)(slot << TAG_BITS >> TAG_BITS); // NOLINT(performance-no-int-to-ptr)
}

static String *find(Span bytes, uint32_t hash)
{
    if (bytes.length <= 1)
        return bytes.length ? string_of_byte((unsigned char)bytes.data[0]) : string_empty();
    InternTable *table = atomic_load_explicit(&current_table, memory_order_acquire);
    if (!table)
        return NULL;
    for (size_t at = hash;; at++) {
        uint64_t slot = atomic_load_explicit(&table->slots[at & table->mask], memory_order_acquire);
        if (!slot || (slot >> ADDRESS_BITS == tag_of(hash) && string_equal_span(string_in(slot), bytes)))
            return string_in(slot);
    }
}

static void insert(InternTable *table, String *string)
{
    size_t at = string->hash;
    while (atomic_load_explicit(&table->slots[at & table->mask], memory_order_relaxed))
        at++;
    atomic_store_explicit(&table->slots[at & table->mask],
                          tag_of(string->hash) << ADDRESS_BITS | (uintptr_t)string, memory_order_release);
    table->count++;
}

static InternTable *table_with_room(void)
{
    InternTable *old = atomic_load_explicit(&current_table, memory_order_relaxed);
    if (old && old->count < old->mask / 2)
        return old;
    size_t size = old ? (old->mask + 1) * 4 : FIRST_TABLE_SIZE;
    InternTable *table = checked_calloc(1, sizeof(InternTable) + size * sizeof(table->slots[0]));
    table->mask = size - 1;
    table->outgrown = old;
    for (size_t i = 0; old && i <= old->mask; i++) {
        String *string = string_in(atomic_load_explicit(&old->slots[i], memory_order_relaxed));
        if (string)
            insert(table, string);
    }
    atomic_store_explicit(&current_table, table, memory_order_release);
    return table;
}

static bool is_ascii(Span bytes)
{
    unsigned char seen = 0;
    for (size_t i = 0; i < bytes.length; i++)
        seen |= (unsigned char)bytes.data[i];
    return seen < 0x80;
}

static String *new_interned(Span bytes, uint32_t hash)
{
    if (bytes.length > STRING_MAX_LENGTH)
        panic("cannot intern a string longer than 4 GB");
    String *string = low_alloc_preferred(align_up(bytes.length + STRING_OVERHEAD, 8));
    string->header =
        (Counted){UNCOUNTED, HEAP_STRING, 0, STRING_INTERNED | (is_ascii(bytes) ? STRING_VALID_UTF8 : 0)};
    string->length = (uint32_t)bytes.length;
    string->hash = hash;
    memcpy(string->data, bytes.data, bytes.length);
    return string;
}

String *string_intern(Span bytes)
{
    uint32_t hash = bytes_hash(bytes);
    String *string = find(bytes, hash);
    if (string)
        return string;
    pthread_mutex_lock(&writer_lock);
    string = find(bytes, hash);
    if (!string) {
        string = new_interned(bytes, hash);
        insert(table_with_room(), string);
    }
    pthread_mutex_unlock(&writer_lock);
    return string;
}

String *string_intern_lower(Span bytes)
{
    char nearby[256];
    nearby[0] = '\0';
    char *lower = bytes.length <= sizeof(nearby) ? nearby : checked_malloc(bytes.length);
    for (size_t i = 0; i < bytes.length; i++)
        lower[i] = ascii_lower(bytes.data[i]);
    String *string = string_intern((Span){lower, bytes.length});
    if (lower != nearby)
        free(lower);
    return string;
}

String *string_find_interned(const String *string)
{
    return string_is_interned(string) ? (String *)string : find(string_span(string), string_hash(string));
}

String *string_find_interned_span(Span bytes)
{
    return find(bytes, bytes_hash(bytes));
}

String *string_intern_into(_Atomic(String *) *cache, const char *text, size_t length)
{
    String *string = string_intern((Span){text, length});
    atomic_store_explicit(cache, string, memory_order_release);
    return string;
}
