/* unserialize and its options. */
#include "ext/standard/serialize/reader.h"

#include "ext/standard/serialize/serialize.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

static Array *class_set(const Array *names)
{
    Array *set = array_empty();
    array_each(entry, names) {
        Value item = entry_value(entry);
        if (item.type != TYPE_STRING && item.type != TYPE_OBJECT)
            throw_type_error(
                "unserialize(): Option \"allowed_classes\" must be an array of class names, %s given",
                value_name(item));
        String *name = exception_pending() ? NULL : value_to_string(item);
        if (!name)
            break;
        String *folded = string_to_lower(name);
        if (!is_well_formed_class_name(string_span(name)))
            throw_value_error(
                "unserialize(): Option \"allowed_classes\" must be an array of class names, \"%s\" given",
                name->data);
        array_slot_string(&set, folded);
        string_release(folded);
        string_release(name);
    }
    return set;
}

/* Changes what the options name. The caller releases a new `allowed_classes`. */
static void apply_options(Limits *limits, const Array *options)
{
    Value classes = array_get_field(options, "allowed_classes");
    if (classes.type == TYPE_ARRAY)
        limits->allowed_classes = class_set(classes.array);
    else if (classes.type == TYPE_BOOL)
        limits->allowed_classes = classes.integer ? NULL : array_empty();
    else if (classes.type != TYPE_UNDEF)
        throw_type_error("unserialize(): Option \"allowed_classes\" must be of type array|bool, %s given",
                         value_name(classes));

    Value depth = array_get_field(options, "max_depth");
    if (depth.type == TYPE_UNDEF || exception_pending())
        return;
    if (depth.type != TYPE_INT)
        throw_type_error("unserialize(): Option \"max_depth\" must be of type int, %s given",
                         value_name(depth));
    else if (depth.integer < 0)
        throw_value_error("unserialize(): Option \"max_depth\" must be greater than 0");
    else
        *limits = (Limits){limits->allowed_classes, depth.integer, 0};
}

Value php_unserialize(String *data, Array *options)
{
    Unserializer *reader = unserializer_open(string_span(data));
    Limits outer = reader->limits;
    apply_options(&reader->limits, options);
    const char *at = data->data;
    Value value = exception_pending() ? value_undef() : unserializer_read(reader, &at, at + data->length);
    if (data->length && !exception_pending() && (value.type == TYPE_UNDEF || at < data->data + data->length))
        builtin_warning("%s at offset %td of %u bytes",
                        value.type == TYPE_UNDEF ? "Error" : "Extra data starting", at - data->data,
                        data->length);
    if (reader->limits.allowed_classes != outer.allowed_classes)
        array_release_nullable(reader->limits.allowed_classes);
    reader->limits = outer;
    unserializer_close(reader);
    return value.type == TYPE_UNDEF ? value_bool(false) : value_unbox(value);
}
