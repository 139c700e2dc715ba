/* Calling PHP code from C. */
#include "vm/object/closure.h"

#include "vm/array/array.h"
#include "vm/interp/call.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/request/diagnostics.h"

enum { ARGUMENTS_ON_STACK = 16 };

/* The hidden closure that carries a name to __call, or NULL. */
static const Closure *carrier_of(const Callable *callable)
{
    bool is_carried = callable->func && (callable->func->decl->flags & (FUNC_CLOSURE | FUNC_TRAMPOLINE)) ==
                                            (FUNC_CLOSURE | FUNC_TRAMPOLINE);
    return is_carried ? closure_of(context_object(callable->context)) : NULL;
}

bool callable_equal(const Callable *a, const Callable *b)
{
    if (!(a->func->decl->flags & b->func->decl->flags & FUNC_TRAMPOLINE))
        return a->func == b->func && a->context.bits == b->context.bits;
    const Closure *left = carrier_of(a);
    const Closure *right = carrier_of(b);
    return (left ? context_from_value(left->context) : a->context).bits ==
               (right ? context_from_value(right->context) : b->context).bits &&
           string_equal(left ? closure_function_name(left) : a->func->name,
                        right ? closure_function_name(right) : b->func->name);
}

void callable_visit_children(const Callable *callable, void (*visit)(Value child, void *data), void *data)
{
    Object *object = context_object(callable->context);
    if (object)
        visit(value_object(object), data);
    if (value_is_counted(callable->source))
        visit(callable->source, data);
}

static bool box_references(const Func *func, Value *args, uint32_t argc)
{
    for (uint32_t i = 0; i < argc && !exception_pending(); i++) {
        if (args[i].type == TYPE_REF || args[i].type == TYPE_UNDEF || !func_takes_by_ref(func, i))
            continue;
        if (!(func->decl->params[MIN(i, func->decl->param_count)].flags & PARAM_PREFER_REF))
            warn_value_for_reference(func, i);
        place_box(&args[i]);
    }
    return !exception_pending();
}

Value callable_call_unusual(const Callable *callable, Value *args, uint32_t argc)
{
    Func *func = callable->func;
    if (box_references(func, args, argc))
        return value_unbox(atomic_load(&func->entry)(func, callable->context, args, argc));
    for (uint32_t i = 0; i < argc; i++)
        value_release(args[i]);
    return value_thrown();
}

/* __call receives shared references as they are, so that it can pass them on. */
static bool keeps_reference(const Func *func, uint32_t position, const Ref *ref)
{
    return func_takes_by_ref(func, position) ||
           (func->decl->flags & FUNC_TRAMPOLINE && ref->header.count > 1);
}

Value callable_call_borrowed(const Callable *callable, const Value *args, uint32_t argc)
{
    if (!request_check_stack())
        return value_thrown();
    Value on_stack[ARGUMENTS_ON_STACK];
    Value *copies = argc <= ARGUMENTS_ON_STACK ? on_stack : heap_alloc(argc * sizeof(Value));
    for (uint32_t i = 0; i < argc; i++) {
        bool unboxes = args[i].type == TYPE_REF && !keeps_reference(callable->func, i, args[i].ref);
        value_store(&copies[i], value_retain(unboxes ? args[i].ref->value : args[i]));
    }
    Value result = callable_call(callable, copies, argc);
    if (copies != on_stack)
        heap_free(copies, argc * sizeof(Value));
    return result;
}

Value callable_call_array(const Callable *callable, Array *args)
{
    const Value *list = array_list_values(args);
    if (list)
        return callable_call_borrowed(callable, list, array_count(args));
    return request_check_stack() ? call_with_named(callable->func, callable->context, args) : value_thrown();
}

Value callable_call_named(const Callable *callable, const Value *args, uint32_t argc, Array *named)
{
    if (LIKELY(!named))
        return callable_call_borrowed(callable, args, argc);
    Array *all = array_new_hash(argc + array_count(named));
    for (uint32_t i = 0; i < argc; i++)
        array_append(&all, value_retain(args[i]));
    array_each(entry, named)
        array_set(&all, entry_key(entry), value_retain(*entry.slot));
    Value result = callable_call_array(callable, all);
    array_release(all);
    return result_unless_thrown(result);
}

Value object_call(Object *object, Func *method, const Value *args, uint32_t argc)
{
    CallContext context =
        method->modifiers & MOD_STATIC ? context_of_class(object_class(object)) : context_of_object(object);
    object_retain(object);
    Value result = callable_call_borrowed(&(Callable){method, context}, args, argc);
    object_release(object);
    return result_unless_thrown(result);
}

Value object_call_named(Object *object, Span name, const Value *args, uint32_t argc)
{
    Func *method = class_find_method(object_class(object), name);
    if (LIKELY(method))
        return object_call(object, method, args, argc);
    String *text = string_new(name);
    Callable magic = {0};
    Value result = callable_of_method(&magic, object, text, NULL) ? callable_call_borrowed(&magic, args, argc)
                                                                  : value_thrown();
    callable_release(&magic);
    string_release(text);
    return result_unless_thrown(result);
}
