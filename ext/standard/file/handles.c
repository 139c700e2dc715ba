/* fopen and its family, and the functions that read or write a whole file. */
#include "ext/standard/file/handles.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    FILE_USE_INCLUDE_PATH = 1,
    FILE_IGNORE_NEW_LINES = 2,
    FILE_SKIP_EMPTY_LINES = 4,
    FILE_APPEND = 8,
    FILE_NO_DEFAULT_CONTEXT = 16,
    EXCLUSIVE_LOCK = 2,
};

static Stream *open_argument(String *filename, const char *mode, bool use_include_path, Resource *context)
{
    context = context_of_argument(context);
    OpenOptions options = OPEN_REPORTS_ERRORS | (use_include_path ? OPEN_USES_INCLUDE_PATH : 0);
    return context ? stream_open(filename, mode, options, context) : NULL;
}

Value php_fopen(String *filename, String *mode, bool use_include_path, Resource *context)
{
    return stream_to_value(open_argument(filename, mode->data, use_include_path, context));
}

static void close_and_delete(Stream *stream)
{
    descriptor_ops.close(stream);
    unlink(stream->uri->data);
    heap_free((void *)stream->ops, sizeof(StreamOps));
}

Value php_tmpfile(void)
{
    String *directory = temporary_directory();
    String *path;
    int descriptor = create_temporary_file(directory->data, "php", &path);
    string_release(directory);
    if (descriptor < 0)
        return value_bool(false);
    Stream *stream = stream_from_descriptor(descriptor, "r+b");
    StreamOps *ops = heap_alloc(sizeof(StreamOps));
    *ops = descriptor_ops;
    ops->close = close_and_delete;
    stream->ops = ops;
    stream->wrapper = &plain_wrapper;
    stream->uri = path;
    return stream_to_value(stream);
}

Value php_fclose(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream)
        return value_thrown();
    if (!stream_script_may_close(stream) || stream->ops->read_entry) {
        builtin_warning("cannot close the provided stream, as it must not be manually closed");
        return value_bool(false);
    }
    resource_close(handle);
    return value_bool(true);
}

Value php_fread(Resource *handle, int64_t length)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream || length < 1)
        return throw_nonpositive_argument(2);
    return value_string_or_false(stream_read(stream, (size_t)length));
}

Value php_fgets(Resource *handle, Value length)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream || (length.type == TYPE_INT && length.integer < 1))
        return throw_nonpositive_argument(2);
    return value_string_or_false(
        stream_read_line(stream, length.type == TYPE_INT ? (size_t)length.integer - 1 : SIZE_MAX));
}

Value php_fgetc(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    String *byte = stream ? stream_read(stream, 1) : NULL;
    if (byte && byte->length)
        return value_string(byte);
    string_release_nullable(byte);
    return value_bool(false);
}

Value php_feof(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    return value_bool(stream && stream_is_at_end(stream));
}

Value php_fwrite(Resource *handle, String *data, Value length)
{
    Stream *stream = stream_of_argument(handle, 1);
    size_t count = length.type == TYPE_INT ? (size_t)MIN(MAX(length.integer, 0), data->length) : data->length;
    return stream ? count_or_false(stream_write(stream, (Span){data->data, count})) : value_thrown();
}

Value php_fflush(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    return value_bool(stream && stream_flush(stream));
}

static Value synchronize(Resource *handle, int (*system_call)(int descriptor))
{
    Stream *stream = stream_of_argument(handle, 1);
    if (stream && stream->descriptor < 0) {
        builtin_warning("Can't fsync this stream!");
        return value_bool(false);
    }
    return value_bool(stream && stream_flush(stream) && system_call(stream->descriptor) == 0);
}

Value php_fsync(Resource *handle)
{
    return synchronize(handle, fsync);
}

Value php_fdatasync(Resource *handle)
{
    return synchronize(handle, fdatasync);
}

Value php_ftell(Resource *handle)
{
    const Stream *stream = stream_of_argument(handle, 1);
    return stream ? count_or_false(stream->position) : value_thrown();
}

Value php_fseek(Resource *handle, int64_t offset, int64_t whence)
{
    Stream *stream = stream_of_argument(handle, 1);
    return value_int(stream && stream_seek(stream, offset, (int)whence) ? 0 : -1);
}

Value php_rewind(Resource *handle)
{
    return value_bool(php_fseek(handle, 0, SEEK_SET).integer == 0);
}

Value php_ftruncate(Resource *handle, int64_t size)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream || size < 0)
        return throw_negative_argument(2);
    if (stream->ops->truncate)
        return value_bool(stream_truncate(stream, size));
    builtin_warning("Can't truncate this stream!");
    return value_bool(false);
}

Value php_flock(Resource *handle, int64_t operation, Value *would_block)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream || !(operation & 3))
        return throw_argument_value_error(2, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    bool is_busy;
    bool is_locked = stream_lock(stream, operation, &is_busy);
    if (would_block)
        place_assign(would_block, value_int(is_busy));
    return value_bool(is_locked);
}

Value php_fpassthru(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    return stream ? value_int(stream_copy(stream, NULL, SIZE_MAX)) : value_thrown();
}

Value php_file_get_contents(String *filename, bool use_include_path, Resource *context, int64_t offset,
                            Value length)
{
    if (length.type == TYPE_INT && length.integer < 0)
        return throw_negative_argument(5);
    Stream *stream = open_argument(filename, "rb", use_include_path, context);
    if (!stream)
        return value_bool(false);
    String *contents = NULL;
    if (!offset || stream_seek(stream, offset, offset > 0 ? SEEK_SET : SEEK_END))
        contents = stream_read_all(stream, length.type == TYPE_INT ? (size_t)length.integer : SIZE_MAX);
    else
        builtin_warning("Failed to seek to position %" PRId64 " in the stream", offset);
    stream_release(stream);
    return value_string_or_false(contents);
}

/* The count, or -1. */
static int64_t write_as_string(Stream *stream, Value value)
{
    String *text = value_to_string(value);
    if (!text)
        return -1;
    ssize_t count = stream_write(stream, string_span(text));
    if (count >= 0 && (size_t)count != text->length) {
        builtin_warning("Only %zd of %u bytes written, possibly out of free disk space", count, text->length);
        count = -1;
    }
    string_release(text);
    return count;
}

static int64_t write_data(Stream *stream, Value data)
{
    if (data.type == TYPE_RESOURCE) {
        Stream *source = resource_fetch(data.resource, &stream_kind);
        return source ? stream_copy(source, stream, SIZE_MAX) : -1;
    }
    if (data.type == TYPE_OBJECT && !object_class(data.object)->special[METHOD_TO_STRING])
        return -1;
    if (data.type != TYPE_ARRAY)
        return write_as_string(stream, data);
    int64_t total = 0;
    array_each(entry, data.array) {
        int64_t count = write_as_string(stream, entry_value(entry));
        if (count < 0)
            return -1;
        total += count;
    }
    return total;
}

Value php_file_put_contents(String *filename, Value data, int64_t flags, Resource *context)
{
    if (data.type == TYPE_RESOURCE && !resource_fetch(data.resource, &stream_kind))
        return value_thrown();
    bool locks_first = flags & EXCLUSIVE_LOCK && !(flags & FILE_APPEND);
    if (locks_first && strstr(plain_path(filename), "://")) {
        builtin_warning("Exclusive locks may only be set for regular files");
        return value_bool(false);
    }
    const char *mode = flags & FILE_APPEND ? "ab" : locks_first ? "cb" : "wb";
    Stream *stream = open_argument(filename, mode, flags & FILE_USE_INCLUDE_PATH, context);
    if (!stream)
        return value_bool(false);
    int64_t count = -1;
    bool is_busy;
    if (flags & EXCLUSIVE_LOCK && !stream_lock(stream, EXCLUSIVE_LOCK, &is_busy)) {
        builtin_warning("Exclusive locks are not supported for this stream");
    } else {
        if (locks_first && stream->ops->truncate)
            stream_truncate(stream, 0);
        count = write_data(stream, data);
    }
    stream_release(stream);
    return count_or_false(count);
}

static Array *split_lines(Span text, int64_t flags)
{
    Array *lines = array_empty();
    for (char ending = line_ending_of(text); text.length;) {
        const char *newline = memchr(text.data, ending, text.length);
        Span line = {text.data, newline ? (size_t)(newline - text.data) + 1 : text.length};
        text = (Span){text.data + line.length, text.length - line.length};
        if (newline && flags & FILE_IGNORE_NEW_LINES)
            line.length -= line.length > 1 && ending == '\n' && newline[-1] == '\r' ? 2 : 1;
        if (line.length || !(flags & FILE_SKIP_EMPTY_LINES))
            array_append(&lines, value_from_span(line));
    }
    return lines;
}

Value php_file(String *filename, int64_t flags, Resource *context)
{
    if (flags & ~(int64_t)(FILE_USE_INCLUDE_PATH | FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES |
                           FILE_NO_DEFAULT_CONTEXT))
        return throw_argument_value_error(2, "must be a valid flag value");
    Value contents = php_file_get_contents(filename, flags & FILE_USE_INCLUDE_PATH, context, 0, value_null());
    if (contents.type != TYPE_STRING)
        return contents;
    Array *lines = split_lines(string_span(contents.string), flags);
    value_release(contents);
    return value_array(lines);
}

Value php_readfile(String *filename, bool use_include_path, Resource *context)
{
    Stream *stream = open_argument(filename, "rb", use_include_path, context);
    if (!stream)
        return value_bool(false);
    int64_t count = stream_copy(stream, NULL, SIZE_MAX);
    stream_release(stream);
    return value_int(count);
}
