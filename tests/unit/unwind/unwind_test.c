/*
 * libunwind and libgcc walk from a C helper, through three compiled frames, to main. The C functions
 * here have no frame pointers, so an unwinder that merely follows those loses its way.
 */
#include "jit/code/code_cache.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <libunwind.h>
#include <stdio.h>

enum { UNITS = 3, MOST_FRAMES = 32 };

typedef struct Walk {
    void *addresses[MOST_FRAMES];
    int count;
} Walk;

typedef enum Route { BY_FULL_CALL, BY_PRESERVING_CALL, BY_EXIT, ROUTE_COUNT } Route;

static CodeCache *cache;
static CompiledCode units[UNITS];
static Walk libunwind_walk;
static Walk libgcc_walk;
static void *return_into_main;

/* libunwind defines a backtrace() too; this one is the C library's, which goes through libgcc. */
static int (*libc_backtrace)(void **, int);

static NOINLINE void walk(void)
{
    unw_context_t context;
    unw_cursor_t cursor;
    unw_getcontext(&context);
    unw_init_local(&cursor, &context);
    for (libunwind_walk.count = 0; libunwind_walk.count < MOST_FRAMES && unw_step(&cursor) > 0;) {
        unw_word_t address;
        unw_get_reg(&cursor, UNW_REG_IP, &address);
        libunwind_walk.addresses[libunwind_walk.count++] = (void *)address;
    }
    libgcc_walk.count = libc_backtrace(libgcc_walk.addresses, MOST_FRAMES);
}

static WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    walk();
    return (WordPair){0, 0};
}

/* Unit 0 is the innermost. Each has a frame of its own size, and the middle one calls from cold code. */
static bool compile_unit(int index, Route route)
{
    Arena arena = {0};
    Vunit *unit = vasm_unit_new(&arena, 1);
    vasm_set_frame_area(unit, 48 * index);
    Vblock *block = vasm_block(unit, 1, index == 1 ? VASM_COLD : VASM_HOT);
    vasm_jump(unit, block, NULL, 0);
    vasm_switch_to(unit, block);
    if (index > 0)
        vasm_call(unit, &(Vcall){.kind = VCALL_FULL, .callee = vasm_pointer(unit, units[index - 1].entry)});
    else if (route == BY_EXIT)
        vasm_exit_if(unit, vcond_nonzero(unit, W64, vasm_pinned(unit)), (Vstate){0});
    else
        vasm_call(unit, &(Vcall){.kind = route == BY_FULL_CALL ? VCALL_FULL : VCALL_PRESERVING,
                                 .callee = vasm_pointer(unit, walk)});
    vasm_return(unit, VREG_NONE, VREG_NONE);
    bool is_installed = code_cache_compile(cache, unit, NULL, CODE_SPLIT, &units[index], &units[index]);
    arena_free(&arena);
    return is_installed;
}

static NOINLINE void enter_compiled_code(void)
{
    cache->machine.stubs.enter(0, 0, 0, 0, cache, units[UNITS - 1].entry);
}

static NOINLINE void called_from_main(void)
{
    return_into_main = __builtin_return_address(0);
    enter_compiled_code();
}

/* After the helpers and any stub come the units, the trampoline, two C functions and main. */
static bool is_whole(const Walk *walk, const char *unwinder, Route route)
{
    int at = 0;
    while (at < walk->count && !code_cache_owner(cache, walk->addresses[at]))
        at++;
    bool matches = at + UNITS + 3 < walk->count && walk->addresses[at + UNITS + 3] == return_into_main;
    for (int i = 0; matches && i < UNITS; i++)
        matches = code_cache_owner(cache, walk->addresses[at + i]) == &units[i];
    if (!matches)
        fprintf(stderr, "%s does not reach main on route %d: it finds %d frames\n", unwinder, route,
                walk->count);
    return matches;
}

int main(void)
{
    libc_backtrace = (int (*)(void **, int))dlsym(dlopen(LIBC_SO, RTLD_NOW), "backtrace");
    cache = code_cache_new(code_native_target(), 1 << 20, handle_exit);
    bool passes = cache != NULL;
    for (Route route = 0; route < ROUTE_COUNT && passes; route++) {
        for (int i = 0; i < UNITS; i++) {
            if (!compile_unit(i, route))
                return 1;
        }
        called_from_main();
        passes = is_whole(&libunwind_walk, "libunwind", route) && is_whole(&libgcc_walk, "libgcc", route);
        for (int i = 0; i < UNITS; i++)
            code_cache_release(cache, &units[i]);
    }
    return passes ? 0 : 1;
}
