#include "host/server/fastcgi/fastcgi.h"

#include <stdio.h>

enum { VERSION = 1, HEADER_SIZE = 8, MAX_CONTENT = UINT16_MAX, ROLE_RESPONDER = 1, FLAG_KEEP_CONNECTION = 1 };
enum { MAX_PARAMETER_BYTES = 256 * 1024 };

typedef enum RecordType {
    BEGIN_REQUEST = 1,
    ABORT_REQUEST,
    END_REQUEST,
    PARAMS,
    STDIN,
    STDOUT,
    STDERR,
    DATA,
    GET_VALUES,
    GET_VALUES_RESULT,
    UNKNOWN_TYPE,
} RecordType;

typedef enum Ending { REQUEST_COMPLETE, CANNOT_MULTIPLEX, OVERLOADED, UNKNOWN_ROLE } Ending;

typedef struct Record {
    RecordType type;
    uint16_t id;
    Span content;
} Record;

typedef struct FastcgiState {
    uint16_t id;
    bool has_parameters;
} FastcgiState;

/* Zero until a request begins. */
static uint16_t id_of(const Exchange *exchange)
{
    return exchange->state ? ((const FastcgiState *)exchange->state)->id : 0;
}

static Span take(Span *input, size_t count)
{
    Span front = {input->data, count};
    *input = (Span){input->data + count, input->length - count};
    return front;
}

static uint32_t big_endian(const char *bytes, size_t count)
{
    uint32_t number = 0;
    for (size_t i = 0; i < count; i++)
        number = number << 8 | (unsigned char)bytes[i];
    return number;
}

/* Writing */

static void add_record(Text *reply, Record record)
{
    size_t length = record.content.length;
    uint8_t header[HEADER_SIZE] = {VERSION,          record.type, record.id >> 8,
                                   record.id & 0xFF, length >> 8, length & 0xFF};
    text_append(reply, (Span){(const char *)header, sizeof(header)});
    text_append(reply, record.content);
}

static void add_stream(Text *text, uint16_t id, RecordType type, Span bytes)
{
    while (bytes.length)
        add_record(text, (Record){type, id, take(&bytes, MIN(bytes.length, MAX_CONTENT))});
}

static void add_ending(Text *reply, uint16_t id, uint8_t exit_status, Ending ending)
{
    char content[8] = {[3] = (char)exit_status, [4] = (char)ending};
    add_record(reply, (Record){END_REQUEST, id, {content, sizeof(content)}});
}

static void add_output(Exchange *exchange, Span bytes)
{
    add_stream(&exchange->reply, id_of(exchange), STDOUT, bytes);
}

static void add_error(Exchange *exchange, Span bytes)
{
    add_stream(&exchange->reply, id_of(exchange), STDERR, bytes);
}

/* It overtakes the errors so far: nginx gives up on a head that is not within its first buffer. */
static void add_head(Exchange *exchange, const KilnHead *head)
{
    Text *text = &exchange->unfinished;
    text->length = 0;
    if (head->status != STATUS_OK)
        text_printf(text, "Status: %d %s\r\n", head->status,
                    head->reason ? head->reason : reason_phrase(head->status));
    for (size_t i = 0; i < head->header_count; i++) {
        text_append(text, span_of(head->headers[i]));
        text_append(text, SPAN("\r\n"));
    }
    text_append(text, SPAN("\r\n"));
    add_stream(&exchange->preface, id_of(exchange), STDOUT, text_span(text));
}

static void seal(Exchange *exchange, bool is_last)
{
    if (!is_last)
        return;
    add_record(&exchange->reply, (Record){STDOUT, id_of(exchange), SPAN("")});
    add_ending(&exchange->reply, id_of(exchange), (uint8_t)exchange->exit_status, REQUEST_COMPLETE);
}

/* Reading */

static Progress reject_malformed(void)
{
    fputs("kiln-server: closed a connection that did not speak FastCGI\n", stderr);
    return PROGRESS_CLOSE;
}

static bool take_length(Span *input, size_t *length)
{
    size_t size = input->length && input->data[0] & 0x80 ? 4 : 1;
    if (input->length < size)
        return false;
    *length = big_endian(take(input, size).data, size) & INT32_MAX;
    return true;
}

static bool take_pair(Span *input, Span *name, Span *value)
{
    size_t name_length, value_length;
    if (!take_length(input, &name_length) || !take_length(input, &value_length) ||
        name_length + value_length > input->length)
        return false;
    *name = take(input, name_length);
    *value = take(input, value_length);
    return true;
}

static void answer_values(Text *reply, Span names, const Limits *limits)
{
    const struct {
        Span name;
        unsigned value;
    } known[] = {{SPAN("FCGI_MAX_CONNS"), limits->connections},
                 {SPAN("FCGI_MAX_REQS"), limits->connections},
                 {SPAN("FCGI_MPXS_CONNS"), 0}};
    Text answer = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        bool is_asked = false;
        for (Span rest = names, name, value; take_pair(&rest, &name, &value);)
            is_asked |= span_equal(name, known[i].name);
        char digits[16];
        int length = snprintf(digits, sizeof(digits), "%u", known[i].value);
        if (is_asked)
            text_printf(&answer, "%c%c%s%s", (int)known[i].name.length, length, known[i].name.data, digits);
    }
    add_record(reply, (Record){GET_VALUES_RESULT, 0, text_span(&answer)});
    text_free(&answer);
}

static void answer_management(Text *reply, Record record, const Limits *limits)
{
    char unknown[8] = {(char)record.type};
    if (record.type == GET_VALUES)
        answer_values(reply, record.content, limits);
    else
        add_record(reply, (Record){UNKNOWN_TYPE, 0, {unknown, sizeof(unknown)}});
}

static Progress begin_request(Exchange *exchange, Record record)
{
    if (record.content.length != 8 || record.id == id_of(exchange))
        return reject_malformed();
    bool keeps_connection = record.content.data[2] & FLAG_KEEP_CONNECTION;
    if (id_of(exchange)) {
        add_ending(&exchange->reply, record.id, 0, CANNOT_MULTIPLEX);
    } else if (big_endian(record.content.data, 2) != ROLE_RESPONDER) {
        add_ending(&exchange->reply, record.id, 0, UNKNOWN_ROLE);
        return keeps_connection ? PROGRESS_NEEDS_MORE : PROGRESS_CLOSE;
    } else {
        exchange->state = arena_copy(&exchange->arena, &(FastcgiState){record.id}, sizeof(FastcgiState));
        exchange->keeps_connection = keeps_connection;
    }
    return PROGRESS_NEEDS_MORE;
}

static Progress abort_request(Exchange *exchange)
{
    add_ending(&exchange->reply, id_of(exchange), 0, REQUEST_COMPLETE);
    Text reply = exchange->reply;
    bool keeps_connection = exchange->keeps_connection;
    exchange->reply = (Text){0};
    exchange_reset(exchange);
    exchange->reply = reply;
    return keeps_connection ? PROGRESS_NEEDS_MORE : PROGRESS_CLOSE;
}

static Progress decode_parameters(Exchange *exchange)
{
    for (Span rest = text_span(&exchange->unfinished), name, value; rest.length;) {
        /* A NUL would cut a name short, such as that of the script. */
        if (!take_pair(&rest, &name, &value) || memchr(name.data, '\0', name.length + value.length))
            return reject_malformed();
        exchange_add_parameter(exchange, arena_copy_span(&exchange->arena, name).data, value);
    }
    ((FastcgiState *)exchange->state)->has_parameters = true;
    return PROGRESS_NEEDS_MORE;
}

static Progress receive_parameters(Exchange *exchange, Span bytes)
{
    if (((FastcgiState *)exchange->state)->has_parameters)
        return reject_malformed();
    if (exchange->unfinished.length + bytes.length > MAX_PARAMETER_BYTES)
        return exchange_refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    text_append(&exchange->unfinished, bytes);
    return bytes.length ? PROGRESS_NEEDS_MORE : decode_parameters(exchange);
}

static Progress receive_body(Exchange *exchange, Span bytes, const Limits *limits)
{
    if (!((FastcgiState *)exchange->state)->has_parameters)
        return reject_malformed();
    return bytes.length ? exchange_add_to_body(exchange, bytes, limits) : PROGRESS_COMPLETE;
}

static Progress receive_record(Exchange *exchange, Record record, const Limits *limits)
{
    if (!record.id) {
        answer_management(&exchange->reply, record, limits);
        return PROGRESS_NEEDS_MORE;
    }
    if (record.type == BEGIN_REQUEST)
        return begin_request(exchange, record);
    if (record.id != id_of(exchange)) /* of a request that is not active */
        return PROGRESS_NEEDS_MORE;
    switch (record.type) {
    case ABORT_REQUEST: return abort_request(exchange);
    case PARAMS: return receive_parameters(exchange, record.content);
    case STDIN: return receive_body(exchange, record.content, limits);
    default: return reject_malformed();
    }
}

static Progress receive(Exchange *exchange, Span *input, const Limits *limits)
{
    Progress progress = PROGRESS_NEEDS_MORE;
    while (progress == PROGRESS_NEEDS_MORE && input->length >= HEADER_SIZE) {
        const char *header = input->data;
        if (header[0] != VERSION)
            return reject_malformed();
        size_t length = big_endian(header + 4, 2), size = HEADER_SIZE + length + big_endian(header + 6, 1);
        if (input->length < size)
            break;
        take(input, size);
        Record record = {
            big_endian(header + 1, 1), (uint16_t)big_endian(header + 2, 2), {header + HEADER_SIZE, length}};
        progress = receive_record(exchange, record, limits);
    }
    return progress;
}

const Protocol fastcgi_protocol = {receive,   add_head, add_output,
                                   add_error, seal,     .keeps_idle_connections = true};
