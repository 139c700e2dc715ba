/* Error reporting, the script's handlers, and exit. */
#include "ext/core/errors.stub.h"
#include "vm/object/exception.h"
#include "vm/request/error_handler.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

Value php_error_reporting(Value error_level)
{
    int32_t previous = request->error_reporting;
    if (error_level.type == TYPE_INT && error_level.integer != previous) {
        String *text = string_from_int(error_level.integer);
        ini_change(&ini_error_reporting, text);
        string_release(text);
    }
    return value_int(previous);
}

Value php_trigger_error(String *message, int64_t error_level)
{
    if (error_level != E_USER_ERROR && error_level != E_USER_WARNING && error_level != E_USER_NOTICE &&
        error_level != E_USER_DEPRECATED)
        return throw_argument_value_error(
            2, "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
    if (error_level == E_USER_ERROR &&
        !raise_deprecated(
            "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception "
            "or call exit with a string message instead"))
        return value_thrown();
    raise_message((ErrorLevel)error_level, running_location(), string_retain(message));
    return value_bool(true);
}

Value php_set_error_handler(const Callable *callback, int64_t error_levels)
{
    Value previous = php_get_error_handler();
    handler_push(HANDLER_OF_ERRORS, callback, (int32_t)error_levels);
    return previous;
}

Value php_restore_error_handler(void)
{
    handler_pop(HANDLER_OF_ERRORS);
    return value_bool(true);
}

Value php_get_error_handler(void)
{
    return value_retain(handler_current(HANDLER_OF_ERRORS));
}

Value php_set_exception_handler(const Callable *callback)
{
    Value previous = php_get_exception_handler();
    handler_push(HANDLER_OF_EXCEPTIONS, callback, 0);
    return previous;
}

Value php_restore_exception_handler(void)
{
    handler_pop(HANDLER_OF_EXCEPTIONS);
    return value_bool(true);
}

Value php_get_exception_handler(void)
{
    return value_retain(handler_current(HANDLER_OF_EXCEPTIONS));
}

Value php_exit(Value status)
{
    if (status.type == TYPE_INT)
        request_set_exit_status((int)status.integer);
    else
        output_string(status.string);
    return exception_pending() ? value_thrown() : throw_exit();
}
