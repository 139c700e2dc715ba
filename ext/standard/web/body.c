/* The request's body. What php://input has read is kept, so that it can be read again. */
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/web/web.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

INI_SETTING(ini_post_max_size, .name = "post_max_size", .default_text = "8M",
            .access = INI_PERDIR | INI_SYSTEM);

enum { KEPT_IN_MEMORY = 2 * 1024 * 1024 };

typedef struct Body {
    int64_t consumed;
    bool is_refused;
} Body;

static RequestState body_state = {.size = sizeof(Body)};

void body_complain(const char *format, ...)
{
    StringBuilder text = {0};
    va_list arguments;
    va_start(arguments, format);
    builder_vprintf(&text, format, arguments);
    va_end(arguments);
    if (!running_function())
        raise_warning("PHP Request Startup: %.*s", SPAN_ARGS(builder_span(&text)));
    else if (!exception_pending())
        throw_error(class_RequestParseBodyException(), "%.*s", SPAN_ARGS(builder_span(&text)));
    builder_discard(&text);
}

size_t body_consume(char *bytes, size_t capacity)
{
    const RequestHost *host = request_host();
    Body *body = request_state(&body_state);
    size_t count = host->web && !body->is_refused ? host->web->read_body(host->data, bytes, capacity) : 0;
    body->consumed += (int64_t)count;
    return count;
}

bool body_is_within_limit(void)
{
    Body *body = request_state(&body_state);
    int64_t declared = strtoll(web_parameter_or_empty("CONTENT_LENGTH"), NULL, 10);
    int64_t length = MAX(declared, body->consumed), limit = ini_int(&ini_post_max_size);
    if (!body->is_refused && limit > 0 && length > limit) {
        body->is_refused = true;
        body_complain("POST Content-Length of %" PRId64 " bytes exceeds the limit of %" PRId64 " bytes",
                      length, limit);
    }
    return !body->is_refused;
}

/* NULL once the request has closed its resources. */
static Stream *kept_body(void)
{
    static RequestState resource_state = {.size = sizeof(Resource *)};
    Resource **resource = request_state(&resource_state);
    if (*resource)
        return (*resource)->kind ? (*resource)->data : NULL;
    Stream *kept = stream_open_memory("w+b", KEPT_IN_MEMORY);
    *resource = use_reserved_id(kept->resource, 0);
    char piece[STREAM_CHUNK_SIZE];
    for (size_t count; (count = body_consume(piece, sizeof(piece)));)
        stream_write(kept, (Span){piece, count});
    return kept;
}

static int64_t *position_of(Stream *stream)
{
    return stream->data;
}

static ssize_t read_input(Stream *stream, char *bytes, size_t count)
{
    Stream *kept = kept_body();
    String *piece =
        kept && stream_seek(kept, *position_of(stream), SEEK_SET) ? stream_read(kept, count) : NULL;
    size_t length = piece ? piece->length : 0;
    if (piece)
        memcpy(bytes, piece->data, length);
    string_release_nullable(piece);
    *position_of(stream) += (int64_t)length;
    stream->is_at_end = !length;
    return (ssize_t)length;
}

static int64_t seek_input(Stream *stream, int64_t offset, int whence)
{
    Stream *kept = kept_body();
    if (!kept || !stream_seek(kept, *position_of(stream), SEEK_SET) || !stream_seek(kept, offset, whence))
        return -1;
    return *position_of(stream) = kept->position;
}

static void close_input(Stream *stream)
{
    heap_free(stream->data, sizeof(int64_t));
}

Stream *body_open_stream(void)
{
    static const StreamOps ops = {"Input", read_input, .seek = seek_input, .close = close_input};
    int64_t *position = heap_alloc(sizeof(int64_t));
    *position = 0;
    return stream_new(&ops, position, "rb");
}
