/* proc_open and its family. */
#include "base/vec.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/system/command.stub.h"
#include "ext/standard/system/spawn.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Child {
    pid_t id;
    String *command;
    Array *pipes;
    bool has_ended; /* and has been waited for; then `status` is how */
    int status;
} Child;

static void close_pipes(const Child *child)
{
    array_each(entry, child->pipes)
        resource_close(entry.slot->resource);
}

static void free_child(Resource *resource)
{
    Child *child = resource->data;
    close_pipes(child);
    if (!child->has_ended)
        waitpid(child->id, NULL, WNOHANG);
    array_release(child->pipes);
    string_release(child->command);
    heap_free(child, sizeof(Child));
}

static const ResourceKind process_kind = {"process", free_child};

/* What one of the child's descriptors is connected to. */
typedef struct Channel {
    int number;
    int theirs, ours; /* open descriptors, or -1 */
    const char *our_mode;
    bool is_terminal;
} Channel;

typedef VEC(Channel) Channels;

/* NULL if it threw. */
static String *part_of(const Array *specification, int64_t index, const char *meaning)
{
    const Value *part = array_find_int(specification, index);
    if (!part)
        throw_value_error("Missing %s", meaning);
    return part ? value_to_string(*part) : NULL;
}

static void connect_pair(Channel *channel, int result, const int ends[2], const char *our_mode)
{
    if (result != 0) {
        builtin_warning("Unable to create pipe %s", strerror(errno));
        return;
    }
    bool we_write = our_mode[0] == 'w';
    *channel = (Channel){channel->number, ends[!we_write], ends[we_write], our_mode};
}

static void connect_pipe(Channel *channel, const Array *specification)
{
    String *mode = part_of(specification, 1, "mode parameter for 'pipe'");
    int ends[2];
    if (mode)
        connect_pair(channel, pipe2(ends, O_CLOEXEC), ends, mode->data[0] == 'w' ? "r" : "w");
    string_release_nullable(mode);
}

static void connect_stream(Channel *channel, Stream *stream)
{
    int descriptor = stream ? stream_cast(stream, CAST_AS_STREAM) : -1;
    if (descriptor >= 0)
        channel->theirs = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

static void connect_file(Channel *channel, const Array *specification)
{
    String *path = part_of(specification, 1, "file name parameter for 'file'");
    String *mode = path ? part_of(specification, 2, "mode parameter for 'file'") : NULL;
    Stream *stream = mode ? stream_open(path, mode->data, OPEN_REPORTS_ERRORS, NULL) : NULL;
    connect_stream(channel, stream);
    if (stream)
        stream_release(stream);
    string_release_nullable(path);
    string_release_nullable(mode);
}

static void connect_redirection(Channel *channel, const Array *specification, const Channels *earlier)
{
    const Value *given = array_find_int(specification, 1);
    Value target = given ? value_deref(*given) : value_undef();
    if (target.type != TYPE_INT) {
        if (given)
            throw_value_error("Redirection target must be of type int, %s given", value_name(target));
        else
            throw_value_error("Missing redirection target");
        return;
    }
    int source =
        target.integer == STDOUT_FILENO || target.integer == STDERR_FILENO ? (int)target.integer : -1;
    vec_each(other, earlier)
        source = other->number == target.integer ? other->theirs : source;
    if (source < 0)
        builtin_warning("Redirection target %d not found", (int)target.integer);
    else
        channel->theirs = fcntl(source, F_DUPFD_CLOEXEC, 0);
}

/* All of a child's descriptors that ask for one share a pseudoterminal. */
static void connect_terminal(Channel *channel, const Channels *earlier)
{
    int ours = -1, theirs = -1;
    vec_each(other, earlier) {
        if (other->is_terminal && ours < 0) {
            ours = fcntl(other->ours, F_DUPFD_CLOEXEC, 0);
            theirs = fcntl(other->theirs, F_DUPFD_CLOEXEC, 0);
        }
    }
    char name[PATH_MAX];
    if (ours < 0 && (ours = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) >= 0 && unlockpt(ours) == 0 &&
        ptsname_r(ours, name, sizeof(name)) == 0)
        theirs = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (theirs >= 0) {
        *channel = (Channel){channel->number, theirs, ours, "r+", true};
        return;
    }
    int error = errno;
    if (ours >= 0)
        close(ours);
    builtin_warning("Could not open PTY (pseudoterminal): %s", strerror(error));
}

static void connect_as_specified(Channel *channel, const Array *specification, const Channels *earlier)
{
    String *kind = part_of(specification, 0, "handle qualifier");
    int ends[2];
    if (!kind)
        return;
    if (string_is(kind, "pipe"))
        connect_pipe(channel, specification);
    else if (string_is(kind, "socket"))
        connect_pair(channel, socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), ends, "r+");
    else if (string_is(kind, "file"))
        connect_file(channel, specification);
    else if (string_is(kind, "null"))
        channel->theirs = open("/dev/null", O_RDWR | O_CLOEXEC);
    else if (string_is(kind, "redirect"))
        connect_redirection(channel, specification, earlier);
    else if (string_is(kind, "pty"))
        connect_terminal(channel, earlier);
    else
        builtin_warning("%s is not a valid descriptor spec/mode", kind->data);
    string_release(kind);
}

static bool connect_all(Channels *channels, const Array *specifications)
{
    array_each(entry, specifications) {
        Value specification = value_retain(entry_value(entry));
        Channel channel = {(int)entry_key(entry).integer, -1, -1};
        if (entry_key(entry).string)
            throw_argument_value_error(2, "must be an integer indexed array only");
        else if (specification.type == TYPE_RESOURCE)
            connect_stream(&channel, resource_fetch(specification.resource, &stream_kind));
        else if (specification.type == TYPE_ARRAY)
            connect_as_specified(&channel, specification.array, channels);
        else
            throw_argument_value_error(2, "must only contain arrays and streams");
        value_release(specification);
        if (channel.theirs < 0)
            return false;
        vec_push(NULL, channels, channel);
    }
    return !exception_pending();
}

/* Each source is first moved above every target, so that no duplication overwrites another's source. */
static void arrange_descriptors(Launch *job, Channels *channels)
{
    int highest = STDERR_FILENO;
    vec_each(channel, channels)
        highest = MAX(highest, MIN(channel->number, INT16_MAX));
    posix_spawn_file_actions_init(&job->actions);
    vec_each(channel, channels) {
        int moved = fcntl(channel->theirs, F_DUPFD_CLOEXEC, highest + 1);
        close(channel->theirs);
        channel->theirs = moved;
        posix_spawn_file_actions_adddup2(&job->actions, moved, channel->number);
    }
}

/* The elements as strings; of an environment, without the empty ones. */
static Array *strings_of(const Array *values, bool is_command)
{
    Array *strings = array_empty();
    array_each(entry, values) {
        String *text = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (text && is_command && !text->length && !array_count(strings))
            throw_value_error("First element must contain a non-empty program name");
        else if (text && is_command && string_has_nul(text))
            throw_value_error("Command array element %u contains a null byte", array_count(strings) + 1);
        else if (text && (is_command || text->length))
            array_set(&strings, is_command ? key_of_int(array_count(strings)) : entry_key(entry),
                      value_string(string_retain(text)));
        string_release_nullable(text);
    }
    return strings;
}

/* Closes the child's ends; ours become streams, or are closed too if there is no child. */
static Array *take_pipes(const Channels *channels, bool has_child)
{
    Array *pipes = array_empty();
    vec_each(channel, channels) {
        close(channel->theirs);
        if (channel->ours >= 0 && has_child)
            array_set_int(&pipes, channel->number,
                          stream_to_value(stream_from_descriptor(channel->ours, channel->our_mode)));
        else if (channel->ours >= 0)
            close(channel->ours);
    }
    return pipes;
}

Value php_proc_open(Value command, Array *descriptor_spec, Value *pipes, String *cwd, Array *env_vars,
                    Array *options)
{
    if (command.type == TYPE_ARRAY && !array_count(command.array))
        return throw_empty_argument(1);
    Array *arguments =
        command.type == TYPE_ARRAY ? strings_of(command.array, true) : shell_arguments(command.string);
    Array *environment = env_vars ? strings_of(env_vars, false) : NULL;
    Channels channels = {0};
    pid_t id = -1;
    if (!exception_pending() && connect_all(&channels, descriptor_spec)) {
        Launch job = {arguments, environment, cwd && cwd->length ? cwd->data : NULL};
        arrange_descriptors(&job, &channels);
        if ((id = launch(&job)) < 0)
            builtin_warning("posix_spawn() failed: %s", strerror(errno));
    }
    Array *ours = take_pipes(&channels, id >= 0);
    vec_free(&channels);
    Value process = value_bool(false);
    if (id >= 0) {
        Child *child = heap_alloc(sizeof(Child));
        *child = (Child){
            id,
            string_retain(command.type == TYPE_ARRAY ? array_find_int(arguments, 0)->string : command.string),
            ours};
        process = value_resource(resource_new(&process_kind, child));
        place_assign(pipes, value_array(array_retain(ours)));
    }
    array_release(arguments);
    array_release_nullable(environment);
    return process;
}

Value php_proc_close(Resource *process)
{
    Child *child = resource_fetch(process, &process_kind);
    if (!child)
        return value_thrown();
    Child last_state = *child;
    child->has_ended = true;
    resource_close(process);
    if (!last_state.has_ended)
        return value_int(wait_for_exit(last_state.id));
    return value_int(WIFEXITED(last_state.status) ? WEXITSTATUS(last_state.status) : -1);
}

Value php_proc_terminate(Resource *process, int64_t signal_number)
{
    const Child *child = resource_fetch(process, &process_kind);
    return value_bool(child && !child->has_ended && kill(child->id, (int)signal_number) == 0);
}

Value php_proc_get_status(Resource *process)
{
    Child *child = resource_fetch(process, &process_kind);
    if (!child)
        return value_thrown();
    int status = child->status;
    pid_t waited = child->has_ended ? child->id : waitpid(child->id, &status, WNOHANG | WUNTRACED);
    bool has_news = waited == child->id;
    bool is_stopped = has_news && WIFSTOPPED(status);
    if (has_news && !is_stopped) {
        child->has_ended = true;
        child->status = status;
    }
    Array *result = array_empty();
    array_set_field(&result, "command", value_string(string_retain(child->command)));
    array_set_field(&result, "pid", value_int(child->id));
    array_set_field(&result, "cached", value_bool(has_news && WIFEXITED(status)));
    array_set_field(&result, "running", value_bool(waited == 0 || is_stopped));
    array_set_field(&result, "signaled", value_bool(has_news && WIFSIGNALED(status)));
    array_set_field(&result, "stopped", value_bool(is_stopped));
    array_set_field(&result, "exitcode", value_int(has_news && WIFEXITED(status) ? WEXITSTATUS(status) : -1));
    array_set_field(&result, "termsig", value_int(has_news && WIFSIGNALED(status) ? WTERMSIG(status) : 0));
    array_set_field(&result, "stopsig", value_int(is_stopped ? WSTOPSIG(status) : 0));
    return value_array(result);
}
