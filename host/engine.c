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
#include <stdio.h>
#include <unistd.h>

struct KilnEngine {
    Arena strings;
    VEC(ConfiguredSetting) settings;
    const char *sapi_name, *binary;
    Text error;
};

static atomic_flag engine_exists = ATOMIC_FLAG_INIT;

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
    if (atomic_flag_test_and_set(&engine_exists))
        return NULL;
    library_install();
    KilnEngine *engine = checked_calloc(1, sizeof(KilnEngine));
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
    atomic_flag_clear(&engine_exists);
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
    if (strcmp(name, "disable_functions") == 0)
        disable_functions(value);
    text_free(&engine->error);
    if (strncmp(name, "kiln.", strlen("kiln.")) == 0 &&
        !jit_configure(span_of(name), span_of(value), &engine->error))
        return text_chars(&engine->error);
    vec_push(&engine->strings, &engine->settings,
             (ConfiguredSetting){keep(engine, name), keep(engine, value)});
    return NULL;
}

typedef struct Configuration {
    KilnEngine *engine;
    const char *text;
    const char *error;
} Configuration;

static void apply_configuration(void *data)
{
    Configuration *configuration = data;
    KilnEngine *engine = configuration->engine;
    String *complaint;
    Array *entries =
        ini_parse(span_of(configuration->text), "Unknown", false, INI_SCANNER_NORMAL, &complaint);
    if (!entries) {
        configuration->error = keep(engine, complaint->data);
        string_release(complaint);
        return;
    }
    array_each(entry, entries) {
        String *name = entry_key(entry).string;
        if (name && entry.slot->type == TYPE_STRING && !configuration->error)
            configuration->error = kiln_engine_set(engine, name->data, entry.slot->string->data);
    }
    array_release(entries);
}

const char *kiln_engine_configure(KilnEngine *engine, const char *ini_text)
{
    Configuration configuration = {engine, ini_text};
    request_run_function(NULL, apply_configuration, &configuration);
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

int kiln_run(KilnEngine *engine, const KilnRequest *job)
{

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
    RequestScript script = {
        job->path, {job->source, job->source_length}, job->starts_as_code, job->only_compile};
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
