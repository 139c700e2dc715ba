#include "jit/walk.h"

#include "jit/site.h"

/* Reads are mostly near the last one, so the cursor stays where that left it. */
typedef struct SlotReader {
    StoppedFrame stopped;
    SiteCursor cursor;
} SlotReader;

static Value read_slot(const FrameView *view, Slot slot)
{
    SlotReader *reader = (SlotReader *)view->source[0];
    const StoppedFrame *stopped = &reader->stopped;
    const InlineFrameData *frame = view->source[1];
    uint32_t home = frame->base.index + slot;
    SiteCursor *cursor = &reader->cursor;
    while (cursor->entry > stopped->recovery->entries && cursor->entry[-1].slot >= home)
        cursor_retreat(cursor);
    while (cursor_is_before(stopped, *cursor, home))
        cursor_advance(cursor);
    if (cursor_is_before(stopped, *cursor, home + 1))
        return cursor_value(stopped, *cursor);
    return view->frame ? view->frame->slots[slot] : value_undef();
}

static Value read_owned(const FrameView *view, Slot slot)
{
    Value value = read_slot(view, slot);
    const SlotReader *reader = view->source[0];
    const InlineFrameData *frame = view->source[1];
    bool has_entry = cursor_is_before(&reader->stopped, reader->cursor, frame->base.index + slot + 1);
    return has_entry && reader->cursor.entry->hold == HOLD_BORROWED ? value_undef() : value;
}

static Value read_nothing(const FrameView *view, Slot slot)
{
    return slot == SLOT_ARGUMENTS ? value_int(0) : value_null();
}

/* A helper that has no frame state can still end the request, for lack of memory. */
static bool visit_unknown_position(const Translation *translation, FrameVisitor *visit, void *data)
{
    Func *func = translation->job.func;
    return visit(&(FrameView){func, func->decl->code, NULL, read_nothing}, data);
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
    /* After an exit, the rebuilt frames stand for this one. */
    if (site->kind == SITE_EXIT || site->is_exit_after_call)
        return true;
    StoppedFrame stopped = {translation, site, (Recovery *)site->tag,
                            callee->caller, // NOLINT(performance-no-int-to-ptr)
                            site_has_registers(site) ? stub_frame_registers(callee) : NULL};
    SlotReader reader = {stopped,
                         {stopped.recovery->entries + stopped.recovery->entry_count, site->location_count}};
    BytecodeOffset pc = stopped.recovery->pc;
    for (const InlineFrameData *frame = stopped.recovery->frame; frame; frame = frame->caller) {
        const FuncDecl *decl = frame->func->decl;
        FrameView view = {frame->func,
                          decl->code ? decl->code + pc.index : NULL,
                          frame->caller ? NULL : stopped_real_frame(&stopped),
                          read_slot,
                          {&reader, frame},
                          read_owned};
        if (!visit(&view, data))
            return false;
        pc = frame->call_pc;
    }
    return true;
}
