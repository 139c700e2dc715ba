/* Native stacks for fibers, and switching between them. */
#pragma once

#include "base/base.h"

/* A lazily committed mapping; its lowest FIBER_STACK_GUARD bytes fault. All zeroes is none. */
typedef struct FiberStack {
    char *memory;
    size_t size;
} FiberStack;

enum { FIBER_STACK_GUARD = 64 * 1024 };

/* Of at least that size. None, with errno set, if the system refuses. Both are thread-safe. */
FiberStack fiber_stack_take(size_t size);
/* `used` bounds how much of it has been touched. */
void fiber_stack_give_back(FiberStack stack, size_t used);

/* A stack pointer, below the saved registers of code that is not running. */
typedef struct SavedContext SavedContext;

/* A context that calls `entry`, which must not return, on the stack below `top`. */
SavedContext *context_prepare(void *top, void (*entry)(void *data), void *data);
/* Returns when something switches to *from. */
void context_switch(SavedContext **from, SavedContext *to);
