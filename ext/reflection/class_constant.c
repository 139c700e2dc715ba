/* ReflectionClassConstant, and the reflectors of enums and their cases. */
#include "ext/reflection/reflector.h"
#include "vm/object/enum.h"

Value reflect_class_constant(Class *reflector, const ClassConstant *constant)
{
    return reflector_new(reflector, (Reflected){.constant = constant}, constant->name, constant->owner->name);
}

Value php_ReflectionClassConstant___construct(Object *self, Value object_or_class, String *name)
{
    const Class *cls = class_of_object_or_name(object_or_class, 0);
    if (!cls)
        return value_thrown();
    const ClassConstant *constant = class_find_constant(cls, name);
    if (!constant)
        return throw_reflection("Constant %s::%s does not exist", cls->name->data, name->data);
    reflector_set(self, (Reflected){.constant = constant}, constant->name, constant->owner->name);
    return value_null();
}

Value php_ReflectionClassConstant_getName(Object *self)
{
    if (NATIVE_STATE(Reflected, self)->is_set && self->properties[0].type == TYPE_UNDEF)
        return throw_plain_error(
            "Typed property ReflectionClassConstant::$name must not be accessed before initialization");
    return value_string(reflected(self).constant->name);
}

Value php_ReflectionClassConstant___toString(Object *self)
{
    if (value_is_thrown(php_ReflectionClassConstant_getName(self)))
        return value_thrown();
    StringBuilder text = {0};
    describe_class_constant(&text, reflected(self).constant, 0);
    return value_string(builder_finish(&text));
}

static const ConstantDecl *decl_of(Object *self)
{
    return reflected(self).constant->decl;
}

Value php_ReflectionClassConstant_getValue(Object *self)
{
    const Value *value = class_constant_value(reflected(self).constant);
    return value ? value_retain(*value) : value_thrown();
}

Value php_ReflectionClassConstant_getModifiers(Object *self)
{
    return value_int(decl_of(self)->modifiers);
}

Value php_ReflectionClassConstant_isPublic(Object *self)
{
    return value_bool(decl_of(self)->modifiers & MOD_PUBLIC);
}

Value php_ReflectionClassConstant_isPrivate(Object *self)
{
    return value_bool(decl_of(self)->modifiers & MOD_PRIVATE);
}

Value php_ReflectionClassConstant_isProtected(Object *self)
{
    return value_bool(decl_of(self)->modifiers & MOD_PROTECTED);
}

Value php_ReflectionClassConstant_isFinal(Object *self)
{
    return value_bool(decl_of(self)->modifiers & MOD_FINAL);
}

Value php_ReflectionClassConstant_isEnumCase(Object *self)
{
    return value_bool(decl_of(self)->is_case);
}

Value php_ReflectionClassConstant_isDeprecated(Object *self)
{
    return value_bool(decl_of(self)->is_deprecated);
}

Value php_ReflectionClassConstant_getDeclaringClass(Object *self)
{
    return reflect_class(reflected(self).constant->owner);
}

Value php_ReflectionClassConstant_getDocComment(Object *self)
{
    return string_or_false(decl_of(self)->doc_comment);
}

Value php_ReflectionClassConstant_hasType(Object *self)
{
    return value_bool(hint_is_declared(&decl_of(self)->type));
}

Value php_ReflectionClassConstant_getType(Object *self)
{
    return reflect_type(&decl_of(self)->type);
}

Value php_ReflectionClassConstant_getAttributes(Object *self, String *name, int64_t flags)
{
    const ClassConstant *constant = reflected(self).constant;
    return reflect_attributes(
        (AttributeSite){constant->decl->attributes, TARGET_CLASS_CONSTANT, constant->owner}, name, flags);
}

/* Enums */

Value php_ReflectionEnum___construct(Object *self, Value object_or_class)
{
    php_ReflectionClass___construct(self, object_or_class);
    const Class *cls = reflected(self).cls;
    if (!exception_pending() && !(cls->flags & CLASS_ENUM))
        throw_with_code(class_ReflectionException(), -1, "Class \"%s\" is not an enum", cls->name->data);
    return value_null();
}

static Value reflect_case(const ClassConstant *constant)
{
    bool is_backed = enum_is_backed(constant->owner);
    return reflect_class_constant(
        is_backed ? class_ReflectionEnumBackedCase() : class_ReflectionEnumUnitCase(), constant);
}

Value php_ReflectionEnum_hasCase(Object *self, String *name)
{
    const ClassConstant *constant = class_find_constant(reflected(self).cls, name);
    return value_bool(constant && constant->decl->is_case);
}

Value php_ReflectionEnum_getCase(Object *self, String *name)
{
    const Class *cls = reflected(self).cls;
    const ClassConstant *constant = class_find_constant(cls, name);
    if (exception_pending())
        return value_thrown();
    if (!constant)
        return throw_reflection("Case %s::%s does not exist", cls->name->data, name->data);
    return constant->decl->is_case ? reflect_case(constant)
                                   : throw_reflection("%s::%s is not a case", cls->name->data, name->data);
}

Value php_ReflectionEnum_getCases(Object *self)
{
    const Class *cls = reflected(self).cls;
    Array *cases = array_empty();
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        if (class_constant_at(cls, i)->decl->is_case)
            array_append(&cases, reflect_case(class_constant_at(cls, i)));
    }
    return value_array(cases);
}

Value php_ReflectionEnum_isBacked(Object *self)
{
    return value_bool(enum_is_backed(reflected(self).cls));
}

Value php_ReflectionEnum_getBackingType(Object *self)
{
    const Class *cls = reflected(self).cls;
    return reflect_type(&(TypeHint){enum_is_backed(cls) ? 1U << cls->decl->backing_type : 0});
}

Value php_ReflectionEnumUnitCase___construct(Object *self, Value object_or_class, String *name)
{
    php_ReflectionClassConstant___construct(self, object_or_class, name);
    const ClassConstant *constant = reflected(self).constant;
    if (!exception_pending() && !constant->decl->is_case)
        throw_reflection("Constant %s::%s is not a case", constant->owner->name->data, name->data);
    return value_null();
}

Value php_ReflectionEnumUnitCase_getEnum(Object *self)
{
    return reflect_class(reflected(self).constant->owner);
}

static bool require_backed_case(const ClassConstant *constant)
{
    if (!exception_pending() && !(constant->decl->is_case && enum_is_backed(constant->owner)))
        throw_reflection("Enum case %s::%s is not a backed case", constant->owner->name->data,
                         constant->name->data);
    return !exception_pending();
}

Value php_ReflectionEnumBackedCase___construct(Object *self, Value object_or_class, String *name)
{
    php_ReflectionEnumUnitCase___construct(self, object_or_class, name);
    require_backed_case(reflected(self).constant);
    return value_null();
}

Value php_ReflectionEnumBackedCase_getBackingValue(Object *self)
{
    const ClassConstant *constant = reflected(self).constant;
    const Value *value = require_backed_case(constant) ? class_constant_value(constant) : NULL;
    return value ? value_retain(enum_case_value(value->object)) : value_thrown();
}
