/* Making arrays, and reading and writing their elements. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"

enum { LARGEST_INLINE_ARRAY = 32, FIRST_SPARE_ELEMENTS = 3 };

/* What to do with an element that was looked for; `element` is NULL where it is missing. */
typedef void ElementUse(Gen *g, const Place *element);

typedef struct Lookup {
    Held array;
    Instr *key;
    bool may_miss;
    ElementUse *use;
} Lookup;

static MemoryData vector_element(size_t index)
{
    return memory_at(ALIAS_ELEMENT, offsetof(VectorArray, values) + index * sizeof(Value));
}

Instr *gen_gather(Gen *g, GenSlot first, uint32_t count, const Shape *shape)
{
    if (!count)
        return emit_const(g, value_array(array_empty()));
    Type type = shape ? type_of_record(shape) : type_of(T_PACKED);
    Instr *array = emit_full(g, IR_ALLOC_ARRAY, type, EXTRA(Array, count, shape), NO_ARGS);
    for (uint32_t i = 0; i < count; i++)
        emit_store(g, array, vector_element(i), slot_give_to_heap(g, first + (GenSlot)i));
    return array;
}

bool gen_can_gather(uint32_t count)
{
    return count <= LARGEST_INLINE_ARRAY;
}

bool gen_new_array(Gen *g)
{
    const Insn *insn = gen_insn(g);
    const Shape *shape = insn->opcode == OP_NEW_RECORD ? gen_constant_operand(g, AT_D).pointer : NULL;
    if (gen_can_gather(insn->c))
        gen_finish(g, owned(gen_gather(g, gen_operand_slot(g, AT_B), insn->c, shape)));
    else
        gen_exec_leaf(g);
    return true;
}

/* Whether the first element that the literal gets has a computed name, which a list would be converted for.
 */
static bool starts_with_computed_name(const Gen *g)
{
    enum { FARTHEST = 16 };
    const Insn *insn = gen_insn(g), *end = g->frame->decl->code + g->frame->decl->code_length;
    for (const Insn *next = insn + 1; next < end && next < insn + FARTHEST; next++) {
        if (next->opcode == OP_ADD_ELEMENT && operand_index(next->b) == operand_index(insn->a))
            return gen_site(g)[next - insn].operands[AT_C].bits == T_STRING;
    }
    return false;
}

bool gen_empty_array(Gen *g)
{
    Instr *room = emit_int(g, gen_insn(g)->b);
    gen_finish(g, owned(!gen_insn(g)->b ? emit_const(g, value_array(array_empty()))
                        : starts_with_computed_name(g)
                            ? emit_helper(g, HELPER_NEW_HASH, type_of(T_HASH), ARGS(room))
                            : emit_helper(g, HELPER_NEW_ARRAY, type_of(T_PACKED), ARGS(room))));
    return true;
}

static Place place_of_element(Gen *g, Held array, Instr *base, MemoryData memory)
{
    Type type = type_of(T_VALUE | T_REF);
    if (array.value->type.is_uncounted)
        type = (Type){T_SCALAR | T_ARRAY, .is_uncounted = true};
    Place place = gen_place_in_memory(g, base, memory, type);
    place.current.lender = array.hold == HOLD_BORROWED ? array.lender : LENDER_HEAP;
    return place;
}

Place gen_vector_element(Gen *g, Held array, Instr *index)
{
    if (ir_is_const(index) && (uint64_t)index->type.payload < UINT16_MAX)
        return place_of_element(g, array, array.value, vector_element((size_t)index->type.payload));
    Instr *base =
        emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Value)}), ARGS(array.value, index));
    return place_of_element(g, array, base, vector_element(0));
}

/* NULL unless it is an INT or a STRING, or a boolean that counts as one. */
static Instr *read_key(Gen *g)
{
    Instr *key = gen_read(g, AT_C, false).value;
    if (!key || !type_maybe(key->type, T_BOOL) || gen_seen(g, AT_B)->bits & ~T_ARRAY ||
        gen_insn(g)->opcode == OP_ADD_ELEMENT)
        return key && type_is(key->type, T_INT | T_STRING) ? key : NULL;
    Instr *base = gen_read(g, AT_B, true).value;
    if (!base || !type_is(base->type, T_ARRAY) || !type_is(key->type, T_INT | T_STRING | T_BOOL))
        return NULL;
    Instr *number = emit_payload(g, key);
    if (!type_maybe(key->type, T_STRING))
        return number;
    return emit_assert_type(g, emit_select(g, emit_is_type(g, key, T_BOOL), number, key),
                            type_of(T_INT | T_STRING));
}

/* An integer-like literal is an integer key. */
static Instr *normalize_key(Gen *g, Instr *key)
{
    if (!ir_is_const(key) || !type_is(key->type, T_STRING))
        return key;
    return emit_const(g, key_value(key_of_string(type_value(key->type).string)));
}

static Instr *emit_find(Gen *g, Instr *array, Instr *key)
{
    HelperId helper = type_is(key->type, T_INT) ? HELPER_FIND_INT
                      : ir_is_const(key)        ? HELPER_FIND_NAME
                                                : HELPER_FIND_STRING;
    map_set_word(g->keys_looked_up, (uintptr_t)ir_root(key), key);
    return emit_helper(g, helper, type_of(T_POINTER), ARGS(array, key));
}

static Instr *emit_in_bounds(Gen *g, Instr *list, Instr *index)
{
    return emit_compare(g, CMP_BELOW, index, emit_field(g, FIELD_ARRAY_COUNT, list, T_INT));
}

/* Goes on where the element is there, having dealt with its being missing. */
static void expect_found(Gen *g, const Lookup *lookup, Instr *is_found)
{
    if (!lookup->may_miss) {
        emit_guard(g, is_found);
        return;
    }
    Path found = gen_fork(g, emit1(g, IR_NOT, is_found), gen_site(g)->subject.bits == T_UNDEF ? 0.9 : 0.4);
    if (g->block)
        lookup->use(g, NULL);
    gen_resume(g, found);
}

static void use_element(Gen *g, const Lookup *lookup, Place element)
{
    if (g->block)
        lookup->use(g, &element);
}

static void look_up_by_helper(Gen *g, Lookup lookup)
{
    if (!g->block)
        return;
    Instr *address = emit_find(g, lookup.array.value, lookup.key);
    expect_found(g, &lookup, emit_nonzero(g, address));
    use_element(g, &lookup, place_of_element(g, lookup.array, address, memory_at(ALIAS_ELEMENT, 0)));
}

static void look_up_in_list(Gen *g, Lookup lookup)
{
    if (!g->block)
        return;
    expect_found(g, &lookup, emit_in_bounds(g, lookup.array.value, lookup.key));
    use_element(g, &lookup, gen_vector_element(g, lookup.array, lookup.key));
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

Type gen_likely_array(const Instr *array, const ValueProfile *seen)
{
    Type likely = type_restrict(type_intersect(array->type, profile_type(seen)), T_ARRAY);
    return likely.bits ? likely : type_restrict(array->type, T_ARRAY);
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
    look_up_by_helper(g, lookup);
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
    } else if (type_is(lookup.key->type, T_INT) && likely.bits == T_PACKED) {
        variant.array.value = emit_check_type(g, lookup.array.value, type_of(T_PACKED));
        look_up_in_list(g, variant);
    } else if (type_is(lookup.key->type, T_INT) && likely.bits & T_PACKED) {
        variant.array.value = gen_if_type(g, &fork, lookup.array.value, T_PACKED);
        look_up_in_list(g, variant);
        variant.array.value = gen_else(g, &fork);
        if (g->block && !(likely.bits & T_RECORD))
            variant.array.value = emit_check_type(g, variant.array.value, type_of(T_HASH));
        look_up_by_helper(g, variant);
    } else if (type_is(lookup.key->type, T_STRING) && ir_is_const(lookup.key) && likely.shape) {
        look_up_literal(g, lookup, likely);
    } else {
        if (type_is(lookup.key->type, T_INT) && likely.bits == T_HASH)
            variant.array.value = emit_check_type(g, lookup.array.value, type_of(T_HASH));
        look_up_by_helper(g, variant);
    }
}

/* The profile of the elements that were there. */
static ValueProfile seen_elements(const Gen *g)
{
    ValueProfile seen = gen_site(g)->subject;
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
    look_up(g, (Lookup){owned(array), normalize_key(g, key), true, use_as_presence}, gen_seen(g, AT_C));
}

static void read_string_offset(Gen *g, Lookup lookup)
{
    Instr *string = lookup.array.value;
    if (ir_is_const(lookup.key) && lookup.key->type.payload < 0)
        lookup.key = emit2(g, IR_ADD_INT, emit_field(g, FIELD_STRING_LENGTH, string, T_INT), lookup.key);
    emit_guard(g, emit_compare(g, lookup.may_miss ? CMP_GE : CMP_BELOW, lookup.key,
                               lookup.may_miss ? emit_int(g, 0)
                                               : emit_field(g, FIELD_STRING_LENGTH, string, T_INT)));
    if (lookup.may_miss)
        expect_found(
            g, &lookup,
            emit_compare(g, CMP_BELOW, lookup.key, emit_field(g, FIELD_STRING_LENGTH, string, T_INT)));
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
    Instr *key = read_key(g);
    bool may_miss = gen_site(g)->subject.bits & T_UNDEF;
    if (!base.value || !key || (may_miss && !is_quiet))
        return false;

    TypeFork fork;
    Lookup lookup = {base, normalize_key(g, key), may_miss, is_isset ? use_in_isset : use_as_value};
    lookup.array.value = gen_if_type(g, &fork, base.value, T_ARRAY);
    look_up(g, lookup, gen_seen(g, AT_B));
    lookup.array.value = gen_else(g, &fork);
    if (!g->block)
        return true;
    bool is_offset = type_is(key->type, T_INT) && (is_isset || insn->mode != ACCESS_LIST) &&
                     (ir_is_const(key) || !(gen_site(g)->flags & SITE_UNUSUAL));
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
    else if (!gen_object_dim(g, lookup.array, key))
        gen_exec(g);
    return true;
}

static Instr *own_array(Gen *g, Place *base)
{
    gen_prepare_change(g, base);
    Type type = {base->current.value->type.bits, .shape = base->current.value->type.shape};
    gen_replace_in_place(g, base, emit_full(g, IR_SEPARATE, type, NO_EXTRA, ARGS(base->current.value)));
    return base->current.value;
}

Place gen_extend(Gen *g, Place base, const Shape *shape)
{
    Instr *old = base.current.value;
    Instr *count = shape ? emit_int(g, shape->count - 1) : emit_field(g, FIELD_ARRAY_COUNT, old, T_INT);
    Type type = shape ? type_of_record(shape) : type_of(T_PACKED);
    gen_prepare_change(g, &base);
    bool is_first = ir_is_const(old) && !type_value(old->type).array->count;
    Instr *array =
        is_first ? emit_full(g, IR_ALLOC_ARRAY, type, EXTRA(Array, 1, shape, FIRST_SPARE_ELEMENTS), NO_ARGS)
                 : emit_full(g, IR_EXTEND, type, NO_EXTRA, ARGS(old));
    gen_replace_in_place(g, &base, array);
    Place element = gen_vector_element(g, owned(array), count);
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
    if (likely.bits != T_PACKED) {
        element.base = emit_helper(g, HELPER_SLOT_NEXT, type_of(T_POINTER), ARGS(address_of_array(g, &base)));
        emit_guard(g, emit_nonzero(g, element.base));
        return element;
    }
    base.current.value = emit_check_type(g, base.current.value, type_of(T_PACKED));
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
    const ValueProfile *seen = &gen_site(g)->subject;
    TypeBits bits = seen->bits & ~T_UNDEF;
    Instr *number = NULL;
    if (bits && !(bits & ~(T_NUMBER | T_BOOL)) && !(seen->ways & SEEN_REF))
        number = emit_check_type(g, gen_vector_element(g, base.current, index).current.value, type_of(bits));
    Place element = gen_vector_element(g, owned(own_array(g, &base)), index);
    if (number)
        element.current = owned(number);
    return element;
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
    return place_of_element(g, array, address, memory_at(ALIAS_ELEMENT, 0));
}

Place gen_existing_element(Gen *g, Place base, Instr *key, Type likely)
{
    int32_t index = index_in_record(key, likely);
    if (index != SHAPE_NO_INDEX) {
        base.current.value =
            emit_check_type(g, base.current.value, type_of_record(low_address(likely.shape)));
        return own_vector_element(g, base, emit_int(g, index));
    }
    if (type_is(key->type, T_INT) && likely.bits == T_PACKED) {
        base.current.value = emit_check_type(g, base.current.value, type_of(T_PACKED));
        emit_guard(g, emit_in_bounds(g, base.current.value, key));
        return own_vector_element(g, base, key);
    }
    if (type_is(key->type, T_INT) && likely.bits == T_HASH)
        base.current.value = emit_check_type(g, base.current.value, type_of(T_HASH));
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
static void write_to_list(Gen *g, Place base, Instr *index, ValueProfile seen)
{
    Instr *list = base.current.value = emit_check_type(g, base.current.value, type_of(T_PACKED));
    bool has_replaced = gen_site(g)->subject.bits & ~T_UNDEF;
    Path beyond = gen_fork(g, emit_in_bounds(g, list, index), has_replaced ? 0.6 : 0.01);
    if (g->block)
        use_for_write(g, gen_existing_element(g, base, index, list->type), seen);
    gen_resume(g, beyond);
    Path with_gap =
        gen_fork(g, emit_compare(g, CMP_EQ, index, emit_field(g, FIELD_ARRAY_COUNT, list, T_INT)), 0.95);
    if (g->block)
        use_for_write(g, gen_extend(g, base, NULL), seen);
    gen_resume(g, with_gap);
    if (g->block)
        use_for_write(g, element_made_if_missing(g, base, index, list->type), seen);
}

/* Whether a plain lookup is likely to find the element, at the price of a few instructions or of none. */
static bool is_cheap_to_find(const Gen *g, Instr *key, Type likely)
{
    bool has_replaced = gen_site(g)->subject.bits & ~T_UNDEF;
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
    if (g->block)
        use_for_write(g, element_made_if_missing(g, base, key, likely), seen);
}

/* Until the element is assigned, all that was done to the array can be done again after an exit. */
static void write_element(Gen *g, Place base, Instr *key, Type likely)
{
    ValueProfile seen = gen_site(g)->subject;
    bool adds = may_add_element(gen_insn(g)) &&
                (seen.bits & T_UNDEF || !seen.bits || ir_is_const(base.current.value));
    seen.bits = (TypeBits)((seen.bits & ~T_UNDEF) | (adds ? T_NULL : 0));
    if (!key)
        use_for_write(g, append_element(g, base, likely), seen);
    else if (!adds)
        use_for_write(g, gen_existing_element(g, base, key, likely), seen);
    else if (type_is(key->type, T_INT) && likely.bits == T_PACKED)
        write_to_list(g, base, key, seen);
    else if (is_cheap_to_find(g, key, likely))
        write_after_lookup(g, base, key, likely, seen);
    else
        use_for_write(g, element_made_if_missing(g, base, key, likely), seen);
}

static bool write_string_offset(Gen *g, Instr *index, Held value)
{
    Place base;
    if (!index || !type_is(index->type, T_INT) || !value.value || !type_is(value.value->type, T_STRING) ||
        gen_site(g)->subject.bits != T_STRING || gen_site(g)->flags & SITE_UNUSUAL ||
        gen_has_operand(g, AT_A) || !gen_place(g, AT_B, TO_ASSIGN, &base) ||
        !type_is(base.current.value->type, T_STRING) || (!base.base && insn_consumes(gen_insn(g), AT_B)))
        return false;
    Instr *string = base.current.value;
    emit_guard(g, emit_compare(g, CMP_BELOW, index, emit_field(g, FIELD_STRING_LENGTH, string, T_INT)));
    emit_guard(
        g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_STRING_LENGTH, value.value, T_INT), emit_int(g, 1)));
    Instr *byte = emit2(g, IR_STRING_BYTE, value.value, emit_int(g, 0));
    gen_prepare_change(g, &base);
    gen_replace_in_place(g, &base,
                         emit_helper(g, HELPER_SET_BYTE, type_of(T_STRING), ARGS(string, index, byte)));
    gen_finish_changing(g, base);
    return true;
}

static void write_with_any_key(Gen *g, Place base, Instr *key, Type likely)
{
    TypeFork fork;
    if (!g->block)
        return;
    if (!key || type_has_one_tag(key->type)) {
        write_element(g, base, key, likely);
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
    bool has_usable_key = key ? type_is(key->type, T_INT | T_STRING) : !gen_has_operand(g, AT_C);
    bool may_miss = !key || gen_site(g)->subject.bits & T_UNDEF;
    Place base;
    if (gen_seen(g, AT_B)->bits == T_STRING)
        return write_string_offset(g, key, value);
    if (gen_seen(g, AT_B)->bits == T_OBJECT) {
        return has_usable_key && insn->opcode != OP_SET_DIM_OP && gen_raw_place(g, AT_B, &base) &&
               gen_object_dim(g, gen_read_place(g, base, gen_seen(g, AT_B)), key);
    }
    if (!has_usable_key || (may_miss && !may_add_element(insn)) ||
        (insn->opcode == OP_SET_DIM && !value.value) || !gen_place(g, AT_B, TO_CHANGE_ARRAY, &base) ||
        (!base.base && insn_consumes(insn, AT_B)) ||
        !type_is(base.current.value->type, T_ARRAY | (may_add_element(insn) ? T_UNDEF | T_NULL : 0)))
        return false;

    if (value.value)
        slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    key = key ? normalize_key(g, key) : NULL;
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
    Instr *key = gen_has_operand(g, AT_C) ? read_key(g) : NULL;
    Held value = insn->mode ? (Held){0} : gen_read(g, AT_D, false);
    Place base;
    if (!value.value || (gen_has_operand(g, AT_C) && !(key && type_has_one_tag(key->type))) ||
        !gen_raw_place(g, AT_B, &base) || base.base)
        return false;
    base.current.value = emit_assert_type(g, base.current.value, type_of(T_ARRAY));
    slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    Type likely = gen_likely_array(base.current.value, gen_seen(g, AT_B));
    Place element = key ? element_made_if_missing(g, base, normalize_key(g, key), likely)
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
