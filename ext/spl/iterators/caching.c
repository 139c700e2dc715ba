/* CachingIterator, which runs one element behind its inner iterator. */
#include "ext/spl/interfaces.stub.h"
#include "ext/spl/iterators/caching.stub.h"
#include "ext/spl/iterators/outer.h"

enum {
    CALL_TOSTRING = 1,
    TOSTRING_USE_KEY = 2,
    TOSTRING_USE_CURRENT = 4,
    TOSTRING_USE_INNER = 8,
    TOSTRING_FLAGS = 15,
    CATCH_GET_CHILD = 16,
    FULL_CACHE = 256,
    PUBLIC_FLAGS = 0xFFFF,
};

static bool check_flags(int64_t flags, uint32_t position)
{
    if (__builtin_popcountll((uint64_t)flags & TOSTRING_FLAGS) <= 1)
        return true;
    throw_argument_value_error(
        position,
        "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, "
        "CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER");
    return false;
}

Value php_CachingIterator___construct(Object *self, Object *iterator, int64_t flags)
{
    if (object_is_a(self, class_RecursiveCachingIterator()) &&
        !object_is_a(iterator, class_RecursiveIterator()))
        return throw_argument_type_error(1, "must be of type RecursiveIterator, %s given",
                                         object_class(iterator)->name->data);
    Outer *outer = check_flags(flags, 2) ? outer_construct(self, iterator) : NULL;
    if (outer) {
        outer->flags = flags & PUBLIC_FLAGS;
        outer->cache = value_array(array_empty());
    }
    return value_null();
}

static void fetch_children(Outer *outer)
{
    if (is_true_result(call_by_name(outer->inner.object, SPAN("hasChildren")))) {
        Value args[] = {call_by_name(outer->inner.object, SPAN("getChildren")), value_int(outer->flags)};
        Value children = construct_value(class_RecursiveCachingIterator(), args, COUNT_OF(args));
        place_replace(&outer->children, value_is_thrown(children) ? value_undef() : children);
        value_release(args[0]);
    }
    if (outer->flags & CATCH_GET_CHILD)
        catch_throwable();
}

static Value as_string(Value value)
{
    String *text = value_to_string(value);
    return text ? value_string(text) : value_undef();
}

Value php_CachingIterator_next(Object *self)
{
    Outer *outer = outer_of(self);
    if (!outer || !outer_fetch(outer))
        return value_null();
    ArrayKey key;
    if (outer->flags & FULL_CACHE && outer->cache.type == TYPE_ARRAY &&
        key_of_value(outer->key, KEY_ACCESS, &key))
        array_set(&outer->cache.array, key, value_copy_or_null(outer->current));
    if (object_is_a(self, class_RecursiveCachingIterator()))
        fetch_children(outer);
    if (outer->flags & (CALL_TOSTRING | TOSTRING_USE_INNER) && !exception_pending())
        place_replace(&outer->text, as_string(outer->flags & CALL_TOSTRING ? outer->current : outer->inner));
    outer_advance(outer);
    return value_null();
}

Value php_CachingIterator_rewind(Object *self)
{
    Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    outer_rewind(outer);
    place_replace(&outer->cache, value_array(array_empty()));
    return php_CachingIterator_next(self);
}

Value php_CachingIterator_valid(Object *self)
{
    return php_IteratorIterator_valid(self);
}

Value php_CachingIterator_hasNext(Object *self)
{
    return php_NoRewindIterator_valid(self);
}

Value php_CachingIterator___toString(Object *self)
{
    const Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    if (!(outer->flags & TOSTRING_FLAGS))
        return throw_error(class_BadMethodCallException(),
                           "%s does not fetch string value (see CachingIterator::__construct)",
                           object_class(self)->name->data);
    if (outer->flags & TOSTRING_USE_KEY)
        return as_string(outer->key);
    return as_string(outer->flags & TOSTRING_USE_CURRENT ? outer->current : outer->text);
}

Value php_CachingIterator_getFlags(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_int(outer->flags) : value_thrown();
}

Value php_CachingIterator_setFlags(Object *self, int64_t flags)
{
    Outer *outer = outer_of(self);
    if (!outer || !check_flags(flags, 1))
        return value_thrown();
    if (outer->flags & ~flags & CALL_TOSTRING)
        return throw_error(class_InvalidArgumentException(), "Unsetting flag CALL_TO_STRING is not possible");
    if (outer->flags & ~flags & TOSTRING_USE_INNER)
        return throw_error(class_InvalidArgumentException(),
                           "Unsetting flag TOSTRING_USE_INNER is not possible");
    if (flags & ~outer->flags & FULL_CACHE)
        place_replace(&outer->cache, value_array(array_empty()));
    outer->flags = flags & PUBLIC_FLAGS;
    return value_null();
}

/* NULL if it threw. */
static Array **cache_of(Object *self)
{
    Outer *outer = exception_pending() ? NULL : outer_of(self);
    if (outer && outer->flags & FULL_CACHE && outer->cache.type == TYPE_ARRAY)
        return &outer->cache.array;
    if (outer)
        throw_error(class_BadMethodCallException(),
                    "%s does not use a full cache (see CachingIterator::__construct)",
                    object_class(self)->name->data);
    return NULL;
}

/* The key as a string, as if that were the parameter's type; NULL if it threw. */
static String *cache_key(Value key)
{
    if (key.type == TYPE_NULL)
        builtin_deprecated("Passing null to parameter #1 ($key) of type string is deprecated");
    bool has_no_text = key.type == TYPE_ARRAY || key.type == TYPE_RESOURCE ||
                       (key.type == TYPE_OBJECT && !object_class(key.object)->special[METHOD_TO_STRING]);
    if (has_no_text)
        throw_argument_type_error(1, "must be of type string, %s given", value_name(key));
    return exception_pending() ? NULL : value_to_string(key);
}

static Value look_up(Object *self, Value key, bool warns)
{
    String *name = cache_key(key);
    Array **cache = cache_of(self);
    const Value *found = cache ? array_find_string(*cache, name) : NULL;
    if (cache && !found && warns)
        raise_warning("Undefined array key \"%s\"", name->data);
    string_release_nullable(name);
    return found ? value_copy_deref(*found) : value_null();
}

Value php_CachingIterator_offsetGet(Object *self, Value key)
{
    return look_up(self, key, true);
}

Value php_CachingIterator_offsetExists(Object *self, Value key)
{
    Value found = look_up(self, key, false);
    value_release(found);
    return value_bool(found.type != TYPE_NULL);
}

Value php_CachingIterator_offsetSet(Object *self, Value key, Value value)
{
    String *name = cache_key(key);
    Array **cache = cache_of(self);
    if (cache)
        array_set_string(cache, name, value_retain(value));
    string_release_nullable(name);
    return value_null();
}

Value php_CachingIterator_offsetUnset(Object *self, Value key)
{
    String *name = cache_key(key);
    Array **cache = cache_of(self);
    if (cache)
        array_remove(cache, key_of_string(name));
    string_release_nullable(name);
    return value_null();
}

Value php_CachingIterator_getCache(Object *self)
{
    Array **cache = cache_of(self);
    return cache ? value_array(array_retain(*cache)) : value_thrown();
}

Value php_CachingIterator_count(Object *self)
{
    Array **cache = cache_of(self);
    return cache ? value_int(array_count(*cache)) : value_thrown();
}

Value php_RecursiveCachingIterator_hasChildren(Object *self)
{
    const Outer *outer = outer_of(self);
    return value_bool(outer && outer->children.type != TYPE_UNDEF);
}

Value php_RecursiveCachingIterator_getChildren(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_copy_or_null(outer->children) : value_thrown();
}
