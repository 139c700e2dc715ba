/* ReflectionFunctionAbstract and ReflectionFunction. */
#include "ext/reflection/reflector.h"
#include "vm/builtin/registry.h"
#include "vm/object/core/closure.stub.h"

Closure *held_closure(Reflected function)
{
    return function.held.type == TYPE_OBJECT && !function.is_invoke ? closure_of(function.held.object) : NULL;
}

String *function_name(Reflected function)
{
    if (function.is_invoke)
        return LITERAL("__invoke");
    return held_closure(function) ? closure_function_name(held_closure(function)) : function.func->name;
}

Modifiers function_modifiers(Reflected function)
{
    return function.is_invoke ? MOD_PUBLIC : function.func->modifiers;
}

const Unit *function_unit(Reflected function)
{
    const FuncDecl *decl = function.func->decl;
    return function.is_invoke || decl->flags & FUNC_TRAMPOLINE ? NULL : decl->unit;
}

const char *function_extension(Reflected function)
{
    const Func *func = function.func;
    if (function.is_invoke || func->decl->unit || func->decl->flags & FUNC_TRAMPOLINE)
        return NULL;
    if (func->scope)
        return func->scope->decl->extension;
    const Name *name = name_intern_briefly(NAME_FUNCTION, string_span(func->name));
    return name->is_builtin ? builtin_extension(NAME_FUNCTION, name->builtin_index) : NULL; /* a host's */
}

Array *function_static_variables(Reflected function)
{
    Closure *closure = held_closure(function);
    const FuncDecl *decl = function.func->decl;
    if (closure && !closure_is_from_callable(closure))
        return closure_variables(closure);
    Array *variables = array_empty();
    for (uint32_t i = 0; i < decl->static_count && !function.is_invoke; i++) {
        Value value = func_static_variables(function.func)[i];
        value = value.type == TYPE_UNDEF ? decl->static_defaults[i].literal : value;
        array_set_name(&variables, decl->static_names[i], value_copy_element(value));
    }
    return variables;
}

bool find_function(Value name_or_closure, Reflected *function)
{
    if (name_or_closure.type == TYPE_OBJECT) {
        *function = (Reflected){.func = closure_of(name_or_closure.object)->func, .held = name_or_closure};
        return true;
    }
    *function = (Reflected){.func = function_find(name_or_closure.string)};
    if (!function->func)
        throw_reflection("Function %s() does not exist", name_or_closure.string->data);
    return function->func != NULL;
}

Value reflect_function(Reflected function)
{
    return reflector_new(class_ReflectionFunction(), function, function_name(function), NULL);
}

static const FuncDecl *decl_of(Object *self)
{
    return reflected(self).func->decl;
}

static const Unit *unit_of(Object *self)
{
    return function_unit(reflected(self));
}

static bool is_anonymous(Object *self)
{
    Closure *closure = held_closure(reflected(self));
    return closure && !closure_is_from_callable(closure);
}

/* A closure's name only mentions a namespace, and is in none. */
static String *qualified_name(Object *self)
{
    return is_anonymous(self) ? string_empty() : function_name(reflected(self));
}

Value php_ReflectionFunctionAbstract_getName(Object *self)
{
    return value_string(string_retain(function_name(reflected(self))));
}

Value php_ReflectionFunctionAbstract_inNamespace(Object *self)
{
    return value_bool(name_has_namespace(qualified_name(self)));
}

Value php_ReflectionFunctionAbstract_getNamespaceName(Object *self)
{
    return namespace_of(qualified_name(self));
}

Value php_ReflectionFunctionAbstract_getShortName(Object *self)
{
    return is_anonymous(self) ? php_ReflectionFunctionAbstract_getName(self)
                              : short_name_of(qualified_name(self));
}

Value php_ReflectionFunctionAbstract_isClosure(Object *self)
{
    return value_bool(held_closure(reflected(self)));
}

Value php_ReflectionFunctionAbstract_isDeprecated(Object *self)
{
    return value_bool(decl_of(self)->flags & FUNC_DEPRECATED);
}

Value php_ReflectionFunctionAbstract_isInternal(Object *self)
{
    return value_bool(!unit_of(self));
}

Value php_ReflectionFunctionAbstract_isUserDefined(Object *self)
{
    return value_bool(unit_of(self));
}

Value php_ReflectionFunctionAbstract_isGenerator(Object *self)
{
    return value_bool(unit_of(self) && decl_of(self)->flags & FUNC_GENERATOR);
}

Value php_ReflectionFunctionAbstract_isVariadic(Object *self)
{
    return value_bool(decl_of(self)->flags & FUNC_VARIADIC);
}

Value php_ReflectionFunctionAbstract_isStatic(Object *self)
{
    return value_bool(function_modifiers(reflected(self)) & MOD_STATIC);
}

Value php_ReflectionFunctionAbstract_returnsReference(Object *self)
{
    return value_bool(decl_of(self)->flags & FUNC_RETURNS_REF);
}

Value php_ReflectionFunctionAbstract_getDocComment(Object *self)
{
    return string_or_false(unit_of(self) ? decl_of(self)->doc_comment : NULL);
}

Value php_ReflectionFunctionAbstract_getFileName(Object *self)
{
    return string_or_false(unit_of(self) ? unit_of(self)->path : NULL);
}

Value php_ReflectionFunctionAbstract_getStartLine(Object *self)
{
    return unit_of(self) ? value_int(decl_of(self)->first_line) : value_bool(false);
}

Value php_ReflectionFunctionAbstract_getEndLine(Object *self)
{
    return unit_of(self) ? value_int(decl_of(self)->last_line) : value_bool(false);
}

Value php_ReflectionFunctionAbstract_getExtension(Object *self)
{
    return reflect_extension(function_extension(reflected(self)));
}

Value php_ReflectionFunctionAbstract_getExtensionName(Object *self)
{
    return chars_or_false(function_extension(reflected(self)));
}

Value php_ReflectionFunctionAbstract_getNumberOfParameters(Object *self)
{
    return value_int(declared_param_count(decl_of(self)));
}

Value php_ReflectionFunctionAbstract_getNumberOfRequiredParameters(Object *self)
{
    return value_int(decl_of(self)->required_count);
}

Value php_ReflectionFunctionAbstract_getStaticVariables(Object *self)
{
    return value_array(function_static_variables(reflected(self)));
}

Value php_ReflectionFunctionAbstract_getParameters(Object *self)
{
    Reflected function = reflected(self);
    uint32_t count = declared_param_count(function.func->decl);
    Array *parameters = count ? array_new(count) : array_empty();
    for (uint32_t i = 0; i < count; i++)
        array_push_reserved(parameters, reflect_parameter(function, i));
    return value_array(parameters);
}

static const TypeHint *return_type(Object *self, FuncFlags tentativeness)
{
    static const TypeHint undeclared;
    const FuncDecl *decl = decl_of(self);
    return (decl->flags & FUNC_TENTATIVE_RETURN) == tentativeness ? &decl->return_type : &undeclared;
}

Value php_ReflectionFunctionAbstract_hasReturnType(Object *self)
{
    return value_bool(hint_is_declared(return_type(self, 0)));
}

Value php_ReflectionFunctionAbstract_getReturnType(Object *self)
{
    return reflect_type(return_type(self, 0));
}

Value php_ReflectionFunctionAbstract_hasTentativeReturnType(Object *self)
{
    return value_bool(hint_is_declared(return_type(self, FUNC_TENTATIVE_RETURN)));
}

Value php_ReflectionFunctionAbstract_getTentativeReturnType(Object *self)
{
    return reflect_type(return_type(self, FUNC_TENTATIVE_RETURN));
}

Value php_ReflectionFunctionAbstract_getAttributes(Object *self, String *name, int64_t flags)
{
    const Func *func = reflected(self).func;
    AttributeTarget target = func->scope && !is_anonymous(self) ? TARGET_METHOD : TARGET_FUNCTION;
    return reflect_attributes((AttributeSite){func->decl->attributes, target, func->scope}, name, flags);
}

/* Closures */

static CallContext closure_context(Object *self)
{
    const Closure *closure = held_closure(reflected(self));
    return closure ? context_from_value(closure->context) : (CallContext){0};
}

Value php_ReflectionFunctionAbstract_getClosureThis(Object *self)
{
    Object *object = context_object(closure_context(self));
    return object ? value_object(object_retain(object)) : value_null();
}

Value php_ReflectionFunctionAbstract_getClosureScopeClass(Object *self)
{
    const Closure *closure = held_closure(reflected(self));
    return closure && closure->func->scope ? reflect_class(closure->func->scope) : value_null();
}

Value php_ReflectionFunctionAbstract_getClosureCalledClass(Object *self)
{
    Class *called = context_class(closure_context(self));
    return called ? reflect_class(called) : php_ReflectionFunctionAbstract_getClosureScopeClass(self);
}

Value php_ReflectionFunctionAbstract_getClosureUsedVariables(Object *self)
{
    const Closure *closure = held_closure(reflected(self));
    const FuncDecl *decl = decl_of(self);
    Array *variables = array_empty();
    for (uint32_t i = 0; is_anonymous(self) && i < decl->capture_count; i++) {
        if (closure->captures[i].type != TYPE_UNDEF)
            array_set_name(&variables, decl->slot_names[decl->closure_slot + 1 + i],
                           value_retain(closure->captures[i]));
    }
    return value_array(variables);
}

/* ReflectionFunction */

Value php_ReflectionFunction___construct(Object *self, Value name_or_closure)
{
    Reflected function;
    if (find_function(name_or_closure, &function))
        reflector_set(self, function, function_name(function), NULL);
    return value_null();
}

Value php_ReflectionFunction___toString(Object *self)
{
    StringBuilder text = {0};
    describe_function(&text, reflected(self), 0);
    return value_string(builder_finish(&text));
}

Value php_ReflectionFunction_isAnonymous(Object *self)
{
    return value_bool(is_anonymous(self));
}

Value php_ReflectionFunction_isDisabled(Object *self)
{
    return value_bool(false);
}

/* "None" if it threw. */
static Callable function_callee(Object *self)
{
    Reflected function = reflected(self);
    Closure *closure = held_closure(function);
    if (exception_pending())
        return (Callable){0};
    return callable_copy(&(Callable){
        function.func, closure ? closure_call_context(closure) : (CallContext){0}, function.held});
}

Value php_ReflectionFunction_invoke(Object *self, NamedVarArgs args)
{
    Callable callee = function_callee(self);
    Value result =
        callee.func ? callable_call_named(&callee, args.values, args.count, args.named) : value_thrown();
    callable_release(&callee);
    return result;
}

Value php_ReflectionFunction_invokeArgs(Object *self, Array *args)
{
    Callable callee = function_callee(self);
    Value result = callee.func ? callable_call_array(&callee, args) : value_thrown();
    callable_release(&callee);
    return result;
}

Value php_ReflectionFunction_getClosure(Object *self)
{
    Reflected function = reflected(self);
    if (held_closure(function))
        return value_retain(function.held);
    return value_object(closure_from_callee(function.func, (CallContext){0}));
}
