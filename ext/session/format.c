/*
 * "php" writes name|value for each variable, and "php_binary" the name's length in a byte, the name and the
 * value. "php_serialize" writes the array as serialize() does.
 */
#include "base/chars.h"
#include "ext/session/session.h"
#include "ext/standard/serialize/serialize.h"
#include "vm/array/array.h"

#include <inttypes.h>

enum { MAX_BINARY_NAME_LENGTH = 127 };

bool session_format_exists(const String *name)
{
    return strcasecmp(name->data, "php") == 0 || strcasecmp(name->data, "php_binary") == 0 ||
           strcasecmp(name->data, "php_serialize") == 0;
}

static bool is_binary(void)
{
    return strcasecmp(ini_string(&ini_session_serializer)->data, "php_binary") == 0;
}

static bool is_whole_array(void)
{
    return strcasecmp(ini_string(&ini_session_serializer)->data, "php_serialize") == 0;
}

static bool write_each(Serializer *serializer, StringBuilder *text, const Array *variables)
{
    array_each(entry, variables) {
        const String *name = entry_key(entry).string;
        if (!name) {
            builtin_warning("Skipping numeric key %" PRId64, entry_key(entry).integer);
        } else if (is_binary()) {
            if (name->length > MAX_BINARY_NAME_LENGTH)
                continue;
            builder_append_char(text, (char)name->length);
            builder_append_string(text, name);
            serializer_write(serializer, text, *entry.slot);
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

/* NULL data if there is none. */
static Span take_name(const char **at, const char *end)
{
    Span name = {*at + 1, (size_t)(**at & MAX_BINARY_NAME_LENGTH)};
    if (is_binary()) {
        *at = span_end(name);
        return *at < end ? name : (Span){0};
    }
    const char *bar = memchr(*at, '|', (size_t)(end - *at));
    name = bar ? span_between(*at, bar) : (Span){0};
    *at += name.length + 1;
    return name;
}

static bool read_each(Unserializer *unserializer, Array **variables, Span data)
{
    for (const char *at = data.data, *end = span_end(data); at < end;) {
        Span name = take_name(&at, end);
        if (!name.data)
            return false;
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
    bool is_kept = is_sound && (is_whole || variables->value.type == TYPE_ARRAY);
    if (is_kept)
        ref_assign(variables, read);
    unserializer_close(unserializer);
    if (!is_kept)
        value_release(read);
    return is_sound;
}
