/*
 * Virtual assembly: the builder.
 *
 * A unit is one native function in SSA form, over an unlimited supply of virtual registers. Blocks
 * have parameters in place of phis, may be made and filled in any order, and each ends in one
 * terminator; loops must be reducible. Blocks that nothing reaches are dropped, finished or not.
 * The builder copies every array it is given. vasm/compile.h turns a unit into machine code.
 *
 * A general register holds 64 bits. An operation of a narrower width ignores the rest of its
 * operands and clears the rest of its result.
 */
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct Vunit Vunit;
typedef struct Vblock Vblock;

/* A zeroed Vreg is "none". */
typedef struct Vreg {
    uint32_t id;
} Vreg;

#define VREG_NONE ((Vreg){0})
/* Expands to the two arguments "array, count". */
#define VREGS(...) (const Vreg[]){__VA_ARGS__}, (uint32_t)(sizeof((const Vreg[]){__VA_ARGS__}) / sizeof(Vreg))

typedef enum Vclass { VCLASS_GENERAL, VCLASS_DOUBLE, VCLASS_COUNT } Vclass;

/* In bytes. */
typedef enum Vwidth { W8 = 1, W16 = 2, W32 = 4, W64 = 8 } Vwidth;

typedef enum Vheat { VASM_HOT, VASM_COLD } Vheat;

enum { VASM_MAX_ARGUMENTS = 6, VASM_MAX_PRESERVING_ARGUMENTS = 3 };

/* Units and blocks */

/* All of the unit lives in the arena. Building starts in the entry block. */
Vunit *vasm_unit_new(Arena *arena, uint64_t entry_weight);
/* The size of the frame area: 16-aligned stack memory for the unit's own use. Set it at any time. */
void vasm_set_frame_area(Vunit *unit, uint32_t size);

/*
 * The weight is how often the block runs, on any scale that the unit shares. Hot code pays nothing
 * for what a cold block does. A block reached only through cold ones is cold too.
 */
Vblock *vasm_block(Vunit *unit, uint64_t weight, Vheat heat);
/* Adds a parameter. Every edge to the block passes one argument for each. */
Vreg vasm_parameter(Vunit *unit, Vblock *block, Vclass class);
/* Instructions go to the end of this block from now on. */
void vasm_switch_to(Vunit *unit, Vblock *block);
/* The builder's own number for where instructions come from. With 0 they count as part of their neighbours.
 */
typedef uint16_t Vorigin;
/* Instructions have this origin from now on. See CompileOptions.origins. */
void vasm_set_origin(Vunit *unit, Vorigin origin);
Vblock *vasm_current_block(const Vunit *unit);
/* Whether the current block has its terminator. */
bool vasm_is_terminated(const Vunit *unit);
uint64_t vasm_block_weight(const Vblock *block);
Vheat vasm_block_heat(const Vblock *block);

/* Values that are usable in every block. All but arguments cost no register and are never spilled. */

Vreg vasm_argument(Vunit *unit, uint32_t index);
Vreg vasm_int(Vunit *unit, int64_t value);
Vreg vasm_pointer(Vunit *unit, const void *pointer);
Vreg vasm_double(Vunit *unit, double value);
/* The context given to the enter trampoline. */
Vreg vasm_pinned(const Vunit *unit);
Vreg vasm_frame_pointer(const Vunit *unit);
/* The address of a byte of the frame area. */
Vreg vasm_frame_address(Vunit *unit, int32_t offset);

Vclass vasm_class_of(const Vunit *unit, Vreg value);
/* Whether the value is a constant, and if so its bits. */
bool vasm_is_constant(const Vunit *unit, Vreg value, int64_t *bits);

/* Memory */

/* base + index * scale + displacement. The index is 64 bits wide; the scale is a power of two up to 32. */
typedef struct Vaddr {
    Vreg base;
    Vreg index;
    uint8_t scale;
    int32_t displacement;
} Vaddr;

static inline Vaddr vaddr(Vreg base, int32_t displacement)
{
    return (Vaddr){base, VREG_NONE, 1, displacement};
}

static inline Vaddr vaddr_indexed(Vreg base, Vreg index, uint8_t scale, int32_t displacement)
{
    return (Vaddr){base, index, scale, displacement};
}

static inline Vaddr vaddr_plus(Vaddr address, int32_t bytes)
{
    address.displacement += bytes;
    return address;
}

static inline Vaddr vaddr_absolute(Vunit *unit, const void *pointer)
{
    return vaddr(vasm_pointer(unit, pointer), 0);
}

static inline Vaddr vaddr_frame(Vunit *unit, int32_t offset)
{
    return vaddr(vasm_frame_address(unit, 0), offset);
}

Vreg vasm_address_of(Vunit *unit, Vaddr address);
/*
 * Zero-extends. A load whose result is not used is dropped. Where 32 bits are loaded from right after a
 * word that is loaded too, a target may read all 16 bytes.
 */
Vreg vasm_load(Vunit *unit, Vwidth width, Vaddr address);
Vreg vasm_load_double(Vunit *unit, Vaddr address);
/* Takes a value of either class; a double is stored with W64. */
void vasm_store(Vunit *unit, Vwidth width, Vaddr address, Vreg value);
/* Not atomic. */
void vasm_add_to_memory(Vunit *unit, Vwidth width, Vaddr address, Vreg amount);

/* Integer arithmetic, at W32 or W64 */

Vreg vasm_copy(Vunit *unit, Vreg value);
Vreg vasm_add(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_sub(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_mul(Vunit *unit, Vwidth width, Vreg a, Vreg b);
/* Signed and truncating. The caller rules out a zero divisor, and the smallest integer over -1. */
Vreg vasm_div(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_rem(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_and(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_or(Vunit *unit, Vwidth width, Vreg a, Vreg b);
Vreg vasm_xor(Vunit *unit, Vwidth width, Vreg a, Vreg b);
/* The count is taken modulo the width in bits. shr fills with zeros, sar with the sign. */
Vreg vasm_shl(Vunit *unit, Vwidth width, Vreg a, Vreg count);
Vreg vasm_shr(Vunit *unit, Vwidth width, Vreg a, Vreg count);
Vreg vasm_sar(Vunit *unit, Vwidth width, Vreg a, Vreg count);
Vreg vasm_neg(Vunit *unit, Vwidth width, Vreg a);
/* From any width to 64 bits. */
Vreg vasm_zero_extend(Vunit *unit, Vwidth from, Vreg a);
Vreg vasm_sign_extend(Vunit *unit, Vwidth from, Vreg a);

/* Doubles */

Vreg vasm_fadd(Vunit *unit, Vreg a, Vreg b);
Vreg vasm_fsub(Vunit *unit, Vreg a, Vreg b);
Vreg vasm_fmul(Vunit *unit, Vreg a, Vreg b);
Vreg vasm_fdiv(Vunit *unit, Vreg a, Vreg b);
Vreg vasm_fsqrt(Vunit *unit, Vreg a);
Vreg vasm_fabs(Vunit *unit, Vreg a);
Vreg vasm_ffloor(Vunit *unit, Vreg a);
Vreg vasm_fceil(Vunit *unit, Vreg a);
Vreg vasm_int_to_double(Vunit *unit, Vreg a);
/* Truncates; gives INT64_MIN for NaN and for what is out of range. */
Vreg vasm_double_to_int(Vunit *unit, Vreg a);
Vreg vasm_bits_to_double(Vunit *unit, Vreg a);
Vreg vasm_double_to_bits(Vunit *unit, Vreg a);

/* Conditions */

/* Each code is next to its negation. The last column is the code with the operands exchanged. */
#define VASM_CONDITIONS(X) \
    X(EQ, "eq", EQ) \
    X(NE, "ne", NE) \
    X(LT, "lt", GT) /* signed */ \
    X(GE, "ge", LE) \
    X(LE, "le", GE) \
    X(GT, "gt", LT) \
    X(ULT, "ult", UGT) /* unsigned */ \
    X(UGE, "uge", ULE) \
    X(ULE, "ule", UGE) \
    X(UGT, "ugt", ULT) \
    X(TEST_ZERO, "test_zero", TEST_ZERO) /* (a & b) == 0 */ \
    X(TEST_NONZERO, "test_nonzero", TEST_NONZERO) \
    X(ADD_OVERFLOWS, "add_overflows", ADD_OVERFLOWS) /* signed, at W32 or W64 */ \
    X(ADD_FITS, "add_fits", ADD_FITS) \
    X(SUB_OVERFLOWS, "sub_overflows", COUNT) \
    X(SUB_FITS, "sub_fits", COUNT) \
    X(MUL_OVERFLOWS, "mul_overflows", MUL_OVERFLOWS) \
    X(MUL_FITS, "mul_fits", MUL_FITS) \
    X(FEQ, "feq", FEQ) /* doubles, as in C: with a NaN only FNE, the FNOT codes and FUNORDERED hold */ \
    X(FNE, "fne", FNE) \
    X(FLT, "flt", FGT) \
    X(FNOT_LT, "fnot_lt", FNOT_GT) \
    X(FLE, "fle", FGE) \
    X(FNOT_LE, "fnot_le", FNOT_GE) \
    X(FGT, "fgt", FLT) \
    X(FNOT_GT, "fnot_gt", FNOT_LT) \
    X(FGE, "fge", FLE) \
    X(FNOT_GE, "fnot_ge", FNOT_LE) \
    X(FUNORDERED, "funordered", FUNORDERED) \
    X(FORDERED, "fordered", FORDERED)

typedef enum Vcc {
#define X(name, text, swapped) VCC_##name,
    VASM_CONDITIONS(X)
#undef X
        VCC_COUNT
} Vcc;

/* A description that emits nothing: the instruction that takes it does the comparing. */
typedef struct Vcond {
    Vcc cc;
    Vwidth width; /* any width; W64 for doubles */
    Vreg a;
    Vreg b;
} Vcond;

static inline Vcond vcond(Vcc cc, Vwidth width, Vreg a, Vreg b)
{
    return (Vcond){cc, width, a, b};
}

static inline Vcond vcond_not(Vcond condition)
{
    condition.cc = (Vcc)(condition.cc ^ 1);
    return condition;
}

/* When the value comes from vasm_set, the user of this condition takes over the comparison. */
static inline Vcond vcond_nonzero(Vunit *unit, Vwidth width, Vreg value)
{
    return vcond(VCC_NE, width, value, vasm_int(unit, 0));
}

/* 1 if the condition holds, else 0. */
Vreg vasm_set(Vunit *unit, Vcond condition);
/* The two values have the same class. */
Vreg vasm_select(Vunit *unit, Vcond condition, Vreg if_true, Vreg if_false);

/* States and exits */

typedef struct Vlist Vlist;

/*
 * What must be recoverable at a site (see vasm/stack_map.h). The values need no register there.
 * Sites may share a state, or share its values under different tags.
 */
typedef struct Vstate {
    uintptr_t tag;
    Vlist *values; /* NULL for none */
} Vstate;

/* The values may repeat, and may be VREG_NONE. */
Vstate vasm_state(Vunit *unit, uintptr_t tag, const Vreg *values, uint32_t count);

/* An exit calls the ExitHandler, and the unit returns what the handler does. These do not end the block. */
void vasm_exit_if(Vunit *unit, Vcond condition, Vstate state);
/* These exit on signed overflow. The state may hold the operands, but not the result. */
Vreg vasm_add_checked(Vunit *unit, Vwidth width, Vreg a, Vreg b, Vstate state);
Vreg vasm_sub_checked(Vunit *unit, Vwidth width, Vreg a, Vreg b, Vstate state);
Vreg vasm_mul_checked(Vunit *unit, Vwidth width, Vreg a, Vreg b, Vstate state);

/* Calls */

typedef enum VcallKind {
    VCALL_LEAF,       /* C that never runs compiled code or looks at this frame; it has no state */
    VCALL_FULL,       /* C or compiled code; no register survives, so the state is in slots and constants */
    VCALL_PRESERVING, /* C, through a stub that saves every register: slower, but tiny and free for the
                         code around it. At most three general arguments and one general result. */
} VcallKind;

typedef enum Vreturns { VRETURNS_NOTHING, VRETURNS_WORD, VRETURNS_TWO_WORDS, VRETURNS_DOUBLE } Vreturns;

/* An exit right after a full or preserving call, which shares the call's state. */
typedef struct VcallExit {
    Vwidth width; /* how much of the result to compare (W8 for a C bool); zero for no exit */
    Vcc cc;       /* an integer comparison of the result with `value` */
    uint8_t word; /* which result: 0 or 1 */
    int32_t value;
} VcallExit;

/*
 * Each argument is one scalar of the C ABI, and the callee is not variadic. The callee is `callee`
 * (a constant gives a direct call), or else the pointer stored at `callee_at`, or else, when both
 * are left zero, this unit itself.
 */
typedef struct Vcall {
    VcallKind kind;
    Vreg callee;
    Vaddr callee_at;
    const Vreg *arguments;
    uint32_t argument_count;
    Vreturns returns;
    Vstate state; /* cannot hold the results */
    VcallExit exit;
} Vcall;

typedef struct Vresults {
    Vreg first;
    Vreg second;
} Vresults;

Vresults vasm_call(Vunit *unit, const Vcall *call);

/* Terminators */

typedef struct Vedge {
    Vblock *target;
    const Vreg *arguments;
    uint32_t argument_count;
} Vedge;

void vasm_jump(Vunit *unit, Vblock *target, const Vreg *arguments, uint32_t count);
void vasm_branch(Vunit *unit, Vcond condition, Vblock *if_true, Vblock *if_false);
/* A branch to blocks that have parameters. */
void vasm_branch_with(Vunit *unit, Vcond condition, Vedge if_true, Vedge if_false);
/* The caller keeps the 64-bit index below `count`. The targets may repeat, and have no parameters. */
void vasm_jump_table(Vunit *unit, Vreg index, Vblock *const *targets, uint32_t count);
/* Each word is a general value or VREG_NONE. */
void vasm_return(Vunit *unit, Vreg first, Vreg second);
void vasm_exit(Vunit *unit, Vstate state);
void vasm_trap(Vunit *unit);

/* Inspection */

void vasm_print(Vunit *unit, Text *out);
/* Whether the unit is well formed; if not, `problem` says why. Drops unreachable blocks. */
bool vasm_check(Vunit *unit, Text *problem);
