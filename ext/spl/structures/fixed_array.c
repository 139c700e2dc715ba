/* SplFixedArray. */
#include "ext/spl/structures/fixed_array.stub.h"
#include "ext/spl/support.h"

typedef NativeElements FixedArray;

static FixedArray *fixed_array_of(Object *object)
{
    return NATIVE_STATE(FixedArray, object);
}

static void grow(FixedArray *array, size_t size)
{
    array->values =
        heap_realloc(array->values, array->size * sizeof(Value), heap_checked_size(size, sizeof(Value), 0));
    for (size_t i = array->size; i < size; i++)
        array->values[i] = value_null();
    array->size = size;
}

/* What is cut off is released last, since a destructor may use the array. */
static void shrink(FixedArray *array, size_t size)
{
    size_t count = array->size - size;
    Value *cut = array->values, *kept = NULL;
    if (size) {
        cut = memcpy(heap_alloc(count * sizeof(Value)), array->values + size, count * sizeof(Value));
        kept = heap_realloc(array->values, array->size * sizeof(Value), size * sizeof(Value));
    }
    *array = (FixedArray){kept, size};
    for (size_t i = 0; i < count; i++)
        value_release(cut[size ? i : count - 1 - i]); /* PHP empties one from its end */
    heap_free(cut, count * sizeof(Value));
}

static void resize(FixedArray *array, size_t size)
{
    if (size > array->size)
        grow(array, size);
    else if (size < array->size)
        shrink(array, size);
}

static void free_array(Object *object)
{
    resize(fixed_array_of(object), 0);
}

static void clone_array(Object *copy, Object *original)
{
    const FixedArray *from = fixed_array_of(original);
    resize(fixed_array_of(copy), from->size);
    for (size_t i = 0; i < from->size; i++)
        fixed_array_of(copy)->values[i] = value_retain(from->values[i]);
}

static void visit_values(Object *object, ChildVisitor *visit, void *data)
{
    const FixedArray *array = fixed_array_of(object);
    for (size_t i = 0; i < array->size; i++)
        visit_if_counted(array->values[i], visit, data);
}

static COLD int64_t convert_index(Value offset)
{
    ArrayKey key;
    if (offset.type == TYPE_UNDEF)
        throw_plain_error("[] operator not supported for SplFixedArray");
    else if (offset.type != TYPE_NULL && offset.type != TYPE_ARRAY && offset.type != TYPE_OBJECT &&
             key_of_value(offset, KEY_ACCESS, &key) && !key.string)
        return key.integer;
    else if (!exception_pending())
        throw_type_error("Cannot access offset of type %s on SplFixedArray", value_type_name(offset));
    return -1;
}

ALWAYS_INLINE Value *find(Object *object, Value offset)
{
    uint64_t index = (uint64_t)(LIKELY(offset.type == TYPE_INT) ? offset.integer : convert_index(offset));
    const FixedArray *array = fixed_array_of(object);
    return LIKELY(index < array->size) ? &array->values[index] : NULL;
}

static COLD Value throw_out_of_range(void)
{
    return exception_pending() ? value_thrown()
                               : throw_error(class_OutOfBoundsException(), "Index invalid or out of range");
}

Value php_SplFixedArray_offsetExists(Object *self, Value offset)
{
    const Value *element = find(self, offset);
    return value_bool(element && element->type != TYPE_NULL);
}

Value php_SplFixedArray_offsetGet(Object *self, Value offset)
{
    const Value *element = find(self, offset);
    return element ? value_retain(*element) : throw_out_of_range();
}

Value php_SplFixedArray_offsetSet(Object *self, Value offset, Value value)
{
    Value *element = find(self, offset);
    if (!element)
        return throw_out_of_range();
    place_replace(element, value_retain(value));
    return value_null();
}

Value php_SplFixedArray_offsetUnset(Object *self, Value offset)
{
    return php_SplFixedArray_offsetSet(self, offset, value_null());
}

static bool has_dim(Object *object, Value key, PresenceTest test)
{
    Func *exists = special_override(object, METHOD_OFFSET_EXISTS);
    if (exists)
        return is_true_result(object_call(object, exists, &key, 1));
    const Value *element = find(object, key);
    return element && (test == PRESENCE_NOT_EMPTY ? value_to_bool(*element) : element->type != TYPE_NULL);
}

static Value get_dim(Object *object, Value key, Access access)
{
    if (UNLIKELY(access == ACCESS_QUIET) && !has_dim(object, key, PRESENCE_ISSET))
        return exception_pending() ? value_thrown() : value_null();
    Func *getter = special_override(object, METHOD_OFFSET_GET);
    return getter ? call_getter(object, getter, key, access) : php_SplFixedArray_offsetGet(object, key);
}

static bool set_dim(Object *object, Value key, Value value)
{
    Func *setter = special_override(object, METHOD_OFFSET_SET);
    return setter ? call_setter(object, setter, key, value)
                  : !value_is_thrown(php_SplFixedArray_offsetSet(object, key, value));
}

static bool unset_dim(Object *object, Value key)
{
    Func *unsetter = special_override(object, METHOD_OFFSET_UNSET);
    value_release(unsetter ? object_call(object, unsetter, &key, 1)
                           : php_SplFixedArray_offsetUnset(object, key));
    return !exception_pending();
}

static int64_t count_elements(Object *object)
{
    return (int64_t)fixed_array_of(object)->size;
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    if (purpose == PURPOSE_OBJECT_VARS)
        return NULL;
    Array *table = php_SplFixedArray_toArray(object).array;
    Array *own = object_plain_properties(object);
    array_add_missing(&table, own);
    array_release(own);
    return table;
}

static void step_rewind(Iterator *iterator)
{
    iterator->position = 0;
}

static bool step_valid(Iterator *iterator)
{
    return iterator->position < fixed_array_of(iterator->subject)->size;
}

static Value step_key(Iterator *iterator)
{
    return value_int((int64_t)iterator->position);
}

static Value step_current(Iterator *iterator)
{
    return php_SplFixedArray_offsetGet(iterator->subject, step_key(iterator));
}

static void step_next(Iterator *iterator)
{
    iterator->position++;
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current, step_key, step_next};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_SplFixedArray = {
    .size = sizeof(FixedArray),
    .free = free_array,
    .clone = clone_array,
    .children = visit_values,
    .get_dim = get_dim,
    .set_dim = set_dim,
    .unset_dim = unset_dim,
    .has_dim = has_dim,
    .has_elements = true,
    .properties = properties,
    .count = count_elements,
    .iterate = iterate,
};

Value php_SplFixedArray_setSize(Object *self, int64_t size)
{
    if (size < 0)
        return throw_negative_argument(1);
    resize(fixed_array_of(self), (size_t)size);
    return value_bool(true);
}

Value php_SplFixedArray___construct(Object *self, int64_t size)
{
    if (size < 0 || !fixed_array_of(self)->size)
        php_SplFixedArray_setSize(self, size);
    return value_null();
}

Value php_SplFixedArray_count(Object *self)
{
    return value_int(count_elements(self));
}

Value php_SplFixedArray_toArray(Object *self)
{
    const FixedArray *array = fixed_array_of(self);
    Array *list = array_new(array->size);
    for (size_t i = 0; i < array->size; i++)
        array_push_reserved(list, value_retain(array->values[i]));
    return value_array(list);
}

Value php_SplFixedArray_fromArray(Class *called, Array *source, bool preserve_keys)
{
    uint64_t size = preserve_keys ? 0 : array_count(source);
    array_each(entry, source) {
        ArrayKey key = entry_key(entry);
        if (preserve_keys && (key.string || key.integer < 0))
            return throw_error(class_InvalidArgumentException(),
                               "array must contain only positive integer keys");
        size = preserve_keys ? MAX(size, (uint64_t)key.integer + 1) : size;
    }
    if (size > INT64_MAX)
        return throw_error(class_InvalidArgumentException(), "integer overflow detected");
    Object *object = object_new(class_SplFixedArray());
    FixedArray *array = fixed_array_of(object);
    resize(array, size);
    int64_t next = 0;
    array_each(entry, source)
        array->values[preserve_keys ? entry_key(entry).integer : next++] = value_retain(entry_value(entry));
    return value_object(object);
}

Value php_SplFixedArray_getIterator(Object *self)
{
    return iterator_expose(self);
}

Value php_SplFixedArray___serialize(Object *self)
{
    return value_array(properties(self, PURPOSE_SERIALIZE));
}

Value php_SplFixedArray___unserialize(Object *self, Array *data)
{
    FixedArray *array = fixed_array_of(self);
    if (array->size)
        return value_null();
    Array *members = array_empty();
    size_t count = 0;
    resize(array, array_count(data));
    array_each(entry, data) {
        if (entry_key(entry).string)
            array_add_new(&members, entry_key(entry), value_retain(entry_value(entry)));
        else
            array->values[count++] = value_retain(entry_value(entry));
    }
    resize(array, count);
    load_properties(self, members);
    array_release(members);
    return value_null();
}

/* In the old format the elements arrive as dynamic properties. */
Value php_SplFixedArray___wakeup(Object *self)
{
    FixedArray *array = fixed_array_of(self);
    if (array->size)
        return value_null();
    Array **table = object_dynamic_table(self);
    Array *elements = *table;
    *table = array_empty();
    resize(array, array_count(elements));
    size_t count = 0;
    array_each(entry, elements)
        array->values[count++] = value_retain(entry_value(entry));
    array_release(elements);
    return value_null();
}
