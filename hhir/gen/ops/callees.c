/* Finding what a call calls, making objects and closures, and passing arguments. */
#include "hhir/gen/gen.h"

#include "vm/object/call/trampoline.h"
#include "vm/object/closure.h"

void gen_finish_with_callee(Gen *g, Instr *func, Held context)
{
    GenSlot pair = gen_operand_slot(g, AT_A), loose = gen_loose(g, LOOSE_RESULT);
    slot_set(g, loose, context);
    gen_release_operands(g);
    slot_set(g, pair, owned(func));
    slot_move(g, loose, pair + 1);
}

bool gen_init_function(Gen *g)
{
    const Func *func = gen_function_named(g, gen_constant_operand(g, AT_B).pointer);
    if (func)
        gen_finish_with_callee(g, ir_pointer(g->unit, func), owned(emit_const(g, value_null())));
    return func;
}

static Func *resolve_method(const Gen *g, const Class *cls, String *name)
{
    return cls && !(cls->flags & CLASS_INTERFACE) ? method_resolve(cls, name, g->frame->func->scope) : NULL;
}

static bool is_settled(const Func *method)
{
    return method && method->modifiers & (MOD_PRIVATE | MOD_FINAL) &&
           !(method->decl->flags & FUNC_TRAMPOLINE);
}

static bool has_vtable_slot(const Func *method)
{
    return method && !(method->decl->flags & FUNC_TRAMPOLINE) && !(method->modifiers & MOD_STATIC) &&
           !method_is_constructor(method) && !(method->scope->flags & CLASS_INTERFACE);
}

static Instr *load_from_vtable(Gen *g, Instr *object, const Func *method)
{
    Instr *cls = emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER);
    Instr *entry = emit_address(g, cls, ALIAS_FIXED, -(1 + (size_t)method->vtable_slot) * sizeof(LowPointer));
    return emit_field(g, FIELD_LOW_POINTER, entry, T_POINTER);
}

/* Many classes often share one method. Knowing it early settles how the arguments are passed. */
static Instr *guess_only_target(Gen *g, Instr *callee)
{
    const Insn *call = gen_insn(g) + 1, *end = g->frame->decl->code + g->frame->decl->code_length;
    while (call < end && (opcode_info[call->opcode].roles[AT_B] != ROLE_CALLEE ||
                          operand_index(call->b) != operand_index(gen_insn(g)->a)))
        call++;
    const SiteProfile *site = call < end ? gen_site(g) + (call - gen_insn(g)) : NULL;
    const Func *only = site && site_targets(site) ? target_single(site_targets(site)) : NULL;
    if (!only)
        return callee;
    emit_guard_unseen(g, emit_compare(g, CMP_EQ, callee, ir_pointer(g->unit, only)));
    return ir_pointer(g->unit, only);
}

static Instr *find_method_by_value(Gen *g, Instr *object, Instr *name)
{
    Instr *cache = gen_member_cache(g, NULL, MEMBER_METHOD);
    Instr *method = emit_helper(g, HELPER_FIND_METHOD, type_of(T_POINTER), ARGS(cache, object, name));
    emit_guard(g, emit_compare(g, CMP_NE, method, ir_pointer(g->unit, NULL)));
    return method;
}

/* The method's POINTER, or NULL. */
static Instr *find_method(Gen *g, Instr **object, String *name)
{
    Func *method = resolve_method(g, low_address((*object)->type.cls), name);
    if (!(*object)->type.is_exact && !is_settled(method)) {
        bool is_exact;
        const Class *seen = gen_seen_receiver(g, *object, &is_exact);
        Func *of_seen = resolve_method(g, seen, name);
        if (is_exact ? of_seen != NULL : has_vtable_slot(of_seen) && !has_vtable_slot(method)) {
            *object = emit_check_type(g, *object, type_of_class(seen, is_exact));
            method = of_seen;
        }
    }
    if ((*object)->type.is_exact || is_settled(method))
        return method ? ir_pointer(g->unit, method) : NULL;
    if (!has_vtable_slot(method))
        return guess_only_target(g, gen_look_up_member(g, *object, name, MEMBER_METHOD));
    Instr *found = load_from_vtable(g, *object, method);
    map_set_word(g->signatures, (uintptr_t)found, method);
    return guess_only_target(g, found);
}

bool gen_init_method(Gen *g)
{
    Held receiver = gen_read(g, AT_B, false);
    Instr *name = gen_read(g, AT_C, false).value;
    if (!receiver.value || !type_is(receiver.value->type, T_OBJECT) || !name ||
        !type_is(name->type, T_STRING))
        return false;
    Instr *method = ir_is_const(name) ? find_method(g, &receiver.value, type_value(name->type).string)
                                      : find_method_by_value(g, receiver.value, name);
    if (!method)
        return false;
    if (ir_is_const(method) && ((const Func *)type_value(method->type).pointer)->modifiers & MOD_STATIC)
        receiver = owned(emit_field(g, FIELD_OBJECT_CLASS, receiver.value, T_POINTER));
    gen_finish_with_callee(g, method, receiver);
    return true;
}

static bool find_static_method_by_cache(Gen *g, String *name)
{
    Instr *cls = gen_varying_class(g, gen_insn(g)->mode, AT_B);
    if (cls)
        gen_finish_with_callee(
            g, guess_only_target(g, gen_look_up_member(g, cls, name, MEMBER_STATIC_METHOD)), owned(cls));
    return cls;
}

/* As a facade's are. With a `$this`, the call may go to __call instead. */
static bool goes_to_call_static(Gen *g, const Class *cls, const String *name)
{
    const Func *magic = cls->special[METHOD_CALL_STATIC];
    return magic && !(magic->modifiers & MOD_ABSTRACT) && !class_find_method(cls, string_span(name)) &&
           !span_equal_folded(string_span(name), SPAN("__construct")) &&
           !(cls->special[METHOD_CALL] &&
             type_maybe(g->slots.items[gen_slot(g, SLOT_CONTEXT)].type, T_OBJECT));
}

bool gen_init_static_method(Gen *g)
{
    ClassRef kind = gen_insn(g)->mode;
    Value name = gen_constant_operand(g, AT_C);
    const Class *cls = name.type == TYPE_STRING ? gen_class_operand(g, kind, AT_B) : NULL;
    if (!cls && name.type == TYPE_STRING)
        return find_static_method_by_cache(g, name.string);
    const Func *method = cls ? static_method_resolve(cls, name.string, g->frame->func->scope) : NULL;
    if (cls && goes_to_call_static(g, cls, name.string))
        method = trampoline_for(cls->special[METHOD_CALL_STATIC], name.string);
    if (!method || cls->flags & CLASS_TRAIT)
        return false;
    Held context = slot_borrow(g, gen_slot(g, SLOT_CONTEXT));
    if (method->modifiers & MOD_STATIC) {
        bool forwards = kind == CLASS_SELF || kind == CLASS_PARENT;
        context = owned(forwards ? gen_called_class(g) : ir_pointer(g->unit, cls));
    } else if (!type_is_subtype(context.value->type, type_of_class(cls, false))) {
        return false;
    }
    if (context.value)
        gen_finish_with_callee(g, ir_pointer(g->unit, method), context);
    return context.value;
}

static Instr *load_flags(Gen *g, Instr *func)
{
    return emit_field(g, FIELD_FUNC_FLAGS, func, T_INT);
}

/* With a count. One that is an expression has a value in each request. */
static Instr *default_value(Gen *g, const Class *cls, uint32_t slot)
{
    if (cls->flags & CLASS_LITERAL_DEFAULTS || cls->defaults[slot].type != TYPE_UNDEF)
        return emit_const(g, cls->defaults[slot]);
    Instr *value = emit_load(g, gen_load_cell(g, cls->ready), memory_at(ALIAS_FIXED, slot * sizeof(Value)),
                             type_of(T_VALUE | T_UNDEF));
    emit1(g, IR_RETAIN, value);
    return value;
}

static Instr *allocate(Gen *g, const Class *cls)
{
    if (cls->flags & CLASS_NEEDS_INITIALIZING) {
        gen_prepare(g, gen_cell_is_set(g, cls->ready), HELPER_INITIALIZE_CLASS, cls, NULL);
        emit_guard(g, gen_cell_is_set(g, cls->ready));
    }
    Instr *object = emit_full(g, IR_ALLOC_OBJECT, type_of_class(cls, true), EXTRA(Class, cls), NO_ARGS);
    for (uint32_t slot = 0; slot < cls->slot_count; slot++)
        emit_store(g, object, gen_property_memory(slot), default_value(g, cls, slot));
    return object;
}

bool gen_new(Gen *g)
{
    const Class *cls = gen_class_operand(g, gen_insn(g)->mode, AT_B);
    if (!cls || cls->flags & CLASS_NOT_INSTANTIABLE)
        return false;
    const Func *constructor = cls->special[METHOD_CONSTRUCT];
    if (constructor && !method_is_visible(constructor, g->frame->func->scope))
        return false;
    if (!cls->native && cls->size_class != HEAP_LARGE_CLASS) {
        gen_finish_with_callee(g, ir_pointer(g->unit, constructor), owned(allocate(g, cls)));
        return true;
    }
    gen_exec(g);
    GenSlot pair = gen_operand_slot(g, AT_A);
    slot_set(g, pair, owned(ir_pointer(g->unit, constructor)));
    slot_set_home(g, pair + 1, type_of_class(cls, true));
    return true;
}

static void finish_with_closure(Gen *g, Func *func, Instr *context)
{
    const Insn *insn = gen_insn(g);
    Instr *closure =
        emit_full(g, IR_ALLOC_CLOSURE, type_of_class(class_Closure(), true), EXTRA(Closure, func), NO_ARGS);
    emit1(g, IR_RETAIN, context);
    emit_store(g, closure, memory_at(ALIAS_FIXED, offsetof(Closure, context)), context);
    for (uint32_t i = 0; i < insn->c; i++) {
        MemoryData memory = memory_at(ALIAS_FIXED, offsetof(Closure, captures) + i * sizeof(Value));
        emit_store(g, closure, memory, slot_give_to_heap(g, gen_operand_slot(g, AT_B) + (GenSlot)i));
    }
    gen_finish(g, owned(closure));
}

/* A static closure keeps an object's class instead of the object. */
bool gen_new_closure(Gen *g)
{
    Func *func = func_for_scope(gen_constant_operand(g, AT_D).pointer, g->frame->func->scope);
    if (closure_size(func) > HEAP_LARGEST_SMALL)
        return false;
    Instr *context = slot_value(g, gen_slot(g, SLOT_CONTEXT));
    if (func->modifiers & MOD_STATIC) {
        TypeFork fork;
        Instr *object = gen_if_type(g, &fork, context, T_OBJECT);
        if (g->block)
            finish_with_closure(g, func, emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER));
        context = gen_else(g, &fork);
    }
    if (g->block)
        finish_with_closure(g, func, context);
    return true;
}

const Func *gen_signature(const Gen *g, Instr *callee, uint32_t argc)
{
    const Func *method = map_get_word(g->signatures, (uintptr_t)ir_root(callee));
    return method && argc <= method->decl->param_count ? method : NULL;
}

void gen_guard_callee_lacks(Gen *g, Instr *func, uint32_t flags)
{
    /* Only NEW gives a NULL, and then a known one unless its slow path ran. */
    if (ir_root(func)->op == IR_LOAD || ir_root(func)->op == IR_PARAM)
        emit_guard(g, emit_compare(g, CMP_NE, func, ir_pointer(g->unit, NULL)));
    emit_guard_clear(g, load_flags(g, func), flags);
}

Instr *gen_callee(Gen *g, GenSlot pair)
{
    return emit_assert_type(g, slot_value(g, pair), type_of(T_POINTER));
}

typedef enum Passing { PASS_UNKNOWN, PASS_BY_VALUE, PASS_BY_REF } Passing;

static Passing find_passing(Gen *g)
{
    Instr *callee = gen_callee(g, gen_operand_slot(g, AT_C));
    Value position = gen_constant_operand(g, AT_D);
    uint32_t needed = position.type == TYPE_INT ? (uint32_t)position.integer + 1 : UINT32_MAX;
    const Func *func =
        ir_is_const(callee) ? type_value(callee->type).pointer : gen_signature(g, callee, needed);
    if (!func && !ir_is_const(callee)) {
        if (gen_site(g)->flags & SITE_UNUSUAL)
            return PASS_UNKNOWN;
        gen_guard_callee_lacks(g, callee, CALLEE_UNUSUAL_FLAGS);
    }
    if (!func || !(func->decl->flags & FUNC_HAS_REF_PARAMS))
        return PASS_BY_VALUE;
    if (position.type != TYPE_INT)
        return PASS_UNKNOWN;
    return func_takes_by_ref(func, (uint32_t)position.integer) ? PASS_BY_REF : PASS_BY_VALUE;
}

bool gen_send_variable(Gen *g)
{
    Passing passing = find_passing(g);
    if (passing == PASS_BY_REF)
        return gen_make_ref(g);
    Held value = passing == PASS_BY_VALUE ? gen_read(g, AT_B, false) : (Held){0};
    if (value.value)
        gen_finish(g, value);
    return value.value;
}

bool gen_send_result(Gen *g)
{
    GenSlot slot = gen_operand_slot(g, AT_B);
    if (find_passing(g) != PASS_BY_VALUE || gen_seen(g, AT_B)->ways & SEEN_REF)
        return false;
    if (type_maybe(g->slots.items[slot].type, T_REF))
        emit_check_type(g, slot_value(g, slot), type_of(T_VALUE));
    return true;
}

/* A list that is all of a call's arguments serves as it is. */
bool gen_spread_arguments(Gen *g)
{
    GenSlot arguments = gen_operand_slot(g, AT_B);
    if (gen_insn(g)[1].opcode != OP_CALL_WITH_ARRAY || gen_seen(g, AT_D)->bits != T_PACKED ||
        !ir_is_const(slot_value(g, arguments)) || gen_site(g)->flags & SITE_UNUSUAL)
        return false;
    Instr *callee = gen_callee(g, gen_operand_slot(g, AT_C));
    const Func *known = ir_is_const(callee) ? type_value(callee->type).pointer : NULL;
    Held list = gen_read(g, AT_D, false);
    if (!list.value || !type_is(list.value->type, T_ARRAY) || (known && known->flags & FUNC_HAS_REF_PARAMS))
        return false;
    if (!ir_is_const(callee))
        gen_guard_callee_lacks(g, callee, FUNC_HAS_REF_PARAMS);
    list.value = emit_check_type(g, list.value, type_of(T_PACKED));
    slot_set(g, arguments, list);
    gen_release_operands(g);
    return true;
}

bool gen_jump_if_by_ref(Gen *g)
{
    Passing passing = find_passing(g);
    if (passing == PASS_BY_REF)
        gen_goto(g, g->frame->pc + gen_insn(g)->x);
    return passing != PASS_UNKNOWN;
}
