/* An object's properties as an array. */
#include "vm/object/lazy.h"
#include "vm/object/property/internal.h"

bool property_unmangle(Span key, Span *class_name, Span *name)
{
    *class_name = SPAN("");
    *name = key;
    if (!key.length || key.data[0])
        return true;
    const char *end = key.length >= 3 && key.data[1] ? memchr(key.data + 1, '\0', key.length - 2) : NULL;
    if (!end)
        return false;
    *class_name = (Span){key.data + 1, end - key.data - 1};
    /* The name of an anonymous class has a NUL of its own. */
    const char *second = memchr(end + 1, '\0', key.data + key.length - end - 1);
    end = second ? second : end;
    *name = (Span){end + 1, key.data + key.length - end - 1};
    return true;
}

static Array *with_dynamic(Array *table, const Object *object)
{
    Array *dynamic = object_dynamic_properties(object);
    if (!dynamic)
        return table;
    if (!array_count(table)) {
        array_release(table);
        return array_retain(dynamic);
    }
    array_each(entry, dynamic) {
        if (!array_find(table, entry_key(entry)))
            array_add_new(&table, entry_key(entry), value_copy_element(*entry.slot));
    }
    return table;
}

/*
 * The slots that `scope` sees, or all of them under their mangled names, as a record. NULL if one has no
 * value: shapes last as long as their keys, so a class must not make one for each subset of its properties.
 */
static Array *slots_as_record(const Object *object, const Class *scope, bool sees_all)
{
    const Class *cls = object_class(object);
    String *keys[SHAPE_MAX_KEYS];
    Value values[SHAPE_MAX_KEYS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        if (!sees_all && !property_is_listed(cls, cls->slots[i], scope))
            continue;
        if (object->properties[i].type == TYPE_UNDEF || count == SHAPE_MAX_KEYS)
            return NULL;
        keys[count] = sees_all ? cls->slots[i]->mangled_name : cls->slots[i]->name;
        value_store(&values[count++], object->properties[i]);
    }
    const Shape *shape = count ? shape_for_keys(keys, count) : NULL;
    if (!shape)
        return count ? NULL : array_empty();
    for (uint32_t i = 0; i < count; i++)
        value_store(&values[i], value_copy_element(values[i]));
    return array_new_record(shape, values);
}

Array *object_plain_properties(Object *object)
{
    const Class *cls = object_class(object);
    object_fill_deferred(object);
    Array *table = slots_as_record(object, NULL, true);
    if (table)
        return with_dynamic(table, object);
    table = array_new_hash(cls->slot_count);
    for (uint32_t i = 0; i < cls->slot_count; i++) {
        if (object->properties[i].type != TYPE_UNDEF)
            array_add_new(&table, key_of_name(cls->slots[i]->mangled_name),
                          value_copy_element(object->properties[i]));
    }
    return with_dynamic(table, object);
}

/* As a reader would see it: UNDEF if it has no value. */
static Value listed_value(Object *object, const Property *property)
{
    if (property->get_hook)
        return property_get(object, property->name, accessor_in(property->owner), ACCESS_READ);
    return property->slot == NO_SLOT ? value_undef() : value_copy_element(object->properties[property->slot]);
}

/* With `sees_all` the keys are mangled. */
static Array *listed_properties(Object *object, const Class *scope, bool sees_all)
{
    const Class *cls = object_class(object);
    object_fill_deferred(object);
    Array *table = cls->flags & CLASS_HAS_HOOKS ? NULL : slots_as_record(object, scope, sees_all);
    if (table)
        return with_dynamic(table, object);
    table = array_new_hash(cls->listed_count);
    object_retain(object);
    for (uint32_t i = 0; i < cls->listed_count && !exception_pending(); i++) {
        const Property *property = cls->listed[i];
        Value value = sees_all || property_is_listed(cls, property, scope) ? listed_value(object, property)
                                                                           : value_undef();
        if (value.type != TYPE_UNDEF && !value_is_thrown(value))
            array_add_new(&table, key_of_name(sees_all ? property->mangled_name : property->name), value);
    }
    table = with_dynamic(table, object);
    object_release(object);
    if (!exception_pending())
        return table;
    array_release(table);
    return NULL;
}

static Object *initialized(Object *object)
{
    return UNLIKELY(object->header.flags & OBJECT_LAZY) ? lazy_initialize(object) : object;
}

static Array *native_properties(Object *object, PropertyPurpose purpose)
{
    const NativeClass *native = object_class(object)->native;
    return native && native->properties ? native->properties(object, purpose) : NULL;
}

/* Takes a table with mangled keys. */
static Array *keep_visible(Array *all, const Class *cls, const Class *scope)
{
    Array *visible = array_new_hash(array_count(all));
    array_each(entry, all) {
        ArrayKey key = entry_key(entry);
        if (!key.string || !key.string->length || key.string->data[0]) {
            array_set(&visible, key, value_copy_element(*entry.slot));
            continue;
        }
        for (uint32_t i = 0; i < cls->slot_count; i++) {
            if (string_equal(cls->slots[i]->mangled_name, key.string) &&
                property_is_listed(cls, cls->slots[i], scope))
                array_set_name(&visible, cls->slots[i]->name, value_copy_element(*entry.slot));
        }
    }
    array_release(all);
    return visible;
}

static Array *visible_properties(Object *object, const Class *scope, PropertyPurpose purpose)
{
    Array *native = native_properties(object, purpose);
    if (native || exception_pending())
        return native ? keep_visible(native, object_class(object), scope) : NULL;
    object = initialized(object);
    return object ? listed_properties(object, scope, false) : NULL;
}

Array *object_visible_properties(Object *object, Class *scope)
{
    return visible_properties(object, scope, PURPOSE_OBJECT_VARS);
}

static Array *debug_info(Object *object, Func *method)
{
    const Class *cls = object_class(object);
    Value info = object_call(object, method, NULL, 0);
    if (info.type == TYPE_ARRAY)
        return info.array;
    if (value_is_thrown(info))
        return NULL;
    if (info.type != TYPE_NULL)
        raise_fatal("__debuginfo() must return an array");
    return raise_deprecated(
               "Returning null from %s::__debugInfo() is deprecated, return an empty array instead",
               cls->name->data)
               ? array_empty()
               : NULL;
}

static Array *lazy_properties(Object *object, PropertyPurpose purpose)
{
    Object *instance = lazy_proxy_instance(object);
    if (instance && purpose == PURPOSE_DEBUG) {
        Array *table = array_empty();
        array_set_field(&table, "instance", value_object(object_retain(instance)));
        return table;
    }
    if (!instance && (purpose == PURPOSE_DEBUG || purpose == PURPOSE_ARRAY_CAST ||
                      (purpose == PURPOSE_SERIALIZE && lazy_skips_serialization(object))))
        return object_plain_properties(object);
    Object *real = instance ? instance : lazy_initialize(object);
    return real ? object_properties(real, purpose) : NULL;
}

Array *object_properties(Object *object, PropertyPurpose purpose)
{
    const Class *cls = object_class(object);
    if (purpose == PURPOSE_JSON)
        return visible_properties(object, NULL, purpose);
    if (purpose == PURPOSE_DEBUG && cls->special[METHOD_DEBUG_INFO])
        return debug_info(object, cls->special[METHOD_DEBUG_INFO]);
    Array *native = native_properties(object, purpose);
    if (native || exception_pending())
        return native;
    if (UNLIKELY(object->header.flags & OBJECT_LAZY))
        return lazy_properties(object, purpose);
    if (cls->flags & CLASS_HAS_HOOKS && (purpose == PURPOSE_VAR_EXPORT || purpose == PURPOSE_OBJECT_VARS))
        return listed_properties(object, NULL, true);
    return object_plain_properties(object);
}
