/* SplObjectStorage. */
#include "ext/spl/structures/storage.h"

#include "ext/spl/functions.stub.h"
#include "ext/spl/legacy_format.h"
#include "vm/object/user_iterator.h"

#include <inttypes.h>

static void start_storage(Object *object)
{
    bool may_hash = object_class(object)->native == &native_SplObjectStorage;
    *storage_of(object) = (Storage){array_empty(), array_empty(),
                                    may_hash ? find_override(object_class(object), SPAN("getHash")) : NULL};
}

static void free_storage(Object *object)
{
    Storage old = *storage_of(object);
    start_storage(object);
    array_release(old.objects);
    array_release(old.infos);
}

static void clone_storage(Object *copy, Object *original)
{
    const Storage *from = storage_of(original);
    *storage_of(copy) = (Storage){array_retain(from->objects), array_retain(from->infos), from->get_hash};
    php_SplObjectStorage_rewind(copy);
}

static void visit_tables(Object *object, ChildVisitor *visit, void *data)
{
    visit(value_array(storage_of(object)->objects), data);
    visit(value_array(storage_of(object)->infos), data);
}

static int compare(Value left, Value right)
{
    if (left.type != TYPE_OBJECT || right.type != TYPE_OBJECT ||
        object_class(left.object)->native != object_class(right.object)->native)
        return object_compare_plain(left, right);
    const Storage *a = storage_of(left.object);
    const Storage *b = storage_of(right.object);
    if (array_count(a->objects) != array_count(b->objects) || !request_check_stack())
        return UNCOMPARABLE;
    array_each(entry, a->objects) {
        if (!array_find(b->objects, entry_key(entry)))
            return UNCOMPARABLE;
    }
    Value infos[] = {value_array(array_retain(a->infos)), value_array(array_retain(b->infos))};
    bool are_equal = value_equal(infos[0], infos[1]);
    value_release(infos[0]);
    value_release(infos[1]);
    return are_equal ? object_compare_plain(left, right) : UNCOMPARABLE;
}

/* A string in the key is owned. False if it threw. */
static bool key_for(Object *self, Object *object, ArrayKey *key)
{
    *key = key_of_int(object->id);
    Func *get_hash = storage_of(self)->get_hash;
    if (LIKELY(!get_hash))
        return true;
    Value hash = object_call(self, get_hash, &(Value){.object = object, .type = TYPE_OBJECT}, 1);
    if (hash.type == TYPE_STRING) {
        *key = key_of_name(hash.string);
        return true;
    }
    if (!value_is_thrown(hash))
        throw_type_error("%s::getHash(): Return value must be of type string, %s returned",
                         object_class(self)->name->data, value_name(hash));
    value_release(hash);
    return false;
}

static Value info_at(const Storage *storage, ArrayKey key)
{
    const Value *info = array_find(storage->infos, key);
    return info ? value_retain(*info) : value_null();
}

static void set_info(Storage *storage, ArrayKey key, Value info)
{
    if (info.type != TYPE_NULL)
        array_set(&storage->infos, key, value_retain(info));
    else if (array_count(storage->infos))
        array_remove(&storage->infos, key);
}

/* Owned; UNDEF if the object is not there, or if it threw. */
static Value look_up(Object *self, Object *object)
{
    ArrayKey key;
    if (!key_for(self, object, &key))
        return value_undef();
    Value info = array_find(storage_of(self)->objects, key) ? info_at(storage_of(self), key) : value_undef();
    string_release_nullable(key.string);
    return info;
}

static bool is_object_argument(Value object)
{
    if (object.type != TYPE_OBJECT)
        throw_argument_type_error(1, "must be of type object, %s given", value_name(object));
    return object.type == TYPE_OBJECT;
}

/* Ids make no list, so a table is a hash from its first element on. */
static void start_table(Array **table)
{
    enum { FIRST_CAPACITY = 8 };
    if (*table == array_empty())
        *table = array_new_hash(FIRST_CAPACITY);
}

Value php_SplObjectStorage_attach(Object *self, Object *object, Value info)
{
    ArrayKey key;
    if (!key_for(self, object, &key))
        return value_thrown();
    Storage *storage = storage_of(self);
    start_table(&storage->objects);
    if (info.type != TYPE_NULL)
        start_table(&storage->infos);
    Value *slot = array_slot(&storage->objects, key);
    if (slot->type == TYPE_NULL)
        value_store(slot, value_object(object_retain(object)));
    set_info(storage, key, info);
    string_release_nullable(key.string);
    return value_null();
}

static void detach(Object *self, Object *object)
{
    ArrayKey key;
    if (!key_for(self, object, &key))
        return;
    Value removed = array_take(&storage_of(self)->objects, key);
    Value info = array_take(&storage_of(self)->infos, key);
    string_release_nullable(key.string);
    value_release(removed);
    value_release(info);
}

Value php_SplObjectStorage_detach(Object *self, Object *object)
{
    detach(self, object);
    return php_SplObjectStorage_rewind(self);
}

Value php_SplObjectStorage_contains(Object *self, Object *object)
{
    Value info = look_up(self, object);
    value_release(info);
    return value_bool(info.type != TYPE_UNDEF);
}

Value php_SplObjectStorage_offsetSet(Object *self, Value object, Value info)
{
    return is_object_argument(object) ? php_SplObjectStorage_attach(self, object.object, info)
                                      : value_thrown();
}

Value php_SplObjectStorage_offsetUnset(Object *self, Value object)
{
    return is_object_argument(object) ? php_SplObjectStorage_detach(self, object.object) : value_thrown();
}

Value php_SplObjectStorage_offsetExists(Object *self, Value object)
{
    return is_object_argument(object) ? php_SplObjectStorage_contains(self, object.object) : value_thrown();
}

Value php_SplObjectStorage_offsetGet(Object *self, Value object)
{
    Value info = is_object_argument(object) ? look_up(self, object.object) : value_undef();
    return info.type != TYPE_UNDEF || exception_pending()
               ? info
               : throw_error(class_UnexpectedValueException(), "Object not found");
}

/* Subscripts call the methods only if those are overridden, or have an error to report. */

static bool is_direct(Object *self, SpecialMethod which, Value key)
{
    return key.type == TYPE_OBJECT && !storage_of(self)->get_hash && !special_override(self, which);
}

static bool has_key(Object *self, Value key)
{
    if (is_direct(self, METHOD_OFFSET_EXISTS, key))
        return array_find_int(storage_of(self)->objects, key.object->id);
    return is_true_result(
        call_getter(self, object_class(self)->special[METHOD_OFFSET_EXISTS], key, ACCESS_READ));
}

static Value get_dim(Object *self, Value key, Access access)
{
    if (!request_check_stack())
        return value_thrown();
    const Value *info = is_direct(self, METHOD_OFFSET_GET, key)
                            ? array_find_int(storage_of(self)->infos, key.object->id)
                            : NULL;
    if (info && (access != ACCESS_QUIET || !special_override(self, METHOD_OFFSET_EXISTS)))
        return value_retain(*info);
    object_retain(self);
    value_retain(key);
    Value result = access == ACCESS_QUIET && !has_key(self, key)
                       ? value_null()
                       : call_getter(self, object_class(self)->special[METHOD_OFFSET_GET], key, access);
    value_release(key);
    object_release(self);
    return result;
}

static bool set_dim(Object *self, Value key, Value info)
{
    if (!is_direct(self, METHOD_OFFSET_SET, key))
        return call_setter(self, object_class(self)->special[METHOD_OFFSET_SET], key, info);
    php_SplObjectStorage_attach(self, key.object, info);
    return !exception_pending();
}

static bool has_dim(Object *self, Value key, PresenceTest test)
{
    return test == PRESENCE_NOT_EMPTY ? is_true_result(get_dim(self, key, ACCESS_QUIET)) : has_key(self, key);
}

/* Unlike the method, the subscript leaves the position where it is. */
static bool unset_dim(Object *self, Value key)
{
    if (is_direct(self, METHOD_OFFSET_UNSET, key))
        detach(self, key.object);
    else
        value_release(object_call(self, object_class(self)->special[METHOD_OFFSET_UNSET], &key, 1));
    return !exception_pending();
}

static void step_rewind(Iterator *iterator)
{
    php_SplObjectStorage_rewind(iterator->subject);
}

static bool step_valid(Iterator *iterator)
{
    return php_SplObjectStorage_valid(iterator->subject).integer;
}

/* An error comes from the method, which its backtrace shows. */
static Value step_current(Iterator *iterator)
{
    return step_valid(iterator) ? php_SplObjectStorage_current(iterator->subject)
                                : user_iterator_ops.current(iterator);
}

static Value step_key(Iterator *iterator)
{
    return php_SplObjectStorage_key(iterator->subject);
}

static void step_next(Iterator *iterator)
{
    php_SplObjectStorage_next(iterator->subject);
}

static QuickStep step_at_once(Iterator *iterator, Value *value, Value *key)
{
    Storage *storage = storage_of(iterator->subject);
    Array *objects = storage->objects;
    if (objects->header.count != 1)
        return QUICK_STEP_DECLINED;
    ArrayPosition position = array_cursor(objects), end = array_end(objects);
    if (position < end)
        position = objects->cursor = array_seek(objects, position + 1);
    storage->index++;
    if (position >= end)
        return QUICK_STEP_ENDED;
    value_store(value, value_object(object_retain(array_value_at(objects, position)->object)));
    if (key)
        value_store(key, value_int(storage->index));
    return QUICK_STEP_TAKEN;
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current,
                                    step_key,    step_next,  .step = step_at_once};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_SplObjectStorage = {.size = sizeof(Storage),
                                             .init = start_storage,
                                             .free = free_storage,
                                             .clone = clone_storage,
                                             .children = visit_tables,
                                             .get_dim = get_dim,
                                             .set_dim = set_dim,
                                             .has_dim = has_dim,
                                             .unset_dim = unset_dim,
                                             .iterate = iterate,
                                             .compare = compare};
const NativeClass native_MultipleIterator = {.size = sizeof(Storage),
                                             .init = start_storage,
                                             .free = free_storage,
                                             .clone = clone_storage,
                                             .children = visit_tables};

/* A list of each object followed by its info, which stays as it is while PHP code runs. */
static Array *snapshot(Object *self)
{
    const Storage *storage = storage_of(self);
    Array *pairs = array_new((size_t)array_count(storage->objects) * 2);
    array_each(entry, storage->objects) {
        array_push_reserved(pairs, value_retain(*entry.slot));
        array_push_reserved(pairs, info_at(storage, entry_key(entry)));
    }
    return pairs;
}

void storage_each(Object *self, PairVisitor *visit, void *data)
{
    Array *pairs = snapshot(self);
    const Value *values = array_list_values(pairs);
    for (uint32_t i = 0; i < array_count(pairs) && !exception_pending(); i += 2)
        visit(values[i].object, values[i + 1], data);
    array_release(pairs);
}

static void attach_to(Object *object, Value info, void *target)
{
    php_SplObjectStorage_attach(target, object, info);
}

Value php_SplObjectStorage_addAll(Object *self, Object *other)
{
    storage_each(other, attach_to, self);
    storage_of(self)->index = 0;
    return storage_count(self);
}

static void detach_from(Object *object, Value info, void *target)
{
    detach(target, object);
}

Value php_SplObjectStorage_removeAll(Object *self, Object *other)
{
    storage_each(other, detach_from, self);
    php_SplObjectStorage_rewind(self);
    return storage_count(self);
}

static void detach_unless_kept(Object *object, Value info, void *data)
{
    Object **storages = data;
    if (!php_SplObjectStorage_contains(storages[1], object).integer && !exception_pending())
        detach(storages[0], object);
}

Value php_SplObjectStorage_removeAllExcept(Object *self, Object *other)
{
    storage_each(self, detach_unless_kept, (Object *[]){self, other});
    php_SplObjectStorage_rewind(self);
    return storage_count(self);
}

Value php_SplObjectStorage_count(Object *self, int64_t mode)
{
    return storage_count(self);
}

Value php_SplObjectStorage_getHash(Object *self, Object *object)
{
    return php_spl_object_hash(object);
}

Value php_SplObjectStorage_rewind(Object *self)
{
    Storage *storage = storage_of(self);
    array_set_cursor(&storage->objects, 0);
    storage->index = 0;
    return value_null();
}

static bool is_valid(const Storage *storage)
{
    return array_cursor(storage->objects) < array_end(storage->objects);
}

Value php_SplObjectStorage_valid(Object *self)
{
    return value_bool(is_valid(storage_of(self)));
}

Value php_SplObjectStorage_key(Object *self)
{
    return value_int(storage_of(self)->index);
}

Value php_SplObjectStorage_current(Object *self)
{
    const Storage *storage = storage_of(self);
    if (!is_valid(storage))
        return throw_error(class_RuntimeException(), "Called current() on invalid iterator");
    return value_retain(*array_value_at(storage->objects, array_cursor(storage->objects)));
}

Value php_SplObjectStorage_getInfo(Object *self)
{
    const Storage *storage = storage_of(self);
    return is_valid(storage)
               ? info_at(storage, array_key_at(storage->objects, array_cursor(storage->objects)))
               : value_null();
}

Value php_SplObjectStorage_setInfo(Object *self, Value info)
{
    Storage *storage = storage_of(self);
    if (is_valid(storage))
        set_info(storage, array_key_at(storage->objects, array_cursor(storage->objects)), info);
    return value_null();
}

Value php_SplObjectStorage_next(Object *self)
{
    Storage *storage = storage_of(self);
    if (is_valid(storage))
        array_set_cursor(&storage->objects, array_cursor(storage->objects) + 1);
    storage->index++;
    return value_null();
}

Value php_SplObjectStorage_seek(Object *self, int64_t offset)
{
    Storage *storage = storage_of(self);
    if ((uint64_t)offset >= array_count(storage->objects))
        return throw_error(class_OutOfBoundsException(), "Seek position %" PRId64 " is out of range", offset);
    array_set_cursor(&storage->objects, array_position_of_index(storage->objects, (uint32_t)offset));
    storage->index = offset;
    return value_null();
}

static void describe_pair(Object *object, Value info, void *list)
{
    Array *pair = array_empty();
    array_set_field(&pair, "obj", value_object(object_retain(object)));
    array_set_field(&pair, "inf", value_retain(info));
    array_append(list, value_array(pair));
}

Value php_SplObjectStorage___debugInfo(Object *self)
{
    Array *pairs = array_empty();
    storage_each(self, describe_pair, &pairs);
    Array *shown = object_plain_properties(self);
    add_private_property(&shown, "SplObjectStorage", "storage", value_array(pairs));
    return value_array(shown);
}

typedef struct Writing {
    Serializer *serializer;
    StringBuilder text;
} Writing;

static void write_pair(Object *object, Value info, void *data)
{
    Writing *writing = data;
    serializer_write(writing->serializer, &writing->text, value_object(object));
    builder_append_char(&writing->text, ',');
    serializer_write(writing->serializer, &writing->text, info);
    builder_append_char(&writing->text, ';');
}

Value php_SplObjectStorage_serialize(Object *self)
{
    Writing writing = {serializer_open()};
    builder_append_chars(&writing.text, "x:");
    serializer_write(writing.serializer, &writing.text, storage_count(self));
    storage_each(self, write_pair, &writing);
    return legacy_finish_writing(writing.serializer, &writing.text, self);
}

Value php_SplObjectStorage_unserialize(Object *self, String *data)
{
    if (!data->length)
        return value_null();
    LegacyReader reader = legacy_open(data);
    legacy_expect(&reader, "x:");
    int64_t count = legacy_read(&reader, TYPE_INT).integer;
    reader.has_failed |= count < 0;
    for (; count > 0 && !reader.has_failed; count--) {
        reader.has_failed |= !*reader.next || !strchr("OCr", *reader.next);
        Value object = legacy_read(&reader, TYPE_UNDEF);
        Value info = legacy_accept(&reader, ",") ? legacy_read(&reader, TYPE_UNDEF) : value_null();
        reader.has_failed |= object.type != TYPE_OBJECT;
        if (!reader.has_failed)
            php_SplObjectStorage_attach(self, object.object, info);
        value_release(object);
        value_release(info);
        legacy_expect(&reader, ";");
    }
    legacy_read_properties(&reader, self);
    return legacy_close(&reader);
}

Value php_SplObjectStorage___serialize(Object *self)
{
    Value parts[] = {value_array(snapshot(self)), value_array(object_plain_properties(self))};
    return value_array(array_new_list(parts, COUNT_OF(parts)));
}

Value php_SplObjectStorage___unserialize(Object *self, Array *data)
{
    Value pairs = array_get_int(data, 0);
    Value members = array_get_int(data, 1);
    if (pairs.type != TYPE_ARRAY || members.type != TYPE_ARRAY)
        return throw_ill_typed_data();
    if (array_count(pairs.array) % 2)
        return throw_exception("Odd number of elements");
    const Value *object = NULL;
    array_each(entry, pairs.array) {
        if (object && object->type != TYPE_OBJECT)
            return throw_exception("Non-object key");
        if (object && value_is_thrown(php_SplObjectStorage_attach(self, object->object, entry_value(entry))))
            return value_thrown();
        object = object ? NULL : entry.slot;
    }
    load_properties(self, members.array);
    return value_null();
}
