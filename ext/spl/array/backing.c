#include "ext/spl/array/backing.h"

#include "vm/object/enum.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

Backing backing_of(Object *self)
{
    ArrayState *state = array_state(self);
    while (UNLIKELY(is_array_wrapper(state->storage)))
        state = array_state(self = state->storage.object);
    if (LIKELY(state->storage.type == TYPE_ARRAY))
        return (Backing){state};
    return (Backing){state, state->storage.type == TYPE_OBJECT ? state->storage.object : self};
}

static Array **table_of(Backing backing)
{
    return backing.object ? object_dynamic_table(backing.object) : &backing.owner->storage.array;
}

static bool may_change(const ArrayState *state)
{
    if (LIKELY(!state->is_sorting))
        return true;
    throw_plain_error("Modification of ArrayObject during sorting is prohibited");
    return false;
}

Array **backing_for_write(Backing backing)
{
    ArrayState *owner = backing.owner;
    if (!may_change(owner))
        return NULL;
    if (owner->is_iterator && !owner->live)
        owner->live = live_iterator_new(table_of(backing), owner->position);
    return table_of(backing);
}

Array *backing_copy(Backing backing)
{
    return backing.object ? object_plain_properties(backing.object)
                          : array_retain(backing.owner->storage.array);
}

static bool is_shown(const Object *object, uint32_t slot)
{
    return object->properties[slot].type != TYPE_UNDEF &&
           object_class(object)->slots[slot]->modifiers & MOD_PUBLIC;
}

int64_t backing_count(Backing backing)
{
    int64_t count = array_count(*table_of(backing));
    for (uint32_t slot = 0; backing.object && slot < object_class(backing.object)->slot_count; slot++)
        count += is_shown(backing.object, slot);
    return count;
}

static bool may_back(Object *self, Object *source)
{
    const char *kind = array_state(self)->is_iterator ? "ArrayIterator" : "ArrayObject";
    const Class *cls = object_class(source);
    if (!builtin_deprecated(
            "Using an object as a backing array for %s is deprecated, as it allows violating class "
            "constraints and invariants",
            kind))
        return false;
    if (object_is_enum(source))
        throw_error(class_InvalidArgumentException(), "Enums are not compatible with %s",
                    object_class(self)->name->data);
    else if (!is_array_wrapper(value_object(source)) && cls->native && cls->native->properties)
        throw_error(class_InvalidArgumentException(),
                    "Overloaded object of type %s is not compatible with %s", cls->name->data,
                    object_class(self)->name->data);
    for (Value link = value_object(source); source != self && is_array_wrapper(link);
         link = array_state(link.object)->storage) {
        if (link.object == self && !exception_pending())
            throw_error(class_InvalidArgumentException(), "An %s cannot be backed by an object that it backs",
                        kind);
    }
    return !exception_pending();
}

bool backing_replace(Object *self, Value source, bool inherits_flags)
{
    ArrayState *state = array_state(self);
    if (!may_change(state) || (source.type == TYPE_OBJECT && !may_back(self, source.object)))
        return false;
    if (inherits_flags && is_array_wrapper(source))
        state->flags |= array_state(source.object)->flags;
    if (state->live)
        live_iterator_free(state->live);
    state->live = NULL;
    state->slot = state->position = 0;
    place_replace(&state->storage,
                  source.type == TYPE_OBJECT && source.object == self ? value_undef() : value_retain(source));
    return true;
}

/* Elements */

static bool convert_key(const Object *self, Value offset, KeyUse use, ArrayKey *key)
{
    if (UNLIKELY(offset.type == TYPE_NULL) && use == KEY_UNSET)
        use = KEY_ACCESS; /* which, unlike an array's unset, is deprecated */
    if (LIKELY(offset.type != TYPE_ARRAY && offset.type != TYPE_OBJECT) || use == KEY_ISSET)
        return key_of_value(offset, use, key);
    throw_type_error("Cannot %s offset of type %s on %s", use == KEY_UNSET ? "unset" : "access",
                     value_type_name(offset), object_class(self)->name->data);
    return false;
}

static const Property *declared_property(const Object *object, ArrayKey key)
{
    const Class *cls = object_class(object);
    for (uint32_t slot = 0; key.string && slot < cls->slot_count; slot++) {
        if (string_equal(cls->slots[slot]->mangled_name, key.string))
            return cls->slots[slot];
    }
    return NULL;
}

static Value *find(Backing backing, ArrayKey key)
{
    if (LIKELY(!backing.object))
        return array_find(backing.owner->storage.array, key);
    const Property *declared = declared_property(backing.object, key);

    Value *found =
        declared ? &backing.object->properties[declared->slot] : array_find(*table_of(backing), key);

    return found && found->type != TYPE_UNDEF ? found : NULL;
}

/* A write within an unset typed property must leave a value of its type, even if the write then fails. */
static Value *start_typed_property(const Property *property, Value *place)
{
    if (property->type.mask & HINT_ARRAY && !(property->type.mask & HINT_NULL))
        *place = value_array(array_empty());
    return variable_prepare(property, place, USE_REF) ? place : NULL;
}

/* Adds it as null if it is missing. NULL if it threw. */
static Value *find_for_write(Backing backing, ArrayKey key)
{
    Array **table = backing_for_write(backing);
    if (!table || !backing.object)
        return table ? array_slot(table, key) : NULL;
    const Property *declared = declared_property(backing.object, key);

    Value *place = declared ? &backing.object->properties[declared->slot] : array_slot(table, key);

    if (place->type != TYPE_UNDEF)
        return place;
    if (declared && hint_is_declared(&declared->type))
        return start_typed_property(declared, place);
    *place = value_null();
    return place;
}

Value *element_find(Object *self, Value offset, KeyUse use)
{
    ArrayKey key;
    return convert_key(self, offset, use, &key) ? find(backing_of(self), key) : NULL;
}

Value *element_place(Object *self, Value offset, Access access)
{
    ArrayKey key;
    if (offset.type == TYPE_UNDEF || !convert_key(self, offset, KEY_ACCESS, &key))
        return NULL;
    bool is_missing = !find(backing_of(self), key);
    if (is_missing && access == ACCESS_UPDATE)
        warn_undefined_key(key);
    return exception_pending() || (is_missing && access == ACCESS_UNSET)
               ? NULL
               : find_for_write(backing_of(self), key);
}

/* Compiled code trusts a typed property's type, so a reference to one must carry it. */
static Ref *box_element(Backing backing, Value *place)
{
    size_t slot = backing.object ? (size_t)(place - backing.object->properties) : SIZE_MAX;
    bool was_boxed = place->type == TYPE_REF;
    Ref *ref = place_box(place);
    if (!was_boxed && backing.object && slot < object_class(backing.object)->slot_count) {
        const Property *property = object_class(backing.object)->slots[slot];
        if (hint_is_declared(&property->type))
            ref_add_constraint(ref, property);
    }
    return ref;
}

Value element_reference(Object *self, Value *place)
{
    return value_retain(value_ref(box_element(backing_of(self), place)));
}

static bool is_typed_property(Backing backing, ArrayKey key)
{
    const Property *declared = backing.object ? declared_property(backing.object, key) : NULL;
    return declared && hint_is_declared(&declared->type);
}

bool element_is_typed_property(Object *self, String *name)
{
    return is_typed_property(backing_of(self), key_of_string(name));
}

Value *element_place_to_bind(Object *self, Value offset)
{
    bool is_typed = offset.type == TYPE_STRING && element_is_typed_property(self, offset.string);
    return is_typed || backing_of(self).owner->is_sorting ? NULL : element_place(self, offset, ACCESS_WRITE);
}

Value element_get(Object *self, Value offset, Access access)
{
    if (access >= ACCESS_WRITE) {
        Value *place = element_place(self, offset, access);
        if (place)
            return element_reference(self, place);
        return exception_pending() ? value_thrown() : value_null();
    }
    ArrayKey key;
    if (!convert_key(self, offset, KEY_ACCESS, &key))
        return value_thrown();
    const Value *found = find(backing_of(self), key);
    if (found)
        return value_copy_deref(*found);
    if (access != ACCESS_QUIET)
        warn_undefined_key(key);
    return exception_pending() ? value_thrown() : value_null();
}

bool element_set(Object *self, Value offset, Value value)
{
    if (offset.type <= TYPE_NULL) {
        Array **table = backing_for_write(backing_of(self));
        return table && array_append(table, value_retain(value));
    }
    ArrayKey key;
    if (!convert_key(self, offset, KEY_ACCESS, &key))
        return false;
    Backing backing = backing_of(self);
    if (is_typed_property(backing, key)) {
        const Property *declared = declared_property(backing.object, key);
        Value checked = value_retain(value);
        Object *object = object_retain(backing.object);
        if (property_coerce(declared, &checked, false))
            place_assign(&object->properties[declared->slot], checked);
        else
            value_release(checked);
        object_release(object);
        return !exception_pending();
    }
    Value *place = find_for_write(backing, key);
    if (place)
        place_replace(place, value_retain(value));
    return !exception_pending();
}

bool element_unset(Object *self, Value offset)
{
    ArrayKey key;
    if (!convert_key(self, offset, KEY_UNSET, &key))
        return false;
    Backing backing = backing_of(self);
    Array **table = backing_for_write(backing);
    if (!table)
        return false;
    if (!backing.object) {
        array_remove(table, key);
        return !exception_pending();
    }
    const Property *declared = declared_property(backing.object, key);

    if (!declared)
        array_remove(table, key);
    else if (find(backing, key))
        property_unset(backing.object, declared->name, accessor_in(declared->owner));

    return !exception_pending();
}

/* Iteration */

static ArrayPosition *table_position(ArrayState *state, Backing backing)
{
    if (LIKELY(!state->live && backing.owner == state && !backing.object))
        return &state->position;
    if (!state->live)
        state->live = live_iterator_new(table_of(backing), state->position);
    live_iterator_sync(state->live, table_of(backing));
    return &state->live->position;
}

void position_rewind(Object *self)
{
    ArrayState *state = array_state(self);
    state->slot = 0;
    *table_position(state, backing_of(self)) = 0;
}

static Value *declared_element(ArrayState *state, Object *object, ArrayKey *key)
{
    const Class *cls = object_class(object);
    for (; state->slot < cls->slot_count; state->slot++) {
        if (is_shown(object, state->slot)) {
            *key = key_of_name(cls->slots[state->slot]->name);
            return &object->properties[state->slot];
        }
    }
    return NULL;
}

/* The position, if it is known to be one in the plain array *table; otherwise NULL. */
ALWAYS_INLINE ArrayPosition *settled_position(ArrayState *state, const Array **table)
{
    const Value *storage =
        is_array_wrapper(state->storage) ? &array_state(state->storage.object)->storage : &state->storage;
    if (storage->type != TYPE_ARRAY)
        return NULL;
    *table = storage->array;
    if (!state->live)
        return storage == &state->storage ? &state->position : NULL;
    return state->live->array == *table && !state->live->next_twin ? &state->live->position : NULL;
}

ALWAYS_INLINE Value *table_element(const Array *table, ArrayPosition *position, ArrayKey *key)
{
    *position = array_seek(table, *position);
    if (*position >= array_end(table))
        return NULL;
    *key = array_key_at(table, *position);
    return array_value_at(table, *position);
}

Value *position_element(Object *self, ArrayKey *key)
{
    ArrayState *state = array_state(self);
    const Array *table = NULL;
    ArrayPosition *position = settled_position(state, &table);
    if (LIKELY(position))
        return table_element(table, position, key);
    Backing backing = backing_of(self);
    Value *declared = backing.object ? declared_element(state, backing.object, key) : NULL;
    if (declared)
        return declared;
    position = table_position(state, backing);
    return table_element(*table_of(backing), position, key);
}

QuickStep position_step(Iterator *iterator, Value *value, Value *key)
{
    const Array *table;
    ArrayPosition *position = settled_position(array_state(iterator->subject), &table);
    if (!position)
        return QUICK_STEP_DECLINED;
    *position = array_seek(table, *position);
    *position += *position < array_end(table);
    ArrayKey found;
    const Value *element = table_element(table, position, &found);
    if (!element)
        return QUICK_STEP_ENDED;
    value_store(value, value_copy_deref(*element));
    if (key)
        value_store(key, value_retain(key_value(found)));
    return QUICK_STEP_TAKEN;
}

void position_advance(Object *self)
{
    ArrayState *state = array_state(self);
    const Array *table = NULL;
    ArrayKey key;
    ArrayPosition *position = settled_position(state, &table);
    if (LIKELY(position)) {
        if (table_element(table, position, &key))
            ++*position;
        return;
    }
    Backing backing = backing_of(self);
    if (!position_element(self, &key))
        return;
    if (backing.object && state->slot < object_class(backing.object)->slot_count)
        state->slot++;
    else
        ++*table_position(state, backing);
}
