/* The class Generator: its methods, its iterator and its end. */
#include "vm/interp/generator/generator.stub.h"

#include "vm/interp/call.h"
#include "vm/interp/exec/operands.h"
#include "vm/interp/frames/internal.h"
#include "vm/interp/generator/state.h"

Frame *generator_frame(Object *generator)
{
    return generator_of(generator)->frame;
}

Func *generator_function(Object *generator)
{
    return generator_of(generator)->func;
}

/* The generator, after running it to its first yield if it has not been there. */
static Generator *started(Object *object)
{
    Generator *generator = generator_of(object);
    if (UNLIKELY(generator->value.type == TYPE_UNDEF) && generator->frame &&
        generator->delegate.type == TYPE_UNDEF) {
        generator_advance(generator);
        generator->is_at_first_yield = true;
    }
    return generator;
}

static Value current_value(Generator *generator)
{
    if (exception_pending())
        return value_thrown();
    const Generator *current = generator_current(generator);
    return generator->frame ? value_copy_or_null(value_load(&current->value)) : value_null();
}

Value php_Generator_rewind(Object *self)
{
    if (!started(self)->is_at_first_yield && !exception_pending())
        return throw_exception("Cannot rewind a generator that was already run");
    return value_null();
}

Value php_Generator_valid(Object *self)
{
    Generator *generator = started(self);
    if (!exception_pending())
        generator_current(generator);
    return value_bool(generator->frame != NULL);
}

Value php_Generator_current(Object *self)
{
    return current_value(started(self));
}

Value php_Generator_key(Object *self)
{
    Generator *generator = started(self);
    if (exception_pending())
        return value_thrown();
    const Generator *current = generator_current(generator);
    return generator->frame ? value_copy_or_null(current->key) : value_null();
}

Value php_Generator_next(Object *self)
{
    Generator *generator = started(self);
    if (!exception_pending())
        generator_advance(generator);
    return value_null();
}

Value php_Generator_send(Object *self, Value value)
{
    Generator *generator = started(self);
    Generator *receiver = exception_pending() ? NULL : generator_current(generator);
    if (exception_pending() || !generator->frame)
        return value_null();
    if (!receiver->is_running)
        place_replace(&receiver->sent, value_retain(value));
    generator_advance(generator);
    return current_value(generator);
}

Value php_Generator_throw(Object *self, Object *exception)
{
    Generator *generator = started(self);
    throw_object(object_retain(exception));
    generator_advance(generator);
    return current_value(generator);
}

Value php_Generator_getReturn(Object *self)
{
    const Generator *generator = started(self);
    if (generator->result.type == TYPE_UNDEF && !exception_pending())
        return throw_exception("Cannot get return value of a generator that hasn't returned");
    return value_copy_or_null(generator->result);
}

Value php_Generator___debugInfo(Object *self)
{
    Array *info = array_empty();
    const Func *func = generator_of(self)->func;
    bool is_method = func->scope && !(func->decl->flags & FUNC_CLOSURE);
    String *name =
        is_method ? string_concat_spans(string_span(func->scope->name), SPAN("::"), string_span(func->name))
                  : string_retain(func->name);
    array_set_field(&info, "function", value_string(name));
    return value_array(info);
}

/* Iteration */

static void iterate_rewind(Iterator *iterator)
{
    php_Generator_rewind(iterator->subject);
}

static bool iterate_valid(Iterator *iterator)
{
    return php_Generator_valid(iterator->subject).integer;
}

static Value iterate_current(Iterator *iterator)
{
    Generator *generator = started(iterator->subject);
    if (!iterator->by_ref || exception_pending())
        return current_value(generator);
    return value_retain(value_ref(place_box(&generator_current(generator)->value)));
}

static Value iterate_key(Iterator *iterator)
{
    return php_Generator_key(iterator->subject);
}

static void iterate_next(Iterator *iterator)
{
    php_Generator_next(iterator->subject);
}

const IteratorOps generator_iterator_ops = {iterate_rewind, iterate_valid, iterate_current, iterate_key,
                                            iterate_next};

static bool open_iterator(Object *object, Iterator *iterator, bool by_ref)
{
    const Generator *generator = generator_of(object);
    if (!generator->frame)
        throw_exception("Cannot traverse an already closed generator");
    else if (by_ref && !(generator->func->decl->flags & FUNC_RETURNS_REF))
        throw_exception(
            "You can only iterate a generator by-reference if it declared that it yields by-reference");
    else
        iterator->ops = &generator_iterator_ops;
    return iterator->ops != NULL;
}

/* The end */

static void unwind(Generator *generator)
{
    generator_stop_delegating(generator);
    if (generator_is_busy(generator)) /* a destructor has resumed it in a fiber */
        return;
    generator_run_finally_blocks(generator);
    generator_close(generator);
}

/*
 * One that is running lies in a suspended fiber, which unwinds it when it is destroyed itself. Generators can
 * own one another to any depth, so a deep one leaves what it can to free_generator, which needs little stack.
 */
static void destruct_generator(Object *object)
{
    Generator *generator = generator_of(object);
    if (generator_is_busy(generator)) {
        generator->is_closing = true;
    } else if (objects_enter_freeing()) {
        unwind(generator);
        objects_leave_freeing();
    } else if (generator_has_finally_blocks(generator) && request_check_stack()) {
        unwind(generator);
    }
}

static void free_generator(Object *object)
{
    Generator *generator = generator_of(object);
    generator_stop_delegating(generator);
    if (!generator->is_running)
        generator_close(generator);
    place_replace(&generator->value, value_undef());
    place_replace(&generator->key, value_undef());
    place_replace(&generator->sent, value_null());
    place_replace(&generator->result, value_undef());
    if (generator->closure)
        object_release(generator->closure);
}

static void visit_counted(const Value *values, size_t count, ChildVisitor *visit, void *data)
{
    for (size_t i = 0; i < count; i++) {
        if (value_is_counted(values[i]))
            visit(values[i], data);
    }
}

static Value nullable_object(Object *object)
{
    return object ? value_object(object) : value_null();
}

/* The slots of a running frame may be out of date, so what they hold counts as held from outside. */
static void generator_children(Object *object, ChildVisitor *visit, void *data)
{
    const Generator *generator = generator_of(object);
    const Value owned[] = {generator->value,
                           generator->key,
                           generator->sent,
                           generator->delegate,
                           generator->result,
                           nullable_object(generator->context),
                           nullable_object(generator->closure),
                           generator->chain ? value_array(generator->chain) : value_null()};
    visit_counted(owned, COUNT_OF(owned), visit, data);
    const Frame *frame = generator->frame;
    if (!frame || generator->is_running)
        return;
    visit_counted(frame->slots + SLOT_ARGUMENTS, frame->func->decl->slot_count - SLOT_ARGUMENTS, visit, data);
    if (frame->variables)
        variables_visit_children(frame->variables, visit, data);
}

const NativeClass native_Generator = {
    .size = sizeof(Generator),
    .free = free_generator,
    .destruct = destruct_generator,
    .children = generator_children,
    .refuses_new = "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
    .iterate = open_iterator,
};
