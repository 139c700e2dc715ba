/*
 * Persistent connections that no request is using, shared by all threads. A connection is here or belongs
 * to one request, never both. Its driver clears the session before it gives one back.
 */
#pragma once

#include "base/base.h"

typedef void ConnectionCloser(void *connection);

/* The key holds all that decides whether a connection may be reused, the password too. NULL if none is idle.
 */
void *pool_take(Span key, ConnectionCloser *close);
/* If the pool is full, the connection that has been idle longest is closed. */
void pool_give(Span key, void *connection, ConnectionCloser *close);
/* Closes the oldest idle connection with this closer, if there are more than `most`. */
void pool_limit(ConnectionCloser *close, size_t most);
/* How many idle connections have this closer. */
size_t pool_count(ConnectionCloser *close);
