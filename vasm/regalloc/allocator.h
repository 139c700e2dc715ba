/*
 * The register allocator: linear scan over SSA form, in the second-chance style.
 *
 * One scan goes through the hot blocks in reverse postorder, and then through the cold ones, keeping
 * track of which value each register holds. When registers run out, the value whose next use is
 * furthest gives way: its interval is split there, and it gets a register again at its next use. A
 * block starts from the registers of a predecessor, and moves on the other edges make them agree.
 * Since all hot blocks are settled before a cold one is looked at, whatever a cold path disturbs it
 * must itself put back.
 *
 *   liveness.c   distances to next uses, hints, and the pressure in loops
 *   registers.c  what each register holds, and the choice of one for a value
 *   scan.c       the instructions of a block
 *   edges.c      the registers that a block starts with, and the moves on its edges
 *   stores.c     moves spill stores to where they run least
 *   slots.c      shares stack slots between values
 *   finish.c     gives slots their offsets, and puts parallel moves in sequence
 */
#pragma once

#include "vasm/regalloc/allocation.h"

/* Distances to a value's next use, in instructions from the start of a block. */
enum {
    DISTANCE_PAST_LOOP = 1 << 20,           /* added on leaving a loop; anything less is "near" */
    DISTANCE_IDLE = 1 << 28,                /* needed only by states and cold blocks */
    DISTANCE_PAST_CALL = DISTANCE_IDLE + 1, /* a full call will take its register first */
    DISTANCE_DEAD = DISTANCE_PAST_CALL + 1,
};

/*
 * Until the frame is laid out, the index of a LOCATION_SLOT is a Vreg, that of a LOCATION_ADDRESS is
 * an offset into the frame area, and there are two more kinds.
 */
enum { LOCATION_OUTGOING = LOCATION_ADDRESS + 1, LOCATION_FRAME_POINTER };

typedef enum MoveRole {
    MOVE_ALONE,
    MOVE_SPILL,    /* may give way to a better placed store */
    MOVE_PARALLEL, /* happens at once with the next step */
    MOVE_LAST,     /* ends a parallel move */
} MoveRole;

typedef struct NextUse {
    Vreg value;
    uint32_t distance;
} NextUse;

typedef VEC(NextUse) NextUseVec;

typedef struct LiveRange {
    uint32_t first;
    uint32_t last;
} LiveRange;

typedef VEC(LiveRange) LiveRangeVec;

/* For a value that is in its slot somewhere. */
typedef struct Spill {
    Vreg value;
    uint32_t store_count;
    double store_frequency;
    const Vblock *common_dominator; /* of the stores */
    bool is_hoisted;                /* one store stands for them all */
    struct Spill *shares;           /* the spill whose slot this one uses, or NULL */
    LiveRangeVec ranges;
    uint32_t slot;
} Spill;

typedef struct Variable {
    RegisterSet avoid; /* clobbered on hot paths while it waits for a use */
    Spill *spill;
    const Vblock *block; /* of the definition */
    uint32_t next_step;  /* the step after the definition */
    Vreg partner;        /* the value whose register it would best share */
    float hint_frequency;
    uint32_t entry_distance; /* of a parameter */
    uint32_t live_in_mark;
    Register hint;
    Register home; /* the register it is defined in */
} Variable;

/* What the registers hold at a block's start or end. A live value in no register is in its slot. */
typedef struct Snapshot {
    RegisterSet occupied;
    RegisterSet saved; /* these values are in their slots as well */
    Vreg values[];     /* one for each occupied register, from the lowest */
} Snapshot;

/* What a block, or the often-run part of a loop, does to registers. */
typedef struct Pressure {
    RegisterSet clobbers;
    uint32_t near_values[VCLASS_COUNT]; /* the most at one time */
    bool has_call;
    bool has_full_call;
} Pressure;

typedef struct BlockPlan {
    NextUseVec live_in; /* without the parameters */
    /* Last instruction first: VREG_NONE, then the distance after it of each value that it touches. */
    NextUseVec updates;
    Pressure pressure;
    Pressure loop_pressure;
    uint64_t distance_sum;
    uint32_t scan_count;
    bool is_stale;
    const Snapshot *entry;
    const Snapshot *exit; /* NULL until the block is allocated */
    StepRange body;
    StepRange edge; /* the moves before its jump */
} BlockPlan;

/* A spill store that goes before a step. */
typedef struct HoistedStore {
    struct HoistedStore *next;
    Vreg value;
    Register reg;
} HoistedStore;

typedef struct Allocator {
    Vunit *unit;
    const Target *target;
    Arena arena;
    RegisterSet allocatable;
    Variable *variables; /* by Vreg */
    BlockPlan *plans;    /* by order */

    /* The scan's present. */
    const Vblock *block;
    Location *locations; /* by Vreg */
    uint32_t *distances; /* by Vreg; kept up for the values in registers */
    Vreg holders[REGISTER_LIMIT];
    RegisterSet occupied;
    RegisterSet saved;
    uint32_t live_in_mark;

    StepVec steps;
    VEC(Spill *) spills;
    HoistedStore **hoisted_stores; /* by step; NULL if there are none at all */
    uint32_t slot_count;
    uint32_t outgoing_count;
    Allocation result;
} Allocator;

static inline BlockPlan *plan_of(const Allocator *allocator, const Vblock *block)
{
    return &allocator->plans[block->order];
}

static inline Variable *variable_of(const Allocator *allocator, Vreg value)
{
    return &allocator->variables[value.id];
}

static inline Location slot_location(Vreg value)
{
    return (Location){LOCATION_SLOT, (int32_t)value.id};
}

/* The allocatable register that holds the value now, or NO_REGISTER. */
static inline Register register_holding(const Allocator *allocator, Vreg value)
{
    Location location = allocator->locations[value.id];
    bool is_held = location.kind == LOCATION_REGISTER && location.index != allocator->target->pinned;
    return is_held ? (Register)location.index : NO_REGISTER;
}

static inline RegisterSet allocatable_for(const Allocator *allocator, Vreg value)
{
    return allocator->allocatable & registers_of_class(vasm_class_of(allocator->unit, value));
}

/* Those of the candidates that are preferred, or all if none is. */
static inline RegisterSet prefer(RegisterSet candidates, RegisterSet preferred)
{
    return candidates & preferred ? candidates & preferred : candidates;
}

/* Hands out the places of a call's arguments in turn. */
typedef struct ArgumentCursor {
    uint8_t registers_used[VCLASS_COUNT];
    uint32_t stack_used;
} ArgumentCursor;

static inline Location next_argument(const Target *target, ArgumentCursor *cursor, Vclass class)
{
    if (cursor->registers_used[class] < target->argument_count[class])
        return register_location(target->arguments[class][cursor->registers_used[class]++]);
    return (Location){LOCATION_OUTGOING, (int32_t)cursor->stack_used++};
}

/* liveness.c */
void allocator_analyze(Allocator *allocator);

/* registers.c */
void allocator_assign(Allocator *allocator, Vreg value, Register reg, bool is_saved);
void allocator_release(Allocator *allocator, Register reg);
/* Makes sure that the register's value is in its slot too. */
void allocator_save(Allocator *allocator, Register reg);
void allocator_evict(Allocator *allocator, Register reg);
/* The best of some registers, of which there is at least one. `fallback` ranks below the value's hints. */
Register allocator_choose(Allocator *allocator, Vreg value, RegisterSet candidates, RegisterSet fallback);
/* Notes where a value starts out, once the steps that define it are added. */
void allocator_note_definition(Allocator *allocator, Vreg value);
Spill *allocator_spill_of(Allocator *allocator, Vreg value);
Step *allocator_add_step(Allocator *allocator, const Vinst *inst);
Step *allocator_add_move(Allocator *allocator, Location to, Location from, MoveRole role);
/* Ends the parallel move, if the last step is part of one. */
void allocator_end_parallel_move(Allocator *allocator);
/* Gives registers to values that arrive in `sources`, when those are free. Skips what is dead or none. */
void allocator_receive(Allocator *allocator, const Vreg *values, const Register *sources, uint32_t count);
const Snapshot *allocator_snapshot(Allocator *allocator);
void allocator_restore(Allocator *allocator, const Snapshot *snapshot);

/* scan.c */
void allocator_scan_block(Allocator *allocator, const Vblock *block);

/* edges.c */
void allocator_enter_block(Allocator *allocator, const Vblock *block);
void allocator_resolve_edges(Allocator *allocator, const Vblock *block);

/* stores.c, slots.c, finish.c */
void allocator_place_stores(Allocator *allocator);
void allocator_assign_slots(Allocator *allocator);
void allocator_finish(Allocator *allocator);
