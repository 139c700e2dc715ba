/* Freeing translations that have been replaced, once no request can still be running them. */
#pragma once

#include "jit/translation.h"

/* A request in progress; it lies in the host's frame. */
typedef struct RunningRequest {
    uint64_t epoch;
    struct RunningRequest *older, *newer;
} RunningRequest;

void retire_request_begins(RunningRequest *running);
void retire_request_ends(RunningRequest *running);
/* Nothing leads to the translation any more, but frames in progress may return into it. It may be NULL. */
void retire(Translation *translation);
