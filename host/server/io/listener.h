#pragma once

#include <stdbool.h>

bool address_is_path(const char *address);
/*
 * A non-blocking socket that listens at HOST:PORT, at a bare PORT on loopback, or at a path, which has a
 * slash in it. Otherwise -1, with the reason in *error.
 */
int listener_open(const char *address, const char **error);

/* In numbers. */
typedef struct Endpoint {
    char host[64], port[8];
} Endpoint;

Endpoint socket_near_end(int socket);
Endpoint socket_far_end(int socket);
