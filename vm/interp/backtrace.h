/*
 * Backtraces. Capturing one copies the calls in progress into a single block; PHP's array of
 * arrays is built only when someone looks, which for most exceptions is never.
 *
 * For less than a whole trace, see running_location and running_function in
 * vm/request/diagnostics.h, and caller_scope and caller_is_strict in vm/object/callable.h.
 */
#pragma once

#include "vm/request/diagnostics.h"
#include "vm/value/value.h"

typedef struct Backtrace Backtrace;

/* The values of DEBUG_BACKTRACE_PROVIDE_OBJECT and DEBUG_BACKTRACE_IGNORE_ARGS. */
typedef enum BacktraceOptions { BACKTRACE_PROVIDE_OBJECT = 1, BACKTRACE_IGNORE_ARGS = 2 } BacktraceOptions;

/* Honours zend.exception_ignore_args, and finds running_location on its way. Runs no PHP code. */
Backtrace *backtrace_capture_for_exception(SourceLocation *where) __attribute__((returns_nonnull));
Array *backtrace_to_array(const Backtrace *backtrace);
void backtrace_visit_children(const Backtrace *backtrace, void (*visit)(Value child, void *data), void *data);
void backtrace_free(Backtrace *backtrace);

/* debug_backtrace's array, without the `skip` innermost calls; a `limit` of zero is none. */
Array *backtrace_capture(BacktraceOptions options, uint32_t skip, uint32_t limit);
/* As getTraceAsString, which warns about a malformed array; `with_main` adds the line "#n {main}". */
String *backtrace_to_string(Array *trace, bool with_main);
