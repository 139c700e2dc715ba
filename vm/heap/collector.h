/* The cycle collector. It runs only at polls and on request, and may run destructors. */
#pragma once

#include "vm/value/value.h"

typedef struct CollectorStatus {
    bool is_running;
    uint64_t runs;
    uint64_t collected;
    size_t threshold; /* the heap usage at which the next automatic run starts */
    double collector_seconds, destructor_seconds, free_seconds, application_seconds;
} CollectorStatus;

/* Frees the garbage cycles, and returns their size as gc_collect_cycles counts it. */
int64_t collector_run(void);
/* Serves INTERRUPT_COLLECT: a run, unless zend.enable_gc is off. */
void collector_serve_interrupt(void);
CollectorStatus collector_status(void);
