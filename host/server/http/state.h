/* What request.c and response.c share. */
#pragma once

#include "host/server/http/http.h"

#include <llhttp.h>

typedef enum Framing {
    FRAMING_UNDECIDED, /* a response that ends before any of it is sent gets a length */
    FRAMING_NO_BODY,
    FRAMING_LENGTH,
    FRAMING_CHUNKS,
    FRAMING_UNTIL_CLOSE,
} Framing;

typedef struct HttpState {
    llhttp_t parser;
    const Limits *limits;
    Progress progress;
    Span target, path;
    size_t framing_bytes; /* since the last byte of the body */
    size_t name_length;   /* of the header in exchange->unfinished, once its value has begun */
    uint32_t header_count;
    bool follows_cr, has_target, has_head, is_head_method, is_version_1_1;

    Framing framing;
    uint64_t length_left;
    bool is_head_sent;
} HttpState;

Progress http_receive(Exchange *exchange, Span *input, const Limits *limits);
