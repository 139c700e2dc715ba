/* The connections of some listening sockets, and the threads that serve them. */
#pragma once

#include "host/server/exchange.h"
#include "host/server/io/handover.h"
#include "host/server/io/listener.h"

#include <signal.h>

/* Has a server stop as SIGTERM does, but leave waiting and idle connections to its successor. */
#define SIGNAL_RETIRE SIGRTMIN

enum { MAX_SERVICES = 3 };

/* What is offered at one listening socket. */
typedef struct Service {
    int listener;
    const Protocol *protocol;
    /* Answers a whole request, and ends the response. */
    void (*answer)(const void *data, Exchange *exchange);
    const void *data;
    bool has_own_thread; /* so that it answers while every worker is busy; its requests are not counted */
} Service;

typedef struct ServerOptions {
    Service services[MAX_SERVICES];
    unsigned service_count;
    unsigned workers;
    Limits limits;
    const Handover *handover; /* NULL if there are no other generations */
} ServerOptions;

typedef struct ServerStatistics {
    unsigned workers, busy_workers, connections;
    uint64_t responses[5]; /* by the first digit of the status, from 1 */
    bool is_stopping;
} ServerStatistics;

/* Has the default limits, and raises the process's limit on open files to suit them. */
ServerOptions server_default_options(void);
/*
 * Serves until one of the signals, which must be blocked in every thread, has come and the last request has
 * ended. Closes the listeners.
 */
void server_run(const ServerOptions *options, const sigset_t *stop_signals);

/* The rest is for a Service's `answer`. */

/* Sends what has been added to the response. False if the client has gone. */
bool server_send(Exchange *exchange);
/* Takes the descriptor, and sends this range of it as the whole body, whose length the head has given. */
void server_send_file(Exchange *exchange, int file, off_t start, off_t end);
/* Ends the response and gives up the connection, unless that has been done. */
void server_end_response(Exchange *exchange);
/* These are for a response that has not ended. */
const Endpoint *server_near_end(Exchange *exchange);
const Endpoint *server_far_end(Exchange *exchange);
ServerStatistics server_statistics(const Exchange *exchange);
