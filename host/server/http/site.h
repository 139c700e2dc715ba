/* A site over plain HTTP: static files, scripts and a front controller. */
#pragma once

#include "host/server/exchange.h"
#include "host/server/http/locate.h"

typedef struct Site {
    KilnEngine *engine;
    DocumentRoot root;
    const char *router;   /* if set, a script that sees each request first, and returns false to pass it on */
    const char *software; /* SERVER_SOFTWARE */
    bool logs_requests;   /* to the standard error stream */
} Site;

/* The directory as a DocumentRoot needs it, in malloc memory; NULL, with errno set, if it is none. */
char *site_root_path(const char *directory);
/* A Service's `answer`. */
void answer_site(const void *site, Exchange *exchange);
