#include "ext/standard/network/socket.h"

#include "base/clock.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>

INI_SETTING(ini_default_socket_timeout, .name = "default_socket_timeout", .default_text = "60",
            .extension = "standard");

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

static bool is_blocking(const Stream *stream)
{
    return !(fcntl(stream->descriptor, F_GETFL) & O_NONBLOCK);
}

/* After a call that would have blocked: whether to try it again. */
static bool wait_if_blocking(Stream *stream, short events)
{
    if (errno != EAGAIN || !is_blocking(stream))
        return false;
    bool is_ready = socket_wait(stream->descriptor, events, socket_of(stream)->timeout);
    stream->has_timed_out = !is_ready && errno == ETIMEDOUT;
    return is_ready;
}

/* A step of TLS, as a system call would report it. */
static ssize_t result_of(TlsStep step, short *events)
{
    *events = step.awaits;
    errno = step.awaits ? EAGAIN : EPROTO;
    return step.count;
}

static ssize_t receive(const Stream *stream, char *bytes, size_t count, bool peeks, short *events)
{
    if (socket_of(stream)->is_secure)
        return result_of(tls_provider.read(socket_of(stream)->tls, bytes, count, peeks), events);
    *events = POLLIN;
    return recv(stream->descriptor, bytes, count, MSG_DONTWAIT | (peeks ? MSG_PEEK : 0));
}

static ssize_t transmit(const Stream *stream, Span bytes, short *events)
{
    if (socket_of(stream)->is_secure)
        return result_of(tls_provider.write(socket_of(stream)->tls, bytes), events);
    *events = POLLOUT;
    return send(stream->descriptor, bytes.data, bytes.length, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static void report_progress(Stream *stream, ssize_t count)
{
    Socket *socket = socket_of(stream);
    socket->received += count;
    socket->reports_progress = count > 0;
    context_notify(stream->context, (Notice){count ? NOTIFY_PROGRESS : NOTIFY_COMPLETED,
                                             .done = socket->received, .total = socket->expected});
}

static ssize_t read_socket(Stream *stream, char *bytes, size_t count)
{
    stream->has_timed_out = false;
    ssize_t result;
    short events;
    do
        result = receive(stream, bytes, count, false, &events);
    while (result < 0 && wait_if_blocking(stream, events));
    if (result < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    stream->is_at_end = result <= 0 && !stream->has_timed_out;
    if (result >= 0 && socket_of(stream)->reports_progress)
        report_progress(stream, result);
    return result;
}

static ssize_t write_socket(Stream *stream, Span bytes)
{
    output_sync();
    ssize_t result;
    short events;
    do
        result = transmit(stream, bytes, &events);
    while (result < 0 && wait_if_blocking(stream, events));
    bool would_block = result < 0 && errno == EAGAIN;
    if (result < 0 && !would_block && errno != EPROTO)
        builtin_notice("Send of %zu bytes failed with errno=%d %s", bytes.length, errno, strerror(errno));
    return would_block ? 0 : result;
}

static bool socket_has_ended(Stream *stream)
{
    char byte;
    short events;
    ssize_t result = receive(stream, &byte, 1, true, &events);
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
    socket_stop_tls(stream);
    string_release_nullable(socket_of(stream)->host);
    stream->ops = &descriptor_ops;
    if (stream->descriptor >= 0)
        descriptor_ops.close(stream);
    heap_free(stream->data, sizeof(Socket));
}

static const char *type_name(const Transport *transport)
{
    if (!transport)
        return "generic_socket";
    if (transport->is_local)
        return transport->socket_type == SOCK_STREAM ? "unix_socket" : "udg_socket";
    return transport->socket_type == SOCK_DGRAM ? "udp_socket" : has_tls() ? "tcp_socket/ssl" : "tcp_socket";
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

bool stream_has_pending(const Stream *stream)
{
    return stream_unread_count(stream) || (stream_is_socket(stream) && socket_of(stream)->is_secure &&
                                           tls_provider.has_pending(socket_of(stream)->tls));
}

/* TLS */

void socket_stop_tls(Stream *stream)
{
    Socket *socket = socket_of(stream);
    if (socket->tls)
        tls_provider.end(socket->tls);
    socket->tls = NULL;
    socket->is_secure = false;
}

int64_t socket_tls_method(const Stream *stream, int versions, bool is_client)
{
    Value chosen = context_option(stream->context, "ssl", "crypto_method");
    int64_t method = chosen.type == TYPE_INT && versions == CRYPTO_ANY_TLS ? chosen.integer : versions;
    return (method & ~CRYPTO_CLIENT) | is_client;
}

static Handshake shake_hands(Stream *stream, double timeout)
{
    uint64_t start = clock_nanoseconds();
    for (;;) {
        TlsStep step = tls_provider.shake_hands(socket_of(stream)->tls, stream->context);
        if (!step.awaits)
            return step.count > 0 && !exception_pending() ? HANDSHAKE_DONE : HANDSHAKE_FAILED;
        if (!is_blocking(stream))
            return HANDSHAKE_UNFINISHED;
        double left = timeout - (double)(clock_nanoseconds() - start) / 1e9;
        if (!socket_wait(stream->descriptor, step.awaits, timeout > 0 ? MAX(left, 0) : -1)) {
            builtin_warning("SSL: Handshake timed out");
            return HANDSHAKE_FAILED;
        }
    }
}

Handshake socket_start_tls(Stream *stream, int64_t method, const TlsSession *resumed, double timeout)
{
    Socket *socket = socket_of(stream);
    if (!stream->context)
        stream->context = resource_retain(context_of_argument(NULL));
    /* What came in the clear, and was read ahead, must not pass for the verified peer's. */
    stream->consumed = stream->buffer.length;
    TlsRequest wish = {stream->descriptor, method, stream->context, socket->host, resumed};
    stream->pin_count++;
    Handshake outcome = socket->tls || tls_provider.start(&socket->tls, &wish) ? shake_hands(stream, timeout)
                                                                               : HANDSHAKE_FAILED;
    stream->pin_count--;
    socket->is_secure = outcome == HANDSHAKE_DONE;
    if (outcome == HANDSHAKE_FAILED)
        socket_stop_tls(stream);
    return outcome;
}
