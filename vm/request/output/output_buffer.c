#include "vm/request/output_buffer.h"

#include "vm/request/internal.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

static OutputState *output_state(void)
{
    return &current_worker()->output;
}

OutputBuffer *output_buffer_top(void)
{
    return output_state()->top;
}

OutputBuffer *output_buffer_running(void)
{
    return output_state()->running;
}

String *output_buffer_name(const OutputBuffer *buffer)
{
    if (buffer->native)
        return string_from_chars(buffer->native->name);
    return buffer->handler.func ? callable_name(buffer->handler.source) : LITERAL("default output handler");
}

static void set_top(OutputBuffer *buffer)
{
    output_state()->top = buffer;
    output_update_route();
}

void output_buffers_drop_all(void)
{
    output_state()->running = NULL;
    set_top(NULL);
}

void output_prepare_for_fatal(bool is_out_of_memory)
{
    if (is_out_of_memory || output_state()->running)
        output_buffers_drop_all();
}

static void refuse_use_in_handler(void)
{
    if (output_state()->running)
        builtin_diagnostic(E_ERROR, "Cannot use output buffering in output buffering display handlers");
}

void output_buffer_start(const Callable *handler, size_t chunk_size, OutputFlags flags)
{
    refuse_use_in_handler();
    OutputBuffer *below = output_buffer_top();
    OutputBuffer *buffer = heap_alloc(sizeof(OutputBuffer));
    *buffer = (OutputBuffer){
        .below = below,
        .handler = handler ? callable_copy(handler) : (Callable){0},
        .chunk_size = chunk_size,
        .flags = flags | (handler ? OUTPUT_HAS_USER_HANDLER : 0),
        .level = below ? below->level + 1 : 0,
    };
    set_top(buffer);
}

void output_buffer_start_native(const NativeOutputHandler *handler, void *data, size_t chunk_size)
{
    output_buffer_start(NULL, chunk_size, OUTPUT_STANDARD_FLAGS);
    output_buffer_top()->native = handler;
    output_buffer_top()->native_data = data;
}

static String *call_native_handler(OutputBuffer *buffer, OutputPhase phase)
{
    String *contents = string_new(builder_span(&buffer->contents)); /* a warning may add to the buffer */
    output_state()->running = buffer;
    String *text = buffer->native->handle(buffer->native_data, string_span(contents), phase);
    output_state()->running = NULL;
    string_release(contents);
    return text;
}

/* What the handler makes of the contents; NULL if it failed or declined. */
static String *call_handler(OutputBuffer *buffer, OutputPhase phase)
{
    size_t length = buffer->contents.length;
    Value args[] = {value_from_span(builder_span(&buffer->contents)), value_int(phase)};
    output_state()->running = buffer;
    Value result = exception_pending() ? value_thrown() : callable_call_borrowed(&buffer->handler, args, 2);
    value_release(args[0]);
    if (!exception_pending() && buffer->contents.length != length) {
        String *name = output_buffer_name(buffer);
        buffer->flags |= OUTPUT_DISABLED; /* so that the deprecation itself is seen */
        builtin_deprecated("Producing output from user output handler %s is deprecated", name->data);
        buffer->flags &= ~OUTPUT_DISABLED;
        string_release(name);
    }
    String *text = NULL;
    if (result.type == TYPE_BOOL)
        text = result.integer ? string_empty() : NULL;
    else if (!value_is_thrown(result))
        text = value_to_string(result);
    value_release(result);
    output_state()->running = NULL;
    return text;
}

/* Empties the buffer through its handler, and gives what comes out. */
static String *drain(OutputBuffer *buffer, OutputPhase phase)
{
    refuse_use_in_handler();
    if (buffer->flags & OUTPUT_DISABLED)
        return builder_finish(&buffer->contents);
    if (!(buffer->flags & OUTPUT_STARTED))
        phase |= OUTPUT_START;
    String *text = buffer->native         ? call_native_handler(buffer, phase)
                   : buffer->handler.func ? call_handler(buffer, phase)
                                          : builder_finish(&buffer->contents);
    buffer->flags |= OUTPUT_STARTED | (text ? OUTPUT_PROCESSED : OUTPUT_DISABLED);
    if (!text)
        return builder_finish(&buffer->contents);
    builder_discard(&buffer->contents);
    return text;
}

static bool is_due(const OutputBuffer *buffer)
{
    return buffer->chunk_size && buffer->contents.length >= buffer->chunk_size && !output_state()->running;
}

/* Writes to `buffer`, or to the host if that is NULL; a buffer that reaches its chunk size passes it on. */
static void write_from(OutputBuffer *buffer, Span bytes)
{
    String *passed_on = NULL;
    for (; buffer; buffer = buffer->below) {
        if (buffer->flags & OUTPUT_DISABLED)
            continue;
        builder_append(&buffer->contents, bytes);
        string_release_nullable(passed_on);
        if (!bytes.length || !is_due(buffer))
            return;
        passed_on = drain(buffer, OUTPUT_WRITE);
        bytes = string_span(passed_on);
    }
    output_emit(bytes);
    string_release_nullable(passed_on);
}

void output_buffers_write(Span bytes)
{
    OutputBuffer *top = output_buffer_top();
    if (LIKELY(!top->chunk_size && !(top->flags & OUTPUT_DISABLED)))
        builder_append(&top->contents, bytes);
    else
        write_from(top, bytes);
}

void output_buffer_flush(void)
{
    OutputBuffer *top = output_buffer_top();
    String *text = drain(top, OUTPUT_FLUSH);
    write_from(top->below, string_span(text));
    string_release(text);
}

void output_buffer_clean(void)
{
    string_release(drain(output_buffer_top(), OUTPUT_CLEAN));
}

void output_buffer_end(bool discards)
{
    OutputBuffer *top = output_buffer_top();
    String *text = drain(top, OUTPUT_FINAL | (discards ? OUTPUT_CLEAN : 0));
    set_top(top->below);
    if (!discards)
        write_from(top->below, string_span(text));
    string_release(text);
    Callable handler = top->handler;
    heap_free(top, sizeof(OutputBuffer));
    callable_release(&handler);
}

String *output_buffer_take(void)
{
    refuse_use_in_handler();
    OutputBuffer *top = output_buffer_top();
    String *text = top->handler.func || top->native ? string_new(builder_span(&top->contents))
                                                    : builder_finish(&top->contents);
    output_buffer_end(true);
    return text;
}

void output_buffers_end_all(void)
{
    while (output_buffer_top()) {
        output_buffer_end(false);
        request_handle_uncaught();
    }
}
