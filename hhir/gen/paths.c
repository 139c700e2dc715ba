/* Forking the current path, and merging those that meet. */
#include "hhir/gen/gen.h"

#include "vm/array/layout.h"

enum { MAX_THREADING_DEPTH = 6 };

static const double COLD_RUNS_PER_CALL = 0.01;

/* Nearly every instruction forks, and a region may have a thousand slots, so their copies are recycled. */
typedef struct SpareSlots {
    struct SpareSlots *next;
} SpareSlots;

enum { SLOTS_PER_SIZE = 32 };

static SpareSlots **spares_for(Gen *g, uint32_t slot_count)
{
    while (g->spare_slots.count <= slot_count / SLOTS_PER_SIZE)
        vec_push(g->arena, &g->spare_slots, NULL);
    return &g->spare_slots.items[slot_count / SLOTS_PER_SIZE];
}

static Path copy_path(Gen *g, Block *block, const SlotState *slots, uint32_t count)
{
    SpareSlots **spares = spares_for(g, count);
    void *copy = *spares;
    if (copy)
        *spares = (*spares)->next;
    else
        copy = arena_array(g->arena, SlotState, (count / SLOTS_PER_SIZE + 1) * SLOTS_PER_SIZE);
    if (count)
        memcpy(copy, slots, count * sizeof(SlotState));
    return (Path){block, copy, count};
}

static void discard(Gen *g, Path path)
{
    SpareSlots **spares = spares_for(g, path.slot_count), *spare = (SpareSlots *)path.slots;
    spare->next = *spares;
    *spares = spare;
}

Path gen_snapshot(Gen *g)
{
    return g->block ? copy_path(g, g->block, g->slots.items, g->slots.count) : (Path){0};
}

Path gen_path_like(Gen *g, Path model, Block *block)
{
    return copy_path(g, block, model.slots, model.slot_count);
}

/* Uses the path up. */
static void restore(Gen *g, Path path)
{
    g->block = path.block;
    if (!path.block)
        return;
    g->slots.count = path.slot_count;
    memcpy(g->slots.items, path.slots, path.slot_count * sizeof(SlotState));
    discard(g, path);
}

void gen_resume(Gen *g, Path path)
{
    gen_goto(g, g->frame->pc + 1);
    restore(g, path);
}

/* A loop's exit is improbable, but not cold: it runs once for each call of its function. */
static bool is_cold_edge(const Gen *g, double probability)
{
    const SiteProfile *sites = g->frame ? g->frame->region->profile->sites : NULL;
    return probability == 0 || (sites && probability < 0.5 &&
                                probability * gen_site(g)->count < COLD_RUNS_PER_CALL * sites[0].count);
}

static Block *add_target(Gen *g, double probability)
{
    Block *from = g->block;
    uint64_t weight = (uint64_t)((double)from->weight * probability);
    Block *target = ir_block(g->unit, weight, from->is_cold || is_cold_edge(g, probability));
    vec_push(g->arena, &from->targets, target);
    return target;
}

Path gen_fork(Gen *g, Instr *condition, double probability)
{
    if (!g->block || (ir_is_const(condition) && condition->type.payload))
        return (Path){0};
    Path other = gen_snapshot(g);
    if (ir_is_const(condition)) {
        g->block = NULL;
        return other;
    }
    Block *if_true = add_target(g, probability);
    other.block = add_target(g, 1 - probability);
    emit_end(g, ir_instr(g->unit, IR_BRANCH, type_of(0), NO_EXTRA, ARGS(condition)));
    g->block = if_true;
    return other;
}

void gen_fork_again(Gen *g, Instr *condition, double probability, Path *other)
{
    Path second = gen_fork(g, condition, probability);
    if (!other->block || !second.block) {
        *other = other->block ? *other : second;
        return;
    }
    Block *both = ir_block(g->unit, other->block->weight + second.block->weight,
                           other->block->is_cold && second.block->is_cold);
    Block *forks[] = {other->block, second.block};
    for (size_t i = 0; i < COUNT_OF(forks); i++) {
        vec_push(g->arena, &forks[i]->targets, both);
        ir_append(forks[i], ir_instr(g->unit, IR_JUMP, type_of(0), NO_EXTRA, NO_ARGS));
    }
    other->block = both;
    discard(g, second);
}

/* `layouts` is one layout, or T_NUMBERED. */
static Instr *emit_has_layout(Gen *g, Instr *array, TypeBits layouts)
{
    Instr *kind = emit_field(g, FIELD_LAYOUT, array, T_INT);
    if (layouts == T_NUMBERED)
        return emit_compare(g, CMP_LE, kind, emit_int(g, HEAP_BASED));
    assert(__builtin_popcount(layouts) == 1);
    return emit_compare(g, CMP_EQ, kind, emit_int(g, type_bit_layout(layouts)));
}

static Instr *fork_by_type(Gen *g, TypeFork *fork, Instr *value, TypeBits bits, double probability)
{
    bool is_by_layout = type_is(value->type, T_ARRAY) && bits & T_ARRAY && (bits & T_ARRAY) != T_ARRAY;
    Instr *test = is_by_layout ? emit_has_layout(g, value, bits & T_ARRAY) : emit_is_type(g, value, bits);
    if (type_is(value->type, bits) || !type_maybe(value->type, bits))
        test = ir_bool(g->unit, type_maybe(value->type, bits));
    *fork = (TypeFork){gen_fork(g, test, probability), value, bits};
    return emit_assert_type(g, value, type_of(bits));
}

Instr *gen_if_type(Gen *g, TypeFork *fork, Instr *value, TypeBits bits)
{
    return fork_by_type(g, fork, value, bits, 0.5);
}

/* Among floats, an integer is mostly a first zero or a quotient that happened to be whole. */
Instr *gen_if_integer(Gen *g, TypeFork *fork, Instr *number)
{
    return fork_by_type(g, fork, number, T_INT, 0.25);
}

Instr *gen_else(Gen *g, const TypeFork *fork)
{
    gen_resume(g, fork->rest);
    return emit_assert_type(g, fork->value, type_of(T_ANY & ~fork->bits));
}

/*
 * Whether the instruction at pc is worth generating for this path alone, since it only passes on or
 * tests what the path has just computed. That keeps `a && b` and inlined predicates plain branches.
 */
static bool is_worth_threading(Gen *g, uint32_t pc)
{
    const Insn *insn = &g->frame->decl->code[pc];
    if (g->threading_depth >= MAX_THREADING_DEPTH || g->frame->region->flow->facts[pc].loop_end)
        return false;
    if (insn->opcode == OP_JUMP)
        return true;
    bool is_test = insn->opcode == OP_JUMP_IF || insn->opcode == OP_JUMP_IF_SET;
    bool passes_on = insn->opcode == OP_NOT || insn->opcode == OP_CHECK_RETURN ||
                     (insn->opcode == OP_RETURN && g->frame->caller);
    if (!(is_test || passes_on) || operand_kind(insn->b) != OPERAND_CONSUMED)
        return false;
    Type type = g->slots.items[gen_slot(g, operand_index(insn->b))].type;
    return insn->opcode == OP_JUMP_IF_SET || type_is(type, T_BOOL | T_NULL);
}

void gen_goto(Gen *g, uint32_t pc)
{
    if (!g->block)
        return;
    GenFrame *frame = g->frame;
    uint32_t current = frame->pc;
    frame->pc = pc;
    if (!region_includes(frame->region, pc)) {
        emit_side_exit(g, EXIT_UNSEEN);
    } else if (is_worth_threading(g, pc)) {
        g->threading_depth++;
        gen_instruction(g);
        gen_goto(g, pc + 1);
        g->threading_depth--;
    } else {
        slots_prune(g, pc);
        Path path = gen_snapshot(g);
        path.next = frame->arrivals[pc];
        frame->arrivals[pc] = arena_copy(g->arena, &path, sizeof(path));
        g->block = NULL;
    }
    frame->pc = current;
}

/* The result has a value only if both have the same one. */
SlotState slot_state_join(SlotState a, SlotState b)
{
    if (a.value && a.value == b.value && a.hold == b.hold && a.lender == b.lender &&
        a.home_is_clean == b.home_is_clean)
        return a;
    SlotState both = {.type = type_union(a.type, b.type),
                      .home_is_clean = a.home_is_clean && b.home_is_clean};
    if (a.value && b.value && ir_root(a.value) == ir_root(b.value)) {
        both.value = a.value == b.value ? a.value : ir_root(a.value);
        if (!type_is_subtype(both.value->type, both.type) && type_has_one_tag(both.type))
            both.value = NULL; /* each path has learned its type, which a parameter keeps */
    }
    bool a_counts = type_maybe_counted(a.type), b_counts = type_maybe_counted(b.type);
    bool lies_unused = (a.hold == HOLD_HOME && !a.value) || (b.hold == HOLD_HOME && !b.value);
    if ((a.hold == HOLD_HOME && b.hold == HOLD_HOME) || (lies_unused && !type_has_one_tag(both.type))) {
        both.hold = HOLD_HOME;
        both.home_is_clean = !type_maybe_counted(both.type);
    } else if (a.hold == HOLD_BORROWED && (!b_counts || b.hold == HOLD_BORROWED)) {
        both.hold = HOLD_BORROWED;
        both.lender = !b_counts || a.lender == b.lender ? a.lender : LENDER_HEAP;
    } else if (b.hold == HOLD_BORROWED && !a_counts) {
        both.hold = HOLD_BORROWED;
        both.lender = b.lender;
    }
    if (both.value)
        both.type = both.value->type;
    return both;
}

void gen_jump_conforming(Gen *g, Block *target, const SlotState *wanted)
{
    Instr *args[target->params.count + 1];
    uint32_t count = 0;
    for (GenSlot slot = 0; (uint32_t)slot < g->slots.count; slot++) {
        const SlotState *state = &g->slots.items[slot];
        bool is_param =
            wanted[slot].value && wanted[slot].value->op == IR_PARAM && wanted[slot].value->block == target;
        if (wanted[slot].hold != HOLD_BORROWED && state->hold == HOLD_BORROWED)
            slot_own(g, slot);
        if (wanted[slot].hold == HOLD_HOME)
            slot_show(g, slot);
        if (is_param)
            args[count++] = slot_value(g, slot);
    }
    assert(count == target->params.count);
    vec_push(g->arena, &g->block->targets, target);
    emit_end(g, ir_instr(g->unit, IR_JUMP, type_of(0), NO_EXTRA, args, count));
}

/* Lenders that lend to each other in a ring would keep nothing alive. */
static void break_lending_rings(SlotState *slots, uint32_t count)
{
    for (GenSlot slot = 0; (uint32_t)slot < count; slot++) {
        GenSlot at = slot;
        for (uint32_t steps = 0; at >= 0 && slots[at].hold == HOLD_BORROWED && steps <= count; steps++)
            at = slots[at].lender;
        if (at >= 0 && slots[at].hold == HOLD_BORROWED)
            slots[at] = (SlotState){slots[at].value, slots[at].type, HOLD_OWNED, 0, slots[at].home_is_clean};
    }
}

void gen_give_params(Gen *g, Block *block, SlotState *slots)
{
    break_lending_rings(slots, g->slots.count);
    for (SlotState *state = slots; state < slots + g->slots.count; state++) {
        if (state->value || state->hold == HOLD_HOME)
            continue;
        bool is_known = type_has_one_value(state->type);
        state->value = is_known ? ir_const(g->unit, state->type) : ir_param(g->unit, block, state->type);
    }
}

static void merge(Gen *g, const Path *paths)
{
    Block *block = ir_block(g->unit, 0, true);
    Path merged = gen_path_like(g, *paths, block);
    for (const Path *path = paths; path; path = path->next) {
        block->weight += path->block->weight;
        block->is_cold &= path->block->is_cold;
        for (uint32_t slot = 0; path != paths && slot < merged.slot_count; slot++)
            merged.slots[slot] = slot_state_join(merged.slots[slot], path->slots[slot]);
    }
    g->slots.count = merged.slot_count;
    gen_give_params(g, block, merged.slots);
    for (const Path *path = paths; path; path = path->next) {
        restore(g, *path);
        gen_jump_conforming(g, block, merged.slots);
    }
    restore(g, merged);
}

void gen_arrive(Gen *g)
{
    Path **arrivals = &g->frame->arrivals[g->frame->pc];
    if (*arrivals || !region_includes(g->frame->region, g->frame->pc))
        gen_goto(g, g->frame->pc);
    const Path *paths = *arrivals;
    *arrivals = NULL;
    if (paths && paths->next)
        merge(g, paths);
    else if (paths)
        restore(g, *paths);
}
