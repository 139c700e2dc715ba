#include "base/chars.h"
#include "base/trim.h"
#include "host/server/http/state.h"

#include <stdio.h>

enum { MAX_TARGET_BYTES = 16 * 1024, MAX_HEADERS = 200, STOP_PARSING = -1 };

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

static int on_target(http_parser *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    if (exchange->unfinished.length + length > MAX_TARGET_BYTES)
        return refuse(exchange, STATUS_URI_TOO_LONG);
    text_append(&exchange->unfinished, (Span){bytes, length});
    return 0;
}

static Span part_of(Span target, const struct http_parser_url *parts, enum http_parser_url_fields field)
{
    if (!(parts->field_set & 1 << field))
        return SPAN("");
    return (Span){target.data + parts->field_data[field].off, parts->field_data[field].len};
}

static int finish_request_line(Exchange *exchange)
{
    HttpState *state = state_of(exchange);
    const http_parser *parser = &state->parser;
    state->has_target = true;
    state->is_head_method = parser->method == HTTP_HEAD;
    state->is_version_1_1 = parser->http_minor > 0;
    if (parser->http_major != 1)
        return refuse(exchange, STATUS_VERSION_NOT_SUPPORTED);
    if (parser->method == HTTP_CONNECT)
        return refuse(exchange, STATUS_NOT_IMPLEMENTED);
    Span target = arena_copy_span(&exchange->arena, text_span(&exchange->unfinished));
    exchange->unfinished.length = 0;
    struct http_parser_url parts;
    http_parser_url_init(&parts);
    if (http_parser_parse_url(target.data, target.length, false, &parts) != 0)
        return refuse(exchange, STATUS_BAD_REQUEST);
    state->path = part_of(target, &parts, UF_PATH);
    Span query = part_of(target, &parts, UF_QUERY);
    if (parts.field_set & 1 << UF_HOST) { /* the form that a proxy is sent */
        const char *rest = strpbrk(part_of(target, &parts, UF_HOST).data, "/?#");
        target = rest && *rest == '/' ? span_of(rest) : SPAN("/");
    }
    exchange_add_parameter(exchange, "SERVER_PROTOCOL",
                           state->is_version_1_1 ? SPAN("HTTP/1.1") : SPAN("HTTP/1.0"));
    exchange_add_parameter(exchange, "REQUEST_METHOD", span_of(http_method_str(parser->method)));
    exchange_add_parameter(exchange, "REQUEST_URI", target);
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

static int finish_header(Exchange *exchange)
{
    HttpState *state = state_of(exchange);
    Span line = text_span(&exchange->unfinished);
    Span value = span_trim(span_from(line, state->name_length), ASCII_BLANKS);
    const char *name = parameter_name_of(&exchange->arena, (Span){line.data, state->name_length});
    exchange->unfinished.length = 0;
    state->is_in_value = false;
    if (++state->header_count > MAX_HEADERS)
        return refuse(exchange, STATUS_HEADERS_TOO_LARGE);
    if (!name) /* the parser lets a space pass, which RFC 9112 does not */
        return memchr(line.data, ' ', state->name_length) ? refuse(exchange, STATUS_BAD_REQUEST) : 0;
    vec_each(earlier, &exchange->parameters) {
        if (strcmp(earlier->name, name) != 0)
            continue;
        join_values(&exchange->arena, earlier, value);
        return strcmp(name, "HTTP_HOST") == 0 ? refuse(exchange, STATUS_BAD_REQUEST) : 0;
    }
    exchange_add_parameter(exchange, name, value);
    return 0;
}

static int finish_line(Exchange *exchange)
{
    const HttpState *state = state_of(exchange);
    return !state->has_target   ? finish_request_line(exchange)
           : state->is_in_value ? finish_header(exchange)
                                : 0;
}

/* The fields that may trail a chunked body are dropped. */
static int on_header_name(http_parser *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    if (state_of(exchange)->has_head)
        return 0;
    if (finish_line(exchange) != 0)
        return STOP_PARSING;
    text_append(&exchange->unfinished, (Span){bytes, length});
    return 0;
}

static int on_header_value(http_parser *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    if (state->has_head)
        return 0;
    if (!state->is_in_value)
        state->name_length = exchange->unfinished.length;
    state->is_in_value = true;
    text_append(&exchange->unfinished, (Span){bytes, length});
    return 0;
}

static bool header_is(const Exchange *exchange, const char *name, Span value)
{
    const char *given = exchange_parameter(exchange, name);
    return given && span_equal_folded(span_of(given), value);
}

static int on_head_end(http_parser *parser)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    if (finish_line(exchange) != 0)
        return STOP_PARSING;
    state->has_head = true;
    if (state->is_version_1_1 && !exchange_parameter(exchange, "HTTP_HOST"))
        return refuse(exchange, STATUS_BAD_REQUEST);
    if (exchange_parameter(exchange, "HTTP_TRANSFER_ENCODING") &&
        !(header_is(exchange, "HTTP_TRANSFER_ENCODING", SPAN("chunked")) && state->is_version_1_1))
        return refuse(exchange, STATUS_NOT_IMPLEMENTED);
    if (parser->flags & F_CONTENTLENGTH && parser->content_length > state->limits->body_bytes)
        return refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    if (state->is_version_1_1 && header_is(exchange, "HTTP_EXPECT", SPAN("100-continue")))
        text_append(&exchange->reply, SPAN("HTTP/1.1 100 Continue\r\n\r\n"));
    return 0;
}

/* The body */

static int on_body(http_parser *parser, const char *bytes, size_t length)
{
    Exchange *exchange = parser->data;
    HttpState *state = state_of(exchange);
    state->progress = exchange_add_to_body(exchange, (Span){bytes, length}, state->limits);
    return state->progress == PROGRESS_NEEDS_MORE ? 0 : STOP_PARSING;
}

static int on_end(http_parser *parser)
{
    Exchange *exchange = parser->data;
    const char *type = exchange_parameter(exchange, "HTTP_CONTENT_TYPE");
    if (type)
        exchange_add_parameter(exchange, "CONTENT_TYPE", span_of(type));
    if (parser->flags & (F_CONTENTLENGTH | F_CHUNKED)) {
        char digits[24];
        snprintf(digits, sizeof(digits), "%zu", spool_size(&exchange->body));
        exchange_add_parameter(exchange, "CONTENT_LENGTH", span_of(digits));
    }
    exchange->keeps_connection = http_should_keep_alive(parser);
    state_of(exchange)->progress = PROGRESS_COMPLETE;
    http_parser_pause(parser, true); /* what follows is the next request's */
    return 0;
}

Progress http_receive(Exchange *exchange, Span *input, const Limits *limits)
{
    static const http_parser_settings callbacks = {
        .on_url = on_target,
        .on_header_field = on_header_name,
        .on_header_value = on_header_value,
        .on_headers_complete = on_head_end,
        .on_body = on_body,
        .on_message_complete = on_end,
    };
    if (!input->length) /* which the parser would take for the end */
        return PROGRESS_NEEDS_MORE;
    if (!exchange->state) {
        exchange->state = arena_new(&exchange->arena, HttpState);
        http_parser_init(&state_of(exchange)->parser, HTTP_REQUEST);
    }
    HttpState *state = state_of(exchange);
    state->parser.data = exchange;
    state->limits = limits;
    *input = span_from(*input, http_parser_execute(&state->parser, &callbacks, input->data, input->length));
    enum http_errno error = HTTP_PARSER_ERRNO(&state->parser);
    if (state->progress == PROGRESS_NEEDS_MORE && error != HPE_OK)
        refuse(exchange, error == HPE_HEADER_OVERFLOW ? STATUS_HEADERS_TOO_LARGE : STATUS_BAD_REQUEST);
    if (state->progress != PROGRESS_NEEDS_MORE)
        exchange->reply.length = 0; /* it is too late to tell the client to continue */
    return state->progress;
}
