/* Encodes x86-64 instructions. */
#pragma once

#include "vasm/emit/assembler.h"

/* clang-format off */
enum {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0 = FIRST_DOUBLE_REGISTER, XMM15 = XMM0 + 15,
    SCRATCH = R11, DOUBLE_SCRATCH = XMM15, PINNED = RBX,
};

/* In the order of their encodings, so each is next to its negation. */
typedef enum X64Condition {
    X64_O, X64_NO, X64_B, X64_AE, X64_E, X64_NE, X64_BE, X64_A,
    X64_S, X64_NS, X64_P, X64_NP, X64_L, X64_GE, X64_LE, X64_G,
    X64_ALWAYS,
} X64Condition;
/* clang-format on */

/* The values are the opcode extensions. */
typedef enum X64Alu { X64_ADD = 0, X64_OR = 1, X64_AND = 4, X64_SUB = 5, X64_XOR = 6, X64_CMP = 7 } X64Alu;
typedef enum X64Shift { X64_SHL = 4, X64_SHR = 5, X64_SAR = 7 } X64Shift;
typedef enum X64Unary { X64_NEG = 3, X64_IMUL_WIDE = 5, X64_IDIV = 7 } X64Unary;

/* The prefix, then the byte after 0F. */
typedef enum X64Sse {
    X64_SQRTSD = 0xF251,
    X64_ADDSD = 0xF258,
    X64_MULSD = 0xF259,
    X64_SUBSD = 0xF25C,
    X64_DIVSD = 0xF25E,
    X64_UCOMISD = 0x662E,
    X64_ANDPS = 0x0054,
    X64_XORPS = 0x0057,
} X64Sse;

typedef enum X64Rounding { X64_ROUND_DOWN = 9, X64_ROUND_UP = 10 } X64Rounding;
typedef enum X64Plain {
    X64_RET = 0xC3,
    X64_LEAVE = 0xC9,
    X64_UD2 = 0x0F0B,
} X64Plain;

typedef enum OperandKind {
    OPERAND_REGISTER,
    OPERAND_IMMEDIATE,
    OPERAND_MEMORY,
    OPERAND_AT_LABEL,   /* memory, relative to the instruction */
    OPERAND_AT_ADDRESS, /* the same, for an address that all code can reach */
    OPERAND_ADDRESS,    /* the value rbp + `value`, which only x64_move takes */
} OperandKind;

typedef struct Operand {
    uint8_t kind;
    Register reg; /* or the base */
    Register index;
    uint8_t scale;
    int64_t value; /* immediate, displacement, label or address */
} Operand;

static inline Operand reg_operand(Register reg)
{
    return (Operand){OPERAND_REGISTER, reg, NO_REGISTER, 1, 0};
}

static inline Operand immediate(int64_t value)
{
    return (Operand){OPERAND_IMMEDIATE, NO_REGISTER, NO_REGISTER, 1, value};
}

static inline Operand memory_indexed(Register base, Register index, uint8_t scale, int32_t displacement)
{
    return (Operand){OPERAND_MEMORY, base, index, scale, displacement};
}

static inline Operand memory_at(Register base, int32_t displacement)
{
    return memory_indexed(base, NO_REGISTER, 1, displacement);
}

static inline Operand memory_at_label(Label label)
{
    return (Operand){OPERAND_AT_LABEL, NO_REGISTER, NO_REGISTER, 1, label.id};
}

static inline Operand memory_at_address(int64_t address)
{
    return (Operand){OPERAND_AT_ADDRESS, NO_REGISTER, NO_REGISTER, 1, address};
}

static inline bool is_memory(Operand operand)
{
    return operand.kind >= OPERAND_MEMORY && operand.kind <= OPERAND_AT_ADDRESS;
}

static inline bool is_register(Operand operand, Register reg)
{
    return operand.kind == OPERAND_REGISTER && operand.reg == reg;
}

static inline bool mentions_register(Operand operand, Register reg)
{
    return operand.reg == reg || operand.index == reg;
}

extern const Relocator x64_relocator;

/* Copies 64 bits between any two operands, except memory to memory. Keeps the flags; may use SCRATCH. */
void x64_move(Assembler *as, Operand to, Operand from);
void x64_zero_extend(Assembler *as, Vwidth from_width, Register to, Operand from);
void x64_sign_extend(Assembler *as, Vwidth from_width, Register to, Operand from);
/* In all that follow, an immediate fits 32 bits once it is cut to the width. */
void x64_store(Assembler *as, Vwidth width, Operand to, Operand from);
void x64_lea(Assembler *as, Vwidth width, Register to, Operand address);
void x64_alu(Assembler *as, X64Alu op, Vwidth width, Operand to, Operand from);
void x64_test(Assembler *as, Vwidth width, Operand a, Operand b);
void x64_increment(Assembler *as, Vwidth width, Operand operand, bool downward);
void x64_unary(Assembler *as, X64Unary op, Vwidth width, Operand operand);
void x64_imul(Assembler *as, Vwidth width, Register to, Operand from);
void x64_imul_immediate(Assembler *as, Vwidth width, Register to, Operand from, int32_t factor);
/* cdq or cqo. */
void x64_extend_dividend(Assembler *as, Vwidth width);
/* The count is an immediate or rcx. */
void x64_shift(Assembler *as, X64Shift op, Vwidth width, Register reg, Operand count);
void x64_shift_bmi2(Assembler *as, X64Shift op, Vwidth width, Register to, Operand from, Register count);
void x64_set(Assembler *as, X64Condition condition, Register to);
void x64_cmov(Assembler *as, X64Condition condition, Register to, Operand from);
void x64_sse(Assembler *as, X64Sse op, Register to, Operand from);
void x64_round(Assembler *as, X64Rounding rounding, Register to, Operand from);
void x64_int_to_double(Assembler *as, Register to, Operand from);
void x64_double_to_int(Assembler *as, Register to, Operand from);
void x64_push(Assembler *as, Operand operand);
void x64_pop(Assembler *as, Register reg);
void x64_plain(Assembler *as, X64Plain op);
void x64_return_and_pop(Assembler *as, uint16_t bytes);
void x64_jump(Assembler *as, X64Condition condition, Label label);
void x64_call_label(Assembler *as, Label label);
/* An immediate is an address that all code can reach. */
void x64_call(Assembler *as, Operand callee);
void x64_jump_to(Assembler *as, Operand target);
