#include "ext/spl/legacy_format.h"

#include "ext/spl/support.h"

LegacyReader legacy_open(const String *data)
{
    return (LegacyReader){unserializer_open(string_span(data)), data->data, data->data,
                          data->data + data->length};
}

bool legacy_accept(LegacyReader *reader, const char *text)
{
    bool is_there = !reader->has_failed && strncmp(reader->next, text, strlen(text)) == 0;
    reader->next += is_there ? strlen(text) : 0;
    return is_there;
}

void legacy_expect(LegacyReader *reader, const char *text)
{
    for (; *text; text++)
        reader->has_failed |= !legacy_accept(reader, (char[]){*text, '\0'});
}

Value legacy_read(LegacyReader *reader, ValueType type)
{
    if (reader->has_failed || exception_pending()) {
        reader->has_failed = true;
        return value_undef();
    }
    Value value = value_unbox(unserializer_read(reader->unserializer, &reader->next, reader->end));
    if (value.type != TYPE_UNDEF && (type == TYPE_UNDEF || value.type == type))
        return value;
    value_release(value);
    reader->has_failed = true;
    return value_undef();
}

void legacy_read_properties(LegacyReader *reader, Object *object)
{
    legacy_expect(reader, "m:");
    Value properties = legacy_read(reader, TYPE_ARRAY);
    if (!reader->has_failed)
        load_properties(object, properties.array);
    value_release(properties);
}

Value legacy_close(LegacyReader *reader)
{
    unserializer_close(reader->unserializer);
    if (!reader->has_failed)
        return value_null();
    return throw_error(class_UnexpectedValueException(), "Error at offset %td of %td bytes",
                       reader->next - reader->start, reader->end - reader->start);
}

Value legacy_finish_writing(Serializer *serializer, StringBuilder *text, Object *object)
{
    builder_append_chars(text, "m:");
    Value properties = value_array(object_plain_properties(object));
    serializer_write(serializer, text, properties);
    value_release(properties);
    serializer_close(serializer);
    return value_string(builder_finish(text));
}
