#include "ext/pdo_sqlite/connection.h"

#include "base/text.h"
#include "ext/database/pool.h"
#include "vm/request/environment.h"
#include "vm/request/lifecycle.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum {
    MOST_KEPT_CONNECTIONS = 32,
    MOST_KEPT_STATEMENTS = 64,
    LONGEST_KEPT_SQL = 4096,
    SETTLING_SECONDS = 2, /* a file that has just changed may change again within one tick of its clock */
};

typedef struct Connection {
    SqliteDatabase database;
    Text key;         /* empty if it is not to be kept */
    struct stat file; /* from before it was opened */
    bool was_kept;
    uint32_t statement_count;
    sqlite3_stmt *statements[MOST_KEPT_STATEMENTS]; /* oldest first */
} Connection;

static Connection *connection_of(SqliteDatabase *database)
{
    return CONTAINER_OF(database, Connection, database);
}

static bool may_be_kept(const Connection *connection)
{
    return connection->key.length && !connection->database.has_state;
}

static sqlite3_stmt *remove_statement(Connection *connection, uint32_t index)
{
    sqlite3_stmt **at = &connection->statements[index], *statement = *at;
    memmove(at, at + 1, (--connection->statement_count - index) * sizeof(sqlite3_stmt *));
    return statement;
}

void sqlite_connection_free(SqliteDatabase *database)
{
    Connection *connection = connection_of(database);
    while (connection->statement_count)
        sqlite.sqlite3_finalize(remove_statement(connection, connection->statement_count - 1));
    text_free(&connection->key);
    free(connection);
}

static void close_kept(void *kept)
{
    sqlite3 *handle = ((SqliteDatabase *)kept)->handle;
    sqlite_connection_free(kept);
    sqlite.sqlite3_close_v2(handle);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static Connection *take_kept(Span key, const struct stat *file)
{
    Connection *kept;
    while ((kept = pool_take(key, close_kept)) && !(file && is_same_file(&kept->file, file)))
        close_kept(kept);
    return kept;
}

SqliteDatabase *sqlite_connection_for(const char *name, int flags)
{
    Connection *connection = checked_calloc(1, sizeof(Connection));
    if (!request_host()->web || name[0] == ':' || strncasecmp(name, "file:", strlen("file:")) == 0)
        return &connection->database;
    PathBuffer buffer;
    const char *path = system_path(&buffer, name);
    bool is_settled =
        stat(path, &connection->file) == 0 && connection->file.st_ctime + SETTLING_SECONDS < time(NULL);
    text_printf(&connection->key, "%d %s", flags, path);
    Connection *kept = take_kept(text_span(&connection->key), is_settled ? &connection->file : NULL);
    if (!is_settled)
        text_free(&connection->key);
    if (kept)
        sqlite_connection_free(&connection->database);
    return &(kept ? kept : connection)->database;
}

static int refuse_log(void *unused, int count, char **values, char **names)
{
    return strcmp(values[0], "wal") == 0;
}

/* With a write-ahead log, even an idle connection holds a lock. */
static bool holds_no_lock(SqliteDatabase *database)
{
    sqlite.sqlite3_busy_timeout(database->handle, 0);
    bool has_no_log =
        sqlite.sqlite3_exec(database->handle, "PRAGMA journal_mode", refuse_log, NULL, NULL) == SQLITE_OK;
    database->has_state = false; /* as it was, before that pragma */
    return has_no_log;
}

bool sqlite_connection_keep(SqliteDatabase *database)
{
    Connection *connection = connection_of(database);
    /* One that has compiled nothing has gained nothing, and may not even be open. */
    if (!may_be_kept(connection) || !connection->statement_count ||
        !sqlite.sqlite3_get_autocommit(database->handle) ||
        !(connection->was_kept || holds_no_lock(database)))
        return false;
    connection->was_kept = true;
    pool_give(text_span(&connection->key), connection, close_kept);
    pool_limit(close_kept, MOST_KEPT_CONNECTIONS);
    return true;
}

sqlite3_stmt *sqlite_connection_take_statement(SqliteDatabase *database, const String *sql)
{
    Connection *connection = connection_of(database);
    for (uint32_t i = connection->statement_count; may_be_kept(connection) && i--;) {
        if (strcmp(sqlite.sqlite3_sql(connection->statements[i]), sql->data) == 0)
            return remove_statement(connection, i);
    }
    return NULL;
}

void sqlite_connection_give_statement(SqliteDatabase *database, sqlite3_stmt *statement)
{
    Connection *connection = connection_of(database);
    if (!statement || !may_be_kept(connection) || strlen(sqlite.sqlite3_sql(statement)) > LONGEST_KEPT_SQL) {
        sqlite.sqlite3_finalize(statement);
        return;
    }
    sqlite.sqlite3_reset(statement);
    sqlite.sqlite3_clear_bindings(statement);
    if (connection->statement_count == MOST_KEPT_STATEMENTS)
        sqlite.sqlite3_finalize(remove_statement(connection, 0));
    connection->statements[connection->statement_count++] = statement;
}
