/* A queue of bytes: the first are kept in memory, and the rest in a nameless file. A zeroed one is empty. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

typedef struct Spool {
    Text memory;
    size_t memory_position;
    bool has_file;
    int file;
    off_t file_position, file_end;
} Spool;

/* False if the bytes could not be stored. */
bool spool_append(Spool *spool, Span bytes);
/* Takes the descriptor, and queues this range of it. The spool has no file yet, and gets no more bytes. */
void spool_append_file(Spool *spool, int file, off_t start, off_t end);
/* Zero at the end. */
size_t spool_read(Spool *spool, char *bytes, size_t capacity);
/* As send(2) on a non-blocking socket, for a spool that is not empty. */
ssize_t spool_send(Spool *spool, int socket);
/* Leaves it empty. */
void spool_free(Spool *spool);

static inline bool spool_is_empty(const Spool *spool)
{
    return spool->memory_position == spool->memory.length && spool->file_position == spool->file_end;
}

/* The room that it takes, which includes the bytes that have left it. */
static inline size_t spool_size(const Spool *spool)
{
    return spool->memory.length + (size_t)spool->file_end;
}
