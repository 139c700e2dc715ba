/*
 * Accesses and casts that mean a call: hooks, magic methods and those of ArrayAccess. Operand b's slot keeps
 * the receiver alive, as a callee's pair would. exec_finish_implicit_call has what follows a side exit.
 */
#include "hhir/gen/gen.h"

#include "vm/object/magic.h"
#include "vm/object/property.h"

Instr *gen_take_truth_of_result(Gen *g)
{
    GenSlot result = gen_loose(g, LOOSE_RESULT);
    Instr *value = slot_value(g, result);
    if (type_is(value->type, T_BOOL)) {
        slot_release(g, result);
        return value;
    }
    slot_own_alone(g, result);
    slot_clear(g, result);
    Instr *truth = emit_running_helper(g, HELPER_RESULT_IS_TRUE, type_of(T_BOOL), ARGS(value));
    gen_after_call(g, truth);
    return truth;
}

static void finish_with_truth(Gen *g)
{
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(gen_take_truth_of_result(g)));
    gen_finish_call(g);
}

static void finish_write(Gen *g)
{
    slot_release(g, gen_loose(g, LOOSE_RESULT));
    gen_release_operands(g);
}

static bool can_keep_receiver(Gen *g, Held object)
{
    GenSlot slot = gen_operand_slot(g, AT_B);
    return (object.hold == HOLD_BORROWED && object.lender == slot) ||
           (insn_consumes(gen_insn(g), AT_B) && type_is(g->slots.items[slot].type, T_PLACE));
}

static bool can_call(Gen *g, const Func *method, Held object)
{
    return method && !(method->flags & CALLEE_UNUSUAL_FLAGS) && !(method->modifiers & MOD_STATIC) &&
           can_keep_receiver(g, object);
}

static Held kept_receiver(Gen *g, Held object)
{
    GenSlot slot = gen_operand_slot(g, AT_B);
    if (object.hold != HOLD_BORROWED || object.lender != slot)
        slot_set(g, slot, object);
    return slot_borrow(g, slot);
}

/* Properties */

static bool call_hook(Gen *g, Held object, const Class *cls, String *name, Held value)
{
    const Func *func = g->frame->func;
    bool writes = value.value;
    PropertyLookup lookup = property_resolve(cls, name, func->scope);
    if (lookup.status != PROPERTY_DECLARED || func->decl->hooked_property ||
        gen_insn(g)->opcode == OP_ISSET_PROP || (!writes && gen_insn(g)->mode == ACCESS_QUIET))
        return false;
    Func *hook = writes ? lookup.property->set_hook : lookup.property->get_hook;
    if (!can_call(g, hook, object) || (writes && !property_is_settable(lookup.property, func->scope)))
        return false;
    object.value = emit_check_type(g, object.value, type_of_class(cls, true));
    Held receiver = kept_receiver(g, object);
    if (writes)
        slot_set(g, gen_loose(g, LOOSE_VALUE), value);
    gen_implicit_call(g, (ImplicitCall){hook, receiver, writes, writes ? finish_write : gen_finish_call});
    return true;
}

/* The one magic method that the access calls, or SPECIAL_METHOD_COUNT if it may call two. */
static SpecialMethod magic_kind(const Insn *insn, const Class *cls)
{
    if (insn->opcode == OP_SET_PROP)
        return METHOD_SET;
    if (insn->opcode == OP_ISSET_PROP)
        return insn->mode == ISSET_SET ? METHOD_ISSET : SPECIAL_METHOD_COUNT;
    return insn->mode == ACCESS_QUIET && cls->special[METHOD_ISSET] ? SPECIAL_METHOD_COUNT : METHOD_GET;
}

/* The classes that a site is compiled for; none if it has seen too many. */
typedef struct Receivers {
    const Class *classes[PROFILE_MAX_TARGETS];
    uint32_t count;
} Receivers;

static Receivers find_receivers(const Gen *g, const Instr *object)
{
    if (object->type.is_exact)
        return (Receivers){{low_address(object->type.cls)}, 1};
    const TargetProfile *seen = gen_seen_targets(g);
    Receivers receivers = {0};
    for (unsigned i = 0; i < PROFILE_MAX_TARGETS && seen->targets[i] && !seen->other_count; i++) {
        const Class *cls = low_address(seen->targets[i]);
        if (!type_is_disjoint(object->type, type_of_class(cls, true)))
            receivers.classes[receivers.count++] = cls;
    }
    return receivers;
}

/* NULL unless the access means the same one for them all, as where models inherit it. */
static Func *shared_magic_method(const Gen *g, const Receivers *receivers, String *name, SpecialMethod which)
{
    Func *shared = NULL;
    for (uint32_t i = 0; i < receivers->count && which != SPECIAL_METHOD_COUNT; i++) {
        const Class *cls = receivers->classes[i];
        Func *method = magic_method_for(cls, name, g->frame->func->scope, which);
        if (!method || magic_kind(gen_insn(g), cls) != which || (shared && method != shared))
            return NULL;
        shared = method;
    }
    return shared;
}

static Instr *guard_receivers(Gen *g, Instr *object, const Receivers *receivers, const Class *ancestor)
{
    if (receivers->count == 1)
        return emit_check_type(g, object, type_of_class(receivers->classes[0], true));
    Instr *cls = emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER), *is_any = ir_bool(g->unit, false);
    for (uint32_t i = 0; i < receivers->count; i++) {
        Instr *is_this = emit_compare(g, CMP_EQ, cls, ir_pointer(g->unit, receivers->classes[i]));
        is_any = emit_select(g, is_this, ir_bool(g->unit, true), is_any);
    }
    emit_guard(g, is_any);
    return emit_assert_type(g, object, type_of_class(ancestor, false));
}

/* Only inlined, since nothing would end the method's guard if a real call threw. */
static bool call_magic(Gen *g, Held object, const Receivers *receivers, String *name, Held value)
{
    SpecialMethod which = magic_kind(gen_insn(g), receivers->classes[0]);
    Func *method = shared_magic_method(g, receivers, name, which);
    Sequel *sequel = which == METHOD_GET   ? gen_finish_call
                     : which == METHOD_SET ? finish_write
                                           : finish_with_truth;
    ImplicitCall call = {method, .argc = value.value ? 2 : 1, sequel};
    if (!can_call(g, method, object) || !gen_will_inline(g, call))
        return false;
    object.value = guard_receivers(g, object.value, receivers, method->scope);
    call.guard = (MagicGuard){object.value, emit_const(g, value_string(name)), emit_int(g, which)};
    Instr *has_begun = emit_helper(g, HELPER_BEGIN_MAGIC, type_of(T_BOOL),
                                   ARGS(call.guard.object, call.guard.name, call.guard.which));
    /* Not a Guard, which may exit although its condition holds. */
    Path begun = gen_fork(g, emit1(g, IR_NOT, has_begun), 0);
    emit_side_exit(g, EXIT_GUARD);
    gen_resume(g, begun);
    if (!g->block)
        return true;
    call.receiver = kept_receiver(g, object);
    slot_set(g, gen_loose(g, LOOSE_VALUE), owned(call.guard.name));
    if (value.value)
        slot_set(g, gen_loose(g, LOOSE_VALUE) + 1, value);
    gen_implicit_call(g, call);
    return true;
}

bool gen_property_method(Gen *g, Held object)
{
    Value name = gen_constant_operand(g, AT_C);
    bool writes = gen_insn(g)->opcode == OP_SET_PROP;
    Receivers receivers = find_receivers(g, object.value);
    if (!receivers.count || name.type != TYPE_STRING || !(gen_site(g)->flags & SITE_UNUSUAL) ||
        (writes && gen_has_operand(g, AT_A)))
        return false;
    Held value = writes ? gen_read(g, AT_D, false) : (Held){0};
    return (!writes || value.value) &&
           ((receivers.count == 1 && call_hook(g, object, receivers.classes[0], name.string, value)) ||
            call_magic(g, object, &receivers, name.string, value));
}

/* Dimensions */

static void read_if_it_exists(Gen *g)
{
    Path missing = gen_fork(g, gen_take_truth_of_result(g), 0.7);
    Held receiver = slot_borrow(g, gen_operand_slot(g, AT_B));
    Func *method = ((const Class *)low_address(gen_seen(g, AT_B)->cls))->special[METHOD_OFFSET_GET];
    if (g->block) {
        slot_set(g, gen_loose(g, LOOSE_VALUE), owned(emit_const(g, gen_constant_operand(g, AT_C))));
        gen_implicit_call(g, (ImplicitCall){method, receiver, 1, gen_finish_call});
    }
    gen_resume(g, missing);
    if (!g->block)
        return;
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(emit_const(g, value_null())));
    gen_finish_call(g);
}

bool gen_offset_method(Gen *g, const Class *cls, Held object, Held value)
{
    const Insn *insn = gen_insn(g);
    bool writes = insn->opcode == OP_SET_DIM, tests = insn->opcode == OP_ISSET_DIM;
    bool is_quiet = insn->opcode == OP_GET_DIM && insn->mode == ACCESS_QUIET;
    Func *method = cls->special[writes              ? METHOD_OFFSET_SET
                                : tests || is_quiet ? METHOD_OFFSET_EXISTS
                                                    : METHOD_OFFSET_GET];
    if (insn->opcode == OP_PLACE_DIM || (writes && gen_has_operand(g, AT_A)) ||
        (tests && insn->mode != ISSET_SET) || !can_call(g, method, object))
        return false;
    /* The second call needs the key again, and there is no way to guard it then. */
    if (is_quiet &&
        (gen_constant_operand(g, AT_C).type == TYPE_UNDEF || gen_seen(g, AT_B)->cls != low_pointer(cls) ||
         !can_call(g, cls->special[METHOD_OFFSET_GET], object)))
        return false;
    Held key = gen_has_operand(g, AT_C) ? gen_read(g, AT_C, false) : owned(emit_const(g, value_null()));
    Held receiver = kept_receiver(g, object);
    slot_set(g, gen_loose(g, LOOSE_VALUE), key);
    if (writes)
        slot_set(g, gen_loose(g, LOOSE_VALUE) + 1, value);
    Sequel *sequel = writes     ? finish_write
                     : tests    ? finish_with_truth
                     : is_quiet ? read_if_it_exists
                                : gen_finish_call;
    gen_implicit_call(g, (ImplicitCall){method, receiver, 1 + writes, sequel});
    return true;
}

bool gen_to_string_method(Gen *g, Held object)
{
    const Class *cls = gen_exact_class(object.value, gen_seen(g, AT_B));
    Func *method = cls && !cls->native ? cls->special[METHOD_TO_STRING] : NULL;
    if (!can_call(g, method, object) || !type_is(gen_result_type(method), T_STRING))
        return false;
    object.value = emit_check_type(g, object.value, type_of_class(cls, true));
    gen_implicit_call(g, (ImplicitCall){method, kept_receiver(g, object), 0, gen_finish_call});
    return true;
}
