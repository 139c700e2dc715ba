/* One file for each session. flock(2) belongs to the open file, so it excludes threads as it does processes.
 */
#include "ext/session/session.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/chars.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ID_LENGTH = 256 };

static const char file_prefix[] = "sess_";

/* session.save_path is DIRECTORY, DEPTH;DIRECTORY or DEPTH;MODE;DIRECTORY. */
typedef struct Store {
    String *directory; /* owned */
    size_t depth;      /* so many of an id's first characters name subdirectories */
    mode_t mode;
} Store;

static Store configured_store(void)
{
    const char *text = ini_string(&ini_session_save_path)->data;
    Store store = {.mode = 0600};
    if (strchr(text, ';')) {
        store.depth = strtoul(text, NULL, 10);
        text = strchr(text, ';') + 1;
    }
    if (strchr(text, ';')) {
        store.mode = (mode_t)strtoul(text, NULL, 8);
        text = strchr(text, ';') + 1;
    }
    PathBuffer buffer;
    store.directory = *text ? string_from_chars(system_path(&buffer, text)) : temporary_directory();
    return store;
}

/* Takes the store. */
static String *path_in(Store store, const String *id)
{
    StringBuilder path = {0};
    builder_append_string(&path, store.directory);
    string_release(store.directory);
    for (size_t i = 0; i < MIN(store.depth, id->length); i++)
        builder_printf(&path, "/%c", id->data[i]);
    builder_printf(&path, "/%s%s", file_prefix, id->data);
    return builder_finish(&path);
}

bool session_id_is_valid(const String *id)
{
    for (size_t i = 0; i < id->length; i++) {
        if (!char_is_alnum(id->data[i]) && id->data[i] != ',' && id->data[i] != '-')
            return false;
    }
    return id->length && id->length <= MAX_ID_LENGTH;
}

bool session_file_exists(const String *id)
{
    String *path = path_in(configured_store(), id);
    bool exists = session_id_is_valid(id) && access(path->data, F_OK) == 0;
    string_release(path);
    return exists;
}

/* In a shared directory another user could have planted it. */
static bool is_trusted(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 && (status.st_uid == geteuid() || status.st_uid == 0 || geteuid() == 0);
}

int session_file_open(const String *id)
{
    if (!session_id_is_valid(id)) {
        builtin_warning("Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, "
                        "\"-\", and \",\" characters are allowed");
        return -1;
    }
    Store store = configured_store();
    String *path = path_in(store, id);
    int file = open(path->data, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, store.mode);
    if (file < 0) {
        builtin_warning("open(%s, O_RDWR) failed: %s (%d)", path->data, strerror(errno), errno);
    } else if (!is_trusted(file)) {
        close(file);
        file = -1;
        builtin_warning("Session data file is not created by your uid");
    } else {
        TEMP_FAILURE_RETRY(flock(file, LOCK_EX));
    }
    string_release(path);
    return file;
}

String *session_file_read(int file)
{
    StringBuilder data = {0};
    ssize_t count;
    while ((count = pread(file, builder_reserve(&data, STREAM_CHUNK_SIZE), STREAM_CHUNK_SIZE,
                          (off_t)data.length)) > 0)
        data.length += (size_t)count;
    if (count == 0)
        return builder_finish(&data);
    builder_discard(&data);
    builtin_warning("Read failed: %s (%d)", strerror(errno), errno);
    return NULL;
}

bool session_file_write(int file, const String *data)
{
    if (pwrite(file, data->data, data->length, 0) == (ssize_t)data->length &&
        ftruncate(file, data->length) == 0)
        return true;
    builtin_warning("Write failed: %s (%d)", strerror(errno), errno);
    return false;
}

bool session_file_delete(const String *id)
{
    String *path = path_in(configured_store(), id);
    bool is_gone = unlink(path->data) == 0 || errno == ENOENT;
    string_release(path);
    if (!is_gone)
        builtin_warning("Session object destruction failed");
    return is_gone;
}

int64_t session_files_collect(void)
{
    Store store = configured_store();
    DIR *directory = store.depth ? NULL : opendir(store.directory->data);
    if (!directory && !store.depth)
        builtin_notice("ps_files_cleanup_dir: opendir(%s) failed: %s (%d)", store.directory->data,
                       strerror(errno), errno);
    string_release(store.directory);
    if (!directory)
        return -1;
    int64_t count = 0, now = time(NULL), lifetime = ini_int(&ini_session_gc_lifetime);
    for (const struct dirent *entry; (entry = readdir(directory));) {
        struct stat status;
        if (span_starts_with(span_of(entry->d_name), span_of(file_prefix)) &&
            fstatat(dirfd(directory), entry->d_name, &status, 0) == 0 && now - status.st_mtime > lifetime)
            count += unlinkat(dirfd(directory), entry->d_name, 0) == 0;
    }
    closedir(directory);
    return count;
}
