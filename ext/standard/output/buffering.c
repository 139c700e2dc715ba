/* The ob_ functions. */
#include "ext/standard/output/buffering.stub.h"
#include "vm/array/array.h"
#include "vm/request/output.h"
#include "vm/request/output_buffer.h"

enum { REPORTED_DEFAULT_SIZE = 16384, REPORTED_SIZE_UNIT = 4096 };

Value php_ob_start(Value callback, int64_t chunk_size, int64_t flags)
{
    Callable handler = {0};
    String *reason = NULL;
    if (callback.type != TYPE_NULL && !callable_resolve(&handler, callback, &reason)) {
        if (!exception_pending() && builtin_warning("%s", reason->data))
            builtin_notice("Failed to create buffer");
        string_release_nullable(reason);
        return value_bool(false);
    }
    output_buffer_start(handler.func ? &handler : NULL, (size_t)MAX(chunk_size, 0), flags & 0xFF0);
    callable_release(&handler);
    return value_bool(true);
}

/* Whether there is a buffer and it allows the action; if not, raises a notice. */
static bool is_allowed(OutputFlags permission, const char *action, const char *complaint_if_none)
{
    const OutputBuffer *top = output_buffer_top();
    if (!top) {
        builtin_notice("%s", complaint_if_none);
        return false;
    }
    if (top->flags & permission)
        return true;
    String *name = output_buffer_name(top);
    builtin_notice("Failed to %s buffer of %s (%u)", action, name->data, top->level);
    string_release(name);
    return false;
}

static const char nothing_to_delete[] = "Failed to delete buffer. No buffer to delete";
static const char nothing_to_send[] = "Failed to delete and flush buffer. No buffer to delete or flush";

Value php_ob_flush(void)
{
    if (!is_allowed(OUTPUT_FLUSHABLE, "flush", "Failed to flush buffer. No buffer to flush"))
        return value_bool(false);
    output_buffer_flush();
    return value_bool(true);
}

Value php_ob_clean(void)
{
    if (!is_allowed(OUTPUT_CLEANABLE, "delete", nothing_to_delete))
        return value_bool(false);
    output_buffer_clean();
    return value_bool(true);
}

Value php_ob_end_flush(void)
{
    if (!is_allowed(OUTPUT_REMOVABLE, "send", nothing_to_send))
        return value_bool(false);
    output_buffer_end(false);
    return value_bool(true);
}

Value php_ob_end_clean(void)
{
    if (!is_allowed(OUTPUT_REMOVABLE, "discard", nothing_to_delete))
        return value_bool(false);
    output_buffer_end(true);
    return value_bool(true);
}

/* For a buffer that cannot be removed, PHP complains twice. */
static Value get_and_end(Value (*end)(void))
{
    Value contents = php_ob_get_contents();
    if (!end().integer && output_buffer_top())
        is_allowed(0, "delete", nothing_to_delete);
    return contents;
}

Value php_ob_get_flush(void)
{
    return get_and_end(php_ob_end_flush);
}

Value php_ob_get_clean(void)
{
    const OutputBuffer *top = output_buffer_top();
    if (!top)
        return value_bool(false);
    return top->flags & OUTPUT_REMOVABLE ? value_string(output_buffer_take()) : get_and_end(php_ob_end_clean);
}

Value php_ob_get_contents(void)
{
    const OutputBuffer *top = output_buffer_top();
    return top ? value_from_span(builder_span(&top->contents)) : value_bool(false);
}

Value php_ob_get_level(void)
{
    const OutputBuffer *top = output_buffer_top();
    return value_int(top ? top->level + 1 : 0);
}

Value php_ob_get_length(void)
{
    const OutputBuffer *top = output_buffer_top();
    return top ? value_int((int64_t)top->contents.length) : value_bool(false);
}

static Value name_of(const OutputBuffer *buffer)
{
    return value_string(output_buffer_name(buffer));
}

static Value status_of(const OutputBuffer *buffer)
{
    size_t size =
        buffer->chunk_size > 1 ? align_up(buffer->chunk_size, REPORTED_SIZE_UNIT) : REPORTED_DEFAULT_SIZE;
    Array *status = array_empty();
    array_set_field(&status, "name", name_of(buffer));
    array_set_field(&status, "type", value_int(buffer->flags & OUTPUT_HAS_USER_HANDLER));
    array_set_field(&status, "flags", value_int(buffer->flags));
    array_set_field(&status, "level", value_int(buffer->level));
    array_set_field(&status, "chunk_size", value_int((int64_t)buffer->chunk_size));
    array_set_field(&status, "buffer_size", value_int((int64_t)MAX(size, buffer->contents.capacity)));
    array_set_field(&status, "buffer_used", value_int((int64_t)buffer->contents.length));
    return value_array(status);
}

/* From the bottom up. */
static Value describe_all(Value (*describe)(const OutputBuffer *buffer))
{
    size_t count = (size_t)php_ob_get_level().integer;
    Array *list = array_new(count);
    for (size_t i = 0; i < count; i++)
        array_push_reserved(list, value_null());
    for (const OutputBuffer *buffer = output_buffer_top(); buffer; buffer = buffer->below)
        array_list_values(list)[buffer->level] = describe(buffer);
    return value_array(list);
}

Value php_ob_list_handlers(void)
{
    return describe_all(name_of);
}

Value php_ob_get_status(bool full_status)
{
    return full_status || !output_buffer_top() ? describe_all(status_of) : status_of(output_buffer_top());
}

Value php_ob_implicit_flush(bool enable)
{
    output_set_immediate(enable);
    return value_null();
}
