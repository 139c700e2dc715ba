/* Raising diagnostics: where they happened, who hears of them, and whether the request goes on. */
#include "vm/request/diagnostics.h"

#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/interp/walk.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/value/intern.h"

INI_SETTING(ini_fatal_error_backtraces, .name = "fatal_error_backtraces", .default_text = "1");

enum {
    UNHANDLED_LEVELS =
        E_ERROR | E_PARSE | E_CORE_ERROR | E_CORE_WARNING | E_COMPILE_ERROR | E_COMPILE_WARNING,
    WARNING_LEVELS = E_WARNING | E_CORE_WARNING | E_COMPILE_WARNING | E_USER_WARNING,
    FATAL_EXIT_STATUS = 255,
};

/* In a variadic function, sets `message` from the arguments that follow `format`. */
#define FORMAT_MESSAGE(message, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        (message) = string_vprintf(format, arguments); \
        va_end(arguments); \
    } while (0)

static bool visit_for_location(const FrameView *view, void *data)
{
    SourceLocation *where = data;
    *where = location_of_view(view);
    return !where->file;
}

SourceLocation running_location(void)
{
    SourceLocation where = {0};
    frames_walk(visit_for_location, &where);
    return where;
}

static bool visit_innermost(const FrameView *view, void *data)
{
    *(FrameView *)data = *view;
    return false;
}

Func *running_function(void)
{
    FrameView view = {0};
    frames_walk(visit_innermost, &view);
    return view.func;
}

const char *running_function_name(void)
{
    static const char inclusions[][16] = {"include", "include_once", "require", "require_once", "eval"};
    FrameView view = {0};
    frames_walk(visit_innermost, &view);
    if (view.pc && view.pc->opcode == OP_INCLUDE)
        return inclusions[view.pc->mode];
    if (!view.func || view.func->decl->flags & FUNC_TOP_LEVEL)
        return "main";
    if (!view.func->scope)
        return view.func->name->data;
    String *joined = string_printf("%s::%s", view.func->scope->name->data, view.func->name->data);
    const char *name = string_intern_briefly(string_span(joined))->data;
    string_release(joined);
    return name;
}

static RequestState thrown_warnings_state = {.size = sizeof(Class *)};

Class *warnings_throw_as(Class *cls)
{
    Class **current = request_state(&thrown_warnings_state);
    Class *previous = *current;
    *current = cls;
    return previous;
}

static SourceLocation known_location(SourceLocation where)
{
    return where.file ? where : (SourceLocation){LITERAL("Unknown"), 0};
}

static void report_fatal_with(ErrorLevel level, SourceLocation where, String *message, Array *trace)
{
    request_set_exit_status(FATAL_EXIT_STATUS);
    error_report(level, known_location(where), message, trace);
    string_release(message);
}

void report_fatal(ErrorLevel level, SourceLocation where, String *message)
{
    report_fatal_with(level, where, message, NULL);
}

static _Noreturn void end_with_fatal(ErrorLevel level, SourceLocation where, String *message)
{
    Worker *worker = current_worker();
    if (worker->is_dying) /* reporting the first error has led to another */
        request_abandon();
    worker->is_dying = true;
    objects_disable_destructors();
    exception_clear();
    output_prepare_for_fatal(strncmp(message->data, "Allowed memory size", 19) == 0);

    /* The report must not itself fail for want of memory or stack. */
    size_t limit = heap_limit();
    heap_set_limit(SIZE_MAX);
    request_switch_stack((StackBounds){request->stack.top, request->stack.end, request->stack.end});
    Array *trace = NULL;
    if (ini_bool(&ini_fatal_error_backtraces))
        trace = backtrace_capture(ini_bool(&ini_exception_ignore_args) ? BACKTRACE_IGNORE_ARGS : 0, 0, 0);
    report_fatal_with(level, where, message, trace);
    if (limit != SIZE_MAX && !heap_set_limit(limit))
        heap_set_limit(heap_usage(true) + limit);
    request_abandon();
}

bool raise_message(ErrorLevel level, SourceLocation where, String *message)
{
    where = known_location(where);
    Class *thrown_class = *(Class **)request_state(&thrown_warnings_state);
    if (thrown_class && level & WARNING_LEVELS) {
        if (!exception_pending())
            throw_error(thrown_class, "%s", message->data);
    } else if (level & UNHANDLED_LEVELS || thrown_class || !error_handler_call(level, where, message)) {
        if (level & E_FATAL_LEVELS)
            end_with_fatal(level, where, message);
        error_report(level, where, message, NULL);
    }
    string_release(message);
    return !exception_pending();
}

bool raise_warning(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(E_WARNING, running_location(), message);
}

bool raise_notice(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(E_NOTICE, running_location(), message);
}

bool raise_deprecated(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(E_DEPRECATED, running_location(), message);
}

bool raise_diagnostic(ErrorLevel level, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(level, running_location(), message);
}

bool raise_diagnostic_at(ErrorLevel level, String *file, uint32_t line, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(level, (SourceLocation){file, line}, message);
}

void raise_fatal(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    end_with_fatal(E_ERROR, running_location(), message);
}

void raise_fatal_at(ErrorLevel level, String *file, uint32_t line, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    end_with_fatal(level, (SourceLocation){file, line}, message);
}

/* Takes the message. */
static bool raise_from_builtin(ErrorLevel level, const char *subject, String *message)
{
    const char *outside = request->is_shutting_down ? "PHP Request Shutdown" : "PHP Startup";
    String *whole = running_function()
                        ? string_printf("%s(%s): %s", running_function_name(), subject, message->data)
                        : string_printf("%s: %s", outside, message->data);
    string_release(message);
    return raise_message(level, running_location(), whole);
}

bool builtin_warning(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_from_builtin(E_WARNING, "", message);
}

bool builtin_notice(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_from_builtin(E_NOTICE, "", message);
}

bool builtin_deprecated(const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_from_builtin(E_DEPRECATED, "", message);
}

bool builtin_diagnostic(ErrorLevel level, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_from_builtin(level, "", message);
}

bool builtin_warning_about(const char *subject, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_from_builtin(E_WARNING, subject, message);
}

/* Takes the message. */
static String *about_argument(uint32_t position, String *message)
{
    const Func *func = running_function();
    const char *name =
        func && position - 1 < func->decl->param_count ? func->decl->params[position - 1].name->data : NULL;
    String *whole = string_printf("%s(): Argument #%u%s%s%s %s", running_function_name(), position,
                                  name ? " ($" : "", name ? name : "", name ? ")" : "", message->data);
    string_release(message);
    return whole;
}

static Value throw_about_argument(Class *cls, uint32_t position, String *message)
{
    if (!exception_pending())
        return throw_object(exception_new(cls, about_argument(position, message), 0));
    string_release(message);
    return value_thrown();
}

Value throw_argument_error(Class *cls, uint32_t position, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return throw_about_argument(cls, position, message);
}

Value throw_argument_value_error(uint32_t position, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return throw_about_argument(class_ValueError(), position, message);
}

Value throw_argument_type_error(uint32_t position, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return throw_about_argument(class_TypeError(), position, message);
}

Value throw_negative_argument(uint32_t position)
{
    return throw_argument_value_error(position, "must be greater than or equal to 0");
}

Value throw_nonpositive_argument(uint32_t position)
{
    return throw_argument_value_error(position, "must be greater than 0");
}

Value throw_empty_argument(uint32_t position)
{
    return throw_argument_value_error(position, "must not be empty");
}

Value throw_nul_in_argument(uint32_t position)
{
    return throw_argument_value_error(position, "must not contain any null bytes");
}

bool raise_argument_diagnostic(ErrorLevel level, uint32_t position, const char *format, ...)
{
    String *message;
    FORMAT_MESSAGE(message, format);
    return raise_message(level, running_location(), about_argument(position, message));
}
