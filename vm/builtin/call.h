/* The running builtin's own call, and what a call of one can give. */
#pragma once

#include "vm/value/value.h"

/* How many arguments it was given, for the few whose behaviour depends on that. Walks the frames. */
uint32_t builtin_argument_count(void);
/* The object that the running builtin was called on, even if it is a native class's static method; or NULL.
 */
Object *builtin_receiver(void);
/*
 * Checks and coerces an Unchecked argument, in an owned copy, as if only the types in `mask` were declared.
 * False if it threw.
 */
bool builtin_narrow_argument(uint32_t position, uint32_t mask, Value *argument);
/*
 * Whether compiled code may rely on the function's declared return type. A builtin's tentative one is no
 * promise, since some pass on whatever a callback or an overriding method gave.
 */
bool func_keeps_return_type(const Func *func);
