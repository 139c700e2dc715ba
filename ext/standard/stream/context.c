/* Stream contexts. */
#include "ext/standard/stream/context.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/builtin/call.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

static void close_context(Resource *resource)
{
    StreamContext *context = resource->data;
    array_release(context->options);
    value_release(context->notification);
    heap_free(context, sizeof(StreamContext));
}

const ResourceKind context_kind = {"stream-context", close_context};

static Resource *new_context(void)
{
    StreamContext *context = heap_alloc(sizeof(StreamContext));
    *context = (StreamContext){array_empty()};
    return resource_new(&context_kind, context);
}

static RequestState default_state = {.size = sizeof(Resource *)};

Resource *context_of_argument(Resource *argument)
{
    if (argument && argument->kind != &context_kind) {
        throw_type_error("%s(): supplied resource is not a valid Stream-Context resource",
                         running_function_name());
        return NULL;
    }
    Resource **fallback = request_state(&default_state);
    if (!argument && (!*fallback || !(*fallback)->kind))
        *fallback = new_context();
    return argument ? argument : *fallback;
}

/* Of a context or a stream; NULL after a TypeError. */
static StreamContext *context_within(Resource *resource)
{
    if (resource->kind == &stream_kind) {
        Stream *stream = resource->data;
        if (!stream->context)
            stream->context = new_context();
        resource = stream->context;
    }
    if (resource->kind == &context_kind)
        return resource->data;
    throw_argument_type_error(1, "must be a valid stream/context");
    return NULL;
}

static void set_option(StreamContext *context, String *wrapper, String *name, Value value)
{
    Value *group = array_slot_string(&context->options, wrapper);
    if (group->type != TYPE_ARRAY)
        *group = value_array(array_empty());
    array_set_string(&group->array, name, value_retain(value));
}

Array *context_options(const Resource *context, const char *wrapper)
{
    if (!context || context->kind != &context_kind)
        return array_empty();
    const Value *group = array_find_span(((StreamContext *)context->data)->options, span_of(wrapper));
    return group && group->type == TYPE_ARRAY ? group->array : array_empty();
}

Value context_option(const Resource *context, const char *wrapper, const char *name)
{
    const Value *option = array_find_span(context_options(context, wrapper), span_of(name));
    return option ? *option : value_null();
}

void context_set_option(Resource *context, const char *wrapper, const char *name, Value value)
{
    if (context->kind == &context_kind)
        set_option(context->data, string_intern(span_of(wrapper)), string_intern(span_of(name)), value);
    value_release(value);
}

void context_notify(const Resource *context, Notice notice)
{
    enum { SEVERITY_INFO, SEVERITY_ERROR = 2 };
    Value listener = context && context->kind == &context_kind
                         ? ((StreamContext *)context->data)->notification
                         : value_undef();
    Callable callback;
    if (listener.type == TYPE_UNDEF || exception_pending() || !callable_resolve(&callback, listener, NULL))
        return;
    Value args[] = {value_int(notice.code),
                    value_int(notice.error ? SEVERITY_ERROR : SEVERITY_INFO),
                    notice.message ? value_from_chars(notice.message) : value_null(),
                    value_int(notice.error),
                    value_int(notice.done),
                    value_int(notice.total)};
    value_release(callable_call(&callback, args, COUNT_OF(args)));
    callable_release(&callback);
}

static Value set_options(StreamContext *context, const Array *options)
{
    array_each(group, options) {
        if (!entry_key(group).string || entry_value(group).type != TYPE_ARRAY)
            return throw_value_error(
                "Options should have the form [\"wrappername\"][\"optionname\"] = $value");
        array_each(option, entry_value(group).array) {
            if (entry_key(option).string)
                set_option(context, entry_key(group).string, entry_key(option).string, entry_value(option));
        }
    }
    return value_bool(true);
}

static Value set_params(StreamContext *context, const Array *params)
{
    const Value *notification = array_find_span(params, SPAN("notification"));
    Callable callback = {0};
    String *reason = NULL;
    if (notification && !callable_resolve(&callback, value_deref(*notification), &reason)) {
        throw_argument_type_error(1, "must be an array with valid callbacks as values, %s",
                                  reason ? reason->data : "");
        string_release_nullable(reason);
        return value_thrown();
    }
    callable_release(&callback);
    if (notification)
        place_replace(&context->notification, value_copy_deref(*notification));
    const Value *options = array_find_span(params, SPAN("options"));
    if (options && value_deref(*options).type != TYPE_ARRAY)
        return throw_type_error("Invalid stream/context parameter");
    return options ? set_options(context, value_deref(*options).array) : value_bool(true);
}

Value php_stream_context_create(Array *options, Array *params)
{
    Resource *resource = new_context();
    if (options)
        set_options(resource->data, options);
    if (params && !exception_pending())
        set_params(resource->data, params);
    return value_resource(resource);
}

Value php_stream_context_get_default(Array *options)
{
    Resource *resource = context_of_argument(NULL);
    if (options)
        set_options(resource->data, options);
    return value_resource(resource_retain(resource));
}

Value php_stream_context_get_options(Resource *resource)
{
    const StreamContext *context = context_within(resource);
    return context ? value_array(array_retain(context->options)) : value_thrown();
}

Value php_stream_context_set_option(Resource *resource, Value wrapper_or_options, String *option_name,
                                    Value value)
{
    if (builtin_argument_count() == 2 &&
        !raise_deprecated("Calling stream_context_set_option() with 2 arguments is deprecated, use "
                          "stream_context_set_options() instead"))
        return value_thrown();
    StreamContext *context = context_within(resource);
    if (!context)
        return value_thrown();
    bool is_array = wrapper_or_options.type == TYPE_ARRAY;
    const char *type = is_array ? "an array" : "a string";
    if (is_array != !option_name)
        return throw_argument_value_error(3, "%s be null when argument #2 ($wrapper_or_options) is %s",
                                          is_array ? "must" : "cannot", type);
    if (is_array != (value.type == TYPE_UNDEF))
        return throw_argument_value_error(4, "%s be provided when argument #2 ($wrapper_or_options) is %s",
                                          is_array ? "cannot" : "must", type);
    if (is_array)
        return set_options(context, wrapper_or_options.array);
    set_option(context, wrapper_or_options.string, option_name, value);
    return value_bool(true);
}

Value php_stream_context_set_options(Resource *resource, Array *options)
{
    StreamContext *context = context_within(resource);
    return context ? set_options(context, options) : value_thrown();
}

Value php_stream_context_get_params(Resource *resource)
{
    const StreamContext *context = context_within(resource);
    if (!context)
        return value_thrown();
    Array *params = array_empty();
    if (context->notification.type != TYPE_UNDEF)
        array_set_field(&params, "notification", value_retain(context->notification));
    array_set_field(&params, "options", value_array(array_retain(context->options)));
    return value_array(params);
}

Value php_stream_context_set_params(Resource *resource, Array *params)
{
    StreamContext *context = context_within(resource);
    return context ? set_params(context, params) : value_thrown();
}
