/* A unit after register allocation: every operand has a Location, and moves are explicit. */
#pragma once

#include "vasm/cfg.h"
#include "vasm/target.h"

/*
 * An instruction, or, if `inst` is NULL, a move from inputs[IN_A] to `result`. A move never goes from
 * slot to slot, and one from a constant or an address may use the general scratch register. In
 * operands, the index of a LOCATION_CONSTANT is the constant's Vreg.
 *
 * The result may be in the register of any input. The arguments of a call by the C ABI, and the words
 * of a return, are in place before the step; a call's results are taken from their registers after it.
 */
typedef struct Step {
    const Vinst *inst;
    Location result;
    Location inputs[INPUT_COUNT];
    uint32_t first_location : 29; /* of the state */
    uint32_t holds_doubles : 1;   /* at a preserving call: some double is in a register */
    uint32_t move_role : 2;       /* private to the allocator */
} Step;

typedef VEC(Step) StepVec;

typedef struct StepRange {
    uint32_t first;
    uint32_t end;
} StepRange;

typedef struct Allocation {
    Vunit *unit;
    StepVec steps;     /* in malloc memory, which the caller frees */
    StepRange *blocks; /* by order; each ends with the block's terminator */
    VEC(Location) state_locations;
    VEC(uint64_t) state_constants;
    uint32_t frame_size; /* a multiple of 16 */
    int32_t frame_area_offset;
} Allocation;

static inline Location register_location(Register reg)
{
    return (Location){LOCATION_REGISTER, reg};
}

static inline bool location_equal(Location a, Location b)
{
    return a.kind == b.kind && a.index == b.index;
}

/* Needs a lowered unit without critical edges, and its dominators and loops. */
Allocation vasm_allocate_registers(Vunit *unit, const Target *target, RegisterSet spare);
void allocation_print_block(const Allocation *allocation, const Target *target, const Vblock *block,
                            Text *out);
