/* One request as it came from the client, and the way back for its response, in either protocol. */
#pragma once

#include "base/vec.h"
#include "host/kiln.h"
#include "host/server/io/spool.h"

typedef struct Connection Connection;
typedef struct Exchange Exchange;

/* The statuses that the server gives of its own accord. */
typedef enum Status {
    STATUS_OK = 200,
    STATUS_ACCEPTED = 202,
    STATUS_NO_CONTENT = 204,
    STATUS_PARTIAL_CONTENT = 206,
    STATUS_MOVED = 301,
    STATUS_NOT_MODIFIED = 304,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_METHOD_NOT_ALLOWED = 405,
    STATUS_CONTENT_TOO_LARGE = 413,
    STATUS_URI_TOO_LONG = 414,
    STATUS_BAD_RANGE = 416,
    STATUS_HEADERS_TOO_LARGE = 431,
    STATUS_SERVER_ERROR = 500,
    STATUS_NOT_IMPLEMENTED = 501,
    STATUS_UNAVAILABLE = 503,
    STATUS_VERSION_NOT_SUPPORTED = 505,
} Status;

typedef struct Limits {
    size_t body_bytes;
    size_t backlog_bytes; /* of one response, kept for a client that reads slowly */
    unsigned connections;
    unsigned timeout_seconds;
} Limits;

typedef enum Progress {
    PROGRESS_NEEDS_MORE,
    PROGRESS_COMPLETE, /* the exchange holds a whole request */
    PROGRESS_REFUSED,  /* answer with exchange->status, and close */
    PROGRESS_CLOSE,    /* send the reply, and close */
} Progress;

/* None of these does any I/O. What they have for the client goes to the exchange's `preface` and `reply`. */
typedef struct Protocol {
    /* Takes what it can from the front of *input. */
    Progress (*receive)(Exchange *exchange, Span *input, const Limits *limits);
    void (*add_head)(Exchange *exchange, const KilnHead *head);
    void (*add_output)(Exchange *exchange, Span bytes);
    void (*add_error)(Exchange *exchange, Span bytes); /* NULL if errors go to the server's own log */
    /* Makes what has been added ready to be sent. */
    void (*seal)(Exchange *exchange, bool is_last);
    bool keeps_idle_connections; /* for longer than the timeout */
} Protocol;

struct Exchange {
    const Protocol *protocol;
    void *state; /* the protocol's, in the arena; NULL until the request begins */
    bool keeps_connection;
    Arena arena;
    Text unfinished; /* for the protocol, while the request arrives */
    VEC(KilnParameter) parameters;
    Spool body;

    Connection *connection; /* NULL once the response has ended */
    Text preface, reply;    /* are yet to be sent, in this order */
    const void *context;    /* for the service */
    int status, exit_status;
    bool is_client_lost;
};

/* NULL if there is none. */
const char *exchange_parameter(const Exchange *exchange, const char *name);
/* The name must outlive the exchange. */
void exchange_add_parameter(Exchange *exchange, const char *name, Span value);
Progress exchange_add_to_body(Exchange *exchange, Span bytes, const Limits *limits);
Progress exchange_refuse(Exchange *exchange, Status status);
/* Leaves it ready for the next request in its protocol. */
void exchange_reset(Exchange *exchange);

/* Empty for a status that is not registered. */
const char *reason_phrase(int status);
