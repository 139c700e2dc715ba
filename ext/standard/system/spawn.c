#include "ext/standard/system/spawn.h"

#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/shield.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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

static bool is_program(const char *path, const char *directory)
{
    PathBuffer buffer;
    snprintf(buffer.bytes, sizeof(buffer.bytes), "%s/%s", path[0] == '/' ? "" : directory, path);
    struct stat status;
    if (stat(buffer.bytes, &status) != 0 || access(buffer.bytes, X_OK) != 0)
        return false;
    errno = EACCES;
    return S_ISREG(status.st_mode);
}

/* Searches the request's PATH, where posix_spawnp would search the process's. NULL, with errno set, if it
 * fails. */
static String *find_program(String *name, const char *directory)
{
    if (strchr(name->data, '/'))
        return is_program(name->data, directory) ? string_retain(name) : NULL;
    String *list = environment_get(SPAN("PATH")), *found = NULL;
    int failure = ENOENT;
    for (const char *next = list ? list->data : "/bin:/usr/bin"; next && name->length && !found;) {
        Span folder = {next, strcspn(next, ":")};
        next = next[folder.length] ? next + folder.length + 1 : NULL;
        String *path = string_concat_spans(folder.length ? folder : SPAN("."), SPAN("/"), string_span(name));
        found = is_program(path->data, directory) ? string_retain(path) : NULL;
        failure = errno == EACCES ? EACCES : failure;
        string_release(path);
    }
    string_release_nullable(list);
    errno = failure;
    return found;
}

/* The umask is the whole process's and posix_spawn cannot set a child's, so a shell does that on the way. */
static Array *with_umask(String *program, const Array *arguments, const Array *environment)
{
    String *script = string_printf("umask %04o; %sexec \"$@\"", request_umask(),
                                   array_find_span(environment, SPAN("PWD")) ? "" : "unset PWD; ");
    Array *command = shell_arguments(script);
    string_release(script);
    array_append(&command, value_string(LITERAL("sh")));
    array_append(&command, value_string(string_retain(program)));
    for (uint32_t i = 1; i < array_count(arguments); i++)
        array_append(&command, value_retain(*array_find_int(arguments, i)));
    return command;
}

/* Returns zero or an error number. */
static int spawn(pid_t *child, const char *program, const Launch *job, const Array *command,
                 const Array *lines)
{
    char **arguments = vector_of(command), **environment = vector_of(lines);
    /* A server's threads block the signals that stop it, but a child must not. */
    posix_spawnattr_t attributes;
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawn(child, program, &job->actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    free(arguments);
    free(environment);
    return failure;
}

static pid_t find_and_spawn(Launch *job)
{
    output_sync();
    Array *inherited = job->environment ? array_empty() : environment_all();
    Array *lines = assignments(job->environment ? job->environment : inherited);
    PathBuffer buffer;
    const char *directory = system_path(&buffer, job->directory ? job->directory : ".");
    if (strcmp(directory, ".") != 0)
        posix_spawn_file_actions_addchdir_np(&job->actions, directory);
    String *program = find_program(array_find_int(job->arguments, 0)->string, directory);
    int failure = program ? 0 : errno;
    pid_t child = -1;
    if (program && request_has_own_umask()) {
        Array *command = with_umask(program, job->arguments, job->environment ? job->environment : inherited);
        failure = spawn(&child, "/bin/sh", job, command, lines);
        array_release(command);
    } else if (program) {
        failure = spawn(&child, program->data, job, job->arguments, lines);
    }
    string_release_nullable(program);
    array_release(lines);
    array_release(inherited);
    errno = failure;
    return failure ? -1 : child;
}

pid_t launch(Launch *job)
{
    return WITH_CLEANUP(find_and_spawn(job), posix_spawn_file_actions_destroy(&job->actions));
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
