/* serialize. */
#include "ext/standard/serialize/serialize.h"

#include "ext/standard/serialize/serialize.stub.h"
#include "ext/standard/string/part.h"
#include "vm/array/array.h"
#include "vm/object/core/interfaces.stub.h"
#include "vm/object/enum.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

struct Serializer {
    Array *numbers;           /* by the address of an object or reference; see WRITTEN_AS_NULL */
    Array *kept;              /* those same values, so that no address is used twice */
    const Class *plain_class; /* the last that was found to have no say in how it is written */
    int64_t count;
    uint32_t users;
};

enum { WRITTEN_AS_NULL = -1 };

/* The Serializer that is calling a Serializable method, or NULL. */
static RequestState joinable_state = {.size = sizeof(Serializer *)};

Serializer *serializer_open(void)
{
    Serializer *serializer = *(Serializer **)request_state(&joinable_state);
    if (!serializer) {
        serializer = heap_alloc(sizeof(Serializer));
        *serializer = (Serializer){array_empty(), array_empty()};
    }
    serializer->users++;
    return serializer;
}

void serializer_close(Serializer *serializer)
{
    if (--serializer->users)
        return;
    array_release(serializer->numbers);
    array_release(serializer->kept);
    heap_free(serializer, sizeof(Serializer));
}

/* Calls a method, within which serialize() joins `joinable` if that is not NULL. */
static Value call_method(Object *object, Func *method, Serializer *joinable)
{
    Serializer **current = request_state(&joinable_state);
    Serializer *outer = *current;
    *current = joinable;
    Value result = object_call(object, method, NULL, 0);
    *current = outer;
    return result;
}

enum { MOST_PUNCTUATION = INT_TEXT_SIZE + 8 };

ALWAYS_INLINE char *put_number(char *to, char tag, int64_t number, char end)
{
    to[0] = tag;
    to[1] = ':';
    to = write_int(to + 2, number);
    *to = end;
    return to + 1;
}

ALWAYS_INLINE void write_number(StringBuilder *text, char tag, int64_t number, char end)
{
    char *to = put_number(builder_reserve(text, MOST_PUNCTUATION), tag, number, end);
    text->length = (size_t)(to - text->string->data);
}

ALWAYS_INLINE void write_quoted(StringBuilder *text, char tag, const String *string, char end)
{
    char *to = put_number(builder_reserve(text, (size_t)string->length + MOST_PUNCTUATION), tag,
                          string->length, ':');
    *to++ = '"';
    to = write_span(to, string_span(string));
    *to++ = '"';
    *to++ = end;
    text->length = (size_t)(to - text->string->data);
}

static int64_t identity_of(const Counted *block)
{
    return (int64_t)((uintptr_t)block / 8);
}

/* Numbers the value; true if it was written before, and has now been written as a repeat. */
static bool write_repeat(Serializer *serializer, StringBuilder *text, Value value)
{
    bool is_reference = value.type == TYPE_REF;
    serializer->count++;
    if (value_deref(value).type == TYPE_OBJECT)
        value = value_deref(value);
    else if (!is_reference)
        return false;
    Value *number = array_slot_int(&serializer->numbers, identity_of(value.counted));
    if (number->type == TYPE_NULL) {
        *number = value_int(serializer->count);
        array_append(&serializer->kept, value_retain(value));
        return false;
    }
    if (number->integer == WRITTEN_AS_NULL) {
        builder_append(text, SPAN("N;"));
    } else {
        serializer->count -= is_reference;
        write_number(text, is_reference ? 'R' : 'r', number->integer, ';');
    }
    return true;
}

/* Of an array or object. */
ALWAYS_INLINE void write_member(Serializer *serializer, StringBuilder *text, Value member)
{
    if (member.type == TYPE_STRING) {
        serializer->count++;
        write_quoted(text, 's', member.string, ';');
    } else if (member.type == TYPE_INT) {
        serializer->count++;
        write_number(text, 'i', member.integer, ';');
    } else {
        bool is_shared = member.type == TYPE_REF && member.counted->count > 1;
        serializer_write(serializer, text, is_shared ? member : value_deref(member));
    }
}

ALWAYS_INLINE void open_members(StringBuilder *text, uint32_t count)
{
    char *to = write_span(write_int(builder_reserve(text, MOST_PUNCTUATION), count), SPAN(":{"));
    text->length = (size_t)(to - text->string->data);
}

/* The keys of `are_names` are strings even where they look like integers. */
static void write_table(Serializer *serializer, StringBuilder *text, const Array *table, bool are_names)
{
    open_members(text, array_count(table));
    array_each(entry, table) {
        ArrayKey key = entry_key(entry);
        if (key.string) {
            write_quoted(text, 's', key.string, ';');
        } else if (are_names) {
            String *name = string_from_int(key.integer);
            write_quoted(text, 's', name, ';');
            string_release(name);
        } else {
            write_number(text, 'i', key.integer, ';');
        }
        write_member(serializer, text, *entry.slot);
        if (exception_pending())
            return;
    }
    builder_append_char(text, '}');
}

/* Takes the table. */
static void write_instance(Serializer *serializer, StringBuilder *text, Object *object, Array *table,
                           bool are_names)
{
    const String *name = object_class(object)->name;
    if (object_class(object) == class___PHP_Incomplete_Class() && incomplete_class_name(object)) {
        name = incomplete_class_name(object);
        array_remove(&table, key_of_name(INCOMPLETE_NAME_PROPERTY));
    }
    write_quoted(text, 'O', name, ':');
    write_table(serializer, text, table, are_names);
    array_release(table);
}

static void write_by_magic_method(Serializer *serializer, StringBuilder *text, Object *object)
{
    const Class *cls = object_class(object);
    Value data = call_method(object, cls->special[METHOD_SERIALIZE], NULL);
    if (data.type == TYPE_ARRAY) {
        write_instance(serializer, text, object, data.array, false);
        return;
    }
    if (!exception_pending())
        throw_type_error("%s::__serialize() must return an array", cls->name->data);
    value_release(data);
}

static void write_by_interface(Serializer *serializer, StringBuilder *text, Object *object)
{
    const Class *cls = object_class(object);
    Value data = call_method(object, class_find_method(cls, SPAN("serialize")), serializer);
    if (data.type == TYPE_STRING) {
        write_quoted(text, 'C', cls->name, ':');
        builder_printf(text, "%u:{", data.string->length);
        builder_append_string(text, data.string);
        builder_append_char(text, '}');
    } else if (data.type == TYPE_NULL) {
        array_set_int(&serializer->numbers, identity_of(&object->header), value_int(WRITTEN_AS_NULL));
        builder_append(text, SPAN("N;"));
    } else if (!exception_pending()) {
        throw_exception("%s::serialize() must return a string or NULL", cls->name->data);
    }
    value_release(data);
}

static void keep_property(Array **kept, const Class *cls, const Array *properties, String *name)
{
    const Property *declared = class_find_property(cls, name);
    bool is_visible = declared && declared->slot != NO_SLOT &&
                      (declared->owner == cls || !(declared->modifiers & MOD_PRIVATE));
    String *key = is_visible ? declared->mangled_name : name;
    const Value *value = array_find_string(properties, key);
    if (value && array_find_string(*kept, key))
        builtin_warning("\"%s\" is returned from __sleep() multiple times", name->data);
    else if (value)
        array_set_string(kept, key, value_retain(*value));
    else if (!is_visible || !hint_is_declared(&declared->type))
        builtin_warning("\"%s\" returned as member variable from __sleep() but does not exist", name->data);
}

static void warn_bad_sleep(const Class *cls)
{
    builtin_warning(
        "%s::__sleep() should return an array only containing the names of instance-variables to serialize",
        cls->name->data);
}

static Array *named_properties(Object *object, const Array *names)
{
    Array *properties = object_properties(object, PURPOSE_SERIALIZE);
    Array *kept = array_empty();
    array_each(entry, names) {
        if (!exception_pending() && entry_value(entry).type != TYPE_STRING)
            warn_bad_sleep(object_class(object));
        String *name = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (!name)
            break;
        keep_property(&kept, object_class(object), properties, name);
        string_release(name);
    }
    array_release_nullable(properties);
    return kept;
}

static void write_by_sleep(Serializer *serializer, StringBuilder *text, Object *object, Func *sleep)
{
    Value names = call_method(object, sleep, NULL);
    if (names.type == TYPE_ARRAY) {
        write_instance(serializer, text, object, named_properties(object, names.array), true);
    } else if (!exception_pending()) {
        warn_bad_sleep(object_class(object));
        builder_append(text, SPAN("N;"));
    }
    value_release(names);
}

enum { MOST_SLOTS_COPIED = 32 };

static bool is_only_slots(const Object *object)
{
    const Class *cls = object_class(object);
    return !cls->native && cls->slot_count <= MOST_SLOTS_COPIED && !(object->header.flags & OBJECT_LAZY) &&
           !object_dynamic_properties(object);
}

/* The slots are copied first, since the methods of their values may change them. */
static void write_slots(Serializer *serializer, StringBuilder *text, const Object *object)
{
    const Class *cls = object_class(object);
    Value values[cls->slot_count + 1];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        value_store(&values[slot], value_copy_element(object->properties[slot]));
        count += object->properties[slot].type != TYPE_UNDEF;
    }
    write_quoted(text, 'O', cls->name, ':');
    open_members(text, count);
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        if (values[slot].type != TYPE_UNDEF && !exception_pending()) {
            write_quoted(text, 's', cls->slots[slot]->mangled_name, ';');
            write_member(serializer, text, values[slot]);
        }
    }
    builder_append_char(text, '}');
    for (uint32_t slot = 0; slot < cls->slot_count; slot++)
        value_release(values[slot]);
}

static void write_object(Serializer *serializer, StringBuilder *text, Object *object)
{
    const Class *cls = object_class(object);
    Func *sleep;
    Array *properties;
    if (cls == serializer->plain_class && is_only_slots(object)) {
        write_slots(serializer, text, object);
    } else if (cls->flags & CLASS_NOT_SERIALIZABLE && !object_is_enum(object)) {
        throw_exception("Serialization of '%s' is not allowed", cls->name->data);
    } else if (object_is_enum(object)) {
        String *name =
            string_concat_spans(string_span(cls->name), SPAN(":"), string_span(enum_case_name(object)));
        write_quoted(text, 'E', name, ';');
        string_release(name);
    } else if (cls->special[METHOD_SERIALIZE]) {
        write_by_magic_method(serializer, text, object);
    } else if (class_implements(cls, class_Serializable())) {
        write_by_interface(serializer, text, object);
    } else if ((sleep = class_find_method(cls, SPAN("__sleep")))) {
        write_by_sleep(serializer, text, object, sleep);
    } else if (is_only_slots(object)) {
        serializer->plain_class = cls;
        write_slots(serializer, text, object);
    } else if ((properties = object_properties(object, PURPOSE_SERIALIZE))) {
        write_instance(serializer, text, object, properties, true);
    }
}

void serializer_write(Serializer *serializer, StringBuilder *text, Value value)
{
    if (write_repeat(serializer, text, value))
        return;
    value = value_deref(value);
    switch (value.type) {
    case TYPE_BOOL: write_number(text, 'b', value.integer, ';'); break;
    case TYPE_INT: write_number(text, 'i', value.integer, ';'); break;
    case TYPE_RESOURCE: write_number(text, 'i', 0, ';'); break;
    case TYPE_STRING: write_quoted(text, 's', value.string, ';'); break;
    case TYPE_FLOAT:
        builder_append(text, SPAN("d:"));
        builder_append_float(text, value.real, float_serialize_precision(), false);
        builder_append_char(text, ';');
        break;
    case TYPE_ARRAY:
        if (!request_check_stack())
            break;
        builder_append(text, SPAN("a:"));
        write_table(serializer, text, array_retain(value.array), false);
        array_release(value.array);
        break;
    case TYPE_OBJECT:
        if (request_check_stack())
            write_object(serializer, text, value.object);
        break;
    default: builder_append(text, SPAN("N;"));
    }
}

Value php_serialize(Value value)
{
    StringBuilder text = {0};
    Serializer *serializer = serializer_open();
    serializer_write(serializer, &text, value);
    serializer_close(serializer);
    return value_string(builder_finish(&text));
}
