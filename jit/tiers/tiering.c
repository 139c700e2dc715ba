/*
 * Tiering. Each entry point counts its arrivals down. The first to reach zero gets its function a
 * profiling translation, which then serves them all; an entry point that reaches zero again gets an
 * optimized region. The program never waits: until a translation is published, it goes on in the
 * tier that it has.
 */
#include "jit/tiers/tiering.h"

#include "jit/saved/profile_in.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/pace.h"
#include "vm/interp/call.h"

#include <pthread.h>

enum {
    INTERPRETED_ARRIVALS = 80,
    PROFILED_CALLS = 150,
    PROFILED_TURNS = 300,
    CALLS_IN_SERIES = 1500,
    FEWEST_CALLS = 4,
    BRIEF_TURNS = 500,
    ARRIVALS_AWAITING_ROOM = 2000,
    LONG_BACKLOG = 4,
    LONG_FUNCTION = 200,
    FEWEST_PROFILED_ARRIVALS = 40,
    PROFILED_INSTRUCTIONS = 40000,
    NEVER = INT32_MAX,
};

typedef struct EntryJit {
    _Atomic(Translation *) optimized;
    _Atomic bool is_requested;
    _Atomic uint32_t generations; /* that of its region plus one */
} EntryJit;

typedef struct FuncJit {
    _Atomic(Translation *) profiling;
    _Atomic bool wants_profiling;
    bool is_paused; /* see pause_profiling */
    Pace pace;
    _Atomic(Func *) older_func;
    EntryJit entries[];
} FuncJit;

static _Atomic(Func *) newest_func;
static pthread_mutex_t publishing = PTHREAD_MUTEX_INITIALIZER;

static void request_profiling(Func *func);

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
    if (!profiling) {
        if (jit)
            request_profiling(frame->func);
        return FRAME_CONTINUES;
    }
    uintptr_t offset = (uintptr_t)(frame->pc - frame->func->decl->code);
    frame->pc = NULL;
    return (FrameStatus)jit_hooks.enter((uintptr_t)frame, offset, 0, 0, request, profiling->code.entry).type;
}

static void set_countdown(const Func *func, uint32_t entry, int32_t arrivals)
{
    atomic_store_explicit(&func->entry_points[entry].countdown, arrivals, memory_order_relaxed);
}

static int32_t interpreted_arrivals(void)
{
    return jit_settings.mode == JIT_ON ? INTERPRETED_ARRIVALS : 0;
}

static int32_t profiled_arrivals(uint32_t entry)
{
    if (jit_settings.mode != JIT_ON)
        return jit_settings.mode == JIT_EAGER ? 0 : NEVER;
    return entry ? PROFILED_TURNS : PROFILED_CALLS;
}

static uint32_t arrivals_profiled(const Func *func, uint32_t entry)
{
    const FuncProfile *profile = func->profile;
    return profile ? profile->sites[func->entry_points[entry].offset].count : 0;
}

/* Profiling is slow, so a function that does much at each arrival gets fewer of them. */
static int32_t arrivals_until_next_look(const Func *func, uint32_t entry)
{
    int32_t full = profiled_arrivals(entry);
    return jit_settings.mode == JIT_ON && func->decl->code_length >= LONG_FUNCTION ? FEWEST_PROFILED_ARRIVALS
                                                                                   : full;
}

static bool needs_more_arrivals(const Func *func, uint32_t entry)
{
    return arrivals_until_next_look(func, entry) < profiled_arrivals(entry) &&
           arrivals_profiled(func, entry) < (uint32_t)profiled_arrivals(entry) &&
           profile_instructions_run(func->profile) < PROFILED_INSTRUCTIONS;
}

static bool may_profile_at(const Func *func, uint32_t entry)
{
    return !func->jit->entries[entry].optimized && !is_series_entry(func->decl, entry);
}

/* These two give the translation that is replaced. */
static Translation *publish_profiling(Func *func, Translation *translation)
{
    func->jit->profiling = translation;
    pace_begin_profile(&func->jit->pace);
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
        if (!may_profile_at(func, entry))
            continue;
        func->entry_points[entry].code = translation->code.entry;
        set_countdown(func, entry, arrivals_until_next_look(func, entry));
    }
    return NULL;
}

/* Sets the code of each entry point that has no region, from the profiling translation to none or back. */
static void switch_profiling(Func *func, bool is_on)
{
    const Translation *profiling = func->jit->profiling;
    for (uint32_t entry = 0; profiling && entry < func->decl->entry_count; entry++) {
        if (may_profile_at(func, entry))
            func->entry_points[entry].code = is_on ? profiling->code.entry : NULL;
    }
}

static void end_pause(Func *func)
{
    if (func->jit->is_paused)
        switch_profiling(func, true);
    func->jit->is_paused = false;
}

static Translation *publish_optimized(Func *func, Translation *translation)
{
    uint32_t index = translation->job.entry;
    EntryJit *entry = &func->jit->entries[index];
    Translation *replaced = atomic_exchange(&entry->optimized, translation);
    entry->generations = translation->job.generation + 1;
    set_countdown(func, index, NEVER);
    if (index || translation->runs_on_frame) {
        func->entry_points[index].code = translation->code.entry;
        func->entry_points[index].is_optimized = true;
    } else {
        func->native_entry = translation->code.entry;
        func->entry = call_optimized;
    }
    entry->is_requested = false;
    end_pause(func);
    return replaced;
}

/*
 * The interpreter beats profiling for good. A job that failed stays requested, and so is never tried again,
 * unless what it lacked was room.
 */
static void note_failure(Job job)
{
    EntryJit *entry = &job.func->jit->entries[job.entry];
    end_pause(job.func);
    if (job.tier == TIER_OPTIMIZED && !entry->optimized)
        job.func->entry_points[job.entry].code = NULL;
    if (!jit_code_is_full())
        return;
    if (job.tier == TIER_PROFILING) {
        job.func->jit->wants_profiling = false;
        return;
    }
    entry->is_requested = false;
    if (!entry->optimized)
        set_countdown(job.func, job.entry, ARRIVALS_AWAITING_ROOM);
}

static void run_job(Job job)
{
    if (job.tier == TIER_OPTIMIZED && !arrivals_profiled(job.func, job.entry)) { /* it has started over */
        job.func->jit->entries[job.entry].is_requested = false;
        return;
    }
    job.is_lean &= worker_backlog() >= LONG_BACKLOG;
    Translation *translation = jit_code_is_full() ? NULL : translate(job), *replaced = NULL;
    pthread_mutex_lock(&publishing);
    if (translation)
        replaced =
            (job.tier == TIER_PROFILING ? publish_profiling : publish_optimized)(job.func, translation);
    else
        note_failure(job);
    pthread_mutex_unlock(&publishing);
    translation_retire(replaced);
}

void tiering_submit(Job job, JobRunner *run)
{
    if (jit_settings.mode == JIT_ON && jit_settings.compiles_in_background)
        worker_submit(job, run);
    else
        worker_run_now(job, run);
}

static void request_profiling(Func *func)
{
    if (!func->jit->wants_profiling && !jit_code_is_full() &&
        !atomic_exchange(&func->jit->wants_profiling, true))
        tiering_submit((Job){func, TIER_PROFILING}, run_job);
}

static void enlist(Func *func)
{
    const FuncDecl *decl = func->decl;
    pthread_mutex_lock(&publishing);
    if (!func->jit) {
        BytecodeOffset *offsets = checked_calloc(decl->entry_count, sizeof(BytecodeOffset));
        flow_find_entry_points(decl, offsets);
        for (uint32_t entry = 0; entry < decl->entry_count; entry++)
            func->entry_points[entry].offset = offsets[entry].index;
        free(offsets);
        FuncJit *jit = checked_calloc(1, sizeof(FuncJit) + decl->entry_count * sizeof(EntryJit));
        pace_begin_profile(&jit->pace);
        jit->older_func = newest_func;
        func->jit = jit;
        newest_func = func;
    }
    pthread_mutex_unlock(&publishing);
}

static void request_region(Func *func, uint32_t entry, const Translation *replaced)
{
    EntryJit *state = &func->jit->entries[entry];
    if (state->optimized != replaced || atomic_exchange(&state->is_requested, true))
        return;
    pace_end_profile(&func->jit->pace, func->profile);
    Job job = {func, TIER_OPTIMIZED, entry, state->generations,
               .is_lean = !replaced || replaced->job.is_lean};
    job.last_microseconds = replaced ? replaced->compile_microseconds : 0;
    tiering_submit(job, run_job);
}

void tiering_reselect(const Translation *translation)
{
    request_region(translation->job.func, translation->job.entry, translation);
}

/* It may wait long, so it claims its entry point only now, and gives way to a region that exits asked for. */
static void inline_more(Job job)
{
    EntryJit *state = &job.func->jit->entries[job.entry];
    if (state->generations == job.generation && !atomic_exchange(&state->is_requested, true))
        run_job(job);
    job.func->seldom_countdown = 0;
}

static void seldom_calls_add_up(Func *func)
{
    double gap = pace_of_seldom_calls(&func->jit->pace, func);
    for (uint32_t entry = 0; gap > 0 && entry < func->decl->entry_count; entry++) {
        const Translation *region = tiering_region(func, entry);
        if (!region || !pace_has_quickened(region, gap))
            continue;
        func->seldom_countdown = NEVER;
        tiering_submit(
            (Job){func, TIER_OPTIMIZED, entry, region->job.generation + 1, .only_inlines_more = true},
            inline_more);
    }
}

/* Most files that a request includes do no more, and a translation would gain them nothing. */
static bool only_declares(const FuncDecl *decl)
{
    for (const Insn *insn = decl->code; insn < decl->code + decl->code_length; insn++) {
        if (insn->opcode != OP_DECLARE_CLASS && insn->opcode != OP_DECLARE_FUNCTION &&
            insn->opcode != OP_RETURN)
            return false;
    }
    return decl->flags & FUNC_TOP_LEVEL;
}

/* After a start from a saved profile, a function reports its first call, and may need no profiling. */
static bool awaits_saved_profile(Func *func)
{
    if (!func->jit) {
        enlist(func);
        profile_in_note_call(func);
    } else if (profile_in_has(func)) {
        profile_in_catch_up();
    } else {
        return false;
    }
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
        if (!func->jit->entries[entry].optimized)
            set_countdown(func, entry, interpreted_arrivals());
    }
    return true;
}

static bool is_profiled(const Func *func, uint32_t entry)
{
    uint32_t count = arrivals_profiled(func, entry);
    return func->jit->profiling ? count : count >= PROFILED_TURNS && jit_settings.mode == JIT_ON;
}

/*
 * The function's region covers its loops too. So while that is yet to come, a loop needs a region of its own
 * only if one call spends long in it.
 */
static bool is_brief_loop(const Func *func, uint32_t entry)
{
    uint32_t calls = arrivals_profiled(func, 0);
    return entry && !(func->flags & FUNC_GENERATOR) && !func->jit->entries[0].optimized &&
           calls >= FEWEST_CALLS && arrivals_profiled(func, entry) / calls < BRIEF_TURNS;
}

/* The interpreter is over twice as fast as profiling, so a function waits there if its region will take long.
 */
static void pause_profiling(Func *func, uint32_t entry)
{
    pthread_mutex_lock(&publishing);
    if (!func->jit->entries[entry].optimized && func->jit->entries[entry].is_requested) {
        switch_profiling(func, false);
        func->jit->is_paused = true;
    }
    pthread_mutex_unlock(&publishing);
}

/* It shares the profile of the function's start, and so follows that. */
static void series_is_hot(Func *func, uint32_t entry)
{
    set_countdown(func, entry, jit_settings.mode == JIT_EAGER ? 0 : CALLS_IN_SERIES);
    if (func->entry == call_optimized)
        request_region(func, entry, NULL);
}

static void entry_is_hot(Func *func, uint32_t entry)
{
    const FuncJit *jit = func->jit;
    if (is_series_entry(func->decl, entry)) {
        series_is_hot(func, entry);
        return;
    }
    if (!region_can_cover(func->decl) || (jit_settings.mode == JIT_ON && only_declares(func->decl))) {
        stats_add(&jit_stats.refused_for_size, !region_can_cover(func->decl));
        set_countdown(func, entry, NEVER);
        return;
    }
    if (profile_in_is_loaded() && awaits_saved_profile(func))
        return;
    /* While it waits for a profile, it asks again now and then, in case it missed the news. */
    if (!jit || !is_profiled(func, entry) || needs_more_arrivals(func, entry)) {
        set_countdown(func, entry, arrivals_until_next_look(func, entry));
        if (!jit)
            enlist(func);
        request_profiling(func);
        return;
    }
    bool defers = jit_settings.mode == JIT_ON && is_brief_loop(func, entry);
    set_countdown(func, entry, defers ? PROFILED_TURNS : NEVER);
    if (jit_settings.mode != JIT_PROFILE)
        request_region(func, defers ? 0 : entry, NULL);
    bool is_queued = (defers || !entry) && worker_backlog() >= LONG_BACKLOG;
    if (!(func->flags & FUNC_GENERATOR) && (is_queued || func->decl->code_length >= LONG_FUNCTION))
        pause_profiling(func, defers ? 0 : entry);
}

/* Its profiling translation comes back if a side exit or another entry point needs it. */
static void drop_profiling(Func *func)
{
    FuncJit *jit = func->jit;
    pthread_mutex_lock(&publishing);
    Translation *profiling = atomic_exchange(&jit->profiling, NULL);
    for (uint32_t entry = 0; profiling && entry < func->decl->entry_count; entry++) {
        if (func->entry_points[entry].code == profiling->code.entry) {
            func->entry_points[entry].code = NULL;
            set_countdown(func, entry, interpreted_arrivals());
        }
    }
    if (profiling)
        jit->wants_profiling = false;
    pthread_mutex_unlock(&publishing);
    translation_retire(profiling);
}

/* A loop gets a region only if it has needed one, since its function's region covers it too. */
void tiering_optimize_anew(Func *func)
{
    pace_end_profile(&func->jit->pace, func->profile);
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
        EntryJit *state = &func->jit->entries[entry];
        uint32_t offset = func->entry_points[entry].offset;
        bool is_wanted = state->generations || entry == 0 || func->decl->code[offset].opcode == OP_RESUME;
        if (is_wanted && arrivals_profiled(func, entry) && !atomic_exchange(&state->is_requested, true))
            run_job((Job){func, TIER_OPTIMIZED, entry, state->generations ? state->generations - 1 : 0});
    }
    drop_profiling(func);
}

typedef struct RetiredProfile {
    Retired retired;
    FuncProfile *profile;
} RetiredProfile;

static void free_retired_profile(Retired *retired)
{
    RetiredProfile *old = CONTAINER_OF(retired, RetiredProfile, retired);
    profile_free(old->profile);
    free(old);
}

/* Back to the interpreter, with an empty profile. */
static void start_over(Func *func)
{
    drop_profiling(func);
    pace_begin_profile(&func->jit->pace);
    func->entry = func->entry == call_optimized ? interp_call : func->entry;
    func->native_entry = (const void *)func->entry;
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
        EntryJit *state = &func->jit->entries[entry];
        func->entry_points[entry].code = NULL;
        func->entry_points[entry].is_optimized = false;
        state->generations = 0;
        translation_retire(atomic_exchange(&state->optimized, NULL));
        set_countdown(func, entry, interpreted_arrivals());
    }
    RetiredProfile *old = checked_malloc(sizeof(RetiredProfile));
    old->profile = atomic_exchange(&func->profile, profile_new(func));
    retire(&old->retired, free_retired_profile);
}

static void start_all_over(Job unused)
{
    for (Func *func = tiering_first_func(); func; func = tiering_next_func(func))
        start_over(func);
}

void tiering_discard_all(void)
{
    tiering_submit((Job){0}, start_all_over);
}

static void forget_in_live_func(Func *func, const StaleCode *stale)
{
    bool is_tainted = func->profile && profile_mentions_stale_code(func->profile, stale);
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
        const Translation *region = tiering_region(func, entry);
        if (region) {
            member_caches_clear(region->member_caches);
            is_tainted |= mentions_stale_code(region->mentions, stale);
        }
    }
    if (is_tainted)
        start_over(func);
}

void tiering_forget(const StaleCode *stale)
{
    pthread_mutex_lock(&publishing);
    for (_Atomic(Func *) *link = &newest_func; *link;) {
        if (stale_code_has(stale, *link))
            *link = tiering_next_func(*link);
        else
            link = &(*link)->jit->older_func;
    }
    pthread_mutex_unlock(&publishing);
    for (Func *func = tiering_first_func(); func; func = tiering_next_func(func))
        forget_in_live_func(func, stale);
}

void tiering_free(Func *func)
{
    FuncJit *jit = func->jit;
    if (!jit)
        return;
    for (uint32_t entry = 0; entry < func->decl->entry_count; entry++)
        translation_free(jit->entries[entry].optimized);
    translation_free(jit->profiling);
    profile_free(func->profile);
    free(jit);
}

const Translation *tiering_region(const Func *func, uint32_t entry)
{
    return func->jit->entries[entry].optimized;
}

bool tiering_is_profiling(const Func *func)
{
    return func->jit->profiling;
}

Func *tiering_first_func(void)
{
    return newest_func;
}

Func *tiering_next_func(const Func *func)
{
    return func->jit->older_func;
}

void tiering_start(void)
{
    jit_hooks.first_countdown = profile_in_is_loaded() ? 0 : interpreted_arrivals();
    jit_hooks.entry_is_hot = entry_is_hot;
    jit_hooks.seldom_calls_add_up = seldom_calls_add_up;
    jit_hooks.resume = tiering_resume_profiling;
}
