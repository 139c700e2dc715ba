/* The request's own working directory, umask and environment variables; the process's never change. */
#pragma once

#include "vm/request/request.h"

#include <limits.h>
#include <sys/types.h>

/* Absolute; borrowed until the next change. */
String *working_directory(void);
/* False, with errno set, unless it is a directory that can be entered. */
bool working_directory_change(const char *path);
/* Takes a path that is known to be a directory's real one. */
void working_directory_set(String *path);

typedef struct PathBuffer {
    char bytes[PATH_MAX + 1];
} PathBuffer;

/* What to give a system call for `path`: itself, or a joined path in the buffer. One too long stays so. */
const char *system_path(PathBuffer *buffer, const char *path);
/* Relative, and without . and .., so that it stays within any folder that it is joined to. May be empty. */
String *path_confine(Span path);
/* As realpath(3); NULL, with errno set, on failure. */
String *real_path(const char *path);

/* Whether open_basedir lets the script use the path; if not, the first warns and sets errno. */
bool path_is_permitted(const char *path);
bool path_is_permitted_quietly(const char *path);

mode_t request_umask(void);
void request_set_umask(mode_t mask);
/* If so, whoever makes a file must set its mode afterwards, since the system applies the process's mask. */
bool request_has_own_umask(void);

/* NULL if it is not set. */
String *environment_get(Span name);
/* A NULL value unsets it. */
void environment_set(String *name, String *value);
/* From names to values. */
Array *environment_all(void);
