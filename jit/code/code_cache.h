/*
 * The memory that compiled code runs from: one memfd, mapped once writable and once executable, near
 * the engine's own code. Pages are committed as they are written. Any thread may call any function.
 */
#pragma once

#include "vasm/compile.h"

#include <stdatomic.h>

enum { CODE_GRANULE = CODE_ALIGNMENT };

typedef struct CodeCache {
    Machine machine;       /* machine.stubs.enter runs compiled code */
    size_t size;           /* of the executable range, which starts at machine.code_start */
    void *_Atomic *owners; /* by granule */
    struct CodeStore *store;
} CodeCache;

typedef struct CodeRange {
    const uint8_t *start;
    uint32_t size;
} CodeRange;

typedef struct CompiledCode {
    const uint8_t *entry;
    CodeRange hot;
    CodeRange cold;
    uint32_t data_size; /* at the end of `cold` */
    StackMaps *maps;
} CompiledCode;

typedef enum CodePlacement {
    CODE_SPLIT,    /* hot blocks go to the hot area */
    CODE_ALL_COLD, /* for short-lived code, which should not dilute the hot area */
} CodePlacement;

/* The target for the processor that is running. */
const Target *code_native_target(void);

/*
 * Maps the cache, writes the stubs and registers the unwind data. `limit` bounds the bytes of
 * compiled code. Gives NULL, with errno set, if the system refuses.
 */
CodeCache *code_cache_new(const Target *target, size_t limit, ExitHandler *exit_handler);
/* Every CompiledCode must have been released. */
void code_cache_free(CodeCache *cache);

/*
 * Compiles and installs a unit, or gives false if the cache is full. `options` may be NULL. Hand
 * the entry to other threads with a release store.
 */
bool code_cache_compile(CodeCache *cache, Vunit *unit, const CompileOptions *options, CodePlacement placement,
                        void *owner, CompiledCode *code);
/* Frees the code and its maps. No thread may be running it, or be able to reach it. */
void code_cache_release(CodeCache *cache, CompiledCode *code);

size_t code_cache_used_bytes(const CodeCache *cache);
/* Asks for the hot area to be put on huge pages; tells whether the kernel did. */
bool code_cache_use_huge_pages(CodeCache *cache);
/* Gives a forked child a copy of its own. No thread may have been inside the cache's functions at the fork.
 */
bool code_cache_unshare(CodeCache *cache);
/*
 * Moves the code to memory that has no file's name, the only kind for which perf reads a symbol map.
 * Call it before the first compilation.
 */
bool code_cache_make_anonymous(CodeCache *cache);

static inline CodeRange code_cache_stubs(const CodeCache *cache)
{
    const uint8_t *first = (const uint8_t *)cache->machine.stubs.enter;
    return (CodeRange){first, (uint32_t)(cache->machine.stubs.end - first)};
}

static inline bool code_cache_contains(const CodeCache *cache, const void *address)
{
    return (uintptr_t)address - (uintptr_t)cache->machine.code_start < cache->size;
}

/* The owner of the code at any address; NULL outside the cache, in the stubs and in free space. */
static inline void *code_cache_owner(const CodeCache *cache, const void *address)
{
    size_t offset = (uintptr_t)address - (uintptr_t)cache->machine.code_start;
    if (offset >= cache->size)
        return NULL;
    return atomic_load_explicit(&cache->owners[offset / CODE_GRANULE], memory_order_acquire);
}

static inline const Site *compiled_code_site(const CompiledCode *code, const uint8_t *return_address)
{
    return stack_maps_find(code->maps, (size_t)(return_address - code->entry));
}

/* Appends a listing, or a line that says why there is none. Loads Capstone at first use. */
void code_disassemble(const Target *target, const CompiledCode *code, Text *out);
