#include "ext/standard/network/socket.h"

#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>

INI_SETTING(ini_default_socket_timeout, .name = "default_socket_timeout", .default_text = "60",
            .extension = "standard");

typedef struct Socket {
    StreamOps ops; /* a copy, for the name of its type */
    const Transport *transport;
    double timeout;
} Socket;

double default_socket_timeout(void)
{
    return (double)ini_int(&ini_default_socket_timeout);
}

bool socket_wait(int descriptor, short events, double timeout)
{
    output_sync();
    struct pollfd watched = {descriptor, events};
    int milliseconds = timeout >= 0 && timeout < INT_MAX / 1e3 ? (int)(timeout * 1e3) : -1;
    int ready = poll(&watched, 1, milliseconds);
    if (ready == 0)
        errno = ETIMEDOUT;
    return ready > 0;
}

/* After a call that would have blocked: whether to try it again. */
static bool wait_if_blocking(Stream *stream, short events)
{
    if (errno != EAGAIN || fcntl(stream->descriptor, F_GETFL) & O_NONBLOCK)
        return false;
    const Socket *socket = stream->data;
    bool is_ready = socket_wait(stream->descriptor, events, socket->timeout);
    stream->has_timed_out = !is_ready && errno == ETIMEDOUT;
    return is_ready;
}

static ssize_t read_socket(Stream *stream, char *bytes, size_t count)
{
    stream->has_timed_out = false;
    ssize_t result;
    do
        result = recv(stream->descriptor, bytes, count, MSG_DONTWAIT);
    while (result < 0 && wait_if_blocking(stream, POLLIN));
    if (result < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    stream->is_at_end = result <= 0 && !stream->has_timed_out;
    return result;
}

static ssize_t write_socket(Stream *stream, Span bytes)
{
    output_sync();
    ssize_t result;
    do
        result = send(stream->descriptor, bytes.data, bytes.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    while (result < 0 && wait_if_blocking(stream, POLLOUT));
    if (result < 0 && errno == EAGAIN)
        return 0;
    if (result < 0)
        builtin_notice("Send of %zu bytes failed with errno=%d %s", bytes.length, errno, strerror(errno));
    return result;
}

static bool socket_has_ended(Stream *stream)
{
    char byte;
    ssize_t result = recv(stream->descriptor, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return result == 0 || (result < 0 && errno != EAGAIN && errno != EINTR);
}

static bool set_socket_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    if (option != OPTION_READ_TIMEOUT)
        return descriptor_ops.set_option(stream, option, first, second);
    ((Socket *)stream->data)->timeout = (double)first + (double)second.integer / 1e6;
    stream->has_timed_out = false;
    return true;
}

static void close_socket(Stream *stream)
{
    stream->ops = &descriptor_ops;
    descriptor_ops.close(stream);
    heap_free(stream->data, sizeof(Socket));
}

static const char *type_name(const Transport *transport)
{
    static const char *const names[TRANSPORT_COUNT] = {"tcp_socket", "udp_socket", "unix_socket",
                                                       "udg_socket"};
    return transport ? names[transport - transports] : "generic_socket";
}

Stream *socket_stream_new(int descriptor, const Transport *transport)
{
    Socket *socket = heap_alloc(sizeof(Socket));
    *socket = (Socket){{type_name(transport), .read = read_socket, .write = write_socket,
                        .close = close_socket, .stat = descriptor_ops.stat, .set_option = set_socket_option,
                        .has_ended = socket_has_ended},
                       transport,
                       default_socket_timeout()};
    Stream *stream = stream_new(&socket->ops, socket, "r+");
    stream->descriptor = descriptor;
    return stream;
}

bool stream_is_socket(const Stream *stream)
{
    return stream->ops->read == read_socket;
}

const Transport *socket_transport(const Stream *stream)
{
    return ((const Socket *)stream->data)->transport;
}
