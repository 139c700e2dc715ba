/* Calling a value: a closure, an object with __invoke, the name of a function, or an object and a method. */
#include "hhir/gen/gen.h"

#include "vm/object/closure.h"

static Instr *emit_is_true_closure(Gen *g, Instr *func)
{
    Instr *flag =
        emit2(g, IR_AND_INT, emit_field(g, FIELD_FUNC_FLAGS, func, T_INT), emit_int(g, FUNC_CLOSURE));
    return emit_compare(g, CMP_NE, flag, emit_int(g, 0));
}

/* One made by `f(...)` only carries a function and its context. */
static void open_closure(Gen *g, Held closure, const Func *only)
{
    Instr *func = emit_field(g, FIELD_CLOSURE_FUNC, closure.value, T_POINTER);
    if (only && !ir_is_const(func)) {
        emit_guard(g, emit_compare(g, CMP_EQ, func, ir_pointer(g->unit, only)));
        func = ir_pointer(g->unit, only);
    }
    Instr *is_true_closure = emit_is_true_closure(g, func);
    if (!(gen_site(g)->flags & SITE_UNUSUAL) && !ir_is_const(is_true_closure)) {
        emit_guard(g, is_true_closure);
        is_true_closure = ir_bool(g->unit, true);
    }
    Path carrier = gen_fork(g, is_true_closure, 0.5);
    if (g->block)
        gen_finish_with_callee(g, func, closure);
    gen_resume(g, carrier);
    if (!g->block)
        return;
    Instr *context = emit_load(g, closure.value, memory_at(ALIAS_FIXED, offsetof(Closure, context)),
                               type_of(T_OBJECT | T_POINTER | T_NULL));
    gen_finish_with_callee(g, func, borrowed(context, closure.lender));
}

static void open_invokable(Gen *g, Held object, const Class *cls)
{
    const Func *method = cls->special[METHOD_INVOKE];
    if (!method || method->modifiers & MOD_STATIC) {
        gen_exec(g);
        return;
    }
    object.value = emit_check_type(g, object.value, type_of_class(cls, true));
    gen_finish_with_callee(g, ir_pointer(g->unit, method), object);
}

static void open_object(Gen *g, Held object)
{
    const Class *cls = gen_exact_class(object.value, gen_seen(g, AT_B));
    Type closures = type_of_class(class_Closure(), true);
    if (cls && cls != class_Closure()) {
        open_invokable(g, object, cls);
    } else if (cls) {
        object.value = emit_check_type(g, object.value, closures);
        open_closure(g, object, target_single(gen_seen_targets(g)));
    } else {
        Instr *its_class = emit_field(g, FIELD_OBJECT_CLASS, object.value, T_POINTER);
        Path other =
            gen_fork(g, emit_compare(g, CMP_EQ, its_class, ir_pointer(g->unit, class_Closure())), 0.7);
        if (g->block)
            open_closure(g, (Held){emit_assert_type(g, object.value, closures), object.hold, object.lender},
                         NULL);
        gen_resume(g, other);
        if (g->block)
            gen_exec(g);
    }
}

static void find_function(Gen *g, Instr *name)
{
    Instr *func = emit_helper(g, HELPER_FIND_FUNCTION, type_of(T_POINTER), ARGS(name));
    Path other = gen_fork(g, emit_nonzero(g, func), 0.8);
    gen_finish_with_callee(g, func, owned(emit_const(g, value_null())));
    gen_resume(g, other);
    gen_exec(g);
}

static void find_method_of_pair(Gen *g, Held pair)
{
    Instr *func = emit_helper(g, HELPER_FIND_METHOD_OF_PAIR, type_of(T_POINTER),
                              ARGS(gen_member_cache(g, NULL, MEMBER_METHOD), pair.value));
    Path other = gen_fork(g, emit_nonzero(g, func), 0.8);
    pair.value = emit_assert_type(g, pair.value, type_of(T_PACKED));
    Held receiver = gen_vector_element(g, pair, emit_int(g, 0)).current;
    receiver.value = emit_assert_type(g, receiver.value, type_of(T_OBJECT));
    gen_finish_with_callee(g, func, receiver);
    gen_resume(g, other);
    gen_exec(g);
}

/* Deals with the callables that have this tag, if the site has seen one. */
static void open_if_seen(Gen *g, Held *callable, TypeBits bits)
{
    if (!g->block || !(gen_seen(g, AT_B)->bits & bits))
        return;
    TypeFork fork;
    Held variant = {gen_if_type(g, &fork, callable->value, bits), callable->hold, callable->lender};
    if (g->block && bits == T_OBJECT)
        open_object(g, variant);
    else if (g->block && bits == T_STRING)
        find_function(g, variant.value);
    else if (g->block)
        find_method_of_pair(g, variant);
    callable->value = gen_else(g, &fork);
}

bool gen_init_callable(Gen *g)
{
    Held callable = gen_read(g, AT_B, false);
    if (!callable.value || (ir_is_const(callable.value) && !type_is(callable.value->type, T_STRING)))
        return false;
    open_if_seen(g, &callable, T_OBJECT);
    open_if_seen(g, &callable, T_STRING);
    open_if_seen(g, &callable, T_ARRAY);
    return !g->block;
}
