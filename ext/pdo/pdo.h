/* What the files of PDO itself share. */
#pragma once

#include "ext/pdo/driver.h"

typedef enum FetchStyle {
    FETCH_DEFAULT,
    FETCH_LAZY,
    FETCH_ASSOC,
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
    FETCH_PROPS_LATE = 256,
    FETCH_SERIALIZE = 512,
};

static inline FetchStyle style_of(int64_t mode)
{
    return (FetchStyle)(mode & FETCH_STYLE_BITS);
}

/* `position` is that of the value among the running method's arguments, for messages. */
bool pdo_set_attribute(Database *database, int64_t attribute, Value value, uint32_t position);
/* With a `position` of zero, messages name no argument. */
bool pdo_check_statement_class(Value value, uint32_t position);
/* The hook find_method. */
Func *pdo_find_legacy_method(Object *object, const String *name);

/* Statements */

/* NULL after throwing, if it is uninitialized. */
Statement *pdo_statement_of(Object *self);
/* Prepared, but not yet constructed. NULL after an error, which is then the database's, and is reported. */
Object *pdo_statement_new(Object *database, String *query, Value statement_class, const Array *options);
void pdo_statement_construct(Object *object, Value statement_class);
/* Reports nothing. */
bool pdo_statement_execute(Statement *statement);
bool pdo_statement_report(const Statement *statement);
/* The next row, as a list, once the bound columns have it; NULL at the end or after an error. */
Array *pdo_statement_next_row(Statement *statement, Orientation orientation, int64_t offset);
/* -1 if there is none. */
int64_t pdo_column_of_name(const Statement *statement, const String *name);

/* The parameters as a driver's `execute` takes them; NULL on failure. It may run PHP code. */
Array *pdo_gather_parameters(Statement *statement);
/* The query with the parameters written in; NULL on failure. */
String *pdo_write_in_parameters(Statement *statement, const Array *parameters);

/* Fetching. `position` is that of the mode among the running method's arguments. */

/* A mode without a style takes the usual one, and keeps those of its flags that suit that. */
int64_t pdo_complete_mode(int64_t mode, int64_t usual);
bool pdo_check_fetch_mode(int64_t mode, uint32_t position, bool is_for_all);
/* What it stores is borrowed from the arguments. */
bool pdo_choose_fetching(Fetching *fetching, int64_t mode, VarArgs arguments, uint32_t position,
                         bool is_for_all);
bool pdo_set_fetch_mode(Statement *statement, int64_t mode, VarArgs arguments, uint32_t position);
bool pdo_statement_iterate(Object *object, Iterator *iterator, bool by_ref);
/* The statement's one PDORow, which now shows this row. */
Value pdo_lazy_row(Statement *statement, Array *row);

/* Errors */

const char *pdo_describe_state(const char *state);
void pdo_error_clear(SqlError *error);
void pdo_error_move(SqlError *to, SqlError *from);
bool pdo_has_failed(const SqlError *error);
Value pdo_error_code(const SqlError *error);
Value pdo_error_info(const SqlError *error);
void pdo_throw_failure_to_open(const SqlError *error);
