/* curl_setopt. libcurl tells the type of each plain option; the rest are named here. */
#include "ext/curl/curl.h"
#include "ext/curl/easy.stub.h"
#include "ext/standard/stream/stream.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"

/* The handle has noted an error, or something was thrown. */
#define REFUSED CURLE_BAD_FUNCTION_ARGUMENT

void easy_free_attachments(Easy *easy, bool only_retired)
{
    Attachment *doomed = NULL;
    for (Attachment **link = &easy->attachments, *each; (each = *link);) {
        if (only_retired && each->option) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        each->next = doomed;
        doomed = each;
    }
    /* Closing a form's files may run PHP code. */
    for (Attachment *next; doomed; doomed = next) {
        next = doomed->next;
        curl.curl_slist_free_all(doomed->list);
        curl.curl_mime_free(doomed->form);
        heap_free(doomed, sizeof(*doomed));
    }
}

void easy_attach(Easy *easy, Attachment attachment)
{
    for (Attachment *each = easy->attachments; each; each = each->next)
        each->option = each->option == attachment.option ? 0 : each->option;
    attachment.next = easy->attachments;
    easy->attachments = memcpy(heap_alloc(sizeof(attachment)), &attachment, sizeof(attachment));
    if (!easy->running && !easy->is_in_multi)
        easy_free_attachments(easy, true);
}

static bool has_open_basedir(void)
{
    return ini_string(ini_find(SPAN("open_basedir")))->length;
}

void easy_restrict_protocols(Easy *easy)
{
    if (has_open_basedir())
        curl.curl_easy_setopt(easy->handle, CURLOPT_PROTOCOLS, (long)(CURLPROTO_ALL & ~CURLPROTO_FILE));
}

static const char *option_name(int64_t option)
{
    return curl.curl_easy_option_by_id((CURLoption)option)->name;
}

/* Plain options. Each leaves in *kept, which starts as the value, what a copy of the handle would need. */

static CURLcode set_number(Easy *easy, int64_t option, Value *kept)
{
    int64_t number = value_to_int(*kept);
    if (option == CURLOPT_SSL_VERIFYHOST && number == 1) {
        builtin_notice("CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead");
        number = 2;
    }
    if ((option == CURLOPT_PROTOCOLS || option == CURLOPT_REDIR_PROTOCOLS) && number & CURLPROTO_FILE &&
        has_open_basedir()) {
        builtin_warning("CURLPROTO_FILE cannot be activated when an open_basedir is set");
        return REFUSED;
    }
    place_replace(kept, value_int(number));
    if (option == CURLOPT_NOSIGNAL) /* libcurl's signals would hit other threads */
        return CURLE_OK;
    if (option == CURLOPT_VERBOSE)
        number = number || value_to_bool(easy_option(easy, OPTION_HEADER_OUT));
    return curl.curl_easy_setopt(easy->handle, (CURLoption)option, (long)number);
}

static bool is_any_of(int64_t option, const CURLoption *options, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (options[i] == option)
            return true;
    }
    return false;
}

static bool names_file(int64_t option, const String *text)
{
    static const CURLoption paths[] = {CURLOPT_COOKIEFILE,
                                       CURLOPT_COOKIEJAR,
                                       CURLOPT_CAINFO,
                                       CURLOPT_CAPATH,
                                       CURLOPT_SSLCERT,
                                       CURLOPT_SSLKEY,
                                       CURLOPT_CRLFILE,
                                       CURLOPT_ISSUERCERT,
                                       CURLOPT_NETRC_FILE,
                                       CURLOPT_PROXY_CAINFO,
                                       CURLOPT_PROXY_CAPATH,
                                       CURLOPT_PROXY_SSLCERT,
                                       CURLOPT_PROXY_SSLKEY,
                                       CURLOPT_PROXY_CRLFILE,
                                       CURLOPT_PROXY_ISSUERCERT,
                                       CURLOPT_SSH_PRIVATE_KEYFILE,
                                       CURLOPT_SSH_PUBLIC_KEYFILE,
                                       CURLOPT_SSH_KNOWNHOSTS,
                                       CURLOPT_ALTSVC,
                                       CURLOPT_HSTS,
                                       CURLOPT_UNIX_SOCKET_PATH,
                                       CURLOPT_PINNEDPUBLICKEY,
                                       CURLOPT_PROXY_PINNEDPUBLICKEY};
    return text->length && !string_is(text, "-") &&
           strncmp(text->data, "sha256//", strlen("sha256//")) != 0 &&
           strncmp(text->data, "pkcs11:", strlen("pkcs11:")) != 0 &&
           is_any_of(option, paths, COUNT_OF(paths));
}

/* For most options null is the empty string; for these it restores the default. */
static bool takes_null(int64_t option)
{
    static const CURLoption nullable[] = {
        CURLOPT_CUSTOMREQUEST,  CURLOPT_FTPPORT,          CURLOPT_RANGE,
        CURLOPT_FTP_ACCOUNT,    CURLOPT_RTSP_SESSION_ID,  CURLOPT_ACCEPT_ENCODING,
        CURLOPT_XOAUTH2_BEARER, CURLOPT_UNIX_SOCKET_PATH, CURLOPT_ABSTRACT_UNIX_SOCKET,
        CURLOPT_DOH_URL,        CURLOPT_KRBLEVEL,         CURLOPT_USERPWD,
        CURLOPT_USERNAME,       CURLOPT_PASSWORD,         CURLOPT_PROXYUSERPWD,
        CURLOPT_PROXYUSERNAME,  CURLOPT_PROXYPASSWORD};
    return is_any_of(option, nullable, COUNT_OF(nullable));
}

/* NULL if it threw. */
static const String *keep_as_string(Value *kept)
{
    String *text = value_to_string(*kept);
    if (text)
        place_replace(kept, value_string(text));
    return text;
}

static CURLcode set_string(Easy *easy, int64_t option, Value *kept)
{
    if (kept->type == TYPE_NULL && takes_null(option))
        return curl.curl_easy_setopt(easy->handle, (CURLoption)option, NULL);
    const String *text = keep_as_string(kept);
    if (text && string_has_nul(text))
        throw_value_error("%s(): cURL option must not contain any null bytes", running_function_name());
    if (!text || exception_pending())
        return REFUSED;
    if ((option == CURLOPT_PROTOCOLS_STR || option == CURLOPT_REDIR_PROTOCOLS_STR) &&
        (strcasestr(text->data, "file") || strcasestr(text->data, "all")) && has_open_basedir()) {
        builtin_warning("The FILE protocol cannot be activated when an open_basedir is set");
        return REFUSED;
    }
    if (option == CURLOPT_URL && easy_option(easy, CURLOPT_PROTOCOLS).type == TYPE_NULL &&
        easy_option(easy, CURLOPT_PROTOCOLS_STR).type == TYPE_NULL)
        easy_restrict_protocols(easy);
    PathBuffer buffer;
    bool is_path = names_file(option, text);
    if (is_path && !path_is_permitted(text->data))
        return REFUSED;
    return curl.curl_easy_setopt(easy->handle, (CURLoption)option,
                                 is_path ? system_path(&buffer, text->data) : text->data);
}

static CURLcode set_blob(Easy *easy, int64_t option, Value *kept)
{
    const String *bytes = keep_as_string(kept);
    return bytes ? curl.curl_easy_setopt(
                       easy->handle, (CURLoption)option,
                       &(struct curl_blob){(void *)bytes->data, bytes->length, CURL_BLOB_COPY})
                 : REFUSED;
}

static CURLcode set_list(Easy *easy, int64_t option, Value *kept)
{
    if (kept->type != TYPE_ARRAY) {
        throw_type_error("%s(): The CURLOPT_%s option must have an array value", running_function_name(),
                         option_name(option));
        return REFUSED;
    }
    Array *lines = array_empty();
    array_each(entry, kept->array) {
        String *line = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (line)
            array_append(&lines, value_string(line));
    }
    place_replace(kept, value_array(lines));
    if (exception_pending())
        return REFUSED;
    struct curl_slist *list = NULL, **end = &list;
    array_each(entry, lines) {
        *end = curl.curl_slist_append(NULL, entry_value(entry).string->data);
        end = *end ? &(*end)->next : end;
    }
    CURLcode outcome = curl.curl_easy_setopt(easy->handle, (CURLoption)option, list);
    easy_attach(easy, (Attachment){.option = option, .list = list});
    return outcome;
}

/* Options with a meaning of their own in PHP */

static CURLcode set_body(Easy *easy, Value *kept)
{
    if (kept->type == TYPE_OBJECT) {
        Array *properties = value_to_array(*kept);
        if (!properties)
            return REFUSED;
        place_replace(kept, value_array(properties));
    }
    if (kept->type == TYPE_ARRAY && array_count(kept->array))
        return easy_set_form(easy, kept->array);
    const String *bytes = kept->type == TYPE_ARRAY ? string_empty() : keep_as_string(kept);
    if (!bytes)
        return REFUSED;
    curl.curl_easy_setopt(easy->handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)bytes->length);
    return curl.curl_easy_setopt(easy->handle, CURLOPT_COPYPOSTFIELDS, bytes->data);
}

static CURLcode set_stream(Easy *easy, int64_t option, Value value)
{
    const Stream *stream =
        value.type == TYPE_RESOURCE && value.resource->kind == &stream_kind ? value.resource->data : NULL;
    if (!stream && value.type != TYPE_NULL)
        throw_type_error("%s(): supplied %s is not a valid File-Handle resource", running_function_name(),
                         value.type == TYPE_RESOURCE ? "resource" : "argument");
    else if (stream && option != CURLOPT_READDATA && stream->mode[0] == 'r' && !strchr(stream->mode, '+'))
        throw_value_error("%s(): The provided file handle must be writable", running_function_name());
    if (exception_pending())
        return REFUSED;
    Channel channel = stream ? CHANNEL_STREAM : CHANNEL_DEFAULT;
    if (option == CURLOPT_WRITEDATA)
        easy->body = channel;
    else if (option == CURLOPT_HEADERDATA)
        easy->headers = channel;
    return CURLE_OK;
}

static CURLcode set_share(Easy *easy, Value value)
{
    Share *share = share_retain(value);
    if (!share)
        return CURLE_OK;
    if (easy->running || easy->is_in_multi) {
        share_release(share);
        return CURLE_RECURSIVE_API_CALL;
    }
    CURLcode outcome = curl.curl_easy_setopt(easy->handle, CURLOPT_SHARE, share_handle(share));
    share_release(easy->share);
    easy->share = share;
    return outcome;
}

static CURLcode set_header_out(Easy *easy, Value *kept)
{
    if (easy->hooks[HOOK_DEBUG].func) {
        throw_value_error(
            "CURLINFO_HEADER_OUT option must not be set when the CURLOPT_DEBUGFUNCTION option is set");
        return REFUSED;
    }
    place_replace(kept, value_bool(value_to_int(*kept) == 1));
    return curl.curl_easy_setopt(easy->handle, CURLOPT_VERBOSE,
                                 (long)(kept->integer || value_to_bool(easy_option(easy, CURLOPT_VERBOSE))));
}

static Hook hook_of_option(int64_t option)
{
    static const CURLoption options[HOOK_COUNT] = {
        CURLOPT_WRITEFUNCTION,    CURLOPT_HEADERFUNCTION,   CURLOPT_READFUNCTION,
        CURLOPT_PROGRESSFUNCTION, CURLOPT_XFERINFOFUNCTION, CURLOPT_DEBUGFUNCTION,
        CURLOPT_FNMATCH_FUNCTION, CURLOPT_PREREQFUNCTION,   CURLOPT_SSH_HOSTKEYFUNCTION};
    Hook hook = 0;
    while (hook < HOOK_COUNT && options[hook] != option)
        hook++;
    return hook;
}

static bool is_array_call(void)
{
    return strcmp(running_function_name(), "curl_setopt_array") == 0;
}

static bool set_hook(Easy *easy, int64_t option, Value value)
{
    Callable callback = {0};
    String *reason = NULL;
    if (value.type != TYPE_NULL && !callable_resolve(&callback, value, &reason)) {
        if (!exception_pending())
            throw_argument_type_error(is_array_call() ? 2 : 3,
                                      "must be a valid callback for option CURLOPT_%s, %s",
                                      option_name(option), reason->data);
        string_release_nullable(reason);
        return false;
    }
    Hook hook = hook_of_option(option);
    Callable old = easy->hooks[hook];
    easy->hooks[hook] = callback;
    Channel *channel = hook == HOOK_WRITE    ? &easy->body
                       : hook == HOOK_HEADER ? &easy->headers
                       : hook == HOOK_READ   ? &easy->upload
                                             : NULL;
    if (channel)
        *channel = callback.func ? CHANNEL_CALLBACK : CHANNEL_DEFAULT;
    easy_install_hook(easy, hook);
    callable_release(&old);
    return true;
}

static CURLcode set_plain(Easy *easy, int64_t option, Value *kept)
{
    const struct curl_easyoption *known =
        option > 0 && option < INT32_MAX ? curl.curl_easy_option_by_id((CURLoption)option) : NULL;
    /* The size of a body is Kiln's to tell: a wrong one would make libcurl read past its end. */
    bool is_offered = known && option != CURLOPT_POSTFIELDSIZE && option != CURLOPT_POSTFIELDSIZE_LARGE;
    switch (is_offered ? known->type : CURLOT_OBJECT) {
    case CURLOT_LONG:
    case CURLOT_VALUES:
    case CURLOT_OFF_T: return set_number(easy, option, kept);
    case CURLOT_STRING: return set_string(easy, option, kept);
    case CURLOT_SLIST: return set_list(easy, option, kept);
    case CURLOT_BLOB: return set_blob(easy, option, kept);
    default:
        throw_argument_value_error(2, is_array_call() ? "must contain only valid cURL options"
                                                      : "is not a valid cURL option");
        return REFUSED;
    }
}

static CURLcode apply(Easy *easy, int64_t option, Value *kept)
{
    switch (option) {
    case CURLOPT_PRIVATE:
    case OPTION_BINARY_TRANSFER:
    case CURLOPT_DNS_USE_GLOBAL_CACHE: return CURLE_OK;
    case OPTION_SAFE_UPLOAD:
        if (!value_to_bool(*kept))
            throw_value_error("%s(): Disabling safe uploads is no longer supported", running_function_name());
        return CURLE_OK;
    case OPTION_RETURN_TRANSFER:
        easy->body = value_to_int(*kept) ? CHANNEL_BUFFER : CHANNEL_DEFAULT;
        return CURLE_OK;
    case OPTION_HEADER_OUT: return set_header_out(easy, kept);
    case CURLOPT_POSTFIELDS: return set_body(easy, kept);
    case CURLOPT_SHARE: return set_share(easy, *kept);
    case CURLOPT_WRITEDATA:
    case CURLOPT_HEADERDATA:
    case CURLOPT_READDATA:
    case CURLOPT_STDERR: return set_stream(easy, option, *kept);
    default: return set_plain(easy, option, kept);
    }
}

bool easy_set_option(Easy *easy, int64_t option, Value value)
{
    if (hook_of_option(option) != HOOK_COUNT)
        return set_hook(easy, option, value);
    Value kept = value_retain(value);
    easy->error = apply(easy, option, &kept);
    easy->message[0] = '\0';
    if (easy->error != CURLE_OK || exception_pending()) {
        value_release(kept);
        return false;
    }
    Value old = array_take(&easy->options, key_of_int(option));
    array_set_int(&easy->options, option, kept);
    value_release(old);
    return true;
}

Value php_curl_setopt(Object *handle, int64_t option, Value value)
{
    bool is_set = easy_set_option(easy_of(handle), option, value);
    shield_resume();
    return value_bool(is_set);
}

Value php_curl_setopt_array(Object *handle, Array *options)
{
    array_each(entry, options) {
        if (entry_key(entry).string)
            return throw_argument_value_error(2, "contains an invalid cURL option");
        if (!php_curl_setopt(handle, entry_key(entry).integer, entry_value(entry)).integer)
            return value_bool(false);
    }
    return value_bool(true);
}
