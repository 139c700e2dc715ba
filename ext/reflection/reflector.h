/* What all of Reflection's classes share: their state, and the ways to make one from another. */
#pragma once

#include "ext/reflection/reflection.stub.h"
#include "vm/array/array.h"
#include "vm/object/attribute.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

/* Where a list of attributes stands. */
typedef struct AttributeSite {
    AttributeList list;
    AttributeTarget target;
    Class *scope;
} AttributeSite;

/* What a reflector stands for. Each class uses the fields that it needs. */
typedef struct Reflected {
    bool is_set;
    bool is_invoke;    /* `func` stands for Closure::__invoke, which has its signature */
    uint32_t position; /* of a parameter or attribute */
    Class *cls;        /* the class itself, or the one through which a member was found */
    Func *func;
    const Property *property; /* NULL for a dynamic one */
    union { /* by the reflector's class; a bigger struct would be zeroed by a slow string instruction */
        const ClassConstant *constant;
        const char *extension;
        TypeHint type;
        AttributeSite attributes; /* the largest */
    };
    Value held; /* owned: a closure, object, generator or reference; or a property's or constant's name */
} Reflected;

COLD Reflected reflected_stand_in(const Object *self);

/*
 * The state, with `held` borrowed. If no constructor has run, this throws and gives a harmless stand-in,
 * so only a method that has effects need look for the exception.
 */
ALWAYS_INLINE Reflected reflected(Object *self)
{
    const Reflected *state = NATIVE_STATE(Reflected, self);
    return LIKELY(state->is_set) ? *state : reflected_stand_in(self);
}

/* The names, if not NULL, go to the properties $name and $class. */
void reflector_set_names(Object *self, String *name, String *class_name);

/* Retains `state.held`. */
ALWAYS_INLINE void reflector_set(Object *self, Reflected state, String *name, String *class_name)
{
    Reflected *stored = NATIVE_STATE(Reflected, self);
    Value old = stored->held;
    /* Field by field: copied whole, a struct that was just built is read back in wide loads, which stall. */
    stored->is_set = true;
    stored->is_invoke = state.is_invoke;
    stored->position = state.position;
    stored->cls = state.cls;
    stored->func = state.func;
    stored->property = state.property;
    stored->attributes = state.attributes;
    value_store(&stored->held, state.held);
    value_retain(state.held);
    reflector_set_names(self, name, class_name);
    value_release(old);
}

ALWAYS_INLINE Value reflector_new(Class *cls, Reflected state, String *name, String *class_name)
{
    Object *self = object_new(cls);
    if (!self)
        return value_thrown();
    reflector_set(self, state, name, class_name);
    return value_object(self);
}

#define throw_reflection(...) throw_error(class_ReflectionException(), __VA_ARGS__)

/* Reflectors */

Value reflect_class(Class *cls);
/* A function or closure. */
Value reflect_function(Reflected function);
Value reflect_method(Reflected method);
/* The same, for one that no closure stands behind. */
Value reflect_plain_method(Class *cls, Func *method);

ALWAYS_INLINE Value reflect_parameter(Reflected function, uint32_t position)
{
    Value parameter = reflector_new(class_ReflectionParameter(), function,
                                    function.func->decl->params[position].name, NULL);
    if (!value_is_thrown(parameter)) /* set in `function`, it would stall the copy of that */
        NATIVE_STATE(Reflected, parameter.object)->position = position;
    return parameter;
}

/* `property` is NULL for a dynamic one. */
Value reflect_property(Class *cls, const Property *property, String *name);
Value reflect_class_constant(Class *reflector, const ClassConstant *constant);
/* Null for an undeclared type. */
Value reflect_type(const TypeHint *type);
/* Null for NULL. */
Value reflect_extension(const char *extension);
Value reflect_attributes(AttributeSite site, String *name, int64_t flags);

/* Finding. These throw a ReflectionException for what does not exist. */

Class *find_class(String *name, int64_t error_code);
Class *class_of_object_or_name(Value object_or_name, int64_t error_code);
/* Of a name or a closure. */
bool find_function(Value name_or_closure, Reflected *function);
/* `object` is an instance, or anything else if there is none. */
bool find_method(Class *cls, Value object, String *name, Reflected *method);
/* The same, without the exception. */
bool peek_method(Class *cls, Value object, Span name, Reflected *method);
/* NULL if there is none, or only an ancestor's private one. */
const Property *visible_property(const Class *cls, String *name);

/* Functions, whatever their kind */

Closure *held_closure(Reflected function);
String *function_name(Reflected function);

ALWAYS_INLINE Class *function_scope(Reflected function)
{
    return function.is_invoke ? class_Closure() : function.func->scope;
}

Modifiers function_modifiers(Reflected function);
/* NULL for a builtin. */
const Unit *function_unit(Reflected function);
/* NULL for one that belongs to no extension. */
const char *function_extension(Reflected function);
Array *function_static_variables(Reflected function);
/* NULL if it overrides and implements nothing. */
Func *method_prototype(Reflected method);

static inline uint32_t declared_param_count(const FuncDecl *decl)
{
    return decl->param_count + ((decl->flags & FUNC_VARIADIC) != 0);
}

/* Classes */

bool class_is_abstract(const Class *cls);

static inline bool is_inherited_private(const Class *cls, const Class *owner, Modifiers modifiers)
{
    return modifiers & MOD_PRIVATE && owner != cls;
}

/* Empty if it has none. `property` may be NULL. */
Initializer property_default(const Property *property);
/* The names of the object's dynamic properties, as a list of strings. */
Array *dynamic_property_names(Value object);

/* Small results */

Value string_or_false(String *string);
Value chars_or_false(const char *text);
Value namespace_of(String *name);
Value short_name_of(String *name);
bool name_has_namespace(const String *name);

/* describe.c: the texts of __toString. `indent` is in spaces. Evaluating a constant may throw. */

void describe_class(StringBuilder *out, Class *cls, Value object, int indent);
void describe_function(StringBuilder *out, Reflected function, int indent);
void describe_parameter(StringBuilder *out, Reflected function, uint32_t position);
void describe_property(StringBuilder *out, const Property *property, String *name, int indent);
void describe_class_constant(StringBuilder *out, const ClassConstant *constant, int indent);
void describe_initializer(StringBuilder *out, const Initializer *initializer);
void describe_constant_value(StringBuilder *out, Value value);

/* constant.c */

/* Of a constant that exists. */
void describe_constant(StringBuilder *out, String *name, int indent);
