/* Yielding, resuming, and foreach over a generator. */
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

static void replace(Gen *g, size_t offset, GenSlot from)
{
    slot_move(g, from, gen_loose(g, LOOSE_VALUE));
    gen_store(g, generator_place(g, offset, T_VARIABLE));
    slot_release(g, gen_loose(g, LOOSE_OLD));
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
    emit_full(g, IR_STORE_FIELD, type_of(0), EXTRA(Field, FIELD_GENERATOR_LAST_KEY),
              ARGS(generator, greatest));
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
    replace(g, offsetof(Generator, value), gen_loose(g, LOOSE_RESULT));
    replace(g, offsetof(Generator, key), gen_loose(g, LOOSE_KEPT));
    emit_full(g, IR_STORE_FIELD, type_of(0), EXTRA(Field, FIELD_GENERATOR_RESUMPTION),
              ARGS(running_generator(g), ir_pointer(g->unit, &g->frame->func->entry_points[gen_insn(g)->a])));
    gen_hand_back(g, g->frame->pc + 1, FRAME_SUSPENDED);
    return true;
}

bool gen_resume_generator(Gen *g)
{
    Place sent = generator_place(g, offsetof(Generator, sent), T_VALUE);
    Instr *value = gen_narrow(g, sent.current.value, gen_site(g)->subject.bits, T_VALUE);
    if (!type_is(value->type, T_NULL))
        emit_store(g, sent.base, sent.memory, emit_const(g, value_null()));
    gen_finish(g, owned(value));
    return true;
}

bool gen_step_generator(Gen *g)
{
    if (gen_site(g)->flags & SITE_UNUSUAL || !gen_prepare_result(g, AT_C))
        return false;
    Instr *object = emit_check_type(g, slot_value(g, gen_operand_slot(g, AT_B)), type_of(T_OBJECT));
    size_t state = -align_up(sizeof(Iterator), 16);
    Instr *ops = emit_field(g, FIELD_FIXED_POINTER,
                            emit_address(g, object, ALIAS_FIXED, state + offsetof(Iterator, ops)), T_POINTER);
    emit_guard(g, emit_compare(g, CMP_EQ, ops, ir_pointer(g->unit, &generator_iterator_ops)));

    GenSlot value = gen_loose(g, LOOSE_KEPT), key = gen_loose(g, LOOSE_RESULT);
    bool wants_key = gen_has_operand(g, AT_C);
    Instr *has_element = emit_call(g, IR_STEP_GENERATOR, type_of(0), NO_EXTRA,
                                   ARGS(emit_address(g, object, ALIAS_FIXED, state), slot_address(g, value),
                                        wants_key ? slot_address(g, key) : ir_pointer(g->unit, NULL)));
    has_element->exits_on_throw = false;
    Path next = gen_fork(g, emit1(g, IR_NOT, has_element), gen_jump_probability(g));
    gen_after_call(g, has_element);
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);

    slot_set_home(g, value, type_of(T_VALUE));
    if (wants_key)
        slot_set_home(g, key, type_of(T_VALUE));
    gen_assign_result(g, AT_A, value);
    if (wants_key)
        gen_assign_result(g, AT_C, key);
    return true;
}
