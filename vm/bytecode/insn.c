#include "vm/bytecode/insn.h"

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define OP(NAME, name, a, b, c, d, x, flags) \
    [OP_##NAME] = {#NAME, {ROLE_##a, ROLE_##b, ROLE_##c, ROLE_##d}, ROLE_##x, flags},
#include "vm/bytecode/opcodes.def"
#undef OP
};
