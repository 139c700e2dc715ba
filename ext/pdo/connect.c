/* From a data source's name to a driver and its session. */
#include "ext/pdo/pdo.h"
#include "ext/standard/stream/stream.h"
#include "vm/request/ini.h"
#include "vm/value/number.h"

#include <ctype.h>

/* Weak, since a driver is left out of a build that lacks its library. */
extern const PdoDriver pdo_mysql_driver __attribute__((weak)), pdo_pgsql_driver __attribute__((weak)),
    pdo_sqlite_driver __attribute__((weak));
static const PdoDriver *const drivers[] = {&pdo_mysql_driver, &pdo_pgsql_driver, &pdo_sqlite_driver};

enum { LONGEST_STORED_SOURCE = 511 };

Value php_pdo_drivers(void)
{
    Array *names = array_empty();
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        if (drivers[i])
            array_append(&names, value_from_chars(drivers[i]->name));
    }
    return value_array(names);
}

Value php_PDO_getAvailableDrivers(Class *called)
{
    return php_pdo_drivers();
}

/* Names of data sources */

String *pdo_source_field(const char *text, const char *name)
{
    String *found = NULL;
    for (const char *equals; (equals = strchr(text, '='));) {
        bool is_wanted = span_equal((Span){text, (size_t)(equals - text)}, span_of(name));
        StringBuilder value = {0};
        for (text = equals + 1; *text && (*text != ';' || *++text == ';'); text++)
            builder_append_char(&value, *text);
        while (isspace((unsigned char)*text))
            text++;
        if (is_wanted) {
            string_release_nullable(found);
            found = builder_finish(&value);
        }
        builder_discard(&value);
    }
    return found;
}

static String *read_source_from(const char *uri)
{
    if (!raise_deprecated(
            "Looking up the DSN from a URI is deprecated due to possible security concerns with "
            "DSNs coming from remote URIs"))
        return NULL;
    String *path = string_from_chars(uri);
    Stream *stream = stream_open(path, "rb", OPEN_REPORTS_ERRORS, NULL);
    String *line = stream ? stream_read_line(stream, LONGEST_STORED_SOURCE) : NULL;
    string_release(path);
    if (stream)
        stream_release(stream);
    if (line && strchr(line->data, ':') && !exception_pending())
        return line;
    throw_argument_error(class_PDOException(), 1, "must be a valid data source URI%s",
                         line ? " (via URI)" : "");
    string_release_nullable(line);
    return NULL;
}

/* One with a colon in it, by way of a setting pdo.dsn.NAME or a uri:; NULL after throwing. */
static String *resolve_source(const char *name)
{
    if (!strchr(name, ':')) {
        String *setting = string_printf("pdo.dsn.%s", name);
        name = ini_configured(string_span(setting));
        if (!name)
            throw_argument_error(class_PDOException(), 1, "must be a valid data source name");
        else if (!strchr(name, ':'))
            throw_error(class_PDOException(), "invalid data source name (via INI: %s)", setting->data);
        string_release(setting);
        if (!name || exception_pending())
            return NULL;
    }
    return strncmp(name, "uri:", strlen("uri:")) == 0 ? read_source_from(name + strlen("uri:"))
                                                      : string_from_chars(name);
}

static const PdoDriver *find_driver(const String *source)
{
    Span name = {source->data, strcspn(source->data, ":")};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        if (drivers[i] && span_equal(name, span_of(drivers[i]->name)))
            return drivers[i];
    }
    throw_error(class_PDOException(), "could not find driver");
    return NULL;
}

static bool check_class(const Class *cls, const PdoDriver *driver, const char *method)
{
    bool fits = cls == class_PDO() || class_is_a(cls, driver->subclass()), is_for_another = false;
    for (size_t i = 0; i < COUNT_OF(drivers) && !fits; i++)
        is_for_another |= drivers[i] && class_is_a(cls, drivers[i]->subclass());
    if (fits || (!is_for_another && strcmp(method, "connect") != 0))
        return true;
    throw_error(
        class_PDOException(),
        "%s::%s() cannot be used for connecting to the \"%s\" driver, either call %s::%s() or PDO::%s() "
        "instead",
        cls->name->data, method, driver->name, driver->subclass()->name->data, method, method);
    return false;
}

/* Sessions */

void pdo_session_release(Session *session)
{
    if (--session->count)
        return;
    session->driver->close(session);
    heap_free(session, session->driver->session_size);
}

/* From its key to the POINTER to each persistent session, which the request keeps until it ends. */
typedef struct KeptSessions {
    Array *by_key;
} KeptSessions;

static void start_keeping(void *state)
{
    ((KeptSessions *)state)->by_key = array_empty();
}

static void release_kept(void *state)
{
    array_each(entry, ((KeptSessions *)state)->by_key)
        pdo_session_release((Session *)entry.slot->pointer);
    array_release(((KeptSessions *)state)->by_key);
}

static RequestState kept_sessions = {
    .size = sizeof(KeptSessions), .init = start_keeping, .finish = release_kept};

/* NULL unless the options ask for a persistent session. A name among them sets it apart from others. */
static String *persistent_key(const String *name, const DataSource *source)
{
    const Value *option = array_find_int(source->options, ATTR_PERSISTENT);
    Value wish = option ? value_deref(*option) : value_null();
    bool is_named = wish.type == TYPE_STRING && wish.string->length &&
                    numeric_value(string_span(wish.string)).type == TYPE_UNDEF;
    if (!is_named && !value_to_int(wish))
        return NULL;
    StringBuilder key = {0};
    builder_printf(&key, "%s%c%s%c%s%c%s", name->data, 0, source->user ? source->user->data : "", 0,
                   source->password ? source->password->data : "", 0, is_named ? wish.string->data : "");
    return builder_finish(&key);
}

/* The database has the session from the start, so that it is closed even after a fatal error. */
static bool open_session(Database *database, const PdoDriver *driver, DataSource *source, String *key)
{
    const Value *kept =
        key ? array_find_name(((KeptSessions *)request_state(&kept_sessions))->by_key, key) : NULL;
    Session *session = database->session =
        kept ? (Session *)kept->pointer : heap_alloc_zeroed(driver->session_size);
    session->count++;
    if (kept)
        return true;
    session->driver = driver;
    session->is_persistent = key != NULL;
    source->pool_key = key ? string_span(key) : SPAN("");
    if (!driver->open(session, source, &database->error)) {
        database->session = NULL;
        pdo_session_release(session);
        if (!exception_pending())
            pdo_throw_failure_to_open(&database->error);
        return false;
    }
    if (key) {
        session->count++;
        array_set_name(&((KeptSessions *)request_state(&kept_sessions))->by_key, key, value_pointer(session));
    }
    return true;
}

static void open_database(Object *self, const PdoDriver *driver, const String *name, DataSource source)
{
    Database *database = database_state(self);
    String *key = persistent_key(name, &source);
    source.text = strchr(name->data, ':') + 1;
    native_PDO.free(self);
    *database = (Database){.error_mode = ERRORS_THROW, .fetch_mode = FETCH_BOTH};
    if (!exception_pending() && open_session(database, driver, &source, key)) {
        array_each(entry, source.options) {
            if (!entry_key(entry).string && !exception_pending() && database->session)
                pdo_set_attribute(database, entry_key(entry).integer, entry_value(entry), 3);
        }
    }
    string_release_nullable(key);
}

/* `self` is NULL for PDO::connect, whose object this gives. */
static Value connect_as(Object *self, Class *cls, const String *dsn, DataSource source)
{
    String *name = resolve_source(dsn->data);
    const PdoDriver *driver = name ? find_driver(name) : NULL;
    Object *object = NULL;
    if (driver && check_class(cls, driver, self ? "__construct" : "connect"))
        object = self ? object_retain(self) : object_new(cls == class_PDO() ? driver->subclass() : cls);
    if (object)
        open_database(object, driver, name, source);
    string_release_nullable(name);
    return object ? value_object(object) : value_thrown();
}

Value php_PDO___construct(Object *self, String *dsn, String *username, String *password, Array *options)
{
    DataSource source = {
        .user = username, .password = password, .options = options ? options : array_empty()};
    value_release(connect_as(self, object_class(self), dsn, source));
    return value_null();
}

Value php_PDO_connect(Class *called, String *dsn, String *username, String *password, Array *options)
{
    DataSource source = {
        .user = username, .password = password, .options = options ? options : array_empty()};
    return connect_as(NULL, called, dsn, source);
}
