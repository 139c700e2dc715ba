#include "host/engine.h"

#include "ext/library.h"
#include "jit/freeing/retire.h"
#include "jit/jit.h"
#include "jit/saved/profile_out.h"
#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/name.h"
#include "vm/value/convert.h"

#include <stdio.h>

static _Atomic(KilnEngine *) the_engine;

const char *kiln_version(void)
{
    return KILN_VERSION;
}

const char *kiln_php_version(void)
{
    library_install();
    RunningRequest reader; /* of the tables of names and strings */
    retire_request_begins(&reader);
    Value version = name_builtin_constant(name_intern(NAME_CONSTANT, SPAN("PHP_VERSION")));
    retire_request_ends(&reader);
    return version.string->data;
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
    pthread_mutex_init(&engine->lock, NULL);
    return engine;
}

void kiln_engine_free(KilnEngine *engine)
{
    Text error = {0};
    if (!jit_stop(&error))
        fprintf(stderr, "kiln: %s\n", text_chars(&error));
    text_free(&error);
    user_ini_forget_all(&engine->user_ini);
    host_observers_forget();
    arena_free(&engine->strings);
    text_free(&engine->error);
    free(engine);
    the_engine = NULL;
}

const char *engine_keep(KilnEngine *engine, const char *text)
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
             (ConfiguredSetting){engine_keep(engine, name), engine_keep(engine, value)});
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

void kiln_engine_describe_host(KilnEngine *engine, const char *sapi_name, const char *binary)
{
    engine->sapi_name = engine_keep(engine, sapi_name);
    engine->binary = engine_keep(engine, binary);
    if (strcmp(sapi_name, "cli") == 0)
        disable_functions(
            "getallheaders, apache_request_headers, apache_response_headers, fastcgi_finish_request");
    if (strcmp(sapi_name, "fpm-fcgi") == 0 || strcmp(sapi_name, "cli-server") == 0) {
        builtin_disable(NAME_CONSTANT, SPAN("STDIN"));
        builtin_disable(NAME_CONSTANT, SPAN("STDOUT"));
        builtin_disable(NAME_CONSTANT, SPAN("STDERR"));
    }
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
        "chroot, cli_set_process_title, cli_get_process_title, posix_setuid, posix_seteuid, posix_setgid, "
        "posix_setegid, posix_initgroups, posix_setsid, posix_setpgid, posix_setrlimit");
    builtin_disable(NAME_CONSTANT, SPAN("PHP_CLI_PROCESS_TITLE"));
}

void engine_finish_setup(KilnEngine *engine)
{
    pthread_once(&engine->is_restricted, restrict_functions);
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
