/* The http:// and https:// wrapper. Its stream is the socket itself, left at the start of the body. */
#pragma once

#include "ext/standard/url/url.h"

/* One request. After a redirect it is the next one. */
typedef struct HttpRequest {
    Array *options; /* the context's, for "http" */
    String *location;
    Url url; /* of the location */
    bool is_secure;
    bool has_left_origin; /* so the script's credentials are not for this server */
    bool has_become_get;  /* so its method and content no longer apply */
} HttpRequest;

/* Borrowed; null if it is not set. */
Value http_option(const HttpRequest *wish, const char *name);
int http_port(const HttpRequest *wish);
/* NULL, with an owned reason in *failure, if an option would break out of its place. */
String *http_request_text(const HttpRequest *wish, String **failure);
/* Asks a proxy for a tunnel. */
String *http_tunnel_text(const HttpRequest *wish);
/* The value of the header line if it has that name, whatever the case; otherwise `data` is NULL. */
Span http_header_value(Span line, const char *name);
