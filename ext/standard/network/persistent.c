/*
 * Sockets that outlive their request. One that is still open at a request's end is parked in a list that
 * all threads share, and belongs to whichever request next asks for its key.
 */
#include "ext/standard/network/socket.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_PARKED = 256 };

typedef struct Parked {
    char *key;
    int descriptor;
    const Transport *transport;
    TlsSession *tls;
} Parked;

static struct {
    pthread_mutex_t lock;
    Parked sockets[MOST_PARKED];
    size_t count;
} lot = {PTHREAD_MUTEX_INITIALIZER};

/* From each key to a hidden resource, whose data is a Keeper. Being newer, it is closed before its stream. */
static RequestState kept_state = {.size = sizeof(Array *)};

typedef struct Keeper {
    String *key;
    Resource *stream;
} Keeper;

static Stream *kept_stream(const Keeper *keeper)
{
    return keeper->stream->kind ? keeper->stream->data : NULL;
}

static void park(const String *key, Stream *stream)
{
    Socket *socket = socket_of(stream);
    /* What was read ahead would be lost, and the next reader would start in the middle of a reply. */
    if (stream_unread_count(stream) || stream->pin_count || (socket->tls && !socket->is_secure))
        return;
    pthread_mutex_lock(&lot.lock);
    if (lot.count < MOST_PARKED) {
        lot.sockets[lot.count++] =
            (Parked){strdup(key->data), stream->descriptor, socket->transport, socket->tls};
        stream->descriptor = -1;
        socket->tls = NULL;
        socket->is_secure = false;
    }
    pthread_mutex_unlock(&lot.lock);
}

static void close_keeper(Resource *resource)
{
    Keeper *keeper = resource->data;
    if (kept_stream(keeper))
        park(keeper->key, kept_stream(keeper));
    string_release(keeper->key);
    resource_release(keeper->stream);
    heap_free(keeper, sizeof(*keeper));
}

static const ResourceKind keeper_kind = {"persistent socket", close_keeper};

static Array **kept(void)
{
    Array **table = request_state(&kept_state);
    if (!*table)
        *table = array_empty();
    return table;
}

void persistent_keep(String *key, Stream *stream)
{
    Keeper *keeper = heap_alloc(sizeof(*keeper));
    *keeper = (Keeper){string_retain(key), resource_retain(stream->resource)};
    array_set_name(kept(), key, value_resource(resource_new_hidden(&keeper_kind, keeper)));
}

static Stream *unpark(const String *key)
{
    Parked found = {0};
    pthread_mutex_lock(&lot.lock);
    for (size_t i = 0; i < lot.count && !found.key; i++) {
        if (strcmp(lot.sockets[i].key, key->data) == 0) {
            found = lot.sockets[i];
            lot.sockets[i] = lot.sockets[--lot.count];
        }
    }
    pthread_mutex_unlock(&lot.lock);
    if (!found.key)
        return NULL;
    free(found.key);
    fcntl(found.descriptor, F_SETFL, fcntl(found.descriptor, F_GETFL) & ~O_NONBLOCK);
    Stream *stream = socket_stream_new(found.descriptor, found.transport);
    socket_of(stream)->tls = found.tls;
    socket_of(stream)->is_secure = found.tls;
    return stream;
}

Stream *persistent_find(String *key)
{
    const Value *known = array_find_name(*kept(), key);
    Stream *stream = known && known->resource->kind ? kept_stream(known->resource->data) : NULL;
    if (stream && (stream->pin_count || !stream->ops->has_ended(stream))) {
        resource_retain(stream->resource);
        return stream;
    }
    if (stream)
        resource_close(stream->resource);
    while ((stream = unpark(key)) && stream->ops->has_ended(stream))
        stream_release(stream);
    if (stream)
        persistent_keep(key, stream);
    return stream;
}

static void add_to_key(StringBuilder *key, Value value)
{
    if (value.type == TYPE_STRING) {
        for (size_t i = 0; i < value.string->length; i++)
            builder_printf(key, "%02x", (unsigned char)value.string->data[i]);
    } else if (value.type == TYPE_BOOL || value.type == TYPE_INT) {
        builder_append_int(key, value.integer);
    }
    builder_append_char(key, ' ');
}

String *persistent_key(const String *address, const Resource *context)
{
    StringBuilder key = {0};
    add_to_key(&key, value_string((String *)address));
    array_each(option, context_options(context, "ssl")) {
        Value value = entry_value(option);
        if (entry_key(option).string &&
            strncmp(entry_key(option).string->data, "peer_certificate", strlen("peer_certificate")) == 0)
            continue;
        add_to_key(&key, key_value(entry_key(option)));
        add_to_key(&key, value);
        array_each(item, value.type == TYPE_ARRAY ? value.array : array_empty())
            add_to_key(&key, entry_value(item));
    }
    return builder_finish(&key);
}
