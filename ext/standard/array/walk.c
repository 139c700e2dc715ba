/* array_walk and array_walk_recursive, whose callback may change or replace what is being walked. */
#include "ext/standard/array/common.h"
#include "vm/array/iterator.h"
#include "vm/object/callable.h"
#include "vm/object/iterator.h"
#include "vm/object/lazy.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"
#include "vm/value/convert.h"

typedef struct Walk {
    const Callable *callback;
    Value argument; /* UNDEF if there is none */
    bool is_recursive;
    /* The references that the walk has descended through, innermost first. */
    const struct Walk *outer;
    const Ref *through;
} Walk;

static void walk_variable(const Walk *walk, Value *variable);

/* Only a reference that has other owners can lead back to where the walk has been. */
static void descend(const Walk *walk, Value *element)
{
    const Walk *level = element->ref->header.count > 2 ? walk : NULL;
    while (level && level->through != element->ref)
        level = level->outer;
    if (level) {
        throw_plain_error("Recursion detected");
    } else if (request_check_stack()) {
        Walk inner = {walk->callback, walk->argument, true, walk, element->ref};
        walk_variable(&inner, element);
    }
}

static bool needs_reference(const Walk *walk, Value element)
{
    return func_takes_by_ref(walk->callback->func, 0) ||
           (walk->is_recursive && value_deref(element).type == TYPE_ARRAY);
}

/* Both are borrowed; the element is a REF where needs_reference says so. */
static void visit(const Walk *walk, Value element, Value key)
{
    value_retain(element);
    value_retain(key);
    if (walk->is_recursive && value_deref(element).type == TYPE_ARRAY)
        descend(walk, &element);
    else
        value_release(callable_call_borrowed(walk->callback, (Value[]){element, key, walk->argument},
                                             walk->argument.type == TYPE_UNDEF ? 2 : 3));
    value_release(key);
    value_release(element);
}

/* A box that only the walk needed would slow down every later read. */
static void unbox_previous(LiveIterator *iterator, Array **array)
{
    ArrayPosition position = live_iterator_sync(iterator, array);
    if (position == 0 || position > array_end(*array))
        return;
    Value *slot = array_value_at(*array, position - 1);
    if (slot->type == TYPE_REF && slot->ref->header.count == 1)
        *slot = value_unbox(*slot);
}

/* The next element, boxed if the walk needs that; NULL at the end. */
ALWAYS_INLINE Value *next_element(const Walk *walk, LiveIterator *iterator, Array **array, ArrayKey *key)
{
    unbox_previous(iterator, array);
    Value *slot = live_iterator_next(iterator, array, key);
    if (slot && needs_reference(walk, *slot))
        place_box(slot);
    return slot;
}

/* False at the end. */
static bool visit_next(const Walk *walk, LiveIterator *iterator, Array **array)
{
    ArrayKey key;
    Value *slot = next_element(walk, iterator, array, &key);
    if (!slot)
        return false;
    if (walk->argument.type == TYPE_UNDEF && slot->type != TYPE_REF) {
        Value args[2];
        value_store(&args[0], value_retain(*slot));
        value_store(&args[1], owned_key(key));
        value_release(callable_call(walk->callback, args, COUNT_OF(args)));
    } else {
        visit(walk, *slot, key_value(key));
    }
    return !exception_pending();
}

static void visit_declared(const Walk *walk, Value *slot, const Property *property)
{
    if (slot->type != TYPE_REF && hint_is_declared(&property->type))
        ref_add_constraint(place_box(slot), property);
    visit(walk, value_ref(place_box(slot)), value_string(property->mangled_name));
}

static void walk_properties(const Walk *walk, Object *object)
{
    const Class *cls = object_class(object);
    for (uint32_t slot = 0; slot < cls->slot_count && !exception_pending(); slot++) {
        if (object->properties[slot].type != TYPE_UNDEF)
            visit_declared(walk, &object->properties[slot], cls->slots[slot]);
    }
    if (exception_pending() || !object_dynamic_properties(object))
        return;
    LiveIterator *iterator = live_iterator_new(object_dynamic_table(object), 0);
    ArrayKey key;
    for (Value *slot;
         !exception_pending() && (slot = next_element(walk, iterator, object_dynamic_table(object), &key));) {
        String *name = value_to_string(key_value(key));
        visit(walk, *slot, value_string(name));
        string_release(name);
    }
    live_iterator_free(iterator);
}

static void walk_object(const Walk *walk, Object *object)
{
    object_retain(object);
    Object *instance = object->header.flags & OBJECT_LAZY ? lazy_initialize(object) : object;
    if (instance) {
        walk_properties(walk, object_retain(instance));
        object_release(instance);
    }
    object_release(object);
}

static void walk_variable(const Walk *walk, Value *variable)
{
    if (place_deref(variable)->type == TYPE_ARRAY) {
        LiveIterator *iterator = live_iterator_new(array_in(variable), 0);
        bool has_more = true;
        while (has_more && place_deref(variable)->type == TYPE_ARRAY)
            has_more = visit_next(walk, iterator, array_in(variable));
        live_iterator_free(iterator);
        if (!has_more)
            return;
    }
    if (place_deref(variable)->type == TYPE_OBJECT)
        walk_object(walk, place_deref(variable)->object);
    else
        throw_type_error("Iterated value is no longer an array or object");
}

Value php_array_walk(Value *array, const Callable *callback, Value arg)
{
    walk_variable(&(Walk){callback, arg, false}, array);
    return value_bool(true);
}

Value php_array_walk_recursive(Value *array, const Callable *callback, Value arg)
{
    walk_variable(&(Walk){callback, arg, true}, array);
    return value_bool(true);
}
