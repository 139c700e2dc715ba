/* The stream_ functions that act on an open stream. */
#include "ext/standard/network/socket.h"
#include "ext/standard/stream/streams.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/loader.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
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
    return count < 0 ? value_bool(false) : value_int(count);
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

Value php_stream_is_local(Value subject)
{
    const StreamWrapper *wrapper = NULL;
    if (subject.type == TYPE_RESOURCE) {
        const Stream *stream = resource_fetch(subject.resource, &stream_kind);
        wrapper = stream ? stream->wrapper : NULL;
    } else {
        String *path = value_to_string(subject);
        /* Only an unknown protocol is worth a warning; a forbidden one is simply not local. */
        wrapper = path && wrapper_for(path, false) ? wrapper_for(path, true) : NULL;
        string_release_nullable(path);
    }
    return value_bool(wrapper && !wrapper->is_url);
}

Value php_stream_isatty(Resource *handle)
{
    const Stream *stream = stream_of_argument(handle, 1);
    return value_bool(stream && stream->descriptor >= 0 && isatty(stream->descriptor));
}

static bool set_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    return stream && stream->ops->set_option && stream->ops->set_option(stream, option, first, second);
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

enum { SELECT_READ, SELECT_WRITE, SELECT_EXCEPT, SELECT_SET_COUNT };

static const Stream *open_stream_in(Value element)
{
    return element.type == TYPE_RESOURCE && element.resource->kind == &stream_kind ? element.resource->data
                                                                                   : NULL;
}

/* Fills in one entry per element. Returns how many have a descriptor. */
static size_t watch(const Array *streams, short events, struct pollfd *entries, bool *has_buffered)
{
    size_t count = 0;
    array_each(entry, streams) {
        const Stream *stream = open_stream_in(entry_value(entry));
        *entries++ = (struct pollfd){stream ? stream->descriptor : -1, events};
        count += stream && stream->descriptor >= 0;
        *has_buffered |= stream && events == POLLIN && stream_has_pending(stream);
        if (stream && stream->descriptor < 0)
            builtin_warning("Cannot represent a stream of type %s as a select()able descriptor",
                            stream->ops->type);
    }
    return count;
}

static Array *keep_ready(const Array *streams, const struct pollfd *entries)
{
    Array *ready = array_empty();
    array_each(entry, streams) {
        const Stream *stream = open_stream_in(entry_value(entry));
        bool is_for_reading = entries->events == POLLIN;
        int wanted = entries->events | (entries->events == POLLPRI ? 0 : POLLERR | POLLHUP);
        if (entries++->revents & wanted || (is_for_reading && stream && stream_has_pending(stream)))
            array_add_new(&ready, entry_key(entry), value_retain(entry_value(entry)));
    }
    return ready;
}

static Value select_among(Value *places[SELECT_SET_COUNT], Array *sets[SELECT_SET_COUNT],
                          const struct timespec *timeout)
{
    static const short events[SELECT_SET_COUNT] = {POLLIN, POLLOUT, POLLPRI};
    size_t starts[SELECT_SET_COUNT + 1] = {0};
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        starts[set + 1] = starts[set] + array_count(sets[set]);
    size_t size = (starts[SELECT_SET_COUNT] + 1) * sizeof(struct pollfd);
    struct pollfd *entries = heap_alloc(size);
    size_t watched = 0;
    bool has_buffered = false;
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        watched += watch(sets[set], events[set], entries + starts[set], &has_buffered);
    output_sync();
    Value result = value_int(0);
    if (!watched) {
        result = throw_value_error("No stream arrays were passed");
    } else if (ppoll(entries, starts[SELECT_SET_COUNT], has_buffered ? &(struct timespec){0} : timeout,
                     NULL) < 0) {
        builtin_warning("Unable to select [%d]: %s", errno, strerror(errno));
        result = value_bool(false);
    }
    for (int set = 0; set < SELECT_SET_COUNT && result.type == TYPE_INT; set++) {
        Array *ready = keep_ready(sets[set], entries + starts[set]);
        result.integer += array_count(ready);
        if (array_count(sets[set]))
            place_assign(places[set], value_array(ready));
    }
    heap_free(entries, size);
    return result;
}

Value php_stream_select(Value *read, Value *write, Value *except, Value seconds, Value microseconds)
{
    int64_t fraction = microseconds.type == TYPE_INT ? microseconds.integer : 0;
    if (seconds.type == TYPE_NULL && fraction)
        return throw_argument_value_error(5, "must be null when argument #4 ($seconds) is null");
    if (seconds.type == TYPE_INT && (seconds.integer < 0 || fraction < 0))
        return throw_negative_argument(seconds.integer < 0 ? 4 : 5);
    struct timespec timeout = {MIN(seconds.integer, INT32_MAX) + fraction / 1000000,
                               fraction % 1000000 * 1000};
    Value *places[SELECT_SET_COUNT] = {read, write, except};
    Array *sets[SELECT_SET_COUNT];
    for (int set = 0; set < SELECT_SET_COUNT; set++) {
        Value given = value_deref(*places[set]);
        sets[set] = given.type == TYPE_ARRAY ? array_retain(given.array) : array_empty();
    }
    Value result = select_among(places, sets, seconds.type == TYPE_INT ? &timeout : NULL);
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        array_release(sets[set]);
    return result;
}

Value php_stream_resolve_include_path(String *filename)
{
    return value_string_or_false(loader_resolve(filename));
}

Value php_stream_get_wrappers(void)
{
    Array *protocols = array_empty();
    array_each(entry, *wrapper_table())
        array_append(&protocols, value_string(value_to_string(key_value(entry_key(entry)))));
    return value_array(protocols);
}
