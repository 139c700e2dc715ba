/* Dumping and serializing, which all the date classes do alike. */
#include "ext/date/date.h"
#include "vm/object/property.h"
#include "vm/value/convert.h"

static const Class *builtin_ancestor(const Class *cls)
{
    while (!(cls->flags & CLASS_BUILTIN))
        cls = cls->parent;
    return cls;
}

Value throw_unconstructed(const Class *cls)
{
    static const char ending[] =
        "has not been correctly initialized by calling parent::__construct() in its constructor";
    if (cls->flags & CLASS_BUILTIN)
        return throw_error(class_DateObjectError(), "Object of type %s %s", cls->name->data, ending);
    return throw_error(class_DateObjectError(), "Object of type %s (inheriting %s) %s", cls->name->data,
                       builtin_ancestor(cls)->name->data, ending);
}

Value field_named(const Array *fields, const char *name)
{
    const Value *field = array_find_span(fields, span_of(name));
    return field ? *field : value_undef();
}

Array *state_properties(const StateFields *state, Object *object)
{
    Array *properties = object_plain_properties(object);
    state->write(object, &properties);
    return properties;
}

Value state_serialize(const StateFields *state, Object *object)
{
    Array *data = array_empty();
    state->write(object, &data);
    if (!array_count(data))
        return throw_unconstructed(object_class(object));
    Array *properties = object_plain_properties(object);
    array_add_missing(&data, properties);
    array_release(properties);
    return value_array(data);
}

static bool read_state(const StateFields *state, Object *object, const Array *data)
{
    if (state->read(object, data))
        return true;
    if (!exception_pending())
        throw_plain_error("Invalid serialization data for %s object",
                          builtin_ancestor(object_class(object))->name->data);
    return false;
}

static bool is_state_field(const StateFields *state, const String *key)
{
    for (const char *const *name = state->names; *name; name++)
        if (string_equal_span(key, span_of(*name)))
            return true;
    return false;
}

static void restore_property(Object *object, const String *key, Value value)
{
    Span owner;
    Span name;
    if (!property_unmangle(string_span(key), &owner, &name))
        return;
    Class *scope = object_class(object);
    if (owner.length && owner.data[0] != '*')
        while (scope && !span_equal_folded(string_span(scope->name), owner))
            scope = scope->parent;
    if (!scope)
        return;
    String *plain_name = string_new(name);
    value_release(property_set(object, plain_name, accessor_in(scope), value));
    string_release(plain_name);
}

Value state_unserialize(const StateFields *state, Object *object, Array *data)
{
    if (!read_state(state, object, data))
        return value_thrown();
    array_each(entry, data) {
        const String *key = entry_key(entry).string;
        if (key && entry.slot->type != TYPE_REF && !is_state_field(state, key) && !exception_pending())
            restore_property(object, key, *entry.slot);
    }
    return value_null();
}

Value state_wake_up(const StateFields *state, Object *object)
{
    Array *properties = object_plain_properties(object);
    read_state(state, object, properties);
    array_release(properties);
    return value_null();
}

Value state_instantiate(const StateFields *state, Class *cls, const Array *data)
{
    Object *object = object_new(cls);
    read_state(state, object, data);
    return value_object(object);
}
