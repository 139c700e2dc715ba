/* Callable values as builtins take them, which allow more forms than `$value(` and explain a refusal. */
#include "vm/object/call/method.h"

#include "vm/array/array.h"
#include "vm/object/closure.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

typedef struct Resolver {
    Callable *out;
    String **error;
    CallerScope caller;
    bool knows_caller;
    Class *cls; /* where the method is looked for */
    Class *called;
    Object *object;
    bool names_class; /* so the object's own class has no say */
} Resolver;

static const CallerScope *caller_of(Resolver *resolver)
{
    if (!resolver->knows_caller)
        resolver->caller = caller_scope();
    resolver->knows_caller = true;
    return &resolver->caller;
}

static PRINTF_LIKE(2, 3) bool refuse(const Resolver *resolver, const char *format, ...)
{
    if (resolver->error) {
        va_list arguments;
        va_start(arguments, format);
        *resolver->error = string_vprintf(format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool resolve_relative(Resolver *resolver, const char *keyword, Class *cls, bool deprecates)
{
    if (!cls)
        return refuse(resolver, "cannot access \"%s\" when no class scope is active", keyword);
    if (deprecates)
        raise_deprecated("Use of \"%s\" in callables is deprecated", keyword);
    const CallerScope *caller = caller_of(resolver);
    resolver->cls = cls;
    resolver->called = caller->called && class_is_a(caller->called, cls) ? caller->called : cls;
    resolver->object = resolver->object ? resolver->object : caller->self;
    return true;
}

/* `within` is what self and parent refer to, or NULL for the caller's scope. */
static bool resolve_class(Resolver *resolver, String *name, Class *within)
{
    Span text = string_span(name);
    const CallerScope *caller = caller_of(resolver);
    Class *scope = within ? within : caller->scope;
    if (span_equal_folded(text, SPAN("self")))
        return resolve_relative(resolver, "self", scope, !within);
    resolver->names_class = true;
    if (span_equal_folded(text, SPAN("static")))
        return resolve_relative(resolver, "static", caller->called, !within);
    if (span_equal_folded(text, SPAN("parent")))
        return scope && !scope->parent
                   ? refuse(resolver, "cannot access \"parent\" when current class scope has no parent")
                   : resolve_relative(resolver, "parent", scope ? scope->parent : NULL, !within);
    resolver->cls = resolver->called = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (!resolver->cls)
        return refuse(resolver, "class \"%s\" not found", name->data);
    if (!resolver->object && caller->self && caller->scope && class_is_a(caller->scope, resolver->cls))
        resolver->object = caller->self;
    return true;
}

static bool resolve_by_magic(Resolver *resolver, String *name, const Class *original)
{
    Class *cls = resolver->cls;
    Object *object = resolver->object;
    if (!object || cls != original)
        return callable_of_static_fallback(resolver->out, cls, name, caller_of(resolver)->self,
                                           object ? object_class(object) : resolver->called);
    if (cls->flags & CLASS_CLOSURE && span_equal_folded(string_span(name), SPAN("__invoke")))
        return callable_of_invokable(resolver->out, object);
    Func *own = resolver->names_class ? NULL : class_find_method(object_class(object), string_span(name));
    if (own && method_is_visible(own, caller_of(resolver)->scope)) {
        *resolver->out = callable_of_found(own, object, NULL);
        return true;
    }
    if (cls->special[METHOD_CALL])
        *resolver->out = trampoline_callable(cls->special[METHOD_CALL], name, context_of_object(object));
    return cls->special[METHOD_CALL];
}

static bool resolve_method(Resolver *resolver, String *name, const Class *original)
{
    Class *cls = resolver->cls;
    bool may_be_shadowed = cls->flags & CLASS_SHADOWS_PRIVATE && !resolver->names_class;
    Func *method =
        method_seen_from(cls, string_span(name), may_be_shadowed ? caller_of(resolver)->scope : NULL);
    bool is_visible =
        method && (method->modifiers & MOD_PUBLIC || method_is_visible(method, caller_of(resolver)->scope));
    const Func *magic = cls->special[resolver->object ? METHOD_CALL : METHOD_CALL_STATIC];
    if ((!method || (!is_visible && magic)) && resolve_by_magic(resolver, name, original))
        return true;
    if (!method && resolver->object)
        is_visible = (method = method_of_instance(resolver->object, name));
    if (!method)
        return refuse(resolver, "class %s does not have a method \"%s\"", cls->name->data, name->data);
    if (method->modifiers & MOD_ABSTRACT)
        return refuse(resolver, "cannot call abstract method %s::%s()", cls->name->data, method->name->data);
    if (!resolver->object && !(method->modifiers & MOD_STATIC))
        return refuse(resolver, "non-static method %s::%s() cannot be called statically", cls->name->data,
                      method->name->data);
    if (!is_visible)
        return refuse(resolver, "cannot access %s method %s::%s()", visibility_name(method->modifiers),
                      cls->name->data, method->name->data);
    *resolver->out = callable_of_found(method, resolver->object, resolver->called);
    return true;
}

static bool resolve_qualified(Resolver *resolver, const String *whole, String *class_name,
                              String *method_name)
{
    Class *original = resolver->cls;
    if (!class_name->length)
        return refuse(resolver, "invalid function name");
    if (!resolve_class(resolver, class_name, original))
        return false;
    if (original && !class_is_a(original, resolver->cls))
        return refuse(resolver, "class %s is not a subclass of %s", original->name->data,
                      resolver->cls->name->data);
    if (original)
        raise_deprecated("Callables of the form [\"%s\", \"%s\"] are deprecated", original->name->data,
                         whole->data);
    return resolve_method(resolver, method_name, original);
}

static bool resolve_name(Resolver *resolver, String *name)
{
    if (!resolver->cls) {
        resolver->out->func = function_find(name);
        if (resolver->out->func)
            return true;
    }
    Span class_part, method_part;
    if (!split_method_name(string_span(name), &class_part, &method_part))
        return resolver->cls
                   ? resolve_method(resolver, name, resolver->cls)
                   : refuse(resolver, "function \"%s\" not found or invalid function name", name->data);
    String *class_name = string_new(class_part);
    String *method_name = string_new(method_part);
    bool is_resolved = resolve_qualified(resolver, name, class_name, method_name);
    string_release(class_name);
    string_release(method_name);
    return is_resolved;
}

/* Why the array is no pair of a class or object and a name; NULL if it is one. */
static const char *read_pair(const Array *pair, Value *receiver, Value *name)
{
    if (array_count(pair) != 2)
        return "array callback must have exactly two members";
    const Value *first = array_find_int(pair, 0);
    const Value *second = array_find_int(pair, 1);
    if (!first || !second)
        return "array callback has to contain indices 0 and 1";
    *receiver = value_deref(*first);
    *name = value_deref(*second);
    if (receiver->type != TYPE_STRING && receiver->type != TYPE_OBJECT)
        return "first array member is not a valid class name or object";
    return name->type == TYPE_STRING ? NULL : "second array member is not a valid method";
}

/* One that means the same from every scope, or NULL. */
static Func *public_method(const Class *cls, const String *name)
{
    Func *method = cls->flags & CLASS_SHADOWS_PRIVATE ? NULL : class_find_method(cls, string_span(name));
    return method && method->modifiers & MOD_PUBLIC ? method : NULL;
}

static bool resolve_pair(Resolver *resolver, const Array *pair)
{
    Value receiver, name;
    const char *fault = read_pair(pair, &receiver, &name);
    if (fault)
        return refuse(resolver, "%s", fault);
    if (receiver.type == TYPE_OBJECT) {
        resolver->object = receiver.object;
        resolver->cls = resolver->called = object_class(receiver.object);
        Func *method = public_method(resolver->cls, name.string);
        if (LIKELY(method)) {
            *resolver->out = callable_of_found(method, receiver.object, NULL);
            return true;
        }
    }
    /* The members may be references, which an autoloader or an error handler can change. */
    value_retain(receiver);
    value_retain(name);
    bool is_resolved = (receiver.type == TYPE_OBJECT || resolve_class(resolver, receiver.string, NULL)) &&
                       resolve_name(resolver, name.string);
    value_release(receiver);
    value_release(name);
    return is_resolved;
}

static bool resolve(Resolver *resolver, Value value)
{
    *resolver->out = (Callable){0};
    value = value_copy_deref(value);
    bool is_resolved = value.type == TYPE_STRING  ? resolve_name(resolver, value.string)
                       : value.type == TYPE_ARRAY ? resolve_pair(resolver, value.array)
                                                  : (value.type == TYPE_OBJECT &&
                                                     callable_of_invokable(resolver->out, value.object)) ||
                                                        refuse(resolver, "no array or string given");
    if (is_resolved)
        resolver->out->source = value;
    else
        value_release(value);
    return is_resolved;
}

bool callable_resolve(Callable *out, Value value, String **error)
{
    if (LIKELY(value.type == TYPE_OBJECT) && callable_of_invokable(out, value.object)) {
        value_store(&out->source, value_retain(value));
        return true;
    }
    return resolve(&(Resolver){out, error}, value);
}

bool callable_borrow(Callable *out, Value value)
{
    value_store(&out->source, value);
    if (value.type == TYPE_OBJECT && object_is_closure(value.object)) {
        out->func = closure_of(value.object)->func;
        out->context = closure_call_context(closure_of(value.object));
        return true;
    }
    if (value.type == TYPE_STRING) {
        out->func = function_find(value.string);
        out->context.bits = 0;
        return out->func;
    }
    const Value *pair = value.type == TYPE_ARRAY ? array_list_values(value.array) : NULL;
    if (!pair || array_count(value.array) != 2 || pair[0].type != TYPE_OBJECT || pair[1].type != TYPE_STRING)
        return false;
    out->func = public_method(object_class(pair[0].object), pair[1].string);
    out->context = context_of_object(pair[0].object);
    return out->func && !(out->func->modifiers & MOD_STATIC);
}

bool callable_resolve_from(Callable *out, Value value, CallerScope caller, String **error)
{
    return resolve(&(Resolver){out, error, caller, true}, value);
}

bool value_is_callable(Value value)
{
    if (value.type == TYPE_OBJECT)
        return object_is_closure(value.object) || object_class(value.object)->special[METHOD_INVOKE];
    Callable callable;
    if (callable_borrow(&callable, value))
        return true;
    bool is_resolved = resolve(&(Resolver){&callable}, value);
    callable_release(&callable);
    return is_resolved;
}

bool value_has_callable_syntax(Value value)
{
    Value receiver, name;
    if (value.type == TYPE_ARRAY)
        return !read_pair(value.array, &receiver, &name);
    return value.type == TYPE_STRING || (value.type == TYPE_OBJECT && value_is_callable(value));
}

static String *member_name(const String *class_name, const String *name)
{
    return string_concat_spans(string_span(class_name), SPAN("::"), string_span(name));
}

String *callable_name(Value value)
{
    Value receiver, name;
    if (value.type == TYPE_ARRAY && read_pair(value.array, &receiver, &name))
        return LITERAL("Array");
    if (value.type == TYPE_ARRAY)
        return member_name(receiver.type == TYPE_OBJECT ? object_class(receiver.object)->name
                                                        : receiver.string,
                           name.string);
    if (value.type != TYPE_OBJECT)
        return value_to_string(value);
    if (!object_is_closure(value.object))
        return member_name(object_class(value.object)->name, LITERAL("__invoke"));
    const Closure *closure = closure_of(value.object);
    if (closure_is_from_callable(closure) && closure->func->scope)
        return member_name(closure->func->scope->name, closure_function_name(closure));
    return string_retain(closure_function_name(closure));
}
