/* Whether a path exists, and as what, for a fraction of the cost of asking the system. Never out of date. */
#pragma once

#include "base/base.h"

#include <sys/types.h>

/* Gives the S_IFMT bits that stat(2) would, or 0 if there is no such file. False if the caller must ask. */
bool watched_path_type(const char *path, mode_t *type);
/* The process has changed who it is, or what it sees. */
void watched_paths_stop(void);
