/* The instruction table. */
#pragma once

#include "base/base.h"

typedef enum VopFlags {
    VOP_IS_PURE = 0,
    VOP_HAS_ADDRESS = 1 << 0,
    VOP_READS = 1 << 1,
    VOP_WRITES = 1 << 2,
    VOP_HAS_CONDITION = 1 << 3, /* on the first two inputs */
    VOP_MAY_EXIT = 1 << 4,
    VOP_ENDS_BLOCK = 1 << 5,
    VOP_COMMUTES = 1 << 6,
    VOP_HAS_WIDTH = 1 << 7,
    VOP_IS_SIMPLE = 1 << 8, /* two-operand arithmetic other than shifts and integer division */

    VOP_INTEGER = VOP_HAS_WIDTH,
    VOP_ARITHMETIC = VOP_INTEGER | VOP_IS_SIMPLE,
    VOP_LOADS = VOP_HAS_ADDRESS | VOP_READS | VOP_HAS_WIDTH,
    VOP_STORES = VOP_HAS_ADDRESS | VOP_WRITES | VOP_HAS_WIDTH,
    VOP_COMPARES = VOP_HAS_CONDITION | VOP_HAS_WIDTH,
    VOP_CALLS = VOP_READS | VOP_WRITES | VOP_MAY_EXIT,
    VOP_HAS_EFFECT = VOP_WRITES | VOP_MAY_EXIT | VOP_ENDS_BLOCK,
} VopFlags;

/*
 * X(name, text, result, inputs, flags), with one letter per operand:
 *   g  general      d  double      c  the class that the condition compares
 *   a  any class    r  the result's class      o  general or none      -  none      ?  any or none
 */
#define VASM_OPS(X) \
    X(NOP, "nop", '-', "", VOP_IS_PURE) \
    X(COPY, "copy", 'a', "r", VOP_IS_PURE) \
    X(ADDRESS_OF, "address_of", 'g', "", VOP_HAS_ADDRESS) \
    X(LOAD, "load", 'a', "", VOP_LOADS) \
    X(STORE, "store", '-', "a", VOP_STORES) \
    X(ADD_TO_MEMORY, "add_to_memory", '-', "g", VOP_STORES | VOP_READS) \
    X(ADD, "add", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES) \
    X(SUB, "sub", 'g', "gg", VOP_ARITHMETIC) \
    X(MUL, "mul", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES) \
    X(MUL_HIGH, "mul_high", 'g', "gg", VOP_INTEGER | VOP_COMMUTES) /* the signed product's top word */ \
    X(MUL_ADD, "mul_add", 'g', "ggg", VOP_INTEGER) /* c + a * b and c - a * b, which only lowering makes */ \
    X(MUL_SUB, "mul_sub", 'g', "ggg", VOP_INTEGER) \
    X(DIV, "div", 'g', "gg", VOP_INTEGER) \
    X(REM, "rem", 'g', "gg", VOP_INTEGER) \
    X(AND, "and", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES) \
    X(OR, "or", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES) \
    X(XOR, "xor", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES) \
    X(SHL, "shl", 'g', "gg", VOP_INTEGER) \
    X(SHR, "shr", 'g', "gg", VOP_INTEGER) \
    X(SAR, "sar", 'g', "gg", VOP_INTEGER) \
    X(NEG, "neg", 'g', "g", VOP_INTEGER) \
    X(ZERO_EXTEND, "zero_extend", 'g', "g", VOP_INTEGER) \
    X(SIGN_EXTEND, "sign_extend", 'g', "g", VOP_INTEGER) \
    X(ADD_CHECKED, "add_checked", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES | VOP_MAY_EXIT) \
    X(SUB_CHECKED, "sub_checked", 'g', "gg", VOP_ARITHMETIC | VOP_MAY_EXIT) \
    X(MUL_CHECKED, "mul_checked", 'g', "gg", VOP_ARITHMETIC | VOP_COMMUTES | VOP_MAY_EXIT) \
    X(FADD, "fadd", 'd', "dd", VOP_IS_SIMPLE | VOP_COMMUTES) \
    X(FSUB, "fsub", 'd', "dd", VOP_IS_SIMPLE) \
    X(FMUL, "fmul", 'd', "dd", VOP_IS_SIMPLE | VOP_COMMUTES) \
    X(FDIV, "fdiv", 'd', "dd", VOP_IS_SIMPLE) \
    X(FSQRT, "fsqrt", 'd', "d", VOP_IS_PURE) \
    X(FABS, "fabs", 'd', "d", VOP_IS_PURE) \
    X(FFLOOR, "ffloor", 'd', "d", VOP_IS_PURE) \
    X(FCEIL, "fceil", 'd', "d", VOP_IS_PURE) \
    X(INT_TO_DOUBLE, "int_to_double", 'd', "g", VOP_IS_PURE) \
    X(DOUBLE_TO_INT, "double_to_int", 'g', "d", VOP_IS_PURE) \
    X(BITS_TO_DOUBLE, "bits_to_double", 'd', "g", VOP_IS_PURE) \
    X(DOUBLE_TO_BITS, "double_to_bits", 'g', "d", VOP_IS_PURE) \
    X(SET, "set", 'g', "cc", VOP_COMPARES) \
    X(SELECT, "select", 'a', "ccrr", VOP_COMPARES) \
    X(EXIT_IF, "exit_if", '-', "cc", VOP_COMPARES | VOP_MAY_EXIT) \
    X(CALL_LEAF, "call_leaf", '?', "o", VOP_READS | VOP_WRITES) /* the input is the callee */ \
    X(CALL_FULL, "call_full", '?', "o", VOP_CALLS) \
    X(CALL_PRESERVING, "call_preserving", 'o', "gooo", VOP_CALLS) \
    X(JUMP, "jump", '-', "", VOP_ENDS_BLOCK) \
    X(BRANCH, "branch", '-', "cc", VOP_COMPARES | VOP_ENDS_BLOCK) \
    X(JUMP_TABLE, "jump_table", '-', "g", VOP_ENDS_BLOCK) \
    X(RETURN, "return", '-', "oo", VOP_ENDS_BLOCK) \
    X(EXIT, "exit", '-', "", VOP_MAY_EXIT | VOP_ENDS_BLOCK) \
    X(TRAP, "trap", '-', "", VOP_ENDS_BLOCK)

typedef enum Vop {
#define X(name, text, result, inputs, flags) VOP_##name,
    VASM_OPS(X)
#undef X
        VOP_COUNT
} Vop;

typedef struct VopInfo {
    char name[24];
    char result;
    char inputs[5];
    uint16_t flags;
} VopInfo;

extern const VopInfo vop_table[VOP_COUNT];

/* Whether the operation has any of the flags. */
static inline bool vop_is(Vop op, VopFlags flags)
{
    return vop_table[op].flags & flags;
}
