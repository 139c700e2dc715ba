/*
 * Fibers. Each runs on its own native stack, and only ever switches to the code that resumed it.
 * A value crosses in Fiber.transfer, and an exception by simply staying pending.
 */
#include "vm/interp/fiber.h"

#include "vm/interp/fiber/context.h"
#include "vm/interp/fiber/fiber.stub.h"
#include "vm/interp/frames/internal.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/shield.h"
#include "vm/request/ticks.h"

#include <errno.h>
#include <pthread.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

enum { SMALLEST_STACK_SETTING = 8192, FIRST_STACK_STEP = 256 * 1024 };

/* What the request holds for whichever side of a switch is running, while that side is not. */
typedef struct Side {
    Resumer walk;
    SavedContext *context;
    Frame *frame;
    Shield *shields;
    int32_t error_reporting;
    uint32_t destroy_depth, free_depth;
} Side;

typedef struct Fiber {
    Side inside, outside;
    FiberStatus status;
    bool is_closing;   /* it is being destroyed, and only its finally blocks run */
    bool is_abandoned; /* a fatal error has ended it, or is to when it is resumed */
    Callable callable;
    const NamedVarArgs *arguments; /* of start(), until the fiber has read them */
    Object *garbage;               /* in place of a callable: the object to destruct */
    Value transfer;
    Value result;
    Frame *base; /* beneath its first call; leads on to the resumer's frames */
    FiberStack stack;
} Fiber;

static Fiber *fiber_of(Object *object)
{
    return NATIVE_STATE(Fiber, object);
}

static Fiber *fiber_on(const StackBounds *stack)
{
    return stack->resumer ? CONTAINER_OF(stack->resumer, Fiber, outside.walk) : NULL;
}

/* Switching */

static void sanitizer_leave(void **fake_stack, const StackBounds *next)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(fake_stack, (void *)next->end, next->top - next->end);
#endif
}

static void sanitizer_arrive(void *fake_stack)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
#endif
}

static NOINLINE void switch_sides(Side *from, const Side *to)
{
    *from = (Side){{__builtin_frame_address(0), request_switch_stack(to->walk.stack)},
                   NULL,
                   request->frame,
                   shields_switch(to->shields),
                   request->error_reporting,
                   request->heap.destroy_depth,
                   request->objects.free_depth};
    request->frame = to->frame;
    request->error_reporting = to->error_reporting;
    request->heap.destroy_depth = to->destroy_depth;
    request->objects.free_depth = to->free_depth;
    void *fake_stack = NULL;
    sanitizer_leave(&fake_stack, &to->walk.stack);
    context_switch(&from->context, to->context);
    sanitizer_arrive(fake_stack);
    __asm__ volatile(""); /* no tail call: a walk of this side starts at this frame */
}

static Value take_transfer(Fiber *fiber)
{
    Value value = fiber->transfer;
    fiber->transfer = value_null();
    return value;
}

static void drop_callable(Fiber *fiber)
{
    Callable callable = fiber->callable;
    fiber->callable = (Callable){0};
    callable_release(&callable);
}

/* The base frame looks like a builtin's that backtraces leave out, so a fiber's first call has no site. */
static const FuncDecl base_decl = {.flags = FUNC_THUNK, .name = (String *)&empty_string};
static const Func base_func = {.decl = &base_decl, .name = (String *)&empty_string};

static FuncDecl collector_decl;
static Func collector_func = {.decl = &collector_decl};

static void name_collector_func(void)
{
    collector_func.name = collector_decl.name = LITERAL("gc_destructor_fiber");
}

static Value run_body(Fiber *fiber)
{
    if (fiber->garbage) {
        fiber->base->func = &collector_func;
        object_run_destructor(fiber->garbage);
        return value_null();
    }
    const NamedVarArgs *arguments = fiber->arguments;
    return callable_call_named(&fiber->callable, arguments->values, arguments->count, arguments->named);
}

static void run_to_end(Fiber *fiber)
{
    Value result = run_body(fiber);
    fiber->result = value_is_thrown(result) ? value_null() : result;
    drop_callable(fiber);
    if (fiber->is_closing && exception_pending() && exception_is_graceful_exit(request->exception))
        exception_clear();
}

static void run_fiber(void *data)
{
    Fiber *fiber = data;
    sanitizer_arrive(NULL);
    union {
        Frame frame;
        char room[sizeof(Frame) + SLOT_FIRST_LOCAL * sizeof(Value)];
    } base = {.frame = {fiber->outside.frame, __builtin_frame_address(0), (Func *)&base_func}};
    base.frame.slots[SLOT_CONTEXT] = value_null();
    base.frame.slots[SLOT_ARGUMENTS] = value_int(0);
    fiber->base = &base.frame;
    frame_publish(request, fiber->base);
    fiber->is_abandoned = !SHIELDED(run_to_end(fiber));
    fiber->status = fiber->is_abandoned || exception_pending() ? FIBER_THREW : FIBER_RETURNED;
    fiber->base = NULL;
    switch_sides(&fiber->inside, &fiber->outside);
}

static void release_stack(Fiber *fiber)
{
    if (fiber->stack.memory)
        fiber_stack_give_back(fiber->stack, fiber->inside.walk.stack.top - fiber->inside.walk.stack.limit);
    fiber->stack = (FiberStack){0};
}

/* Runs a new or suspended fiber until it stops, and gives what it passed out. */
static Value enter(Fiber *fiber)
{
    fiber->status = FIBER_RUNNING;
    fiber->inside.walk.stack.resumer = &fiber->outside.walk;
    if (fiber->base)
        fiber->base->caller = request->frame;
    switch_sides(&fiber->outside, &fiber->inside);
    fiber->inside.walk.stack.resumer = NULL;
    if (fiber->is_abandoned)
        request_abandon();
    if (fiber->status != FIBER_SUSPENDED)
        release_stack(fiber);
    return take_transfer(fiber);
}

/* A fiber starts outside any @ that surrounds its start(). */
static int32_t unsilenced_error_reporting(void)
{
    const IniValue *level = ini_value(ini_find(SPAN("error_reporting")));
    return level->text ? (int32_t)level->integer : E_ALL;
}

static bool prepare_stack(Fiber *fiber)
{
    size_t wanted = (size_t)ini_int(&ini_fiber_stack_size);
    if (ini_value(&ini_fiber_stack_size)->text && wanted < SMALLEST_STACK_SETTING) {
        throw_exception("Fiber stack size is too small, it needs to be at least %d bytes",
                        SMALLEST_STACK_SETTING);
        return false;
    }
    fiber->stack = fiber_stack_take(wanted);
    if (!fiber->stack.memory) {
        throw_exception("Fiber stack allocate failed: mmap failed: %s (%d)", strerror(errno), errno);
        return false;
    }
    char *top = fiber->stack.memory + fiber->stack.size;
    fiber->inside = (Side){
        .walk.stack = {(uintptr_t)top, (uintptr_t)fiber->stack.memory + FIBER_STACK_GUARD,
                       (uintptr_t)top - FIRST_STACK_STEP},
        .context = context_prepare(top, run_fiber, fiber),
        .error_reporting = unsilenced_error_reporting(),
    };
    return true;
}

void fiber_destruct_apart(Object *garbage)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!request->stack.resumer)
        return object_run_destructor(garbage);
    pthread_once(&once, name_collector_func);
    Object *saved = exception_take();
    Object *object = object_new(class_Fiber());
    Fiber *fiber = fiber_of(object);
    fiber->garbage = garbage;
    if (prepare_stack(fiber))
        value_release(enter(fiber));
    object_release(object);
    exception_restore(saved);
}

/* The methods */

static bool check_may_switch(void)
{
    if (LIKELY(!ticks_are_running()))
        return true;
    throw_error(class_FiberError(), "Cannot switch fibers in current execution context");
    return false;
}

Value php_Fiber___construct(Object *self, const Callable *callback)
{
    Fiber *fiber = fiber_of(self);
    if (fiber->status != FIBER_NEW || fiber->callable.func)
        return throw_error(class_FiberError(), "Cannot call constructor twice");
    fiber->callable = callable_copy(callback);
    fiber->transfer = value_null();
    return value_null();
}

Value php_Fiber_start(Object *self, NamedVarArgs args)
{
    if (!check_may_switch())
        return value_thrown();
    Fiber *fiber = fiber_of(self);
    if (fiber->status != FIBER_NEW || !fiber->callable.func)
        return throw_error(class_FiberError(), "Cannot start a fiber that has already been started");
    fiber->arguments = &args;
    return prepare_stack(fiber) ? enter(fiber) : value_thrown();
}

static Value throw_not_suspended(void)
{
    return throw_error(class_FiberError(), "Cannot resume a fiber that is not suspended");
}

Value php_Fiber_resume(Object *self, Value value)
{
    if (!check_may_switch())
        return value_thrown();
    Fiber *fiber = fiber_of(self);
    if (fiber->status != FIBER_SUSPENDED)
        return throw_not_suspended();
    fiber->transfer = value_retain(value);
    return enter(fiber);
}

Value php_Fiber_throw(Object *self, Object *exception)
{
    if (!check_may_switch())
        return value_thrown();
    Fiber *fiber = fiber_of(self);
    if (fiber->status != FIBER_SUSPENDED)
        return throw_not_suspended();
    throw_object(object_retain(exception));
    return enter(fiber);
}

Value php_Fiber_suspend(Class *called, Value value)
{
    Fiber *fiber = fiber_on(&request->stack);
    if (!fiber)
        return throw_error(class_FiberError(), "Cannot suspend outside of a fiber");
    if (fiber->is_closing)
        return throw_error(class_FiberError(), "Cannot suspend in a force-closed fiber");
    if (shields_pin_fiber())
        return throw_error(class_FiberError(),
                           "Cannot suspend across a call from the host program or SQLite");
    if (!check_may_switch())
        return value_thrown();
    fiber->transfer = value_retain(value);
    fiber->status = FIBER_SUSPENDED;
    fiber->base->caller = NULL;
    switch_sides(&fiber->inside, &fiber->outside);
    if (fiber->is_abandoned)
        request_abandon();
    return take_transfer(fiber);
}

FiberStatus fiber_status(Object *fiber)
{
    return fiber_of(fiber)->status;
}

Value php_Fiber_getReturn(Object *self)
{
    const Fiber *fiber = fiber_of(self);
    if (fiber->status == FIBER_RETURNED)
        return value_retain(fiber->result);
    const char *reason = "has not returned";
    if (fiber->is_abandoned)
        reason = "exited with a fatal error";
    else if (fiber->status == FIBER_THREW)
        reason = "threw an exception";
    else if (fiber->status == FIBER_NEW)
        reason = "has not been started";
    return throw_error(class_FiberError(), "Cannot get fiber return value: The fiber %s", reason);
}

Value php_Fiber_isStarted(Object *self)
{
    return value_bool(fiber_status(self) != FIBER_NEW);
}

Value php_Fiber_isSuspended(Object *self)
{
    return value_bool(fiber_status(self) == FIBER_SUSPENDED);
}

Value php_Fiber_isRunning(Object *self)
{
    return value_bool(fiber_status(self) == FIBER_RUNNING);
}

Value php_Fiber_isTerminated(Object *self)
{
    return value_bool(fiber_status(self) >= FIBER_RETURNED);
}

Value php_Fiber_getCurrent(Class *called)
{
    Fiber *fiber = fiber_on(&request->stack);
    return fiber ? value_object(object_retain(OBJECT_OF_STATE(fiber))) : value_null();
}

Value php_FiberError___construct(Object *self)
{
    return throw_plain_error(
        "The \"FiberError\" class is reserved for internal use and cannot be manually instantiated");
}

/* Looking inside */

Value fiber_callable(Object *fiber)
{
    return fiber_of(fiber)->callable.source;
}

NOINLINE void fiber_walk_frames(Object *object, FrameVisitor *visit, void *data)
{
    Fiber *fiber = fiber_of(object);
    Side side = fiber->inside;
    if (fiber->status != FIBER_SUSPENDED) {
        side = (Side){{__builtin_frame_address(0), request->stack}, .frame = request->frame};
        while (fiber_on(&side.walk.stack) != fiber)
            side = fiber_on(&side.walk.stack)->outside;
    }
    Frame *beneath = fiber->base->caller;
    fiber->base->caller = NULL;
    side.walk.stack.resumer = NULL;
    frames_walk_from(side.frame, side.walk.native_frame, &side.walk.stack, visit, data);
    fiber->base->caller = beneath;
}

static void walk_object(void *fiber, FrameVisitor *visit, void *data)
{
    fiber_walk_frames(fiber, visit, data);
}

Array *fiber_backtrace(Object *fiber, BacktraceOptions options)
{
    return backtrace_of_frames(walk_object, fiber, options);
}

/* The end */

static void destruct_fiber(Object *object)
{
    Fiber *fiber = fiber_of(object);
    if (fiber->status != FIBER_SUSPENDED)
        return;
    Object *saved = exception_take();
    fiber->is_closing = true;
    throw_graceful_exit();
    value_release(enter(fiber));
    exception_restore(saved);
}

bool fiber_waits_in_library(Object *object)
{
    return object_class(object) == class_Fiber() && fiber_of(object)->status == FIBER_SUSPENDED &&
           fiber_of(object)->inside.shields->outer;
}

void fiber_abandon(Object *object)
{
    fiber_of(object)->is_abandoned = true;
    enter(fiber_of(object));
}

static void free_fiber(Object *object)
{
    Fiber *fiber = fiber_of(object);
    fiber->status = FIBER_THREW;
    release_stack(fiber);
    drop_callable(fiber);
    place_replace(&fiber->result, value_null());
}

typedef struct ChildSearch {
    ChildVisitor *visit;
    void *data;
} ChildSearch;

/* The arguments of a call in progress are the callee's. */
static bool visit_frame_children(const FrameView *view, void *data)
{
    const ChildSearch *search = data;
    if (!view->owns_slot)
        return true;
    const FuncDecl *decl = view->func->decl;
    Slot end = view->pc->opcode == OP_CALL ? operand_index(view->pc->b) + 2 : decl->slot_count;
    for (Slot slot = SLOT_ARGUMENTS; slot < end; slot++) {
        Value value = view->owns_slot(view, slot) ? view->read_slot(view, slot) : value_null();
        if (value_is_counted(value))
            search->visit(value, search->data);
    }
    if (view->frame && view->frame->variables && !(decl->flags & FUNC_TOP_LEVEL))
        variables_visit_children(view->frame->variables, search->visit, search->data);
    return true;
}

/* What C code holds on a suspended fiber's stack counts as held from outside. */
static void fiber_children(Object *object, ChildVisitor *visit, void *data)
{
    const Fiber *fiber = fiber_of(object);
    callable_visit_children(&fiber->callable, visit, data);
    if (value_is_counted(fiber->result))
        visit(fiber->result, data);
    if (fiber->status == FIBER_SUSPENDED && !(object->header.flags & OBJECT_DESTRUCTED))
        fiber_walk_frames(object, visit_frame_children, &(ChildSearch){visit, data});
}

const NativeClass native_Fiber = {
    .size = sizeof(Fiber),
    .free = free_fiber,
    .holds_external_memory = true,
    .destruct = destruct_fiber,
    .children = fiber_children,
};
