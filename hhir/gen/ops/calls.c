/* Calls: real ones, inlined ones, and the split between them. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"
#include "vm/builtin/call.h"
#include "vm/interp/call.h"
#include "vm/object/call/trampoline.h"
#include "vm/object/closure.h"

static GenSlot first_argument(const Gen *g)
{
    return gen_operand_slot(g, AT_B) + 2;
}

static void unbox_result(Gen *g)
{
    GenSlot result = gen_loose(g, LOOSE_RESULT), kept = gen_loose(g, LOOSE_KEPT);
    if (!type_maybe(g->slots.items[result].type, T_REF))
        return;
    Instr *value = emit_full(g, IR_UNBOX, type_of(T_VALUE), NO_EXTRA, ARGS(slot_value(g, result)));
    emit1(g, IR_RETAIN, value);
    slot_set(g, kept, owned(value));
    slot_release(g, result);
    slot_move(g, kept, result);
}

void gen_finish_call(Gen *g)
{
    GenSlot pair = gen_operand_slot(g, AT_B), result = gen_loose(g, LOOSE_RESULT);
    if (!insn_has_callee(gen_insn(g))) {
        gen_release_operands(g);
        gen_assign_result(g, AT_A, result);
        return;
    }
    if (gen_insn(g)->mode == CALL_CONSTRUCT) {
        slot_release(g, result);
        slot_move(g, pair + 1, result);
    }
    for (GenSlot slot = pair + 2; slot < pair + 2 + (GenSlot)gen_insn(g)->c; slot++)
        slot_release(g, slot);
    slot_release(g, pair + 1);
    slot_clear(g, pair);
    if (gen_insn(g)->mode != CALL_KEEP_REF)
        unbox_result(g);
    gen_assign_result(g, AT_A, result);
}

/* Where a call's context and arguments are, and what follows it. */
typedef struct CallSlots {
    Held context;
    GenSlot first;
    uint32_t argc;
    Sequel *sequel;
    const uint32_t *positions; /* with names: the parameter of each */
    bool is_spread;            /* the first slot holds a list of them all */
    MagicGuard guard;
} CallSlots;

static CallSlots slots_of_call(Gen *g)
{
    return (CallSlots){slot_borrow(g, first_argument(g) - 1), first_argument(g), gen_insn(g)->c,
                       gen_finish_call};
}

/* The pair's second slot as a CallContext. */
static Instr *context_word(Gen *g, Instr *context)
{
    if (type_is(context->type, T_OBJECT))
        return context;
    Instr *word = emit_payload(g, context);
    word =
        emit_select(g, emit_is_type(g, context, T_POINTER), emit2(g, IR_OR_INT, word, emit_int(g, 1)), word);
    return emit_select(g, emit_is_type(g, context, T_NULL), emit_int(g, 0), word);
}

Type gen_result_type(const Func *callee)
{
    const FuncDecl *decl = callee->decl;
    if (decl->flags & FUNC_GENERATOR)
        return type_of_class(class_Generator(), true);
    if (decl->flags & FUNC_RETURNS_REF)
        return type_of(T_VALUE | T_REF);
    /* A trampoline stands for __call, whatever that declares. */
    return decl->flags & FUNC_TRAMPOLINE || !func_keeps_return_type(callee)
               ? type_of(T_VALUE)
               : gen_hint_type(&decl->return_type, callee->scope);
}

static bool discards_result(const Gen *g)
{
    return insn_has_callee(gen_insn(g)) && call_mode_discards(gen_insn(g)->mode);
}

/* As argc_flags_of_call. */
static Instr *emit_argc(Gen *g, Instr *callee, uint32_t count)
{
    if (!discards_result(g))
        return emit_int(g, count);
    if (ir_is_const(callee))
        return emit_int(g, count | argc_flags_of_call(type_value(callee->type).pointer, gen_insn(g)->mode));
    Instr *heeds =
        emit2(g, IR_AND_INT, emit_field(g, FIELD_FUNC_FLAGS, callee, T_INT), emit_int(g, FUNC_HEEDS_DISCARD));
    return emit2(g, IR_OR_INT, heeds, emit_int(g, count));
}

static void call_for_real(Gen *g, Instr *callee, CallSlots call)
{
    uint32_t argc = call.argc;
    GenSlot first = call.first;
    if (region_has_seldom_call(g->frame->region, (BytecodeOffset){g->frame->pc}))
        emit_full(g, IR_COUNT_SELDOM, type_of(0), EXTRA(Owner, g->region->root->func), NO_ARGS);
    slots_secure(g, T_ANY);
    for (GenSlot slot = first; slot < first + (GenSlot)argc; slot++)
        slot_flush(g, slot);
    for (GenSlot slot = first; slot < first + (GenSlot)argc; slot++) {
        slot_clear(g, slot);
        g->slots.items[slot].home_is_clean = false; /* a builtin coerces its arguments where they lie */
    }
    Instr *args = slot_address(g, first);
    Instr *context = context_word(g, call.context.value);
    const Func *overridden = gen_signature(g, callee, 0);
    Type type = type_of(T_VALUE);
    if (ir_is_const(callee))
        type = gen_result_type(type_value(callee->type).pointer);
    else if (overridden && !(overridden->flags & FUNC_TENTATIVE_RETURN))
        type = gen_hint_type(&overridden->decl->return_type, overridden->scope);
    Instr *flagged = emit_argc(g, callee, argc);
    if (!ir_is_const(flagged) || flagged->type.payload & ARGC_DISCARDS)
        type = type_union(type, type_of(T_NULL));
    Instr *result = emit_call(g, IR_CALL, type, NO_EXTRA, ARGS(callee, context, args, flagged));
    gen_after_call(g, result);
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(result));
    call.sequel(g);
}

static void pass_arguments(Gen *g, GenSlot first, uint32_t argc)
{
    const FuncDecl *decl = g->frame->decl;
    for (uint32_t i = 0; i < MIN(argc, decl->param_count); i++)
        slot_move(g, first + (GenSlot)i, gen_slot(g, SLOT_FIRST_LOCAL + i));
    gen_bind_surplus(g, first + (GenSlot)decl->param_count, argc);
}

static void pass_by_position(Gen *g, Held context, CallSlots call)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < call.argc; i++)
        count = MAX(count, call.positions[i] + 1);
    gen_bind_frame(g, context, count);
    for (uint32_t i = 0; i < call.argc; i++)
        slot_move(g, call.first + (GenSlot)i, gen_slot(g, SLOT_FIRST_LOCAL + call.positions[i]));
}

static void pass_elements(Gen *g, GenSlot list, uint32_t argc)
{
    for (uint32_t i = 0; i < argc; i++) {
        Held element = gen_vector_element(g, slot_borrow(g, list), emit_int(g, i)).current;
        element.value = emit_assert_type(g, element.value, type_of(T_VALUE));
        slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL + i), element);
    }
    slot_release(g, list);
}

static void call_inline(Gen *g, RegionFrame *callee, CallSlots call)
{
    GenFrame *caller = g->frame;
    Held context = call.context;
    bool discards = discards_result(g);
    if (insn_has_callee(gen_insn(g)))
        slot_set(g, gen_operand_slot(g, AT_B), owned(ir_pointer(g->unit, callee->func)));
    gen_push_frame(g, callee);
    GenFrame *frame = g->frame;
    frame->sequel = call.sequel;
    frame->guard = call.guard;
    emit_full(g, IR_BEGIN_INLINE, type_of(0), (Extra){EXTRA_InlineFrame, frame->data}, NO_ARGS);
    if (call.positions) {
        pass_by_position(g, context, call);
    } else if (call.is_spread) {
        gen_bind_frame(g, context, call.argc);
        pass_elements(g, call.first, call.argc);
    } else {
        gen_bind_frame(g, context, call.argc);
        pass_arguments(g, call.first, call.argc);
    }
    if (discards)
        gen_note_discard(g);
    g->inlined_calls++;
    gen_body(g, 0);
    gen_drop_slots(g, frame);
    g->frame = caller;
}

/* Whether the arguments are references exactly where the callee wants them. */
static bool arguments_fit(const Gen *g, const Func *callee)
{
    for (uint32_t i = 0; i < gen_insn(g)->c; i++) {
        if (func_takes_by_ref(callee, i) &&
            !type_is(g->slots.items[first_argument(g) + (GenSlot)i].type, T_REF))
            return false;
    }
    return !call_may_warn(gen_insn(g), callee);
}

static RegionFrame *inlined_frame(Gen *g, Func *callee, uint32_t argc, bool is_proven)
{
    if (argc < callee->decl->required_count)
        return NULL;
    if (argc > callee->decl->param_count && !gen_can_gather(argc - callee->decl->param_count))
        return NULL;
    return region_callee(g->region, g->frame->region, (BytecodeOffset){g->frame->pc}, callee, is_proven);
}

static void call_proven(Gen *g, Func *callee, CallSlots call)
{
    RegionFrame *frame = inlined_frame(g, callee, call.argc, true);
    if (frame)
        call_inline(g, frame, call);
    else
        call_for_real(g, ir_pointer(g->unit, callee), call);
}

/* Does what the trampoline would: __call or __callStatic gets the name, and the arguments as a list. */
static void call_magic_method(Gen *g, const Func *trampoline)
{
    CallSlots call = slots_of_call(g);
    Instr *list = gen_gather(g, call.first, call.argc, NULL);
    call.first = gen_loose(g, LOOSE_VALUE);
    call.argc = 2;
    slot_set(g, call.first, owned(emit_const(g, value_string(trampoline->name))));
    slot_set(g, call.first + 1, owned(list));
    call_proven(g, trampoline_target(trampoline), call);
}

static bool call_known(Gen *g, Func *callee)
{
    if (!callee) {
        /* If an argument's destructor throws, the object counts as never constructed. */
        for (uint32_t i = 0; i < gen_insn(g)->c; i++)
            slot_release(g, first_argument(g) + (GenSlot)i);
        gen_finish_call(g);
        return true;
    }
    if (!arguments_fit(g, callee))
        return false;
    if (callee->decl->builtin && !func_is_observed(callee) &&
        (gen_intrinsic(g, callee) || gen_builtin_call(g, callee)))
        return true;
    if ((callee->decl->flags & (FUNC_TRAMPOLINE | FUNC_CLOSURE)) == FUNC_TRAMPOLINE &&
        gen_can_gather(gen_insn(g)->c))
        call_magic_method(g, callee);
    else
        call_proven(g, callee, slots_of_call(g));
    return true;
}

enum { MOST_COPIES_OF_SEQUEL = 2 };

/* Each return of an inlined method gets its own copy of the sequel, which may inline another. */
static RegionFrame *inlined_implicit_frame(Gen *g, ImplicitCall call)
{
    RegionFrame *frame = inlined_frame(g, call.method, call.argc, true);
    if (!frame || gen_insn(g)->opcode != OP_ITER_NEXT)
        return frame;
    uint32_t returns = 0;
    bitset_each(pc, frame->included)
        returns += call.method->decl->code[pc].opcode == OP_RETURN;
    return returns <= MOST_COPIES_OF_SEQUEL ? frame : NULL;
}

bool gen_will_inline(Gen *g, ImplicitCall call)
{
    return inlined_implicit_frame(g, call);
}

void gen_implicit_call(Gen *g, ImplicitCall call)
{
    CallSlots slots = {call.receiver, gen_loose(g, LOOSE_VALUE), call.argc, call.sequel, .guard = call.guard};
    RegionFrame *frame = inlined_implicit_frame(g, call);
    if (frame)
        call_inline(g, frame, slots);
    else
        call_for_real(g, ir_pointer(g->unit, call.method), slots);
}

static bool is_common_builtin(const Gen *g, const Func *target, uint32_t count)
{
    return target->decl->builtin && 4 * count >= target_total(gen_seen_targets(g)) &&
           arguments_fit(g, target);
}

/* Tests for the targets that are inlined or builtins, the most common first. */
static void split_by_target(Gen *g, Instr *callee)
{
    const TargetProfile *profile = gen_seen_targets(g);
    uint32_t left = target_total(profile), tried = 0;
    for (unsigned round = 0; round < PROFILE_MAX_TARGETS && g->block; round++) {
        unsigned best = (unsigned)__builtin_ctz(~tried);
        for (unsigned i = best + 1; i < PROFILE_MAX_TARGETS; i++)
            best = !(tried & 1U << i) && profile->counts[i] > profile->counts[best] ? i : best;
        tried |= 1U << best;
        Func *target = low_address(profile->targets[best]);
        RegionFrame *frame =
            target && arguments_fit(g, target) ? inlined_frame(g, target, gen_insn(g)->c, false) : NULL;
        if (!frame && !(target && is_common_builtin(g, target, profile->counts[best])))
            continue;
        Instr *is_target = emit_compare(g, CMP_EQ, callee, ir_pointer(g->unit, target));
        double share = (double)profile->counts[best] / MAX(left, 1);
        left -= MIN(left, profile->counts[best]);
        Path others = left ? gen_fork(g, is_target, share) : (Path){0};
        if (!left)
            emit_guard(g, is_target);
        if (g->block && frame)
            call_inline(g, frame, slots_of_call(g));
        else if (g->block)
            call_known(g, target);
        gen_resume(g, others);
    }
}

bool gen_call(Gen *g)
{
    Instr *callee = gen_callee(g, gen_operand_slot(g, AT_B));
    if (ir_is_const(callee))
        return call_known(g, (Func *)type_value(callee->type).pointer);
    split_by_target(g, callee);
    if (!g->block)
        return true;
    const Func *overridden = gen_signature(g, callee, gen_insn(g)->c);
    bool takes_references =
        overridden && overridden->flags & FUNC_HAS_REF_PARAMS && arguments_fit(g, overridden);
    if (gen_site(g)->flags & SITE_UNUSUAL && !takes_references) {
        gen_exec(g);
        return true;
    }
    gen_guard_callee_lacks(g, callee, CALLEE_UNUSUAL_FLAGS & ~(takes_references ? FUNC_HAS_REF_PARAMS : 0));
    call_for_real(g, callee, slots_of_call(g));
    return true;
}

static bool are_in_order(const uint32_t *positions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (positions[i] != i)
            return false;
    }
    return true;
}

bool gen_call_with_names(Gen *g)
{
    Instr *pointer = gen_callee(g, gen_operand_slot(g, AT_B));
    Func *callee = ir_is_const(pointer) ? (Func *)type_value(pointer->type).pointer : NULL;
    CallSlots call = slots_of_call(g);
    uint32_t positions[call.argc];
    if (!callee ||
        !arguments_find_positions(callee, gen_constant_operand(g, AT_D).array, call.argc, positions))
        return false;
    if (are_in_order(positions, call.argc))
        return call_known(g, callee);
    RegionFrame *frame = inlined_frame(g, callee, call.argc, true);
    call.positions = positions;
    if (frame)
        call_inline(g, frame, call);
    return frame;
}

/* Inlines a callee that has always had the same number of arguments. */
bool gen_call_with_array(Gen *g)
{
    Instr *pointer = gen_callee(g, gen_operand_slot(g, AT_B)), *list = slot_value(g, first_argument(g));
    Func *callee = ir_is_const(pointer) ? (Func *)type_value(pointer->type).pointer : NULL;
    if (!callee || callee->flags & CALLEE_UNUSUAL_FLAGS || !type_is(list->type, T_PACKED))
        return false;
    RegionFrame *frame = inlined_frame(g, callee, callee->decl->required_count, true);
    CallSlots call = slots_of_call(g);
    uint32_t counts = frame ? frame->profile->argument_counts & ~(1U << ARGC_DISCARDS_BIT) : 0;
    call.argc = (uint32_t)__builtin_ctz(counts | 1U << ARGC_OTHER_BIT);
    call.is_spread = true;
    if (!frame || counts != 1U << call.argc || call.argc < callee->decl->required_count ||
        call.argc > callee->decl->param_count)
        return false;
    emit_guard(
        g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_ARRAY_COUNT, list, T_INT), emit_int(g, call.argc)));
    for (uint32_t i = 0; i < call.argc; i++)
        emit_guard(
            g, emit_is_type(g, gen_vector_element(g, owned(list), emit_int(g, i)).current.value, T_VALUE));
    if (g->block)
        call_inline(g, frame, call);
    return true;
}
