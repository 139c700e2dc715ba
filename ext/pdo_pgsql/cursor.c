/* PDO's driver for PostgreSQL: statements. */
#include "ext/database/row.h"
#include "ext/pdo_pgsql/session.h"
#include "vm/request/shield.h"
#include "vm/value/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum TypeId {
    TYPE_ID_BOOL = 16,
    TYPE_ID_BYTEA,
    TYPE_ID_INT8 = 20,
    TYPE_ID_INT2,
    TYPE_ID_INT4 = 23,
    TYPE_ID_OID = 26,
    TYPE_ID_FLOAT4 = 700,
    TYPE_ID_FLOAT8,
} TypeId;

static PgSession *session_of(const Statement *statement)
{
    return (PgSession *)statement->session;
}

bool pdo_pgsql_prepare(Statement *statement, const Array *options)
{
    const PgSession *session = session_of(statement);
    PgCursor *cursor = statement->cursor;
    statement->is_emulated = pdo_int_option(options, ATTR_EMULATE_PREPARES, statement->is_emulated);
    cursor->may_be_named = !pdo_int_option(options, ATTR_DISABLE_PREPARES, session->disables_prepares);
    cursor->scrolls = pdo_int_option(options, ATTR_CURSOR, false);
    cursor->prefetches = cursor->scrolls || pdo_int_option(options, ATTR_PREFETCH, session->prefetches);
    return statement->is_emulated || (cursor->sql = pdo_number_placeholders(statement, true));
}

static void replace_result(PgCursor *cursor, PGresult *result)
{
    libpq.PQclear(cursor->result);
    cursor->result = result;
    cursor->row = 0;
}

bool pdo_pgsql_close_cursor(Statement *statement)
{
    PgCursor *cursor = statement->cursor;
    if (session_of(statement)->streaming == cursor)
        pdo_pgsql_settle(session_of(statement));
    cursor->row = libpq.PQntuples(cursor->result) + 1;
    return true;
}

/* While the connection cannot take the command, the statement stays on the server until the session ends. */
void pdo_pgsql_free_cursor(Statement *statement)
{
    PgCursor *cursor = statement->cursor;
    PGconn *handle = session_of(statement)->handle;
    pdo_pgsql_close_cursor(statement);
    replace_result(cursor, NULL);
    string_release_nullable(cursor->sql);
    PGTransactionStatusType status = libpq.PQtransactionStatus(handle);
    if (*cursor->name && (status == PQTRANS_IDLE || status == PQTRANS_INTRANS)) {
        char sql[sizeof cursor->name + sizeof "DEALLOCATE "];
        (void)snprintf(sql, sizeof sql, "DEALLOCATE %s", cursor->name);
        libpq.PQclear(libpq.PQexec(handle, sql));
    }
}

/* Executing */

/* Three arrays in one block, as libpq takes them. */
typedef struct Arguments {
    int count;
    const char **values;
    int *lengths, *formats;
    Array *texts;
} Arguments;

static size_t block_size(int count)
{
    return ((size_t)count + 1) * (sizeof(char *) + 2 * sizeof(int));
}

static Arguments arguments_of(const Array *parameters)
{
    Arguments arguments = {(int)array_count(parameters), .texts = array_new(array_count(parameters))};
    arguments.values = heap_alloc_zeroed(block_size(arguments.count));
    arguments.lengths = (int *)(arguments.values + arguments.count);
    arguments.formats = arguments.lengths + arguments.count;
    for (int i = 0; i < arguments.count; i++) {
        Parameter parameter = parameter_of(*array_find_int(parameters, i));
        Value value = parameter.value;
        if (value.type == TYPE_NULL)
            continue;
        String *text = value.type == TYPE_BOOL    ? string_of_byte(value.integer ? 't' : 'f')
                       : value.type == TYPE_FLOAT ? string_from_float(value.real)
                                                  : value_to_string(value);
        array_push_reserved(arguments.texts, value_string(text));
        arguments.values[i] = text->data;
        arguments.lengths[i] = (int)MIN(text->length, INT_MAX);
        arguments.formats[i] = parameter.type == PARAM_LOB;
    }
    return arguments;
}

/* Most statements run once, in one round trip. The server is asked to keep one only when it runs again. */
static bool name_if_repeated(Statement *statement)
{
    PgSession *session = session_of(statement);
    PgCursor *cursor = statement->cursor;
    if (!cursor->execution_count++ || !cursor->may_be_named || *cursor->name)
        return true;
    (void)snprintf(cursor->name, sizeof cursor->name, "pdo_stmt_%08x", ++session->last_statement_number);
    PGresult *result = libpq.PQprepare(session->handle, cursor->name, cursor->sql->data, 0, NULL);
    bool is_kept = !pdo_pgsql_has_failed(result) || pdo_pgsql_fail(session, result, &statement->error);
    libpq.PQclear(result);
    if (!is_kept)
        *cursor->name = '\0';
    return is_kept;
}

static bool send_statement(Statement *statement, const Array *parameters)
{
    PGconn *handle = session_of(statement)->handle;
    const PgCursor *cursor = statement->cursor;
    if (statement->is_emulated)
        return libpq.PQsendQuery(handle, statement->sent_query->data);
    Arguments given = arguments_of(parameters);
    bool is_sent = *cursor->name ? libpq.PQsendQueryPrepared(handle, cursor->name, given.count, given.values,
                                                             given.lengths, given.formats, false)
                                 : libpq.PQsendQueryParams(handle, cursor->sql->data, given.count, NULL,
                                                           given.values, given.lengths, given.formats, false);
    heap_free(given.values, block_size(given.count));
    array_release(given.texts);
    return is_sent;
}

/* Takes in one row, if they come singly; otherwise the last of the results, or the first that failed. */
static bool receive(Statement *statement)
{
    PgSession *session = session_of(statement);
    PgCursor *cursor = statement->cursor;
    replace_result(cursor, libpq.PQgetResult(session->handle));
    for (PGresult *next; libpq.PQresultStatus(cursor->result) != PGRES_SINGLE_TUPLE &&
                         !pdo_pgsql_has_failed(cursor->result) &&
                         (next = libpq.PQgetResult(session->handle));)
        replace_result(cursor, next);
    session->streaming = libpq.PQresultStatus(cursor->result) == PGRES_SINGLE_TUPLE ? cursor : NULL;
    if (!pdo_pgsql_has_failed(cursor->result))
        return true;
    pdo_pgsql_fail(session, cursor->result, &statement->error);
    replace_result(cursor, NULL);
    pdo_pgsql_settle(session);
    return false;
}

bool pdo_pgsql_execute(Statement *statement, const Array *parameters)
{
    PgSession *session = session_of(statement);
    PgCursor *cursor = statement->cursor;
    pdo_pgsql_settle(session);
    replace_result(cursor, NULL);
    session->streams_in_transaction = libpq.PQtransactionStatus(session->handle) != PQTRANS_IDLE;
    if (!statement->is_emulated && !name_if_repeated(statement))
        return false;
    if (!send_statement(statement, parameters))
        return pdo_pgsql_fail(session, NULL, &statement->error);
    if (!cursor->prefetches)
        libpq.PQsetSingleRowMode(session->handle);
    bool is_done = receive(statement);
    if (is_done) {
        Array *names = array_new((size_t)libpq.PQnfields(cursor->result));
        for (int i = 0; i < libpq.PQnfields(cursor->result); i++)
            array_push_reserved(names,
                                value_string(column_name_new(span_of(libpq.PQfname(cursor->result, i)))));
        pdo_set_columns(statement, names);
        statement->row_count = libpq.PQresultStatus(cursor->result) == PGRES_COMMAND_OK
                                   ? strtoll(libpq.PQcmdTuples(cursor->result), NULL, 10)
                                   : libpq.PQntuples(cursor->result);
    }
    pdo_pgsql_deliver_notices(session);
    return is_done;
}

/* Rows */

static Value stream_of_bytea(const char *text)
{
    size_t length = 0;
    unsigned char *bytes = libpq.PQunescapeBytea((const unsigned char *)text, &length);
    return WITH_CLEANUP(pdo_stream_of(bytes ? (Span){(char *)bytes, length} : SPAN("")),
                        libpq.PQfreemem(bytes));
}

static double float_of(Span text)
{
    if (span_equal(text, SPAN("NaN")))
        return NAN;
    if (span_equal(span_from(text, *text.data == '-'), SPAN("Infinity")))
        return *text.data == '-' ? -INFINITY : INFINITY;
    return float_parse(text, NULL);
}

static Value cell_of(const PGresult *result, int row, int column, bool keeps_text)
{
    if (libpq.PQgetisnull(result, row, column))
        return value_null();
    Span text = {libpq.PQgetvalue(result, row, column), (size_t)libpq.PQgetlength(result, row, column)};
    switch (libpq.PQftype(result, column)) {
    case TYPE_ID_BOOL: return value_bool(*text.data == 't');
    case TYPE_ID_INT2:
    case TYPE_ID_INT4:
    case TYPE_ID_INT8:
    case TYPE_ID_OID: return value_int(strtoll(text.data, NULL, 10));
    case TYPE_ID_FLOAT4:
    case TYPE_ID_FLOAT8: return keeps_text ? value_from_span(text) : value_float(float_of(text));
    case TYPE_ID_BYTEA: return stream_of_bytea(text.data);
    default: return value_from_span(text);
    }
}

/* The whole result is here, so scrolling needs no cursor on the server. */
static int64_t destination(const PgCursor *cursor, Orientation orientation, int64_t offset)
{
    int64_t count = libpq.PQntuples(cursor->result);
    offset = MIN(MAX(offset, -count - 1), count + 1);
    switch (cursor->scrolls ? orientation : TO_NEXT) {
    case TO_PRIOR: return cursor->row - 1;
    case TO_FIRST: return 1;
    case TO_LAST: return count;
    case TO_ABSOLUTE: return offset < 0 ? count + 1 + offset : offset;
    case TO_RELATIVE: return cursor->row + offset;
    default: return cursor->row + 1;
    }
}

Array *pdo_pgsql_fetch(Statement *statement, Orientation orientation, int64_t offset)
{
    PgCursor *cursor = statement->cursor;
    if (cursor->row && session_of(statement)->streaming == cursor && !receive(statement))
        return NULL;
    int64_t count = libpq.PQntuples(cursor->result), wanted = destination(cursor, orientation, offset);
    cursor->row = MIN(MAX(wanted, 0), count + 1);
    if (wanted < 1 || wanted > count)
        return NULL;
    bool keeps_text = database_state(statement->database)->stringifies;
    Array *row = array_new((size_t)libpq.PQnfields(cursor->result));
    for (int i = 0; i < libpq.PQnfields(cursor->result); i++)
        array_push_reserved(row, cell_of(cursor->result, (int)wanted - 1, i, keeps_text));
    return row;
}

Value pdo_pgsql_open_column(Statement *statement, uint32_t column, Value id)
{
    const PGresult *result = ((PgCursor *)statement->cursor)->result;
    if (!result || libpq.PQftype(result, (int)column) != TYPE_ID_OID)
        return value_undef();
    Value stream =
        pdo_pgsql_open_large_object(session_of(statement), statement->database, (Oid)value_to_int(id), "rwb");
    return stream.type == TYPE_RESOURCE ? stream : value_null();
}

/* Columns */

static void add_name(Array **facts, String *key, PgSession *session, const char *sql, Oid id)
{
    char digits[INT_TEXT_SIZE];
    SqlError ignored = {0};
    String *name =
        id && !session->streaming ? pdo_pgsql_ask(session, sql, format_int(digits, id).data, &ignored) : NULL;
    string_release_nullable(ignored.message);
    if (name)
        array_set_literal(facts, key, value_string(name));
}

/* NULL for one that only the server can name. */
static const char *name_of_type(Oid type)
{
    static const struct {
        Oid id;
        const char *name;
    } common[] = {{TYPE_ID_BOOL, "bool"},     {TYPE_ID_BYTEA, "bytea"},
                  {TYPE_ID_INT8, "int8"},     {TYPE_ID_INT2, "int2"},
                  {TYPE_ID_INT4, "int4"},     {TYPE_ID_FLOAT4, "float4"},
                  {TYPE_ID_FLOAT8, "float8"}, {25, "text"},
                  {1043, "varchar"},          {1082, "date"},
                  {1114, "timestamp"}};
    for (size_t i = 0; i < COUNT_OF(common); i++) {
        if (common[i].id == type)
            return common[i].name;
    }
    return NULL;
}

Array *pdo_pgsql_describe_column(Statement *statement, uint32_t column, ColumnSize *size)
{
    const PGresult *result = ((PgCursor *)statement->cursor)->result;
    if ((int)column >= libpq.PQnfields(result))
        return NULL;
    Oid type = libpq.PQftype(result, (int)column), table = libpq.PQftable(result, (int)column);
    bool is_integer = type == TYPE_ID_INT2 || type == TYPE_ID_INT4 || type == TYPE_ID_INT8;
    Array *facts = array_empty();
    array_set_field(&facts, "pgsql:oid", value_int(type));
    array_set_field(&facts, "pgsql:table_oid", value_int(table));
    add_name(&facts, LITERAL("table"), session_of(statement),
             "SELECT relname FROM pg_catalog.pg_class WHERE oid = $1", table);
    if (name_of_type(type))
        array_set_field(&facts, "native_type", value_from_chars(name_of_type(type)));
    else
        add_name(&facts, LITERAL("native_type"), session_of(statement),
                 "SELECT typname FROM pg_catalog.pg_type WHERE oid = $1", type);
    array_set_field(&facts, "pdo_type",
                    value_int(type == TYPE_ID_BOOL                           ? PARAM_BOOL
                              : is_integer                                   ? PARAM_INT
                              : type == TYPE_ID_OID || type == TYPE_ID_BYTEA ? PARAM_LOB
                                                                             : PARAM_STR));
    *size = (ColumnSize){libpq.PQfsize(result, (int)column), libpq.PQfmod(result, (int)column)};
    return facts;
}

Value pdo_pgsql_get_statement_attribute(Statement *statement, int64_t attribute)
{
    const PGresult *result = ((PgCursor *)statement->cursor)->result;
    if (attribute != ATTR_RESULT_MEMORY_SIZE)
        return value_undef();
    if (!result)
        pdo_fail(&statement->error, "HY000", 0,
                 string_printf("statement '%s' has not been executed yet", statement->query->data));
    return result ? value_int((int64_t)libpq.PQresultMemorySize(result)) : value_null();
}
