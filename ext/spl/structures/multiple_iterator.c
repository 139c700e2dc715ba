/* MultipleIterator. */
#include "ext/spl/structures/storage.h"

enum { NEED_ALL = 1, KEYS_ASSOC = 2 };

Value php_MultipleIterator___construct(Object *self, int64_t flags)
{
    storage_of(self)->flags = flags;
    return value_null();
}

Value php_MultipleIterator_getFlags(Object *self)
{
    return value_int(storage_of(self)->flags);
}

Value php_MultipleIterator_attachIterator(Object *self, Object *iterator, Value info)
{
    array_each(entry, storage_of(self)->infos) {
        if (value_identical(*entry.slot, info))
            return throw_error(class_InvalidArgumentException(), "Key duplication error");
    }
    return php_SplObjectStorage_attach(self, iterator, info);
}

Value php_MultipleIterator_countIterators(Object *self)
{
    return storage_count(self);
}

static void call_each(Object *iterator, Value info, void *method)
{
    value_release(call_by_name(iterator, span_of(method)));
}

Value php_MultipleIterator_rewind(Object *self)
{
    storage_each(self, call_each, (void *)"rewind");
    return value_null();
}

Value php_MultipleIterator_next(Object *self)
{
    storage_each(self, call_each, (void *)"next");
    return value_null();
}

typedef struct Vote {
    bool usual; /* the answer unless one iterator says otherwise */
    bool is_overturned;
} Vote;

static void ask_validity(Object *iterator, Value info, void *data)
{
    Vote *vote = data;
    vote->is_overturned =
        vote->is_overturned || is_true_result(call_by_name(iterator, SPAN("valid"))) != vote->usual;
}

Value php_MultipleIterator_valid(Object *self)
{
    Vote vote = {storage_of(self)->flags & NEED_ALL};
    storage_each(self, ask_validity, &vote);
    return value_bool(storage_count(self).integer && vote.usual != vote.is_overturned);
}

typedef struct Gathering {
    const char *method;
    int64_t flags;
    Array *results;
} Gathering;

static void gather_one(Object *iterator, Value info, void *data)
{
    Gathering *gathering = data;
    bool is_there = is_true_result(call_by_name(iterator, SPAN("valid")));
    if (!is_there && gathering->flags & NEED_ALL && !exception_pending())
        throw_error(class_RuntimeException(), "Called %s() with non valid sub iterator", gathering->method);
    Value result = is_there ? call_by_name(iterator, span_of(gathering->method)) : value_null();
    if (gathering->flags & KEYS_ASSOC && info.type == TYPE_NULL && !exception_pending())
        throw_error(class_InvalidArgumentException(), "Sub-Iterator is associated with NULL");
    ArrayKey key;
    if (exception_pending())
        value_release(result);
    else if (gathering->flags & KEYS_ASSOC && key_of_value(info, KEY_ACCESS, &key))
        array_set(&gathering->results, key, result);
    else
        array_append(&gathering->results, result);
}

static Value gather(Object *self, const char *method)
{
    if (!storage_count(self).integer)
        return throw_error(class_RuntimeException(), "Called %s() on an invalid iterator", method);
    Gathering gathering = {method, storage_of(self)->flags, array_empty()};
    storage_each(self, gather_one, &gathering);
    return value_array(gathering.results);
}

Value php_MultipleIterator_key(Object *self)
{
    return gather(self, "key");
}

Value php_MultipleIterator_current(Object *self)
{
    return gather(self, "current");
}
