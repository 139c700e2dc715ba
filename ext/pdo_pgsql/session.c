/* PDO's driver for PostgreSQL: connections. */
#include "ext/pdo_pgsql/session.h"

#include "ext/database/pool.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/shield.h"

#include <stdlib.h>

SHARED_LIBRARY_DEFINE(libpq, LIBPQ_SYMBOLS, "libpq.so.5", NULL);

enum { DEFAULT_CONNECT_SECONDS = 30 };

static PgSession *own(const Session *session)
{
    return (PgSession *)session;
}

/* Errors and notices */

static String *without_newline(const char *message)
{
    size_t length = strlen(message);
    while (length && (message[length - 1] == '\n' || message[length - 1] == '\r'))
        length--;
    return string_new((Span){message, length});
}

bool pdo_pgsql_has_failed(const PGresult *result)
{
    ExecStatusType status = libpq.PQresultStatus(result);
    return status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_SINGLE_TUPLE;
}

bool pdo_pgsql_fail(const PgSession *session, const PGresult *result, SqlError *error)
{
    const char *state = result ? libpq.PQresultErrorField(result, PG_DIAG_SQLSTATE) : NULL;
    const char *message = libpq.PQerrorMessage(session->handle);
    return pdo_fail(error, state ? state : "HY000", libpq.PQresultStatus(result),
                    without_newline(*message ? message : libpq.PQresultErrorMessage(result)));
}

static void keep_notice(void *data, const char *message)
{
    PgSession *session = data;
    if (!session || !session->notice_callback.func)
        return;
    if (!session->notices)
        session->notices = array_empty();
    SHIELDED(array_append(&session->notices, value_from_chars(message)));
}

void pdo_pgsql_deliver_notices(PgSession *session)
{
    shield_resume();
    Array *notices = session->notices;
    if (!notices)
        return;
    Callable callback = callable_copy(&session->notice_callback);
    session->notices = NULL;
    array_each(entry, notices) {
        if (callback.func && !exception_pending())
            value_release(callable_call_borrowed(&callback, entry.slot, 1));
    }
    array_release(notices);
    callable_release(&callback);
}

void pdo_pgsql_settle(PgSession *session)
{
    output_sync();
    session->streaming = NULL;
    for (PGresult *result; (result = libpq.PQgetResult(session->handle));) {
        ExecStatusType status = libpq.PQresultStatus(result);
        libpq.PQclear(result);
        if (status == PGRES_COPY_IN || status == PGRES_COPY_BOTH)
            libpq.PQputCopyEnd(session->handle, "the client sent no more");
        for (char *row; status == PGRES_COPY_OUT && libpq.PQgetCopyData(session->handle, &row, false) > 0;)
            libpq.PQfreemem(row);
        if (libpq.PQstatus(session->handle) == CONNECTION_BAD)
            break;
    }
    session->transaction += libpq.PQtransactionStatus(session->handle) == PQTRANS_IDLE;
}

/* Opening */

static bool names_file(const char *keyword)
{
    static const char *const keywords[] = {"passfile",    "sslcert", "sslkey",
                                           "sslrootcert", "sslcrl",  "sslcrldir"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(keyword, keywords[i]) == 0)
            return true;
    }
    return false;
}

/* libpq would ask the process for its variables and its directory, and not the request. NULL if it is unset.
 */
static String *value_of_option(const PQconninfoOption *option, const DataSource *source)
{
    const String *given = strcmp(option->keyword, "user") == 0       ? source->user
                          : strcmp(option->keyword, "password") == 0 ? source->password
                                                                     : NULL;
    PathBuffer buffer;
    if (option->val)
        return string_from_chars(names_file(option->keyword) && *option->val &&
                                         strcmp(option->val, "system") != 0
                                     ? system_path(&buffer, option->val)
                                     : option->val);
    if (given)
        return string_from_chars(given->data);
    if (strcmp(option->keyword, "connect_timeout") == 0)
        return string_from_int(pdo_int_option(source->options, ATTR_TIMEOUT, DEFAULT_CONNECT_SECONDS));
    return option->envvar ? environment_get(span_of(option->envvar)) : NULL;
}

static PGconn *connect_with(const PQconninfoOption *options, const DataSource *source)
{
    size_t count = 0;
    while (options[count].keyword)
        count++;
    size_t size = (count + 1) * 2 * sizeof(char *);
    const char **keywords = heap_alloc_zeroed(size), **values = keywords + count + 1;
    Array *texts = array_new(count);
    for (size_t i = 0; i < count; i++) {
        String *text = value_of_option(&options[i], source);
        keywords[i] = options[i].keyword;
        values[i] = text ? text->data : NULL;
        array_push_reserved(texts, value_string_or_false(text));
    }
    PGconn *handle = libpq.PQconnectdbParams(keywords, values, false);
    array_release(texts);
    heap_free(keywords, size);
    return handle;
}

static bool dial(PgSession *session, const DataSource *source, SqlError *error)
{
    char *complaint = NULL;
    String *spaced = string_resize(string_from_chars(source->text), strlen(source->text));
    for (char *text = spaced->data; (text = strchr(text, ';'));)
        *text = ' ';
    PQconninfoOption *options = libpq.PQconninfoParse(spaced->data, &complaint);
    string_release(spaced);
    output_sync();
    session->handle = options ? connect_with(options, source) : NULL;
    bool is_open = libpq.PQstatus(session->handle) == CONNECTION_OK ||
                   pdo_fail(error, "08006", PGRES_FATAL_ERROR,
                            without_newline(complaint ? complaint : libpq.PQerrorMessage(session->handle)));
    libpq.PQconninfoFree(options);
    libpq.PQfreemem(complaint);
    return is_open;
}

static void close_handle(void *handle)
{
    libpq.PQfinish(handle);
}

static bool run_quietly(PGconn *handle, const char *sql)
{
    PGresult *result = libpq.PQexec(handle, sql);
    bool is_done = libpq.PQresultStatus(result) == (*sql ? PGRES_COMMAND_OK : PGRES_EMPTY_QUERY);
    libpq.PQclear(result);
    return is_done;
}

/* An empty query shows whether the server is still there. */
static bool reuse(PgSession *session, Span key)
{
    while ((session->handle = pool_take(key, close_handle)) && !run_quietly(session->handle, ""))
        close_handle(session->handle);
    return session->handle;
}

static bool open_session(Session *session, const DataSource *source, SqlError *error)
{
    if (!SHARED_LIBRARY_REQUIRE(libpq) ||
        !((session->is_persistent && reuse(own(session), source->pool_key)) ||
          dial(own(session), source, error)))
        return false;
    own(session)->prefetches = true;
    own(session)->pool_key = session->is_persistent ? string_new(source->pool_key) : NULL;
    libpq.PQsetNoticeProcessor(own(session)->handle, keep_notice, session);
    return true;
}

/* Rolls back, and drops locks, settings, temporary tables, statements and notifications. */
static bool clear_session(PGconn *handle)
{
    PGTransactionStatusType status = libpq.PQtransactionStatus(handle);
    libpq.PQsetNoticeProcessor(handle, keep_notice, NULL);
    if (status == PQTRANS_ACTIVE || (status != PQTRANS_IDLE && !run_quietly(handle, "ROLLBACK")) ||
        !run_quietly(handle, "DISCARD ALL"))
        return false;
    for (PGnotify *notification; (notification = libpq.PQnotifies(handle));)
        libpq.PQfreemem(notification);
    return true;
}

static void close_session(Session *base)
{
    PgSession *session = own(base);
    if (session->pool_key && clear_session(session->handle))
        pool_give(string_span(session->pool_key), session->handle, close_handle);
    else if (session->handle)
        close_handle(session->handle);
    string_release_nullable(session->pool_key);
    array_release_nullable(session->notices);
    callable_release(&session->notice_callback);
}

static void visit_session(Session *session, ChildVisitor *visit, void *data)
{
    callable_visit_children(&own(session)->notice_callback, visit, data);
}

/* Commands */

static int64_t exec(Session *session, Span sql, SqlError *error)
{
    pdo_pgsql_settle(own(session));
    PGresult *result = libpq.PQexec(own(session)->handle, sql.data);
    int64_t count =
        libpq.PQresultStatus(result) == PGRES_COMMAND_OK ? strtoll(libpq.PQcmdTuples(result), NULL, 10) : 0;
    if (pdo_pgsql_has_failed(result))
        count = pdo_pgsql_fail(own(session), result, error) - 1;
    libpq.PQclear(result);
    pdo_pgsql_deliver_notices(own(session));
    return count;
}

String *pdo_pgsql_ask(PgSession *session, const char *sql, const char *argument, SqlError *error)
{
    pdo_pgsql_settle(session);
    PGresult *result =
        libpq.PQexecParams(session->handle, sql, argument != NULL, NULL, &argument, NULL, NULL, false);
    String *answer = libpq.PQntuples(result) ? string_from_chars(libpq.PQgetvalue(result, 0, 0)) : NULL;
    if (pdo_pgsql_has_failed(result))
        pdo_pgsql_fail(session, result, error);
    libpq.PQclear(result);
    return answer;
}

static String *last_insert_id(Session *session, const String *sequence, SqlError *error)
{
    return pdo_pgsql_ask(own(session), sequence ? "SELECT CURRVAL($1)" : "SELECT LASTVAL()",
                         sequence ? sequence->data : NULL, error);
}

static const char *begin_command(const Session *session)
{
    return "BEGIN";
}

static bool in_transaction(const Session *session)
{
    PGTransactionStatusType status = libpq.PQtransactionStatus(own(session)->handle);
    return status == PQTRANS_ACTIVE ? own(session)->streams_in_transaction : status > PQTRANS_IDLE;
}

static const char *setting(const Session *session, const char *name)
{
    const char *value = libpq.PQparameterStatus(own(session)->handle, name);
    return value ? value : "";
}

static SqlSyntax syntax(const Session *session)
{
    return SYNTAX_POSTGRES |
           (strcmp(setting(session, "standard_conforming_strings"), "on") == 0 ? 0 : SYNTAX_BACKSLASHES);
}

static void append_bytes(StringBuilder *out, const String *bytes, bool has_backslashes)
{
    static const char digits[] = "0123456789abcdef";
    builder_append_chars(out, has_backslashes ? "\\\\x" : "\\x");
    for (size_t i = 0; i < bytes->length; i++) {
        builder_append_char(out, digits[(unsigned char)bytes->data[i] >> 4]);
        builder_append_char(out, digits[bytes->data[i] & 15]);
    }
}

static String *quote(Session *session, const String *text, int64_t type, SqlError *error)
{
    StringBuilder quoted = {0};
    int has_failed = false;
    builder_append_char(&quoted, '\'');
    if ((type & PARAM_TYPE_BITS) == PARAM_LOB) {
        append_bytes(&quoted, text, syntax(session) & SYNTAX_BACKSLASHES);
    } else {
        char *room = builder_reserve(&quoted, (size_t)text->length * 2 + 1);
        quoted.length +=
            libpq.PQescapeStringConn(own(session)->handle, room, text->data, text->length, &has_failed);
    }
    builder_append_char(&quoted, '\'');
    if (!has_failed)
        return builder_finish(&quoted);
    builder_discard(&quoted);
    pdo_fail(error, "22021", PGRES_FATAL_ERROR, without_newline(libpq.PQerrorMessage(own(session)->handle)));
    return NULL;
}

/* Attributes */

static Value get_attribute(Session *session, int64_t attribute, SqlError *error)
{
    PGconn *handle = own(session)->handle;
    switch (attribute) {
    case ATTR_CLIENT_VERSION:
        return value_string(
            string_printf("%d.%d", libpq.PQlibVersion() / 10000, libpq.PQlibVersion() % 10000));
    case ATTR_SERVER_VERSION: return value_from_chars(setting(session, "server_version"));
    case ATTR_CONNECTION_STATUS:
        return value_from_chars(libpq.PQstatus(handle) == CONNECTION_OK ? "Connection OK; waiting to send."
                                                                        : "Bad connection.");
    case ATTR_SERVER_INFO:
        return value_string(string_printf(
            "PID: %d; Client Encoding: %s; Is Superuser: %s; Session Authorization: %s; Date Style: %s",
            libpq.PQbackendPID(handle), setting(session, "client_encoding"), setting(session, "is_superuser"),
            setting(session, "session_authorization"), setting(session, "DateStyle")));
    case ATTR_EMULATE_PREPARES: return value_bool(session->emulates_prepares);
    case ATTR_DISABLE_PREPARES: return value_bool(own(session)->disables_prepares);
    default: return value_undef();
    }
}

static bool set_attribute(Session *session, int64_t attribute, Value value, SqlError *error)
{
    switch (attribute) {
    case ATTR_EMULATE_PREPARES: return pdo_read_bool(value, &session->emulates_prepares);
    case ATTR_DISABLE_PREPARES: return pdo_read_bool(value, &own(session)->disables_prepares);
    case ATTR_PREFETCH: return pdo_read_bool(value, &own(session)->prefetches);
    default: return false;
    }
}

static LegacyMethod legacy_methods[] = {{"pgsqlCopyFromArray", "copyFromArray"},
                                        {"pgsqlCopyFromFile", "copyFromFile"},
                                        {"pgsqlCopyToArray", "copyToArray"},
                                        {"pgsqlCopyToFile", "copyToFile"},
                                        {"pgsqlLOBCreate", "lobCreate"},
                                        {"pgsqlLOBOpen", "lobOpen"},
                                        {"pgsqlLOBUnlink", "lobUnlink"},
                                        {"pgsqlGetNotify", "getNotify"},
                                        {"pgsqlGetPid", "getPid"},
                                        {"pgsqlSetNoticeCallback", "setNoticeCallback"},
                                        {0}};

const PdoDriver pdo_pgsql_driver = {.name = "pgsql",
                                    .subclass = class_Pdo_Pgsql,
                                    .legacy_methods = legacy_methods,
                                    .session_size = sizeof(PgSession),
                                    .cursor_size = sizeof(PgCursor),
                                    .open = open_session,
                                    .close = close_session,
                                    .children = visit_session,
                                    .exec = exec,
                                    .begin_command = begin_command,
                                    .in_transaction = in_transaction,
                                    .quote = quote,
                                    .last_insert_id = last_insert_id,
                                    .get_attribute = get_attribute,
                                    .set_attribute = set_attribute,
                                    .syntax = syntax,
                                    .prepare = pdo_pgsql_prepare,
                                    .free_cursor = pdo_pgsql_free_cursor,
                                    .execute = pdo_pgsql_execute,
                                    .fetch = pdo_pgsql_fetch,
                                    .close_cursor = pdo_pgsql_close_cursor,
                                    .describe_column = pdo_pgsql_describe_column,
                                    .get_statement_attribute = pdo_pgsql_get_statement_attribute,
                                    .open_large_object = pdo_pgsql_open_column,
                                    .id_of_large_object = pdo_pgsql_id_of_large_object,
                                    .has_boolean_type = true};
