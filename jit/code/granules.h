/* First-fit allocation of runs of equal pieces, with a bit for each. The caller does any locking. */
#pragma once

#include "base/base.h"

typedef struct Granules {
    uint64_t *used; /* zeroed by the caller */
    size_t count;
    size_t first_free; /* none before this is free */
    size_t high_water; /* none from this on has ever been used */
} Granules;

/* Finds and takes the lowest free run of the length, or gives false. */
bool granules_take(Granules *granules, size_t length, size_t *first);
void granules_give_back(Granules *granules, size_t first, size_t length);
bool granules_are_free(const Granules *granules, size_t first, size_t length);
