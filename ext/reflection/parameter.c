/* ReflectionParameter. */
#include "ext/reflection/reflector.h"

static bool find_method_of_pair(const Array *pair, Reflected *method)
{
    const Value *first = array_find_int(pair, 0), *second = array_find_int(pair, 1);
    if (!first || !second) {
        throw_reflection("Expected array($object, $method) or array($classname, $method)");
        return false;
    }
    Value owner = value_copy_deref(*first);
    if (owner.type != TYPE_OBJECT)
        place_replace(&owner, value_cast(owner, TYPE_STRING));
    Class *cls = value_is_thrown(owner) ? NULL : class_of_object_or_name(owner, 0);
    String *name = cls ? value_to_string(*second) : NULL;
    bool is_found = name && find_method(cls, owner, name, method);
    string_release_nullable(name);
    value_release(owner);
    return is_found;
}

static bool find_callee(Value callee, Reflected *function)
{
    if (callee.type == TYPE_STRING || (callee.type == TYPE_OBJECT && object_is_closure(callee.object)))
        return find_function(callee, function);
    if (callee.type == TYPE_OBJECT)
        return find_method(object_class(callee.object), callee, LITERAL("__invoke"), function);
    if (callee.type == TYPE_ARRAY)
        return find_method_of_pair(callee.array, function);
    throw_argument_error(class_ReflectionException(), 1,
                         "must be a string, an array(class, method), or a callable object, %s given",
                         value_name(callee));
    return false;
}

Value php_ReflectionParameter___construct(Object *self, Value callee, Value which)
{
    Reflected function;
    if (!find_callee(callee, &function))
        return value_thrown();
    if (which.type == TYPE_INT && which.integer < 0)
        return throw_negative_argument(2);
    const FuncDecl *decl = function.func->decl;
    for (function.position = 0; function.position < declared_param_count(decl); function.position++) {
        String *name = decl->params[function.position].name;
        if (which.type == TYPE_INT ? which.integer == function.position : string_equal(which.string, name)) {
            reflector_set(self, function, name, NULL);
            return value_null();
        }
    }
    return throw_reflection("The parameter specified by its %s could not be found",
                            which.type == TYPE_INT ? "offset" : "name");
}

Value php_ReflectionParameter___toString(Object *self)
{
    Reflected state = reflected(self);
    StringBuilder text = {0};
    describe_parameter(&text, state, state.position);
    return value_string(builder_finish(&text));
}

static const Param *param_of(Object *self)
{
    Reflected state = reflected(self);
    return &state.func->decl->params[state.position];
}

static Value has_only_type(Object *self, uint32_t mask)
{
    const TypeHint *type = &param_of(self)->type;
    return value_bool((type->mask & ~HINT_NULL) == mask && !type->class_count);
}

Value php_ReflectionParameter_getName(Object *self)
{
    return value_string(param_of(self)->name);
}

Value php_ReflectionParameter_getPosition(Object *self)
{
    return value_int(reflected(self).position);
}

Value php_ReflectionParameter_isPassedByReference(Object *self)
{
    return value_bool(param_of(self)->flags & PARAM_BY_REF);
}

Value php_ReflectionParameter_canBePassedByValue(Object *self)
{
    return value_bool((param_of(self)->flags & (PARAM_BY_REF | PARAM_PREFER_REF)) != PARAM_BY_REF);
}

Value php_ReflectionParameter_isVariadic(Object *self)
{
    return value_bool(param_of(self)->flags & PARAM_VARIADIC);
}

Value php_ReflectionParameter_isPromoted(Object *self)
{
    return value_bool(param_of(self)->flags & PARAM_PROMOTED);
}

Value php_ReflectionParameter_isOptional(Object *self)
{
    return value_bool(reflected(self).position >= reflected(self).func->decl->required_count);
}

Value php_ReflectionParameter_hasType(Object *self)
{
    return value_bool(hint_is_declared(&param_of(self)->type));
}

Value php_ReflectionParameter_getType(Object *self)
{
    return reflect_type(&param_of(self)->type);
}

Value php_ReflectionParameter_isArray(Object *self)
{
    return has_only_type(self, HINT_ARRAY);
}

Value php_ReflectionParameter_isCallable(Object *self)
{
    return has_only_type(self, HINT_CALLABLE);
}

Value php_ReflectionParameter_allowsNull(Object *self)
{
    const TypeHint *type = &param_of(self)->type;
    return value_bool(!hint_is_declared(type) || type->mask & HINT_NULL);
}

Value php_ReflectionParameter_getDeclaringFunction(Object *self)
{
    Reflected function = reflected(self);
    function.cls = function_scope(function);
    return function.cls ? reflect_method(function) : reflect_function(function);
}

Value php_ReflectionParameter_getDeclaringClass(Object *self)
{
    Class *scope = function_scope(reflected(self));
    return scope ? reflect_class(scope) : value_null();
}

Value php_ReflectionParameter_getClass(Object *self)
{
    const TypeHint *type = &param_of(self)->type;
    Class *scope = reflected(self).func->scope;
    if (!type->class_count && !(type->mask & HINT_ITERABLE))
        return value_null();
    ClassRef kind = type->class_count ? type->classes[0].kind : CLASS_NAMED;
    if (kind != CLASS_NAMED && !scope)
        return throw_reflection("Parameter uses \"%s\" as type but function is not a class member",
                                kind == CLASS_SELF ? "self" : "parent");
    if (kind == CLASS_PARENT && !scope->parent)
        return throw_reflection("Parameter uses \"parent\" as type although class does not have a parent");
    if (kind != CLASS_NAMED)
        return reflect_class(kind == CLASS_SELF ? scope : scope->parent);
    Class *cls = find_class(type->class_count ? type->classes[0].name.written : LITERAL("Traversable"), 0);
    return cls ? reflect_class(cls) : value_thrown();
}

Value php_ReflectionParameter_getAttributes(Object *self, String *name, int64_t flags)
{
    return reflect_attributes(
        (AttributeSite){param_of(self)->attributes, TARGET_PARAMETER, reflected(self).func->scope}, name,
        flags);
}

/* Defaults */

static bool has_default(Object *self)
{
    return !reflected(self).is_invoke && initializer_is_present(&param_of(self)->default_value);
}

static bool require_default(Object *self)
{
    if (!has_default(self) && !exception_pending())
        throw_reflection("Internal error: Failed to retrieve the default value");
    return !exception_pending();
}

/* NULL if the default is not just a constant. A builtin's declaration has only the text. */
static String *default_constant(Object *self)
{
    const Param *param = param_of(self);
    String *text = param->default_text;
    if (reflected(self).func->decl->unit || !text)
        return param->default_constant;
    bool is_name = !strpbrk(text->data, " |'\"[(.-") && ascii_lower(text->data[0]) != text->data[0];
    return is_name && !strstr(text->data, "::class") ? text : NULL;
}

Value php_ReflectionParameter_isDefaultValueAvailable(Object *self)
{
    return value_bool(has_default(self));
}

Value php_ReflectionParameter_isDefaultValueConstant(Object *self)
{
    return value_bool(require_default(self) && default_constant(self));
}

Value php_ReflectionParameter_getDefaultValue(Object *self)
{
    return require_default(self)
               ? initializer_evaluate(&param_of(self)->default_value, reflected(self).func->scope)
               : value_thrown();
}

Value php_ReflectionParameter_getDefaultValueConstantName(Object *self)
{
    return require_default(self) && default_constant(self) ? value_string(default_constant(self))
                                                           : value_null();
}
