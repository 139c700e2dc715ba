/* Finds the unwind data of the code at an address, for a target whose units each have their own. */
#pragma once

#include "vasm/target.h"

typedef struct UnwindIndex UnwindIndex;

/* `general` is the description of the whole cache, within it. The cache has two areas of equal size. */
UnwindIndex *unwind_index_new(const Machine *machine, const uint8_t *general);
void unwind_index_free(UnwindIndex *index);
/* The code starts a granule, and `description`, an FDE, lies within the cache. */
void unwind_index_add(UnwindIndex *index, Span code, const uint8_t *description);
