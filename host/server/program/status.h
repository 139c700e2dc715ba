/* The pages of --status. */
#pragma once

#include "host/server/exchange.h"
#include "host/server/program/supervisor.h"

typedef struct StatusPages {
    KilnEngine *engine;
    const Generation *generation;
    time_t started_at;
} StatusPages;

/* A Service's `answer`. */
void answer_status(const void *pages, Exchange *exchange);
