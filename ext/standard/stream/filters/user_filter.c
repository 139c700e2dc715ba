/* Filters written in PHP. A brigade is a resource over an array from each bucket's id to its bytes. */
#include "ext/standard/stream/filters/filter.h"
#include "ext/standard/stream/filters/user_filter.stub.h"
#include "vm/array/array.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

enum { RESULT_FATAL, RESULT_FEED_ME, RESULT_PASS_ON };
enum { BUCKET_HANDLE, BUCKET_DATA, BUCKET_DATALEN, BUCKET_DATA_LENGTH };

static const ResourceKind brigade_kind = {"userfilter.bucket brigade"};
static const ResourceKind bucket_kind = {"userfilter.bucket"};

static void start_classes(void *state)
{
    *(Array **)state = array_empty();
}

static RequestState classes_state = {.size = sizeof(Array *), .init = start_classes};

Array **user_filter_classes(void)
{
    return request_state(&classes_state);
}

Value php_stream_filter_register(String *filter_name, String *class_name)
{
    if (!filter_name->length || !class_name->length)
        return throw_argument_value_error(filter_name->length ? 2 : 1, "must be a non-empty string");
    if (filter_is_builtin(filter_name) || array_find_name(*user_filter_classes(), filter_name))
        return value_bool(false);
    array_set_name(user_filter_classes(), filter_name, value_string(string_retain(class_name)));
    return value_bool(true);
}

/* "a.b.c" is also served by "a.b.*" and "a.*". */
static const Value *find_class_name(const String *name)
{
    const Value *found = array_find_name(*user_filter_classes(), name);
    for (size_t length = name->length; !found && length-- > 0;) {
        if (name->data[length] != '.')
            continue;
        String *wildcard = string_concat_spans((Span){name->data, length}, SPAN(".*"), SPAN(""));
        found = array_find_name(*user_filter_classes(), wildcard);
        string_release(wildcard);
    }
    return found;
}

static void show_stream(Object *object, Value stream)
{
    if (property_has(object, LITERAL("stream"), accessor_in(object_class(object)), PRESENCE_EXISTS))
        property_update(object, SPAN("stream"), value_retain(stream));
}

static bool run_user_filter(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Object *object = filter->state.object;
    if (exception_pending())
        return false;
    Array *unread = array_empty(), *made = array_empty();
    if (input.length)
        array_append(&unread, value_from_span(input));
    Value args[] = {value_resource(resource_new(&brigade_kind, &unread)),
                    value_resource(resource_new(&brigade_kind, &made)), value_ref(ref_new(value_int(0))),
                    value_bool(phase == FILTER_CLOSING)};
    show_stream(object, value_resource(filter->stream->resource));
    Value result = object_call_named(object, SPAN("filter"), args, COUNT_OF(args));
    int64_t verdict = value_is_thrown(result) ? RESULT_FATAL : value_to_int(result);
    value_release(result);
    if (!exception_pending())
        show_stream(object, value_null());
    resource_close(args[0].resource);
    resource_close(args[1].resource);
    for (size_t i = 0; i < COUNT_OF(args); i++)
        value_release(args[i]);
    if (array_count(unread))
        builtin_warning("Unprocessed filter buckets remaining on input brigade");
    array_each(entry, verdict == RESULT_PASS_ON ? made : array_empty())
        builder_append_string(output, entry.slot->string);
    array_release(unread);
    array_release(made);
    return verdict == RESULT_PASS_ON || verdict == RESULT_FEED_ME;
}

static Value call_if_there(Object *object, Span name)
{
    Func *method = class_find_method(object_class(object), name);
    return method && !exception_pending() ? object_call(object, method, NULL, 0) : value_null();
}

static void close_user_filter(StreamFilter *filter)
{
    value_release(call_if_there(filter->state.object, SPAN("onClose")));
}

bool user_filter_set_up(StreamFilter *filter, String *name, Value params)
{
    const Value *registered = find_class_name(name);
    if (!registered)
        return false;
    String *class_name = registered->string;
    Class *cls = class_lookup_string(class_name, LOOKUP_AUTOLOAD);
    if (!cls)
        builtin_warning("User-filter \"%s\" requires class \"%s\", but that class is not defined", name->data,
                        class_name->data);
    Object *object = cls ? object_new(cls) : NULL;
    if (!object)
        return false;
    filter->state = value_object(object);
    if (property_update(object, SPAN("filtername"), value_string(string_retain(name))) &&
        params.type != TYPE_UNDEF)
        property_update(object, SPAN("params"), value_retain(params));
    Value created = call_if_there(object, SPAN("onCreate"));
    value_release(created);
    if (exception_pending() || (created.type == TYPE_BOOL && !created.integer))
        return false;
    filter->run = run_user_filter;
    filter->close = close_user_filter;
    return true;
}

Value php_php_user_filter_filter(Object *self, Resource *in, Resource *out, Value *consumed, bool closing)
{
    return value_int(RESULT_FATAL);
}

Value php_php_user_filter_onCreate(Object *self)
{
    return value_bool(true);
}

Value php_php_user_filter_onClose(Object *self)
{
    return value_null();
}

/* Takes the data. */
static Value new_bucket(String *data)
{
    Object *bucket = object_new(class_StreamBucket());
    property_store(bucket, BUCKET_HANDLE, value_resource(resource_new(&bucket_kind, (void *)&bucket_kind)));
    property_store(bucket, BUCKET_DATA, value_string(data));
    property_store(bucket, BUCKET_DATALEN, value_int(data->length));
    property_store(bucket, BUCKET_DATA_LENGTH, value_int(data->length));
    return value_object(bucket);
}

Value php_stream_bucket_make_writeable(Resource *brigade)
{
    Array **buckets = resource_fetch(brigade, &brigade_kind);
    return buckets && array_count(*buckets)
               ? new_bucket(array_take_at(buckets, array_seek(*buckets, 0)).string)
               : value_null();
}

static Value add_bucket(Resource *brigade, Object *bucket, bool at_start)
{
    Value handle = value_deref(bucket->properties[BUCKET_HANDLE]);
    if (handle.type != TYPE_RESOURCE)
        return throw_argument_value_error(2, "must have a \"bucket\" property");
    Array **buckets = resource_fetch(brigade, &brigade_kind);
    Value data = value_deref(bucket->properties[BUCKET_DATA]);
    if (!buckets || !resource_fetch(handle.resource, &bucket_kind) || data.type != TYPE_STRING)
        return value_null();
    array_remove(buckets, key_of_int(handle.resource->id)); /* a bucket is in one place only */
    Array *later = at_start ? *buckets : array_empty();
    if (at_start)
        *buckets = array_empty();
    array_set_int(buckets, handle.resource->id, value_retain(data));
    array_add_missing(buckets, later);
    array_release(later);
    return value_null();
}

Value php_stream_bucket_prepend(Resource *brigade, Object *bucket)
{
    return add_bucket(brigade, bucket, true);
}

Value php_stream_bucket_append(Resource *brigade, Object *bucket)
{
    return add_bucket(brigade, bucket, false);
}

Value php_stream_bucket_new(Resource *stream, String *buffer)
{
    return stream_of_argument(stream, 1) ? new_bucket(string_retain(buffer)) : value_thrown();
}
