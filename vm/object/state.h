/* The object table's part of a request. */
#pragma once

#include "vm/types.h"

/* All zeroes at the start of a request. */
typedef struct ObjectTable {
    uintptr_t *entries;  /* by id: an Object *, or, for a free id, (the next free id << 1) | 1 */
    uint32_t first_free; /* zero if none; ids are reused last in, first out, as in PHP */
    uint32_t used;       /* the highest id so far; the first is 1 */
    uint32_t capacity;   /* the highest id that `entries` has room for */
    uint32_t dynamic_capacity;
    Array **dynamic; /* by id, for objects with OBJECT_HAS_DYNAMIC_PROPERTIES */
    uint32_t free_depth;
    bool destructors_disabled;
} ObjectTable;
