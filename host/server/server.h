/* The connections of a listening socket, and the threads that serve them. */
#pragma once

#include "host/server/fastcgi.h"

#include <signal.h>

typedef struct ServerOptions {
    KilnEngine *engine;
    int listener;
    unsigned workers;
    unsigned timeout_seconds; /* for a request to arrive whole, and for the client to take any output */
    FastcgiLimits limits;
} ServerOptions;

/* Serves until one of the signals, which must be blocked, has come and the last request has ended. */
void server_run(const ServerOptions *options, const sigset_t *stop_signals);

/* Sends exchange->reply. False if the client has gone, or stalls. */
bool server_send(Exchange *exchange);
/* Ends the response and gives up the connection, unless that has been done. */
void server_end_response(Exchange *exchange, int exit_status);
