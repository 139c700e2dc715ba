/*
 * The sending side of a connection. A worker sends what the socket takes at once. The rest becomes a backlog,
 * which the main thread sends as the client reads, so that a client who stops reading holds no worker.
 */
#pragma once

#include "host/server/io/spool.h"

#include <pthread.h>

typedef struct Outbox {
    int socket;
    int drain_epoll;      /* the main thread's, which watches the socket while there is a backlog */
    size_t backlog_limit; /* past this, a sender waits for the client */
    pthread_mutex_t lock; /* for what follows */
    pthread_cond_t is_drained;
    Spool backlog;
    uint64_t progress_at; /* when the client last took some of the backlog, in nanoseconds */
    bool is_draining, is_broken;
    bool is_left; /* to the main thread, by a worker that has no more to send */
} Outbox;

void outbox_init(Outbox *outbox, int socket, int drain_epoll, size_t backlog_limit);
void outbox_free(Outbox *outbox);

/* For a worker. Sends both pieces, or queues them. False if the client has gone. */
bool outbox_send(Outbox *outbox, Span first, Span second);
/* Takes the descriptor. This comes last in a response. */
void outbox_send_file(Outbox *outbox, int file, off_t start, off_t end);
/* For a worker with no more to send. If true, there is a backlog, and the connection is the main thread's. */
bool outbox_leave(Outbox *outbox);

/* For the main thread, when drain_epoll reports the socket. If true, the connection is now its own. */
bool outbox_drain(Outbox *outbox);
/* Whether there is a backlog. If the client has taken none of it since that time, it is given up. */
bool outbox_check_progress(Outbox *outbox, uint64_t since);
