#include "ext/database/pool.h"

#include "vm/request/lifecycle.h"
#include "vm/request/request.h"

#include <pthread.h>
#include <stdlib.h>

enum { POOL_CAPACITY = 256 };

typedef struct IdleConnection {
    char *key;
    size_t key_length;
    void *connection;
    ConnectionCloser *close;
} IdleConnection;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static IdleConnection idle[POOL_CAPACITY]; /* oldest first */
static size_t idle_count;

static void *remove_at(size_t index)
{
    void *connection = idle[index].connection;
    free(idle[index].key);
    memmove(&idle[index], &idle[index + 1], (--idle_count - index) * sizeof *idle);
    return connection;
}

void *pool_take(Span key, ConnectionCloser *close)
{
    void *connection = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = idle_count; i-- > 0 && !connection;) {
        if (idle[i].close == close && span_equal((Span){idle[i].key, idle[i].key_length}, key))
            connection = remove_at(i);
    }
    pthread_mutex_unlock(&lock);
    return connection;
}

void pool_give(Span key, void *connection, ConnectionCloser *close)
{
    const char *sapi = request_host()->sapi_name;
    if (request->is_shutting_down && sapi && strcmp(sapi, "cli") == 0) {
        close(connection); /* no request follows, and a server logs a connection that just breaks off */
        return;
    }
    char *copy = memcpy(checked_malloc(key.length), key.data, key.length);
    pthread_mutex_lock(&lock);
    ConnectionCloser *close_evicted = idle[0].close;
    void *evicted = idle_count == POOL_CAPACITY ? remove_at(0) : NULL;
    idle[idle_count++] = (IdleConnection){copy, key.length, connection, close};
    pthread_mutex_unlock(&lock);
    if (evicted)
        close_evicted(evicted);
}

void pool_limit(ConnectionCloser *close, size_t most)
{
    void *evicted = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = idle_count, seen = 0; i-- > 0 && !evicted;) {
        if (idle[i].close == close && ++seen > most)
            evicted = remove_at(i);
    }
    pthread_mutex_unlock(&lock);
    if (evicted)
        close(evicted);
}

size_t pool_count(ConnectionCloser *close)
{
    size_t count = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < idle_count; i++)
        count += idle[i].close == close;
    pthread_mutex_unlock(&lock);
    return count;
}
