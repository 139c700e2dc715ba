/*
 * Profiling translations. The slots stay in the interpreter's frame, and each instruction is a
 * call of its step (profiling/step.c) and a branch on the outcome. Any instruction can be the first, so that
 * a side exit or an exception handler goes on here and adds what it meets to the profile. A LOOP gives the
 * frame back, since entry points are where a frame changes tier.
 */
#include "hhir/gen/gen.h"

#include "vm/interp/exec.h"

typedef struct Profiler {
    Gen gen;
    FuncProfile *profile;
    const InlineFrameData *frame;
    Block **blocks; /* per instruction */
    uint32_t pc;
    uint32_t longest_distance;
} Profiler;

static void jump_to(Profiler *p, uint32_t pc)
{
    emit_plain_jump(&p->gen, p->blocks[pc]);
}

/* To the instruction `base + index`, for an index from zero to count - 1. */
static void switch_to(Profiler *p, Instr *index, uint32_t base, uint32_t count)
{
    Gen *g = &p->gen;
    for (uint32_t i = 0; i <= count; i++)
        vec_push(g->arena, &g->block->targets, p->blocks[base + MIN(i, count - 1)]);
    emit_end(g, ir_instr(g->unit, IR_SWITCH, type_of(0), EXTRA(Switch, 0, count), ARGS(index)));
}

static void hand_back(Profiler *p, uint32_t pc, FrameStatus status)
{
    Gen *g = &p->gen;
    Instr *insn = ir_pointer(g->unit, &p->profile->func->decl->code[pc]);
    emit_store_field(g, FIELD_FRAME_PC, g->unit->frame, insn);
    emit_return(g, emit_const(g, (Value){.type = (ValueType)status}));
}

static void note_distance(uint32_t target, bool jumps, void *data)
{
    Profiler *p = data;
    p->longest_distance = MAX(p->longest_distance, target - p->pc);
}

static void profile_switch(Profiler *p, Instr *distance)
{
    Gen *g = &p->gen;
    const FuncDecl *decl = p->profile->func->decl;
    p->longest_distance = 1;
    insn_visit_successors(decl, p->pc, note_distance, p);
    switch_to(p, emit2(g, IR_SUB_INT, distance, emit_int(g, 1)), p->pc + 1, p->longest_distance);
}

static void profile_slow_path(Profiler *p, const Insn *insn)
{
    Gen *g = &p->gen;
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    Instr *outcome =
        emit_full(g, IR_PROFILE, type_of(0), EXTRA(Exec, p->profile->func, {p->pc}), ARGS(g->frame_slots));
    outcome->state = arena_new(g->arena, FrameState);
    *outcome->state = (FrameState){p->frame, {p->pc}, EXIT_THROW};
    outcome->exits_on_throw = true;
    if (info->x_role == ROLE_TARGET) {
        Block *next = gen_fork(g, emit_compare(g, CMP_EQ, outcome, emit_int(g, EXEC_JUMP)), 0.5).block;
        jump_to(p, p->pc + insn->x);
        g->block = next;
    }
    if (info->flags & OP_SUSPENDS)
        hand_back(p, p->pc + 1, FRAME_SUSPENDED);
    else if (info->flags & OP_TERMINAL)
        hand_back(p, p->pc, FRAME_THROWS);
    else
        jump_to(p, p->pc + 1);
}

static void profile_control_instruction(Profiler *p, const Insn *insn)
{
    Gen *g = &p->gen;
    Instr *distance =
        emit_helper(g, HELPER_PROFILE_CONTROL, type_of(T_INT), ARGS(g->frame_slots, emit_int(g, p->pc)));
    if (insn->opcode == OP_JUMP)
        jump_to(p, p->pc + insn->x);
    else if (insn->opcode == OP_SWITCH)
        profile_switch(p, distance);
    else
        hand_back(p, p->pc, FRAME_CONTINUES);
}

static void profile_instruction(Profiler *p)
{
    const Insn *insn = &p->profile->func->decl->code[p->pc];
    p->gen.block = p->blocks[p->pc];
    ir_set_origin(p->gen.unit, p->frame, p->pc);
    if (opcode_info[insn->opcode].flags & OP_CONTROL)
        profile_control_instruction(p, insn);
    else
        profile_slow_path(p, insn);
}

IrUnit *generate_profiling(Arena *arena, FuncProfile *profile, bool keeps_origins)
{
    const FuncDecl *decl = profile->func->decl;
    InlineFrameData frame = {profile->func};
    Profiler p = {{arena, .unit = ir_unit_new(arena)}, profile, arena_copy(arena, &frame, sizeof(frame))};
    Gen *g = &p.gen;
    g->unit->keeps_origins = keeps_origins;
    p.blocks = arena_array(arena, Block *, decl->code_length);
    for (uint32_t pc = 0; pc < decl->code_length; pc++)
        p.blocks[pc] = ir_block(g->unit, 2, false);

    g->block = g->unit->entry;
    g->unit->frame = emit_full(g, IR_ARGUMENT, type_of(T_POINTER), EXTRA(Argument, 0), NO_ARGS);
    g->frame_slots = emit_address(g, g->unit->frame, ALIAS_HOME, offsetof(Frame, slots));
    switch_to(&p, emit_full(g, IR_ARGUMENT, type_of(T_INT), EXTRA(Argument, 1), NO_ARGS), 0,
              decl->code_length);
    for (p.pc = 0; p.pc < decl->code_length; p.pc++)
        profile_instruction(&p);
    return g->unit;
}
