/*
 * Slots, and the counts that they would hold in the interpreter.
 *
 * Most reference counting is never generated. Reading a variable, element or property gives a
 * borrowed value: the slot has no count of its own, but names a lender that keeps the value alive.
 *
 *   - Another slot lends its own value, or an element of its array, since nobody can change an
 *     array that a slot holds. When the lender goes, a borrower of the same value inherits its
 *     count, and the others take one.
 *   - The heap lends what was loaded from it, until something may be freed or changed in place.
 *     Just before that, such slots are secured: they take a count. As this assumes the least,
 *     it also serves where the lender is not known.
 *   - The caller lends $this and a closure's captures, for the whole call.
 *
 * Frame states say which slots are borrowed, and an exit adds the missing counts.
 *
 * Each slot also has a home in memory, laid out as in an interpreter frame. It is written only for
 * C code that needs it, after which the value stays there until compiled code wants it again.
 */
#include "hhir/gen/gen.h"

static SlotState *state_of(Gen *g, GenSlot slot)
{
    assert(slot >= 0 && (uint32_t)slot < g->slots.count);
    return &g->slots.items[slot];
}

static bool is_in_real_frame(const Gen *g, GenSlot slot)
{
    return g->frame_slots && (uint32_t)slot < g->region->root->func->decl->slot_count;
}

bool slot_is_exposed(const Gen *g, GenSlot slot)
{
    const FuncDecl *root = g->region->root->func->decl;
    return root->flags & FUNC_DYNAMIC_VARS && slot >= SLOT_FIRST_LOCAL && (uint32_t)slot < root->first_temp;
}

Place slot_home(Gen *g, GenSlot slot)
{
    AliasKind alias = slot_is_exposed(g, slot) ? ALIAS_VARIABLE : ALIAS_HOME;
    return (Place){.base = is_in_real_frame(g, slot) ? g->frame_slots : g->area,
                   .memory = memory_at(alias, (size_t)slot * sizeof(Value))};
}

Instr *slot_address(Gen *g, GenSlot slot)
{
    return gen_address_of(g, slot_home(g, slot));
}

Instr *slot_value(Gen *g, GenSlot slot)
{
    SlotState *state = state_of(g, slot);
    assert(!slot_is_exposed(g, slot));
    if (!state->value) {
        Place home = slot_home(g, slot);
        state->value = emit_load(g, home.base, home.memory, state->type);
    }
    return state->value;
}

Held slot_borrow(Gen *g, GenSlot slot)
{
    return borrowed(slot_value(g, slot), slot);
}

void slot_set(Gen *g, GenSlot slot, Held held)
{
    SlotState *state = state_of(g, slot);
    if (!type_maybe_counted(held.value->type))
        held = owned(held.value);
    *state = (SlotState){held.value, held.value->type, held.hold, held.lender, state->home_is_clean};
}

/* Also when the value turned out to be uncounted, its borrowers must not outlast it. */
static void pass_on_borrowers(Gen *g, GenSlot from, GenSlot to)
{
    vec_each(other, &g->slots) {
        if (other->hold == HOLD_BORROWED && other->lender == from)
            other->lender = to;
    }
}

void slot_set_home(Gen *g, GenSlot slot, Type type)
{
    *state_of(g, slot) = (SlotState){NULL, type, HOLD_HOME, .home_is_clean = !type_maybe_counted(type)};
}

void slot_clear(Gen *g, GenSlot slot)
{
    slot_set(g, slot, owned(g->undef));
}

void slot_move(Gen *g, GenSlot from, GenSlot to)
{
    Instr *value = slot_value(g, from);
    SlotState moved = *state_of(g, from);
    slot_clear(g, from);
    slot_set(g, to, moved.hold == HOLD_BORROWED ? borrowed(value, moved.lender) : owned(value));
    pass_on_borrowers(g, from, to);
}

void slot_own(Gen *g, GenSlot slot)
{
    Instr *value = slot_value(g, slot);
    SlotState *state = state_of(g, slot);
    if (state->hold == HOLD_BORROWED)
        emit1(g, IR_RETAIN, value);
    state->hold = HOLD_OWNED;
    state->lender = 0;
}

static void own_borrowers(Gen *g, GenSlot lender, TypeBits bits)
{
    for (GenSlot slot = 0; (uint32_t)slot < g->slots.count; slot++) {
        const SlotState *state = &g->slots.items[slot];
        if (state->hold == HOLD_BORROWED && state->lender == lender && type_maybe(state->type, bits))
            slot_own(g, slot);
    }
}

void slots_secure(Gen *g, TypeBits bits)
{
    own_borrowers(g, LENDER_HEAP, bits);
}

void slot_own_alone(Gen *g, GenSlot slot)
{
    own_borrowers(g, slot, T_ANY);
    if (state_of(g, slot)->hold == HOLD_BORROWED)
        slot_own(g, slot);
}

/* A borrower of the very value that the slot holds, or -1. */
static GenSlot find_heir(Gen *g, GenSlot slot)
{
    Instr *value = state_of(g, slot)->value;
    for (GenSlot other = 0; value && (uint32_t)other < g->slots.count; other++) {
        const SlotState *state = &g->slots.items[other];
        if (state->hold == HOLD_BORROWED && state->lender == slot && ir_root(state->value) == ir_root(value))
            return other;
    }
    return -1;
}

static void emit_release(Gen *g, GenSlot slot)
{
    Instr *value = slot_value(g, slot);
    bool may_run_php = type_maybe(value->type, T_CONTAINER);
    own_borrowers(g, slot, T_ANY);
    slots_secure(g, may_run_php ? T_ANY : T_STRING);
    slot_clear(g, slot);
    Instr *release = emit1(g, IR_RELEASE, value);
    if (may_run_php && release && g->block) {
        release->state = gen_state(g, EXIT_THROW);
        release->exits_on_throw = !g->is_unwinding;
    }
}

void slot_release(Gen *g, GenSlot slot)
{
    SlotState state = *state_of(g, slot);
    GenSlot heir = -1;
    if (state.value == g->undef && state.hold == HOLD_OWNED)
        return;
    if (!type_maybe_counted(state.type)) {
        pass_on_borrowers(g, slot, LENDER_CALLER);
    } else if (state.hold == HOLD_BORROWED) {
        pass_on_borrowers(g, slot, state.lender);
    } else if ((heir = find_heir(g, slot)) >= 0) {
        slot_set(g, heir, owned(state_of(g, heir)->value));
        pass_on_borrowers(g, slot, heir);
    } else {
        emit_release(g, slot);
    }
    slot_clear(g, slot);
}

/* The slot that owns the very value that this one holds, if compiled code has that count; or -1. */
static GenSlot find_owner(Gen *g, GenSlot slot)
{
    Instr *value = ir_root(slot_value(g, slot));
    while (slot >= 0 && state_of(g, slot)->hold == HOLD_BORROWED)
        slot = state_of(g, slot)->lender;
    if (slot < 0)
        return -1;
    const SlotState *owner = state_of(g, slot);
    bool is_temporary = slot >= gen_slot(g, g->frame->decl->first_temp);
    bool can_lend = owner->hold == HOLD_OWNED || is_temporary;
    return can_lend && owner->value && ir_root(owner->value) == value ? slot : -1;
}

/* The owner gives its count to the heap and borrows it back: often it dies before that matters. */
Instr *slot_give_to_heap(Gen *g, GenSlot slot)
{
    Instr *value = slot_value(g, slot);
    if (type_maybe_counted(value->type)) {
        GenSlot owner = find_owner(g, slot);
        if (owner >= 0)
            slot_set(g, owner, borrowed(state_of(g, owner)->value, LENDER_HEAP));
        else
            emit1(g, IR_RETAIN, value);
    }
    slot_release(g, slot);
    return value;
}

void slot_show(Gen *g, GenSlot slot)
{
    SlotState *state = state_of(g, slot);
    if (state->hold == HOLD_HOME)
        return;
    Place home = slot_home(g, slot);
    emit_store(g, home.base, home.memory, state->value);
    state->home_is_clean = !type_maybe_counted(state->type);
    if (state->hold == HOLD_OWNED)
        state->hold = HOLD_HOME;
}

void slot_flush(Gen *g, GenSlot slot)
{
    slot_own_alone(g, slot);
    slot_show(g, slot);
}

void slots_refine(Gen *g, Instr *value, Instr *refined)
{
    Instr *root = ir_root(value);
    vec_each(state, &g->slots) {
        if (!state->value || ir_root(state->value) != root || type_is_subtype(state->type, refined->type))
            continue;
        state->value = refined;
        state->type = refined->type;
        if (state->hold == HOLD_HOME && !type_maybe_counted(state->type))
            state->home_is_clean = true;
    }
}

bool slot_keeps_alive(const GenFrame *frame, const SlotState *state)
{
    if (!type_maybe_counted(state->type))
        return false;
    if (state->hold != HOLD_BORROWED || type_maybe(state->type, T_REF))
        return true;
    return type_maybe(state->type, T_CONTAINER) &&
           (state->lender == LENDER_HEAP || state->lender >= frame->base);
}

static bool is_observable(const GenFrame *frame, uint32_t pc, Slot slot, const SlotState *state)
{
    return slot >= frame->decl->slot_count || bitset_has(frame->region->flow->facts[pc].live, slot) ||
           slot_keeps_alive(frame, state);
}

void slots_prune(Gen *g, uint32_t pc)
{
    for (Slot slot = SLOT_FIRST_LOCAL; slot < g->frame->decl->slot_count; slot++) {
        const SlotState *state = state_of(g, gen_slot(g, slot));
        bool is_empty = state->type.bits == T_UNDEF && state->hold == HOLD_OWNED;
        if (!is_empty && !is_observable(g->frame, pc, slot, state))
            slot_release(g, gen_slot(g, slot));
    }
}

/* False where the slot needs no entry. */
static bool describe_slot(Gen *g, const GenFrame *frame, GenSlot slot, StateEntry *entry)
{
    const SlotState *state = state_of(g, slot);
    if (state->value == g->undef && !is_in_real_frame(g, slot))
        return false;
    bool is_dead = frame && !is_observable(frame, frame->pc, (Slot)(slot - frame->base), state);
    bool is_real = is_in_real_frame(g, slot);
    *entry = (StateEntry){{(uint32_t)slot}, state->hold, state->hold == HOLD_HOME ? NULL : state->value};
    if (!frame || slot >= frame->base + (GenSlot)frame->decl->slot_count)
        return state->hold == HOLD_BORROWED ? state->lender >= 0 && type_maybe(state->type, T_CONTAINER)
                                            : type_maybe_counted(state->type);
    if (is_real && (state->hold == HOLD_HOME || (is_dead && state->home_is_clean)))
        return false;
    if (is_dead)
        *entry = (StateEntry){entry->slot, HOLD_OWNED, g->undef};
    return is_real || (!is_dead && state->type.bits != T_UNDEF);
}

static bool entries_equal(const StateEntry *a, const StateEntry *b, uint32_t count)
{
    return memcmp(a, b, count * sizeof(StateEntry)) == 0;
}

FrameState *gen_state(Gen *g, ExitReason reason)
{
    StateEntry buffer[g->slots.count];
    uint32_t first = g->slots.count;
    const GenFrame *frame = g->frame;
    for (GenSlot slot = (GenSlot)g->slots.count - 1; slot >= 0; slot--) {
        if (frame && slot < frame->base)
            frame = frame->caller;
        first -= describe_slot(g, frame, slot, &buffer[first - 1]);
    }
    FrameState state = {
        g->frame ? g->frame->data : NULL, {g->frame ? g->frame->pc : 0}, reason, g->slots.count - first};
    FrameState *last = g->last_state;
    if (last && last->frame == state.frame && last->pc.index == state.pc.index && last->reason == reason &&
        last->entry_count == state.entry_count &&
        entries_equal(last->entries, buffer + first, last->entry_count))
        return last;
    state.result.index = g->slots.count - LOOSE_SLOT_COUNT + LOOSE_RESULT;
    state.profile_version = g->frame ? gen_site(g)->version : 0;
    state.entries = arena_copy(g->arena, buffer + first, state.entry_count * sizeof(StateEntry));
    return g->last_state = arena_copy(g->arena, &state, sizeof(state));
}
