/* stream_socket_client and its kin. */
#include "ext/standard/network/socket.h"
#include "ext/standard/network/sockets.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"
#include "vm/value/ref.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

enum {
    CLIENT_PERSISTENT = 1,
    CLIENT_ASYNC = 2,
    CLIENT_CONNECT = 4,
    SERVER_BIND = 4,
    SERVER_LISTEN = 8,
    DEFAULT_BACKLOG = 32
};

/* What is asked of a new socket. */
typedef struct Endpoint {
    String *address;
    int64_t flags;
    double timeout;
    Resource *context;
    /* Binds or connects; false with errno set. */
    bool (*attach)(const struct Endpoint *endpoint, int descriptor, SocketAddress *address);
} Endpoint;

static void apply_switches(int descriptor, const Resource *context)
{
    static const struct {
        const char *name;
        int level, option;
    } switches[] = {{"so_reuseport", SOL_SOCKET, SO_REUSEPORT},
                    {"so_broadcast", SOL_SOCKET, SO_BROADCAST},
                    {"ipv6_v6only", IPPROTO_IPV6, IPV6_V6ONLY},
                    {"tcp_nodelay", IPPROTO_TCP, TCP_NODELAY}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        Value setting = context_option(context, "socket", switches[i].name);
        int is_on = value_to_bool(setting);
        if (setting.type != TYPE_NULL)
            setsockopt(descriptor, switches[i].level, switches[i].option, &is_on, sizeof(is_on));
    }
}

/* The host "0" is any address of the peer's family. As in PHP, text without a port is ignored. */
static bool bind_source(const Endpoint *endpoint, int descriptor, sa_family_t family)
{
    Value source = context_option(endpoint->context, "socket", "bindto");
    if (source.type != TYPE_STRING || !strchr(source.string->data, ':') || family == AF_UNIX)
        return true;
    const char *written = source.string->data;
    String *text = family == AF_INET6 && strncmp(written, "0:", 2) == 0 ? string_printf("[::]%s", written + 1)
                                                                        : string_retain(source.string);
    AddressList list = {0};
    SocketError error = {0};
    resolve_internet_address(string_span(text), SOCK_STREAM, &list, &error);
    string_release_nullable(error.message);
    string_release(text);
    for (SocketAddress *each = list.items; each < list.items + list.count; each++) {
        if (each->storage.ss_family == family)
            return bind(descriptor, address_pointer(each), each->length) == 0;
    }
    errno = EADDRNOTAVAIL;
    return false;
}

static bool await_connection(int descriptor, double timeout)
{
    int outcome = 0;
    socklen_t size = sizeof(outcome);
    if (!socket_wait(descriptor, POLLOUT, timeout) ||
        getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &outcome, &size) != 0)
        return false;
    errno = outcome;
    return outcome == 0;
}

static bool attach_client(const Endpoint *endpoint, int descriptor, SocketAddress *address)
{
    if (!(endpoint->flags & (CLIENT_CONNECT | CLIENT_ASYNC)))
        return true;
    if (!bind_source(endpoint, descriptor, address->storage.ss_family))
        return false;
    int blocking = fcntl(descriptor, F_GETFL);
    fcntl(descriptor, F_SETFL, blocking | O_NONBLOCK);
    bool is_connected = connect(descriptor, address_pointer(address), address->length) == 0 ||
                        (errno == EINPROGRESS &&
                         (endpoint->flags & CLIENT_ASYNC || await_connection(descriptor, endpoint->timeout)));
    return is_connected && fcntl(descriptor, F_SETFL, blocking) == 0;
}

static bool attach_server(const Endpoint *endpoint, int descriptor, SocketAddress *address)
{
    if (!(endpoint->flags & SERVER_BIND))
        return true;
    Value backlog = context_option(endpoint->context, "socket", "backlog");
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(descriptor, address_pointer(address), address->length) == 0 &&
           (!(endpoint->flags & SERVER_LISTEN) ||
            listen(descriptor, backlog.type == TYPE_INT ? (int)backlog.integer : DEFAULT_BACKLOG) == 0);
}

/* Of host:port, without brackets or a final dot. */
static String *host_of(Span text)
{
    bool has_brackets = text.data[0] == '[';
    const char *end = memchr(text.data, has_brackets ? ']' : ':', text.length);
    Span host = {text.data + has_brackets, (size_t)(end - text.data) - has_brackets};
    host.length -= host.length && host.data[host.length - 1] == '.';
    return string_new(host);
}

/* Takes the stream. NULL if its transport wants a handshake and that fails. */
static Stream *secure(Stream *stream, bool is_client, double timeout)
{
    const Transport *transport = socket_of(stream)->transport;
    if (!transport || !transport->tls_versions ||
        socket_start_tls(stream, socket_tls_method(stream, transport->tls_versions, is_client), NULL,
                         timeout) != HANDSHAKE_FAILED)
        return stream;
    stream_release(stream);
    builtin_warning("Failed to enable crypto");
    return NULL;
}

static Stream *finish_opening(const Endpoint *endpoint, int descriptor, const Transport *transport, Span text)
{
    Stream *stream = socket_stream_new(descriptor, transport);
    stream->uri = string_retain(endpoint->address);
    stream->context = resource_retain(endpoint->context);
    if (endpoint->attach != attach_client || transport->is_local)
        return stream;
    socket_of(stream)->host = host_of(text);
    return endpoint->flags & (CLIENT_CONNECT | CLIENT_ASYNC) ? secure(stream, true, endpoint->timeout)
                                                             : stream;
}

static Stream *open_endpoint(const Endpoint *endpoint, SocketError *error)
{
    Span text = string_span(endpoint->address);
    const Transport *transport = take_transport(&text, error);
    AddressList list;
    if (!transport || !resolve_address(transport, text, &list, error))
        return NULL;
    for (SocketAddress *address = list.items; address < list.items + list.count; address++) {
        int descriptor = socket(address->storage.ss_family, transport->socket_type | SOCK_CLOEXEC, 0);
        if (descriptor >= 0) {
            apply_switches(descriptor, endpoint->context);
            if (endpoint->attach(endpoint, descriptor, address)) {
                error->code = 0;
                return finish_opening(endpoint, descriptor, transport, text);
            }
        }
        error->code = errno;
        if (descriptor >= 0)
            close(descriptor);
    }
    return NULL;
}

static Stream *open_or_explain(const Endpoint *endpoint, SocketError *error)
{
    bool is_persistent = endpoint->attach == attach_client && endpoint->flags & CLIENT_PERSISTENT;
    String *key = is_persistent ? persistent_key(endpoint->address, endpoint->context) : NULL;
    Stream *stream = key ? persistent_find(key) : NULL;
    if (!stream && (stream = open_endpoint(endpoint, error)) && key)
        persistent_keep(key, stream);
    string_release_nullable(key);
    if (stream && !stream->uri)
        stream->uri = string_retain(endpoint->address);
    if (!error->message)
        error->message = !stream && error->code ? string_from_chars(strerror(error->code)) : string_empty();
    return stream;
}

Stream *socket_connect(String *address, double timeout, Resource *context, SocketError *error)
{
    return open_or_explain(&(Endpoint){address, CLIENT_CONNECT, timeout, context, attach_client}, error);
}

/* Takes the value. */
static void assign_if_given(Value *place, Value value)
{
    if (place)
        place_assign(place, value);
    else
        value_release(value);
}

static Value open_and_report(Endpoint endpoint, Value *error_code, Value *error_message)
{
    endpoint.context = context_of_argument(endpoint.context);
    if (!endpoint.context)
        return value_thrown();
    SocketError error = {0};
    Stream *stream = open_or_explain(&endpoint, &error);
    if (!stream)
        builtin_warning("Unable to connect to %s (%s)", endpoint.address->data,
                        error.message->length ? error.message->data : "Unknown error");
    assign_if_given(error_code, value_int(error.code));
    assign_if_given(error_message, value_string(error.message));
    return stream_to_value(stream);
}

/* NaN after a ValueError. */
static double timeout_of_argument(Value timeout, uint32_t position)
{
    if (timeout.type != TYPE_FLOAT)
        return default_socket_timeout();
    if (isfinite(timeout.real))
        return timeout.real;
    throw_argument_value_error(position, "must be a finite value");
    return NAN;
}

Value php_stream_get_transports(void)
{
    Array *schemes = array_empty();
    for (size_t i = 0; i < transport_count(); i++)
        array_append(&schemes, value_from_chars(transports[i].scheme));
    return value_array(schemes);
}

Value php_stream_socket_client(String *address, Value *error_code, Value *error_message, Value timeout,
                               int64_t flags, Resource *context)
{
    Endpoint endpoint = {address, flags, timeout_of_argument(timeout, 4), context, attach_client};
    return isnan(endpoint.timeout) ? value_thrown() : open_and_report(endpoint, error_code, error_message);
}

Value php_stream_socket_server(String *address, Value *error_code, Value *error_message, int64_t flags,
                               Resource *context)
{
    return open_and_report((Endpoint){address, flags, 0, context, attach_server}, error_code, error_message);
}

static Value open_host(String *hostname, int64_t port, Value *error_code, Value *error_message, Value timeout,
                       int64_t flags)
{
    double seconds = timeout_of_argument(timeout, 5);
    if (isnan(seconds))
        return value_thrown();
    StringBuilder text = {0};
    builder_append_string(&text, hostname);
    if (port > 0)
        builder_printf(&text, ":%d", (uint16_t)port);
    Endpoint endpoint = {builder_finish(&text), flags, seconds, NULL, attach_client};
    Value result = open_and_report(endpoint, error_code, error_message);
    string_release(endpoint.address);
    return result;
}

Value php_fsockopen(String *hostname, int64_t port, Value *error_code, Value *error_message, Value timeout)
{
    return open_host(hostname, port, error_code, error_message, timeout, CLIENT_CONNECT);
}

Value php_pfsockopen(String *hostname, int64_t port, Value *error_code, Value *error_message, Value timeout)
{
    return open_host(hostname, port, error_code, error_message, timeout, CLIENT_CONNECT | CLIENT_PERSISTENT);
}

/* NULL if it is no socket, after a TypeError if it is no stream either. */
static Stream *socket_of_argument(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    return stream && stream_is_socket(stream) ? stream : NULL;
}

Value php_stream_socket_accept(Resource *socket, Value timeout, Value *peer_name)
{
    const Stream *server = socket_of_argument(socket);
    double seconds = server ? timeout_of_argument(timeout, 2) : NAN;
    if (isnan(seconds))
        return value_bool(false);
    SocketAddress peer = {.length = sizeof(peer.storage)};
    int descriptor = socket_wait(server->descriptor, POLLIN, seconds)
                         ? accept4(server->descriptor, address_pointer(&peer), &peer.length, SOCK_CLOEXEC)
                         : -1;
    if (descriptor < 0) {
        builtin_warning("Accept failed: %s", strerror(errno));
        return value_bool(false);
    }
    apply_switches(descriptor, server->context);
    Stream *stream = socket_stream_new(descriptor, socket_of(server)->transport);
    stream->context = server->context ? resource_retain(server->context) : NULL;
    stream = secure(stream, false, default_socket_timeout());
    if (stream)
        assign_if_given(peer_name, value_string(address_text(&peer)));
    else
        builtin_warning("Accept failed: Cannot enable crypto");
    return stream_to_value(stream);
}

Value php_stream_socket_enable_crypto(Resource *handle, bool enable, Value crypto_method,
                                      Resource *session_stream)
{
    Stream *stream = stream_of_argument(handle, 1);
    const Stream *earlier = stream && session_stream ? stream_of_argument(session_stream, 4) : NULL;
    if (exception_pending())
        return value_thrown();
    Value method = crypto_method.type == TYPE_INT ? crypto_method
                                                  : context_option(stream->context, "ssl", "crypto_method");
    if (enable && method.type != TYPE_INT)
        return throw_argument_value_error(3, "must be specified when enabling encryption");
    const Socket *socket = stream_is_socket(stream) ? socket_of(stream) : NULL;
    if (!has_tls() || !socket || !socket->transport || socket->transport->is_local ||
        socket->transport->socket_type != SOCK_STREAM || stream->pin_count) {
        builtin_warning("This stream does not support SSL/crypto");
        return value_bool(false);
    }
    if (!enable) {
        bool was_secure = socket->is_secure;
        socket_stop_tls(stream);
        return value_bool(was_secure);
    }
    if (socket->is_secure) {
        builtin_warning("SSL/TLS already set-up for this stream");
        return value_bool(false);
    }
    const TlsSession *resumed = earlier && stream_is_socket(earlier) ? socket_of(earlier)->tls : NULL;
    Handshake outcome = socket_start_tls(stream, method.integer, resumed, socket->timeout);
    return outcome == HANDSHAKE_UNFINISHED ? value_int(0) : value_bool(outcome == HANDSHAKE_DONE);
}

Value php_stream_socket_pair(int64_t domain, int64_t type, int64_t protocol)
{
    int descriptors[2];
    if (socketpair((int)domain, (int)type | SOCK_CLOEXEC, (int)protocol, descriptors) != 0) {
        builtin_warning("Failed to create sockets: [%d]: %s", errno, strerror(errno));
        return value_bool(false);
    }
    Array *pair = array_empty();
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        array_append(&pair, stream_to_value(socket_stream_new(descriptors[i], NULL)));
    return value_array(pair);
}

Value php_stream_socket_get_name(Resource *socket, bool remote)
{
    const Stream *stream = socket_of_argument(socket);
    SocketAddress address = {.length = sizeof(address.storage)};
    if (!stream || (remote ? getpeername : getsockname)(stream->descriptor, address_pointer(&address),
                                                        &address.length) != 0)
        return value_bool(false);
    String *name = address_text(&address);
    return name->length ? value_string(name) : value_bool(false);
}

/* STREAM_OOB and STREAM_PEEK have the values of MSG_OOB and MSG_PEEK. */
Value php_stream_socket_recvfrom(Resource *socket, int64_t length, int64_t flags, Value *address)
{
    assign_if_given(address, value_null());
    if (length <= 0)
        return throw_nonpositive_argument(2);
    Stream *stream = socket_of_argument(socket);
    if (!stream)
        return value_bool(false);
    if (!flags && !address && stream_unread_count(stream))
        return value_string(stream_read(stream, MIN((size_t)length, stream_unread_count(stream))));
    if (!flags && socket_of(stream)->is_secure)
        return value_string_or_false(stream_read(stream, (size_t)length));
    output_sync();
    StringBuilder bytes = {0};
    SocketAddress sender = {.length = sizeof(sender.storage)};
    ssize_t count = recvfrom(stream->descriptor, builder_reserve(&bytes, (size_t)length), (size_t)length,
                             (int)(flags & (MSG_OOB | MSG_PEEK)), address_pointer(&sender), &sender.length);
    if (count < 0) {
        builder_discard(&bytes);
        return value_bool(false);
    }
    assign_if_given(address, value_string(address_text(&sender)));
    bytes.length = (size_t)count;
    return value_string(builder_finish(&bytes));
}

Value php_stream_socket_sendto(Resource *socket, String *data, int64_t flags, String *address)
{
    AddressList list;
    SocketError error = {0};
    if (address->length && !resolve_internet_address(string_span(address), SOCK_DGRAM, &list, &error)) {
        string_release_nullable(error.message);
        builtin_warning("Failed to parse `%s' into a valid network address", address->data);
        return value_bool(false);
    }
    Stream *stream = socket_of_argument(socket);
    if (!stream)
        return value_int(-1);
    if (socket_of(stream)->is_secure)
        return value_int(stream_write(stream, string_span(data)));
    output_sync();
    ssize_t count = sendto(
        stream->descriptor, data->data, data->length, (int)(flags & MSG_OOB) | MSG_NOSIGNAL,
        address->length ? address_pointer(&list.items[0]) : NULL, address->length ? list.items[0].length : 0);
    if (count < 0)
        builtin_warning("%s\n", strerror(errno));
    return value_int(count);
}

Value php_stream_socket_shutdown(Resource *handle, int64_t mode)
{
    if (mode < SHUT_RD || mode > SHUT_RDWR)
        return throw_argument_value_error(
            2, "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR");
    const Stream *stream = socket_of_argument(handle);
    return value_bool(stream && shutdown(stream->descriptor, (int)mode) == 0);
}
