/* Finding what a call means: methods with their visibility and __call, and PHP's callable values. */
#pragma once

#include "vm/object/class.h"

/* A callee, resolved once. It owns `source` and an object in `context`. All zeroes is "none". */
struct Callable {
    Func *func;
    CallContext context;
    Value source; /* the value that it was resolved from; UNDEF if there was none */
};

// clang-format off
static inline Object *context_object(CallContext c) { return c.bits & 1 ? NULL : (Object *)c.bits; } // NOLINT(performance-no-int-to-ptr)
// clang-format on

/* The called class of a context that is not a Closure's; NULL if it is empty. */
static inline Class *context_class(CallContext context)
{
    if (context.bits & 1)
        return low_address((LowPointer)context.bits - 1);
    return context.bits ? object_class(context_object(context)) : NULL;
}

/* Between a CallContext and its form in a slot: an object, the POINTER to a class, or NULL. No count changes.
 */
static inline CallContext context_from_value(Value value)
{
    if (value.type == TYPE_OBJECT)
        return context_of_object(value.object);
    return context_of_class(value.type == TYPE_POINTER ? value.pointer : NULL);
}

static inline Value context_to_value(CallContext context)
{
    if (context.bits & 1)
        return value_pointer(context_class(context));
    return context.bits ? value_object(context_object(context)) : value_null();
}

/* The code from which a name is resolved. Any of these may be NULL. */
typedef struct CallerScope {
    Class *scope;
    Class *called;
    Object *self;
} CallerScope;

/* That of the innermost PHP code that is running, found by a walk of the frames. */
CallerScope caller_scope(void);
/* Whether the running code, or else the direct caller of the running builtin, has strict types. */
bool caller_is_strict(void);

/* Methods */

/* Unlike any other method, its overrides may be less visible and take other parameters. */
static inline bool method_is_constructor(const Func *method)
{
    return method == method->scope->special[METHOD_CONSTRUCT];
}

/* What the hook find_method gives, if its class has that; otherwise NULL. */
Func *method_of_instance(Object *object, const String *name);
bool method_is_visible(const Func *method, const Class *scope);
/*
 * Pure: what `$object->name()` calls, from `scope`, for every instance of `cls`. It may be static, or,
 * for an interned name, a FUNC_TRAMPOLINE to __call. NULL if only callable_of_method can tell.
 */
Func *method_resolve(const Class *cls, String *name, const Class *scope);
/* Pure: the visible, concrete method that `cls::name()` calls, static or not; or NULL, likewise. */
Func *static_method_resolve(const Class *cls, String *name, const Class *scope);

/* The whole of `$object->name(` and `cls::name(`, with their errors. `source` stays UNDEF. */
bool callable_of_method(Callable *out, Object *object, String *name, Class *scope);
/* `forwards` is for self::, parent:: and static::, which keep the caller's called class. */
bool callable_of_static_method(Callable *out, Class *cls, String *name, CallerScope caller, bool forwards);
/* The whole of `parent::__construct(` and its kin, where the source names the constructor. */
bool callable_of_constructor(Callable *out, Class *cls, CallerScope caller);
/* The whole of `$value(`, with its errors. */
bool callable_of_dynamic_call(Callable *out, Value value, Class *scope);

/* Callable values, as builtins and the type `callable` take them */

/*
 * On failure `out` is "none" and *error, unless `error` is NULL, is an owned reason such as `function "f"
 * not found or invalid function name`. An autoloader or error handler may also have thrown.
 * The caller's scope is looked for only when the answer depends on it.
 */
bool callable_resolve(Callable *out, Value value, String **error);
bool callable_resolve_from(Callable *out, Value value, CallerScope caller, String **error);
/* Resolves a closure, a function's name or a public method of an instance, owning nothing; false proves
 * nothing. */
bool callable_borrow(Callable *out, Value value);
bool value_is_callable(Value value);
/* Whether it has the form of a callable, whatever it names. */
bool value_has_callable_syntax(Value value);
/* As is_callable reports it: "f", "A::m", "Closure::__invoke". */
String *callable_name(Value value);

/* A copy to keep. */
static inline Callable callable_copy(const Callable *callable)
{
    Object *object = context_object(callable->context);
    if (object)
        object->header.count++;
    value_retain(callable->source);
    return *callable;
}

static inline void callable_release(const Callable *callable)
{
    Object *object = context_object(callable->context);
    Value source = callable->source;
    if (object)
        counted_release(&object->header);
    value_release(source);
}

bool callable_equal(const Callable *a, const Callable *b);
/* For a NativeClass that keeps one. */
void callable_visit_children(const Callable *callable, void (*visit)(Value child, void *data), void *data);

/* Calling. The result is never a REF. The Callable must outlive the call. */

Value callable_call_unusual(const Callable *callable, Value *args, uint32_t argc);

/* Takes the arguments. A by-reference parameter that gets no REF warns; a REF for any other is unboxed only
 * by callable_call_borrowed. */
ALWAYS_INLINE Value callable_call(const Callable *callable, Value *args, uint32_t argc)
{
    Func *func = callable->func;
    if (UNLIKELY(func->decl->flags & (FUNC_HAS_REF_PARAMS | FUNC_RETURNS_REF)))
        return callable_call_unusual(callable, args, argc);
    return atomic_load(&func->entry)(func, callable->context, args, argc);
}

/* Borrows the arguments, any of which may be a REF. */
Value callable_call_borrowed(const Callable *callable, const Value *args, uint32_t argc);
/* As call_user_func_array: string keys are names. */
Value callable_call_array(const Callable *callable, Array *args);
/* With what a variadic builtin received; `named` may be NULL. */
Value callable_call_named(const Callable *callable, const Value *args, uint32_t argc, Array *named);
