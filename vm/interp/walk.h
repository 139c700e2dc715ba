/* Walking frames from a place other than the present one: a suspended fiber, or where a signal landed. */
#pragma once

#include "vm/interp/frame.h"
#include "vm/request/diagnostics.h"

/* frames_walk, from the innermost linked and native frames of a stack. */
void frames_walk_from(Frame *linked, void *native_frame, const StackBounds *stack, FrameVisitor *visit,
                      void *data);

/* Of the fixed slots and the parameters. */
ALWAYS_INLINE void view_read_row(const FrameView *view, Slot first, uint32_t count, Value *values)
{
    if (view->read_slots) {
        view->read_slots(view, first, count, values);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        value_store(&values[i], view->read_slot(view, first + i));
}

/* Without a file for a builtin. */
static inline SourceLocation location_of_view(const FrameView *view)
{
    const FuncDecl *decl = view->func->decl;
    if (!decl->unit || !decl->code)
        return (SourceLocation){0};
    return (SourceLocation){decl->unit->path,
                            view->pc ? decl->lines[view->pc - decl->code] : decl->first_line};
}

/* Makes it the innermost linked frame. A signal handler that finds it there sees its header filled in. */
ALWAYS_INLINE void frame_publish(Request *current, Frame *frame)
{
    __asm__("" : "+r"(frame) : "m"(*frame));
    current->frame = frame;
}

/* Whether it is a call_user_func_array that PHP would compile away: the callback seems called from pc. */
bool call_is_transparent(const Func *callee, const Func *caller, const Insn *pc);
