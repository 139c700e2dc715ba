/*
 * During the warm-up, regions are compiled one at a time as they get hot, from partial profiles,
 * and lie scattered among the ones that they replaced. A run compiles them all again, each callee
 * right after its hottest caller, so that a request's code is dense and can sit on huge pages.
 * Functions that were only warm get a region too, and the profiling translations are freed.
 */
#include "jit/tiers/retranslate.h"

#include "base/clock.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/tiering.h"
#include "jit/tiers/worker.h"

enum { WARM_UP_REQUESTS = 400, WARM_UP_SECONDS = 4, NEW_FUNCTIONS = 300 };

typedef struct Weighed {
    Func *func;
    uint64_t weight;
} Weighed;

typedef VEC(Weighed) WeighedList;

static atomic_bool is_waiting, is_under_way;

static int by_weight(const void *a, const void *b)
{
    uint64_t first = ((const Weighed *)a)->weight, second = ((const Weighed *)b)->weight;
    return (first > second) - (first < second);
}

/* So that the heaviest of those from `start` on is popped first. */
static void sort_from(WeighedList *list, uint32_t start)
{
    if (list->count > start)
        qsort(list->items + start, list->count - start, sizeof(Weighed), by_weight);
}

static void push_callees(const Func *func, WeighedList *stack)
{
    uint32_t start = stack->count;
    FuncProfile *profile = func->profile;
    profile_lock(profile);
    for (uint32_t pc = 0; pc < func->decl->code_length; pc++) {
        const SiteProfile *site = &profile->sites[pc];
        for (unsigned i = 0; func->decl->code[pc].opcode == OP_CALL && i < PROFILE_MAX_TARGETS; i++) {
            Func *callee = low_address(site_targets(site)->targets[i]);
            if (callee)
                vec_push(NULL, stack, (Weighed){callee, site_targets(site)->counts[i]});
        }
    }
    profile_unlock(profile);
    sort_from(stack, start);
}

/* Depth first through the call graph, from the functions that ran the most. */
bool retranslate_functions(const FuncList *functions)
{
    WeighedList stack = {0};
    Map left = {0};
    vec_each(func, functions) {
        vec_push(NULL, &stack, (Weighed){*func, profile_instructions_run((*func)->profile)});
        map_set_word(&left, (uintptr_t)*func, *func);
    }
    sort_from(&stack, 0);
    while (left.count && !worker_is_stopping()) {
        Func *func = vec_pop(&stack).func;
        if (!map_get_word(&left, (uintptr_t)func))
            continue;
        map_remove_word(&left, (uintptr_t)func);
        tiering_optimize_anew(func);
        push_callees(func, &stack);
    }
    bool is_complete = !left.count;
    map_free(&left);
    vec_free(&stack);
    return is_complete;
}

static void run_over(bool (*is_wanted)(const Func *func))
{
    is_under_way = true;
    is_waiting = false;
    FuncList functions = {0};
    for (Func *func = tiering_first_func(); func; func = tiering_next_func(func)) {
        if (is_wanted(func))
            vec_push(NULL, &functions, func);
    }
    if (retranslate_functions(&functions)) {
        if (jit_code_cache)
            code_cache_use_huge_pages(jit_code_cache);
        stats_add(&jit_stats.retranslate_all_runs, 1);
    }
    vec_free(&functions);
    is_under_way = false;
}

bool retranslate_is_running(void)
{
    return is_waiting || is_under_way;
}

static bool has_profile(const Func *func)
{
    return func->profile;
}

static void run_over_all(Job unused)
{
    run_over(has_profile);
}

/* The others have been through a run, or have come from a saved profile, and have not surprised it since. */
static void run_over_unsettled(Job unused)
{
    run_over(tiering_is_profiling);
}

static void start_run(JobRunner *run)
{
    bool optimizes = jit_settings.mode == JIT_ON || jit_settings.mode == JIT_EAGER;
    if (optimizes && jit_settings.retranslates && !atomic_exchange(&is_waiting, true))
        tiering_submit((Job){0}, run);
}

void retranslate_all(void)
{
    start_run(run_over_all);
}

/* The first warm-up begins with the process, and another whenever much new code has become warm. */
void retranslate_note_request(void)
{
    static _Atomic uint64_t requests, began_at, profiled_before;
    uint64_t profiled = jit_stats.profiling_translations;
    if (is_waiting || (jit_stats.retranslate_all_runs && profiled - profiled_before < NEW_FUNCTIONS))
        return;
    uint64_t now = clock_nanoseconds(), count = atomic_fetch_add(&requests, 1);
    if (count == 0)
        began_at = now;
    if (count < WARM_UP_REQUESTS || now - began_at < WARM_UP_SECONDS * UINT64_C(1000000000))
        return;
    requests = 0;
    profiled_before = profiled;
    start_run(run_over_unsettled);
}
