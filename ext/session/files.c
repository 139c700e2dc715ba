/* One file for each session. flock(2) belongs to the open file, so it excludes threads as it does processes.
 */
#include "base/chars.h"
#include "ext/session/session.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/environment.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_MODE = 0600, LARGEST_MODE = 07777 };

static const char file_prefix[] = "sess_";

typedef struct Files {
    String *directory; /* NULL until the store is open */
    size_t depth;      /* so many of an id's first characters name subdirectories */
    mode_t mode;
    String *id; /* of the file that is open and locked, or NULL */
    int file;
    size_t size;
} Files;

static void unlock(void *state)
{
    Files *files = state;
    if (files->id)
        close(files->file);
    string_release_nullable(files->id);
    files->id = NULL;
}

static RequestState files_state = {.size = sizeof(Files), .finish = unlock};

static bool close_store(void)
{
    Files *files = request_state(&files_state);
    unlock(files);
    string_release_nullable(files->directory);
    files->directory = NULL;
    return true;
}

/* The path is DIRECTORY, DEPTH;DIRECTORY or DEPTH;MODE;DIRECTORY. */
static bool open_store(String *path, String *session_name)
{
    const char *text = path->data;
    long numbers[] = {0, DEFAULT_MODE};
    for (size_t i = 0; i < COUNT_OF(numbers) && strchr(text, ';'); i++, text = strchr(text, ';') + 1) {
        errno = 0;
        numbers[i] = strtol(text, NULL, i ? 8 : 10);
        if (errno == ERANGE || (i && (numbers[i] < 0 || numbers[i] > LARGEST_MODE))) {
            raise_warning("The %s parameter in session.save_path is invalid", i ? "second" : "first");
            return false;
        }
    }
    PathBuffer buffer;
    String *directory = *text ? string_from_chars(system_path(&buffer, text)) : temporary_directory();
    if (!*text && !path_is_permitted(directory->data)) {
        string_release(directory);
        return false;
    }
    close_store();
    *(Files *)request_state(&files_state) = (Files){directory, (size_t)numbers[0], (mode_t)numbers[1]};
    return true;
}

/* False if the id cannot have a file. */
static bool find_path(PathBuffer *path, const Files *files, const String *id)
{
    if (!files->directory || !session_id_is_valid(id) || id->length <= files->depth ||
        files->directory->length + 2 * files->depth + sizeof(file_prefix) + id->length >= PATH_MAX)
        return false;
    char *end = stpcpy(path->bytes, files->directory->data);
    for (size_t i = 0; i < files->depth; i++) {
        *end++ = '/';
        *end++ = id->data[i];
    }
    *end++ = '/';
    stpcpy(stpcpy(end, file_prefix), id->data);
    return true;
}

/* In a shared directory another user could have planted it. */
static bool is_trusted(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 && (status.st_uid == 0 || status.st_uid == geteuid() || geteuid() == 0);
}

/* Makes the file if need be, and waits for its lock. NULL after a warning. */
static Files *lock(String *id)
{
    Files *files = request_state(&files_state);
    if (files->id && string_equal(files->id, id))
        return files;
    unlock(files);
    PathBuffer path;
    if (!find_path(&path, files, id)) {
        if (!session_id_is_valid(id))
            builtin_warning("Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, "
                            "\"-\", and \",\" characters are allowed");
        else
            builtin_warning(
                "Failed to create session data file path. Too short session ID, invalid save_path or "
                "path length exceeds %d characters",
                PATH_MAX);
        return NULL;
    }
    int file = open(path.bytes, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, files->mode);
    if (file < 0) {
        builtin_warning("open(%s, O_RDWR) failed: %s (%d)", path.bytes, strerror(errno), errno);
        return NULL;
    }
    if (!is_trusted(file)) {
        close(file);
        builtin_warning("Session data file is not created by your uid");
        return NULL;
    }
    TEMP_FAILURE_RETRY(flock(file, LOCK_EX));
    files->id = string_retain(id);
    files->file = file;
    files->size = SIZE_MAX;
    return files;
}

static String *read_session(String *id)
{
    Files *files = lock(id);
    if (!files)
        return NULL;
    StringBuilder data = {0};
    ssize_t count;
    do {
        count = pread(files->file, builder_reserve(&data, STREAM_CHUNK_SIZE), STREAM_CHUNK_SIZE,
                      (off_t)data.length);
        data.length += (size_t)MAX(count, 0);
    } while (count == STREAM_CHUNK_SIZE);
    files->size = data.length;
    if (count >= 0)
        return builder_finish(&data);
    builder_discard(&data);
    builtin_warning("Read failed: %s (%d)", strerror(errno), errno);
    return NULL;
}

static bool write_session(String *id, String *data)
{
    Files *files = lock(id);
    if (!files)
        return false;
    ssize_t count = pwrite(files->file, data->data, data->length, 0);
    bool is_written =
        count == (ssize_t)data->length && (data->length >= files->size || ftruncate(files->file, count) == 0);
    files->size = is_written ? data->length : SIZE_MAX;
    if (count >= 0 && count < (ssize_t)data->length)
        builtin_warning("Write wrote less bytes than requested");
    else if (!is_written)
        builtin_warning("Write failed: %s (%d)", strerror(errno), errno);
    return is_written;
}

static bool touch_session(String *id, String *data)
{
    const Files *files = lock(id);
    return files && (futimens(files->file, NULL) == 0 || write_session(id, data));
}

static bool destroy_session(String *id)
{
    Files *files = request_state(&files_state);
    PathBuffer path;
    if (!find_path(&path, files, id))
        return false;
    bool is_gone = !files->id || unlink(path.bytes) == 0 || errno == ENOENT;
    unlock(files);
    return is_gone;
}

/* With subdirectories, that is left to a job of the operator's. */
static int64_t collect_sessions(int64_t lifetime)
{
    const Files *files = request_state(&files_state);
    if (!files->directory || files->depth)
        return -1;
    DIR *directory = opendir(files->directory->data);
    if (!directory) {
        builtin_notice("ps_files_cleanup_dir: opendir(%s) failed: %s (%d)", files->directory->data,
                       strerror(errno), errno);
        return -1;
    }
    int64_t count = 0, now = time(NULL);
    for (const struct dirent *entry; (entry = readdir(directory));) {
        struct stat status;
        if (span_starts_with(span_of(entry->d_name), span_of(file_prefix)) &&
            fstatat(dirfd(directory), entry->d_name, &status, 0) == 0 && now - status.st_mtime > lifetime)
            count += unlinkat(dirfd(directory), entry->d_name, 0) == 0;
    }
    closedir(directory);
    return count;
}

static bool knows_session(String *id, bool if_unable_to_tell)
{
    PathBuffer path;
    return find_path(&path, request_state(&files_state), id) && access(path.bytes, F_OK) == 0;
}

const SessionStore file_store = {"files",           open_store,    close_store,     read_session,
                                 write_session,     touch_session, destroy_session, collect_sessions,
                                 session_random_id, knows_session};
