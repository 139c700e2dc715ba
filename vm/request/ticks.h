/* The functions that declare(ticks=N) calls after every N statements. */
#pragma once

#include "vm/object/callable.h"

/* Copies the callable and the arguments. */
void ticks_register(const Callable *callback, const Value *args, uint32_t argc);
/* Throws if that function is running. */
void ticks_unregister(const Callable *callback);
/* Counts one statement. */
void ticks_count(uint32_t interval);
/* Whether a tick function is in progress. */
bool ticks_are_running(void);
