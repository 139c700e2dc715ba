/* The methods of ArrayObject, ArrayIterator and RecursiveArrayIterator. */
#include "ext/spl/array/backing.h"
#include "ext/spl/legacy_format.h"
#include "ext/standard/array/array.stub.h"
#include "vm/builtin/call.h"
#include "vm/request/name.h"

#include <inttypes.h>

/* In serialized flags: the object stands for its own properties. */
enum { FLAG_IS_SELF = 0x01000000 };

Value php_ArrayIterator___construct(Object *self, Value array, int64_t flags)
{
    bool inherits_flags = is_array_wrapper(array) && builtin_argument_count() == 1;
    Value old = array_state(self)->storage;
    bool was_empty = old.type == TYPE_ARRAY && old.array == array_empty();
    if (array.type == TYPE_ARRAY && !array_count(array.array) && !was_empty && !builtin_argument_count())
        return value_null();
    if (backing_replace(self, array, inherits_flags))
        array_state(self)->flags |= flags & ARRAY_PUBLIC_FLAGS;
    return value_null();
}

static bool choose_iterator_class(Object *self, String *name, uint32_t position)
{
    Class *cls = name == class_ArrayIterator()->name
                     ? class_ArrayIterator()
                     : class_of_argument(name, class_ArrayIterator(), position, false);
    if (cls)
        array_state(self)->iterator_class = cls;
    return cls;
}

Value php_ArrayObject___construct(Object *self, Value array, int64_t flags, String *iterator_class)
{
    return choose_iterator_class(self, iterator_class, 3) ? php_ArrayIterator___construct(self, array, flags)
                                                          : value_thrown();
}

Value php_ArrayObject_offsetExists(Object *self, Value key)
{
    return value_bool(element_find(self, key, KEY_ISSET));
}

Value php_ArrayObject_offsetGet(Object *self, Value key)
{
    return element_get(self, key, ACCESS_READ);
}

Value php_ArrayObject_offsetSet(Object *self, Value key, Value value)
{
    element_set(self, key, value);
    return value_null();
}

Value php_ArrayObject_offsetUnset(Object *self, Value key)
{
    element_unset(self, key);
    return value_null();
}

Value php_ArrayObject_append(Object *self, Value value)
{
    if (backing_of(self).object)
        return throw_plain_error("Cannot append properties to objects, use %s::offsetSet() instead",
                                 object_class(self)->name->data);
    object_set_dim(self, value_undef(), value);
    return value_null();
}

Value php_ArrayObject_getArrayCopy(Object *self)
{
    return value_array(backing_copy(backing_of(self)));
}

Value php_ArrayObject_count(Object *self)
{
    return value_int(backing_count(backing_of(self)));
}

Value php_ArrayObject_getFlags(Object *self)
{
    return value_int(array_state(self)->flags);
}

Value php_ArrayObject_setFlags(Object *self, int64_t flags)
{
    array_state(self)->flags = flags & ARRAY_PUBLIC_FLAGS;
    return value_null();
}

Value php_ArrayObject_exchangeArray(Object *self, Value array)
{
    if (!backing_for_write(backing_of(self)))
        return value_thrown();
    Value previous = php_ArrayObject_getArrayCopy(self);
    backing_replace(self, array, true);
    return previous;
}

Value php_ArrayObject_getIterator(Object *self)
{
    Object *iterator = object_new(array_state(self)->iterator_class);
    if (!iterator)
        return value_thrown();
    array_state(iterator)->storage = value_object(object_retain(self));
    array_state(iterator)->flags = array_state(self)->flags;
    return value_object(iterator);
}

Value php_ArrayObject_setIteratorClass(Object *self, String *iterator_class)
{
    choose_iterator_class(self, iterator_class, 1);
    return value_null();
}

Value php_ArrayObject_getIteratorClass(Object *self)
{
    return value_string(array_state(self)->iterator_class->name);
}

Value php_ArrayObject___debugInfo(Object *self)
{
    const ArrayState *state = array_state(self);
    Array *shown = object_plain_properties(self);
    if (state->storage.type != TYPE_UNDEF)
        add_private_property(&shown, state->is_iterator ? "ArrayIterator" : "ArrayObject", "storage",
                             value_retain(state->storage));
    return value_array(shown);
}

/* Sorting works on a copy, which then takes the table's place. */

typedef struct Sorting {
    Object *owner; /* NULL if it threw */
    Value table;
} Sorting;

static Sorting begin_sorting(Object *self, const char *function)
{
    Backing backing = backing_of(self);
    if (!function_find(string_intern(span_of(function))))
        throw_plain_error("Cannot call method %s when function %s is disabled", function, function);
    Array **table = exception_pending() ? NULL : backing_for_write(backing);
    if (!table)
        return (Sorting){NULL, value_array(array_empty())};
    backing.owner->is_sorting = true;
    return (Sorting){object_retain(OBJECT_OF_STATE(backing.owner)), value_array(array_retain(*table))};
}

static Value end_sorting(Sorting *sorting)
{
    if (!sorting->owner)
        return value_thrown();
    array_state(sorting->owner)->is_sorting = false;
    Array **table = backing_for_write(backing_of(sorting->owner));
    Array *unsorted = table ? *table : sorting->table.array;
    if (table)
        *table = sorting->table.array;
    array_release(unsorted);
    object_release(sorting->owner);
    return value_bool(true);
}

Value php_ArrayObject_asort(Object *self, int64_t flags)
{
    Sorting sorting = begin_sorting(self, "asort");
    php_asort(&sorting.table, flags);
    return end_sorting(&sorting);
}

Value php_ArrayObject_ksort(Object *self, int64_t flags)
{
    Sorting sorting = begin_sorting(self, "ksort");
    php_ksort(&sorting.table, flags);
    return end_sorting(&sorting);
}

Value php_ArrayObject_uasort(Object *self, const Callable *callback)
{
    Sorting sorting = begin_sorting(self, "uasort");
    php_uasort(&sorting.table, callback);
    return end_sorting(&sorting);
}

Value php_ArrayObject_uksort(Object *self, const Callable *callback)
{
    Sorting sorting = begin_sorting(self, "uksort");
    php_uksort(&sorting.table, callback);
    return end_sorting(&sorting);
}

Value php_ArrayObject_natsort(Object *self)
{
    Sorting sorting = begin_sorting(self, "natsort");
    php_natsort(&sorting.table);
    return end_sorting(&sorting);
}

Value php_ArrayObject_natcasesort(Object *self)
{
    Sorting sorting = begin_sorting(self, "natcasesort");
    php_natcasesort(&sorting.table);
    return end_sorting(&sorting);
}

/* Serialization */

static Value serialized_flags(const ArrayState *state)
{
    return value_int(state->flags | (state->storage.type == TYPE_UNDEF ? FLAG_IS_SELF : 0));
}

Value php_ArrayObject_serialize(Object *self)
{
    const ArrayState *state = array_state(self);
    Serializer *serializer = serializer_open();
    StringBuilder text = {0};
    builder_append_chars(&text, "x:");
    serializer_write(serializer, &text, serialized_flags(state));
    Value storage = value_retain(state->storage);
    if (storage.type != TYPE_UNDEF) {
        serializer_write(serializer, &text, storage);
        builder_append_char(&text, ';');
    }
    value_release(storage);
    return legacy_finish_writing(serializer, &text, self);
}

static void restore(Object *self, int64_t flags, Value storage)
{
    array_state(self)->flags = flags & ARRAY_PUBLIC_FLAGS;
    if (!(flags & FLAG_IS_SELF))
        backing_replace(self, storage, true);
    else if (backing_replace(self, value_array(array_empty()), true))
        place_replace(&array_state(self)->storage, value_undef());
}

Value php_ArrayObject_unserialize(Object *self, String *data)
{
    if (!data->length || !backing_for_write(backing_of(self)))
        return value_null();
    LegacyReader reader = legacy_open(data);
    legacy_expect(&reader, "x:");
    int64_t flags = legacy_read(&reader, TYPE_INT).integer;
    Value storage = value_undef();
    if (!(flags & FLAG_IS_SELF)) {
        reader.has_failed |= !*reader.next || !strchr("aOCr", *reader.next);
        storage = legacy_read(&reader, TYPE_UNDEF);
        reader.has_failed |= storage.type != TYPE_ARRAY && storage.type != TYPE_OBJECT;
        legacy_expect(&reader, ";");
    }
    if (!reader.has_failed)
        restore(self, flags, storage);
    value_release(storage);
    legacy_read_properties(&reader, self);
    return legacy_close(&reader);
}

Value php_ArrayObject___serialize(Object *self)
{
    const ArrayState *state = array_state(self);
    bool has_own_iterator = !state->is_iterator && state->iterator_class != class_ArrayIterator();
    Value parts[] = {serialized_flags(state), value_copy_or_null(state->storage),
                     value_array(object_plain_properties(self)),
                     has_own_iterator ? value_string(state->iterator_class->name) : value_null()};
    return value_array(array_new_list(parts, COUNT_OF(parts)));
}

static void restore_iterator_class(Object *self, String *name)
{
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (cls && class_extends(cls, class_ArrayIterator()))
        array_state(self)->iterator_class = cls;
    else if (!exception_pending())
        throw_error(class_InvalidArgumentException(),
                    "Cannot deserialize ArrayObject with iterator class '%s'; %s", name->data,
                    cls ? "this class does not implement the Iterator interface" : "no such class exists");
}

Value php_ArrayObject___unserialize(Object *self, Array *data)
{
    Value flags = array_get_int(data, 0);
    Value storage = array_get_int(data, 1);
    Value members = array_get_int(data, 2);
    Value iterator_class = array_get_int(data, 3);
    if (flags.type != TYPE_INT || storage.type == TYPE_UNDEF || members.type != TYPE_ARRAY ||
        (iterator_class.type > TYPE_NULL && iterator_class.type != TYPE_STRING))
        return throw_ill_typed_data();
    if (!(flags.integer & FLAG_IS_SELF) && storage.type != TYPE_ARRAY && storage.type != TYPE_OBJECT)
        return throw_error(class_InvalidArgumentException(), "Passed variable is not an array or object");
    restore(self, flags.integer, storage);
    if (!exception_pending() && load_properties(self, members.array) && iterator_class.type == TYPE_STRING)
        restore_iterator_class(self, iterator_class.string);
    return value_null();
}

/* Iteration */

Value php_ArrayIterator_rewind(Object *self)
{
    position_rewind(self);
    return value_null();
}

Value php_ArrayIterator_valid(Object *self)
{
    ArrayKey key;
    return value_bool(position_element(self, &key));
}

Value php_ArrayIterator_current(Object *self)
{
    ArrayKey key;
    const Value *element = position_element(self, &key);
    return element ? value_copy_deref(*element) : value_null();
}

Value php_ArrayIterator_key(Object *self)
{
    ArrayKey key;
    return position_element(self, &key) ? value_retain(key_value(key)) : value_null();
}

Value php_ArrayIterator_next(Object *self)
{
    position_advance(self);
    return value_null();
}

Value php_ArrayIterator_seek(Object *self, int64_t offset)
{
    ArrayKey key;
    if (offset >= 0)
        position_rewind(self);
    for (int64_t i = 0; i < offset && position_element(self, &key); i++)
        position_advance(self);
    if (offset >= 0 && position_element(self, &key))
        return value_null();
    return throw_error(class_OutOfBoundsException(), "Seek position %" PRId64 " is out of range", offset);
}

Value php_RecursiveArrayIterator_hasChildren(Object *self)
{
    ArrayKey key;
    const Value *element = position_element(self, &key);
    ValueType type = element ? value_deref(*element).type : TYPE_NULL;
    return value_bool(type == TYPE_ARRAY ||
                      (type == TYPE_OBJECT && !(array_state(self)->flags & CHILD_ARRAYS_ONLY)));
}

Value php_RecursiveArrayIterator_getChildren(Object *self)
{
    ArrayKey key;
    const Value *element = position_element(self, &key);
    int64_t flags = array_state(self)->flags;
    if (!element || (value_deref(*element).type == TYPE_OBJECT && flags & CHILD_ARRAYS_ONLY))
        return value_null();
    Value args[] = {value_copy_deref(*element), value_int(flags)};
    if (args[0].type == TYPE_OBJECT && object_is_a(args[0].object, object_class(self)))
        return args[0];
    Value children = construct_value(object_class(self), args, COUNT_OF(args));
    value_release(args[0]);
    return children;
}
