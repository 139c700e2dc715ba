/* curl_getinfo and curl_version. */
#include "ext/curl/curl.h"
#include "ext/curl/easy.stub.h"

static Array *list_of(const struct curl_slist *item)
{
    Array *list = array_empty();
    for (; item; item = item->next)
        array_append(&list, value_from_chars(item->data));
    return list;
}

static Value certificates_of(CURL *handle)
{
    struct curl_certinfo *info = NULL;
    Array *certificates = array_empty();
    curl.curl_easy_getinfo(handle, CURLINFO_CERTINFO, &info);
    for (int i = 0; info && i < info->num_of_certs; i++) {
        Array *fields = array_empty();
        for (const struct curl_slist *line = info->certinfo[i]; line; line = line->next) {
            const char *colon = strchr(line->data, ':');
            if (colon)
                array_set_span(&fields, (Span){line->data, (size_t)(colon - line->data)},
                               value_from_chars(colon + 1));
        }
        array_append(&certificates, value_array(fields));
    }
    return value_array(certificates);
}

/* Null for text that is not known yet, and false for what libcurl cannot tell. */
static Value ask(CURL *handle, CURLINFO what)
{
    union {
        const char *text;
        long integer;
        curl_off_t offset;
        double real;
        struct curl_slist *list;
    } answer = {0};
    if (what == CURLINFO_CERTINFO)
        return certificates_of(handle);
    int type = (int)what & CURLINFO_TYPEMASK;
    bool is_pointer = type == CURLINFO_SLIST && what != CURLINFO_SSL_ENGINES && what != CURLINFO_COOKIELIST;
    if (is_pointer || curl.curl_easy_getinfo(handle, what, &answer) != CURLE_OK)
        return value_bool(false);
    switch (type) {
    case CURLINFO_STRING: return answer.text ? value_from_chars(answer.text) : value_null();
    case CURLINFO_LONG: return value_int(answer.integer);
    case CURLINFO_OFF_T: return value_int(answer.offset);
    case CURLINFO_DOUBLE: return value_float(answer.real);
    case CURLINFO_SLIST: {
        Array *list = list_of(answer.list);
        curl.curl_slist_free_all(answer.list);
        return value_array(list);
    }
    default: return value_bool(false);
    }
}

static Value ask_all(const Easy *easy)
{
    static const struct {
        const char *key;
        CURLINFO what;
    } fields[] = {
        {"url", CURLINFO_EFFECTIVE_URL},
        {"content_type", CURLINFO_CONTENT_TYPE},
        {"http_code", CURLINFO_RESPONSE_CODE},
        {"header_size", CURLINFO_HEADER_SIZE},
        {"request_size", CURLINFO_REQUEST_SIZE},
        {"filetime", CURLINFO_FILETIME},
        {"ssl_verify_result", CURLINFO_SSL_VERIFYRESULT},
        {"redirect_count", CURLINFO_REDIRECT_COUNT},
        {"total_time", CURLINFO_TOTAL_TIME},
        {"namelookup_time", CURLINFO_NAMELOOKUP_TIME},
        {"connect_time", CURLINFO_CONNECT_TIME},
        {"pretransfer_time", CURLINFO_PRETRANSFER_TIME},
        {"size_upload", CURLINFO_SIZE_UPLOAD},
        {"size_download", CURLINFO_SIZE_DOWNLOAD},
        {"speed_download", CURLINFO_SPEED_DOWNLOAD},
        {"speed_upload", CURLINFO_SPEED_UPLOAD},
        {"download_content_length", CURLINFO_CONTENT_LENGTH_DOWNLOAD},
        {"upload_content_length", CURLINFO_CONTENT_LENGTH_UPLOAD},
        {"starttransfer_time", CURLINFO_STARTTRANSFER_TIME},
        {"redirect_time", CURLINFO_REDIRECT_TIME},
        {"redirect_url", CURLINFO_REDIRECT_URL},
        {"primary_ip", CURLINFO_PRIMARY_IP},
        {"certinfo", CURLINFO_CERTINFO},
        {"primary_port", CURLINFO_PRIMARY_PORT},
        {"local_ip", CURLINFO_LOCAL_IP},
        {"local_port", CURLINFO_LOCAL_PORT},
        {"http_version", CURLINFO_HTTP_VERSION},
        {"protocol", CURLINFO_PROTOCOL},
        {"ssl_verifyresult", CURLINFO_PROXY_SSL_VERIFYRESULT},
        {"scheme", CURLINFO_SCHEME},
        {"appconnect_time_us", CURLINFO_APPCONNECT_TIME_T},
        {"connect_time_us", CURLINFO_CONNECT_TIME_T},
        {"namelookup_time_us", CURLINFO_NAMELOOKUP_TIME_T},
        {"pretransfer_time_us", CURLINFO_PRETRANSFER_TIME_T},
        {"redirect_time_us", CURLINFO_REDIRECT_TIME_T},
        {"starttransfer_time_us", CURLINFO_STARTTRANSFER_TIME_T},
        {"total_time_us", CURLINFO_TOTAL_TIME_T},
        {"effective_method", CURLINFO_EFFECTIVE_METHOD},
        {"capath", CURLINFO_CAPATH},
        {"cainfo", CURLINFO_CAINFO},
    };
    Array *info = array_empty();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].what == CURLINFO_EFFECTIVE_METHOD && easy->sent_headers)
            array_set_field(&info, "request_header", value_string(string_retain(easy->sent_headers)));
        Value value = ask(easy->handle, fields[i].what);
        array_set_span(&info, span_of(fields[i].key),
                       value.type == TYPE_NULL && fields[i].what != CURLINFO_CONTENT_TYPE
                           ? value_string(string_empty())
                           : value);
    }
    return value_array(info);
}

Value php_curl_getinfo(Object *handle, Value option)
{
    const Easy *easy = easy_of(handle);
    if (option.type != TYPE_INT)
        return ask_all(easy);
    if (option.integer == OPTION_HEADER_OUT)
        return easy->sent_headers ? value_string(string_retain(easy->sent_headers)) : value_bool(false);
    if (option.integer == CURLINFO_PRIVATE) {
        const Value *kept = array_find_int(easy->options, CURLOPT_PRIVATE);
        return kept ? value_retain(*kept) : value_bool(false);
    }
    Value value = option.integer == (int32_t)option.integer ? ask(easy->handle, (CURLINFO)option.integer)
                                                            : value_null();
    return value.type == TYPE_NULL ? value_bool(false) : value;
}

static Array *features_of(int bits)
{
    static const struct {
        const char *name;
        int bit;
    } features[] = {
        {"AsynchDNS", CURL_VERSION_ASYNCHDNS},
        {"CharConv", CURL_VERSION_CONV},
        {"Debug", CURL_VERSION_DEBUG},
        {"GSS-Negotiate", CURL_VERSION_GSSNEGOTIATE},
        {"IDN", CURL_VERSION_IDN},
        {"IPv6", CURL_VERSION_IPV6},
        {"krb4", CURL_VERSION_KERBEROS4},
        {"Largefile", CURL_VERSION_LARGEFILE},
        {"libz", CURL_VERSION_LIBZ},
        {"NTLM", CURL_VERSION_NTLM},
        {"NTLMWB", CURL_VERSION_NTLM_WB},
        {"SPNEGO", CURL_VERSION_SPNEGO},
        {"SSL", CURL_VERSION_SSL},
        {"SSPI", CURL_VERSION_SSPI},
        {"TLS-SRP", CURL_VERSION_TLSAUTH_SRP},
        {"HTTP2", CURL_VERSION_HTTP2},
        {"GSSAPI", CURL_VERSION_GSSAPI},
        {"KERBEROS5", CURL_VERSION_KERBEROS5},
        {"UNIX_SOCKETS", CURL_VERSION_UNIX_SOCKETS},
        {"PSL", CURL_VERSION_PSL},
        {"HTTPS_PROXY", CURL_VERSION_HTTPS_PROXY},
        {"MULTI_SSL", CURL_VERSION_MULTI_SSL},
        {"BROTLI", CURL_VERSION_BROTLI},
        {"ALTSVC", CURL_VERSION_ALTSVC},
        {"HTTP3", CURL_VERSION_HTTP3},
        {"UNICODE", CURL_VERSION_UNICODE},
        {"ZSTD", CURL_VERSION_ZSTD},
        {"HSTS", CURL_VERSION_HSTS},
        {"GSASL", CURL_VERSION_GSASL},
    };
    Array *list = array_empty();
    for (size_t i = 0; i < COUNT_OF(features); i++)
        array_set_span(&list, span_of(features[i].name), value_bool(bits & features[i].bit));
    return list;
}

static Value text_or_empty(const char *text)
{
    return value_from_chars(text ? text : "");
}

Value php_curl_version(void)
{
    if (!SHARED_LIBRARY_REQUIRE(curl))
        return value_thrown();
    const curl_version_info_data *data = curl.curl_version_info(CURLVERSION_NOW);
    Array *info = array_empty(), *protocols = array_empty();
    for (const char *const *name = data->protocols; *name; name++)
        array_append(&protocols, value_from_chars(*name));
    array_set_field(&info, "version_number", value_int(data->version_num));
    array_set_field(&info, "age", value_int(data->age));
    array_set_field(&info, "features", value_int(data->features));
    array_set_field(&info, "feature_list", value_array(features_of(data->features)));
    array_set_field(&info, "ssl_version_number", value_int(data->ssl_version_num));
    array_set_field(&info, "version", text_or_empty(data->version));
    array_set_field(&info, "host", text_or_empty(data->host));
    array_set_field(&info, "ssl_version", text_or_empty(data->ssl_version));
    array_set_field(&info, "libz_version", text_or_empty(data->libz_version));
    array_set_field(&info, "protocols", value_array(protocols));
    array_set_field(&info, "ares", text_or_empty(data->ares));
    array_set_field(&info, "ares_num", value_int(data->ares_num));
    array_set_field(&info, "libidn", text_or_empty(data->libidn));
    array_set_field(&info, "iconv_ver_num", value_int(data->iconv_ver_num));
    array_set_field(&info, "libssh_version", text_or_empty(data->libssh_version));
    array_set_field(&info, "brotli_ver_num", value_int(data->brotli_ver_num));
    array_set_field(&info, "brotli_version", text_or_empty(data->brotli_version));
    return value_array(info);
}
