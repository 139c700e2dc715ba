/*
 * HHIR: typed SSA. An instruction is its own result; blocks take parameters in place of phis.
 * Everything lives in the unit's arena.
 */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "hhir/ir/extra.h"

typedef struct Block Block;
typedef struct Instr Instr;

typedef enum IrOp {
#define INSTR(NAME, ...) IR_##NAME,
#include "hhir/ir/instrs.def"
#undef INSTR
    IR_OP_COUNT
} IrOp;

typedef enum InstrFlags {
    INSTR_REMOVABLE = 1 << 0, /* if nothing uses its result */
    INSTR_NUMBERED = 1 << 1,  /* an equal instruction that dominates it can stand in for it */
    INSTR_PURE = INSTR_REMOVABLE | INSTR_NUMBERED,
    INSTR_EXITS = 1 << 2,    /* may leave the region through its frame state */
    INSTR_RUNS_PHP = 1 << 3, /* if it has a frame state */
    INSTR_REFINES = 1 << 4,  /* its result is its operand, with a narrower type */
    INSTR_COMMUTES = 1 << 5,
    INSTR_VARIADIC = 1 << 6,
    INSTR_TERMINATES = 1 << 7,
    INSTR_CONSUMES = 1 << 8, /* a count of its first operand */
    INSTR_PRODUCES = 1 << 9, /* a count of its result or, having none, of its operand */
} InstrFlags;

enum { MAX_FIXED_OPERANDS = 4 };

typedef struct InstrInfo {
    const char *name;
    TypeBits result; /* zero if there is none, or if it is given */
    bool result_is_given;
    TypeBits operands[MAX_FIXED_OPERANDS + 1]; /* ends with zero */
    ExtraKind extra;
    InstrFlags flags;
} InstrInfo;

extern const InstrInfo instr_info[IR_OP_COUNT];

/* How a frame state has a slot's value. */
typedef enum Hold {
    HOLD_OWNED,
    HOLD_BORROWED, /* without a count: an exit adds one */
    HOLD_HOME,     /* the value is in the slot's home, which owns it */
} Hold;

typedef struct StateEntry {
    HomeIndex slot;
    Hold hold;
    Instr *value; /* NULL with HOLD_HOME */
} StateEntry;

#define EXIT_REASONS(X) \
    X(GUARD, "guard")       /* a guess was wrong; the instruction at pc starts anew */ \
    X(UNSEEN, "unseen")     /* something had not happened yet, such as running the code at pc */ \
    X(POLL, "poll")         /* an interrupt, or a stack past its limit */ \
    X(HANDOVER, "handover") /* no fault: a lower tier is meant to run the instruction at pc */ \
    X(THROW, "throw")       /* the instruction at pc threw */

typedef enum ExitReason {
#define X(NAME, text) EXIT_##NAME,
    EXIT_REASONS(X)
#undef X
        EXIT_REASON_COUNT
} ExitReason;

extern const char *const exit_reason_names[EXIT_REASON_COUNT];

/*
 * All that is needed to rebuild the interpreter's frames. A slot without an entry is UNDEF, or, in
 * the real frame that a unit may run on, in its home. Entries past the innermost frame's slots are
 * values in passing, which only a throw can strand and which it releases.
 */
typedef struct FrameState {
    const InlineFrameData *frame; /* the innermost; NULL once the outermost has begun to return */
    BytecodeOffset pc;
    ExitReason reason;
    uint32_t entry_count;
    StateEntry *entries;      /* by slot */
    HomeIndex result;         /* the value in passing that goes to abandon_result instead; zero for none */
    uint16_t profile_version; /* of the site at pc, as the generator saw it */
    uint32_t visit;           /* states are shared: this lets a pass handle each once */
    void *lowered;
} FrameState;

/* The bytecode that an instruction was generated for. Only tools ask; see IrUnit.origins. */
typedef struct Origin {
    const InlineFrameData *frame;
    BytecodeOffset pc;
} Origin;

/* In a listing it comes last on the line: this, the function, a colon and the line of PHP. */
#define ORIGIN_MARK "  ; from "

/* Counted from one; zero if it is not known. */
typedef uint16_t OriginId;

struct Instr {
    IrOp op;
    uint32_t id;
    Type type; /* empty if it has no result */
    Instr **args;
    uint32_t arg_count;
    bool exits_on_throw;
    OriginId origin;
    const void *extra;
    FrameState *state;
    Block *block; /* NULL for a constant, which is usable everywhere */
    Instr *previous, *next;
    Instr *replacement; /* see ir_replace */
};

typedef VEC(Block *) BlockList;

struct Block {
    uint32_t id;
    uint64_t weight; /* how often it runs, relative to the unit's other blocks */
    bool is_cold;
    VEC(Instr *) params;
    Instr *first, *last;
    BlockList targets; /* of its terminator; for a Branch, the true one first */

    /* Set by ir_analyze. */
    uint32_t order;
    BlockList predecessors;
    Block *dominator;
    uint32_t first_dominated, dominated_count; /* its range in a preorder of the dominator tree */
};

typedef struct IrUnit {
    Arena *arena;
    Block *entry;
    uint32_t block_count, instr_count;
    uint32_t home_count; /* slots in the frame area */
    Instr *frame;        /* the real Frame that the unit runs on, or NULL if it is a FuncEntry */
    Map constants;
    uint32_t visit;
    BlockList order;         /* set by ir_analyze: the reachable blocks, in reverse postorder */
    bool has_new_invariants; /* set by a pass, to have values numbered again */
    bool keeps_origins;
    OriginId origin; /* of the instructions being made */
    VEC(Origin) origins;
} IrUnit;

/* Expands to the two arguments "array, count". */
#define ARGS(...) (Instr *[]){__VA_ARGS__}, (uint32_t)(sizeof((Instr *[]){__VA_ARGS__}) / sizeof(Instr *))
#define NO_ARGS NULL, 0

/* The body may remove or replace the instruction at hand. */
#define block_each(instr, block) \
    for (Instr *instr = (block)->first, *instr##_next; /* NOLINT(bugprone-macro-parentheses): a name */ \
         (instr) && (instr##_next = (instr)->next, true); (instr) = instr##_next)

IrUnit *ir_unit_new(Arena *arena);
/* Frees what is outside the arena. */
void ir_unit_free(IrUnit *unit);

Block *ir_block(IrUnit *unit, uint64_t weight, bool is_cold);
Instr *ir_param(IrUnit *unit, Block *block, Type type);
/* `type` is a constant, or has a single value. */
Instr *ir_const(IrUnit *unit, Type type);
/* Makes an instruction in no block. `type` counts only where the table says that it is given. */
Instr *ir_instr(IrUnit *unit, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t arg_count);

void ir_append(Block *block, Instr *instr);
void ir_insert_before(Instr *position, Instr *instr);
void ir_remove(Instr *instr);
/* Removes `instr`; its users see `value` once they are resolved. */
void ir_replace(Instr *instr, Instr *value);
void ir_resolve_operands(Instr *instr);
/* Resolves every operand and frame state of the reachable blocks. */
void ir_resolve_all(IrUnit *unit);

/* Orders the reachable blocks and finds their predecessors and dominators. */
void ir_analyze(IrUnit *unit);

static inline void ir_set_origin(IrUnit *unit, const InlineFrameData *frame, uint32_t pc)
{
    if (unit->keeps_origins && unit->origins.count < UINT16_MAX) {
        vec_push(unit->arena, &unit->origins, (Origin){frame, {pc}});
        unit->origin = (OriginId)unit->origins.count;
    }
}

static inline bool block_dominates(const Block *a, const Block *b)
{
    return b->first_dominated - a->first_dominated < a->dominated_count;
}

typedef struct Effects {
    AliasSet reads, writes;
    bool sees_counts; /* it may free something, or act on whether a value has one owner */
} Effects;

/* The one query for what an instruction does to memory. A frame state counts as reading all of it. */
Effects instr_effects(const Instr *instr);
/* InstrFlags, refined by the extra data. */
InstrFlags instr_flags(const Instr *instr);

void ir_print(IrUnit *unit, Text *out);
/* Reads what ir_print wrote. NULL, with the reason in `problem`, if it cannot. */
IrUnit *ir_parse(Arena *arena, Span text, const TypeNames *names, Text *problem);
/* Whether the unit is well formed; if not, `problem` says why. */
bool ir_check(IrUnit *unit, Text *problem);

static inline bool instr_is(const Instr *instr, InstrFlags flags)
{
    return (instr_info[instr->op].flags & flags) == flags;
}

static inline Extra instr_any_extra(const Instr *instr)
{
    return (Extra){instr_info[instr->op].extra, instr->extra};
}

static inline const void *instr_checked_extra(const Instr *instr, ExtraKind kind)
{
    assert(instr_info[instr->op].extra == kind);
    return instr->extra;
}

/* instr_extra(load, Memory)->offset */
#define instr_extra(instr, Name) ((const Name##Data *)instr_checked_extra(instr, EXTRA_##Name))

static inline Instr *ir_resolve(Instr *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

/* The value behind any refinements. Two values with one root are the same at run time. */
static inline Instr *ir_root(Instr *value)
{
    for (value = ir_resolve(value); instr_is(value, INSTR_REFINES);)
        value = ir_resolve(value->args[0]);
    return value;
}

/* What a block's parameter gets from that predecessor. */
static inline Instr *param_input(const Instr *param, const Block *predecessor)
{
    uint32_t index = 0;
    while (param->block->params.items[index] != param)
        index++;
    return predecessor->last->args[index];
}

/* The array that a Separate or an Extend of either kind takes; NULL for another instruction. */
static inline Instr *ir_array_to_own(const Instr *instr)
{
    bool is_in_memory = instr->op == IR_SEPARATE_IN || instr->op == IR_EXTEND_IN;
    return is_in_memory || instr->op == IR_SEPARATE || instr->op == IR_EXTEND ? instr->args[is_in_memory]
                                                                              : NULL;
}

static inline bool ir_is_const(const Instr *value)
{
    return value->op == IR_CONST;
}

static inline Instr *ir_int(IrUnit *unit, int64_t value)
{
    return ir_const(unit, type_of_constant(value_int(value)));
}

static inline Instr *ir_bool(IrUnit *unit, bool value)
{
    return ir_const(unit, type_of_constant(value_bool(value)));
}

static inline Instr *ir_pointer(IrUnit *unit, const void *pointer)
{
    return ir_const(unit, type_of_constant(value_pointer(pointer)));
}
