/* From a whole request to its response, in either protocol. */
#pragma once

#include "host/server/exchange.h"

/* A request whose input is the exchange's, and whose output goes to its client. `web` is filled in for it. */
KilnRequest script_request(Exchange *exchange, KilnWeb *web);
void begin_response(Exchange *exchange, const KilnHead *head);
/* To the web server's log, if there is one. */
void report_to_client_log(Exchange *exchange, const char *line);

/* These end the response. */

void respond_with_script(KilnEngine *engine, Exchange *exchange, const char *path);
/* `header` may be NULL. */
void respond_with_status(Exchange *exchange, Status status, const char *header);
void respond_with_bytes(Exchange *exchange, const KilnHead *head, Span body);
