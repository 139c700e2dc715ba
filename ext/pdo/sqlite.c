#include "ext/pdo/sqlite.h"

static void set_up(void)
{
    sqlite.sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it would have all threads share one lock */
}

SHARED_LIBRARY_DEFINE(sqlite, SQLITE_SYMBOLS, "libsqlite3.so.0", set_up);
