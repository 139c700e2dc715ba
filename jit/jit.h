/* The JIT as its host sees it. One process has one, which all requests share. */
#pragma once

#include "base/text.h"
#include "vm/request/lifecycle.h"

/* Before the first request: takes one `kiln.` setting. False, with the reason in `error`, for a bad name or
 * value. */
bool jit_configure(Span name, Span value, Text *error);
/* request_run, with the JIT. That maps no memory and starts no thread until something gets hot. */
int jit_run_request(const RequestHost *host, const RequestScript *script);
/* Optimizes all that has been profiled anew, in the background. */
void jit_retranslate_all(void);
/* After the last request. False, with the reason in `error`, if a file that the settings name was not
 * written. */
bool jit_stop(Text *error);
