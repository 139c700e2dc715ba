/* ReflectionExtension. Kiln has no Zend extensions, so a ReflectionZendExtension finds none. */
#include "ext/reflection/reflector.h"
#include "ext/standard/info/info.h"
#include "vm/builtin/registry.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

Value reflect_extension(const char *extension)
{
    if (!extension)
        return value_null();
    return reflector_new(class_ReflectionExtension(), (Reflected){.extension = extension},
                         string_intern(span_of(extension)), NULL);
}

Value php_ReflectionExtension___construct(Object *self, String *name)
{
    const char *extension = extension_find(string_span(name));
    if (!extension)
        return throw_reflection("Extension \"%s\" does not exist", name->data);
    reflector_set(self, (Reflected){.extension = extension}, string_intern(span_of(extension)), NULL);
    return value_null();
}

/* A list. */
static Array *builtin_names(Object *self, NameKind kind)
{
    const char *extension = reflected(self).extension;
    Array *names = array_empty();
    for (uint32_t i = 0; i < builtin_count(kind); i++) {
        if (strcmp(builtin_extension(kind, i), extension) == 0 && !builtin_is_disabled(kind, i))
            array_append(&names, value_from_chars(builtin_name(kind, i)));
    }
    return names;
}

static Value map_builtins(Object *self, NameKind kind, Value (*meaning)(String *name))
{
    Array *names = builtin_names(self, kind), *result = array_empty();
    array_each(entry, names)
        array_set_name(&result, entry_value(entry).string, meaning(entry_value(entry).string));
    array_release(names);
    return value_array(result);
}

static Reflected function_named(String *name)
{
    return (Reflected){.func = function_find(name)};
}

static Value function_reflector(String *name)
{
    return reflect_function(function_named(name));
}

static Value class_reflector(String *name)
{
    return reflect_class(class_lookup_string(name, LOOKUP_LOADED));
}

static Value constant_value(String *name)
{
    return value_retain(constant_peek(string_span(name)));
}

Value php_ReflectionExtension_getName(Object *self)
{
    return value_from_chars(reflected(self).extension);
}

Value php_ReflectionExtension_getVersion(Object *self)
{
    return constant_value(LITERAL("PHP_VERSION"));
}

Value php_ReflectionExtension_getFunctions(Object *self)
{
    return map_builtins(self, NAME_FUNCTION, function_reflector);
}

Value php_ReflectionExtension_getConstants(Object *self)
{
    return map_builtins(self, NAME_CONSTANT, constant_value);
}

Value php_ReflectionExtension_getClasses(Object *self)
{
    return map_builtins(self, NAME_CLASS, class_reflector);
}

Value php_ReflectionExtension_getClassNames(Object *self)
{
    return value_array(builtin_names(self, NAME_CLASS));
}

/* All extensions are built in, so none waits for another and none goes away. */
Value php_ReflectionExtension_getDependencies(Object *self)
{
    return value_array(array_empty());
}

Value php_ReflectionExtension_isPersistent(Object *self)
{
    return value_bool(true);
}

Value php_ReflectionExtension_isTemporary(Object *self)
{
    return value_bool(false);
}

Value php_ReflectionExtension_getINIEntries(Object *self)
{
    const char *extension = reflected(self).extension;
    size_t count;
    IniSetting *const *settings = ini_settings(&count);
    Array *entries = array_empty();
    for (size_t i = 0; i < count; i++) {
        if (!span_equal_folded(span_of(settings[i]->extension ? settings[i]->extension : "Core"),
                               span_of(extension)))
            continue;
        String *text = ini_value(settings[i])->text;
        array_set_span(&entries, span_of(settings[i]->name),
                       text ? value_string(string_retain(text)) : value_null());
    }
    return value_array(entries);
}

Value php_ReflectionExtension_info(Object *self)
{
    const char *extension = reflected(self).extension;
    if (!exception_pending())
        info_print_extension(extension);
    return value_null();
}

static void describe_settings(StringBuilder *out, const Array *entries)
{
    static const char *const scopes[] = {"ALL",    "USER",        "PERDIR",        "USER,PERDIR",
                                         "SYSTEM", "USER,SYSTEM", "PERDIR,SYSTEM", "ALL"};
    builder_append_chars(out, "\n  - INI {\n");
    array_each(entry, entries) {
        const IniSetting *setting = ini_find(string_span(entry_key(entry).string));
        const char *current = entry_value(entry).type == TYPE_STRING ? entry_value(entry).string->data : "";
        const char *original = ini_original(setting) ? ini_original(setting) : "";
        builder_printf(out, "    Entry [ %s <%s> ]\n      Current = '%s'\n", setting->name,
                       scopes[setting->access], current);
        if (strcmp(current, original) != 0)
            builder_printf(out, "      Default = '%s'\n", original);
        builder_append_chars(out, "    }\n");
    }
    builder_append_chars(out, "  }\n");
}

static void describe_builtins(StringBuilder *out, Object *self, NameKind kind)
{
    enum { INDENT = 4 };
    Array *names = builtin_names(self, kind);
    if (!array_count(names))
        return;
    if (kind == NAME_FUNCTION)
        builder_append_chars(out, "\n  - Functions {\n");
    else
        builder_printf(out, kind == NAME_CLASS ? "\n  - Classes [%u] {" : "\n  - Constants [%u] {\n",
                       array_count(names));
    array_each(entry, names) {
        String *name = entry_value(entry).string;
        if (kind == NAME_CONSTANT) {
            describe_constant(out, name, INDENT);
        } else if (kind == NAME_FUNCTION) {
            describe_function(out, function_named(name), INDENT);
        } else {
            builder_append_char(out, '\n');
            describe_class(out, class_lookup_string(name, LOOKUP_LOADED), value_null(), INDENT);
        }
    }
    builder_append_chars(out, "  }\n");
    array_release(names);
}

Value php_ReflectionExtension___toString(Object *self)
{
    const char *extension = reflected(self).extension;
    uint32_t number = 0;
    while (strcmp(extension_name(number), extension) != 0)
        number++;
    StringBuilder text = {0};
    builder_printf(&text, "Extension [ <persistent> extension #%u %s version %s ] {\n", number, extension,
                   constant_peek(SPAN("PHP_VERSION")).string->data);
    Value entries = php_ReflectionExtension_getINIEntries(self);
    if (array_count(entries.array))
        describe_settings(&text, entries.array);
    value_release(entries);
    describe_builtins(&text, self, NAME_CONSTANT);
    describe_builtins(&text, self, NAME_FUNCTION);
    describe_builtins(&text, self, NAME_CLASS);
    builder_append_chars(&text, "}\n");
    return value_string(builder_finish(&text));
}

Value php_ReflectionZendExtension___construct(Object *self, String *name)
{
    return throw_reflection("Zend Extension \"%s\" does not exist", name->data);
}

/* No instance is ever constructed, so this and its aliases always throw. */
Value php_ReflectionZendExtension___toString(Object *self)
{
    return value_from_chars(reflected(self).extension);
}
