#include "ext/standard/system/spawn.h"

#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

Array *shell_arguments(String *command)
{
    Value arguments[] = {value_string(LITERAL("/bin/sh")), value_string(LITERAL("-c")),
                         value_string(string_retain(command))};
    return array_new_list(arguments, COUNT_OF(arguments));
}

static Array *assignments(const Array *environment)
{
    Array *lines = array_new(array_count(environment));
    array_each(entry, environment) {
        String *name = entry_key(entry).string;
        Span prefix = name ? string_span(name) : SPAN("");
        array_push_reserved(lines,
                            value_string(string_concat_spans(prefix, prefix.length ? SPAN("=") : SPAN(""),
                                                             string_span(entry.slot->string))));
    }
    return lines;
}

/* NULL-terminated, in malloc memory; it points into the strings. */
static char **vector_of(const Array *strings)
{
    char **vector = checked_calloc(array_count(strings) + 1, sizeof(char *));
    char **next = vector;
    array_each(entry, strings)
        *next++ = entry.slot->string->data;
    return vector;
}

pid_t launch(Launch *job)
{
    output_sync();
    Array *inherited = job->environment ? array_empty() : environment_all();
    Array *lines = assignments(job->environment ? job->environment : inherited);
    PathBuffer buffer;
    const char *directory = system_path(&buffer, job->directory ? job->directory : ".");
    if (strcmp(directory, ".") != 0)
        posix_spawn_file_actions_addchdir_np(&job->actions, directory);
    char **arguments = vector_of(job->arguments);
    char **environment = vector_of(lines);
    pid_t child;
    posix_spawnattr_t
        attributes; /* a server's threads block the signals that stop it, but a child must not */
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(&child, arguments[0], &job->actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&job->actions);
    free(arguments);
    free(environment);
    array_release(lines);
    array_release(inherited);
    errno = failure;
    return failure ? -1 : child;
}

int wait_for_exit(pid_t child)
{
    output_sync();
    int status;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR)
            return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : status;
}
