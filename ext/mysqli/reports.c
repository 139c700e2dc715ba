/* Errors and warnings, and the class mysqli_driver, which says how they are reported. */
#include "ext/mysqli/mysqli.h"
#include "vm/object/callable.h"
#include "vm/object/property.h"
#include "vm/value/number.h"

enum { DRIVER_VERSION = 101009 };

static void start_request(void *state)
{
    ((MysqliRequest *)state)->report_mode = REPORT_ERROR | REPORT_STRICT;
}

MysqliRequest *mysqli_request(void)
{
    static RequestState state = {.size = sizeof(MysqliRequest), .init = start_request};
    return request_state(&state);
}

uint32_t mysqli_position(uint32_t in_method)
{
    return in_method + !running_function()->scope;
}

/* Errors */

static void raise_text(unsigned code, const char *state, String *message)
{
    if (!(mysqli_request()->report_mode & REPORT_STRICT)) {
        builtin_warning("(%s/%u): %s", state, code, message->data);
        string_release(message);
        return;
    }
    Object *exception = exception_new(class_mysqli_sql_exception(), message, code);
    property_update(exception, SPAN("sqlstate"), value_from_chars(state));
    throw_object(exception);
}

void mysqli_raise(const MysqlError *error)
{
    raise_text(error->code, error->state, string_from_chars(error->message));
}

Value mysqli_outcome(const MysqlError *error, bool succeeded)
{
    if (!succeeded && error->code && mysqli_request()->report_mode & REPORT_ERROR)
        mysqli_raise(error);
    return value_bool(succeeded);
}

void mysqli_report_index(const MysqlLink *link, Span sql)
{
    unsigned status = link->handle ? link->handle->server_status : 0;
    if (mysqli_request()->report_mode & REPORT_INDEX &&
        status & (SERVER_QUERY_NO_GOOD_INDEX_USED | SERVER_QUERY_NO_INDEX_USED))
        raise_text(0, "00000",
                   string_printf("%s index used in query/prepared statement %.*s",
                                 status & SERVER_QUERY_NO_GOOD_INDEX_USED ? "Bad" : "No", SPAN_ARGS(sql)));
}

Value mysqli_error_list(const MysqlError *error)
{
    Array *list = array_empty(), *entry = array_empty();
    if (error->code) {
        array_set_field(&entry, "errno", value_int(error->code));
        array_set_field(&entry, "sqlstate", value_from_chars(error->state));
        array_set_field(&entry, "error", value_from_chars(error->message));
        array_append(&list, value_array(entry));
    }
    return value_array(list);
}

Value php_mysqli_sql_exception_getSqlState(Object *self)
{
    return property_get(self, LITERAL("sqlstate"), accessor_in(object_class(self)), ACCESS_READ);
}

Value php_mysqli_report(int64_t flags)
{
    mysqli_request()->report_mode = flags;
    return value_bool(true);
}

/* The class mysqli_driver */

static Value client_info(Object *self)
{
    return value_string(mysqlnd_client_info());
}

static Value client_version(Object *self)
{
    return value_int(mysqlnd_client_version());
}

static Value driver_version(Object *self)
{
    return value_int(DRIVER_VERSION);
}

static Value report_mode(Object *self)
{
    return value_int(mysqli_request()->report_mode);
}

static const ComputedProperty driver_properties[] = {{"client_info", client_info},
                                                     {"client_version", client_version},
                                                     {"driver_version", driver_version},
                                                     {"report_mode", report_mode},
                                                     {0}};

static Value get_driver_property(Object *object, String *name, Access access)
{
    if (string_is(name, "driver_version") && access != ACCESS_QUIET)
        raise_deprecated("The driver_version property is deprecated");
    return mysqli_get_property(driver_properties, object, STAGE_READY, name, access);
}

static bool has_driver_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    return mysqli_has_property(driver_properties, object, STAGE_READY, name, test, answer);
}

static bool set_driver_property(Object *object, String *name, Value value)
{
    if (!string_is(name, "report_mode"))
        return mysqli_refuse_write(driver_properties, object, name);
    bool is_scalar =
        value.type == TYPE_BOOL || value.type == TYPE_FLOAT ||
        (value.type == TYPE_STRING && numeric_value(string_span(value.string)).type != TYPE_UNDEF);
    if (value.type == TYPE_INT || (is_scalar && !caller_is_strict()))
        php_mysqli_report(value_to_int(value));
    else
        throw_type_error("Cannot assign %s to property mysqli_driver::$report_mode of type int",
                         value_name(value));
    return true;
}

static Array *list_driver_properties(Object *object, PropertyPurpose purpose)
{
    return mysqli_properties(driver_properties, object, STAGE_READY, purpose);
}

const NativeClass native_mysqli_driver = {.is_uncloneable = true,
                                          .get_property = get_driver_property,
                                          .has_property = has_driver_property,
                                          .set_property = set_driver_property,
                                          .properties = list_driver_properties};
