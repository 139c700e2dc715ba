/* foreach over an object, and over an array by reference. */
#include "hhir/gen/gen.h"

#include "vm/interp/generator/state.h"
#include "vm/object/user_iterator.h"

/* An Iterator is the state of the object in the loop's slot, and lies before that object. */
static size_t in_iterator(size_t offset)
{
    return offset - align_up(sizeof(Iterator), 16);
}

static Instr *iterator_holder(Gen *g)
{
    return slot_value(g, gen_operand_slot(g, AT_B));
}

static Instr *iterator_address(Gen *g)
{
    return emit_address(g, iterator_holder(g), ALIAS_FIXED, in_iterator(0));
}

static Instr *iterator_pointer(Gen *g, size_t offset)
{
    Instr *address = emit_address(g, iterator_holder(g), ALIAS_FIXED, in_iterator(offset));
    return emit_field(g, FIELD_FIXED_POINTER, address, T_POINTER);
}

static Instr *emit_has_ops(Gen *g, const IteratorOps *ops)
{
    return emit_compare(g, CMP_EQ, iterator_pointer(g, offsetof(Iterator, ops)), ir_pointer(g->unit, ops));
}

/* The value is in LOOSE_KEPT, and any key in LOOSE_RESULT. */
static void assign_element(Gen *g)
{
    gen_assign_result(g, AT_A, gen_loose(g, LOOSE_KEPT));
    if (gen_has_operand(g, AT_C))
        gen_assign_result(g, AT_C, gen_loose(g, LOOSE_RESULT));
}

static Instr *key_address(Gen *g)
{
    return gen_has_operand(g, AT_C) ? slot_address(g, gen_loose(g, LOOSE_RESULT)) : ir_pointer(g->unit, NULL);
}

/* `status` is a fourth argument, or NULL. */
static void step_by_helper(Gen *g, HelperId step, Instr *status)
{
    GenSlot value = gen_loose(g, LOOSE_KEPT);
    Instr *args[] = {iterator_address(g), slot_address(g, value), key_address(g), status};
    Instr *has_element = emit_running_helper(g, step, type_of(T_BOOL), args, status ? 4 : 3);
    Path next = gen_fork(g, emit1(g, IR_NOT, has_element), gen_jump_probability(g));
    gen_after_call(g, has_element);
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);
    slot_set_home(g, value, type_of(T_VALUE));
    if (gen_has_operand(g, AT_C))
        slot_set_home(g, gen_loose(g, LOOSE_RESULT), type_of(T_VALUE));
    assign_element(g);
}

/* A generator that rests at a plain yield is resumed by a call of its region, as in generator_iterator_step.
 */

static Held yielded(Gen *g, Instr *generator, size_t offset)
{
    Instr *value = emit_load(g, generator, memory_at(ALIAS_PROPERTY, offset), type_of(T_VALUE | T_REF));
    return borrowed(emit_full(g, IR_UNBOX, type_of(T_VALUE), NO_EXTRA, ARGS(value)), LENDER_HEAP);
}

static void resume(Gen *g, Instr *generator, Instr *point, Instr *code)
{
    Instr *frame = emit_field(g, FIELD_GENERATOR_FRAME, generator, T_POINTER), *zero = emit_int(g, 0);
    emit_store_field(g, FIELD_GENERATOR_IS_AT_FIRST_YIELD, generator, zero);
    emit_store_field(g, FIELD_GENERATOR_IS_RUNNING, generator, emit_int(g, true));
    emit_store_field(g, FIELD_GENERATOR_RESUMPTION, generator, zero);
    emit_store_field(g, FIELD_GENERATOR_DRIVER, generator, generator);
    emit_store_field(g, FIELD_FRAME_PC, frame, zero);
    Instr *status = emit_call(g, IR_RESUME, type_of(0), NO_EXTRA,
                              ARGS(code, frame, emit_field(g, FIELD_ENTRY_OFFSET, point, T_INT)));
    status->exits_on_throw = false;
    Path other = gen_fork(g, emit_compare(g, CMP_EQ, status, emit_int(g, FRAME_SUSPENDED)),
                          1 - gen_jump_probability(g));
    gen_fork_again(g, emit_nonzero(g, emit_field(g, FIELD_GENERATOR_RESUMPTION, generator, T_POINTER)), 0.98,
                   &other);
    emit_store_field(g, FIELD_GENERATOR_IS_RUNNING, generator, zero);
    slot_set(g, gen_loose(g, LOOSE_KEPT), yielded(g, generator, offsetof(Generator, value)));
    if (gen_has_operand(g, AT_C))
        slot_set(g, gen_loose(g, LOOSE_RESULT), yielded(g, generator, offsetof(Generator, key)));
    assign_element(g);
    gen_resume(g, other);
    step_by_helper(g, HELPER_FINISH_RESUMING, status);
}

static void step_generator(Gen *g)
{
    emit_guard(g, emit_has_ops(g, &generator_iterator_ops));
    Instr *generator = emit_address(g, iterator_pointer(g, offsetof(Iterator, subject)), ALIAS_PROPERTY,
                                    -align_up(sizeof(Generator), 16));
    Instr *point = emit_field(g, FIELD_GENERATOR_RESUMPTION, generator, T_POINTER);
    Path other = gen_fork(g, emit_nonzero(g, point), 0.8);
    Instr *index = emit_field(g, FIELD_ITERATOR_INDEX, iterator_address(g), T_INT);
    gen_fork_again(g, emit_compare(g, CMP_GE, index, emit_int(g, 0)), 0.98, &other);
    gen_fork_again(g, emit_nonzero(g, emit_field(g, FIELD_ENTRY_IS_OPTIMIZED, point, T_INT)), 0.98, &other);
    Instr *code = emit_field(g, FIELD_ENTRY_CODE, point, T_POINTER);
    gen_fork_again(g, emit_nonzero(g, code), 0.98, &other);
    resume(g, generator, point, code);
    gen_resume(g, other);
    step_by_helper(g, HELPER_STEP_GENERATOR, NULL);
}

/* A step of an iterator written in PHP is a chain of calls: next, valid, current, and perhaps key. */

static Instr *iterated_object(Gen *g)
{
    return emit_full(g, IR_PAYLOAD, type_of(T_OBJECT), NO_EXTRA,
                     ARGS(iterator_pointer(g, offsetof(Iterator, subject))));
}

static void call_method(Gen *g, SpecialMethod which, Sequel *sequel)
{
    const Class *cls = target_single(gen_seen_targets(g));
    if (!g->block)
        return;
    Held receiver = borrowed(emit_assert_type(g, iterated_object(g), type_of_class(cls, true)),
                             gen_operand_slot(g, AT_B));
    gen_implicit_call(g, (ImplicitCall){cls->special[which], receiver, .sequel = sequel});
}

static MemoryData held_by_iterator(void)
{
    return memory_at(ALIAS_PROPERTY, in_iterator(offsetof(Iterator, held)));
}

static void after_key(Gen *g)
{
    Instr *value = emit_load(g, iterator_holder(g), held_by_iterator(), type_of(T_VALUE));
    slot_set(g, gen_loose(g, LOOSE_KEPT), borrowed(value, LENDER_HEAP));
    assign_element(g);
}

static void after_current(Gen *g)
{
    Instr *current = slot_give_to_heap(g, gen_loose(g, LOOSE_RESULT));
    emit_store(g, iterator_holder(g), held_by_iterator(), current);
    if (gen_has_operand(g, AT_C)) {
        call_method(g, METHOD_KEY, after_key);
    } else {
        slot_set(g, gen_loose(g, LOOSE_KEPT), borrowed(current, LENDER_HEAP));
        assign_element(g);
    }
}

static void after_valid(Gen *g)
{
    Path next = gen_fork(g, emit1(g, IR_NOT, gen_take_truth_of_result(g)), gen_jump_probability(g));
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);
    call_method(g, METHOD_CURRENT, after_current);
}

static void after_next(Gen *g)
{
    slot_release(g, gen_loose(g, LOOSE_RESULT));
    call_method(g, METHOD_VALID, after_valid);
}

static void release_current(Gen *g)
{
    GenSlot old = gen_loose(g, LOOSE_OLD);
    slot_set(g, old, owned(emit_load(g, iterator_holder(g), held_by_iterator(), type_of(T_VALUE | T_UNDEF))));
    emit_store(g, iterator_holder(g), held_by_iterator(), g->undef);
    slot_release(g, old);
}

static bool has_plain_methods(const Class *cls)
{
    for (SpecialMethod which = METHOD_VALID; cls && which <= METHOD_NEXT; which++) {
        if (cls->special[which]->flags & CALLEE_UNUSUAL_FLAGS)
            return false;
    }
    return cls;
}

static void step_user_iterator(Gen *g, const Class *cls)
{
    emit_guard(g, emit_has_ops(g, &user_iterator_ops));
    emit_check_type(g, iterated_object(g), type_of_class(cls, true));
    Instr *index = emit_field(g, FIELD_ITERATOR_INDEX, iterator_address(g), T_INT);
    Path first_step =
        gen_fork(g, emit_compare(g, CMP_GE, index, emit_int(g, 0)), 1 - gen_jump_probability(g));
    release_current(g);
    call_method(g, METHOD_NEXT, after_next);
    gen_resume(g, first_step);
    step_by_helper(g, HELPER_STEP_ITERATOR, NULL);
}

void gen_step_iterator(Gen *g)
{
    const Class *cls = target_single(gen_seen_targets(g));
    if (!(gen_site(g)->flags & SITE_UNUSUAL)) {
        step_generator(g);
    } else if (cls && cls->flags & CLASS_ITERATOR && !cls->native && has_plain_methods(cls)) {
        step_user_iterator(g, cls);
    } else {
        step_by_helper(g, HELPER_STEP_ITERATOR, NULL);
    }
}

bool gen_iter_next_ref(Gen *g)
{
    GenSlot pair = gen_operand_slot(g, AT_B);
    const ValueProfile *seen = gen_seen(g, AT_B);
    if (seen->bits & ~T_ARRAY || seen->ways & SEEN_PLAIN || !gen_prepare_result(g, AT_C))
        return false;
    Instr *ref = emit_check_type(g, slot_value(g, pair), type_of(T_REF));
    emit_check_type(g, emit_load(g, ref, memory_at(ALIAS_REF, offsetof(Ref, value)), type_of(T_VALUE)),
                    type_of(T_ARRAY));
    slots_secure(g, T_ANY);
    Instr *element = emit_helper(g, HELPER_NEXT_REFERENCE, type_of(T_POINTER),
                                 ARGS(slot_value(g, pair + 1), ref, key_address(g)));
    Path next =
        gen_fork(g, emit_compare(g, CMP_EQ, element, ir_pointer(g->unit, NULL)), gen_jump_probability(g));
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);
    slot_set(g, gen_loose(g, LOOSE_KEPT),
             owned(emit_full(g, IR_PAYLOAD, type_of(T_REF), NO_EXTRA, ARGS(element))));
    if (gen_has_operand(g, AT_C))
        slot_set_home(g, gen_loose(g, LOOSE_RESULT), type_of(T_INT | T_STRING));
    assign_element(g);
    return true;
}
