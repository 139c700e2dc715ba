/*
 * Observed functions, whose calls the host is told of. Such a function's `entry` tells the host, and the JIT
 * neither inlines it nor replaces that entry: its regions take over the interpreter's frame. So other
 * functions pay nothing, and every tier and every way out is covered by one wrapper.
 */
#pragma once

#include "vm/bytecode/func.h"

typedef enum CallEnding { ENDED_BY_RETURN, ENDED_BY_YIELD, ENDED_BY_THROW } CallEnding;

/* Set before any request, or else all NULL. Both hooks can run PHP code, and leave an exception pending. */
typedef struct ObserverHooks {
    bool (*wants)(const Func *func);
    /* Borrows the values. Gives what `end` takes. */
    void *(*begin)(const Func *func, Value self, const Value *args, uint32_t count, bool is_resumption);
    /* Borrows the value; a throw's is the pending exception. */
    void (*end)(void *call, CallEnding ending, Value value);
    /* After a fatal error: ends the calls that it has left open. */
    void (*abandon)(void);
} ObserverHooks;

extern ObserverHooks observer_hooks;

Value enter_observed(Func *func, CallContext context, Value *args, uint32_t argc);

static inline bool func_is_observed(const Func *func)
{
    return UNLIKELY(atomic_load_explicit(&func->entry, memory_order_relaxed) == enter_observed);
}
