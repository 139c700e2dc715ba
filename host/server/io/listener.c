#include "host/server/io/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { SOCKET_TYPE = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, MAX_PORT = 65535 };

bool address_is_path(const char *address)
{
    return strchr(address, '/');
}

static int listen_at(const struct sockaddr *address, socklen_t size, const char **error)
{
    int listener = socket(address->sa_family, SOCKET_TYPE, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, address, size) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    *error = strerror(errno);
    if (listener >= 0)
        close(listener);
    return -1;
}

/* A server that was killed leaves its socket behind. */
static void remove_if_stale(const struct sockaddr_un *address)
{
    struct stat status;
    if (lstat(address->sun_path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return;
    int probe = socket(AF_UNIX, SOCKET_TYPE, 0);
    if (connect(probe, (const struct sockaddr *)address, sizeof(*address)) != 0 && errno == ECONNREFUSED)
        unlink(address->sun_path);
    close(probe);
}

/* Whoever can connect can run code, so only the owner and its group may. */
static int listen_at_path(const char *path, const char **error)
{
    struct sockaddr_un address = {AF_UNIX};
    if (strlen(path) >= sizeof(address.sun_path)) {
        *error = strerror(ENAMETOOLONG);
        return -1;
    }
    memcpy(address.sun_path, path, strlen(path));
    remove_if_stale(&address);
    mode_t mask = umask(0117);
    int listener = listen_at((const struct sockaddr *)&address, sizeof(address), error);
    umask(mask);
    return listener;
}

/* Connections inherit the first option. The second wakes a worker only once there is something to read. */
static void tune_for_requests(int listener)
{
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(listener, IPPROTO_TCP, TCP_DEFER_ACCEPT, &(int){1}, sizeof(int));
}

static int listen_at_port(const char *host, const char *port, const char **error)
{
    char *end;
    long number = strtol(port, &end, 10);
    if (*end || !*port || number < 0 || number > MAX_PORT) {
        *error = "expected PORT, HOST:PORT or a path with a slash in it";
        return -1;
    }
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure) {
        *error = gai_strerror(failure);
        return -1;
    }
    int listener = listen_at(found->ai_addr, found->ai_addrlen, error);
    freeaddrinfo(found);
    if (listener >= 0)
        tune_for_requests(listener);
    return listener;
}

int listener_open(const char *address, const char **error)
{
    if (address_is_path(address))
        return listen_at_path(address, error);
    const char *colon = strrchr(address, ':');
    if (!colon || colon == address)
        return listen_at_port("127.0.0.1", colon ? colon + 1 : address, error);
    size_t brackets = address[0] == '[' && colon[-1] == ']';
    char *host = strndup(address + brackets, (size_t)(colon - address) - 2 * brackets);
    int listener = listen_at_port(host, colon + 1, error);
    free(host);
    return listener;
}

static Endpoint describe(const struct sockaddr_storage *address, socklen_t size)
{
    Endpoint endpoint;
    bool is_internet = address->ss_family == AF_INET || address->ss_family == AF_INET6;
    if (!is_internet ||
        getnameinfo((const struct sockaddr *)address, size, endpoint.host, sizeof(endpoint.host),
                    endpoint.port, sizeof(endpoint.port), NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return (Endpoint){"unix:", ""};
    return endpoint;
}

Endpoint socket_near_end(int socket)
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof(address);
    getsockname(socket, (struct sockaddr *)&address, &size);
    return describe(&address, size);
}

Endpoint socket_far_end(int socket)
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof(address);
    getpeername(socket, (struct sockaddr *)&address, &size);
    return describe(&address, size);
}
