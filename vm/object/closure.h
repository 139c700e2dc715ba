/* Closures. Their layout is in layout.h. */
#pragma once

#include "vm/object/callable.h"
#include "vm/object/core/closure.stub.h"

static inline bool object_is_closure(const Object *object)
{
    return object_class(object)->flags & CLASS_CLOSURE;
}

static inline Closure *closure_of(Object *object)
{
    return (Closure *)object;
}

static inline Object *closure_object(Closure *closure)
{
    return (Object *)closure;
}

static inline size_t closure_size(const Func *func)
{
    return sizeof(Closure) + func->decl->capture_count * sizeof(Value);
}

/*
 * A closure of `func`, which has FUNC_CLOSURE, with its id. The caller stores all of its
 * decl->capture_count captures. `context` is as in SLOT_CONTEXT, and is retained; for a static closure
 * an object gives way to its class. Runs no PHP code.
 */
Closure *closure_new(Func *func, Value context);
/* `f(...)` and Closure::fromCallable. Gives a closure itself if that is what the callee is. */
Object *closure_from_callee(Func *func, CallContext context);

/* The context that closure->func is called with; borrowed. */
static inline CallContext closure_call_context(Closure *closure)
{
    if (LIKELY(closure->func->decl->flags & FUNC_CLOSURE))
        return context_of_object(closure_object(closure));
    return context_from_value(closure->context);
}

/* Whether it was made from a named function or method. */
bool closure_is_from_callable(const Closure *closure);
/* The name of its function, also where that goes to __call; borrowed. */
String *closure_function_name(const Closure *closure);
Object *closure_copy(Closure *closure);
/* Its captured and static variables by name. */
Array *closure_variables(Closure *closure);
