/*
 * Throwing. Each throw_ function leaves the exception pending, with one that was pending already as
 * its last previous, and returns value_thrown(). Formats are printf's.
 */
#pragma once

#include "vm/object/class.h"
#include "vm/object/core/exceptions.stub.h" /* class_Exception(), class_TypeError() and the rest */

#include <stdarg.h>

/* The slots of Exception and Error alike. */
typedef enum ThrowableSlot {
    THROWABLE_MESSAGE,
    THROWABLE_STRING,
    THROWABLE_CODE,
    THROWABLE_FILE,
    THROWABLE_LINE,
    THROWABLE_TRACE, /* deferred: read it with exception_trace */
    THROWABLE_PREVIOUS,
} ThrowableSlot;

COLD Value throw_error(Class *cls, const char *format, ...) PRINTF_LIKE(2, 3);
COLD Value throw_with_code(Class *cls, int64_t code, const char *format, ...) PRINTF_LIKE(3, 4);
COLD Value throw_plain_error(const char *format, ...) PRINTF_LIKE(1, 2); /* of the class Error */
COLD Value throw_exception(const char *format, ...) PRINTF_LIKE(1, 2);   /* of the class Exception */
COLD Value throw_type_error(const char *format, ...) PRINTF_LIKE(1, 2);
COLD Value throw_value_error(const char *format, ...) PRINTF_LIKE(1, 2);
COLD Value throw_argument_count_error(const char *format, ...) PRINTF_LIKE(1, 2);
COLD Value throw_arithmetic_error(const char *format, ...) PRINTF_LIKE(1, 2);
COLD Value throw_division_by_zero(const char *format, ...) PRINTF_LIKE(1, 2);
/* Takes a Throwable, or one of the unwinders below. */
Value throw_object(Object *exception);

/* Made, but neither constructed nor thrown. Takes `message`. */
Object *exception_new(Class *cls, String *message, int64_t code);
/* For errors of compiling, which point at the source and not at the running code. */
void exception_set_location(Object *exception, String *file, int64_t line);
/* Makes `previous` (taken; may be NULL) the end of the exception's chain, unless that would form a cycle. */
void exception_chain(Object *exception, Object *previous);

/* Removes the pending exception and gives it to the caller; NULL if there is none. */
static inline Object *exception_take(void)
{
    Object *exception = request->exception;
    request->exception = NULL;
    return exception;
}

void exception_clear(void);
/* Makes what exception_take gave (taken; may be NULL) pending again, behind anything thrown since. */
void exception_restore(Object *saved);

/*
 * Takes the result of an operation that has thrown on the side, in a destructor or an error handler, and
 * gives THROWN. PHP frees an instruction's result only after the calls that had begun around it, so the
 * pending exception keeps it until unwinding gets that far.
 */
COLD Value abandon_result(Value result);
void release_abandoned_result(void);

/* For the result of an operation that may have. */
static inline Value result_unless_thrown(Value result)
{
    return exception_pending() ? abandon_result(result) : result;
}

/* One of its slots, borrowed and seen through a reference; null if it is unset. */
Value exception_field(Object *exception, ThrowableSlot slot);
/* Borrowed. */
Array *exception_trace(Object *exception);

/* Unwinders are pending like exceptions, but are not Throwable, so no catch matches them. */

/* For exit(): handlers and finally blocks must all be skipped. */
Value throw_exit(void);
/* For destroying a suspended generator or fiber: finally blocks run. */
Value throw_graceful_exit(void);
bool exception_is_exit(const Object *exception);
bool exception_is_graceful_exit(const Object *exception);

static inline bool object_is_throwable(const Object *object)
{
    return object_class(object)->flags & CLASS_THROWABLE;
}

/* Reports an exception (taken) that nothing caught, as PHP's "Uncaught" fatal error, and returns. */
void exception_report_uncaught(Object *exception);
/* The same as a warning, after which the program goes on. */
void exception_warn_uncaught(Object *exception);
