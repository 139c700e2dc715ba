/*
 * HTTP/1.0 and 1.1, parsed by llhttp. A request becomes CGI's parameters: REQUEST_METHOD, REQUEST_URI,
 * QUERY_STRING, SERVER_PROTOCOL, the content's type and length, and one for each header.
 */
#pragma once

#include "host/server/exchange.h"

#include <time.h>

extern const Protocol http_protocol;

/* The target's path, as it was written. */
Span http_path(const Exchange *exchange);
/* Says that the body goes out by server_send_file. */
void http_note_body_sent(Exchange *exchange);

typedef struct HttpDate {
    char text[sizeof("Thu, 01 Jan 1970 00:00:00 GMT") + 16];
} HttpDate;

HttpDate http_date_of(time_t time);
