#include "ext/standard/file/csv.h"

#include "vm/array/array.h"
#include "vm/builtin/call.h"
#include "vm/bytecode/func.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <ctype.h>

bool csv_take_arguments(CsvFormat *format, uint32_t position, const String *separator,
                        const String *enclosure, const String *escape)
{
    if (separator->length != 1 || enclosure->length != 1)
        throw_argument_value_error(position + (separator->length == 1), "must be a single character");
    else if (escape->length > 1)
        throw_argument_value_error(position + 2, "must be empty or a single character");
    if (exception_pending())
        return false;
    uint32_t count = builtin_argument_count();
    if (count >= position)
        format->separator = separator->data[0];
    if (count >= position + 1)
        format->enclosure = enclosure->data[0];
    if (count >= position + 2) {
        format->escape = escape->length ? (unsigned char)escape->data[0] : CSV_NO_ESCAPE;
        format->is_escape_chosen = true;
    }
    bool has_control = running_function()->scope && !string_is(running_function()->name, "setCsvControl");
    return format->is_escape_chosen ||
           builtin_deprecated("the $escape parameter must be provided%s",
                              has_control ? ", as its default value will change, either explicitly or via "
                                            "SplFileObject::setCsvControl()"
                                          : " as its default value will change");
}

typedef struct CsvReader {
    CsvFormat format;
    Stream *more;
    String *line;
    const char *next, *end; /* `end` is before the line's ending */
} CsvReader;

static Span without_line_ending(Span text)
{
    if (text.length && text.data[text.length - 1] == '\n')
        text.length--;
    if (text.length && text.data[text.length - 1] == '\r')
        text.length--;
    return text;
}

static void start_line(CsvReader *reader, String *line)
{
    string_release_nullable(reader->line);
    reader->line = line;
    reader->next = line->data;
    reader->end = line->data + without_line_ending(string_span(line)).length;
}

static Span take_to_separator(CsvReader *reader)
{
    const char *start = reader->next;
    const char *separator = memchr(start, reader->format.separator, (size_t)(reader->end - start));
    reader->next = separator ? separator : reader->end;
    return (Span){start, (size_t)(reader->next - start)};
}

/* After the opening enclosure. An escape character stays, and only keeps the next byte from closing the
 * field. */
static void read_enclosed(CsvReader *reader, StringBuilder *field)
{
    CsvFormat format = reader->format;
    for (;;) {
        if (reader->next == reader->end) {
            builder_append(field, (Span){reader->end,
                                         (size_t)(reader->line->data + reader->line->length - reader->end)});
            String *line = reader->more ? stream_read_line(reader->more, SIZE_MAX) : NULL;
            if (!line)
                return;
            start_line(reader, line);
            continue;
        }
        char c = *reader->next++;
        bool has_more = reader->next < reader->end;
        if (c == format.enclosure && !(has_more && *reader->next == c))
            return;
        builder_append_char(field, c);
        if (c == format.enclosure)
            reader->next++;
        else if ((unsigned char)c == format.escape && has_more)
            builder_append_char(field, *reader->next++);
    }
}

static String *read_field(CsvReader *reader)
{
    const char *first = reader->next;
    while (first < reader->end && *first != reader->format.separator && isspace((unsigned char)*first))
        first++;
    if (first == reader->end || *first != reader->format.enclosure)
        first = reader->next;
    if (first == reader->end || *first != reader->format.enclosure)
        return string_new(without_line_ending(take_to_separator(reader)));
    reader->next = first + 1;
    StringBuilder field = {0};
    read_enclosed(reader, &field);
    builder_append(&field, take_to_separator(reader));
    return builder_finish(&field);
}

Array *csv_parse(CsvFormat format, String *line, Stream *more)
{
    CsvReader reader = {format, more};
    start_line(&reader, line);
    Array *fields = array_empty();
    if (reader.next == reader.end) {
        array_append(&fields, value_null());
    } else {
        do
            array_append(&fields, value_string(read_field(&reader)));
        while (reader.next++ < reader.end);
    }
    string_release(reader.line);
    return fields;
}

static bool needs_enclosing(CsvFormat format, const String *field)
{
    for (size_t i = 0; i < field->length; i++) {
        char c = field->data[i];
        if (c == format.separator || c == format.enclosure || (unsigned char)c == format.escape ||
            c == '\n' || c == '\r' || c == '\t' || c == ' ')
            return true;
    }
    return false;
}

static void append_enclosed(CsvFormat format, StringBuilder *line, const String *field)
{
    builder_append_char(line, format.enclosure);
    bool is_escaped = false;
    for (size_t i = 0; i < field->length; i++) {
        char c = field->data[i];
        bool is_escape = (unsigned char)c == format.escape;
        if (!is_escape && !is_escaped && c == format.enclosure)
            builder_append_char(line, c);
        is_escaped = is_escape;
        builder_append_char(line, c);
    }
    builder_append_char(line, format.enclosure);
}

Value csv_write(CsvFormat format, Resource *handle, const Array *fields, const String *eol)
{
    StringBuilder line = {0};
    uint32_t left = array_count(fields);
    array_each(entry, fields) {
        String *field = value_to_string(entry_value(entry));
        if (!field)
            break;
        if (needs_enclosing(format, field))
            append_enclosed(format, &line, field);
        else
            builder_append_string(&line, field);
        if (--left)
            builder_append_char(&line, format.separator);
        string_release(field);
    }
    builder_append_string(&line, eol);
    Stream *stream = exception_pending() ? NULL : stream_of_argument(handle, 1);
    ssize_t count = stream ? stream_write(stream, builder_span(&line)) : -1;
    builder_discard(&line);
    return count_or_false(count);
}
