/* The FastCGI protocol, as a responder that takes one request at a time on a connection. */
#pragma once

#include "host/server/exchange.h"

extern const Protocol fastcgi_protocol;
