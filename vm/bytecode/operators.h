/* The operator that a binary Opcode names, for compound assignments and constant folding. */
#pragma once

#include "vm/bytecode/insn.h"
#include "vm/value/operators.h"

/* From OP_ADD to OP_BOOL_XOR. */
BinaryOperator *binary_operator(Opcode opcode) __attribute__((const));
