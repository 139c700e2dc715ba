/* Share handles: cookies, names and connections that several transfers have in common. */
#include "ext/curl/curl.h"
#include "ext/curl/share.stub.h"
#include "vm/object/property.h"

#include <pthread.h>
#include <stdlib.h>

/* Counted apart from its object: when a request ends, its objects go in any order. */
struct Share {
    CURLSH *handle;
    size_t count;
    /* Of a persistent one: a bit for each kind of data, and the thread's next one. */
    unsigned kinds;
    Share *next;
};

typedef struct ShareState {
    Share *share;
    CURLSHcode error;
} ShareState;

static ShareState *state_of(Object *object)
{
    return NATIVE_STATE(ShareState, object);
}

static void free_share(Object *object)
{
    share_release(state_of(object)->share);
    state_of(object)->share = NULL;
}

const NativeClass native_CurlShareHandle = {
    .size = sizeof(ShareState),
    .free = free_share,
    .holds_external_memory = true,
    .compare = compare_handles,
    .refuses_new = "Cannot directly construct CurlShareHandle, use curl_share_init() instead"};
const NativeClass native_CurlSharePersistentHandle = {
    .size = sizeof(ShareState),
    .free = free_share,
    .holds_external_memory = true,
    .compare = compare_handles,
    .refuses_new =
        "Cannot directly construct CurlSharePersistentHandle, use curl_share_init_persistent() instead"};

Share *share_retain(Value value)
{
    const NativeClass *native = value.type == TYPE_OBJECT ? object_class(value.object)->native : NULL;
    Share *share = native && native->free == free_share ? state_of(value.object)->share : NULL;
    if (share)
        share->count++;
    return share;
}

void share_release(Share *share)
{
    if (!share || --share->count)
        return;
    curl.curl_share_cleanup(share->handle);
    free(share);
}

CURLSH *share_handle(const Share *share)
{
    return share->handle;
}

static Share *new_share(void)
{
    Share *share = checked_malloc(sizeof(*share));
    *share = (Share){curl.curl_share_init(), 1};
    return share;
}

Value php_curl_share_init(void)
{
    if (!SHARED_LIBRARY_REQUIRE(curl))
        return value_thrown();
    Object *object = object_new(class_CurlShareHandle());
    state_of(object)->share = new_share();
    return value_object(object);
}

Value php_curl_share_setopt(Object *object, int64_t option, Value value)
{
    ShareState *state = state_of(object);
    if (option != CURLSHOPT_SHARE && option != CURLSHOPT_UNSHARE) {
        state->error = CURLSHE_BAD_OPTION;
        return throw_argument_value_error(2, "is not a valid cURL share option");
    }
    /* libcurl shifts by the value before it checks it. */
    int64_t kind = value_to_int(value);
    state->error = kind < 0 || kind >= CURL_LOCK_DATA_LAST
                       ? CURLSHE_BAD_OPTION
                       : curl.curl_share_setopt(state->share->handle, (CURLSHoption)option, (int)kind);
    return value_bool(state->error == CURLSHE_OK);
}

Value php_curl_share_errno(Object *object)
{
    return value_int(state_of(object)->error);
}

Value php_curl_share_strerror(int64_t error_code)
{
    return SHARED_LIBRARY_REQUIRE(curl) ? value_from_chars(curl.curl_share_strerror((CURLSHcode)error_code))
                                        : value_thrown();
}

/* Persistent ones belong to their thread, since libcurl cannot share connections between threads. */

static pthread_key_t persistent_key;

static void release_persistent(void *first)
{
    for (Share *share = first, *next; share; share = next) {
        next = share->next;
        share_release(share);
    }
}

static void create_key(void)
{
    pthread_key_create(&persistent_key, release_persistent);
}

static Share *persistent_share(unsigned kinds)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    Share *first = pthread_getspecific(persistent_key), *share = first;
    while (share && share->kinds != kinds)
        share = share->next;
    if (!share) {
        share = new_share();
        share->kinds = kinds;
        share->next = first;
        pthread_setspecific(persistent_key, share);
        for (int kind = 0; kind < CURL_LOCK_DATA_LAST; kind++) {
            if (kinds >> kind & 1)
                curl.curl_share_setopt(share->handle, CURLSHOPT_SHARE, kind);
        }
    }
    share->count++;
    return share;
}

Value php_curl_share_init_persistent(Array *share_options)
{
    if (!array_count(share_options))
        return throw_empty_argument(1);
    unsigned kinds = 0;
    array_each(entry, share_options) {
        Value given = entry_value(entry);
        Value kind = given.type == TYPE_STRING ? numeric_value(string_span(given.string)) : given;
        if (kind.type < TYPE_NULL || kind.type > TYPE_FLOAT)
            return throw_argument_type_error(1, "must contain only int values, %s given", value_name(given));
        int64_t number = value_to_int(kind);
        if (number == CURL_LOCK_DATA_COOKIE)
            return throw_argument_value_error(1, "must not contain CURL_LOCK_DATA_COOKIE because sharing "
                                                 "cookies across PHP requests is unsafe");
        if (number < CURL_LOCK_DATA_DNS || number > CURL_LOCK_DATA_PSL)
            return throw_argument_value_error(1, "must contain only CURL_LOCK_DATA_* constants");
        kinds |= 1U << number;
    }
    if (!SHARED_LIBRARY_REQUIRE(curl))
        return value_thrown();
    Object *object = object_new(class_CurlSharePersistentHandle());
    state_of(object)->share = persistent_share(kinds);
    Array *list = array_empty();
    for (int kind = 0; kind < CURL_LOCK_DATA_LAST; kind++) {
        if (kinds >> kind & 1)
            array_append(&list, value_int(kind));
    }
    property_store(object, 0, value_array(list));
    return value_object(object);
}
