/* The last stretch of output: it gathers here, and reaches the host in large pieces. */
#include "vm/request/output.h"
#include "vm/object/exception.h"

#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/request/output_buffer.h"
#include "vm/request/path_cache.h"
#include "vm/value/convert.h"

enum { BROKEN_OUTPUT_EXIT_STATUS = 255 };

INI_SETTING(ini_ignore_user_abort, .name = "ignore_user_abort", .default_text = "0");

void output_update_route(void)
{
    Worker *worker = current_worker();
    OutputState *output = &worker->output;
    bool is_direct = !output->top && output->has_started && !output->is_closed && !output->is_immediate;
    output->quick_limit = is_direct ? OUTPUT_PENDING_SIZE : 0;
}

static void hand_over(Span bytes)
{
    Worker *worker = current_worker();
    if (worker->output.is_closed || worker->output.is_discarded ||
        worker->host->write_output(worker->host->data, bytes))
        return;
    worker->output.is_closed = true;
    output_update_route();
    if (!request->is_shutting_down && !ini_bool(&ini_ignore_user_abort)) {
        request_set_exit_status(BROKEN_OUTPUT_EXIT_STATUS);
        request_abandon();
    }
}

void output_sync(void)
{
    path_cache_forget_status();
    Worker *worker = current_worker();
    size_t length = worker->output.pending_length;
    worker->output.pending_length = 0;
    if (length)
        hand_over((Span){worker->pending_output, length});
}

void output_set_immediate(bool is_immediate)
{
    output_sync();
    current_worker()->output.is_immediate = is_immediate || request_host()->is_interactive;
    output_update_route();
}

void output_begin(void)
{
    OutputState *output = &current_worker()->output;
    if (!output->has_started && web_hooks.send_head)
        web_hooks.send_head();
    if (output->has_started)
        return;
    output->has_started = true;
    output->start = running_location();
    output_update_route();
}

void output_discard_rest(void)
{
    output_sync();
    current_worker()->output.is_discarded = true;
}

void output_emit(Span bytes)
{
    Worker *worker = current_worker();
    OutputState *output = &worker->output;
    if (!bytes.length)
        return;
    output_begin();
    if (output->pending_length + bytes.length > OUTPUT_PENDING_SIZE)
        output_sync();
    if (bytes.length > OUTPUT_PENDING_SIZE || output->is_immediate) {
        hand_over(bytes);
        return;
    }
    memcpy(worker->pending_output + output->pending_length, bytes.data, bytes.length);
    output->pending_length += bytes.length;
}

void output_write(Span bytes)
{
    Worker *worker = current_worker();
    OutputState *output = &worker->output;
    if (LIKELY(output->pending_length + bytes.length < output->quick_limit)) {
        char *to = worker->pending_output + output->pending_length;
        output->pending_length += bytes.length;
        bytes_copy(to, bytes.data, bytes.length);
    } else if (output->top) {
        output_buffers_write(bytes);
    } else {
        output_emit(bytes);
    }
}

static bool try_buffer(OutputBuffer *top, Span bytes)
{
    StringBuilder *contents = &top->contents;
    size_t length = contents->length + bytes.length;
    if (length >= contents->capacity || (top->chunk_size && length >= top->chunk_size) ||
        top->flags & OUTPUT_DISABLED)
        return false;
    bytes_copy(contents->string->data + contents->length, bytes.data, bytes.length);
    contents->length = length;
    return true;
}

bool output_try_write(const String *string)
{
    OutputState *output = &current_worker()->output;
    if (output->top)
        return try_buffer(output->top, string_span(string));
    bool fits = output->pending_length + string->length < output->quick_limit;
    if (fits)
        output_string(string);
    return fits;
}

void output_string(const String *string)
{
    output_write(string_span(string));
}

void output_chars(const char *text)
{
    output_write(span_of(text));
}

void output_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *text = string_vprintf(format, arguments);
    va_end(arguments);
    output_string(text);
    string_release(text);
}

/* The handler of the conversion's warning has thrown. PHP prints the text all the same. */
static COLD void output_regardless(Value value)
{
    Object *thrown = exception_take();
    output_write(span_of(value.type == TYPE_ARRAY ? "Array" : "NAN"));
    exception_restore(thrown);
}

bool output_value(Value value)
{
    if (value.type == TYPE_INT) {
        char digits[INT_TEXT_SIZE];
        output_write(format_int(digits, value.integer));
        return !exception_pending();
    }
    String *text = value_to_string(value);
    if (!text && value.type != TYPE_OBJECT)
        output_regardless(value);
    if (!text)
        return false;
    output_string(text);
    string_release(text);
    return !exception_pending();
}

void output_error(Span bytes)
{
    output_sync();
    const RequestHost *host = request_host();
    host->write_error(host->data, bytes);
}

bool output_has_started(SourceLocation *where)
{
    *where = current_worker()->output.start;
    return current_worker()->output.has_started;
}

bool output_is_closed(void)
{
    return current_worker()->output.is_closed;
}
