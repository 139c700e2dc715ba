/* The stacks of error and exception handlers. A handler is out of force while it runs. */
#include "vm/request/error_handler.h"

#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/internal.h"
#include "vm/value/string.h"

typedef struct ScriptHandler {
    Callable callable;
    int32_t levels;
} ScriptHandler;

typedef struct HandlerStack {
    ScriptHandler current;
    VEC(ScriptHandler) saved;
} HandlerStack;

static void free_stacks(void *state)
{
    HandlerStack *stacks = state;
    for (int kind = 0; kind < HANDLER_KIND_COUNT; kind++)
        vec_free(&stacks[kind].saved);
}

static RequestState stacks_state = {.size = sizeof(HandlerStack[HANDLER_KIND_COUNT]), .finish = free_stacks};

static HandlerStack *stack_of(HandlerKind kind)
{
    return (HandlerStack *)request_state(&stacks_state) + kind;
}

Value handler_current(HandlerKind kind)
{
    const Callable *callable = &stack_of(kind)->current.callable;
    return callable->func ? callable->source : value_null();
}

void handler_push(HandlerKind kind, const Callable *callable, int32_t levels)
{
    HandlerStack *stack = stack_of(kind);
    vec_push(NULL, &stack->saved, stack->current);
    stack->current = callable ? (ScriptHandler){callable_copy(callable), levels} : (ScriptHandler){0};
}

void handler_pop(HandlerKind kind)
{
    HandlerStack *stack = stack_of(kind);
    Callable old = stack->current.callable;
    stack->current = stack->saved.count ? vec_pop(&stack->saved) : (ScriptHandler){0};
    callable_release(&old);
}

bool error_handler_call(ErrorLevel level, SourceLocation where, String *message)
{
    HandlerStack *stack = stack_of(HANDLER_OF_ERRORS);
    ScriptHandler handler = stack->current;
    if (!handler.callable.func || !(handler.levels & level))
        return false;
    if (exception_pending())
        return true;

    Value args[] = {value_int(level), value_string(message), value_string(where.file), value_int(where.line)};
    stack->current.callable = (Callable){0};
    Value result = callable_call_borrowed(&handler.callable, args, COUNT_OF(args));
    bool has_declined = result.type == TYPE_BOOL && !result.integer;
    value_release(result);
    if (stack->current.callable.func)
        callable_release(&handler.callable);
    else
        stack->current = handler;
    return !has_declined;
}

bool exception_handler_call(Object *exception)
{
    HandlerStack *stack = stack_of(HANDLER_OF_EXCEPTIONS);
    if (!stack->current.callable.func)
        return false;
    Callable handler = callable_copy(&stack->current.callable);
    handler_push(HANDLER_OF_EXCEPTIONS, NULL, 0);
    Value argument = value_object(exception);
    value_release(callable_call_borrowed(&handler, &argument, 1));
    if (exception_pending() && !exception_is_exit(request->exception)) {
        Object *thrown = exception_take();
        if (!exception_handler_call(thrown))
            exception_report_uncaught(thrown);
    }
    value_release(argument);
    if (!stack->current.callable.func)
        handler_pop(HANDLER_OF_EXCEPTIONS);
    callable_release(&handler);
    return true;
}
