/* One request as it came from the web server, and the way back for its response. */
#pragma once

#include "base/text.h"
#include "base/vec.h"
#include "host/kiln.h"

#include <stdio.h>

typedef struct Connection Connection;

typedef struct Exchange {
    uint16_t id; /* zero until the request begins */
    bool keeps_connection;
    bool has_parameters;
    Text encoded_parameters;
    Arena arena;
    VEC(KilnParameter) parameters;
    FILE *body; /* what did not fit in `small_body`; or NULL */
    Text small_body;
    size_t body_length, body_position;

    Connection *connection; /* NULL once the response has ended */
    Text reply;             /* records that are yet to be sent */
    bool is_client_lost;
} Exchange;

/* NULL if there is none. */
const char *exchange_parameter(const Exchange *exchange, const char *name);
/* False if it could not be stored. */
bool exchange_add_to_body(Exchange *exchange, Span bytes);
size_t exchange_read_body(Exchange *exchange, char *bytes, size_t capacity);
/* Leaves it zeroed. */
void exchange_free(Exchange *exchange);
