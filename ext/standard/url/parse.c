/* parse_url, which follows no standard: it guesses whether "a:80" is a scheme and a path or a host and a
 * port. */
#include "ext/standard/url/url.h"

#include "base/chars.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/url/url.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_PORT_DIGITS = 5 };

/* Cuts the text at `separator`, if that is not NULL, and gives what follows it. */
static Span cut_at(Span *text, const char *separator)
{
    if (!separator)
        return (Span){0};
    Span after = span_between(separator + 1, span_end(*text));
    *text = span_between(text->data, separator);
    return after;
}

ALWAYS_INLINE Lanes ends_path(Lanes bytes)
{
    return (bytes == '?') | (bytes == '#');
}

ALWAYS_INLINE Lanes ends_host(Lanes bytes)
{
    return (bytes == '/') | ends_path(bytes);
}

ALWAYS_INLINE Lanes is_control(Lanes bytes)
{
    return ((bytes >= 0) & (bytes < ' ')) | (bytes == 0x7F);
}

static bool parse_path(Url *url, Span text)
{
    bool is_empty = !text.length;
    url->parts[URL_FRAGMENT] = cut_at(&text, memchr(text.data, '#', text.length));
    url->parts[URL_QUERY] = cut_at(&text, memchr(text.data, '?', text.length));
    if (text.length || is_empty)
        url->parts[URL_PATH] = text;
    return true;
}

static bool parse_port(Url *url, Span digits)
{
    if (digits.length > MAX_PORT_DIGITS)
        return false;
    char copy[MAX_PORT_DIGITS + 1] = {0};
    char *end;
    memcpy(copy, digits.data, digits.length);
    url->parts[URL_PORT] = digits;
    url->port = (int)strtol(copy, &end, 10);
    return end > copy && url->port >= 0 && url->port <= UINT16_MAX;
}

static bool parse_from_host(Url *url, Span text)
{
    Span host = {text.data, lanes_scan(text, ends_host)};
    Span rest = span_from(text, host.length);
    const char *at_sign = memrchr(host.data, '@', host.length);
    if (at_sign) {
        Span user = host;
        host = cut_at(&user, at_sign);
        url->parts[URL_PASS] = cut_at(&user, memchr(user.data, ':', user.length));
        url->parts[URL_USER] = user;
    }
    bool is_bracketed = host.length && host.data[0] == '[' && host.data[host.length - 1] == ']';
    Span port = cut_at(&host, is_bracketed ? NULL : memrchr(host.data, ':', host.length));
    if ((port.length && !url->port && !parse_port(url, port)) || !host.length)
        return false;
    url->parts[URL_HOST] = host;
    return !rest.length || parse_path(url, rest);
}

static bool parse_without_scheme(Url *url, Span text)
{
    return span_starts_with(text, SPAN("//")) ? parse_from_host(url, span_from(text, 2))
                                              : parse_path(url, text);
}

/* The number of digits that `text` starts with, if only a path follows them; otherwise SIZE_MAX. */
static size_t port_length(Span text)
{
    size_t length = 0;
    while (length < text.length && char_is_digit(text.data[length]))
        length++;
    return length == text.length || text.data[length] == '/' ? length : SIZE_MAX;
}

/* For text whose first colon ends no scheme. */
static bool parse_with_possible_port(Url *url, Span text, Span after_colon)
{
    size_t digits = port_length(after_colon);
    if (!after_colon.length)
        return false;
    if (digits == 0 || digits > MAX_PORT_DIGITS)
        return parse_without_scheme(url, text);
    return parse_port(url, (Span){after_colon.data, digits}) &&
           parse_from_host(url, span_from(text, span_starts_with(text, SPAN("//")) ? 2 : 0));
}

bool url_is_scheme(Span text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!char_is_of_scheme(text.data[i]))
            return false;
    }
    return true;
}

bool url_parse(Url *url, Span text)
{
    url->port = 0;
#pragma GCC unroll 8
    for (UrlPart part = 0; part < URL_PART_COUNT; part++)
        url->parts[part] = (Span){0};
    Span scheme = text;
    Span rest = cut_at(&scheme, memchr(text.data, ':', text.length));
    if (!rest.data)
        return parse_without_scheme(url, text);
    if (!scheme.length)
        return parse_with_possible_port(url, text, rest);
    if (!url_is_scheme(scheme)) {
        bool may_have_port = rest.length && scheme.length < lanes_scan(text, ends_path);
        return may_have_port ? parse_with_possible_port(url, text, rest) : parse_without_scheme(url, text);
    }
    if (rest.length && rest.data[0] != '/' && port_length(rest) <= MAX_PORT_DIGITS)
        return parse_with_possible_port(url, text, rest);

    url->parts[URL_SCHEME] = scheme;
    if (span_equal_folded(scheme, SPAN("file")) && span_starts_with(rest, SPAN("///"))) {
        bool has_drive = rest.length > 4 && rest.data[4] == ':';
        return parse_path(url, span_from(rest, has_drive ? 3 : 2));
    }
    return !rest.length || parse_without_scheme(url, rest);
}

static Value part_value(const Url *url, UrlPart part)
{
    Span text = url->parts[part];
    if (!text.data)
        return value_null();
    if (part == URL_PORT)
        return value_int(url->port);
    if (lanes_scan(text, is_control) == text.length)
        return value_string(string_of_span(text));
    String *string = string_alloc(text.length);
    for (size_t i = 0; i < text.length; i++)
        string->data[i] = (unsigned char)text.data[i] < ' ' || text.data[i] == '\x7F' ? '_' : text.data[i];
    return value_string(string);
}

Value php_parse_url(String *url, int64_t component)
{
    Url parsed;
    if (!url_parse(&parsed, string_span(url)))
        return value_bool(false);
    if (component >= URL_PART_COUNT)
        return throw_argument_value_error(2, "must be a valid URL component identifier, %" PRId64 " given",
                                          component);
    if (component >= 0)
        return part_value(&parsed, (UrlPart)component);

    String *names[URL_PART_COUNT] = {LITERAL("scheme"), LITERAL("host"),    LITERAL("port"),
                                     LITERAL("user"),   LITERAL("pass"),    LITERAL("path"),
                                     LITERAL("query"),  LITERAL("fragment")};
    Array *parts = array_new(URL_PART_COUNT);
    for (UrlPart part = 0; part < URL_PART_COUNT; part++) {
        if (parsed.parts[part].data)
            array_set_literal(&parts, names[part], part_value(&parsed, part));
    }
    return value_array(parts);
}
