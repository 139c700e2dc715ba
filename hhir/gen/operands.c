/* Reading operands, finding the places that they name, and assigning results. */
#include "hhir/gen/gen.h"

enum { MOST_GUESSED_TAGS = 2 };

const ValueProfile *gen_seen(const Gen *g, unsigned position)
{
    static const ValueProfile everything = {T_ANY, SEEN_PLAIN | SEEN_REF | SEEN_DIRECT, PROFILE_MANY,
                                            PROFILE_MANY};
    return gen_may_guess(g) ? site_value(gen_site(g), position) : &everything;
}

Instr *gen_narrow(Gen *g, Instr *value, TypeBits seen, TypeBits needed)
{
    uint32_t tags = type_bits_tags(seen & value->type.bits & needed);
    bool pays = tags && __builtin_popcount(tags) <= MOST_GUESSED_TAGS;
    if (!pays && !type_maybe(value->type, needed))
        return value;
    return emit_check_type(g, value, type_of(pays ? type_bits_of_tags(tags) : needed));
}

const Class *gen_exact_class(const Instr *object, const ValueProfile *seen)
{
    LowPointer cls = object->type.is_exact ? object->type.cls : seen->cls;
    return cls > PROFILE_MANY ? low_address(cls) : NULL;
}

Value gen_constant_operand(const Gen *g, unsigned position)
{
    Operand operand = insn_operand(gen_insn(g), position);
    bool is_constant = operand_kind(operand) == OPERAND_CONSTANT;
    return is_constant ? g->frame->decl->constants[operand_index(operand)] : value_undef();
}

Place gen_place_in_memory(Gen *g, Instr *base, MemoryData memory, Type type)
{
    return (Place){
        .base = base, .memory = memory, .current = borrowed(emit_load(g, base, memory, type), LENDER_HEAP)};
}

Instr *gen_address_of(Gen *g, Place place)
{
    return emit_address(g, place.base, place.memory.alias, (size_t)place.memory.offset.bytes);
}

static Place place_in_ref(Gen *g, Instr *ref)
{
    return gen_place_in_memory(g, ref, memory_at(ALIAS_REF, offsetof(Ref, value)), type_of(T_VALUE));
}

static Place place_at(Gen *g, Instr *address)
{
    const Instr *source = ir_root(address);
    if (source->op == IR_ADDRESS_OF)
        return gen_place_in_memory(g, source->args[0], *instr_extra(source, Memory), type_of(T_VARIABLE));
    return gen_place_in_memory(g, address, memory_at(ALIAS_UNKNOWN, 0), type_of(T_VARIABLE));
}

bool gen_raw_place(Gen *g, unsigned position, Place *place)
{
    if (gen_constant_operand(g, position).type != TYPE_UNDEF || !gen_has_operand(g, position))
        return false;
    GenSlot slot = gen_operand_slot(g, position);
    if (slot_is_exposed(g, slot)) {
        Place home = slot_home(g, slot);
        *place = gen_place_in_memory(g, home.base, home.memory, type_of(T_VARIABLE));
        return true;
    }
    Instr *value = slot_value(g, slot);
    if (type_maybe(value->type, T_PLACE) && opcode_info[gen_insn(g)->opcode].roles[position] == ROLE_PLACE) {
        SeenAs ways = gen_seen(g, position)->ways & (SEEN_PLACE | SEEN_DIRECT);
        if (type_is(value->type, T_PLACE) || ways == SEEN_PLACE) {
            *place = place_at(g, emit_check_type(g, value, type_of(T_PLACE)));
            return true;
        }
        if (ways != SEEN_DIRECT)
            return false;
        emit_check_type(g, value, type_of(T_VARIABLE));
    }
    *place = (Place){slot, .current = slot_borrow(g, slot)};
    return true;
}

bool gen_is_always_ref(const Instr *value, const ValueProfile *seen)
{
    return type_is(value->type, T_REF) ||
           (type_maybe(value->type, T_REF) && (seen->ways & (SEEN_REF | SEEN_PLAIN)) == SEEN_REF);
}

static Instr *narrow_to_seen(Gen *g, Instr *value, const ValueProfile *seen)
{
    return gen_narrow(g, value, seen->bits, T_VALUE | (seen->bits & (T_UNDEF | T_POINTER)));
}

Held gen_read_place(Gen *g, Place place, const ValueProfile *seen)
{
    Held held = place.current;
    if (gen_is_always_ref(held.value, seen)) {
        held = place_in_ref(g, emit_check_type(g, held.value, type_of(T_REF))).current;
    } else if (type_maybe(held.value->type, T_REF) &&
               (seen->ways & SEEN_REF || !type_maybe(held.value->type, T_VALUE))) {
        Type type = type_of((held.value->type.bits | T_VALUE) & ~T_REF);
        held = borrowed(emit_full(g, IR_UNBOX, type, NO_EXTRA, ARGS(held.value)), LENDER_HEAP);
    }
    held.value = narrow_to_seen(g, held.value, seen);
    return held;
}

Held gen_read(Gen *g, unsigned position, bool is_quiet)
{
    Value constant = gen_constant_operand(g, position);
    if (constant.type != TYPE_UNDEF)
        return owned(emit_const(g, constant));
    Place place;
    if (!gen_raw_place(g, position, &place))
        return (Held){0};
    Held held = gen_read_place(g, place, gen_seen(g, position));
    return is_quiet || !type_maybe(held.value->type, T_UNDEF) ? held : (Held){0};
}

static void guard_unconstrained(Gen *g, Instr *ref)
{
    Instr *constraints = emit_field(g, FIELD_REF_CONSTRAINTS, ref, T_POINTER);
    emit_guard(g, emit_compare(g, CMP_EQ, constraints, ir_pointer(g->unit, NULL)));
}

/* Without a fork: the place itself or the inside of its reference, whichever is the variable. */
static Place place_behind_any_ref(Gen *g, Place place, bool needs_no_constraints)
{
    static const Ref unconstrained = {0};
    Instr *is_ref = emit_is_type(g, place.current.value, T_REF);
    Instr *ref = emit_full(g, IR_PAYLOAD, type_of(T_POINTER), NO_EXTRA, ARGS(place.current.value));
    if (needs_no_constraints)
        guard_unconstrained(g, emit_select(g, is_ref, ref, ir_pointer(g->unit, &unconstrained)));
    Instr *address = emit_select(g, is_ref, emit_address(g, ref, ALIAS_REF, offsetof(Ref, value)),
                                 gen_address_of(g, place));
    return gen_place_in_memory(g, address, memory_at(ALIAS_UNKNOWN, 0), type_of(T_VALUE | T_UNDEF));
}

/* Whatever holds a reference accepts its present value, and so any other of the same simple type. */
TypeBits gen_type_to_keep(const ValueProfile *seen)
{
    TypeBits bits = type_bits_of_tags(type_bits_tags(seen->bits));
    bool is_simple = bits == T_INT || bits == T_FLOAT || bits == T_STRING || bits == T_ARRAY;
    return seen->ways & SEEN_REF && is_simple ? bits : 0;
}

bool gen_enter_ref(Gen *g, Place *place, const ValueProfile *seen, PlaceIntent intent)
{
    Instr *value = place->current.value;
    bool changes_array = intent == TO_CHANGE_ARRAY && !(seen->bits & ~T_ARRAY);
    bool keeps_type = intent == TO_ASSIGN_SAME_TYPE;
    bool needs_no_constraints = !changes_array && !keeps_type;
    if (gen_is_always_ref(value, seen)) {
        Instr *ref = emit_check_type(g, value, type_of(T_REF));
        if (needs_no_constraints)
            guard_unconstrained(g, ref);
        *place = place_in_ref(g, ref);
        if (changes_array) {
            place->current.value = emit_check_type(g, place->current.value, type_of(T_ARRAY));
            return true;
        }
    } else if (type_maybe(value->type, T_REF) && seen->ways & SEEN_REF) {
        if (!place->base)
            return false;
        *place = place_behind_any_ref(g, *place, needs_no_constraints);
        if (changes_array)
            place->current.value = emit_check_type(g, place->current.value, type_of(T_ARRAY));
    }
    place->current.value = keeps_type
                               ? emit_check_type(g, place->current.value, type_of(gen_type_to_keep(seen)))
                               : gen_narrow(g, place->current.value, seen->bits, T_VALUE | T_UNDEF);
    return true;
}

bool gen_place(Gen *g, unsigned position, PlaceIntent intent, Place *place)
{
    return gen_raw_place(g, position, place) && gen_enter_ref(g, place, gen_seen(g, position), intent);
}

static bool is_local(const Gen *g, unsigned position)
{
    return gen_has_operand(g, position) &&
           operand_index(insn_operand(gen_insn(g), position)) < g->frame->decl->first_temp;
}

static bool is_plain_slot(Gen *g, GenSlot slot)
{
    return !slot_is_exposed(g, slot) && !type_maybe(g->slots.items[slot].type, T_REF);
}

/*
 * What a local held before matters only for how to free it. So the guard lets all pass that is as cheap as
 * what was seen: a profile that began within a loop, say, has missed that the local starts out unset.
 */
static bool guard_old_value_loosely(Gen *g, unsigned position)
{
    const ValueProfile *seen = gen_seen(g, position);
    GenSlot slot = gen_operand_slot(g, position);
    TypeBits cheap = T_UNDEF | T_NULL | T_BOOL | T_NUMBER | (seen->bits & T_STRING);
    if (slot_is_exposed(g, slot) || seen->ways & SEEN_REF || seen->bits & ~cheap ||
        !type_maybe(g->slots.items[slot].type, cheap))
        return false;
    emit_check_type(g, slot_value(g, slot), type_of(cheap));
    return true;
}

bool gen_prepare_result(Gen *g, unsigned position)
{
    Place place;
    if (!is_local(g, position) || is_plain_slot(g, gen_operand_slot(g, position)) ||
        guard_old_value_loosely(g, position))
        return true;
    bool is_guarded = gen_place(g, position, TO_ASSIGN, &place);
    g->guarded_results |= is_guarded << position;
    return is_guarded;
}

void gen_store(Gen *g, Place place)
{
    GenSlot value = gen_loose(g, LOOSE_VALUE), old = gen_loose(g, LOOSE_OLD);
    if (!place.base) {
        if (type_maybe_counted(g->slots.items[place.slot].type))
            slot_move(g, place.slot, old);
        else
            slot_release(g, place.slot);
        slot_move(g, value, place.slot);
        return;
    }
    Instr *stored = slot_give_to_heap(g, value), *current = place.current.value;
    bool keeps_tag = type_has_one_tag(current->type) && type_has_one_tag(stored->type) &&
                     type_tag(current->type) == type_tag(stored->type);
    IrOp op = keeps_tag                                            ? IR_STORE_PAYLOAD
              : type_is(current->type, T_NULL | T_BOOL | T_NUMBER) ? IR_STORE_OVER_PLAIN
                                                                   : IR_STORE;
    emit_full(g, op, type_of(0), (Extra){EXTRA_Memory, &place.memory}, ARGS(place.base, stored));
    slot_set(g, old, owned(current));
}

/* For a variable that PHP code may have changed since it was looked at. */
static void assign_by_call(Gen *g, GenSlot variable, GenSlot from)
{
    slot_own_alone(g, from);
    Instr *value = slot_value(g, from);
    slot_clear(g, from);
    if (!slot_is_exposed(g, variable))
        slot_flush(g, variable);
    slot_set_home(g, variable, type_of(T_VARIABLE));
    Instr *address = slot_address(g, variable);
    gen_after_call(g, emit_call(g, IR_ASSIGN, type_of(0), NO_EXTRA, ARGS(value, address)));
}

/* It is too late for an exit, so this relies on the guards of gen_prepare_result. */
static bool find_guarded_place(Gen *g, unsigned position, Place *place)
{
    g->repeats_guards = true;
    bool is_found = g->guarded_results & 1U << position && gen_place(g, position, TO_ASSIGN, place);
    g->repeats_guards = false;
    return is_found;
}

static void assign_to_place(Gen *g, Place place, GenSlot from)
{
    uint8_t guarded = g->guarded_results;
    slot_move(g, from, gen_loose(g, LOOSE_VALUE));
    gen_store(g, place);
    /* The other result is another variable, unless references may make them one. */
    if ((!place.base || place.memory.alias == ALIAS_VARIABLE) && gen_insn(g)->a != gen_insn(g)->c)
        g->guarded_results = guarded;
    slot_release(g, gen_loose(g, LOOSE_OLD));
}

void gen_assign_result(Gen *g, unsigned position, GenSlot from)
{
    GenSlot slot = gen_operand_slot(g, position);
    Place place;
    if (!gen_has_operand(g, position)) {
        slot_release(g, from);
    } else if (!is_local(g, position)) {
        slot_move(g, from, slot);
    } else if (is_plain_slot(g, slot)) {
        assign_to_place(g, (Place){slot}, from);
    } else if (find_guarded_place(g, position, &place)) {
        assign_to_place(g, place, from);
    } else {
        assign_by_call(g, slot, from);
    }
}

static SlotRange consumed_slots(const Gen *g, unsigned position)
{
    return insn_consumes(gen_insn(g), position) ? insn_slots(gen_insn(g), position) : (SlotRange){0};
}

static void release_operand(Gen *g, unsigned position)
{
    SlotRange range = consumed_slots(g, position);
    for (Slot slot = range.first; slot < range.first + range.count; slot++)
        slot_release(g, gen_slot(g, slot));
}

/* In PHP's order, which destructors show: a comparison's from the left, and a key before its container. */
void gen_release_operands(Gen *g)
{
    release_operand(g, AT_D);
    slot_release(g, gen_loose(g, LOOSE_OLD));
    if (gen_insn(g)->opcode == OP_COMPARE || gen_insn(g)->opcode == OP_JUMP_COMPARE)
        release_operand(g, AT_B);
    release_operand(g, AT_C);
    release_operand(g, AT_B);
}

/* Whether releasing the operands may run a destructor, although the result is kept. */
static bool operands_may_run_php(Gen *g, Instr *result)
{
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        SlotRange range = consumed_slots(g, position);
        for (Slot slot = range.first; slot < range.first + range.count; slot++) {
            const SlotState *state = &g->slots.items[gen_slot(g, slot)];
            if (state->hold != HOLD_BORROWED && type_maybe(state->type, T_CONTAINER) &&
                !(state->value && ir_root(state->value) == ir_root(result)))
                return true;
        }
    }
    return false;
}

static bool has_result(const Gen *g)
{
    return role_is_result(opcode_info[gen_insn(g)->opcode].roles[AT_A]) && gen_has_operand(g, AT_A);
}

static void finish_from_loose(Gen *g)
{
    gen_release_operands(g);
    if (has_result(g))
        gen_assign_result(g, AT_A, gen_loose(g, LOOSE_RESULT));
    else
        slot_release(g, gen_loose(g, LOOSE_RESULT));
}

void gen_finish(Gen *g, Held result)
{
    Place place;
    uint8_t guarded = g->guarded_results;
    if (guarded && !is_plain_slot(g, gen_operand_slot(g, AT_A)) && !operands_may_run_php(g, result.value) &&
        find_guarded_place(g, AT_A, &place)) {
        slot_set(g, gen_loose(g, LOOSE_VALUE), result);
        gen_store(g, place);
        for (unsigned position = 0; position < OPERANDS_PER_INSN; position++)
            release_operand(g, position);
        slot_release(g, gen_loose(g, LOOSE_OLD));
    } else {
        slot_set(g, gen_loose(g, LOOSE_RESULT), result);
        finish_from_loose(g);
    }
    g->guarded_results = guarded; /* for the instruction's other paths */
}

void gen_finish_assigning(Gen *g, Place place, Instr *other_result)
{
    if (has_result(g)) {
        Held result = other_result ? owned(other_result) : slot_borrow(g, gen_loose(g, LOOSE_VALUE));
        slot_set(g, gen_loose(g, LOOSE_RESULT), result);
    }
    gen_store(g, place);
    finish_from_loose(g);
}

void gen_finish_changing(Gen *g, Place place)
{
    if (has_result(g))
        slot_set(g, gen_loose(g, LOOSE_RESULT), place.current);
    finish_from_loose(g);
}

void gen_finish_with_place(Gen *g, Place place)
{
    gen_finish(g, owned(gen_address_of(g, place)));
}

void gen_prepare_change(Gen *g, const Place *place)
{
    slots_secure(g, place->current.value->type.bits & T_ARRAY ? T_ARRAY | T_STRING : T_STRING);
    if (!place->base) {
        slot_own_alone(g, place->slot);
        slot_own(g, place->slot);
    }
}

void gen_replace_in_place(Gen *g, Place *place, Instr *value)
{
    place->current.value = value;
    if (place->base)
        emit_full(g, IR_STORE_PAYLOAD, type_of(0), (Extra){EXTRA_Memory, &place->memory},
                  ARGS(place->base, value));
    else
        slot_set(g, place->slot, owned(value));
}
