/* IntlIterator: over a list of names. Like ICU's enumerations, it starts before the first. */
#include "ext/intl/time/iterator.stub.h"
#include "ext/intl/time/time.h"

typedef struct Names {
    Array *items;
    int64_t position;
} Names;

static void free_names(Object *object)
{
    array_release_nullable(NATIVE_STATE(Names, object)->items);
}

const NativeClass native_IntlIterator = {.size = sizeof(Names), .free = free_names};

Value new_intl_iterator(Array *items)
{
    Object *object = object_new(class_IntlIterator());
    *NATIVE_STATE(Names, object) = (Names){items, -1};
    return value_object(object);
}

static Names *names_of(Object *self)
{
    Names *names = NATIVE_STATE(Names, self);
    if (!names->items)
        throw_plain_error("Found unconstructed IntlIterator");
    return names;
}

Value php_IntlIterator_current(Object *self)
{
    const Names *names = names_of(self);
    const Value *item = names->items ? array_find_int(names->items, names->position) : NULL;
    return item ? value_retain(*item) : value_null();
}

Value php_IntlIterator_key(Object *self)
{
    return value_int(MAX(names_of(self)->position, 0));
}

Value php_IntlIterator_next(Object *self)
{
    names_of(self)->position++;
    return value_null();
}

Value php_IntlIterator_rewind(Object *self)
{
    names_of(self)->position = 0;
    return value_null();
}

Value php_IntlIterator_valid(Object *self)
{
    const Names *names = names_of(self);
    return value_bool(names->items && array_find_int(names->items, names->position));
}
