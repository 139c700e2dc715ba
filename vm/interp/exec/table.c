#include "vm/interp/exec.h"

#define OP(NAME, name, a, b, c, d, x, flags) [OP_##NAME] = (flags)&OP_CONTROL ? NULL : exec_##name,
Exec *const exec_table[OPCODE_COUNT] = {
#include "vm/bytecode/opcodes.def"
};
#undef OP
