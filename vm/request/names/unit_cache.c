#include "vm/request/names/unit_cache.h"

#include "vm/heap/heap.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/stale_code.h"
#include "vm/value/string.h"

#include <pthread.h>
#include <time.h>

typedef struct CachedUnit {
    Unit *unit;
    uint64_t source_key;
    uint32_t path_count; /* of the CachedFiles that lead to it */
    _Atomic time_t used_at;
    bool is_eval;
    atomic_bool is_reused;
} CachedUnit;

typedef struct CachedFile {
    uint64_t signature;
    CachedUnit *cached;
    bool short_open_tag;
    _Atomic time_t checked_at; /* zero if the file must be looked at */
    char path[];
} CachedFile;

INI_SETTING(ini_opcache_enable, .name = "opcache.enable", .default_text = "1");
INI_SETTING(ini_validate_timestamps, .name = "opcache.validate_timestamps", .default_text = "1");
INI_SETTING(ini_revalidate_frequency, .name = "opcache.revalidate_freq", .default_text = "2");

/* A file may change again within one tick of its clock, so a younger one is read each time. */
enum { SETTLING_SECONDS = 2 };

/* How long an unused unit stays: one that no path leads to, and one that is a file's current version. */
enum { LOOSE_SECONDS = 5, CURRENT_SECONDS = 24 * 3600 };
/* Past this size, current versions go as soon as loose units do. */
enum { ROOMY_BYTES = 128 << 20 };
/* Past this size, the evals that have not come again go at once, so that they do not pile up with their rate.
 */
enum { MOST_NEW_EVAL_BYTES = 2 << 20 };

static pthread_rwlock_t cache_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static Map units_by_source, units_by_address, files_by_path;
static size_t cached_bytes;
static _Atomic size_t new_eval_bytes;
/* Goes up after a path has come to lead elsewhere, or is no longer to be trusted. */
static _Atomic uint32_t changes;

/* Many threads use the same units, so each is written at most once a second. */
static Unit *use(CachedUnit *cached, time_t now)
{
    if (atomic_load_explicit(&cached->used_at, memory_order_relaxed) != now)
        atomic_store_explicit(&cached->used_at, now, memory_order_relaxed);
    return cached->unit;
}

static Unit *find_source(uint64_t key)
{
    CachedUnit *cached = map_get_word(&units_by_source, key);
    if (cached && !cached->is_reused && !atomic_exchange(&cached->is_reused, true) && cached->is_eval)
        new_eval_bytes -= unit_size(cached->unit);
    return cached ? use(cached, time(NULL)) : NULL;
}

static bool is_new_eval(const CachedUnit *cached)
{
    return cached->is_eval && !cached->is_reused;
}

static void add_unit(uint64_t key, Unit *unit, SourceMode mode)
{
    CachedUnit *cached = checked_malloc(sizeof(CachedUnit));
    *cached = (CachedUnit){unit, key, .used_at = time(NULL), .is_eval = mode == SOURCE_EVAL};
    map_set_word(&units_by_source, key, cached);
    map_set_word(&units_by_address, (uintptr_t)unit, cached);
    cached_bytes += unit_size(unit);
    new_eval_bytes += is_new_eval(cached) ? unit_size(unit) : 0;
}

static void remove_unit(CachedUnit *cached)
{
    map_remove_word(&units_by_source, cached->source_key);
    map_remove_word(&units_by_address, (uintptr_t)cached->unit);
    cached_bytes -= unit_size(cached->unit);
    new_eval_bytes -= is_new_eval(cached) ? unit_size(cached->unit) : 0;
    free(cached);
}

/* The bytes of the new units in which this request's evals have declared something. */
static RequestState eval_bytes_state = {.size = sizeof(size_t)};

/* Code outlives the request, so it is not on its heap. But a runaway script must end before the process does.
 */
static void require_room_for_code(size_t length)
{
    enum { BYTES_PER_CHARGED_BYTE = 2 }; /* at this rate, about as much fits as in PHP */
    const size_t *bytes = request_state_if_started(&eval_bytes_state);
    if (bytes && *bytes / BYTES_PER_CHARGED_BYTE > heap_limit())
        heap_exhausted(length);
    if (low_memory_is_short())
        raise_fatal("Too many classes and functions are loaded in this process");
}

CompileResult unit_cache_compile(String *path, Span text, SourceMode mode)
{
    CompileInput input = {text, string_intern_briefly(string_span(path)), mode, ini_bool(&ini_short_open_tag),
                          ini_bool(&ini_multibyte)};
    uint64_t key = hash_combine(hash_combine(hash_bytes(text), (uintptr_t)input.path),
                                mode * 4U + input.is_recoded * 2U + input.short_open_tag);
    pthread_rwlock_rdlock(&cache_lock);
    Unit *known = find_source(key);
    pthread_rwlock_unlock(&cache_lock);
    if (known)
        return (CompileResult){known};

    require_room_for_code(text.length);
    CompileResult result = compile_source(&input);
    if (result.failure != COMPILE_SUCCEEDED)
        return result;
    pthread_rwlock_wrlock(&cache_lock);
    known = find_source(key);
    if (!known)
        add_unit(key, result.unit, mode);
    pthread_rwlock_unlock(&cache_lock);
    if (!known && mode == SOURCE_EVAL && !unit_is_self_contained(result.unit))
        *(size_t *)request_state(&eval_bytes_state) += unit_size(result.unit);
    if (!known)
        return result;
    unit_free(result.unit);
    return (CompileResult){known};
}

/* With the write lock. Remembers a few thousand, so that code which comes again is kept the second time. */
static bool was_discarded_before(uint64_t key)
{
    static uint32_t discarded[4096];
    uint32_t *entry = &discarded[key % COUNT_OF(discarded)], before = *entry;
    *entry = (uint32_t)(key >> 32);
    return before == *entry;
}

void unit_cache_finish_eval(Func *main)
{
    Unit *unit = (Unit *)main->decl->unit;
    if (main->jit || !unit_is_self_contained(unit))
        return;
    pthread_rwlock_wrlock(&cache_lock);
    CachedUnit *cached = map_get_word(&units_by_address, (uintptr_t)unit);
    bool is_discarded = cached && !cached->is_reused && !was_discarded_before(cached->source_key);
    if (is_discarded)
        remove_unit(cached);
    pthread_rwlock_unlock(&cache_lock);
    if (is_discarded) {
        func_discard(main);
        unit_free(unit);
    }
}

/* Files */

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
    time_t now = time(NULL);
    pthread_rwlock_rdlock(&cache_lock);
    CachedFile *file = map_get_text(&files_by_path, path);
    const Unit *unit = file && file->signature == signature ? use(file->cached, now) : NULL;
    if (file && atomic_exchange(&file->checked_at, unit ? now : 0) && !unit)
        changes++;
    pthread_rwlock_unlock(&cache_lock);
    return unit;
}

typedef bool FileTest(const CachedFile *file, const void *data);

static void forget_files(FileTest *is_forgotten, const void *data)
{
    VEC(CachedFile *) forgotten = {0};
    map_each(entry, &files_by_path) {
        if (is_forgotten(entry->value, data))
            vec_push(NULL, &forgotten, entry->value);
    }
    vec_each(file, &forgotten) {
        (*file)->cached->path_count--;
        map_remove_text(&files_by_path, span_of((*file)->path));
        free(*file);
    }
    vec_free(&forgotten);
    changes++;
}

static bool lies_under(const CachedFile *file, const void *folder)
{
    const Span *prefix = folder;
    return strncmp(file->cached->unit->path->data, prefix->data, prefix->length) == 0;
}

/*
 * A path that led to releases/1/app/index.php and now leads to releases/2/app/index.php shows that releases/1
 * is being retired. Should its files still be in use, they are read again, and their units found by content.
 */
static void forget_release(const String *old, const String *new)
{
    size_t common = 0;
    while (common < MIN(old->length, new->length) &&
           old->data[old->length - 1 - common] == new->data[new->length - 1 - common])
        common++;
    const char *slash = strchr(old->data + old->length - common, '/');
    Span folder = {old->data, slash ? (size_t)(slash + 1 - old->data) : 0};
    if (folder.length > 1)
        forget_files(lies_under, &folder);
}

static void lead_to(Span path, uint64_t signature, CachedUnit *cached)
{
    CachedFile *file = map_get_text(&files_by_path, path);
    if (file) {
        file->cached->path_count--;
        changes++;
    } else {
        file = checked_calloc(1, sizeof(CachedFile) + path.length + 1);
        map_set_text(&files_by_path, (Span){memcpy(file->path, path.data, path.length), path.length}, file);
    }
    file->signature = signature;
    file->cached = cached;
    file->short_open_tag = ini_bool(&ini_short_open_tag);
    file->checked_at = time(NULL);
    cached->path_count++;
}

void unit_cache_remember_file(Span path, const struct stat *status, const Unit *unit)
{
    if (!S_ISREG(status->st_mode) || time(NULL) - status->st_ctim.tv_sec < SETTLING_SECONDS)
        return;
    uint64_t signature = signature_of(status);
    pthread_rwlock_wrlock(&cache_lock);
    const CachedFile *known = map_get_text(&files_by_path, path);
    if (known && known->cached->unit->path != unit->path)
        forget_release(known->cached->unit->path, unit->path);
    CachedUnit *cached = map_get_word(&units_by_address, (uintptr_t)unit);
    if (cached) {
        lead_to(path, signature, cached);
        lead_to(string_span(unit->path), signature, cached);
    }
    pthread_rwlock_unlock(&cache_lock);
}

/* What a thread has found out about a path in this very second, so that it need not take the lock again. */
typedef struct RecentFile {
    const String *path; /* interned; it may be gone once `changes` has moved on */
    const Unit *unit;
    uint32_t found_at, checked_at, changes;
    bool short_open_tag;
} RecentFile;

enum { RECENT_FILE_COUNT = 2048 };

static CellOffset recent_files; /* never touched, and so never reset */

static void reserve_recent_files(void)
{
    recent_files = cell_reserve(RECENT_FILE_COUNT * sizeof(RecentFile));
}

static NOINLINE bool find_anew(const String *path, time_t now, RecentFile *recent)
{
    pthread_rwlock_rdlock(&cache_lock);
    uint32_t changes_before = changes;
    const CachedFile *file = map_get_text(&files_by_path, string_span(path));
    if (file)
        *recent = (RecentFile){string_is_interned(path) ? path : string_intern_briefly(string_span(path)),
                               use(file->cached, now),
                               (uint32_t)now,
                               (uint32_t)file->checked_at,
                               changes_before,
                               file->short_open_tag};
    pthread_rwlock_unlock(&cache_lock);
    return file;
}

static bool is_trusted(const RecentFile *file, time_t now)
{
    bool is_fresh = !ini_bool(&ini_validate_timestamps) ||
                    (int32_t)((uint32_t)now - file->checked_at) < ini_int(&ini_revalidate_frequency);
    return file->checked_at && is_fresh && file->short_open_tag == ini_bool(&ini_short_open_tag);
}

const Unit *unit_cache_find_trusted(const String *path)
{
    static pthread_once_t is_reserved = PTHREAD_ONCE_INIT;
    if (!request_host()->web || !ini_bool(&ini_opcache_enable))
        return NULL;
    pthread_once(&is_reserved, reserve_recent_files);
    time_t now = time(NULL);
    RecentFile *recent = (RecentFile *)cell_address(recent_files) + string_hash(path) % RECENT_FILE_COUNT;
    if (recent->found_at == (uint32_t)now && recent->changes == changes && string_equal(recent->path, path) &&
        is_trusted(recent, now))
        return recent->unit;
    return find_anew(path, now, recent) && is_trusted(recent, now) ? recent->unit : NULL;
}

void unit_cache_distrust(const String *real_path)
{
    pthread_rwlock_rdlock(&cache_lock);
    map_each(entry, &files_by_path) {
        CachedFile *file = entry->value;
        if (!real_path || string_equal(file->cached->unit->path, real_path))
            file->checked_at = 0;
    }
    changes++;
    pthread_rwlock_unlock(&cache_lock);
}

/* Eviction */

void unit_cache_forget_recent(void)
{
    changes++;
}

bool unit_cache_is_flooded(void)
{
    return new_eval_bytes > MOST_NEW_EVAL_BYTES;
}

static bool is_idle(const CachedUnit *cached, time_t now)
{
    bool is_kept_long = cached->path_count && cached_bytes <= ROOMY_BYTES;
    return now - cached->used_at > (is_kept_long ? CURRENT_SECONDS : LOOSE_SECONDS);
}

static bool leads_to_idle(const CachedFile *file, const void *idle)
{
    return map_get_word(idle, (uintptr_t)file->cached);
}

void unit_cache_evict(void (*take)(Unit *unit, void *data), void *data)
{
    time_t now = time(NULL);
    Map idle = {0};
    pthread_rwlock_wrlock(&cache_lock);
    bool is_flooded = unit_cache_is_flooded();
    map_each(entry, &units_by_source) {
        if (is_idle(entry->value, now) || (is_flooded && is_new_eval(entry->value)))
            map_set_word(&idle, (uintptr_t)entry->value, entry->value);
    }
    if (idle.count)
        forget_files(leads_to_idle, &idle);
    map_each(entry, &idle) {
        take(((CachedUnit *)entry->value)->unit, data);
        remove_unit(entry->value);
    }
    pthread_rwlock_unlock(&cache_lock);
    map_free(&idle);
}
