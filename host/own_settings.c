/*
 * The settings of one request, as under PHP-FPM: the engine's, those of [HOST=...] and [PATH=...], the
 * request's `settings` and `locked_settings`, then each .user.ini from the document root down. A later one
 * overrides an earlier one, unless that is locked. Nothing here uses ini_value, which would keep a value from
 * before.
 */
#include "host/engine.h"

#include "base/trim.h"
#include "ext/standard/ini/ini_parser.h"
#include "ext/standard/web/web.h"
#include "vm/request/ini.h"

#include <stdio.h>
#include <time.h>

INI_SETTING(ini_user_ini_filename, .name = "user_ini.filename", .default_text = ".user.ini",
            .access = INI_SYSTEM);
INI_SETTING(ini_user_ini_cache_ttl, .name = "user_ini.cache_ttl", .default_text = "300",
            .access = INI_SYSTEM);

enum { MAX_CACHED_DIRECTORIES = 4096 };

typedef struct OwnSettings {
    Run *run;
    VEC(ConfiguredSetting) list; /* empty until there is one to add */
    bool is_locked;              /* of those that are being read */
} OwnSettings;

static void add(OwnSettings *own, Span name, Span value)
{
    const IniSetting *setting = ini_find(name);
    if (!setting || (!own->is_locked && setting->access == INI_SYSTEM))
        return;
    RequestHost *host = &own->run->host;
    Arena *arena = &own->run->arena;
    for (size_t i = own->list.count; i < host->setting_count; i++)
        vec_push(arena, &own->list, host->settings[i]);
    bool is_overruled = false;
    vec_each(earlier, &own->list)
        is_overruled |= earlier->is_locked && !own->is_locked && strcmp(earlier->name, setting->name) == 0;
    if (!is_overruled)
        vec_push(arena, &own->list,
                 (ConfiguredSetting){setting->name, arena_copy_span(arena, value).data, own->is_locked});
    host->settings = own->list.items;
    host->setting_count = own->list.count;
}

static void add_entry(void *own, Span name, const String *value)
{
    add(own, name, string_span(value));
}

static void ignore_section(void *own, const String *name)
{
}

static void add_text(OwnSettings *own, const char *text, const char *file, bool is_locked)
{
    own->is_locked = is_locked;
    String *complaint =
        text ? ini_scan(span_of(text), file, &(IniListener){ignore_section, add_entry, own}) : NULL;
    if (complaint)
        own->run->host.write_error(own->run, string_span(complaint));
    string_release_nullable(complaint);
}

static bool is_within(Span directory, Span ancestor)
{
    ancestor = span_trim_end(ancestor, SPAN("/"));
    return directory.length >= ancestor.length &&
           memcmp(directory.data, ancestor.data, ancestor.length) == 0 &&
           (directory.length == ancestor.length || directory.data[ancestor.length] == '/');
}

static void add_site_settings(OwnSettings *own, Span directory)
{
    own->is_locked = true;
    vec_each(setting, &own->run->engine->site_settings) {
        Span subject = span_of(strchr(setting->section, '=') + 1);
        if (ascii_upper(setting->section[0]) == 'P'
                ? is_within(directory, subject)
                : span_equal_folded(subject, span_of(web_parameter_or_empty("SERVER_NAME"))))
            add(own, span_of(setting->name), span_of(setting->value));
    }
}

/* .user.ini */

typedef struct CachedDirectory {
    time_t read_at;
    size_t root_length;
    char *path;
    Text files; /* each one's path and its text, all ended by NULs */
} CachedDirectory;

static void free_directory(CachedDirectory *cached)
{
    free(cached->path);
    text_free(&cached->files);
    free(cached);
}

void user_ini_forget_all(Map *cache)
{
    map_each(entry, cache)
        free_directory(entry->value);
    map_free(cache);
}

static void read_file(Text *files, Span directory, const char *name)
{
    Text path = {0};
    text_printf(&path, "%.*s/%s", SPAN_ARGS(directory), name);
    FILE *file = fopen(path.data, "re");
    char *text = NULL;
    if (file && getdelim(&text, &(size_t){0}, '\0', file) > 0)
        text_printf(files, "%s%c%s%c", path.data, '\0', text, '\0');
    if (file)
        fclose(file);
    free(text);
    text_free(&path);
}

static CachedDirectory *read_directory(Span directory, size_t root_length, const char *name)
{
    CachedDirectory *cached = checked_calloc(1, sizeof(CachedDirectory));
    *cached = (CachedDirectory){time(NULL), root_length, strndup(directory.data, directory.length)};
    for (size_t length = root_length; length <= directory.length; length++) {
        if (length == directory.length || directory.data[length] == '/')
            read_file(&cached->files, (Span){directory.data, length}, name);
    }
    return cached;
}

static Span user_ini_files(Run *run, Span directory, const char *name)
{
    Span root = span_trim_end(span_of(web_parameter_or_empty("DOCUMENT_ROOT")), SPAN("/"));
    size_t root_length = root.length && is_within(directory, root) ? root.length : directory.length;
    time_t oldest = time(NULL) - strtol(ini_original(&ini_user_ini_cache_ttl), NULL, 10);
    Map *cache = &run->engine->user_ini;
    pthread_mutex_lock(&run->engine->lock);
    CachedDirectory *cached = map_get_text(cache, directory);
    if (!cached || cached->read_at <= oldest || cached->root_length != root_length) {
        pthread_mutex_unlock(&run->engine->lock);
        cached = read_directory(directory, root_length, name);
        pthread_mutex_lock(&run->engine->lock);
        if (cache->count >= MAX_CACHED_DIRECTORIES)
            user_ini_forget_all(cache);
        CachedDirectory *old = map_get_text(cache, directory);
        if (old) {
            map_remove_text(cache, directory);
            free_directory(old);
        }
        map_set_text(cache, span_of(cached->path), cached);
    }
    Span files = cached->files.length ? arena_copy_span(&run->arena, text_span(&cached->files)) : SPAN("");
    pthread_mutex_unlock(&run->engine->lock);
    return files;
}

static void add_user_ini(OwnSettings *own, Span directory)
{
    const char *name = ini_original(&ini_user_ini_filename);
    Span files = *name ? user_ini_files(own->run, directory, name) : SPAN("");
    for (const char *path = files.data, *text; path < files.data + files.length;
         path = strchr(text, '\0') + 1) {
        text = strchr(path, '\0') + 1;
        add_text(own, text, path, false);
    }
}

void run_add_own_settings(Run *run)
{
    const KilnRequest *job = run->job;
    OwnSettings own = {run};
    bool is_page = job->web && !job->source && job->path[0] == '/';
    Span directory = {job->path, is_page ? (size_t)(strrchr(job->path, '/') - job->path) : 0};
    if (is_page)
        add_site_settings(&own, directory);
    add_text(&own, job->settings, "Unknown", false);
    add_text(&own, job->locked_settings, "Unknown", true);
    if (is_page && strcmp(run->engine->sapi_name, "cli-server") != 0)
        add_user_ini(&own, directory);
}
