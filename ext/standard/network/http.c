/* The http wrapper's connections, responses and redirects. */
#include "ext/standard/network/http.h"

#include "base/chars.h"
#include "ext/standard/network/http.stub.h"
#include "ext/standard/network/socket.h"
#include "ext/standard/stream/filters/filter.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/interp/variables.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_REQUEST_LIMIT = 20, LONGEST_LINE = 1 << 20, LONGEST_LOCATION = 8182 };

static void finish_last_headers(void *state)
{
    array_release_nullable(*(Array **)state);
}

static RequestState last_headers_state = {.size = sizeof(Array *), .finish = finish_last_headers};

static void set_last_headers(Array *lines)
{
    Array **last = request_state(&last_headers_state);
    array_release_nullable(*last);
    *last = lines ? array_retain(lines) : NULL;
}

/* The opening of one URL, through all its redirects. */
typedef struct Exchange {
    Opening *opening;
    Resource *context;
    HttpRequest wish;
    Array *lines; /* of all the responses' heads */
    bool has_connected;
    /* Of the latest response. */
    int64_t status, size;
    String *redirect;
    bool is_chunked;
} Exchange;

/* Takes the reason. */
static bool fail(Exchange *exchange, String *reason)
{
    string_release_nullable(exchange->opening->failure);
    exchange->opening->failure = reason;
    return false;
}

/* Takes the location. */
static bool aim_at(HttpRequest *wish, String *location)
{
    string_release_nullable(wish->location);
    wish->location = location;
    if (!url_parse(&wish->url, string_span(location)) || !wish->url.parts[URL_HOST].length)
        return false;
    wish->is_secure = span_equal_folded(wish->url.parts[URL_SCHEME], SPAN("https"));
    return wish->is_secure || span_equal_folded(wish->url.parts[URL_SCHEME], SPAN("http"));
}

/* Takes the text. */
static bool send_text(Stream *stream, String *text)
{
    bool is_sent = stream_write(stream, string_span(text)) == (ssize_t)text->length;
    string_release(text);
    return is_sent;
}

static String *without_ending(String *line)
{
    size_t length = line->length;
    while (length && (char_is_blank(line->data[length - 1]) || line->data[length - 1] == '\r' ||
                      line->data[length - 1] == '\n'))
        length--;
    String *result = string_slice(line, 0, length);
    string_release(line);
    return result;
}

static int64_t status_of(const String *line)
{
    size_t start = strlen("HTTP/1.1 ");
    return line->length > start ? strtol(line->data + start, NULL, 10) : 0;
}

/* NULL at the empty line that ends a head. */
static String *read_header_line(Stream *stream)
{
    String *line = stream_read_line(stream, LONGEST_LINE);
    if (line && !string_is(line, "\n") && !string_is(line, "\r\n"))
        return line;
    string_release_nullable(line);
    return NULL;
}

static void skip_headers(Stream *stream)
{
    for (String *line; (line = read_header_line(stream));)
        string_release(line);
}

static bool open_tunnel(Stream *stream, const HttpRequest *wish, double timeout)
{
    String *line = send_text(stream, http_tunnel_text(wish)) ? read_header_line(stream) : NULL;
    bool is_granted = line && status_of(line) / 100 == 2;
    string_release_nullable(line);
    if (!is_granted)
        return false;
    skip_headers(stream);
    Span host = wish->url.parts[URL_HOST];
    string_release_nullable(socket_of(stream)->host);
    socket_of(stream)->host =
        string_new(host.data[0] == '[' && host.length > 2 ? (Span){host.data + 1, host.length - 2} : host);
    return has_tls() && !socket_of(stream)->tls && !stream_unread_count(stream) &&
           socket_start_tls(stream, socket_tls_method(stream, CRYPTO_ANY_TLS, true), NULL, timeout) ==
               HANDSHAKE_DONE;
}

static Stream *connect_for(Exchange *exchange)
{
    const HttpRequest *wish = &exchange->wish;
    Value proxy = http_option(wish, "proxy"), limit = http_option(wish, "timeout");
    double timeout = limit.type == TYPE_NULL ? default_socket_timeout() : value_to_float(limit);
    bool has_proxy = proxy.type == TYPE_STRING && proxy.string->length;
    String *address = has_proxy ? string_retain(proxy.string)
                                : string_printf("%s://%.*s:%d", wish->is_secure ? "ssl" : "tcp",
                                                SPAN_ARGS(wish->url.parts[URL_HOST]), http_port(wish));
    SocketError error = {0};
    Stream *stream = socket_connect(address, timeout, exchange->context, &error);
    string_release(address);
    if (error.message->length)
        fail(exchange, error.message);
    if (!stream)
        return NULL;
    socket_of(stream)->timeout = timeout;
    stream->line_ending = '\n';
    if (!has_proxy || !wish->is_secure || open_tunnel(stream, wish, timeout))
        return stream;
    fail(exchange, LITERAL("Cannot connect to HTTPS server through proxy"));
    stream_release(stream);
    return NULL;
}

static bool note_header(Exchange *exchange, String *line)
{
    Span text = string_span(line), value;
    const char *colon = memchr(text.data, ':', text.length);
    if (!colon)
        return fail(exchange, LITERAL("HTTP invalid response format (no colon in header line)!"));
    if (strcspn(text.data, " \t") < (size_t)(colon - text.data))
        return fail(exchange, LITERAL("HTTP invalid response format (space in header name)!"));
    if ((value = http_header_value(text, "location")).data) {
        if (value.length > LONGEST_LOCATION)
            return fail(exchange, string_printf("HTTP Location header size is over the limit of %d bytes",
                                                LONGEST_LOCATION));
        string_release_nullable(exchange->redirect);
        exchange->redirect = string_new(value);
    } else if ((value = http_header_value(text, "content-type")).data) {
        context_notify(exchange->context, (Notice){NOTIFY_MIME_TYPE, value.data});
    } else if ((value = http_header_value(text, "content-length")).data) {
        exchange->size = MAX(strtoll(value.data, NULL, 10), 0);
        context_notify(exchange->context, (Notice){NOTIFY_FILE_SIZE, line->data, .total = exchange->size});
    } else if ((value = http_header_value(text, "transfer-encoding")).data &&
               span_equal_folded(value, SPAN("chunked"))) {
        Value decodes = http_option(&exchange->wish, "auto_decode");
        exchange->is_chunked = !(exchange->opening->options & OPEN_FOR_HEADERS) &&
                               (decodes.type == TYPE_NULL || value_to_bool(decodes));
        if (exchange->is_chunked)
            return true;
    }
    array_append(&exchange->lines, value_string(string_retain(line)));
    return true;
}

/* A line that starts with a blank goes on with the one before. */
static bool read_headers(Exchange *exchange, Stream *stream)
{
    String *header = NULL, *line = NULL;
    bool is_valid = true;
    while (is_valid && ((line = read_header_line(stream)) || header)) {
        if (line && char_is_blank(line->data[0])) {
            is_valid = header ||
                       fail(exchange, LITERAL("HTTP invalid response format (folding header at the start)!"));
            Span rest = span_from(string_span(line), strspn(line->data, " \t"));
            header = header ? without_ending(string_append(string_append(header, SPAN(" ")), rest)) : NULL;
            string_release(line);
            continue;
        }
        is_valid = !header || note_header(exchange, header);
        string_release_nullable(header);
        header = line ? without_ending(line) : NULL;
        if (!line)
            break;
    }
    string_release_nullable(header);
    return is_valid;
}

/* With its line ending; past any interim responses. NULL if there is none. */
static String *read_status_line(Stream *stream)
{
    for (;;) {
        String *line = stream_read_line(stream, LONGEST_LINE);
        if (!line || status_of(line) / 100 != 1 || status_of(line) == 101)
            return line;
        string_release(line);
        skip_headers(stream);
    }
}

static bool is_success(int64_t status)
{
    return (status >= 200 && status < 400) || status == 101;
}

static bool ignores_errors(const Exchange *exchange)
{
    return exchange->opening->options & OPEN_FOR_HEADERS ||
           value_to_bool(http_option(&exchange->wish, "ignore_errors"));
}

static bool read_response(Exchange *exchange, Stream *stream)
{
    String *line = read_status_line(stream);
    if (!line)
        return fail(exchange, LITERAL("HTTP request failed!"));
    exchange->status = status_of(line);
    if (!is_success(exchange->status))
        context_notify(exchange->context,
                       (Notice){exchange->status == 403 ? NOTIFY_AUTH_RESULT : NOTIFY_FAILURE, line->data,
                                exchange->status});
    array_append(&exchange->lines, value_string(without_ending(string_retain(line))));
    bool is_good = read_headers(exchange, stream) &&
                   (is_success(exchange->status) || ignores_errors(exchange) ||
                    fail(exchange, string_printf("HTTP request failed! %s", line->data)));
    string_release(line);
    return is_good;
}

/* One request, and the head of its response. */
static Stream *converse(Exchange *exchange)
{
    string_release_nullable(exchange->redirect);
    exchange->redirect = NULL;
    exchange->size = 0;
    exchange->is_chunked = false;
    String *text = http_request_text(&exchange->wish, &exchange->opening->failure);
    Stream *stream = text && !exception_pending() ? connect_for(exchange) : NULL;
    if (!stream) {
        string_release_nullable(text);
        return NULL;
    }
    exchange->has_connected = true;
    stream->pin_count++;
    context_notify(exchange->context, (Notice){NOTIFY_CONNECT});
    send_text(stream, text); /* a server may answer, and close, before it has read everything */
    bool is_good = read_response(exchange, stream) && !exception_pending();
    stream->pin_count--;
    if (is_good)
        return stream;
    stream_release(stream);
    return NULL;
}

static bool should_follow(const Exchange *exchange)
{
    Value follows = http_option(&exchange->wish, "follow_location");
    int64_t status = exchange->status;
    if (!exchange->redirect || !exchange->redirect->length)
        return false;
    return follows.type != TYPE_NULL ? value_to_bool(follows)
                                     : (status >= 300 && status <= 303) || status == 307 || status == 308;
}

static String *resolve_location(const HttpRequest *wish, String *reference)
{
    const char *text = reference->data;
    const Span *parts = wish->url.parts;
    size_t scheme_length = strcspn(text, ":/?#");
    if (scheme_length && text[scheme_length] == ':')
        return string_retain(reference);
    if (strncmp(text, "//", 2) == 0)
        return string_concat_spans(parts[URL_SCHEME], SPAN(":"), string_span(reference));
    Span base = *text == '/' ? SPAN("") : parts[URL_PATH].length ? parts[URL_PATH] : SPAN("/");
    while (base.length && *text != '?' && base.data[base.length - 1] != '/')
        base.length--;
    return string_printf("%.*s://%.*s:%d%.*s%s", SPAN_ARGS(parts[URL_SCHEME]), SPAN_ARGS(parts[URL_HOST]),
                         http_port(wish), SPAN_ARGS(base), text);
}

static bool follow(Exchange *exchange)
{
    HttpRequest *wish = &exchange->wish, before = *wish;
    context_notify(exchange->context, (Notice){NOTIFY_REDIRECTED, exchange->redirect->data});
    string_retain(before.location);
    bool is_valid = aim_at(wish, resolve_location(wish, exchange->redirect)) ||
                    fail(exchange, string_printf("Invalid redirect URL! %s", wish->location->data));
    bool is_upgrade =
        !before.is_secure && wish->is_secure && http_port(&before) == 80 && http_port(wish) == 443;
    wish->has_left_origin |=
        !span_equal_folded(before.url.parts[URL_HOST], wish->url.parts[URL_HOST]) ||
        (!is_upgrade && (http_port(&before) != http_port(wish) || before.is_secure != wish->is_secure));
    wish->has_become_get |= exchange->status != 307 && exchange->status != 308;
    string_release(before.location);
    return is_valid;
}

static Stream *fetch(Exchange *exchange)
{
    Value limit = http_option(&exchange->wish, "max_redirects");
    for (int64_t left = limit.type == TYPE_NULL ? DEFAULT_REQUEST_LIMIT : value_to_int(limit); left > 0;
         left--) {
        Stream *stream = converse(exchange);
        if (!stream || !should_follow(exchange) || (left == 1 && ignores_errors(exchange)))
            return stream;
        stream_release(stream);
        if (!follow(exchange))
            return NULL;
    }
    fail(exchange, LITERAL("Redirection limit reached, aborting"));
    return NULL;
}

static void begin_body(const Exchange *exchange, Stream *stream)
{
    Socket *socket = socket_of(stream);
    stream->wrapper_data = value_array(array_retain(exchange->lines));
    stream->position = 0;
    snprintf(stream->mode, sizeof(stream->mode), "%s", exchange->opening->mode);
    socket->reports_progress = true;
    socket->expected = exchange->size;
    socket->received = (int64_t)stream_unread_count(stream);
    stream->pin_count++;
    context_notify(exchange->context, (Notice){NOTIFY_PROGRESS, .total = socket->expected});
    if (exchange->is_chunked)
        filter_attach_named(stream, LITERAL("dechunk"), true, false);
    if (socket->received)
        context_notify(exchange->context,
                       (Notice){NOTIFY_PROGRESS, .done = socket->received, .total = socket->expected});
    stream->pin_count--;
}

static void publish_headers(Array *lines)
{
    set_last_headers(lines);
    VarTable *variables = caller_variables();
    if (variables)
        place_assign(variables_place(variables, LITERAL("http_response_header")),
                     value_array(array_retain(lines)));
}

static Stream *open_http(const StreamWrapper *self, Opening *opening)
{
    set_last_headers(NULL);
    if (strpbrk(opening->mode, "awx+")) {
        opening->failure = LITERAL("HTTP wrapper does not support writeable connections");
        return NULL;
    }
    Resource *context = resource_retain(context_of_argument(opening->context));
    Exchange exchange = {opening, context, {array_retain(context_options(context, "http"))}, array_empty()};
    Stream *stream = aim_at(&exchange.wish, string_retain(opening->path)) ? fetch(&exchange) : NULL;
    if (stream)
        begin_body(&exchange, stream);
    if (exchange.has_connected)
        publish_headers(exchange.lines);
    array_release(exchange.lines);
    array_release(exchange.wish.options);
    string_release(exchange.wish.location);
    string_release_nullable(exchange.redirect);
    resource_release(context);
    return stream;
}

const StreamWrapper http_wrapper = {.label = "http", .is_url = true, .open = open_http};

Value php_http_get_last_response_headers(void)
{
    Array *const *last = request_state(&last_headers_state);
    return *last ? value_array(array_retain(*last)) : value_null();
}

Value php_http_clear_last_response_headers(void)
{
    set_last_headers(NULL);
    return value_null();
}

/* A name that comes again gets a list. */
static void add_by_name(Array **headers, String *line)
{
    const char *colon = strchr(line->data, ':');
    if (!colon) {
        array_append(headers, value_string(string_retain(line)));
        return;
    }
    Value value = value_from_chars(colon + 1 + strspn(colon + 1, " \t"));
    String *name = string_slice(line, 0, (size_t)(colon - line->data));
    Value *known = array_slot_string(headers, name);
    string_release(name);
    if (known->type == TYPE_STRING)
        *known = value_array(array_new_list(known, 1));
    if (known->type == TYPE_ARRAY)
        array_append(&known->array, value);
    else
        *known = value;
}

Value php_get_headers(String *url, bool associative, Resource *context)
{
    context = context_of_argument(context);
    const StreamWrapper *wrapper = context ? wrapper_for(url, false) : NULL;
    if (wrapper && !wrapper->is_url && url->length)
        builtin_warning("This function may only be used against URLs");
    Stream *stream = context && (!wrapper || wrapper->is_url || !url->length)
                         ? stream_open(url, "r", OPEN_REPORTS_ERRORS | OPEN_FOR_HEADERS, context)
                         : NULL;
    if (!stream)
        return value_bool(false);
    bool has_lines = stream->wrapper_data.type == TYPE_ARRAY;
    Array *headers = array_empty();
    array_each(entry, has_lines ? stream->wrapper_data.array : array_empty()) {
        Value line = entry_value(entry);
        if (line.type == TYPE_STRING && associative)
            add_by_name(&headers, line.string);
        else if (line.type == TYPE_STRING)
            array_append(&headers, value_retain(line));
    }
    stream_release(stream);
    return has_lines ? value_array(headers) : value_bool(false);
}
