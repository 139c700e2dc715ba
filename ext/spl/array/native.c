/* How ArrayObject and ArrayIterator behave as arrays, as objects and in foreach. */
#include "ext/spl/array/backing.h"
#include "vm/object/property.h"

static void start_object(Object *object)
{
    *array_state(object) = (ArrayState){value_array(array_empty()), .iterator_class = class_ArrayIterator()};
}

static void start_iterator(Object *object)
{
    *array_state(object) = (ArrayState){value_array(array_empty()), .is_iterator = true};
}

static void free_state(Object *object)
{
    backing_replace(object, value_array(array_empty()), false);
    place_replace(&array_state(object)->fetched, value_undef());
}

static void clone_state(Object *copy, Object *original)
{
    ArrayState *to = array_state(copy);
    const ArrayState *from = array_state(original);
    to->flags = from->flags;
    to->iterator_class = from->iterator_class;
    if (from->storage.type == TYPE_UNDEF)
        to->storage = value_undef();
    else
        to->storage = from->is_iterator ? value_object(object_retain(original))
                                        : value_array(backing_copy(backing_of(original)));
}

static void visit_storage(Object *object, ChildVisitor *visit, void *data)
{
    visit_if_counted(array_state(object)->storage, visit, data);
    visit_if_counted(array_state(object)->fetched, visit, data);
}

static Value get_dim(Object *object, Value key, Access access);

static bool has_dim(Object *object, Value key, PresenceTest test)
{
    Func *exists = special_override(object, METHOD_OFFSET_EXISTS);
    if (exists && !is_true_result(object_call(object, exists, &key, 1)))
        return false;
    if (exists && test != PRESENCE_NOT_EMPTY)
        return true;
    bool asks_getter = test == PRESENCE_NOT_EMPTY && special_override(object, METHOD_OFFSET_GET);
    const Value *found = exists && asks_getter ? NULL : element_find(object, key, KEY_ISSET);
    if (asks_getter)
        return (exists || found) && is_true_result(get_dim(object, key, ACCESS_READ));
    if (!found || test == PRESENCE_EXISTS)
        return found;
    return test == PRESENCE_ISSET ? value_deref(*found).type != TYPE_NULL : value_to_bool(*found);
}

static Value get_dim(Object *object, Value key, Access access)
{
    Func *getter = special_override(object, METHOD_OFFSET_GET);
    bool asks_first = access == ACCESS_QUIET && (getter || special_override(object, METHOD_OFFSET_EXISTS));
    if (asks_first && !has_dim(object, key, PRESENCE_ISSET))
        return exception_pending() ? value_thrown() : value_null();
    return getter ? call_getter(object, getter, key, access) : element_get(object, key, access);
}

static bool set_dim(Object *object, Value key, Value value)
{
    Func *setter = special_override(object, METHOD_OFFSET_SET);
    return setter ? call_setter(object, setter, key, value) : element_set(object, key, value);
}

static bool unset_dim(Object *object, Value key)
{
    Func *unsetter = special_override(object, METHOD_OFFSET_UNSET);
    if (!unsetter)
        return element_unset(object, key);
    value_release(object_call(object, unsetter, &key, 1));
    return !exception_pending();
}

static Value *place_dim(Object *object, Value key)
{
    bool is_plain_key = key.type == TYPE_INT || key.type == TYPE_STRING;
    return is_plain_key && !special_override(object, METHOD_OFFSET_GET) ? element_place_to_bind(object, key)
                                                                        : NULL;
}

static bool shows_elements_as_properties(Object *object)
{
    return array_state(object)->flags & ARRAY_AS_PROPS;
}

static bool means_element(Object *object, const String *name)
{
    const Array *dynamic = object_dynamic_properties(object);
    return array_state(object)->flags & ARRAY_AS_PROPS && !(dynamic && array_find_string(dynamic, name));
}

static Value get_property(Object *object, String *name, Access access)
{
    return means_element(object, name) ? get_dim(object, value_string(name), access) : value_undef();
}

static Value *place_property(Object *object, String *name, Access access)
{
    if (!means_element(object, name))
        return NULL;
    if (special_override(object, METHOD_OFFSET_GET)) {
        Value element = get_dim(object, value_string(name), access);
        place_replace(&array_state(object)->fetched, value_is_thrown(element) ? value_null() : element);
        return exception_pending() ? NULL : &array_state(object)->fetched;
    }
    Value *place = element_place(object, value_string(name), access);
    if (place && backing_of(object).object)
        value_release(element_reference(object, place));
    return place;
}

static bool places_typed_property(Object *object, String *name)
{
    return means_element(object, name) && !special_override(object, METHOD_OFFSET_GET) &&
           element_is_typed_property(object, name);
}

static bool set_property(Object *object, String *name, Value value)
{
    if (!means_element(object, name))
        return false;
    set_dim(object, value_string(name), value);
    return true;
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    if (!means_element(object, name))
        return false;
    *answer = has_dim(object, value_string(name), test);
    return true;
}

static bool unset_property(Object *object, String *name)
{
    if (!means_element(object, name))
        return false;
    unset_dim(object, value_string(name));
    return true;
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    bool shows_elements =
        purpose == PURPOSE_ARRAY_CAST || purpose == PURPOSE_VAR_EXPORT || purpose == PURPOSE_JSON;
    return shows_elements && !(array_state(object)->flags & STD_PROP_LIST) ? backing_copy(backing_of(object))
                                                                           : NULL;
}

static int compare(Value left, Value right)
{
    if (!is_array_wrapper(left) || !is_array_wrapper(right))
        return object_compare_plain(left, right);
    if (!request_check_stack())
        return UNCOMPARABLE;
    Array *first = backing_copy(backing_of(left.object));
    Array *second = backing_copy(backing_of(right.object));
    int order = array_compare(first, second);
    array_release(first);
    array_release(second);
    return order ? order : object_compare_plain(left, right);
}

static int64_t count(Object *object)
{
    return backing_count(backing_of(object));
}

static void step_rewind(Iterator *iterator)
{
    position_rewind(iterator->subject);
}

static bool step_valid(Iterator *iterator)
{
    return php_ArrayIterator_valid(iterator->subject).integer;
}

static Value step_current(Iterator *iterator)
{
    Object *self = iterator->subject;
    if (!iterator->by_ref)
        return php_ArrayIterator_current(self);
    ArrayKey key;
    Array **table = backing_for_write(backing_of(self));
    if (table)
        array_separate(table);
    Value *place = table ? position_element(self, &key) : NULL;
    Object *owner = backing_of(self).object;
    const Property *property =
        place && owner && key.string ? class_find_property(object_class(owner), key.string) : NULL;
    if (property && property->modifiers & MOD_READONLY)
        return throw_readonly_reference(property);
    return place ? element_reference(self, place) : value_thrown();
}

static Value step_key(Iterator *iterator)
{
    return php_ArrayIterator_key(iterator->subject);
}

static void step_next(Iterator *iterator)
{
    position_advance(iterator->subject);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current,
                                    step_key,    step_next,  .step = position_step};
    iterator->ops = &ops;
    return true;
}

#define COMMON_HOOKS \
    .size = sizeof(ArrayState), .free = free_state, .clone = clone_state, .children = visit_storage, \
    .get_dim = get_dim, .set_dim = set_dim, .has_dim = has_dim, .unset_dim = unset_dim, \
    .get_property = get_property, .set_property = set_property, .place_property = place_property, \
    .has_property = has_property, .unset_property = unset_property, .properties = properties, \
    .places_typed_property = places_typed_property, .compare = compare, .count = count, \
    .place_dim = place_dim, .serves_absent_properties = shows_elements_as_properties

const NativeClass native_ArrayObject = {COMMON_HOOKS, .init = start_object};
const NativeClass native_ArrayIterator = {COMMON_HOOKS, .init = start_iterator, .iterate = iterate};
