#include "ext/pdo/sqlite.h"

#include "base/shared_library.h"
#include "vm/object/exception.h"

#include <pthread.h>

#define SYMBOL(name) "sqlite3_" #name,

SqliteLibrary sqlite;
static const char *load_failure;

static void load(void)
{
    static const char *const names[] = {SQLITE_FUNCTIONS(SYMBOL)};
    load_failure = shared_library_load("libsqlite3.so.0", names, COUNT_OF(names), &sqlite);
    if (!load_failure)
        sqlite.config(SQLITE_CONFIG_MEMSTATUS, 0); /* it would have all threads share one lock */
}

bool sqlite_require(void)
{
    static pthread_once_t is_loaded = PTHREAD_ONCE_INIT;
    pthread_once(&is_loaded, load);
    if (load_failure)
        throw_plain_error("Cannot load SQLite: %s", load_failure);
    return !load_failure;
}
