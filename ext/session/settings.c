/* The settings of sessions, and the headers that they call for. */
#include "ext/session/session.h"
#include "ext/session/settings.stub.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <time.h>

enum { MIN_ID_LENGTH = 22, MAX_ID_LENGTH = 256, MIN_ID_BITS = 4, MAX_ID_BITS = 6 };

static bool may_change(const char *subject)
{
    SourceLocation start;
    if (session_is_active())
        builtin_warning("Session %s cannot be changed when a session is active", subject);
    else if (output_has_started(&start))
        builtin_warning("Session %s cannot be changed after headers have already been sent", subject);
    else
        return true;
    return false;
}

static bool accept_any(const IniValue *value)
{
    return may_change("ini settings");
}

static bool accept_name(const IniValue *value)
{
    const String *name = value->text;
    if (!accept_any(value))
        return false;
    if (name->length && numeric_value(string_span(name)).type == TYPE_UNDEF &&
        strcspn(name->data, "=,;.[ \t\r\n\013\014") == name->length)
        return true;
    builtin_warning(
        "session.name \"%s\" must not be numeric, empty, contain null bytes or any of the following "
        "characters \"=,;.[ \\t\\r\\n\\013\\014\"",
        name->data);
    return false;
}

static bool accept_save_path(const IniValue *value)
{
    const char *semicolon = strrchr(value->text->data, ';');
    const char *directory = semicolon ? semicolon + 1 : value->text->data;
    return accept_any(value) && (!*directory || path_is_permitted(directory));
}

static bool accept_known(const IniValue *value, bool is_known, const char *kind)
{
    if (!is_known)
        builtin_warning("%s handler \"%s\" cannot be found", kind, value->text->data);
    return is_known && accept_any(value);
}

static bool accept_save_handler(const IniValue *value)
{
    return accept_known(value, string_is(value->text, "files"), "Session save");
}

static bool accept_serializer(const IniValue *value)
{
    return accept_known(value, string_is(value->text, "php") || string_is(value->text, "php_serialize"),
                        "Serialization");
}

static bool accept_lifetime(const IniValue *value)
{
    if (value->integer < 0)
        builtin_warning("CookieLifetime cannot be negative");
    return value->integer >= 0 && value->integer <= INT32_MAX && accept_any(value);
}

static bool accept_id_length(const IniValue *value)
{
    return value->integer >= MIN_ID_LENGTH && value->integer <= MAX_ID_LENGTH && accept_any(value);
}

static bool accept_id_bits(const IniValue *value)
{
    return value->integer >= MIN_ID_BITS && value->integer <= MAX_ID_BITS && accept_any(value);
}

#define SESSION_SETTING(variable, key, text, ...) \
    INI_SETTING(variable, .name = "session." key, .default_text = text, .extension = "session", __VA_ARGS__)

SESSION_SETTING(ini_session_name, "name", "PHPSESSID", .accept = accept_name);
SESSION_SETTING(ini_session_save_path, "save_path", "", .accept = accept_save_path);
SESSION_SETTING(ini_session_save_handler, "save_handler", "files", .accept = accept_save_handler,
                .is_applied_at_start = true);
SESSION_SETTING(ini_session_serializer, "serialize_handler", "php", .accept = accept_serializer,
                .is_applied_at_start = true);
SESSION_SETTING(ini_session_use_cookies, "use_cookies", "1", .accept = accept_any);
SESSION_SETTING(ini_session_strict_mode, "use_strict_mode", "0", .accept = accept_any);
SESSION_SETTING(ini_session_lazy_write, "lazy_write", "1", .accept = accept_any);
SESSION_SETTING(ini_session_gc_probability, "gc_probability", "1", .accept = accept_any);
SESSION_SETTING(ini_session_gc_divisor, "gc_divisor", "100", .accept = accept_any);
SESSION_SETTING(ini_session_gc_lifetime, "gc_maxlifetime", "1440", .accept = accept_any);
SESSION_SETTING(ini_session_id_length, "sid_length", "32", .accept = accept_id_length,
                .is_applied_at_start = true);
SESSION_SETTING(ini_session_id_bits, "sid_bits_per_character", "4", .accept = accept_id_bits,
                .is_applied_at_start = true);
SESSION_SETTING(ini_cache_limiter, "cache_limiter", "nocache", .accept = accept_any);
SESSION_SETTING(ini_cache_expire, "cache_expire", "180", .accept = accept_any);
SESSION_SETTING(ini_cookie_lifetime, "cookie_lifetime", "0", .accept = accept_lifetime);
SESSION_SETTING(ini_cookie_path, "cookie_path", "/", .accept = accept_any);
SESSION_SETTING(ini_cookie_domain, "cookie_domain", "", .accept = accept_any);
SESSION_SETTING(ini_cookie_secure, "cookie_secure", "0", .accept = accept_any);
SESSION_SETTING(ini_cookie_partitioned, "cookie_partitioned", "0", .accept = accept_any);
SESSION_SETTING(ini_cookie_http_only, "cookie_httponly", "0", .accept = accept_any);
SESSION_SETTING(ini_cookie_same_site, "cookie_samesite", "", .accept = accept_any);

/* Gives the old text, or false. `text` may be NULL. */
static Value exchange(IniSetting *setting, String *text, const char *subject)
{
    if (text && !may_change(subject))
        return value_bool(false);
    Value old = value_string(string_retain(ini_string(setting)));
    if (text && ini_is_changeable(setting))
        ini_change(setting, text);
    return old;
}

Value php_session_name(String *name)
{
    return exchange(&ini_session_name, name, "name");
}

Value php_session_save_path(String *path)
{
    return exchange(&ini_session_save_path, path, "save path");
}

Value php_session_cache_limiter(String *value)
{
    return exchange(&ini_cache_limiter, value, "cache limiter");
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
    if (value.type == TYPE_INT && !may_change("cache expiration"))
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
    if (!may_change("cookie parameters"))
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

void session_send_cache_headers(void)
{
    const char *limiter = ini_string(&ini_cache_limiter)->data;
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
}
