#include "ext/intl/intl.h"

#include "ext/intl/intl.stub.h"
#include "ext/intl/text/collator.stub.h"
#include "vm/request/ini.h"
#include "vm/request/shield.h"
#include "vm/value/string_builder.h"

SHARED_LIBRARY_DEFINE(icu, ICU_SYMBOLS, "libicui18n.so." U_ICU_VERSION_SHORT, NULL);

static bool accept_error_level(const IniValue *value)
{
    if (value->integer)
        builtin_deprecated("Using a value different than 0 for intl.error_level is deprecated, as the "
                           "intl.error_level INI setting is deprecated. Instead the intl.use_exceptions INI "
                           "setting should be enabled to throw exceptions on errors or "
                           "intl_get_error_code()/intl_get_error_message() should be used to manually deal "
                           "with errors");
    return true;
}

INI_SETTING(ini_intl_error_level, .name = "intl.error_level", .default_text = "0", .extension = "intl",
            .accept = accept_error_level);
INI_SETTING(ini_intl_use_exceptions, .name = "intl.use_exceptions", .default_text = "0", .extension = "intl");

static void forget(IntlError *error)
{
    string_release_nullable(error->message);
    *error = (IntlError){0};
}

static void finish_error(void *error)
{
    forget(error);
}

static RequestState last_error_state = {.size = sizeof(IntlError), .finish = finish_error};

static IntlError *last_error(void)
{
    return request_state(&last_error_state);
}

bool intl_load(void)
{
    return icu_library.is_loaded || SHARED_LIBRARY_REQUIRE(icu);
}

bool intl_begin(void)
{
    forget(last_error());
    return intl_load();
}

static void remember(IntlError *error, UErrorCode code, String *message)
{
    forget(error);
    *error = (IntlError){code, string_retain(message)};
}

Value intl_fail(IntlError *own, UErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *reason = string_vprintf(format, arguments);
    va_end(arguments);
    String *message = string_printf("%s(): %s", running_function_name(), reason->data);
    if (own)
        remember(own, code, message);
    remember(last_error(), code, message);
    int64_t level = ini_int(&ini_intl_error_level);
    if (level & E_ALL)
        builtin_diagnostic((ErrorLevel)(level & E_ALL), "%s", reason->data);
    if (ini_bool(&ini_intl_use_exceptions) && !exception_pending())
        throw_with_code(class_IntlException(), code, "%s", message->data);
    string_release(reason);
    string_release(message);
    return value_bool(false);
}

bool intl_check(IntlError *own, UErrorCode code, const char *message)
{
    if (U_FAILURE(code))
        intl_fail(own, code, "%s", message);
    return U_SUCCESS(code);
}

static Value describe(const IntlError *error)
{
    if (!intl_load())
        return value_thrown();
    const char *name = icu.u_errorName(error->code);
    return value_string(error->message ? string_printf("%s: %s", error->message->data, name)
                                       : string_from_chars(name));
}

String *intl_last_message(void)
{
    return describe(last_error()).string;
}

Value intl_throw_last(void)
{
    const IntlError *error = last_error();
    if (exception_pending())
        return value_thrown();
    return throw_with_code(class_IntlException(), error->code, "%s",
                           error->message ? error->message->data : "Constructor failed");
}

Value intl_object_or_null(Object *object, bool is_constructed)
{
    if (is_constructed)
        return value_object(object);
    object_release(object);
    return value_null();
}

static void add_context(StringBuilder *text, const char *label, const UChar *context)
{
    if (!context[0])
        return;
    String *shown = string_of_units(context, icu.u_strlen(context));
    builder_printf(text, ", %s \"%s\"", label, shown->data);
    string_release(shown);
}

String *describe_parse_error(const UParseError *where)
{
    StringBuilder text = {0};
    builder_printf(&text, "parse error at offset %d", where->offset);
    add_context(&text, "after", where->preContext);
    add_context(&text, "before or at", where->postContext);
    return builder_finish(&text);
}

uint32_t method_position(uint32_t position)
{
    return position + !running_function()->scope;
}

void *intl_handle(Object *object, const char *name)
{
    IntlObject *state = intl_state(object);
    forget(last_error());
    forget(&state->error);
    if (!state->handle)
        throw_plain_error("Found unconstructed %s", name);
    return state->handle;
}

bool intl_begin_constructing(Object *object, const char *name)
{
    if (intl_state(object)->handle)
        throw_plain_error("%s object is already constructed", name);
    return !intl_state(object)->handle && intl_begin();
}

void *intl_take_handle(Object *object)
{
    void *handle = intl_state(object)->handle;
    intl_state(object)->handle = NULL;
    forget(error_of(object));
    return handle;
}

void *intl_handle_to_clone(Object *original, const char *name)
{
    if (!intl_state(original)->handle)
        throw_plain_error("Cannot clone uninitialized %s", name);
    return intl_state(original)->handle;
}

static Array *read_enumeration(UEnumeration *items)
{
    Array *list = array_empty();
    UErrorCode status = U_ZERO_ERROR;
    int32_t length;
    for (const UChar *item; items && (item = icu.uenum_unext(items, &length, &status));)
        array_append(&list, value_string(string_of_units(item, length)));
    return list;
}

Array *list_of_enumeration(UEnumeration *items)
{
    return WITH_CLEANUP(read_enumeration(items), icu.uenum_close(items));
}

Value constant_INTL_ICU_VERSION(void)
{
    return value_string(LITERAL(U_ICU_VERSION));
}

Value constant_INTL_ICU_DATA_VERSION(void)
{
    return value_string(LITERAL(U_ICU_DATA_VERSION));
}

Value php_intl_get_error_code(void)
{
    return value_int(last_error()->code);
}

Value php_intl_get_error_message(void)
{
    return describe(last_error());
}

Value php_intl_is_failure(int64_t errorCode)
{
    return value_bool((int32_t)errorCode > U_ZERO_ERROR);
}

Value php_intl_error_name(int64_t errorCode)
{
    return describe(&(IntlError){(UErrorCode)errorCode});
}

/* Every class's methods of these two names are aliases of Collator's. */

Value php_Collator_getErrorCode(Object *self)
{
    return value_int(error_of(self)->code);
}

Value php_Collator_getErrorMessage(Object *self)
{
    return describe(error_of(self));
}
