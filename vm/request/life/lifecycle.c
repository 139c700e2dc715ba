/*
 * A request runs as a series of phases: the script, the shutdown functions, the destructors, the
 * output handlers, the resources. A fatal error jumps out of its phase, and the next one still runs.
 */
#include "vm/request/lifecycle.h"

#include "vm/array/array.h"
#include "vm/interp/call.h"
#include "vm/interp/fiber.h"
#include "vm/interp/observers.h"
#include "vm/interp/variables.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/request/loader.h"
#include "vm/request/output.h"
#include "vm/request/output_buffer.h"
#include "vm/value/resource.h"

#include <stdio.h>

void (*request_start_hook)(void);
void (*request_ready_hook)(void);
void (*request_end_hook)(void);
WebHooks web_hooks;

INI_SETTING(ini_output_buffering, .name = "output_buffering", .default_text = "0",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_output_handler, .name = "output_handler", .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_auto_prepend_file, .name = "auto_prepend_file", .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_auto_append_file, .name = "auto_append_file", .access = INI_PERDIR | INI_SYSTEM);

typedef struct ShutdownFunction {
    Callable callable;
    Array *arguments;
} ShutdownFunction;

typedef VEC(ShutdownFunction) ShutdownList;

static void free_shutdown_list(void *state)
{
    ShutdownList *list = state;
    vec_free(list);
}

static RequestState shutdown_state = {.size = sizeof(ShutdownList), .finish = free_shutdown_list};

const RequestHost *request_host(void)
{
    return current_worker()->host;
}

const RequestScript *request_script(void)
{
    return current_worker()->script;
}

void request_set_exit_status(int status)
{
    current_worker()->exit_status = status;
}

void request_on_shutdown(const Callable *callable, const Value *args, uint32_t argc)
{
    Array *arguments = array_new(argc);
    for (uint32_t i = 0; i < argc; i++)
        array_push_reserved(arguments, value_retain(args[i]));
    ShutdownList *list = request_state(&shutdown_state);
    vec_push(NULL, list, (ShutdownFunction){callable_copy(callable), arguments});
}

bool request_handle_uncaught(void)
{
    bool goes_on = true;
    while (exception_pending()) {
        Object *exception = exception_take();
        if (!object_is_throwable(exception)) {
            object_release(exception);
            goes_on = false;
        } else if (!exception_handler_call(exception)) {
            exception_report_uncaught(exception);
            goes_on = false;
        }
    }
    return goes_on;
}

typedef void Phase(void *data);

static void run_to_end(Phase *phase, void *data)
{
    phase(data);
    shield_resume();
    request_handle_uncaught();
}

static void run_phase(Phase *phase, void *data)
{
    if (SHIELDED(run_to_end(phase, data)))
        return;
    Worker *worker = current_worker();
    worker->is_dying = worker->is_abandoned = false;
    worker->output.running = NULL;
    request->exception = NULL;
    request->extra_named_args = NULL;
    objects_disable_destructors();
    warnings_throw_as(NULL);
    if (observer_hooks.abandon)
        observer_hooks.abandon();
}

static void start_configured_buffer(void)
{
    String *name = ini_string(&ini_output_handler);
    int64_t size = ini_int(&ini_output_buffering);
    Callable handler = {0};
    if (name->length && callable_resolve(&handler, value_string(name), NULL))
        output_buffer_start(&handler, 0, OUTPUT_STANDARD_FLAGS);
    else if (ini_bool(&ini_output_buffering))
        output_buffer_start(NULL, size > 1 ? (size_t)size : 0, OUTPUT_STANDARD_FLAGS);
    callable_release(&handler);
}

static void start(void *data)
{
    if (request_host()->begin)
        request_host()->begin(request_host()->data);
    output_set_immediate(false);
    settings_start();
    if (request_host()->setting_count)
        start_configured_buffer();
    if (request_start_hook)
        request_start_hook();
    if (request_host()->web)
        web_hooks.read_input();
    if (request_ready_hook)
        request_ready_hook();
}

typedef struct ScriptRun {
    const RequestScript *script;
    bool is_lenient;
    ScriptOutcome outcome;
} ScriptRun;

/* The file that auto_prepend_file or auto_append_file names for this script, or NULL. */
static String *surrounding_file(const RequestScript *script, IniSetting *setting)
{
    String *path = script->is_primary && !script->only_compile ? ini_string(setting) : string_empty();
    return path->length && !span_equal_folded(string_span(path), SPAN("none")) ? path : NULL;
}

static void require_file(String *path)
{
    Value result;
    const Unit *unit = loader_include(REQUIRE, value_string(path), &result);
    if (unit)
        value_release(run_unit(unit));
}

static void run_one_script(void *data)
{
    ScriptRun *run = data;
    String *before = surrounding_file(run->script, &ini_auto_prepend_file);
    if (before) {
        loader_announce_script(run->script);
        require_file(before);
    }
    RequestScript script = *run->script;
    script.enters_directory &= !before;
    const Unit *unit = exception_pending() ? NULL : loader_load_script(&script);
    Value result = unit && !run->script->only_compile ? run_unit(unit) : value_null();
    value_release(result);
    String *after = surrounding_file(run->script, &ini_auto_append_file);
    if (after && unit && !exception_pending())
        require_file(after);
    if (!exception_pending() && unit)
        run->outcome = result.type == TYPE_BOOL && !result.integer ? SCRIPT_RETURNED_FALSE : SCRIPT_RAN;
    else if (exception_pending() && exception_is_exit(request->exception))
        run->outcome = SCRIPT_EXITED;
    else if (exception_pending() && run->is_lenient && !object_is_a(request->exception, class_ParseError()))
        exception_warn_uncaught(exception_take());
}

ScriptOutcome request_continue(const RequestScript *script, bool is_lenient)
{
    ScriptRun run = {script, is_lenient, SCRIPT_FAILED};
    run_phase(run_one_script, &run);
    if (is_lenient && run.outcome != SCRIPT_EXITED)
        request_set_exit_status(0);
    output_sync();
    return run.outcome;
}

static void run_script(void *data)
{
    const RequestScript *script = request_script();
    if (script->conduct)
        script->conduct(script->conduct_data);
    else
        run_one_script(&(ScriptRun){script});
}

static void call_shutdown_functions(void *data)
{
    const ShutdownList *list = request_state_if_started(&shutdown_state);
    for (uint32_t i = 0; list && i < list->count && request_handle_uncaught(); i++) {
        ShutdownFunction function = list->items[i];
        value_release(callable_call_array(&function.callable, function.arguments));
    }
}

static void call_destructors(void *data)
{
    if (request->objects.used == 0 || request->objects.destructors_disabled)
        return;
    globals_release_objects();
    if (request_handle_uncaught())
        objects_run_destructors();
}

static void end_output(void *data)
{
    output_buffers_end_all();
}

static void send_head(void *data)
{
    output_begin();
}

void request_before_closing(void (*action)(void))
{
    current_worker()->before_closing = action;
}

static void prepare_closing(void *data)
{
    if (current_worker()->before_closing)
        current_worker()->before_closing();
}

static void abandon_fiber(void *fiber)
{
    fiber_abandon(fiber);
}

/* Otherwise their destructors have unwound them. */
static void abandon_fibers_after_fatal(void *data)
{
    for (uint32_t id = 1; request->objects.destructors_disabled && id <= request->objects.used; id++) {
        Object *object = object_with_id(id);
        if (object && fiber_waits_in_library(object))
            run_phase(abandon_fiber, object);
    }
}

static void close_resources(void *data)
{
    output_buffers_drop_all();
    resources_close_all();
}

static void finish(void *data)
{
    time_limit_stop();
    objects_disable_destructors();
    if (request->heap.resources) {
        /* A fatal error cut their closing short. With an exit pending, no more PHP code runs for them. */
        throw_exit();
        resources_close_all();
        exception_clear();
    }
    objects_finish_request();
    output_sync();
}

typedef struct Body {
    Phase *run;
    void *data;
} Body;

static void run_phases(void *data)
{
    static Phase *const endings[] = {
        call_shutdown_functions, call_destructors,           end_output,      send_head,
        prepare_closing,         abandon_fibers_after_fatal, close_resources, finish};
    const Body *body = data;
    run_phase(start, NULL);
    if (!current_worker()->exit_status) /* reading the input may have been fatal */
        run_phase(body->run, body->data);
    request->is_shutting_down = true;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        run_phase(endings[i], NULL);
}

static int run(const RequestHost *host, const RequestScript *script, Body body)
{
    segment_enter();
    Worker *worker = current_worker();
    worker->host = host;
    worker->script = script;
    clock_gettime(CLOCK_REALTIME, &worker->start_time);
    heap_start();
    if (host->web)
        heap_expect_short_life();
    stack_run(run_phases, &body);
    segment_finish_states();
    if (request_end_hook)
        request_end_hook();
    heap_stop();
    segment_leave();
    return worker->exit_status;
}

int request_run(const RequestHost *host, const RequestScript *script)
{
    return run(host, script, (Body){run_script});
}

static bool write_to_stdout(void *data, Span bytes)
{
    return fwrite(bytes.data, 1, bytes.length, stdout) == bytes.length;
}

static void write_to_stderr(void *data, Span bytes)
{
    fwrite(bytes.data, 1, bytes.length, stderr);
}

int request_run_function(const RequestHost *host, void (*body)(void *data), void *data)
{
    static const RequestHost plain_host = {write_to_stdout, write_to_stderr, .sapi_name = "embed",
                                           .binary = ""};
    return run(host ? host : &plain_host, NULL, (Body){body, data});
}

void request_thread_exit(void)
{
    time_limit_thread_exit();
    heap_thread_exit();
    segment_thread_exit();
}
