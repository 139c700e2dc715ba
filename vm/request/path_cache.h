/* What PHP too remembers about paths: the request's last stat, and the results of realpath(). */
#pragma once

#include "vm/request/request.h"

#include <sys/stat.h>

/* As stat(2) or lstat(2). Asked for the same path as the time before, it gives the same answer. */
bool cached_stat(String *path, bool of_link, struct stat *status);
/* The S_IFMT bits of that, or 0 if it fails. */
mode_t cached_type(String *path);
/* As real_path, but the answer may be two seconds old. All requests share those. */
String *cached_real_path(const String *path);

/* The request may have changed a file's contents or status, or waited for another process to. */
void path_cache_forget_status(void);
/* The same for which file a path leads to. */
void path_cache_forget_all(void);
