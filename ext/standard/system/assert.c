#include "ext/standard/system/assert.stub.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

enum { OPTION_ACTIVE = 1, OPTION_CALLBACK, OPTION_BAIL, OPTION_WARNING, OPTION_EXCEPTION };

/* What assert_options gave, which overrides the setting. */
static RequestState callback_state = {.size = sizeof(Value)};

static bool deprecate_if(bool is_unusual, const char *name)
{
    if (is_unusual && strcmp(running_function_name(), "assert_options") != 0)
        builtin_deprecated("assert.%s INI setting is deprecated", name);
    return true;
}

static bool accept_active(const IniValue *value)
{
    return deprecate_if(!value->flag, "active");
}

static bool accept_bail(const IniValue *value)
{
    return deprecate_if(value->flag, "bail");
}

static bool accept_warning(const IniValue *value)
{
    return deprecate_if(!value->flag, "warning");
}

static bool accept_exception(const IniValue *value)
{
    return deprecate_if(!value->flag, "exception");
}

static bool accept_callback(const IniValue *value)
{
    place_replace(request_state(&callback_state), value_undef());
    return deprecate_if(value->text && value->text->length, "callback");
}

INI_SETTING(ini_assert_active, .name = "assert.active", .default_text = "1", .extension = "standard",
            .accept = accept_active, .is_applied_at_start = true);
INI_SETTING(ini_assert_bail, .name = "assert.bail", .default_text = "0", .extension = "standard",
            .accept = accept_bail, .is_applied_at_start = true);
INI_SETTING(ini_assert_warning, .name = "assert.warning", .default_text = "1", .extension = "standard",
            .accept = accept_warning, .is_applied_at_start = true);
INI_SETTING(ini_assert_exception, .name = "assert.exception", .default_text = "1", .extension = "standard",
            .accept = accept_exception, .is_applied_at_start = true);
INI_SETTING(ini_assert_callback, .name = "assert.callback", .extension = "standard",
            .accept = accept_callback, .is_applied_at_start = true);

static Value current_callback(void)
{
    const Value *given = request_state(&callback_state);
    if (given->type != TYPE_UNDEF)
        return value_retain(*given);
    String *name = ini_string(&ini_assert_callback);
    return name->length ? value_string(string_retain(name)) : value_null();
}

static bool resolve_callback(Callable *callable, Value callback)
{
    String *error = NULL;
    if (callable_resolve(callable, callback, &error))
        return true;
    String *name = exception_pending() ? NULL : callable_name(callback);
    if (name)
        throw_plain_error("Invalid callback %s, %s", name->data, error->data);
    string_release_nullable(name);
    string_release_nullable(error);
    return false;
}

static void call_back(Value description)
{
    Value callback = current_callback();
    Callable callable;
    if (callback.type != TYPE_NULL && resolve_callback(&callable, callback)) {
        SourceLocation where = running_location();
        Value args[] = {value_string(where.file ? where.file : string_empty()), value_int(where.line),
                        value_null(), description};
        value_release(callable_call_borrowed(&callable, args, description.type == TYPE_STRING ? 4 : 3));
        callable_release(&callable);
    }
    value_release(callback);
}

Value php_assert(Value assertion, Value description)
{
    if (value_to_bool(assertion) || !ini_bool(&ini_assert_active))
        return value_bool(true);
    if (description.type == TYPE_OBJECT)
        return throw_object(value_retain(description).object);
    call_back(description);
    bool is_described = description.type == TYPE_STRING;
    if (ini_bool(&ini_assert_exception))
        throw_with_code(class_AssertionError(), E_ERROR, "%s",
                        is_described ? description.string->data : "assert(false)");
    else if (ini_bool(&ini_assert_warning))
        builtin_warning("%s failed", is_described ? description.string->data : "Assertion");
    if (!ini_bool(&ini_assert_bail))
        return value_bool(false);
    if (exception_pending())
        exception_warn_uncaught(exception_take());
    return throw_exit();
}

static Value swap_flag(IniSetting *setting, Value value)
{
    bool previous = ini_bool(setting);
    String *text = value.type == TYPE_UNDEF ? NULL : value_to_string(value);
    if (text)
        ini_change(setting, text);
    string_release_nullable(text);
    return value_int(previous);
}

Value php_assert_options(int64_t option, Value value)
{
    switch (option) {
    case OPTION_ACTIVE: return swap_flag(&ini_assert_active, value);
    case OPTION_BAIL: return swap_flag(&ini_assert_bail, value);
    case OPTION_WARNING: return swap_flag(&ini_assert_warning, value);
    case OPTION_EXCEPTION: return swap_flag(&ini_assert_exception, value);
    case OPTION_CALLBACK: {
        Value previous = current_callback();
        if (value.type != TYPE_UNDEF)
            place_replace(request_state(&callback_state), value_retain(value));
        return previous;
    }
    default: return throw_argument_value_error(1, "must be an ASSERT_* constant");
    }
}
