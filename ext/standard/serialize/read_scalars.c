/* Scalars in all their forms. Each reader gives UNDEF for a failure. */
#include "ext/standard/serialize/reader.h"

#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <math.h>

static Value read_int(Unserializer *reader)
{
    int64_t number;
    bool overflows;
    const char *end = scan_int(reader, reader->at + 2, &number, &overflows);
    if (!end || peek(reader, end) != ';')
        return value_undef();
    if (overflows)
        builtin_warning("Numerical result out of range");
    reader->at = end + 1;
    return value_int(number);
}

static Value read_bool(Unserializer *reader)
{
    char digit = peek(reader, reader->at + 2);
    if ((digit != '0' && digit != '1') || peek(reader, reader->at + 3) != ';')
        return value_undef();
    reader->at += 4;
    return value_bool(digit == '1');
}

static NOINLINE Value read_float(Unserializer *reader)
{
    Span rest = span_between(reader->at + 2, reader->end);
    size_t used = 0;
    double number = float_parse(rest, &used);
    if (!used && (span_starts_with(rest, SPAN("NAN")) || span_starts_with(rest, SPAN("INF")) ||
                  span_starts_with(rest, SPAN("-INF")))) {
        used = rest.data[0] == '-' ? 4 : 3;
        number = rest.data[0] == 'N' ? NAN : used == 4 ? -INFINITY : INFINITY;
    }
    if (!used || peek(reader, rest.data + used) != ';')
        return value_undef();
    reader->at = rest.data + used + 1;
    return value_float(number);
}

static COLD NOINLINE Value read_escaped_string(Unserializer *reader)
{
    int64_t length;
    const char *at = scan_header(reader, SPAN(":\""), &length);
    if (!at || length > reader->end - at) {
        reader->at += at ? 2 : 0;
        return value_undef();
    }
    StringBuilder bytes = {0};
    while ((int64_t)bytes.length < length && at < reader->end) {
        bool is_escape = *at == '\\';
        if (is_escape && !(char_is_hex(peek(reader, at + 1)) && char_is_hex(peek(reader, at + 2))))
            break;
        builder_append_char(&bytes, is_escape ? hex_pair_value(at + 1) : *at);
        at += is_escape ? 3 : 1;
    }
    if ((int64_t)bytes.length == length) {
        reader->at = at;
        if (expect(reader, SPAN("\";")) && builtin_deprecated("Unserializing the 'S' format is deprecated"))
            return value_string(builder_finish(&bytes));
    }
    builder_discard(&bytes);
    return value_undef();
}

Value unserializer_read_scalar(Unserializer *reader)
{
    char tag = peek(reader, reader->at);
    Span bytes;
    if (tag == '}')
        builtin_warning("Unexpected end of serialized data");
    if (peek(reader, reader->at + 1) != (tag == 'N' ? ';' : ':'))
        return value_undef();
    switch (tag) {
    case 'N': reader->at += 2; return value_null();
    case 'b': return read_bool(reader);
    case 'i': return read_int(reader);
    case 'd': return read_float(reader);
    case 's': return read_quoted(reader, ';', &bytes) ? value_string(string_of_span(bytes)) : value_undef();
    case 'S': return read_escaped_string(reader);
    default: return value_undef();
    }
}
