/*
 * libunwind and libgcc walk from a C helper, through three compiled frames, to main. The C functions
 * here have no frame pointers, so an unwinder that merely follows those loses its way. They also walk
 * from a signal on each instruction of the compiled code and the stubs.
 */
#include "jit/code/code_cache.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <libunwind.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>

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
static bool is_stepping;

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

static NOINLINE void helper(void)
{
    if (!is_stepping)
        walk();
}

static WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    helper();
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
                                 .callee = vasm_pointer(unit, helper)});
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

/* The walk ends with the units from this one on, the trampoline, two C functions and main. */
static bool is_whole(const Walk *walk, int innermost_unit)
{
    int at = 0;
    while (at < walk->count && walk->addresses[at] != return_into_main)
        at++;
    int first = at - 3 - (UNITS - innermost_unit);
    bool matches = at < walk->count && first > 0 && code_cache_contains(cache, walk->addresses[at - 3]) &&
                   !code_cache_owner(cache, walk->addresses[first - 1]);
    for (int i = innermost_unit; matches && i < UNITS; i++)
        matches = code_cache_owner(cache, walk->addresses[first++]) == &units[i];
    return matches;
}

static int failures;

static void check_walks(int innermost_unit, const void *from)
{
    const Walk *walks[] = {&libunwind_walk, &libgcc_walk};
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        if (is_whole(walks[i], innermost_unit))
            continue;
        fprintf(stderr, "%s goes wrong from %p, in unit %d: it finds %d frames\n", i ? "libgcc" : "libunwind",
                from, innermost_unit, walks[i]->count);
        failures++;
    }
}

static int steps;

/* On arm64 the exit stub returns for its unit, and takes the unit's place for its last three instructions. */
static const uint8_t *end_of_exit_stub;

static bool is_returning_for_unit(const uint8_t *address)
{
    return end_of_exit_stub && address < end_of_exit_stub &&
           address >= end_of_exit_stub - 3 * sizeof(uint32_t);
}

static void walk_from_instruction(const uint8_t *address)
{
    const CompiledCode *unit = code_cache_owner(cache, address);
    int innermost_unit = unit ? (int)(unit - units) : address < cache->machine.stubs.enter_end ? UNITS : 0;
    innermost_unit += is_returning_for_unit(address);
    walk();
    check_walks(innermost_unit, address);
    steps++;
}

#ifdef __x86_64__
/* The trap flag is set on the return from a signal, and dropped back in main. */
static void step(int signal, siginfo_t *info, void *context)
{
    enum { TRAP_FLAG = 0x100 };
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const uint8_t *address = (const uint8_t *)registers[REG_RIP];
    registers[REG_EFL] =
        address == return_into_main ? registers[REG_EFL] & ~TRAP_FLAG : registers[REG_EFL] | TRAP_FLAG;
    if (code_cache_contains(cache, address))
        walk_from_instruction(address);
}

static void start_stepping(void)
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = step, .sa_flags = SA_SIGINFO}, NULL);
    raise(SIGTRAP);
}

static void stop_stepping(void)
{
    signal(SIGTRAP, SIG_DFL);
}
#else
/* A program cannot step itself here, so every instruction gets a breakpoint, which its first hit removes. */
enum { MOST_BREAKPOINTS = 2048 };
static const uint32_t BREAKPOINT = 0xD4200000, RETURN = 0xD65F03C0;

static struct {
    uint32_t *at;
    uint32_t instruction;
} breakpoints[MOST_BREAKPOINTS];
static size_t breakpoint_count;

static void write_instruction(uint32_t *at, uint32_t instruction)
{
    *at = instruction;
    __builtin___clear_cache((char *)at, (char *)(at + 1));
}

static void step(int signal, siginfo_t *info, void *context)
{
    uint32_t *address = (uint32_t *)((ucontext_t *)context)->uc_mcontext.pc;
    for (size_t i = 0; i < breakpoint_count; i++) {
        if (breakpoints[i].at == address)
            write_instruction(address, breakpoints[i].instruction);
    }
    walk_from_instruction((const uint8_t *)address);
}

static void set_breakpoints(const uint8_t *start, size_t size)
{
    for (uint32_t *at = (uint32_t *)start; size && breakpoint_count < MOST_BREAKPOINTS;
         at++, size -= sizeof *at) {
        breakpoints[breakpoint_count].at = at;
        breakpoints[breakpoint_count++].instruction = *at;
        write_instruction(at, BREAKPOINT);
    }
}

static void start_stepping(void)
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = step, .sa_flags = SA_SIGINFO}, NULL);
    mprotect((void *)cache->machine.code_start, cache->size, PROT_READ | PROT_WRITE | PROT_EXEC);
    const uint32_t *end = (const uint32_t *)cache->machine.stubs.exit;
    while (*end++ != RETURN) {
    }
    end_of_exit_stub = (const uint8_t *)end;
    set_breakpoints(code_cache_stubs(cache).start, code_cache_stubs(cache).size);
    for (int i = 0; i < UNITS; i++) {
        set_breakpoints(units[i].hot.start, units[i].hot.size);
        set_breakpoints(units[i].cold.start, units[i].cold.size - units[i].data_size);
    }
}

static void stop_stepping(void)
{
    for (; breakpoint_count; breakpoint_count--)
        write_instruction(breakpoints[breakpoint_count - 1].at,
                          breakpoints[breakpoint_count - 1].instruction);
}
#endif

int main(void)
{
    libc_backtrace = (int (*)(void **, int))dlsym(dlopen(LIBC_SO, RTLD_NOW), "backtrace");
    cache = code_cache_new(code_native_target(), 1 << 20, handle_exit);
    for (Route route = 0; route < ROUTE_COUNT && cache; route++) {
        for (int i = 0; i < UNITS; i++) {
            if (!compile_unit(i, route))
                return 1;
        }
        is_stepping = false;
        called_from_main();
        check_walks(0, helper);
        is_stepping = true;
        start_stepping();
        called_from_main();
        stop_stepping();
        for (int i = 0; i < UNITS; i++)
            code_cache_release(cache, &units[i]);
    }
    printf("walked from %d instructions\n", steps);
    return cache && steps && !failures ? 0 : 1;
}
