/*
 * What a backtrace shows of the calls in one compiled frame, in a form that is quick to read.
 *
 * Frame states are stored for size, and finding one slot in them takes several dependent loads. Programs
 * make their exceptions below the same few sites again and again, so the JIT decodes a site into this form
 * for the first backtrace that comes through it, and keeps the result.
 */
#pragma once

#include "vm/interp/frame.h"
#include "vm/request/diagnostics.h"

typedef enum __attribute__((packed)) WordBase {
    BASE_NATIVE_FRAME,
    BASE_REGISTERS,
    BASE_CONSTANTS,
    BASE_REAL_FRAME,
    BASE_TAGS, /* a table of the tags themselves */
    BASE_COUNT,
} WordBase;

/* Each half of a value is at an offset from a base, so that reading takes no branch. */
typedef struct SlotSource {
    int32_t payload_offset, tag_offset;
    WordBase payload_base, tag_base;
} SlotSource;

typedef struct CompiledCall {
    const Func *func;
    SourceLocation where;
    const SlotSource *slots; /* the fixed ones and the parameters, or as many of them as are stored */
    uint32_t slot_count;
    bool is_ordinary; /* see call_is_ordinary; and it has all those slots */
} CompiledCall;

typedef struct SiteCalls {
    const void *return_address;
    const void *constants;
    uint32_t count;
    uint32_t slot_count;       /* of them all */
    bool has_ordinary_callers; /* all are, the innermost and a file's own code aside */
    bool ends_in_file;         /* the outermost is a file's own code, and not at an include */
    CompiledCall calls[];      /* innermost first */
} SiteCalls;

struct CompiledFrame {
    const SiteCalls *site;
    const char *bases[BASE_COUNT];
};

/* No count changes. */
ALWAYS_INLINE Value compiled_frame_read(const CompiledFrame *frame, const SlotSource *source)
{
    return (Value){.integer = *(const int64_t *)(frame->bases[source->payload_base] + source->payload_offset),
                   .type = *(const ValueType *)(frame->bases[source->tag_base] + source->tag_offset)};
}

/* Whether a function that is stopped at `pc` makes just one entry of a backtrace, as nearly all do. */
static inline bool call_is_ordinary(const Func *func, const Insn *pc)
{
    return pc && pc->opcode != OP_INCLUDE &&
           !(func->decl->flags & (FUNC_THUNK | FUNC_TOP_LEVEL | FUNC_GENERATOR));
}
