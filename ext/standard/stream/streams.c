/* The stream_ functions that act on an open stream. */
#include "ext/standard/network/socket.h"
#include "ext/standard/stream/streams.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static size_t limit_of(Value length)
{
    return length.type == TYPE_INT && length.integer >= 0 ? (size_t)length.integer : SIZE_MAX;
}

Value php_stream_get_contents(Resource *handle, Value length, int64_t offset)
{
    if (length.type == TYPE_INT && length.integer < -1)
        return throw_argument_value_error(2, "must be greater than or equal to -1");
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream)
        return value_thrown();
    if (offset >= 0 && offset != stream->position &&
        !(offset > stream->position ? stream_seek(stream, offset - stream->position, SEEK_CUR)
                                    : stream_seek(stream, offset, SEEK_SET))) {
        builtin_warning("Failed to seek to position %" PRId64 " in the stream", offset);
        return value_bool(false);
    }
    return value_string(stream_read_all(stream, limit_of(length)));
}

Value php_stream_get_line(Resource *handle, int64_t length, String *ending)
{
    if (length < 0)
        return throw_negative_argument(2);
    Stream *stream = stream_of_argument(handle, 1);
    String *record =
        stream ? stream_read_record(stream, length ? (size_t)length : STREAM_CHUNK_SIZE, string_span(ending))
               : NULL;
    return value_string_or_false(record);
}

Value php_stream_copy_to_stream(Resource *from, Resource *to, Value length, int64_t offset)
{
    Stream *source = stream_of_argument(from, 1);
    if (!source || !stream_of_argument(to, 2))
        return value_thrown();
    if (offset > 0 && !stream_seek(source, offset, SEEK_SET)) {
        builtin_warning("Failed to seek to position %" PRId64 " in the stream", offset);
        return value_bool(false);
    }
    Stream *target = stream_of_argument(to, 2);
    int64_t count = target ? stream_copy(source, target, limit_of(length)) : -1;
    return count_or_false(count);
}

Value php_stream_get_meta_data(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream)
        return value_thrown();
    bool has_own_facts = stream->wrapper == &data_wrapper;
    Array *facts = has_own_facts ? array_retain(stream->wrapper_data.array) : array_empty();
    if (stream_is_socket(stream) && socket_of(stream)->is_secure)
        array_set_field(&facts, "crypto", value_array(tls_provider.describe(socket_of(stream)->tls)));
    if (!has_own_facts && strcmp(stream->ops->type, "TEMP") != 0) {
        array_set_field(&facts, "timed_out", value_bool(stream->has_timed_out));
        array_set_field(
            &facts, "blocked",
            value_bool(stream->descriptor < 0 || !(fcntl(stream->descriptor, F_GETFL) & O_NONBLOCK)));
        array_set_field(&facts, "eof",
                        value_bool(stream->descriptor < 0 ? stream_is_at_end(stream) : stream->is_at_end));
    }
    if (!has_own_facts && stream->wrapper_data.type != TYPE_UNDEF)
        array_set_field(&facts, "wrapper_data", value_retain(stream->wrapper_data));
    if (stream->wrapper)
        array_set_field(&facts, "wrapper_type", value_from_chars(stream->wrapper->label));
    array_set_field(&facts, "stream_type", value_from_chars(stream->ops->type));
    array_set_field(&facts, "mode", value_from_chars(stream->mode));
    array_set_field(&facts, "unread_bytes", value_int((int64_t)stream_unread_count(stream)));
    array_set_field(&facts, "seekable", value_bool(stream->is_seekable));
    if (stream->uri)
        array_set_field(&facts, "uri", value_string(string_retain(stream->uri)));
    return value_array(facts);
}

Value php_stream_supports_lock(Resource *handle)
{
    const Stream *stream = stream_of_argument(handle, 1);
    return value_bool(stream && stream->ops->lock);
}

Value php_stream_isatty(Resource *handle)
{
    const Stream *stream = stream_of_argument(handle, 1);
    return value_bool(stream && stream->descriptor >= 0 && isatty(stream->descriptor));
}

static bool set_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    return stream && stream_set_option(stream, option, first, second);
}

Value php_stream_set_blocking(Resource *handle, bool enable)
{
    Stream *stream = stream_of_argument(handle, 1);
    return value_bool(
        stream && (!stream->ops->set_option || set_option(stream, OPTION_BLOCKING, enable, value_null())));
}

Value php_stream_set_timeout(Resource *handle, int64_t seconds, int64_t microseconds)
{
    int64_t whole = (int64_t)((uint64_t)seconds + (uint64_t)(microseconds / 1000000));
    return value_bool(set_option(stream_of_argument(handle, 1), OPTION_READ_TIMEOUT, whole,
                                 value_int(microseconds % 1000000)));
}

static bool set_buffer(Stream *stream, StreamOption option, int64_t size)
{
    enum { NO_BUFFER = 0, FULL_BUFFER = 2 };
    return set_option(stream, option, size ? FULL_BUFFER : NO_BUFFER,
                      value_int(size ? size : STREAM_CHUNK_SIZE));
}

Value php_stream_set_write_buffer(Resource *handle, int64_t size)
{
    return value_int(set_buffer(stream_of_argument(handle, 1), OPTION_WRITE_BUFFER, size) ? 0 : EOF);
}

Value php_stream_set_read_buffer(Resource *handle, int64_t size)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (stream && stream->wrapper && stream->wrapper->cls)
        return value_int(set_buffer(stream, OPTION_READ_BUFFER, size) ? 0 : EOF);
    if (stream)
        stream->is_unbuffered = !size;
    return value_int(0);
}

Value php_stream_set_chunk_size(Resource *handle, int64_t size)
{
    if (size <= 0)
        return throw_nonpositive_argument(2);
    if (size > INT32_MAX)
        return throw_argument_value_error(2, "is too large");
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream)
        return value_thrown();
    int64_t previous = (int64_t)stream->chunk_size;
    stream->chunk_size = (size_t)size;
    return value_int(previous);
}
