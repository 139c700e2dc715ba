/* Yielding and resuming. */
#include "hhir/gen/gen.h"

#include "vm/interp/generator/state.h"

/* As generator_of_frame. */
static Instr *running_generator(Gen *g)
{
    return emit_field(g, FIELD_FIXED_POINTER,
                      emit_address(g, g->unit->frame, ALIAS_FIXED, -sizeof(Generator *)), T_POINTER);
}

static Place generator_place(Gen *g, size_t offset, TypeBits bits)
{
    return gen_place_in_memory(g, running_generator(g), memory_at(ALIAS_PROPERTY, offset), type_of(bits));
}

/* The slot gets what was there. */
static void exchange(Gen *g, size_t offset, GenSlot from)
{
    slot_move(g, from, gen_loose(g, LOOSE_VALUE));
    gen_store(g, generator_place(g, offset, T_VARIABLE));
    slot_move(g, gen_loose(g, LOOSE_OLD), from);
}

/* Gives the key, having noted an integer one for the automatic keys that follow. */
static Held settle_key(Gen *g, Held key)
{
    if (key.value && !type_maybe(key.value->type, T_INT))
        return key;
    Instr *generator = running_generator(g),
          *last = emit_field(g, FIELD_GENERATOR_LAST_KEY, generator, T_INT);
    Instr *greatest = emit2(g, IR_ADD_INT, last, emit_int(g, 1));
    if (key.value) {
        Instr *number = emit_payload(g, key.value);
        number = emit_select(g, emit_is_type(g, key.value, T_INT), number, last);
        greatest = emit_select(g, emit_compare(g, CMP_GT, number, last), number, last);
    }
    emit_store_field(g, FIELD_GENERATOR_LAST_KEY, generator, greatest);
    return key.value ? key : owned(greatest);
}

bool gen_yield(Gen *g)
{
    if (g->frame->decl->flags & FUNC_RETURNS_REF)
        return false;
    Held value = gen_has_operand(g, AT_B) ? gen_read(g, AT_B, false) : owned(emit_const(g, value_null()));
    Held key = gen_has_operand(g, AT_C) ? gen_read(g, AT_C, false) : (Held){0};
    if (!value.value || (gen_has_operand(g, AT_C) && !key.value))
        return false;
    Instr *is_closing = emit_field(g, FIELD_GENERATOR_IS_CLOSING, running_generator(g), T_INT);
    emit_guard(g, emit_compare(g, CMP_EQ, is_closing, emit_int(g, 0)));
    slot_set(g, gen_loose(g, LOOSE_RESULT), value);
    slot_set(g, gen_loose(g, LOOSE_KEPT), settle_key(g, key));
    gen_release_operands(g);
    exchange(g, offsetof(Generator, value), gen_loose(g, LOOSE_RESULT));
    exchange(g, offsetof(Generator, key), gen_loose(g, LOOSE_KEPT));
    slot_release(g, gen_loose(g, LOOSE_RESULT));
    slot_release(g, gen_loose(g, LOOSE_KEPT));
    emit_store_field(g, FIELD_GENERATOR_RESUMPTION, running_generator(g),
                     ir_pointer(g->unit, &g->frame->func->entry_points[gen_insn(g)->a]));
    gen_hand_back(g, g->frame->pc + 1, FRAME_SUSPENDED);
    return true;
}

bool gen_resume_generator(Gen *g)
{
    Place sent = generator_place(g, offsetof(Generator, sent), T_VALUE);
    Instr *value = gen_narrow(g, sent.current.value, gen_seen_subject(g)->bits, T_VALUE);
    if (!type_is(value->type, T_NULL))
        emit_store(g, sent.base, sent.memory, emit_const(g, value_null()));
    gen_finish(g, owned(value));
    return true;
}
