#include "host/server/responder.h"

#include "host/server/server.h"

#include <sys/stat.h>
#include <unistd.h>

/* Output gathers up to this, so that most responses take one system call. */
enum { SEND_THRESHOLD = 64 * 1024 };

static const char *reason_phrase(int status)
{
    switch (status) {
#define REASON(code, phrase) \
    case code: \
        return phrase;
#include "host/server/reasons.def"
#undef REASON
    default: return "";
    }
}

static bool send_if_due(Exchange *exchange)
{
    return exchange->reply.length < SEND_THRESHOLD ? !exchange->is_client_lost : server_send(exchange);
}

static bool write_output(void *data, const char *bytes, size_t length)
{
    Exchange *exchange = data;
    for (size_t done = 0; done < length; done += SEND_THRESHOLD) {
        fastcgi_add_output(exchange, (Span){bytes + done, MIN(length - done, SEND_THRESHOLD)});
        if (!send_if_due(exchange))
            return false;
    }
    return true;
}

static bool write_error(void *data, const char *bytes, size_t length)
{
    Exchange *exchange = data;
    if (!exchange->connection)
        return fwrite(bytes, 1, length, stderr) == length;
    fastcgi_add_error(exchange, (Span){bytes, length});
    return send_if_due(exchange);
}

static void write_head(void *data, const KilnHead *head)
{
    Text text = {0};
    if (head->status != HTTP_OK)
        text_printf(&text, "Status: %d %s\r\n", head->status,
                    head->reason ? head->reason : reason_phrase(head->status));
    for (size_t i = 0; i < head->header_count; i++) {
        text_append(&text, span_of(head->headers[i]));
        text_append(&text, SPAN("\r\n"));
    }
    text_append(&text, SPAN("\r\n"));
    fastcgi_add_output(data, text_span(&text));
    text_free(&text);
}

static size_t read_body(void *data, char *bytes, size_t capacity)
{
    return exchange_read_body(data, bytes, capacity);
}

static void flush(void *data)
{
    server_send(data);
}

static void end_response(void *data)
{
    server_end_response(data, 0);
}

void refuse(Exchange *exchange, HttpStatus status)
{
    const char *headers[] = {"Content-type: text/plain"};
    write_head(exchange, &(KilnHead){status, NULL, headers, COUNT_OF(headers)});
    fastcgi_add_output(exchange, span_of(reason_phrase(status)));
    fastcgi_add_output(exchange, SPAN("\n"));
    server_end_response(exchange, 0);
}

static HttpStatus check_script(const char *path)
{
    struct stat status;
    if (!path || path[0] != '/')
        return HTTP_NOT_FOUND;
    const char *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".php") != 0)
        return HTTP_FORBIDDEN;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return HTTP_NOT_FOUND;
    return access(path, R_OK) == 0 ? HTTP_OK : HTTP_FORBIDDEN;
}

void respond(KilnEngine *engine, Exchange *exchange)
{
    const char *path = exchange_parameter(exchange, "SCRIPT_FILENAME");
    HttpStatus status = check_script(path);
    if (status != HTTP_OK) {
        refuse(exchange, status);
        return;
    }
    KilnWeb web = {
        exchange->parameters.items, exchange->parameters.count, read_body, write_head, flush, end_response};
    KilnRequest job = {
        .path = path,
        .write_output = write_output,
        .write_error = write_error,
        .writer_data = exchange,
        .web = &web,
        .settings = exchange_parameter(exchange, "PHP_VALUE"),
        .locked_settings = exchange_parameter(exchange, "PHP_ADMIN_VALUE"),
    };
    server_end_response(exchange, kiln_run(engine, &job));
}
