/*
 * Side exits.
 *
 * The handler rebuilds an interpreter frame for each inlined call, and finishes them innermost
 * first, each one's result going to the call that waits in the next. They go on in their profiling
 * translations, so that what made the region fail is in the profile when it is selected again.
 * What the outermost frame returns, the compiled function returns. If that frame is a real one, it
 * is only brought up to date, and its interpreter takes it back.
 */
#include "jit/frames/exits.h"

#include "jit/frames/site.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/tiering.h"
#include "profiling/exit_log.h"
#include "vm/bytecode/print.h"
#include "vm/interp/exec.h"
#include "vm/interp/run/activation.h"
#include "vm/interp/walk.h"

#include <alloca.h>
#include <stdio.h>

enum { EXITS_BEFORE_RESELECTING = 8, MOST_DOUBLINGS = 6, INSTRUCTIONS_PER_EXIT = 10 };

typedef struct Exit {
    StoppedFrame stopped;
    ExitReason reason;
    SiteCursor cursor;
    Frame *real_frame;
} Exit;

static void report(const Exit *exit, uint32_t count, bool is_unguessable)
{
    const Recovery *recovery = exit->stopped.recovery;
    const Func *func = recovery->frame->func;
    Text line = {0};
    text_printf(&line, "exit %u from ", count);
    func_show(exit->stopped.translation->job.func, &line);
    text_printf(&line, ": %s at ", exit_reason_names[exit->reason]);
    func_show(func, &line);
    text_printf(&line, "@%u, line %u, ", recovery->pc.index, func->decl->lines[recovery->pc.index]);
    print_insn(&line, func->decl, &func->decl->code[recovery->pc.index]);
    text_printf(&line, is_unguessable ? " (guesses no more)\n" : "\n");
    fputs(text_chars(&line), stderr);
    text_free(&line);
}

/* More for a large region, and more than for the last, so that compiling takes a shrinking share of the time.
 */
static uint32_t tolerated_exits(const Translation *translation)
{
    uint32_t by_age = EXITS_BEFORE_RESELECTING << MIN(translation->job.generation, MOST_DOUBLINGS);
    return MAX(by_age, translation->hhir_size / INSTRUCTIONS_PER_EXIT);
}

/*
 * A guard that keeps failing although its profile has not changed
 * tests something that profiles do not show, and its instruction will take the slow path.
 */
static void count_exit(const Exit *exit)
{
    const Translation *translation = exit->stopped.translation;
    Recovery *recovery = exit->stopped.recovery;
    if (translation->job.tier != TIER_OPTIMIZED)
        return;
    stats_add(&jit_stats.side_exits, 1);
    if (jit_settings.stress.code && jit_stats.side_exits % jit_settings.stress.code == 0)
        tiering_discard_all();
    if (!recovery->frame || exit->reason == EXIT_POLL || exit->reason == EXIT_HANDOVER)
        return;
    uint32_t count = atomic_fetch_add_explicit(&recovery->exit_count, 1, memory_order_relaxed) + 1;
    if (count % tolerated_exits(translation))
        return;
    FuncProfile *profile = recovery->frame->func->profile;
    SiteProfile *site = &profile->sites[recovery->pc.index];
    profile_lock(profile);
    bool is_unguessable = exit->reason == EXIT_GUARD && site->version == recovery->profile_version;
    site->flags |= is_unguessable ? SITE_UNGUESSABLE : 0;
    profile_unlock(profile);
    if (jit_settings.dumps & DUMP_EXITS)
        report(exit, count, is_unguessable);
    if (translation->job.generation < MOST_GENERATIONS)
        tiering_reselect(translation);
}

static void fill_slots(Exit *exit, Frame *frame, const InlineFrameData *data)
{
    uint32_t base = data->base.index, count = data->func->decl->slot_count;
    for (Slot slot = 0; frame != exit->real_frame && slot < count; slot++)
        frame->slots[slot].type = TYPE_UNDEF;
    while (cursor_is_before(&exit->stopped, exit->cursor, base))
        cursor_advance(&exit->cursor);
    for (; cursor_is_before(&exit->stopped, exit->cursor, base + count); cursor_advance(&exit->cursor)) {
        Slot slot = exit->cursor.entry->slot - base;
        Value value = cursor_value(&exit->stopped, exit->cursor);
        if (exit->cursor.entry->hold == HOLD_BORROWED && slot != SLOT_CONTEXT)
            value_retain(value);
        frame->slots[slot] = value;
    }
}

/* A borrowed one counts too, since it is the last holder that decides when a value goes. */
static void release_values_in_passing(Exit *exit)
{
    for (SiteCursor at = exit->cursor; cursor_is_before(&exit->stopped, at, UINT32_MAX);
         cursor_advance(&at)) {
        if (at.entry->hold == HOLD_BORROWED)
            value_retain(cursor_value(&exit->stopped, at));
    }
    for (; cursor_is_before(&exit->stopped, exit->cursor, UINT32_MAX); cursor_advance(&exit->cursor)) {
        Value value = cursor_value(&exit->stopped, exit->cursor);
        if (exit->cursor.entry->is_result)
            abandon_result(value);
        else
            value_release(value);
    }
}

static void note_throw(const Frame *frame)
{
    FuncProfile *profile = frame->func->profile;
    profile_lock(profile);
    profile->sites[frame->pc - frame->func->decl->code].thrown++;
    profile_unlock(profile);
}

static void prepare_innermost(Exit *exit, Frame *frame)
{
    release_values_in_passing(exit);
    bool is_surprise = exit->reason == EXIT_GUARD || exit->reason == EXIT_UNSEEN;
    if (is_surprise || (exit->reason == EXIT_THROW && exit->stopped.translation->job.tier == TIER_OPTIMIZED))
        exit_log_note(frame->func, frame->pc, exit_reason_names[exit->reason],
                      is_surprise ? frame->slots : NULL);
    if (exit->reason == EXIT_POLL)
        request_poll();
    if (exit->reason == EXIT_THROW)
        note_throw(frame);
}

static const InlineFrameData *frame_called_by(const Exit *exit, const InlineFrameData *caller)
{
    const InlineFrameData *frame = exit->stopped.recovery->frame;
    while (frame && frame->caller != caller)
        frame = frame->caller;
    return frame;
}

static void finish_call(Frame *frame, const Func *callee, Value result)
{
    const Insn *pc = frame->pc;
    ExecResult outcome = !insn_has_callee(pc)
                             ? exec_finish_implicit_call(frame->func, pc, frame->slots, callee, result)
                         : exec_finish_call(frame->func, pc, frame->slots, result) ? EXEC_NEXT
                                                                                   : EXEC_THROWN;
    if (outcome == EXEC_THROWN)
        note_throw(frame);
    else
        frame->pc += outcome == EXEC_JUMP ? pc->x : 1;
}

/* Rebuilds this frame and those inside it, and finishes them. For a real frame it gives a FrameStatus. */
static Value finish_frame(Exit *exit, const InlineFrameData *data)
{
    const FuncDecl *decl = data->func->decl;
    const InlineFrameData *callee = frame_called_by(exit, data);
    Frame *frame = data->caller ? NULL : exit->real_frame;
    bool is_real = frame;
    if (!is_real) {
        frame = alloca(sizeof(Frame) + decl->slot_count * sizeof(Value));
        *frame = (Frame){request->frame, __builtin_frame_address(0), data->func};
        frame_publish(request, frame);
    }
    frame->pc = decl->code + (callee ? callee->call_pc : exit->stopped.recovery->pc).index;
    fill_slots(exit, frame, data);

    if (callee)
        finish_call(frame, callee->func, finish_frame(exit, callee));
    else
        prepare_innermost(exit, frame);

    if (is_real)
        return (Value){.type =
                           exception_pending() ? TYPE_THROWN : (ValueType)tiering_resume_profiling(frame)};
    request->frame = frame->caller;
    return interp_resume(frame);
}

WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    const Translation *translation = translation_at(return_address);
    const Site *site = compiled_code_site(&translation->code, return_address);
    RecoveryEntry entries[site_recovery(site)->entry_count + 1];
    Exit exit = {{translation, site, site_recovery(site), frame, registers, entries}};
    stopped_fill_entries(&exit.stopped);
    exit.reason = exit.stopped.recovery->reason;
    exit.cursor = cursor_start(&exit.stopped);
    exit.real_frame = stopped_real_frame(&exit.stopped);
    count_exit(&exit);

    Value result = value_thrown();
    const InlineFrameData *outermost = frame_called_by(&exit, NULL);
    /* Compiled code does not link the frame of a generator that it resumes. */
    Frame *innermost = request->frame;
    if (exit.real_frame && exit.real_frame != innermost)
        frame_link(exit.real_frame, __builtin_frame_address(0));
    if (outermost)
        result = finish_frame(&exit, outermost);
    else
        release_values_in_passing(&exit);
    request->frame = innermost;
    return (WordPair){(uint64_t)result.integer, result.type};
}
