/* http_build_query. */
#include "ext/standard/url/url.h"

#include "ext/standard/url/url.stub.h"
#include "ext/standard/var/printer.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/enum.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

enum { QUERY_RFC3986 = 2 };

static bool accept_separator(const IniValue *value)
{
    return value->text && value->text->length;
}

INI_SETTING(ini_output_separator, .name = "arg_separator.output", .default_text = "&",
            .accept = accept_separator);

typedef struct QueryWriter {
    StringBuilder query;
    StringBuilder name; /* of the value at hand, already encoded: "a%5B0%5D" */
    Span separator;
    Span numeric_prefix;
    UrlStyle style;
} QueryWriter;

static void write_members(QueryWriter *writer, Value container, bool is_nested);

static void write_pair(QueryWriter *writer, Value value)
{
    char buffer[FLOAT_TEXT_SIZE];
    if (writer->query.length)
        builder_append(&writer->query, writer->separator);
    builder_append(&writer->query, builder_span(&writer->name));
    builder_append_char(&writer->query, '=');
    if (value.type == TYPE_INT) {
        builder_append_int(&writer->query, value.integer);
        return;
    }
    url_encode_append(&writer->query,
                      value.type == TYPE_STRING  ? string_span(value.string)
                      : value.type == TYPE_FLOAT ? format_float(buffer, value.real, float_precision())
                                                 : format_int(buffer, value.integer),
                      writer->style);
}

static void write_value(QueryWriter *writer, Value value)
{
    if (value.type == TYPE_OBJECT && object_is_enum(value.object)) {
        const Class *cls = object_class(value.object);
        if (enum_is_backed(cls))
            write_pair(writer, enum_case_value(value.object));
        else
            throw_value_error("Unbacked enum %s cannot be converted to a string", cls->name->data);
    } else if (value.type == TYPE_ARRAY || value.type == TYPE_OBJECT) {
        write_members(writer, value, true);
    } else if (value.type != TYPE_NULL && value.type != TYPE_RESOURCE) {
        write_pair(writer, value);
    }
}

static void write_table(QueryWriter *writer, const Array *table, bool is_nested)
{
    size_t parent_length = writer->name.length;
    array_each(entry, table) {
        ArrayKey key = entry_key(entry);
        writer->name.length = parent_length;
        builder_append(&writer->name, is_nested    ? SPAN("%5B")
                                      : key.string ? SPAN("")
                                                   : writer->numeric_prefix);
        if (key.string)
            url_encode_append(&writer->name, string_span(key.string), writer->style);
        else
            builder_append_int(&writer->name, key.integer);
        if (is_nested)
            builder_append(&writer->name, SPAN("%5D"));
        write_value(writer, entry_value(entry));
        if (exception_pending())
            return;
    }
}

/* One that contains itself is left out where it recurs. */
static void write_members(QueryWriter *writer, Value container, bool is_nested)
{
    if (!request_check_stack())
        return;
    if (container.type == TYPE_ARRAY && array_enter(container.array)) {
        write_table(writer, array_retain(container.array), is_nested);
        array_leave(container.array);
        array_release(container.array);
    } else if (container.type == TYPE_OBJECT && object_enter(container.object)) {
        Array *properties = object_visible_properties(container.object, caller_scope().scope);
        if (properties)
            write_table(writer, properties, is_nested);
        array_release_nullable(properties);
        object_leave(container.object);
    }
}

Value php_http_build_query(Value data, String *numeric_prefix, String *arg_separator, int64_t encoding_type)
{
    if (data.type == TYPE_OBJECT && object_is_enum(data.object))
        return throw_argument_type_error(1, "must not be an enum, %s given", value_name(data));
    String *separator = string_retain(arg_separator ? arg_separator : ini_string(&ini_output_separator));
    QueryWriter writer = {.separator = string_span(separator),
                          .numeric_prefix = data.type == TYPE_ARRAY ? string_span(numeric_prefix) : SPAN(""),
                          .style = encoding_type == QUERY_RFC3986 ? URL_RAW : URL_FORM};
    write_members(&writer, data, false);
    builder_discard(&writer.name);
    string_release(separator);
    return value_string(builder_finish(&writer.query));
}
