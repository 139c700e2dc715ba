/* A stream over one BLOB, whose size cannot change. */
#include "ext/sqlite3/engine.h"
#include "ext/standard/stream/stream.h"
#include "vm/request/diagnostics.h"

#include <unistd.h>

typedef struct Blob {
    sqlite3_blob *handle;
    Object *owner;
    int64_t position, size;
    bool is_writable;
} Blob;

static ssize_t read_blob(Stream *stream, char *bytes, size_t count)
{
    Blob *blob = stream->data;
    int length = (int)MIN(count, (size_t)(blob->size - blob->position));
    stream->is_at_end = blob->position + length == blob->size;
    if (length && sqlite.sqlite3_blob_read(blob->handle, bytes, length, (int)blob->position) != SQLITE_OK)
        return -1;
    blob->position += length;
    return length;
}

static ssize_t write_blob(Stream *stream, Span bytes)
{
    Blob *blob = stream->data;
    if (!blob->is_writable || bytes.length > (size_t)(blob->size - blob->position)) {
        builtin_warning(blob->is_writable ? "It is not possible to increase the size of a BLOB"
                                          : "Can't write to blob stream: is open as read only");
        return -1;
    }
    if (sqlite.sqlite3_blob_write(blob->handle, bytes.data, (int)bytes.length, (int)blob->position) !=
        SQLITE_OK)
        return -1;
    blob->position += (int64_t)bytes.length;
    return (ssize_t)bytes.length;
}

static int64_t seek_blob(Stream *stream, int64_t offset, int whence)
{
    Blob *blob = stream->data;
    int64_t base = whence == SEEK_END ? blob->size : whence == SEEK_CUR ? blob->position : 0;
    if (offset < -base || offset > blob->size - base)
        return -1;
    return blob->position = base + offset;
}

static bool stat_blob(Stream *stream, struct stat *status)
{
    *status = (struct stat){.st_size = ((const Blob *)stream->data)->size};
    return true;
}

static void close_blob(Stream *stream)
{
    Blob blob = *(Blob *)stream->data;
    heap_free(stream->data, sizeof blob);
    sqlite.sqlite3_blob_close(blob.handle);
    object_release(blob.owner);
}

Value sqlite_open_blob(SqliteDatabase *database, Object *owner, BlobPlace place, bool is_writable)
{
    static const StreamOps ops[] = {
        {"SQLite3", read_blob, write_blob, seek_blob, .close = close_blob, .stat = stat_blob},
        {"PDOSQLite", read_blob, write_blob, seek_blob, .close = close_blob, .stat = stat_blob}};
    sqlite3_blob *handle;
    if (sqlite.sqlite3_blob_open(database->handle, place.schema ? place.schema->data : "main",
                                 place.table->data, place.column->data, place.row_id, is_writable,
                                 &handle) != SQLITE_OK)
        return value_bool(false);
    Blob *blob = heap_alloc(sizeof *blob);
    *blob = (Blob){handle, object_retain(owner), 0, sqlite.sqlite3_blob_bytes(handle), is_writable};
    Stream *stream = stream_new(&ops[database->is_for_pdo], blob, is_writable ? "r+b" : "rb");
    stream->is_seekable = true;
    return stream_to_value(stream);
}
