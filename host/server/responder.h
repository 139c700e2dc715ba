/* From a whole request to its response, in either protocol. */
#pragma once

#include "host/server/exchange.h"

/* A request whose input is the exchange's, and whose output goes to its client. `web` is filled in for it. */
KilnRequest script_request(Exchange *exchange, KilnWeb *web);
void begin_response(Exchange *exchange, const KilnHead *head);

/* These end the response. */

void respond_with_script(KilnEngine *engine, Exchange *exchange, const char *path);
/* `header` may be NULL. */
void respond_with_status(Exchange *exchange, Status status, const char *header);
void respond_with_bytes(Exchange *exchange, const KilnHead *head, Span body);
/* A Service's `answer` behind a web server: runs the script that SCRIPT_FILENAME names. */
void answer_gateway(const void *engine, Exchange *exchange);
