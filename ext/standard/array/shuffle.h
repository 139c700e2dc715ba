/* shuffle and array_rand, with any engine. exception_pending() tells whether that failed. */
#pragma once

#include "ext/random/random.h"

/* The array is stored as a list. */
void list_shuffle(RandomEngine *engine, Array **list);
/* One key, or a list of several; the array and the number are arguments 1 and 2. */
Value array_pick_keys(RandomEngine *engine, Array *array, int64_t num);
