/* The script's own handlers of errors and exceptions, and its last error. */
#pragma once

#include "vm/request/diagnostics.h"

typedef enum HandlerKind { HANDLER_OF_ERRORS, HANDLER_OF_EXCEPTIONS, HANDLER_KIND_COUNT } HandlerKind;

/* The value that was given for the handler in force, borrowed; null if there is none. */
Value handler_current(HandlerKind kind);
/* Copies `callable`, which may be NULL. An error handler sees only `levels`. */
void handler_push(HandlerKind kind, const Callable *callable, int32_t levels);
void handler_pop(HandlerKind kind);

typedef struct LastError {
    ErrorLevel level;
    String *message; /* NULL if there has been none */
    SourceLocation where;
    Array *trace; /* of a fatal error; or NULL */
} LastError;

const LastError *last_error(void);
void last_error_clear(void);

/* One line, to the file that the error_log setting names, or else to the host's error channel. */
void error_log_write(Span message);
