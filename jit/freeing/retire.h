/* Freeing what requests may still be using, once those requests have ended. */
#pragma once

#include "base/base.h"

/* A request in progress, or any other reader of shared code; it lies in its owner's frame. */
typedef struct RunningRequest {
    uint64_t epoch;
    struct RunningRequest *older, *newer;
} RunningRequest;

/* Part of something that waits. */
typedef struct Retired {
    void (*finish)(struct Retired *retired);
    uint64_t epoch;
    struct Retired *next;
} Retired;

void retire_request_begins(RunningRequest *running);
void retire_request_ends(RunningRequest *running);
/* Has `finish` called once all requests that run now have ended: at the end of one, or by retire_collect. */
void retire(Retired *retired, void (*finish)(Retired *retired));
void retire_collect(void);
