#include "regions/flow.h"

SlotRange insn_slots(const Insn *insn, unsigned position)
{
    Operand operand = insn_operand(insn, position);
    OperandRole role = opcode_info[insn->opcode].roles[position];
    bool is_slot = operand_kind(operand) == OPERAND_SLOT || operand_kind(operand) == OPERAND_CONSUMED;
    if (role == ROLE_NO || role == ROLE_IMM || !is_slot)
        return (SlotRange){0};
    Slot first = operand_index(operand);
    switch (role) {
    case ROLE_PAIR:
    case ROLE_PAIR_OUT: return (SlotRange){first, 2};
    case ROLE_RANGE: return (SlotRange){first, insn->c};
    case ROLE_CALLEE: return (SlotRange){first, 2 + insn->c};
    default: return (SlotRange){first, 1};
    }
}

bool insn_consumes(const Insn *insn, unsigned position)
{
    OperandRole role = opcode_info[insn->opcode].roles[position];
    if (role == ROLE_RANGE || role == ROLE_CALLEE || (role == ROLE_PAIR && insn->opcode == OP_ITER_FREE))
        return true;
    bool is_read = role == ROLE_IN || role == ROLE_PLACE;
    return is_read && operand_kind(insn_operand(insn, position)) == OPERAND_CONSUMED;
}

bool insn_defines(const Insn *insn, unsigned position, bool jumps)
{
    if (!role_is_result(opcode_info[insn->opcode].roles[position]))
        return false;
    if (insn->opcode == OP_ITER_INIT)
        return true;
    return jumps == (insn->opcode == OP_JUMP_IF_SET || insn->opcode == OP_SKIP_ASSERT);
}

typedef struct Analysis {
    Flow *flow;
    uint32_t pc;
    BitSet scratch;
    uint32_t *innermost_loop; /* per instruction: its header plus one, or zero */
    bool changed;
} Analysis;

static void set_range(BitSet set, SlotRange range, bool is_member)
{
    for (Slot slot = range.first; slot < range.first + range.count; slot++)
        (is_member ? bitset_add : bitset_remove)(set, slot);
}

static void add_live_after(uint32_t target, bool jumps, void *data)
{
    Analysis *analysis = data;
    const Insn *insn = &analysis->flow->decl->code[analysis->pc];
    bitset_copy(analysis->scratch, analysis->flow->facts[target].live);
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        if (insn_defines(insn, i, jumps))
            set_range(analysis->scratch, insn_slots(insn, i), false);
    }
    analysis->changed |= bitset_union(analysis->flow->facts[analysis->pc].live, analysis->scratch);
}

/* A backtrace can show the parameters at any time. */
static void add_own_uses(const FuncDecl *decl, const Insn *insn, BitSet live)
{
    uint32_t params = decl->param_count + !!(decl->flags & FUNC_VARIADIC) + !!(decl->flags & FUNC_CLOSURE);
    set_range(live, (SlotRange){0, SLOT_FIRST_LOCAL + params}, true);
    if (decl->flags & FUNC_DYNAMIC_VARS || opcode_info[insn->opcode].flags & OP_WHOLE_FRAME)
        set_range(live, (SlotRange){0, decl->first_temp}, true);
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        if (!role_is_result(opcode_info[insn->opcode].roles[i]))
            set_range(live, insn_slots(insn, i), true);
    }
}

static void find_live_slots(Analysis *analysis)
{
    const FuncDecl *decl = analysis->flow->decl;
    FlowFacts *facts = analysis->flow->facts;
    for (uint32_t pc = 0; pc < decl->code_length; pc++)
        add_own_uses(decl, &decl->code[pc], facts[pc].live);
    do {
        analysis->changed = false;
        for (uint32_t pc = decl->code_length; pc-- > 0;) {
            analysis->pc = pc;
            insn_visit_successors(decl, pc, add_live_after, analysis);
            const Handler *handler = facts[pc].handler;
            if (!handler)
                continue;
            bitset_copy(analysis->scratch, facts[handler->target].live);
            bitset_remove(analysis->scratch, handler->slot);
            analysis->changed |= bitset_union(facts[pc].live, analysis->scratch);
        }
    } while (analysis->changed);
}

static void pass_on_held(uint32_t target, bool jumps, void *data)
{
    Analysis *analysis = data;
    const Insn *insn = &analysis->flow->decl->code[analysis->pc];
    bitset_copy(analysis->scratch, analysis->flow->facts[analysis->pc].held);
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        if (insn_consumes(insn, i))
            set_range(analysis->scratch, insn_slots(insn, i), false);
    }
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        if (insn_defines(insn, i, jumps))
            set_range(analysis->scratch, insn_slots(insn, i), true);
    }
    bool changed = bitset_union(analysis->flow->facts[target].held, analysis->scratch);
    analysis->changed |= changed && target <= analysis->pc;
}

static void find_held_temporaries(Analysis *analysis)
{
    const FuncDecl *decl = analysis->flow->decl;
    FlowFacts *facts = analysis->flow->facts;
    do {
        analysis->changed = false;
        for (uint32_t pc = 0; pc < decl->code_length; pc++) {
            analysis->pc = pc;
            insn_visit_successors(decl, pc, pass_on_held, analysis);
            const Handler *handler = facts[pc].handler;
            if (!handler)
                continue;
            bitset_copy(analysis->scratch, facts[pc].held);
            set_range(analysis->scratch, (SlotRange){handler->slot, decl->slot_count - handler->slot}, false);
            bitset_add(analysis->scratch, handler->slot);
            bitset_union(facts[handler->target].held, analysis->scratch);
        }
    } while (analysis->changed);
}

/* Whether an edge enters a loop other than at its header. */
static void check_edge(uint32_t target, bool jumps, void *data)
{
    Analysis *analysis = data;
    uint32_t loop = analysis->innermost_loop[target];
    if (loop && target > analysis->pc && analysis->pc < loop - 1)
        analysis->flow->has_tangled_loops = true;
}

static void find_loops(Arena *arena, Analysis *analysis)
{
    Flow *flow = analysis->flow;
    const FuncDecl *decl = flow->decl;
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        if (decl->code[pc].opcode == OP_LOOP)
            flow->facts[pc + decl->code[pc].x].loop_end = pc + 1;
    }
    /* A header counts as part of the loop around its own. */
    uint32_t *innermost = analysis->innermost_loop = arena_array(arena, uint32_t, decl->code_length);
    for (uint32_t pc = 0, open = 0; pc < decl->code_length; pc++) {
        while (open && flow->facts[open - 1].loop_end <= pc)
            open = innermost[open - 1];
        innermost[pc] = open;
        if (!flow->facts[pc].loop_end)
            continue;
        if (open) {
            flow->facts[open - 1].has_inner_loop = true;
            flow->has_tangled_loops |= flow->facts[pc].loop_end > flow->facts[open - 1].loop_end;
        }
        open = pc + 1;
    }
    for (analysis->pc = 0; analysis->pc < decl->code_length; analysis->pc++) {
        insn_visit_successors(decl, analysis->pc, check_edge, analysis);
        if (flow->facts[analysis->pc].handler)
            check_edge(flow->facts[analysis->pc].handler->target, true, analysis);
    }
}

size_t flow_size(const FuncDecl *decl)
{
    return decl->code_length * (sizeof(FlowFacts) + 2 * align_up(decl->slot_count, 64) / 8);
}

const Flow *flow_analyze(Arena *arena, const FuncDecl *decl)
{
    Flow *flow = arena_alloc(arena, sizeof(Flow) + decl->code_length * sizeof(FlowFacts));
    flow->decl = decl;
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        flow->facts[pc].live = bitset_new(arena, decl->slot_count);
        flow->facts[pc].held = bitset_new(arena, decl->slot_count);
    }
    for (uint32_t i = decl->handler_count; i-- > 0;) {
        for (uint32_t pc = decl->handlers[i].start; pc < decl->handlers[i].end; pc++)
            flow->facts[pc].handler = &decl->handlers[i];
    }
    Analysis analysis = {.flow = flow, .scratch = bitset_new(arena, decl->slot_count)};
    find_loops(arena, &analysis);
    find_live_slots(&analysis);
    find_held_temporaries(&analysis);
    return flow;
}

void flow_find_entry_points(const FuncDecl *decl, BytecodeOffset *offsets)
{
    offsets[0].index = 0;
    offsets[series_entry(decl)].index = 0; /* unless it is one of those below */
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        const Insn *insn = &decl->code[pc];
        if (insn->opcode == OP_LOOP)
            offsets[insn->a].index = pc + insn->x;
        else if (opcode_info[insn->opcode].flags & OP_SUSPENDS)
            offsets[insn->a].index = pc + 1;
        else if (insn->opcode == OP_NEW_GENERATOR)
            offsets[insn->b].index = pc + 2;
    }
}
