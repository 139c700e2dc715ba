/* Set-Cookie headers. */
#include "ext/date/date.stub.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/cookies.stub.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <time.h>

#define SEPARATORS ",; \t\r\n\013\014"
#define SEPARATORS_LISTED "\",\", \";\", \" \", \"\\t\", \"\\r\", \"\\n\", \"\\013\", or \"\\014\""

static const int64_t start_of_year_10000 = 253402300800;

String *http_date(int64_t timestamp)
{
    return php_gmdate(LITERAL("D, d M Y H:i:s \\G\\M\\T"), value_int(timestamp)).string;
}

static void append_attribute(StringBuilder *line, const char *name, const String *value)
{
    if (value && value->length)
        builder_printf(line, "; %s=%s", name, value->data);
}

bool cookie_send(Span name, Span value, const CookieOptions *options)
{
    StringBuilder line = {0};
    builder_append_chars(&line, "Set-Cookie: ");
    builder_append(&line, name);
    builder_append_char(&line, '=');
    builder_append(&line, value.length ? value : SPAN("deleted"));
    int64_t expires = value.length ? options->expires : 1;
    if (expires > 0) {
        String *date = http_date(expires);
        int64_t age = expires - time(NULL);
        builder_printf(&line, "; expires=%s; Max-Age=%" PRId64, date->data, MAX(age, 0));
        string_release(date);
    }
    append_attribute(&line, "path", options->path);
    append_attribute(&line, "domain", options->domain);
    builder_append_chars(&line, options->is_secure ? "; secure" : "");
    builder_append_chars(&line, options->is_http_only ? "; HttpOnly" : "");
    append_attribute(&line, "SameSite", options->same_site);
    builder_append_chars(&line, options->is_partitioned ? "; Partitioned" : "");
    bool is_added = response_add_header(builder_span(&line), false);
    builder_discard(&line);
    return is_added;
}

static void replace_text(String **place, Value value)
{
    string_release_nullable(*place);
    *place = value_to_string(value);
}

static void read_option(CookieOptions *options, const char *name, Value value)
{
    if (strcasecmp(name, "expires") == 0)
        options->expires = value_to_int(value);
    else if (strcasecmp(name, "path") == 0)
        replace_text(&options->path, value);
    else if (strcasecmp(name, "domain") == 0)
        replace_text(&options->domain, value);
    else if (strcasecmp(name, "samesite") == 0)
        replace_text(&options->same_site, value);
    else if (strcasecmp(name, "secure") == 0)
        options->is_secure = value_to_bool(value);
    else if (strcasecmp(name, "httponly") == 0)
        options->is_http_only = value_to_bool(value);
    else if (strcasecmp(name, "partitioned") == 0)
        options->is_partitioned = value_to_bool(value);
    else
        throw_value_error("%s(): option \"%s\" is invalid", running_function_name(), name);
}

static void read_options(CookieOptions *options, const Array *given)
{
    if (options->path->length || options->domain->length || options->is_secure || options->is_http_only)
        throw_argument_count_error(
            "%s(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array",
            running_function_name());
    array_each(entry, given) {
        if (exception_pending())
            return;
        if (entry_key(entry).string)
            read_option(options, entry_key(entry).string->data, entry_value(entry));
        else
            throw_value_error("%s(): option array cannot have numeric keys", running_function_name());
    }
}

static bool check_cookie(const String *name, const String *value, const CookieOptions *options)
{
    const char *function = running_function_name();
    if (!name->length)
        throw_empty_argument(1);
    else if (strpbrk(name->data, "=" SEPARATORS))
        throw_argument_value_error(1, "cannot contain \"=\", " SEPARATORS_LISTED);
    else if (strpbrk(value->data, SEPARATORS))
        throw_argument_value_error(2, "cannot contain " SEPARATORS_LISTED);
    else if (strpbrk(options->path->data, SEPARATORS))
        throw_value_error("%s(): \"path\" option cannot contain " SEPARATORS_LISTED, function);
    else if (strpbrk(options->domain->data, SEPARATORS))
        throw_value_error("%s(): \"domain\" option cannot contain " SEPARATORS_LISTED, function);
    else if (options->expires >= start_of_year_10000)
        throw_value_error("%s(): \"expires\" option cannot have a year greater than 9999", function);
    else if (options->is_partitioned && !options->is_secure)
        throw_value_error("%s(): \"partitioned\" option cannot be used without \"secure\" option", function);
    return !exception_pending();
}

Value php_setrawcookie(String *name, String *value, Value expires_or_options, String *path, String *domain,
                       bool secure, bool httponly)
{
    CookieOptions options = {0, string_retain(path), string_retain(domain), NULL, secure, httponly};
    if (expires_or_options.type == TYPE_ARRAY)
        read_options(&options, expires_or_options.array);
    else
        options.expires = expires_or_options.integer;
    bool is_sent = !exception_pending() && check_cookie(name, value, &options) &&
                   cookie_send(string_span(name), string_span(value), &options);
    string_release_nullable(options.path);
    string_release_nullable(options.domain);
    string_release_nullable(options.same_site);
    return value_bool(is_sent);
}

Value php_setcookie(String *name, String *value, Value expires_or_options, String *path, String *domain,
                    bool secure, bool httponly)
{
    StringBuilder text = {0};
    url_encode_append(&text, string_span(value), URL_RAW);
    String *encoded = builder_finish(&text);
    Value result = php_setrawcookie(name, encoded, expires_or_options, path, domain, secure, httponly);
    string_release(encoded);
    return result;
}
