/* The store that a script provides, and SessionHandler, by which that can lean on the files. */
#include "ext/session/handlers.stub.h"
#include "ext/session/session.h"
#include "vm/builtin/call.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/lifecycle.h"
#include "vm/value/convert.h"

/* In the order of session_set_save_handler's parameters. Those from CREATE_ID on may be missing. */
typedef enum Task {
    OPEN,
    CLOSE,
    READ,
    WRITE,
    DESTROY,
    COLLECT,
    CREATE_ID,
    VALIDATE_ID,
    TOUCH,
    TASK_COUNT
} Task;

static const char *const method_names[TASK_COUNT] = {
    "open", "close", "read", "write", "destroy", "gc", "create_sid", "validateId", "updateTimestamp"};

typedef struct Handlers {
    Callable callbacks[TASK_COUNT];
    String *class_name; /* NULL if they were given one by one */
    bool is_open, is_busy, is_parent_open;
    bool closes_at_shutdown;
} Handlers;

static RequestState handlers_state = {.size = sizeof(Handlers)};

static Handlers *handlers(void)
{
    return request_state(&handlers_state);
}

static bool has(Task task)
{
    return handlers()->callbacks[task].func;
}

bool script_store_is_busy(void)
{
    return handlers()->is_busy;
}

void script_store_recover(void)
{
    handlers()->is_busy = false;
}

String *script_store_describe_writer(bool is_touch)
{
    const String *owner = handlers()->class_name;
    bool touches = is_touch && has(TOUCH);
    if (owner)
        return string_printf("%s::%s", owner->data, method_names[touches ? TOUCH : WRITE]);
    return string_from_chars(touches ? "update_timestamp" : "write");
}

/* Borrows the arguments. UNDEF if the callback threw or could not be called. */
static Value perform(Task task, const Value *args, uint32_t argc)
{
    if (handlers()->is_busy) {
        handlers()->is_busy = false;
        builtin_warning("Cannot call session save handler in a recursive manner");
        return value_undef();
    }
    if (exception_pending() || !has(task))
        return value_undef();
    Callable callback = callable_copy(&handlers()->callbacks[task]);
    handlers()->is_busy = true;
    Value result = callable_call_borrowed(&callback, args, argc);
    handlers()->is_busy = false;
    callable_release(&callback);
    return value_is_thrown(result) ? value_undef() : result;
}

/* 0 and -1 once stood for success and failure. */
static bool succeeds(Task task, String *first, String *second)
{
    Value result = perform(task, (Value[]){value_string(first), value_string(second)}, !!first + !!second);
    if (result.type == TYPE_BOOL || result.type == TYPE_UNDEF)
        return result.type == TYPE_BOOL && result.integer;
    bool is_old_style = result.type == TYPE_INT && (result.integer == 0 || result.integer == -1);
    if (is_old_style)
        builtin_deprecated("Session callback must have a return value of type bool, int returned");
    else
        throw_type_error("Session callback must have a return value of type bool, %s returned",
                         value_name(result));
    value_release(result);
    return is_old_style && result.integer == 0;
}

static bool open_store(String *path, String *session_name)
{
    bool is_open = succeeds(OPEN, path, session_name);
    handlers()->is_open = true;
    return is_open;
}

static bool close_store(void)
{
    bool is_closed = !handlers()->is_open || succeeds(CLOSE, NULL, NULL);
    handlers()->is_open = false;
    return is_closed;
}

static String *read_session(String *id)
{
    Value data = perform(READ, (Value[]){value_string(id)}, 1);
    if (data.type == TYPE_STRING)
        return data.string;
    value_release(data);
    return NULL;
}

static bool write_session(String *id, String *data)
{
    return succeeds(WRITE, id, data);
}

static bool touch_session(String *id, String *data)
{
    return succeeds(has(TOUCH) ? TOUCH : WRITE, id, data);
}

static bool destroy_session(String *id)
{
    return succeeds(DESTROY, id, NULL);
}

static int64_t collect_sessions(int64_t lifetime)
{
    Value count = perform(COLLECT, (Value[]){value_int(lifetime)}, 1);
    value_release(count);
    return count.type == TYPE_INT || (count.type == TYPE_BOOL && count.integer) ? count.integer : -1;
}

static String *create_id(void)
{
    if (!has(CREATE_ID))
        return session_random_id();
    Value id = perform(CREATE_ID, NULL, 0);
    if (id.type == TYPE_STRING)
        return id.string;
    value_release(id);
    if (!exception_pending() || object_is_throwable(request->exception))
        throw_plain_error(id.type == TYPE_UNDEF ? "No session id returned by function"
                                                : "Session id must be a string");
    return NULL;
}

static bool knows_session(String *id, bool if_unable_to_tell)
{
    return has(VALIDATE_ID) ? succeeds(VALIDATE_ID, id, NULL) : if_unable_to_tell;
}

const SessionStore script_store = {"user",        open_store,    close_store,     read_session,
                                   write_session, touch_session, destroy_session, collect_sessions,
                                   create_id,     knows_session};

/* Registering */

/* Takes the callbacks. */
static void install(const Callable callbacks[TASK_COUNT], String *class_name)
{
    Handlers old = *handlers();
    memcpy(handlers()->callbacks, callbacks, sizeof(old.callbacks));
    handlers()->class_name = class_name;
    session_choose_script_store();
    for (Task task = 0; task < TASK_COUNT; task++)
        callable_release(&old.callbacks[task]);
}

static void call_at_shutdown(String *function)
{
    Callable callable;
    if (callable_resolve(&callable, value_string(function), NULL))
        request_on_shutdown(&callable, NULL, 0);
    callable_release(&callable);
}

Value php_session_register_shutdown(void)
{
    call_at_shutdown(LITERAL("session_write_close"));
    return value_null();
}

static Value set_object(Value handler, Value registers_shutdown)
{
    if (handler.type != TYPE_OBJECT || !object_is_a(handler.object, class_SessionHandlerInterface()))
        return throw_argument_type_error(1, "must be of type SessionHandlerInterface, %s given",
                                         value_name(handler));
    if (registers_shutdown.type == TYPE_ARRAY || registers_shutdown.type == TYPE_OBJECT)
        return throw_argument_type_error(2, "must be of type bool, %s given", value_name(registers_shutdown));
    if (!session_may_change("save handler"))
        return value_bool(false);
    Class *cls = object_class(handler.object);
    Callable callbacks[TASK_COUNT] = {0};
    for (Task task = 0; task < TASK_COUNT; task++) {
        Func *method = class_find_method(cls, span_of(method_names[task]));
        if (method)
            callbacks[task] = callable_copy(&(Callable){method, method->modifiers & MOD_STATIC
                                                                    ? context_of_class(cls)
                                                                    : context_of_object(handler.object)});
    }
    /* In two steps, so that the session is written after the shutdown functions that are yet to come. */
    if ((registers_shutdown.type == TYPE_UNDEF || value_to_bool(registers_shutdown)) &&
        !handlers()->closes_at_shutdown) {
        handlers()->closes_at_shutdown = true;
        call_at_shutdown(LITERAL("session_register_shutdown"));
    }
    install(callbacks, cls->name);
    return value_bool(true);
}

static bool resolve_argument(Callable *out, uint32_t position, Value argument)
{
    String *reason = NULL;
    if (!callable_resolve(out, argument, &reason) && !exception_pending())
        throw_argument_type_error(position, "must be a valid callback, %s", reason->data);
    string_release_nullable(reason);
    return !exception_pending();
}

Value php_session_set_save_handler(Value open, Value close, const Callable *read, const Callable *write,
                                   const Callable *destroy, const Callable *gc, const Callable *create_sid,
                                   const Callable *validate_sid, const Callable *update_timestamp)
{
    if (!read)
        return set_object(open, close);
    if (!builtin_deprecated("Providing individual callbacks instead of an object implementing "
                            "SessionHandlerInterface is deprecated"))
        return value_thrown();
    if (!gc)
        return throw_argument_count_error("session_set_save_handler() expects at least 6 arguments, %u given",
                                          builtin_argument_count());
    Callable first = {0}, second = {0}, callbacks[TASK_COUNT] = {0};
    const Callable *given[] = {&first, &second,    read,         write,           destroy,
                               gc,     create_sid, validate_sid, update_timestamp};
    bool is_set = resolve_argument(&first, 1, open) && resolve_argument(&second, 2, close) &&
                  session_may_change("save handler");
    for (Task task = 0; is_set && task < TASK_COUNT; task++)
        callbacks[task] = given[task] ? callable_copy(given[task]) : (Callable){0};
    if (is_set)
        install(callbacks, NULL);
    callable_release(&first);
    callable_release(&second);
    return value_bool(is_set);
}

/* SessionHandler */

static bool check_in_use(void)
{
    if (!session_is_active())
        throw_plain_error("Session is not active");
    else if (session_configured_store() != &script_store)
        throw_plain_error("Cannot call default session handler");
    return !exception_pending();
}

static bool check_open(void)
{
    if (check_in_use() && !handlers()->is_parent_open)
        builtin_warning("Parent session handler is not open");
    return !exception_pending() && handlers()->is_parent_open;
}

Value php_SessionHandler_open(Object *self, String *path, String *name)
{
    bool is_open = check_in_use() && file_store.open(path, name);
    handlers()->is_parent_open |= is_open;
    return value_bool(is_open);
}

Value php_SessionHandler_close(Object *self)
{
    if (!check_open())
        return value_bool(false);
    handlers()->is_parent_open = false;
    return value_bool(file_store.close());
}

Value php_SessionHandler_read(Object *self, String *id)
{
    String *data = check_open() ? file_store.read(id) : NULL;
    return data ? value_string(data) : value_bool(false);
}

Value php_SessionHandler_write(Object *self, String *id, String *data)
{
    return value_bool(check_open() && file_store.write(id, data));
}

Value php_SessionHandler_destroy(Object *self, String *id)
{
    return value_bool(check_open() && file_store.destroy(id));
}

Value php_SessionHandler_gc(Object *self, int64_t max_lifetime)
{
    int64_t count = check_open() ? file_store.collect(max_lifetime) : -1;
    return count < 0 ? value_bool(false) : value_int(count);
}

Value php_SessionHandler_create_sid(Object *self)
{
    String *id = check_in_use() ? file_store.create_id() : NULL;
    return id ? value_string(id) : value_thrown();
}
