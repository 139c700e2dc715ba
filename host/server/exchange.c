#include "host/server/exchange.h"

const char *exchange_parameter(const Exchange *exchange, const char *name)
{
    for (uint32_t i = exchange->parameters.count; i-- > 0;) {
        const KilnParameter *parameter = &exchange->parameters.items[i];
        if (parameter->name[0] == name[0] && strcmp(parameter->name, name) == 0)
            return parameter->value;
    }
    return NULL;
}

void exchange_add_parameter(Exchange *exchange, const char *name, Span value)
{
    vec_push(&exchange->arena, &exchange->parameters,
             (KilnParameter){name, arena_copy_span(&exchange->arena, value).data});
}

Progress exchange_refuse(Exchange *exchange, Status status)
{
    exchange->status = status;
    exchange->keeps_connection = false;
    return PROGRESS_REFUSED;
}

Progress exchange_add_to_body(Exchange *exchange, Span bytes, const Limits *limits)
{
    if (spool_size(&exchange->body) + bytes.length > limits->body_bytes)
        return exchange_refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    return spool_append(&exchange->body, bytes) ? PROGRESS_NEEDS_MORE
                                                : exchange_refuse(exchange, STATUS_SERVER_ERROR);
}

void exchange_reset(Exchange *exchange)
{
    spool_free(&exchange->body);
    text_free(&exchange->unfinished);
    text_free(&exchange->preface);
    text_free(&exchange->reply);
    arena_free(&exchange->arena);
    *exchange = (Exchange){exchange->protocol};
}

const char *reason_phrase(int status)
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
