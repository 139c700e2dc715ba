/* What the classes SQLite3, SQLite3Stmt and SQLite3Result share. */
#pragma once

#include "ext/sqlite3/engine.h"
#include "ext/sqlite3/sqlite3.stub.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

typedef struct Prepared {
    SqliteStatement core;
    Object *database;
    struct Prepared *next, **link; /* among the open ones of its database; `link` is NULL once it is closed */
    Array *parameters;             /* from a position to a list of the value, perhaps a REF, and its type */
} Prepared;

typedef struct Connection {
    SqliteDatabase core;
    Prepared *statements;
    bool throws;
} Connection;

/* NULL after throwing, unless it is open. */
Connection *sqlite3_connection_of(Object *self);
/* Throws or warns, unless something has been thrown. Gives false. */
Value sqlite3_complain(const Connection *connection, int code, const char *format, ...) PRINTF_LIKE(3, 4);
/* With the database's last error, after `context`. */
Value sqlite3_complain_of_last(const Connection *connection, const char *context);

/* A SQLite3Stmt, or false. */
Value sqlite3_statement_new(Object *database, const String *sql);
void sqlite3_statement_close(Prepared *statement);
/* Runs it once, and gives a SQLite3Result that starts it anew; or false. */
Value sqlite3_statement_run(Object *statement, bool is_owned_by_result);
/* The first column or all of the first row, as querySingle gives them. */
Value sqlite3_statement_first(Object *statement, bool wants_row);
