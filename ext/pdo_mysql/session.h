/* What the two halves of PDO's driver for MySQL share. */
#pragma once

#include "ext/mysqlnd/mysqlnd.h"
#include "ext/pdo/driver.h"

typedef struct MysqlSession {
    Session base;
    MysqlLink *link;
    const Statement *speaker; /* whose plain query was the last; or NULL */
    bool is_buffered, autocommits, names_tables, has_national_strings;
} MysqlSession;

typedef struct MysqlCursor {
    MysqlStatement prepared; /* its link is NULL if the statement is emulated */
    MysqlRows *plain_rows;   /* of an emulated one; or NULL */
} MysqlCursor;

/* Gives false. */
bool pdo_mysql_fail(const MysqlSession *session, const MysqlError *cause, SqlError *error);

/* As in PdoDriver. */
bool pdo_mysql_prepare(Statement *statement, const Array *options);
void pdo_mysql_free_cursor(Statement *statement);
bool pdo_mysql_execute(Statement *statement, const Array *parameters);
Array *pdo_mysql_fetch(Statement *statement, Orientation orientation, int64_t offset);
bool pdo_mysql_close_cursor(Statement *statement);
bool pdo_mysql_next_rowset(Statement *statement);
Array *pdo_mysql_describe_column(Statement *statement, uint32_t column, ColumnSize *size);
