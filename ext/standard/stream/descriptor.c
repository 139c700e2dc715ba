/* Streams over file descriptors. */
#include "ext/standard/stream/stream.h"
#include "vm/request/output.h"
#include "vm/request/path_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Whatever is at the other end of a pipe or terminal may be waiting for the script's output. */
static void sync_if_shared(const Stream *stream)
{
    if (!stream->is_private)
        output_sync();
}

static ssize_t read_descriptor(Stream *stream, char *bytes, size_t count)
{
    sync_if_shared(stream);
    ssize_t result = read(stream->descriptor, bytes, count);
    if (result >= 0) {
        stream->is_at_end = result == 0;
        return result;
    }
    if (errno == EAGAIN || errno == EINTR)
        return 0;
    stream->is_at_end = errno != EBADF;
    builtin_notice("Read of %zu bytes failed with errno=%d %s",
                   MAX(count / STREAM_CHUNK_SIZE, 1) * STREAM_CHUNK_SIZE, errno, strerror(errno));
    return -1;
}

static ssize_t write_descriptor(Stream *stream, Span bytes)
{
    sync_if_shared(stream);
    path_cache_forget_status();
    ssize_t result = write(stream->descriptor, bytes.data, bytes.length);
    if (result < 0 && errno == EAGAIN)
        return 0;
    if (result < 0 && errno != EINTR)
        builtin_notice("Write of %zu bytes failed with errno=%d %s", bytes.length, errno, strerror(errno));
    return result;
}

static int64_t seek_descriptor(Stream *stream, int64_t offset, int whence)
{
    return whence <= SEEK_END ? lseek(stream->descriptor, offset, whence) : -1;
}

static void close_descriptor(Stream *stream)
{
    /* The host still needs the standard descriptors once the script has ended. */
    if (stream->descriptor <= STDERR_FILENO && request->is_shutting_down &&
        stream->resource->id <= STDERR_FILENO + 1)
        return;
    sync_if_shared(stream);
    close(stream->descriptor);
}

static bool stat_descriptor(Stream *stream, struct stat *status)
{
    return fstat(stream->descriptor, status) == 0;
}

static bool truncate_descriptor(Stream *stream, int64_t size)
{
    path_cache_forget_status();
    return ftruncate(stream->descriptor, size) == 0;
}

static bool lock_descriptor(Stream *stream, int operation)
{
    output_sync();
    return flock(stream->descriptor, operation) == 0;
}

static bool set_descriptor_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    if (option != OPTION_BLOCKING)
        return false;
    int flags = fcntl(stream->descriptor, F_GETFL);
    return fcntl(stream->descriptor, F_SETFL, first ? flags & ~O_NONBLOCK : flags | O_NONBLOCK) == 0;
}

const StreamOps descriptor_ops = {
    .type = "STDIO",
    .read = read_descriptor,
    .write = write_descriptor,
    .seek = seek_descriptor,
    .close = close_descriptor,
    .stat = stat_descriptor,
    .truncate = truncate_descriptor,
    .lock = lock_descriptor,
    .set_option = set_descriptor_option,
};

Stream *stream_from_descriptor(int descriptor, const char *mode)
{
    Stream *stream = stream_new(&descriptor_ops, NULL, mode);
    stream->descriptor = descriptor;
    off_t position = lseek(descriptor, 0, SEEK_CUR);
    stream->is_seekable = stream->reads_fully = position >= 0;
    stream->position = MAX(position, 0);
    return stream;
}
