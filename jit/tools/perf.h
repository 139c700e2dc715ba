/* kiln.perf: names, and with jitdump lines too, for Linux's perf. */
#pragma once

#include "jit/tools/source_map.h"

/* Says on standard error if it cannot; the other function then does nothing. */
void perf_open(CodeCache *cache);
/* Thread-safe. */
void perf_add_translation(const Translation *translation);
/* Gives the child a file of its own. */
void perf_follow_fork(void);
