/*
 * During the warm-up, regions are compiled one at a time as they get hot, from partial profiles,
 * and lie scattered among the ones that they replaced. A run compiles them all again, each callee
 * right after its hottest caller, so that a request's code is dense and can sit on huge pages.
 * Functions that were only warm get a region too, and the profiling translations are freed.
 */
#include "jit/retranslate.h"

#include "base/clock.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiering.h"
#include "jit/worker.h"

enum { WARM_UP_REQUESTS = 400, WARM_UP_SECONDS = 4 };

typedef struct Weighed {
    Func *func;
    uint64_t weight;
} Weighed;

typedef VEC(Weighed) WeighedList;

static atomic_bool is_waiting;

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

static uint64_t instructions_run(const Func *func)
{
    const FuncProfile *profile = func->profile;
    uint64_t total = 0;
    for (uint32_t pc = 0; profile && pc < func->decl->code_length; pc++)
        total += profile->sites[pc].count;
    return total;
}

static void push_callees(const Func *func, WeighedList *stack)
{
    uint32_t start = stack->count;
    for (uint32_t pc = 0; pc < func->decl->code_length; pc++) {
        const SiteProfile *site = &func->profile->sites[pc];
        for (unsigned i = 0; func->decl->code[pc].opcode == OP_CALL && i < PROFILE_MAX_TARGETS; i++) {
            Func *callee = low_address(site->targets->targets[i]);
            if (callee)
                vec_push(NULL, stack, (Weighed){callee, site->targets->counts[i]});
        }
    }
    sort_from(stack, start);
}

/* Depth first through the call graph, from the functions that ran the most. */
static void run(Job unused)
{
    is_waiting = false;
    WeighedList stack = {0};
    for (Func *func = tiering_first_func(); func; func = tiering_next_func(func))
        vec_push(NULL, &stack, (Weighed){func, instructions_run(func)});
    sort_from(&stack, 0);
    Map done = {0};
    while (stack.count && !worker_is_stopping()) {
        Func *func = vec_pop(&stack).func;
        if (!func->profile || map_get_word(&done, (uintptr_t)func))
            continue;
        map_set_word(&done, (uintptr_t)func, func);
        tiering_optimize_anew(func);
        push_callees(func, &stack);
    }
    if (!stack.count && jit_code_cache)
        code_cache_use_huge_pages(jit_code_cache);
    stats_add(&jit_stats.retranslate_all_runs, !stack.count);
    map_free(&done);
    vec_free(&stack);
}

void retranslate_all(void)
{
    bool optimizes = jit_settings.mode == JIT_ON || jit_settings.mode == JIT_EAGER;
    if (optimizes && !atomic_exchange(&is_waiting, true))
        tiering_submit((Job){0}, run);
}

void retranslate_note_request(void)
{
    static _Atomic uint64_t requests, first_at;
    static atomic_bool is_warm;
    if (is_warm)
        return;
    uint64_t now = clock_nanoseconds(), count = atomic_fetch_add(&requests, 1);
    if (count == 0)
        first_at = now;
    else if (count >= WARM_UP_REQUESTS && now - first_at >= WARM_UP_SECONDS * UINT64_C(1000000000) &&
             !atomic_exchange(&is_warm, true))
        retranslate_all();
}
