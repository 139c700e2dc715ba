/* Reading and writing streams in a format: CSV, scanf's and printf's. */
#include "ext/standard/file/csv.h"
#include "ext/standard/file/formatted.stub.h"
#include "ext/standard/string/format.h"
#include "ext/standard/string/scan.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <inttypes.h>

Value php_fgetcsv(Resource *handle, Value length, String *separator, String *enclosure, String *escape)
{
    CsvFormat format = csv_default_format();
    if (!stream_of_argument(handle, 1) || !csv_take_arguments(&format, 3, separator, enclosure, escape))
        return value_thrown();
    int64_t limit = length.type == TYPE_INT ? length.integer : 0;
    if (limit < 0 || limit == INT64_MAX)
        return throw_argument_value_error(2, "must be between 0 and %" PRId64, INT64_MAX - 1);
    Stream *stream = stream_of_argument(handle, 1);
    String *line = stream ? stream_read_line(stream, limit ? (size_t)limit : SIZE_MAX) : NULL;
    return line ? value_array(csv_parse(format, line, stream)) : value_bool(false);
}

Value php_fputcsv(Resource *handle, Array *fields, String *separator, String *enclosure, String *escape,
                  String *eol)
{
    CsvFormat format = csv_default_format();
    if (!stream_of_argument(handle, 1) || !csv_take_arguments(&format, 3, separator, enclosure, escape))
        return value_thrown();
    return csv_write(format, handle, fields, eol);
}

Value php_str_getcsv(String *string, String *separator, String *enclosure, String *escape)
{
    CsvFormat format = csv_default_format();
    if (!csv_take_arguments(&format, 2, separator, enclosure, escape))
        return value_thrown();
    return value_array(csv_parse(format, string_retain(string), NULL));
}

Value php_fscanf(Resource *handle, String *format, VarArgs variables)
{
    if (handle->kind != &stream_kind)
        return throw_type_error("fscanf(): supplied resource is not a valid File-Handle resource");
    String *line = stream_read_line(handle->data, SIZE_MAX);
    if (!line)
        return value_bool(false);
    Value result = scan_text(line->data, format, variables);
    string_release(line);
    return result;
}

/* Takes the text, which is NULL if making it threw. That may also have closed the stream. */
static Value write_formatted(Resource *handle, String *text)
{
    if (!text)
        return value_thrown();
    Stream *stream = stream_of_argument(handle, 1);
    if (stream)
        stream_write(stream, string_span(text));
    int64_t length = text->length;
    string_release(text);
    return value_int(length);
}

Value php_fprintf(Resource *handle, String *format, VarArgs values)
{
    return write_formatted(
        handle, stream_of_argument(handle, 1) ? format_values(format, values.values, values.count, 2) : NULL);
}

Value php_vfprintf(Resource *handle, String *format, Array *values)
{
    return write_formatted(handle, stream_of_argument(handle, 1) ? format_array(format, values) : NULL);
}
