/* Iterators over Traversables and over the properties of plain objects. */
#include "vm/object/iterator.h"

#include "vm/array/iterator.h"
#include "vm/object/core/interfaces.stub.h"
#include "vm/object/instance/ids.h"
#include "vm/object/lazy.h"
#include "vm/object/property/internal.h"
#include "vm/object/user_iterator.h"

static void free_iterator(Object *object)
{
    Iterator *iterator = iterator_of(object);
    /* If a foreach fails to start, PHP frees the iterator first, and so gives its id back before the
     * subject's. */
    if (iterator->index < 0 && exception_pending())
        object_give_up_id(object);
    if (iterator->ops && iterator->ops->free)
        iterator->ops->free(iterator);
    value_release(iterator->held);
    object_release(iterator->subject);
}

static void iterator_children(Object *object, ChildVisitor *visit, void *data)
{
    Iterator *iterator = iterator_of(object);
    visit(value_object(iterator->subject), data);
    if (value_is_counted(iterator->held))
        visit(iterator->held, data);
}

static const NativeClass native_iterator = {
    .size = sizeof(Iterator), .free = free_iterator, .children = iterator_children};
static HiddenClass iterator_class = {"__iterator_wrapper", &native_iterator};

static const IteratorOps properties_ops;

/* Takes the subject. */
static Iterator *iterator_new(Object *subject, const IteratorOps *ops, bool by_ref)
{
    Class *cls = class_hidden(&iterator_class);
    /* To go over properties PHP needs no iterator object unless there are hooks, and so takes no id. */
    bool takes_id = ops != &properties_ops || object_class(subject)->flags & CLASS_HAS_HOOKS;
    Iterator *iterator = iterator_of(takes_id ? object_allocate(cls) : object_allocate_unlisted(cls, 0));
    iterator->ops = ops;
    iterator->subject = subject;
    iterator->index = -1;
    iterator->by_ref = by_ref;
    return iterator;
}

/* Iterators whose methods are PHP's. */

static Value call_method(Iterator *iterator, SpecialMethod which)
{
    Func *method = object_class(iterator->subject)->special[which];
    return atomic_load(&method->entry)(method, context_of_object(iterator->subject), NULL, 0);
}

static void user_rewind(Iterator *iterator)
{
    place_replace(&iterator->held, value_undef());
    if (!exception_pending())
        value_release(call_method(iterator, METHOD_REWIND));
}

static bool user_valid(Iterator *iterator)
{
    return result_is_true(call_method(iterator, METHOD_VALID));
}

/* Takes what current() gave. As in PHP, the iterator holds that until it moves. */
static Value hold_current(Iterator *iterator, Value current)
{
    if (value_is_thrown(current))
        return current;
    if (iterator->by_ref)
        place_box(&current);
    else
        current = value_unbox(current);
    place_replace(&iterator->held, value_retain(current));
    return current;
}

static Value user_current(Iterator *iterator)
{
    return hold_current(iterator, call_method(iterator, METHOD_CURRENT));
}

static Value user_key(Iterator *iterator)
{
    return value_unbox(call_method(iterator, METHOD_KEY));
}

static void user_next(Iterator *iterator)
{
    place_replace(&iterator->held, value_undef());
    if (!exception_pending())
        value_release(call_method(iterator, METHOD_NEXT));
}

const IteratorOps user_iterator_ops = {user_rewind, user_valid, user_current, user_key, user_next};

static bool iterates_natively(const Class *cls)
{
    if (!cls->native || !cls->native->iterate)
        return false;
    for (unsigned i = METHOD_GET_ITERATOR; i <= METHOD_NEXT && !(cls->flags & CLASS_BUILTIN); i++) {
        if (cls->special[i] && !(cls->special[i]->scope->flags & CLASS_BUILTIN))
            return false;
    }
    return true;
}

/* Takes the subject. */
static Iterator *open_native(Object *subject, bool by_ref)
{
    Iterator *iterator = iterator_new(subject, NULL, by_ref);
    if (object_class(subject)->native->iterate(subject, iterator, by_ref))
        return iterator;
    iterator_close(iterator);
    return NULL;
}

static Iterator *open_aggregate(Object *aggregate, bool by_ref)
{
    const Class *cls = object_class(aggregate);
    Value inner = object_call(aggregate, cls->special[METHOD_GET_ITERATOR], NULL, 0);
    Iterator *iterator = NULL;
    if (inner.type == TYPE_OBJECT && value_is_iterable(inner) && inner.object != aggregate)
        iterator = iterator_open(inner.object, by_ref);
    else if (!value_is_thrown(inner))
        throw_exception(
            "Objects returned by %s::getIterator() must be traversable or implement interface Iterator",
            cls->name->data);
    value_release(inner);
    return iterator;
}

bool iterator_check_by_value(bool by_ref)
{
    if (by_ref)
        throw_plain_error("An iterator cannot be used with foreach by reference");
    return !by_ref;
}

Iterator *iterator_open(Object *traversable, bool by_ref)
{
    const Class *cls = object_class(traversable);
    if (!request_check_stack())
        return NULL;
    if (iterates_natively(cls))
        return open_native(object_retain(traversable), by_ref);
    if (!(cls->flags & CLASS_ITERATOR))
        return open_aggregate(traversable, by_ref);
    if (!(cls->special[METHOD_CURRENT]->decl->flags & FUNC_RETURNS_REF) && !iterator_check_by_value(by_ref))
        return NULL;
    return iterator_new(object_retain(traversable), &user_iterator_ops, by_ref);
}

/*
 * Iterators over properties. `position` counts through Class.listed and `data` is the scope. After those
 * come the dynamic properties, and `held` is a live iterator over them.
 */

static const Property *current_property(const Iterator *iterator)
{
    const Class *cls = object_class(iterator->subject);
    return iterator->position < cls->listed_count ? cls->listed[iterator->position] : NULL;
}

static ArrayPosition dynamic_position(Iterator *iterator)
{
    Array **table = object_dynamic_table(iterator->subject);
    if (iterator->held.type == TYPE_UNDEF)
        iterator->held = live_iterator_wrap(live_iterator_new(table, 0));
    ArrayPosition position = live_iterator_sync(live_iterator_of(iterator->held), table);
    return array_seek(*table, position);
}

/* By a private property of the scope. */
static bool is_shadowed(const Iterator *iterator, ArrayKey key)
{
    return key.string &&
           property_resolve(object_class(iterator->subject), key.string, iterator->data).status ==
               PROPERTY_DECLARED;
}

static void properties_rewind(Iterator *iterator)
{
    iterator->position = 0;
    object_fill_deferred(iterator->subject);
}

/* The first declared property from there on that the loop visits, or the count of them all. */
ALWAYS_INLINE uint64_t seek_declared(const Iterator *iterator, uint64_t position)
{
    const Object *object = iterator->subject;
    const Class *cls = object_class(object);
    for (; position < cls->listed_count; position++) {
        const Property *property = cls->listed[position];
        bool has_value = property->get_hook ||
                         (property->slot != NO_SLOT && object->properties[property->slot].type != TYPE_UNDEF);
        if (has_value && property_is_listed(cls, property, iterator->data))
            return position;
    }
    return cls->listed_count;
}

static bool properties_valid(Iterator *iterator)
{
    const Object *object = iterator->subject;
    iterator->position = seek_declared(iterator, iterator->position);
    if (current_property(iterator))
        return true;
    if (!object_dynamic_properties(object))
        return false;
    /* The live iterator steps over the element at once, so that the loop's body may remove it. */
    ArrayPosition position = dynamic_position(iterator);
    const Array *table = object_dynamic_properties(object);
    while (position < array_end(table) && is_shadowed(iterator, array_key_at(table, position)))
        position = array_seek(table, position + 1);
    if (position >= array_end(table))
        return false;
    live_iterator_of(iterator->held)->position = position + 1;
    return true;
}

static Value reference_to(Object *object, const Property *property)
{
    const char *cls = object_class(object)->name->data;
    if (property_has_hooks(property)) {
        if (!property->get_hook || !(property->get_hook->decl->flags & FUNC_RETURNS_REF))
            return throw_plain_error("Cannot create reference to property %s::$%s", cls,
                                     property->name->data);
        Value result = object_invoke(object, property->get_hook, NULL, 0);
        return value_is_thrown(result) ? result : value_ref(place_box(&result));
    }
    if (property->modifiers & MOD_READONLY)
        return throw_readonly_reference(property);
    Value *slot = &object->properties[property->slot];
    variable_prepare(property, slot, USE_REF);
    return value_retain(*slot);
}

static Value properties_current(Iterator *iterator)
{
    Object *object = iterator->subject;
    const Property *property = current_property(iterator);
    if (property && iterator->by_ref)
        return reference_to(object, property);
    if (property && property->get_hook)
        return property_get(object, property->name, accessor_in(iterator->data), ACCESS_READ);
    if (property)
        return value_copy_deref(object->properties[property->slot]);
    Value *variable =
        array_value_at(object_dynamic_properties(object), live_iterator_of(iterator->held)->position - 1);
    return iterator->by_ref ? value_retain(value_ref(place_box(variable))) : value_copy_deref(*variable);
}

static Value properties_key(Iterator *iterator)
{
    const Property *property = current_property(iterator);
    if (property)
        return value_string(property->name);
    ArrayKey key = array_key_at(object_dynamic_properties(iterator->subject),
                                live_iterator_of(iterator->held)->position - 1);
    Span class_name, name;
    if (key.string && property_unmangle(string_span(key.string), &class_name, &name) && class_name.length)
        return value_from_span(name);
    return value_string(value_to_string(key_value(key)));
}

static void properties_next(Iterator *iterator)
{
    iterator->position++;
}

static QuickStep step_to_declared(Iterator *iterator, Value *value, Value *key)
{
    const Class *cls = object_class(iterator->subject);
    uint64_t position = seek_declared(iterator, iterator->position + 1);
    if (position == cls->listed_count || cls->listed[position]->get_hook)
        return QUICK_STEP_DECLINED;
    const Property *property = cls->listed[iterator->position = position];
    value_store(value, value_copy_deref(iterator->subject->properties[property->slot]));
    if (key)
        value_store(key, value_string(property->name));
    return QUICK_STEP_TAKEN;
}

/* Serves plain declared properties, and an object that has only dynamic ones, such as decoded JSON. */
static QuickStep properties_step(Iterator *iterator, Value *value, Value *key)
{
    if (object_class(iterator->subject)->listed_count)
        return step_to_declared(iterator, value, key);
    const Array *table = object_dynamic_properties(iterator->subject);
    if (iterator->held.type == TYPE_UNDEF || !table)
        return QUICK_STEP_DECLINED;
    LiveIterator *live = live_iterator_of(iterator->held);
    if (live->array != table || live->next_twin)
        return QUICK_STEP_DECLINED;
    ArrayPosition position = array_seek(table, live->position);
    if (position >= array_end(table))
        return QUICK_STEP_ENDED;
    String *name = array_key_at(table, position).string;
    if (!name || !name->data[0])
        return QUICK_STEP_DECLINED;
    live->position = position + 1;
    value_store(value, value_copy_deref(*array_value_at(table, position)));
    if (key)
        value_store(key, value_string(string_retain(name)));
    return QUICK_STEP_TAKEN;
}

static const IteratorOps properties_ops = {properties_rewind, properties_valid, properties_current,
                                           properties_key,    properties_next,  .step = properties_step};

/* A copy of the properties, for a class whose C side computes them. */

static void snapshot_rewind(Iterator *iterator)
{
    iterator->position = 0;
}

static bool snapshot_valid(Iterator *iterator)
{
    iterator->position = array_seek(iterator->held.array, (ArrayPosition)iterator->position);
    return iterator->position < array_end(iterator->held.array);
}

static Value snapshot_current(Iterator *iterator)
{
    return value_copy_deref(*array_value_at(iterator->held.array, (ArrayPosition)iterator->position));
}

static Value snapshot_key(Iterator *iterator)
{
    return value_retain(key_value(array_key_at(iterator->held.array, (ArrayPosition)iterator->position)));
}

static const IteratorOps snapshot_ops = {snapshot_rewind, snapshot_valid, snapshot_current, snapshot_key,
                                         properties_next};

static Iterator *open_snapshot(Object *object, Class *scope)
{
    Array *properties = object_visible_properties(object, scope);
    if (!properties)
        return NULL;
    Iterator *iterator = iterator_new(object_retain(object), &snapshot_ops, false);
    iterator->held = value_array(properties);
    return iterator;
}

Iterator *iterator_open_properties(Object *object, Class *scope, bool by_ref)
{
    if (UNLIKELY(object->header.flags & OBJECT_LAZY))
        object = lazy_initialize(object);
    if (!object)
        return NULL;
    const NativeClass *native = object_class(object)->native;
    if (native && native->properties && !by_ref)
        return open_snapshot(object, scope);
    Iterator *iterator = iterator_new(object_retain(object), &properties_ops, by_ref);
    iterator->data = scope;
    return iterator;
}

/* The parts of a step, last first. While an exception is pending, each only releases what it takes. */

ALWAYS_INLINE bool give_element(Value current, Value current_key, Value *value, Value *key)
{
    if (exception_pending()) {
        value_release(current);
        value_release(current_key);
        return false;
    }
    if (value)
        value_store(value, current);
    if (key)
        value_store(key, current_key);
    return true;
}

ALWAYS_INLINE bool fetch_key(Iterator *iterator, Value current, Value *value, Value *key)
{
    bool asks = key && iterator->ops->key && !exception_pending();
    return give_element(current, asks ? iterator->ops->key(iterator) : value_int(iterator->index), value,
                        key);
}

ALWAYS_INLINE bool fetch_current(Iterator *iterator, Value *value, Value *key)
{
    return !exception_pending() &&
           fetch_key(iterator, value ? iterator->ops->current(iterator) : value_null(), value, key);
}

ALWAYS_INLINE bool fetch_if_valid(Iterator *iterator, Value *value, Value *key)
{
    return !exception_pending() && iterator->ops->valid(iterator) && fetch_current(iterator, value, key);
}

static bool take_first_step(Iterator *iterator, Value *value, Value *key)
{
    iterator->index = 0;
    iterator->ops->rewind(iterator);
    if (!exception_pending() && iterator->ops->valid(iterator) && !exception_pending())
        return fetch_current(iterator, value, key);
    if (exception_pending()) {
        /* A loop that fails to start lets go of its subject before the loops around it are unwound. */
        iterator->index = -1;
        object_empty(iterator_object(iterator));
    }
    return false;
}

bool iterator_step(Iterator *iterator, Value *value, Value *key)
{
    const IteratorOps *ops = iterator->ops;
    if (ops->step && iterator->index >= 0 && value && !iterator->by_ref) {
        QuickStep outcome = ops->step(iterator, value, key);
        iterator->index += outcome != QUICK_STEP_DECLINED;
        if (outcome != QUICK_STEP_DECLINED)
            return outcome == QUICK_STEP_TAKEN;
    }
    if (iterator->index < 0)
        return take_first_step(iterator, value, key);
    iterator->index++;
    ops->next(iterator);
    return fetch_if_valid(iterator, value, key);
}

bool iterator_finish_step(Iterator *iterator, const Func *method, Value result, Value *value, Value *key)
{
    Func *const *methods = object_class(iterator->subject)->special;
    if (method == methods[METHOD_NEXT]) {
        value_release(result);
        return fetch_if_valid(iterator, value, key);
    }
    if (method == methods[METHOD_VALID])
        return result_is_true(result) && fetch_current(iterator, value, key);
    if (method == methods[METHOD_CURRENT])
        return fetch_key(iterator, hold_current(iterator, result), value, key);
    return give_element(value_retain(iterator->held), result, value, key);
}

bool iterable_each(Value iterable, ElementVisitor *visit, void *data)
{
    if (iterable.type == TYPE_ARRAY) {
        array_retain(iterable.array);
        array_each(entry, iterable.array) {
            if (!visit(key_value(entry_key(entry)), entry_value(entry), data) || exception_pending())
                break;
        }
        array_release(iterable.array);
        return !exception_pending();
    }
    Iterator *iterator = iterator_open(iterable.object, false);
    if (!iterator)
        return false;
    Value value, key;
    for (bool goes_on = true; goes_on && !exception_pending() && iterator_step(iterator, &value, &key);) {
        goes_on = visit(key, value, data);
        value_release(value);
        value_release(key);
    }
    iterator_close(iterator);
    return !exception_pending();
}

/* InternalIterator: a native iterator as a PHP object. */

typedef struct Exposed {
    Iterator *iterator;
} Exposed;

static void free_exposed(Object *object)
{
    Iterator *iterator = NATIVE_STATE(Exposed, object)->iterator;
    if (iterator)
        iterator_close(iterator);
}

static void exposed_children(Object *object, ChildVisitor *visit, void *data)
{
    Iterator *iterator = NATIVE_STATE(Exposed, object)->iterator;
    if (iterator)
        visit(value_object(iterator_object(iterator)), data);
}

const NativeClass native_InternalIterator = {
    .size = sizeof(Exposed), .free = free_exposed, .children = exposed_children};

Value iterator_expose(Object *object)
{
    Iterator *iterator = open_native(object_retain(object), false);
    if (!iterator)
        return value_thrown();
    Object *exposed = object_new(class_InternalIterator());
    NATIVE_STATE(Exposed, exposed)->iterator = iterator;
    return value_object(exposed);
}

/* The iterator, rewound if this is its first use or `rewinds` says so; NULL if it threw. */
static Iterator *started(Object *self, bool rewinds)
{
    Iterator *iterator = NATIVE_STATE(Exposed, self)->iterator;
    if (!iterator) {
        throw_plain_error("The InternalIterator object has not been properly initialized");
    } else if (iterator->index < 0 || rewinds) {
        iterator->index = 0;
        iterator->ops->rewind(iterator);
    }
    return exception_pending() ? NULL : iterator;
}

Value php_InternalIterator___construct(Object *self)
{
    return throw_plain_error("Cannot manually construct InternalIterator");
}

Value php_InternalIterator_current(Object *self)
{
    Iterator *iterator = started(self, false);
    return iterator && iterator->ops->valid(iterator) ? iterator->ops->current(iterator) : value_null();
}

Value php_InternalIterator_key(Object *self)
{
    Iterator *iterator = started(self, false);
    if (iterator && !iterator->ops->key)
        return value_int(iterator->index);
    return iterator && iterator->ops->valid(iterator) ? iterator->ops->key(iterator) : value_null();
}

Value php_InternalIterator_next(Object *self)
{
    Iterator *iterator = started(self, false);
    if (iterator) {
        iterator->ops->next(iterator);
        iterator->index++;
    }
    return value_null();
}

Value php_InternalIterator_valid(Object *self)
{
    Iterator *iterator = started(self, false);
    return value_bool(iterator && iterator->ops->valid(iterator));
}

Value php_InternalIterator_rewind(Object *self)
{
    started(self, true);
    return value_null();
}
