/* The heap's part of a request. */
#pragma once

#include "vm/types.h"

enum { HEAP_SIZE_CLASS_COUNT = 48 };

typedef struct HeapState {
    void *free_lists[HEAP_SIZE_CLASS_COUNT];
} HeapState;
