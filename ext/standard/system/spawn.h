/* Starting other programs, by posix_spawn: a forked child would share the JIT's code cache. */
#pragma once

#include "vm/value/value.h"

#include <spawn.h>

typedef struct Launch {
    const Array *arguments;   /* a list of strings; the program is looked for on the PATH */
    const Array *environment; /* from names to strings; NULL for the request's */
    const char *directory;    /* NULL for the request's */
    posix_spawn_file_actions_t actions;
} Launch;

/* The arguments by which the shell runs a command. */
Array *shell_arguments(String *command);
/* Destroys the actions. The child's id, or -1 with errno set. */
pid_t launch(Launch *job);
/* The exit code; the raw status if a signal ended the child; -1 if it cannot be waited for. */
int wait_for_exit(pid_t child);
