/* Dimensions of objects: native classes, some of them plain rows of values, and otherwise ArrayAccess. */
#include "hhir/gen/gen.h"

static bool has_plain_elements(const Class *cls)
{
    return cls->native && cls->native->has_elements && cls->special[METHOD_OFFSET_GET]->decl->builtin &&
           cls->special[METHOD_OFFSET_SET]->decl->builtin;
}

static Place native_element(Gen *g, Instr *object, Instr *index)
{
    Instr *state = emit_address(g, object, ALIAS_PROPERTY, -align_up(sizeof(NativeElements), 16));
    emit_guard(g, emit_compare(g, CMP_BELOW, index, emit_field(g, FIELD_ELEMENTS_SIZE, state, T_INT)));
    Instr *values = emit_field(g, FIELD_ELEMENTS_VALUES, state, T_POINTER);
    Instr *address =
        emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Value)}), ARGS(values, index));
    Place element = gen_place_in_memory(g, address, memory_at(ALIAS_ELEMENT, 0), type_of(T_VALUE));
    element.current.value = gen_narrow(g, element.current.value, gen_seen_subject(g)->bits, T_VALUE);
    return element;
}

static bool access_native_element(Gen *g, Instr *object, Instr *index, Held value)
{
    Opcode opcode = gen_insn(g)->opcode;
    TypeBits seen = gen_seen_subject(g)->bits;
    /* A write goes through an element only if that is an object. */
    bool is_quiet = opcode == OP_ISSET_DIM || (opcode == OP_GET_DIM && gen_insn(g)->mode == ACCESS_QUIET);
    if (!type_is(index->type, T_INT) || seen & T_UNDEF || is_quiet ||
        (opcode == OP_PLACE_DIM && seen != T_OBJECT))
        return false;
    /* offsetSet keeps its argument alive while the old element's destructor runs. */
    bool needs_plain_element = opcode == OP_SET_DIM && type_maybe(value.value->type, T_CONTAINER);
    if (needs_plain_element && (!seen || seen & T_CONTAINER))
        return false;
    Place element = native_element(g, object, index);
    if (needs_plain_element || opcode == OP_PLACE_DIM)
        element.current.value =
            emit_check_type(g, element.current.value, type_of(needs_plain_element ? T_SCALAR : T_OBJECT));
    if (opcode == OP_SET_DIM_OP)
        return gen_update(g, element, false, NULL);
    if (opcode == OP_SET_DIM) {
        slot_set(g, gen_loose(g, LOOSE_VALUE), value);
        gen_finish_assigning(g, element, NULL);
    } else {
        gen_finish(g, element.current);
    }
    return true;
}

/* The helpers may run PHP code, so the loose slots keep what they are given. */
static bool access_by_helper(Gen *g, Held object, Held key, Held value)
{
    const Insn *insn = gen_insn(g);
    bool writes = insn->opcode == OP_SET_DIM, tests = insn->opcode == OP_ISSET_DIM;
    if (insn->opcode == OP_PLACE_DIM || (writes && gen_has_operand(g, AT_A)) ||
        (tests && insn->mode != ISSET_SET) || (insn->opcode == OP_GET_DIM && insn->mode > ACCESS_QUIET))
        return false;
    slot_set(g, gen_loose(g, LOOSE_KEPT), object);
    slot_set(g, gen_loose(g, LOOSE_OLD), key);
    slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    Instr *result = writes  ? emit_running_helper(g, HELPER_SET_OBJECT_DIM, type_of(T_BOOL),
                                                  ARGS(object.value, key.value, value.value))
                    : tests ? emit_running_helper(g, HELPER_HAS_OBJECT_DIM, type_of(T_BOOL),
                                                  ARGS(object.value, key.value, emit_int(g, PRESENCE_ISSET)))
                            : emit_running_helper(g, HELPER_GET_OBJECT_DIM, type_of(T_VALUE),
                                                  ARGS(object.value, key.value, emit_int(g, insn->mode)));
    gen_after_call(g, result);
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(result));
    slot_release(g, gen_loose(g, LOOSE_VALUE));
    slot_release(g, gen_loose(g, LOOSE_OLD));
    slot_release(g, gen_loose(g, LOOSE_KEPT));
    gen_finish_call(g);
    return true;
}

bool gen_object_dim(Gen *g, Held object)
{
    const Class *cls = gen_exact_class(object.value, gen_seen(g, AT_B));
    Held key = gen_has_operand(g, AT_C) ? gen_read(g, AT_C, false) : owned(g->undef);
    Held value = gen_insn(g)->opcode == OP_SET_DIM ? gen_read(g, AT_D, false) : owned(g->undef);
    if (!cls || !type_is(object.value->type, T_OBJECT) || !key.value || !value.value)
        return false;
    object.value = emit_check_type(g, object.value, type_of_class(cls, true));
    if (has_plain_elements(cls) && access_native_element(g, object.value, key.value, value))
        return true;
    if (gen_insn(g)->opcode == OP_SET_DIM_OP)
        return false;
    return cls->native && cls->native->get_dim ? access_by_helper(g, object, key, value)
                                               : gen_offset_method(g, cls, object, value);
}
