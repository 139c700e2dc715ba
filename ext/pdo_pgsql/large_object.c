/* Large objects, and their streams. */
#include "ext/pdo_pgsql/session.h"
#include "ext/standard/stream/stream.h"

#include <libpq/libpq-fs.h>
#include <stdlib.h>

enum { LARGEST_TRANSFER = 1 << 24 };

typedef struct LargeObject {
    PgSession *session; /* owned, as is the object */
    Object *database;
    Oid oid;
    int descriptor;
    uint64_t transaction; /* whose end closes the descriptor, which the next one may give to another */
} LargeObject;

static bool is_open(const LargeObject *object)
{
    return object->transaction == object->session->transaction &&
           libpq.PQtransactionStatus(object->session->handle) == PQTRANS_INTRANS;
}

static ssize_t read_object(Stream *stream, char *bytes, size_t count)
{
    const LargeObject *object = stream->data;
    int got = is_open(object) ? libpq.lo_read(object->session->handle, object->descriptor, bytes,
                                              MIN(count, LARGEST_TRANSFER))
                              : -1;
    stream->is_at_end = got <= 0;
    return got;
}

static ssize_t write_object(Stream *stream, Span bytes)
{
    const LargeObject *object = stream->data;
    if (!is_open(object))
        return -1;
    return libpq.lo_write(object->session->handle, object->descriptor, bytes.data,
                          MIN(bytes.length, LARGEST_TRANSFER));
}

static int64_t seek_object(Stream *stream, int64_t offset, int whence)
{
    const LargeObject *object = stream->data;
    return is_open(object) ? libpq.lo_lseek64(object->session->handle, object->descriptor, offset, whence)
                           : -1;
}

static void close_object(Stream *stream)
{
    LargeObject object = *(LargeObject *)stream->data;
    heap_free(stream->data, sizeof object);
    if (is_open(&object))
        libpq.lo_close(object.session->handle, object.descriptor);
    pdo_session_release(&object.session->base);
    object_release(object.database);
}

static const StreamOps large_object_ops = {"pdo_pgsql lob stream", read_object, write_object, seek_object,
                                           .close = close_object};

Value pdo_pgsql_open_large_object(PgSession *session, Object *database, Oid oid, const char *mode)
{
    int descriptor =
        libpq.lo_open(session->handle, oid, strpbrk(mode, "w+") ? INV_READ | INV_WRITE : INV_READ);
    if (descriptor < 0)
        return value_bool(false);
    LargeObject *object = heap_alloc(sizeof *object);
    *object = (LargeObject){session, object_retain(database), oid, descriptor, session->transaction};
    session->base.count++;
    Stream *stream = stream_new(&large_object_ops, object, mode);
    stream->is_seekable = stream->reads_fully = true;
    return stream_to_value(stream);
}

Value pdo_pgsql_id_of_large_object(Resource *resource)
{
    const Stream *stream = resource->kind == &stream_kind ? resource->data : NULL;
    return stream && stream->ops == &large_object_ops ? value_int(((LargeObject *)stream->data)->oid)
                                                      : value_undef();
}

/* The methods */

static bool parse_oid(const String *text, Oid *oid)
{
    char *end;
    *oid = (Oid)strtoul(text->data, &end, 10);
    return end == text->data + text->length;
}

Value php_Pdo_Pgsql_lobCreate(Object *self)
{
    const PgSession *session = pdo_pgsql_begin_method(self);
    if (!session)
        return value_thrown();
    Oid oid = libpq.lo_creat(session->handle, INV_READ | INV_WRITE);
    return oid == InvalidOid ? pdo_pgsql_report(self, session, NULL) : value_string(string_from_int(oid));
}

Value php_Pdo_Pgsql_lobOpen(Object *self, String *oid, String *mode)
{
    PgSession *session = pdo_pgsql_begin_method(self);
    Oid number;
    if (!session || !parse_oid(oid, &number))
        return value_bool(false);
    Value stream = pdo_pgsql_open_large_object(session, self, number, mode->data);
    return stream.type == TYPE_RESOURCE ? stream : pdo_pgsql_report(self, session, NULL);
}

Value php_Pdo_Pgsql_lobUnlink(Object *self, String *oid)
{
    const PgSession *session = pdo_pgsql_begin_method(self);
    Oid number;
    if (!session || !parse_oid(oid, &number))
        return value_bool(false);
    return libpq.lo_unlink(session->handle, number) < 0 ? pdo_pgsql_report(self, session, NULL)
                                                        : value_bool(true);
}
