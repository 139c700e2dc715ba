/* Mail headers from an array, checked so that none of them can smuggle in another. */
#include "base/chars.h"
#include "base/trim.h"
#include "ext/standard/encoding/settings.h"
#include "ext/standard/mail/mail.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

#include <inttypes.h>

static bool is_valid_name(const String *name)
{
    for (size_t i = 0; i < name->length; i++) {
        if (name->data[i] <= ' ' || name->data[i] > '~' || name->data[i] == ':')
            return false;
    }
    return true;
}

/* NULL if it has none. A line break is allowed only where it folds the line. */
static const char *fault_in_value(const String *value)
{
    for (const char *at = value->data; at < value->data + value->length; at++) {
        if (at[0] == '\r' && at[1] != '\n')
            return "CR character that is";
        if (at[0] == '\r' && !char_is_blank(at[2]))
            return "CRLF characters that are used as a line separator and are";
        if (at[0] == '\n' && !char_is_blank(at[1]))
            return "LF character that is";
        if (!at[0])
            return "NULL character that is";
    }
    return NULL;
}

static void append_header(StringBuilder *text, const String *name, const String *value)
{
    const char *fault = fault_in_value(value);
    if (!is_valid_name(name))
        throw_value_error("Header name \"%s\" contains invalid characters", name->data);
    else if (fault)
        throw_value_error("Header \"%s\" contains %s not allowed in the header", name->data, fault);
    else
        builder_printf(text, "%s%s: %s", text->length ? "\r\n" : "", name->data, value->data);
}

static void append_repeated(StringBuilder *text, const String *name, const Array *values)
{
    array_each(entry, values) {
        Value value = entry_value(entry);
        if (entry_key(entry).string)
            throw_type_error("Header \"%s\" must only contain numeric keys, \"%s\" found", name->data,
                             entry_key(entry).string->data);
        else if (value.type != TYPE_STRING)
            throw_type_error("Header \"%s\" must only contain values of type string, %s found", name->data,
                             value_name(value));
        else
            append_header(text, name, value.string);
        if (exception_pending())
            return;
    }
}

static void append_entry(StringBuilder *text, String *name, Value value)
{
    static const char single[] =
        "orig-date\0from\0sender\0reply-to\0cc\0bcc\0message-id\0references\0in-reply-to\0";
    String *lower = string_to_lower(name);
    if (string_is(lower, "to") || string_is(lower, "subject"))
        throw_value_error("The additional headers cannot contain the \"%s\" header",
                          lower->length == 2 ? "To" : "Subject");
    else if (value.type == TYPE_STRING)
        append_header(text, name, value.string);
    else if (value.type != TYPE_ARRAY)
        throw_type_error("Header \"%s\" must be of type array|string, %s given", name->data,
                         value_name(value));
    else if (name_list_has(single, string_span(name)))
        throw_type_error("Header \"%s\" must be of type string, array given", lower->data);
    else
        append_repeated(text, name, value.array);
    string_release(lower);
}

String *mail_headers_of_argument(Value headers, uint32_t position)
{
    if (headers.type == TYPE_STRING) {
        if (strlen(headers.string->data) == headers.string->length)
            return string_new(span_trim_end(string_span(headers.string), SPAN(" \t\n\r\v")));
        throw_nul_in_argument(position);
        return NULL;
    }
    StringBuilder text = {0};
    array_each(entry, headers.array) {
        if (entry_key(entry).string)
            append_entry(&text, entry_key(entry).string, entry_value(entry));
        else
            throw_type_error("Header name cannot be numeric, %" PRId64 " given", entry_key(entry).integer);
        if (exception_pending()) {
            builder_discard(&text);
            return NULL;
        }
    }
    return builder_finish(&text);
}
