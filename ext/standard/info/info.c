/* phpinfo: tables, as text on the command line and as HTML on the web. */
#include "ext/standard/info/info.h"

#include "ext/standard/html/html.stub.h"
#include "ext/standard/info/info.stub.h"
#include "ext/standard/ini/ini.stub.h"
#include "ext/standard/network/sockets.stub.h"
#include "ext/standard/stream/filters/filter.stub.h"
#include "ext/standard/stream/streams.stub.h"
#include "ext/standard/system/process.stub.h"
#include "ext/standard/var/var.stub.h"
#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/interp/variables.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/name.h"
#include "vm/request/output.h"
#include "vm/value/string_builder.h"

#include <stdlib.h>

enum { GENERAL = 1, CONFIGURATION = 4, MODULES = 8, ENVIRONMENT = 16, VARIABLES = 32 };
enum { ESCAPE_QUOTES_AND_BAD_BYTES = 3 | 8 };

static bool is_html(void)
{
    return request_host()->web;
}

static void print_either(const char *text, const char *html)
{
    output_chars(is_html() ? html : text);
}

static void print_escaped(const char *text)
{
    String *plain = string_from_chars(text);
    Value shown = is_html() ? php_htmlspecialchars(plain, ESCAPE_QUOTES_AND_BAD_BYTES, LITERAL("UTF-8"), true)
                            : value_string(string_retain(plain));
    output_value(shown);
    value_release(shown);
    string_release(plain);
}

static void print_heading(const char *title)
{
    output_printf(is_html() ? "<h2>%s</h2>\n" : "\n%s\n", title);
}

static void begin_table(void)
{
    print_either("\n", "<table>\n");
}

static void end_table(void)
{
    print_either("", "</table>\n");
}

/* `third` may be NULL. */
static void print_cells(const char *name, const char *second, const char *third)
{
    print_either("", "<tr><td class=\"e\">");
    print_escaped(name);
    for (const char *const *cell = (const char *[]){second, third, NULL}; *cell; cell++) {
        print_either(" => ", " </td><td class=\"v\">");
        print_escaped(*cell);
    }
    print_either("\n", " </td></tr>\n");
}

static void print_row(const char *name, const char *value)
{
    print_cells(name, value ? value : "(none)", NULL);
}

/* Takes a string, or a list of them. */
static void print_computed(const char *name, Value value)
{
    StringBuilder text = {0};
    if (value.type == TYPE_ARRAY) {
        array_each(entry, value.array)
            builder_printf(&text, "%s%s", text.length ? ", " : "", entry_value(entry).string->data);
    } else {
        builder_append_value(&text, value);
    }
    String *joined = builder_finish(&text);
    print_row(name, joined->data);
    string_release(joined);
    value_release(value);
}

static const char *constant_text(const char *name)
{
    return constant_peek(span_of(name)).string->data;
}

static const char *server_name(void)
{
    const char *name = request_host()->sapi_name;
    if (strcmp(name, "cli") == 0)
        return "Command Line Interface";
    if (strcmp(name, "cli-server") == 0)
        return "Built-in HTTP server";
    return strcmp(name, "fpm-fcgi") == 0 ? "FPM/FastCGI" : name;
}

static void print_general(void)
{
    output_printf(is_html() ? "<h1>PHP Version %s</h1>\n" : "PHP Version => %s\n",
                  constant_text("PHP_VERSION"));
    begin_table();
    print_computed("System", php_php_uname(LITERAL("a")));
    print_row("Engine", "Kiln");
    print_row("Server API", server_name());
    print_row("Configuration File (php.ini) Path", constant_text("PHP_CONFIG_FILE_PATH"));
    print_row("Loaded Configuration File", ini_configured(SPAN("cfg_file_path")));
    print_row("Scan this dir for additional .ini files", ini_configured(SPAN("cfg_scan_dir")));
    print_row("Additional .ini files parsed", ini_configured(SPAN("cfg_scanned_files")));
    print_row("Extensions that Kiln lacks", ini_configured(SPAN("cfg_missing_extensions")));
    print_row("PHP Integer Size", "64 bits");
    print_row("Debug Build", "no");
    print_row("Thread Safety", "disabled");
    print_row("IPv6 Support", "enabled");
    print_computed("Registered PHP Streams", php_stream_get_wrappers());
    print_computed("Registered Stream Socket Transports", php_stream_get_transports());
    print_computed("Registered Stream Filters", php_stream_get_filters());
    end_table();
}

static const char *shown_setting(const char *text)
{
    return text && *text ? text : "no value";
}

static void print_settings(const char *extension)
{
    Value all = php_ini_get_all(NULL, false);
    bool has_begun = false;
    array_each(entry, all.array) {
        IniSetting *setting = ini_find(string_span(entry_key(entry).string));
        if (strcasecmp(setting->extension ? setting->extension : "Core", extension) != 0)
            continue;
        if (!has_begun) {
            begin_table();
            print_cells("Directive", "Local Value", "Master Value");
        }
        has_begun = true;
        Value local = entry_value(entry);
        print_cells(setting->name, shown_setting(local.type == TYPE_STRING ? local.string->data : NULL),
                    shown_setting(ini_original(setting)));
    }
    if (has_begun)
        end_table();
    value_release(all);
}

void info_print_extension(const char *extension)
{
    print_heading(extension);
    begin_table();
    String *subject = string_printf("%s support", extension);
    if (strcmp(extension, "Core") == 0)
        print_row("PHP Version", constant_text("PHP_VERSION"));
    else
        print_row(subject->data, "enabled");
    string_release(subject);
    end_table();
    print_settings(extension);
}

static int compare_names(const void *left, const void *right)
{
    return strcasecmp(*(const char *const *)left, *(const char *const *)right);
}

static void print_extensions(void)
{
    const char *names[extension_count()];
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        names[i] = extension_name(i);
    qsort(names, COUNT_OF(names), sizeof(names[0]), compare_names);
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        info_print_extension(names[i]);
}

/* Takes the array. `variable` is its name, or NULL. */
static void print_elements(const char *variable, Array *elements)
{
    array_each(entry, elements) {
        StringBuilder name = {0};
        builder_printf(&name, "%s%s", variable ? variable : "", variable ? "['" : "");
        builder_append_value(&name, key_value(entry_key(entry)));
        builder_append_chars(&name, variable ? "']" : "");
        String *label = builder_finish(&name);
        print_computed(label->data, php_print_r(entry_value(entry), true));
        string_release(label);
    }
    array_release(elements);
}

static void print_superglobals(void)
{
    static const char *const names[] = {"$_REQUEST", "$_GET",    "$_POST", "$_FILES",
                                        "$_COOKIE",  "$_SERVER", "$_ENV"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Value *found = variables_find(globals_table(), string_intern(span_of(names[i] + 1)));
        if (found && value_deref(*found).type == TYPE_ARRAY)
            print_elements(names[i], array_retain(value_deref(*found).array));
    }
}

static void begin_variables(const char *title)
{
    print_heading(title);
    begin_table();
    print_row("Variable", "Value");
}

Value php_phpinfo(int64_t flags)
{
    print_either("phpinfo()\n",
                 "<!DOCTYPE html>\n<html><head><title>phpinfo()</title>"
                 "<meta name=\"robots\" content=\"noindex\"><style>body{font-family:sans-serif}"
                 "td{padding:2px 8px;white-space:pre-wrap}.e{background:#eee}</style></head><body>\n");
    if (flags & GENERAL)
        print_general();
    if (flags & CONFIGURATION)
        print_heading("Configuration");
    if (flags & MODULES)
        print_extensions();
    else if (flags & CONFIGURATION)
        info_print_extension("Core");
    if (flags & ENVIRONMENT) {
        begin_variables("Environment");
        print_elements(NULL, environment_all());
        end_table();
    }
    if (flags & VARIABLES) {
        begin_variables("PHP Variables");
        print_superglobals();
        end_table();
    }
    print_either("", "</body></html>\n");
    return value_bool(true);
}
