/*
 * Warnings, notices, deprecations and fatal errors. Formats are printf's.
 *
 * Raising a diagnostic may run the error handler, and so any PHP code. Each function returns false
 * if an exception is pending afterwards.
 */
#pragma once

#include "vm/request/request.h"

#include <stdarg.h>

typedef enum ErrorLevel {
    E_ERROR = 1,
    E_WARNING = 2,
    E_PARSE = 4,
    E_NOTICE = 8,
    E_CORE_ERROR = 16,
    E_CORE_WARNING = 32,
    E_COMPILE_ERROR = 64,
    E_COMPILE_WARNING = 128,
    E_USER_ERROR = 256,
    E_USER_WARNING = 512,
    E_USER_NOTICE = 1024,
    E_STRICT = 2048,
    E_RECOVERABLE_ERROR = 4096,
    E_DEPRECATED = 8192,
    E_USER_DEPRECATED = 16384,
    E_ALL = 32767 & ~E_STRICT,
    /* What the @ operator leaves of request->error_reporting. */
    E_FATAL_LEVELS = E_ERROR | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR | E_RECOVERABLE_ERROR | E_PARSE,
} ErrorLevel;

/* A place in the source; the file is borrowed, and NULL where no PHP code is running. */
typedef struct SourceLocation {
    String *file;
    uint32_t line;
} SourceLocation;

/* That of the innermost PHP code that is running. */
SourceLocation running_location(void);

COLD bool raise_warning(const char *format, ...) PRINTF_LIKE(1, 2);
COLD bool raise_notice(const char *format, ...) PRINTF_LIKE(1, 2);
COLD bool raise_deprecated(const char *format, ...) PRINTF_LIKE(1, 2);
/* A fatal level that no handler takes does not return. */
COLD bool raise_diagnostic(ErrorLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
COLD bool raise_diagnostic_at(ErrorLevel level, String *file, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Takes the message, which may hold NUL bytes. */
COLD bool raise_message(ErrorLevel level, SourceLocation where, String *message);

/* These put the running builtin's "name(): " or "Class::name(): " before the message. */
COLD bool builtin_warning(const char *format, ...) PRINTF_LIKE(1, 2);
COLD bool builtin_notice(const char *format, ...) PRINTF_LIKE(1, 2);
COLD bool builtin_deprecated(const char *format, ...) PRINTF_LIKE(1, 2);
COLD bool builtin_diagnostic(ErrorLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
/* "fopen(subject): message" */
COLD bool builtin_warning_about(const char *subject, const char *format, ...) PRINTF_LIKE(2, 3);

/*
 * These throw "strpos(): Argument #3 ($offset) " and the message, for the running builtin.
 * Positions count from 1. They return value_thrown(). An exception that is pending stays in their
 * place, so one test can serve for an earlier failure too: `if (!stream || size < 0) return throw_...`.
 */
COLD Value throw_argument_error(Class *cls, uint32_t position, const char *format, ...) PRINTF_LIKE(3, 4);
COLD Value throw_argument_value_error(uint32_t position, const char *format, ...) PRINTF_LIKE(2, 3);
COLD Value throw_argument_type_error(uint32_t position, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same start for a diagnostic. */
COLD bool raise_argument_diagnostic(ErrorLevel level, uint32_t position, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The commonest of those ValueErrors. */
COLD Value throw_negative_argument(uint32_t position);    /* "must be greater than or equal to 0" */
COLD Value throw_nonpositive_argument(uint32_t position); /* "must be greater than 0" */
COLD Value throw_empty_argument(uint32_t position);       /* "must not be empty" */
COLD Value throw_nul_in_argument(uint32_t position);      /* "must not contain any null bytes" */

/* The innermost function that is running, or NULL. */
Func *running_function(void);
/* Its name, "strpos" or "ArrayObject::append"; "include" and so on for an inclusion. Lives long enough. */
const char *running_function_name(void);

/*
 * A fatal error is reported and then leaves, by longjmp, to the request's driver. Nothing on the way is
 * cleaned up: hold no lock, and own only heap memory and what a RequestState or a resource will free.
 */
_Noreturn COLD void raise_fatal(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn COLD void raise_fatal_at(ErrorLevel level, String *file, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Reports a fatal error (taking the message) and sets the exit status, but returns: for uncaught exceptions.
 */
COLD void report_fatal(ErrorLevel level, SourceLocation where, String *message);

/* While `cls` is set, a warning throws that class instead, as in SPL's constructors. Returns the old one. */
Class *warnings_throw_as(Class *cls);
