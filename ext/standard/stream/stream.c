#include "ext/standard/stream/stream.h"

#include "ext/standard/stream/filters/filter.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

#include <errno.h>
#include <stdio.h>
#include <sys/file.h>

enum { LARGEST_DIRECT_READ = 1 << 20, COPY_PIECE = 64 * 1024 };

/* The value of an expression that may run PHP code, which cannot close the stream meanwhile. */
#define PINNED(stream, expression) \
    ({ \
        (stream)->pin_count++; \
        __auto_type outcome = (expression); \
        (stream)->pin_count--; \
        outcome; \
    })

static bool accept_line_detection(const IniValue *value)
{
    if (value->flag)
        raise_deprecated("auto_detect_line_endings is deprecated");
    return true;
}

INI_SETTING(ini_detects_line_endings, .name = "auto_detect_line_endings", .default_text = "0",
            .extension = "standard", .accept = accept_line_detection, .is_applied_at_start = true);

static void close_stream(Resource *resource)
{
    Stream *stream = resource->data;
    filters_close(stream);
    if (stream->was_written)
        stream_flush(stream);
    if (stream->ops->close)
        stream->ops->close(stream);
    builder_discard(&stream->buffer);
    string_release_nullable(stream->uri);
    value_release(stream->wrapper_data);
    if (stream->context)
        resource_release(stream->context);
    heap_free(stream, sizeof(Stream));
}

const ResourceKind stream_kind = {"stream", close_stream};

Stream *stream_new(const StreamOps *ops, void *data, const char *mode)
{
    Stream *stream = heap_alloc(sizeof(Stream));
    *stream = (Stream){
        .ops = ops,
        .resource = resource_new(&stream_kind, stream),
        .descriptor = -1,
        .data = data,
        .chunk_size = STREAM_CHUNK_SIZE,
        .is_seekable = ops->seek,
        .line_ending = ini_bool(&ini_detects_line_endings) ? '\0' : '\n',
    };
    memcpy(stream->mode, mode, strnlen(mode, sizeof(stream->mode) - 1));
    return stream;
}

Stream *stream_of_argument(Resource *resource, uint32_t position)
{
    if (LIKELY(resource->kind == &stream_kind))
        return resource->data;
    throw_argument_type_error(position, "must be an open stream resource");
    return NULL;
}

/* Reading */

ALWAYS_INLINE ssize_t read_into(Stream *stream, StringBuilder *into, size_t count)
{
    ssize_t result = PINNED(stream, stream->ops->read(stream, builder_reserve(into, count), count));
    into->length += result > 0 ? (size_t)result : 0;
    return result;
}

/* Appends what one read of the backend gives. */
static ssize_t read_backend(Stream *stream, StringBuilder *into, size_t count)
{
    if (!stream->ops->read || exception_pending())
        return -1;
    if (into != &stream->buffer)
        return read_into(stream, into, count);
    /* PHP code that runs meanwhile may use this stream, and must not find its buffer half filled. */
    StringBuilder held = *into;
    size_t consumed = stream->consumed;
    *into = (StringBuilder){0};
    stream->consumed = 0;
    ssize_t result = read_into(stream, &held, count);
    builder_discard(into);
    *into = (StringBuilder){held.string, held.length, held.capacity}; /* a plain copy would stall */
    stream->consumed = consumed;
    return result;
}

static ssize_t fill_through_filters(Stream *stream)
{
    StringBuilder raw = {0};
    StringBuilder filtered = {0};
    bool is_good = true;
    while (is_good && !filtered.length && !stream->is_at_end) {
        raw.length = 0;
        ssize_t count = read_backend(stream, &raw, stream->chunk_size);
        FilterPhase phase = stream->is_at_end ? FILTER_CLOSING : count > 0 ? FILTER_NORMAL : FILTER_FLUSHING;
        is_good = count >= 0 && filters_run(stream->read_filters, builder_span(&raw), &filtered, phase);
        stream->is_spoilt |= count >= 0 && !is_good;
        stream->is_at_end |= count >= 0 && !is_good;
        if (count == 0)
            break;
    }
    ssize_t result = is_good ? (ssize_t)filtered.length : -1;
    builder_append(&stream->buffer, builder_span(&filtered));
    builder_discard(&raw);
    builder_discard(&filtered);
    return result;
}

/* Adds to the buffer; returns how much, or -1. */
static ssize_t fill_buffer(Stream *stream)
{
    size_t unread = stream_unread_count(stream);
    if (stream->consumed && stream->consumed >= unread) {
        char *bytes = stream->buffer.string->data;
        memmove(bytes, bytes + stream->consumed, unread);
        stream->buffer.length = unread;
        stream->consumed = 0;
    }
    return stream->read_filters ? fill_through_filters(stream)
                                : read_backend(stream, &stream->buffer, stream->chunk_size);
}

static Span unread_bytes(const Stream *stream)
{
    return (Span){builder_span(&stream->buffer).data + stream->consumed, stream_unread_count(stream)};
}

static Span take_bytes(Stream *stream, size_t limit)
{
    Span bytes = unread_bytes(stream);
    bytes.length = MIN(bytes.length, limit);
    stream->consumed += bytes.length;
    stream->position += (int64_t)bytes.length;
    return bytes;
}

/* Appends at most `limit` bytes, with at most one read of the backend. */
static ssize_t read_some(Stream *stream, StringBuilder *into, size_t limit)
{
    if (!stream_unread_count(stream)) {
        if (stream->chunk_size == 1 && !into->capacity)
            builder_reserve(into, MIN(limit, LARGEST_DIRECT_READ));
        bool is_direct = stream->is_unbuffered || stream->chunk_size == 1 ||
                         (stream->reads_fully && limit >= stream->chunk_size);
        if (is_direct && !stream->read_filters) {
            size_t room = MAX(into->capacity - into->length, 1) - 1;
            ssize_t count = read_backend(
                stream, into,
                MIN(limit, room ? room : MIN(MAX(into->length, STREAM_CHUNK_SIZE), LARGEST_DIRECT_READ)));
            stream->position += MAX(count, 0);
            return count;
        }
        if (fill_buffer(stream) < 0 && !stream_unread_count(stream))
            return -1;
    }
    Span bytes = take_bytes(stream, limit);
    builder_append(into, bytes);
    return (ssize_t)bytes.length;
}

String *stream_read(Stream *stream, size_t limit)
{
    if (limit <= stream_unread_count(stream))
        return string_new(take_bytes(stream, limit));
    StringBuilder bytes = {0};
    bool had_some = stream_unread_count(stream) && stream->descriptor < 0;
    ssize_t count = read_some(stream, &bytes, limit);
    for (bool goes_on = had_some || stream->reads_fully; goes_on && count > 0 && bytes.length < limit;) {
        count = read_some(stream, &bytes, limit - bytes.length);
        goes_on = stream->reads_fully;
    }
    if (count >= 0 || bytes.length)
        return builder_finish(&bytes);
    builder_discard(&bytes);
    return NULL;
}

String *stream_read_all(Stream *stream, size_t limit)
{
    StringBuilder bytes = {0};
    struct stat status;
    if (limit == SIZE_MAX && stream_stat(stream, &status) && S_ISREG(status.st_mode) && stream->reads_fully &&
        status.st_size > stream->position)
        builder_reserve(&bytes, (size_t)(status.st_size - stream->position) + 1);
    while (bytes.length < limit && read_some(stream, &bytes, limit - bytes.length) > 0 &&
           (stream->reads_fully || stream_unread_count(stream) || !stream->is_at_end))
        continue;
    return builder_finish(&bytes);
}

/* Reads until `ending` lies within the first `limit` unread bytes, or cannot; gives its offset or SIZE_MAX.
 */
static size_t find_ending(Stream *stream, Span ending, size_t limit)
{
    for (size_t searched = 0;;) {
        Span bytes = unread_bytes(stream);
        size_t end = MIN(bytes.length, limit);
        searched = MIN(searched, end);
        const char *found = NULL;
        if (ending.length == 1)
            found = memchr(bytes.data + searched, ending.data[0], end - searched);
        else if (ending.length)
            found = memmem(bytes.data + searched, end - searched, ending.data, ending.length);
        if (found)
            return (size_t)(found - bytes.data);
        searched = end > ending.length ? end - ending.length : 0;
        if (end == limit || (stream->is_at_end && !stream->reads_fully) || fill_buffer(stream) <= 0)
            return SIZE_MAX;
    }
}

char line_ending_of(Span text)
{
    const char *feed = memchr(text.data, '\n', text.length);
    const char *carriage_return = memchr(text.data, '\r', feed ? (size_t)(feed - text.data) : text.length);
    return !ini_bool(&ini_detects_line_endings) || !carriage_return || carriage_return + 1 == feed ? '\n'
                                                                                                   : '\r';
}

String *stream_read_line(Stream *stream, size_t limit)
{
    if (UNLIKELY(!stream->line_ending) && (stream_unread_count(stream) || fill_buffer(stream) > 0))
        stream->line_ending = line_ending_of(unread_bytes(stream));
    size_t offset = find_ending(stream, stream->line_ending == '\r' ? SPAN("\r") : SPAN("\n"), limit);
    Span line = take_bytes(stream, offset == SIZE_MAX ? limit : offset + 1);
    return line.length ? string_new(line) : NULL;
}

String *stream_read_record(Stream *stream, size_t limit, Span ending)
{
    size_t offset = find_ending(stream, ending, limit);
    size_t unread = stream_unread_count(stream);
    if (offset == SIZE_MAX && (!unread || (unread < limit && !stream->is_at_end)))
        return NULL;
    String *record = string_new(take_bytes(stream, MIN(offset, limit)));
    if (offset != SIZE_MAX)
        take_bytes(stream, ending.length);
    return record;
}

String *stream_read_entry(Stream *stream)
{
    return PINNED(stream, stream->ops->read_entry(stream));
}

bool stream_is_at_end(Stream *stream)
{
    if (stream_unread_count(stream))
        return false;
    if (!stream->is_at_end && stream->ops->has_ended)
        stream->is_at_end = PINNED(stream, stream->ops->has_ended(stream));
    return stream->is_at_end;
}

/* Writing and moving */

static void drop_buffer(Stream *stream)
{
    stream->buffer.length = stream->consumed = 0;
}

/* Makes the backend's position the stream's. */
static void give_back_unread(Stream *stream)
{
    if (stream->is_seekable && stream_unread_count(stream)) {
        drop_buffer(stream);
        PINNED(stream, stream->ops->seek(stream, stream->position, SEEK_SET));
    }
}

ssize_t stream_write_unfiltered(Stream *stream, Span bytes)
{
    give_back_unread(stream);
    ssize_t count = 0;
    size_t written = 0;
    stream->pin_count++;
    while (written < bytes.length &&
           (count = stream->ops->write(stream, (Span){bytes.data + written, bytes.length - written})) > 0) {
        written += (size_t)count;
        stream->position += count;
    }
    stream->pin_count--;
    stream->was_written |= written > 0;
    return written ? (ssize_t)written : count;
}

static bool write_through_filters(Stream *stream, Span bytes, FilterPhase phase)
{
    StringBuilder filtered = {0};
    bool is_good = filters_run(stream->write_filters, bytes, &filtered, phase) &&
                   stream_write_unfiltered(stream, builder_span(&filtered)) >= 0;
    builder_discard(&filtered);
    return is_good;
}

ssize_t stream_write(Stream *stream, Span bytes)
{
    if (!bytes.length)
        return 0;
    if (!stream->ops->write) {
        PINNED(stream, builtin_notice("Stream is not writable"));
        return -1;
    }
    if (!stream->write_filters)
        return stream_write_unfiltered(stream, bytes);
    return write_through_filters(stream, bytes, FILTER_NORMAL) ? (ssize_t)bytes.length : -1;
}

bool stream_flush(Stream *stream)
{
    if (stream->write_filters && stream->ops->write)
        write_through_filters(stream, SPAN(""), FILTER_FLUSHING);
    stream->was_written = false;
    return !stream->ops->flush || PINNED(stream, stream->ops->flush(stream));
}

static bool skip_forward(Stream *stream, int64_t count)
{
    while (count > 0 && (stream_unread_count(stream) || fill_buffer(stream) > 0))
        count -= (int64_t)take_bytes(stream, (size_t)count).length;
    stream->is_at_end &= count > 0;
    return count == 0;
}

bool stream_seek(Stream *stream, int64_t offset, int whence)
{
    int64_t distance = 0;
    if (whence == SEEK_CUR)
        distance = offset;
    else if (whence == SEEK_SET && offset > stream->position)
        distance = offset - stream->position;
    if (distance > 0 &&
        ((size_t)distance <= stream_unread_count(stream) || (!stream->is_seekable && whence == SEEK_CUR)))
        return skip_forward(stream, distance);
    if (!stream->is_seekable) {
        PINNED(stream, builtin_warning("Stream does not support seeking"));
        return false;
    }
    if (stream->write_filters)
        stream_flush(stream);
    if (whence == SEEK_CUR && __builtin_add_overflow(stream->position, distance, &offset))
        offset = INT64_MAX;
    int64_t position =
        PINNED(stream, stream->ops->seek(stream, offset, whence == SEEK_CUR ? SEEK_SET : whence));
    if (position < 0)
        return false;
    drop_buffer(stream);
    stream->position = position;
    stream->is_at_end = false;
    return true;
}

bool stream_stat(Stream *stream, struct stat *status)
{
    *status = (struct stat){0};
    return stream->ops->stat && PINNED(stream, stream->ops->stat(stream, status));
}

bool stream_truncate(Stream *stream, int64_t size)
{
    give_back_unread(stream);
    return PINNED(stream, stream->ops->truncate(stream, size));
}

bool stream_set_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    return stream->ops->set_option && PINNED(stream, stream->ops->set_option(stream, option, first, second));
}

int stream_cast(Stream *stream, StreamCast purpose)
{
    int descriptor = stream->descriptor;
    if (descriptor < 0 && stream->ops->cast)
        descriptor = PINNED(stream, stream->ops->cast(stream, purpose));
    if (descriptor < 0 && !exception_pending())
        builtin_warning("Cannot represent a stream of type %s as a %s", stream->ops->type,
                        purpose == CAST_FOR_SELECT ? "select()able descriptor" : "File Descriptor");
    return descriptor;
}

bool stream_lock(Stream *stream, int64_t operation, bool *would_block)
{
    static const int actions[] = {0, LOCK_SH, LOCK_EX, LOCK_UN};
    int action = actions[operation & 3] | (operation & 4 ? LOCK_NB : 0);
    errno = 0;
    bool is_done = stream->ops->lock && PINNED(stream, stream->ops->lock(stream, action));
    *would_block = !is_done && errno == EWOULDBLOCK;
    return is_done;
}

int64_t stream_copy(Stream *source, Stream *target, size_t limit)
{
    StringBuilder piece = {0};
    int64_t total = 0;
    ssize_t count = 0;
    if (source->reads_fully)
        builder_reserve(&piece, MIN(limit, COPY_PIECE));
    source->pin_count++;
    if (target)
        target->pin_count++;
    while ((size_t)total < limit &&
           (count = read_some(source, &piece, MIN(limit - (size_t)total, COPY_PIECE))) > 0) {
        if (!target)
            output_write(builder_span(&piece));
        else if (stream_write(target, builder_span(&piece)) != count)
            count = -1;
        if (count < 0)
            break;
        total += count;
        piece.length = 0;
    }
    source->pin_count--;
    if (target)
        target->pin_count--;
    builder_discard(&piece);
    return count < 0 && (target || !total) ? -1 : total;
}
