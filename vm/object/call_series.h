/*
 * Calling one callback for each element of an array, as array_map does.
 *
 * For a small closure, the way into compiled code and out again costs more than the body. So such a closure
 * has a series entry, whose region is a loop: it fetches the arguments of a call, runs the body, stores the
 * result, and goes on with the next. But it may also return a result, as any call does, and leave storing
 * that to the builtin. That is all that a side exit or a throw needs, and to a backtrace it is just a call.
 */
#pragma once

#include "vm/interp/frame.h"
#include "vm/object/callable.h"

/* The Value of call i lies at first + i * stride. */
typedef struct SeriesColumn {
    char *first;
    size_t stride;
} SeriesColumn;

typedef struct CallSeries {
    size_t next, count; /* the call in progress, of so many */
    /* Borrowed elements; an UNDEF one is a gap. A first one without a stride is a carry, and is taken. */
    SeriesColumn arguments[2];
    SeriesColumn results;
    bool stores_only_verdicts; /* any result but a BOOL or an INT is returned */
} CallSeries;

ALWAYS_INLINE Value *column_at(SeriesColumn column, size_t index)
{
    return (Value *)(column.first + index * column.stride);
}

/* An element as argument `position`, owned: its reference is passed on only to a parameter that wants one. */
ALWAYS_INLINE Value argument_for(const Callable *callback, uint32_t position, Value element)
{
    if (UNLIKELY(element.type == TYPE_REF) && !func_takes_by_ref(callback->func, position))
        element = element.ref->value;
    return value_retain(element);
}

/* UNDEF if there is no region, or it has come to a gap or a reference. */
ALWAYS_INLINE Value series_run_compiled(CallSeries *series, const Callable *callback)
{
    Func *func = callback->func;
    uint32_t entry = series_entry(func->decl);
    const void *code = atomic_load_explicit(&func->entry_points[entry].code, memory_order_acquire);
    if (LIKELY(code))
        return jit_hooks.enter((uintptr_t)func, callback->context.bits, (uintptr_t)series, 0, request, code);
    count_arrival(func, entry);
    return value_undef();
}

/*
 * Makes the next call, and perhaps more, whose results it stores. Gives the result of the last one, which
 * `next` then names; or UNDEF for a gap.
 */
ALWAYS_INLINE Value series_call(CallSeries *series, const Callable *callback, uint32_t argc)
{
    const Func *func = callback->func;
    if (func->flags & FUNC_HAS_SERIES_ENTRY && func->decl->param_count == argc) {
        Value result = series_run_compiled(series, callback);
        if (result.type != TYPE_UNDEF)
            return result;
    }
    Value args[COUNT_OF(series->arguments)];
    if (column_at(series->arguments[argc - 1], series->next)->type == TYPE_UNDEF)
        return value_undef();
    for (uint32_t i = 0; i < argc; i++) {
        Value element = value_load(column_at(series->arguments[i], series->next));
        value_store(&args[i], series->arguments[i].stride ? argument_for(callback, i, element) : element);
    }
    return callable_call(callback, args, argc);
}
