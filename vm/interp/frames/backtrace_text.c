/* A backtrace as text. The array may be one that PHP code has tampered with. */
#include "vm/interp/frames/internal.h"

#include "vm/object/enum.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"
#include "vm/value/resource.h"

#include <inttypes.h>

static void append_escaped_byte(StringBuilder *text, unsigned char byte)
{
    if (byte >= ' ' && byte <= '~' && byte != '\\') {
        builder_append_char(text, (char)byte);
        return;
    }
    static const char specials[] = "\n\r\t\f\v\\\033";
    static const char letters[] = "nrtfv\\e";
    const char *special = byte ? strchr(specials, byte) : NULL;
    if (special)
        builder_printf(text, "\\%c", letters[special - specials]);
    else
        builder_printf(text, "\\x%02X", byte);
}

static void append_brief_string(StringBuilder *text, const String *string)
{
    size_t shown = MIN(string->length, (size_t)ini_int(&ini_exception_string_param_max_len));
    builder_append_char(text, '\'');
    for (size_t i = 0; i < shown; i++)
        append_escaped_byte(text, (unsigned char)string->data[i]);
    builder_append_chars(text, shown < string->length ? "...'" : "'");
}

bool append_brief_value(StringBuilder *text, Value value)
{
    if (value.type <= TYPE_NULL)
        builder_append_chars(text, "NULL");
    else if (value.type == TYPE_BOOL)
        builder_append_chars(text, value.integer ? "true" : "false");
    else if (value.type == TYPE_INT)
        builder_append_int(text, value.integer);
    else if (value.type == TYPE_FLOAT)
        builder_append_float(text, value.real, float_precision(), true);
    else if (value.type == TYPE_STRING)
        append_brief_string(text, value.string);
    else if (value.type == TYPE_OBJECT && object_is_enum(value.object))
        builder_printf(text, "%s::%s", object_class(value.object)->name->data,
                       enum_case_name(value.object)->data);
    else
        return false;
    return true;
}

static void append_argument(StringBuilder *text, Value value)
{
    if (append_brief_value(text, value))
        return;
    if (value.type == TYPE_ARRAY)
        builder_append_chars(text, "Array");
    else if (value.type == TYPE_RESOURCE)
        builder_printf(text, "Resource id #%" PRId64, value.resource->id);
    else
        builder_printf(text, "Object(%s)", object_class(value.object)->name->data);
}

static Value field_of(const Array *entry, const String *key)
{
    const Value *field = array_find_name(entry, key);
    return field ? value_deref(*field) : value_undef();
}

static void append_site(StringBuilder *text, const Array *entry)
{
    Value file = field_of(entry, LITERAL("file"));
    Value line = field_of(entry, LITERAL("line"));
    if (file.type == TYPE_UNDEF) {
        builder_append_chars(text, "[internal function]: ");
    } else if (file.type != TYPE_STRING) {
        raise_warning("File name is not a string");
        builder_append_chars(text, "[unknown file]: ");
    } else {
        builder_append_string(text, file.string);
        if (line.type != TYPE_UNDEF && line.type != TYPE_INT)
            raise_warning("Line is not an int");
        builder_append_char(text, '(');
        builder_append_int(text, line.type == TYPE_INT ? line.integer : 0);
        builder_append(text, SPAN("): "));
    }
}

static void append_text_field(StringBuilder *text, const Array *entry, const String *key)
{
    Value field = field_of(entry, key);
    if (field.type == TYPE_STRING) {
        builder_append_chars(text, field.string->data);
    } else if (field.type != TYPE_UNDEF) {
        raise_warning("Value for %s is not a string", key->data);
        builder_append_chars(text, "[unknown]");
    }
}

static void append_arguments(StringBuilder *text, Value arguments)
{
    if (arguments.type != TYPE_ARRAY) {
        if (arguments.type != TYPE_UNDEF)
            raise_warning("args element is not an array");
        return;
    }
    const char *separator = "";
    array_each(entry, arguments.array) {
        builder_append_chars(text, separator);
        separator = ", ";
        if (entry_key(entry).string)
            builder_printf(text, "%s: ", entry_key(entry).string->data);
        append_argument(text, entry_value(entry));
    }
}

static void append_call(StringBuilder *text, Array *entry)
{
    array_retain(entry);
    append_site(text, entry);
    append_text_field(text, entry, LITERAL("class"));
    append_text_field(text, entry, LITERAL("type"));
    append_text_field(text, entry, LITERAL("function"));
    builder_append_char(text, '(');
    append_arguments(text, field_of(entry, LITERAL("args")));
    builder_append_chars(text, ")\n");
    array_release(entry);
}

String *backtrace_to_string(Array *trace, bool with_main)
{
    StringBuilder text = {0};
    uint32_t number = 0;
    enum { USUAL_LINE = 128, MOST_LINES_EXPECTED = 64 };
    builder_reserve(&text, (size_t)MIN(array_count(trace), MOST_LINES_EXPECTED) * USUAL_LINE);
    array_each(entry, trace) {
        if (entry_value(entry).type != TYPE_ARRAY) {
            raise_warning("Expected array for frame %" PRId64, entry_key(entry).integer);
            continue;
        }
        builder_append_char(&text, '#');
        builder_append_int(&text, number++);
        builder_append_char(&text, ' ');
        append_call(&text, entry_value(entry).array);
    }
    if (with_main)
        builder_printf(&text, "#%u {main}", number);
    return builder_finish(&text);
}
