#include "jit/code/code_cache.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIMIT = 64 * 1024, THREADS = 4 };

static CodeCache *cache;

static WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    return (WordPair){compiled_code_site(code_cache_owner(cache, return_address), return_address)->tag, 0};
}

static void set_up(void)
{
    cache = code_cache_new(code_native_target(), LIMIT, handle_exit);
    cr_assert_not_null(cache);
}

static void tear_down(void)
{
    code_cache_free(cache);
}

TestSuite(code_cache, .init = set_up, .fini = tear_down);

/* The code owns itself. It returns `value` by way of its cold part; `length` stretches its hot part. */
static bool install(CompiledCode *code, uintptr_t value, int length, CodePlacement placement)
{
    Arena arena = {0};
    Vunit *unit = vasm_unit_new(&arena, 1);
    for (int i = length; i > 0; i--)
        vasm_exit_if(unit, vcond(VCC_EQ, W64, vasm_argument(unit, 0), vasm_int(unit, i)),
                     (Vstate){value, NULL});
    Vblock *cold = vasm_block(unit, 0, VASM_COLD), *hot = vasm_block(unit, 1, VASM_HOT);
    vasm_branch(unit, vcond_nonzero(unit, W64, vasm_argument(unit, 0)), hot, cold);
    vasm_switch_to(unit, hot);
    vasm_trap(unit);
    vasm_switch_to(unit, cold);
    vasm_exit(unit, (Vstate){value, NULL});
    bool is_installed = code_cache_compile(cache, unit, NULL, placement, code, code);
    arena_free(&arena);
    return is_installed;
}

static uint64_t run(const CompiledCode *code)
{
    return cache->machine.stubs.enter(0, 0, 0, 0, NULL, code->entry).first;
}

Test(code_cache, knows_the_owner_of_every_address)
{
    CompiledCode codes[2];
    cr_assert(install(&codes[0], 1, 100, CODE_SPLIT) && install(&codes[1], 2, 100, CODE_ALL_COLD));
    for (CompiledCode *code = codes; code < codes + 2; code++) {
        cr_assert_eq(run(code), (uint64_t)(code - codes) + 1);
        cr_assert(code_cache_contains(cache, code->entry));
        cr_assert_eq(code_cache_owner(cache, code->entry), code);
        cr_assert_eq(code_cache_owner(cache, code->hot.start + code->hot.size - 1), code);
        cr_assert_eq(code_cache_owner(cache, code->cold.start + code->cold.size - 1), code);
        cr_assert_null(compiled_code_site(code, code->entry + 1));
    }
    cr_assert_gt(codes[1].entry, codes[0].cold.start, "short-lived code belongs in the cold area");
    cr_assert_null(code_cache_owner(cache, cache->machine.stubs.exit));
    cr_assert_null(code_cache_owner(cache, &cache));
    cr_assert_not(code_cache_contains(cache, cache->machine.code_end));
    const uint8_t *entry = codes[0].entry;
    code_cache_release(cache, &codes[0]);
    code_cache_release(cache, &codes[1]);
    cr_assert_null(code_cache_owner(cache, entry));
}

Test(code_cache, says_when_it_is_full_and_reuses_freed_space)
{
    static CompiledCode codes[LIMIT / CODE_GRANULE];
    size_t count = 0;
    while (install(&codes[count], count, 10, count % 2 ? CODE_SPLIT : CODE_ALL_COLD))
        count++;
    cr_assert(code_cache_used_bytes(cache) <= LIMIT && code_cache_used_bytes(cache) > LIMIT - 512);
    const uint8_t *freed = codes[5].entry;
    code_cache_release(cache, &codes[5]);
    cr_assert(install(&codes[5], 5, 10, CODE_SPLIT));
    cr_assert_eq(codes[5].entry, freed);
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(run(&codes[i]), i);
        code_cache_release(cache, &codes[i]);
    }
    cr_assert_eq(code_cache_used_bytes(cache), 0);
    cr_assert(install(&codes[0], 1, 4000, CODE_ALL_COLD));
    cr_assert_eq(codes[0].entry, cache->machine.code_start + cache->size / 2,
                 "freed neighbours make one long run");
    cr_assert_eq(run(&codes[0]), 1);
    code_cache_release(cache, &codes[0]);
}

Test(code_cache, is_never_writable_and_executable_at_once)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[512];
    int writable = 0;
    int executable = 0;
    while (fgets(line, sizeof line, maps)) {
        writable += strstr(line, "kiln-code") && strstr(line, " rw-s ");
        executable += strstr(line, "kiln-code") && strstr(line, " r-xs ");
    }
    fclose(maps);
    cr_assert(writable == 1 && executable == 1);
}

Test(code_cache, lies_within_reach_of_the_engine)
{
    int64_t distance = (intptr_t)code_cache_new - (intptr_t)cache->machine.code_start;
    cr_assert_eq(distance, (int32_t)distance);
}

/* Gives non-NULL on a failure. */
static void *churn(void *identity)
{
    for (int i = 0; i < 500; i++) {
        CompiledCode code;
        uintptr_t value = (uintptr_t)identity + i;
        if (!install(&code, value, i % 50, i % 2 ? CODE_SPLIT : CODE_ALL_COLD) || run(&code) != value)
            return identity;
        code_cache_release(cache, &code);
    }
    return NULL;
}

Test(code_cache, serves_several_threads)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, churn, (void *)(uintptr_t)(1000 * (i + 1))), 0);
    for (int i = 0; i < THREADS; i++) {
        void *failure;
        pthread_join(threads[i], &failure);
        cr_assert_null(failure);
    }
    cr_assert_eq(code_cache_used_bytes(cache), 0);
}

Test(code_cache, lets_a_forked_child_go_its_own_way)
{
    CompiledCode code;
    cr_assert(install(&code, 1, 0, CODE_SPLIT));
    pid_t child = fork();
    if (child == 0) {
        bool has_copy = code_cache_unshare(cache) && run(&code) == 1;
        code_cache_release(cache, &code);
        _exit(has_copy ? 0 : 1);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(status, 0);
    cr_assert_eq(run(&code), 1);
    code_cache_release(cache, &code);
}
