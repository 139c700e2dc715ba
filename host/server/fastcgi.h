/* The FastCGI protocol, as a responder that takes one request at a time on a connection. Does no I/O. */
#pragma once

#include "host/server/exchange.h"

enum { FASTCGI_MAX_PARAMETER_BYTES = 256 * 1024 };

typedef struct FastcgiLimits {
    size_t body_bytes;
    unsigned connections;
} FastcgiLimits;

typedef enum Progress {
    PROGRESS_NEEDS_MORE,
    PROGRESS_COMPLETE,  /* the exchange holds a whole request */
    PROGRESS_CLOSE,     /* send the reply, and close */
    PROGRESS_MALFORMED, /* likewise */
    PROGRESS_TOO_LARGE, /* the request has begun, and is to be refused */
    PROGRESS_NO_ROOM,   /* likewise: its body could not be stored */
} Progress;

/* Takes whole records from the front of *input. The answers that it gives itself go to exchange->reply. */
Progress fastcgi_receive(Exchange *exchange, Span *input, FastcgiLimits limits);

/* These add records to exchange->reply. */
void fastcgi_add_output(Exchange *exchange, Span bytes);
void fastcgi_add_error(Exchange *exchange, Span bytes);
void fastcgi_add_end(Exchange *exchange, int exit_status);
