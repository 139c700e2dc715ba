/*
 * What every target's assembler writes to. Bytes go to sections; whatever depends on addresses is left
 * as a mark beside them, so that jumps can be sized, and the code placed, afterwards.
 */
#pragma once

#include "base/shared_lists.h"
#include "vasm/compile.h"
#include "vasm/unit.h"

/* Counted from one, so that a zeroed Label is "none yet". */
typedef struct Label {
    uint32_t id;
} Label;

/* In the order of their addresses. The first two make up the hot area, and the rest the cold one. */
typedef enum SectionId {
    SECTION_HOT,
    SECTION_HOT_TAIL, /* what seldom runs, but must be within a short branch of the hot code */
    SECTION_COLD,
    SECTION_EXITS,
    SECTION_DATA,
    SECTION_COUNT,
} SectionId;

typedef enum MarkKind {
    MARK_LABEL,
    MARK_JUMP,  /* may insert bytes, the more the further it goes */
    MARK_ALIGN, /* inserts padding */
    MARK_SITE,
    MARK_ORIGIN,
    MARK_LABEL_OFFSET, /* these three fill in bytes that are there */
    MARK_ADDRESS_OFFSET,
    MARK_LABEL_ADDRESS,
} MarkKind;

typedef struct Mark {
    uint32_t at; /* in the section's bytes */
    uint8_t kind;
    uint8_t size;   /* of what it inserts */
    uint8_t detail; /* an alignment; for jumps and offsets, the target's own */
    int64_t target; /* a label, an address, an origin, or an index into the sites */
} Mark;

typedef struct Section {
    VEC(uint8_t) bytes;
    VEC(Mark) marks;
} Section;

typedef struct LabelPlace {
    uint32_t offset; /* in its area */
    bool is_cold;
} LabelPlace;

/* A site that is waiting for its address. */
typedef struct PendingSite {
    const Vinst *inst;
    uint32_t first_location;
    bool is_exit_after_call;
    SharedList locations; /* the same ones, once the unit is being linked */
} PendingSite;

/* A mark whose addresses are known. */
typedef struct Patch {
    const Mark *mark;
    const uint8_t *bytes; /* the section's own, from the mark on */
    uint8_t *to;
    intptr_t here; /* where `to` will run */
    intptr_t target;
} Patch;

/* The distance of a jump to the other area. */
enum { DISTANCE_BETWEEN_AREAS = INT32_MAX };

/* A machine's forms of what depends on addresses. */
typedef struct Relocator {
    /* The bytes to insert for a jump whose label is so far from its mark. */
    uint8_t (*jump_size)(const Mark *jump, int64_t distance);
    /* Writes a jump, padding or an offset. Gives how many of the section's own bytes that replaces. */
    uint32_t (*write)(const Patch *patch);
} Relocator;

typedef struct Assembler {
    Arena *arena;
    const Relocator *relocator;
    Section *section; /* being written */
    Section sections[SECTION_COUNT];
    VEC(LabelPlace) labels;
    VEC(PendingSite) sites;
} Assembler;

Assembler *assembler_new(Arena *arena, const Relocator *relocator);
/* Gives the section that was being written. */
SectionId assembler_switch_section(Assembler *as, SectionId section);
Label assembler_new_label(Assembler *as);
void assembler_bind(Assembler *as, Label label);
/* A new label for the present place. */
Label assembler_label_here(Assembler *as);
void assembler_align(Assembler *as, uint8_t alignment);
/* Marks the present place as a site's return address. */
void assembler_site(Assembler *as, PendingSite site);
void assembler_data_word(Assembler *as, uint64_t word);
void assembler_data_address(Assembler *as, Label label);

static inline bool assembler_is_in_hot_area(const Assembler *as)
{
    return as->section < &as->sections[SECTION_COLD];
}

/* Marks are made in the order of their places. */
static inline void assembler_mark_at(Assembler *as, uint32_t at, MarkKind kind, uint8_t detail,
                                     int64_t target)
{
    vec_push(as->arena, &as->section->marks,
             (Mark){.at = at, .kind = kind, .detail = detail, .target = target});
}

static inline void assembler_mark(Assembler *as, MarkKind kind, uint8_t detail, int64_t target)
{
    assembler_mark_at(as, as->section->bytes.count, kind, detail, target);
}

static inline void assembler_append(Assembler *as, const void *bytes, uint32_t size)
{
    vec_reserve(as->arena, &as->section->bytes, (size_t)as->section->bytes.count + size);
    memcpy(as->section->bytes.items + as->section->bytes.count, bytes, size);
    as->section->bytes.count += size;
}

/* Sizes the jumps and places the labels. */
AssemblySize assembler_settle(Assembler *as);
/* Writes the settled code. `assembly` receives the sites, and may be NULL if there are none. */
void assembler_write(const Assembler *as, CodeSpace hot, CodeSpace cold, Assembly *assembly);

/* Of a settled label. */
static inline const uint8_t *assembler_address(const Assembler *as, Label label, CodeSpace hot,
                                               CodeSpace cold)
{
    LabelPlace place = as->labels.items[label.id];
    return (place.is_cold ? cold.start : hot.start) + place.offset;
}
