/* How a unit is represented, for the passes and the targets. */
#pragma once

#include "base/vec.h"
#include "vasm/ops.h"
#include "vasm/vasm.h"

typedef enum VregKind {
    VREG_IS_NONE,
    VREG_IS_VARIABLE, /* defined by an instruction or a parameter: the only kind that is allocated */
    VREG_IS_CONSTANT,
    VREG_IS_FRAME_ADDRESS,
    VREG_IS_PINNED,
    VREG_IS_FRAME_POINTER,
} VregKind;

typedef struct Vinst Vinst;

typedef struct VregInfo {
    union {
        int64_t bits;      /* of a constant; the offset of a frame address */
        Vinst *definition; /* of a variable, after vasm_count_uses; NULL for a parameter */
    };
    uint32_t uses; /* after vasm_count_uses; a use by states counts at least twice */
    uint8_t kind;  /* VregKind */
    uint8_t class; /* Vclass */
} VregInfo;

struct Vlist {
    uint32_t count;
    uint32_t visit; /* lets a pass see a shared list once */
    Vreg items[];
};

/* What a call or an exit has beyond its operands. */
typedef struct Vsite {
    Vstate state;
    VcallExit exit;
    Vreg second_result;
} Vsite;

typedef enum Vinput { IN_A, IN_B, IN_C, IN_D, IN_BASE, IN_INDEX, INPUT_COUNT } Vinput;

/* Most inputs are none, and in an unrolled loop those cost little. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a name */
#define input_each(i) _Pragma("GCC unroll 6") for (int i = 0; i < INPUT_COUNT; i++)

typedef struct Vshift {
    uint8_t op;    /* Vop */
    uint8_t count; /* zero for no shift */
} Vshift;

struct Vinst {
    uint8_t op;    /* Vop */
    uint8_t width; /* Vwidth */
    uint8_t cc;    /* Vcc */
    uint8_t scale;
    uint8_t memory_inputs : 4; /* a bit for the one input, if any, that is read from the address instead */
    uint8_t slot_inputs : 4;   /* set by the target: bits for inputs that may stay in their spill slots */
    uint8_t tied_inputs : 4;   /* set by the target: bits for inputs whose register best serves the result */
    bool has_demands : 1;      /* set by the target */
    Vorigin origin;
    Vreg result;
    union {
        int32_t displacement;
        Vshift shift; /* set by the target, in arithmetic without an address: applies to the second input */
    };
    Vreg inputs[INPUT_COUNT];
    Vlist *arguments; /* of a jump, or of a call by the C ABI */
    Vsite *site;
};

typedef VEC(Vinst) VinstVec;
typedef VEC(Vblock *) VblockVec;

/* Only a jump passes arguments. The successors of a branch are "true", then "false". */
struct Vblock {
    uint32_t id;
    bool is_cold;
    bool is_loop_header;
    uint64_t weight;
    VEC(Vreg) parameters;
    VinstVec insts;
    Vblock **successors;
    uint32_t successor_count;
    uint32_t case_count;
    uint32_t *cases; /* of a jump table: indexes into the successors, which are distinct */

    /* Set by vasm_order_blocks. */
    uint32_t visit;
    uint32_t order;
    uint32_t predecessor_count;
    Vblock **predecessors;

    /* Set by vasm_find_dominators. */
    Vblock *dominator;
    uint32_t first_dominated;
    uint32_t dominated_count;

    /* Set by vasm_find_loops. A loop is named by its header. */
    Vblock *loop;       /* the innermost one that holds this block */
    Vblock *outer_loop; /* of a header */
    uint32_t loop_depth;
};

struct Vunit {
    Arena *arena;
    VEC(VregInfo) vregs;
    Vreg *constants; /* a hash set, so that equal constants are the same Vreg */
    uint32_t constant_count;
    uint32_t constant_capacity;
    Vblock *entry; /* its parameters are the arguments */
    Vblock *current;
    Vorigin origin; /* of the instructions being built */
    uint32_t block_count;
    VblockVec order; /* the reachable blocks in reverse postorder, from vasm_order_blocks */
    uint32_t frame_area_size;
    bool may_fuse_loads; /* the target has memory operands */
    uint32_t visit;
};

static inline uint8_t input_bit(Vinput input)
{
    return (uint8_t)(1U << input);
}

/* Valid until the next Vreg is made. */
static inline VregInfo *vreg_info(const Vunit *unit, Vreg value)
{
    return &unit->vregs.items[value.id];
}

static inline bool vreg_is_variable(const Vunit *unit, Vreg value)
{
    return vreg_info(unit, value)->kind == VREG_IS_VARIABLE;
}

static inline bool vreg_is_constant(const Vunit *unit, Vreg value)
{
    return vreg_info(unit, value)->kind == VREG_IS_CONSTANT;
}

/* The instruction that defines the value, if it has this operation. Needs vasm_count_uses. */
static inline Vinst *vreg_defined_by(const Vunit *unit, Vreg value, Vop op)
{
    const VregInfo *info = vreg_info(unit, value);
    bool matches = info->kind == VREG_IS_VARIABLE && info->definition && info->definition->op == op;
    return matches ? info->definition : NULL;
}

/* The same, if the value has no other use. */
static inline Vinst *vreg_used_once(const Vunit *unit, Vreg value, Vop op)
{
    return vreg_info(unit, value)->uses == 1 ? vreg_defined_by(unit, value, op) : NULL;
}

static inline void vreg_retain(Vunit *unit, Vreg value)
{
    vreg_info(unit, value)->uses++;
}

static inline Vinst *vblock_terminator(const Vblock *block)
{
    return &vec_last(&block->insts);
}

static inline Vlist *vinst_state_values(const Vinst *inst)
{
    return inst->site ? inst->site->state.values : NULL;
}

static inline Vreg vinst_second_result(const Vinst *inst)
{
    return inst->site ? inst->site->second_result : VREG_NONE;
}

static inline Vaddr vinst_address(const Vinst *inst)
{
    return (Vaddr){inst->inputs[IN_BASE], inst->inputs[IN_INDEX], inst->scale, inst->displacement};
}

static inline void vinst_set_address(Vinst *inst, Vaddr address)
{
    inst->inputs[IN_BASE] = address.base;
    inst->inputs[IN_INDEX] = address.index;
    inst->scale = address.index.id ? address.scale : 1;
    inst->displacement = address.displacement;
}

/* The first of the code and its negation. */
static inline Vcc vcc_positive(Vcc cc)
{
    return cc & ~1;
}

static inline bool vcc_is_negation(Vcc cc)
{
    return cc & 1;
}

static inline bool vcc_is_signed(Vcc cc)
{
    return cc >= VCC_LT && cc <= VCC_GT;
}

static inline bool vcc_compares_doubles(Vcc cc)
{
    return cc >= VCC_FEQ;
}

static inline bool vcc_tests_overflow(Vcc cc)
{
    return cc >= VCC_ADD_OVERFLOWS && cc <= VCC_MUL_FITS;
}

static inline bool vcc_tests_bits(Vcc cc)
{
    return cc == VCC_TEST_ZERO || cc == VCC_TEST_NONZERO;
}

static inline int64_t sign_extend(int64_t bits, Vwidth width)
{
    unsigned unused = 64 - 8 * width;
    return (int64_t)((uint64_t)bits << unused) >> unused;
}

static inline int64_t zero_extend(int64_t bits, Vwidth width)
{
    unsigned unused = 64 - 8 * width;
    return (int64_t)(((uint64_t)bits << unused) >> unused);
}

static inline bool fits_int32(int64_t value)
{
    return value == (int32_t)value;
}

/* `item` points at each Vreg of a list, which may be NULL. */
#define vlist_each(item, list) \
    for (Vreg *item = (list) ? (list)->items : NULL, /* NOLINT(bugprone-macro-parentheses): a name */ \
             *item##_end = (item) ? (item) + (list)->count : NULL; \
         (item) != item##_end; (item)++)

Vreg vasm_new_variable(Vunit *unit, Vclass class);
Vreg vasm_constant(Vunit *unit, Vclass class, int64_t bits);
Vlist *vlist_new(Vunit *unit, const Vreg *items, uint32_t count);
/* True the first time it meets a list since `unit->visit` last changed. */
bool vlist_is_unvisited(const Vunit *unit, Vlist *list);
/* Exchanges the first two inputs if that can keep the meaning, and tells whether it did. */
bool vinst_swap_inputs(Vinst *inst);
void vblock_insert(Vunit *unit, Vblock *block, uint32_t position, Vinst inst);
/* Makes an existing terminator a jump. */
void vblock_become_jump(Vunit *unit, Vblock *block, Vblock *target, Vlist *arguments);
/* A block that only jumps, to stand on the edge from `from` to its successor number `index`. */
Vblock *vasm_edge_block(Vunit *unit, const Vblock *from, uint32_t index, Vlist *arguments);
/* Sets `uses` and `definition`, the latter valid until instructions move. */
void vasm_count_uses(Vunit *unit);
/* Drops one use of a pure instruction's result, once the user has retained what it needs. */
void vinst_release(Vunit *unit, Vinst *definition);

void vasm_print_vreg(const Vunit *unit, Vreg value, Text *out);
void vasm_print_inst(const Vunit *unit, const Vinst *inst, Text *out);
