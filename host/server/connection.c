/*
 * A connection is read without blocking. If that completes a request, the worker runs it there and then; if
 * not, it arms the socket again and is free for others. A slow client thus holds no worker, and no request is
 * handed from thread to thread.
 *
 * Past a deadline the main thread only shuts down the reading side, and whichever worker reads the end closes
 * the connection. A request that has arrived whole, and only waits for a worker, can still be read.
 */
#include "host/server/connection.h"

#include "base/clock.h"
#include "host/server/responder.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    READS_PER_TURN = 16,
    SLOWEST_BYTES_PER_SECOND = 1024,
    LINGER_SECONDS = 2,
    SPARE_BYTES = 256 * 1024,
};

#define NANOSECONDS_PER_SECOND UINT64_C(1000000000)
#define NO_DEADLINE UINT64_MAX

uint64_t clock_seconds(void)
{
    return clock_nanoseconds() / NANOSECONDS_PER_SECOND + 1;
}

int epoll_of(const Server *server, const Service *service)
{
    return service->has_own_thread ? server->aside_epoll : server->worker_epoll;
}

void epoll_arm(int epoll, int operation, int descriptor, uint32_t events)
{
    struct epoll_event event = {events | EPOLLONESHOT, {.fd = descriptor}};
    if (epoll_ctl(epoll, operation, descriptor, &event) != 0)
        panic("cannot watch a socket: %s", strerror(errno));
}

static const Limits *limits_of(const Connection *connection)
{
    return &connection->server->options->limits;
}

/* Ownership */

Connection *connection_new(Server *server, const Service *service, int socket)
{
    Connection *connection = checked_calloc(1, sizeof(Connection));
    connection->server = server;
    connection->service = service;
    connection->socket = socket;
    connection->incoming.protocol = service->protocol;
    outbox_init(&connection->outbox, socket, server->main_epoll, limits_of(connection)->backlog_bytes);
    while (server->connections.count <= (uint32_t)socket)
        vec_push(NULL, &server->connections, NULL);
    server->connections.items[socket] = connection;
    server->connection_count++;
    return connection;
}

static void forget(Connection *connection)
{
    connection->server->connections.items[connection->socket] = NULL;
    connection->server->connection_count--;
}

static void destroy(Connection *connection)
{
    close(connection->socket);
    outbox_free(&connection->outbox);
    exchange_reset(&connection->incoming);
    text_free(&connection->input);
    free(connection);
}

static void close_connection(Connection *connection)
{
    pthread_mutex_lock(&connection->server->lock);
    forget(connection);
    pthread_mutex_unlock(&connection->server->lock);
    destroy(connection);
}

static bool is_idle(const Connection *connection)
{
    return !connection->input.length && !connection->incoming.state && !connection->is_lingering;
}

/* A request may neither stall for the timeout, nor outlast it by more than its size explains. */
static uint64_t next_deadline(Connection *connection)
{
    uint64_t now = clock_seconds(), timeout = limits_of(connection)->timeout_seconds;
    if (is_idle(connection) && connection->has_served &&
        connection->service->protocol->keeps_idle_connections)
        return NO_DEADLINE;
    if (is_idle(connection))
        return now + timeout;
    if (!connection->began_at)
        connection->began_at = now;
    if (connection->is_lingering)
        return connection->began_at + LINGER_SECONDS;
    return timeout + MIN(now, connection->began_at + connection->received_bytes / SLOWEST_BYTES_PER_SECOND);
}

static void arm(Connection *connection, uint32_t events)
{
    int operation = connection->is_in_epoll ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    connection->deadline = next_deadline(connection);
    connection->is_awaited = connection->is_in_epoll = true;
    epoll_arm(epoll_of(connection->server, connection->service), operation, connection->socket, events);
}

void connection_await(Connection *connection)
{
    arm(connection, EPOLLIN);
}

/* Passes an idle connection to the successor, if there is one and it has room. Needs the lock. */
static bool hand_over(Connection *connection)
{
    Server *server = connection->server;
    uint8_t service = (uint8_t)(connection->service - server->options->services);
    if (!server->is_retiring || !is_idle(connection) ||
        !handover_send(server->options->handover, connection->socket, service))
        return false;
    epoll_ctl(epoll_of(server, connection->service), EPOLL_CTL_DEL, connection->socket, NULL);
    forget(connection);
    destroy(connection);
    return true;
}

/* After this the connection is another thread's. */
static void release(Connection *connection, uint32_t events)
{
    Server *server = connection->server;
    pthread_mutex_lock(&server->lock);
    if (!hand_over(connection))
        arm(connection, events);
    pthread_mutex_unlock(&server->lock);
}

Connection *connection_claim(Server *server, int socket)
{
    Connection *connection = server->connections.items[socket];
    if (!connection || !connection->is_awaited)
        return NULL;
    connection->is_awaited = false;
    return connection;
}

void connection_supervise(Connection *connection)
{
    const Server *server = connection->server;
    if (!connection->is_awaited) {
        uint64_t now = clock_nanoseconds();
        uint64_t patience = limits_of(connection)->timeout_seconds * NANOSECONDS_PER_SECOND;
        outbox_check_progress(&connection->outbox, now - MIN(now, patience));
        return;
    }
    if (hand_over(connection))
        return;
    uint64_t deadline = connection->deadline;
    if (server->stop_deadline && !server->is_retiring)
        deadline = is_idle(connection) && connection->has_served ? 0 : MIN(deadline, server->stop_deadline);
    if (clock_seconds() > deadline)
        shutdown(connection->socket, SHUT_RD);
}

/* Sending */

static bool send_pending(Connection *connection, Exchange *exchange)
{
    bool is_sound =
        outbox_send(&connection->outbox, text_span(&exchange->preface), text_span(&exchange->reply));
    exchange->preface.length = exchange->reply.length = 0;
    exchange->is_client_lost = !is_sound;
    return is_sound;
}

bool server_send(Exchange *exchange)
{
    exchange->protocol->seal(exchange, false);
    return send_pending(exchange->connection, exchange);
}

void server_send_file(Exchange *exchange, int file, off_t start, off_t end)
{
    server_send(exchange);
    outbox_send_file(&exchange->connection->outbox, file, start, end);
}

/* Once everything has been sent. */
static void go_on(Connection *connection)
{
    bool is_sound = !connection->outbox.is_broken;
    if (is_sound && connection->is_lingering) /* closing on unread input would reset the answer away */
        shutdown(connection->socket, SHUT_WR);
    if (is_sound && (connection->is_reusable || connection->is_lingering))
        release(connection, connection->input.length ? EPOLLOUT : EPOLLIN); /* the first comes at once */
    else
        close_connection(connection);
}

static void leave(Connection *connection, bool is_reusable)
{
    connection->is_reusable = is_reusable;
    if (!outbox_leave(&connection->outbox))
        go_on(connection);
}

void connection_drain(Server *server, int socket)
{
    pthread_mutex_lock(&server->lock);
    Connection *connection = server->connections.items[socket];
    pthread_mutex_unlock(&server->lock);
    if (outbox_drain(&connection->outbox))
        go_on(connection);
}

void server_end_response(Exchange *exchange)
{
    Connection *connection = exchange->connection;
    if (!connection)
        return;
    Server *server = connection->server;
    unsigned kind = (unsigned)exchange->status / 100 - 1;
    if (!connection->service->has_own_thread && kind < COUNT_OF(server->responses))
        atomic_fetch_add_explicit(&server->responses[kind], 1, memory_order_relaxed);
    if (server->stop_deadline && !server->is_retiring && !connection->input.length)
        exchange->keeps_connection = false;
    exchange->protocol->seal(exchange, true);
    send_pending(connection, exchange);
    exchange->connection = NULL;
    leave(connection, exchange->keeps_connection);
}

/* Receiving */

/* Most requests come in one piece, which is not copied. */
static Progress take_input(Connection *connection, Span fresh)
{
    Text *input = &connection->input;
    bool is_joined = input->length;
    if (is_joined)
        text_append(input, fresh);
    Span rest = is_joined ? text_span(input) : fresh;
    Progress progress =
        connection->service->protocol->receive(&connection->incoming, &rest, limits_of(connection));
    if (is_joined) {
        memmove(input->data, rest.data, rest.length);
        input->length = rest.length;
    } else if (rest.length) {
        text_append(input, rest);
    }
    return progress;
}

/* Stops early when the protocol has an answer of its own to send. */
static Progress receive(Connection *connection)
{
    Progress progress = connection->input.length ? take_input(connection, SPAN("")) : PROGRESS_NEEDS_MORE;
    for (int i = 0; i < READS_PER_TURN && progress == PROGRESS_NEEDS_MORE; i++) {
        if (connection->incoming.reply.length)
            break;
        char bytes[READ_SIZE];
        ssize_t count = recv(connection->socket, bytes, sizeof(bytes), 0);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR) ? PROGRESS_NEEDS_MORE : PROGRESS_CLOSE;
        connection->received_bytes += (size_t)count;
        if (!connection->is_lingering)
            progress = take_input(connection, (Span){bytes, (size_t)count});
    }
    return progress;
}

static void swap_texts(Text *a, Text *b)
{
    Text first = *a;
    *a = *b;
    *b = first;
}

static void answer(Connection *connection, bool is_refused, Text *spare)
{
    Server *server = connection->server;
    const Service *service = connection->service;
    Exchange exchange = connection->incoming;
    exchange.connection = connection;
    text_append(spare, text_span(&exchange.reply));
    swap_texts(spare, &exchange.reply);

    connection->incoming = (Exchange){service->protocol};
    connection->began_at = connection->received_bytes = 0;
    connection->has_served = true;
    connection->is_lingering = is_refused;
    server->busy_workers += !service->has_own_thread;
    if (is_refused) {
        connection->input.length = 0;
        respond_with_status(&exchange, exchange.status, NULL);
    } else {
        service->answer(service->data, &exchange);
    }
    server->busy_workers -= !service->has_own_thread;

    if (exchange.reply.capacity <= SPARE_BYTES)
        swap_texts(spare, &exchange.reply);
    spare->length = 0;
    exchange_reset(&exchange);
}

void connection_serve(Connection *connection, Text *spare)
{
    Progress progress = receive(connection);
    if (progress == PROGRESS_COMPLETE || progress == PROGRESS_REFUSED) {
        answer(connection, progress == PROGRESS_REFUSED, spare);
    } else if (connection->incoming.reply.length) {
        send_pending(connection, &connection->incoming);
        leave(connection, progress == PROGRESS_NEEDS_MORE);
    } else if (progress == PROGRESS_NEEDS_MORE) {
        release(connection, EPOLLIN);
    } else {
        close_connection(connection);
    }
}

/* Inquiries */

const Endpoint *server_near_end(Exchange *exchange)
{
    Connection *connection = exchange->connection;
    if (!connection->near_end.host[0])
        connection->near_end = socket_near_end(connection->socket);
    return &connection->near_end;
}

const Endpoint *server_far_end(Exchange *exchange)
{
    Connection *connection = exchange->connection;
    if (!connection->far_end.host[0])
        connection->far_end = socket_far_end(connection->socket);
    return &connection->far_end;
}

ServerStatistics server_statistics(const Exchange *exchange)
{
    Server *server = exchange->connection->server;
    ServerStatistics statistics = {server->options->workers, server->busy_workers,
                                   .is_stopping = server->stop_deadline && !server->is_retiring};
    for (size_t i = 0; i < COUNT_OF(statistics.responses); i++)
        statistics.responses[i] = server->responses[i];
    pthread_mutex_lock(&server->lock);
    statistics.connections = server->connection_count;
    pthread_mutex_unlock(&server->lock);
    return statistics;
}
