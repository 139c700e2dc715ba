#include "hhir/gen/ops/arrays/elements.h"

MemoryData gen_vector_memory(size_t index)
{
    return memory_at(ALIAS_ELEMENT, offsetof(VectorArray, values) + index * sizeof(Value));
}

Place gen_element_place(Gen *g, Held array, Instr *base, MemoryData memory)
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
        return gen_element_place(g, array, array.value, gen_vector_memory((size_t)index->type.payload));
    Instr *base =
        emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Value)}), ARGS(array.value, index));
    return gen_element_place(g, array, base, gen_vector_memory(0));
}

Instr *gen_array_key(Gen *g, Instr *key)
{
    if (type_is(key->type, T_INT | T_STRING))
        return key;
    if (type_is(key->type, T_NUMBER))
        return gen_whole_number(g, key);
    if (!type_is(key->type, T_INT | T_STRING | T_BOOL))
        return NULL;
    Instr *number = emit_payload(g, key);
    if (!type_maybe(key->type, T_STRING))
        return number;
    return emit_assert_type(g, emit_select(g, emit_is_type(g, key, T_BOOL), number, key),
                            type_of(T_INT | T_STRING));
}

Instr *gen_read_key(Gen *g, bool is_for_array)
{
    Instr *key = gen_read(g, AT_C, false).value;
    if (key && is_for_array)
        return gen_array_key(g, key);
    return key && type_is(key->type, T_INT | T_STRING) ? key : NULL;
}

Instr *gen_normalize_key(Gen *g, Instr *key)
{
    if (!ir_is_const(key) || !type_is(key->type, T_STRING))
        return key;
    return emit_const(g, key_value(key_of_string(type_value(key->type).string)));
}

Instr *emit_find(Gen *g, Instr *array, Instr *key)
{
    HelperId helper = type_is(key->type, T_INT) ? HELPER_FIND_INT
                      : ir_is_const(key)        ? HELPER_FIND_NAME
                                                : HELPER_FIND_STRING;
    map_set_word(g->keys_looked_up, (uintptr_t)ir_root(key), key);
    return emit_helper(g, helper, type_of(T_POINTER), ARGS(array, key));
}

bool gen_keys_count_up(const Gen *g, const Instr *array, const Instr *key)
{
    const SiteProfile *site = gen_site(g);
    return type_is(array->type, T_HASH) && type_is(key->type, T_INT) && site_subject(site)->bits &&
           !(site_subject(site)->bits & T_UNDEF) && !(site->flags & SITE_SCATTERS);
}

/* To be used as the hash itself would be for its first bucket. */
static Instr *emit_bucket(Gen *g, Instr *hash, Instr *position)
{
    return emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Bucket)}), ARGS(hash, position));
}

Instr *gen_counted_position(Gen *g, Instr *hash, Instr *key)
{
    Instr *position = emit2(g, IR_SUB_INT, key, emit_field(g, FIELD_BUCKET_INTEGER, hash, T_INT));
    emit_guard(g, emit_compare(g, CMP_BELOW, position, emit_field(g, FIELD_HASH_USED, hash, T_INT)));
    Instr *bucket = emit_bucket(g, hash, position);
    emit_guard(g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_BUCKET_INTEGER, bucket, T_INT), key));
    emit_guard(g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_BUCKET_HASH, bucket, T_INT), emit_int(g, 0)));
    return position;
}

Place gen_bucket_element(Gen *g, Held hash, Instr *position)
{
    const ValueProfile *seen = gen_seen_subject(g);
    Place place =
        gen_place_in_memory(g, emit_bucket(g, hash.value, position),
                            memory_at(ALIAS_ELEMENT, offsetof(HashArray, buckets)), type_of(T_VARIABLE));
    TypeBits bits = seen->ways & SEEN_REF ? T_VALUE | T_REF : seen->bits;
    place.current.value = gen_narrow(g, place.current.value, bits, T_VALUE | T_REF);
    place.current.lender = hash.hold == HOLD_BORROWED ? hash.lender : LENDER_HEAP;
    return place;
}

Instr *gen_list_index(Gen *g, Instr *list, Instr *key)
{
    return type_is(list->type, T_PACKED)
               ? key
               : emit2(g, IR_SUB_INT, key, emit_field(g, FIELD_FIRST_KEY, list, T_INT));
}

Instr *emit_in_bounds(Gen *g, Instr *list, Instr *index)
{
    return emit_compare(g, CMP_BELOW, index, emit_field(g, FIELD_ARRAY_COUNT, list, T_INT));
}

Type gen_likely_array(const Instr *array, const ValueProfile *seen)
{
    Type likely = type_restrict(type_intersect(array->type, profile_type(seen)), T_ARRAY);
    return likely.bits ? likely : type_restrict(array->type, T_ARRAY);
}
