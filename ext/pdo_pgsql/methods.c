/* The class Pdo\Pgsql: COPY, notifications and notices. */
#include "ext/pdo_pgsql/session.h"
#include "ext/standard/stream/stream.h"
#include "vm/object/iterator.h"
#include "vm/request/shield.h"

#include <limits.h>
#include <poll.h>

enum { FETCH_DEFAULT, FETCH_ASSOC = 2, FETCH_NUM, FETCH_BOTH };

PgSession *pdo_pgsql_begin_method(Object *self)
{
    PgSession *session = (PgSession *)pdo_begin_method(self, &pdo_pgsql_driver);
    if (session)
        pdo_pgsql_settle(session);
    return session;
}

Value pdo_pgsql_report(Object *self, const PgSession *session, PGresult *result)
{
    pdo_pgsql_fail(session, result, &database_state(self)->error);
    libpq.PQclear(result);
    return value_bool(pdo_report(database_state(self), &database_state(self)->error));
}

/* COPY */

typedef struct CopyFormat {
    const String *table, *separator, *null_text, *fields; /* `fields` may be NULL */
} CopyFormat;

/* The text has backslash escapes, as PHP's documentation says, but cannot end its literal. */
static void append_escape_string(StringBuilder *sql, Span text)
{
    builder_append_chars(sql, "E'");
    for (size_t i = 0; i < text.length; i++) {
        bool is_escape = text.data[i] == '\\' && i + 1 < text.length;
        builder_append_repeated(sql, text.data[i], !is_escape && strchr("'\\", text.data[i]) ? 2 : 1);
        if (is_escape)
            builder_append_char(sql, text.data[++i]);
    }
    builder_append_char(sql, '\'');
}

/* The session, which the caller must pass to end_copy; NULL after reporting. */
static PgSession *begin_copy(Object *self, CopyFormat format, ExecStatusType direction)
{
    PgSession *session = pdo_pgsql_begin_method(self);
    if (!session)
        return NULL;
    StringBuilder text = {0};
    builder_printf(&text, "COPY %s", format.table->data);
    if (format.fields)
        builder_printf(&text, " (%s)", format.fields->data);
    builder_printf(&text, " %s WITH DELIMITER ", direction == PGRES_COPY_IN ? "FROM STDIN" : "TO STDOUT");
    append_escape_string(&text, format.separator->length ? (Span){format.separator->data, 1} : SPAN("\t"));
    builder_append_chars(&text, " NULL AS ");
    append_escape_string(&text, format.null_text->length ? string_span(format.null_text) : SPAN("\\\\N"));
    String *sql = builder_finish(&text);
    PGresult *result = libpq.PQexec(session->handle, sql->data);
    string_release(sql);
    if (libpq.PQresultStatus(result) != direction) {
        pdo_pgsql_report(self, session, result);
        return NULL;
    }
    libpq.PQclear(result);
    session->base.count++;
    return session;
}

static bool end_copy(Object *self, PgSession *session)
{
    PGresult *result = libpq.PQgetResult(session->handle);
    bool is_done = libpq.PQresultStatus(result) == PGRES_COMMAND_OK;
    pdo_pgsql_settle(session);
    if (is_done)
        libpq.PQclear(result);
    else
        pdo_pgsql_report(self, session, result);
    pdo_pgsql_deliver_notices(session);
    pdo_session_release(&session->base);
    return is_done;
}

static Value end_copy_in(Object *self, PgSession *session)
{
    libpq.PQputCopyEnd(session->handle, exception_pending() ? "the client failed" : NULL);
    return value_bool(end_copy(self, session));
}

static bool put_row(Value key, Value row, void *session)
{
    PGconn *handle = ((PgSession *)session)->handle;
    String *line = value_to_string(row);
    bool is_put =
        line && libpq.PQputCopyData(handle, line->data, (int)MIN(line->length, INT_MAX)) == 1 &&
        ((line->length && line->data[line->length - 1] == '\n') || libpq.PQputCopyData(handle, "\n", 1) == 1);
    string_release_nullable(line);
    return is_put;
}

Value php_Pdo_Pgsql_copyFromArray(Object *self, String *tableName, Value rows, String *separator,
                                  String *nullAs, String *fields)
{
    if (!value_is_iterable(rows))
        return throw_argument_type_error(2, "must be of type Traversable|array, %s given", value_name(rows));
    if (rows.type == TYPE_ARRAY && !array_count(rows.array))
        return throw_empty_argument(2);
    PgSession *session = begin_copy(self, (CopyFormat){tableName, separator, nullAs, fields}, PGRES_COPY_IN);
    if (!session)
        return value_bool(false);
    iterable_each(rows, put_row, session);
    return end_copy_in(self, session);
}

/* NULL after reporting. */
static Stream *open_file(Object *self, String *filename, bool for_writing)
{
    Stream *stream =
        pdo_pgsql_begin_method(self) ? stream_open(filename, for_writing ? "wb" : "rb", 0, NULL) : NULL;
    if (!stream && !exception_pending()) {
        pdo_fail(&database_state(self)->error, "HY000", PGRES_FATAL_ERROR,
                 string_printf("Unable to open the file%s", for_writing ? " for writing" : ""));
        pdo_report(database_state(self), &database_state(self)->error);
    }
    return stream;
}

Value php_Pdo_Pgsql_copyFromFile(Object *self, String *tableName, String *filename, String *separator,
                                 String *nullAs, String *fields)
{
    Stream *stream = open_file(self, filename, false);
    PgSession *session =
        stream ? begin_copy(self, (CopyFormat){tableName, separator, nullAs, fields}, PGRES_COPY_IN) : NULL;
    for (bool is_put = session; is_put;) {
        String *piece = stream_read_all(stream, STREAM_CHUNK_SIZE);
        is_put = piece && piece->length &&
                 libpq.PQputCopyData(session->handle, piece->data, (int)piece->length) == 1;
        string_release_nullable(piece);
    }
    if (stream)
        stream_release(stream);
    return session ? end_copy_in(self, session) : value_bool(false);
}

/* NULL at the end. */
static String *get_row(const PgSession *session)
{
    char *bytes = NULL;
    int length = libpq.PQgetCopyData(session->handle, &bytes, false);
    Span row = {bytes, (size_t)length};
    return length > 0 ? WITH_CLEANUP(string_new(row), libpq.PQfreemem(bytes)) : NULL;
}

Value php_Pdo_Pgsql_copyToArray(Object *self, String *tableName, String *separator, String *nullAs,
                                String *fields)
{
    PgSession *session = begin_copy(self, (CopyFormat){tableName, separator, nullAs, fields}, PGRES_COPY_OUT);
    if (!session)
        return value_bool(false);
    Array *rows = array_empty();
    for (String *row; request_poll() && (row = get_row(session));)
        array_append(&rows, value_string(row));
    if (end_copy(self, session))
        return value_array(rows);
    array_release(rows);
    return value_bool(false);
}

Value php_Pdo_Pgsql_copyToFile(Object *self, String *tableName, String *filename, String *separator,
                               String *nullAs, String *fields)
{
    Stream *stream = open_file(self, filename, true);
    PgSession *session =
        stream ? begin_copy(self, (CopyFormat){tableName, separator, nullAs, fields}, PGRES_COPY_OUT) : NULL;
    bool is_written = true;
    for (String *row; session && (row = get_row(session));) {
        is_written = is_written && stream_write(stream, string_span(row)) == (ssize_t)row->length;
        string_release(row);
    }
    if (stream)
        stream_release(stream);
    if (!session || !end_copy(self, session))
        return value_bool(false);
    if (!is_written)
        pdo_fail(&database_state(self)->error, "HY000", PGRES_FATAL_ERROR,
                 LITERAL("Unable to write to file"));
    return value_bool(is_written || pdo_report(database_state(self), &database_state(self)->error));
}

/* Notifications and notices */

static Value describe_notification(const PGnotify *notification, int64_t mode)
{
    String *const names[] = {LITERAL("message"), LITERAL("pid"), LITERAL("payload")};
    Value values[] = {value_from_chars(notification->relname), value_int(notification->be_pid),
                      value_from_chars(notification->extra)};
    size_t count = *notification->extra ? COUNT_OF(names) : COUNT_OF(names) - 1;
    Array *result = array_empty();
    for (size_t i = 0; i < count && mode != FETCH_ASSOC; i++)
        array_append(&result, value_retain(values[i]));
    for (size_t i = 0; i < count && mode != FETCH_NUM; i++)
        array_set_literal(&result, names[i], value_retain(values[i]));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        value_release(values[i]);
    return value_array(result);
}

static Value take_notification(PGnotify *notification, int64_t mode)
{
    return WITH_CLEANUP(describe_notification(notification, mode), libpq.PQfreemem(notification));
}

Value php_Pdo_Pgsql_getNotify(Object *self, int64_t fetchMode, int64_t timeoutMilliseconds)
{
    int64_t mode = fetchMode == FETCH_DEFAULT ? database_state(self)->fetch_mode : fetchMode;
    const PgSession *session = pdo_pgsql_begin_method(self);
    if (!session)
        return value_thrown();
    if (mode < FETCH_ASSOC || mode > FETCH_BOTH)
        return throw_argument_value_error(
            1, "must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM");
    if (timeoutMilliseconds < 0)
        return throw_negative_argument(2);
    if (!libpq.PQconsumeInput(session->handle))
        return pdo_pgsql_report(self, session, NULL);
    PGnotify *notification = libpq.PQnotifies(session->handle);
    if (!notification && timeoutMilliseconds) {
        poll(&(struct pollfd){libpq.PQsocket(session->handle), POLLIN}, 1,
             (int)MIN(timeoutMilliseconds, INT_MAX));
        if (!libpq.PQconsumeInput(session->handle))
            return pdo_pgsql_report(self, session, NULL);
        notification = libpq.PQnotifies(session->handle);
    }
    return notification ? take_notification(notification, mode) : value_bool(false);
}

Value php_Pdo_Pgsql_setNoticeCallback(Object *self, const Callable *callback)
{
    PgSession *session = (PgSession *)pdo_begin_method(self, &pdo_pgsql_driver);
    if (!session)
        return value_thrown();
    Callable old = session->notice_callback;
    session->notice_callback = callback ? callable_copy(callback) : (Callable){0};
    callable_release(&old);
    return value_null();
}

Value php_Pdo_Pgsql_getPid(Object *self)
{
    const PgSession *session = (PgSession *)pdo_begin_method(self, &pdo_pgsql_driver);
    return session ? value_int(libpq.PQbackendPID(session->handle)) : value_thrown();
}

Value php_Pdo_Pgsql_escapeIdentifier(Object *self, String *input)
{
    const PgSession *session = (PgSession *)pdo_begin_method(self, &pdo_pgsql_driver);
    if (!session)
        return value_thrown();
    char *escaped = libpq.PQescapeIdentifier(session->handle, input->data, input->length);
    if (!escaped)
        return pdo_pgsql_report(self, session, NULL);
    return WITH_CLEANUP(value_from_chars(escaped), libpq.PQfreemem(escaped));
}
