/*
 * Loops.
 *
 * A loop's header must be generated before its back edges are known. The generator guesses that
 * the body changes nothing. Where a back edge shows otherwise, it notes how in the loop's shape,
 * and the whole region is generated again. Shapes only widen, so this ends, mostly after two or
 * three passes; and slots that a loop leaves alone never get a parameter.
 *
 * A jump back to a header that is not open rewinds the walk, so that the code before it serves as
 * a first turn. That is how a region enters a loop in its middle, from a generator's yield or from
 * an inner loop. It is also how a small loop is peeled: the guards and loads of the first turn then
 * dominate the others, and value numbering leaves only what varies inside the loop.
 */
#include "hhir/gen/gen.h"

enum { LARGEST_PEELED_LOOP = 100, FEWEST_PEELED_TURNS = 3, WEIGHT_PER_RUN = 1024 };

/* What the back edges brought to a slot that the loop changes. */
typedef struct SlotChange {
    bool is_changed;
    bool keeps_value; /* only how it is held changes */
    SlotState state;  /* without a value */
} SlotChange;

/* One loop of the generated code. A bytecode loop may be generated several times in a pass. */
typedef struct LoopShape {
    uint32_t pass; /* the last that opened it */
    SlotChange *changes;
    struct LoopShape *next;
} LoopShape;

typedef struct OpenLoop {
    Block *header; /* NULL during the peeled turn */
    SlotState *slots;
    LoopShape *shape;
} OpenLoop;

static LoopShape *find_shape(Gen *g)
{
    uint64_t key = (uintptr_t)g->frame->region << 16 ^ g->frame->pc;
    LoopShape *first = map_get_word(g->loop_shapes, key), **link = &first;
    while (*link && (*link)->pass == g->pass)
        link = &(*link)->next;
    if (!*link) {
        *link = arena_new(g->region->arena, LoopShape);
        (*link)->changes = arena_array(g->region->arena, SlotChange, g->slots.count);
        map_set_word(g->loop_shapes, key, first);
    }
    (*link)->pass = g->pass;
    return *link;
}

static uint32_t inlined_size(const RegionFrame *frame, uint32_t start, uint32_t end)
{
    uint32_t size = 0;
    vec_each(call, &frame->calls) {
        const RegionFrame *callee = (*call)->callee;
        if (callee && (*call)->pc.index >= start && (*call)->pc.index < end)
            size += callee->size + inlined_size(callee, 0, UINT32_MAX);
    }
    return size;
}

static uint64_t weight_of_header(const Gen *g)
{
    return (uint64_t)(gen_site(g)->count * g->frame->region->scale * WEIGHT_PER_RUN);
}

/* The way to it may only seem cold: a profile is often taken within the first turn of an outer loop. */
static bool is_worth_peeling(const Gen *g)
{
    const RegionFrame *frame = g->frame->region;
    uint32_t start = g->frame->pc, end = frame->flow->facts[start].loop_end;
    uint64_t arrivals = frame->profile->sites[start].count, turns = frame->profile->sites[end - 1].count;
    bool runs_long = turns * (FEWEST_PEELED_TURNS + 1) >= arrivals * FEWEST_PEELED_TURNS;
    return g->region->options.peels && runs_long &&
           (!g->block->is_cold || weight_of_header(g) > WEIGHT_PER_RUN) &&
           !frame->flow->facts[start].has_inner_loop &&
           end - start + inlined_size(frame, start, end) <= LARGEST_PEELED_LOOP;
}

/* The slots that the loop assigns; none if it yields, since each resumption would load them all. */
static BitSet assigned_slots(const Gen *g)
{
    const FuncDecl *decl = g->frame->decl;
    BitSet assigned = bitset_new(g->arena, decl->slot_count);
    const Insn *end = decl->code + g->frame->region->flow->facts[g->frame->pc].loop_end;
    for (const Insn *insn = gen_insn(g); insn < end; insn++) {
        const OpcodeInfo *info = &opcode_info[insn->opcode];
        if (info->flags & OP_SUSPENDS)
            return bitset_new(g->arena, decl->slot_count);
        for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
            SlotRange range = insn_slots(insn, position);
            if (range.count && info->roles[position] != ROLE_IN)
                bitset_add(assigned, range.first + range.count - 1);
        }
    }
    return assigned;
}

/* Without this, a counter that enters the loop with an unknown type would stay boxed within it. */
static void guess_changed_types(Gen *g, const LoopShape *shape)
{
    const SiteProfile *site = gen_site(g);
    BitSet assigned = assigned_slots(g);
    for (Slot slot = SLOT_FIRST_LOCAL; slot < g->frame->decl->slot_count; slot++) {
        GenSlot at = gen_slot(g, slot);
        const ValueProfile *seen = &site_slots(site)[slot];
        bool is_live = bitset_has(g->frame->region->flow->facts[g->frame->pc].live, slot);
        bool is_plain = seen->ways == (SEEN_PLAIN | SEEN_DIRECT) && type_has_one_tag(type_of(seen->bits));
        if ((shape->changes[at].is_changed || bitset_has(assigned, slot)) && is_live && is_plain &&
            !slot_is_exposed(g, at) && gen_may_guess(g))
            gen_narrow(g, slot_value(g, at), seen->bits, T_ANY);
    }
}

static SlotState header_state(SlotState entering, const SlotChange *change)
{
    if (!change->is_changed)
        return entering;
    SlotState changed = change->state;
    /* The mark of a loaded value stands in for the value itself, which was another pass's. */
    Instr other = {.op = IR_PARAM};
    if (changed.value)
        changed.value = change->keeps_value && entering.value ? entering.value : &other;
    return slot_state_join(entering, changed);
}

static void open_loop(Gen *g, OpenLoop *loop)
{
    slots_prune(g, g->frame->pc);
    loop->shape = find_shape(g);
    guess_changed_types(g, loop->shape);
    if (!g->block)
        return;
    uint64_t weight = weight_of_header(g);
    loop->header = ir_block(g->unit, MAX(weight, g->block->weight), g->block->is_cold && !weight);
    loop->slots = arena_array(g->arena, SlotState, g->slots.count);
    for (uint32_t slot = 0; slot < g->slots.count; slot++)
        loop->slots[slot] = header_state(g->slots.items[slot], &loop->shape->changes[slot]);
    gen_give_params(g, loop->header, loop->slots);
    gen_jump_conforming(g, loop->header, loop->slots);
    g->block = loop->header;
    memcpy(g->slots.items, loop->slots, g->slots.count * sizeof(SlotState));
}

void gen_enter_loop(Gen *g)
{
    OpenLoop **loop = &g->frame->loops[g->frame->pc];
    if (g->frame->region->flow->has_tangled_loops)
        return;
    bool has_had_first_turn = *loop;
    *loop = arena_new(g->arena, OpenLoop);
    if (has_had_first_turn || !is_worth_peeling(g))
        open_loop(g, *loop);
    else
        g->block->is_cold = false;
}

static bool same_value(const SlotState *a, const SlotState *b)
{
    return a->value && b->value && ir_root(a->value) == ir_root(b->value);
}

static bool fits(const SlotState *state, const SlotState *wanted, const Block *header)
{
    bool takes_any = !wanted->value || (wanted->value->op == IR_PARAM && wanted->value->block == header);
    bool is_constant = wanted->value && ir_is_const(wanted->value);
    if (takes_any || is_constant ? !type_is_subtype(state->type, wanted->type) : !same_value(state, wanted))
        return false;
    if (wanted->hold == HOLD_HOME)
        return state->hold == HOLD_HOME || !type_has_one_tag(wanted->type);
    if (wanted->home_is_clean && !state->home_is_clean)
        return false;
    return wanted->hold == HOLD_OWNED || !type_maybe_counted(state->type) ||
           (state->hold == HOLD_BORROWED &&
            (state->lender == wanted->lender || wanted->lender == LENDER_HEAP));
}

static void note_change(SlotChange *change, SlotState state, const SlotState *header)
{
    static Instr loaded;
    change->keeps_value = (!change->is_changed || change->keeps_value) && same_value(&state, header);
    bool is_loaded = state.value;
    state.type = type_widen(state.type);
    if (change->is_changed) {
        SlotState known = change->state;
        Instr other = {.op = IR_PARAM};
        is_loaded &= known.value != NULL;
        known.value = known.value ? &other : NULL;
        state = slot_state_join(known, state);
    }
    state.value = is_loaded || state.hold != HOLD_HOME ? &loaded : NULL;
    change->state = state;
    change->is_changed = true;
}

static void close_turn(Gen *g, OpenLoop *loop)
{
    bool all_fit = true;
    for (uint32_t slot = 0; slot < g->slots.count; slot++) {
        if (!fits(&g->slots.items[slot], &loop->slots[slot], loop->header)) {
            note_change(&loop->shape->changes[slot], g->slots.items[slot], &loop->slots[slot]);
            all_fit = false;
        }
    }
    g->must_repeat |= !all_fit;
    if (all_fit)
        gen_jump_conforming(g, loop->header, loop->slots);
    g->block = NULL;
}

void gen_loop(Gen *g)
{
    GenFrame *frame = g->frame;
    uint32_t header = frame->pc + gen_insn(g)->x;
    if (frame->region->flow->has_tangled_loops) {
        emit_side_exit(g, EXIT_HANDOVER);
        return;
    }
    Instr *poll = emit_full(g, IR_POLL_IS_QUIET, type_of(0), NO_EXTRA, NO_ARGS);
    emit1(g, IR_GUARD, poll)->state = gen_state(g, EXIT_POLL);
    OpenLoop *loop = frame->loops[header];
    if (loop && loop->header) {
        slots_prune(g, header);
        close_turn(g, loop);
    } else {
        gen_goto(g, header);
    }
}

uint32_t gen_leave_loop(Gen *g, uint32_t pc)
{
    GenFrame *frame = g->frame;
    uint32_t header = pc + frame->decl->code[pc].x;
    if (frame->region->flow->facts[header].loop_end != pc + 1)
        return pc + 1;
    bool rewinds = frame->arrivals[header];
    frame->loops[header] = rewinds ? arena_new(g->arena, OpenLoop) : NULL;
    return rewinds ? header : pc + 1;
}
