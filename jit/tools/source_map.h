/* From an address in a translation to a line of PHP, and to the inlined calls that lead there. */
#pragma once

#include "hhir/ir/ir.h"
#include "jit/tiers/translation.h"

/* One call: the translation's own, or an inlined one. */
typedef struct SourceFrame {
    const Func *func;
    const struct SourceFrame *caller;
    uint32_t call_line; /* in the caller */
} SourceFrame;

/* The code from here up to the next span. */
typedef struct SourceSpan {
    uint32_t offset; /* from the translation's entry */
    uint32_t line;
    const SourceFrame *frame;
} SourceSpan;

typedef struct SourceMap {
    const uint8_t *entry;
    const SourceFrame *outermost;
    const SourceSpan *spans; /* by offset; the hot and the cold code each start one */
    uint32_t span_count;
} SourceMap;

/* The map goes into the translation's arena. */
SourceMap *source_map_new(Translation *translation, const IrUnit *unit, const OriginMarks *marks);
/* Safe in a signal handler. */
const SourceSpan *source_map_find(const SourceMap *map, const uint8_t *address);

/* The hot or the cold instructions of a translation, which tools take as separate functions. */
typedef struct CodePart {
    CodeRange code;
    const SourceSpan *spans, *end_of_spans;
    bool is_cold;
} CodePart;

enum { MOST_CODE_PARTS = 2 };

/* Gives how many parts it has. */
uint32_t source_map_parts(const Translation *translation, CodePart parts[MOST_CODE_PARTS]);

/* A builtin, which only an inlined call can be, lies at its call. */
static inline const char *source_frame_path(const SourceFrame *frame)
{
    const Unit *unit = frame->func->decl->unit;
    return unit ? unit->path->data : source_frame_path(frame->caller);
}
