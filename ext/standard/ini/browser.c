/* get_browser. Its ini file has a section for each pattern of user agents, which inherits from a parent. */
#include "ext/standard/ini/browser.stub.h"

#include "ext/standard/encoding/settings.h"
#include "ext/standard/ini/ini_parser.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

INI_SETTING(ini_browscap, .name = "browscap", .access = INI_SYSTEM);

static RequestState sections_state = {.size = sizeof(Array *)};

/* NULL after a warning. */
static const Array *load_sections(void)
{
    Array **sections = request_state(&sections_state);
    String *path = ini_string(&ini_browscap);
    if (*sections)
        return *sections;
    String *text = path->length ? stream_read_file(path, 0) : NULL;
    String *error = NULL;
    if (text)
        *sections = ini_parse(string_span(text), path->data, true, INI_SCANNER_RAW, &error);
    else if (path->length)
        builtin_warning("Cannot open \"%s\" for reading", path->data);
    else
        builtin_warning("browscap ini directive not set");
    if (error)
        builtin_warning("%s", error->data);
    string_release_nullable(error);
    string_release_nullable(text);
    return *sections;
}

/* With * and ?, whatever the case. Only the latest star need ever take more. */
static bool matches(const char *pattern, const char *agent)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*agent) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = agent;
        } else if (*pattern == '?' || ascii_lower(*pattern) == ascii_lower(*agent)) {
            pattern++;
            agent++;
        } else if (after_star) {
            pattern = after_star;
            agent = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static int64_t literal_length(const char *pattern)
{
    int64_t length = 0;
    for (; *pattern; pattern++)
        length += *pattern != '*' && *pattern != '?';
    return length;
}

/* Of the patterns that match, the first that leaves least to its wildcards. */
static String *best_pattern(const Array *sections, const String *agent)
{
    String *best = NULL;
    array_each(entry, sections) {
        String *pattern = entry_key(entry).string;
        if (!pattern || entry_value(entry).type != TYPE_ARRAY || !matches(pattern->data, agent->data))
            continue;
        if (string_equal_folded(pattern, agent))
            return pattern;
        if (!best || literal_length(pattern->data) > literal_length(best->data))
            best = pattern;
    }
    return best ? best : LITERAL("Default Browser Capability Settings");
}

static Value regex_for(const String *pattern)
{
    StringBuilder regex = {0};
    builder_append(&regex, SPAN("~^"));
    for (const char *at = pattern->data; *at; at++) {
        if (*at == '*' || strchr(".\\()~+", *at))
            builder_append_char(&regex, *at == '*' ? '.' : '\\');
        builder_append_char(&regex, *at == '?' ? '.' : ascii_lower(*at));
    }
    builder_append(&regex, SPAN("$~"));
    return value_string(builder_finish(&regex));
}

static String *plain_setting(String *text)
{
    if (name_list_has("on\0yes\0true\0", string_span(text)))
        return LITERAL("1");
    return name_list_has("no\0off\0none\0false\0", string_span(text)) ? string_empty() : string_retain(text);
}

/* Adds those that are missing, and returns the name of the parent, or NULL. */
static const String *add_capabilities(Array **capabilities, const Array *section)
{
    const String *parent = NULL;
    Array *own = array_empty();
    array_each(entry, section) {
        Value value = entry_value(entry);
        if (value.type != TYPE_STRING || !entry_key(entry).string)
            continue;
        String *key = string_to_lower(entry_key(entry).string);
        if (string_is(key, "parent"))
            parent = value.string;
        array_set_name(string_is(key, "parent") && !array_find_name(*capabilities, key) ? capabilities : &own,
                       key, value_string(plain_setting(value.string)));
        string_release(key);
    }
    array_add_missing(capabilities, own);
    array_release(own);
    return parent;
}

static const Array *section_named(const Array *sections, const String *name)
{
    const Value *section = name ? array_find_string(sections, name) : NULL;
    return section && section->type == TYPE_ARRAY ? section->array : NULL;
}

static Value describe_browser(const Array *sections, const String *agent)
{
    String *pattern = best_pattern(sections, agent);
    const Array *section = section_named(sections, pattern);
    if (!section)
        return value_bool(false);
    Array *capabilities = array_empty();
    array_set_field(&capabilities, "browser_name_regex", regex_for(pattern));
    array_set_field(&capabilities, "browser_name_pattern", value_string(string_retain(pattern)));
    for (uint32_t depth = 0; section && depth < array_count(sections); depth++) /* parents may form a cycle */
        section = section_named(sections, add_capabilities(&capabilities, section));
    return value_array(capabilities);
}

Value php_get_browser(String *user_agent, bool return_array)
{
    const Array *sections = load_sections();
    if (!sections)
        return value_bool(false);
    const String *agent = user_agent ? user_agent : server_variable(SPAN("HTTP_USER_AGENT"));
    if (!agent) {
        builtin_warning("HTTP_USER_AGENT variable is not set, cannot determine user agent name");
        return value_bool(false);
    }
    Value result = describe_browser(sections, agent);
    if (result.type == TYPE_ARRAY && !return_array)
        place_replace(&result, value_cast(result, TYPE_OBJECT));
    return result;
}
