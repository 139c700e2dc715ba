#include "host/server/io/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KEPT_IN_MEMORY = 256 * 1024, SENT_PER_CALL = 1024 * 1024 };

static int open_nameless_file(void)
{
    const char *directory = getenv("TMPDIR");
    Text path = {0};
    text_printf(&path, "%s/kiln-spool-XXXXXX", directory && *directory ? directory : "/tmp");
    int file = mkostemp(path.data, O_CLOEXEC);
    if (file >= 0)
        unlink(path.data);
    text_free(&path);
    return file;
}

bool spool_append(Spool *spool, Span bytes)
{
    if (!spool->has_file && spool->memory.length + bytes.length <= KEPT_IN_MEMORY) {
        text_append(&spool->memory, bytes);
        return true;
    }
    if (!spool->has_file) {
        spool->file = open_nameless_file();
        spool->has_file = spool->file >= 0;
    }
    while (spool->has_file && bytes.length) {
        ssize_t count = write(spool->file, bytes.data, bytes.length);
        if (count <= 0)
            return false;
        spool->file_end += count;
        bytes = span_from(bytes, (size_t)count);
    }
    return spool->has_file;
}

void spool_append_file(Spool *spool, int file, off_t start, off_t end)
{
    assert(!spool->has_file);
    spool->has_file = true;
    spool->file = file;
    spool->file_position = start;
    spool->file_end = end;
}

static Span unread_memory(const Spool *spool)
{
    return span_from(text_span(&spool->memory), spool->memory_position);
}

size_t spool_read(Spool *spool, char *bytes, size_t capacity)
{
    Span memory = unread_memory(spool);
    if (memory.length) {
        size_t count = MIN(capacity, memory.length);
        memcpy(bytes, memory.data, count);
        spool->memory_position += count;
        return count;
    }
    ssize_t count = spool_is_empty(spool) ? 0 : pread(spool->file, bytes, capacity, spool->file_position);
    spool->file_position += MAX(count, 0);
    return (size_t)MAX(count, 0);
}

ssize_t spool_send(Spool *spool, int socket)
{
    Span memory = unread_memory(spool);
    if (memory.length) {
        ssize_t count = send(socket, memory.data, memory.length, MSG_NOSIGNAL);
        spool->memory_position += (size_t)MAX(count, 0);
        return count;
    }
    size_t wanted = (size_t)MIN(spool->file_end - spool->file_position, SENT_PER_CALL);
    ssize_t count = sendfile(socket, spool->file, &spool->file_position, wanted);
    if (count == 0) /* the file has been cut short */
        errno = EIO;
    return count ? count : -1;
}

void spool_free(Spool *spool)
{
    if (spool->has_file)
        close(spool->file);
    text_free(&spool->memory);
    *spool = (Spool){0};
}
