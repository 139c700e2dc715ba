/* Streams over sockets. */
#pragma once

#include "ext/standard/network/address.h"
#include "ext/standard/network/tls.h"
#include "ext/standard/stream/stream.h"

/* The `data` of such a stream. */
typedef struct Socket {
    StreamOps ops; /* a copy, for the name of its type */
    const Transport *transport;
    double timeout;
    String *host;    /* that it was connected to, or NULL */
    TlsSession *tls; /* or NULL */
    bool is_secure;  /* the handshake is over */
    /* For the context's notification callback, once the body of a response has begun. */
    bool reports_progress;
    int64_t received, expected;
} Socket;

static inline Socket *socket_of(const Stream *stream)
{
    return stream->data;
}

/* Takes the descriptor. `transport` is NULL for one of a pair. */
Stream *socket_stream_new(int descriptor, const Transport *transport);
bool stream_is_socket(const Stream *stream);
/* Whether a read would get bytes that have already left the descriptor. For any stream. */
bool stream_has_pending(const Stream *stream);

typedef enum Handshake { HANDSHAKE_FAILED, HANDSHAKE_DONE, HANDSHAKE_UNFINISHED } Handshake;

/* Starts or continues it. `resumed` may be NULL. It is left unfinished only if the socket does not block. */
Handshake socket_start_tls(Stream *stream, int64_t method, const TlsSession *resumed, double timeout);
void socket_stop_tls(Stream *stream);
/* The context's crypto_method, or else these versions; as a client or a server. */
int64_t socket_tls_method(const Stream *stream, int versions, bool is_client);

/* ---- sockets.c ---- */

/* NULL, without a warning about that, if it fails; error->message is then set. */
Stream *socket_connect(String *address, double timeout, Resource *context, SocketError *error);

/* ---- persistent.c ---- */

/* The key tells connections apart: by address, and by how their peers were verified. */
String *persistent_key(const String *address, const Resource *context);
/* One that this or an earlier request has left open, or NULL. */
Stream *persistent_find(String *key);
/* Keeps it open past the request's end, unless the script closes it. */
void persistent_keep(String *key, Stream *stream);

/* ---- socket.c ---- */

/* Timeouts are in seconds; a negative one never ends. */
double default_socket_timeout(void);
/* For one of poll's `events`. False with errno set, to ETIMEDOUT if none came. */
bool socket_wait(int descriptor, short events, double timeout);
