/* libcurl's callbacks, which lead to PHP's callables, streams and output. */
#include "ext/curl/curl.h"
#include "ext/standard/stream/stream.h"
#include "vm/request/output.h"

bool run_from_curl(void (*body)(void *data), void *data)
{
    return !exception_pending() && SHIELDED(body(data)) && !exception_pending();
}

/* One call from libcurl: what it has brought, and what it gets back. */
typedef struct Event {
    Easy *easy;
    Hook hook;
    char *bytes;
    size_t length;
    const char *texts[2];
    int64_t numbers[4];
    int64_t result;
} Event;

static int64_t handle_event(void (*body)(void *event), Event event, int64_t refusal)
{
    Easy *easy = event.easy;
    if (easy->is_closing)
        return refusal;
    easy->running++;
    bool is_done = run_from_curl(body, &event);
    easy->running--;
    return is_done ? event.result : refusal;
}

/* Takes the arguments, of which the first is left for the handle. The callback may replace itself. */
static Value call_hook(const Event *event, Value *args, uint32_t count)
{
    Callable callback = callable_copy(&event->easy->hooks[event->hook]);
    args[0] = value_object(object_retain(OBJECT_OF_STATE(event->easy)));
    Value result = callable_call(&callback, args, count);
    callable_release(&callback);
    return result;
}

static void call_for_number(Event *event, Value *args, uint32_t count)
{
    Value result = call_hook(event, args, count);
    event->result = value_is_thrown(result) ? 0 : value_to_int(result);
    value_release(result);
}

/* NULL if the option has none. One that the script has closed is forgotten, with a warning. */
static Stream *stream_for(Easy *easy, CURLoption option, const char *name)
{
    Value value = easy_option(easy, option);
    if (value.type != TYPE_RESOURCE || value.resource->kind == &stream_kind)
        return value.type == TYPE_RESOURCE ? value.resource->data : NULL;
    array_remove(&easy->options, key_of_int(option));
    builtin_warning("%s resource has gone away, resetting to default", name);
    return NULL;
}

static ssize_t write_to(Stream *stream, Span bytes)
{
    Resource *held = resource_retain(stream->resource);
    ssize_t count = stream_write(stream, bytes);
    resource_release(held);
    return MAX(count, 0);
}

static void deliver(void *data)
{
    Event *event = data;
    Easy *easy = event->easy;
    bool is_body = event->hook == HOOK_WRITE;
    Channel channel = is_body ? easy->body : easy->headers;
    Span bytes = {event->bytes, event->length};
    Stream *stream = channel == CHANNEL_STREAM
                         ? stream_for(easy, is_body ? CURLOPT_WRITEDATA : CURLOPT_HEADERDATA,
                                      is_body ? "CURLOPT_FILE" : "CURLOPT_WRITEHEADER")
                         : NULL;
    event->result = (int64_t)bytes.length;
    if (stream)
        event->result = write_to(stream, bytes);
    else if (channel == CHANNEL_CALLBACK)
        call_for_number(event, (Value[]){{}, value_from_span(bytes)}, 2);
    else if (channel == CHANNEL_BUFFER)
        builder_append(&easy->received, bytes);
    else if (is_body)
        output_write(bytes);
}

static size_t on_body(char *bytes, size_t size, size_t count, void *easy)
{
    return (size_t)handle_event(deliver, (Event){easy, HOOK_WRITE, bytes, size * count}, -1);
}

static size_t on_header(char *bytes, size_t size, size_t count, void *easy)
{
    return (size_t)handle_event(deliver, (Event){easy, HOOK_HEADER, bytes, size * count}, -1);
}

static void supply(void *data)
{
    Event *event = data;
    Stream *stream = stream_for(event->easy, CURLOPT_READDATA, "CURLOPT_INFILE");
    Value source = value_retain(easy_option(event->easy, CURLOPT_READDATA)), given = value_null();
    if (event->easy->upload == CHANNEL_CALLBACK)
        given = call_hook(event, (Value[]){{}, value_retain(source), value_int((int64_t)event->length)}, 3);
    else if (stream)
        given = value_string_or_false(stream_read(stream, event->length));
    if (given.type == TYPE_STRING) {
        event->result = (int64_t)MIN(given.string->length, event->length);
        memcpy(event->bytes, given.string->data, (size_t)event->result);
    } else if (given.type == TYPE_INT &&
               (given.integer == CURL_READFUNC_PAUSE || given.integer == CURL_READFUNC_ABORT)) {
        event->result = given.integer;
    }
    value_release(given);
    value_release(source);
}

static size_t on_read(char *bytes, size_t size, size_t count, void *easy)
{
    return (size_t)handle_event(supply, (Event){easy, HOOK_READ, bytes, size * count}, CURL_READFUNC_ABORT);
}

/* To send an upload again, after a redirect or a challenge. */
static void rewind_upload(void *data)
{
    Event *event = data;
    Stream *stream = event->easy->upload == CHANNEL_CALLBACK
                         ? NULL
                         : stream_for(event->easy, CURLOPT_READDATA, "CURLOPT_INFILE");
    event->result = stream && stream_seek(stream, event->numbers[0], (int)event->numbers[1])
                        ? CURL_SEEKFUNC_OK
                        : CURL_SEEKFUNC_CANTSEEK;
}

static int on_seek(void *easy, curl_off_t offset, int whence)
{
    return (int)handle_event(rewind_upload, (Event){easy, .numbers = {offset, whence}}, CURL_SEEKFUNC_FAIL);
}

static void trace(void *data)
{
    static const char *const marks[] = {
        [CURLINFO_TEXT] = "* ", [CURLINFO_HEADER_IN] = "< ", [CURLINFO_HEADER_OUT] = "> "};
    Event *event = data;
    Easy *easy = event->easy;
    Span bytes = {event->bytes, event->length};
    int64_t kind = event->numbers[0];
    bool keeps_headers = value_to_bool(easy_option(easy, OPTION_HEADER_OUT));
    if (kind == CURLINFO_HEADER_OUT && (keeps_headers || easy->hooks[HOOK_DEBUG].func)) {
        string_release_nullable(easy->sent_headers);
        easy->sent_headers = string_new(bytes);
    }
    if (easy->hooks[HOOK_DEBUG].func) {
        value_release(call_hook(event, (Value[]){{}, value_int(kind), value_from_span(bytes)}, 3));
    } else if (!keeps_headers && kind <= CURLINFO_HEADER_OUT) {
        String *line = string_concat_spans(span_of(marks[kind]), bytes, SPAN(""));
        Stream *log = stream_for(easy, CURLOPT_STDERR, "CURLOPT_STDERR");
        if (log)
            write_to(log, string_span(line));
        else
            output_error(string_span(line));
        string_release(line);
    }
}

static int on_debug(CURL *handle, curl_infotype kind, char *bytes, size_t length, void *easy)
{
    return (int)handle_event(trace, (Event){easy, HOOK_DEBUG, bytes, length, .numbers = {kind}}, 0);
}

static void report_progress(void *data)
{
    Event *event = data;
    const int64_t *n = event->numbers;
    call_for_number(event, (Value[]){{}, value_int(n[0]), value_int(n[1]), value_int(n[2]), value_int(n[3])},
                    5);
}

/* libcurl would use only the newer of PHP's two callbacks too. */
static int on_progress(void *data, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                       curl_off_t sent)
{
    Easy *easy = data;
    Hook hook = easy->hooks[HOOK_TRANSFER_INFO].func ? HOOK_TRANSFER_INFO : HOOK_PROGRESS;
    return handle_event(report_progress,
                        (Event){easy, hook, .numbers = {to_receive, received, to_send, sent}}, 1) != 0;
}

static void match_name(void *data)
{
    Event *event = data;
    call_for_number(event,
                    (Value[]){{}, value_from_chars(event->texts[0]), value_from_chars(event->texts[1])}, 3);
}

static int on_match(void *easy, const char *pattern, const char *name)
{
    return (int)handle_event(match_name, (Event){easy, HOOK_MATCH, .texts = {pattern, name}},
                             CURL_FNMATCHFUNC_FAIL);
}

static void approve_request(void *data)
{
    Event *event = data;
    Value answer = call_hook(event,
                             (Value[]){{},
                                       value_from_chars(event->texts[0]),
                                       value_from_chars(event->texts[1]),
                                       value_int(event->numbers[0]),
                                       value_int(event->numbers[1])},
                             5);
    event->result = answer.integer;
    if (!exception_pending() && (answer.type != TYPE_INT || (answer.integer != CURL_PREREQFUNC_OK &&
                                                             answer.integer != CURL_PREREQFUNC_ABORT)))
        throw_error(answer.type == TYPE_INT ? class_ValueError() : class_TypeError(),
                    "The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or "
                    "CURL_PREREQFUNC_ABORT");
    value_release(answer);
}

static int on_request(void *easy, char *remote, char *local, int remote_port, int local_port)
{
    return (int)handle_event(
        approve_request,
        (Event){easy, HOOK_BEFORE_REQUEST, .texts = {remote, local}, .numbers = {remote_port, local_port}},
        CURL_PREREQFUNC_ABORT);
}

static void approve_host_key(void *data)
{
    Event *event = data;
    Value answer = call_hook(event,
                             (Value[]){{},
                                       value_int(event->numbers[0]),
                                       value_from_span((Span){event->bytes, event->length}),
                                       value_int((int64_t)event->length)},
                             4);
    event->result = answer.integer;
    if (!exception_pending() && (answer.type != TYPE_INT || (answer.integer != CURLKHMATCH_OK &&
                                                             answer.integer != CURLKHMATCH_MISMATCH)))
        throw_plain_error("The CURLOPT_SSH_HOSTKEYFUNCTION callback must return either CURLKHMATCH_OK or "
                          "CURLKHMATCH_MISMATCH");
    value_release(answer);
}

static int on_host_key(void *easy, int type, const char *key, size_t length)
{
    return (int)handle_event(approve_host_key,
                             (Event){easy, HOOK_HOST_KEY, (char *)key, length, .numbers = {type}},
                             CURLKHMATCH_MISMATCH);
}

void easy_install_callbacks(Easy *easy)
{
    static const CURLoption contexts[] = {CURLOPT_WRITEDATA,    CURLOPT_HEADERDATA, CURLOPT_READDATA,
                                          CURLOPT_SEEKDATA,     CURLOPT_DEBUGDATA,  CURLOPT_XFERINFODATA,
                                          CURLOPT_FNMATCH_DATA, CURLOPT_PREREQDATA, CURLOPT_SSH_HOSTKEYDATA};
    for (size_t i = 0; i < COUNT_OF(contexts); i++)
        curl.curl_easy_setopt(easy->handle, contexts[i], easy);
    curl.curl_easy_setopt(easy->handle, CURLOPT_WRITEFUNCTION, on_body);
    curl.curl_easy_setopt(easy->handle, CURLOPT_HEADERFUNCTION, on_header);
    curl.curl_easy_setopt(easy->handle, CURLOPT_READFUNCTION, on_read);
    curl.curl_easy_setopt(easy->handle, CURLOPT_SEEKFUNCTION, on_seek);
    curl.curl_easy_setopt(easy->handle, CURLOPT_DEBUGFUNCTION, on_debug);
}

void easy_install_hook(Easy *easy, Hook hook)
{
    const Callable *hooks = easy->hooks;
    if (hook == HOOK_PROGRESS || hook == HOOK_TRANSFER_INFO)
        curl.curl_easy_setopt(easy->handle, CURLOPT_XFERINFOFUNCTION,
                              hooks[HOOK_PROGRESS].func || hooks[HOOK_TRANSFER_INFO].func ? on_progress
                                                                                          : NULL);
    else if (hook == HOOK_MATCH)
        curl.curl_easy_setopt(easy->handle, CURLOPT_FNMATCH_FUNCTION, hooks[hook].func ? on_match : NULL);
    else if (hook == HOOK_BEFORE_REQUEST)
        curl.curl_easy_setopt(easy->handle, CURLOPT_PREREQFUNCTION, hooks[hook].func ? on_request : NULL);
    else if (hook == HOOK_HOST_KEY)
        curl.curl_easy_setopt(easy->handle, CURLOPT_SSH_HOSTKEYFUNCTION,
                              hooks[hook].func ? on_host_key : NULL);
}
