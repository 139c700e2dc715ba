/*
 * All workers wait on one epoll set, in which each socket is armed for one event at a time, so that one
 * worker is woken for it. An event carries only a descriptor, and whoever claims that under the lock has the
 * connection; a stale event then does no harm.
 *
 * The main thread runs no PHP. It takes the signals, keeps the deadlines and sends backlogs.
 */
#include "host/server/server.h"

#include "base/clock.h"
#include "host/server/connection.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS = 4096,
    DEFAULT_TIMEOUT_SECONDS = 60,
    DEFAULT_BODY_BYTES = 128 << 20,
    DEFAULT_BACKLOG_BYTES = 256 << 20,
    STATUS_CONNECTIONS = 16, /* beyond the limit, so that an operator can still look */
    ROUND_MS = 250,
    STOPPING_ROUND_MS = 10,
    EVENTS_PER_WAIT = 64,
};

/* One process holds the descriptors that PHP spreads over many. Half are left for the scripts. */
static unsigned make_room_for_connections(unsigned wanted)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return wanted;
    rlim_t raised = MAX(files.rlim_cur, MIN(files.rlim_max, (rlim_t)wanted * 4));
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){raised, files.rlim_max}) == 0)
        files.rlim_cur = raised;
    return (unsigned)MIN(wanted, files.rlim_cur / 2);
}

ServerOptions server_default_options(void)
{
    return (ServerOptions){
        .workers = 2 * (unsigned)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1),
        .limits = {DEFAULT_BODY_BYTES, DEFAULT_BACKLOG_BYTES, make_room_for_connections(MAX_CONNECTIONS),
                   DEFAULT_TIMEOUT_SECONDS},
    };
}

/* New connections. All of this needs the lock. */

/* NULL if nobody is waiting, or there is no room. */
static Connection *accept_connection(Server *server, const Service *service)
{
    unsigned most = server->options->limits.connections + (service->has_own_thread ? STATUS_CONNECTIONS : 0);
    bool has_room = server->connection_count < most;
    int socket = has_room ? accept4(service->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC) : -1;
    if (socket >= 0)
        return connection_new(server, service, socket);
    server->is_paused |= !has_room || errno == EMFILE || errno == ENFILE || errno == ENOMEM;
    return NULL;
}

static void arm_listener(Server *server, const Service *service, int operation)
{
    epoll_arm(epoll_of(server, service), operation, service->listener, EPOLLIN);
}

static void arm_listeners(Server *server, int operation)
{
    for (unsigned i = 0; i < server->options->service_count; i++)
        arm_listener(server, &server->options->services[i], operation);
}

static void take_over_connections(Server *server)
{
    uint8_t service;
    for (int socket; (socket = handover_receive(server->options->handover, &service)) >= 0;) {
        Connection *connection = connection_new(server, &server->options->services[service], socket);
        connection->has_served = true;
        connection_await(connection);
    }
}

/* The connection that an event stands for, or NULL. */
static Connection *take_event(Server *server, int descriptor)
{
    for (unsigned i = 0; !server->stop_deadline && i < server->options->service_count; i++) {
        const Service *service = &server->options->services[i];
        if (descriptor != service->listener)
            continue;
        Connection *connection = accept_connection(server, service);
        if (connection || !server->is_paused)
            arm_listener(server, service, EPOLL_CTL_MOD);
        return connection;
    }
    return (uint32_t)descriptor < server->connections.count ? connection_claim(server, descriptor) : NULL;
}

/* Workers */

static void work(Server *server, int epoll)
{
    Text spare = {0};
    for (struct epoll_event event;;) {
        if (epoll_wait(epoll, &event, 1, -1) != 1)
            continue;
        if (event.data.fd == server->stop_event)
            break;
        pthread_mutex_lock(&server->lock);
        Connection *connection = take_event(server, event.data.fd);
        pthread_mutex_unlock(&server->lock);
        if (connection)
            connection_serve(connection, &spare);
    }
    text_free(&spare);
    kiln_thread_exit();
}

static void *run_worker(void *server)
{
    work(server, ((Server *)server)->worker_epoll);
    return NULL;
}

static void *run_aside(void *server)
{
    work(server, ((Server *)server)->aside_epoll);
    return NULL;
}

/* The main thread */

static void watch(int epoll, int operation, int descriptor)
{
    if (epoll_ctl(epoll, operation, descriptor, &(struct epoll_event){EPOLLIN, {.fd = descriptor}}) != 0)
        panic("cannot watch a descriptor: %s", strerror(errno));
}

/* Those who have connected already are still served: by the successor, if there is one. Needs the lock. */
static void stop_accepting(Server *server, bool is_retiring)
{
    const ServerOptions *options = server->options;
    server->is_retiring = is_retiring && options->handover;
    if (server->stop_deadline)
        return;
    server->stop_deadline = clock_seconds() + STOP_GRACE_SECONDS;
    for (unsigned i = 0; i < options->service_count; i++) {
        const Service *service = &options->services[i];
        for (Connection *connection; !is_retiring && (connection = accept_connection(server, service));)
            connection_await(connection);
        watch(epoll_of(server, service), EPOLL_CTL_DEL, service->listener);
        close(service->listener);
    }
    if (options->handover && !is_retiring)
        take_over_connections(server);
    if (options->handover)
        watch(server->main_epoll, EPOLL_CTL_DEL, options->handover->receiver);
}

/* Returns whether there is anything left to serve. */
static bool make_round(Server *server)
{
    pthread_mutex_lock(&server->lock);
    vec_each(entry, &server->connections) {
        if (*entry)
            connection_supervise(*entry);
    }
    if (server->is_paused && !server->stop_deadline) {
        server->is_paused = false;
        arm_listeners(server, EPOLL_CTL_MOD);
    }
    bool goes_on = !server->stop_deadline || server->connection_count;
    pthread_mutex_unlock(&server->lock);
    return goes_on;
}

static void take_main_event(Server *server, int descriptor, int signals)
{
    const Handover *handover = server->options->handover;
    if (descriptor != signals && !(handover && descriptor == handover->receiver)) {
        connection_drain(server, descriptor);
        return;
    }
    pthread_mutex_lock(&server->lock);
    struct signalfd_siginfo signal;
    if (descriptor != signals && !server->stop_deadline)
        take_over_connections(server);
    else if (descriptor == signals && read(signals, &signal, sizeof(signal)) == sizeof(signal))
        stop_accepting(server, (int)signal.ssi_signo == SIGNAL_RETIRE);
    pthread_mutex_unlock(&server->lock);
}

static void keep_house(Server *server, const sigset_t *stop_signals)
{
    int signals = signalfd(-1, stop_signals, SFD_NONBLOCK | SFD_CLOEXEC);
    watch(server->main_epoll, EPOLL_CTL_ADD, signals);
    if (server->options->handover)
        watch(server->main_epoll, EPOLL_CTL_ADD, server->options->handover->receiver);
    for (uint64_t last_round_ms = 0;;) {
        int round_ms = server->stop_deadline ? STOPPING_ROUND_MS : ROUND_MS;
        uint64_t now_ms = clock_nanoseconds() / 1000000;
        if (now_ms - last_round_ms >= (uint64_t)round_ms) {
            last_round_ms = now_ms;
            if (!make_round(server))
                break;
        }
        struct epoll_event events[EVENTS_PER_WAIT];
        int count = epoll_wait(server->main_epoll, events, EVENTS_PER_WAIT, round_ms);
        for (int i = 0; i < count; i++)
            take_main_event(server, events[i].data.fd, signals);
    }
    close(signals);
}

void server_run(const ServerOptions *options, const sigset_t *stop_signals)
{
    Server server = {options,
                     epoll_create1(EPOLL_CLOEXEC),
                     epoll_create1(EPOLL_CLOEXEC),
                     epoll_create1(EPOLL_CLOEXEC),
                     eventfd(0, EFD_CLOEXEC),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    watch(server.worker_epoll, EPOLL_CTL_ADD, server.stop_event);
    watch(server.aside_epoll, EPOLL_CTL_ADD, server.stop_event);
    arm_listeners(&server, EPOLL_CTL_ADD);
    bool has_aside = false;
    for (unsigned i = 0; i < options->service_count; i++)
        has_aside |= options->services[i].has_own_thread;
    unsigned thread_count = options->workers + has_aside;
    pthread_t *threads = checked_calloc(thread_count, sizeof(pthread_t));
    for (unsigned i = 0; i < thread_count; i++) {
        errno = pthread_create(&threads[i], NULL, i < options->workers ? run_worker : run_aside, &server);
        if (errno)
            panic("cannot start a worker: %s", strerror(errno));
    }

    keep_house(&server, stop_signals);

    eventfd_write(server.stop_event, 1);
    for (unsigned i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    vec_free(&server.connections);
    close(server.stop_event);
    close(server.main_epoll);
    close(server.aside_epoll);
    close(server.worker_epoll);
}
