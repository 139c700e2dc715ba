/*
 * The file is the hot area followed by the cold area. Each is as large as the limit, since either may
 * come to hold all the code, unless the target's jumps do not reach so far; then code whose own area is
 * full goes to the other. The hot area starts with the unwind data and the stubs.
 */
#include "jit/code/code_cache.h"

#include "arm64/arm64.h"
#include "jit/code/granules.h"
#include "jit/code/unwind.h"
#include "x64/x64.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25 /* Linux 6.1 has it, but not yet the C library's headers */
#endif

enum { HUGE_PAGE = 2 << 20, FURTHEST_FROM_ENGINE = 1 << 30 };

typedef enum AreaId { AREA_HOT, AREA_COLD, AREA_COUNT } AreaId;

typedef struct CodeStore {
    pthread_mutex_t lock; /* guards `areas`, and changes to `used_bytes` */
    Granules areas[AREA_COUNT];
    _Atomic size_t used_bytes;
    size_t limit;
    size_t area_size;
    int file; /* -1 once the cache is anonymous */
    uint8_t *writable;
    size_t tables_size; /* of the mapping that has the owners and the bits of `areas` */
    UnwindRegistration *unwind;
} CodeStore;

const Target *code_native_target(void)
{
#ifdef __aarch64__
    return arm64_target();
#else
    return x64_target();
#endif
}

static size_t granules_in(size_t bytes)
{
    return (bytes + CODE_GRANULE - 1) / CODE_GRANULE;
}

static uint8_t *code_start(const CodeCache *cache)
{
    return (uint8_t *)cache->machine.code_start;
}

/* Below the engine's own code there is seldom anything, and calls into the engine are then direct. */
static void *map_near_engine(int file, size_t size)
{
    uintptr_t top = (uintptr_t)map_near_engine & ~(uintptr_t)(HUGE_PAGE - 1);
    for (size_t gap = HUGE_PAGE; gap <= FURTHEST_FROM_ENGINE && gap + size < top; gap *= 2) {
        void *wanted = (void *)(top - gap - size);
        void *code = mmap(wanted, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED_NOREPLACE, file, 0);
        if (code == wanted)
            return code;
        if (code != MAP_FAILED) /* before Linux 4.17 the address is a mere hint */
            munmap(code, size);
    }
    return mmap(NULL, size, PROT_READ | PROT_EXEC, MAP_SHARED, file, 0);
}

static int open_file(size_t size)
{
    int file = memfd_create("kiln-code", MFD_CLOEXEC);
    if (file >= 0 && ftruncate(file, (off_t)size) != 0) {
        close(file);
        return -1;
    }
    return file;
}

static void *mapped(void *address)
{
    return address == MAP_FAILED ? NULL : address;
}

static bool map_memory(CodeCache *cache)
{
    CodeStore *store = cache->store;
    store->file = open_file(cache->size);
    if (store->file < 0)
        return false;
    size_t granule_count = cache->size / CODE_GRANULE;
    store->tables_size = granule_count * sizeof(void *) + granule_count / 8;
    cache->machine.code_start = mapped(map_near_engine(store->file, cache->size));
    store->writable = mapped(mmap(NULL, cache->size, PROT_READ | PROT_WRITE, MAP_SHARED, store->file, 0));
    cache->owners = mapped(mmap(NULL, store->tables_size, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (!cache->machine.code_start || !store->writable || !cache->owners)
        return false;
    madvise(cache->owners, store->tables_size, MADV_NOHUGEPAGE); /* a small program touches a page or two */
    cache->machine.code_end = cache->machine.code_start + cache->size;
    uint64_t *bits = (uint64_t *)(cache->owners + granule_count);
    for (AreaId area = 0; area < AREA_COUNT; area++)
        store->areas[area] =
            (Granules){bits + area * granule_count / AREA_COUNT / 64, granule_count / AREA_COUNT};
    return true;
}

static CodeSpace space_at(const CodeCache *cache, size_t offset, size_t size)
{
    return (CodeSpace){cache->machine.code_start + offset, cache->store->writable + offset, size};
}

/* Cleans the data cache and invalidates the instruction caches, where the machine needs that. */
static void flush(CodeSpace space)
{
    __builtin___clear_cache((char *)space.start, (char *)space.start + space.size);
}

/* A core may have fetched what was there before, so each that runs this process must drop its pipeline. */
static void synchronize_cores(const CodeCache *cache)
{
    if (cache->machine.target->needs_core_synchronization &&
        syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) != 0)
        panic("cannot synchronize the cores: %s", strerror(errno));
}

/* A forked child stays registered. */
static bool register_for_synchronizing(const Target *target)
{
    return !target->needs_core_synchronization ||
           syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) == 0;
}

static void write_shared_code(CodeCache *cache, ExitHandler *exit_handler)
{
    Machine *machine = &cache->machine;
    CodeSpace stubs = space_at(cache, UNWIND_DATA_SIZE, machine->target->stubs_size);
    machine->stubs = machine->target->write_stubs(stubs, exit_handler);
    flush(stubs);
    synchronize_cores(cache);
    size_t first;
    granules_take(&cache->store->areas[AREA_HOT], granules_in(machine->stubs.end - machine->code_start),
                  &first);
    cache->store->unwind = unwind_register(machine, space_at(cache, 0, UNWIND_DATA_SIZE));
}

CodeCache *code_cache_new(const Target *target, size_t limit, ExitHandler *exit_handler)
{
    CodeCache *cache = checked_calloc(1, sizeof(CodeCache));
    CodeStore *store = cache->store = checked_calloc(1, sizeof(CodeStore));
    pthread_mutex_init(&store->lock, NULL);
    store->limit = MIN(limit, target->largest_code_range);
    store->area_size = MIN(align_up(store->limit + UNWIND_DATA_SIZE + target->stubs_size, HUGE_PAGE),
                           target->largest_code_range / AREA_COUNT);
    cache->size = AREA_COUNT * store->area_size;
    cache->machine.target = target;
    if (!register_for_synchronizing(target) || !map_memory(cache)) {
        int reason = errno;
        code_cache_free(cache);
        errno = reason;
        return NULL;
    }
    write_shared_code(cache, exit_handler);
    return cache;
}

void code_cache_free(CodeCache *cache)
{
    CodeStore *store = cache->store;
    if (store->unwind)
        unwind_unregister(store->unwind);
    if (cache->machine.code_start)
        munmap(code_start(cache), cache->size);
    if (store->writable)
        munmap(store->writable, cache->size);
    if (cache->owners)
        munmap(cache->owners, store->tables_size);
    if (store->file >= 0)
        close(store->file);
    pthread_mutex_destroy(&store->lock);
    free(store);
    free(cache);
}

/* An empty range needs no place. */
static bool take(CodeStore *store, AreaId area, size_t length, size_t *offset)
{
    size_t first = 0;
    if (length && !granules_take(&store->areas[area], length, &first))
        return false;
    *offset = area * store->area_size + first * CODE_GRANULE;
    return true;
}

/* Lengths in granules, and offsets in bytes. */
typedef struct Reservation {
    size_t hot_length;
    size_t cold_length;
    size_t hot_at;
    size_t cold_at;
} Reservation;

static bool take_split(CodeStore *store, Reservation *room)
{
    if (!take(store, AREA_HOT, room->hot_length, &room->hot_at))
        return false;
    if (take(store, AREA_COLD, room->cold_length, &room->cold_at))
        return true;
    granules_give_back(&store->areas[AREA_HOT], room->hot_at / CODE_GRANULE, room->hot_length);
    return false;
}

static bool take_whole(CodeStore *store, AreaId area, Reservation *room)
{
    if (!take(store, area, room->hot_length + room->cold_length, &room->hot_at))
        return false;
    room->cold_at = room->hot_at + room->hot_length * CODE_GRANULE;
    return true;
}

static bool reserve(CodeStore *store, CodePlacement placement, Reservation *room)
{
    size_t bytes = (room->hot_length + room->cold_length) * CODE_GRANULE;
    if (store->used_bytes + bytes > store->limit)
        return false;
    if (!(placement == CODE_SPLIT && take_split(store, room)) && !take_whole(store, AREA_COLD, room) &&
        !take_whole(store, AREA_HOT, room))
        return false;
    store->used_bytes += bytes;
    return true;
}

static void set_owner(CodeCache *cache, CodeRange range, void *owner)
{
    size_t first = (size_t)(range.start - cache->machine.code_start) / CODE_GRANULE;
    for (size_t i = 0; i < granules_in(range.size); i++)
        atomic_store_explicit(&cache->owners[first + i], owner, memory_order_release);
}

bool code_cache_compile(CodeCache *cache, Vunit *unit, const CompileOptions *options, CodePlacement placement,
                        void *owner, CompiledCode *code)
{
    Assembly *assembly = vasm_compile(unit, &cache->machine, options ? options : &(CompileOptions){0});
    AssemblySize size = vasm_assembly_size(assembly);
    Span cold_code = {NULL, size.cold - size.data};
    size_t unwind_at = align_up(size.cold, sizeof(uint64_t));
    uint32_t unwind_size = unwind_unit_size(cache->machine.target, size.epilogues);
    if (unwind_size)
        size.cold = unwind_at + unwind_size;
    Reservation room = {granules_in(size.hot), granules_in(size.cold)};
    pthread_mutex_lock(&cache->store->lock);
    bool has_room = reserve(cache->store, placement, &room);
    pthread_mutex_unlock(&cache->store->lock);
    if (!has_room)
        return false;
    CodeSpace hot = space_at(cache, room.hot_at, size.hot);
    CodeSpace cold = space_at(cache, room.cold_at, size.cold);
    *code = (CompiledCode){hot.start,
                           {hot.start, size.hot},
                           {cold.start, size.cold},
                           size.cold - cold_code.length,
                           vasm_link(assembly, hot, cold)};
    cold_code.data = (const char *)cold.start;
    unwind_add_unit(cache->store->unwind, (Span){(const char *)hot.start, hot.size}, cold_code,
                    space_at(cache, room.cold_at + unwind_at, unwind_size));
    flush(hot);
    flush(cold);
    synchronize_cores(cache);
    set_owner(cache, code->hot, owner);
    set_owner(cache, code->cold, owner);
    return true;
}

/* Gives the system back the pages around a freed range that now hold no code. */
static void drop_empty_pages(CodeStore *store, AreaId area, size_t start, size_t end)
{
    size_t page = (size_t)getpagesize();
    const Granules *granules = &store->areas[area];
    size_t first = start & ~(page - 1);
    size_t last = align_up(end, page);
    if (!granules_are_free(granules, first / CODE_GRANULE, page / CODE_GRANULE))
        first += page;
    if (!granules_are_free(granules, (last - page) / CODE_GRANULE, page / CODE_GRANULE))
        last -= page;
    if (first < last)
        madvise(store->writable + area * store->area_size + first, last - first, MADV_REMOVE);
}

/*
 * Before version 8.1, QEMU ignores cache maintenance, and sees no write through another mapping, so it
 * would go on running what was freed. It forgets the code of a page that becomes writable.
 */
static void forget_emulated_code(const CodeCache *cache, size_t offset, size_t size)
{
#ifdef KILN_EMULATED
    size_t first = offset & ~((size_t)getpagesize() - 1);
    mprotect(code_start(cache) + first, offset + size - first, PROT_READ | PROT_WRITE | PROT_EXEC);
    mprotect(code_start(cache) + first, offset + size - first, PROT_READ | PROT_EXEC);
#endif
}

static void release_range(CodeCache *cache, CodeRange range)
{
    if (!range.size)
        return;
    CodeStore *store = cache->store;
    size_t offset = (size_t)(range.start - cache->machine.code_start);
    set_owner(cache, range, NULL);
    memset(store->writable + offset, cache->machine.target->trap_byte, range.size);
    forget_emulated_code(cache, offset, range.size);
    AreaId area = offset < store->area_size ? AREA_HOT : AREA_COLD;
    size_t start = offset - area * store->area_size;
    pthread_mutex_lock(&store->lock);
    granules_give_back(&store->areas[area], start / CODE_GRANULE, granules_in(range.size));
    store->used_bytes -= granules_in(range.size) * CODE_GRANULE;
    if (area == AREA_COLD) /* a hole in the hot area would break up its huge pages */
        drop_empty_pages(store, area, start, start + range.size);
    pthread_mutex_unlock(&store->lock);
}

void code_cache_release(CodeCache *cache, CompiledCode *code)
{
    unwind_forget_units(cache->store->unwind);
    release_range(cache, code->hot);
    release_range(cache, code->cold);
    free(code->maps);
    *code = (CompiledCode){0};
}

size_t code_cache_used_bytes(const CodeCache *cache)
{
    return cache->store->used_bytes;
}

static size_t high_water_bytes(CodeStore *store, AreaId area)
{
    pthread_mutex_lock(&store->lock);
    size_t bytes = store->areas[area].high_water * CODE_GRANULE;
    pthread_mutex_unlock(&store->lock);
    return bytes;
}

bool code_cache_use_huge_pages(CodeCache *cache)
{
    return madvise(code_start(cache), align_up(high_water_bytes(cache->store, AREA_HOT), HUGE_PAGE),
                   MADV_COLLAPSE) == 0;
}

bool code_cache_make_anonymous(CodeCache *cache)
{
    CodeStore *store = cache->store;
    size_t size = cache->size;
    uint8_t *copy =
        mapped(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (!copy)
        return false;
    for (AreaId area = 0; area < AREA_COUNT; area++)
        memcpy(copy + area * store->area_size, store->writable + area * store->area_size,
               high_water_bytes(store, area));
    /* To move no bytes of a shared mapping is to map it a second time. */
    void *alias = mapped(mremap(copy, 0, size, MREMAP_MAYMOVE));
    if (!alias) {
        munmap(copy, size);
        return false;
    }
    if (!mapped(mremap(alias, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, code_start(cache))) ||
        mprotect(code_start(cache), size, PROT_READ | PROT_EXEC) != 0)
        panic("cannot map the copy of the code cache: %s", strerror(errno));
    munmap(store->writable, size);
    store->writable = copy;
    for (AreaId area = 0; area < AREA_COUNT; area++)
        flush(space_at(cache, area * store->area_size, high_water_bytes(store, area)));
    if (store->file >= 0)
        close(store->file);
    store->file = -1;
    return true;
}

bool code_cache_unshare(CodeCache *cache)
{
    CodeStore *store = cache->store;
    if (store->file < 0)
        return code_cache_make_anonymous(cache);
    int file = open_file(cache->size);
    if (file < 0)
        return false;
    for (AreaId area = 0; area < AREA_COUNT; area++) {
        size_t start = area * store->area_size;
        size_t size = high_water_bytes(store, area);
        if (pwrite(file, store->writable + start, size, (off_t)start) != (ssize_t)size) {
            close(file);
            return false;
        }
    }
    if (!mapped(
            mmap(code_start(cache), cache->size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file, 0)) ||
        !mapped(mmap(store->writable, cache->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0)))
        panic("cannot map the copy of the code cache: %s", strerror(errno));
    close(store->file);
    store->file = file;
    return true;
}
