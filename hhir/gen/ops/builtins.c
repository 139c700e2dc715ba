/* Calling a builtin's C function directly, with native arguments and no frame. */
#include "hhir/gen/gen.h"

#include "vm/builtin/builtin.h"
#include "vm/interp/variables.h"
#include "vm/object/callable.h"
#include "vm/object/closure.h"

/* A struct of two words is passed as two arguments would be, unless a target's registers end between them. */
enum { MOST_ARGUMENT_WORDS = 12, FEWEST_ARGUMENT_REGISTERS = 6, MOST_ARGUMENT_REGISTERS = 8 };

typedef struct NativeCall {
    Func *callee;
    Instr *args[MOST_ARGUMENT_WORDS + 1];
    uint32_t count, words;
    bool has_only_scalars, has_callback;
} NativeCall;

static const ValueProfile *seen_argument(const Gen *g, uint32_t i)
{
    static const ValueProfile unknown = {0};
    return i < PROFILED_ARGUMENTS ? site_value(gen_site(g), 1 + i) : &unknown;
}

static GenSlot argument_slot(const Gen *g, uint32_t i)
{
    return gen_operand_slot(g, AT_B) + 2 + (GenSlot)i;
}

Instr *gen_argument(Gen *g, uint32_t i)
{
    Instr *value = slot_value(g, argument_slot(g, i));
    return type_is(value->type, T_REF) ? value : gen_narrow(g, value, seen_argument(g, i)->bits, T_VALUE);
}

/* Guards what a reference holds, which is never coerced. */
static bool guard_target(Gen *g, Instr *ref, const TypeHint *hint, uint32_t i)
{
    TypeBits accepted = hint_is_declared(hint) ? type_bits_of_tags(hint->mask & HINT_MIXED) : T_VALUE;
    if (accepted == T_VALUE)
        return true;
    if (!accepted || seen_argument(g, i)->bits & ~accepted)
        return false;
    Instr *target = emit_load(g, ref, memory_at(ALIAS_REF, offsetof(Ref, value)), type_of(T_VALUE));
    emit_check_type(g, target, type_of(accepted));
    return true;
}

static Instr *check_argument(Gen *g, const NativeCall *call, const Param *param, uint32_t i, Instr *value)
{
    ValueProfile seen = *seen_argument(g, i);
    if (!seen.bits)
        seen.bits = type_of_hint(&param->type).bits;
    return gen_check_hint(g, value, &param->type, call->callee->scope, &seen);
}

static Instr *passed_argument(Gen *g, const NativeCall *call, uint32_t i)
{
    const Param *param = &call->callee->decl->params[i];
    Instr *value = gen_argument(g, i);
    if (param->flags & PARAM_BY_REF) {
        GenSlot slot = argument_slot(g, i);
        if (!guard_target(g, value, &param->type, i))
            return NULL;
        slot_flush(g, slot);
        return slot_address(g, slot);
    }
    if (!(g->frame->decl->flags & FUNC_STRICT_TYPES) && !(param->flags & PARAM_UNCHECKED))
        gen_coerce_argument(g, argument_slot(g, i), &param->type);
    return check_argument(g, call, param, i, slot_value(g, argument_slot(g, i)));
}

/* Whether it is known to be a closure, or has only been seen as one. */
static bool is_closure_argument(Gen *g, uint32_t i)
{
    const Instr *value = gen_argument(g, i);
    return type_is(value->type, T_OBJECT) && gen_exact_class(value, seen_argument(g, i)) == class_Closure();
}

/* The address of a Callable, in the homes of two loose slots; or NULL. */
static Instr *passed_callback(Gen *g, NativeCall *call, uint32_t i)
{
    _Static_assert(sizeof(Callable) <= 2 * sizeof(Value) && LOOSE_KEPT == LOOSE_OLD + 1, "it fits");
    Instr *value = gen_argument(g, i);
    if (call->has_callback || !(is_closure_argument(g, i) || type_is(value->type, T_STRING | T_ARRAY)) ||
        (ir_is_const(value) && !type_is(value->type, T_STRING)))
        return NULL;
    call->has_callback = true;
    call->has_only_scalars = false;
    Instr *address = slot_address(g, gen_loose(g, LOOSE_OLD));
    Instr *cache = type_maybe(value->type, T_ARRAY) ? gen_member_cache(g, NULL, MEMBER_METHOD)
                                                    : ir_pointer(g->unit, NULL);
    emit_guard(g, emit_helper(g, HELPER_BORROW_CALLABLE, type_of(T_BOOL), ARGS(cache, address, value)));
    g->slots.items[gen_loose(g, LOOSE_OLD)].home_is_clean = false;
    g->slots.items[gen_loose(g, LOOSE_KEPT)].home_is_clean = false;
    return address;
}

static Instr *default_argument(Gen *g, const Param *param, NativeKind kind)
{
    Value literal = param->default_value.literal;
    if (kind == NATIVE_PLACE)
        return ir_pointer(g->unit, NULL);
    if (param->default_value.thunk || (literal.type == TYPE_UNDEF && kind != NATIVE_VALUE))
        return NULL;
    return emit_const(
        g, kind == NATIVE_FLOAT && literal.type == TYPE_INT ? value_float((double)literal.integer) : literal);
}

static bool add_words(NativeCall *call, uint32_t count)
{
    bool straddles = count == 2 && (call->words + 1 == FEWEST_ARGUMENT_REGISTERS ||
                                    call->words + 1 == MOST_ARGUMENT_REGISTERS);
    call->words += count;
    return !straddles && call->words <= MOST_ARGUMENT_WORDS && call->count + count <= COUNT_OF(call->args);
}

static bool add_argument(Gen *g, NativeCall *call, uint32_t i)
{
    const Param *param = &call->callee->decl->params[i];
    NativeKind kind = call->callee->decl->builtin->kinds[i];
    bool is_passed = i < gen_insn(g)->c;
    if ((is_passed && kind == NATIVE_PATH) ||
        (param->flags & PARAM_PREFER_REF && !(is_passed && type_is(gen_argument(g, i)->type, T_REF))))
        return false;
    Instr *value = !is_passed                ? default_argument(g, param, kind)
                   : kind == NATIVE_CALLABLE ? passed_callback(g, call, i)
                                             : passed_argument(g, call, i);
    if (!value || (kind != NATIVE_VALUE && !type_has_one_tag(value->type)) ||
        (kind == NATIVE_RESOURCE && is_passed && !type_is(value->type, T_RESOURCE)))
        return false;
    call->has_only_scalars &= type_is(value->type, T_SCALAR | T_UNDEF) || ir_is_const(value);
    if (kind != NATIVE_VALUE && type_is(value->type, T_NULL))
        value = ir_pointer(g->unit, NULL);
    if (!add_words(call, kind == NATIVE_VALUE ? 2 : kind != NATIVE_FLOAT) ||
        call->count == COUNT_OF(call->args))
        return false;
    call->args[call->count++] = value;
    return true;
}

/* They lie in a row in their homes. */
static bool add_variadic_arguments(Gen *g, NativeCall *call)
{
    const FuncDecl *decl = call->callee->decl;
    const Param *param = &decl->params[decl->param_count];
    uint32_t argc = MAX(gen_insn(g)->c, decl->param_count);
    if (decl->builtin->kinds[decl->param_count] != NATIVE_VARARGS || param->flags & PARAM_BY_REF ||
        !add_words(call, 2))
        return false;
    for (uint32_t i = decl->param_count; i < argc; i++) {
        Instr *value = gen_argument(g, i), *checked = check_argument(g, call, param, i, value);
        if (!checked || ir_root(checked) != ir_root(value))
            return false;
        call->has_only_scalars &= type_is(checked->type, T_SCALAR);
    }
    for (uint32_t i = decl->param_count; i < argc; i++)
        slot_show(g, argument_slot(g, i));
    bool has_any = argc > decl->param_count;
    call->args[call->count++] =
        has_any ? slot_address(g, argument_slot(g, decl->param_count)) : ir_pointer(g->unit, NULL);
    call->args[call->count++] = emit_int(g, argc - decl->param_count);
    return true;
}

/* A state in which the builtin is the innermost frame, for backtraces and messages. */
static FrameState *state_with_builtin(Gen *g, Func *callee)
{
    const FrameState *caller = gen_state(g, EXIT_THROW);
    uint32_t argc = gen_insn(g)->c, base = g->slots.count;
    InlineFrameData frame = {callee, {base}, g->frame->data, {g->frame->pc}};
    FrameState state = {arena_copy(g->arena, &frame, sizeof(frame)), .reason = EXIT_THROW};
    state.entries = arena_array(g->arena, StateEntry, caller->entry_count + SLOT_FIRST_LOCAL + argc);
    memcpy(state.entries, caller->entries, caller->entry_count * sizeof(StateEntry));
    state.entry_count = caller->entry_count;
    for (Slot slot = 0; slot < SLOT_FIRST_LOCAL + argc; slot++) {
        GenSlot source =
            slot == SLOT_CONTEXT ? argument_slot(g, 0) - 1 : argument_slot(g, slot - SLOT_FIRST_LOCAL);
        Instr *value = slot == SLOT_ARGUMENTS ? emit_int(g, argc) : slot_value(g, source);
        state.entries[state.entry_count++] = (StateEntry){{base + slot}, HOLD_BORROWED, value};
    }
    return arena_copy(g->arena, &state, sizeof(state));
}

/*
 * Then the linked frame that comes first is the caller's own: see direct_caller_variables.
 * A generator's is not linked when compiled code has resumed it.
 */
static bool is_named_by_linked_frame(const Gen *g, const Func *builtin)
{
    if (g->frame->decl->flags & FUNC_GENERATOR)
        return false;
    const NameRef *name =
        g->frame->decl->flags & FUNC_DYNAMIC_VARS ? name_called_at(g->frame->func, gen_insn(g)) : NULL;
    return name && string_equal((name->fallback ? name->fallback : name->name)->key, builtin->name);
}

static bool argument_is(Gen *g, uint32_t i, TypeBits bits)
{
    return i < gen_insn(g)->c && type_is(slot_value(g, argument_slot(g, i))->type, bits);
}

/* Some common functions are leaves for the usual arguments, once those have been checked. */
static bool is_leaf_for_arguments(Gen *g, const Func *builtin)
{
    const String *name = builtin->name;
    if (builtin->scope)
        return false;
    if (string_is(name, "in_array") || string_is(name, "array_search")) {
        Instr *strict = argument_is(g, 2, T_BOOL) ? slot_value(g, argument_slot(g, 2)) : NULL;
        return strict && ir_is_const(strict) && strict->type.payload && argument_is(g, 0, T_VALUE & ~T_ARRAY);
    }
    return gen_insn(g)->c == 1 && argument_is(g, 0, T_ARRAY) &&
           (string_is(name, "array_keys") || string_is(name, "current") || string_is(name, "key"));
}

bool gen_builtin_call(Gen *g, Func *builtin)
{
    const FuncDecl *decl = builtin->decl;
    uint32_t argc = gen_insn(g)->c;
    BuiltinEffects effects = decl->builtin->effects;
    bool is_variadic = decl->flags & FUNC_VARIADIC;
    if (argc < decl->required_count || (argc > decl->param_count && !is_variadic) ||
        effects & BUILTIN_LINKS_FRAME ||
        (effects & BUILTIN_READS_FRAME && !is_named_by_linked_frame(g, builtin)) || !decl->builtin->function)
        return false;
    NativeCall call = {builtin, .has_only_scalars = !builtin->scope};
    if (builtin->scope) {
        TypeBits self = builtin->modifiers & MOD_STATIC ? T_POINTER : T_OBJECT;
        Instr *context = slot_value(g, argument_slot(g, 0) - 1);
        if (self == T_POINTER && builtin->scope->native && !type_is(context->type, T_POINTER))
            return false; /* see builtin_receiver */
        call.args[call.count++] = emit_assert_type(g, context, type_of(self));
        call.words++;
    }
    for (uint32_t i = 0; i < decl->param_count; i++) {
        if (!add_argument(g, &call, i))
            return false;
    }
    if (is_variadic && !add_variadic_arguments(g, &call))
        return false;
    bool is_leaf = !(decl->flags & FUNC_HAS_REF_PARAMS) && !call.has_callback &&
                   (effects & BUILTIN_LEAF || (effects & BUILTIN_PURE && call.has_only_scalars) ||
                    is_leaf_for_arguments(g, builtin));
    if (!is_leaf)
        slots_secure(g, T_ANY);
    FrameState *state = is_leaf || !g->block ? NULL : state_with_builtin(g, builtin);
    Type type = gen_result_type(builtin), unchecked = type_of(is_leaf ? 0 : T_VALUE | T_THROWN);
    Instr *result = emit_full(g, IR_CALL_BUILTIN, type_union(type, unchecked), EXTRA(Builtin, builtin),
                              call.args, call.count);
    result->state = state;
    slot_set(g, gen_loose(g, LOOSE_RESULT), owned(result));
    if (!is_leaf) {
        gen_after_call(g, result);
        emit_assert_type(g, result, type);
    }
    gen_finish_call(g);
    return true;
}
