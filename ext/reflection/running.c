/* The reflectors of things that exist only at run time: generators, fibers and references. */
#include "ext/random/random.h"
#include "ext/reflection/reflector.h"
#include "vm/interp/fiber.h"
#include "vm/interp/generator.h"

Value php_ReflectionGenerator___construct(Object *self, Object *generator)
{
    reflector_set(self, (Reflected){.held = value_object(generator)}, NULL, NULL);
    return value_null();
}

/* NULL if it threw. */
static Object *generator_of(Object *self)
{
    Value held = reflected(self).held;
    return exception_pending() ? NULL : held.object;
}

/* NULL if it threw. */
static Frame *open_frame(Object *self)
{
    Frame *frame = generator_of(self) ? generator_frame(generator_of(self)) : NULL;
    if (!frame && !exception_pending())
        throw_reflection("Cannot fetch information from a closed Generator");
    return frame;
}

Value php_ReflectionGenerator_getExecutingLine(Object *self)
{
    const Frame *frame = open_frame(self);
    if (!frame)
        return value_thrown();
    const FuncDecl *decl = frame->func->decl;
    bool is_at_start = frame->pc[-1].opcode == OP_RETURN && frame->pc[-2].opcode == OP_NEW_GENERATOR;
    return value_int(is_at_start ? decl->first_line : decl->lines[frame->pc - decl->code]);
}

Value php_ReflectionGenerator_getExecutingFile(Object *self)
{
    return open_frame(self) ? value_string(open_frame(self)->func->decl->unit->path) : value_thrown();
}

Value php_ReflectionGenerator_getExecutingGenerator(Object *self)
{
    return open_frame(self) ? value_object(object_retain(generator_innermost(generator_of(self))))
                            : value_thrown();
}

Value php_ReflectionGenerator_isClosed(Object *self)
{
    return value_bool(generator_of(self) && !generator_frame(generator_of(self)));
}

Value php_ReflectionGenerator_getTrace(Object *self, int64_t options)
{
    return open_frame(self) ? value_array(generator_backtrace(generator_of(self), (BacktraceOptions)options))
                            : value_thrown();
}

Value php_ReflectionGenerator_getThis(Object *self)
{
    const Frame *frame = open_frame(self);
    return frame && frame->slots[SLOT_CONTEXT].type == TYPE_OBJECT ? value_retain(frame->slots[SLOT_CONTEXT])
                                                                   : value_null();
}

Value php_ReflectionGenerator_getFunction(Object *self)
{
    Object *generator = generator_of(self);
    if (!generator)
        return value_thrown();
    Func *func = generator_function(generator);
    Reflected function = {.cls = func->scope, .func = func};
    const Frame *frame = generator_frame(generator);
    if (func->decl->flags & FUNC_CLOSURE && frame)
        function.held = value_object((Object *)frame->slots[func->decl->closure_slot].pointer);
    return func->scope && !(func->decl->flags & FUNC_CLOSURE) ? reflect_method(function)
                                                              : reflect_function(function);
}

/* Fibers */

/* One that has started and not finished; NULL if it threw. */
static Object *live_fiber(Object *self)
{
    Value held = reflected(self).held;
    if (!exception_pending() &&
        (fiber_status(held.object) == FIBER_NEW || fiber_status(held.object) >= FIBER_RETURNED))
        throw_plain_error("Cannot fetch information from a fiber that has not been started or is terminated");
    return exception_pending() ? NULL : held.object;
}

static bool note_first_location(const FrameView *view, void *data)
{
    const FuncDecl *decl = view->func->decl;
    if (view->pc)
        *(SourceLocation *)data = (SourceLocation){decl->unit->path, decl->lines[view->pc - decl->code]};
    return !view->pc;
}

static SourceLocation fiber_location(Object *self)
{
    SourceLocation location = {0};
    Object *fiber = live_fiber(self);
    if (fiber)
        fiber_walk_frames(fiber, note_first_location, &location);
    return location;
}

Value php_ReflectionFiber_getFiber(Object *self)
{
    return value_retain(reflected(self).held);
}

Value php_ReflectionFiber_getExecutingFile(Object *self)
{
    SourceLocation location = fiber_location(self);
    return location.file ? value_string(location.file) : value_null();
}

Value php_ReflectionFiber_getExecutingLine(Object *self)
{
    SourceLocation location = fiber_location(self);
    return location.file ? value_int(location.line) : value_null();
}

Value php_ReflectionFiber_getCallable(Object *self)
{
    Value held = reflected(self).held;
    if (exception_pending())
        return value_thrown();
    if (fiber_callable(held.object).type == TYPE_UNDEF)
        return throw_plain_error("Cannot fetch the callable from a fiber that has terminated");
    return value_retain(fiber_callable(held.object));
}

Value php_ReflectionFiber_getTrace(Object *self, int64_t options)
{
    Object *fiber = live_fiber(self);
    return fiber ? value_array(fiber_backtrace(fiber, (BacktraceOptions)options)) : value_thrown();
}

/* References */

Value php_ReflectionReference___construct(Object *self)
{
    return throw_reflection("Cannot directly instantiate ReflectionReference. Use "
                            "ReflectionReference::fromArrayElement() instead");
}

Value php_ReflectionReference_fromArrayElement(Class *called, Array *array, Value key)
{
    const Value *element =
        key.type == TYPE_INT ? array_find_int(array, key.integer) : array_find_name(array, key.string);
    if (!element)
        return throw_reflection("Array key not found");
    if (element->type != TYPE_REF)
        return value_null();
    /* One that only the array holds is no reference any more, unless it leads back to the array. */
    Value inner = element->ref->value;
    if (element->ref->header.count == 1 && !(inner.type == TYPE_ARRAY && inner.array == array))
        return value_null();
    return reflector_new(class_ReflectionReference(), (Reflected){.held = *element}, NULL, NULL);
}

typedef struct ReferenceKey {
    bool is_chosen;
    uint64_t words[2];
} ReferenceKey;

static RequestState reference_key = {.size = sizeof(ReferenceKey)};

/* A Feistel network under a random key: distinct references get distinct ids that hide their addresses. */
Value php_ReflectionReference_getId(Object *self)
{
    enum { ID_LENGTH = 20, ROUNDS = 8 };
    Value held = NATIVE_STATE(Reflected, self)->held;
    if (held.type != TYPE_REF)
        return throw_reflection("Corrupted ReflectionReference object");
    ReferenceKey *key = request_state(&reference_key);
    if (!key->is_chosen && !random_fill_secure(key->words, sizeof(key->words)))
        return value_thrown();
    key->is_chosen = true;

    uint64_t id[3] = {(uintptr_t)held.ref};
    for (unsigned round = 0; round < ROUNDS; round++)
        id[(round + 1) % 2] ^=
            hash_combine(hash_combine(key->words[0] + round, id[round % 2]), key->words[1]);
    id[2] = hash_combine(id[0], id[1]);
    return value_from_span((Span){(const char *)id, ID_LENGTH});
}
