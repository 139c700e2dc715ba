/*
 * Reading and testing elements. A lookup forks by the key's type and by the layouts that the site saw, and
 * each path ends in the lookup's ElementUse, which finishes the instruction.
 */
#include "hhir/gen/ops/arrays/elements.h"

/* What to do with an element that was looked for; `element` is NULL where it is missing. */
typedef void ElementUse(Gen *g, const Place *element);

typedef struct Lookup {
    Held array;
    Instr *key;
    bool may_miss;
    ElementUse *use;
} Lookup;

/* Goes on where the element is there, having dealt with its being missing. */
static void expect_found(Gen *g, const Lookup *lookup, Instr *is_found)
{
    if (!lookup->may_miss) {
        emit_guard(g, is_found);
        return;
    }
    Path found = gen_fork(g, emit1(g, IR_NOT, is_found), gen_seen_subject(g)->bits == T_UNDEF ? 0.9 : 0.4);
    if (g->block)
        lookup->use(g, NULL);
    gen_resume(g, found);
}

static void use_element(Gen *g, const Lookup *lookup, Place element)
{
    if (g->block)
        lookup->use(g, &element);
}

static void look_up_by_key(Gen *g, Lookup lookup)
{
    if (!g->block)
        return;
    if (!lookup.may_miss && gen_keys_count_up(g, lookup.array.value, lookup.key)) {
        Instr *position = gen_counted_position(g, lookup.array.value, lookup.key);
        use_element(g, &lookup, gen_bucket_element(g, lookup.array, position));
        return;
    }
    Instr *address = emit_find(g, lookup.array.value, lookup.key);
    expect_found(g, &lookup, emit_nonzero(g, address));
    use_element(g, &lookup, gen_element_place(g, lookup.array, address, memory_at(ALIAS_ELEMENT, 0)));
}

static void look_up_in_list(Gen *g, Lookup lookup)
{
    if (!g->block)
        return;
    Instr *index = gen_list_index(g, lookup.array.value, lookup.key);
    expect_found(g, &lookup, emit_in_bounds(g, lookup.array.value, index));
    use_element(g, &lookup, gen_vector_element(g, lookup.array, index));
}

static void look_up_in_record(Gen *g, Lookup lookup)
{
    int32_t index =
        shape_index_of(low_address(lookup.array.value->type.shape), type_value(lookup.key->type).string);
    expect_found(g, &lookup, ir_bool(g->unit, index != SHAPE_NO_INDEX));
    use_element(g, &lookup, gen_vector_element(g, lookup.array, emit_int(g, MAX(index, 0))));
}

static void look_up_in_constant(Gen *g, Lookup lookup)
{
    Value key = type_value(lookup.key->type);
    const Value *found = array_find(type_value(lookup.array.value->type).array,
                                    key.type == TYPE_INT ? key_of_int(key.integer) : key_of_name(key.string));
    expect_found(g, &lookup, ir_bool(g->unit, found));
    if (found)
        use_element(g, &lookup, (Place){.current = owned(emit_const(g, *found))});
}

static void look_up_literal(Gen *g, Lookup lookup, Type likely)
{
    Instr *array = lookup.array.value;
    Type record = type_of_record(low_address(likely.shape));
    if (likely.bits == T_RECORD) {
        lookup.array.value = emit_check_type(g, array, record);
        look_up_in_record(g, lookup);
        return;
    }
    Instr *shape = emit_field(g, FIELD_ARRAY_SHAPE, array, T_POINTER);
    Path other =
        gen_fork(g, emit_compare(g, CMP_EQ, shape, ir_pointer(g->unit, low_address(likely.shape))), 0.6);
    Lookup in_record = lookup;
    in_record.array.value = emit_assert_type(g, array, record);
    if (g->block)
        look_up_in_record(g, in_record);
    gen_resume(g, other);
    look_up_by_key(g, lookup);
}

static void look_up(Gen *g, Lookup lookup, const ValueProfile *seen)
{
    TypeFork fork;
    Type likely = gen_likely_array(lookup.array.value, seen);
    Lookup variant = lookup;
    if (!g->block)
        return;
    if (!type_has_one_tag(lookup.key->type)) {
        variant.key = gen_if_type(g, &fork, lookup.key, T_INT);
        look_up(g, variant, seen);
        variant.key = gen_else(g, &fork);
        look_up(g, variant, seen);
    } else if (ir_is_const(lookup.array.value) && ir_is_const(lookup.key)) {
        look_up_in_constant(g, lookup);
    } else if (type_is(lookup.key->type, T_INT) && type_is(likely, T_NUMBERED)) {
        variant.array.value = emit_check_type(g, lookup.array.value, type_of(likely.bits));
        look_up_in_list(g, variant);
    } else if (type_is(lookup.key->type, T_INT) && likely.bits & T_NUMBERED) {
        variant.array.value = gen_if_type(g, &fork, lookup.array.value, likely.bits & T_NUMBERED);
        look_up_in_list(g, variant);
        variant.array.value = gen_else(g, &fork);
        if (g->block && !(likely.bits & T_RECORD))
            variant.array.value = emit_check_type(g, variant.array.value, type_of(T_HASH));
        look_up_by_key(g, variant);
    } else if (type_is(lookup.key->type, T_STRING) && ir_is_const(lookup.key) && likely.shape) {
        look_up_literal(g, lookup, likely);
    } else {
        if (type_is(lookup.key->type, T_INT) && likely.bits == T_HASH)
            variant.array.value = emit_check_type(g, lookup.array.value, type_of(T_HASH));
        look_up_by_key(g, variant);
    }
}

/* The profile of the elements that were there. */
static ValueProfile seen_elements(const Gen *g)
{
    ValueProfile seen = *gen_seen_subject(g);
    seen.bits &= ~T_UNDEF;
    return seen;
}

static void use_as_value(Gen *g, const Place *element)
{
    ValueProfile seen = seen_elements(g);
    gen_finish(g, element ? gen_read_place(g, *element, &seen) : owned(emit_const(g, value_null())));
}

static void use_in_isset(Gen *g, const Place *element)
{
    ValueProfile seen = seen_elements(g);
    if (gen_insn(g)->mode == ISSET_SET)
        seen.bits = T_VALUE;
    gen_finish_isset(g, element ? gen_read_place(g, *element, &seen).value : emit_const(g, value_null()));
}

static void use_as_presence(Gen *g, const Place *element)
{
    gen_finish_intrinsic(g, owned(ir_bool(g->unit, element)));
}

void gen_finish_key_exists(Gen *g, Instr *array, Instr *key)
{
    look_up(g, (Lookup){owned(array), gen_normalize_key(g, key), true, use_as_presence}, gen_seen(g, AT_C));
}

static void read_string_offset(Gen *g, Lookup lookup)
{
    Instr *string = lookup.array.value;
    Instr *length = emit_field(g, FIELD_STRING_LENGTH, string, T_INT), *zero = emit_int(g, 0);
    if (ir_is_const(lookup.key) || gen_site(g)->flags & SITE_UNUSUAL)
        lookup.key = emit_select(g, emit_compare(g, CMP_LT, lookup.key, zero),
                                 emit2(g, IR_ADD_INT, length, lookup.key), lookup.key);
    else if (lookup.may_miss)
        emit_guard(g, emit_compare(g, CMP_GE, lookup.key, zero));
    expect_found(g, &lookup, emit_compare(g, CMP_BELOW, lookup.key, length));
    use_element(g, &lookup,
                (Place){.current = owned(gen_byte_string(g, emit2(g, IR_STRING_BYTE, string, lookup.key)))});
}

Instr *gen_byte_string(Gen *g, Instr *byte)
{
    return emit_full(g, IR_BYTE_STRING, (Type){T_STRING, .is_uncounted = true}, NO_EXTRA, ARGS(byte));
}

bool gen_get_dim(Gen *g)
{
    const Insn *insn = gen_insn(g);
    bool is_isset = insn->opcode == OP_ISSET_DIM, is_quiet = is_isset || insn->mode == ACCESS_QUIET;
    Held base = gen_read(g, AT_B, is_quiet);
    if (base.value && type_is(base.value->type, T_OBJECT))
        return gen_object_dim(g, base);
    Instr *key = gen_read_key(g, base.value && type_is(base.value->type, T_ARRAY));
    bool may_miss = gen_seen_subject(g)->bits & T_UNDEF;
    if (!base.value || !key || (may_miss && !is_quiet))
        return false;

    TypeFork fork;
    Lookup lookup = {base, gen_normalize_key(g, key), may_miss, is_isset ? use_in_isset : use_as_value};
    lookup.array.value = gen_if_type(g, &fork, base.value, T_ARRAY);
    look_up(g, lookup, gen_seen(g, AT_B));
    lookup.array.value = gen_else(g, &fork);
    if (!g->block)
        return true;
    bool is_offset = type_is(key->type, T_INT) && (is_isset || insn->mode != ACCESS_LIST);
    if (is_offset && (gen_seen(g, AT_B)->bits & T_STRING || type_is(lookup.array.value->type, T_STRING))) {
        lookup.array.value = gen_if_type(g, &fork, lookup.array.value, T_STRING);
        if (g->block)
            read_string_offset(g, lookup);
        lookup.array.value = gen_else(g, &fork);
    }
    if (!g->block)
        return true;
    if (type_is(lookup.array.value->type, T_UNDEF | T_NULL) && is_quiet)
        lookup.use(g, NULL);
    else if (!gen_object_dim(g, lookup.array))
        gen_exec(g);
    return true;
}
