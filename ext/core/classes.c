/* The functions that ask about classes and objects. */
#include "ext/core/classes.stub.h"

#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/lazy.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

Value php_clone(Object *object, Array *with_properties)
{
    Object *copy = object_clone(object, caller_scope().scope, with_properties);
    return copy ? value_object(copy) : value_thrown();
}

Value php_get_class(Object *object)
{
    if (LIKELY(object))
        return value_string(object_class(object)->name);
    const Class *scope = caller_scope().scope;
    if (!scope)
        return throw_plain_error("get_class() without arguments must be called from within a class");
    raise_deprecated("Calling get_class() without arguments is deprecated");
    return value_string(scope->name);
}

Value php_get_called_class(void)
{
    const Class *called = caller_scope().called;
    return called ? value_string(called->name)
                  : throw_plain_error("get_called_class() must be called from within a class");
}

/* NULL for any other value, too. */
static Class *class_of(Value object_or_name)
{
    if (object_or_name.type == TYPE_OBJECT)
        return object_class(object_or_name.object);
    return object_or_name.type == TYPE_STRING ? class_lookup_string(object_or_name.string, LOOKUP_AUTOLOAD)
                                              : NULL;
}

static Class *required_class_of(Value object_or_name)
{
    Class *cls = class_of(object_or_name);
    if (!cls && !exception_pending())
        throw_argument_type_error(1, "must be an object or a valid class name, %s given",
                                  value_name(object_or_name));
    return cls;
}

Value php_get_parent_class(Value object_or_class)
{
    if (object_or_class.type == TYPE_UNDEF)
        raise_deprecated("Calling get_parent_class() without arguments is deprecated");
    const Class *cls =
        object_or_class.type == TYPE_UNDEF ? caller_scope().scope : required_class_of(object_or_class);
    return cls && cls->parent ? value_string(cls->parent->name) : value_bool(false);
}

static Value is_related(Value subject, String *name, bool allows_string, bool allows_same)
{
    const Class *cls = allows_string || subject.type == TYPE_OBJECT ? class_of(subject) : NULL;
    const Class *target = cls ? class_lookup_string(name, LOOKUP_LOADED) : NULL;
    return value_bool(target && (allows_same || cls != target) && class_is_a(cls, target));
}

Value php_is_subclass_of(Value object_or_class, String *name, bool allow_string)
{
    return is_related(object_or_class, name, allow_string, false);
}

Value php_is_a(Value object_or_class, String *name, bool allow_string)
{
    return is_related(object_or_class, name, allow_string, true);
}

static void add_defaults(Array **table, Class *cls, const Value *defaults, Modifiers staticness)
{
    const Class *scope = caller_scope().scope;
    for (uint32_t i = 0; i < cls->properties.count && !exception_pending(); i++) {
        const Property *property = class_property_at(cls, i);
        if ((property->modifiers & (MOD_STATIC | MOD_VIRTUAL)) != staticness ||
            !property_is_visible(property, scope))
            continue;
        const Initializer *initializer = &property->decl->default_value;
        Value value = !staticness          ? value_retain(defaults[property->slot])
                      : initializer->thunk ? initializer_evaluate(initializer, property->owner)
                                           : property_literal_default(property);
        array_set_name(table, property->name,
                       value.type == TYPE_UNDEF || value_is_thrown(value) ? value_null() : value);
    }
}

Value php_get_class_vars(String *name)
{
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (!cls)
        return exception_pending()
                   ? value_thrown()
                   : throw_argument_type_error(1, "must be a valid class name, %s given", name->data);
    const Value *defaults = class_defaults(cls);
    Array *table = array_empty();
    add_defaults(&table, cls, defaults, 0);
    add_defaults(&table, cls, defaults, MOD_STATIC);
    return value_array(table);
}

Value php_get_object_vars(Object *object)
{
    Array *table =
        object_visible_properties(object, object_class(object)->listed_count ? caller_scope().scope : NULL);
    return table ? value_array(table) : value_thrown();
}

Value php_get_mangled_object_vars(Object *object)
{
    return value_array(object_plain_properties(lazy_innermost(object)));
}

Value php_get_class_methods(Value object_or_class)
{
    const Class *cls = required_class_of(object_or_class);
    if (!cls)
        return value_thrown();
    const Class *scope = caller_scope().scope;
    Array *names = array_new(cls->methods.count);
    for (uint32_t i = 0; i < cls->methods.count; i++) {
        if (method_is_visible(class_method_at(cls, i), scope))
            array_push_reserved(names, value_string(class_method_at(cls, i)->name));
    }
    return value_array(names);
}

static const Class *class_to_search(Value object_or_name)
{
    if (object_or_name.type != TYPE_OBJECT && object_or_name.type != TYPE_STRING)
        throw_argument_type_error(1, "must be of type object|string, %s given", value_name(object_or_name));
    return class_of(object_or_name);
}

Value php_method_exists(Value object_or_class, String *name)
{
    const Class *cls = class_to_search(object_or_class);
    const Func *method = cls ? class_find_method(cls, string_span(name)) : NULL;
    if (!method && object_or_class.type == TYPE_OBJECT)
        method = method_of_instance(object_or_class.object, name);
    if (method)
        return value_bool(object_or_class.type == TYPE_OBJECT || !(method->modifiers & MOD_PRIVATE) ||
                          method->scope == cls);
    return value_bool(cls && cls->flags & CLASS_CLOSURE &&
                      span_equal_folded(string_span(name), SPAN("__invoke")));
}

Value php_property_exists(Value object_or_class, String *name)
{
    const Class *cls = class_to_search(object_or_class);
    const Property *property = cls ? class_find_property(cls, name) : NULL;
    if (property && (!(property->modifiers & MOD_PRIVATE) || property->owner == cls))
        return value_bool(true);
    return value_bool(object_or_class.type == TYPE_OBJECT &&
                      property_has(object_or_class.object, name,
                                   accessor_in(property ? caller_scope().scope : NULL), PRESENCE_EXISTS));
}

static bool is_of_kind(const ClassDecl *decl, ClassKind kind)
{
    return decl->kind == kind || (kind == KIND_CLASS && decl->kind == KIND_ENUM);
}

static Value exists(String *name, bool autoload, ClassKind kind)
{
    const Class *cls = class_lookup_string(name, autoload ? LOOKUP_AUTOLOAD : LOOKUP_LOADED);
    return value_bool(cls && is_of_kind(cls->decl, kind));
}

Value php_class_exists(String *name, bool autoload)
{
    return exists(name, autoload, KIND_CLASS);
}

Value php_interface_exists(String *name, bool autoload)
{
    return exists(name, autoload, KIND_INTERFACE);
}

Value php_trait_exists(String *name, bool autoload)
{
    return exists(name, autoload, KIND_TRAIT);
}

Value php_enum_exists(String *name, bool autoload)
{
    return exists(name, autoload, KIND_ENUM);
}

static void check_alias_name(const String *alias)
{
    static const char *const reserved[] = {"bool",  "false",    "float",  "int",   "null",    "parent",
                                           "self",  "static",   "string", "true",  "void",    "never",
                                           "array", "iterable", "object", "mixed", "callable"};
    const char *separator = strrchr(alias->data, '\\');
    Span last = span_of(separator ? separator + 1 : alias->data);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (span_equal_folded(last, span_of(reserved[i])))
            raise_fatal("Cannot use \"%s\" as a class alias as it is reserved", alias->data);
    }
    if (string_is(alias, "_"))
        raise_deprecated("Using \"_\" as a class alias is deprecated since 8.4");
}

Value php_class_alias(String *name, String *alias, bool autoload)
{
    Class *cls = class_lookup_string(name, autoload ? LOOKUP_AUTOLOAD : LOOKUP_LOADED);
    if (!cls) {
        raise_warning("Class \"%s\" not found", name->data);
        return value_bool(false);
    }
    check_alias_name(alias);
    return value_bool(class_declare_alias(alias, cls));
}

static Value declared_names(ClassKind kind)
{
    Array *names = array_empty();
    for (uint32_t i = 0; i < builtin_count(NAME_CLASS); i++) {
        if (is_of_kind(builtin_class_decl(i), kind))
            array_append(&names, value_string(builtin_class_decl(i)->name.written));
    }
    uint32_t count;
    const DeclaredClass *declared = classes_declared(&count);
    for (uint32_t i = 0; i < count; i++) {
        const Class *cls = declared[i].cls;
        if (is_of_kind(cls->decl, kind))
            array_append(
                &names,
                value_string(declared[i].name == cls->decl->name.name ? cls->name : declared[i].name->key));
    }
    return value_array(names);
}

Value php_get_declared_classes(void)
{
    return declared_names(KIND_CLASS);
}

Value php_get_declared_traits(void)
{
    return declared_names(KIND_TRAIT);
}

Value php_get_declared_interfaces(void)
{
    return declared_names(KIND_INTERFACE);
}

Value php_is_callable(Value value, bool syntax_only, Value *name_variable)
{
    bool answer = syntax_only ? value_has_callable_syntax(value) : value_is_callable(value);
    String *name = name_variable ? callable_name(value) : NULL;
    if (name)
        place_assign(name_variable, value_string(name));
    return value_bool(answer);
}
