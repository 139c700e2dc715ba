/*
 * All workers wait on one epoll set, in which each socket is armed for one event at a time, so that the
 * worker that is woken has the connection to itself. It reads what has come, without blocking. If that
 * completes a request it runs it there and then; if not, it arms the socket again and is free for others.
 * A slow client thus holds no worker, and no request is handed from thread to thread.
 *
 * The main thread keeps the deadlines. It never closes a connection, which a worker may be using: it shuts
 * down the reading side, and whichever worker reads the end closes it. A request that has arrived whole,
 * and only waits for a worker, can still be read.
 */
#include "host/server/server.h"

#include "base/clock.h"
#include "host/server/responder.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024, READS_PER_TURN = 16, STOP_GRACE_SECONDS = 2 };

typedef struct Server {
    const ServerOptions *options;
    int epoll, stop_event;
    pthread_mutex_t lock; /* for what follows */
    VEC(Connection *) connections;
    bool is_stopping;
    bool is_listener_paused; /* for want of room; the main thread arms it again */
} Server;

struct Connection {
    Server *server;
    int socket;
    uint32_t index; /* in server->connections */
    bool is_in_epoll, is_broken;
    _Atomic uint64_t deadline; /* in seconds; zero while it is idle or its request runs */
    Text input;                /* what is not yet a whole record, or belongs to the next request */
    Exchange incoming;
};

static uint64_t clock_seconds(void)
{
    return clock_nanoseconds() / 1000000000U + 1;
}

static void arm(Server *server, int operation, int descriptor, uint32_t events, void *owner)
{
    if (epoll_ctl(server->epoll, operation, descriptor, &(struct epoll_event){events, {owner}}) != 0)
        panic("cannot watch a socket: %s", strerror(errno));
}

/* Connections */

static void start_deadline(Connection *connection)
{
    if (!connection->deadline)
        connection->deadline = clock_seconds() + connection->server->options->timeout_seconds;
}

/* After this the connection is another worker's. The lock orders what the two do with it. */
static void await(Connection *connection, uint32_t events)
{
    Server *server = connection->server;
    pthread_mutex_lock(&server->lock);
    int operation = connection->is_in_epoll ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    connection->is_in_epoll = true;
    arm(server, operation, connection->socket, events | EPOLLONESHOT, connection);
    pthread_mutex_unlock(&server->lock);
}

static void close_connection(Connection *connection)
{
    Server *server = connection->server;
    pthread_mutex_lock(&server->lock);
    Connection *last = vec_pop(&server->connections);
    last->index = connection->index;
    server->connections.items[connection->index] = last;
    pthread_mutex_unlock(&server->lock);
    close(connection->socket);
    exchange_free(&connection->incoming);
    text_free(&connection->input);
    free(connection);
}

/* With the lock held. NULL if nobody is waiting, or there is no room. */
static Connection *accept_connection(Server *server)
{
    bool has_room = server->connections.count < server->options->limits.connections;
    int socket = has_room ? accept4(server->options->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC) : -1;
    if (socket < 0) {
        server->is_listener_paused = !has_room || errno == EMFILE || errno == ENFILE || errno == ENOMEM;
        return NULL;
    }
    Connection *connection = checked_calloc(1, sizeof(Connection));
    connection->server = server;
    connection->socket = socket;
    connection->index = server->connections.count;
    start_deadline(connection);
    vec_push(NULL, &server->connections, connection);
    return connection;
}

static void arm_listener(Server *server, int operation)
{
    arm(server, operation, server->options->listener, EPOLLIN | EPOLLONESHOT, server);
}

static Connection *take_new_connection(Server *server)
{
    pthread_mutex_lock(&server->lock);
    Connection *connection = server->is_stopping ? NULL : accept_connection(server);
    if (!server->is_stopping && !server->is_listener_paused)
        arm_listener(server, EPOLL_CTL_MOD);
    pthread_mutex_unlock(&server->lock);
    return connection;
}

/* Sending */

static bool send_text(Connection *connection, Text *text, int patience_ms)
{
    for (size_t sent = 0; sent < text->length && !connection->is_broken;) {
        ssize_t count = send(connection->socket, text->data + sent, text->length - sent, MSG_NOSIGNAL);
        if (count >= 0)
            sent += (size_t)count;
        else if (errno != EINTR)
            connection->is_broken =
                errno != EAGAIN || poll(&(struct pollfd){connection->socket, POLLOUT}, 1, patience_ms) == 0;
    }
    text->length = 0;
    return !connection->is_broken;
}

bool server_send(Exchange *exchange)
{
    Connection *connection = exchange->connection;
    int patience_ms = (int)connection->server->options->timeout_seconds * 1000;
    exchange->is_client_lost = !send_text(connection, &exchange->reply, patience_ms);
    return !exchange->is_client_lost;
}

void server_end_response(Exchange *exchange, int exit_status)
{
    Connection *connection = exchange->connection;
    if (!connection)
        return;
    fastcgi_add_end(exchange, exit_status);
    if (server_send(exchange) && exchange->keeps_connection)
        await(connection, connection->input.length ? EPOLLOUT : EPOLLIN); /* the first comes at once */
    else
        close_connection(connection);
    exchange->connection = NULL;
}

/* Receiving */

static Progress take_records(Connection *connection)
{
    Text *input = &connection->input;
    Span rest = text_span(input);
    Progress progress = fastcgi_receive(&connection->incoming, &rest, connection->server->options->limits);
    if (rest.length)
        memmove(input->data, rest.data, rest.length);
    input->length = rest.length;
    return send_text(connection, &connection->incoming.reply, 0) ? progress : PROGRESS_CLOSE;
}

static Progress receive(Connection *connection)
{
    Progress progress = take_records(connection);
    for (int i = 0; i < READS_PER_TURN && progress == PROGRESS_NEEDS_MORE; i++) {
        char bytes[READ_SIZE];
        ssize_t count = recv(connection->socket, bytes, sizeof(bytes), 0);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR) ? PROGRESS_NEEDS_MORE : PROGRESS_CLOSE;
        text_append(&connection->input, (Span){bytes, (size_t)count});
        progress = take_records(connection);
    }
    return progress;
}

static void answer(Connection *connection, Progress progress)
{
    Exchange exchange = connection->incoming;
    connection->incoming = (Exchange){0};
    connection->deadline = 0;
    exchange.connection = connection;
    exchange.keeps_connection &= progress == PROGRESS_COMPLETE;
    if (progress == PROGRESS_COMPLETE)
        respond(connection->server->options->engine, &exchange);
    else
        refuse(&exchange, progress == PROGRESS_TOO_LARGE ? HTTP_CONTENT_TOO_LARGE : HTTP_SERVER_ERROR);
    exchange_free(&exchange);
}

static void serve(Connection *connection)
{
    Progress progress = receive(connection);
    if (progress == PROGRESS_MALFORMED)
        fputs("kiln-server: closed a connection that did not speak FastCGI\n", stderr);
    if (progress == PROGRESS_MALFORMED || progress == PROGRESS_CLOSE) {
        close_connection(connection);
    } else if (progress == PROGRESS_NEEDS_MORE) {
        if (connection->input.length || connection->incoming.id)
            start_deadline(connection);
        await(connection, EPOLLIN);
    } else {
        answer(connection, progress);
    }
}

/* See await. */
static Connection *claim(Server *server, Connection *connection)
{
    pthread_mutex_lock(&server->lock);
    pthread_mutex_unlock(&server->lock);
    return connection;
}

static void *work(void *data)
{
    Server *server = data;
    for (struct epoll_event event;;) {
        if (epoll_wait(server->epoll, &event, 1, -1) != 1)
            continue;
        if (!event.data.ptr)
            break;
        Connection *connection =
            event.data.ptr == server ? take_new_connection(server) : claim(server, event.data.ptr);
        if (connection)
            serve(connection);
    }
    kiln_thread_exit();
    return NULL;
}

/* The main thread */

/* Returns how many connections there are. */
static uint32_t enforce_deadlines(Server *server, uint64_t stop_deadline)
{
    uint64_t now = clock_seconds();
    pthread_mutex_lock(&server->lock);
    vec_each(entry, &server->connections) {
        uint64_t deadline = (*entry)->deadline;
        if (deadline ? now > MIN(deadline, stop_deadline) : server->is_stopping)
            shutdown((*entry)->socket, SHUT_RD);
    }
    if (server->is_listener_paused && !server->is_stopping) {
        server->is_listener_paused = false;
        arm_listener(server, EPOLL_CTL_MOD);
    }
    uint32_t count = server->connections.count;
    pthread_mutex_unlock(&server->lock);
    return count;
}

/* Those who have connected already are still served. */
static void stop_accepting(Server *server)
{
    pthread_mutex_lock(&server->lock);
    server->is_stopping = true;
    for (Connection *connection; (connection = accept_connection(server));) {
        connection->is_in_epoll = true;
        arm(server, EPOLL_CTL_ADD, connection->socket, EPOLLIN | EPOLLONESHOT, connection);
    }
    shutdown(server->options->listener, SHUT_RDWR);
    pthread_mutex_unlock(&server->lock);
}

void server_run(const ServerOptions *options, const sigset_t *stop_signals)
{
    Server server = {options, epoll_create1(EPOLL_CLOEXEC), eventfd(0, EFD_CLOEXEC),
                     PTHREAD_MUTEX_INITIALIZER};
    setsockopt(options->listener, IPPROTO_TCP, TCP_NODELAY, &(int){1},
               sizeof(int)); /* connections inherit it */
    arm(&server, EPOLL_CTL_ADD, server.stop_event, EPOLLIN, NULL);
    arm_listener(&server, EPOLL_CTL_ADD);
    pthread_t *workers = checked_calloc(options->workers, sizeof(pthread_t));
    for (unsigned i = 0; i < options->workers; i++) {
        if ((errno = pthread_create(&workers[i], NULL, work, &server)))
            panic("cannot start a worker: %s", strerror(errno));
    }

    while (sigtimedwait(stop_signals, NULL, &(struct timespec){.tv_nsec = 250000000}) < 0)
        enforce_deadlines(&server, UINT64_MAX);
    stop_accepting(&server);
    for (uint64_t deadline = clock_seconds() + STOP_GRACE_SECONDS; enforce_deadlines(&server, deadline);)
        poll(NULL, 0, 10);

    eventfd_write(server.stop_event, 1);
    for (unsigned i = 0; i < options->workers; i++)
        pthread_join(workers[i], NULL);
    free(workers);
    vec_free(&server.connections);
    close(server.stop_event);
    close(server.epoll);
}
