/* foreach over an array, by value. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"

bool gen_iter_init(Gen *g)
{
    Instr *subject = gen_insn(g)->mode ? NULL : gen_read(g, AT_B, false).value;
    if (!subject || !type_is(subject->type, T_ARRAY))
        return false;
    gen_finish(g, gen_read(g, AT_B, false));
    slot_set(g, gen_operand_slot(g, AT_A) + 1, owned(emit_int(g, 0)));
    return true;
}

bool gen_iter_free(Gen *g)
{
    gen_release_operands(g);
    return true;
}

static void leave_unless(Gen *g, Instr *has_element)
{
    Path next = gen_fork(g, emit1(g, IR_NOT, has_element), gen_jump_probability(g));
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);
}

static void take_element(Gen *g, Place element, Instr *position, Held key)
{
    Held value = gen_read_place(g, element, gen_seen_subject(g));
    if (!g->block)
        return;
    GenSlot loose_key = gen_loose(g, LOOSE_RESULT);
    slot_set(g, gen_operand_slot(g, AT_B) + 1, owned(emit2(g, IR_ADD_INT, position, emit_int(g, 1))));
    if (key.value)
        slot_set(g, loose_key, key);
    slot_set(g, gen_loose(g, LOOSE_KEPT), value);
    uint8_t guarded = g->guarded_results;
    gen_assign_result(g, AT_A, gen_loose(g, LOOSE_KEPT));
    if (key.value)
        gen_assign_result(g, AT_C, loose_key);
    g->guarded_results = guarded; /* for the other layouts' paths */
}

static Instr *numbered_key(Gen *g, Instr *list, Instr *position)
{
    return type_is(list->type, T_PACKED)
               ? position
               : emit2(g, IR_ADD_INT, position, emit_field(g, FIELD_FIRST_KEY, list, T_INT));
}

static Instr *record_key(Gen *g, Instr *record, Instr *position)
{
    Instr *shape = emit_field(g, FIELD_ARRAY_SHAPE, record, T_POINTER);
    Instr *entry =
        emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(String *)}), ARGS(shape, position));
    Instr *key = emit_field(g, FIELD_FIXED_POINTER,
                            emit_address(g, entry, ALIAS_FIXED, offsetof(Shape, keys)), T_POINTER);
    return emit_full(g, IR_PAYLOAD, (Type){T_STRING, .is_uncounted = true}, NO_EXTRA, ARGS(key));
}

static void step_vector(Gen *g, Held array, Instr *position)
{
    leave_unless(g,
                 emit_compare(g, CMP_BELOW, position, emit_field(g, FIELD_ARRAY_COUNT, array.value, T_INT)));
    Held key = {0};
    if (gen_has_operand(g, AT_C))
        key = owned(type_is(array.value->type, T_NUMBERED) ? numbered_key(g, array.value, position)
                                                           : record_key(g, array.value, position));
    take_element(g, gen_vector_element(g, array, position), position, key);
}

static void step_hash(Gen *g, Held array, Instr *position)
{
    position = emit2(g, IR_SKIP_HOLES, array.value, position);
    leave_unless(g, emit_compare(g, CMP_BELOW, position, emit_field(g, FIELD_HASH_USED, array.value, T_INT)));
    Instr *bucket =
        emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Bucket)}), ARGS(array.value, position));
    Place element = gen_place_in_memory(g, bucket, memory_at(ALIAS_ELEMENT, offsetof(HashArray, buckets)),
                                        type_of(T_VALUE | T_REF));
    element.current.lender = array.lender;
    Held key = {0};
    if (gen_has_operand(g, AT_C))
        key = borrowed(emit_full(g, IR_BUCKET_KEY, type_of(T_INT | T_STRING), NO_EXTRA, ARGS(bucket)),
                       array.lender);
    take_element(g, element, position, key);
}

static void step(Gen *g, Held array, Instr *position)
{
    TypeBits layouts = array.value->type.bits;
    if (!g->block)
        return;
    if (layouts == T_HASH) {
        step_hash(g, array, position);
    } else if (type_is(array.value->type, T_NUMBERED) || layouts == T_RECORD ||
               (!(layouts & T_HASH) && !gen_has_operand(g, AT_C))) {
        step_vector(g, array, position);
    } else {
        TypeFork fork;
        Held variant = array;
        variant.value = gen_if_type(g, &fork, array.value, layouts & T_HASH ? T_HASH : T_RECORD);
        step(g, variant, position);
        variant.value = gen_else(g, &fork);
        step(g, variant, position);
    }
}

bool gen_iter_next(Gen *g)
{
    GenSlot pair = gen_operand_slot(g, AT_B);
    const ValueProfile *seen = gen_seen(g, AT_B);
    if (!gen_prepare_result(g, AT_C))
        return false;
    if (seen->bits & T_OBJECT) {
        TypeFork fork;
        uint8_t guarded = g->guarded_results;
        gen_if_type(g, &fork, gen_narrow(g, slot_value(g, pair), seen->bits, T_OBJECT | T_ARRAY), T_OBJECT);
        if (g->block)
            gen_step_iterator(g);
        gen_else(g, &fork);
        g->guarded_results = guarded;
    }
    if (!g->block || !type_maybe(g->slots.items[pair].type, T_ARRAY))
        return !g->block;
    Type likely = gen_likely_array(slot_value(g, pair), seen);
    emit_check_type(g, slot_value(g, pair), type_of(likely.bits));
    Instr *position = emit_assert_type(g, slot_value(g, pair + 1), type_of(T_INT));
    step(g, slot_borrow(g, pair), position);
    return true;
}
