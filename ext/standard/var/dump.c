/* var_dump, and debug_zval_dump, which differs by showing counts. */
#include "ext/standard/var/var.stub.h"

#include "ext/standard/var/printer.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/object/lazy.h"
#include "vm/object/type_check.h"
#include "vm/value/convert.h"
#include "vm/value/resource.h"

#include <inttypes.h>

enum { FLUSH_THRESHOLD = 16384 };

typedef struct Dumper {
    StringBuilder text;
    bool shows_counts;
} Dumper;

/* `extra_owners` are counts that the dump itself holds on the value. */
static void dump_value(Dumper *dumper, Value value, size_t indent, int extra_owners);

static void start_line(Dumper *dumper, size_t indent)
{
    builder_append_repeated(&dumper->text, ' ', indent);
}

static void append_quoted(StringBuilder *text, Span bytes)
{
    builder_append_char(text, '"');
    builder_append(text, bytes);
    builder_append_char(text, '"');
}

static void append_count(Dumper *dumper, const Counted *block, int extra_owners)
{
    if (block->count < 0)
        append_literal(&dumper->text, "interned");
    else
        builder_printf(&dumper->text, "refcount(%d)", block->count - extra_owners);
}

static void dump_property_name(StringBuilder *text, Span key)
{
    Span owner;
    Span name;
    if (!property_unmangle(key, &owner, &name) || !owner.length) {
        append_quoted(text, key);
        return;
    }
    append_quoted(text, (Span){name.data, strnlen(name.data, name.length)});
    if (owner.data[0] == '*')
        append_literal(text, ":protected");
    else
        builder_printf(text, ":\"%.*s\":private", SPAN_ARGS(owner));
}

static void dump_key(Dumper *dumper, ArrayKey key, bool is_property, size_t indent)
{
    start_line(dumper, indent);
    builder_append_char(&dumper->text, '[');
    if (!key.string)
        builder_append_int(&dumper->text, key.integer);
    else if (is_property)
        dump_property_name(&dumper->text, string_span(key.string));
    else
        append_quoted(&dumper->text, string_span(key.string));
    append_literal(&dumper->text, "]=>\n");
}

static void close_block(Dumper *dumper, size_t indent)
{
    start_line(dumper, indent);
    append_literal(&dumper->text, "}\n");
}

static void dump_array(Dumper *dumper, Array *array, size_t indent, int extra_owners)
{
    builder_printf(&dumper->text, "array(%u) ", array_count(array));
    if (dumper->shows_counts) {
        if (array->header.count > 0 && array_is_numbered(array))
            append_literal(&dumper->text, "packed ");
        append_count(dumper, &array->header, extra_owners);
        if (array->header.count < 0)
            builder_append_char(&dumper->text, ' ');
    }
    append_literal(&dumper->text, "{\n");
    array_each(entry, array) {
        dump_key(dumper, entry_key(entry), false, indent + 2);
        dump_value(dumper, *entry.slot, indent + 2, 0);
    }
    close_block(dumper, indent);
}

/* Shows the typed properties without a value from *slot on, up to the next one that `table` has. */
static void dump_uninitialized(Dumper *dumper, const Class *cls, const Array *table, uint32_t *slot,
                               size_t indent)
{
    while (*slot < cls->slot_count) {
        const Property *property = cls->slots[(*slot)++];
        if (array_find_string(table, property->mangled_name))
            return;
        if (!hint_is_declared(&property->type))
            continue;
        String *type = hint_to_string(&property->type, (HintScope){0});
        dump_key(dumper, key_of_name(property->mangled_name), true, indent);
        start_line(dumper, indent);
        builder_printf(&dumper->text, "uninitialized(%s)\n", type->data);
        string_release(type);
    }
}

static bool shows_own_slots(const Object *object)
{
    const Class *cls = object_class(object);
    if (cls->special[METHOD_DEBUG_INFO] || (cls->native && cls->native->properties))
        return false;
    return !(object->header.flags & OBJECT_LAZY) || !lazy_proxy_instance(object);
}

static void dump_properties(Dumper *dumper, const Object *object, const Array *table, size_t indent)
{
    const Class *cls = object_class(object);
    bool is_plain = shows_own_slots(object);
    uint32_t slot = is_plain ? 0 : cls->slot_count;
    array_each(entry, table) {
        dump_uninitialized(dumper, cls, table, &slot, indent);
        ArrayKey key = entry_key(entry);
        bool is_numeric_name = !key.string && is_plain;
        if (is_numeric_name)
            key = key_of_name(string_from_int(key.integer));
        dump_key(dumper, key, true, indent);
        if (is_numeric_name)
            string_release(key.string);
        dump_value(dumper, *entry.slot, indent, table->header.count == 1 && is_plain);
    }
    dump_uninitialized(dumper, cls, table, &slot, indent);
}

static void dump_object(Dumper *dumper, Object *object, const char *prefix, size_t indent, int extra_owners)
{
    printer_flush(&dumper->text); /* __debugInfo may print */
    Array *table = object_properties(object, PURPOSE_DEBUG);
    if (!table)
        table = array_empty();
    builder_append_chars(&dumper->text, prefix);
    if (object->header.flags & OBJECT_LAZY)
        builder_append_chars(&dumper->text, lazy_is_proxy(object) ? "lazy proxy " : "lazy ghost ");
    builder_printf(&dumper->text, "object(%s)#%u (%u) ", object_class(object)->name->data, object->id,
                   array_count(table));
    if (dumper->shows_counts)
        append_count(dumper, &object->header, extra_owners);
    append_literal(&dumper->text, "{\n");
    dump_properties(dumper, object, table, indent + 2);
    close_block(dumper, indent);
    array_release(table);
}

static void dump_leaf(Dumper *dumper, Value value, int extra_owners)
{
    StringBuilder *text = &dumper->text;
    switch (value.type) {
    case TYPE_BOOL: builder_append_chars(text, value.integer ? "bool(true)" : "bool(false)"); break;
    case TYPE_INT: builder_printf(text, "int(%" PRId64 ")", value.integer); break;
    case TYPE_FLOAT:
        append_literal(text, "float(");
        builder_append_float(text, value.real, float_serialize_precision(), false);
        builder_append_char(text, ')');
        break;
    case TYPE_STRING:
        builder_printf(text, "string(%u) ", value.string->length);
        append_quoted(text, string_span(value.string));
        break;
    case TYPE_RESOURCE:
        builder_printf(text, "resource(%" PRId64 ") of type (%s)", value.resource->id,
                       resource_type_name(value.resource));
        break;
    case TYPE_OBJECT:
        builder_printf(text, "enum(%s::%s)", object_class(value.object)->name->data,
                       enum_case_name(value.object)->data);
        break;
    default: append_literal(text, "NULL");
    }
    if (dumper->shows_counts && (value.type == TYPE_STRING || value.type == TYPE_RESOURCE)) {
        builder_append_char(text, ' ');
        append_count(dumper, value.counted, extra_owners);
    }
    builder_append_char(text, '\n');
}

static void dump_value(Dumper *dumper, Value value, size_t indent, int extra_owners)
{
    if (value.type >= TYPE_ARRAY && !request_check_stack())
        return;
    start_line(dumper, indent);
    if (value.type == TYPE_REF && dumper->shows_counts) {
        builder_printf(&dumper->text, "reference refcount(%d) {\n", value.counted->count - extra_owners);
        dump_value(dumper, value.ref->value, indent + 2, 0);
        close_block(dumper, indent);
        return;
    }
    const char *prefix = value.type == TYPE_REF && value.counted->count > 1 ? "&" : "";
    value = value_retain(value_deref(value));
    if (value.type == TYPE_ARRAY) {
        if (array_enter(value.array)) {
            builder_append_chars(&dumper->text, prefix);
            dump_array(dumper, value.array, indent, extra_owners + 1);
            array_leave(value.array);
        } else {
            append_literal(&dumper->text, "*RECURSION*\n");
        }
    } else if (value.type == TYPE_OBJECT && !object_is_enum(value.object)) {
        if (object_enter(value.object)) {
            dump_object(dumper, value.object, prefix, indent, extra_owners + 2);
            object_leave(value.object);
        } else {
            append_literal(&dumper->text, "*RECURSION*\n");
        }
    } else {
        builder_append_chars(&dumper->text, prefix);
        dump_leaf(dumper, value, extra_owners + 1);
    }
    value_release(value);
    if (dumper->text.length > FLUSH_THRESHOLD)
        printer_flush(&dumper->text);
}

static Value dump_all(Value first, VarArgs others, bool shows_counts)
{
    Dumper dumper = {.shows_counts = shows_counts};
    dump_value(&dumper, first, 0, 0);
    for (uint32_t i = 0; i < others.count; i++)
        dump_value(&dumper, others.values[i], 0, 0);
    return printer_deliver(&dumper.text, false, value_null());
}

Value php_var_dump(Value value, VarArgs values)
{
    return dump_all(value, values, false);
}

Value php_debug_zval_dump(Value value, VarArgs values)
{
    return dump_all(value, values, true);
}
