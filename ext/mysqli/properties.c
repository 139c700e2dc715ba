/* The stages of mysqli's objects, and the properties that depend on them. */
#include "ext/mysqli/mysqli.h"

bool mysqli_check_stage(const Object *object, Stage stage, Stage needed)
{
    if (stage < needed)
        throw_plain_error("%s object is %s", object_class(object)->name->data,
                          stage == STAGE_CLOSED ? "already closed" : "not fully initialized");
    return stage >= needed;
}

static const ComputedProperty *find(const ComputedProperty *table, const String *name)
{
    while (table->name && !string_equal_span(name, span_of(table->name)))
        table++;
    return table->name ? table : NULL;
}

Value mysqli_get_property(const ComputedProperty *table, Object *object, Stage stage, String *name,
                          Access access)
{
    const ComputedProperty *property = find(table, name);
    if (!property)
        return value_undef();
    if (stage < property->needed && access == ACCESS_QUIET)
        return value_null();
    if (stage < property->needed && stage != STAGE_CLOSED)
        return throw_plain_error("Property access is not allowed yet");
    return property->get(object);
}

bool mysqli_has_property(const ComputedProperty *table, Object *object, Stage stage, String *name,
                         PresenceTest test, bool *answer)
{
    Value value = mysqli_get_property(table, object, stage, name, ACCESS_QUIET);
    *answer =
        test == PRESENCE_EXISTS || (test == PRESENCE_ISSET ? value.type != TYPE_NULL : value_to_bool(value));
    value_release(value);
    return value.type != TYPE_UNDEF;
}

bool mysqli_refuse_write(const ComputedProperty *table, const Object *object, const String *name)
{
    if (!find(table, name))
        return false;
    throw_plain_error("Cannot write read-only property %s::$%s", object_class(object)->name->data,
                      name->data);
    return true;
}

Array *mysqli_properties(const ComputedProperty *table, Object *object, Stage stage, PropertyPurpose purpose)
{
    if (purpose != PURPOSE_DEBUG || object_class(object)->special[METHOD_DEBUG_INFO])
        return NULL;
    Array *properties = array_empty();
    for (; table->name; table++) {
        if (stage >= table->needed)
            array_set_span(&properties, span_of(table->name), table->get(object));
    }
    return properties;
}
