/* SQLSTATEs, and the three ways to report them. */
#include "ext/pdo/pdo.h"
#include "vm/object/property.h"

static const struct {
    int code;
    const char *state, *description;
} states[] = {
    {SQLITE_ERROR, "HY000", "General error"},
    {SQLITE_NOTFOUND, "42S02", "Base table or view not found"},
    {SQLITE_INTERRUPT, "01002", "Disconnect error"},
    {SQLITE_NOLFS, "HYC00", "Optional feature not implemented"},
    {SQLITE_TOOBIG, "22001", "String data, right truncated"},
    {SQLITE_CONSTRAINT, "23000", "Integrity constraint violation"},
    {-1, "IM001", "Driver does not support this function"},
};

void error_clear(SqlError *error)
{
    string_release_nullable(error->message);
    *error = (SqlError){"00000"};
}

Value error_code(const SqlError *error)
{
    return error->state ? value_from_chars(error->state) : value_null();
}

Value error_info(const SqlError *error)
{
    Value fields[] = {value_from_chars(error->state ? error->state : ""),
                      error->message ? value_int(error->code) : value_null(),
                      error->message ? value_string(string_retain(error->message)) : value_null()};
    return value_array(array_new_list(fields, COUNT_OF(fields)));
}

/* Takes all three. */
static Value throw_pdo_exception(String *message, Value code, Value info)
{
    Object *exception = exception_new(class_PDOException(), message, 0);
    property_store(exception, THROWABLE_CODE, code);
    property_update(exception, SPAN("errorInfo"), info);
    return throw_object(exception);
}

/* Takes the detail and the info. */
static bool report(const Database *database, const char *state, String *detail, Value info)
{
    size_t i = 0;
    while (strcmp(states[i].state, state) != 0)
        i++;
    String *message = string_printf("SQLSTATE[%s]: %s: %s", state, states[i].description, detail->data);
    if (database->error_mode == ERRORS_THROW)
        throw_pdo_exception(string_retain(message), value_from_chars(state), value_retain(info));
    else if (database->error_mode == ERRORS_WARN)
        builtin_warning("%s", message->data);
    string_release(message);
    string_release(detail);
    value_release(info);
    return false;
}

bool report_sqlite_error(const Database *database, SqlError *error, sqlite3 *handle)
{
    error_clear(error);
    *error = (SqlError){states[0].state, sqlite.sqlite3_errcode(handle),
                        string_from_chars(sqlite.sqlite3_errmsg(handle))};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (states[i].code == error->code)
            error->state = states[i].state;
    }
    return report(database, error->state, string_printf("%d %s", error->code, error->message->data),
                  error_info(error));
}

bool report_misuse(const Database *database, SqlError *error, const char *state, const char *detail)
{
    error_clear(error);
    error->state = state;
    Value fields[] = {value_from_chars(state), value_int(0)};
    return report(database, state, string_from_chars(detail),
                  value_array(array_new_list(fields, COUNT_OF(fields))));
}

Value throw_failure_to_open(sqlite3 *handle)
{
    SqlError error = {states[0].state, sqlite.sqlite3_errcode(handle),
                      string_from_chars(sqlite.sqlite3_errmsg(handle))};
    throw_pdo_exception(string_printf("SQLSTATE[%s] [%d] %s", error.state, error.code, error.message->data),
                        value_int(error.code), error_info(&error));
    error_clear(&error);
    return value_thrown();
}
