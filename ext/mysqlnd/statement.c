/* Prepared statements. */
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/request/output.h"
#include "vm/request/shield.h"

#include <stdio.h>

void mysqlnd_statement_init(MysqlStatement *statement, MysqlLink *link)
{
    *statement = (MysqlStatement){.link = link};
    link->count++;
    mysqlnd_error_clear(&statement->error);
}

static bool fail_as_handle(MysqlStatement *statement, const MYSQL_STMT *handle)
{
    MYSQL *connection = statement->link->handle;
    statement->affected_rows = -1;
    if (connection)
        connection->server_status &= ~(unsigned)SERVER_MORE_RESULTS_EXIST;
    if (connection && !handle->last_errno) /* one that came among the rows is left with the connection */
        return mysqlnd_fail_as(&statement->error, mariadb.mysql_errno(connection),
                               mariadb.mysql_sqlstate(connection), mariadb.mysql_error(connection));
    return mysqlnd_fail_as(&statement->error, handle->last_errno, handle->sqlstate, handle->last_error);
}

bool mysqlnd_statement_fail(MysqlStatement *statement)
{
    return fail_as_handle(statement, statement->handle);
}

/* What the connection says of the last query outlasts the closing, whose packet takes that text's place. */
static void close_unnoticed(MysqlLink *link, MYSQL_STMT *handle)
{
    MYSQL *connection = link->handle;
    bool has_info = connection && connection->info;
    if (has_info && connection->info != link->kept_info)
        (void)snprintf(link->kept_info, sizeof link->kept_info, "%s", connection->info);
    mariadb.mysql_stmt_close(handle);
    if (has_info)
        connection->info = link->kept_info;
}

/* To close a statement, the library would throw away whatever else is arriving. */
static void retire(MysqlLink *link, MYSQL_STMT *handle)
{
    if (handle && mysqlnd_is_busy(link))
        vec_push(NULL, &link->retired, handle);
    else if (handle)
        close_unnoticed(link, handle);
}

void mysqlnd_statement_drop_rows(MysqlStatement *statement)
{
    mysqlnd_rows_free(statement->rows);
    statement->rows = NULL;
}

bool mysqlnd_statement_has_more_results(const MysqlStatement *statement)
{
    return statement->link->speaker == statement && mysqlnd_has_more_results(statement->link);
}

static bool take_result(MysqlStatement *statement, bool succeeded)
{
    shield_resume();
    if (!succeeded)
        return mysqlnd_statement_fail(statement);
    const MYSQL *connection = statement->link->handle;
    bool has_rows = connection->field_count && statement->handle->field_count;
    statement->rows = has_rows ? mysqlnd_rows_of_statement(statement) : NULL;
    statement->affected_rows = statement->link->affected_rows =
        has_rows ? -1 : (int64_t)connection->affected_rows;
    statement->insert_id = has_rows ? 0 : connection->insert_id;
    /* PHP shows no result for a procedure's OUT parameters. */
    return !has_rows || !(connection->server_status & SERVER_PS_OUT_PARAMS) ||
           mysqlnd_statement_next_result(statement);
}

bool mysqlnd_statement_next_result(MysqlStatement *statement)
{
    mysqlnd_statement_drop_rows(statement);
    if (!mysqlnd_statement_has_more_results(statement))
        return false;
    mysqlnd_error_clear(&statement->error);
    return take_result(statement, !mariadb.mysql_stmt_next_result(statement->handle));
}

bool mysqlnd_statement_skip_results(MysqlStatement *statement)
{
    mysqlnd_error_clear(&statement->error);
    while (mysqlnd_statement_next_result(statement))
        continue;
    return !statement->error.code;
}

static bool begin(MysqlStatement *statement)
{
    output_sync();
    mysqlnd_statement_skip_results(statement);
    if (!mysqlnd_begin(statement->link, &statement->error))
        return false;
    mysqlnd_error_clear(&statement->link->error);
    statement->link->speaker = statement;
    return true;
}

bool mysqlnd_statement_prepare(MysqlStatement *statement, Span sql)
{
    if (!begin(statement))
        return false;
    MYSQL_STMT *handle = mariadb.mysql_stmt_init(statement->link->handle);
    if (!handle)
        return mysqlnd_fail(&statement->error, CR_OUT_OF_MEMORY, "Out of memory");
    if (mariadb.mysql_stmt_prepare(handle, sql.data, sql.length)) {
        fail_as_handle(statement, handle);
        mariadb.mysql_stmt_close(handle);
        return false;
    }
    retire(statement->link, statement->handle);
    statement->handle = handle;
    statement->affected_rows = 0;
    return true;
}

static MYSQL_BIND binding_of(const MysqlParameter *parameter)
{
    const Value *value = &parameter->value;
    switch (value->type) {
    case TYPE_INT: return (MYSQL_BIND){.buffer_type = MYSQL_TYPE_LONGLONG, .buffer = (void *)&value->integer};
    case TYPE_FLOAT: return (MYSQL_BIND){.buffer_type = MYSQL_TYPE_DOUBLE, .buffer = (void *)&value->real};
    case TYPE_STRING:
        return (MYSQL_BIND){.buffer_type = parameter->is_blob ? MYSQL_TYPE_LONG_BLOB : MYSQL_TYPE_VAR_STRING,
                            .buffer = value->string->data,
                            .buffer_length = value->string->length};
    default: return (MYSQL_BIND){.buffer_type = MYSQL_TYPE_NULL};
    }
}

static bool bind_parameters(MYSQL_STMT *handle, const MysqlParameter *parameters)
{
    size_t size = handle->param_count * sizeof(MYSQL_BIND);
    if (!size)
        return true;
    MYSQL_BIND *bindings = heap_alloc(size);
    for (unsigned i = 0; i < handle->param_count; i++)
        bindings[i] = binding_of(&parameters[i]);
    bool is_bound = !mariadb.mysql_stmt_bind_param(handle, bindings);
    heap_free(bindings, size);
    return is_bound;
}

/* Closing or resetting a connection takes it from its statements. */
static bool check_attached(MysqlStatement *statement)
{
    return statement->handle->mysql || mysqlnd_fail_as(&statement->error, CR_SERVER_GONE_ERROR, NULL, NULL);
}

bool mysqlnd_statement_execute(MysqlStatement *statement, const MysqlParameter *parameters)
{
    unsigned long cursor = statement->uses_cursor ? CURSOR_TYPE_READ_ONLY : CURSOR_TYPE_NO_CURSOR;
    statement->affected_rows = -1;
    if (!begin(statement) || !check_attached(statement))
        return false;
    mariadb.mysql_stmt_attr_set(statement->handle, STMT_ATTR_CURSOR_TYPE, &cursor);
    return take_result(statement, bind_parameters(statement->handle, parameters) &&
                                      !mariadb.mysql_stmt_execute(statement->handle));
}

bool mysqlnd_statement_reset(MysqlStatement *statement)
{
    return begin(statement) && check_attached(statement) &&
           (!mariadb.mysql_stmt_reset(statement->handle) || mysqlnd_statement_fail(statement));
}

void mysqlnd_statement_close(MysqlStatement *statement)
{
    MysqlLink *link = statement->link;
    if (!link)
        return;
    mysqlnd_statement_skip_results(statement);
    if (link->speaker == statement)
        link->speaker = NULL;
    retire(link, statement->handle);
    statement->link = NULL;
    statement->handle = NULL;
    mysqlnd_link_release(link);
}
