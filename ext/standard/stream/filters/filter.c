/* Chains of filters, and the filters that are built in. */
#include "ext/standard/stream/filters/filter.h"

#include "ext/standard/encoding/encoding.stub.h"
#include "ext/standard/stream/filters/filter.stub.h"
#include "ext/zlib/streams.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <ctype.h>

enum { FILTER_READS = 1, FILTER_WRITES = 2 };

static bool run_upper(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    for (size_t i = 0; i < input.length; i++)
        builder_append_char(output, ascii_upper(input.data[i]));
    return true;
}

static bool run_lower(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    for (size_t i = 0; i < input.length; i++)
        builder_append_char(output, ascii_lower(input.data[i]));
    return true;
}

static bool run_rot13(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    for (size_t i = 0; i < input.length; i++) {
        char lower = ascii_lower(input.data[i]);
        int shift = lower < 'a' || lower > 'z' ? 0 : lower < 'n' ? 13 : -13;
        builder_append_char(output, (char)(input.data[i] + shift));
    }
    return true;
}

/* What was held back and then `input`, in whole groups of `size` bytes; the rest is held back in turn. */
static String *take_groups(StreamFilter *filter, Span input, size_t size, bool takes_all)
{
    Span held = filter->state.type == TYPE_STRING ? string_span(filter->state.string) : SPAN("");
    String *all = string_concat_spans(held, input, SPAN(""));
    size_t length = takes_all ? all->length : all->length / size * size;
    String *groups = string_slice(all, 0, length);
    place_replace(&filter->state, value_string(string_slice(all, length, all->length - length)));
    string_release(all);
    return groups;
}

static bool run_base64_encode(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    String *groups = take_groups(filter, input, 3, phase != FILTER_NORMAL);
    Value encoded = php_base64_encode(groups);
    builder_append_string(output, encoded.string);
    value_release(encoded);
    string_release(groups);
    return true;
}

static bool run_base64_decode(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    StringBuilder digits = {0};
    for (size_t i = 0; i < input.length; i++) {
        if (isalnum((unsigned char)input.data[i]) || (input.data[i] && strchr("+/=", input.data[i])))
            builder_append_char(&digits, input.data[i]);
    }
    String *groups = take_groups(filter, builder_span(&digits), 4, phase == FILTER_CLOSING);
    Value decoded = php_base64_decode(groups, true);
    if (decoded.type == TYPE_STRING)
        builder_append_string(output, decoded.string);
    else
        builtin_warning("Stream filter (convert.base64-decode): invalid byte sequence");
    value_release(decoded);
    string_release(groups);
    builder_discard(&digits);
    return decoded.type == TYPE_STRING;
}

/* An escape that the input cuts short is held back. */
static bool run_quoted_decode(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    String *all = take_groups(filter, input, 1, true);
    size_t length = all->length;
    for (size_t back = 1; back <= MIN(all->length, 2) && phase != FILTER_CLOSING; back++) {
        if (all->data[all->length - back] == '=')
            length = all->length - back;
    }
    place_replace(&filter->state, value_string(string_slice(all, length, all->length - length)));
    String *whole = string_slice(all, 0, length);
    Value decoded = php_quoted_printable_decode(whole);
    builder_append_string(output, decoded.string);
    value_release(decoded);
    string_release(whole);
    string_release(all);
    return true;
}

static const struct {
    const char *name;
    bool (*run)(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase);
} builtin_filters[] = {
    {"string.rot13", run_rot13},
    {"string.toupper", run_upper},
    {"string.tolower", run_lower},
    {"convert.base64-encode", run_base64_encode},
    {"convert.base64-decode", run_base64_decode},
    {"convert.quoted-printable-decode", run_quoted_decode},
};

static bool set_up(StreamFilter *filter, String *name, Value params)
{
    for (size_t i = 0; i < COUNT_OF(builtin_filters); i++) {
        if (string_equal_span(name, span_of(builtin_filters[i].name))) {
            filter->run = builtin_filters[i].run;
            return true;
        }
    }
    return zlib_filter_set_up(filter, name, params) || user_filter_set_up(filter, name, params);
}

Value php_stream_get_filters(void)
{
    Array *names = array_empty();
    array_append(&names, value_from_chars("zlib.*"));
    for (size_t i = 0; i < COUNT_OF(builtin_filters); i++)
        array_append(&names, value_from_chars(builtin_filters[i].name));
    array_each(entry, *user_filter_classes())
        array_append(&names, value_retain(key_value(entry_key(entry))));
    return value_array(names);
}

bool filters_run(StreamFilter *first, Span input, StringBuilder *output, FilterPhase phase)
{
    if (!first) {
        builder_append(output, input);
        return true;
    }
    StringBuilder passed = {0};
    first->stream->pin_count++;
    bool is_good = request_check_stack() && first->run(first, input, &passed, phase);
    if (is_good && (passed.length || phase != FILTER_NORMAL))
        is_good = filters_run(first->next, builder_span(&passed), output, phase);
    first->stream->pin_count--;
    builder_discard(&passed);
    return is_good;
}

/* The place that points at the filter, or at the end of the chain if it is not there. */
static StreamFilter **link_to(StreamFilter **chain, const StreamFilter *filter)
{
    while (*chain && *chain != filter)
        chain = &(*chain)->next;
    return chain;
}

static void free_filter(StreamFilter *filter)
{
    if (filter->resource)
        resource_close(filter->resource);
    if (filter->close)
        filter->close(filter);
    value_release(filter->state);
    heap_free(filter, sizeof(StreamFilter));
}

/* Passes on what the filter, and those after it, hold back. */
static bool drain(StreamFilter *filter, bool is_for_writing)
{
    Stream *stream = filter->stream;
    StringBuilder rest = {0};
    bool is_good = filters_run(filter, SPAN(""), &rest, FILTER_CLOSING);
    if (!is_for_writing)
        builder_append(&stream->buffer, builder_span(&rest));
    else if (stream->ops->write)
        stream_write_unfiltered(stream, builder_span(&rest));
    builder_discard(&rest);
    return is_good;
}

static void free_chain(StreamFilter **chain)
{
    while (*chain) {
        StreamFilter *filter = *chain;
        *chain = filter->next;
        free_filter(filter);
    }
}

void filters_close(Stream *stream)
{
    if (stream->write_filters)
        drain(stream->write_filters, true);
    free_chain(&stream->read_filters);
    free_chain(&stream->write_filters);
}

static bool filter_what_was_read(StreamFilter *filter)
{
    Stream *stream = filter->stream;
    String *unread = string_new(
        (Span){builder_span(&stream->buffer).data + stream->consumed, stream_unread_count(stream)});
    StringBuilder filtered = {0};
    bool is_good = filters_run(filter, string_span(unread), &filtered, FILTER_NORMAL);
    if (is_good) {
        stream->buffer.length = stream->consumed = 0;
        builder_append(&stream->buffer, builder_span(&filtered));
    }
    builder_discard(&filtered);
    string_release(unread);
    return is_good;
}

/* NULL after a warning. */
static StreamFilter *attach(Stream *stream, StreamFilter **chain, String *name, Value params, bool at_start)
{
    StreamFilter *filter = heap_alloc(sizeof(StreamFilter));
    *filter = (StreamFilter){.stream = stream};
    stream->pin_count++;
    bool is_good = set_up(filter, name, params);
    if (!is_good) {
        builtin_warning("Unable to create or locate filter \"%s\"", name->data);
    } else if (chain == &stream->read_filters && !at_start && stream_unread_count(stream) &&
               !filter_what_was_read(filter)) {
        builtin_warning("Filter failed to process pre-buffered data");
        is_good = false;
    }
    if (is_good) {
        StreamFilter **link = at_start ? chain : link_to(chain, NULL);
        filter->next = *link;
        *link = filter;
    } else {
        free_filter(filter);
    }
    stream->pin_count--;
    return is_good ? filter : NULL;
}

bool filter_attach_named(Stream *stream, String *name, bool to_reading, bool to_writing)
{
    return (!to_reading || attach(stream, &stream->read_filters, name, value_undef(), false)) &&
           (!to_writing || attach(stream, &stream->write_filters, name, value_undef(), false));
}

static void forget_resource(Resource *resource)
{
    ((StreamFilter *)resource->data)->resource = NULL;
}

static const ResourceKind filter_kind = {"stream filter", forget_resource};

static Value add_filter(Resource *handle, String *name, int64_t mode, Value params, bool at_start)
{
    Stream *stream = stream_of_argument(handle, 1);
    if (!stream)
        return value_thrown();
    if (!(mode & (FILTER_READS | FILTER_WRITES)))
        mode = (strpbrk(stream->mode, "r+") ? FILTER_READS : 0) |
               (strpbrk(stream->mode, "wa+") ? FILTER_WRITES : 0);
    StreamFilter *filter = NULL;
    if (mode & FILTER_READS && !(filter = attach(stream, &stream->read_filters, name, params, at_start)))
        return value_bool(false);
    if (mode & FILTER_WRITES)
        filter = attach(stream, &stream->write_filters, name, params, at_start);
    return filter ? value_resource(filter->resource = resource_new(&filter_kind, filter)) : value_bool(false);
}

Value php_stream_filter_prepend(Resource *stream, String *filter_name, int64_t mode, Value params)
{
    return add_filter(stream, filter_name, mode, params, true);
}

Value php_stream_filter_append(Resource *stream, String *filter_name, int64_t mode, Value params)
{
    return add_filter(stream, filter_name, mode, params, false);
}

Value php_stream_filter_remove(Resource *stream_filter)
{
    StreamFilter *filter = resource_fetch(stream_filter, &filter_kind);
    if (!filter)
        return value_thrown();
    Stream *stream = filter->stream;
    bool is_for_writing = *link_to(&stream->write_filters, filter);
    if (stream->pin_count || !drain(filter, is_for_writing)) {
        builtin_warning("Unable to flush filter, not removing");
        return value_bool(false);
    }
    *link_to(is_for_writing ? &stream->write_filters : &stream->read_filters, filter) = filter->next;
    free_filter(filter);
    return value_bool(true);
}
