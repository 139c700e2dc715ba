#include "host/kiln.h"

#include "base/text.h"
#include "base/vec.h"
#include "ext/library.h"
#include "ext/standard/ini/ini_parser.h"
#include "jit/jit.h"
#include "jit/profile_out.h"
#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/name.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

struct KilnEngine {
    Arena strings;
    VEC(ConfiguredSetting) settings;
    const char *sapi_name, *binary;
    Text error;
    pthread_once_t is_restricted;
};

static _Atomic(KilnEngine *) the_engine;

const char *kiln_version(void)
{
    return KILN_VERSION;
}

const char *kiln_php_version(void)
{
    library_install();
    return name_builtin_constant(name_intern(NAME_CONSTANT, SPAN("PHP_VERSION"))).string->data;
}

KilnEngine *kiln_engine_new(void)
{
    KilnEngine *engine = checked_calloc(1, sizeof(KilnEngine));
    if (!atomic_compare_exchange_strong(&the_engine, &(KilnEngine *){NULL}, engine)) {
        free(engine);
        return NULL;
    }
    library_install();
    engine->sapi_name = "embed";
    engine->binary = "";
    return engine;
}

void kiln_engine_free(KilnEngine *engine)
{
    Text error = {0};
    if (!jit_stop(&error))
        fprintf(stderr, "kiln: %s\n", text_chars(&error));
    text_free(&error);
    arena_free(&engine->strings);
    text_free(&engine->error);
    free(engine);
    the_engine = NULL;
}

static const char *keep(KilnEngine *engine, const char *text)
{
    return arena_copy_span(&engine->strings, span_of(text)).data;
}

static void disable_functions(const char *list)
{
    for (size_t length; *list; list += length + strspn(list + length, ", ")) {
        Span name = {list, length = strcspn(list, ", ")};
        if (!span_equal(name, SPAN("exit")) && !span_equal(name, SPAN("die")))
            builtin_disable(NAME_FUNCTION, name);
    }
}

const char *kiln_engine_set(KilnEngine *engine, const char *name, const char *value)
{
    text_free(&engine->error);
    if (strncmp(name, "kiln.", strlen("kiln.")) == 0 &&
        !jit_configure(span_of(name), span_of(value), &engine->error))
        return text_chars(&engine->error);
    vec_push(&engine->strings, &engine->settings,
             (ConfiguredSetting){keep(engine, name), keep(engine, value)});
    return NULL;
}

const char *kiln_engine_get(const KilnEngine *engine, const char *name)
{
    for (size_t i = engine->settings.count; i-- > 0;) {
        if (strcmp(engine->settings.items[i].name, name) == 0)
            return engine->settings.items[i].value;
    }
    return NULL;
}

typedef struct Configuration {
    KilnEngine *engine;
    const char *text;
    RequestHost host; /* lets ${name} find the settings so far */
    bool is_for_some_sites;
    const char *error;
} Configuration;

/* As in PHP, nothing after a [PATH=...] or [HOST=...] is a general setting. */
static void enter_section(void *data, const String *name)
{
    Configuration *configuration = data;
    configuration->is_for_some_sites |= strncasecmp(name->data, "PATH=", strlen("PATH=")) == 0 ||
                                        strncasecmp(name->data, "HOST=", strlen("HOST=")) == 0;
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
    if (configuration->is_for_some_sites || configuration->error)
        return;
    String *name = string_new(key);
    if (span_equal_folded(key, SPAN("extension")) || span_equal_folded(key, SPAN("zend_extension")))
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
        configuration->error = keep(engine, complaint->data);
    string_release_nullable(complaint);
    configuration->host.setting_count = 0;
}

static bool write_output(void *data, Span bytes);
static void write_error(void *data, Span bytes);

const char *kiln_engine_configure(KilnEngine *engine, const char *ini_text)
{
    Configuration configuration = {engine,
                                   ini_text,
                                   {write_output, write_error, &(KilnRequest){0},
                                    .sapi_name = engine->sapi_name, .binary = engine->binary}};
    request_run_function(&configuration.host, apply_configuration, &configuration);
    return configuration.error;
}

void kiln_engine_describe_host(KilnEngine *engine, const char *sapi_name, const char *binary)
{
    engine->sapi_name = keep(engine, sapi_name);
    engine->binary = keep(engine, binary);
    if (strcmp(sapi_name, "cli") == 0)
        disable_functions("getallheaders, apache_request_headers, fastcgi_finish_request");
    if (strcmp(sapi_name, "fpm-fcgi") == 0) {
        builtin_disable(NAME_CONSTANT, SPAN("STDIN"));
        builtin_disable(NAME_CONSTANT, SPAN("STDOUT"));
        builtin_disable(NAME_CONSTANT, SPAN("STDERR"));
    }
}

static bool write_fully(int descriptor, Span bytes)
{
    while (bytes.length) {
        ssize_t count = write(descriptor, bytes.data, bytes.length);
        if (count >= 0)
            bytes = (Span){bytes.data + count, bytes.length - (size_t)count};
        else if (errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool write_output(void *data, Span bytes)
{
    const KilnRequest *job = data;
    return job->write_output ? job->write_output(job->writer_data, bytes.data, bytes.length)
                             : write_fully(STDOUT_FILENO, bytes);
}

static void write_error(void *data, Span bytes)
{
    const KilnRequest *job = data;
    if (job->write_error)
        job->write_error(job->writer_data, bytes.data, bytes.length);
    else
        write_fully(STDERR_FILENO, bytes);
}

static size_t read_body(void *data, char *bytes, size_t capacity)
{
    const KilnRequest *job = data;
    return job->web->read_body ? job->web->read_body(job->writer_data, bytes, capacity) : 0;
}

static void write_head(void *data, const ResponseHead *head)
{
    const KilnRequest *job = data;
    job->web->write_head(job->writer_data,
                         &(KilnHead){head->status, head->reason, head->headers, head->header_count});
}

static void flush_response(void *data)
{
    const KilnRequest *job = data;
    if (job->web->flush)
        job->web->flush(job->writer_data);
}

static void end_response(void *data)
{
    const KilnRequest *job = data;
    if (job->web->end_response)
        job->web->end_response(job->writer_data);
}

static WebHost web_host_of(const KilnWeb *web, Arena *arena)
{
    VEC(WebParameter) parameters = {0};
    vec_reserve(arena, &parameters, web->parameter_count);
    for (size_t i = 0; i < web->parameter_count; i++)
        vec_push(arena, &parameters, (WebParameter){web->parameters[i].name, web->parameters[i].value});
    return (WebHost){parameters.items, parameters.count, read_body, write_head, flush_response, end_response};
}

/* The engine's settings, followed by those of one request. */
typedef struct OwnSettings {
    const KilnRequest *job;
    Arena *arena;
    VEC(ConfiguredSetting) list;
} OwnSettings;

static void add_own_settings(OwnSettings *own, const char *text, bool is_locked)
{
    String *complaint;
    Array *entries = ini_parse(span_of(text ? text : ""), "Unknown", false, INI_SCANNER_NORMAL, &complaint);
    if (!entries) {
        write_error((void *)own->job, string_span(complaint));
        string_release(complaint);
        return;
    }
    array_each(entry, entries) {
        String *name = entry_key(entry).string;
        const IniSetting *setting = name ? ini_find(string_span(name)) : NULL;
        if (!setting || entry.slot->type != TYPE_STRING || (!is_locked && setting->access == INI_SYSTEM))
            continue;
        const char *value = arena_copy_span(own->arena, string_span(entry.slot->string)).data;
        vec_push(own->arena, &own->list, (ConfiguredSetting){setting->name, value, is_locked});
    }
    array_release(entries);
}

static void read_own_settings(void *data)
{
    OwnSettings *own = data;
    add_own_settings(own, own->job->settings, false);
    add_own_settings(own, own->job->locked_settings, true);
}

static void apply_own_settings(RequestHost *host, const KilnRequest *job, Arena *arena)
{
    OwnSettings own = {job, arena};
    for (size_t i = 0; i < host->setting_count; i++)
        vec_push(arena, &own.list, host->settings[i]);
    request_run_function(NULL, read_own_settings, &own);
    host->settings = own.list.items;
    host->setting_count = own.list.count;
}

/* Only once the settings are final, since a later one overrides an earlier one. */
static void restrict_functions(void)
{
    const char *list = kiln_engine_get(the_engine, "disable_functions");
    disable_functions(list ? list : "");
    if (strcmp(the_engine->sapi_name, "cli") == 0)
        return;
    /* These change the whole process, which only the command line has to itself. */
    extension_disable("pcntl");
    disable_functions(
        "cli_set_process_title, cli_get_process_title, posix_setuid, posix_seteuid, posix_setgid, "
        "posix_setegid, posix_initgroups, posix_setsid, posix_setpgid, posix_setrlimit");
    builtin_disable(NAME_CONSTANT, SPAN("PHP_CLI_PROCESS_TITLE"));
}

static RequestScript script_of(const KilnRequest *job)
{
    return (RequestScript){job->path,           {job->source, job->source_length},
                           job->starts_as_code, job->only_compile,
                           job->conduct,        job->writer_data};
}

KilnOutcome kiln_continue(const KilnRequest *job)
{
    static const KilnOutcome outcomes[] = {[SCRIPT_RAN] = KILN_RAN,
                                           [SCRIPT_RETURNED_FALSE] = KILN_RETURNED_FALSE,
                                           [SCRIPT_FAILED] = KILN_FAILED,
                                           [SCRIPT_EXITED] = KILN_EXITED};
    RequestScript script = script_of(job);
    return outcomes[request_continue(&script, job->is_interactive)];
}

int kiln_run(KilnEngine *engine, const KilnRequest *job)
{
    pthread_once(&engine->is_restricted, restrict_functions);
    RequestHost host = {
        .write_output = write_output,
        .write_error = write_error,
        .data = (void *)job,
        .is_interactive = job->is_interactive,
        .sapi_name = engine->sapi_name,
        .binary = engine->binary,
        .settings = engine->settings.items,
        .setting_count = engine->settings.count,
        .arguments = job->arguments,
        .argument_count = job->argument_count,
    };
    RequestScript script = script_of(job);
    Arena arena = {0};
    WebHost web;
    if (job->web) {
        web = web_host_of(job->web, &arena);
        host.web = &web;
    }
    if (job->settings || job->locked_settings)
        apply_own_settings(&host, job, &arena);
    int status = jit_run_request(&host, &script);
    arena_free(&arena);
    return status;
}

void kiln_retranslate_all(KilnEngine *engine)
{
    jit_retranslate_all();
}

bool kiln_save_profile(KilnEngine *engine, const char *path)
{
    return profile_out_write(path);
}

bool kiln_write_profile(KilnEngine *engine, KilnWriter *write, void *data)
{
    Text bytes = profile_out_bytes();
    bool is_written = write(data, bytes.data, bytes.length);
    text_free(&bytes);
    return is_written;
}

void kiln_thread_exit(void)
{
    request_thread_exit();
}
