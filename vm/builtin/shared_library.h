/*
 * Libraries that are loaded at first use, so that a program which needs none starts sooner.
 *
 *     #define SQLITE_SYMBOLS(X) X(sqlite3_open_v2) X(sqlite3_step)
 *     SHARED_LIBRARY_DECLARE(sqlite, SQLITE_SYMBOLS);                         in a header
 *     SHARED_LIBRARY_DEFINE(sqlite, SQLITE_SYMBOLS, "libsqlite3.so.0", NULL); in one source file
 *
 * Once SHARED_LIBRARY_REQUIRE(sqlite) has held, `sqlite.sqlite3_step(statement)` calls that function.
 * The field for a variable is its address.
 */
#pragma once

#include "base/base.h"

#include <stdatomic.h>

typedef struct SharedLibrary {
    const char *file;
    const char *symbols;  /* their names, each ended by a NUL */
    void *table;          /* a pointer for each */
    void (*set_up)(void); /* runs once, before any thread gets to use the library; may be NULL */
    atomic_bool is_loaded;
} SharedLibrary;

/* NULL, or else why it cannot be loaded, in a string that is good until this thread's next try. */
const char *shared_library_load(SharedLibrary *library);
/* False after throwing an Error that names the cause. */
bool shared_library_require(SharedLibrary *library);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define SHARED_LIBRARY_FIELD(symbol) __typeof__(symbol) *symbol;
#define SHARED_LIBRARY_QUOTE(symbol) #symbol "\0"
#define SHARED_LIBRARY_NAME(symbol) SHARED_LIBRARY_QUOTE(symbol) /* after any renaming by macros */

#define SHARED_LIBRARY_DECLARE(name, SYMBOLS) \
    extern struct name##_symbols { \
        SYMBOLS(SHARED_LIBRARY_FIELD) \
    } name; \
    extern SharedLibrary name##_library

#define SHARED_LIBRARY_DEFINE(name, SYMBOLS, file, set_up) \
    struct name##_symbols name; \
    SharedLibrary name##_library = {file, SYMBOLS(SHARED_LIBRARY_NAME), &name, set_up}
// NOLINTEND(bugprone-macro-parentheses)

#define SHARED_LIBRARY_REQUIRE(name) shared_library_require(&name##_library)
