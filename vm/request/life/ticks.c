#include "vm/request/ticks.h"
#include "vm/request/signals.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"

typedef struct TickFunction {
    Callable callback;
    Array *arguments;
    bool is_running;
    struct TickFunction *next;
} TickFunction;

typedef struct Ticks {
    TickFunction *first;
    uint32_t count;
    uint32_t running_count;
} Ticks;

static RequestState ticks_state = {.size = sizeof(Ticks)};

void ticks_register(const Callable *callback, const Value *args, uint32_t argc)
{
    TickFunction **end = &((Ticks *)request_state(&ticks_state))->first;
    while (*end)
        end = &(*end)->next;
    *end = heap_alloc(sizeof(TickFunction));
    **end = (TickFunction){callable_copy(callback), array_empty()};
    for (uint32_t i = 0; i < argc; i++)
        array_append(&(*end)->arguments, value_retain(args[i]));
}

void ticks_unregister(const Callable *callback)
{
    TickFunction **link = &((Ticks *)request_state(&ticks_state))->first;
    while (*link && !callable_equal(&(*link)->callback, callback))
        link = &(*link)->next;
    TickFunction *found = *link;
    if (found && found->is_running) {
        throw_plain_error("Registered tick function cannot be unregistered while it is being executed");
    } else if (found) {
        *link = found->next;
        callable_release(&found->callback);
        array_release(found->arguments);
        heap_free(found, sizeof(TickFunction));
    }
}

void ticks_count(uint32_t interval)
{
    Ticks *ticks = request_state(&ticks_state);
    if (++ticks->count < interval)
        return;
    ticks->count = 0;
    request_dispatch_signals();
    for (TickFunction *function = ticks->first; function && !exception_pending(); function = function->next) {
        if (function->is_running)
            continue;
        function->is_running = true;
        ticks->running_count++;
        value_release(callable_call_array(&function->callback, function->arguments));
        ticks->running_count--;
        function->is_running = false;
    }
}

bool ticks_are_running(void)
{
    return ((const Ticks *)request_state(&ticks_state))->running_count;
}
