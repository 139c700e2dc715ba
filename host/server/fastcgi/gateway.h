/* Behind a web server: finding the script that SCRIPT_FILENAME names, as PHP-FPM does. */
#pragma once

#include "host/server/exchange.h"

typedef struct Gateway {
    KilnEngine *engine;
    const char *extensions; /* security.limit_extensions */
    bool splits_path;       /* cgi.fix_pathinfo */
} Gateway;

Gateway gateway_for(KilnEngine *engine);
/* A Service's `answer`. */
void answer_gateway(const void *gateway, Exchange *exchange);
