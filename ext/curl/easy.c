/* CurlHandle: its life, and single transfers. */
#include "ext/curl/curl.h"
#include "ext/curl/easy.stub.h"
#include "ext/standard/url/url.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

INI_SETTING(ini_curl_cainfo, .name = "curl.cainfo", .default_text = "", .extension = "curl",
            .access = INI_SYSTEM);

static void set_up_library(void)
{
    curl.curl_global_init(CURL_GLOBAL_DEFAULT);
}

SHARED_LIBRARY_DEFINE(curl, CURL_SYMBOLS, "libcurl.so.4", set_up_library);

static void set_defaults(Easy *easy)
{
    enum { MAX_REDIRECTS = 20, DNS_CACHE_SECONDS = 120 };
    CURL *handle = easy->handle;
    curl.curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl.curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 1L);
    curl.curl_easy_setopt(handle, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    curl.curl_easy_setopt(handle, CURLOPT_DNS_CACHE_TIMEOUT, (long)DNS_CACHE_SECONDS);
    curl.curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, easy->message);
    curl.curl_easy_setopt(handle, CURLOPT_PRIVATE, easy);
    easy_install_callbacks(easy);
    easy_restrict_protocols(easy);
    IniSetting *for_openssl = ini_find(SPAN("openssl.cafile"));
    const String *authorities = for_openssl && ini_string(for_openssl)->length ? ini_string(for_openssl)
                                                                               : ini_string(&ini_curl_cainfo);
    if (authorities->length)
        curl.curl_easy_setopt(handle, CURLOPT_CAINFO, authorities->data);
}

/* Once libcurl has let go of them. Releasing may run PHP code, so the handle is in order first. */
static void forget_options(Easy *easy)
{
    Array *options = easy->options;
    Callable hooks[HOOK_COUNT];
    memcpy(hooks, easy->hooks, sizeof(hooks));
    memset(easy->hooks, 0, sizeof(hooks));
    easy->options = array_empty();
    easy->body = easy->headers = easy->upload = CHANNEL_DEFAULT;
    easy_free_attachments(easy, false);
    array_release_nullable(options);
    for (int i = 0; i < HOOK_COUNT; i++)
        callable_release(&hooks[i]);
}

static void free_easy(Object *object)
{
    Easy *easy = easy_of(object);
    easy->is_closing = true;
    if (easy->handle)
        curl.curl_easy_cleanup(easy->handle);
    easy->handle = NULL;
    share_release(easy->share);
    easy->share = NULL;
    forget_options(easy);
    builder_discard(&easy->received);
    string_release_nullable(easy->sent_headers);
    easy->sent_headers = NULL;
}

static void visit_children(Object *object, ChildVisitor *visit, void *data)
{
    Easy *easy = easy_of(object);
    if (easy->options)
        visit(value_array(easy->options), data);
    for (int i = 0; i < HOOK_COUNT; i++)
        callable_visit_children(&easy->hooks[i], visit, data);
}

static void start(Easy *easy, CURL *handle)
{
    if (!handle)
        raise_fatal("Could not initialize a new cURL handle");
    easy->handle = handle;
    easy->options = array_empty();
    set_defaults(easy);
}

void easy_copy_options(Easy *copy, const Easy *original, bool is_same_request)
{
    Channel body = original->body, headers = original->headers, upload = original->upload;
    for (int i = 0; i < HOOK_COUNT; i++) {
        copy->hooks[i] = callable_copy(&original->hooks[i]);
        easy_install_hook(copy, i);
    }
    Array *options = array_retain(original->options);
    array_each(entry, options) {
        int64_t option = entry_key(entry).integer;
        Value value = entry_value(entry);
        if (value.type == TYPE_RESOURCE && !value.resource->kind)
            array_set_int(&copy->options, option, value_retain(value));
        else if (is_same_request || (option != CURLOPT_URL && option != CURLOPT_POSTFIELDS))
            easy_set_option(copy, option, value);
    }
    array_release(options);
    copy->body = body;
    copy->headers = headers;
    copy->upload = upload;
}

static void clone_easy(Object *copy, Object *original)
{
    start(easy_of(copy), curl.curl_easy_init());
    easy_copy_options(easy_of(copy), easy_of(original), true);
}

Value cast_to_id(Object *object, ValueType type)
{
    return type == TYPE_INT ? value_int(object->id) : value_undef();
}

int compare_handles(Value left, Value right)
{
    return left.type == right.type ? UNCOMPARABLE : object_compare_plain(left, right);
}

const NativeClass native_CurlHandle = {.size = sizeof(Easy),
                                       .free = free_easy,
                                       .holds_external_memory = true,
                                       .clone = clone_easy,
                                       .children = visit_children,
                                       .cast = cast_to_id,
                                       .compare = compare_handles,
                                       .refuses_new =
                                           "Cannot directly construct CurlHandle, use curl_init() instead"};

Object *easy_new(CURL *handle)
{
    Object *object = object_new(class_CurlHandle());
    start(easy_of(object), handle);
    return object;
}

void easy_replace_handle(Easy *easy)
{
    curl.curl_easy_reset(easy->handle);
    curl.curl_easy_setopt(easy->handle, CURLOPT_SHARE, NULL);
    easy->handle = curl.curl_easy_init();
    set_defaults(easy);
}

Value php_curl_init(String *url)
{
    if (!SHARED_LIBRARY_REQUIRE(curl))
        return value_thrown();
    Object *object = easy_new(curl.curl_easy_init());
    if (!url || easy_set_option(easy_of(object), CURLOPT_URL, value_string(url)))
        return value_object(object);
    object_release(object);
    return value_bool(false);
}

Value php_curl_copy_handle(Object *handle)
{
    Object *copy = object_new(class_CurlHandle());
    clone_easy(copy, handle);
    return value_object(copy);
}

/* The object closes its handle by itself. */
Value php_curl_close(Object *handle)
{
    return value_null();
}

Value php_curl_reset(Object *handle)
{
    Easy *easy = easy_of(handle);
    if (easy->running)
        return throw_plain_error("curl_reset(): Attempt to reset cURL handle from a callback");
    curl.curl_easy_reset(easy->handle);
    set_defaults(easy);
    Value private_data = array_take(&easy->options, key_of_int(CURLOPT_PRIVATE));
    forget_options(easy);
    if (private_data.type != TYPE_UNDEF)
        array_set_int(&easy->options, CURLOPT_PRIVATE, private_data);
    return value_null();
}

void easy_begin_transfer(Easy *easy)
{
    builder_discard(&easy->received);
    string_release_nullable(easy->sent_headers);
    easy->sent_headers = NULL;
    easy->error = CURLE_OK;
    easy->message[0] = '\0';
    if (!easy->running && !easy->is_in_multi)
        easy_free_attachments(easy, true);
}

Value php_curl_multi_getcontent(Object *handle)
{
    Easy *easy = easy_of(handle);
    return easy->body == CHANNEL_BUFFER ? value_from_span(builder_span(&easy->received)) : value_null();
}

Value php_curl_exec(Object *handle)
{
    Easy *easy = easy_of(handle);
    easy_begin_transfer(easy);
    output_sync();
    easy->running++;
    easy->error = curl.curl_easy_perform(easy->handle);
    easy->running--;
    shield_resume();
    if (easy->error != CURLE_OK)
        return value_bool(false);
    return easy->body == CHANNEL_BUFFER ? php_curl_multi_getcontent(handle) : value_bool(true);
}

Value php_curl_pause(Object *handle, int64_t flags)
{
    CURLcode outcome = curl.curl_easy_pause(easy_of(handle)->handle, (int)flags);
    shield_resume();
    return value_int(outcome);
}

Value php_curl_upkeep(Object *handle)
{
    Easy *easy = easy_of(handle);
    easy->error = curl.curl_easy_upkeep(easy->handle);
    shield_resume();
    return value_bool(easy->error == CURLE_OK);
}

Value php_curl_errno(Object *handle)
{
    return value_int(easy_of(handle)->error);
}

Value php_curl_error(Object *handle)
{
    const Easy *easy = easy_of(handle);
    return value_from_chars(!easy->error       ? ""
                            : easy->message[0] ? easy->message
                                               : curl.curl_easy_strerror(easy->error));
}

Value php_curl_strerror(int64_t error_code)
{
    return SHARED_LIBRARY_REQUIRE(curl) ? value_from_chars(curl.curl_easy_strerror((CURLcode)error_code))
                                        : value_thrown();
}

Value php_curl_escape(Object *handle, String *string)
{
    StringBuilder text = {0};
    url_encode_append(&text, string_span(string), URL_RAW);
    return value_string(builder_finish(&text));
}

Value php_curl_unescape(Object *handle, String *string)
{
    return value_string(url_decode(string_span(string), URL_RAW));
}
