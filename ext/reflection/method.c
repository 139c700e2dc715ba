/* ReflectionMethod. */
#include "ext/reflection/reflector.h"

bool peek_method(Class *cls, Value object, Span name, Reflected *method)
{
    if (cls->flags & CLASS_CLOSURE && object.type == TYPE_OBJECT && span_equal_folded(name, SPAN("__invoke")))
        *method = (Reflected){.cls = cls, .func = closure_of(object.object)->func, .is_invoke = true};
    else
        *method = (Reflected){.cls = cls, .func = class_find_method(cls, name)};
    return method->func != NULL;
}

bool find_method(Class *cls, Value object, String *name, Reflected *method)
{
    if (peek_method(cls, object, string_span(name), method))
        return true;
    throw_reflection("Method %s::%s() does not exist", cls->name->data, name->data);
    return false;
}

Value reflect_plain_method(Class *cls, Func *method)
{
    return reflector_new(class_ReflectionMethod(), (Reflected){.cls = cls, .func = method}, method->name,
                         method->scope->name);
}

Value reflect_method(Reflected method)
{
    return reflector_new(class_ReflectionMethod(), method, function_name(method),
                         function_scope(method)->name);
}

static void construct(Object *self, Value object_or_class, String *name)
{
    Class *cls = class_of_object_or_name(object_or_class, 0);
    Reflected method;
    if (cls && find_method(cls, object_or_class, name, &method))
        reflector_set(self, method, function_name(method), function_scope(method)->name);
}

static void construct_from_name(Object *self, String *qualified)
{
    const char *separator = strstr(qualified->data, "::");
    if (!separator) {
        throw_argument_error(class_ReflectionException(), 1, "must be a valid method name");
        return;
    }
    size_t length = (size_t)(separator - qualified->data);
    String *class_name = string_slice(qualified, 0, length);
    String *name = string_slice(qualified, length + 2, qualified->length - length - 2);
    construct(self, value_string(class_name), name);
    string_release(class_name);
    string_release(name);
}

Value php_ReflectionMethod___construct(Object *self, Value object_or_method, String *name)
{
    if (name)
        construct(self, object_or_method, name);
    else if (!raise_deprecated("Calling ReflectionMethod::__construct() with 1 argument is deprecated, "
                               "use ReflectionMethod::createFromMethodName() instead"))
        return value_thrown();
    else if (object_or_method.type == TYPE_OBJECT)
        throw_argument_value_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object");
    else
        construct_from_name(self, object_or_method.string);
    return value_null();
}

Value php_ReflectionMethod_createFromMethodName(Class *called, String *qualified)
{
    Object *self = object_new(called);
    if (!self)
        return value_thrown();
    construct_from_name(self, qualified);
    return value_object(self);
}

Value php_ReflectionMethod___toString(Object *self)
{
    return php_ReflectionFunction___toString(self);
}

static Modifiers modifiers_of(Object *self)
{
    return function_modifiers(reflected(self)) &
           (MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE | MOD_STATIC | MOD_ABSTRACT | MOD_FINAL);
}

static Value is_named(Object *self, Span name)
{
    return value_bool(span_equal_folded(string_span(function_name(reflected(self))), name));
}

Value php_ReflectionMethod_getModifiers(Object *self)
{
    return value_int(modifiers_of(self));
}

Value php_ReflectionMethod_isPublic(Object *self)
{
    return value_bool(modifiers_of(self) & MOD_PUBLIC);
}

Value php_ReflectionMethod_isPrivate(Object *self)
{
    return value_bool(modifiers_of(self) & MOD_PRIVATE);
}

Value php_ReflectionMethod_isProtected(Object *self)
{
    return value_bool(modifiers_of(self) & MOD_PROTECTED);
}

Value php_ReflectionMethod_isAbstract(Object *self)
{
    return value_bool(modifiers_of(self) & MOD_ABSTRACT);
}

Value php_ReflectionMethod_isFinal(Object *self)
{
    return value_bool(modifiers_of(self) & MOD_FINAL);
}

Value php_ReflectionMethod_isConstructor(Object *self)
{
    return is_named(self, SPAN("__construct"));
}

Value php_ReflectionMethod_isDestructor(Object *self)
{
    return is_named(self, SPAN("__destruct"));
}

Value php_ReflectionMethod_getDeclaringClass(Object *self)
{
    return reflect_class(function_scope(reflected(self)));
}

Value php_ReflectionMethod_setAccessible(Object *self, bool is_accessible)
{
    return value_null();
}

Func *method_prototype(Reflected method)
{
    const Func *prototype = method.func->prototype;
    if (method.is_invoke)
        return NULL;
    /* An inherited method is shared with the parent, and so does not know of the heir's interfaces. */
    for (uint32_t i = 0; method.cls && method.cls != method.func->scope && i < method.cls->interface_count;
         i++) {
        const Class *interface = method.cls->interfaces[i];
        const Func *declared = class_find_method(interface, string_span(method.func->name));
        if (declared && !class_implements(method.func->scope, interface) &&
            !(method.func->scope->flags & CLASS_INTERFACE))
            prototype = declared;
    }
    return prototype == method.func ? NULL : (Func *)prototype;
}

Value php_ReflectionMethod_hasPrototype(Object *self)
{
    return value_bool(method_prototype(reflected(self)));
}

Value php_ReflectionMethod_getPrototype(Object *self)
{
    Reflected method = reflected(self);
    Func *prototype = method_prototype(method);
    if (exception_pending())
        return value_thrown();
    if (!prototype)
        return throw_reflection("Method %s::%s does not have a prototype", method.cls->name->data,
                                function_name(method)->data);
    return reflect_plain_method(prototype->scope, prototype);
}

/* Calling */

/* The callee borrows `object`. */
ALWAYS_INLINE bool bind_to_object(Reflected method, Object *object, Callable *callee)
{
    if (!object_is_a(object, function_scope(method))) {
        throw_reflection("Given object is not an instance of the class this method was declared in");
        return false;
    }
    Closure *closure = method.is_invoke ? closure_of(object) : NULL;
    *callee = closure ? (Callable){closure->func, closure_call_context(closure)}
                      : (Callable){method.func, context_of_object(object)};
    return true;
}

static bool bind_for_call(Object *self, Object *object, Callable *callee)
{
    Reflected method = reflected(self);
    *callee = (Callable){method.func, context_of_class(method.cls)};
    if (exception_pending())
        return false;
    if (object && !method.is_invoke && !(method.func->modifiers & (MOD_ABSTRACT | MOD_STATIC)))
        return bind_to_object(method, object, callee);
    const char *cls = function_scope(method)->name->data, *name = function_name(method)->data;
    if (function_modifiers(method) & MOD_ABSTRACT)
        throw_reflection("Trying to invoke abstract method %s::%s()", cls, name);
    else if (function_modifiers(method) & MOD_STATIC)
        return true;
    else if (!object)
        throw_reflection("Trying to invoke non static method %s::%s() without an object", cls, name);
    else
        return bind_to_object(method, object, callee);
    return false;
}

Value php_ReflectionMethod_invoke(Object *self, Object *object, NamedVarArgs args)
{
    Callable callee;
    return bind_for_call(self, object, &callee)
               ? callable_call_named(&callee, args.values, args.count, args.named)
               : value_thrown();
}

Value php_ReflectionMethod_invokeArgs(Object *self, Object *object, Array *args)
{
    Callable callee;
    return bind_for_call(self, object, &callee) ? callable_call_array(&callee, args) : value_thrown();
}

Value php_ReflectionMethod_getClosure(Object *self, Object *object)
{
    Reflected method = reflected(self);
    Callable callee = {method.func, context_of_class(method.func->scope)};
    bool is_static = function_modifiers(method) & MOD_STATIC;
    if (exception_pending())
        return value_thrown();
    if (function_modifiers(method) & MOD_ABSTRACT)
        return throw_reflection("Trying to invoke abstract method %s::%s()", method.func->scope->name->data,
                                method.func->name->data);
    if (!is_static && !object)
        return throw_argument_value_error(1, "cannot be null for non-static methods");
    if (!is_static && !bind_to_object(method, object, &callee))
        return value_thrown();
    return value_object(method.is_invoke ? object_retain(object)
                                         : closure_from_callee(callee.func, callee.context));
}
