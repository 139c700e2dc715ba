/* Variables, references and named constants. */
#include "hhir/gen/gen.h"

#include "vm/request/name.h"

void gen_finish_quietly(Gen *g, Held value)
{
    TypeFork unset;
    gen_if_type(g, &unset, value.value, T_UNDEF);
    if (g->block)
        gen_finish(g, owned(emit_const(g, value_null())));
    value.value = gen_else(g, &unset);
    if (g->block)
        gen_finish(g, value);
}

bool gen_move(Gen *g)
{
    Held value = gen_read(g, AT_B, gen_insn(g)->opcode == OP_MOVE_QUIET);
    if (value.value)
        gen_finish_quietly(g, value);
    return value.value;
}

bool gen_free(Gen *g)
{
    if (!insn_consumes(gen_insn(g), AT_B))
        return gen_read(g, AT_B, false).value;
    gen_release_operands(g);
    return true;
}

bool gen_assign(Gen *g)
{
    Place place;
    Held value = gen_read(g, AT_D, false);
    if (!value.value || !gen_place(g, AT_B, TO_ASSIGN, &place))
        return false;
    slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    gen_finish_assigning(g, place, NULL);
    return true;
}

bool gen_unset(Gen *g)
{
    Place place;
    if (!gen_raw_place(g, AT_B, &place) || place.base)
        return false;
    slot_release(g, place.slot);
    return true;
}

bool gen_isset(Gen *g)
{
    Instr *value = gen_read(g, AT_B, true).value;
    if (value)
        gen_finish_isset(g, value);
    return value;
}

bool gen_check_this(Gen *g)
{
    Instr *context = slot_value(g, gen_slot(g, SLOT_CONTEXT));
    if (!type_maybe(context->type, T_OBJECT) || gen_site(g)->thrown)
        return false;
    emit_check_type(g, context, type_of(T_OBJECT));
    if (g->frame->func->scope && !(g->frame->decl->flags & (FUNC_CLOSURE | FUNC_TOP_LEVEL)))
        emit_assert_type(g, slot_value(g, gen_slot(g, SLOT_CONTEXT)),
                         type_of_class(g->frame->func->scope, false));
    return true;
}

Held gen_box(Gen *g, Place place, const ValueProfile *seen)
{
    Instr *value = place.current.value;
    if (type_maybe(value->type, T_REF) && (type_is(value->type, T_REF) || !(seen->ways & SEEN_PLAIN)))
        return borrowed(emit_check_type(g, value, type_of(T_REF)), place.current.lender);
    if (place.base) {
        Extra where = EXTRA(Box, place.memory.alias, place.memory.offset);
        return borrowed(emit_full(g, IR_BOX, type_of(0), where, ARGS(place.base)), LENDER_HEAP);
    }
    slot_own_alone(g, place.slot);
    slot_set(g, place.slot, owned(emit1(g, IR_NEW_REF, value)));
    return slot_borrow(g, place.slot);
}

/* A reference's count shows, so whoever holds one owns it. */
void gen_finish_with_ref(Gen *g, Held ref)
{
    emit1(g, IR_RETAIN, ref.value);
    gen_finish(g, owned(ref.value));
}

bool gen_make_ref(Gen *g)
{
    Place place;
    if (!gen_raw_place(g, AT_B, &place) || (!place.base && insn_consumes(gen_insn(g), AT_B)))
        return false;
    gen_finish_with_ref(g, gen_box(g, place, gen_seen(g, AT_B)));
    return true;
}

bool gen_bind_ref(Gen *g)
{
    Place place, source;
    if (gen_has_operand(g, AT_A) || !gen_raw_place(g, AT_D, &source) ||
        !gen_is_always_ref(source.current.value, gen_seen(g, AT_D)))
        return false;
    source.current.value = emit_check_type(g, source.current.value, type_of(T_REF));
    if (!gen_raw_place(g, AT_B, &place) || place.base || insn_consumes(gen_insn(g), AT_B))
        return false;
    slot_set(g, gen_loose(g, LOOSE_VALUE), source.current);
    gen_finish_assigning(g, place, NULL);
    return true;
}

static bool is_plain_local(Gen *g, Place *place)
{
    return !insn_consumes(gen_insn(g), AT_B) && gen_raw_place(g, AT_B, place) && !place->base;
}

static void bind(Gen *g, Place local, Instr *ref)
{
    emit1(g, IR_RETAIN, ref);
    slot_set(g, gen_loose(g, LOOSE_VALUE), owned(ref));
    gen_finish_assigning(g, local, NULL);
}

bool gen_bind_global(Gen *g)
{
    Place local;
    Value name = gen_constant_operand(g, AT_C);
    if (name.type != TYPE_STRING || !is_plain_local(g, &local))
        return false;
    bind(g, local, emit_helper(g, HELPER_GLOBAL, type_of(T_REF), ARGS(emit_const(g, name))));
    return true;
}

bool gen_fetch_global(Gen *g)
{
    Value name = gen_constant_operand(g, AT_B);
    Access access = gen_insn(g)->mode;
    if (name.type != TYPE_STRING || access == ACCESS_UNSET)
        return false;
    Instr *address = emit_helper(g, access == ACCESS_WRITE ? HELPER_GLOBAL_PLACE : HELPER_FIND_GLOBAL,
                                 type_of(T_POINTER), ARGS(emit_const(g, name)));
    if (access == ACCESS_QUIET) {
        Path found = gen_fork(g, emit1(g, IR_NOT, emit_nonzero(g, address)), 0.3);
        gen_finish(g, owned(emit_const(g, value_null())));
        gen_resume(g, found);
    } else if (access != ACCESS_WRITE) {
        emit_guard(g, emit_nonzero(g, address));
    }
    Place variable = gen_place_in_memory(g, address, memory_at(ALIAS_UNKNOWN, 0), type_of(T_VALUE | T_REF));
    if (access >= ACCESS_WRITE)
        gen_finish_with_place(g, variable);
    else
        gen_finish(g, gen_read_place(g, variable, gen_seen_subject(g)));
    return true;
}

bool gen_bind_static(Gen *g)
{
    Place local;
    if (g->frame->decl->flags & FUNC_CLOSURE || !is_plain_local(g, &local))
        return false;
    MemoryData cell = memory_at(ALIAS_CELL, g->frame->func->statics.bytes + gen_insn(g)->c * sizeof(Value));
    Instr *variable = emit_load(g, g->request, cell, type_of(T_VARIABLE));
    Path first_time = gen_fork(g, emit_is_type(g, variable, T_REF), gen_jump_probability(g));
    bind(g, local, emit_assert_type(g, variable, type_of(T_REF)));
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, first_time);
    emit_guard(g, emit_is_type(g, variable, T_UNDEF));
    return true;
}

bool gen_unbox(Gen *g)
{
    GenSlot slot = gen_operand_slot(g, AT_B);
    if (slot_is_exposed(g, slot))
        return false;
    if (!type_maybe(g->slots.items[slot].type, T_REF))
        return true;
    slot_own_alone(g, slot);
    slot_set(g, slot,
             owned(emit_helper(g, HELPER_UNBOX_SOLE, type_of(T_VARIABLE), ARGS(slot_value(g, slot)))));
    return true;
}

bool gen_capture(Gen *g)
{
    Held value = gen_read(g, AT_B, true);
    if (value.value)
        gen_finish(g, value);
    return value.value;
}

bool gen_get_constant(Gen *g)
{
    const NameRef *ref = gen_constant_operand(g, AT_B).pointer;
    const Name *name = ref->name;
    if (ref->fallback && !name->is_builtin && !atomic_load(&name->last_meaning)) {
        Instr *own = emit_load(g, g->request, memory_at(ALIAS_CELL, name->cell.bytes), type_of(T_VARIABLE));
        emit_guard(g, emit_is_type(g, own, T_UNDEF));
        name = ref->fallback;
    }
    Value builtin = name->is_builtin ? name_builtin_constant(name) : value_undef();
    Instr *value = builtin.type != TYPE_UNDEF
                       ? emit_const(g, builtin)
                       : emit_full(g, IR_LOAD_CONSTANT, type_of(T_VALUE), EXTRA(Cell, name->cell), NO_ARGS);
    gen_finish(g, borrowed(value, LENDER_CALLER));
    return true;
}
