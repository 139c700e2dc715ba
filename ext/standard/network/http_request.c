/* The text of the http wrapper's requests. */
#include "ext/standard/encoding/binary.h"
#include "ext/standard/network/http.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

INI_SETTING(ini_user_agent, .name = "user_agent", .extension = "standard");
INI_SETTING(ini_from, .name = "from", .extension = "standard");

Value http_option(const HttpRequest *wish, const char *name)
{
    const Value *option = array_find_span(wish->options, span_of(name));
    return option ? *option : value_null();
}

int http_port(const HttpRequest *wish)
{
    return wish->url.port > 0 ? wish->url.port : wish->is_secure ? 443 : 80;
}

static Span trimmed(Span text)
{
    while (text.length && strchr(" \t\r\n", text.data[0]))
        text = span_from(text, 1);
    while (text.length && strchr(" \t\r\n", text.data[text.length - 1]))
        text.length--;
    return text;
}

Span http_header_value(Span line, const char *name)
{
    size_t length = strlen(name);
    if (line.length <= length || line.data[length] != ':' ||
        !span_equal_folded((Span){line.data, length}, span_of(name)))
        return (Span){0};
    return trimmed(span_from(line, length + 1));
}

static bool is_any_of(Span line, const char *const *names)
{
    while (*names && !http_header_value(line, *names).data)
        names++;
    return *names;
}

/* An empty line would end the head, and is left out. */
static void add_lines(Array **lines, Span text)
{
    for (text = trimmed(text); text.length;) {
        const char *end = memchr(text.data, '\n', text.length);
        Span line = {text.data, end ? (size_t)(end - text.data) : text.length};
        text = span_from(text, line.length + (end != NULL));
        line.length -= line.length && line.data[line.length - 1] == '\r';
        if (line.length)
            array_append(lines, value_from_span(line));
    }
}

/* The lines of the option "header", which is one text or a list of them. */
static Array *given_lines(const HttpRequest *wish)
{
    Value given = http_option(wish, "header");
    Array *lines = array_empty();
    if (given.type == TYPE_STRING)
        add_lines(&lines, string_span(given.string));
    array_each(entry, given.type == TYPE_ARRAY ? given.array : array_empty()) {
        if (entry_value(entry).type == TYPE_STRING)
            add_lines(&lines, string_span(entry_value(entry).string));
    }
    return lines;
}

static bool still_applies(const HttpRequest *wish, Span line)
{
    bool is_tunnelled = wish->is_secure && http_option(wish, "proxy").type == TYPE_STRING;
    return !(wish->has_become_get &&
             is_any_of(line, (const char *[]){"content-length", "content-type", NULL})) &&
           !(wish->has_left_origin &&
             is_any_of(line, (const char *[]){"authorization", "cookie", "host", NULL})) &&
           !(is_tunnelled && http_header_value(line, "proxy-authorization").data);
}

typedef struct Head {
    StringBuilder text;
    Array *given; /* lines */
    const char *broken_option;
} Head;

static bool is_given(const Head *head, const char *name)
{
    array_each(entry, head->given) {
        if (http_header_value(string_span(entry_value(entry).string), name).data)
            return true;
    }
    return false;
}

/* Unless it is empty, or the script has given one. */
static void add_header(Head *head, const char *name, Span value)
{
    if (!value.length || is_given(head, name))
        return;
    for (size_t i = 0; i < value.length; i++) {
        if (strchr("\r\n", value.data[i]))
            head->broken_option = name;
    }
    builder_printf(&head->text, "%s: %.*s\r\n", name, SPAN_ARGS(value));
}

/* Takes the value. */
static void add_owned_header(Head *head, const char *name, String *value)
{
    add_header(head, name, string_span(value));
    string_release(value);
}

/* What would end the target or the line is escaped. */
static void append_target(StringBuilder *text, Span part)
{
    for (size_t i = 0; i < part.length; i++) {
        unsigned char byte = (unsigned char)part.data[i];
        if (byte <= ' ' || byte == 0x7F)
            builder_printf(text, "%%%02X", byte);
        else
            builder_append_char(text, (char)byte);
    }
}

static String *authority_of(const HttpRequest *wish, bool shows_port)
{
    StringBuilder text = {0};
    append_target(&text, wish->url.parts[URL_HOST]);
    if (shows_port || http_port(wish) != (wish->is_secure ? 443 : 80))
        builder_printf(&text, ":%d", http_port(wish));
    return builder_finish(&text);
}

static Span method_of(const HttpRequest *wish)
{
    Value method = http_option(wish, "method");
    if (method.type != TYPE_STRING || !method.string->length ||
        (wish->has_become_get && !string_is(method.string, "HEAD")))
        return SPAN("GET");
    return string_span(method.string);
}

static void add_request_line(Head *head, const HttpRequest *wish)
{
    const Span *parts = wish->url.parts;
    Span method = method_of(wish);
    if (strcspn(method.data, " \t\r\n") != method.length)
        head->broken_option = "method";
    builder_printf(&head->text, "%.*s ", SPAN_ARGS(method));
    if (value_to_bool(http_option(wish, "request_fulluri"))) {
        String *authority = authority_of(wish, false);
        builder_printf(&head->text, "%s://%s", wish->is_secure ? "https" : "http", authority->data);
        string_release(authority);
    }
    append_target(&head->text, parts[URL_PATH].length ? parts[URL_PATH] : SPAN("/"));
    if (parts[URL_QUERY].data) {
        builder_append_char(&head->text, '?');
        append_target(&head->text, parts[URL_QUERY]);
    }
    Value version = http_option(wish, "protocol_version");
    builder_printf(&head->text, " HTTP/1.%d\r\n", version.type == TYPE_NULL || value_to_float(version) > 1);
}

static void add_credentials(Head *head, const Url *url)
{
    if (!url->parts[URL_USER].data)
        return;
    String *written = string_concat_spans(url->parts[URL_USER], SPAN(":"),
                                          url->parts[URL_PASS].data ? url->parts[URL_PASS] : SPAN(""));
    String *plain = url_decode(string_span(written), URL_FORM), *encoded = base64_encode(string_span(plain));
    add_owned_header(head, "Authorization", string_printf("Basic %s", encoded->data));
    string_release(written);
    string_release(plain);
    string_release(encoded);
}

static Span content_of(const HttpRequest *wish)
{
    Value content = http_option(wish, "content");
    return content.type == TYPE_STRING && !wish->has_become_get ? string_span(content.string) : SPAN("");
}

static void add_headers(Head *head, const HttpRequest *wish)
{
    Value agent = http_option(wish, "user_agent");
    Span content = content_of(wish), method = method_of(wish);
    add_credentials(head, &wish->url);
    add_header(head, "From", string_span(ini_string(&ini_from)));
    add_owned_header(head, "Host", authority_of(wish, false));
    add_header(head, "Connection", SPAN("close"));
    add_header(head, "User-Agent",
               string_span(agent.type == TYPE_STRING ? agent.string : ini_string(&ini_user_agent)));
    bool expects_content = span_equal(method, SPAN("POST")) || span_equal(method, SPAN("PUT")) ||
                           span_equal(method, SPAN("PATCH"));
    if (content.length || (expects_content && array_count(head->given)))
        add_owned_header(head, "Content-Length", string_from_int((int64_t)content.length));
    array_each(entry, head->given)
        builder_printf(&head->text, "%s\r\n", entry_value(entry).string->data);
    if (content.length && !is_given(head, "content-type")) {
        add_header(head, "Content-Type", SPAN("application/x-www-form-urlencoded"));
        builtin_notice("Content-type not specified assuming application/x-www-form-urlencoded");
    }
}

String *http_request_text(const HttpRequest *wish, String **failure)
{
    Head head = {.given = array_empty()};
    Array *lines = given_lines(wish);
    array_each(entry, lines) {
        const String *line = entry_value(entry).string;
        if (strcspn(line->data, "\r") != line->length)
            head.broken_option = "header";
        if (still_applies(wish, string_span(line)))
            array_append(&head.given, value_retain(entry_value(entry)));
    }
    add_request_line(&head, wish);
    add_headers(&head, wish);
    array_release(lines);
    array_release(head.given);
    if (head.broken_option) {
        builder_discard(&head.text);
        *failure = string_printf("The request's %s contains a character that is not allowed there",
                                 head.broken_option);
        return NULL;
    }
    builder_append(&head.text, SPAN("\r\n"));
    builder_append(&head.text, content_of(wish));
    return builder_finish(&head.text);
}

String *http_tunnel_text(const HttpRequest *wish)
{
    StringBuilder text = {0};
    String *authority = authority_of(wish, true);
    builder_printf(&text, "CONNECT %s HTTP/1.0\r\n", authority->data);
    Array *lines = given_lines(wish);
    array_each(entry, lines) {
        if (http_header_value(string_span(entry_value(entry).string), "proxy-authorization").data)
            builder_printf(&text, "%s\r\n", entry_value(entry).string->data);
    }
    builder_append(&text, SPAN("\r\n"));
    array_release(lines);
    string_release(authority);
    return builder_finish(&text);
}
