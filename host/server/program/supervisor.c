#include "host/server/program/supervisor.h"

#include "base/clock.h"
#include "host/server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* So that a process that keeps dying does not keep a processor busy. */
enum { RESTART_INTERVAL_MS = 100, RETRY_INTERVAL_MS = 1000 };

typedef struct Supervisor {
    const Supervised *supervised;
    Generation next;
    pid_t current;          /* or zero */
    VEC(pid_t) processes;   /* that one, and those that are retiring */
    uint64_t next_start_ms; /* the earliest time for a restart */
    bool is_stopping;
    int exit_status;
} Supervisor;

static uint64_t now_ms(void)
{
    return clock_nanoseconds() / 1000000;
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGQUIT);
    sigaddset(&signals, SIGNAL_RETIRE);
    return signals;
}

sigset_t generation_is_ready(const Generation *generation)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != generation->supervisor || write(generation->ready_pipe, "", 1) != 1)
        exit(EXIT_FAILURE);
    close(generation->ready_pipe);
    return stop_signals();
}

/* Waits until the process is ready, which makes it the current one. False if it has said why it is not. */
static bool start_process(Supervisor *supervisor)
{
    int ends[2];
    pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -2;
    if (pid == 0) {
        close(ends[0]);
        vec_free(&supervisor->processes);
        supervisor->next.ready_pipe = ends[1];
        exit(supervisor->supervised->serve(&supervisor->next, supervisor->supervised->data));
    }
    if (pid < 0)
        fprintf(stderr, "kiln-server: cannot start a process: %s\n", strerror(errno));
    if (pid == -2)
        return false;
    close(ends[1]);
    bool is_ready = read(ends[0], &(char){0}, 1) == 1;
    close(ends[0]);
    supervisor->next_start_ms = now_ms() + (is_ready ? RESTART_INTERVAL_MS : RETRY_INTERVAL_MS);
    if (is_ready)
        vec_push(NULL, &supervisor->processes, supervisor->current = pid);
    else if (pid > 0)
        waitpid(pid, NULL, 0);
    return is_ready;
}

static void reload(Supervisor *supervisor)
{
    pid_t old = supervisor->current;
    supervisor->next.reloads++;
    if (!start_process(supervisor)) {
        supervisor->next.reloads--;
        fputs("kiln-server: not reloaded; the old settings stay\n", stderr);
    } else if (old) {
        kill(old, SIGNAL_RETIRE);
    }
}

static void stop(Supervisor *supervisor)
{
    if (!supervisor->is_stopping)
        supervisor->supervised->close_sockets(supervisor->supervised->data);
    supervisor->is_stopping = true;
    vec_each(pid, &supervisor->processes)
        kill(*pid, SIGTERM);
}

static void note_end(Supervisor *supervisor, pid_t pid, int status)
{
    if (WIFSIGNALED(status))
        fprintf(stderr, "kiln-server: process %d was ended by signal %d\n", pid, WTERMSIG(status));
    else if (status || (pid == supervisor->current && !supervisor->is_stopping))
        fprintf(stderr, "kiln-server: process %d exited with %d\n", pid, WEXITSTATUS(status));
    if (status && supervisor->is_stopping)
        supervisor->exit_status = EXIT_FAILURE;
    if (pid == supervisor->current) {
        supervisor->current = 0;
        supervisor->next.restarts++;
    }
}

/* As process 1 of a container it also inherits the orphans of scripts. */
static void reap(Supervisor *supervisor)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        vec_each(entry, &supervisor->processes) {
            if (*entry != pid)
                continue;
            *entry = vec_pop(&supervisor->processes);
            note_end(supervisor, pid, status);
            break;
        }
    }
}

/* Zero or less when it is time for a restart. */
static int await_signal(const Supervisor *supervisor, const sigset_t *signals)
{
    if (supervisor->current || supervisor->is_stopping)
        return sigwaitinfo(signals, NULL);
    uint64_t now = now_ms(), wait_ms = MAX(supervisor->next_start_ms, now) - now;
    return sigtimedwait(signals, NULL, &(struct timespec){wait_ms / 1000, wait_ms % 1000 * 1000000});
}

int supervise(const Supervised *supervised)
{
    /* These stay blocked in the new processes, so that a SIGHUP to the whole group is one reload. Log
     * rotation sends PHP-FPM SIGUSR1, which there is no need to heed: the log is opened for each message. */
    sigset_t signals = stop_signals();
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGUSR1);
    sigaddset(&signals, SIGUSR2);
    sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    Supervisor supervisor = {supervised, {.supervisor = getpid()}};
    if (!start_process(&supervisor)) {
        supervisor.exit_status = EXIT_FAILURE;
        stop(&supervisor);
    }
    while (!supervisor.is_stopping || supervisor.processes.count) {
        int signal = await_signal(&supervisor, &signals);
        if (signal == SIGCHLD)
            reap(&supervisor);
        else if (signal == SIGTERM || signal == SIGINT || signal == SIGQUIT)
            stop(&supervisor);
        else if ((signal == SIGHUP || signal == SIGUSR2) && !supervisor.is_stopping)
            reload(&supervisor);
        else if (signal <= 0 && !supervisor.current && !supervisor.is_stopping)
            start_process(&supervisor);
    }
    vec_free(&supervisor.processes);
    return supervisor.exit_status;
}
