/*
 * WeakReference and WeakMap. The request lists, by object id, the references and maps that watch each
 * object, and tells them when it goes.
 */
#include "vm/object/core/weak.stub.h"

#include "vm/array/iterator.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/object/iterator.h"
#include "vm/object/weak.h"

typedef struct WeakReference {
    Object *referent; /* NULL once it has gone */
} WeakReference;

typedef struct WeakMap {
    Array *entries; /* from the ids of the keys; never shared */
} WeakMap;

/* From an id to the array whose keys are the addresses of its watchers. */
static RequestState watchers_state = {.size = sizeof(Array *)};

static Object *watcher_of(ArrayEntry entry)
{
    return (Object *)(intptr_t)entry_key(entry).integer; // NOLINT(performance-no-int-to-ptr)
}

static Array **watchers_of(Object *object)
{
    Array **all = request_state(&watchers_state);
    if (!*all)
        *all = array_new_hash(8);
    Value *watchers = array_slot_int(all, object->id);
    if (watchers->type != TYPE_ARRAY)
        *watchers = value_array(array_new_hash(1));
    object->header.flags |= OBJECT_WEAKLY_REFERENCED;
    return &watchers->array;
}

static Array *take_watchers(Object *object)
{
    object->header.flags &= (uint8_t)~OBJECT_WEAKLY_REFERENCED;
    return array_take(request_state(&watchers_state), key_of_int(object->id)).array;
}

static void watch(Object *object, const Object *watcher)
{
    array_set_int(watchers_of(object), (intptr_t)watcher, value_null());
}

static void unwatch(Object *object, const Object *watcher)
{
    Array **watchers = watchers_of(object);
    array_remove(watchers, key_of_int((intptr_t)watcher));
    if (!array_count(*watchers))
        array_release(take_watchers(object));
}

static Array **entries_of(Object *map)
{
    return &NATIVE_STATE(WeakMap, map)->entries;
}

void weak_forget(Object *object)
{
    /* The values move into the list, and are released only when no watcher knows the object any more. */
    Array *watchers = take_watchers(object);
    array_each(entry, watchers) {
        Object *watcher = watcher_of(entry);
        if (object_class(watcher) == class_WeakMap())
            *entry.slot = array_take(entries_of(watcher), key_of_int(object->id));
        else
            NATIVE_STATE(WeakReference, watcher)->referent = NULL;
    }
    array_release(watchers);
}

static Object *key_object(ArrayKey key)
{
    return object_with_id((uint32_t)key.integer);
}

void weak_visit_entries(Object *object, WeakEntryVisitor *visit, void *data)
{
    if (object_class(object) == class_WeakMap()) {
        array_each(entry, *entries_of(object))
            visit(key_object(entry_key(entry)), *entry.slot, data);
    }
    if (!(object->header.flags & OBJECT_WEAKLY_REFERENCED))
        return;
    array_each(entry, *watchers_of(object)) {
        Object *watcher = watcher_of(entry);
        if (object_class(watcher) == class_WeakMap())
            visit(watcher, *array_find_int(*entries_of(watcher), object->id), data);
    }
}

void weak_each_value(ChildVisitor *visit, void *data)
{
    Array **all = request_state_if_started(&watchers_state);
    array_each(watched, all && *all ? *all : array_empty()) {
        array_each(entry, watched.slot->array) {
            if (object_class(watcher_of(entry)) == class_WeakMap())
                visit(*array_find(*entries_of(watcher_of(entry)), entry_key(watched)), data);
        }
    }
}

static void free_reference(Object *object)
{
    Object *referent = NATIVE_STATE(WeakReference, object)->referent;
    if (referent)
        unwatch(referent, object);
}

static Array *reference_properties(Object *object, PropertyPurpose purpose)
{
    Array *table = array_empty();
    if (purpose == PURPOSE_DEBUG)
        array_set_field(&table, "object", php_WeakReference_get(object));
    return table;
}

const NativeClass native_WeakReference = {
    .size = sizeof(WeakReference), .free = free_reference, .properties = reference_properties};

Value php_WeakReference___construct(Object *self)
{
    return throw_plain_error(
        "Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

Value php_WeakReference_create(Class *called, Object *object)
{
    array_each(entry, *watchers_of(object)) {
        Object *watcher = watcher_of(entry);
        /* One that is deep in a dropped structure may be waiting to be freed. */
        if (object_class(watcher) == called && object_with_id(watcher->id))
            return value_object(object_retain(watcher));
    }
    Object *reference = object_new(called);
    NATIVE_STATE(WeakReference, reference)->referent = object;
    watch(object, reference);
    return value_object(reference);
}

Value php_WeakReference_get(Object *self)
{
    Object *referent = NATIVE_STATE(WeakReference, self)->referent;
    return referent ? value_object(object_retain(referent)) : value_null();
}

static void init_map(Object *map)
{
    *entries_of(map) = array_new_hash(4);
}

static void free_map(Object *map)
{
    Array *entries = *entries_of(map);
    *entries_of(map) = array_empty();
    array_each(entry, entries)
        unwatch(key_object(entry_key(entry)), map);
    array_release(entries);
}

static void clone_map(Object *copy, Object *original)
{
    array_each(entry, *entries_of(original)) {
        array_add_new(entries_of(copy), entry_key(entry), value_copy_element(*entry.slot));
        watch(key_object(entry_key(entry)), copy);
    }
}

static bool check_key(Value key)
{
    if (key.type == TYPE_UNDEF)
        throw_plain_error("Cannot append to WeakMap");
    else if (key.type != TYPE_OBJECT)
        throw_type_error("WeakMap key must be an object");
    return key.type == TYPE_OBJECT;
}

static Value map_get(Object *map, Value key, Access access)
{
    if (!check_key(key))
        return value_thrown();
    Value *value = array_find_int(*entries_of(map), key.object->id);
    if (value)
        return access >= ACCESS_WRITE ? value_retain(value_ref(place_box(value))) : value_copy_deref(*value);
    if (access == ACCESS_QUIET)
        return value_null();
    return throw_plain_error("Object %s#%u not contained in WeakMap", object_class(key.object)->name->data,
                             key.object->id);
}

static Value *map_place(Object *map, Value key)
{
    return key.type == TYPE_OBJECT ? array_find_int(*entries_of(map), key.object->id) : NULL;
}

static bool map_set(Object *map, Value key, Value value)
{
    if (!check_key(key))
        return false;
    Value *present = array_find_int(*entries_of(map), key.object->id);
    if (present) {
        place_replace(present, value_retain(value));
        return !exception_pending();
    }
    watch(key.object, map);
    array_set_int(entries_of(map), key.object->id, value_retain(value));
    return !exception_pending();
}

static bool map_has(Object *map, Value key, PresenceTest test)
{
    const Value *value = check_key(key) ? array_find_int(*entries_of(map), key.object->id) : NULL;
    return value &&
           (test == PRESENCE_NOT_EMPTY ? value_to_bool(*value) : value_deref(*value).type != TYPE_NULL);
}

static bool map_unset(Object *map, Value key)
{
    if (check_key(key) && array_find_int(*entries_of(map), key.object->id)) {
        unwatch(key.object, map);
        array_remove(entries_of(map), key_of_int(key.object->id));
    }
    return !exception_pending();
}

static int64_t map_count(Object *map)
{
    return array_count(*entries_of(map));
}

static Array *map_properties(Object *map, PropertyPurpose purpose)
{
    Array *pairs = array_empty();
    if (purpose != PURPOSE_DEBUG)
        return pairs;
    array_each(entry, *entries_of(map)) {
        Array *pair = array_empty();
        array_set_field(&pair, "key", value_object(object_retain(key_object(entry_key(entry)))));
        array_set_field(&pair, "value", value_copy_element(*entry.slot));
        array_append(&pairs, value_array(pair));
    }
    return pairs;
}

static ArrayPosition map_position(Iterator *iterator)
{
    Array **entries = entries_of(iterator->subject);
    ArrayPosition position = live_iterator_sync(live_iterator_of(iterator->held), entries);
    return array_seek(*entries, position);
}

static void map_rewind(Iterator *iterator)
{
    map_position(iterator);
    live_iterator_of(iterator->held)->position = 0;
}

static bool map_valid(Iterator *iterator)
{
    ArrayPosition position = map_position(iterator);
    return position < array_end(*entries_of(iterator->subject));
}

static Value map_current(Iterator *iterator)
{
    ArrayPosition position = map_position(iterator);
    Value *value = array_value_at(*entries_of(iterator->subject), position);
    return iterator->by_ref ? value_retain(value_ref(place_box(value))) : value_copy_deref(*value);
}

static Value map_key(Iterator *iterator)
{
    ArrayPosition position = map_position(iterator);
    return value_object(object_retain(key_object(array_key_at(*entries_of(iterator->subject), position))));
}

static void map_next_entry(Iterator *iterator)
{
    if (map_valid(iterator))
        live_iterator_of(iterator->held)->position = map_position(iterator) + 1;
}

static bool map_iterate(Object *map, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {map_rewind, map_valid, map_current, map_key, map_next_entry};
    iterator->ops = &ops;
    iterator->held = live_iterator_wrap(live_iterator_new(entries_of(map), 0));
    return true;
}

const NativeClass native_WeakMap = {
    .size = sizeof(WeakMap),
    .init = init_map,
    .free = free_map,
    .clone = clone_map,
    .get_dim = map_get,
    .set_dim = map_set,
    .place_dim = map_place,
    .has_dim = map_has,
    .unset_dim = map_unset,
    .properties = map_properties,
    .count = map_count,
    .iterate = map_iterate,
};

Value php_WeakMap_offsetGet(Object *self, Value object)
{
    return map_get(self, object, ACCESS_READ);
}

Value php_WeakMap_offsetSet(Object *self, Value object, Value value)
{
    map_set(self, object, value);
    return value_null();
}

Value php_WeakMap_offsetExists(Object *self, Value object)
{
    return value_bool(map_has(self, object, PRESENCE_ISSET));
}

Value php_WeakMap_offsetUnset(Object *self, Value object)
{
    map_unset(self, object);
    return value_null();
}

Value php_WeakMap_count(Object *self)
{
    return value_int(map_count(self));
}

Value php_WeakMap_getIterator(Object *self)
{
    return iterator_expose(self);
}
