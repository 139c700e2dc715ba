#include "vm/bytecode/operators.h"

BinaryOperator *binary_operator(Opcode opcode)
{
    static BinaryOperator *const operators[] = {
        [OP_ADD] = value_add,           [OP_SUB] = value_sub,         [OP_MUL] = value_mul,
        [OP_DIV] = value_div,           [OP_MOD] = value_mod,         [OP_POW] = value_pow,
        [OP_SHL] = value_shl,           [OP_SHR] = value_shr,         [OP_BIT_AND] = value_bit_and,
        [OP_BIT_OR] = value_bit_or,     [OP_BIT_XOR] = value_bit_xor, [OP_CONCAT] = value_concat,
        [OP_BOOL_XOR] = value_bool_xor,
    };
    return operators[opcode];
}
