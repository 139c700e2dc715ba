/*
 * What a driver gives PDO, and what PDO gives a driver. The enumerations have the values of PDO's constants.
 *
 * A driver that fails fills in the SqlError, and PDO reports that as the error mode says. PDO converts
 * parameters beforehand and shapes rows afterwards, so that a program's code seldom runs within a driver.
 */
#pragma once

#include "ext/pdo/pdo.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

typedef enum ParamType { PARAM_NULL, PARAM_INT, PARAM_STR, PARAM_LOB, PARAM_STMT, PARAM_BOOL } ParamType;
enum { PARAM_TYPE_BITS = 0xFFFF, PARAM_STR_CHAR = 1 << 29, PARAM_STR_NATL = 1 << 30 };

typedef enum ErrorMode { ERRORS_SILENT, ERRORS_WARN, ERRORS_THROW } ErrorMode;
typedef enum NameCase { CASE_NATURAL, CASE_UPPER, CASE_LOWER } NameCase;
typedef enum NullHandling { NULL_NATURAL, NULL_FOR_EMPTY, NULL_TO_EMPTY } NullHandling;
typedef enum Orientation { TO_NEXT, TO_PRIOR, TO_FIRST, TO_LAST, TO_ABSOLUTE, TO_RELATIVE } Orientation;

typedef enum PdoAttribute {
    ATTR_AUTOCOMMIT,
    ATTR_PREFETCH,
    ATTR_TIMEOUT,
    ATTR_ERRMODE,
    ATTR_SERVER_VERSION,
    ATTR_CLIENT_VERSION,
    ATTR_SERVER_INFO,
    ATTR_CONNECTION_STATUS,
    ATTR_CASE,
    ATTR_CURSOR_NAME,
    ATTR_CURSOR,
    ATTR_ORACLE_NULLS,
    ATTR_PERSISTENT,
    ATTR_STATEMENT_CLASS,
    ATTR_FETCH_TABLE_NAMES,
    ATTR_FETCH_CATALOG_NAMES,
    ATTR_DRIVER_NAME,
    ATTR_STRINGIFY_FETCHES,
    ATTR_MAX_COLUMN_LEN,
    ATTR_DEFAULT_FETCH_MODE,
    ATTR_EMULATE_PREPARES,
    ATTR_DEFAULT_STR_PARAM,
    ATTR_OF_DRIVER = 1000,
} PdoAttribute;

enum { SQL_STATE_SIZE = 6 };

typedef struct SqlError {
    char state[SQL_STATE_SIZE]; /* empty until something has been done */
    bool is_misuse;             /* it is PDO's own, and not the database's */
    int64_t code;
    String *message; /* or NULL */
} SqlError;

typedef struct PdoDriver PdoDriver;

/* The start of a driver's connection. Within a request, objects that ask for the same persistent one share
 * it. */
typedef struct Session {
    const PdoDriver *driver;
    uint32_t count;
    bool is_persistent;
    bool emulates_prepares;
} Session;

/* The state of a PDO. */
typedef struct Database {
    Session *session; /* NULL until it is constructed */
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
    int64_t column; /* negative if none was named */
    Class *cls;
    Value argument; /* the constructor's arguments, the object to fill or the function to call; or UNDEF */
} Fetching;

/* The state of a PDOStatement. */
typedef struct Statement {
    Session *session; /* NULL unless a PDO made it */
    void *cursor;     /* the driver's; it starts zeroed */
    SqlError error;
    String *query;
    String *sent_query; /* with the parameters written in; NULL unless it is emulated and was executed */
    bool is_emulated;
    bool was_executed;
    bool has_numbered_slots;
    int64_t row_count;
    Array *column_names; /* a list */

    Object *database;
    Array *slots; /* after pdo_number_placeholders, each parameter's name or position; otherwise NULL */

    /* The rest is PDO's own. */
    /* From a name or a position, counted from 1, to a list of the value, perhaps a REF, and its type. */
    Array *parameters, *bound_columns;
    Fetching fetching;
    Object *lazy_row; /* borrowed; or NULL */
    Array *last_row;  /* what the lazy row shows; or NULL */
} Statement;

typedef struct Parameter {
    Value value; /* null, a scalar or a string; a string for PARAM_STR */
    ParamType type;
    int64_t flags;
} Parameter;

/* Of an element of what `execute` is given. */
static inline Parameter parameter_of(Value binding)
{
    const Value *fields = array_list_values(binding.array);
    return (Parameter){fields[0], (ParamType)(fields[1].integer & PARAM_TYPE_BITS), fields[1].integer};
}

typedef struct DataSource {
    const char *text;              /* after the driver's name and its colon */
    const String *user, *password; /* each may be NULL */
    const Array *options;
    Span pool_key; /* of a persistent one */
} DataSource;

/* What, beyond standard SQL's strings, names and comments, may hold a ? or a :name that is no placeholder. */
typedef enum SqlSyntax {
    SYNTAX_BACKSLASHES = 1, /* escape within strings */
    SYNTAX_MYSQL = 2,       /* `names`, "strings", # comments, and -- only before a space */
    SYNTAX_POSTGRES = 4,    /* E'strings', $tag$strings$tag$, and comments that nest */
} SqlSyntax;

/* One that PHP still offers on the class PDO, and the method of the driver's subclass that it stands for. */
typedef struct LegacyMethod {
    const char *name, *successor;
    _Atomic(Func *) func;
} LegacyMethod;

typedef struct ColumnSize {
    int64_t length, precision;
} ColumnSize;

struct PdoDriver {
    const char *name;
    Class *(*subclass)(void);
    LegacyMethod *legacy_methods; /* ended by a row of zeroes; or NULL */
    size_t session_size, cursor_size;

    /* `close` follows `open` even if that failed. */
    bool (*open)(Session *session, const DataSource *source, SqlError *error);
    void (*close)(Session *session);
    void (*children)(Session *session, ChildVisitor *visit, void *data); /* optional */
    /* The number of rows that it changed, or -1. A NUL follows the text. */
    int64_t (*exec)(Session *session, Span sql, SqlError *error);
    const char *(*begin_command)(const Session *session);
    bool (*in_transaction)(const Session *session);
    /* These two give NULL on failure. `type` may have flags, and `sequence` may be NULL. */
    String *(*quote)(Session *session, const String *text, int64_t type, SqlError *error);
    String *(*last_insert_id)(Session *session, const String *sequence, SqlError *error);
    /* UNDEF and false for what it does not have. */
    Value (*get_attribute)(Session *session, int64_t attribute, SqlError *error);
    bool (*set_attribute)(Session *session, int64_t attribute, Value value, SqlError *error);
    SqlSyntax (*syntax)(const Session *session); /* optional if PDO never looks for placeholders */

    /* `free_cursor` follows `prepare` even if that failed. */
    bool (*prepare)(Statement *statement, const Array *options);
    void (*free_cursor)(Statement *statement);
    /*
     * Sets the row count and the columns. The parameters are none if the statement is emulated, a list after
     * pdo_number_placeholders, and otherwise under their names and positions.
     */
    bool (*execute)(Statement *statement, const Array *parameters);
    /* A list; NULL at the end or after an error. */
    Array *(*fetch)(Statement *statement, Orientation orientation, int64_t offset);
    bool (*close_cursor)(Statement *statement);
    /* What getColumnMeta says, up to the name. */
    Array *(*describe_column)(Statement *statement, uint32_t column, ColumnSize *size);

    /* The rest are optional. */
    bool (*next_rowset)(Statement *statement);
    Value (*get_statement_attribute)(Statement *statement, int64_t attribute);
    bool (*set_statement_attribute)(Statement *statement, int64_t attribute, Value value);
    /* Of a named parameter, counted from 0; or -1. */
    int64_t (*position_of)(const Statement *statement, const String *name);
    /* Between a large object's id and its stream. UNDEF for any other column or resource. */
    Value (*open_large_object)(Statement *statement, uint32_t column, Value id);
    Value (*id_of_large_object)(Resource *resource);
    bool has_boolean_type; /* in an emulated statement, true and false are 't' and 'f' */
};

static inline Database *database_state(Object *object)
{
    return NATIVE_STATE(Database, object);
}

/* Forgets the last error. NULL after throwing, unless it is connected, and by that driver if one is given. */
Session *pdo_begin_method(Object *self, const PdoDriver *driver);
void pdo_session_release(Session *session);

/* Errors. All that give a bool give false. */

/* Takes the message, which may be NULL. */
bool pdo_fail(SqlError *error, const char *state, int64_t code, String *message);
/* `detail` may be NULL. */
bool pdo_misuse(SqlError *error, const char *state, const char *detail);
/* Warns or throws as the mode says, if there is an error and nothing has been thrown. */
bool pdo_report(const Database *database, const SqlError *error);

/* Options and attributes. The first two are false after throwing. */

bool pdo_read_int(Value value, int64_t *number);
bool pdo_read_bool(Value value, bool *flag);
int64_t pdo_int_option(const Array *options, int64_t attribute, int64_t otherwise);
/* What NAME=VALUE;... has for the name, in which ;; stands for a semicolon; or NULL. */
String *pdo_source_field(const char *text, const char *name);

/* Statements */

/* The query with ? or, if `is_numbered`, $1, $2... for its placeholders. NULL on failure. */
String *pdo_number_placeholders(Statement *statement, bool is_numbered);
/* Takes a list of names. */
void pdo_set_columns(Statement *statement, Array *names);
/* A stream that reads these bytes. */
Value pdo_stream_of(Span bytes);
