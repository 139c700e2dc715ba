/* What vm/interp's parts tell each other about frames. */
#pragma once

#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/interp/variables.h"
#include "vm/interp/walk.h"
#include "vm/value/string_builder.h"

static inline size_t frame_size(const FuncDecl *decl)
{
    return sizeof(Frame) + decl->slot_count * sizeof(Value);
}

static inline uint32_t line_of(const Func *func, const Insn *pc)
{
    return func->decl->lines[pc - func->decl->code];
}

/* walk.c */

/* Stands in for JitHooks.visit_frames. */
typedef bool CompiledVisitor(void *callee_frame, FrameVisitor *visit, void *data);

void frames_walk_with(CompiledVisitor *visit_compiled, FrameVisitor *visit, void *data);
FrameView view_of_frame(Frame *frame);
/* The number of positional arguments, from what SLOT_ARGUMENTS holds. */
uint32_t passed_argument_count(const FuncDecl *decl, Value arguments_slot);

/* Where the running function was called; all zeroes if a builtin or the engine called it. */
typedef struct CallSite {
    String *file;
    uint32_t line;
    bool is_strict;
} CallSite;

CallSite caller_site(void);

/* Where a walk goes on when it comes to the base of a fiber's stack. */
typedef struct Resumer {
    void *native_frame;
    StackBounds stack;
} Resumer;

/* var_table.c */

/* Runs a file's or eval's code on the variables of `table`. `context` is as in SLOT_CONTEXT. */
Value run_top_level(Func *main, Value context, VarTable *table);
void variables_free(VarTable *table);
/* Shows the values that the table owns, which are not those in a frame's slots. */
void variables_visit_children(const VarTable *table, void (*visit)(Value child, void *data), void *data);

/* backtrace.c */

/* The trace of the frames that `walk` shows. */
Array *backtrace_of_frames(void (*walk)(void *source, FrameVisitor *visit, void *data), void *source,
                           BacktraceOptions options);

/* backtrace_text.c: as a trace shows null, a scalar, a string or an enum case. False for any other value. */
bool append_brief_value(StringBuilder *text, Value value);
