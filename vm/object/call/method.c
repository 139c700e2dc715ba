/* What the calls in source code mean: `$object->m(`, `A::m(` and `$value(`. */
#include "vm/object/call/method.h"

#include "vm/array/array.h"
#include "vm/interp/walk.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/request/diagnostics.h"

static bool read_caller(const FrameView *view, void *data)
{
    if (!view->func->decl->unit)
        return true;
    Value slot;
    view_read_row(view, SLOT_CONTEXT, 1, &slot);
    CallContext context = context_from_value(slot);
    *(CallerScope *)data = (CallerScope){view->func->scope, context_class(context), context_object(context)};
    return false;
}

CallerScope caller_scope(void)
{
    CallerScope caller = {0};
    frames_walk(read_caller, &caller);
    return caller;
}

typedef struct Strictness {
    bool is_past_builtin, is_strict;
} Strictness;

static bool read_strictness(const FrameView *view, void *data)
{
    Strictness *found = data;
    found->is_strict = view->func->decl->flags & FUNC_STRICT_TYPES;
    bool goes_on = !view->func->decl->unit && !found->is_past_builtin;
    found->is_past_builtin = true;
    return goes_on;
}

bool caller_is_strict(void)
{
    Strictness found = {0};
    frames_walk(read_strictness, &found);
    return found.is_strict;
}

bool method_is_visible(const Func *method, const Class *scope)
{
    if (method->modifiers & MOD_PUBLIC || method->scope == scope)
        return true;
    return method->modifiers & MOD_PROTECTED &&
           class_shares_protected((method->prototype ? method->prototype : method)->scope, scope);
}

Func *method_seen_from(const Class *cls, Span name, const Class *scope)
{
    Func *method = class_find_method(cls, name);
    if (LIKELY(!(cls->flags & CLASS_SHADOWS_PRIVATE)) || !method || !scope || !class_extends(cls, scope))
        return method;
    Func *own = class_find_method(scope, name);
    return own && own->scope == scope && own->modifiers & MOD_PRIVATE ? own : method;
}

/* A native class's static method may ask what object it was called on, as XMLReader::open does. */
static bool sees_receiver(const Func *method)
{
    return method->modifiers & MOD_STATIC && method->decl->builtin && method->scope->native;
}

Func *method_resolve(const Class *cls, String *name, const Class *scope)
{
    Func *method = method_seen_from(cls, string_span(name), scope);
    if (method && method_is_visible(method, scope))
        return sees_receiver(method) ? NULL : method;
    return cls->special[METHOD_CALL] && string_is_interned(name)
               ? trampoline_for(cls->special[METHOD_CALL], name)
               : NULL;
}

Func *static_method_resolve(const Class *cls, String *name, const Class *scope)
{
    Func *method = class_find_method(cls, string_span(name));
    return method && method_is_visible(method, scope) && !(method->modifiers & MOD_ABSTRACT) &&
                   !(cls->flags & CLASS_TRAIT)
               ? method
               : NULL;
}

Callable callable_of_found(Func *method, Object *object, Class *called)
{
    if (!object || method->modifiers & MOD_STATIC)
        return (Callable){method, context_of_class(object ? object_class(object) : called)};
    return (Callable){method, context_of_object(object_retain(object))};
}

bool callable_of_invokable(Callable *out, Object *object)
{
    Func *invoke = object_class(object)->special[METHOD_INVOKE];
    if (LIKELY(object_is_closure(object)))
        *out = callable_copy(&(Callable){closure_of(object)->func, closure_call_context(closure_of(object))});
    else if (invoke)
        *out = callable_of_found(invoke, object, NULL);
    else
        return false;
    return true;
}

static bool throw_uncallable(const Class *cls, const Func *hidden, const String *name, const Class *scope)
{
    if (hidden)
        throw_plain_error("Call to %s method %s::%s() from %s%s", visibility_name(hidden->modifiers),
                          hidden->scope->name->data, name->data, SCOPE_ARGS(scope));
    else
        throw_plain_error("Call to undefined method %s::%s()", cls->name->data, name->data);
    return false;
}

Func *method_of_instance(Object *object, const String *name)
{
    const NativeClass *native = object_class(object)->native;
    return native && native->find_method ? native->find_method(object, name) : NULL;
}

bool callable_of_method(Callable *out, Object *object, String *name, Class *scope)
{
    Class *cls = object_class(object);
    Func *method = method_seen_from(cls, string_span(name), scope);
    if (UNLIKELY(method && sees_receiver(method)))
        *out = (Callable){method, context_of_object(object_retain(object))};
    else if (LIKELY(method && method_is_visible(method, scope)))
        *out = callable_of_found(method, object, NULL);
    else if (cls->special[METHOD_CALL])
        *out = trampoline_callable(cls->special[METHOD_CALL], name, context_of_object(object));
    else if (cls->flags & CLASS_CLOSURE && span_equal_folded(string_span(name), SPAN("__invoke")))
        return callable_of_invokable(out, object);
    else if (!method && method_of_instance(object, name))
        *out = callable_of_found(method_of_instance(object, name), object, NULL);
    else if (!method && cls->native && cls->native->delegate && cls->native->delegate(object))
        return request_check_stack() && callable_of_method(out, cls->native->delegate(object), name, scope);
    else
        return !exception_pending() && throw_uncallable(cls, method, name, scope);
    return true;
}

bool callable_of_static_fallback(Callable *out, Class *cls, String *name, Object *self, Class *called)
{
    if (cls->special[METHOD_CALL] && self && object_is_a(self, cls))
        *out = trampoline_callable(object_class(self)->special[METHOD_CALL], name, context_of_object(self));
    else if (cls->special[METHOD_CALL_STATIC])
        *out = trampoline_callable(cls->special[METHOD_CALL_STATIC], name, context_of_class(called));
    else
        return false;
    return true;
}

static bool throw_abstract(const Class *cls, const String *name)
{
    throw_plain_error("Cannot call abstract method %s::%s()", cls->name->data, name->data);
    return false;
}

static bool check_static_call(const Func *method, const String *name)
{
    if (method->modifiers & MOD_ABSTRACT)
        return throw_abstract(method->scope, name);
    return !(method->scope->flags & CLASS_TRAIT) ||
           raise_deprecated(
               "Calling static trait method %s::%s is deprecated, it should only be called on a class "
               "using the trait",
               method->scope->name->data, name->data);
}

static bool bind_static_call(Callable *out, Func *method, const Class *cls, Object *self, Class *called)
{
    if (method->modifiers & MOD_STATIC) {
        *out = callable_of_found(method, NULL, called);
    } else if (self && object_is_a(self, cls)) {
        *out = callable_of_found(method, self, NULL);
    } else {
        throw_plain_error("Non-static method %s::%s() cannot be called statically", method->scope->name->data,
                          method->name->data);
        return false;
    }
    return true;
}

bool callable_of_static_method(Callable *out, Class *cls, String *name, CallerScope caller, bool forwards)
{
    Func *method = class_find_method(cls, string_span(name));
    Class *called = forwards && caller.called ? caller.called : cls;
    if (LIKELY(method && method_is_visible(method, caller.scope)))
        return check_static_call(method, method->name) &&
               bind_static_call(out, method, cls, caller.self, called);
    const Func *magic = cls->special[METHOD_CALL_STATIC];
    if (magic && !(caller.self && cls->special[METHOD_CALL]) && !check_static_call(magic, name))
        return false;
    return callable_of_static_fallback(out, cls, name, caller.self, called) ||
           throw_uncallable(cls, method, name, caller.scope);
}

bool callable_of_constructor(Callable *out, Class *cls, CallerScope caller)
{
    Func *constructor = cls->special[METHOD_CONSTRUCT];
    if (!constructor)
        throw_plain_error("Cannot call constructor");
    else if (constructor->modifiers & MOD_PRIVATE && caller.self &&
             object_class(caller.self) != constructor->scope)
        throw_plain_error("Cannot call private %s::__construct()", cls->name->data);
    else if (constructor->modifiers & MOD_ABSTRACT)
        throw_abstract(constructor->scope, constructor->name);
    else
        return bind_static_call(out, constructor, cls, caller.self, cls);
    return false;
}

bool split_method_name(Span text, Span *class_name, Span *method_name)
{
    const char *colon = memrchr(text.data, ':', text.length);
    if (!colon || colon == text.data || colon[-1] != ':')
        return false;
    *class_name = (Span){text.data, colon - 1 - text.data};
    *method_name = (Span){colon + 1, text.data + text.length - colon - 1};
    return true;
}

/* Takes both names. */
static bool callable_of_names(Callable *out, String *class_name, String *method_name, Class *scope)
{
    Class *cls = class_lookup_string(class_name, LOOKUP_REQUIRE);
    bool is_found = cls && callable_of_static_method(out, cls, method_name, (CallerScope){scope}, false);
    string_release(class_name);
    string_release(method_name);
    return is_found;
}

static bool callable_of_string(Callable *out, String *name, Class *scope)
{
    Span class_name, method_name;
    if (split_method_name(string_span(name), &class_name, &method_name))
        return callable_of_names(out, string_new(class_name), string_new(method_name), scope);
    *out = (Callable){function_find(name)};
    if (!out->func)
        throw_plain_error("Call to undefined function %s()", name->data);
    return out->func;
}

static bool callable_of_pair(Callable *out, const Array *pair, Class *scope)
{
    const Value *first = array_find_int(pair, 0);
    const Value *second = array_find_int(pair, 1);
    Value receiver = first ? value_deref(*first) : value_undef();
    Value name = second ? value_deref(*second) : value_undef();
    if (array_count(pair) != 2)
        throw_plain_error("Array callback must have exactly two elements");
    else if (!first || !second)
        throw_plain_error("Array callback has to contain indices 0 and 1");
    else if (receiver.type != TYPE_OBJECT && receiver.type != TYPE_STRING)
        throw_plain_error("First array member is not a valid class name or object");
    else if (name.type != TYPE_STRING)
        throw_plain_error("Second array member is not a valid method");
    else if (receiver.type == TYPE_OBJECT)
        return callable_of_method(out, receiver.object, name.string, scope);
    else
        return callable_of_names(out, string_retain(receiver.string), string_retain(name.string), scope);
    return false;
}

bool callable_of_dynamic_call(Callable *out, Value value, Class *scope)
{
    value = value_deref(value);
    if (value.type == TYPE_STRING)
        return callable_of_string(out, value.string, scope);
    if (value.type == TYPE_ARRAY)
        return callable_of_pair(out, value.array, scope);
    if (value.type == TYPE_OBJECT && callable_of_invokable(out, value.object))
        return true;
    throw_plain_error("%s of type %s is not callable", value.type == TYPE_OBJECT ? "Object" : "Value",
                      value_type_name(value));
    return false;
}
