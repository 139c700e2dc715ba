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

enum { MOST_REORDERED = 16 };

/*
 * Notes where each of `count` temporaries from `first` on got its value, counting positions from one. For
 * PHP, a loop's subject is new again after each `return`, `break` or `goto` in the text that would free it.
 * False if there is none of those.
 */
static bool find_births(const FuncDecl *decl, const Insn *pc, Slot first, uint32_t count, uint32_t *births)
{
    bool has_exit = false;
    for (uint32_t position = (uint32_t)(pc - decl->code); position && count; position--) {
        const Insn *insn = &decl->code[position - 1];
        uint32_t pair = operand_index(insn->b) - first;
        if (insn->opcode == OP_ITER_FREE && pair < count && !births[pair]) {
            births[pair] = position;
            has_exit = true;
        }
        for (; count && writes_temporary(decl, insn) && first + count > operand_index(insn->a); count--)
            births[count - 1] = MAX(births[count - 1], position);
    }
    return has_exit;
}

static void release_oldest_first(const FuncDecl *decl, const Insn *pc, Slot first,
                                 void (*release)(void *data, Slot slot), void *data)
{
    uint32_t births[MOST_REORDERED] = {0};
    uint32_t count = first < decl->slot_count ? MIN(decl->slot_count - first, (uint32_t)MOST_REORDERED) : 0;
    for (uint32_t left = find_births(decl, pc, first, count, births) ? count : 0; left; left--) {
        uint32_t oldest = 0;
        for (uint32_t i = 1; i < count; i++)
            oldest = births[i] < births[oldest] ? i : oldest;
        births[oldest] = UINT32_MAX;
        release(data, first + oldest);
    }
    for (Slot slot = first; slot < decl->slot_count; slot++)
        release(data, slot);
}

/* Temporaries are a stack, so what the code ahead uses without having written it is finished already. */
static void release_begun_calls(const FuncDecl *decl, const Insn *pc, Slot first,
                                void (*release)(void *data, Slot slot), void *data)
{
    Slot finished_end = decl->slot_count;
    for (; finished_end > first && pc < decl->code + decl->code_length && !is_outside_expressions(pc); pc++) {
        Slot pair = operand_index(pc->b);
        bool is_call = insn_has_callee(pc);
        bool takes_arguments = is_call || (pc->opcode == OP_NEW_LIST && pc->mode == LIST_OF_ARGUMENTS);
        Slot arguments = is_call ? pair + 2 : pair;
        for (uint32_t i = 0; takes_arguments && pair >= first && i < pc->c && arguments + i < finished_end;
             i++)
            release(data, arguments + i);
        if (is_call && pair >= first && pair < finished_end) {
            if (pc->mode != CALL_CONSTRUCT)
                release(data, pair + 1);
            if (pc[1].opcode == OP_FREE && pc[1].mode == FREE_CALLABLE)
                release(data, operand_index(pc[1].b));
            finished_end = pair;
        }
        if (writes_temporary(decl, pc))
            finished_end = MIN(finished_end, operand_index(pc->a));
    }
}

/* A slow path has dropped them by now, but not compiled code that calls a hook or a magic method itself. */
static void release_own_operands(const Insn *pc, Slot first, void (*release)(void *data, Slot slot),
                                 void *data)
{
    for (unsigned position = OPERANDS_PER_INSN; position-- && !insn_has_callee(pc);) {
        OperandRole role = opcode_info[pc->opcode].roles[position];
        Operand operand = insn_operand(pc, position);
        if ((role == ROLE_IN || role == ROLE_PLACE) && operand_kind(operand) == OPERAND_CONSUMED &&
            operand_index(operand) >= first)
            release(data, operand_index(operand));
    }
}

void temporaries_unwind_calls(const FuncDecl *decl, const Insn *pc, Slot first,
                              void (*release)(void *data, Slot slot), void *data)
{
    release_own_operands(pc, first, release, data);
    release_begun_calls(decl, pc, first, release, data);
}

void temporaries_unwind(const FuncDecl *decl, const Insn *pc, Slot first,
                        void (*release)(void *data, Slot slot), void *data)
{
    temporaries_unwind_calls(decl, pc, first, release, data);
    release_oldest_first(decl, pc, first, release, data);
}
