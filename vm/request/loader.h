/* Finding, compiling and loading PHP code. Units are cached for the whole process. */
#pragma once

#include "vm/bytecode/decl.h"

struct stat;

/*
 * All of an INCLUDE but running the code: finds and compiles the file, or compiles the text for
 * INCLUDE_EVAL, raises its diagnostics, and defines its functions and early-bound classes.
 * Gives the unit whose `main` the caller runs next. Otherwise gives NULL and sets *result: true if it
 * was included before, 1 if nothing is left to run, false after a warning, or THROWN.
 */
const Unit *loader_include(IncludeKind kind, Value operand, Value *result);

/* The files included so far, in order: a list of strings. */
Array *loader_included_files(void);
/* The real path that `include path` would open, by include_path and the running script; or NULL. */
String *loader_resolve(String *path);
/* The value of __COMPILER_HALT_OFFSET__ in a file that this request has loaded, or -1. */
int64_t loader_halt_offset(const String *path);

/* How ext's stream wrappers serve includes, and mbstring converts them. Set once, before any request. */
typedef struct LoaderHooks {
    /* Whether a wrapper, rather than the file system, has this path. */
    bool (*claims)(const String *path);
    /* The contents, or NULL after a warning. May set *opened_path to an owned, better name for it. */
    String *(*read)(String *path, String **opened_path);
    /* Whether the wrapper has such a file; raises nothing. */
    bool (*exists)(String *path);
    /* If its wrapper can tell when the file changes: its real path, and a status that changes with it. */
    String *(*identify)(const String *path, struct stat *status);
    /* For code that runs from an archive: the file there that a relative path names, or NULL. */
    String *(*find_in_archive)(const String *path);
    /* The code that a file with these contents stands for, if it is a packed archive; otherwise NULL. */
    String *(*unpack)(const String *path, const String *contents);
    /* With zend.multibyte: the source in the internal encoding. May warn. */
    String *(*recode)(String *path, Span text, bool starts_as_code);
} LoaderHooks;

extern LoaderHooks loader_hooks;
