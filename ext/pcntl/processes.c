/* Forking, waiting and replacing the process. The JIT looks after its own code at a fork. */
#include "ext/pcntl/pcntl.h"
#include "ext/pcntl/pcntl.stub.h"
#include "ext/standard/system/usage.h"
#include "vm/builtin/call.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/watched_paths.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static RequestState last_error_state = {.size = sizeof(int)};

int pcntl_note_error(void)
{
    int error = errno;
    return *(int *)request_state(&last_error_state) = error;
}

Value php_pcntl_get_last_error(void)
{
    return value_int(*(int *)request_state(&last_error_state));
}

static Value warn_of_error(void)
{
    int error = pcntl_note_error();
    builtin_warning("Error %d: %s", error, strerror(error));
    return value_bool(false);
}

Value php_pcntl_fork(void)
{
    output_sync();
    pid_t child = fork();
    if (child < 0)
        warn_of_error();
    return value_int(child);
}

Value php_pcntl_alarm(int64_t seconds)
{
    return value_int(alarm((unsigned)seconds));
}

Value php_pcntl_waitpid(int64_t process_id, Value *status_place, int64_t flags, Value *usage_place)
{
    int status = (int)value_to_int(value_deref(*status_place));
    struct rusage usage;
    output_sync();
    pid_t child = wait4((pid_t)process_id, &status, (int)flags, &usage);
    if (child < 0)
        pcntl_note_error();
    if (usage_place)
        place_assign(usage_place, value_array(child > 0 ? usage_describe(&usage) : array_empty()));
    return place_assign(status_place, value_int(status)) && request_poll() ? value_int(child)
                                                                           : value_thrown();
}

Value php_pcntl_wait(Value *status, int64_t flags, Value *usage)
{
    return php_pcntl_waitpid(-1, status, flags, usage);
}

Value php_pcntl_waitid(int64_t id_type, Value id, Value *info_place, int64_t flags, Value *usage_place)
{
    siginfo_t info = {0};
    struct rusage usage = {0};
    output_sync();
    if (syscall(SYS_waitid, (int)id_type, (id_t)int_or(id, 0), &info, (int)flags, &usage) < 0) {
        pcntl_note_error();
        return request_poll() ? value_bool(false) : value_thrown();
    }
    if (usage_place)
        place_assign(usage_place, value_array(usage_describe(&usage)));
    info.si_signo = SIGCHLD;
    return value_bool(!info_place || place_assign(info_place, value_array(signal_describe(&info))));
}

Value php_pcntl_wifexited(int64_t status)
{
    return value_bool(WIFEXITED(status));
}

Value php_pcntl_wifstopped(int64_t status)
{
    return value_bool(WIFSTOPPED(status));
}

Value php_pcntl_wifcontinued(int64_t status)
{
    return value_bool(WIFCONTINUED(status));
}

Value php_pcntl_wifsignaled(int64_t status)
{
    return value_bool(WIFSIGNALED(status));
}

Value php_pcntl_wexitstatus(int64_t status)
{
    return value_int(WEXITSTATUS(status));
}

Value php_pcntl_wtermsig(int64_t status)
{
    return value_int(WTERMSIG(status));
}

Value php_pcntl_wstopsig(int64_t status)
{
    return value_int(WSTOPSIG(status));
}

/* Each element as a string, after its key and "=" if they are variables. */
static void append_texts(Array **texts, const Array *elements, bool are_variables)
{
    array_each(entry, elements) {
        String *value = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (!value)
            return;
        String *name = are_variables ? value_to_string(key_value(entry_key(entry))) : string_empty();
        if (string_has_nul(name))
            throw_argument_value_error(3, "name for environment variable must not contain null bytes");
        else if (string_has_nul(value))
            throw_argument_value_error(are_variables ? 3 : 2, "%s must not contain null bytes",
                                       are_variables ? "value for environment variable"
                                                     : "individual argument");
        array_append(texts,
                     value_string(string_concat_spans(string_span(name), are_variables ? SPAN("=") : SPAN(""),
                                                      string_span(value))));
        string_release(name);
        string_release(value);
    }
}

/* `texts` has the arguments and then the variables. The request's surroundings become the process's. */
static void replace_process(const Array *texts, uint32_t argument_count)
{
    size_t size = ((size_t)array_count(texts) + 2) * sizeof(char *);
    char **pointers = heap_alloc_zeroed(size);
    for (uint32_t i = 0; i < array_count(texts); i++)
        pointers[i + (i >= argument_count)] = array_find_int(texts, i)->string->data;
    output_sync();
    umask(request_umask());
    if (chdir(working_directory()->data) == 0)
        execve(pointers[0], pointers, pointers + argument_count + 1);
    int error = pcntl_note_error();
    heap_free(pointers, size);
    builtin_warning("Error has occurred: (errno %d) %s", error, strerror(error));
}

Value php_pcntl_exec(String *path, Array *args, Array *env_vars)
{
    Array *texts = array_empty();
    Array *variables = builtin_argument_count() > 2 ? array_retain(env_vars) : environment_all();
    array_append(&texts, value_string(string_retain(path)));
    append_texts(&texts, args, false);
    append_texts(&texts, variables, true);
    if (!exception_pending())
        replace_process(texts, array_count(args) + 1);
    array_release(variables);
    array_release(texts);
    return value_bool(false);
}

static Value fail_priority(uint32_t mode_position)
{
    int error = pcntl_note_error();
    if (error == EINVAL)
        return throw_argument_value_error(mode_position,
                                          "must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS");
    builtin_warning("Error %d: %s", error,
                    error == ESRCH    ? "No process was located using the given parameters"
                    : error == EACCES ? "Only a super user may attempt to increase the process priority"
                                      : "A process was located, but neither its effective nor real user ID "
                                        "matched the effective user ID of the caller");
    return value_bool(false);
}

Value php_pcntl_getpriority(Value process_id, int64_t mode)
{
    errno = 0;
    int priority = getpriority((int)mode, (id_t)int_or(process_id, 0));
    return errno ? fail_priority(2) : value_int(priority);
}

Value php_pcntl_setpriority(int64_t priority, Value process_id, int64_t mode)
{
    return setpriority((int)mode, (id_t)int_or(process_id, 0), (int)priority) < 0 ? fail_priority(3)
                                                                                  : value_bool(true);
}

Value php_pcntl_unshare(int64_t flags)
{
    watched_paths_stop();
    if (unshare((int)flags) == 0)
        return value_bool(true);
    if (errno != EINVAL)
        return warn_of_error();
    pcntl_note_error();
    return throw_argument_value_error(
        1, "must be a combination of CLONE_* flags, or at least one flag is unsupported by the kernel");
}

static Value fail_affinity(Value process_id)
{
    if (errno != ESRCH)
        return warn_of_error();
    pcntl_note_error();
    return throw_argument_value_error(1, "invalid process (%ld)", (long)int_or(process_id, 0));
}

Value php_pcntl_getcpuaffinity(Value process_id)
{
    cpu_set_t set;
    if (sched_getaffinity((pid_t)int_or(process_id, 0), sizeof(set), &set) < 0)
        return fail_affinity(process_id);
    Array *numbers = array_empty();
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &set))
            array_append(&numbers, value_int(cpu));
    }
    return value_array(numbers);
}

Value php_pcntl_setcpuaffinity(Value process_id, Array *cpu_ids)
{
    if (!array_count(cpu_ids))
        return throw_empty_argument(2);
    long count = sysconf(_SC_NPROCESSORS_CONF);
    cpu_set_t set;
    CPU_ZERO(&set);
    array_each(entry, cpu_ids) {
        Value given = entry_value(entry);
        Value cpu = given.type == TYPE_STRING ? numeric_value(string_span(given.string)) : given;
        if (cpu.type != TYPE_INT && given.type == TYPE_STRING)
            return throw_argument_value_error(2, "cpu id invalid value (%s)", given.string->data);
        if (cpu.type != TYPE_INT)
            return throw_argument_type_error(2, "value must be of type int|string, %s given",
                                             value_name(given));
        if (cpu.integer < 0 || cpu.integer >= count)
            return throw_argument_value_error(2, "cpu id must be between 0 and %ld (%ld)", count,
                                              (long)cpu.integer);
        CPU_SET((size_t)cpu.integer, &set);
    }
    return sched_setaffinity((pid_t)int_or(process_id, 0), sizeof(set), &set) < 0 ? fail_affinity(process_id)
                                                                                  : value_bool(true);
}

Value php_pcntl_getcpu(void)
{
    return value_int(sched_getcpu());
}
