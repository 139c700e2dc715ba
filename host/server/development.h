/* The server of `kiln -S`. */
#pragma once

#include "host/kiln.h"

typedef struct DevelopmentOptions {
    const char *address;       /* HOST:PORT; port 0 is any free one */
    const char *document_root; /* NULL for the working directory */
    const char *router;        /* or NULL */
    bool is_quiet;             /* logs no requests */
} DevelopmentOptions;

/*
 * Serves until a signal ends the process. Returns, with an exit status, only after it has said why it cannot
 * start. PHP_CLI_SERVER_WORKERS gives the number of threads.
 */
int serve_for_development(KilnEngine *engine, const DevelopmentOptions *options);
