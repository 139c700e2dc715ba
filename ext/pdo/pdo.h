/* PDO, whose one driver is SQLite. The enumerations have the values of PDO's constants. */
#pragma once

#include "ext/pdo/pdo.stub.h"
#include "ext/pdo/sqlite.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

typedef enum ParamType { PARAM_NULL, PARAM_INT, PARAM_STR, PARAM_LOB, PARAM_STMT, PARAM_BOOL } ParamType;
typedef enum ErrorMode { ERRORS_SILENT, ERRORS_WARN, ERRORS_THROW } ErrorMode;
typedef enum NameCase { CASE_NATURAL, CASE_UPPER, CASE_LOWER } NameCase;
typedef enum NullHandling { NULL_NATURAL, NULL_FOR_EMPTY, NULL_TO_EMPTY } NullHandling;

typedef enum FetchStyle {
    FETCH_DEFAULT,
    FETCH_ASSOC = 2,
    FETCH_NUM,
    FETCH_BOTH,
    FETCH_OBJ,
    FETCH_BOUND,
    FETCH_COLUMN,
    FETCH_CLASS,
    FETCH_INTO,
    FETCH_FUNC,
    FETCH_NAMED,
    FETCH_KEY_PAIR,
} FetchStyle;

/* A mode is a style and these. */
enum {
    FETCH_STYLE_BITS = 15,
    FETCH_GROUP = 32,
    FETCH_UNIQUE = 64,
    FETCH_CLASSTYPE = 128,
    FETCH_PROPS_LATE = 256
};

typedef struct SqlError {
    const char *state; /* NULL until something has been done */
    int code;
    String *message; /* SQLite's; or NULL */
} SqlError;

typedef struct Database {
    sqlite3 *handle; /* NULL until it is constructed */
    SqlError error;
    ErrorMode error_mode;
    NameCase name_case;
    NullHandling nulls;
    bool stringifies;
    int64_t fetch_mode;
    Value statement_class; /* as ATTR_STATEMENT_CLASS takes it; or UNDEF */
} Database;

/* How rows become values. */
typedef struct Fetching {
    int64_t mode;
    int64_t column;
    Class *cls;
    Value argument; /* the constructor's arguments, the object to fill or the function to call; or UNDEF */
} Fetching;

typedef struct Statement {
    Object *database;     /* NULL unless a PDO made it */
    sqlite3_stmt *handle; /* NULL also for a text without a statement */
    SqlError error;
    /* From a name or a position, counted from 1, to a list of the value, perhaps a REF, and its ParamType. */
    Array *parameters, *bound_columns;
    Array *column_names; /* a list; empty before the first execution */
    bool has_unread_row; /* execution steps onto the first */
    bool has_more;
    int64_t changed_rows;
    Fetching fetching;
} Statement;

static inline Database *database_state(Object *object)
{
    return NATIVE_STATE(Database, object);
}

/* NULL after throwing, if it is uninitialized. */
Statement *statement_of(Object *self);
/* Takes the handle. NULL if it threw. */
Object *statement_new(Object *database, sqlite3_stmt *handle, String *query, Value statement_class);
bool statement_execute(Statement *statement);
/* The next row, as a list; NULL at the end or after an error. */
Array *statement_next_row(Statement *statement);
/* `position` is that of the mode among the running method's arguments. */
bool statement_set_fetch_mode(Statement *statement, int64_t mode, VarArgs arguments, uint32_t position);
bool statement_iterate(Object *object, Iterator *iterator, bool by_ref);
bool check_fetch_mode(int64_t mode, uint32_t position, bool is_for_all);

/* Errors. Those that report do so as the database's error mode says, and return false. */

void error_clear(SqlError *error);
bool report_sqlite_error(const Database *database, SqlError *error, sqlite3 *handle);
bool report_misuse(const Database *database, SqlError *error, const char *state, const char *detail);
Value error_code(const SqlError *error);
Value error_info(const SqlError *error);
Value throw_failure_to_open(sqlite3 *handle);
