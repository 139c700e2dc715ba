/* The filters that validate names and addresses on a network. */
#include "ext/filter/filter.h"

#include "base/chars.h"
#include "ext/standard/encoding/utf8.h"
#include "ext/standard/url/url.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <arpa/inet.h>

enum { LONGEST_DOMAIN = 253, LONGEST_LABEL = 63, LONGEST_LOCAL_PART = 64, LONGEST_EMAIL = 254 };

bool is_alnum_or(Span text, const char *others)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!char_is_alnum(text.data[i]) && !(text.data[i] && strchr(others, text.data[i])))
            return false;
    }
    return true;
}

static bool is_label(Span label, bool is_host_name)
{
    if (!label.length || label.length > LONGEST_LABEL)
        return false;
    return !is_host_name ||
           (is_alnum_or(label, "-") && label.data[0] != '-' && label.data[label.length - 1] != '-');
}

static bool is_domain(Span name, bool is_host_name)
{
    if (!name.length)
        return !is_host_name;
    name.length -= name.data[name.length - 1] == '.';
    if (name.length > LONGEST_DOMAIN)
        return false;
    for (const char *dot; (dot = memchr(name.data, '.', name.length));
         name = span_between(dot + 1, span_end(name))) {
        if (!is_label(span_between(name.data, dot), is_host_name))
            return false;
    }
    return is_label(name, is_host_name);
}

Value validate_domain(String *text, const FilterSettings *settings)
{
    return text_if(is_domain(string_span(text), settings->flags & ONLY_HOST_NAME), text);
}

static bool parse_address(int family, Span text, unsigned char bytes[static sizeof(struct in6_addr)])
{
    char copy[INET6_ADDRSTRLEN] = {0};
    return text.length < sizeof(copy) && !span_has_nul(text) &&
           inet_pton(family, memcpy(copy, text.data, text.length), bytes) == 1;
}

static bool is_address(int family, Span text)
{
    unsigned char bytes[sizeof(struct in6_addr)];
    return parse_address(family, text, bytes);
}

/* The blocks of RFC 6890 that are not global, with the flag that refuses each besides ONLY_GLOBAL. */
static const struct {
    int family;
    unsigned char prefix[sizeof(struct in6_addr)];
    unsigned bits;
    FilterFlags refused_by;
} special_blocks[] = {
    {AF_INET, {0}, 8, REFUSE_RESERVED},
    {AF_INET, {10}, 8, REFUSE_PRIVATE},
    {AF_INET, {100, 64}, 10},
    {AF_INET, {127}, 8, REFUSE_RESERVED},
    {AF_INET, {169, 254}, 16, REFUSE_RESERVED},
    {AF_INET, {172, 16}, 12, REFUSE_PRIVATE},
    {AF_INET, {192, 0, 0}, 24},
    {AF_INET, {192, 0, 2}, 24},
    {AF_INET, {192, 168}, 16, REFUSE_PRIVATE},
    {AF_INET, {198, 18}, 15},
    {AF_INET, {198, 51, 100}, 24},
    {AF_INET, {203, 0, 113}, 24},
    {AF_INET, {240}, 4, REFUSE_RESERVED},
    {AF_INET6, {0}, 127, REFUSE_RESERVED},
    {AF_INET6, {[10] = 0xFF, 0xFF}, 96, REFUSE_RESERVED},
    {AF_INET6, {0x01, 0x00}, 64},
    {AF_INET6, {0x20, 0x01}, 23},
    {AF_INET6, {0x20, 0x01, 0x0D, 0xB8}, 32},
    {AF_INET6, {0x20, 0x02}, 16},
    {AF_INET6, {0xFC}, 7, REFUSE_PRIVATE},
    {AF_INET6, {0xFE, 0x80}, 10, REFUSE_RESERVED},
};

static bool has_prefix(const unsigned char *bytes, const unsigned char *prefix, unsigned bits)
{
    return memcmp(bytes, prefix, bits / 8) == 0 &&
           (bytes[bits / 8] ^ prefix[bits / 8]) >> (8 - bits % 8) == 0;
}

Value validate_ip(String *text, const FilterSettings *settings)
{
    int family = strchr(text->data, ':') ? AF_INET6 : AF_INET;
    unsigned char bytes[sizeof(struct in6_addr)] = {0};
    bool passes =
        (settings->flags & (ONLY_IPV4 | ONLY_IPV6)) != (family == AF_INET ? ONLY_IPV6 : ONLY_IPV4) &&
        parse_address(family, string_span(text), bytes);
    for (size_t i = 0; passes && i < COUNT_OF(special_blocks); i++) {
        if (special_blocks[i].family == family &&
            settings->flags & (special_blocks[i].refused_by | ONLY_GLOBAL))
            passes = !has_prefix(bytes, special_blocks[i].prefix, special_blocks[i].bits);
    }
    return text_if(passes, text);
}

Value validate_mac(String *text, const FilterSettings *settings)
{
    Value wanted = filter_option(settings, "separator");
    if (wanted.type == TYPE_STRING && wanted.string->length != 1)
        return throw_value_error("%s(): \"separator\" option must be one character long",
                                 running_function_name());
    if (text->length != sizeof("0000.0000.0000") - 1 && text->length != sizeof("00:00:00:00:00:00") - 1)
        return value_undef();
    size_t group = text->length == sizeof("0000.0000.0000") - 1 ? 4 : 2;
    char separator = text->data[group];
    bool passes = (group == 4 ? separator == '.' : separator == '-' || separator == ':') &&
                  (wanted.type != TYPE_STRING || wanted.string->data[0] == separator);
    for (size_t i = 0; passes && i < text->length; i++)
        passes = i % (group + 1) == group ? text->data[i] == separator : char_is_hex(text->data[i]);
    return text_if(passes, text);
}

static bool is_bracketed(Span text)
{
    return text.length > 2 && text.data[0] == '[' && text.data[text.length - 1] == ']';
}

static Span unbracketed(Span text)
{
    return (Span){text.data + 1, text.length - 2};
}

static bool is_user_info(Span text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '%' &&
            (i + 2 >= text.length || !char_is_hex(text.data[i + 1]) || !char_is_hex(text.data[i + 2])))
            return false;
    }
    return is_alnum_or(text, "-._~!$&'()*+,;=:%");
}

static bool has_valid_host(const Url *url)
{
    Span scheme = url->parts[URL_SCHEME];
    Span host = url->parts[URL_HOST];
    if (!host.data)
        return span_equal(scheme, SPAN("mailto")) || span_equal(scheme, SPAN("news")) ||
               span_equal(scheme, SPAN("file"));
    if (!span_equal_folded(scheme, SPAN("http")) && !span_equal_folded(scheme, SPAN("https")))
        return true;
    return is_bracketed(host) ? is_address(AF_INET6, unbracketed(host)) : is_domain(host, true);
}

Value validate_url(String *text, const FilterSettings *settings)
{
    Url url;
    return text_if(is_alnum_or(string_span(text), URL_PUNCTUATION) && url_parse(&url, string_span(text)) &&
                       url.parts[URL_SCHEME].data && has_valid_host(&url) &&
                       is_user_info(url.parts[URL_USER]) && is_user_info(url.parts[URL_PASS]) &&
                       (url.parts[URL_PATH].data || !(settings->flags & REQUIRE_PATH)) &&
                       (url.parts[URL_QUERY].data || !(settings->flags & REQUIRE_QUERY)),
                   text);
}

/* The end of the atom or quoted string that starts at `at`; `at` itself if there is none. */
static const char *skip_word(const char *at, const char *end, bool allows_unicode)
{
    const char *start = at;
    if (*at != '"') {
        while (at < end &&
               (is_alnum_or((Span){at, 1}, "!#$%&'*+-/=?^_`{|}~") || (allows_unicode && *at & 0x80)))
            at++;
        return at;
    }
    for (at++; at < end && *at != '"'; at++) {
        if (*at == '\\')
            at++;
        else if (strchr(" \t\r\n", *at))
            return start;
        if (*at & 0x80 && !allows_unicode)
            return start;
    }
    return at < end ? at + 1 : start;
}

static bool is_local_part(Span text, bool allows_unicode)
{
    for (const char *at = text.data;; at++) {
        const char *start = at;
        at = skip_word(at, span_end(text), allows_unicode);
        if (at == start || at == span_end(text) || *at != '.')
            return at > start && at == span_end(text) && utf8_is_valid(text) &&
                   utf8_count(text) <= LONGEST_LOCAL_PART;
    }
}

static bool is_mail_domain(Span name)
{
    if (is_bracketed(name)) {
        bool is_ipv6 = name.length > 7 && span_equal_folded((Span){name.data, 6}, SPAN("[IPv6:"));
        return is_address(is_ipv6 ? AF_INET6 : AF_INET, span_from(unbracketed(name), is_ipv6 ? 5 : 0));
    }
    const char *last_dot = memrchr(name.data, '.', name.length);
    return last_dot && char_is_alpha(last_dot[1]) && is_domain(name, true);
}

Value validate_email(String *text, const FilterSettings *settings)
{
    const char *at_sign = memrchr(text->data, '@', text->length);
    return text_if(at_sign && text->length <= LONGEST_EMAIL &&
                       is_local_part(span_between(text->data, at_sign), settings->flags & ALLOW_UNICODE) &&
                       is_mail_domain(span_between(at_sign + 1, text->data + text->length)),
                   text);
}
