/* What the parts of PDO's driver for PostgreSQL share. */
#pragma once

#include "ext/pdo/driver.h"
#include "ext/pdo_pgsql/pgsql.stub.h"
#include "vm/builtin/shared_library.h"
#include "vm/object/callable.h"

#include <libpq-fe.h>

// clang-format off
#define LIBPQ_SYMBOLS(X) \
    X(PQconninfoParse) X(PQconninfoFree) X(PQconnectdbParams) X(PQfinish) X(PQstatus) X(PQtransactionStatus) \
    X(PQerrorMessage) X(PQparameterStatus) X(PQbackendPID) X(PQsocket) X(PQlibVersion) X(PQsetNoticeProcessor) \
    X(PQexec) X(PQexecParams) X(PQprepare) X(PQsendQuery) X(PQsendQueryParams) X(PQsendQueryPrepared) \
    X(PQsetSingleRowMode) X(PQgetResult) X(PQclear) X(PQresultStatus) X(PQresultErrorField) X(PQresultErrorMessage) \
    X(PQresultMemorySize) X(PQcmdTuples) X(PQntuples) X(PQnfields) X(PQfname) X(PQftype) X(PQftable) X(PQfsize) \
    X(PQfmod) X(PQgetisnull) X(PQgetvalue) X(PQgetlength) X(PQescapeStringConn) X(PQescapeIdentifier) \
    X(PQunescapeBytea) X(PQfreemem) X(PQconsumeInput) X(PQnotifies) X(PQputCopyData) X(PQputCopyEnd) \
    X(PQgetCopyData) X(lo_creat) X(lo_open) X(lo_close) X(lo_read) X(lo_write) X(lo_lseek64) X(lo_unlink)
// clang-format on

SHARED_LIBRARY_DECLARE(libpq, LIBPQ_SYMBOLS);

typedef struct PgSession {
    Session base;
    PGconn *handle;
    String *pool_key; /* NULL unless it is persistent */
    Callable notice_callback;
    Array *notices;             /* that the callback has not had yet; or NULL */
    struct PgCursor *streaming; /* whose rows are still arriving; or NULL */
    uint64_t transaction;       /* changes from one to the next */
    uint32_t last_statement_number;
    bool disables_prepares, prefetches;
    bool streams_in_transaction; /* libpq cannot tell while rows arrive */
} PgSession;

typedef struct PgCursor {
    PGresult *result; /* or NULL */
    String *sql;      /* with numbered placeholders; NULL if it is emulated */
    char name[32];    /* empty until the server has it */
    uint32_t execution_count;
    int64_t row; /* the last that was fetched, counted from 1 */
    bool may_be_named, prefetches, scrolls;
} PgCursor;

enum { ATTR_DISABLE_PREPARES = ATTR_OF_DRIVER, ATTR_RESULT_MEMORY_SIZE };

extern const PdoDriver pdo_pgsql_driver;

/* Drops what is left of the last command's results, so that another can be sent. */
void pdo_pgsql_settle(PgSession *session);
/* Gives false. `result` may be NULL. */
bool pdo_pgsql_fail(const PgSession *session, const PGresult *result, SqlError *error);
bool pdo_pgsql_has_failed(const PGresult *result);
/* Runs PHP code, which is why libpq does not call the callback itself. */
void pdo_pgsql_deliver_notices(PgSession *session);
/* The first cell of the answer, or NULL. `argument` may be NULL. */
String *pdo_pgsql_ask(PgSession *session, const char *sql, const char *argument, SqlError *error);
/* A stream, or false. */
Value pdo_pgsql_open_large_object(PgSession *session, Object *database, Oid oid, const char *mode);
/* For a method of Pdo\Pgsql that sends a command. NULL after throwing. */
PgSession *pdo_pgsql_begin_method(Object *self);
/* Takes the result, which may be NULL, and gives false. */
Value pdo_pgsql_report(Object *self, const PgSession *session, PGresult *result);

/* As in PdoDriver. */
bool pdo_pgsql_prepare(Statement *statement, const Array *options);
void pdo_pgsql_free_cursor(Statement *statement);
bool pdo_pgsql_execute(Statement *statement, const Array *parameters);
Array *pdo_pgsql_fetch(Statement *statement, Orientation orientation, int64_t offset);
bool pdo_pgsql_close_cursor(Statement *statement);
Array *pdo_pgsql_describe_column(Statement *statement, uint32_t column, ColumnSize *size);
Value pdo_pgsql_get_statement_attribute(Statement *statement, int64_t attribute);
Value pdo_pgsql_open_column(Statement *statement, uint32_t column, Value id);
Value pdo_pgsql_id_of_large_object(Resource *resource);
