/*
 * Assigning, adding and unsetting elements. Each path makes the array sole-owned and comes to a Place for
 * the element, which use_for_write then treats as the instruction asks.
 */
#include "hhir/gen/ops/arrays/elements.h"

enum { FIRST_SPARE_ELEMENTS = 3 };

static Instr *change_array(Gen *g, Place *base, IrOp op, IrOp op_in_memory, Type type)
{
    Instr *old = base->current.value;
    if (base->base)
        base->current.value =
            emit_full(g, op_in_memory, type, (Extra){EXTRA_Memory, &base->memory}, ARGS(base->base, old));
    else
        gen_replace_in_place(g, base, emit_full(g, op, type, NO_EXTRA, ARGS(old)));
    return base->current.value;
}

static Instr *own_array(Gen *g, Place *base)
{
    gen_prepare_change(g, base);
    Type type = {base->current.value->type.bits, .shape = base->current.value->type.shape};
    return change_array(g, base, IR_SEPARATE, IR_SEPARATE_IN, type);
}

Place gen_extend(Gen *g, Place base, const Shape *shape)
{
    Instr *old = base.current.value;
    Instr *count = shape ? emit_int(g, shape->count - 1) : emit_field(g, FIELD_ARRAY_COUNT, old, T_INT);
    Type type = shape ? type_of_record(shape) : type_of(old->type.bits);
    gen_prepare_change(g, &base);
    if (ir_is_const(old) && !type_value(old->type).array->count)
        gen_replace_in_place(
            g, &base,
            emit_full(g, IR_ALLOC_ARRAY, type, EXTRA(Array, 1, shape, FIRST_SPARE_ELEMENTS), NO_ARGS));
    else
        change_array(g, &base, IR_EXTEND, IR_EXTEND_IN, type);
    Place element = gen_vector_element(g, owned(base.current.value), count);
    element.current = owned(g->undef);
    return element;
}

/* For a helper that takes an Array **. */
static Instr *address_of_array(Gen *g, const Place *base)
{
    gen_prepare_change(g, base);
    Place holder = base->base ? *base : slot_home(g, base->slot);
    if (!base->base) {
        slot_flush(g, base->slot);
        slot_set_home(g, base->slot, type_of(T_ARRAY));
    }
    return gen_address_of(g, holder);
}

static Place element_in_memory(Gen *g, Instr *address)
{
    return gen_place_in_memory(g, address, memory_at(ALIAS_ELEMENT, 0), type_of(T_VALUE | T_REF));
}

static Place append_element(Gen *g, Place base, Type likely)
{
    Place element = {.memory = memory_at(ALIAS_ELEMENT, 0), .current = owned(g->undef)};
    if (!type_is(likely, T_NUMBERED)) {
        element.base = emit_helper(g, HELPER_SLOT_NEXT, type_of(T_POINTER), ARGS(address_of_array(g, &base)));
        emit_guard(g, emit_nonzero(g, element.base));
        return element;
    }
    base.current.value = emit_check_type(g, base.current.value, type_of(likely.bits));
    return gen_extend(g, base, NULL);
}

/* Separates the array, which keeps each element at its offset. A read's lookup can thus serve the write too.
 */
static Place own_found_element(Gen *g, Place base, Instr *address)
{
    Instr *offset = emit2(g, IR_SUB_INT, emit_payload(g, address), emit_payload(g, base.current.value));
    return element_in_memory(
        g, emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {1}), ARGS(own_array(g, &base), offset)));
}

/* A number is the same in the copy, so it is looked at first, where a read may have done that already. */
static Place own_vector_element(Gen *g, Place base, Instr *index)
{
    const ValueProfile *seen = gen_seen_subject(g);
    TypeBits bits = seen->bits & ~T_UNDEF;
    Instr *number = NULL;
    if (bits && !(bits & ~(T_NUMBER | T_BOOL)) && !(seen->ways & SEEN_REF))
        number = emit_check_type(g, gen_vector_element(g, base.current, index).current.value, type_of(bits));
    Place element = gen_vector_element(g, owned(own_array(g, &base)), index);
    if (number)
        element.current = owned(number);
    return element;
}

static Place own_counted_element(Gen *g, Place base, Instr *key)
{
    Instr *position = gen_counted_position(g, base.current.value, key);
    return gen_bucket_element(g, owned(own_array(g, &base)), position);
}

static int32_t index_in_record(const Instr *key, Type array)
{
    bool is_literal = ir_is_const(key) && type_is(key->type, T_STRING);
    return is_literal && array.bits == T_RECORD && array.shape
               ? shape_index_of(low_address(array.shape), type_value(key->type).string)
               : SHAPE_NO_INDEX;
}

Place gen_named_element(Gen *g, Held array, Instr *name, Type likely)
{
    int32_t index = index_in_record(name, likely);
    if (index != SHAPE_NO_INDEX) {
        array.value = emit_check_type(g, array.value, type_of_record(low_address(likely.shape)));
        return gen_vector_element(g, array, emit_int(g, index));
    }
    Instr *address = emit_find(g, array.value, name);
    emit_guard(g, emit_nonzero(g, address));
    return gen_element_place(g, array, address, memory_at(ALIAS_ELEMENT, 0));
}

Place gen_existing_element(Gen *g, Place base, Instr *key, Type likely)
{
    int32_t index = index_in_record(key, likely);
    if (index != SHAPE_NO_INDEX) {
        base.current.value =
            emit_check_type(g, base.current.value, type_of_record(low_address(likely.shape)));
        return own_vector_element(g, base, emit_int(g, index));
    }
    if (type_is(key->type, T_INT) && type_is(likely, T_NUMBERED)) {
        base.current.value = emit_check_type(g, base.current.value, type_of(likely.bits));
        Instr *position = gen_list_index(g, base.current.value, key);
        emit_guard(g, emit_in_bounds(g, base.current.value, position));
        return own_vector_element(g, base, position);
    }
    if (type_is(key->type, T_INT) && likely.bits == T_HASH)
        base.current.value = emit_check_type(g, base.current.value, type_of(T_HASH));
    if (gen_keys_count_up(g, base.current.value, key))
        return own_counted_element(g, base, key);
    Instr *address = emit_find(g, base.current.value, key);
    emit_guard(g, emit_nonzero(g, address));
    return own_found_element(g, base, address);
}

/* The shape that the array gets from a new literal key, guarded; or NULL. */
static const Shape *next_shape(Gen *g, Place *base, Instr *key, Type likely)
{
    Instr *array = base->current.value;
    if (gen_constant_operand(g, AT_C).type != TYPE_STRING || !type_is(key->type, T_STRING))
        return NULL;
    String *name = type_value(key->type).string;
    if (ir_is_const(array) && !type_value(array->type).array->count && likely.bits == T_PACKED)
        return shape_with_key(NULL, name);
    const Shape *old = likely.bits == T_RECORD ? low_address(likely.shape) : NULL;
    const Shape *next = old && shape_index_of(old, name) == SHAPE_NO_INDEX ? shape_with_key(old, name) : NULL;
    if (next)
        base->current.value = emit_check_type(g, array, type_of_record(old));
    return next;
}

static Place element_made_if_missing(Gen *g, Place base, Instr *key, Type likely)
{
    const Shape *shape = next_shape(g, &base, key, likely);
    if (shape)
        return gen_extend(g, base, shape);
    HelperId helper = type_is(key->type, T_INT)                           ? HELPER_SLOT_INT
                      : gen_constant_operand(g, AT_C).type == TYPE_STRING ? HELPER_SLOT_LITERAL
                                                                          : HELPER_SLOT_STRING;
    return element_in_memory(
        g, emit_helper(g, helper, type_of(T_POINTER), ARGS(address_of_array(g, &base), key)));
}

static bool may_add_element(const Insn *insn)
{
    return insn->opcode == OP_SET_DIM || (insn->opcode == OP_PLACE_DIM && insn->mode == ACCESS_WRITE);
}

static void use_for_write(Gen *g, Place element, ValueProfile seen)
{
    const Insn *insn = gen_insn(g);
    bool is_new = element.current.value->type.bits == T_UNDEF;
    if (!g->block)
        return;
    if (insn->opcode == OP_PLACE_DIM) {
        if (is_new)
            emit_store(g, element.base, element.memory, emit_const(g, value_null()));
        gen_finish_with_place(g, element);
    } else if (!is_new && !gen_enter_ref(g, &element, &seen, TO_ASSIGN)) {
        slot_release(g, gen_loose(g, LOOSE_VALUE));
        gen_exec(g);
    } else if (insn->opcode == OP_SET_DIM) {
        gen_finish_assigning(g, element, NULL);
    } else if (!gen_update(g, element, false, NULL)) {
        gen_exec(g);
    }
}

/* Lists are often filled by index. */
static void write_to_list(Gen *g, Place base, Instr *key, Type likely, ValueProfile seen)
{
    Instr *list = base.current.value = emit_check_type(g, base.current.value, type_of(likely.bits));
    Instr *index = gen_list_index(g, list, key);
    bool has_replaced = gen_seen_subject(g)->bits & ~T_UNDEF;
    Path beyond = gen_fork(g, emit_in_bounds(g, list, index), has_replaced ? 0.6 : 0.01);
    if (g->block)
        use_for_write(g, own_vector_element(g, base, index), seen);
    gen_resume(g, beyond);
    Path with_gap =
        gen_fork(g, emit_compare(g, CMP_EQ, index, emit_field(g, FIELD_ARRAY_COUNT, list, T_INT)), 0.95);
    if (g->block)
        use_for_write(g, gen_extend(g, base, NULL), seen);
    gen_resume(g, with_gap);
    if (g->block)
        use_for_write(g, element_made_if_missing(g, base, key, list->type), seen);
}

/* Whether a plain lookup is likely to find the element, at the price of a few instructions or of none. */
static bool is_cheap_to_find(const Gen *g, Instr *key, Type likely)
{
    bool has_replaced = gen_seen_subject(g)->bits & ~T_UNDEF;
    if (!has_replaced || !(likely.bits & T_HASH) || ir_is_const(key))
        return false;
    return (type_is(key->type, T_INT) && likely.bits == T_HASH) ||
           map_get_word(g->keys_looked_up, (uintptr_t)ir_root(key));
}

static void write_after_lookup(Gen *g, Place base, Instr *key, Type likely, ValueProfile seen)
{
    if (type_is(key->type, T_INT) && likely.bits == T_HASH)
        base.current.value = emit_check_type(g, base.current.value, type_of(T_HASH));
    Instr *address = emit_find(g, base.current.value, key);
    Path missing = gen_fork(g, emit_nonzero(g, address), 0.7);
    if (g->block)
        use_for_write(g, own_found_element(g, base, address), seen);
    gen_resume(g, missing);
    if (g->block && may_add_element(gen_insn(g)))
        use_for_write(g, element_made_if_missing(g, base, key, likely), seen);
    else if (g->block)
        gen_exec(g); /* an update warns of it, and an unset has nothing to do */
}

/* Until the element is assigned, all that was done to the array can be done again after an exit. */
static void write_element(Gen *g, Place base, Instr *key, Type likely)
{
    ValueProfile seen = *gen_seen_subject(g);
    bool misses = seen.bits & T_UNDEF && !may_add_element(gen_insn(g));
    bool adds = may_add_element(gen_insn(g)) &&
                (seen.bits & T_UNDEF || !seen.bits || ir_is_const(base.current.value));
    seen.bits = (TypeBits)((seen.bits & ~T_UNDEF) | (adds ? T_NULL : 0));
    if (!key)
        use_for_write(g, append_element(g, base, likely), seen);
    else if (misses)
        write_after_lookup(g, base, key, likely, seen);
    else if (!adds)
        use_for_write(g, gen_existing_element(g, base, key, likely), seen);
    else if (type_is(key->type, T_INT) && type_is(likely, T_NUMBERED))
        write_to_list(g, base, key, likely, seen);
    else if (is_cheap_to_find(g, key, likely))
        write_after_lookup(g, base, key, likely, seen);
    else
        use_for_write(g, element_made_if_missing(g, base, key, likely), seen);
}

/* Tables with integer keys often begin as based lists and go on as hashes. */
static void write_to_any_layout(Gen *g, Place base, Instr *key, Type likely)
{
    if (!key || !type_is(key->type, T_INT) || !type_maybe(likely, T_BASED) || !type_maybe(likely, T_HASH)) {
        write_element(g, base, key, likely);
        return;
    }
    TypeFork fork;
    base.current.value = gen_if_type(g, &fork, base.current.value, likely.bits & T_NUMBERED);
    if (g->block)
        write_element(g, base, key, type_restrict(likely, T_NUMBERED));
    base.current.value = gen_else(g, &fork);
    if (g->block)
        write_element(g, base, key, type_restrict(likely, T_RECORD | T_HASH));
}

/* Guards that a string or an integer is one byte as text. */
static Instr *as_single_byte(Gen *g, Instr *value)
{
    if (type_is(value->type, T_INT)) {
        emit_guard(g, emit_compare(g, CMP_BELOW, value, emit_int(g, 10)));
        return emit2(g, IR_ADD_INT, value, emit_int(g, '0'));
    }
    emit_guard(g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_STRING_LENGTH, value, T_INT), emit_int(g, 1)));
    return emit2(g, IR_STRING_BYTE, value, emit_int(g, 0));
}

static void change_string(Gen *g, Place base, HelperId helper, Instr *const *args, uint32_t count)
{
    if (!g->block)
        return;
    gen_prepare_change(g, &base);
    gen_replace_in_place(g, &base, emit_helper(g, helper, type_of(T_STRING), args, count));
    gen_finish_changing(g, base);
}

static bool write_string_offset(Gen *g, Instr *index, Held value)
{
    Place base;
    PlaceIntent intent = gen_type_to_keep(gen_seen(g, AT_B)) ? TO_ASSIGN_SAME_TYPE : TO_ASSIGN;
    if (!index || !type_is(index->type, T_INT) || !value.value ||
        !(type_is(value.value->type, T_STRING) || type_is(value.value->type, T_INT)) ||
        !gen_seen_subject(g)->bits || gen_site(g)->flags & SITE_UNUSUAL || gen_has_operand(g, AT_A) ||
        !gen_place(g, AT_B, intent, &base) || !type_is(base.current.value->type, T_STRING) ||
        (!base.base && insn_consumes(gen_insn(g), AT_B)))
        return false;
    Instr *string = base.current.value, *length = emit_field(g, FIELD_STRING_LENGTH, string, T_INT);
    Instr *byte = as_single_byte(g, value.value), *is_within = emit_compare(g, CMP_BELOW, index, length);
    Path beyond = {0};
    if (gen_seen_subject(g)->bits & T_UNDEF)
        beyond = gen_fork(g, is_within, 0.5);
    else
        emit_guard(g, is_within);
    change_string(g, base, HELPER_SET_BYTE, ARGS(string, index, byte));
    gen_resume(g, beyond);
    if (!g->block)
        return true;
    Path with_gap = gen_fork(g, emit_compare(g, CMP_EQ, index, length), 0.95);
    change_string(g, base, HELPER_APPEND, ARGS(string, gen_byte_string(g, byte)));
    gen_resume(g, with_gap);
    if (g->block)
        gen_exec(g);
    return true;
}

static void write_with_any_key(Gen *g, Place base, Instr *key, Type likely)
{
    TypeFork fork;
    if (!g->block)
        return;
    if (!key || type_has_one_tag(key->type)) {
        write_to_any_layout(g, base, key, likely);
        return;
    }
    write_with_any_key(g, base, gen_if_type(g, &fork, key, T_INT), likely);
    write_with_any_key(g, base, gen_else(g, &fork), likely);
}

/* Null and unset variables turn into arrays. */
static void write_to_new_array(Gen *g, Place base, Instr *key)
{
    Instr *empty = emit_const(g, value_array(array_empty()));
    if (base.base)
        emit_store(g, base.base, base.memory, empty);
    else
        slot_set(g, base.slot, owned(empty));
    base.current = owned(empty);
    write_with_any_key(g, base, key, empty->type);
}

bool gen_write_dim(Gen *g)
{
    const Insn *insn = gen_insn(g);
    if (insn->opcode == OP_PLACE_DIM && insn->d == USE_LIST_REF) /* it may have to raise a notice */
        return false;
    Instr *key = gen_has_operand(g, AT_C) ? gen_read(g, AT_C, false).value : NULL;
    Held value = insn->opcode == OP_SET_DIM ? gen_read(g, AT_D, false) : (Held){0};
    bool always_misses = !key || gen_seen_subject(g)->bits == T_UNDEF;
    Place base;
    if (gen_seen(g, AT_B)->bits == T_STRING)
        return write_string_offset(g, key, value);
    if (gen_seen(g, AT_B)->bits == T_OBJECT) {
        return gen_raw_place(g, AT_B, &base) && gen_object_dim(g, gen_read_place(g, base, gen_seen(g, AT_B)));
    }
    key = key ? gen_array_key(g, key) : NULL;
    if ((!key && gen_has_operand(g, AT_C)) || (always_misses && !may_add_element(insn)) ||
        (insn->opcode == OP_SET_DIM && !value.value) || !gen_place(g, AT_B, TO_CHANGE_ARRAY, &base) ||
        (!base.base && insn_consumes(insn, AT_B)) ||
        !type_is(base.current.value->type, T_ARRAY | (may_add_element(insn) ? T_UNDEF | T_NULL : 0)))
        return false;

    if (value.value)
        slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    key = key ? gen_normalize_key(g, key) : NULL;
    TypeFork fork;
    Place array = base;
    array.current.value = gen_if_type(g, &fork, base.current.value, T_ARRAY);
    write_with_any_key(g, array, key, gen_likely_array(array.current.value, gen_seen(g, AT_B)));
    gen_else(g, &fork);
    if (g->block)
        write_to_new_array(g, base, key);
    return true;
}

bool gen_add_element(Gen *g)
{
    const Insn *insn = gen_insn(g);
    Instr *key = gen_has_operand(g, AT_C) ? gen_read_key(g, true) : NULL;
    Held value = insn->mode ? (Held){0} : gen_read(g, AT_D, false);
    Place base;
    if (!value.value || (gen_has_operand(g, AT_C) && !(key && type_has_one_tag(key->type))) ||
        !gen_raw_place(g, AT_B, &base) || base.base)
        return false;
    base.current.value = emit_assert_type(g, base.current.value, type_of(T_ARRAY));
    slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    Type likely = gen_likely_array(base.current.value, gen_seen(g, AT_B));
    Place element = key ? element_made_if_missing(g, base, gen_normalize_key(g, key), likely)
                        : append_element(g, base, likely);
    if (g->block)
        gen_finish_assigning(g, element, NULL);
    return true;
}

bool gen_unset_dim(Gen *g)
{
    Instr *key = gen_read(g, AT_C, false).value;
    Place base;
    if (!key || !type_has_one_tag(key->type) || !type_is(key->type, T_INT | T_STRING) ||
        !gen_place(g, AT_B, TO_CHANGE_ARRAY, &base) || !type_is(base.current.value->type, T_ARRAY) ||
        (!base.base && insn_consumes(gen_insn(g), AT_B)))
        return false;
    HelperId helper = type_is(key->type, T_INT) ? HELPER_TAKE_INT : HELPER_TAKE_STRING;
    gen_finish(g, owned(emit_helper(g, helper, type_of(T_VARIABLE), ARGS(address_of_array(g, &base), key))));
    return true;
}
