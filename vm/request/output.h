/* What a script prints, and PHP's output buffers on its way to the host. */
#pragma once

#include "vm/request/diagnostics.h"

#include <stdarg.h>

/* These may run an output handler, and so any PHP code. */
void output_write(Span bytes);
/* Does so only if that is no more than copying the bytes: no handler runs, and no limit is near. */
bool output_try_write(const String *string);
void output_string(const String *string);
void output_chars(const char *text);
void output_printf(const char *format, ...) PRINTF_LIKE(1, 2);
/* ECHO: as a cast to string. False if it threw. */
bool output_value(Value value);

/* Hands the host what has left the output buffers. Call it before anything else writes, waits or spawns. */
void output_sync(void);
/* Whether to do so after each write, as for an interactive host. */
void output_set_immediate(bool is_immediate);
/* To the host's error channel, after all output so far. */
void output_error(Span bytes);

/* Sends the response's head, unless that has been done. May run PHP code. */
void output_begin(void);
/* Hands over what is pending, and drops all later output. */
void output_discard_rest(void);
/* Whether anything has left the output buffers yet, and where that first happened. */
bool output_has_started(SourceLocation *where);
/* Whether the reader has gone. */
bool output_is_closed(void);
