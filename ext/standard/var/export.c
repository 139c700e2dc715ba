/* var_export: values as PHP source. */
#include "ext/standard/var/printer.h"
#include "ext/standard/var/var.stub.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

static void export_value(StringBuilder *text, Value value, size_t indent);

static void export_string(StringBuilder *text, Span bytes, bool splits_at_nul)
{
    builder_reserve(text, bytes.length + 2);
    builder_append_char(text, '\'');
    for (size_t i = 0; i < bytes.length; i++) {
        char c = bytes.data[i];
        if (UNLIKELY(c == '\0') && splits_at_nul) {
            append_literal(text, "' . \"\\0\" . '");
            continue;
        }
        if (c == '\'' || c == '\\')
            builder_append_char(text, '\\');
        builder_append_char(text, c);
    }
    builder_append_char(text, '\'');
}

/* `object` is NULL for an array. Only a native class's table can have keys that really are integers. */
static void export_table(StringBuilder *text, const Array *table, const Object *object, size_t indent)
{
    bool is_object = object != NULL;
    array_each(entry, table) {
        ArrayKey key = entry_key(entry);
        Span owner;
        Span name;
        builder_append_repeated(text, ' ', indent + (is_object ? 3 : 2));
        if (!key.string && object && !object_class(object)->native)
            builder_printf(text, "'%lld'", (long long)key.integer);
        else if (!key.string)
            builder_append_int(text, key.integer);
        else if (is_object && property_unmangle(string_span(key.string), &owner, &name))
            export_string(text, name, false);
        else
            export_string(text, string_span(key.string), !is_object);
        append_literal(text, " => ");
        export_value(text, entry_value(entry), indent + 2);
        append_literal(text, ",\n");
    }
    builder_append_repeated(text, ' ', indent);
}

static void export_cycle(StringBuilder *text)
{
    append_literal(text, "NULL");
    raise_warning("var_export does not handle circular references");
}

/* A nested array or object starts on a line of its own. */
static void open_block(StringBuilder *text, size_t indent)
{
    if (indent) {
        builder_append_char(text, '\n');
        builder_append_repeated(text, ' ', indent);
    }
}

static void export_array(StringBuilder *text, Array *array, size_t indent)
{
    if (!array_enter(array)) {
        export_cycle(text);
        return;
    }
    open_block(text, indent);
    append_literal(text, "array (\n");
    export_table(text, array_retain(array), NULL, indent);
    builder_append_char(text, ')');
    array_leave(array);
    array_release(array);
}

static void start_open_objects(void *state)
{
    *(Array **)state = array_empty();
}

/* Those being exported, by id. OBJECT_VISITING would not do: __debugInfo() may export the object being
 * dumped. */
static RequestState open_objects_state = {.size = sizeof(Array *), .init = start_open_objects};

static void export_object(StringBuilder *text, Object *object, size_t indent)
{
    const Class *cls = object_class(object);
    if (object_is_enum(object)) {
        open_block(text, indent);
        builder_printf(text, "\\%s::%s", cls->name->data, enum_case_name(object)->data);
        return;
    }
    Array **open = request_state(&open_objects_state);
    if (array_find_int(*open, object->id)) {
        export_cycle(text);
        return;
    }
    array_set_int(open, object->id, value_object(object_retain(object)));
    Array *table = object_properties(object, PURPOSE_VAR_EXPORT);
    bool is_standard = string_is(cls->name, "stdClass");
    open_block(text, indent);
    if (is_standard) {
        append_literal(text, "(object) array(\n");
    } else {
        builder_append_char(text, '\\');
        builder_append_string(text, cls->name);
        append_literal(text, "::__set_state(array(\n");
    }
    export_table(text, table ? table : array_empty(), object, indent);
    builder_append_chars(text, is_standard ? ")" : "))");
    array_release_nullable(table);
    array_remove(open, key_of_int(object->id));
}

static void export_value(StringBuilder *text, Value value, size_t indent)
{
    switch (value.type) {
    case TYPE_BOOL: builder_append_chars(text, value.integer ? "true" : "false"); break;
    case TYPE_INT:
        if (value.integer == INT64_MIN) /* as one literal it would read back as a float */
            append_literal(text, "-9223372036854775807-1");
        else
            builder_append_int(text, value.integer);
        break;
    case TYPE_FLOAT: builder_append_float(text, value.real, float_serialize_precision(), true); break;
    case TYPE_STRING: export_string(text, string_span(value.string), true); break;
    case TYPE_ARRAY:
        if (request_check_stack())
            export_array(text, value.array, indent);
        break;
    case TYPE_OBJECT:
        if (request_check_stack())
            export_object(text, value.object, indent);
        break;
    default: append_literal(text, "NULL");
    }
}

Value php_var_export(Value value, bool as_result)
{
    StringBuilder text = {0};
    export_value(&text, value_deref(value), 0);
    return printer_deliver(&text, as_result, value_null());
}
