/* Streams over memory: php://memory, php://temp and the contents of a data: URL. */
#include "ext/standard/stream/wrapper.h"
#include "vm/request/diagnostics.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Memory {
    StringBuilder bytes;
    size_t offset;
    size_t limit;
    bool is_read_only, appends;
    bool ends_early; /* a short read already marks the end */
} Memory;

static ssize_t read_memory(Stream *stream, char *bytes, size_t count)
{
    Memory *memory = stream->data;
    if (stream->descriptor >= 0)
        return descriptor_ops.read(stream, bytes, count);
    size_t left = memory->bytes.length - MIN(memory->offset, memory->bytes.length);
    stream->is_at_end = !left || (left < count && memory->ends_early);
    count = MIN(count, left);
    if (count)
        bytes_copy(bytes, memory->bytes.string->data + memory->offset, count);
    memory->offset += count;
    return (ssize_t)count;
}

static bool move_to_file(Stream *stream)
{
    Memory *memory = stream->data;
    String *directory = temporary_directory();
    String *path;
    stream->descriptor = create_temporary_file(directory->data, "php", &path);
    string_release(directory);
    if (stream->descriptor < 0) {
        builtin_warning("Unable to create temporary file, Check permissions in temporary files directory.");
        return false;
    }
    unlink(path->data);
    string_release(path);
    bool is_moved =
        descriptor_ops.write(stream, builder_span(&memory->bytes)) == (ssize_t)memory->bytes.length;
    builder_discard(&memory->bytes);
    return is_moved && descriptor_ops.seek(stream, (int64_t)memory->offset, SEEK_SET) >= 0;
}

static void grow_to(Memory *memory, size_t size)
{
    if (size > memory->bytes.length)
        builder_append_repeated(&memory->bytes, '\0', size - memory->bytes.length);
}

static ssize_t write_memory(Stream *stream, Span bytes)
{
    Memory *memory = stream->data;
    if (memory->is_read_only)
        return -1;
    if (memory->appends)
        memory->offset = memory->bytes.length;
    if (stream->descriptor < 0 && memory->offset + bytes.length >= memory->limit && !move_to_file(stream))
        return -1;
    if (stream->descriptor >= 0) {
        if (memory->appends)
            descriptor_ops.seek(stream, 0, SEEK_END);
        return descriptor_ops.write(stream, bytes);
    }
    grow_to(memory, memory->offset);
    size_t overwritten = MIN(bytes.length, memory->bytes.length - memory->offset);
    builder_append(&memory->bytes, (Span){bytes.data + overwritten, bytes.length - overwritten});
    memcpy(memory->bytes.string->data + memory->offset, bytes.data, overwritten);
    memory->offset += bytes.length;
    return (ssize_t)bytes.length;
}

static int64_t seek_memory(Stream *stream, int64_t offset, int whence)
{
    Memory *memory = stream->data;
    if (stream->descriptor >= 0)
        return descriptor_ops.seek(stream, offset, whence);
    if ((whence != SEEK_SET && whence != SEEK_END) ||
        (whence == SEEK_END && __builtin_add_overflow(offset, (int64_t)memory->bytes.length, &offset)) ||
        offset < 0)
        return -1;
    memory->offset = (size_t)offset;
    return offset;
}

static void close_memory(Stream *stream)
{
    Memory *memory = stream->data;
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    builder_discard(&memory->bytes);
    heap_free(memory, sizeof(Memory));
}

static bool stat_memory(Stream *stream, struct stat *status)
{
    const Memory *memory = stream->data;
    if (stream->descriptor >= 0)
        return descriptor_ops.stat(stream, status);
    *status = (struct stat){.st_mode = S_IFREG | (memory->is_read_only ? 0444 : 0666),
                            .st_size = (off_t)memory->bytes.length,
                            .st_nlink = 1,
                            .st_dev = 0xC,
                            .st_rdev = (dev_t)-1,
                            .st_blksize = -1,
                            .st_blocks = -1};
    return true;
}

static bool truncate_memory(Stream *stream, int64_t size)
{
    Memory *memory = stream->data;
    if (memory->is_read_only)
        return false;
    if (stream->descriptor >= 0)
        return descriptor_ops.truncate(stream, size);
    grow_to(memory, (size_t)size);
    memory->bytes.length = (size_t)size;
    memory->offset = MIN(memory->offset, (size_t)size);
    return true;
}

static int cast_temp(Stream *stream, StreamCast purpose)
{
    return move_to_file(stream) ? stream->descriptor : -1;
}

#define MEMORY_OPS \
    .read = read_memory, .seek = seek_memory, .close = close_memory, .stat = stat_memory, \
    .truncate = truncate_memory

static const StreamOps memory_ops = {"MEMORY", MEMORY_OPS, .write = write_memory};
static const StreamOps temp_ops = {"TEMP", MEMORY_OPS, .write = write_memory, .cast = cast_temp};
static const StreamOps data_ops = {"RFC2397", MEMORY_OPS};

static Stream *new_memory_stream(const StreamOps *ops, const char *mode, Memory memory)
{
    Stream *stream = stream_new(ops, memcpy(heap_alloc(sizeof(Memory)), &memory, sizeof(Memory)), mode);
    stream->reads_fully = stream->is_unbuffered = true;
    return stream;
}

Stream *stream_open_memory(const char *mode, size_t memory_limit)
{
    Memory memory = {.limit = memory_limit,
                     .is_read_only = !strpbrk(mode, "waxc+"),
                     .appends = strchr(mode, 'a'),
                     .ends_early = memory_limit != SIZE_MAX};
    Stream *stream = new_memory_stream(memory_limit == SIZE_MAX ? &memory_ops : &temp_ops,
                                       memory.is_read_only ? "rb"
                                       : memory.appends    ? "a+b"
                                                           : "w+b",
                                       memory);
    request->heap.last_resource_id += memory_limit != SIZE_MAX; /* in PHP it has a second stream inside */
    return stream;
}

Stream *stream_open_data(Span contents, const char *mode)
{
    Memory memory = {.limit = SIZE_MAX, .is_read_only = true, .ends_early = true};
    builder_append(&memory.bytes, contents);
    return new_memory_stream(&data_ops, mode, memory);
}
