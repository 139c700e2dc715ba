/*
 * Reading a request with llhttp, in its strict mode. That refuses two things which PHP and nginx accept, and
 * which cannot change where a request ends: bytes past ASCII in the target, and lines of the head that end in
 * a bare LF. So the head goes to the parser in pieces, without the former and with the CR put in.
 */
#include "base/chars.h"
#include "base/trim.h"
#include "host/server/http/state.h"

#include <stdio.h>

enum { MAX_TARGET_BYTES = 16 * 1024, MAX_HEAD_BYTES = 80 * 1024, MAX_HEADERS = 200, STOP_PARSING = -1 };

static HttpState *state_of(const Exchange *exchange)
{
    return exchange->state;
}

Span http_path(const Exchange *exchange)
{
    return state_of(exchange)->path;
}

static int refuse(Exchange *exchange, Status status)
{
    state_of(exchange)->progress = exchange_refuse(exchange, status);
    return STOP_PARSING;
}

/* The request line */

static int on_target(llhttp_t *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    if (exchange->unfinished.length + length > MAX_TARGET_BYTES)
        return refuse(exchange, STATUS_URI_TOO_LONG);
    text_append(&exchange->unfinished, (Span){bytes, length});
    return 0;
}

/* Without the scheme and host of the form that a proxy is sent. */
static const char *local_part(const char *target)
{
    const char *host = *target == '/' ? NULL : strstr(target, "://");
    return host ? host + 3 + strcspn(host + 3, "/?#") : target;
}

static int on_target_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    state->has_target = true;
    state->is_head_method = parser->method == HTTP_HEAD;
    state->target =
        span_of(local_part(arena_copy_span(&exchange->arena, text_span(&exchange->unfinished)).data));
    state->path = (Span){state->target.data, strcspn(state->target.data, "?#")};
    exchange->unfinished.length = 0;
    return 0;
}

static int on_version_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    state->is_version_1_1 = parser->http_minor > 0;
    const char *rest = span_end(state->path);
    Span query = *rest == '?' ? (Span){rest + 1, strcspn(rest + 1, "#")} : SPAN("");
    exchange_add_parameter(exchange, "SERVER_PROTOCOL",
                           state->is_version_1_1 ? SPAN("HTTP/1.1") : SPAN("HTTP/1.0"));
    exchange_add_parameter(exchange, "REQUEST_METHOD", span_of(llhttp_method_name(parser->method)));
    exchange_add_parameter(exchange, "REQUEST_URI", state->path.length ? state->target : SPAN("/"));
    exchange_add_parameter(exchange, "QUERY_STRING", query);
    return 0;
}

/* Headers */

/* From User-Agent to HTTP_USER_AGENT. NULL for a name, such as User_Agent, that could pass for another. */
static const char *parameter_name_of(Arena *arena, Span header)
{
    char *name = arena_alloc(arena, sizeof("HTTP_") + header.length), *next = stpcpy(name, "HTTP_");
    for (size_t i = 0; i < header.length; i++) {
        char c = ascii_upper(header.data[i]);
        if (!char_is_alnum(c) && c != '-')
            return NULL;
        *next++ = (char)(c == '-' ? '_' : c);
    }
    return name;
}

static void join_values(Arena *arena, KilnParameter *parameter, Span more)
{
    const char *separator = strcmp(parameter->name, "HTTP_COOKIE") == 0 ? "; " : ", ";
    char *joined = arena_alloc(arena, strlen(parameter->value) + strlen(separator) + more.length + 1);
    memcpy(stpcpy(stpcpy(joined, parameter->value), separator), more.data, more.length);
    parameter->value = joined;
}

/* For a name and for a value. The fields that may trail a chunked body are dropped. */
static int on_header_text(llhttp_t *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    if (!state_of(exchange)->has_head)
        text_append(&exchange->unfinished, (Span){bytes, length});
    return 0;
}

static int on_header_name_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    state_of(exchange)->name_length = exchange->unfinished.length;
    return 0;
}

static int on_header_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    if (state->has_head)
        return 0;
    Span line = text_span(&exchange->unfinished);
    Span value = span_trim(span_from(line, state->name_length), ASCII_BLANKS);
    const char *name = parameter_name_of(&exchange->arena, (Span){line.data, state->name_length});
    exchange->unfinished.length = 0;
    if (++state->header_count > MAX_HEADERS)
        return refuse(exchange, STATUS_HEADERS_TOO_LARGE);
    if (!name)
        return 0;
    vec_each(earlier, &exchange->parameters) {
        if (strcmp(earlier->name, name) != 0)
            continue;
        join_values(&exchange->arena, earlier, value);
        return strcmp(name, "HTTP_HOST") == 0 ? refuse(exchange, STATUS_BAD_REQUEST) : 0;
    }
    exchange_add_parameter(exchange, name, value);
    return 0;
}

static bool header_is(const Exchange *exchange, const char *name, Span value)
{
    const char *given = exchange_parameter(exchange, name);
    return given && span_equal_folded(span_of(given), value);
}

static int on_head_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    state->has_head = true;
    if (parser->http_major != 1)
        return refuse(exchange, STATUS_VERSION_NOT_SUPPORTED);
    if (parser->method == HTTP_CONNECT)
        return refuse(exchange, STATUS_NOT_IMPLEMENTED);
    if (state->is_version_1_1 && !exchange_parameter(exchange, "HTTP_HOST"))
        return refuse(exchange, STATUS_BAD_REQUEST);
    if (exchange_parameter(exchange, "HTTP_TRANSFER_ENCODING") &&
        !(header_is(exchange, "HTTP_TRANSFER_ENCODING", SPAN("chunked")) && state->is_version_1_1))
        return refuse(exchange, STATUS_NOT_IMPLEMENTED);
    if (parser->flags & F_CONTENT_LENGTH && parser->content_length > state->limits->body_bytes)
        return refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    if (state->is_version_1_1 && header_is(exchange, "HTTP_EXPECT", SPAN("100-continue")))
        text_append(&exchange->reply, SPAN("HTTP/1.1 100 Continue\r\n\r\n"));
    return 0;
}

/* The body */

static int on_body(llhttp_t *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    state->progress = exchange_add_to_body(exchange, (Span){bytes, length}, state->limits);
    return state->progress == PROGRESS_NEEDS_MORE ? 0 : STOP_PARSING;
}

static int on_end(llhttp_t *parser)
{
    Exchange *exchange = parser->data;
    const char *type = exchange_parameter(exchange, "HTTP_CONTENT_TYPE");
    if (type)
        exchange_add_parameter(exchange, "CONTENT_TYPE", span_of(type));
    if (parser->flags & (F_CONTENT_LENGTH | F_CHUNKED)) {
        char digits[24];
        snprintf(digits, sizeof(digits), "%zu", spool_size(&exchange->body));
        exchange_add_parameter(exchange, "CONTENT_LENGTH", span_of(digits));
    }
    exchange->keeps_connection = llhttp_should_keep_alive(parser);
    state_of(exchange)->progress = PROGRESS_COMPLETE;
    return HPE_PAUSED; /* what follows is the next request's */
}

/* Feeding the parser. These give the count of bytes that they have used. */

static size_t parse(Exchange *exchange, Span bytes)
{
    HttpState *state = state_of(exchange);
    llhttp_errno_t error = llhttp_execute(&state->parser, bytes.data, bytes.length);
    if (state->progress == PROGRESS_COMPLETE)
        return (size_t)(llhttp_get_error_pos(&state->parser) - bytes.data);
    if (error != HPE_OK && state->progress == PROGRESS_NEEDS_MORE)
        refuse(exchange, STATUS_BAD_REQUEST);
    return bytes.length;
}

static size_t parse_piece_of_head(Exchange *exchange, Span input)
{
    HttpState *state = state_of(exchange);
    size_t length = 1;
    if (input.data[0] == '\n') {
        parse(exchange, state->follows_cr ? SPAN("\n") : SPAN("\r\n"));
    } else if (input.data[0] & 0x80 && !state->has_target && exchange->unfinished.length) {
        on_target(&state->parser, input.data, 1);
    } else {
        while (length < input.length && input.data[length] != '\n' && !(input.data[length] & 0x80))
            length++;
        parse(exchange, (Span){input.data, length});
    }
    state->follows_cr = input.data[length - 1] == '\r';
    return length;
}

/* The limit on the head also holds for trailers, and for what lies between two chunks. */
static size_t parse_piece(Exchange *exchange, Span input)
{
    HttpState *state = state_of(exchange);
    size_t body_size = spool_size(&exchange->body);
    size_t used = (state->has_head ? parse : parse_piece_of_head)(exchange, input);
    state->framing_bytes = spool_size(&exchange->body) == body_size ? state->framing_bytes + used : 0;
    if (state->framing_bytes > MAX_HEAD_BYTES && state->progress == PROGRESS_NEEDS_MORE)
        refuse(exchange, STATUS_HEADERS_TOO_LARGE);
    return used;
}

Progress http_receive(Exchange *exchange, Span *input, const Limits *limits)
{
    static const llhttp_settings_t callbacks = {
        .on_url = on_target,
        .on_url_complete = on_target_end,
        .on_version_complete = on_version_end,
        .on_header_field = on_header_text,
        .on_header_field_complete = on_header_name_end,
        .on_header_value = on_header_text,
        .on_header_value_complete = on_header_end,
        .on_headers_complete = on_head_end,
        .on_body = on_body,
        .on_message_complete = on_end,
    };
    if (!input->length)
        return PROGRESS_NEEDS_MORE;
    if (!exchange->state) {
        exchange->state = arena_new(&exchange->arena, HttpState);
        llhttp_init(&state_of(exchange)->parser, HTTP_REQUEST, &callbacks);
    }
    HttpState *state = state_of(exchange);
    state->parser.data = exchange;
    state->limits = limits;
    while (input->length && state->progress == PROGRESS_NEEDS_MORE)
        *input = span_from(*input, parse_piece(exchange, *input));
    if (state->progress != PROGRESS_NEEDS_MORE)
        exchange->reply.length = 0; /* it is too late to tell the client to continue */
    return state->progress;
}
