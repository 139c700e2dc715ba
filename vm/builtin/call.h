/* The running builtin's own call. */
#pragma once

#include "vm/types.h"

/* How many arguments it was given, for the few whose behaviour depends on that. Walks the frames. */
uint32_t builtin_argument_count(void);
