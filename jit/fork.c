/*
 * The code cache is a shared mapping, so a child copies it. The parent waits for that, on a pipe that the
 * child closes, or it might change the code in the middle of the copy.
 */
#include "jit/fork.h"

#include "jit/tiers/worker.h"
#include "jit/tools/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int copying[2]; /* guarded by worker_hold */

static void before_fork(void)
{
    worker_hold();
    if (!jit_code_cache || pipe2(copying, O_CLOEXEC) != 0)
        copying[0] = copying[1] = -1;
}

static void in_parent(void)
{
    int fork_error = errno;
    if (copying[0] >= 0) {
        close(copying[1]);
        while (read(copying[0], &(char){0}, 1) < 0 && errno == EINTR)
            continue;
        close(copying[0]);
    }
    worker_release();
    errno = fork_error;
}

static void in_child(void)
{
    if (jit_code_cache && (copying[0] < 0 || !code_cache_unshare(jit_code_cache))) {
        dprintf(STDERR_FILENO, "kiln: a forked process cannot copy the compiled code: %s\n", strerror(errno));
        _exit(EXIT_FAILURE);
    }
    tools_follow_fork();
    if (copying[0] >= 0) {
        close(copying[0]);
        close(copying[1]);
    }
    worker_release_in_child();
}

void fork_handlers_install(void)
{
    pthread_atfork(before_fork, in_parent, in_child);
}
