/* From a whole request to its response. Both functions end the response. */
#pragma once

#include "host/server/exchange.h"

typedef enum HttpStatus {
    HTTP_OK = 200,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONTENT_TOO_LARGE = 413,
    HTTP_SERVER_ERROR = 500,
} HttpStatus;

/* Runs the script that SCRIPT_FILENAME names. */
void respond(KilnEngine *engine, Exchange *exchange);
void refuse(Exchange *exchange, HttpStatus status);
