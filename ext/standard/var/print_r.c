/* print_r. */
#include "ext/standard/var/var.stub.h"

#include "ext/standard/var/printer.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/value/convert.h"

static void print_value(StringBuilder *text, Value value, size_t indent);

static void print_key(StringBuilder *text, ArrayKey key, bool is_property)
{
    Span owner;
    Span name;
    if (!key.string) {
        builder_append_int(text, key.integer);
    } else if (is_property && property_unmangle(string_span(key.string), &owner, &name) && owner.length) {
        builder_append(text, name);
        if (owner.data[0] == '*')
            append_literal(text, ":protected");
        else
            builder_printf(text, ":%.*s:private", SPAN_ARGS(owner));
    } else {
        builder_append_string(text, key.string);
    }
}

static void print_table(StringBuilder *text, const Array *table, bool is_object, size_t indent)
{
    builder_append_repeated(text, ' ', indent);
    append_literal(text, "(\n");
    array_each(entry, table) {
        builder_append_repeated(text, ' ', indent + 4);
        builder_append_char(text, '[');
        print_key(text, entry_key(entry), is_object);
        append_literal(text, "] => ");
        print_value(text, entry_value(entry), indent + 8);
        builder_append_char(text, '\n');
    }
    builder_append_repeated(text, ' ', indent);
    append_literal(text, ")\n");
}

static void print_array(StringBuilder *text, Array *array, size_t indent)
{
    append_literal(text, "Array\n");
    if (!array_enter(array)) {
        append_literal(text, " *RECURSION*");
        return;
    }
    print_table(text, array_retain(array), false, indent);
    array_leave(array);
    array_release(array);
}

static void print_object(StringBuilder *text, Object *object, size_t indent)
{
    const Class *cls = object_class(object);
    builder_printf(text, "%s %s", cls->name->data, object_is_enum(object) ? "Enum" : "Object");
    if (object_is_enum(object) && enum_is_backed(cls))
        builder_printf(text, ":%s", type_name(enum_case_value(object).type));
    builder_append_char(text, '\n');
    if (!object_enter(object)) {
        append_literal(text, " *RECURSION*");
        return;
    }
    Array *table = object_properties(object, PURPOSE_DEBUG);
    print_table(text, table ? table : array_empty(), true, indent);
    array_release_nullable(table);
    object_leave(object);
}

static void print_value(StringBuilder *text, Value value, size_t indent)
{
    if (value.type != TYPE_ARRAY && value.type != TYPE_OBJECT)
        builder_append_value(text, value);
    else if (!request_check_stack())
        return;
    else if (value.type == TYPE_ARRAY)
        print_array(text, value.array, indent);
    else
        print_object(text, value.object, indent);
}

Value php_print_r(Value value, bool as_result)
{
    StringBuilder text = {0};
    print_value(&text, value, 0);
    return printer_deliver(&text, as_result, value_bool(true));
}
