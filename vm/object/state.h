/* The object table's part of a request. */
#pragma once

#include "vm/types.h"

typedef struct ObjectTable {
    uintptr_t *entries;  /* by id: an Object *, or, for a free id, (the next free id << 1) | 1 */
    uint32_t first_free; /* zero if none; ids are reused last in, first out, as in PHP */
    uint32_t used;
    uint32_t capacity;
} ObjectTable;
