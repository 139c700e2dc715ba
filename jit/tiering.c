/*
 * Tiering. Each entry point counts its arrivals down. The first to reach zero gets its function a
 * profiling translation, which then serves them all; an entry point that reaches zero again gets an
 * optimized region. The program never waits: until a translation is published, it goes on in the
 * tier that it has.
 */
#include "jit/tiering.h"

#include "jit/jit.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/walk.h"
#include "jit/worker.h"

#include <errno.h>
#include <stdio.h>

enum {
    INTERPRETED_ARRIVALS = 80,
    PROFILED_CALLS = 150,
    PROFILED_TURNS = 300,
    NEVER = INT32_MAX,
};

typedef struct EntryJit {
    _Atomic(Translation *) optimized;
    _Atomic bool is_requested;
} EntryJit;

typedef struct FuncJit {
    _Atomic(Translation *) profiling;
    EntryJit entries[];
} FuncJit;

/* The FuncEntry of a function that has an optimized region. */
static Value call_optimized(Func *func, CallContext context, Value *args, uint32_t argc)
{
    const void *code = atomic_load_explicit(&func->native_entry, memory_order_acquire);
    return jit_hooks.enter((uintptr_t)func, context.bits, (uintptr_t)args, argc, request, code);
}

FrameStatus tiering_resume_profiling(Frame *frame)
{
    const FuncJit *jit = atomic_load_explicit(&frame->func->jit, memory_order_acquire);
    const Translation *profiling = jit ? atomic_load_explicit(&jit->profiling, memory_order_acquire) : NULL;
    if (!profiling)
        return FRAME_CONTINUES;
    uintptr_t offset = (uintptr_t)(frame->pc - frame->func->decl->code);
    frame->pc = NULL;
    return (FrameStatus)jit_hooks.enter((uintptr_t)frame, offset, 0, 0, request, profiling->code.entry).type;
}

static void set_countdown(const Func *func, uint32_t entry, int32_t arrivals)
{
    atomic_store_explicit(&func->entry_points[entry].countdown, arrivals, memory_order_relaxed);
}

static int32_t profiled_arrivals(uint32_t entry)
{
    if (jit_settings.mode != JIT_ON)
        return jit_settings.mode == JIT_EAGER ? 0 : NEVER;
    return entry ? PROFILED_TURNS : PROFILED_CALLS;
}

static void publish_profiling(Func *func, Translation *translation)
{
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++)
        func->entry_points[entry].code = translation->code.entry;
    func->jit->profiling = translation;
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++)
        set_countdown(func, entry, profiled_arrivals(entry));
}

/* The region that it replaces stays in the cache, since frames may still be running it. */
static void publish_optimized(Func *func, Translation *translation)
{
    EntryJit *entry = &func->jit->entries[translation->job.entry];
    entry->optimized = translation;
    if (translation->runs_on_frame) {
        func->entry_points[translation->job.entry].code = translation->code.entry;
    } else {
        func->native_entry = translation->code.entry;
        func->entry = call_optimized;
    }
    entry->is_requested = false;
}

/* A job that fails stays requested, and so is never tried again. The interpreter beats profiling for good. */
static void run_job(Job job)
{
    Translation *translation = translate(job);
    if (translation)
        (job.tier == TIER_PROFILING ? publish_profiling : publish_optimized)(job.func, translation);
    else if (job.generation == 0)
        job.func->entry_points[job.entry].code = NULL;
}

static void submit(Job job)
{
    if (jit_settings.mode == JIT_ON && jit_settings.compiles_in_background)
        worker_submit(job, run_job);
    else
        run_job(job);
}

static void request_profiling(Func *func)
{
    const FuncDecl *decl = func->decl;
    FuncJit *none = NULL, *jit = checked_calloc(1, sizeof(FuncJit) + decl->entry_count * sizeof(EntryJit));
    BytecodeOffset *offsets = checked_calloc(decl->entry_count, sizeof(BytecodeOffset));
    flow_find_entry_points(decl, offsets);
    for (uint32_t entry = 0; entry < decl->entry_count; entry++)
        func->entry_points[entry].offset = offsets[entry].index;
    free(offsets);
    if (atomic_compare_exchange_strong(&func->jit, &none, jit))
        submit((Job){func, TIER_PROFILING});
    else
        free(jit);
}

static void request_region(Func *func, uint32_t entry, const Translation *replaced)
{
    EntryJit *state = &func->jit->entries[entry];
    if (state->optimized == replaced && !atomic_exchange(&state->is_requested, true))
        submit((Job){func, TIER_OPTIMIZED, entry, replaced ? replaced->job.generation + 1 : 0});
}

void tiering_reselect(const Translation *translation)
{
    request_region(translation->job.func, translation->job.entry, translation);
}

static void entry_is_hot(Func *func, uint32_t entry)
{
    const FuncJit *jit = func->jit;
    if (!region_can_cover(func->decl)) {
        stats_add(&jit_stats.refused_for_size, 1);
        set_countdown(func, entry, NEVER);
        return;
    }
    /* While it waits for a profile, it asks again now and then, in case it missed the news. */
    if (!jit || !jit->profiling || !func->profile->sites[func->entry_points[entry].offset].count) {
        set_countdown(func, entry, profiled_arrivals(entry));
        if (!jit)
            request_profiling(func);
        return;
    }
    set_countdown(func, entry, NEVER);
    if (jit_settings.mode != JIT_PROFILE)
        request_region(func, entry, NULL);
}

void jit_start(void)
{
    if (jit_settings.mode == JIT_OFF)
        return;
    jit_hooks.first_countdown = jit_settings.mode == JIT_ON ? INTERPRETED_ARRIVALS : 0;
    jit_hooks.entry_is_hot = entry_is_hot;
    jit_hooks.resume = tiering_resume_profiling;
    jit_hooks.visit_frames = visit_compiled_frames;
}

void jit_request_ends(void)
{
    stats_add(&jit_stats.unoptimized_calls, request->unoptimized_calls);
}

bool jit_stop(Text *error)
{
    worker_stop();
    if (!jit_settings.stats_path)
        return true;
    Text json = {0};
    stats_to_json(&json);
    FILE *file = fopen(jit_settings.stats_path, "we");
    bool is_written = file && fputs(text_chars(&json), file) >= 0;
    is_written = file && fclose(file) == 0 && is_written;
    if (!is_written)
        text_printf(error, "cannot write kiln.stats to %s: %s", jit_settings.stats_path, strerror(errno));
    text_free(&json);
    return is_written;
}
