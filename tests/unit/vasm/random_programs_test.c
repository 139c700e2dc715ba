/*
 * Runs random programs natively and in the evaluator. The two must agree on the result, on memory,
 * and on a digest of every call's arguments and of every state met on the way. With
 * KILN_DUMP_PROGRAMS in the environment, each program is printed before it runs.
 */
#include "jit/code/code_cache.h"
#include "tests/unit/vasm/evaluator.h"
#include "tests/unit/vasm/random_program.h"
#include "x64/x64.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS_PER_PROGRAM = 4 };

typedef struct Outcome {
    WordPair result;
    uint64_t digest;
    uint64_t memory;
} Outcome;

static CodeCache *cache;
static CompiledCode program;
static Playground playground;
static Callees callees;
static uint64_t digest;
static uint64_t sites_seen;

static void note(uint64_t value)
{
    bool is_nan = value << 1 == UINT64_C(0xFFF) << 52;
    digest = hash_combine(digest, is_nan ? value << 1 : value) + 1;
}

static void note_site(uintptr_t tag, const uint64_t *values, uint32_t count, const void *frame_area)
{
    sites_seen++;
    note(tag);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t offset = values[i] - (uintptr_t)frame_area;
        note(offset < RANDOM_AREA_SIZE ? offset : values[i]);
    }
}

static void note_native_site(const Site *site, NativeFrame *frame, const RegisterFile *registers)
{
    uint64_t values[64];
    for (uint32_t i = 0; i < site->location_count; i++)
        values[i] = stack_maps_read(program.maps, site, i, frame, registers);
    note_site(site->tag, values, site->location_count, stack_maps_frame_area(program.maps, frame));
}

/* Looks a few frames up for the program, which is not there in the evaluator or after a tail call. */
static void note_calling_site(NativeFrame *frame)
{
    for (int depth = 0; depth < 3; depth++, frame = frame->caller) {
        if (code_cache_owner(cache, frame->return_address) == &program) {
            const Site *site = compiled_code_site(&program, frame->return_address);
            note_native_site(site, frame->caller,
                             site_has_registers(site) ? stub_frame_registers(frame) : NULL);
            return;
        }
    }
}

static WordPair finish_exit(uintptr_t tag, const WordPair *results)
{
    return (WordPair){tag, results ? results->first : 0};
}

static WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    const Site *site = compiled_code_site(&program, return_address);
    note_native_site(site, frame, registers);
    return finish_exit(site->tag,
                       site->is_exit_after_call ? &(WordPair){registers->values[site->results[0]], 0} : NULL);
}

/* All that C may. */
static void ruin_registers(void)
{
#ifdef __aarch64__
    __asm__ volatile(
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17\n mov x\\n, -77\n .endr\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
        "fmov d\\n, x0\n .endr");
#else
    __asm__ volatile(
        ".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n movq $-77, %\\r\n .endr\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n movq %rax, %xmm\\n\n .endr");
#endif
}

/* Also checks that the stack is aligned. */
static uint64_t scramble(uint64_t a, uint64_t b, uint64_t c)
{
    note((uintptr_t)__builtin_frame_address(0) % 16);
    note(a);
    note(b);
    note(c);
    void (*volatile ruin)(void) = ruin_registers; /* or the compiler would see that it keeps them all */
    ruin();
    return digest;
}

static uint64_t leaf(uint64_t a, uint64_t b)
{
    return scramble(a, b, 0);
}

static uint64_t take_wide(const uint64_t *arguments)
{
    for (int i = 0; i < WIDE_WORDS + WIDE_DOUBLES; i++)
        note(arguments[i]);
    return as_bits((double)(int32_t)scramble(0, 0, 0));
}

static double wide_leaf(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5,
                        uint64_t a6, uint64_t a7, double d0, double d1, double d2, double d3, double d4,
                        double d5, double d6, double d7, double d8, double d9)
{
    return as_double(take_wide((uint64_t[]){a0, a1, a2, a3, a4, a5, a6, a7, as_bits(d0), as_bits(d1),
                                            as_bits(d2), as_bits(d3), as_bits(d4), as_bits(d5), as_bits(d6),
                                            as_bits(d7), as_bits(d8), as_bits(d9)}));
}

static uint64_t observe_3(uint64_t a, uint64_t b, uint64_t c)
{
    note_calling_site(__builtin_frame_address(0));
    return scramble(a, b, c);
}

static uint64_t observe_2(uint64_t a, uint64_t b)
{
    return observe_3(a, b, 0);
}

static uint64_t observe_1(uint64_t a)
{
    return observe_3(a, 0, 0);
}

static uint64_t observe_0(void)
{
    return observe_3(0, 0, 0);
}

/* The callee of full calls is compiled, so that it ruins even the registers that C preserves. */
static void compile_full_callee(Arena *arena, CompiledCode *code)
{
    Vunit *unit = vasm_unit_new(arena, 1);
    Vreg kept[6];
    for (int i = 0; i < 6; i++)
        kept[i] = vasm_add(unit, W64, vasm_argument(unit, 0), vasm_int(unit, i + 1));
    Vreg arguments[] = {vasm_argument(unit, 0), vasm_argument(unit, 1), vasm_argument(unit, 2)};
    Vcall call = {VCALL_LEAF, vasm_pointer(unit, observe_3), .arguments = arguments, .argument_count = 3,
                  .returns = VRETURNS_WORD};
    Vreg first = vasm_call(unit, &call).first;
    Vreg second = first;
    for (int i = 0; i < 6; i++)
        second = vasm_add(unit, W64, second, kept[i]);
    vasm_return(unit, first, second);
    cr_assert(code_cache_compile(cache, unit, NULL, CODE_SPLIT, code, code));
}

static WordPair call_from_evaluator(uint64_t callee, const uint64_t *arguments)
{
    if (callee == (uintptr_t)wide_leaf)
        return (WordPair){take_wide(arguments), 0};
    uint64_t a = callee == (uintptr_t)observe_0 ? 0 : arguments[0];
    uint64_t first = scramble(a, arguments[1], arguments[2]);
    return (WordPair){first, first + 6 * a + 21};
}

/* Runs the unit in the evaluator, or the compiled program if there is none. */
static Outcome run(const Vunit *unit, uint64_t seed)
{
    static const EvaluatorHooks hooks = {note_site, call_from_evaluator, finish_exit};
    uint64_t arguments[4];
    for (int i = 0; i < 4; i++)
        arguments[i] = random_integer(&seed);
    for (int i = 0; i < PLAYGROUND_WORDS; i++)
        playground.words[i] = random_integer(&seed);
    for (int i = 0; i < PLAYGROUND_DOUBLES; i++)
        playground.doubles[i] = (double)random_integer(&seed) / 8;
    digest = 0;
    WordPair result = unit ? evaluate(unit, arguments, &playground, &hooks)
                           : cache->machine.stubs.enter(arguments[0], arguments[1], arguments[2],
                                                        arguments[3], &playground, program.entry);
    Outcome outcome = {result, digest, 0};
    for (int i = 0; i < PLAYGROUND_WORDS; i++)
        outcome.memory = hash_combine(outcome.memory, playground.words[i]);
    for (int i = 0; i < PLAYGROUND_DOUBLES; i++)
        outcome.memory = hash_combine(outcome.memory, as_bits(playground.doubles[i]));
    return outcome;
}

/* Takes registers at random, leaving at least four of each class. */
static RegisterSet random_spare_registers(uint64_t *seed)
{
    RegisterSet left = cache->machine.target->allocatable;
    for (uint64_t tries = next_random(seed) % 400; tries > 0; tries--) {
        Register reg = next_random(seed) % REGISTER_LIMIT;
        if (__builtin_popcountll(left & registers_of_class(register_class(reg))) > 4)
            left &= ~register_bit(reg);
    }
    return ~left;
}

typedef enum Stress { STRESS_NONE, STRESS_FEW_REGISTERS, STRESS_PASSES_OFF } Stress;

static void compare_program(uint64_t seed, uint32_t size, Stress stress)
{
    Arena arena = {0};
    Vunit *unit = random_program(&arena, seed, size, &callees, &playground);
    Outcome expected[RUNS_PER_PROGRAM];
    for (int i = 0; i < RUNS_PER_PROGRAM; i++)
        expected[i] = run(unit, seed + i);
    uint64_t choices = seed;
    Text dump = {0};
    CompileOptions options = {.dump = getenv("KILN_DUMP_PROGRAMS") ? &dump : NULL, .check = true};
    if (stress != STRESS_NONE)
        options.spare_registers = random_spare_registers(&choices);
    if (stress == STRESS_PASSES_OFF)
        options.disabled_passes = (uint32_t)next_random(&choices);
    cr_assert(
        code_cache_compile(cache, unit, &options, seed % 2 ? CODE_SPLIT : CODE_ALL_COLD, &program, &program));
    if (options.dump) {
        code_disassemble(cache->machine.target, &program, &dump);
        fprintf(stderr, "== seed %" PRIu64 "\n%s", seed, text_chars(&dump));
        text_free(&dump);
    }
    for (int i = 0; i < RUNS_PER_PROGRAM; i++) {
        Outcome actual = run(NULL, seed + i);
        if (memcmp(&actual, &expected[i], sizeof actual) != 0)
            cr_assert_fail("the program of seed %" PRIu64 " and size %u differs on run %d", seed, size, i);
    }
    code_cache_release(cache, &program);
    arena_free(&arena);
}

static void compare_programs(const Target *target, uint64_t first_seed, uint32_t count, uint32_t largest,
                             Stress stress)
{
    Arena arena = {0};
    CompiledCode full;
    cache = code_cache_new(target, 16 << 20, handle_exit);
    cr_assert_not_null(cache);
    compile_full_callee(&arena, &full);
    callees = (Callees){leaf, wide_leaf, full.entry, {observe_0, observe_1, observe_2, observe_3}};
    playground.full_callee[0] = playground.full_callee[1] = full.entry;
    playground.self = &playground;
    for (uint32_t i = 0; i < count; i++)
        compare_program(first_seed + i, 1 + (uint32_t)((uint64_t)largest * i / count), stress);
    cr_assert_gt(sites_seen, count, "the programs hardly reach a site");
    code_cache_release(cache, &full);
    code_cache_free(cache);
    arena_free(&arena);
}

static const Target *baseline_target(void)
{
    return code_native_target() == x64_target() ? x64_baseline_target() : code_native_target();
}

Test(random_programs, agree_with_the_evaluator)
{
    compare_programs(code_native_target(), 0, 2000, 120, STRESS_NONE);
}

Test(random_programs, agree_with_few_registers)
{
    compare_programs(code_native_target(), 100000, 2000, 120, STRESS_FEW_REGISTERS);
}

Test(random_programs, agree_with_passes_off_on_the_baseline_target)
{
    compare_programs(baseline_target(), 200000, 2000, 120, STRESS_PASSES_OFF);
}

Test(random_programs, agree_when_large)
{
    compare_programs(code_native_target(), 300000, 12, 8000, STRESS_NONE);
}
