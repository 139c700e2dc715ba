#include "vm/bytecode/insn.h"

#include "vm/bytecode/decl.h"

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
#define OP(NAME, name, a, b, c, d, x, flags) \
    [OP_##NAME] = {#NAME, {ROLE_##a, ROLE_##b, ROLE_##c, ROLE_##d}, ROLE_##x, flags},
#include "vm/bytecode/opcodes.def"
#undef OP
};

bool slot_awaits_constructor(const FuncDecl *decl, const Insn *pc, Slot slot)
{
    for (; pc < decl->code + decl->code_length; pc++) {
        const OperandRole *roles = opcode_info[pc->opcode].roles;
        if (roles[1] == ROLE_CALLEE && operand_index(pc->b) < slot)
            return operand_index(pc->b) + 1 == slot && pc->mode == CALL_CONSTRUCT;
        if (roles[0] == ROLE_PAIR_OUT && operand_index(pc->a) < slot)
            return false;
    }
    return false;
}
