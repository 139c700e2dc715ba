/* The request's last error, and error_log. */
#include "ext/standard/mail/mail.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/system/process.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/error_handler.h"
#include "vm/request/output.h"

Value php_error_get_last(void)
{
    const LastError *error = last_error();
    if (!error->message)
        return value_null();
    Array *result = array_empty();
    array_set_field(&result, "type", value_int(error->level));
    array_set_field(&result, "message", value_string(string_retain(error->message)));
    array_set_field(&result, "file", value_string(string_retain(error->where.file)));
    array_set_field(&result, "line", value_int(error->where.line));
    if (error->trace)
        array_set_field(&result, "trace", value_array(array_retain(error->trace)));
    return value_array(result);
}

Value php_error_clear_last(void)
{
    last_error_clear();
    return value_null();
}

static bool append_to_file(String *path, const String *message)
{
    Stream *stream = stream_open(path, "a", OPEN_REPORTS_ERRORS, NULL);
    if (!stream)
        return false;
    stream_write(stream, string_span(message));
    stream_release(stream);
    return true;
}

Value php_error_log(String *message, int64_t message_type, String *destination, String *additional_headers)
{
    enum { TO_MAIL = 1, TO_SOCKET, TO_FILE, TO_HOST };
    switch (message_type) {
    case TO_MAIL:
        return value_bool(mail_send(
            &(Mail){span_of(destination ? destination->data : ""), SPAN("PHP error_log message"),
                    span_of(additional_headers ? additional_headers->data : ""), span_of(message->data)}));
    case TO_SOCKET: return throw_value_error("TCP/IP option is not available for error logging");
    case TO_FILE: return value_bool(append_to_file(destination ? destination : string_empty(), message));
    case TO_HOST:
        output_error(span_of(message->data));
        output_error(SPAN("\n"));
        break;
    default: error_log_write(span_of(message->data));
    }
    return value_bool(true);
}
