/* Joining scalars as text, and appending one to a string. */
#include "hhir/gen/gen.h"

static void concatenate(Gen *g, Held left, Held right)
{
    if (!insn_consumes(gen_insn(g), AT_B) || left.lender != gen_operand_slot(g, AT_B) ||
        g->slots.items[left.lender].hold == HOLD_BORROWED || !type_maybe_counted(left.value->type)) {
        gen_finish(g, owned(emit_helper(g, HELPER_CONCAT, type_of(T_STRING), ARGS(left.value, right.value))));
        return;
    }
    Place temporary = {left.lender, .current = left};
    gen_prepare_change(g, &temporary);
    slot_clear(g, temporary.slot);
    gen_finish(g, owned(emit_helper(g, HELPER_APPEND, type_of(T_STRING), ARGS(left.value, right.value))));
}

Instr *gen_scalar_to_string(Gen *g, Instr *scalar)
{
    gen_guard_not_nan(g, scalar);
    return emit_helper(g, type_is(scalar->type, T_INT) ? HELPER_INT_TO_STRING : HELPER_SCALAR_TO_STRING,
                       type_of(T_STRING), ARGS(scalar));
}

static Instr *emit_join(Gen *g, GenSlot first, uint32_t count)
{
    for (GenSlot slot = first; slot < first + (GenSlot)count; slot++)
        slot_show(g, slot);
    return emit_helper(g, HELPER_JOIN, type_of(T_STRING), ARGS(slot_address(g, first), emit_int(g, count)));
}

static void join_pair(Gen *g, Held left, Held right)
{
    GenSlot first = gen_loose(g, LOOSE_VALUE);
    gen_guard_not_nan(g, left.value);
    gen_guard_not_nan(g, right.value);
    slot_set(g, first, left);
    slot_set(g, first + 1, right);
    Instr *joined = emit_join(g, first, 2);
    slot_release(g, first);
    slot_release(g, first + 1);
    gen_finish(g, owned(joined));
}

void gen_concat(Gen *g, Held left, Held right)
{
    if (type_is(left.value->type, T_STRING) && type_is(right.value->type, T_STRING))
        concatenate(g, left, right);
    else
        join_pair(g, left, right);
}

bool gen_concat_many(Gen *g)
{
    SlotRange parts = insn_slots(gen_insn(g), AT_B);
    TypeBits seen = gen_seen_subject(g)->bits;
    if (seen & ~T_SCALAR)
        return false;
    TypeBits expected = seen == T_STRING || seen & T_FLOAT ? seen : T_SCALAR & ~T_FLOAT;
    for (Slot slot = parts.first; slot < parts.first + parts.count; slot++) {
        Type known = g->slots.items[gen_slot(g, slot)].type;
        if (!type_is(known, T_SCALAR))
            emit_check_type(g, slot_value(g, gen_slot(g, slot)), type_of(expected));
        if (type_maybe(known, T_FLOAT))
            gen_guard_not_nan(g, slot_value(g, gen_slot(g, slot)));
    }
    gen_finish(g, owned(emit_join(g, gen_slot(g, parts.first), parts.count)));
    return true;
}

void gen_append(Gen *g, Place place, Held tail)
{
    GenSlot text = gen_loose(g, LOOSE_OLD);
    bool is_int = type_is(tail.value->type, T_INT);
    if (!is_int && !type_is(tail.value->type, T_STRING))
        tail = owned(gen_scalar_to_string(g, tail.value));
    /* Appending copes with a tail that is the string itself, so a borrowed one needs no count. */
    if (tail.hold == HOLD_OWNED)
        slot_set(g, text, tail);
    gen_prepare_change(g, &place);
    gen_replace_in_place(g, &place,
                         emit_helper(g, is_int ? HELPER_APPEND_INT : HELPER_APPEND, type_of(T_STRING),
                                     ARGS(place.current.value, tail.value)));
    gen_finish_changing(g, place);
}
