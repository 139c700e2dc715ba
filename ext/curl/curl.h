/* What the parts of the curl extension share. */
#pragma once

#include "ext/curl/library.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/shield.h"
#include "vm/value/convert.h"
#include "vm/value/resource.h"
#include "vm/value/string_builder.h"

/* Options that are PHP's own. */
enum {
    OPTION_SAFE_UPLOAD = -1,
    OPTION_HEADER_OUT = 2,
    OPTION_RETURN_TRANSFER = 19913,
    OPTION_BINARY_TRANSFER = 19914
};

typedef enum Hook {
    HOOK_WRITE,
    HOOK_HEADER,
    HOOK_READ,
    HOOK_PROGRESS,
    HOOK_TRANSFER_INFO,
    HOOK_DEBUG,
    HOOK_MATCH,
    HOOK_BEFORE_REQUEST,
    HOOK_HOST_KEY,
    HOOK_COUNT
} Hook;

/* Where bytes go to or come from. Of the options that choose, the last one counts. */
typedef enum Channel { CHANNEL_DEFAULT, CHANNEL_STREAM, CHANNEL_CALLBACK, CHANNEL_BUFFER } Channel;

/* A list or form that libcurl points to, but does not own. */
typedef struct Attachment {
    struct Attachment *next;
    int64_t option; /* zero once it has been replaced */
    struct curl_slist *list;
    curl_mime *form;
} Attachment;

typedef struct Share Share;

/* The state of a CurlHandle. */
typedef struct Easy {
    CURL *handle;
    Array *options; /* their values, in the order of setting, so that a copy can repeat them */
    Callable hooks[HOOK_COUNT];
    Channel body, headers, upload;
    Attachment *attachments;
    Share *share;
    StringBuilder received;
    String *sent_headers;
    uint32_t running; /* callbacks, and transfers of its own */
    bool is_in_multi;
    bool is_closing;
    CURLcode error;
    char message[CURL_ERROR_SIZE];
} Easy;

static inline Easy *easy_of(Object *object)
{
    return NATIVE_STATE(Easy, object);
}

/* Borrowed; null if it is not set. */
static inline Value easy_option(const Easy *easy, int64_t option)
{
    const Value *value = array_find_int(easy->options, option);
    return value ? *value : value_null();
}

/* ---- easy.c ---- */

/* Takes the handle. */
Object *easy_new(CURL *handle);
/* Sets the options of `original`; those that make up its request only if `is_same_request`. */
void easy_copy_options(Easy *copy, const Easy *original, bool is_same_request);
void easy_begin_transfer(Easy *easy);
/* Leaves its handle to libcurl, and starts afresh. */
void easy_replace_handle(Easy *easy);
/* For NativeClass.cast: as an int, a handle is its id, as when it was a resource. */
Value cast_to_id(Object *object, ValueType type);
/* For NativeClass.compare: two handles have no order, and differ. */
int compare_handles(Value left, Value right);

/* ---- options.c ---- */

/* False after noting an error, or throwing. */
bool easy_set_option(Easy *easy, int64_t option, Value value);
/* Takes what libcurl has just been given for the option, and retires what it had before. */
void easy_attach(Easy *easy, Attachment attachment);
void easy_free_attachments(Easy *easy, bool only_retired);
void easy_restrict_protocols(Easy *easy);

/* ---- form.c ---- */

/* Of an array or object, as multipart/form-data. */
CURLcode easy_set_form(Easy *easy, Array *fields);

/* ---- callbacks.c ---- */

/* Points libcurl's callbacks for bytes at this object. */
void easy_install_callbacks(Easy *easy);
/* Tells libcurl whether there is a callback for the hook. */
void easy_install_hook(Easy *easy, Hook hook);
/*
 * For libcurl's callbacks: runs `body`, which may run PHP code. False if an exception or a fatal error stops
 * the transfer. Any call of libcurl that may have called back is followed by shield_resume.
 */
bool run_from_curl(void (*body)(void *data), void *data);

/* ---- share.c ---- */

/* Of either class of share handle, with a count for the caller; NULL for any other value. */
Share *share_retain(Value value);
void share_release(Share *share);
CURLSH *share_handle(const Share *share);
