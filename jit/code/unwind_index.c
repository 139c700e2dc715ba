/*
 * Both unwinders search their registrations one by one, so one for each unit would make every backtrace
 * slower the more code there is, and could not be withdrawn safely under a signal handler. Instead each area
 * of the cache has one table with an entry for every granule in use. It stays sorted whatever is compiled or
 * freed, and is changed by single stores. libunwind searches it as it is; libgcc asks for descriptions
 * through a function that a program may replace.
 */
#include "jit/code/unwind_index.h"

#include "jit/code/code_cache.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <libunwind.h>
#include <pthread.h>
#include <stdlib.h>

enum { AREAS = 2 };

/* As libunwind reads it: offsets from the start of the cache. */
typedef struct Entry {
    int32_t code;
    _Atomic int32_t description;
} Entry;

typedef struct Table {
    unw_dyn_info_t info;
    const uint8_t *start;
    Entry *entries;
} Table;

struct UnwindIndex {
    pthread_mutex_t lock; /* guards the lengths of the tables */
    const Machine *machine;
    const uint8_t *general;
    Table tables[AREAS];
};

/* The engine has one cache. With more, libgcc knows the others by their general descriptions. */
static _Atomic(UnwindIndex *) latest;

static Table *table_for(UnwindIndex *index, const uint8_t *address)
{
    return &index->tables[address >= index->tables[1].start];
}

static size_t granule_in(const Table *table, const void *address)
{
    return (size_t)((const uint8_t *)address - table->start) / CODE_GRANULE;
}

#ifdef __aarch64__
typedef struct DescriptionBases {
    const void *text;
    const void *data;
    const void *function;
} DescriptionBases;

typedef const void *FindDescription(const void *address, DescriptionBases *bases);

__attribute__((visibility("default"))) FindDescription find_description __asm__("_Unwind_Find_FDE");

static FindDescription *libgcc_find_description(void)
{
    static _Atomic(FindDescription *) found;
    if (!found)
        found = (FindDescription *)dlsym(RTLD_NEXT, "_Unwind_Find_FDE");
    return found;
}

const void *find_description(const void *address, DescriptionBases *bases)
{
    enum { START_FIELD = 8 }; /* of an FDE: its code's start, from the field itself */
    UnwindIndex *index = latest;
    if (!index || (const uint8_t *)address < index->tables[0].start ||
        (const uint8_t *)address >= index->machine->code_end)
        return libgcc_find_description()(address, bases);
    const Table *table = table_for(index, address);
    int32_t offset = table->entries[granule_in(table, address)].description;
    const uint8_t *description = offset ? index->machine->code_start + offset : index->general;
    int32_t start;
    memcpy(&start, description + START_FIELD, sizeof start);
    *bases = (DescriptionBases){.function = description + START_FIELD + start};
    return description;
}
#endif

static void open_table(Table *table, const Machine *machine, const uint8_t *start, const uint8_t *end)
{
    table->start = start;
    table->entries = checked_calloc(granule_in(table, end), sizeof(Entry));
    table->info = (unw_dyn_info_t){
        .start_ip = (uintptr_t)start,
        .end_ip = (uintptr_t)end,
        .format = UNW_INFO_FORMAT_REMOTE_TABLE,
        .u.rti = {.segbase = (uintptr_t)machine->code_start, .table_data = (uintptr_t)table->entries},
    };
    _U_dyn_register(&table->info);
}

UnwindIndex *unwind_index_new(const Machine *machine, const uint8_t *general)
{
    UnwindIndex *index = checked_malloc(sizeof(UnwindIndex));
    *index = (UnwindIndex){PTHREAD_MUTEX_INITIALIZER, machine, general};
    const uint8_t *start = machine->code_start;
    const uint8_t *middle = start + (machine->code_end - start) / AREAS;
    open_table(&index->tables[0], machine, start + align_up(machine->stubs.end - start, CODE_GRANULE),
               middle);
    open_table(&index->tables[1], machine, middle, machine->code_end);
#ifdef __aarch64__
    libgcc_find_description(); /* now, since a signal handler could not look it up */
#endif
    latest = index;
    return index;
}

void unwind_index_free(UnwindIndex *index)
{
    atomic_compare_exchange_strong(&latest, &(UnwindIndex *){index}, NULL);
    for (int area = 0; area < AREAS; area++) {
        _U_dyn_cancel(&index->tables[area].info);
        free(index->tables[area].entries);
    }
    pthread_mutex_destroy(&index->lock);
    free(index);
}

/* An entry is one of the words that the length counts. */
static void extend(UnwindIndex *index, Table *table, size_t length)
{
    const uint8_t *base = index->machine->code_start;
    unw_word_t *known = &table->info.u.rti.table_len;
    pthread_mutex_lock(&index->lock);
    for (size_t i = *known; i < length; i++) {
        table->entries[i].code = (int32_t)(table->start + i * CODE_GRANULE - base);
        atomic_store_explicit(&table->entries[i].description, (int32_t)(index->general - base),
                              memory_order_relaxed);
    }
    __atomic_store_n(known, MAX(*known, length), __ATOMIC_RELEASE);
    pthread_mutex_unlock(&index->lock);
}

void unwind_index_add(UnwindIndex *index, Span code, const uint8_t *description)
{
    Table *table = table_for(index, (const uint8_t *)code.data);
    size_t end = granule_in(table, code.data + code.length - 1) + 1;
    extend(index, table, end);
    for (size_t i = granule_in(table, code.data); i < end; i++)
        atomic_store_explicit(&table->entries[i].description,
                              (int32_t)(description - index->machine->code_start), memory_order_release);
}
