/*
 * Instructions and their operands.
 *
 * A frame is a block of slots: two fixed ones, the locals (parameters first), then temporaries,
 * which the compiler hands out like a stack. Every slot but SLOT_CONTEXT owns what it holds, and
 * a temporary that is not live holds an uncounted type: whoever consumes a counted temporary
 * leaves UNDEF in it. So unwinding releases whatever it finds, and needs no live ranges.
 */
#pragma once

#include "vm/value/value.h"

typedef uint32_t Slot;

enum {
    SLOT_CONTEXT,   /* $this, borrowed; or the POINTER to the called class; or NULL */
    SLOT_ARGUMENTS, /* how many were passed, as an INT; or, if too many, the ARRAY of the extra ones */
    SLOT_FIRST_LOCAL,
};

typedef enum Opcode {
#define OP(NAME, ...) OP_##NAME,
#include "vm/bytecode/opcodes.def"
#undef OP
    OPCODE_COUNT
} Opcode;

/* A slot's or a constant's byte offset, with its OperandKind in the low bits; or, as IMM, a number. */
typedef uint32_t Operand;

typedef enum OperandKind {
    OPERAND_SLOT = 0,     /* a local, $this, or a temporary that stays live; may be UNDEF or a REF */
    OPERAND_CONSUMED = 1, /* a temporary's last use: the instruction releases or moves it, even on a throw */
    OPERAND_CONSTANT = 2,
    OPERAND_NONE = 4,
} OperandKind;

typedef enum OperandRole {
    ROLE_NO,
    ROLE_IMM,
    ROLE_IN,  /* read. A temporary is a REF only where an opcode says that it makes or takes one. */
    ROLE_OUT, /* assigned, after the inputs are read: a local (by PHP's rules), a dead temporary, or none */
    ROLE_RAW, /* a dead temporary, or one that this instruction consumes, to receive any kind of value */
    /*
     * A variable that may be read and written: a slot, or a consumed temporary that holds a PLACE
     * or a value. Where consuming it would free what a resulting PLACE points into, the result is
     * a copy instead.
     */
    ROLE_PLACE,
    ROLE_PAIR_OUT, /* two dead temporaries, or ones that this instruction consumes */
    ROLE_PAIR,     /* two temporaries, read and written */
    ROLE_RANGE,    /* c temporaries, all consumed */
    ROLE_CALLEE,   /* a callee's pair and the c temporaries after it, all consumed */
    ROLE_TARGET,   /* in x: the distance in instructions from this one */
    ROLE_CACHE,    /* in x: the index of this instruction's inline cache */
} OperandRole;

typedef enum OpcodeFlags {
    OP_TERMINAL = 1,    /* never goes on to the next instruction */
    OP_CONTROL = 2,     /* has no exec_ function: each tier moves control itself */
    OP_CONTEXT = 4,     /* may read the fixed slots and the closure's slot */
    OP_WHOLE_FRAME = 8, /* may read and write any slot */
    OP_SUSPENDS = 16,   /* after its exec_ function, the generator's frame stops */
} OpcodeFlags;

struct Insn {
    uint8_t opcode;
    uint8_t mode;
    uint16_t handler; /* the interpreter's own choice of a specialized handler */
    Operand a, b, c, d;
    int32_t x;
};

enum { OPERANDS_PER_INSN = 4 };

typedef struct OpcodeInfo {
    const char *name;
    OperandRole roles[OPERANDS_PER_INSN];
    OperandRole x_role;
    OpcodeFlags flags;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

/* The meanings of `mode`. */
enum { MODE_NEGATED = 0x80 };
typedef enum Relation { REL_IDENTICAL, REL_EQUAL, REL_LESS, REL_LESS_EQUAL } Relation;
typedef enum IncDec { PRE_INC, PRE_DEC, POST_INC, POST_DEC } IncDec;
/* Unless b is a REF already: "Only variable references should be returned (yielded) by reference". */
typedef enum RefNotice { NOTICE_NONE, NOTICE_RETURNED, NOTICE_YIELDED } RefNotice;
/* All but the first pass on what a handler received. */
typedef enum ThrowMode { THROW_NEW, THROW_AGAIN, THROW_AFTER_FINALLY } ThrowMode;
/* After its warning, an unset local is null; but as the key of array_key_exists, the empty string. */
typedef enum MoveMode { MOVE_VALUE, MOVE_KEY } MoveMode;
typedef enum IssetMode { ISSET_SET, ISSET_EMPTY } IssetMode;
typedef enum Access {
    ACCESS_READ,
    ACCESS_QUIET,
    ACCESS_LIST,
    ACCESS_WRITE,
    ACCESS_UPDATE,
    ACCESS_UNSET
} Access;
/* What the next step does with a place. For USE_REF, PLACE_PROP and PLACE_STATIC box it first. */
typedef enum PlaceUse { USE_DIM, USE_PROP, USE_REF, USE_INC_DEC, USE_LIST_REF } PlaceUse;
/* CLASS_NAMED: b is a NameRef. CLASS_DYNAMIC: b is a string, an object or a class's POINTER. */
typedef enum ClassRef { CLASS_NAMED, CLASS_SELF, CLASS_PARENT, CLASS_STATIC, CLASS_DYNAMIC } ClassRef;
typedef enum IncludeKind { INCLUDE, INCLUDE_ONCE, REQUIRE, REQUIRE_ONCE, INCLUDE_EVAL } IncludeKind;
typedef enum CallMode {
    CALL_VALUE,     /* a returned REF is unboxed */
    CALL_KEEP_REF,  /* it stays, in the temporary a */
    CALL_CONSTRUCT, /* after NEW: the result is the object */
    CALL_DISCARD,   /* the result is unused, and no (void) says so: #[\NoDiscard] warns */
} CallMode;
typedef enum CallableMode {
    CALLABLE_AS_TARGET,   /* `$f()` */
    CALLABLE_AS_CALLBACK, /* `call_user_func($f)`, which takes more forms, and only warns of a missing
                             reference */
} CallableMode;

static inline bool call_mode_discards(CallMode mode)
{
    return mode == CALL_DISCARD || mode == CALL_CONSTRUCT;
}

/* Whether the slot holds what a NEW made, whose constructor has not returned by `pc`. */
bool slot_awaits_constructor(const FuncDecl *decl, const Insn *pc, Slot slot);

/* Whether it calls what an INIT found; other instructions call methods and hooks implicitly. */
static inline bool insn_has_callee(const Insn *insn)
{
    return opcode_info[insn->opcode].roles[1] == ROLE_CALLEE;
}

static inline Operand operand_make(OperandKind kind, uint32_t index)
{
    return index * (uint32_t)sizeof(Value) | kind;
}

static inline OperandKind operand_kind(Operand operand)
{
    return (OperandKind)(operand % sizeof(Value));
}

/* The slot, or the index among the constants. */
static inline uint32_t operand_index(Operand operand)
{
    return operand / sizeof(Value);
}

static inline Operand insn_operand(const Insn *insn, unsigned position)
{
    const Operand operands[] = {insn->a, insn->b, insn->c, insn->d};
    return operands[position];
}
