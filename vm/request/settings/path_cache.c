#include "vm/request/path_cache.h"

#include "base/map.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/watched_paths.h"
#include "vm/value/string.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

INI_SETTING(ini_realpath_cache_size, .name = "realpath_cache_size", .default_text = "4096K",
            .access = INI_SYSTEM);
INI_SETTING(ini_realpath_cache_ttl, .name = "realpath_cache_ttl", .default_text = "120",
            .access = INI_SYSTEM);

/* Far less than PHP's default, so that a switched symlink shows as soon as a changed file does. */
enum { LONGEST_SECONDS = 2, MOST_BYTES = 4 << 20 };

typedef struct LastStat {
    String *path;
    struct stat status;
} LastStat;

/* Of stat, and of lstat. */
static RequestState last_stats_state = {.size = 2 * sizeof(LastStat)};

static struct {
    pthread_mutex_t lock;
    Map real_paths; /* to a C string */
    Arena arena;
    time_t begun_at;
    uint64_t clearings;
} shared = {PTHREAD_MUTEX_INITIALIZER};

bool cached_stat(String *path, bool of_link, struct stat *status)
{
    LastStat *last = (LastStat *)request_state(&last_stats_state) + of_link;
    if (last->path && string_equal(last->path, path)) {
        *status = last->status;
        return true;
    }
    PathBuffer buffer;
    if (fstatat(AT_FDCWD, system_path(&buffer, path->data), status, of_link ? AT_SYMLINK_NOFOLLOW : 0) != 0)
        return false;
    string_release_nullable(last->path);
    *last = (LastStat){string_retain(path), *status};
    return true;
}

mode_t cached_type(String *path)
{
    const LastStat *last = request_state_if_started(&last_stats_state);
    PathBuffer buffer;
    mode_t type;
    if (!(last && last->path && string_equal(last->path, path)) &&
        watched_path_type(system_path(&buffer, path->data), &type))
        return type;
    struct stat status;
    return cached_stat(path, false, &status) ? status.st_mode & S_IFMT : 0;
}

void path_cache_forget_status(void)
{
    LastStat *last = request_state_if_started(&last_stats_state);
    for (unsigned i = 0; last && i < 2; i++) {
        string_release_nullable(last[i].path);
        last[i].path = NULL;
    }
}

static void clear_real_paths(void)
{
    map_free(&shared.real_paths);
    arena_free(&shared.arena);
    shared.clearings++;
}

void path_cache_forget_all(void)
{
    path_cache_forget_status();
    pthread_mutex_lock(&shared.lock);
    clear_real_paths();
    pthread_mutex_unlock(&shared.lock);
}

/* Gives the number of clearings so far. The buffer is left empty if the path is not known. */
static uint64_t find_real_path(Span path, int64_t seconds, PathBuffer *buffer)
{
    time_t now = time(NULL);
    pthread_mutex_lock(&shared.lock);
    if (labs(now - shared.begun_at) >= seconds || shared.arena.reserved_bytes > MOST_BYTES) {
        clear_real_paths();
        shared.begun_at = now;
    }
    const char *known = map_get_text(&shared.real_paths, path);
    memcpy(buffer->bytes, known ? known : "", known ? strlen(known) + 1 : 1);
    uint64_t clearings = shared.clearings;
    pthread_mutex_unlock(&shared.lock);
    return clearings;
}

String *cached_real_path(const String *path)
{
    int64_t seconds = MIN(ini_int(&ini_realpath_cache_ttl), LONGEST_SECONDS);
    if (path->data[0] != '/' || seconds <= 0 || ini_int(&ini_realpath_cache_size) <= 0)
        return real_path(path->data);
    PathBuffer known;
    uint64_t clearings = find_real_path(string_span(path), seconds, &known);
    if (known.bytes[0])
        return string_from_chars(known.bytes);
    String *resolved = real_path(path->data);
    pthread_mutex_lock(&shared.lock);
    if (resolved && clearings == shared.clearings)
        map_set_text(&shared.real_paths, arena_copy_span(&shared.arena, string_span(path)),
                     (void *)arena_copy_span(&shared.arena, string_span(resolved)).data);
    pthread_mutex_unlock(&shared.lock);
    return resolved;
}
