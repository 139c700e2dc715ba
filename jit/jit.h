/* The JIT as its host sees it. One process has one, which all requests share. */
#pragma once

#include "base/text.h"

/* Before jit_start: takes one `kiln.` setting. False, with the reason in `error`, for a bad name or value. */
bool jit_configure(Span name, Span value, Text *error);
/* Hooks into the interpreter. Maps no memory and starts no thread until something gets hot. */
void jit_start(void);
/* On the request's thread, while it is still the current one. */
void jit_request_ends(void);
/* After the last request. False, with the reason in `error`, if the statistics could not be written. */
bool jit_stop(Text *error);
