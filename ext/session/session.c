/*
 * A session's life. Between any two steps here PHP code may run, in a save handler, an error handler or an
 * unserialized object, and close the session or start another. So the store gets its own count on the id.
 */
#include "ext/session/session.h"

#include "ext/random/random.h"
#include "ext/session/session.stub.h"
#include "vm/array/array.h"
#include "vm/interp/variables.h"
#include "vm/object/exception.h"
#include "vm/request/lifecycle.h"
#include "vm/value/convert.h"

SESSION_SETTING(ini_session_auto_start, "auto_start", "0", .access = INI_PERDIR);

enum { STATUS_DISABLED, STATUS_NONE, STATUS_ACTIVE };
enum { ID_ATTEMPTS = 3 };

typedef struct Session {
    bool is_active;
    const SessionStore *store;
    String *id; /* empty if there is none */
    IdSource id_source;
    String *stored;        /* what the store gave, for session.lazy_write; or NULL */
    Ref *variables;        /* $_SESSION, even if the script unsets that name; or NULL */
    SourceLocation origin; /* without a file if it started by itself */
} Session;

static void start_state(void *state)
{
    ((Session *)state)->id = string_empty();
}

static RequestState session_state = {.size = sizeof(Session), .init = start_state};

static Session *current(void)
{
    return request_state(&session_state);
}

bool session_is_active(void)
{
    return current()->is_active;
}

String *session_origin(void)
{
    SourceLocation origin = current()->origin;
    return origin.file ? string_printf("started from %s on line %u", origin.file->data, origin.line)
                       : LITERAL("session started automatically");
}

/* The store */

typedef enum Severity { WARNS, THROWS } Severity;

static bool report_failure(const Session *session, Severity severity, const char *failure)
{
    const char *path = ini_string(&ini_session_save_path)->data;
    if (exception_pending())
        return false;
    if (severity == THROWS)
        throw_plain_error("%s: %s (path: %s)", failure, session->store->name, path);
    else
        builtin_warning("%s: %s (path: %s)", failure, session->store->name, path);
    return false;
}

static bool open_store(const Session *session)
{
    String *path = string_retain(ini_string(&ini_session_save_path));
    String *name = string_retain(ini_string(&ini_session_name));
    bool is_open = session->store->open(path, name);
    string_release(path);
    string_release(name);
    return is_open;
}

static void close_store(Session *session)
{
    if (session->is_active)
        session->store->close();
    session->is_active = false;
}

static bool fail(Session *session, Severity severity, const char *failure)
{
    close_store(session);
    return report_failure(session, severity, failure);
}

static String *read_store(const Session *session)
{
    String *id = string_retain(session->id), *data = session->store->read(id);
    string_release(id);
    return data;
}

static bool store_knows_id(const Session *session)
{
    String *id = string_retain(session->id);
    bool knows = session->store->knows(id, true);
    string_release(id);
    return knows;
}

static bool destroy_in_store(const Session *session)
{
    String *id = string_retain(session->id);
    bool is_gone = session->store->destroy(id);
    string_release(id);
    return is_gone;
}

/* NULL on failure. */
static String *create_unused_id(const SessionStore *store)
{
    for (int i = 0; i < ID_ATTEMPTS && !exception_pending(); i++) {
        String *id = store->create_id();
        if (!id || !store->knows(id, false))
            return id;
        string_release(id);
    }
    return NULL;
}

/* The variables */

static void replace_variables(Session *session, Ref *taken)
{
    Ref *old = session->variables;
    session->variables = taken;
    if (old)
        value_release(value_ref(old));
}

static void reset_variables(Session *session)
{
    Value variables = value_ref(ref_new(value_array(array_empty())));
    replace_variables(session, value_retain(variables).ref);
    place_replace(variables_place(globals_table(), LITERAL("_SESSION")), variables);
}

static bool has_variables(const Session *session)
{
    return session->variables && session->variables->value.type == TYPE_ARRAY;
}

static void clear_variables(const Session *session)
{
    if (!has_variables(session))
        return;
    Value variables = value_retain(value_ref(session->variables));
    ref_assign(variables.ref, value_array(array_empty()));
    value_release(variables);
}

/* Ending */

static bool destroy(Session *session)
{
    if (!session->is_active) {
        builtin_warning("Trying to destroy uninitialized session");
        return false;
    }
    bool is_gone = destroy_in_store(session);
    if (!is_gone && !exception_pending())
        builtin_warning("Session object destruction failed");
    replace_variables(session, NULL);
    close_store(session);
    string_put(&session->id, string_empty());
    return is_gone;
}

static void report_failed_write(const Session *session, bool is_touch)
{
    const char *path = ini_string(&ini_session_save_path)->data;
    if (session->store != &script_store) {
        builtin_warning("Failed to write session data (%s). Please verify that the current setting of "
                        "session.save_path is correct (%s)",
                        session->store->name, path);
        return;
    }
    String *writer = script_store_describe_writer(is_touch);
    builtin_warning(
        "Failed to write session data using user defined save handler. (session.save_path: %s, handler: %s)",
        path, writer->data);
    string_release(writer);
}

/* If *is_touch, data that has not changed is only touched; it then tells whether that was so. */
static bool write_store(const Session *session, bool *is_touch)
{
    String *data = has_variables(session) ? session_serialize(session->variables->value.array) : NULL;
    if (exception_pending() || !session->is_active) {
        string_release_nullable(data);
        return !exception_pending();
    }
    *is_touch &= data && session->stored && string_equal(data, session->stored);
    String *id = string_retain(session->id);
    bool is_written =
        (*is_touch ? session->store->touch : session->store->write)(id, data ? data : string_empty());
    string_release(id);
    string_release_nullable(data);
    return is_written;
}

Value php_session_write_close(void)
{
    Session *session = current();
    if (!session->is_active)
        return value_bool(false);
    bool is_touch = ini_bool(&ini_session_lazy_write);
    if (has_variables(session) && !write_store(session, &is_touch) && !exception_pending())
        report_failed_write(session, is_touch);
    close_store(session);
    return value_bool(true);
}

static void close_at_end(void)
{
    script_store_recover();
    php_session_write_close();
}

/* Starting */

static bool decode(Session *session, String *data)
{
    if (!session->variables)
        reset_variables(session);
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

static void announce_id(Session *session, bool is_new)
{
    String *id = string_retain(session->id);
    if (is_new && ini_bool(&ini_session_use_cookies))
        session_send_cookie(id);
    session_publish_id(id, session->id_source == ID_FROM_COOKIE);
    string_release(id);
}

static void collect_by_chance(const Session *session)
{
    int64_t probability = ini_int(&ini_session_gc_probability), divisor = ini_int(&ini_session_gc_divisor);
    if (probability > 0 && divisor > 0 && random_range(random_secure_engine(), 0, divisor - 1) < probability)
        session->store->collect(ini_int(&ini_session_gc_lifetime));
}

/* Opens the store and reads the session. `sends_cookie` is for an id that the client does not have yet. */
static bool load(Session *session, bool sends_cookie)
{
    session->is_active = true;
    if (!open_store(session))
        return fail(session, WARNS, "Failed to initialize storage module");
    if (!session->id->length || (ini_bool(&ini_session_strict_mode) && !store_knows_id(session))) {
        String *id = exception_pending() ? NULL : session->store->create_id();
        if (!id)
            return fail(session, THROWS, "Failed to create session ID");
        string_put(&session->id, id);
        sends_cookie = true;
    }
    announce_id(session, sends_cookie);
    reset_variables(session);
    String *data = read_store(session);
    if (!data)
        return fail(session, WARNS, "Failed to read session data");
    string_put(&session->stored, string_retain(data));
    collect_by_chance(session);
    bool is_decoded = decode(session, data);
    string_release(data);
    return is_decoded;
}

static bool check_settings(void)
{
    const String *format = ini_string(&ini_session_serializer);
    if (!session_configured_store())
        builtin_warning("Cannot find session save handler \"%s\" - session startup failed",
                        ini_string(&ini_session_save_handler)->data);
    else if (!session_format_exists(format))
        builtin_warning("Cannot find session serialization handler \"%s\" - session startup failed",
                        format->data);
    else
        return true;
    return false;
}

static bool start(Session *session)
{
    if (!check_settings())
        return false;
    session->store = session_configured_store();
    session->id_source = ID_FROM_NOWHERE;
    String *offered = session->id->length ? NULL : session_offered_id(&session->id_source);
    if (offered)
        string_put(&session->id, offered);
    if (strpbrk(session->id->data, "\r\n\t <>'\"\\")) /* it may be written into pages */
        string_put(&session->id, string_empty());
    SourceLocation here = running_location();
    string_put(&session->origin.file, here.file ? string_retain(here.file) : NULL);
    session->origin.line = here.line;
    request_before_closing(close_at_end);
    if (load(session, !offered) && session->is_active && session_send_cache_headers())
        return true;
    close_store(session);
    string_put(&session->id, string_empty());
    return false;
}

static void record_upload(Session *session)
{
    String *key;
    Array *progress = session_upload_progress(&key);
    String *id = progress && check_settings() ? session_offered_id(&session->id_source) : NULL;
    if (id) {
        string_put(&session->id, id);
        session->store = session_configured_store();
        if (load(session, false) && has_variables(session))
            array_set_string(&session->variables->value.array, key, value_array(array_retain(progress)));
        php_session_write_close();
        string_put(&session->id, string_empty());
    }
    if (progress) {
        array_release(progress);
        string_release(key);
    }
}

void session_prepare_request(void)
{
    if (request_host()->web)
        record_upload(current());
    if (request_host()->setting_count && request_script() && ini_bool(&ini_session_auto_start))
        start(current());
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
        else if (!string_is(name, "read_and_close"))
            apply_option(name, value);
        else if (value.type == TYPE_STRING && numeric_value(string_span(value.string)).type != TYPE_INT)
            throw_type_error(
                "session_start(): Option \"%s\" value must be of type compatible with int, \"%s\" given",
                name->data, value.string->data);
        else
            only_reads = value_to_int(value);
        if (exception_pending())
            break;
    }
    return only_reads;
}

Value php_session_start(Array *options)
{
    Session *session = current();
    if (session->is_active) {
        String *origin = session_origin();
        builtin_notice("Ignoring session_start() because a session is already active (%s)", origin->data);
        string_release(origin);
        return value_bool(true);
    }
    if (ini_bool(&ini_session_use_cookies) && session_is_too_late("Session cannot be started"))
        return value_bool(false);
    bool only_reads = apply_options(options);
    if (exception_pending())
        return value_thrown();
    bool has_started = start(session);
    if (!has_started)
        clear_variables(session);
    if (only_reads)
        close_store(session);
    return value_bool(has_started);
}

/* The other functions */

Value php_session_status(void)
{
    bool is_possible =
        session_configured_store() && session_format_exists(ini_string(&ini_session_serializer));
    return value_int(session_is_active() ? STATUS_ACTIVE : is_possible ? STATUS_NONE : STATUS_DISABLED);
}

static bool require(bool condition, const char *complaint)
{
    if (!condition)
        builtin_warning("%s", complaint);
    return condition;
}

Value php_session_id(String *id)
{
    if (id && (session_is_active() || ini_bool(&ini_session_use_cookies)) && !session_may_change("ID"))
        return value_bool(false);
    Value old = value_from_chars(current()->id->data);
    if (id)
        string_put(&current()->id, string_retain(id));
    return old;
}

Value php_session_create_id(String *prefix)
{
    if (prefix->length > MAX_SESSION_ID_LENGTH)
        return throw_argument_value_error(1, "cannot be longer than %d characters", MAX_SESSION_ID_LENGTH);
    if (!require(!prefix->length || session_id_is_valid(prefix),
                 "Prefix cannot contain special characters. Only the A-Z, a-z, 0-9, \"-\", and \",\" "
                 "characters are allowed"))
        return value_bool(false);
    bool asks_store = session_is_active() && !script_store_is_busy();
    String *id = asks_store ? create_unused_id(current()->store) : session_random_id();
    if (!id)
        return value_bool(!exception_pending() && require(false, "Failed to create new ID"));
    String *whole = string_concat(prefix, id);
    string_release(id);
    return value_string(whole);
}

static bool leave_old_id(Session *session, bool deletes)
{
    if (deletes && !destroy_in_store(session))
        return fail(session, WARNS, "Session object destruction failed. ID");
    if (!deletes && !write_store(session, &(bool){false}))
        return fail(session, WARNS, "Session write failed. ID");
    session->store->close();
    string_put(&session->stored, NULL);
    string_put(&session->id, string_empty());
    return true;
}

static bool take_new_id(Session *session)
{
    if (!open_store(session)) {
        session->is_active = false;
        return report_failure(session, THROWS, "Failed to open session");
    }
    bool is_strict = ini_bool(&ini_session_strict_mode);
    String *id = is_strict ? create_unused_id(session->store) : session->store->create_id();
    if (!id)
        return fail(session, THROWS,
                    is_strict ? "Failed to create session ID by collision"
                              : "Failed to create new session ID");
    string_put(&session->id, id);
    String *data = read_store(session);
    if (!data)
        return fail(session, THROWS, "Failed to create(read) session ID");
    string_release(data);
    announce_id(session, true);
    return true;
}

Value php_session_regenerate_id(bool delete_old_session)
{
    return value_bool(
        require(session_is_active(), "Session ID cannot be regenerated when there is no active session") &&
        !session_is_too_late("Session ID cannot be regenerated") &&
        leave_old_id(current(), delete_old_session) && take_new_id(current()));
}

Value php_session_abort(void)
{
    bool was_active = session_is_active();
    close_store(current());
    return value_bool(was_active);
}

Value php_session_reset(void)
{
    bool was_active = session_is_active();
    if (was_active)
        load(current(), false);
    return value_bool(was_active);
}

Value php_session_unset(void)
{
    bool was_active = session_is_active();
    if (was_active)
        clear_variables(current());
    return value_bool(was_active);
}

Value php_session_destroy(void)
{
    return value_bool(destroy(current()));
}

Value php_session_encode(void)
{
    if (!require(has_variables(current()), "Cannot encode non-existent session"))
        return value_bool(false);
    String *data = session_serialize(current()->variables->value.array);
    if (data && data->length)
        return value_string(data);
    string_release_nullable(data);
    return value_bool(false);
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
    int64_t count = is_active ? current()->store->collect(ini_int(&ini_session_gc_lifetime)) : -1;
    return count < 0 ? value_bool(false) : value_int(count);
}
