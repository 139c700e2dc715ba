/* The response's status and headers, which go to the host before the first byte of output. */
#include "base/chars.h"
#include "base/trim.h"
#include "ext/standard/web/response.stub.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/request/ini.h"
#include "vm/request/name.h"
#include "vm/request/output.h"
#include "vm/request/output_buffer.h"

#include <ctype.h>
#include <stdlib.h>

INI_SETTING(ini_expose_php, .name = "expose_php", .default_text = "1", .access = INI_SYSTEM);

static bool accept_mimetype(const IniValue *value)
{
    return strcspn(value->text->data, "\r\n") == value->text->length;
}

INI_SETTING(ini_default_mimetype, .name = "default_mimetype", .default_text = "text/html",
            .accept = accept_mimetype);

enum {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_FOUND = 302,
    HTTP_NOT_MODIFIED = 304,
    HTTP_UNAUTHORIZED = 401,
    HTTP_SERVER_ERROR = 500,
};

typedef struct Response {
    Array *lines;
    int64_t status; /* outside HTTP, zero until it is set */
    String *reason; /* or NULL */
    Callable before_sending;
    bool has_content_type, is_sent, has_ended;
} Response;

static void start_response(void *state)
{
    Response *response = state;
    response->lines = array_empty();
    if (!request_host()->web)
        return;
    response->status = HTTP_OK;
    if (ini_bool(&ini_expose_php))
        array_append(&response->lines,
                     value_string(string_printf("X-Powered-By: PHP/%s",
                                                constant_peek(SPAN("PHP_VERSION")).string->data)));
}

static RequestState response_state = {.size = sizeof(Response), .init = start_response};

static void set_status(Response *response, int64_t status)
{
    if (status == response->status)
        return;
    response->status = status;
    string_release_nullable(response->reason);
    response->reason = NULL;
}

/* From "404 Not Found". */
static void set_status_text(Response *response, const char *text)
{
    char *rest;
    response->status = strtol(text, &rest, 10);
    rest += strspn(rest, " ");
    string_release_nullable(response->reason);
    response->reason = *rest ? string_from_chars(rest) : NULL;
}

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

void response_remove_headers(Span prefix)
{
    Response *response = request_state(&response_state);
    Array *kept = array_empty();
    array_each(entry, response->lines) {
        const String *line = entry.slot->string;
        if (!span_equal_folded((Span){line->data, MIN(line->length, prefix.length)}, prefix))
            array_append(&kept, value_retain(*entry.slot));
    }
    array_release(response->lines);
    response->lines = kept;
}

static bool is_one_line(Span line)
{
    if (memchr(line.data, '\n', line.length) || memchr(line.data, '\r', line.length))
        raise_warning("Header may not contain more than a single header, new line detected");
    else if (span_has_nul(line))
        raise_warning("Header may not contain NUL bytes");
    else
        return true;
    return false;
}

static bool is_text_without_charset(const char *type)
{
    return strncmp(type, "text/", strlen("text/")) == 0 && !strstr(type, "charset=") &&
           ini_string(&ini_default_charset)->length;
}

static const char *value_of(const String *line)
{
    const char *value = strchr(line->data, ':') + 1;
    return value + strspn(value, " ");
}

static void add_line(Response *response, String *line, bool replace)
{
    bool redirects_already = response->status / 100 == 3 || response->status == HTTP_CREATED;
    if (is_named(string_span(line), SPAN("Location")) && !redirects_already)
        set_status(response, HTTP_FOUND);
    if (is_named(string_span(line), SPAN("WWW-Authenticate")))
        set_status(response, HTTP_UNAUTHORIZED);
    const char *colon = strchr(line->data, ':');
    if (!colon)
        return;
    if (replace)
        response_remove_headers(span_between(line->data, colon + 1));
    bool is_type = is_named(string_span(line), SPAN("Content-Type"));
    response->has_content_type |= is_type;
    array_append(&response->lines,
                 value_string(is_type && is_text_without_charset(value_of(line))
                                  ? string_printf("Content-type: %s;charset=%s", value_of(line),
                                                  ini_string(&ini_default_charset)->data)
                                  : string_retain(line)));
}

bool response_add_header(Span text, bool replace)
{
    text = span_trim_end(text, ASCII_SPACES);
    if (is_too_late(cannot_modify) || !text.length || !is_one_line(text))
        return false;
    Response *response = request_state(&response_state);
    String *line = string_new(text);
    if (strncasecmp(line->data, "HTTP/", strlen("HTTP/")) == 0)
        set_status_text(response, line->data + strcspn(line->data, " "));
    else
        add_line(response, line, replace);
    string_release(line);
    return true;
}

Value php_header(String *header, bool replace, int64_t response_code)
{
    if (response_add_header(string_span(header), replace) && response_code)
        set_status(request_state(&response_state), response_code);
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
        String *prefix = string_concat(name, LITERAL(":"));
        response_remove_headers(string_span(prefix));
        string_release(prefix);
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

Value php_apache_response_headers(void)
{
    const Response *response = request_state(&response_state);
    Array *headers = array_empty();
    array_each(entry, response->lines) {
        const String *line = entry.slot->string;
        Span name = span_trim_end((Span){line->data, strcspn(line->data, ":")}, ASCII_BLANKS);
        array_set_span(&headers, name, value_from_chars(value_of(line)));
    }
    return value_array(headers);
}

Value php_http_response_code(int64_t response_code)
{
    Response *response = request_state(&response_state);
    int64_t previous = response->status;
    if (!response_code)
        return previous ? value_int(previous) : value_bool(false);
    if (is_too_late("http_response_code(): Cannot set response code - headers already sent"))
        return value_bool(false);
    set_status(response, response_code);
    return previous ? value_int(previous) : value_bool(true);
}

Value php_header_register_callback(const Callable *callback)
{
    Response *response = request_state(&response_state);
    Callable old = response->before_sending;
    response->before_sending = callable_copy(callback);
    callable_release(&old);
    return value_bool(true);
}

static void add_default_type(Response *response)
{
    const char *type = ini_string(&ini_default_mimetype)->data;
    if (response->has_content_type || response->status == HTTP_NOT_MODIFIED || !*type)
        return;
    response->has_content_type = true;
    String *line = is_text_without_charset(type) ? string_printf("Content-type: %s; charset=%s", type,
                                                                 ini_string(&ini_default_charset)->data)
                                                 : string_printf("Content-type: %s", type);
    array_append(&response->lines, value_string(line));
}

static void hand_over_head(Response *response)
{
    size_t size = (array_count(response->lines) + 1) * sizeof(char *), count = 0;
    const char **headers = heap_alloc(size);
    array_each(entry, response->lines) {
        if (is_named(string_span(entry.slot->string), SPAN("Status"))) /* CGI's way to give it */
            set_status_text(response, value_of(entry.slot->string));
        else
            headers[count++] = entry.slot->string->data;
    }
    const RequestHost *host = request_host();
    const char *reason = response->reason ? response->reason->data : NULL;
    host->web->write_head(host->data, &(ResponseHead){(int)response->status, reason, headers, count});
    heap_free(headers, size);
}

void response_send_head(void)
{
    bool is_web = request_host()->web;
    Response *response = is_web ? request_state(&response_state) : request_state_if_started(&response_state);
    if (!response)
        return;
    if (is_web)
        add_default_type(response);
    Callable callback = response->before_sending;
    response->before_sending = (Callable){0};
    if (callback.func && !exception_pending())
        value_release(callable_call(&callback, NULL, 0));
    callable_release(&callback);
    if (!is_web || response->is_sent) /* the callback may have printed */
        return;
    response->is_sent = true;
    hand_over_head(response);
    if (strcmp(web_parameter_or_empty("REQUEST_METHOD"), "HEAD") == 0)
        output_discard_rest();
}

void response_note_fatal_error(bool is_shown)
{
    Response *response = request_state(&response_state);
    if (!is_shown && !response->is_sent && response->status == HTTP_OK)
        set_status(response, HTTP_SERVER_ERROR);
}

Value php_flush(void)
{
    const RequestHost *host = request_host();
    if (host->web)
        output_begin();
    output_sync();
    if (host->web && !((Response *)request_state(&response_state))->has_ended)
        host->web->flush(host->data);
    return value_null();
}

Value php_fastcgi_finish_request(void)
{
    const RequestHost *host = request_host();
    Response *response = request_state(&response_state);
    if (!host->web || response->has_ended)
        return value_bool(false);
    response->has_ended = true;
    output_buffers_end_all();
    output_begin();
    output_discard_rest();
    host->web->end_response(host->data);
    return value_bool(true);
}
