/* Entering and leaving a function: its arguments, their types, and its result. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"
#include "vm/object/layout.h"

/* `context` is what the callee's pair holds, or for the outermost frame the CallContext as an INT. */
static Instr *context_as(Gen *g, Held context, Type type)
{
    if (!type_is(context.value->type, T_INT))
        return emit_assert_type(g, context.value, type);
    Instr *word =
        type_is(type, T_POINTER) ? emit2(g, IR_AND_INT, context.value, emit_int(g, ~1)) : context.value;
    return emit_full(g, IR_PAYLOAD, type, NO_EXTRA, ARGS(word));
}

static void bind_closure(Gen *g, Held context)
{
    const FuncDecl *decl = g->frame->decl;
    Instr *closure = context_as(g, context, type_of_class(class_Closure(), true));
    Instr *self = emit_load(g, closure, memory_at(ALIAS_FIXED, offsetof(Closure, context)),
                            type_of(T_OBJECT | T_POINTER | T_NULL));
    slot_set(g, gen_slot(g, SLOT_CONTEXT), borrowed(self, context.lender));
    slot_set(g, gen_slot(g, decl->closure_slot),
             owned(emit_full(g, IR_PAYLOAD, type_of(T_POINTER), NO_EXTRA, ARGS(closure))));
    for (uint32_t i = 0; i < decl->capture_count; i++) {
        MemoryData memory = memory_at(ALIAS_FIXED, offsetof(Closure, captures) + i * sizeof(Value));
        Instr *captured =
            emit_load(g, closure, memory, type_of(decl->capture_is_ref[i] ? T_REF : T_VALUE | T_UNDEF));
        slot_set(g, gen_slot(g, decl->closure_slot + 1 + i), borrowed(captured, context.lender));
    }
}

static void bind_context(Gen *g, Held context)
{
    const Func *func = g->frame->func;
    if (func->decl->flags & FUNC_CLOSURE)
        bind_closure(g, context);
    else if (func->scope && func->modifiers & MOD_STATIC)
        slot_set(g, gen_slot(g, SLOT_CONTEXT), owned(context_as(g, context, type_of(T_POINTER))));
    else if (func->scope)
        slot_set(g, gen_slot(g, SLOT_CONTEXT),
                 borrowed(context_as(g, context, type_of_class(func->scope, false)), context.lender));
    else
        slot_set(g, gen_slot(g, SLOT_CONTEXT), owned(emit_const(g, value_null())));
}

void gen_bind_frame(Gen *g, Held context, uint32_t argc)
{
    const FuncDecl *decl = g->frame->decl;
    bind_context(g, context);
    slot_set(g, gen_slot(g, SLOT_ARGUMENTS), owned(emit_int(g, argc)));
    if (decl->flags & FUNC_VARIADIC)
        slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL + decl->param_count),
                 owned(emit_const(g, value_array(array_empty()))));
}

void gen_bind_surplus(Gen *g, GenSlot first, uint32_t argc)
{
    const FuncDecl *decl = g->frame->decl;
    if (argc <= decl->param_count)
        return;
    slot_set(g, gen_slot(g, SLOT_ARGUMENTS), owned(gen_gather(g, first, argc - decl->param_count, NULL)));
    if (decl->flags & FUNC_VARIADIC)
        slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL + decl->param_count),
                 slot_borrow(g, gen_slot(g, SLOT_ARGUMENTS)));
}

void gen_start_body(Gen *g)
{
    Instr *poll = emit_full(g, IR_POLL_IS_QUIET, type_of(0), NO_EXTRA, NO_ARGS);
    emit1(g, IR_GUARD, poll)->state = gen_state(g, EXIT_POLL);
    gen_goto(g, 0);
}

/* Any beyond the parameters pass through the loose slots. */
static void load_arguments(Gen *g, Instr *args, uint32_t argc)
{
    const FuncDecl *decl = g->frame->decl;
    GenSlot surplus = gen_loose(g, LOOSE_VALUE);
    for (uint32_t i = 0; i < argc; i++) {
        bool is_declared = i < decl->param_count;
        /* A call with names may skip a parameter that has a default. */
        TypeBits bits = !is_declared ? T_VALUE | T_REF
                                     : (decl->params[i].flags & PARAM_BY_REF ? T_REF : T_VALUE) |
                                           (i >= decl->required_count ? T_UNDEF : 0);
        Instr *value = emit_load(g, args, memory_at(ALIAS_FIXED, i * sizeof(Value)), type_of(bits));
        slot_set(g,
                 is_declared ? gen_slot(g, SLOT_FIRST_LOCAL + i) : surplus + (GenSlot)(i - decl->param_count),
                 owned(value));
    }
    gen_bind_surplus(g, surplus, argc);
}

static void bind_any_arguments(Gen *g, Held context, Instr *args, Instr *argc)
{
    const FuncDecl *decl = g->frame->decl;
    Instr *slots = emit_address(g, g->area, ALIAS_HOME, 0);
    emit_helper(g, HELPER_BIND_ARGUMENTS, type_of(0), ARGS(ir_pointer(g->unit, decl), args, argc, slots));
    bind_context(g, context);
    slot_set_home(g, SLOT_ARGUMENTS, type_of(T_INT | T_ARRAY));
    for (uint32_t i = 0; i < decl->param_count + !!(decl->flags & FUNC_VARIADIC); i++)
        slot_set_home(g, gen_slot(g, SLOT_FIRST_LOCAL + i),
                      type_of(i < decl->param_count ? T_VARIABLE : T_ARRAY));
    if (decl->flags & FUNC_HEEDS_DISCARD)
        slot_set_home(g, gen_slot(g, decl->discard_slot), type_of(T_UNDEF | T_BOOL));
}

void gen_note_discard(Gen *g)
{
    if (g->frame->decl->flags & FUNC_HEEDS_DISCARD)
        slot_set(g, gen_slot(g, g->frame->decl->discard_slot), owned(ir_bool(g->unit, true)));
}

/* Ends a path of the prologue where argc may have ARGC_DISCARDS. */
static void start_heeding_discard(Gen *g, Instr *argc)
{
    Path used = gen_fork(g, emit_nonzero(g, emit2(g, IR_AND_INT, argc, emit_int(g, ARGC_DISCARDS))), 0.5);
    gen_note_discard(g);
    gen_start_body(g);
    gen_resume(g, used);
    gen_start_body(g);
}

void gen_prologue(Gen *g)
{
    Held context =
        borrowed(emit_full(g, IR_ARGUMENT, type_of(T_INT), EXTRA(Argument, 1), NO_ARGS), LENDER_CALLER);
    if (g->region->entry) {
        gen_series_prologue(g, context);
        return;
    }
    Instr *args = emit_full(g, IR_ARGUMENT, type_of(T_POINTER), EXTRA(Argument, 2), NO_ARGS);
    Instr *argc = emit_full(g, IR_ARGUMENT, type_of(T_INT), EXTRA(Argument, 3), NO_ARGS);
    uint32_t counts = g->frame->region->profile->argument_counts;
    bool may_discard = counts & 1U << ARGC_DISCARDS_BIT;
    counts &= ~(1U << ARGC_DISCARDS_BIT);
    Instr *passed = emit2(g, IR_AND_INT, argc, emit_int(g, UINT32_MAX - (may_discard ? ARGC_DISCARDS : 0)));
    uint32_t most = MIN(g->frame->decl->param_count + LOOSE_SLOT_COUNT, ARGC_COUNT_BITS - 1);
    for (uint32_t count = 0; count <= most; count++) {
        if (!(counts & 1U << count))
            continue;
        counts &= ~(1U << count);
        Path other = gen_fork(g, emit_compare(g, CMP_EQ, passed, emit_int(g, count)), counts ? 0.5 : 1);
        gen_bind_frame(g, context, count);
        load_arguments(g, args, count);
        if (may_discard)
            start_heeding_discard(g, argc);
        else
            gen_start_body(g);
        gen_resume(g, other);
    }
    bind_any_arguments(g, context, args, argc);
    if (counts || !gen_may_guess(g))
        gen_start_body(g);
    else
        emit_side_exit(g, EXIT_GUARD);
}

enum { MOST_VARIADIC_CHECKED_INLINE = 4 };

static bool check_variadic(Gen *g, Instr *array, const TypeHint *hint)
{
    if (!type_is(array->type, T_ARRAY) || hint->mask & (HINT_CALLABLE | HINT_STATIC))
        return !hint_is_declared(hint);
    Instr *count = emit_field(g, FIELD_ARRAY_COUNT, array, T_INT);
    const Class *self = g->frame->func->scope;
    bool is_checked = ir_is_const(count) && count->type.payload <= MOST_VARIADIC_CHECKED_INLINE;
    for (int64_t i = 0; is_checked && i < count->type.payload; i++) {
        Instr *element = gen_vector_element(g, owned(array), emit_int(g, i)).current.value;
        Instr *checked = gen_check_hint(g, element, hint, self, &(ValueProfile){type_of_hint(hint).bits});
        is_checked = checked && ir_root(checked) == ir_root(element);
    }
    if (!is_checked && hint_is_declared(hint))
        emit_guard(g, emit_helper(g, HELPER_ALL_ACCEPTED, type_of(T_BOOL),
                                  ARGS(array, ir_pointer(g->unit, hint), ir_pointer(g->unit, self))));
    return true;
}

bool gen_check_param(Gen *g)
{
    const FuncDecl *decl = g->frame->decl;
    uint32_t position = operand_index(gen_insn(g)->b) - SLOT_FIRST_LOCAL;
    const TypeHint *hint = &decl->params[position].type;
    GenSlot slot = gen_operand_slot(g, AT_B);
    Type type = g->slots.items[slot].type;
    if (position == decl->param_count)
        return !slot_is_exposed(g, slot) && check_variadic(g, slot_value(g, slot), hint);
    if (!hint_is_declared(hint) && !type_maybe(type, T_UNDEF))
        return true;
    Instr *value = gen_read(g, AT_B, false).value;
    const GenFrame *caller = g->frame->caller;
    if (value && caller && insn_has_callee(&caller->decl->code[caller->pc]) &&
        !(caller->decl->flags & FUNC_STRICT_TYPES) && !type_maybe(g->slots.items[slot].type, T_REF)) {
        gen_coerce_argument(g, slot, hint);
        value = slot_value(g, slot);
    }
    Instr *checked = value ? gen_check_hint(g, value, hint, g->frame->func->scope, gen_seen(g, AT_B)) : NULL;
    if (!checked || ir_root(checked) == ir_root(value))
        return checked;
    if (type_maybe(g->slots.items[slot].type, T_REF))
        return false;
    slot_set(g, slot, owned(checked));
    return true;
}

bool gen_jump_if_passed(Gen *g)
{
    Place parameter;
    if (!gen_raw_place(g, AT_B, &parameter))
        return false;
    gen_finish_test(g, emit_is_type(g, parameter.current.value, T_ANY & ~T_UNDEF));
    return true;
}

bool gen_check_return(Gen *g)
{
    const FuncDecl *decl = g->frame->decl;
    Held value = decl->flags & FUNC_RETURNS_REF ? (Held){0} : gen_read(g, AT_B, false);
    if (value.value && !(decl->flags & FUNC_STRICT_TYPES) && gen_can_coerce(value.value, &decl->return_type))
        value = owned(gen_coerce(g, value.value, &decl->return_type));
    else if (value.value)
        value.value =
            gen_check_hint(g, value.value, &decl->return_type, g->frame->func->scope, gen_seen(g, AT_B));
    if (value.value)
        gen_finish(g, value);
    return value.value;
}

/* The result is in LOOSE_RESULT. */
static void leave(Gen *g, bool is_unchecked)
{
    GenFrame *frame = g->frame;
    GenSlot result = gen_loose(g, LOOSE_RESULT);
    gen_leave_frame(g);
    if (is_unchecked && g->block)
        gen_guard_no_exception(g);
    if (frame->caller) {
        slot_move(g, result, gen_loose(g, LOOSE_RESULT));
        gen_drop_slots(g, frame);
        frame->sequel(g);
        gen_goto(g, g->frame->pc + 1);
    } else {
        g->frame = frame;
        slot_own(g, result);
        (g->series.state ? gen_series_return : emit_return)(g, slot_value(g, result));
    }
    gen_return_to_frame(g, frame);
}

static void leave_with(Gen *g, Held value)
{
    slot_set(g, gen_loose(g, LOOSE_RESULT), value);
    leave(g, false);
}

/* What a destructor throws here is past the function's handlers, so it waits until the frame is left. */
static void leave_discarding(Gen *g)
{
    bool is_temporary = insn_consumes(gen_insn(g), AT_B);
    bool may_throw = is_temporary && g->slots.items[gen_operand_slot(g, AT_B)].hold != HOLD_BORROWED;
    g->is_unwinding = true;
    gen_release_operands(g);
    g->is_unwinding = false;
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(emit_const(g, value_null())));
    leave(g, may_throw);
}

static void leave_if_discarded(Gen *g)
{
    TypeFork is_set;
    gen_if_type(g, &is_set, slot_value(g, gen_operand_slot(g, AT_C)), T_BOOL);
    if (g->block)
        leave_discarding(g);
    gen_else(g, &is_set);
}

bool gen_return(Gen *g)
{
    if (!g->frame->caller && g->frame_slots) {
        gen_hand_back(g, g->frame->pc, FRAME_CONTINUES);
        return true;
    }
    Place raw;
    Held value = gen_insn(g)->mode && gen_raw_place(g, AT_B, &raw) ? raw.current : gen_read(g, AT_B, true);
    if (!gen_has_operand(g, AT_B))
        value = owned(emit_const(g, value_null()));
    TypeFork unset;
    gen_if_type(g, &unset, value.value, T_UNDEF);
    emit_side_exit(g, EXIT_HANDOVER);
    value.value = gen_else(g, &unset);
    if (g->block && gen_has_operand(g, AT_C) && type_maybe(value.value->type, T_CONTAINER))
        leave_if_discarded(g);
    if (g->block)
        leave_with(g, value);
    return true;
}
