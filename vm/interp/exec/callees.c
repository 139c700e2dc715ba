/* The instructions that find what a call calls. A cache leads from a class to a Func. */
#include "vm/interp/exec/shared.h"
#include "vm/object/closure.h"
#include "vm/object/object.h"
#include "vm/object/property.h"

/* Takes an object in the context. */
static ExecResult put_callee(const Insn *pc, Value *slots, Func *callee, CallContext context)
{
    if (exception_pending()) {
        abandon_result(context_to_value(context));
        return EXEC_THROWN;
    }
    Value *pair = value_at(slots, pc->a);
    value_store(&pair[0], value_pointer(callee));
    value_store(&pair[1], context_to_value(context));
    return EXEC_NEXT;
}

ExecResult exec_init_function(Func *func, const Insn *pc, Value *slots)
{
    const NameRef *name = operand_pointer(func, slots, pc->b);
    Func *callee = function_at_site(name, &func->caches[pc->x]);
    if (UNLIKELY(!callee))
        throw_plain_error("Call to undefined function %s()", name->written->data);
    return put_callee(pc, slots, callee, (CallContext){0});
}

/* What a site that found `known` in another class calls in `cls`, if the method tables can tell; or NULL. */
static Func *override_in(const Class *cls, Func *known)
{
    if (known->decl->flags & FUNC_TRAMPOLINE)
        return NULL;
    if (known->modifiers & MOD_PRIVATE)
        return class_extends(cls, known->scope) ? known : NULL;
    const Func *root = known->prototype ? known->prototype : known;
    if (cls->flags & CLASS_SHADOWS_PRIVATE || !class_is_a(cls, root->scope) || method_is_constructor(known))
        return NULL;
    Func *method = root->scope->flags & CLASS_INTERFACE ? class_interface_method(cls, root)
                                                        : class_vtable_method(cls, root->vtable_slot);
    bool is_as_visible = method->modifiers & MOD_PUBLIC || known->modifiers & MOD_PROTECTED;
    return is_as_visible && !(method->modifiers & MOD_STATIC) ? method : NULL;
}

/* The instance method for a literal name, or NULL. A site with several classes leaves its cache alone. */
static Func *site_method(const Func *func, const Insn *pc, const Class *cls, String *name)
{
    CacheEntry cached = cache_load(func, pc);
    if (LIKELY(cached.key == low_pointer(cls)))
        return low_address(cached.answer);
    Func *method = cached.key ? override_in(cls, low_address(cached.answer)) : NULL;
    if (method)
        return method;
    method = method_resolve(cls, name, func->scope);
    if (!method || method->modifiers & MOD_STATIC)
        return NULL;
    cache_store(func, pc, cls, low_pointer(method));
    return method;
}

static bool check_method_name(Value name)
{
    if (name.type != TYPE_STRING && !exception_pending())
        throw_plain_error("Method name must be a string");
    return !exception_pending();
}

static NOINLINE ExecResult init_unusual_method(Func *func, const Insn *pc, Value *slots)
{
    Value name = operand_take(func, slots, pc->c);
    bool has_name = check_method_name(name);
    Value receiver = operand_take(func, slots, pc->b);
    Callable callee = {0};
    if (has_name && receiver.type == TYPE_OBJECT)
        callable_of_method(&callee, receiver.object, name.string, func->scope);
    else if (!exception_pending())
        throw_plain_error("Call to a member function %s() on %s", name.string->data, value_name(receiver));
    value_release(name);
    value_release(receiver);
    return put_callee(pc, slots, callee.func, callee.context);
}

ExecResult exec_init_method(Func *func, const Insn *pc, Value *slots)
{
    Value receiver = operand_peek(func, slots, pc->b);
    const Value *name = operand_at(func, slots, pc->c);
    bool is_usual = receiver.type == TYPE_OBJECT && pc->c & OPERAND_CONSTANT && name->type == TYPE_STRING;
    Func *method =
        LIKELY(is_usual) ? site_method(func, pc, object_class(receiver.object), name->string) : NULL;
    if (UNLIKELY(!method))
        return init_unusual_method(func, pc, slots);
    Value *pair = value_at(slots, pc->a);
    value_store(&pair[1], operand_take_quietly(func, slots, pc->b));
    value_store(&pair[0], value_pointer(method));
    return EXEC_NEXT;
}

static bool names_constructor(const Func *func, const Insn *pc, Value *slots)
{
    Value name = pc->c & OPERAND_CONSTANT ? operand_peek(func, slots, pc->c) : value_undef();
    return !operand_is_present(pc->c) ||
           (name.type == TYPE_STRING && span_equal_folded(string_span(name.string), SPAN("__construct")));
}

static NOINLINE Callable resolve_static_call(const Func *func, const Insn *pc, Value *slots, Class *cls)
{
    CallContext context = context_from_value(slots[SLOT_CONTEXT]);
    CallerScope caller = {func->scope, context_class(context), context_object(context)};
    Callable callee = {0};
    if (names_constructor(func, pc, slots)) {
        if (callable_of_constructor(&callee, cls, caller) && !(callee.func->modifiers & MOD_PRIVATE))
            cache_store(func, pc, cls, low_pointer(callee.func));
        return callee;
    }
    Value name = operand_take(func, slots, pc->c);
    if (check_method_name(name) &&
        callable_of_static_method(&callee, cls, name.string, caller, class_ref_forwards(pc->mode)) &&
        pc->c & OPERAND_CONSTANT && static_method_resolve(cls, name.string, func->scope) == callee.func)
        cache_store(func, pc, cls, low_pointer(callee.func));
    value_release(name);
    return callee;
}

ExecResult exec_init_static_method(Func *func, const Insn *pc, Value *slots)
{
    Class *cls = class_of_operand(func, slots, pc->mode, pc->b);
    if (UNLIKELY(!cls)) {
        operand_drop(slots, pc->c);
        return EXEC_THROWN;
    }
    if (LIKELY(put_cached_static_callee(func, pc, slots, cls)))
        return EXEC_NEXT;
    Callable callee = resolve_static_call(func, pc, slots, cls);
    return put_callee(pc, slots, callee.func, callee.context);
}

static void resolve_callback(Callable *callee, Value value)
{
    String *reason = NULL;
    bool is_unset = exception_pending(); /* the warning's handler threw, and PHP still refuses the null */
    if (!callable_resolve(callee, value, &reason) && (is_unset || !exception_pending()))
        throw_type_error("call_user_func(): Argument #1 ($callback) must be a valid callback, %s",
                         reason->data);
    string_release_nullable(reason);
}

ExecResult exec_init_callable(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    if (LIKELY(value.type == TYPE_OBJECT && object_is_closure(value.object) &&
               closure_of(value.object)->func->decl->flags & FUNC_CLOSURE))
        return put_callee(pc, slots, closure_of(value.object)->func, context_of_object(value.object));
    Callable callee = {0};
    if (pc->mode == CALLABLE_AS_CALLBACK)
        resolve_callback(&callee, value);
    else if (!exception_pending())
        callable_of_dynamic_call(&callee, value, func->scope);
    value_release(callee.source);
    value_release(value);
    return put_callee(pc, slots, callee.func, callee.context);
}

ExecResult exec_init_parent_hook(Func *func, const Insn *pc, Value *slots)
{
    Func *hook = property_parent_hook(func->scope, operand_peek(func, slots, pc->b).string, pc->mode);
    return put_callee(pc, slots, hook, context_from_value(value_retain(slots[SLOT_CONTEXT])));
}

ExecResult exec_new(Func *func, const Insn *pc, Value *slots)
{
    Class *cls = class_of_operand(func, slots, pc->mode, pc->b);
    Object *object = cls ? object_new(cls) : NULL;
    if (UNLIKELY(!object))
        return EXEC_THROWN;
    CacheEntry cached = cache_load(func, pc);
    Func *constructor = low_address(cached.answer);
    if (UNLIKELY(cached.key != low_pointer(cls))) {
        if (object_find_constructor(cls, func->scope, &constructor))
            cache_store(func, pc, cls, low_pointer(constructor));
        else
            object_skip_destructor(object);
    }
    return put_callee(pc, slots, constructor, context_of_object(object));
}
