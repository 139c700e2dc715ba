/* Chains of filters, and the filters that are built in. */
#include "ext/standard/stream/filters/filter.h"

#include "ext/standard/stream/filters/filter.stub.h"
#include "ext/zlib/streams.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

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

static bool run_unchanged(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    builder_append(output, input);
    return true;
}

static const BuiltinFilter *const builtin_filters[] = {
    &(const BuiltinFilter){"zlib.*", .set_up = zlib_filter_set_up},
    &recoding_filters,
    &(const BuiltinFilter){"string.rot13", run_rot13},
    &(const BuiltinFilter){"string.toupper", run_upper},
    &(const BuiltinFilter){"string.tolower", run_lower},
    &conversion_filters,
    &(const BuiltinFilter){"consumed", run_unchanged},
    &chunk_filter,
};

static const BuiltinFilter *builtin_filter_for(const String *name)
{
    for (size_t i = 0; i < COUNT_OF(builtin_filters); i++) {
        const char *own = builtin_filters[i]->name;
        size_t length = strcspn(own, "*");
        if (strncmp(name->data, own, length + !own[length]) == 0)
            return builtin_filters[i];
    }
    return NULL;
}

bool filter_is_builtin(const String *name)
{
    const BuiltinFilter *builtin = builtin_filter_for(name);
    return builtin && strcmp(builtin->name, name->data) == 0;
}

static bool set_up(StreamFilter *filter, String *name, Value params)
{
    const BuiltinFilter *builtin =
        array_find_name(*user_filter_classes(), name) ? NULL : builtin_filter_for(name);
    if (!builtin)
        return user_filter_set_up(filter, name, params);
    filter->run = builtin->run;
    return builtin->run || builtin->set_up(filter, name, params);
}

Value php_stream_get_filters(void)
{
    Array *names = array_empty();
    for (size_t i = 0; i < COUNT_OF(builtin_filters); i++)
        array_append(&names, value_from_chars(builtin_filters[i]->name));
    array_each(entry, *user_filter_classes())
        array_append(&names, value_retain(key_value(entry_key(entry))));
    return value_array(names);
}

static bool run_chain(StreamFilter *first, Span input, StringBuilder *output, FilterPhase phase,
                      FilterPhase phase_of_rest)
{
    if (!first) {
        builder_append(output, input);
        return true;
    }
    StringBuilder passed = {0};
    first->stream->pin_count++;
    bool is_good = request_check_stack() && first->run(first, input, &passed, phase);
    if (is_good && (passed.length || phase_of_rest != FILTER_NORMAL))
        is_good = filters_run(first->next, builder_span(&passed), output, phase_of_rest);
    first->stream->pin_count--;
    builder_discard(&passed);
    return is_good;
}

bool filters_run(StreamFilter *first, Span input, StringBuilder *output, FilterPhase phase)
{
    return run_chain(first, input, output, phase, phase);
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

/* Closes the filter, and passes on what it held back. */
static bool drain(StreamFilter *filter, bool is_for_writing, FilterPhase phase_of_rest)
{
    Stream *stream = filter->stream;
    StringBuilder rest = {0};
    bool is_good = run_chain(filter, SPAN(""), &rest, FILTER_CLOSING, phase_of_rest);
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
        drain(stream->write_filters, true, FILTER_CLOSING);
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
    if (stream->pin_count || !drain(filter, is_for_writing, FILTER_NORMAL)) {
        builtin_warning("Unable to flush filter, not removing");
        return value_bool(false);
    }
    *link_to(is_for_writing ? &stream->write_filters : &stream->read_filters, filter) = filter->next;
    free_filter(filter);
    return value_bool(true);
}
