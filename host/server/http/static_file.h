#pragma once

#include "host/server/exchange.h"

/* Sends the file, or a range of it, or says that the client's copy is good. Ends the response. */
void respond_with_file(Exchange *exchange, const char *path);
