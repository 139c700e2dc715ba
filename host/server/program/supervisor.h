/*
 * The process that holds the sockets. It runs no PHP: it forks the process that does, starts that again
 * should it die, and replaces it on SIGHUP. Connections wait in the sockets' queues meanwhile.
 */
#pragma once

#include <signal.h>

typedef struct Generation {
    unsigned restarts, reloads; /* so far */
    int ready_pipe;
    pid_t supervisor;
} Generation;

typedef struct Supervised {
    /* Runs in the new process, calls generation_is_ready, and returns the exit status. */
    int (*serve)(const Generation *generation, void *data);
    /* Runs in the supervisor when it is told to stop. */
    void (*close_sockets)(void *data);
    void *data;
} Supervised;

/* Returns the exit status once it has been told to stop, and its processes have ended. */
int supervise(const Supervised *supervised);

/* Says that the settings were good, after any change of user. Returns the signals that are to stop the
 * server. */
sigset_t generation_is_ready(const Generation *generation);
