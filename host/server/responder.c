#include "host/server/responder.h"

#include "host/server/server.h"

#include <stdio.h>

/* Output gathers up to this, so that most responses take one system call. */
enum { SEND_THRESHOLD = 64 * 1024 };

static bool send_if_due(Exchange *exchange)
{
    return exchange->reply.length < SEND_THRESHOLD ? !exchange->is_client_lost : server_send(exchange);
}

static bool write_output(void *data, const char *bytes, size_t length)
{
    Exchange *exchange = data;
    for (size_t done = 0; exchange->connection && done < length; done += SEND_THRESHOLD) {
        exchange->protocol->add_output(exchange, (Span){bytes + done, MIN(length - done, SEND_THRESHOLD)});
        if (!send_if_due(exchange))
            return false;
    }
    return true;
}

static bool write_error(void *data, const char *bytes, size_t length)
{
    Exchange *exchange = data;
    if (!exchange->connection || !exchange->protocol->add_error)
        return fwrite(bytes, 1, length, stderr) == length;
    /* Nothing is sent before the head, and what would have to wait beyond reason goes to our own log. */
    size_t room = exchange->status ? length : SEND_THRESHOLD - MIN(exchange->reply.length, SEND_THRESHOLD);
    exchange->protocol->add_error(exchange, (Span){bytes, MIN(length, room)});
    if (length > room)
        fwrite(bytes + room, 1, length - room, stderr);
    return !exchange->status || send_if_due(exchange);
}

void report_to_client_log(Exchange *exchange, const char *line)
{
    write_error(exchange, line, strlen(line));
}

void begin_response(Exchange *exchange, const KilnHead *head)
{
    exchange->status = head->status;
    exchange->protocol->add_head(exchange, head);
}

static void write_head(void *data, const KilnHead *head)
{
    Exchange *exchange = data;
    if (exchange->connection)
        begin_response(exchange, head);
}

static size_t read_body(void *data, char *bytes, size_t capacity)
{
    return spool_read(&((Exchange *)data)->body, bytes, capacity);
}

static void flush(void *data)
{
    Exchange *exchange = data;
    if (exchange->connection)
        server_send(exchange);
}

static void end_response(void *data)
{
    server_end_response(data);
}

KilnRequest script_request(Exchange *exchange, KilnWeb *web)
{
    *web = (KilnWeb){
        exchange->parameters.items, exchange->parameters.count, read_body, write_head, flush, end_response};
    return (KilnRequest){
        .write_output = write_output,
        .write_error = write_error,
        .writer_data = exchange,
        .web = web,
        .settings = exchange_parameter(exchange, "PHP_VALUE"),
        .locked_settings = exchange_parameter(exchange, "PHP_ADMIN_VALUE"),
    };
}

void respond_with_script(KilnEngine *engine, Exchange *exchange, const char *path)
{
    KilnWeb web;
    KilnRequest job = script_request(exchange, &web);
    job.path = path;
    exchange->exit_status = kiln_run(engine, &job);
    server_end_response(exchange);
}

void respond_with_bytes(Exchange *exchange, const KilnHead *head, Span body)
{
    begin_response(exchange, head);
    write_output(exchange, body.data, body.length);
    server_end_response(exchange);
}

void respond_with_status(Exchange *exchange, Status status, const char *header)
{
    const char *headers[] = {"Content-type: text/plain", header};
    char body[64];
    snprintf(body, sizeof(body), "%s\n", reason_phrase(status));
    respond_with_bytes(exchange, &(KilnHead){status, NULL, headers, header ? 2 : 1}, span_of(body));
}
