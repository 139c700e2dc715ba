/* CurlMultiHandle: many transfers at once. */
#include "ext/curl/curl.h"
#include "ext/curl/multi.stub.h"
#include "vm/request/output.h"

#include <limits.h>

typedef struct Multi {
    CURLM *handle;
    Array *members; /* by object id, in the order of adding */
    Callable on_push;
    CURLMcode error;
} Multi;

static Multi *multi_of(Object *object)
{
    return NATIVE_STATE(Multi, object);
}

static CURLMcode remove_member(Multi *multi, Object *member)
{
    Easy *easy = easy_of(member);
    CURLMcode outcome = easy->handle ? curl.curl_multi_remove_handle(multi->handle, easy->handle) : CURLM_OK;
    if (outcome == CURLM_OK && array_find_int(multi->members, member->id)) {
        easy->is_in_multi = false;
        array_remove(&multi->members, key_of_int(member->id));
    }
    return outcome;
}

/* No PHP code may run from here, so the members do not call back meanwhile. */
static void free_multi(Object *object)
{
    Multi *multi = multi_of(object);
    if (!multi->handle)
        return;
    array_each(entry, multi->members) {
        Easy *easy = easy_of(entry_value(entry).object);
        bool was_closing = easy->is_closing;
        easy->is_closing = true;
        if (easy->handle)
            curl.curl_multi_remove_handle(multi->handle, easy->handle);
        easy->is_closing = was_closing;
        easy->is_in_multi = false;
    }
    curl.curl_multi_cleanup(multi->handle);
    Multi old = *multi;
    *multi = (Multi){0};
    array_release(old.members);
    callable_release(&old.on_push);
}

static void visit_children(Object *object, ChildVisitor *visit, void *data)
{
    Multi *multi = multi_of(object);
    if (multi->members)
        visit(value_array(multi->members), data);
    callable_visit_children(&multi->on_push, visit, data);
}

const NativeClass native_CurlMultiHandle = {
    .size = sizeof(Multi),
    .free = free_multi,
    .holds_external_memory = true,
    .children = visit_children,
    .cast = cast_to_id,
    .compare = compare_handles,
    .refuses_new = "Cannot directly construct CurlMultiHandle, use curl_multi_init() instead"};

Value php_curl_multi_init(void)
{
    CURLM *handle = SHARED_LIBRARY_REQUIRE(curl) ? curl.curl_multi_init() : NULL;
    if (!handle)
        return exception_pending()
                   ? value_thrown()
                   : throw_plain_error("curl_multi_init(): Could not initialize a new cURL multi handle");
    Object *object = object_new(class_CurlMultiHandle());
    *multi_of(object) = (Multi){handle, array_empty()};
    return value_object(object);
}

static Value note(Multi *multi, CURLMcode outcome)
{
    multi->error = outcome;
    shield_resume();
    return value_int(outcome);
}

static void enlist(Multi *multi, Object *member)
{
    easy_of(member)->is_in_multi = true;
    array_set_int(&multi->members, member->id, value_object(object_retain(member)));
}

Value php_curl_multi_add_handle(Object *multi_handle, Object *handle)
{
    Multi *multi = multi_of(multi_handle);
    Easy *easy = easy_of(handle);
    if (!easy->is_in_multi)
        easy_begin_transfer(easy);
    CURLMcode outcome = curl.curl_multi_add_handle(multi->handle, easy->handle);
    if (outcome == CURLM_OK)
        enlist(multi, handle);
    return note(multi, outcome);
}

Value php_curl_multi_remove_handle(Object *multi_handle, Object *handle)
{
    return note(multi_of(multi_handle), remove_member(multi_of(multi_handle), handle));
}

Value php_curl_multi_get_handles(Object *multi_handle)
{
    Array *list = array_empty();
    array_each(entry, multi_of(multi_handle)->members)
        array_append(&list, value_retain(entry_value(entry)));
    return value_array(list);
}

Value php_curl_multi_close(Object *multi_handle)
{
    Value members = php_curl_multi_get_handles(multi_handle);
    array_each(entry, members.array)
        remove_member(multi_of(multi_handle), entry_value(entry).object);
    shield_resume();
    value_release(members);
    return value_null();
}

Value php_curl_multi_exec(Object *multi_handle, Value *still_running)
{
    Multi *multi = multi_of(multi_handle);
    int running = 0;
    Value outcome = note(multi, curl.curl_multi_perform(multi->handle, &running));
    place_assign(still_running, value_int(running));
    return outcome;
}

Value php_curl_multi_select(Object *multi_handle, double timeout)
{
    if (!(timeout >= 0 && timeout <= INT_MAX / 1000.0))
        return throw_argument_value_error(2, "must be between 0 and %f", INT_MAX / 1000.0);
    Multi *multi = multi_of(multi_handle);
    int ready = 0;
    output_sync();
    CURLMcode outcome = curl.curl_multi_wait(multi->handle, NULL, 0, (int)(timeout * 1000), &ready);
    if (outcome != CURLM_OK)
        multi->error = outcome;
    return value_int(outcome == CURLM_OK ? ready : -1);
}

static Easy *easy_around(CURL *handle)
{
    Easy *easy = NULL;
    curl.curl_easy_getinfo(handle, CURLINFO_PRIVATE, &easy);
    return easy;
}

Value php_curl_multi_info_read(Object *multi_handle, Value *queued_messages)
{
    int left = 0;
    const CURLMsg *message = curl.curl_multi_info_read(multi_of(multi_handle)->handle, &left);
    if (!message)
        return value_bool(false);
    Easy *easy = easy_around(message->easy_handle);
    easy->error = message->data.result;
    Array *fields = array_empty();
    array_set_field(&fields, "msg", value_int(message->msg));
    array_set_field(&fields, "result", value_int(message->data.result));
    array_set_field(&fields, "handle", value_object(object_retain(OBJECT_OF_STATE(easy))));
    if (queued_messages)
        place_assign(queued_messages, value_int(left));
    return value_array(fields);
}

Value php_curl_multi_errno(Object *multi_handle)
{
    return value_int(multi_of(multi_handle)->error);
}

Value php_curl_multi_strerror(int64_t error_code)
{
    return SHARED_LIBRARY_REQUIRE(curl) ? value_from_chars(curl.curl_multi_strerror((CURLMcode)error_code))
                                        : value_thrown();
}

/* A response that an HTTP/2 server offers. libcurl has made a handle for it, and frees that if it is refused.
 */
typedef struct Push {
    Multi *multi;
    CURL *parent, *handle;
    size_t header_count;
    struct curl_pushheaders *headers;
    Object *object;
    bool is_accepted;
} Push;

static void offer_push(void *data)
{
    Push *push = data;
    Easy *parent = easy_around(push->parent);
    push->object = easy_new(push->handle);
    easy_copy_options(easy_of(push->object), parent, false);
    Array *headers = array_empty();
    for (size_t i = 0; i < push->header_count; i++)
        array_append(&headers, value_from_chars(curl.curl_pushheader_bynum(push->headers, i)));
    Callable callback = callable_copy(&push->multi->on_push);
    Value args[] = {value_object(object_retain(OBJECT_OF_STATE(parent))),
                    value_object(object_retain(push->object)), value_array(headers)};
    Value answer = callable_call(&callback, args, COUNT_OF(args));
    callable_release(&callback);
    push->is_accepted = !exception_pending() && value_to_int(answer) != CURL_PUSH_DENY;
    value_release(answer);
    if (push->is_accepted)
        enlist(push->multi, push->object);
    else
        easy_replace_handle(easy_of(push->object));
    Object *object = push->object;
    push->object = NULL;
    object_release(object);
}

static int on_push(CURL *parent, CURL *handle, size_t header_count, struct curl_pushheaders *headers,
                   void *multi)
{
    Push push = {multi, parent, handle, header_count, headers};
    run_from_curl(offer_push, &push);
    if (push.object && !push.is_accepted) /* after a fatal error */
        easy_replace_handle(easy_of(push.object));
    return push.is_accepted ? CURL_PUSH_OK : CURL_PUSH_DENY;
}

static Value set_push_callback(Multi *multi, Value value)
{
    Callable callback = {0}, old = multi->on_push;
    String *reason = NULL;
    if (!callable_resolve(&callback, value, &reason)) {
        if (!exception_pending())
            throw_argument_type_error(2, "must be a valid callback for option CURLMOPT_PUSHFUNCTION, %s",
                                      reason->data);
        string_release_nullable(reason);
        return value_thrown();
    }
    multi->on_push = callback;
    curl.curl_multi_setopt(multi->handle, CURLMOPT_PUSHDATA, multi);
    multi->error = curl.curl_multi_setopt(multi->handle, CURLMOPT_PUSHFUNCTION, on_push);
    callable_release(&old);
    return value_bool(multi->error == CURLM_OK);
}

Value php_curl_multi_setopt(Object *multi_handle, int64_t option, Value value)
{
    Multi *multi = multi_of(multi_handle);
    switch (option) {
    case CURLMOPT_PUSHFUNCTION: return set_push_callback(multi, value);
    case CURLMOPT_PIPELINING:
        if (value_to_int(value) == CURLPIPE_HTTP1)
            builtin_warning("CURLPIPE_HTTP1 is no longer supported");
        FALLTHROUGH;
    case CURLMOPT_MAXCONNECTS:
    case CURLMOPT_CHUNK_LENGTH_PENALTY_SIZE:
    case CURLMOPT_CONTENT_LENGTH_PENALTY_SIZE:
    case CURLMOPT_MAX_HOST_CONNECTIONS:
    case CURLMOPT_MAX_PIPELINE_LENGTH:
    case CURLMOPT_MAX_TOTAL_CONNECTIONS:
    case CURLMOPT_MAX_CONCURRENT_STREAMS:
        multi->error = curl.curl_multi_setopt(multi->handle, (CURLMoption)option, (long)value_to_int(value));
        return value_bool(multi->error == CURLM_OK);
    default:
        multi->error = CURLM_UNKNOWN_OPTION;
        return throw_argument_value_error(2, "is not a valid cURL multi option");
    }
}
