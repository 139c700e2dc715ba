/* Errors, and the three ways to report them. */
#include "ext/pdo/pdo.h"
#include "vm/object/property.h"

#include <inttypes.h>
#include <stdio.h>

void pdo_error_clear(SqlError *error)
{
    string_release_nullable(error->message);
    *error = (SqlError){"00000"};
}

void pdo_error_move(SqlError *to, SqlError *from)
{
    pdo_error_clear(to);
    *to = *from;
    from->message = NULL;
}

bool pdo_has_failed(const SqlError *error)
{
    return error->state[0] && strcmp(error->state, "00000") != 0;
}

bool pdo_fail(SqlError *error, const char *state, int64_t code, String *message)
{
    pdo_error_clear(error);
    *error = (SqlError){.code = code, .message = message};
    (void)snprintf(error->state, sizeof error->state, "%s", state);
    return false;
}

bool pdo_misuse(SqlError *error, const char *state, const char *detail)
{
    pdo_fail(error, state, 0, detail ? string_from_chars(detail) : NULL);
    error->is_misuse = true;
    return false;
}

Value pdo_error_code(const SqlError *error)
{
    return error->state[0] ? value_from_chars(error->state) : value_null();
}

Value pdo_error_info(const SqlError *error)
{
    bool has_details = error->message && !error->is_misuse;
    Value fields[] = {value_from_chars(error->state), has_details ? value_int(error->code) : value_null(),
                      has_details ? value_string(string_retain(error->message)) : value_null()};
    return value_array(array_new_list(fields, COUNT_OF(fields)));
}

/* Takes the message and the code. */
static void throw_pdo_exception(String *message, Value code, const SqlError *error)
{
    Object *exception = exception_new(class_PDOException(), message, 0);
    property_store(exception, THROWABLE_CODE, code);
    property_update(exception, SPAN("errorInfo"),
                    error->is_misuse ? value_array(array_new_list(
                                           (Value[]){value_from_chars(error->state), value_int(0)}, 2))
                                     : pdo_error_info(error));
    throw_object(exception);
}

bool pdo_report(const Database *database, const SqlError *error)
{
    if (!pdo_has_failed(error) || exception_pending() ||
        (database->error_mode == ERRORS_SILENT && !error->is_misuse))
        return false;
    StringBuilder text = {0};
    builder_printf(&text, "SQLSTATE[%s]: %s", error->state, pdo_describe_state(error->state));
    if (error->message && error->code)
        builder_printf(&text, ": %" PRId64 " %s", error->code, error->message->data);
    else if (error->message)
        builder_printf(&text, ": %s", error->message->data);
    String *message = builder_finish(&text);
    if (database->error_mode == ERRORS_THROW)
        throw_pdo_exception(string_retain(message), value_from_chars(error->state), error);
    else
        builtin_warning("%s", message->data);
    string_release(message);
    return false;
}

void pdo_throw_failure_to_open(const SqlError *error)
{
    throw_pdo_exception(string_printf("SQLSTATE[%s] [%" PRId64 "] %s", error->state, error->code,
                                      error->message ? error->message->data : ""),
                        value_int(error->code), error);
}
