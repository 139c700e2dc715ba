/* The HTTP side of a request. Outside one there are no parameters and no body, and headers go nowhere. */
#pragma once

#include "ext/standard/stream/stream.h"
#include "vm/request/lifecycle.h"

/* Input */

/* A CGI parameter, or NULL. */
const char *web_parameter(const char *name);
const char *web_parameter_or_empty(const char *name);
/* The environment variables, and then the parameters. */
Array *web_environment(void);
/* Parses the query string, the cookies and a posted form. */
void web_read_input(void);
/* As the request brought it, whatever the script has done since; NULL for a name that is none. */
Array *web_superglobal(const String *name);
/* An element of $_SERVER as it is now, borrowed; NULL unless it is a string. */
const String *server_variable(Span name);

/* What is wrong with the body: a warning before the script, and an exception in request_parse_body. */
void body_complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* The body, straight from the host: php://input will not have these bytes. Zero at the end. */
size_t body_consume(char *bytes, size_t capacity);
/* Whether the body is within post_max_size, as far as is known; complains the first time that it is not. */
bool body_is_within_limit(void);
/* php://input */
Stream *body_open_stream(void);

/* Reads a multipart/form-data body. Its files last until the request ends. */
void multipart_parse(const char *content_type, Array **fields, Array **files);
/* A record of each file that it met, as session.upload_progress shows them; borrowed, or NULL. */
const Array *multipart_upload_records(void);

/* Output */

/* As header(); false after a warning. */
bool response_add_header(Span text, bool replace);
/* Those that start so, in any case. */
void response_remove_headers(Span prefix);
void response_send_head(void);
void response_note_fatal_error(bool is_shown);

typedef struct CookieOptions {
    int64_t expires;
    String *path, *domain, *same_site; /* each may be NULL */
    bool is_secure, is_http_only, is_partitioned;
} CookieOptions;

/* Adds a Set-Cookie header. The value is encoded already. */
bool cookie_send(Span name, Span value, const CookieOptions *options);
/* "Thu, 01 Jan 1970 00:00:01 GMT" */
String *http_date(int64_t timestamp);
