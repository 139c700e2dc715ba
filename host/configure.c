/* The engine's settings from the text of an ini file. */
#include "host/engine.h"

#include "ext/standard/ini/ini_parser.h"
#include "vm/builtin/registry.h"
#include "vm/value/string.h"

typedef struct Configuration {
    KilnEngine *engine;
    const char *text;
    RequestHost host;    /* lets ${name} find the settings so far */
    const char *section; /* the latest PATH=... or HOST=..., or NULL */
    const char *error;
} Configuration;

/* As in PHP, nothing after a [PATH=...] or [HOST=...] is a general setting. */
static void enter_section(void *data, const String *name)
{
    Configuration *configuration = data;
    if (strncasecmp(name->data, "PATH=", strlen("PATH=")) == 0 ||
        strncasecmp(name->data, "HOST=", strlen("HOST=")) == 0)
        configuration->section = engine_keep(configuration->engine, name->data);
}

/* There are no modules to load. Those that Kiln has no counterpart for are listed, for phpinfo and --ini. */
static void note_extension(KilnEngine *engine, const char *file)
{
    Span name = span_of(basename(file));
    name.length = strcspn(name.data, ".");
    if (!name.length || extension_find(name) || span_equal(name, SPAN("opcache")) ||
        span_equal(name, SPAN("mysqlnd")))
        return;
    const char *others = kiln_engine_get(engine, "cfg_missing_extensions");
    String *list = string_printf("%s%s%.*s", others ? others : "", others ? ", " : "", SPAN_ARGS(name));
    kiln_engine_set(engine, "cfg_missing_extensions", list->data);
    string_release(list);
}

static void apply_entry(void *data, Span key, const String *value)
{
    Configuration *configuration = data;
    KilnEngine *engine = configuration->engine;
    if (configuration->error)
        return;
    String *name = string_new(key);
    if (configuration->section)
        vec_push(&engine->strings, &engine->site_settings,
                 (SiteSetting){configuration->section, engine_keep(engine, name->data),
                               engine_keep(engine, value->data)});
    else if (span_equal_folded(key, SPAN("extension")) || span_equal_folded(key, SPAN("zend_extension")))
        note_extension(engine, value->data);
    else
        configuration->error = kiln_engine_set(engine, name->data, value->data);
    string_release(name);
    configuration->host.settings = engine->settings.items;
    configuration->host.setting_count = engine->settings.count;
}

static void apply_configuration(void *data)
{
    Configuration *configuration = data;
    KilnEngine *engine = configuration->engine;
    configuration->host.settings = engine->settings.items;
    configuration->host.setting_count = engine->settings.count;
    String *complaint = ini_scan(span_of(configuration->text), "Unknown",
                                 &(IniListener){enter_section, apply_entry, configuration});
    if (complaint && !configuration->error)
        configuration->error = engine_keep(engine, complaint->data);
    string_release_nullable(complaint);
    configuration->host.setting_count = 0;
}

const char *kiln_engine_configure(KilnEngine *engine, const char *ini_text)
{
    Configuration configuration = {engine, ini_text, host_for_setup(engine)};
    request_run_function(&configuration.host, apply_configuration, &configuration);
    return configuration.error;
}
