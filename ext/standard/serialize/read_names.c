/* The classes and enum cases that serialized data names. */
#include "ext/standard/serialize/reader.h"

#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/enum.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"

INI_SETTING(ini_unserialize_callback, .name = "unserialize_callback_func");

bool is_well_formed_class_name(Span name)
{
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];
        if (!char_is_alnum(c) && c != '_' && c != '\\' && (unsigned char)c < 0x80)
            return false;
    }
    return true;
}

static Class *ask_callback_for_class(String *name)
{
    Value function = value_string(ini_string(&ini_unserialize_callback));
    Callable callback;
    String *error;
    if (!function.string->length)
        return NULL;
    if (!callable_resolve(&callback, function, &error)) {
        throw_plain_error("Invalid callback %s, %s", function.string->data, error->data);
        string_release(error);
        return NULL;
    }
    Value argument = value_string(name);
    value_release(callable_call_borrowed(&callback, &argument, 1));
    Class *cls = exception_pending() ? NULL : class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (!cls && !exception_pending())
        builtin_warning("Function %s() hasn't defined the class it was called for",
                        callback.source.string->data);
    callable_release(&callback);
    return cls;
}

Class *unserializer_find_class(const Unserializer *reader, String *name)
{
    if (reader->limits.allowed_classes) {
        String *folded = string_to_lower(name);
        bool is_allowed = array_find_string(reader->limits.allowed_classes, folded);
        string_release(folded);
        if (!is_allowed)
            return NULL;
    }
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    return cls || exception_pending() ? cls : ask_callback_for_class(name);
}

Object *unserializer_find_case(Class *cls, Span name)
{
    String *key = string_new(name);
    const ClassConstant *constant = class_find_constant(cls, key);
    Object *object = constant ? enum_case_named(cls, name) : NULL;
    if (!object && !exception_pending())
        builtin_warning(constant ? "%s::%s is not an enum case" : "Undefined constant %s::%s",
                        cls->name->data, key->data);
    string_release(key);
    return object;
}
