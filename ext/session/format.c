/* "php" writes name|value for each variable; "php_serialize" writes the array as serialize() does. */
#include "ext/session/session.h"
#include "ext/standard/serialize/serialize.h"
#include "ext/standard/string/chars.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <inttypes.h>

static bool is_whole_array(void)
{
    return string_is(ini_string(&ini_session_serializer), "php_serialize");
}

static bool write_each(Serializer *serializer, StringBuilder *text, const Array *variables)
{
    array_each(entry, variables) {
        const String *name = entry_key(entry).string;
        if (!name) {
            builtin_warning("Skipping numeric key %" PRId64, entry_key(entry).integer);
        } else if (memchr(name->data, '|', name->length)) {
            builtin_warning("Failed to write session data. Data contains invalid key \"%s\"", name->data);
            return false;
        } else {
            builder_append_string(text, name);
            builder_append_char(text, '|');
            serializer_write(serializer, text, *entry.slot);
        }
        if (exception_pending())
            return false;
    }
    return true;
}

String *session_serialize(Array *variables)
{
    StringBuilder text = {0};
    Serializer *serializer = serializer_open();
    bool is_written = true;
    array_retain(variables);
    if (is_whole_array())
        serializer_write(serializer, &text, value_array(variables));
    else
        is_written = write_each(serializer, &text, variables);
    serializer_close(serializer);
    array_release(variables);
    if (is_written && !exception_pending())
        return builder_finish(&text);
    builder_discard(&text);
    return NULL;
}

static bool read_each(Unserializer *unserializer, Array **variables, Span data)
{
    for (const char *at = data.data, *end = span_end(data); at < end;) {
        const char *bar = memchr(at, '|', (size_t)(end - at));
        if (!bar)
            return false;
        Span name = span_between(at, bar);
        at = bar + 1;
        Value value = unserializer_read(unserializer, &at, end);
        if (value.type == TYPE_UNDEF)
            return false;
        array_set_span(variables, name, value);
    }
    return true;
}

bool session_unserialize(Ref *variables, const String *data)
{
    Unserializer *unserializer = unserializer_open(string_span(data));
    bool is_whole = is_whole_array() && data->length;
    const char *at = data->data;
    Value read = value_array(array_empty());
    if (is_whole)
        read = value_unbox(unserializer_read(unserializer, &at, at + data->length));
    else if (variables->value.type == TYPE_ARRAY)
        read = value_retain(variables->value);
    bool is_sound =
        is_whole ? read.type == TYPE_ARRAY : read_each(unserializer, &read.array, string_span(data));
    if (is_sound)
        ref_assign(variables, read);
    unserializer_close(unserializer);
    if (!is_sound)
        value_release(read);
    return is_sound;
}
