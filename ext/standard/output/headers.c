/* The response's headers. They are kept for the script to see; no host sends them yet. */
#include "ext/standard/output/headers.stub.h"
#include "vm/array/array.h"
#include "vm/request/output.h"

#include <ctype.h>
#include <stdlib.h>

enum { HTTP_CREATED = 201, HTTP_FOUND = 302, HTTP_UNAUTHORIZED = 401 };

typedef struct Response {
    Array *lines;
    int64_t status; /* zero until it is set */
} Response;

static void start_response(void *state)
{
    ((Response *)state)->lines = array_empty();
}

static RequestState response_state = {.size = sizeof(Response), .init = start_response};

static bool is_too_late(const char *complaint)
{
    SourceLocation start;
    if (!output_has_started(&start))
        return false;
    if (start.file)
        raise_warning("%s (output started at %s:%u)", complaint, start.file->data, start.line);
    else
        raise_warning("%s", complaint);
    return true;
}

static const char cannot_modify[] = "Cannot modify header information - headers already sent by";

static bool is_named(Span line, Span name)
{
    return line.length > name.length && line.data[name.length] == ':' &&
           span_equal_folded((Span){line.data, name.length}, name);
}

static void remove_named(Response *response, Span name)
{
    Array *kept = array_empty();
    array_each(entry, response->lines) {
        if (!is_named(string_span(entry.slot->string), name))
            array_append(&kept, value_retain(*entry.slot));
    }
    array_release(response->lines);
    response->lines = kept;
}

static bool is_one_line(Span line)
{
    if (memchr(line.data, '\n', line.length) || memchr(line.data, '\r', line.length))
        raise_warning("Header may not contain more than a single header, new line detected");
    else if (memchr(line.data, '\0', line.length))
        raise_warning("Header may not contain NUL bytes");
    else
        return true;
    return false;
}

static void add_line(Response *response, Span line, bool replace)
{
    bool redirects_already = response->status / 100 == 3 || response->status == HTTP_CREATED;
    if (is_named(line, SPAN("Location")) && !redirects_already)
        response->status = HTTP_FOUND;
    if (is_named(line, SPAN("WWW-Authenticate")))
        response->status = HTTP_UNAUTHORIZED;
    const char *colon = memchr(line.data, ':', line.length);
    if (!colon)
        return;
    if (replace)
        remove_named(response, (Span){line.data, (size_t)(colon - line.data)});
    array_append(&response->lines, value_from_span(line));
}

Value php_header(String *header, bool replace, int64_t response_code)
{
    Span line = string_span(header);
    while (line.length && isspace((unsigned char)line.data[line.length - 1]))
        line.length--;
    if (is_too_late(cannot_modify) || !line.length || !is_one_line(line))
        return value_null();
    Response *response = request_state(&response_state);
    if (strncasecmp(line.data, "HTTP/", strlen("HTTP/")) == 0)
        response->status = strtol(line.data + strcspn(line.data, " "), NULL, 10);
    else
        add_line(response, line, replace);
    if (response_code)
        response->status = response_code;
    return value_null();
}

Value php_header_remove(String *name)
{
    if (is_too_late(cannot_modify))
        return value_null();
    Response *response = request_state(&response_state);
    if (!name) {
        array_release(response->lines);
        response->lines = array_empty();
    } else if (memchr(name->data, ':', name->length)) {
        raise_warning("Header to delete may not contain colon.");
    } else {
        remove_named(response, string_span(name));
    }
    return value_null();
}

Value php_headers_sent(Value *filename, Value *line)
{
    SourceLocation start;
    bool are_sent = output_has_started(&start);
    if (line)
        place_assign(line, value_int(start.line));
    if (filename)
        place_assign(filename, value_string(start.file ? start.file : string_empty()));
    return value_bool(are_sent);
}

Value php_headers_list(void)
{
    const Response *response = request_state(&response_state);
    return value_array(array_retain(response->lines));
}

Value php_http_response_code(int64_t response_code)
{
    Response *response = request_state(&response_state);
    int64_t previous = response->status;
    if (!response_code)
        return previous ? value_int(previous) : value_bool(false);
    if (is_too_late("http_response_code(): Cannot set response code - headers already sent"))
        return value_bool(false);
    response->status = response_code;
    return previous ? value_int(previous) : value_bool(true);
}
