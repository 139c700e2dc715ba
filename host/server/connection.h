/* What server.c, which has the threads, shares with connection.c, which has the life of one connection. */
#pragma once

#include "host/server/io/outbox.h"
#include "host/server/server.h"

#include <stdatomic.h>

enum { STOP_GRACE_SECONDS = 2 };

typedef struct Server {
    const ServerOptions *options;
    int worker_epoll, aside_epoll, main_epoll;
    int stop_event;
    _Atomic unsigned busy_workers;
    _Atomic uint64_t responses[5];
    _Atomic uint64_t stop_deadline; /* in seconds; zero until it stops */
    atomic_bool is_retiring;

    pthread_mutex_t lock;          /* for what follows, and for each connection's `is_awaited` */
    VEC(Connection *) connections; /* by descriptor, with gaps */
    unsigned connection_count;
    bool is_paused; /* a listener is not armed, for want of room */
} Server;

/* It belongs to one thread at a time, or to none while it is awaited. */
struct Connection {
    Server *server;
    const Service *service;
    int socket;
    bool is_awaited, is_in_epoll;
    bool is_reusable;  /* once the response has been sent */
    bool is_lingering; /* its request was refused, and whatever else comes is dropped */
    bool has_served;
    /* In seconds. While a request arrives: when it began, and when it must have made progress. */
    uint64_t began_at, deadline;
    uint64_t received_bytes;
    Text input; /* what the protocol has not taken yet */
    Exchange incoming;
    Outbox outbox;
    Endpoint near_end, far_end; /* empty until they are asked for */
};

uint64_t clock_seconds(void);
int epoll_of(const Server *server, const Service *service);
/* Asks for one event, which carries the descriptor. */
void epoll_arm(int epoll, int operation, int descriptor, uint32_t events);

/* These four need the server's lock. */
Connection *connection_new(Server *server, const Service *service, int socket);
void connection_await(Connection *connection);
/* NULL unless a connection with this descriptor was awaited. */
Connection *connection_claim(Server *server, int socket);
/* For the main thread: enforces the deadlines, and ends or hands over an idle connection after a stop. */
void connection_supervise(Connection *connection);

/* Reads what has come, and answers it if it is a whole request. `spare` is the thread's buffer for replies.
 */
void connection_serve(Connection *connection, Text *spare);
/* For the main thread, when the socket has room for more of a backlog. */
void connection_drain(Server *server, int socket);
