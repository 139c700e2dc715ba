/* Socket addresses as PHP writes them: tcp://host:80, udp://[::1]:53, unix:///path, udg:///path. */
#pragma once

#include "vm/value/string.h"

#include <sys/socket.h>

typedef struct SocketAddress {
    struct sockaddr_storage storage;
    socklen_t length;
} SocketAddress;

enum { MOST_ADDRESSES = 16 };

/* What a name resolves to, in the order in which to try. */
typedef struct AddressList {
    SocketAddress items[MOST_ADDRESSES];
    uint32_t count;
} AddressList;

/* Why a socket could not be made: the arguments $error_code and $error_message. */
typedef struct SocketError {
    int code;
    String *message; /* NULL for what the code says */
} SocketError;

typedef struct Transport {
    const char *scheme;
    bool is_local;
    int socket_type;
    int tls_versions; /* bits of CryptoMethod, if it starts with a handshake */
} Transport;

/* The first is TCP. */
extern const Transport transports[];
size_t transport_count(void);

static inline struct sockaddr *address_pointer(SocketAddress *address)
{
    return (struct sockaddr *)&address->storage;
}

/* Removes the scheme from `text`; without one the transport is TCP. NULL if it is unknown. */
const Transport *take_transport(Span *text, SocketError *error);
/* `text` is host:port. */
bool resolve_internet_address(Span text, int socket_type, AddressList *list, SocketError *error);
bool resolve_address(const Transport *transport, Span text, AddressList *list, SocketError *error);
/* Empty for an unnamed socket. */
String *address_text(SocketAddress *address);
