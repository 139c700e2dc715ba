/* The session's cookie, the headers about caching, and their settings. */
#include "ext/session/headers.stub.h"
#include "ext/session/session.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <time.h>

static bool accept_lifetime(const IniValue *value)
{
    if (!session_accept_any(value))
        return false;
    if (value->integer < 0)
        builtin_warning("CookieLifetime cannot be negative");
    return value->integer >= 0;
}

SESSION_SETTING(ini_cache_limiter, "cache_limiter", "nocache", .accept = session_accept_any);
SESSION_SETTING(ini_cache_expire, "cache_expire", "180", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_lifetime, "cookie_lifetime", "0", .accept = accept_lifetime);
SESSION_SETTING(ini_cookie_path, "cookie_path", "/", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_domain, "cookie_domain", "", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_secure, "cookie_secure", "0", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_partitioned, "cookie_partitioned", "0", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_http_only, "cookie_httponly", "0", .accept = session_accept_any);
SESSION_SETTING(ini_cookie_same_site, "cookie_samesite", "", .accept = session_accept_any);

Value php_session_cache_limiter(String *value)
{
    return session_exchange(&ini_cache_limiter, value, "cache limiter");
}

static bool change_to(IniSetting *setting, Value value)
{
    String *text = value_to_string(value);
    bool is_changed = text && ini_is_changeable(setting) && ini_change(setting, text);
    string_release_nullable(text);
    return is_changed;
}

Value php_session_cache_expire(Value value)
{
    Value old = value_int(ini_int(&ini_cache_expire));
    if (value.type == TYPE_INT && !session_may_change("cache expiration"))
        return session_is_active() ? old : value_bool(false);
    if (value.type == TYPE_INT)
        change_to(&ini_cache_expire, value);
    return old;
}

typedef struct CookieParameter {
    const char *name;
    IniSetting *setting;
    ValueType type;
} CookieParameter;

static const CookieParameter cookie_parameters[] = {
    {"lifetime", &ini_cookie_lifetime, TYPE_INT},        {"path", &ini_cookie_path, TYPE_STRING},
    {"domain", &ini_cookie_domain, TYPE_STRING},         {"secure", &ini_cookie_secure, TYPE_BOOL},
    {"partitioned", &ini_cookie_partitioned, TYPE_BOOL}, {"httponly", &ini_cookie_http_only, TYPE_BOOL},
    {"samesite", &ini_cookie_same_site, TYPE_STRING},
};

Value php_session_get_cookie_params(void)
{
    Array *result = array_empty();
    for (size_t i = 0; i < COUNT_OF(cookie_parameters); i++) {
        const CookieParameter *parameter = &cookie_parameters[i];
        Value value = parameter->type == TYPE_INT ? value_int(ini_int(parameter->setting))
                      : parameter->type == TYPE_BOOL
                          ? value_bool(ini_bool(parameter->setting))
                          : value_string(string_retain(ini_string(parameter->setting)));
        array_set_span(&result, span_of(parameter->name), value);
    }
    return value_array(result);
}

static const CookieParameter *cookie_parameter_named(const String *name)
{
    for (size_t i = 0; name && i < COUNT_OF(cookie_parameters); i++) {
        if (strcasecmp(name->data, cookie_parameters[i].name) == 0)
            return &cookie_parameters[i];
    }
    if (name)
        builtin_warning("Argument #1 ($lifetime_or_options) contains an unrecognized key \"%s\"", name->data);
    else
        builtin_warning("Argument #1 ($lifetime_or_options) must contain only string keys");
    return NULL;
}

static Value set_cookie_options(const Array *options)
{
    bool has_any = false;
    array_each(entry, options) {
        const CookieParameter *parameter = cookie_parameter_named(entry_key(entry).string);
        Value value = entry_value(entry);
        if (parameter && !change_to(parameter->setting,
                                    parameter->type == TYPE_BOOL ? value_int(value_to_bool(value)) : value))
            return value_bool(false);
        has_any |= parameter != NULL;
    }
    return has_any ? value_bool(true) : throw_argument_value_error(1, "must contain at least 1 valid key");
}

Value php_session_set_cookie_params(Value lifetime_or_options, String *path, String *domain, Value secure,
                                    Value httponly)
{
    if (!ini_bool(&ini_session_use_cookies)) {
        builtin_warning("Session cookies cannot be used when session.use_cookies is disabled");
        return value_bool(false);
    }
    if (!session_may_change("cookie parameters"))
        return value_bool(false);
    bool has_secure = secure.type == TYPE_BOOL, has_httponly = httponly.type == TYPE_BOOL;
    if (lifetime_or_options.type == TYPE_ARRAY) {
        uint32_t extra = path ? 2 : domain ? 3 : has_secure ? 4 : has_httponly ? 5 : 0;
        return extra ? throw_argument_value_error(
                           extra, "must be null when argument #1 ($lifetime_or_options) is an array")
                     : set_cookie_options(lifetime_or_options.array);
    }
    return value_bool(change_to(&ini_cookie_lifetime, lifetime_or_options) &&
                      (!path || change_to(&ini_cookie_path, value_string(path))) &&
                      (!domain || change_to(&ini_cookie_domain, value_string(domain))) &&
                      (!has_secure || change_to(&ini_cookie_secure, value_int(secure.integer))) &&
                      (!has_httponly || change_to(&ini_cookie_http_only, value_int(httponly.integer))));
}

void session_send_cookie(const String *id)
{
    if (session_is_too_late("Session cookie cannot be sent"))
        return;
    if (ini_bool(&ini_cookie_partitioned) && !ini_bool(&ini_cookie_secure)) {
        builtin_warning("Partitioned session cookie cannot be used without also configuring it as secure");
        return;
    }
    String *name = ini_string(&ini_session_name), *prefix = string_printf("Set-Cookie: %s=", name->data);
    response_remove_headers(string_span(prefix));
    string_release(prefix);
    int64_t lifetime = MIN(ini_int(&ini_cookie_lifetime), INT32_MAX);
    CookieOptions options = {lifetime > 0 ? time(NULL) + lifetime : 0,
                             ini_string(&ini_cookie_path),
                             ini_string(&ini_cookie_domain),
                             ini_string(&ini_cookie_same_site),
                             ini_bool(&ini_cookie_secure),
                             ini_bool(&ini_cookie_http_only),
                             ini_bool(&ini_cookie_partitioned)};
    StringBuilder value = {0};
    url_encode_append(&value, string_span(id), URL_FORM);
    cookie_send(string_span(name), builder_span(&value), &options);
    builder_discard(&value);
}

/* Takes the value. */
static void send_header(const char *name, String *value)
{
    String *line = string_printf("%s: %s", name, value->data);
    response_add_header(string_span(line), true);
    string_release(line);
    string_release(value);
}

static void allow_caching(const char *audience, int64_t seconds)
{
    send_header("Cache-Control", string_printf("%s, max-age=%" PRId64, audience, seconds));
    struct stat status;
    if (request_script() && stat(request_script()->path, &status) == 0)
        send_header("Last-Modified", http_date(status.st_mtime));
}

bool session_send_cache_headers(void)
{
    const char *limiter = ini_string(&ini_cache_limiter)->data;
    if (*limiter && session_is_too_late("Session cache limiter cannot be sent"))
        return false;
    int64_t seconds = (int32_t)ini_int(&ini_cache_expire) * INT64_C(60);
    String *long_ago = LITERAL("Thu, 19 Nov 1981 08:52:00 GMT");
    if (strcasecmp(limiter, "nocache") == 0) {
        send_header("Expires", long_ago);
        send_header("Cache-Control", LITERAL("no-store, no-cache, must-revalidate"));
        send_header("Pragma", LITERAL("no-cache"));
    } else if (strcasecmp(limiter, "public") == 0) {
        send_header("Expires", http_date(time(NULL) + seconds));
        allow_caching("public", seconds);
    } else if (strcasecmp(limiter, "private") == 0) {
        send_header("Expires", long_ago);
        allow_caching("private", seconds);
    } else if (strcasecmp(limiter, "private_no_expire") == 0) {
        allow_caching("private", seconds);
    }
    return true;
}
