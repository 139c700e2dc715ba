/* The part of emitting that no machine changes: the walk through the blocks, exit stubs and data. */
#pragma once

#include "vasm/emit/assembly.h"

typedef struct Emitter Emitter;

/* The part that a machine provides. */
typedef struct Encoder {
    const Relocator *relocator;
    void (*prologue)(Emitter *emitter);
    void (*move)(Emitter *emitter, Location to, Location from);
    void (*step)(Emitter *emitter, const Step *step);
    void (*jump)(Assembler *as, Label label);
    /* Calls the exit handler here, and returns what it gives. */
    void (*exit)(Emitter *emitter, const Step *step);
    void (*finish)(Emitter *emitter); /* may be NULL */
    SectionId exits_of_hot_code;
    uint8_t loop_alignment;
} Encoder;

struct Emitter {
    Assembler *as;
    const Encoder *encoder;
    const Machine *machine;
    const Vunit *unit;
    const Allocation *allocation;
    const Layout *layout;
    const Vblock *block;
    const Vblock *next;      /* the block that this one falls into, if any */
    Label *block_labels;     /* by order */
    Label *constant_labels;  /* by Vreg; made at the first need */
    const Step *flag_setter; /* the last step whose result the zero flag describes */
    const Step *last_exit;   /* and its stub, which an equal exit may share */
    Label last_exit_stub;
    bool marks_origins;
    Vorigin origin; /* the last one marked */
    void *own;      /* the target's */
};

/* Encodes the blocks in their final order. */
void emit_blocks(Assembly *assembly, const Encoder *encoder, void *own);

static inline const VregInfo *emitter_constant(const Emitter *emitter, Location location)
{
    return vreg_info(emitter->unit, (Vreg){location.index});
}

/* The place of a constant in the data. */
Label emitter_pooled_constant(Emitter *emitter, Location location);
/* The place in the data of the addresses that the block's jump table leads to. */
Label emitter_jump_table(Emitter *emitter);

/* How the block's branch is made: a conditional jump, and then emitter_go_to. */
typedef struct BranchPlan {
    bool jumps_if_false;
    const Vblock *taken;
    const Vblock *otherwise;
} BranchPlan;

BranchPlan emitter_plan_branch(const Emitter *emitter);
void emitter_go_to(Emitter *emitter, const Vblock *target);

static inline Label emitter_label_of(const Emitter *emitter, const Vblock *block)
{
    return emitter->block_labels[block->order];
}

/* These mark the present place as the return address of the step's call, or of its exit. */
void emitter_add_call_site(Emitter *emitter, const Step *step);
void emitter_add_exit_site(Emitter *emitter, const Step *step);
bool emitter_state_holds(const Emitter *emitter, const Step *step, Register reg);

/* The label of out-of-line code for the step's exit. */
Label emitter_exit_stub(Emitter *emitter, const Step *step);

/* The same in two halves, for a stub that has something to do first. */
typedef struct ExitStub {
    Label label;
    SectionId interrupted;
} ExitStub;

ExitStub emitter_begin_exit_stub(Emitter *emitter);
Label emitter_end_exit_stub(Emitter *emitter, ExitStub stub, const Step *step);

/* For a target's write_stubs. Each writer gives the label of its stub. */
typedef struct StubWriters {
    const Relocator *relocator;
    Label (*enter)(Assembler *as);
    Label (*exit)(Assembler *as, ExitHandler *handler);
    Label (*preserving_call)(Assembler *as, bool saves_doubles, uint32_t argument_count);
} StubWriters;

Stubs emit_stubs(const StubWriters *writers, CodeSpace space, ExitHandler *handler);
