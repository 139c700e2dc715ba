/* What holds for a function's bytecode on every run: its edges, its loops, and which slots are live. */
#pragma once

#include "base/bitset.h"
#include "vm/bytecode/successors.h"

/* The index of an instruction in its function. */
typedef struct BytecodeOffset {
    uint32_t index;
} BytecodeOffset;

typedef struct FlowFacts {
    BitSet live;       /* the slots that may be read from here on */
    BitSet held;       /* the temporaries that may hold something; the others are uncounted */
    uint32_t loop_end; /* of a loop header: one past its last LOOP; otherwise zero */
    bool has_inner_loop;
    const Handler *handler; /* where a throw goes, or NULL */
} FlowFacts;

typedef struct Flow {
    const FuncDecl *decl;
    bool has_tangled_loops; /* goto enters a loop from outside, or makes two overlap */
    FlowFacts facts[];      /* before each instruction */
} Flow;

/* The slots that an operand stands for. */
typedef struct SlotRange {
    Slot first;
    uint32_t count;
} SlotRange;

SlotRange insn_slots(const Insn *insn, unsigned position);
/* Whether the instruction leaves the operand's slots dead. */
bool insn_consumes(const Insn *insn, unsigned position);
/* Whether it writes the operand's slots without reading them, when it jumps or when it does not. */
bool insn_defines(const Insn *insn, unsigned position, bool jumps);

static inline bool role_is_result(OperandRole role)
{
    return role == ROLE_OUT || role == ROLE_RAW || role == ROLE_PAIR_OUT;
}

/* The memory that flow_analyze needs, in bytes. */
size_t flow_size(const FuncDecl *decl);
const Flow *flow_analyze(Arena *arena, const FuncDecl *decl);
/* Where each of its entry_count entry points lies. */
void flow_find_entry_points(const FuncDecl *decl, BytecodeOffset *offsets);
