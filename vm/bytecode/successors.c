#include "vm/bytecode/successors.h"

#include "vm/array/array.h"

void insn_visit_successors(const FuncDecl *decl, uint32_t pc, SuccessorVisitor *visit, void *data)
{
    const Insn *insn = &decl->code[pc];
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    if (!(info->flags & OP_TERMINAL) && pc + 1 < decl->code_length)
        visit(pc + 1, false, data);
    if (info->x_role == ROLE_TARGET)
        visit(pc + insn->x, true, data);
    if (insn->opcode == OP_SWITCH) {
        array_each(entry, decl->switch_tables[insn->c].distances)
            visit(pc + (uint32_t)entry_value(entry).integer, true, data);
    }
}
