/* Streams over sockets. */
#pragma once

#include "ext/standard/network/address.h"
#include "ext/standard/stream/stream.h"

/* Takes the descriptor. `transport` is NULL for one of a pair. */
Stream *socket_stream_new(int descriptor, const Transport *transport);
bool stream_is_socket(const Stream *stream);
const Transport *socket_transport(const Stream *stream);

/* Timeouts are in seconds; a negative one never ends. */
double default_socket_timeout(void);
/* For one of poll's `events`. False with errno set, to ETIMEDOUT if none came. */
bool socket_wait(int descriptor, short events, double timeout);
