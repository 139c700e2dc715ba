#include "ext/standard/network/address.h"

#include "ext/standard/network/tls.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/un.h>

const Transport transports[] = {
    {"tcp", false, SOCK_STREAM},
    {"udp", false, SOCK_DGRAM},
    {"unix", true, SOCK_STREAM},
    {"udg", true, SOCK_DGRAM},
    {"ssl", false, SOCK_STREAM, CRYPTO_ANY_TLS},
    {"tls", false, SOCK_STREAM, CRYPTO_ANY_TLS},
    {"tlsv1.0", false, SOCK_STREAM, CRYPTO_TLS_1_0},
    {"tlsv1.1", false, SOCK_STREAM, CRYPTO_TLS_1_1},
    {"tlsv1.2", false, SOCK_STREAM, CRYPTO_TLS_1_2},
    {"tlsv1.3", false, SOCK_STREAM, CRYPTO_TLS_1_3},
};

size_t transport_count(void)
{
    size_t count = 0;
    while (count < COUNT_OF(transports) && (has_tls() || !transports[count].tls_versions))
        count++;
    return count;
}

const Transport *take_transport(Span *text, SocketError *error)
{
    const char *separator = memmem(text->data, text->length, "://", strlen("://"));
    if (!separator)
        return &transports[0];
    Span scheme = {text->data, (size_t)(separator - text->data)};
    *text = (Span){separator + strlen("://"), text->length - scheme.length - strlen("://")};
    for (size_t i = 0; i < transport_count(); i++) {
        if (bytes_compare(scheme, span_of(transports[i].scheme)) == 0)
            return &transports[i];
    }
    error->message = string_printf("Unable to find the socket transport \"%.*s\" - did you forget to enable "
                                   "it when you configured PHP?",
                                   (int)scheme.length, scheme.data);
    return NULL;
}

static bool look_up_host(Span host, uint16_t port, int socket_type, AddressList *list, SocketError *error)
{
    String *name = string_new(host);
    char service[sizeof("65535")];
    snprintf(service, sizeof(service), "%u", port);
    struct addrinfo wanted = {.ai_socktype = socket_type, .ai_flags = AI_NUMERICSERV}, *found = NULL;
    int status = getaddrinfo(name->data, service, &wanted, &found);
    list->count = 0;
    for (const struct addrinfo *each = found; each && list->count < MOST_ADDRESSES; each = each->ai_next) {
        SocketAddress *address = &list->items[list->count++];
        address->length = each->ai_addrlen;
        memcpy(&address->storage, each->ai_addr, each->ai_addrlen);
    }
    if (status == 0) {
        freeaddrinfo(found);
    } else {
        error->message = string_printf("php_network_getaddresses: getaddrinfo for %s failed: %s", name->data,
                                       gai_strerror(status));
        builtin_warning("%s", error->message->data);
    }
    string_release(name);
    return status == 0;
}

bool resolve_internet_address(Span text, int socket_type, AddressList *list, SocketError *error)
{
    if (span_has_nul(text)) {
        error->message = string_from_chars("The hostname must not contain null bytes");
        return false;
    }
    bool has_brackets = text.length > 1 && text.data[0] == '[';
    Span ending = has_brackets ? SPAN("]:") : SPAN(":");
    const char *end = text.length ? memmem(text.data, text.length - 1, ending.data, ending.length) : NULL;
    if (!end) {
        error->message = string_printf("Failed to parse %saddress \"%.*s\"", has_brackets ? "IPv6 " : "",
                                       (int)text.length, text.data);
        return false;
    }
    Span host = {text.data + has_brackets, (size_t)(end - text.data) - has_brackets};
    return look_up_host(host, (uint16_t)strtol(end + ending.length, NULL, 10), socket_type, list, error);
}

/* A path that starts with a NUL byte is in Linux's abstract namespace. */
static bool resolve_local_address(Span text, AddressList *list, SocketError *error)
{
    PathBuffer buffer;
    if (text.length && text.data[0]) {
        if (!path_is_permitted(text.data)) {
            error->code = EPERM;
            return false;
        }
        text = span_of(system_path(&buffer, text.data));
    }
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    if (text.length >= sizeof(local.sun_path)) {
        text.length = sizeof(local.sun_path) - 1;
        builtin_notice("socket path exceeded the maximum allowed length of %zu bytes and was truncated",
                       text.length);
    }
    memcpy(local.sun_path, text.data, text.length);
    memcpy(&list->items[0].storage, &local, sizeof(local));
    list->items[0].length = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + text.length);
    list->count = 1;
    return true;
}

bool resolve_address(const Transport *transport, Span text, AddressList *list, SocketError *error)
{
    return transport->is_local ? resolve_local_address(text, list, error)
                               : resolve_internet_address(text, transport->socket_type, list, error);
}

String *address_text(SocketAddress *address)
{
    const size_t path_offset = offsetof(struct sockaddr_un, sun_path);
    if (address->length <= path_offset)
        return string_empty();
    if (address->storage.ss_family == AF_UNIX) {
        Span path = {(const char *)&address->storage + path_offset, address->length - path_offset};
        return string_new(path.data[0] ? (Span){path.data, strnlen(path.data, path.length)} : path);
    }
    char host[NI_MAXHOST], port[NI_MAXSERV];
    if (getnameinfo(address_pointer(address), address->length, host, sizeof(host), port, sizeof(port),
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return string_empty();
    return string_printf(address->storage.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}
