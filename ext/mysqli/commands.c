/* The class mysqli: queries, transactions and the other commands. */
#include "ext/mysqli/mysqli.h"
#include "vm/value/ref.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

enum { START_WITH_SNAPSHOT = 1, START_READ_WRITE = 2, START_READ_ONLY = 4 };
enum { END_AND_CHAIN = 1, END_AND_NO_CHAIN = 2, END_RELEASE = 4, END_NO_RELEASE = 8 };

/* Queries */

/* Only multi_query may hold several statements, so that an injected one cannot run anywhere else. */
static bool run(MysqlLink *link, Span sql)
{
    return mysqlnd_allow_many_statements(link, false) && mysqlnd_query(link, sql);
}

Value php_mysqli_query(Object *self, String *query, int64_t result_mode)
{
    int64_t mode = result_mode & ~QUERY_ASYNC;
    if (!query->length)
        return throw_empty_argument(mysqli_position(1));
    if (mode != STORE_RESULT && mode != USE_RESULT)
        return throw_argument_value_error(mysqli_position(2),
                                          "must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with "
                                          "MYSQLI_ASYNC as an optional bitmask");
    MysqlLink *link = mysqli_link_of(self);
    if (!link)
        return value_thrown();
    if (result_mode & QUERY_ASYNC) {
        NATIVE_STATE(Connection, self)->reaps_unbuffered = mode == USE_RESULT;
        return mysqli_outcome(&link->error, mysqlnd_allow_many_statements(link, false) &&
                                                mysqlnd_send(link, string_span(query)));
    }
    if (!run(link, string_span(query)))
        return mysqli_outcome(&link->error, false);
    Value result = mysqli_take_result(link, mode == STORE_RESULT, true);
    if (value_to_bool(result))
        mysqli_report_index(link, string_span(query));
    return result;
}

Value php_mysqli_real_query(Object *self, String *query)
{
    MysqlLink *link = mysqli_link_of(self);
    return link ? mysqli_outcome(&link->error, run(link, string_span(query))) : value_thrown();
}

Value php_mysqli_multi_query(Object *self, String *query)
{
    MysqlLink *link = mysqli_link_of(self);
    if (!link)
        return value_thrown();
    return mysqli_outcome(&link->error, mysqlnd_allow_many_statements(link, true) &&
                                            mysqlnd_query(link, string_span(query)));
}

Value php_mysqli_store_result(Object *self, int64_t mode)
{
    if (mode)
        builtin_deprecated(
            "Passing the mode parameter is deprecated since 8.4 as it has been ignored since 8.1");
    MysqlLink *link = exception_pending() ? NULL : mysqli_link_of(self);
    return link ? mysqli_take_result(link, true, false) : value_thrown();
}

Value php_mysqli_use_result(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    return link ? mysqli_take_result(link, false, false) : value_thrown();
}

Value php_mysqli_more_results(Object *self)
{
    const MysqlLink *link = mysqli_link_of(self);
    return value_bool(link && mysqlnd_has_more_results(link));
}

Value php_mysqli_next_result(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    return link ? mysqli_outcome(&link->error, mysqlnd_next_result(link)) : value_thrown();
}

Value php_mysqli_real_escape_string(Object *self, String *string)
{
    const MysqlLink *link = mysqli_link_of(self);
    StringBuilder escaped = {0};
    if (link)
        mysqlnd_escape(link, &escaped, string_span(string));
    return value_string(builder_finish(&escaped));
}

Value php_mysqli_get_warnings(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    return link ? mysqli_warnings(link) : value_thrown();
}

/* Queries that run meanwhile */

Value php_mysqli_reap_async_query(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    if (!link || !link->awaits_reply)
        return value_bool(false);
    if (!mysqlnd_receive(link))
        return mysqli_outcome(&link->error, false);
    return mysqli_take_result(link, !NATIVE_STATE(Connection, self)->reaps_unbuffered, true);
}

static Array *connections_in(const Value *place)
{
    Value list = value_deref(*place);
    return list.type == TYPE_ARRAY ? list.array : array_empty();
}

static bool check_connections(const Array *connections, uint32_t position)
{
    array_each(entry, connections) {
        Value element = entry_value(entry);
        if (element.type != TYPE_OBJECT || !object_is_a(element.object, class_mysqli()))
            throw_argument_type_error(position, "must only contain objects of type mysqli, %s given",
                                      value_name(element));
        if (exception_pending() || !mysqli_link_of(element.object))
            return false;
    }
    return true;
}

/* Gives where the next ones go. A connection that awaits nothing has no descriptor. */
static struct pollfd *watch(struct pollfd *next, const Array *connections, short events)
{
    array_each(entry, connections) {
        const MysqlLink *link = mysqli_link_of(entry_value(entry).object);
        *next++ = (struct pollfd){link->awaits_reply ? mariadb.mysql_get_socket(link->handle) : -1, events};
    }
    return next;
}

static Array *select_connections(const Array *connections, const struct pollfd *watched, bool wants_idle)
{
    Array *selected = array_empty();
    array_each(entry, connections) {
        if (wants_idle ? watched->fd < 0 : watched->revents != 0)
            array_append(&selected, value_retain(entry_value(entry)));
        watched++;
    }
    return selected;
}

static void replace_list(Value *place, Array *list)
{
    if (value_deref(*place).type == TYPE_ARRAY)
        place_assign(place, value_array(list));
    else
        array_release(list);
}

Value php_mysqli_poll(Value *read, Value *error, Value *reject, int64_t seconds, int64_t microseconds)
{
    const Array *readers = connections_in(read), *failers = connections_in(error);
    size_t count = (size_t)array_count(readers) + array_count(failers), idle_count = 0;
    if (seconds < 0 || microseconds < 0)
        return throw_negative_argument(seconds < 0 ? 4 : 5);
    if (!check_connections(readers, 1) || !check_connections(failers, 2))
        return value_thrown();
    if (!count)
        return throw_value_error("No stream arrays were passed");
    struct pollfd *watched = heap_alloc(count * sizeof *watched);
    watch(watch(watched, readers, POLLIN), failers, POLLPRI);
    for (size_t i = 0; i < count; i++)
        idle_count += watched[i].fd < 0;
    int timeout = (int)MIN(MIN(seconds, INT_MAX) * 1000 + (microseconds + 999) / 1000, INT_MAX);
    int ready = idle_count == count ? -1 : TEMP_FAILURE_RETRY(poll(watched, count, timeout));
    Array *idle = select_connections(readers, watched, true),
          *readable = select_connections(readers, watched, false),
          *failed = select_connections(failers, watched + array_count(readers), false);
    heap_free(watched, count * sizeof *watched);
    place_assign(reject, value_array(idle));
    replace_list(read, readable);
    replace_list(error, failed);
    if (idle_count == count)
        builtin_warning("All arrays passed are clear");
    return ready < 0 ? value_bool(false) : value_int(ready);
}

Value php_mysqli_method_poll(Class *called, Value *read, Value *error, Value *reject, int64_t seconds,
                             int64_t microseconds)
{
    return php_mysqli_poll(read, error, reject, seconds, microseconds);
}

/* Transactions */

static Value run_built(Object *self, StringBuilder *sql)
{
    MysqlLink *link = exception_pending() ? NULL : mysqli_link_of(self);
    bool is_done = link && mysqlnd_query(link, builder_span(sql));
    builder_discard(sql);
    return link ? mysqli_outcome(&link->error, is_done) : value_thrown();
}

/* The name goes into a comment, which it must not be able to end. */
static void append_transaction_name(StringBuilder *sql, const String *name)
{
    if (!name)
        return;
    builder_append_chars(sql, " /*");
    size_t start = sql->length;
    for (const char *at = name->data; *at; at++) {
        if ((isascii(*at) && isalnum(*at)) || strchr("-_ =", *at))
            builder_append_char(sql, *at);
    }
    if (sql->length - start != name->length)
        builtin_warning("Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, "
                        "\"\\\", \"-\", \"_\", and \"=\" characters");
    builder_append_chars(sql, "*/");
}

Value php_mysqli_begin_transaction(Object *self, int64_t flags, String *name)
{
    if (flags < 0)
        return throw_argument_value_error(mysqli_position(1), "must be one of the MYSQLI_TRANS_* constants");
    if (name && !name->length)
        return throw_empty_argument(mysqli_position(2));
    StringBuilder sql = {0};
    builder_append_chars(&sql, "START TRANSACTION");
    append_transaction_name(&sql, name);
    if (flags & START_WITH_SNAPSHOT)
        builder_append_chars(&sql, " WITH CONSISTENT SNAPSHOT");
    if (flags & (START_READ_WRITE | START_READ_ONLY))
        builder_printf(&sql, "%s READ %s", flags & START_WITH_SNAPSHOT ? "," : "",
                       flags & START_READ_WRITE ? "WRITE" : "ONLY");
    return run_built(self, &sql);
}

static Value end_transaction(Object *self, const char *verb, int64_t flags, const String *name)
{
    int64_t chain = flags & (END_AND_CHAIN | END_AND_NO_CHAIN),
            release = flags & (END_RELEASE | END_NO_RELEASE);
    StringBuilder sql = {0};
    builder_append_chars(&sql, verb);
    append_transaction_name(&sql, name);
    builder_append_chars(&sql, chain == END_AND_CHAIN      ? " AND CHAIN"
                               : chain == END_AND_NO_CHAIN ? " AND NO CHAIN"
                                                           : "");
    builder_append_chars(&sql, release == END_RELEASE      ? " RELEASE"
                               : release == END_NO_RELEASE ? " NO RELEASE"
                                                           : "");
    return run_built(self, &sql);
}

Value php_mysqli_commit(Object *self, int64_t flags, String *name)
{
    return end_transaction(self, "COMMIT", flags, name);
}

Value php_mysqli_rollback(Object *self, int64_t flags, String *name)
{
    return end_transaction(self, "ROLLBACK", flags, name);
}

static Value name_savepoint(Object *self, const char *verb, const String *name)
{
    if (!name->length)
        return throw_empty_argument(mysqli_position(1));
    StringBuilder sql = {0};
    builder_printf(&sql, "%s `", verb);
    for (size_t i = 0; i < name->length; i++)
        builder_append_repeated(&sql, name->data[i], name->data[i] == '`' ? 2 : 1);
    builder_append_char(&sql, '`');
    return run_built(self, &sql);
}

Value php_mysqli_savepoint(Object *self, String *name)
{
    return name_savepoint(self, "SAVEPOINT", name);
}

Value php_mysqli_release_savepoint(Object *self, String *name)
{
    return name_savepoint(self, "RELEASE SAVEPOINT", name);
}

Value php_mysqli_autocommit(Object *self, bool enable)
{
    StringBuilder sql = {0};
    builder_printf(&sql, "SET AUTOCOMMIT=%d", enable);
    return run_built(self, &sql);
}

/* The rest */

/* NULL after reporting why no command can be sent. */
static MysqlLink *begin_command(Object *self)
{
    MysqlLink *link = mysqli_link_of(self);
    return link && mysqli_outcome(&link->error, mysqlnd_begin(link, &link->error)).integer ? link : NULL;
}

/* `status` is the library's. */
static Value end_command(MysqlLink *link, int status)
{
    return mysqli_outcome(&link->error, mysqlnd_check(link, status == 0));
}

Value php_mysqli_select_db(Object *self, String *database)
{
    MysqlLink *link = begin_command(self);
    return link ? end_command(link, mariadb.mysql_select_db(link->handle, database->data))
                : value_bool(false);
}

Value php_mysqli_ping(Object *self)
{
    MysqlLink *link = begin_command(self);
    return link ? end_command(link, mariadb.mysql_ping(link->handle)) : value_bool(false);
}

Value php_mysqli_dump_debug_info(Object *self)
{
    MysqlLink *link = begin_command(self);
    return link ? end_command(link, mariadb.mysql_dump_debug_info(link->handle)) : value_bool(false);
}

Value php_mysqli_refresh(Object *self, int64_t flags)
{
    MysqlLink *link = begin_command(self);
    return link ? end_command(link, mariadb.mysql_refresh(link->handle, (uint8_t)flags)) : value_bool(false);
}

Value php_mysqli_kill(Object *self, int64_t process_id)
{
    if (process_id <= 0)
        return throw_nonpositive_argument(mysqli_position(1));
    MysqlLink *link = begin_command(self);
    if (!link)
        return value_bool(false);
    int status = mariadb.mysql_kill(link->handle, (unsigned long)process_id);
    return end_command(link, (unsigned long)process_id == link->handle->thread_id ? 0 : status);
}

Value php_mysqli_stat(Object *self)
{
    MysqlLink *link = begin_command(self);
    const char *text = link ? mariadb.mysql_stat(link->handle) : NULL;
    return link && mysqlnd_check(link, !mariadb.mysql_errno(link->handle)) && text ? value_from_chars(text)
                                                                                   : value_bool(false);
}

Value php_mysqli_set_charset(Object *self, String *charset)
{
    MysqlLink *link = mysqli_link_of(self);
    return link ? mysqli_outcome(&link->error, mysqlnd_set_charset(link, charset->data)) : value_thrown();
}

Value php_mysqli_change_user(Object *self, String *username, String *password, String *database)
{
    MysqlLink *link = mysqli_link_of(self);
    if (!link)
        return value_thrown();
    return mysqli_outcome(&link->error, mysqlnd_change_user(link, username->data, password->data,
                                                            database ? database->data : ""));
}
