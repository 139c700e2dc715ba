/*
 * The translation that every bytecode has: a call to its exec_ function. The slots that it names
 * go to their homes, which look to it like an interpreter's frame.
 */
#include "hhir/gen/gen.h"

#include "vm/interp/exec.h"

static bool is_written(const Insn *insn, unsigned position)
{
    OperandRole role = opcode_info[insn->opcode].roles[position];
    return role != ROLE_IN || insn_consumes(insn, position);
}

static void flush_frame(Gen *g)
{
    slot_show(g, gen_slot(g, SLOT_CONTEXT));
    for (Slot slot = SLOT_ARGUMENTS; slot < g->frame->decl->slot_count; slot++)
        slot_own_alone(g, gen_slot(g, slot));
    for (Slot slot = SLOT_ARGUMENTS; slot < g->frame->decl->slot_count; slot++) {
        const SlotState *state = &g->slots.items[gen_slot(g, slot)];
        bool is_live = bitset_has(g->frame->region->flow->facts[g->frame->pc].live, slot);
        if (is_live || !state->home_is_clean || type_maybe_counted(state->type))
            slot_show(g, gen_slot(g, slot));
    }
}

static void pass_operands(Gen *g)
{
    const Insn *insn = gen_insn(g);
    const FuncDecl *decl = g->frame->decl;
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    if (info->flags & OP_WHOLE_FRAME)
        flush_frame(g);
    if (info->flags & OP_CONTEXT) {
        slot_show(g, gen_slot(g, SLOT_CONTEXT));
        slot_show(g, gen_slot(g, SLOT_ARGUMENTS));
        if (decl->flags & FUNC_CLOSURE)
            slot_show(g, gen_slot(g, decl->closure_slot));
    }
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        SlotRange range = insn_slots(insn, position);
        for (Slot slot = range.first; slot < range.first + range.count; slot++) {
            if (role_is_result(info->roles[position]) && slot >= decl->first_temp)
                continue;
            if (slot != SLOT_CONTEXT && is_written(insn, position))
                slot_flush(g, gen_slot(g, slot));
            else
                slot_show(g, gen_slot(g, slot));
        }
    }
}

/* While the slow path runs, and if it throws, only the homes know what these slots hold. */
static void forget_written(Gen *g)
{
    const Insn *insn = gen_insn(g);
    const FuncDecl *decl = g->frame->decl;
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    for (Slot slot = SLOT_ARGUMENTS; info->flags & OP_WHOLE_FRAME && slot < decl->first_temp; slot++) {
        if (slot != decl->closure_slot && !slot_is_exposed(g, gen_slot(g, slot)))
            slot_set_home(g, gen_slot(g, slot), type_of(T_VARIABLE));
    }
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        SlotRange range = is_written(insn, position) ? insn_slots(insn, position) : (SlotRange){0};
        for (Slot slot = MAX(range.first, SLOT_FIRST_LOCAL); slot < range.first + range.count; slot++) {
            if (slot < decl->first_temp)
                slot_set_home(g, gen_slot(g, slot), type_of(T_VARIABLE));
            else if (!role_is_result(info->roles[position]))
                slot_set_home(g, gen_slot(g, slot),
                              type_of(insn_consumes(insn, position) ? T_ANY : T_VARIABLE | T_POINTER));
        }
    }
}

static TypeBits result_bits(const Insn *insn, unsigned position, uint32_t index)
{
    switch (insn->opcode) {
    case OP_ISSET:
    case OP_BOOL_XOR:
    case OP_COMPARE:
    case OP_NOT:
    case OP_IS_TYPE:
    case OP_INSTANCE_OF:
    case OP_ISSET_DIM:
    case OP_ISSET_PROP: return T_BOOL;
    case OP_SPACESHIP: return T_INT;
    case OP_CONCAT:
    case OP_CONCAT_MANY:
    case OP_CLASS_NAME: return T_STRING;
    case OP_NEW_LIST:
    case OP_NEW_RECORD:
    case OP_NEW_ARRAY: return T_ARRAY;
    case OP_CLONE:
    case OP_NEW_CLOSURE:
    case OP_CALLEE_TO_CLOSURE:
    case OP_NEW_GENERATOR: return T_OBJECT;
    case OP_CAST: return type_bits_of_tags(1U << insn->mode);
    case OP_MAKE_REF: return T_REF;
    case OP_FETCH_CLASS: return T_POINTER;
    case OP_CALL:
    case OP_CALL_WITH_NAMES:
    case OP_CALL_WITH_ARRAY: return insn->mode == CALL_KEEP_REF ? T_VALUE | T_REF : T_VALUE;
    case OP_ITER_NEXT_REF: return position == AT_A ? T_REF : T_VALUE;
    case OP_ITER_INIT: return T_ANY;
    default: break;
    }
    switch (opcode_info[insn->opcode].roles[position]) {
    case ROLE_OUT: return T_VALUE;
    case ROLE_PAIR_OUT: return index == 0 ? T_POINTER : T_OBJECT | T_POINTER | T_NULL;
    default: return T_ANY;
    }
}

static void forget_consumed(Gen *g)
{
    const Insn *insn = gen_insn(g);
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        SlotRange range = insn_consumes(insn, position) ? insn_slots(insn, position) : (SlotRange){0};
        for (Slot slot = range.first; slot < range.first + range.count; slot++) {
            slot_clear(g, gen_slot(g, slot));
            g->slots.items[gen_slot(g, slot)].home_is_clean = true;
        }
    }
}

static void take_results(Gen *g, bool jumps, bool is_plain_local)
{
    const Insn *insn = gen_insn(g);
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        SlotRange range = insn_defines(insn, position, jumps) ? insn_slots(insn, position) : (SlotRange){0};
        for (uint32_t i = 0; i < range.count; i++) {
            if (range.first >= g->frame->decl->first_temp || (is_plain_local && position == AT_A))
                slot_set_home(g, gen_slot(g, range.first + i), type_of(result_bits(insn, position, i)));
        }
    }
}

/* Whether the result goes to a local that is no reference, and that nothing else could make one. */
static bool assigns_plain_local(Gen *g)
{
    const Insn *insn = gen_insn(g);
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    if (info->roles[AT_A] != ROLE_OUT || !gen_has_operand(g, AT_A) || info->flags & OP_WHOLE_FRAME)
        return false;
    GenSlot slot = gen_operand_slot(g, AT_A);
    bool is_also_place = (info->roles[AT_B] == ROLE_PLACE && insn->a == insn->b) ||
                         (info->roles[AT_D] == ROLE_PLACE && insn->a == insn->d);
    return !is_also_place && !slot_is_exposed(g, slot) && !type_maybe(g->slots.items[slot].type, T_REF);
}

static void go_on(Gen *g, Instr *outcome, bool is_plain_local)
{
    const Insn *insn = gen_insn(g);
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    if (info->x_role == ROLE_TARGET) {
        Path next =
            gen_fork(g, emit_compare(g, CMP_EQ, outcome, emit_int(g, EXEC_JUMP)), gen_jump_probability(g));
        take_results(g, true, is_plain_local);
        gen_goto(g, g->frame->pc + insn->x);
        gen_resume(g, next);
    }
    take_results(g, false, is_plain_local);
    for (Slot slot = SLOT_ARGUMENTS; insn->opcode == OP_NEW_GENERATOR && slot < g->frame->decl->first_temp;
         slot++) {
        if (!slot_is_exposed(g, gen_slot(g, slot)))
            slot_set(g, gen_slot(g, slot),
                     owned(emit_const(g, slot == SLOT_ARGUMENTS ? value_int(0) : value_undef())));
    }
    if (info->flags & OP_TERMINAL)
        emit_side_exit(g, EXIT_THROW);
    if (info->flags & OP_SUSPENDS)
        gen_hand_back(g, g->frame->pc + 1, FRAME_SUSPENDED);
}

static void call_slow_path(Gen *g, bool is_leaf)
{
    bool is_plain_local = assigns_plain_local(g);
    slots_secure(g, is_leaf ? T_STRING : T_ANY);
    pass_operands(g);
    forget_written(g);
    Instr *slots = slot_address(g, g->frame->base);
    Extra site = EXTRA(Exec, g->frame->func, {g->frame->pc});
    Instr *outcome = is_leaf ? emit_full(g, IR_EXEC_LEAF, type_of(0), site, ARGS(slots))
                             : emit_call(g, IR_EXEC, type_of(0), site, ARGS(slots));
    /* A constructor that throws leaves its object in the pair, for the interpreter to unwind. */
    if (!is_leaf && insn_has_callee(gen_insn(g)) && gen_insn(g)->mode == CALL_CONSTRUCT)
        outcome->exits_on_throw = true;
    forget_consumed(g);
    if (!is_leaf)
        gen_after_call(g, outcome);
    go_on(g, outcome, is_plain_local);
}

void gen_exec(Gen *g)
{
    call_slow_path(g, false);
}

void gen_exec_leaf(Gen *g)
{
    bool may_free = opcode_info[gen_insn(g)->opcode].roles[AT_A] == ROLE_OUT && gen_has_operand(g, AT_A) &&
                    type_maybe(g->slots.items[gen_operand_slot(g, AT_A)].type, T_CONTAINER);
    call_slow_path(g, !may_free);
}

void gen_hand_back(Gen *g, uint32_t pc, FrameStatus status)
{
    if (!g->block)
        return;
    uint32_t current = g->frame->pc;
    g->frame->pc = pc;
    flush_frame(g);
    g->frame->pc = current;
    Instr *insn = ir_pointer(g->unit, &g->frame->decl->code[pc]);
    emit_store_field(g, FIELD_FRAME_PC, g->unit->frame, insn);
    emit_return(g, emit_const(g, (Value){.type = (ValueType)status}));
}

double gen_jump_probability(const Gen *g)
{
    const SiteProfile *site = gen_site(g);
    /* Never quite certain, since a way that an exit took is in the region without having been counted. */
    double count = site->count + 1.0, taken = site->taken + 0.5;
    return site->count ? MIN(taken, count - 0.5) / count : 0.5;
}
