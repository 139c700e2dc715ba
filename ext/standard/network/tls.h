/* What sockets need of TLS. ext/openssl provides it, if it is built. */
#pragma once

#include "vm/value/resource.h"
#include "vm/value/string.h"

/* The bits of STREAM_CRYPTO_METHOD_*. */
typedef enum CryptoMethod {
    CRYPTO_CLIENT = 1,
    CRYPTO_TLS_1_0 = 8,
    CRYPTO_TLS_1_1 = 16,
    CRYPTO_TLS_1_2 = 32,
    CRYPTO_TLS_1_3 = 64,
    CRYPTO_ANY_TLS = 120,
} CryptoMethod;

typedef struct TlsSession TlsSession;

typedef struct TlsRequest {
    int descriptor;
    int64_t method;
    Resource *context;
    const String *host;        /* that was connected to, or NULL */
    const TlsSession *resumed; /* or NULL */
} TlsRequest;

typedef struct TlsStep {
    int count;    /* positive if it went well, zero at the end, otherwise negative */
    short awaits; /* unless it failed, the events of poll after which to try again */
} TlsStep;

/* None of these blocks. They warn about their failures. */
typedef struct TlsProvider {
    /* Even after a failure, *session may be there to end. */
    bool (*start)(TlsSession **session, const TlsRequest *wish);
    TlsStep (*shake_hands)(TlsSession *session, Resource *context);
    TlsStep (*read)(TlsSession *session, char *bytes, size_t count, bool peeks);
    TlsStep (*write)(TlsSession *session, Span bytes);
    /* Whether it holds decrypted bytes, of which poll knows nothing. */
    bool (*has_pending)(const TlsSession *session);
    Array *(*describe)(const TlsSession *session);
    /* Needs no request. */
    void (*end)(TlsSession *session);
} TlsProvider;

extern const TlsProvider tls_provider __attribute__((weak));

static inline bool has_tls(void)
{
    return &tls_provider != NULL;
}
