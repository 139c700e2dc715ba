/* The entries of WeakMaps, as the cycle collector sees them. They are nobody's children. */
#pragma once

#include "vm/object/core/weak.stub.h"
#include "vm/object/native_class.h"

/* Whether it is a map, or may be a key. */
static inline bool weak_has_entries(const Object *object)
{
    return object->header.flags & OBJECT_WEAKLY_REFERENCED || object_class(object)->native == &native_WeakMap;
}

/* `partner` is the entry's key if the object is its map, and its map if the object is its key. */
typedef void WeakEntryVisitor(Object *partner, Value value, void *data);

void weak_visit_entries(Object *object, WeakEntryVisitor *visit, void *data);
/* The value of every entry of every map. */
void weak_each_value(ChildVisitor *visit, void *data);
