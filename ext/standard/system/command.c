/* Shell commands with one pipe to or from them. */
#include "ext/standard/stream/stream.h"
#include "ext/standard/string/locale.h"
#include "ext/standard/system/command.stub.h"
#include "ext/standard/system/spawn.h"
#include "vm/array/array.h"
#include "vm/request/output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/*
 * Gives the next character of one byte, or NULL at the end. Longer ones on the way are copied whole, since a
 * later byte may look like a shell's mark. Bytes that are invalid in the locale are dropped.
 */
static const char *next_single_byte(Span *rest, StringBuilder *copy)
{
    while (rest->length) {
        Span character = {rest->data, locale_character_length(*rest)};
        *rest = span_from(*rest, MAX(character.length, 1));
        if (character.length == 1)
            return character.data;
        builder_append(copy, character);
    }
    return NULL;
}

Value php_escapeshellarg(String *arg)
{
    StringBuilder quoted = {0};
    builder_append_char(&quoted, '\'');
    Span rest = span_of(arg->data);
    for (const char *c; (c = next_single_byte(&rest, &quoted));)
        builder_append(&quoted, *c == '\'' ? SPAN("'\\''") : (Span){c, 1});
    builder_append_char(&quoted, '\'');
    return value_string(builder_finish(&quoted));
}

/* Quotes are escaped only if they have no partner. */
Value php_escapeshellcmd(String *command)
{
    StringBuilder escaped = {0};
    const char *partner = NULL;
    Span rest = span_of(command->data);
    for (const char *c; (c = next_single_byte(&rest, &escaped));) {
        bool needs_escape = strchr("#&;`|*?~<>^()[]{}$\\\n\xFF", *c);
        if (c == partner)
            partner = NULL;
        else if (*c == '"' || *c == '\'')
            needs_escape = partner || !(partner = strchr(c + 1, *c));
        if (needs_escape)
            builder_append_char(&escaped, '\\');
        builder_append_char(&escaped, *c);
    }
    return value_string(builder_finish(&escaped));
}

/* A command's stream is a descriptor's, but for how it closes. */
typedef struct Pipeline {
    StreamOps ops;
    pid_t child;
    int *exit_code; /* where to leave it, or NULL */
} Pipeline;

static void close_pipeline(Stream *stream)
{
    Pipeline *pipeline = stream->data;
    descriptor_ops.close(stream);
    int code = wait_for_exit(pipeline->child);
    if (pipeline->exit_code)
        *pipeline->exit_code = code;
    heap_free(pipeline, sizeof(Pipeline));
}

/* NULL, with errno set, on failure. */
static Stream *open_pipeline(String *command, const char *mode)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    int theirs = mode[0] == 'r' ? STDOUT_FILENO : STDIN_FILENO;
    Array *arguments = shell_arguments(command);
    Launch job = {arguments};
    posix_spawn_file_actions_init(&job.actions);
    posix_spawn_file_actions_adddup2(&job.actions, ends[theirs], theirs);
    pid_t child = launch(&job);
    array_release(arguments);
    close(ends[theirs]);
    if (child < 0) {
        close(ends[1 - theirs]);
        return NULL;
    }
    Pipeline *pipeline = heap_alloc(sizeof(Pipeline));
    *pipeline = (Pipeline){descriptor_ops, child};
    pipeline->ops.close = close_pipeline;
    Stream *stream = stream_from_descriptor(ends[1 - theirs], mode);
    stream->ops = &pipeline->ops;
    stream->data = pipeline;
    return stream;
}

/* The command's exit code, or zero for any other stream. */
static int close_for_code(Stream *stream)
{
    int code = 0;
    if (stream->ops->close == close_pipeline)
        ((Pipeline *)stream->data)->exit_code = &code;
    resource_close(stream->resource);
    return code;
}

Value php_popen(String *command, String *mode)
{
    const char *rest = mode->data + (mode->length && strchr("rw", mode->data[0]));
    if (rest == mode->data || mode->length > 2 || (mode->length == 2 && *rest != 'b'))
        return throw_argument_value_error(2, "must be one of \"r\", \"rb\", \"w\", or \"wb\"");
    Stream *stream = open_pipeline(command, mode->data);
    if (!stream)
        builtin_warning("%s", strerror(errno));
    return stream_to_value(stream);
}

Value php_pclose(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    return value_int(stream && stream_script_may_close(stream) ? close_for_code(stream) : -1);
}

static Stream *start_command(String *command)
{
    if (!command->length) {
        throw_empty_argument(1);
        return NULL;
    }
    Stream *stream = open_pipeline(command, "r");
    if (!stream)
        builtin_warning("Unable to fork [%s]", command->data);
    return stream;
}

static void finish_command(Stream *stream, Value *result_code)
{
    Resource *handle = stream->resource;
    int code = close_for_code(stream);
    resource_release(handle);
    if (result_code)
        place_assign(result_code, value_int(code));
}

/* Gives the last line. Adds all to `lines`, or prints them if that is NULL. */
static Value run_by_lines(String *command, Array **lines, Value *result_code)
{
    Stream *stream = start_command(command);
    if (!stream)
        return value_bool(false);
    Value last = value_string(string_empty());
    for (String *line; (line = stream_read_line(stream, SIZE_MAX)); string_release(line)) {
        size_t length = line->length;
        while (length && isspace((unsigned char)line->data[length - 1]))
            length--;
        place_replace(&last, value_string(string_slice(line, 0, length)));
        if (lines)
            array_append(lines, value_retain(last));
        else
            output_string(line);
    }
    finish_command(stream, result_code);
    return last;
}

Value php_exec(String *command, Value *output, Value *result_code)
{
    Value given = output ? value_deref(*output) : value_null();
    Array *lines = given.type == TYPE_ARRAY ? array_retain(given.array) : array_empty();
    Value last = run_by_lines(command, &lines, result_code);
    if (output && !exception_pending())
        place_assign(output, value_array(array_retain(lines)));
    array_release(lines);
    return last;
}

Value php_system(String *command, Value *result_code)
{
    return run_by_lines(command, NULL, result_code);
}

Value php_passthru(String *command, Value *result_code)
{
    Stream *stream = start_command(command);
    if (!stream)
        return value_bool(false);
    stream_copy(stream, NULL, SIZE_MAX);
    finish_command(stream, result_code);
    return value_null();
}

Value php_shell_exec(String *command)
{
    Stream *stream = start_command(command);
    if (!stream)
        return value_bool(false);
    String *text = stream_read_all(stream, SIZE_MAX);
    finish_command(stream, NULL);
    if (text->length)
        return value_string(text);
    string_release(text);
    return value_null();
}
