/* A session's life. Between any two steps here PHP code may run, and close the session or start another. */
#include "ext/session/session.h"

#include "ext/random/random.h"
#include "ext/session/session.stub.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/interp/variables.h"
#include "vm/object/exception.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <unistd.h>

enum { STATUS_NONE = 1, STATUS_ACTIVE = 2 };

typedef struct Session {
    String *id;     /* empty if there is none */
    int file;       /* open and locked while the session is active; otherwise -1 */
    String *stored; /* what the file held */
    Ref *variables; /* $_SESSION, even if the script unsets that name; NULL before the first start */
} Session;

static void start_state(void *state)
{
    *(Session *)state = (Session){string_empty(), -1, string_empty()};
}

static void close_file(void *state)
{
    Session *session = state;
    if (session->file >= 0)
        close(session->file);
    session->file = -1;
}

static RequestState session_state = {.size = sizeof(Session), .init = start_state, .finish = close_file};

static Session *current(void)
{
    return request_state(&session_state);
}

bool session_is_active(void)
{
    return current()->file >= 0;
}

static void replace_string(String **place, String *taken)
{
    string_release(*place);
    *place = taken;
}

/* Empty if it threw. */
static String *new_id(void)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";
    String *id = string_alloc((size_t)ini_int(&ini_session_id_length));
    bool is_random = random_fill_secure(id->data, id->length);
    for (size_t i = 0; i < id->length; i++)
        id->data[i] = digits[(unsigned char)id->data[i] % (1U << ini_int(&ini_session_id_bits))];
    if (!is_random)
        replace_string(&id, string_empty());
    return id;
}

static void warn_of_store(const char *failure)
{
    builtin_warning("Failed to %s session data: files (path: %s)", failure,
                    ini_string(&ini_session_save_path)->data);
}

static bool open_file(Session *session)
{
    close_file(session);
    int file = session_file_open(session->id);
    if (file >= 0)
        session->file = file;
    String *data = file >= 0 ? session_file_read(file) : NULL;
    if (data) {
        replace_string(&session->stored, data);
    } else {
        close_file(session);
        warn_of_store("read");
    }
    return data;
}

static void reset_variables(Session *session)
{
    Ref *old = session->variables;
    session->variables = ref_new(value_array(array_empty()));
    place_replace(variables_place(globals_table(), LITERAL("_SESSION")),
                  value_retain(value_ref(session->variables)));
    if (old)
        value_release(value_ref(old));
}

static bool destroy(Session *session)
{
    bool is_gone = !session_is_active() || session_file_delete(session->id);
    close_file(session);
    replace_string(&session->id, string_empty());
    return is_gone;
}

static bool decode(Session *session, String *data)
{
    Value variables = value_retain(value_ref(session->variables));
    bool is_sound = session_unserialize(variables.ref, string_retain(data));
    string_release(data);
    value_release(variables);
    if (!is_sound) {
        destroy(session);
        reset_variables(session);
        builtin_warning("Failed to decode session object. Session has been destroyed");
    }
    return is_sound;
}

static String *encode(const Session *session)
{
    Value variables = session->variables ? session->variables->value : value_null();
    return variables.type == TYPE_ARRAY ? session_serialize(variables.array) : NULL;
}

static void save(Session *session)
{
    String *data = encode(session);
    if (data && session_is_active()) {
        if (ini_bool(&ini_session_lazy_write) && string_equal(data, session->stored))
            futimens(session->file, NULL);
        else if (!session_file_write(session->file, data))
            warn_of_store("write");
    }
    string_release_nullable(data);
}

Value php_session_write_close(void)
{
    if (!session_is_active())
        return value_bool(false);
    save(current());
    close_file(current());
    return value_bool(true);
}

static void close_at_end(void)
{
    php_session_write_close();
}

/* Borrowed; NULL if there is none. */
static String *id_in_cookie(void)
{
    const Value *cookies = variables_find(globals_table(), LITERAL("_COOKIE"));
    if (!ini_bool(&ini_session_use_cookies) || !cookies || value_deref(*cookies).type != TYPE_ARRAY)
        return NULL;
    const Value *id = array_find_string(value_deref(*cookies).array, ini_string(&ini_session_name));
    return id && value_deref(*id).type == TYPE_STRING ? value_deref(*id).string : NULL;
}

/* Returns whether the client has that id already. */
static bool choose_id(Session *session)
{
    String *offered = session->id->length ? NULL : id_in_cookie();
    if (offered)
        replace_string(&session->id, string_retain(offered));
    if (session->id->length && !strpbrk(session->id->data, "\r\n\t <>'\"\\") &&
        (!ini_bool(&ini_session_strict_mode) || session_file_exists(session->id)))
        return offered;
    replace_string(&session->id, new_id());
    return false;
}

static void collect_by_chance(void)
{
    int64_t probability = ini_int(&ini_session_gc_probability), divisor = ini_int(&ini_session_gc_divisor);
    if (probability > 0 && divisor > 0 && random_range(random_secure_engine(), 0, divisor - 1) < probability)
        session_files_collect();
}

static bool start(Session *session)
{
    bool is_known = choose_id(session);
    if (exception_pending() || !open_file(session)) {
        replace_string(&session->id, string_empty());
        return false;
    }
    request_before_closing(close_at_end);
    if (!is_known && ini_bool(&ini_session_use_cookies))
        session_send_cookie(session->id);
    reset_variables(session);
    collect_by_chance();
    if (!decode(session, session->stored))
        return false;
    session_send_cache_headers();
    return true;
}

static void apply_option(const String *name, Value value)
{
    String *full_name = string_printf("session.%s", name->data), *text = value_to_string(value);
    IniSetting *setting = ini_find(string_span(full_name));
    if (!setting || !ini_is_changeable(setting) || !ini_change(setting, text))
        builtin_warning("Setting option \"%s\" failed", name->data);
    string_release(full_name);
    string_release(text);
}

/* Returns the option read_and_close. */
static bool apply_options(const Array *options)
{
    bool only_reads = false;
    array_each(entry, options) {
        const String *name = entry_key(entry).string;
        Value value = entry_value(entry);
        if (!name)
            throw_argument_value_error(1, "must be of type array with keys as string");
        else if (value.type != TYPE_STRING && value.type != TYPE_INT && value.type != TYPE_BOOL)
            throw_type_error("session_start(): Option \"%s\" must be of type string|int|bool, %s given",
                             name->data, value_name(value));
        else if (string_is(name, "read_and_close"))
            only_reads = value_to_int(value);
        else
            apply_option(name, value);
        if (exception_pending())
            break;
    }
    return only_reads;
}

static bool is_too_late(const char *complaint)
{
    SourceLocation start;
    if (!output_has_started(&start))
        return false;
    if (start.file)
        builtin_warning("%s after headers have already been sent (sent from %s on line %u)", complaint,
                        start.file->data, start.line);
    else
        builtin_warning("%s after headers have already been sent", complaint);
    return true;
}

Value php_session_start(Array *options)
{
    if (session_is_active()) {
        builtin_notice("Ignoring session_start() because a session is already active");
        return value_bool(true);
    }
    if (ini_bool(&ini_session_use_cookies) && is_too_late("Session cannot be started"))
        return value_bool(false);
    bool only_reads = apply_options(options);
    bool has_started = !exception_pending() && start(current());
    if (only_reads)
        close_file(current());
    return value_bool(has_started);
}

Value php_session_status(void)
{
    return value_int(session_is_active() ? STATUS_ACTIVE : STATUS_NONE);
}

static bool require(bool condition, const char *complaint)
{
    if (!condition)
        builtin_warning("%s", complaint);
    return condition;
}

Value php_session_id(String *id)
{
    if (id && (!require(!session_is_active(), "Session ID cannot be changed when a session is active") ||
               (ini_bool(&ini_session_use_cookies) && is_too_late("Session ID cannot be changed"))))
        return value_bool(false);
    Value old = value_string(string_retain(current()->id));
    if (id)
        replace_string(&current()->id, string_retain(id));
    return old;
}

Value php_session_create_id(String *prefix)
{
    if (!require(!prefix->length || session_id_is_valid(prefix),
                 "Prefix cannot contain special characters. Only the A-Z, a-z, 0-9, \"-\", and \",\" "
                 "characters are allowed"))
        return value_bool(false);
    String *id = new_id(), *whole = string_concat(prefix, id);
    string_release(id);
    return value_string(whole);
}

Value php_session_regenerate_id(bool delete_old_session)
{
    Session *session = current();
    if (!require(session_is_active(), "Session ID cannot be regenerated when there is no active session") ||
        is_too_late("Session ID cannot be regenerated"))
        return value_bool(false);
    if (!delete_old_session)
        save(session);
    else if (!destroy(session))
        return value_bool(false);
    replace_string(&session->id, new_id());
    bool is_open = open_file(session);
    if (is_open && ini_bool(&ini_session_use_cookies))
        session_send_cookie(session->id);
    return value_bool(is_open);
}

Value php_session_abort(void)
{
    bool was_active = session_is_active();
    close_file(current());
    return value_bool(was_active);
}

Value php_session_reset(void)
{
    if (!session_is_active())
        return value_bool(false);
    reset_variables(current());
    return value_bool(decode(current(), current()->stored));
}

Value php_session_unset(void)
{
    return value_bool(session_is_active() && ref_assign(current()->variables, value_array(array_empty())));
}

Value php_session_destroy(void)
{
    return value_bool(require(session_is_active(), "Trying to destroy uninitialized session") &&
                      destroy(current()));
}

Value php_session_encode(void)
{
    String *data =
        require(current()->variables, "Cannot encode non-existent session") ? encode(current()) : NULL;
    return data && data->length ? value_string(data) : (string_release_nullable(data), value_bool(false));
}

Value php_session_decode(String *data)
{
    return value_bool(
        require(session_is_active(), "Session data cannot be decoded when there is no active session") &&
        decode(current(), data));
}

Value php_session_gc(void)
{
    bool is_active =
        require(session_is_active(), "Session cannot be garbage collected when there is no active session");
    int64_t count = is_active ? session_files_collect() : -1;
    return count < 0 ? value_bool(false) : value_int(count);
}
