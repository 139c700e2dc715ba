#include "vm/request/names/unit_cache.h"

#include "base/map.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/value/string.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

typedef struct CachedFile {
    uint64_t signature;
    const Unit *unit;
    bool short_open_tag;
    _Atomic time_t checked_at; /* zero if the file must be looked at */
} CachedFile;

INI_SETTING(ini_validate_timestamps, .name = "opcache.validate_timestamps", .default_text = "1");
INI_SETTING(ini_revalidate_frequency, .name = "opcache.revalidate_freq", .default_text = "2");

/* A file may change again within one tick of its clock, so a younger one is read each time. */
enum { SETTLING_SECONDS = 2 };

static pthread_rwlock_t cache_lock = PTHREAD_RWLOCK_INITIALIZER;
static Map units_by_source, files_by_path;

CompileResult unit_cache_compile(String *path, Span text, SourceMode mode)
{
    CompileInput input = {text, string_intern(string_span(path)), mode, ini_bool(&ini_short_open_tag)};
    uint64_t key =
        hash_combine(hash_combine(hash_bytes(text), (uintptr_t)input.path), mode * 2U + input.short_open_tag);
    pthread_rwlock_rdlock(&cache_lock);
    Unit *known = map_get_word(&units_by_source, key);
    pthread_rwlock_unlock(&cache_lock);
    if (known)
        return (CompileResult){known};

    CompileResult result = compile_source(&input);
    if (result.failure != COMPILE_SUCCEEDED)
        return result;
    pthread_rwlock_wrlock(&cache_lock);
    known = map_get_word(&units_by_source, key);
    if (!known)
        map_set_word(&units_by_source, key, result.unit);
    pthread_rwlock_unlock(&cache_lock);
    if (!known)
        return result;
    unit_free(result.unit);
    return (CompileResult){known};
}

static uint64_t signature_of(const struct stat *status)
{
    uint64_t facts[] = {status->st_dev,
                        status->st_ino,
                        (uint64_t)status->st_size,
                        (uint64_t)status->st_ctim.tv_sec,
                        (uint64_t)status->st_ctim.tv_nsec,
                        ini_bool(&ini_short_open_tag)};
    return hash_bytes((Span){(const char *)facts, sizeof(facts)});
}

const Unit *unit_cache_find_file(Span path, const struct stat *status)
{
    uint64_t signature = signature_of(status);
    pthread_rwlock_rdlock(&cache_lock);
    CachedFile *file = map_get_text(&files_by_path, path);
    const Unit *unit = file && file->signature == signature ? file->unit : NULL;
    if (file)
        atomic_store_explicit(&file->checked_at, unit ? time(NULL) : 0, memory_order_relaxed);
    pthread_rwlock_unlock(&cache_lock);
    return unit;
}

static CachedFile *entry_for_path(Span path)
{
    CachedFile *file = map_get_text(&files_by_path, path);
    if (!file) {
        file = checked_malloc(sizeof(CachedFile));
        map_set_text(&files_by_path, string_span(string_intern(path)), file);
    }
    return file;
}

void unit_cache_remember_file(Span path, const struct stat *status, const Unit *unit)
{
    if (!S_ISREG(status->st_mode) || time(NULL) - status->st_ctim.tv_sec < SETTLING_SECONDS)
        return;
    CachedFile entry = {signature_of(status), unit, ini_bool(&ini_short_open_tag), time(NULL)};
    pthread_rwlock_wrlock(&cache_lock);
    *entry_for_path(path) = entry;
    *entry_for_path(string_span(unit->path)) = entry;
    pthread_rwlock_unlock(&cache_lock);
}

const Unit *unit_cache_find_trusted(Span path)
{
    if (!request_host()->web)
        return NULL;
    time_t checked_since = 0;
    if (ini_bool(&ini_validate_timestamps))
        checked_since = time(NULL) - MAX(ini_int(&ini_revalidate_frequency), 0);
    bool short_open_tag = ini_bool(&ini_short_open_tag);
    pthread_rwlock_rdlock(&cache_lock);
    const CachedFile *file = map_get_text(&files_by_path, path);
    bool is_trusted =
        file && file->short_open_tag == short_open_tag && file->checked_at > MAX(checked_since, 0);
    const Unit *unit = is_trusted ? file->unit : NULL;
    pthread_rwlock_unlock(&cache_lock);
    return unit;
}

void unit_cache_distrust(const String *real_path)
{
    pthread_rwlock_wrlock(&cache_lock);
    map_each(entry, &files_by_path) {
        CachedFile *file = entry->value;
        if (!real_path || string_equal(file->unit->path, real_path))
            file->checked_at = 0;
    }
    pthread_rwlock_unlock(&cache_lock);
}
