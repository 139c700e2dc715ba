#include "vm/bytecode/unwind_order.h"

static bool writes_temporary(const FuncDecl *decl, const Insn *insn)
{
    OperandRole role = opcode_info[insn->opcode].roles[0];
    return (role == ROLE_OUT || role == ROLE_RAW || role == ROLE_PAIR_OUT) && !(insn->a & OPERAND_NONE) &&
           operand_index(insn->a) >= decl->first_temp;
}

static bool is_outside_expressions(const Insn *insn)
{
    return insn->opcode == OP_LOOP || insn->opcode == OP_RETURN || insn->opcode == OP_ITER_FREE;
}

/* Temporaries are a stack, so what the code ahead uses without having written it is finished already. */
void temporaries_unwind(const FuncDecl *decl, const Insn *pc, Slot first,
                        void (*release)(void *data, Slot slot), void *data)
{
    Slot finished_end = decl->slot_count;
    for (; finished_end > first && pc < decl->code + decl->code_length && !is_outside_expressions(pc); pc++) {
        Slot pair = operand_index(pc->b);
        if (insn_has_callee(pc) && pair >= first && pair < finished_end) {
            for (Slot slot = pair + 2; slot < MIN(pair + 2 + pc->c, finished_end); slot++)
                release(data, slot);
            if (pc->mode != CALL_CONSTRUCT)
                release(data, pair + 1);
            if (pc[1].opcode == OP_FREE && pc[1].mode == FREE_CALLABLE)
                release(data, operand_index(pc[1].b));
            finished_end = pair;
        }
        if (writes_temporary(decl, pc))
            finished_end = MIN(finished_end, operand_index(pc->a));
    }
    for (Slot slot = first; slot < decl->slot_count; slot++)
        release(data, slot);
}
