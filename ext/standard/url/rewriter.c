#include "ext/standard/url/rewriter.h"

#include "base/chars.h"
#include "ext/standard/html/html.h"
#include "ext/standard/url/rewriter.stub.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/web.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/output_buffer.h"

extern IniSetting ini_output_separator;

static bool accept_session_tags(const IniValue *value)
{
    if (value->text && !string_is(value->text, "a=href,area=href,frame=src,form="))
        builtin_deprecated("Usage of session.trans_sid_tags INI setting is deprecated");
    return true;
}

static bool accept_session_hosts(const IniValue *value)
{
    if (value->text && value->text->length)
        builtin_deprecated("Usage of session.trans_sid_hosts INI setting is deprecated");
    return true;
}

INI_SETTING(ini_rewriter_tags, .name = "url_rewriter.tags", .default_text = "form=", .extension = "standard");
INI_SETTING(ini_rewriter_hosts, .name = "url_rewriter.hosts", .default_text = "", .extension = "standard");
INI_SETTING(ini_session_rewriter_tags, .name = "session.trans_sid_tags",
            .default_text = "a=href,area=href,frame=src,form=", .extension = "standard",
            .accept = accept_session_tags, .is_applied_at_start = true);
INI_SETTING(ini_session_rewriter_hosts, .name = "session.trans_sid_hosts", .default_text = "",
            .extension = "standard", .accept = accept_session_hosts, .is_applied_at_start = true);

typedef struct Rewriter {
    IniSetting *tags, *hosts;
    StringBuilder query, inputs; /* what it adds to links, and to forms */
    StringBuilder open_tag;      /* the start of one that a flush has cut */
    bool is_started;
} Rewriter;

static RequestState rewriters_state = {.size = REWRITER_USER_COUNT * sizeof(Rewriter)};

static Rewriter *rewriter_of(RewriterUser user)
{
    return (Rewriter *)request_state(&rewriters_state) + user;
}

/* In a setting such as "a=href,form=": what follows the name in its item. NULL data if there is none. */
static Span item_named(IniSetting *setting, Span name)
{
    for (const char *item = ini_string(setting)->data; *item; item += strspn(item, ",")) {
        size_t name_length = strcspn(item, "=,"), length = strcspn(item, ",");
        if (span_equal_folded((Span){item, name_length}, name))
            return (Span){item + name_length, length - name_length};
        item += length;
    }
    return (Span){0};
}

/* Without a list, only the request's own host gets the variables. */
static bool is_trusted_host(const Rewriter *rewriter, Span host)
{
    const String *own = ini_string(rewriter->hosts)->length ? NULL : server_variable(SPAN("HTTP_HOST"));
    return own ? span_equal_folded(host, (Span){own->data, strcspn(own->data, ":")})
               : item_named(rewriter->hosts, host).data != NULL;
}

static bool is_trusted(const Rewriter *rewriter, Url *url, Span text)
{
    if (!url_parse(url, text))
        return false;
    Span scheme = url->parts[URL_SCHEME];
    return (!scheme.data || span_equal_folded(scheme, SPAN("http")) ||
            span_equal_folded(scheme, SPAN("https"))) &&
           (!url->parts[URL_HOST].data || is_trusted_host(rewriter, url->parts[URL_HOST]));
}

static void append_link(const Rewriter *rewriter, StringBuilder *page, Span link)
{
    Url url;
    if (span_starts_with(link, SPAN("#")) || !is_trusted(rewriter, &url, link)) {
        builder_append(page, link);
        return;
    }
    const char *fragment = url.parts[URL_FRAGMENT].data ? url.parts[URL_FRAGMENT].data - 1 : span_end(link);
    builder_append(page, span_between(link.data, fragment));
    if (url.parts[URL_QUERY].length)
        builder_append_string(page, ini_string(&ini_output_separator));
    else if (!url.parts[URL_QUERY].data)
        builder_append_chars(page, url.parts[URL_HOST].data && !url.parts[URL_PATH].data &&
                                           !url.parts[URL_FRAGMENT].data
                                       ? "/?"
                                       : "?");
    builder_append(page, builder_span(&rewriter->query));
    builder_append(page, span_between(fragment, span_end(link)));
}

static const char *skip_name(const char *at, char also)
{
    while (char_is_alpha(*at) || *at == also)
        at++;
    return at;
}

/* Reads what may follow an attribute's name; NULL data if it has no value. */
static Span read_value(const char **cursor)
{
    const char *at = *cursor + strspn(*cursor, " ");
    if (*at != '=')
        return (Span){0};
    at += 1 + strspn(at + 1, " ");
    bool is_quoted = *at == '"' || *at == '\'';
    Span value = {at + is_quoted, strcspn(at + is_quoted, !is_quoted   ? " \r\t\n>"
                                                          : *at == '"' ? "\">"
                                                                       : "'>")};
    bool is_whole = is_quoted ? *span_end(value) == *at : value.length > 0;
    *cursor = is_whole ? span_end(value) + is_quoted : at + (*at != '\0');
    return is_whole ? value : (Span){0};
}

/* Copies the attributes of a tag whose name has been read, and returns where it stopped. */
static const char *rewrite_tag(const Rewriter *rewriter, StringBuilder *page, Span tag, Span link_attribute)
{
    const char *at = span_end(tag), *copied = at;
    Span action = SPAN("");
    while (char_is_alpha(*(at += strspn(at, " \v\r\t\n")))) {
        Span attribute = span_between(at, skip_name(at, '-'));
        at = span_end(attribute);
        Span value = read_value(&at);
        if (value.data && span_equal_folded(attribute, SPAN("action")))
            action = value;
        if (value.data && span_equal_folded(attribute, link_attribute)) {
            builder_append(page, span_between(copied, value.data));
            append_link(rewriter, page, value);
            copied = span_end(value);
        }
    }
    size_t ending = at[0] == '>' ? 1 : at[0] == '/' && at[1] == '>' ? 2 : 0;
    builder_append(page, span_between(copied, at + ending));
    if (ending && span_equal_folded(tag, SPAN("form")) &&
        (!action.length || is_trusted(rewriter, &(Url){0}, action)))
        builder_append(page, builder_span(&rewriter->inputs));
    return at + ending;
}

static String *rewrite_page(const Rewriter *rewriter, const String *text)
{
    StringBuilder page = {0};
    const char *at = text->data, *end = at + text->length;
    for (const char *open; rewriter->query.length && (open = memchr(at, '<', (size_t)(end - at)));) {
        Span tag = span_between(open + 1, skip_name(open + 1, ':'));
        builder_append(&page, span_between(at, span_end(tag)));
        Span rule = item_named(rewriter->tags, tag);
        at = rule.length ? rewrite_tag(rewriter, &page, tag, span_from(rule, 1)) : span_end(tag);
    }
    builder_append(&page, span_between(at, end));
    return builder_finish(&page);
}

static String *handle_output(void *data, Span contents, OutputPhase phase)
{
    Rewriter *rewriter = data;
    const char *open = phase & OUTPUT_FINAL ? NULL : memrchr(contents.data, '<', contents.length);
    if (!open || memchr(open, '>', (size_t)(span_end(contents) - open)))
        open = span_end(contents);
    builder_append(&rewriter->open_tag, span_between(contents.data, open));
    String *text = builder_finish(&rewriter->open_tag);
    if (!(phase & OUTPUT_CLEAN))
        builder_append(&rewriter->open_tag, span_between(open, span_end(contents)));
    String *page = rewrite_page(rewriter, text);
    string_release(text);
    return page;
}

static void append_escaped(StringBuilder *html, String *text)
{
    enum { BOTH_QUOTES_AND_SUBSTITUTES = 11 };
    String *escaped = html_escape(text, BOTH_QUOTES_AND_SUBSTITUTES, NULL, false, false);
    builder_append_string(html, escaped);
    string_release(escaped);
}

void rewriter_add_variable(RewriterUser user, String *name, String *value)
{
    static const NativeOutputHandler handler = {"URL-Rewriter", handle_output};
    Rewriter *rewriter = rewriter_of(user);
    if (rewriter->query.length)
        builder_append_string(&rewriter->query, ini_string(&ini_output_separator));
    url_encode_append(&rewriter->query, string_span(name), URL_RAW);
    builder_append_char(&rewriter->query, '=');
    url_encode_append(&rewriter->query, string_span(value), URL_RAW);
    builder_append_chars(&rewriter->inputs, "<input type=\"hidden\" name=\"");
    append_escaped(&rewriter->inputs, name);
    builder_append_chars(&rewriter->inputs, "\" value=\"");
    append_escaped(&rewriter->inputs, value);
    builder_append_chars(&rewriter->inputs, "\" />");
    if (rewriter->is_started)
        return;
    rewriter->is_started = true;
    rewriter->tags = user == REWRITER_OF_SESSION ? &ini_session_rewriter_tags : &ini_rewriter_tags;
    rewriter->hosts = user == REWRITER_OF_SESSION ? &ini_session_rewriter_hosts : &ini_rewriter_hosts;
    output_buffer_start_native(&handler, rewriter, 0);
}

void rewriter_reset_variables(RewriterUser user)
{
    rewriter_of(user)->query.length = rewriter_of(user)->inputs.length = 0;
}

Value php_output_add_rewrite_var(String *name, String *value)
{
    rewriter_add_variable(REWRITER_OF_SCRIPT, name, value);
    return value_bool(true);
}

Value php_output_reset_rewrite_vars(void)
{
    rewriter_reset_variables(REWRITER_OF_SCRIPT);
    return value_bool(true);
}
