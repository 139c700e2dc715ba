/* Retranslate-all: once a server is warm, everything that it has profiled is optimized together. */
#pragma once

#include "base/base.h"

/* Counts a request that has ended, and starts the first run when the warm-up is over. */
void retranslate_note_request(void);
/* Starts a run, unless one is waiting to start. */
void retranslate_all(void);
