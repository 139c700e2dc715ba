/* The tree of sampled stacks, which all threads add to. It outlives the functions that it names. */
#pragma once

#include "jit/tools/interrupted.h"
#include "profiling/dump/writer.h"

enum { MOST_SAMPLED_CALLS = 256 };

/* Reserves its memory; false, with errno set, if the system refuses. */
bool samples_open(void);
/* The calls are innermost first. For a signal handler that cannot interrupt itself. */
void samples_add(const InterruptedCall *calls, uint32_t count, uint64_t microseconds);
/* In the child, where a thread that was adding a sample no longer is. */
void samples_follow_fork(void);
/* Writes the `sampled` and `stack` records, if there are any. Sampling may go on meanwhile. */
void samples_dump(DumpWriter *writer);
