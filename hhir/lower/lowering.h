/* What the files of the lowering share. */
#pragma once

#include "base/shared_lists.h"
#include "hhir/lower/lower.h"

/* The registers of an HHIR value. What its type fixes needs none. */
typedef struct Lowered {
    Vreg word; /* the payload in a general register */
    Vreg real; /* the payload as a double; a value may have both, and one of them go unused */
    Vreg tag;  /* 32 bits */
} Lowered;

typedef struct Lowering {
    IrUnit *unit;
    Vunit *v;
    Arena *lasting;
    Lowered *values; /* by id */
    Vblock **blocks; /* by order */
    uint32_t *use_counts;
    Map frames; /* from an InlineFrameData to its lasting copy */
    SharedListWriter recovery_entries;
} Lowering;

static inline Vreg imm(Lowering *l, int64_t value)
{
    return vasm_int(l->v, value);
}

static inline Vreg address_constant(Lowering *l, const void *address)
{
    return vasm_pointer(l->v, address);
}

static inline Vaddr in_request(Lowering *l, size_t offset)
{
    return vaddr(vasm_pinned(l->v), (int32_t)offset);
}

/*
 * A sum that starts as the integer 0 is an INT or a FLOAT all through its loop. So where numbers merge, the
 * payload goes on as a double too, and no addition waits for it to cross between the two kinds of register.
 */
static inline bool keeps_real(Type type)
{
    return type_maybe(type, T_FLOAT) && type_is(type, T_NUMBER);
}

/* lower.c */

Vreg word_of(Lowering *l, const Instr *value);
Vreg real_of(Lowering *l, const Instr *value);
Vreg tag_of(Lowering *l, const Instr *value);
/* Of the Value at this address, with its padding as value_store does. */
void store_tag(Lowering *l, Vaddr value, Vreg tag);
void define(Lowering *l, const Instr *instr, Lowered registers);
Vstate lower_state(Lowering *l, FrameState *state);
/* A block that runs about as often as the current one, or one that seldom does. */
Vblock *likely_block(Lowering *l);
Vblock *unlikely_block(Lowering *l, Vheat heat);
/* Goes on in a new block if the condition does not hold. */
void branch_away_if(Lowering *l, Vcond condition, Vblock *target);
/* Ends the current block with a jump to `target`, and goes on there. */
void fall_into(Lowering *l, Vblock *target, const Vreg *arguments, uint32_t count);
/* A call for cold paths, with general arguments and one word as its result. */
Vreg call_preserving(Lowering *l, void (*function)(void), const Vreg *arguments, uint32_t count);
#define FUNCTION(name) ((void (*)(void))(name))

/* arithmetic.c */
Vcond condition_of(Lowering *l, const Instr *value);

/* types.c */

Vcond tag_is_among(Lowering *l, const Instr *value, TypeBits bits);
Vcond lower_instance_of(Lowering *l, Vreg object, const Class *cls);
void lower_check_type(Lowering *l, const Instr *instr);

/* heap.c: a block with its header. */

Vreg lower_allocation(Lowering *l, HeapKind kind, unsigned size_class);

/* These give false for an instruction that is not theirs. */

bool lower_arithmetic(Lowering *l, const Instr *instr);
bool lower_memory(Lowering *l, const Instr *instr);
bool lower_heap(Lowering *l, const Instr *instr);
bool lower_count(Lowering *l, const Instr *instr);
bool lower_reference(Lowering *l, const Instr *instr);
bool lower_call(Lowering *l, const Instr *instr);

/* calls.c: a CallHelper or RunHelper as a plain call. */
Lowered call_helper(Lowering *l, const Instr *instr);
/* shortcuts.c: a CallHelper. */
Lowered lower_helper(Lowering *l, const Instr *call);

/* strings.c */

/* Whether comparing them takes branches, which had better go straight to their targets. */
bool same_string_branches(const Instr *instr);
void branch_on_same_string(Lowering *l, const Instr *instr, Vblock *if_same, Vblock *otherwise);
Vreg lower_same_string(Lowering *l, const Instr *instr);
