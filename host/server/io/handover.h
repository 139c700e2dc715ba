/*
 * The way by which a process that retires passes its idle connections to its successor. If it closed them
 * instead, a request that a client is sending at that moment would be lost.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Every generation of the server inherits both ends. */
typedef struct Handover {
    int sender, receiver;
} Handover;

bool handover_open(Handover *handover);
/* Sends a copy of the descriptor, with the number of the service that it came to. False if there is no room.
 */
bool handover_send(const Handover *handover, int socket, uint8_t service);
/* -1 if none is waiting. */
int handover_receive(const Handover *handover, uint8_t *service);
