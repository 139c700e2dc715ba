/*
 * Suspending and resuming generators.
 *
 * `yield from` makes chains, and resuming the outermost generator runs the innermost. So that this
 * does not cost a walk down a deep chain for each element, the generator that is resumed remembers
 * its chain as a stack. Several may share an inner generator and move it on behind each other's
 * backs, but a generator only gets past its `yield from` once its delegate has finished. So what
 * is stale in a stack is always finished generators at its top, which are popped before each use.
 */
#include "vm/interp/generator/state.h"

#include "vm/interp/exec/operands.h"
#include "vm/interp/generator/generator.stub.h"
#include "vm/interp/observers.h"
#include "vm/interp/run/activation.h"
#include "vm/object/instance/ids.h"
#include "vm/object/instance/internal.h"

static size_t block_size(const FuncDecl *decl)
{
    return sizeof(Generator *) + frame_size(decl);
}

/* The instructions */

ExecResult exec_new_generator(Func *func, const Insn *pc, Value *slots)
{
    const FuncDecl *decl = func->decl;
    Object *object = object_allocate(class_Generator());
    Generator *generator = generator_of(object);
    Generator **block = heap_alloc(block_size(decl));
    *block = generator;
    Frame *frame = generator->frame = (Frame *)(block + 1);
    *frame = (Frame){.func = func, .pc = pc + 2};
    generator->func = func;
    generator->last_integer_key = -1;
    generator->sent = value_null();
    if (slots[SLOT_CONTEXT].type == TYPE_OBJECT)
        generator->context = object_retain(slots[SLOT_CONTEXT].object);
    if (decl->flags & FUNC_CLOSURE)
        generator->closure = object_retain((Object *)slots[decl->closure_slot].pointer);

    for (Slot slot = 0; slot < decl->slot_count; slot++)
        value_store(&frame->slots[slot], slot < decl->first_temp ? value_load(&slots[slot]) : value_undef());
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++)
        slots[slot].type = TYPE_UNDEF;
    slots[SLOT_ARGUMENTS] = value_int(0);
    value_store(value_at(slots, pc->a), value_object(object));
    return EXEC_NEXT;
}

ALWAYS_INLINE bool is_unset(const Func *func, Value *slots, Operand operand)
{
    return operand_is_present(operand) && operand_at(func, slots, operand)->type == TYPE_UNDEF;
}

ExecResult exec_yield(Func *func, const Insn *pc, Value *slots)
{
    Generator *generator = generator_of_frame(frame_of_slots(slots));
    if (UNLIKELY(generator->is_closing)) {
        throw_plain_error("Cannot yield from finally in a force-closed generator");
        operand_drop(slots, pc->c);
        operand_drop(slots, pc->b);
        return EXEC_THROWN;
    }
    if (UNLIKELY(is_unset(func, slots, pc->b) || is_unset(func, slots, pc->c))) {
        place_replace(&generator->value, value_null()); /* these go before the warning */
        place_replace(&generator->key, value_null());
    }
    Value value = value_null();
    if (operand_is_present(pc->b))
        value = pc->b & OPERAND_CONSUMED ? operand_take_raw(func, slots, pc->b)
                                         : operand_take(func, slots, pc->b);
    Value key = operand_take_optional(func, slots, pc->c);
    if (key.type == TYPE_UNDEF) {
        generator->last_integer_key = (int64_t)((uint64_t)generator->last_integer_key + 1);
        key = value_int(generator->last_integer_key);
    } else if (key.type == TYPE_INT) {
        generator->last_integer_key = MAX(generator->last_integer_key, key.integer);
    }
    Value old_value = value_load(&generator->value), old_key = value_load(&generator->key);
    value_store(&generator->value, value);
    value_store(&generator->key, key);
    value_release(old_value);
    value_release(old_key);
    generator->resumption = exception_pending() ? NULL : &func->entry_points[pc->a];
    return exec_status();
}

static bool is_generator(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object) == class_Generator();
}

static bool leads_to(const Generator *from, const Generator *to)
{
    while (from != to && to->is_delegate && is_generator(from->delegate))
        from = generator_of(from->delegate.object);
    return from == to;
}

static void delegate_to_generator(Generator *generator, Object *object)
{
    Generator *inner = generator_of(object);
    if (inner->result.type != TYPE_UNDEF)
        place_replace(&generator->sent, value_copy_deref(inner->result));
    else if (!inner->frame)
        throw_plain_error(
            "Generator passed to yield from was aborted without proper return and is unable to continue");
    else if (leads_to(inner, generator))
        throw_plain_error("Impossible to yield from the Generator being currently run");
    else
        generator->delegate = value_object(object_retain(object));
    generator->is_joining = generator->delegate.type == TYPE_OBJECT;
    inner->is_delegate = true;
}

static void delegate_to(Generator *generator, Value source)
{
    if (generator->is_closing) {
        throw_plain_error("Cannot use \"yield from\" in a force-closed generator");
    } else if (source.type == TYPE_ARRAY) {
        generator->delegate = value_retain(source);
        generator->delegate_position = 0;
    } else if (is_generator(source)) {
        delegate_to_generator(generator, source.object);
    } else if (!value_is_iterable(source)) {
        throw_plain_error("Can use \"yield from\" only with arrays and Traversables");
    } else {
        Iterator *iterator = iterator_open(source.object, false);
        if (iterator)
            generator->delegate = value_object(iterator_object(iterator));
    }
}

ExecResult exec_yield_from(Func *func, const Insn *pc, Value *slots)
{
    Generator *generator = generator_of_frame(frame_of_slots(slots));
    Value source = operand_take(func, slots, pc->b);
    if (!exception_pending())
        delegate_to(generator, source);
    value_release(source);
    if (exception_pending())
        place_replace(&generator->delegate, value_undef());
    return exec_status();
}

ExecResult exec_resume(Func *func, const Insn *pc, Value *slots)
{
    Generator *generator = generator_of_frame(frame_of_slots(slots));
    Value sent = value_load(&generator->sent);
    generator->sent.type = TYPE_NULL;
    return put_result(func, slots, pc->a, sent);
}

/* Running one generator */

void generator_close(Generator *generator)
{
    Frame *frame = generator->frame;
    if (!frame)
        return;
    generator->frame = NULL;
    generator->resumption = NULL;
    place_replace(&generator->delegate, value_undef());
    if (frame->variables) /* unlike at a function's return, PHP frees these before the locals */
        variables_free(frame->variables);
    frame->variables = NULL;
    frame_empty(frame);
    Object *context = generator->context;
    generator->context = NULL;
    if (context)
        object_release(context);
    frame_release_temporaries(frame, frame->func->decl->first_temp);
    heap_free((Generator **)frame - 1, block_size(generator->func->decl));
}

void generator_stop_delegating(Generator *generator)
{
    Array *chain = generator->chain;
    generator->chain = NULL;
    array_release_nullable(chain);
    place_replace(&generator->delegate, value_undef());
}

static bool has_started(const Frame *frame)
{
    return frame->pc->opcode == OP_RESUME;
}

ALWAYS_INLINE void begin_running(Generator *generator, Generator *driver, void *native_frame)
{
    generator->is_running = true;
    generator->resumption = NULL;
    generator->driver = driver;
    frame_link(generator->frame, native_frame);
}

ALWAYS_INLINE void finish_running(Generator *generator, FrameStatus status)
{
    Frame *frame = generator->frame;
    Value result = frame_proceed(frame, status);
    request->frame = frame->caller;
    generator->is_running = false;
    if (LIKELY(result.type == TYPE_UNDEF))
        return;
    if (!value_is_thrown(result))
        generator->result = value_unbox(result);
    object_skip_destructor(OBJECT_OF_STATE(generator)); /* nothing is left to unwind */
    generator_close(generator);
}

/* A pending exception is thrown where it is suspended. */
ALWAYS_INLINE void run_unobserved(Generator *generator, Generator *driver)
{
    Frame *frame = generator->frame;
    uint32_t entry = has_started(frame) ? frame->pc[-1].a : frame->pc[-2].b;
    begin_running(generator, driver, __builtin_frame_address(0));
    finish_running(generator,
                   !exception_pending() && request_poll() ? offer_to_jit(frame, entry) : FRAME_THROWS);
}

static COLD void run_observed(Generator *generator, Generator *driver)
{
    generator->is_running = true; /* so that a hook cannot resume it */
    generator->driver = driver;
    Value self = generator->context ? value_object(generator->context) : value_null();
    void *call = observer_hooks.begin(generator->func, self, NULL, 0, true);
    run_unobserved(generator, driver);
    generator->resumption = NULL; /* which would let the next step bypass this */
    if (exception_pending())
        observer_hooks.end(call, ENDED_BY_THROW, value_null());
    else if (!generator->frame)
        observer_hooks.end(call, ENDED_BY_RETURN, generator->result);
    else
        observer_hooks.end(call, ENDED_BY_YIELD,
                           generator->delegate.type == TYPE_UNDEF ? generator->value : value_null());
}

ALWAYS_INLINE void run(Generator *generator, Generator *driver)
{
    if (func_is_observed(generator->func) && observer_hooks.begin)
        run_observed(generator, driver);
    else
        run_unobserved(generator, driver);
}

/* The unwinder of the generator that is being destroyed. */
typedef struct Closing {
    const Object *unwinder;
    bool has_run_finally;
} Closing;

static RequestState closing_state = {.size = sizeof(Closing)};

void generator_note_finally_ran(const Object *unwinder)
{
    Closing *closing = request_state(&closing_state);
    closing->has_run_finally |= closing->unwinder == unwinder;
}

bool generator_unwinder_is_spent(const Object *unwinder)
{
    const Closing *closing = request_state(&closing_state);
    return closing->unwinder == unwinder && closing->has_run_finally && exception_is_graceful_exit(unwinder);
}

/* Whether anything but catch clauses, which start by testing the class, waits around the frame's position. */
static bool has_cleanup(const Frame *frame)
{
    const FuncDecl *decl = frame->func->decl;
    uint32_t position = (uint32_t)(frame->pc - decl->code);
    for (const Handler *handler = decl->handlers; handler < decl->handlers + decl->handler_count; handler++) {
        if (position >= handler->start && position < handler->end &&
            decl->code[handler->target].opcode != OP_INSTANCE_OF)
            return true;
    }
    return false;
}

bool generator_has_finally_blocks(const Generator *generator)
{
    return generator->frame && has_started(generator->frame) && has_cleanup(generator->frame);
}

void generator_run_finally_blocks(Generator *generator)
{
    if (!generator_has_finally_blocks(generator))
        return;
    Object *saved = exception_take();
    if (!saved || !exception_is_exit(saved)) {
        generator->is_closing = true;
        throw_graceful_exit();
        object_give_up_id(request->exception); /* PHP needs no object for this */
        Closing *closing = request_state(&closing_state), outer = *closing;
        *closing = (Closing){request->exception};
        run(generator, generator);
        *closing = outer;
        if (exception_pending() && exception_is_graceful_exit(request->exception))
            exception_clear();
    }
    exception_restore(saved);
}

/* Chains */

static Generator *chain_at(const Array *chain, uint32_t index)
{
    return generator_of(array_list_values(chain)[index].object);
}

static Generator *chain_top(Generator *generator)
{
    const Array *chain = generator->chain;
    return chain && array_count(chain) ? chain_at(chain, array_count(chain) - 1) : generator;
}

bool generator_is_busy(Generator *generator)
{
    const Generator *top = chain_top(generator);
    return generator->is_running || (top->is_running && top->driver == generator);
}

/* The last generator in the chain that has not finished. Runs no PHP code but destructors. */
static Generator *innermost_of(Generator *generator)
{
    for (;;) {
        Generator *top = chain_top(generator);
        if (top != generator && !top->frame) {
            value_release(array_pop(&generator->chain));
        } else if (is_generator(top->delegate) && generator_of(top->delegate.object)->frame) {
            if (!generator->chain)
                generator->chain = array_empty();
            array_append(&generator->chain, value_retain(top->delegate));
        } else {
            return top;
        }
    }
}

/*
 * Ends the `yield from` of a generator that has finished. False if that was aborted. It counts as running
 * meanwhile, so that the destructors of what it lets go cannot move it on.
 */
static bool take_delegate_result(Generator *generator, Generator *driver)
{
    Object *delegate = generator->delegate.object;
    const Generator *inner = generator_of(delegate);
    bool has_returned = inner->result.type != TYPE_UNDEF;
    generator->delegate = value_undef();
    generator->is_running = true;
    generator->driver = driver;
    if (has_returned) {
        place_replace(&generator->sent, value_retain(inner->result));
        if (inner->value.type != TYPE_UNDEF)
            place_replace(&generator->value, value_retain(inner->value));
    } else if (!exception_pending()) {
        Frame *frame = generator->frame;
        frame_link(frame, __builtin_frame_address(0));
        throw_error(class_ClosedGeneratorException(),
                    "Generator yielded from aborted, no return value available");
        request->frame = frame->caller;
    }
    object_release(delegate);
    generator->is_running = false;
    return has_returned;
}

Generator *generator_current(Generator *generator)
{
    if (LIKELY(generator->delegate.type != TYPE_OBJECT))
        return generator;
    Generator *innermost = chain_top(generator);
    if (LIKELY(innermost->frame && innermost->delegate.type != TYPE_OBJECT))
        return innermost;
    innermost = innermost_of(generator);
    if (!is_generator(innermost->delegate) || innermost->is_running)
        return innermost;
    if (!take_delegate_result(innermost, generator))
        generator_advance(generator);
    return innermost_of(generator);
}

static bool next_of_array(Generator *generator, Value *value, Value *key)
{
    const Array *array = generator->delegate.array;
    ArrayPosition position = array_seek(array, generator->delegate_position);
    if (position >= array_end(array))
        return false;
    generator->delegate_position = position + 1;
    *value = value_copy_deref(*array_value_at(array, position));
    *key = value_retain(key_value(array_key_at(array, position)));
    return true;
}

/*
 * Yields the next element of an array or iterator that it delegates to; at the end, stops delegating.
 * The iterator's methods, and destructors, are called from its frame, as far as a backtrace can tell.
 */
static bool yield_delegated(Generator *generator, Generator *driver)
{
    Frame *frame = generator->frame;
    generator->is_running = true;
    generator->driver = driver;
    frame_link(frame, __builtin_frame_address(0));
    Value value, key;
    place_replace(&generator->sent, value_null());
    bool has_element =
        !exception_pending() && (generator->delegate.type == TYPE_ARRAY
                                     ? next_of_array(generator, &value, &key)
                                     : iterator_step(iterator_of(generator->delegate.object), &value, &key));
    if (has_element) {
        place_replace(&generator->value, value);
        place_replace(&generator->key, key);
    } else {
        generator_stop_delegating(generator);
    }
    request->frame = frame->caller;
    generator->is_running = false;
    return has_element;
}

/* Of one that has just run: it has neither finished nor begun to delegate. */
static bool has_yielded(const Generator *generator)
{
    return generator->frame && generator->frame->pc[-1].opcode != OP_YIELD_FROM;
}

/* One turn for the innermost generator. True if the driver has a new value, or cannot get one. */
static bool advance_innermost(Generator *driver, Generator *generator)
{
    if (generator->is_running) {
        throw_plain_error("Cannot resume an already running generator");
        return true;
    }
    /* A generator that is joined after its start first offers the value that it is at. */
    if (driver->is_joining && generator->value.type != TYPE_UNDEF && !exception_pending())
        return true;
    if (is_generator(generator->delegate))
        take_delegate_result(generator, driver);
    else if (generator->delegate.type != TYPE_UNDEF && yield_delegated(generator, driver))
        return !exception_pending();
    if (generator->frame && !generator->is_running)
        run(generator, driver);
    return has_yielded(generator);
}

static NOINLINE void advance_chain(Generator *driver)
{
    for (bool is_done = false; !is_done && driver->frame;) {
        Generator *innermost = innermost_of(driver);
        Object *kept = object_retain(OBJECT_OF_STATE(innermost));
        is_done = advance_innermost(driver, innermost);
        bool innermost_is_alive = innermost->frame;
        object_release(kept);
        if (is_done || !innermost_is_alive)
            driver->is_joining = false;
    }
}

/* The generator that a step of this one simply runs, if nothing else has to happen first; or NULL. */
ALWAYS_INLINE Generator *ready_to_run(Generator *driver)
{
    Generator *next =
        LIKELY(driver->delegate.type == TYPE_UNDEF) || driver->is_joining ? driver : chain_top(driver);
    return next->frame && next->delegate.type == TYPE_UNDEF && !next->is_running ? next : NULL;
}

/*
 * When a delegate finishes, the destructors of its locals may move the chain on, which drops it. So whoever
 * runs it keeps a count, and ends with this. Gives the generator if it has yielded, and otherwise NULL.
 */
ALWAYS_INLINE const Generator *release_after_run(Generator *generator)
{
    const Generator *current = has_yielded(generator) ? generator : NULL;
    object_release(OBJECT_OF_STATE(generator));
    return current;
}

ALWAYS_INLINE const Generator *run_to_yield(Generator *generator, Generator *driver)
{
    object_retain(OBJECT_OF_STATE(generator));
    run(generator, driver);
    return release_after_run(generator);
}

void generator_advance(Generator *generator)
{
    Generator *next = ready_to_run(generator);
    generator->is_at_first_yield = false;
    if (UNLIKELY(!next || !run_to_yield(next, generator)))
        advance_chain(generator);
}

ALWAYS_INLINE bool give_current(Iterator *iterator, const Generator *current, Value *value, Value *key)
{
    iterator->index++;
    value_store(value, value_copy_or_null(value_load(&current->value)));
    if (key)
        value_store(key, value_copy_or_null(value_load(&current->key)));
    return true;
}

/* `current` is the generator that has just yielded; without one, the chain has yet to move on. */
static NOINLINE bool finish_step(Iterator *iterator, const Generator *current, Value *value, Value *key)
{
    Generator *driver = generator_of(iterator->subject);
    if (UNLIKELY(!current)) {
        advance_chain(driver);
        current = exception_pending() ? driver : generator_current(driver);
    }
    return driver->frame && !exception_pending() && give_current(iterator, current, value, key);
}

static bool is_last_owner(Value value)
{
    return value_is_counted(value) && value.counted->count == 1;
}

/* As yield_delegated, within an array and where no destructor can run. */
ALWAYS_INLINE bool try_next_of_array(Generator *generator)
{
    Value value, key;
    if (generator->delegate.type != TYPE_ARRAY || generator->is_running ||
        generator->sent.type != TYPE_NULL || is_last_owner(generator->value) ||
        is_last_owner(generator->key) || !next_of_array(generator, &value, &key))
        return false;
    place_replace(&generator->value, value);
    place_replace(&generator->key, key);
    return true;
}

static NOINLINE bool step_generally(Iterator *iterator, Value *value, Value *key)
{
    if (UNLIKELY(iterator->index < 0 || iterator->by_ref))
        return iterator_step(iterator, value, key);
    Generator *driver = generator_of(iterator->subject), *next = ready_to_run(driver);
    driver->is_at_first_yield = false;
    if (!next && !driver->is_joining && try_next_of_array(chain_top(driver)))
        return give_current(iterator, chain_top(driver), value, key);
    return finish_step(iterator, next ? run_to_yield(next, driver) : NULL, value, key);
}

static NOINLINE const Generator *finish_running_slowly(Generator *generator, FrameStatus status)
{
    object_retain(OBJECT_OF_STATE(generator));
    finish_running(generator, status);
    return release_after_run(generator);
}

bool generator_finish_step(Iterator *iterator, Value *value, Value *key, FrameStatus status)
{
    Generator *generator = generator_of(iterator->subject);
    frame_link(generator->frame, __builtin_frame_address(0));
    return finish_step(iterator, finish_running_slowly(generator, status), value, key);
}

/* Nearly every step goes from one yield to the next within an optimized region, which polls by itself. */
bool generator_iterator_step(Iterator *iterator, Value *value, Value *key)
{
    Generator *driver = generator_of(iterator->subject);
    Generator *generator = LIKELY(driver->resumption) || driver->is_joining ? driver : chain_top(driver);
    const EntryPoint *point = generator->resumption;
    const void *code = point && point->is_optimized ? point->code : NULL;
    if (UNLIKELY(!code || iterator->index < 0 || iterator->by_ref))
        return step_generally(iterator, value, key);
    Frame *frame = generator->frame;
    driver->is_at_first_yield = false;
    begin_running(generator, driver, __builtin_frame_address(0));
    frame->pc = NULL;
    FrameStatus status =
        (FrameStatus)jit_hooks.enter((uintptr_t)frame, point->offset, 0, 0, request, code).type;
    if (UNLIKELY(status != FRAME_SUSPENDED || !generator->resumption))
        return finish_step(iterator, finish_running_slowly(generator, status), value, key);
    request->frame = generator->frame->caller;
    generator->is_running = false;
    return give_current(iterator, generator, value, key);
}

/* Backtraces */

static bool visit_suspended(const Generator *generator, FrameVisitor *visit, void *data)
{
    if (!generator->frame || !generator->frame->pc)
        return true;
    FrameView view = view_of_frame(generator->frame);
    return visit(&view, data);
}

/* Shows the driver's chain from its top outwards, all but `left_out`. */
static bool visit_chain(const Generator *driver, const Generator *left_out, FrameVisitor *visit, void *data)
{
    for (uint32_t i = driver->chain ? array_count(driver->chain) : 0; i--;) {
        const Generator *link = chain_at(driver->chain, i);
        if (link != left_out && !visit_suspended(link, visit, data))
            return false;
    }
    return visit_suspended(driver, visit, data);
}

/* Until its NEW_GENERATOR, a generator function runs in an ordinary frame. */
static bool is_in_body(const FrameView *view)
{
    for (const Insn *pc = view->func->decl->code; pc + 1 < view->pc; pc++) {
        if (pc->opcode == OP_NEW_GENERATOR)
            return true;
    }
    return false;
}

bool generator_visit_delegators(const FrameView *view, FrameVisitor *visit, void *data)
{
    if (!view->frame || !is_in_body(view))
        return true;
    const Generator *generator = generator_of_frame(view->frame);
    return !generator->is_running || generator->driver == generator ||
           visit_chain(generator->driver, generator, visit, data);
}

static void walk_chain(void *generator, FrameVisitor *visit, void *data)
{
    innermost_of(generator);
    visit_chain(generator, NULL, visit, data);
}

Array *generator_backtrace(Object *generator, BacktraceOptions options)
{
    return backtrace_of_frames(walk_chain, generator_of(generator), options);
}

Object *generator_innermost(Object *generator)
{
    return OBJECT_OF_STATE(innermost_of(generator_of(generator)));
}
