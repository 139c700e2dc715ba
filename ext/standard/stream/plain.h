/* Paths in the file system itself. */
#pragma once

#include "vm/request/environment.h"
#include "vm/value/resource.h"

struct Stream;

/* What to give a system call for a path of the plain wrapper's. */
const char *local_path(PathBuffer *buffer, const String *path);
/* Without . and .., whether or not it exists. */
String *absolute_path(const char *path);
/* Makes it and its parents, unless it is there. Raises nothing. */
bool ensure_directory(const String *path);
/* Whether the call succeeded; if not, warns "f(subject): " and what errno says. */
bool check_system_call(int result, const char *subject);
/* `account` is a name or an id. */
bool change_owner(const String *path, Value account, bool is_group, bool of_link);
/* Between any wrappers. */
bool copy_file(String *from, String *to, Resource *context);
/* With the flags of glob(3); NULL on failure. */
Array *match_paths(const char *pattern, int flags);
/* The paths that a glob:// stream goes through; NULL for any other stream. */
const Array *glob_stream_matches(const struct Stream *stream);
