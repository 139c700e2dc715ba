/* The pipeline: region, HHIR, passes, vasm, machine code. */
#include "jit/tiers/translation.h"

#include "base/clock.h"
#include "hhir/gen/generate.h"
#include "hhir/lower/lower.h"
#include "jit/frames/exits.h"
#include "jit/frames/site_calls.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/pace.h"
#include "jit/tools/dump_page.h"
#include "jit/tools/tools.h"
#include "vm/bytecode/print.h"
#include "vm/interp/frame.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

_Atomic(CodeCache *) jit_code_cache;

typedef struct Compilation {
    Translation *translation;
    Arena arena;
    Text name;
    uint32_t dumps;
    Text dump;
} Compilation;

static void open_code_cache(void)
{
    CodeCache *cache = code_cache_new(code_native_target(), jit_settings.code_limit, handle_exit);
    if (!cache) {
        fprintf(stderr, "kiln: no memory for compiled code (%s); the interpreter will run everything\n",
                strerror(errno));
        return;
    }
    tools_add_code_cache(cache);
    /* A Value comes back in the same two registers as a WordPair. */
    jit_hooks.enter = (__typeof__(jit_hooks.enter))(void (*)(void))cache->machine.stubs.enter;
    jit_code_cache = cache;
    jit_hooks.code_start = (uintptr_t)cache->machine.code_start;
    jit_hooks.code_end = (uintptr_t)cache->machine.code_start + cache->size;
}

static Text *dump_of(Compilation *compilation, uint32_t layers)
{
    return compilation->dumps & layers ? &compilation->dump : NULL;
}

static IrUnit *generate_optimized(Compilation *compilation)
{
    Translation *translation = compilation->translation;
    Job job = translation->job;
    bool guesses_nothing = job.generation >= MOST_GENERATIONS;
    RegionOptions options = {.inlines = jit_settings.inlines && !guesses_nothing,
                             .skips_seldom_calls = pace_counts_for(job),
                             .is_lean = job.is_lean,
                             .peels = jit_settings.peels,
                             .guesses_nothing = guesses_nothing,
                             .covers_unseen = job.generation >= GENERATIONS_BEFORE_COVERING_ALL,
                             .lie_period = jit_settings.stress.profiles,
                             .lie_seed = job.func->decl->code_length + job.generation};
    Arena region_arena = {0};
    Region *region = region_select(&region_arena, job.func, job.entry, options);
    GeneratedRegion generated =
        generate_region(region, &compilation->arena, &translation->data, tools_need_origins());
    if (dump_of(compilation, DUMP_REGIONS))
        region_print(region, &compilation->dump);
    translation->region = region_summarize(region, &translation->data);
    translation->member_caches = generated.member_caches;
    if (generated.unit)
        translation->mentions = mentions_of(generated.unit, &translation->region, &translation->data);
    region_free(region);
    arena_free(&region_arena);
    stats_add(&jit_stats.inlined_calls, generated.inlined_calls);
    return generated.unit;
}

static void optimize(Compilation *compilation, IrUnit *unit)
{
    uint64_t nanoseconds[PASS_COUNT] = {0};
    OptimizeOptions options = {.disabled = jit_settings.disabled_hhir_passes,
                               .checks = jit_settings.checks,
                               .dump = dump_of(compilation, DUMP_HHIR | DUMP_PASSES),
                               .dumps_each_pass = compilation->dumps & DUMP_PASSES,
                               .nanoseconds = jit_settings.stats_path ? nanoseconds : NULL};
    if (compilation->translation->job.tier == TIER_PROFILING)
        options.disabled = UINT32_MAX;
    else
        options.exit_period = jit_settings.stress.exits;
    options.collection_period = jit_settings.stress.cycles;
    ir_optimize(unit, &options);
    for (PassId pass = 0; pass < PASS_COUNT; pass++)
        stats_add(&jit_stats.pass_nanoseconds[pass], nanoseconds[pass]);
}

static void dump_addresses(Compilation *compilation)
{
    const CodeRange ranges[] = {compilation->translation->code.hot, compilation->translation->code.cold};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (ranges[i].size)
            text_printf(&compilation->dump, "%p %u bytes\n", (const void *)ranges[i].start, ranges[i].size);
    }
}

/* Of each class, all but the lowest `count`. */
static RegisterSet all_but(RegisterSet registers, uint32_t count)
{
    for (Vclass class = 0; class < VCLASS_COUNT; class ++) {
        for (uint32_t i = 0; i < count; i++) {
            RegisterSet left = registers & registers_of_class(class);
            registers ^= left & -left;
        }
    }
    return registers;
}

static bool install(Compilation *compilation, IrUnit *unit)
{
    Translation *translation = compilation->translation;
    CodeCache *cache = jit_code_cache;
    CompileOptions options = {dump_of(compilation, DUMP_VASM), jit_settings.checks,
                              jit_settings.disabled_vasm_passes};
    if (cache && jit_settings.stress.registers)
        options.spare_registers = all_but(cache->machine.target->allocatable, jit_settings.stress.registers);
    OriginMarks marks = {0};
    options.origins = unit->keeps_origins ? &marks : NULL;
    CodePlacement placement = translation->job.tier == TIER_PROFILING ? CODE_ALL_COLD : CODE_SPLIT;
    Vunit *lowered = ir_lower(unit, &translation->data, &translation->recovery_entries);
    if (!cache || !code_cache_compile(cache, lowered, &options, placement, translation, &translation->code)) {
        stats_add(&jit_stats.refused_for_code_limit, 1);
        uint64_t in_use = jit_stats.code_bytes - jit_stats.freed_code_bytes;
        if (cache && in_use >= cache->size / 8) /* or else it is this translation that is too large */
            jit_stats.code_bytes_at_refusal = in_use;
        return false;
    }
    if (options.origins)
        tools_add_translation(translation, unit, &marks);
    if (dump_of(compilation, DUMP_CODE))
        code_disassemble(cache->machine.target, &translation->code, &compilation->dump);
    if (dump_of(compilation, DUMP_ADDRESSES))
        dump_addresses(compilation);
    Job job = translation->job;
    stats_add(job.tier == TIER_PROFILING ? &jit_stats.profiling_translations : &jit_stats.optimized_regions,
              1);
    stats_add(&jit_stats.reselected_regions, job.generation > 0);
    stats_add(&jit_stats.code_bytes, translation->code.hot.size + translation->code.cold.size);
    return true;
}

static void begin_dump(Compilation *compilation)
{
    Job job = compilation->translation->job;
    func_show(job.func, &compilation->name);
    const char *filter = jit_settings.dump_filter;
    bool is_wanted = !filter || strstr(text_chars(&compilation->name), filter);
    if (job.tier == TIER_PROFILING)
        text_printf(&compilation->name, " (profiling)");
    else if (job.entry)
        text_printf(&compilation->name, " (entry %u)", job.entry);
    /* Profiling translations are all alike, so their layers do not show. */
    uint32_t layers = job.tier == TIER_OPTIMIZED ? ~DUMP_BYTECODE : DUMP_BYTECODE | DUMP_ADDRESSES;
    compilation->dumps = is_wanted ? jit_settings.dumps & layers & ~DUMP_EXITS : 0;
    if (jit_settings.dumps & DUMP_HTML)
        compilation->dumps =
            compilation->dumps & DUMP_HTML ? DUMP_HTML | DUMP_REGIONS | DUMP_PASSES | DUMP_VASM : 0;
    if (compilation->dumps)
        text_printf(&compilation->dump, "== %s, generation %u\n", text_chars(&compilation->name),
                    job.generation);
    if (dump_of(compilation, DUMP_BYTECODE))
        print_func(&compilation->dump, job.func->decl);
}

static bool run_pipeline(Compilation *compilation)
{
    Job job = compilation->translation->job;
    IrUnit *unit =
        job.tier == TIER_PROFILING
            ? generate_profiling(&compilation->arena, profile_create(job.func), tools_need_origins())
            : generate_optimized(compilation);
    if (!unit) {
        if (jit_settings.checks || jit_settings.mode == JIT_EAGER)
            panic("the region of %s did not settle", job.func->name ? job.func->name->data : "a file");
        stats_add(&jit_stats.compile_failures, 1);
        return false;
    }
    compilation->translation->hhir_size = unit->instr_count;
    optimize(compilation, unit);
    bool is_installed = install(compilation, unit);
    ir_unit_free(unit);
    return is_installed;
}

Translation *translate(Job job)
{
    static pthread_once_t cache_is_open = PTHREAD_ONCE_INIT;
    pthread_once(&cache_is_open, open_code_cache);
    uint64_t start = clock_nanoseconds();
    Translation *translation = checked_malloc(sizeof(Translation));
    *translation = (Translation){job, job.tier == TIER_PROFILING || entry_runs_on_frame(job.func, job.entry)};
    Compilation compilation = {translation};
    if (jit_settings.dumps)
        begin_dump(&compilation);
    if (!run_pipeline(&compilation)) {
        arena_free(&translation->data);
        free(translation);
        translation = NULL;
    }
    if (translation && dump_of(&compilation, DUMP_HTML))
        dump_page_add(translation, text_span(&compilation.dump));
    else
        fputs(text_chars(&compilation.dump), stderr);
    text_free(&compilation.dump);
    text_free(&compilation.name);
    arena_free(&compilation.arena);
    uint64_t nanoseconds = clock_nanoseconds() - start;
    stats_add(&jit_stats.compile_nanoseconds, nanoseconds);
    if (translation)
        translation->compile_microseconds = (uint32_t)(nanoseconds / 1000);
    return translation;
}

void translation_free(Translation *translation)
{
    if (!translation || !tools_let_go_of(translation))
        return;
    stats_add(&jit_stats.freed_code_bytes, translation->code.hot.size + translation->code.cold.size);
    site_calls_free(translation);
    code_cache_release(jit_code_cache, &translation->code);
    arena_free(&translation->data);
    free(translation);
}

static void free_retired(Retired *retired)
{
    translation_free(CONTAINER_OF(retired, Translation, retired));
}

void translation_retire(Translation *translation)
{
    if (translation)
        retire(&translation->retired, free_retired);
}
