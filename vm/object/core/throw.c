/* Making and throwing exceptions. A backtrace stays in its compact form until someone looks at it. */
#include "vm/object/exception.h"

#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/object/core/exceptions.stub.h"
#include "vm/object/instance/internal.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"

typedef struct Throwable {
    Backtrace *backtrace; /* while the trace's slot is deferred */
    Counted *abandoned;   /* see abandon_result */
} Throwable;

static Backtrace **backtrace_of(Object *exception)
{
    return &NATIVE_STATE(Throwable, exception)->backtrace;
}

void exception_set_location(Object *exception, String *file, int64_t line)
{
    property_store(exception, THROWABLE_FILE, value_string(string_retain(file)));
    property_store(exception, THROWABLE_LINE, value_int(line));
}

static void init_throwable(Object *exception)
{
    SourceLocation where;
    Backtrace *backtrace = backtrace_capture_for_exception(&where);
    Value file = value_string(where.file ? string_retain(where.file) : LITERAL("[no active file]"));
    place_replace(&exception->properties[THROWABLE_FILE], file);
    value_store(&exception->properties[THROWABLE_LINE], value_int(where.line));
    request->throwables_made++;
    *backtrace_of(exception) = backtrace;
    exception->properties[THROWABLE_TRACE] = slot_unset(PROPERTY_DEFERRED);
}

static void free_backtrace(Object *exception)
{
    Backtrace *backtrace = *backtrace_of(exception);
    *backtrace_of(exception) = NULL;
    if (backtrace)
        backtrace_free(backtrace);
}

/* NULL if it has none. */
static Counted *take_abandoned(Object *exception)
{
    if (LIKELY(!request->abandoned_results) || !exception || !object_is_throwable(exception))
        return NULL;
    Throwable *state = NATIVE_STATE(Throwable, exception);
    Counted *abandoned = state->abandoned;
    state->abandoned = NULL;
    request->abandoned_results -= abandoned != NULL;
    return abandoned;
}

static void release_abandoned(Object *exception)
{
    Counted *abandoned = take_abandoned(exception);
    if (abandoned)
        counted_release(abandoned);
}

static void give_abandoned(Object *exception, Counted *abandoned)
{
    if (!object_is_throwable(exception) || NATIVE_STATE(Throwable, exception)->abandoned) {
        counted_release(abandoned);
        return;
    }
    NATIVE_STATE(Throwable, exception)->abandoned = abandoned;
    request->abandoned_results++;
}

Value abandon_result(Value result)
{
    if (value_is_counted(result) && result.type != TYPE_STRING && exception_pending())
        give_abandoned(request->exception, result.counted);
    else
        value_release(result);
    return value_thrown();
}

void release_abandoned_result(void)
{
    release_abandoned(request->exception);
}

static void free_throwable(Object *exception)
{
    free_backtrace(exception);
    release_abandoned(exception);
}

static void fill_trace(Object *exception)
{
    if (!*backtrace_of(exception) ||
        !slot_is_unset(&exception->properties[THROWABLE_TRACE], PROPERTY_DEFERRED))
        return;
    exception->properties[THROWABLE_TRACE] = value_array(backtrace_to_array(*backtrace_of(exception)));
    free_backtrace(exception);
}

static void throwable_children(Object *exception, ChildVisitor *visit, void *data)
{
    if (*backtrace_of(exception))
        backtrace_visit_children(*backtrace_of(exception), visit, data);
}

#define NATIVE_THROWABLE \
    { \
        .size = sizeof(Throwable), .init = init_throwable, .free = free_throwable, \
        .children = throwable_children, .fill_deferred = fill_trace \
    }

const NativeClass native_Exception = NATIVE_THROWABLE;
const NativeClass native_Error = NATIVE_THROWABLE;

Value exception_field(Object *exception, ThrowableSlot slot)
{
    if (slot == THROWABLE_TRACE)
        fill_trace(exception);
    Value value = value_deref(exception->properties[slot]);
    return value.type == TYPE_UNDEF ? value_null() : value;
}

Array *exception_trace(Object *exception)
{
    Value trace = exception_field(exception, THROWABLE_TRACE);
    return trace.type == TYPE_ARRAY ? trace.array : array_empty();
}

Object *exception_new(Class *cls, String *message, int64_t code)
{
    Object *exception = object_new(cls);
    if (!exception) {
        string_release(message);
        return NULL;
    }
    property_store(exception, THROWABLE_MESSAGE, value_string(message));
    if (code)
        property_store(exception, THROWABLE_CODE, value_int(code));
    return exception;
}

static Object *previous_of(Object *exception)
{
    Value previous = exception_field(exception, THROWABLE_PREVIOUS);
    return previous.type == TYPE_OBJECT ? previous.object : NULL;
}

/* The last of the chain; NULL if unserialize or Reflection has made it a ring. */
static Object *chain_end(Object *exception)
{
    Object *behind = exception;
    for (bool moves = false; previous_of(exception); moves = !moves) {
        exception = previous_of(exception);
        if (exception == behind)
            return NULL;
        behind = moves ? previous_of(behind) : behind;
    }
    return exception;
}

void exception_chain(Object *exception, Object *previous)
{
    if (!previous)
        return;
    /* Two chains that share any exception share their end. */
    Object *end =
        object_is_throwable(exception) && object_is_throwable(previous) ? chain_end(exception) : NULL;
    if (end && end != chain_end(previous))
        property_store(end, THROWABLE_PREVIOUS, value_object(previous));
    else
        object_release(previous);
}

Value throw_object(Object *exception)
{
    Object *pending = exception_take();
    if (UNLIKELY(pending && exception_is_exit(pending))) {
        request->exception = pending;
        object_release(exception);
        return value_thrown();
    }
    request->exception = exception;
    Counted *abandoned = take_abandoned(pending);
    exception_chain(exception, pending);
    if (abandoned)
        give_abandoned(request->exception, abandoned);
    return value_thrown();
}

void exception_clear(void)
{
    while (exception_pending())
        object_release(exception_take());
}

void exception_restore(Object *saved)
{
    if (LIKELY(!saved))
        return;
    Object *newer = exception_take();
    request->exception = saved;
    if (newer)
        throw_object(newer);
}

static Value throw_message(Class *cls, int64_t code, String *message)
{
    Object *saved = exception_take();
    Object *exception = exception_new(cls, message, code);
    if (exception)
        request->exception = exception;
    exception_restore(saved);
    return value_thrown();
}

PRINTF_LIKE(2, 0)
COLD static Value throw_error_va(Class *cls, const char *format, va_list arguments)
{
    return throw_message(cls, 0, string_vprintf(format, arguments));
}

Value throw_with_code(Class *cls, int64_t code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *message = string_vprintf(format, arguments);
    va_end(arguments);
    return throw_message(cls, code, message);
}

Value throw_error(Class *cls, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    throw_error_va(cls, format, arguments);
    va_end(arguments);
    return value_thrown();
}

#define DEFINE_THROW(function, class_function) \
    Value function(const char *format, ...) \
    { \
        va_list arguments; \
        va_start(arguments, format); \
        throw_error_va(class_function(), format, arguments); \
        va_end(arguments); \
        return value_thrown(); \
    }

DEFINE_THROW(throw_plain_error, class_Error)
DEFINE_THROW(throw_exception, class_Exception)
DEFINE_THROW(throw_type_error, class_TypeError)
DEFINE_THROW(throw_value_error, class_ValueError)
DEFINE_THROW(throw_argument_count_error, class_ArgumentCountError)
DEFINE_THROW(throw_arithmetic_error, class_ArithmeticError)
DEFINE_THROW(throw_division_by_zero, class_DivisionByZeroError)

static HiddenClass exit_class = {"UnwindExit"};
static HiddenClass graceful_exit_class = {"GracefulExit"};

Value throw_exit(void)
{
    return throw_object(object_new(class_hidden(&exit_class)));
}

Value throw_graceful_exit(void)
{
    return throw_object(object_new(class_hidden(&graceful_exit_class)));
}

bool exception_is_exit(const Object *exception)
{
    return object_class(exception)->decl == &exit_class.decl;
}

bool exception_is_graceful_exit(const Object *exception)
{
    return object_class(exception)->decl == &graceful_exit_class.decl;
}
