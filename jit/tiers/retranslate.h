/* Retranslate-all: once a server is warm, everything that it has profiled is optimized together. */
#pragma once

#include "base/vec.h"
#include "vm/types.h"

typedef VEC(Func *) FuncList;

/* Counts a request that has ended, and starts a run when a warm-up is over. */
void retranslate_note_request(void);
/* Starts a run, unless one is waiting to start. */
void retranslate_all(void);
/* The same on the calling thread, for these functions, which have profiles. False if it had to stop. */
bool retranslate_functions(const FuncList *functions);
/* Whether a run is waiting or under way. */
bool retranslate_is_running(void);
