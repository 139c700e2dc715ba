#include "ext/spl/iterators/outer.h"

#include "ext/spl/array/array.stub.h"
#include "ext/spl/interfaces.stub.h"
#include "vm/object/core/interfaces.stub.h"
#include "vm/object/user_iterator.h"

#include <inttypes.h>

static void visit_children(Object *object, ChildVisitor *visit, void *data)
{
    const Outer *outer = NATIVE_STATE(Outer, object);
    Value cursor = outer->cursor ? value_object(iterator_object(outer->cursor)) : value_undef();
    /* In PHP's order of release, which shows in the ids that later objects get. */
    const Value owned[] = {outer->current, outer->key,   outer->text,    outer->children,
                           cursor,         outer->inner, outer->pattern, outer->cache};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        visit_if_counted(owned[i], visit, data);
    if (outer->appended)
        visit(value_object(iterator_object(outer->appended)), data);
    if (outer->callback.func)
        callable_visit_children(&outer->callback, visit, data);
}

static void free_outer(Object *object)
{
    NATIVE_STATE(Outer, object)->is_constructed = false;
    visit_children(object, release_child, NULL);
}

static Object *inner_object(Object *object)
{
    const Outer *outer = NATIVE_STATE(Outer, object);
    return outer->inner.type == TYPE_OBJECT ? outer->inner.object : NULL;
}

/*
 * A foreach reads the copy of the element itself where the method would do no more. Steps remain calls, since
 * they run PHP code whose backtraces show them.
 */
static const Outer *plain_reader(const Iterator *iterator, SpecialMethod which, Value (*plain)(Object *self))
{
    const Outer *outer = NATIVE_STATE(Outer, iterator->subject);
    const Builtin *method = object_class(iterator->subject)->special[which]->decl->builtin;
    return outer->is_constructed && method->function == (void (*)(void))plain ? outer : NULL;
}

static void step_rewind(Iterator *iterator)
{
    user_iterator_ops.rewind(iterator);
}

static bool step_valid(Iterator *iterator)
{
    if (plain_reader(iterator, METHOD_VALID, php_LimitIterator_valid))
        return php_LimitIterator_valid(iterator->subject).integer;
    const Outer *outer = plain_reader(iterator, METHOD_VALID, php_IteratorIterator_valid);
    return outer ? outer->current.type != TYPE_UNDEF : user_iterator_ops.valid(iterator);
}

static Value step_current(Iterator *iterator)
{
    const Outer *outer = plain_reader(iterator, METHOD_CURRENT, php_IteratorIterator_current);
    return outer ? value_copy_or_null(outer->current) : user_iterator_ops.current(iterator);
}

static Value step_key(Iterator *iterator)
{
    const Outer *outer = plain_reader(iterator, METHOD_KEY, php_IteratorIterator_key);
    return outer ? value_copy_or_null(outer->key) : user_iterator_ops.key(iterator);
}

static void step_next(Iterator *iterator)
{
    user_iterator_ops.next(iterator);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current, step_key, step_next};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_IteratorIterator = {.size = sizeof(Outer),
                                             .free = free_outer,
                                             .children = visit_children,
                                             .iterate = iterate,
                                             .delegate = inner_object};

Value throw_invalid_state(void)
{
    return throw_plain_error("The object is in an invalid state as the parent constructor was not called");
}

Outer *outer_of(Object *self)
{
    Outer *outer = NATIVE_STATE(Outer, self);
    if (LIKELY(outer->is_constructed))
        return outer;
    throw_invalid_state();
    return NULL;
}

Outer *outer_construct(Object *self, Object *inner)
{
    Outer *outer = NATIVE_STATE(Outer, self);
    Iterator *cursor = inner && !outer->is_constructed ? iterator_open(inner, false) : NULL;
    if (outer->is_constructed)
        throw_error(class_BadMethodCallException(),
                    "%s::getIterator() must be called exactly once per instance",
                    running_function()->scope->name->data);
    if (exception_pending()) {
        if (cursor)
            iterator_close(cursor);
        return NULL;
    }
    *outer = (Outer){true, inner ? value_object(object_retain(inner)) : value_undef(), cursor};
    return outer;
}

static void forget_element(Outer *outer)
{
    place_replace(&outer->current, value_undef());
    place_replace(&outer->key, value_undef());
    if (outer->text.type != TYPE_UNDEF || outer->children.type != TYPE_UNDEF) {
        place_replace(&outer->text, value_undef());
        place_replace(&outer->children, value_undef());
    }
}

void outer_rewind(Outer *outer)
{
    forget_element(outer);
    outer->position = 0;
    if (outer->cursor)
        cursor_rewind(outer->cursor);
}

static bool inner_is_valid(const Outer *outer)
{
    return outer->cursor && cursor_valid(outer->cursor);
}

static bool copy_element(Outer *outer)
{
    forget_element(outer);
    if (outer->cursor)
        place_replace(&outer->current, cursor_current(outer->cursor));
    if (outer->cursor)
        place_replace(&outer->key, cursor_key(outer->cursor, outer->position));
    return !exception_pending();
}

bool outer_fetch(Outer *outer)
{
    forget_element(outer);
    return inner_is_valid(outer) && copy_element(outer);
}

void outer_advance(Outer *outer)
{
    if (outer->cursor)
        cursor_next(outer->cursor);
    outer->position++;
}

static void step(Outer *outer)
{
    forget_element(outer);
    outer_advance(outer);
}

Value outer_wrap_children(Object *self, Value *args, uint32_t argc)
{
    const Outer *outer = outer_of(self);
    args[0] = outer ? call_by_name(outer->inner.object, SPAN("getChildren")) : value_thrown();
    Value wrapped = construct_value(object_class(self), args, argc);
    value_release(args[0]);
    return wrapped;
}

Value iterator_from_aggregate(Object *aggregate, const Class *cls)
{
    Value iterator = object_call(aggregate, cls->special[METHOD_GET_ITERATOR], NULL, 0);
    if (value_is_thrown(iterator) || (iterator.type == TYPE_OBJECT && value_is_iterable(iterator)))
        return iterator;
    value_release(iterator);
    return throw_error(class_LogicException(),
                       "%s::getIterator() must return an object that implements Traversable",
                       cls->name->data);
}

/* IteratorIterator */

Value php_IteratorIterator___construct(Object *self, Object *iterator, String *class_name)
{
    const Class *cls = object_class(iterator);
    if (!(cls->flags & CLASS_ITERATOR) && class_name) {
        cls = class_lookup_string(class_name, LOOKUP_AUTOLOAD);
        if (!cls || !object_is_a(iterator, cls) || !(cls->flags & CLASS_TRAVERSABLE) ||
            cls->flags & CLASS_INTERFACE)
            return throw_error(
                class_LogicException(),
                "Class to downcast to not found or not base class of %s or does not implement Traversable",
                object_class(iterator)->name->data);
    }
    bool is_aggregate = !(cls->flags & CLASS_ITERATOR) && cls->special[METHOD_GET_ITERATOR];
    Value inner =
        is_aggregate ? iterator_from_aggregate(iterator, cls) : value_object(object_retain(iterator));
    if (!value_is_thrown(inner))
        outer_construct(self, inner.object);
    value_release(inner);
    return value_null();
}

Value php_IteratorIterator_getInnerIterator(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_copy_or_null(outer->inner) : value_thrown();
}

Value php_IteratorIterator_rewind(Object *self)
{
    Outer *outer = outer_of(self);
    if (outer) {
        outer_rewind(outer);
        outer_fetch(outer);
    }
    return value_null();
}

Value php_IteratorIterator_valid(Object *self)
{
    const Outer *outer = outer_of(self);
    return value_bool(outer && outer->current.type != TYPE_UNDEF);
}

Value php_IteratorIterator_key(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_copy_or_null(outer->key) : value_thrown();
}

Value php_IteratorIterator_current(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_copy_or_null(outer->current) : value_thrown();
}

Value php_IteratorIterator_next(Object *self)
{
    Outer *outer = outer_of(self);
    if (outer) {
        step(outer);
        outer_fetch(outer);
    }
    return value_null();
}

/* Filters */

static Value find_accepted(Object *self, void (*first_move)(Outer *outer))
{
    Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    if (!outer->accept)
        outer->accept = class_find_method(object_class(self), SPAN("accept"));
    for (first_move(outer); outer_fetch(outer); cursor_next(outer->cursor)) {
        if (is_true_result(object_call(self, outer->accept, NULL, 0)) || !request_poll() ||
            exception_pending())
            return value_null();
    }
    forget_element(outer);
    return value_null();
}

Value php_FilterIterator_rewind(Object *self)
{
    return find_accepted(self, outer_rewind);
}

Value php_FilterIterator_next(Object *self)
{
    return find_accepted(self, step);
}

Value php_CallbackFilterIterator___construct(Object *self, Object *iterator, const Callable *callback)
{
    Outer *outer = outer_construct(self, iterator);
    if (outer)
        outer->callback = callable_copy(callback);
    return value_null();
}

Value php_CallbackFilterIterator_accept(Object *self)
{
    const Outer *outer = outer_of(self);
    if (!outer || outer->key.type == TYPE_UNDEF || outer->current.type == TYPE_UNDEF)
        return value_bool(false);
    if (!outer->callback.func)
        return throw_invalid_state();
    Value args[] = {outer->current, outer->key, outer->inner};
    return callable_call_borrowed(&outer->callback, args, COUNT_OF(args));
}

Value php_RecursiveCallbackFilterIterator_getChildren(Object *self)
{
    Value args[] = {value_undef(), value_copy_or_null(NATIVE_STATE(Outer, self)->callback.source)};
    Value children = outer_wrap_children(self, args, COUNT_OF(args));
    value_release(args[1]);
    return children;
}

Value php_RecursiveFilterIterator_hasChildren(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? call_by_name(outer->inner.object, SPAN("hasChildren")) : value_thrown();
}

Value php_RecursiveFilterIterator_getChildren(Object *self)
{
    Value children;
    return outer_wrap_children(self, &children, 1);
}

/* LimitIterator */

Value php_LimitIterator___construct(Object *self, Object *iterator, int64_t offset, int64_t limit)
{
    if (offset < 0)
        return throw_negative_argument(2);
    if (limit < -1)
        return throw_argument_value_error(3, "must be greater than or equal to -1");
    Outer *outer = outer_construct(self, iterator);
    if (outer) {
        outer->offset = offset;
        outer->limit = limit;
    }
    return value_null();
}

static bool is_within_limit(const Outer *outer, int64_t position)
{
    return outer->limit == -1 || position - outer->offset < outer->limit;
}

Value php_LimitIterator_seek(Object *self, int64_t position)
{
    Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    forget_element(outer);
    if (position < outer->offset)
        return throw_error(class_OutOfBoundsException(),
                           "Cannot seek to %" PRId64 " which is below the offset %" PRId64, position,
                           outer->offset);
    if (!is_within_limit(outer, position))
        return throw_error(class_OutOfBoundsException(),
                           "Cannot seek to %" PRId64 " which is behind offset %" PRId64
                           " plus count %" PRId64,
                           position, outer->offset, outer->limit);
    if (position != outer->position && object_is_a(outer->inner.object, class_SeekableIterator())) {
        Value argument = value_int(position);
        value_release(object_call_named(outer->inner.object, SPAN("seek"), &argument, 1));
        outer->position = exception_pending() ? outer->position : position;
        if (inner_is_valid(outer))
            copy_element(outer);
        return value_int(outer->position);
    }
    if (position < outer->position)
        outer_rewind(outer);
    while (outer->position < position && inner_is_valid(outer) && request_poll())
        step(outer);
    if (inner_is_valid(outer))
        outer_fetch(outer);
    return value_int(outer->position);
}

Value php_LimitIterator_rewind(Object *self)
{
    Outer *outer = outer_of(self);
    if (outer)
        outer_rewind(outer);
    if (!exception_pending())
        php_LimitIterator_seek(self, NATIVE_STATE(Outer, self)->offset);
    return value_null();
}

Value php_LimitIterator_valid(Object *self)
{
    const Outer *outer = outer_of(self);
    return value_bool(outer && is_within_limit(outer, outer->position) && outer->current.type != TYPE_UNDEF);
}

Value php_LimitIterator_next(Object *self)
{
    Outer *outer = outer_of(self);
    if (outer)
        step(outer);
    if (outer && is_within_limit(outer, outer->position))
        outer_fetch(outer);
    return value_null();
}

Value php_LimitIterator_getPosition(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer ? value_int(outer->position) : value_thrown();
}

/* InfiniteIterator */

Value php_InfiniteIterator___construct(Object *self, Object *iterator)
{
    outer_construct(self, iterator);
    return value_null();
}

Value php_InfiniteIterator_next(Object *self)
{
    Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    step(outer);
    if (!outer_fetch(outer)) {
        outer_rewind(outer);
        outer_fetch(outer);
    }
    return value_null();
}

/* NoRewindIterator, which keeps no copy */

Value php_NoRewindIterator_rewind(Object *self)
{
    return value_null();
}

Value php_NoRewindIterator_valid(Object *self)
{
    const Outer *outer = outer_of(self);
    return value_bool(outer && inner_is_valid(outer));
}

Value php_NoRewindIterator_key(Object *self)
{
    const Outer *outer = outer_of(self);
    return outer && outer->cursor->ops->key ? cursor_key(outer->cursor, 0) : value_null();
}

Value php_NoRewindIterator_current(Object *self)
{
    const Outer *outer = outer_of(self);
    if (!outer)
        return value_thrown();
    /* A current() written in PHP is asked once per element, and the cursor holds its answer. */
    const Iterator *cursor = outer->cursor;
    bool is_held = cursor->ops == &user_iterator_ops && cursor->held.type != TYPE_UNDEF &&
                   special_override(cursor->subject, METHOD_CURRENT);
    return is_held ? value_copy_deref(cursor->held) : cursor_current(outer->cursor);
}

Value php_NoRewindIterator_next(Object *self)
{
    const Outer *outer = outer_of(self);
    if (outer)
        cursor_next(outer->cursor);
    return value_null();
}

/* AppendIterator */

Value php_AppendIterator___construct(Object *self)
{
    Outer *outer = outer_construct(self, NULL);
    if (outer) {
        Object *list = object_new(class_ArrayIterator());
        outer->appended = iterator_open(list, false);
        object_release(list);
    }
    return value_null();
}

static Outer *appender_of(Object *self)
{
    Outer *outer = NATIVE_STATE(Outer, self);
    if (outer->is_constructed && outer->appended)
        return outer;
    throw_invalid_state();
    return NULL;
}

/* Makes the list's current iterator the inner one, rewound; false if there is none. */
static bool enter_appended(Outer *outer)
{
    forget_element(outer);
    Iterator *old = outer->cursor;
    outer->cursor = NULL;
    if (old)
        iterator_close(old);
    Value next = cursor_valid(outer->appended) ? cursor_current(outer->appended) : value_undef();
    if (next.type != TYPE_OBJECT || !value_is_iterable(next)) {
        value_release(next);
        next = value_undef();
    }
    place_replace(&outer->inner, next);
    if (outer->inner.type == TYPE_OBJECT && !outer->cursor)
        outer->cursor = iterator_open(outer->inner.object, false);
    outer_rewind(outer);
    return outer->cursor;
}

static void fetch_appended(Outer *outer)
{
    while (!inner_is_valid(outer)) {
        cursor_next(outer->appended);
        if (exception_pending() || !enter_appended(outer))
            return;
    }
    copy_element(outer);
}

Value php_AppendIterator_append(Object *self, Object *iterator)
{
    Outer *outer = appender_of(self);
    if (!outer)
        return value_thrown();
    bool had_ended = cursor_valid(outer->appended) && !inner_is_valid(outer);
    php_ArrayObject_append(outer->appended->subject, value_object(iterator));
    if (had_ended)
        cursor_next(outer->appended);
    if (inner_is_valid(outer))
        return value_null();
    if (!cursor_valid(outer->appended))
        cursor_rewind(outer->appended);
    while (enter_appended(outer) && outer->inner.object != iterator && !exception_pending())
        cursor_next(outer->appended);
    fetch_appended(outer);
    return value_null();
}

Value php_AppendIterator_rewind(Object *self)
{
    Outer *outer = appender_of(self);
    if (outer)
        cursor_rewind(outer->appended);
    if (outer && enter_appended(outer))
        fetch_appended(outer);
    return value_null();
}

Value php_AppendIterator_current(Object *self)
{
    Outer *outer = appender_of(self);
    return outer && outer_fetch(outer) ? value_copy_or_null(outer->current) : value_null();
}

Value php_AppendIterator_next(Object *self)
{
    Outer *outer = appender_of(self);
    if (outer && inner_is_valid(outer))
        step(outer);
    if (outer)
        fetch_appended(outer);
    return value_null();
}

Value php_AppendIterator_getIteratorIndex(Object *self)
{
    const Outer *outer = appender_of(self);
    return outer ? cursor_key(outer->appended, 0) : value_thrown();
}

Value php_AppendIterator_getArrayIterator(Object *self)
{
    const Outer *outer = appender_of(self);
    return outer ? value_object(object_retain(outer->appended->subject)) : value_thrown();
}

/* EmptyIterator */

Value php_EmptyIterator_current(Object *self)
{
    return throw_error(class_BadMethodCallException(), "Accessing the value of an EmptyIterator");
}

Value php_EmptyIterator_key(Object *self)
{
    return throw_error(class_BadMethodCallException(), "Accessing the key of an EmptyIterator");
}

Value php_EmptyIterator_next(Object *self)
{
    return value_null();
}

Value php_EmptyIterator_valid(Object *self)
{
    return value_bool(false);
}
