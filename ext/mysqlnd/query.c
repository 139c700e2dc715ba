/* Plain queries. */
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/request/output.h"
#include "vm/request/shield.h"

bool mysqlnd_has_more_results(const MysqlLink *link)
{
    return link->handle && link->handle->server_status & SERVER_MORE_RESULTS_EXIST;
}

bool mysqlnd_is_busy(const MysqlLink *link)
{
    return link->handle && (link->awaits_reply || link->handle->status != MYSQL_STATUS_READY ||
                            mysqlnd_has_more_results(link));
}

bool mysqlnd_begin(MysqlLink *link, MysqlError *error)
{
    if (!link->handle)
        return mysqlnd_fail_as(error, CR_SERVER_GONE_ERROR, NULL, NULL);
    if (mysqlnd_is_busy(link))
        return mysqlnd_fail_out_of_sync(error);
    while (link->retired.count)
        mariadb.mysql_stmt_close(vec_pop(&link->retired));
    mysqlnd_error_clear(error);
    link->speaker = link;
    return true;
}

bool mysqlnd_check(MysqlLink *link, bool succeeded)
{
    shield_resume();
    MYSQL *handle = link->handle;
    link->affected_rows = succeeded ? (int64_t)handle->affected_rows : -1;
    if (succeeded)
        return true;
    handle->server_status &= ~(unsigned)SERVER_MORE_RESULTS_EXIST; /* nothing follows an error */
    return mysqlnd_fail_as(&link->error, mariadb.mysql_errno(handle), mariadb.mysql_sqlstate(handle),
                           mariadb.mysql_error(handle));
}

bool mysqlnd_send(MysqlLink *link, Span sql)
{
    link->affected_rows = -1;
    link->awaits_reply |= mysqlnd_begin(link, &link->error) &&
                          mysqlnd_check(link, !mariadb.mysql_send_query(link->handle, sql.data, sql.length));
    return !link->error.code;
}

bool mysqlnd_receive(MysqlLink *link)
{
    link->awaits_reply = false;
    mysqlnd_error_clear(&link->error);
    return mysqlnd_check(link, !mariadb.mysql_read_query_result(link->handle));
}

bool mysqlnd_query(MysqlLink *link, Span sql)
{
    output_sync();
    return mysqlnd_send(link, sql) && mysqlnd_receive(link);
}

bool mysqlnd_allow_many_statements(MysqlLink *link, bool is_allowed)
{
    if (link->allows_many_statements == is_allowed)
        return true;
    enum enum_mysql_set_option option =
        is_allowed ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF;
    if (!mysqlnd_begin(link, &link->error) ||
        !mysqlnd_check(link, !mariadb.mysql_set_server_option(link->handle, option)))
        return false;
    link->allows_many_statements = is_allowed;
    return true;
}

bool mysqlnd_next_result(MysqlLink *link)
{
    mysqlnd_error_clear(&link->error);
    return mysqlnd_has_more_results(link) && link->speaker == link &&
           link->handle->status == MYSQL_STATUS_READY &&
           mysqlnd_check(link, !mariadb.mysql_next_result(link->handle));
}

bool mysqlnd_skip_results(MysqlLink *link)
{
    int64_t affected_rows = link->affected_rows;
    if (link->streaming)
        mysqlnd_rows_finish(link->streaming);
    do
        mysqlnd_rows_free(mysqlnd_rows_of_query(link));
    while (mysqlnd_has_more_results(link) && mysqlnd_next_result(link));
    link->affected_rows = affected_rows;
    return !link->error.code;
}

void mysqlnd_escape(const MysqlLink *link, StringBuilder *out, Span text)
{
    char *room = builder_reserve(out, heap_checked_size(text.length, 2, 1));
    out->length += mariadb.mysql_real_escape_string(link->handle, room, text.data, text.length);
}
