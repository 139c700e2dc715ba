/* Functions that the engine makes up: those that lead to __call and __callStatic, and implicit hooks. */
#pragma once

#include "vm/object/callable.h"

/* The shared Func that calls `magic` with an interned name. Thread-safe. */
Func *trampoline_for(Func *magic, String *name);
/* A callee for any name. It retains an object in `context`. */
Callable trampoline_callable(Func *magic, String *name, CallContext context);

/* closure.c: a closure whose captures the caller stores, without an id. */
Closure *closure_new_unlisted(Func *func, Value context);

/* The __call or __callStatic that it stands for. */
Func *trampoline_target(const Func *trampoline);
