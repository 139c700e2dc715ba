#include "hhir/passes/passes.h"

#include "base/clock.h"

const char *const pass_names[PASS_COUNT] = {
#define X(name) #name,
    HHIR_PASSES(X)
#undef X
};

static void (*const pass_functions[PASS_COUNT])(IrUnit *) = {
#define X(name) pass_##name,
    HHIR_PASSES(X)
#undef X
};

PassId pass_named(Span name)
{
    PassId pass = 0;
    while (pass < PASS_COUNT && !span_equal(name, span_of(pass_names[pass])))
        pass++;
    return pass;
}

void pass_run(IrUnit *unit, PassId pass)
{
    pass_functions[pass](unit);
    ir_resolve_all(unit);
}

static void inspect(IrUnit *unit, const OptimizeOptions *options, const char *stage, bool dumps)
{
    if (dumps && options->dump) {
        text_printf(options->dump, "HHIR after %s\n", stage);
        ir_print(unit, options->dump);
    }
    Text problem = {0};
    if (options->checks && !ir_check(unit, &problem)) {
        ir_print(unit, &problem);
        panic("bad HHIR after %s: %s", stage, text_chars(&problem));
    }
}

/*
 * A profile undercounts what follows a long loop, since calls leave for that loop's region. So a hot loop may
 * seem to lie behind cold code, which the back end would take it to be part of.
 */
static void warm_ways_to_hot_blocks(IrUnit *unit)
{
    for (uint32_t i = unit->order.count - 1; i; i--) {
        const Block *block = unit->order.items[i];
        Block *best = NULL;
        vec_each(each, &block->predecessors) {
            Block *from = *each;
            if (from->order < i &&
                (!best || (best->is_cold && (!from->is_cold || from->weight > best->weight))))
                best = from;
        }
        best->is_cold &= block->is_cold;
    }
}

static void run(IrUnit *unit, const OptimizeOptions *options, PassId pass)
{
    if (options->disabled & 1U << pass)
        return;
    uint64_t start = options->nanoseconds ? clock_nanoseconds() : 0;
    pass_run(unit, pass);
    if (options->nanoseconds)
        options->nanoseconds[pass] += clock_nanoseconds() - start;
    inspect(unit, options, pass_names[pass], options->dumps_each_pass);
}

/* Each round gets one level deeper into addresses that were themselves loaded. */
static void remove_repeated_work(IrUnit *unit, const OptimizeOptions *options)
{
    enum { FEWEST_ROUNDS = 2, MOST_ROUNDS = 4 };
    for (unsigned round = 0; round < FEWEST_ROUNDS || (unit->has_new_invariants && round < MOST_ROUNDS);
         round++) {
        unit->has_new_invariants = false;
        run(unit, options, PASS_gvn); /* equal addresses become one value, so that their loads match */
        run(unit, options, PASS_memory);
        run(unit, options, PASS_refine); /* a load that became an earlier one inherits the guards on that */
    }
    run(unit, options, PASS_gvn);
}

void ir_optimize(IrUnit *unit, const OptimizeOptions *options)
{
    ir_analyze(unit);
    warm_ways_to_hot_blocks(unit);
    inspect(unit, options, "generation", options->dumps_each_pass);
    run(unit, options, PASS_simplify); /* parameters that merge one value would hide it from the rest */
    remove_repeated_work(unit, options);
    run(unit, options, PASS_ranges);
    run(unit, options, PASS_simplify);
    run(unit, options, PASS_refcount); /* late, when more values are known to be the same */
    run(unit, options, PASS_dce);
    if (options->exit_period)
        ir_stress_exits(unit, options->exit_period);
    run(unit, options, PASS_select); /* an exit that it has moved may be taken only when it must */
    if (options->collection_period)
        ir_stress_polls(unit, options->collection_period);
    inspect(unit, options, "optimization", !options->dumps_each_pass);
}
