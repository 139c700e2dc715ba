#include "jit/frames/walk.h"

#include "jit/frames/site_calls.h"

/* Reads are mostly near the last one, so the cursor stays where that left it. */
typedef struct SlotReader {
    StoppedFrame stopped;
    SiteCursor cursor;
    uint32_t depth;          /* of the call being visited, from the innermost */
    CompiledFrame described; /* without a site until it is needed */
} SlotReader;

/* Many walks read no slot at all. The others begin at the end that is nearer. */
static void start_reading(SlotReader *reader, const InlineFrameData *frame)
{
    const StoppedFrame *stopped = &reader->stopped;
    stopped_fill_entries(stopped);
    SiteCursor end = {stopped->entries + stopped->recovery->entry_count, stopped->site->location_count};
    reader->cursor = frame->caller ? end : cursor_start(stopped);
}

/* Moves the cursor to the slot's entry. False if it has none. */
ALWAYS_INLINE bool seek_slot(const FrameView *view, Slot slot)
{
    SlotReader *reader = (SlotReader *)view->source[0];
    const StoppedFrame *stopped = &reader->stopped;
    const InlineFrameData *frame = view->source[1];
    uint32_t home = frame->base.index + slot;
    SiteCursor *cursor = &reader->cursor;
    if (!cursor->entry)
        start_reading(reader, frame);
    while (cursor->entry > stopped->entries && cursor->entry[-1].slot >= home)
        cursor_retreat(cursor);
    while (cursor_is_before(stopped, *cursor, home))
        cursor_advance(cursor);
    return cursor_is_before(stopped, *cursor, home + 1);
}

static Value read_slot(const FrameView *view, Slot slot)
{
    const SlotReader *reader = view->source[0];
    if (seek_slot(view, slot))
        return cursor_value(&reader->stopped, reader->cursor);
    return view->frame ? view->frame->slots[slot] : value_undef();
}

static NOINLINE void read_slots_singly(const FrameView *view, Slot first, uint32_t count, Value *values)
{
    for (uint32_t i = 0; i < count; i++)
        value_store(&values[i], read_slot(view, first + i));
}

static void read_slots(const FrameView *view, Slot first, uint32_t count, Value *values)
{
    SlotReader *reader = (SlotReader *)view->source[0];
    if (!reader->described.site)
        stopped_describe(&reader->stopped, &reader->described);
    const CompiledCall *call = &reader->described.site->calls[reader->depth];
    if (UNLIKELY(first + count > call->slot_count)) {
        read_slots_singly(view, first, count, values);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        value_store(&values[i], compiled_frame_read(&reader->described, &call->slots[first + i]));
}

/* Within other instructions, a helper may have taken over a count that the frame state still shows. */
static bool keeps_counts_exact(const Insn *pc)
{
    switch (pc->opcode) {
    case OP_CALL:
    case OP_CALL_WITH_NAMES:
    case OP_CALL_WITH_ARRAY:
    case OP_INCLUDE:
    case OP_ITER_INIT:
    case OP_ITER_NEXT: return true;
    default: return false;
    }
}

static bool owns_slot(const FrameView *view, Slot slot)
{
    const SlotReader *reader = view->source[0];
    const Recovery *recovery = reader->stopped.recovery;
    if (view->source[1] == recovery->frame && !keeps_counts_exact(view->pc))
        return false;
    return !seek_slot(view, slot) || reader->cursor.entry->hold != HOLD_BORROWED;
}

static Value read_nothing(const FrameView *view, Slot slot)
{
    return slot == SLOT_ARGUMENTS ? value_int(0) : value_null();
}

/* A helper that has no frame state can still end the request, for lack of memory. */
static bool visit_unknown_position(const Translation *translation, FrameVisitor *visit, void *data)
{
    Func *func = translation->job.func;
    return visit(&(FrameView){func, func->decl->code, NULL, read_nothing, {translation}}, data);
}

const Translation *translation_of_view(const FrameView *view, bool *is_inlined)
{
    const InlineFrameData *frame = view->source[1];
    *is_inlined = view->read_slot == read_slot && frame->caller;
    if (view->read_slot == read_slot)
        return ((const SlotReader *)view->source[0])->stopped.translation;
    return view->read_slot == read_nothing ? view->source[0] : NULL;
}

/* After an exit, the rebuilt frames stand for this one. */
static bool has_exited(const Site *site)
{
    return site->kind == SITE_EXIT || site->is_exit_after_call;
}

ALWAYS_INLINE StoppedFrame stopped_below(NativeFrame *callee, const Translation *translation,
                                         const Site *site, RecoveryEntry *entries)
{
    return (StoppedFrame){translation,
                          site,
                          site_recovery(site),
                          callee->caller,
                          site_has_registers(site) ? stub_frame_registers(callee) : NULL,
                          entries};
}

static NOINLINE bool describe_anew(NativeFrame *callee, CompiledFrame *frame, const SiteCalls **recent)
{
    static const SiteCalls no_calls = {.has_ordinary_callers = true};
    const Translation *translation = translation_at(callee->return_address);
    if (!translation) { /* a stub */
        frame->site = &no_calls;
        return true;
    }
    const Site *site = compiled_code_site(&translation->code, callee->return_address);
    if (!site || !site->tag || has_exited(site))
        return false;
    StoppedFrame stopped = stopped_below(callee, translation, site, NULL);
    stopped_describe(&stopped, frame);
    if (!translation->runs_on_frame)
        *recent = frame->site;
    return true;
}

/* From an address to its calls is a chain of nine loads, which the request's recent sites cut short. */
bool describe_compiled_frame(void *callee_frame, CompiledFrame *frame)
{
    NativeFrame *callee = callee_frame;
    uintptr_t address = (uintptr_t)callee->return_address;
    const SiteCalls **recent =
        &request->recent_sites[(address ^ address >> 5) % COUNT_OF(request->recent_sites)];
    if (!*recent || (*recent)->return_address != callee->return_address)
        return describe_anew(callee, frame, recent);
    describe_frame_at(*recent, callee->caller, stub_frame_registers(callee), NULL, frame);
    return true;
}

bool visit_compiled_frames(void *callee_frame, FrameVisitor *visit, void *data)
{
    NativeFrame *callee = callee_frame;
    const Translation *translation = translation_at(callee->return_address);
    if (!translation)
        return true;
    const Site *site = compiled_code_site(&translation->code, callee->return_address);
    if (!site || !site->tag)
        return visit_unknown_position(translation, visit, data);
    if (has_exited(site))
        return true;
    RecoveryEntry entries[site_recovery(site)->entry_count + 1];
    SlotReader reader; /* zeroing it whole would cost as much as the rest of the visit */
    reader.stopped = stopped_below(callee, translation, site, entries);
    reader.cursor.entry = NULL;
    reader.described.site = NULL;
    reader.depth = 0;
    BytecodeOffset pc = site_recovery(site)->pc;
    for (const InlineFrameData *frame = site_recovery(site)->frame; frame; frame = frame->caller) {
        const FuncDecl *decl = frame->func->decl;
        FrameView view = {frame->func,
                          decl->code ? decl->code + pc.index : NULL,
                          frame->caller ? NULL : stopped_real_frame(&reader.stopped),
                          read_slot,
                          {&reader, frame},
                          decl->code ? owns_slot : NULL,
                          read_slots};
        if (!visit(&view, data))
            return false;
        pc = frame->call_pc;
        reader.depth++;
    }
    return true;
}
