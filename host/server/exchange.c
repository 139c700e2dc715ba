#include "host/server/exchange.h"

#include <fcntl.h>
#include <unistd.h>

enum { SMALL_BODY_SIZE = 256 * 1024 };

const char *exchange_parameter(const Exchange *exchange, const char *name)
{
    for (uint32_t i = exchange->parameters.count; i-- > 0;) {
        if (strcmp(exchange->parameters.items[i].name, name) == 0)
            return exchange->parameters.items[i].value;
    }
    return NULL;
}

static FILE *open_nameless_file(void)
{
    const char *directory = getenv("TMPDIR");
    Text path = {0};
    text_printf(&path, "%s/kiln-body-XXXXXX", directory && *directory ? directory : "/tmp");
    int descriptor = mkostemp(path.data, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path.data);
    text_free(&path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

bool exchange_add_to_body(Exchange *exchange, Span bytes)
{
    exchange->body_length += bytes.length;
    if (exchange->body_length <= SMALL_BODY_SIZE) {
        text_append(&exchange->small_body, bytes);
        return true;
    }
    if (!exchange->body)
        exchange->body = open_nameless_file();
    return exchange->body && fwrite(bytes.data, 1, bytes.length, exchange->body) == bytes.length &&
           fflush(exchange->body) == 0;
}

size_t exchange_read_body(Exchange *exchange, char *bytes, size_t capacity)
{
    size_t in_memory = exchange->small_body.length, position = exchange->body_position, count = 0;
    if (position < in_memory) {
        count = MIN(capacity, in_memory - position);
        memcpy(bytes, exchange->small_body.data + position, count);
    } else if (exchange->body) {
        ssize_t result = pread(fileno(exchange->body), bytes, capacity, (off_t)(position - in_memory));
        count = result > 0 ? (size_t)result : 0;
    }
    exchange->body_position += count;
    return count;
}

void exchange_free(Exchange *exchange)
{
    if (exchange->body)
        fclose(exchange->body);
    text_free(&exchange->encoded_parameters);
    text_free(&exchange->small_body);
    text_free(&exchange->reply);
    arena_free(&exchange->arena);
    *exchange = (Exchange){0};
}
