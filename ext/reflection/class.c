/* ReflectionClass and ReflectionObject: the class itself and its relatives. */
#include "ext/reflection/reflector.h"

Value reflect_class(Class *cls)
{
    Class *reflector = cls->flags & CLASS_ENUM ? class_ReflectionEnum() : class_ReflectionClass();
    return reflector_new(reflector, (Reflected){.cls = cls}, cls->name, NULL);
}

Value php_ReflectionClass___construct(Object *self, Value object_or_class)
{
    Class *cls = class_of_object_or_name(object_or_class, -1);
    if (cls)
        reflector_set(self, (Reflected){.cls = cls}, cls->name, NULL);
    return value_null();
}

Value php_ReflectionObject___construct(Object *self, Object *object)
{
    Class *cls = object_class(object);
    reflector_set(self, (Reflected){.cls = cls, .held = value_object(object)}, cls->name, NULL);
    return value_null();
}

Value php_ReflectionClass___toString(Object *self)
{
    Reflected state = reflected(self);
    StringBuilder text = {0};
    describe_class(&text, state.cls, value_retain(state.held), 0);
    value_release(state.held);
    return value_string(builder_finish(&text));
}

static const ClassDecl *decl_of(Object *self)
{
    return reflected(self).cls->decl;
}

static Value has_flag(Object *self, ClassFlags flag)
{
    return value_bool(reflected(self).cls->flags & flag);
}

bool class_is_abstract(const Class *cls)
{
    for (uint32_t i = 0; i < cls->methods.count; i++) {
        if (class_method_at(cls, i)->modifiers & MOD_ABSTRACT)
            return true;
    }
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        if (class_property_at(cls, i)->modifiers & MOD_ABSTRACT)
            return true;
    }
    return cls->decl->modifiers & MOD_ABSTRACT;
}

Value php_ReflectionClass_getName(Object *self)
{
    return value_string(reflected(self).cls->name);
}

Value php_ReflectionClass_inNamespace(Object *self)
{
    return value_bool(name_has_namespace(reflected(self).cls->name));
}

Value php_ReflectionClass_getNamespaceName(Object *self)
{
    return namespace_of(reflected(self).cls->name);
}

Value php_ReflectionClass_getShortName(Object *self)
{
    return short_name_of(reflected(self).cls->name);
}

Value php_ReflectionClass_isInternal(Object *self)
{
    return value_bool(!decl_of(self)->unit);
}

Value php_ReflectionClass_isUserDefined(Object *self)
{
    return value_bool(decl_of(self)->unit);
}

Value php_ReflectionClass_isAnonymous(Object *self)
{
    return value_bool(decl_of(self)->flags & DECL_ANONYMOUS);
}

Value php_ReflectionClass_isInterface(Object *self)
{
    return has_flag(self, CLASS_INTERFACE);
}

Value php_ReflectionClass_isTrait(Object *self)
{
    return has_flag(self, CLASS_TRAIT);
}

Value php_ReflectionClass_isEnum(Object *self)
{
    return has_flag(self, CLASS_ENUM);
}

Value php_ReflectionClass_isFinal(Object *self)
{
    return has_flag(self, CLASS_FINAL | CLASS_ENUM);
}

Value php_ReflectionClass_isReadOnly(Object *self)
{
    return has_flag(self, CLASS_READONLY);
}

Value php_ReflectionClass_isAbstract(Object *self)
{
    return value_bool(class_is_abstract(reflected(self).cls));
}

Value php_ReflectionClass_getFileName(Object *self)
{
    return string_or_false(decl_of(self)->unit ? decl_of(self)->unit->path : NULL);
}

Value php_ReflectionClass_getStartLine(Object *self)
{
    return decl_of(self)->unit ? value_int(decl_of(self)->first_line) : value_bool(false);
}

Value php_ReflectionClass_getEndLine(Object *self)
{
    return decl_of(self)->unit ? value_int(decl_of(self)->last_line) : value_bool(false);
}

Value php_ReflectionClass_getDocComment(Object *self)
{
    return string_or_false(decl_of(self)->doc_comment);
}

Value php_ReflectionClass_getExtension(Object *self)
{
    return reflect_extension(decl_of(self)->extension);
}

Value php_ReflectionClass_getExtensionName(Object *self)
{
    return chars_or_false(decl_of(self)->extension);
}

Value php_ReflectionClass_getModifiers(Object *self)
{
    enum { IS_READONLY = 65536 };
    const Class *cls = reflected(self).cls;
    return value_int((cls->decl->modifiers & MOD_ABSTRACT) |
                     (cls->flags & (CLASS_FINAL | CLASS_ENUM) ? MOD_FINAL : 0) |
                     (cls->flags & CLASS_READONLY ? IS_READONLY : 0));
}

static bool allows_public(const Class *cls, SpecialMethod method)
{
    return !(cls->flags & CLASS_NOT_INSTANTIABLE) &&
           (!cls->special[method] || cls->special[method]->modifiers & MOD_PUBLIC);
}

Value php_ReflectionClass_isInstantiable(Object *self)
{
    return value_bool(allows_public(reflected(self).cls, METHOD_CONSTRUCT));
}

Value php_ReflectionClass_isCloneable(Object *self)
{
    const Class *cls = reflected(self).cls;
    const NativeClass *native = cls->native;
    bool refuses =
        native && !cls->special[METHOD_CLONE] && (native->is_uncloneable || (native->size && !native->clone));
    return value_bool(allows_public(cls, METHOD_CLONE) && !refuses);
}

Value php_ReflectionClass_isIterable(Object *self)
{
    const Class *cls = reflected(self).cls;
    return value_bool(cls->flags & CLASS_TRAVERSABLE &&
                      !(cls->flags & (CLASS_INTERFACE | CLASS_TRAIT | CLASS_ABSTRACT)));
}

Value php_ReflectionClass_getAttributes(Object *self, String *name, int64_t flags)
{
    Class *cls = reflected(self).cls;
    return reflect_attributes((AttributeSite){cls->decl->attributes, TARGET_CLASS, cls}, name, flags);
}

/* Relatives */

Value php_ReflectionClass_getParentClass(Object *self)
{
    Class *parent = reflected(self).cls->parent;
    return parent ? reflect_class(parent) : value_bool(false);
}

static Value reflect_classes(Class *const *classes, uint32_t count)
{
    Array *result = array_empty();
    for (uint32_t i = 0; i < count; i++)
        array_set_name(&result, classes[i]->name, reflect_class(classes[i]));
    return value_array(result);
}

Value php_ReflectionClass_getInterfaces(Object *self)
{
    const Class *cls = reflected(self).cls;
    return reflect_classes(cls->interfaces, cls->interface_count);
}

Value php_ReflectionClass_getInterfaceNames(Object *self)
{
    const Class *cls = reflected(self).cls;
    Array *names = array_empty();
    for (uint32_t i = 0; i < cls->interface_count; i++)
        array_append(&names, value_string(cls->interfaces[i]->name));
    return value_array(names);
}

Value php_ReflectionClass_getTraits(Object *self)
{
    const Class *cls = reflected(self).cls;
    return reflect_classes(cls->traits, cls->trait_count);
}

Value php_ReflectionClass_getTraitNames(Object *self)
{
    const ClassDecl *decl = decl_of(self);
    Array *names = array_empty();
    for (uint32_t i = 0; i < decl->trait_count; i++)
        array_append(&names, value_string(decl->traits[i].written));
    return value_array(names);
}

static String *trait_of_rule(const Class *cls, const TraitRule *rule)
{
    for (uint32_t i = 0; i < cls->trait_count && !rule->trait.written; i++) {
        if (class_find_method(cls->traits[i], string_span(rule->method)))
            return cls->traits[i]->name;
    }
    return rule->trait.written;
}

Value php_ReflectionClass_getTraitAliases(Object *self)
{
    const Class *cls = reflected(self).cls;
    Array *aliases = array_empty();
    for (uint32_t i = 0; i < cls->decl->trait_rule_count; i++) {
        const TraitRule *rule = &cls->decl->trait_rules[i];
        if (rule->alias)
            array_set_name(
                &aliases, rule->alias,
                value_string(string_printf("%s::%s", trait_of_rule(cls, rule)->data, rule->method->data)));
    }
    return value_array(aliases);
}

Value php_ReflectionClass_isInstance(Object *self, Object *object)
{
    return value_bool(object_is_a(object, reflected(self).cls));
}

static Class *class_of_reflector(Object *reflector)
{
    Class *cls = NATIVE_STATE(Reflected, reflector)->cls;
    if (!cls)
        throw_plain_error("Internal error: Failed to retrieve the argument's reflection object");
    return cls;
}

Value php_ReflectionClass_isSubclassOf(Object *self, Value other)
{
    const Class *base =
        other.type == TYPE_OBJECT ? class_of_reflector(other.object) : find_class(other.string, -1);
    if (!base)
        return value_thrown();
    const Class *cls = reflected(self).cls;
    return value_bool(cls != base && class_is_a(cls, base));
}

Value php_ReflectionClass_implementsInterface(Object *self, Value other)
{
    const Class *interface = other.type == TYPE_OBJECT ? class_of_reflector(other.object)
                                                       : class_lookup_string(other.string, LOOKUP_AUTOLOAD);
    if (exception_pending())
        return value_thrown();
    if (!interface)
        return throw_reflection("Interface \"%s\" does not exist", other.string->data);
    if (!(interface->flags & CLASS_INTERFACE))
        return throw_reflection("%s is not an interface", interface->name->data);
    return value_bool(class_implements(reflected(self).cls, interface));
}
