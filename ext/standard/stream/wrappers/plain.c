/* The wrapper for the file system, file://. */
#include "ext/standard/stream/plain.h"

#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/path.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/path_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, ACCOUNT_BUFFER_SIZE = 16384 };

const char *local_path(PathBuffer *buffer, const String *path)
{
    return system_path(buffer, plain_path(path));
}

static bool is_permitted(const String *path)
{
    return path_is_permitted(plain_path(path));
}

/* Of open(2), or -1. */
static int flags_of_mode(const char *mode)
{
    int flags;
    switch (mode[0]) {
    case 'r': flags = 0; break;
    case 'w': flags = O_CREAT | O_TRUNC; break;
    case 'a': flags = O_CREAT | O_APPEND; break;
    case 'x': flags = O_CREAT | O_EXCL; break;
    case 'c': flags = O_CREAT; break;
    default: return -1;
    }
    flags |= strchr(mode, '+') ? O_RDWR : flags ? O_WRONLY : O_RDONLY;
    return flags | (strchr(mode, 'n') ? O_NONBLOCK : 0) | O_CLOEXEC;
}

static int open_with_umask(const char *path, int flags)
{
    if (flags & O_CREAT)
        path_cache_forget_status();
    bool sets_mode = flags & O_CREAT && request_has_own_umask() && access(path, F_OK) != 0;
    int descriptor = open(path, flags, sets_mode ? NEW_FILE_MODE & ~request_umask() : NEW_FILE_MODE);
    if (descriptor >= 0 && sets_mode)
        fchmod(descriptor, NEW_FILE_MODE & ~request_umask());
    return descriptor;
}

static Stream *open_file(const StreamWrapper *self, Opening *opening)
{
    int flags = flags_of_mode(opening->mode);
    if (flags < 0) {
        opening->failure = string_printf("`%s' is not a valid mode for fopen", opening->mode);
        return NULL;
    }
    PathBuffer buffer;
    int descriptor =
        is_permitted(opening->path) ? open_with_umask(local_path(&buffer, opening->path), flags) : -1;
    if (descriptor < 0)
        return NULL;
    Stream *stream = stream_from_descriptor(descriptor, opening->mode);
    const char *path = plain_path(opening->path);
    stream->is_private = stream->is_seekable && strncmp(path, "/dev/", strlen("/dev/")) != 0 &&
                         strncmp(path, "/proc/", strlen("/proc/")) != 0;
    return stream;
}

static String *read_directory_entry(Stream *stream)
{
    const struct dirent *entry = readdir(stream->data);
    stream->is_at_end = !entry;
    return entry ? string_from_chars(entry->d_name) : NULL;
}

static int64_t rewind_directory(Stream *stream, int64_t offset, int whence)
{
    rewinddir(stream->data);
    return 0;
}

static void close_directory(Stream *stream)
{
    closedir(stream->data);
}

static Stream *open_directory(const StreamWrapper *self, Opening *opening)
{
    static const StreamOps ops = {"dir", .seek = rewind_directory, .close = close_directory,
                                  .read_entry = read_directory_entry};
    PathBuffer buffer;
    DIR *directory = is_permitted(opening->path) ? opendir(local_path(&buffer, opening->path)) : NULL;
    return directory ? stream_new(&ops, directory, "r") : NULL;
}

static bool stat_file(const StreamWrapper *self, String *path, StatOptions options, struct stat *status)
{
    String *bare = plain_path(path) == path->data ? string_retain(path) : string_from_chars(plain_path(path));
    bool is_found = is_permitted(path) && cached_stat(bare, options & STAT_OF_LINK, status);
    string_release(bare);
    return is_found;
}

bool check_system_call(int result, const char *subject)
{
    path_cache_forget_status();
    if (result < 0)
        builtin_warning_about(subject, "%s", strerror(errno));
    return result >= 0;
}

static bool check_removal(int result, const char *subject)
{
    if (result == 0)
        path_cache_forget_all();
    return check_system_call(result, subject);
}

static bool unlink_file(const StreamWrapper *self, String *path, Resource *context)
{
    PathBuffer buffer;
    return is_permitted(path) && check_removal(unlink(local_path(&buffer, path)), plain_path(path));
}

static int move_across_devices(String *from, String *to)
{
    PathBuffer buffer;
    struct stat status;
    if (stat(local_path(&buffer, from), &status) != 0 || !copy_file(from, to, NULL))
        return -1;
    chmod(local_path(&buffer, to), status.st_mode);
    return unlink(local_path(&buffer, from));
}

static bool rename_file(const StreamWrapper *self, String *from, String *to, Resource *context)
{
    if (!is_permitted(from) || !is_permitted(to))
        return false;
    PathBuffer old_name, new_name;
    int result = rename(local_path(&old_name, from), local_path(&new_name, to));
    if (result != 0 && errno == EXDEV)
        result = move_across_devices(from, to);
    if (result == 0)
        return check_removal(result, "");
    String *subject = string_printf("%s,%s", plain_path(from), plain_path(to));
    check_system_call(result, subject->data);
    string_release(subject);
    return false;
}

static int make_one_directory(const char *path, mode_t mode)
{
    if (!request_has_own_umask())
        return mkdir(path, mode);
    return mkdir(path, mode & ~request_umask()) == 0 ? chmod(path, mode & ~request_umask()) : -1;
}

/* Of an absolute path that nothing else refers to. */
static int make_directories(String *name, mode_t mode)
{
    for (char *slash = name->data; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        make_one_directory(name->data, mode);
    }
    return make_one_directory(name->data, mode);
}

/* A recursive one drops each .. with the name before it, so that is the path which must be permitted. */
static bool make_directory(const StreamWrapper *self, String *path, int64_t mode, bool is_recursive,
                           Resource *context)
{
    PathBuffer buffer;
    if (!is_recursive || !path->length)
        return is_permitted(path) &&
               check_system_call(make_one_directory(local_path(&buffer, path), (mode_t)mode), "");
    String *name = absolute_path(plain_path(path));
    bool is_made = is_permitted(name) && check_system_call(make_directories(name, (mode_t)mode), "");
    string_release(name);
    return is_made;
}

bool ensure_directory(const String *path)
{
    String *name = absolute_path(plain_path(path));
    struct stat status;
    bool exists =
        path_is_permitted_quietly(name->data) &&
        (stat(name->data, &status) == 0 ? S_ISDIR(status.st_mode) : make_directories(name, 0777) == 0);
    string_release(name);
    return exists;
}

static bool remove_directory(const StreamWrapper *self, String *path, Resource *context)
{
    PathBuffer buffer;
    return is_permitted(path) && check_removal(rmdir(local_path(&buffer, path)), plain_path(path));
}

static bool touch_file(const char *written, const char *path, const Array *times)
{
    if (access(path, F_OK) != 0) {
        int descriptor = open_with_umask(path, flags_of_mode("c"));
        if (descriptor < 0) {
            builtin_warning("Unable to create file %s because %s", written, strerror(errno));
            return false;
        }
        close(descriptor);
    }
    path_cache_forget_status();
    struct timespec stamps[] = {{0, UTIME_NOW}, {0, UTIME_NOW}};
    for (uint32_t i = 0; i < array_count(times); i++)
        stamps[1 - i] = (struct timespec){array_find_int(times, i)->integer};
    if (utimensat(AT_FDCWD, path, stamps, 0) == 0)
        return true;
    builtin_warning("Utime failed: %s", strerror(errno));
    return false;
}

/* The id of a user or group, or -1 after a warning. */
static int64_t account_id(Value account, bool is_group)
{
    if (account.type == TYPE_INT)
        return (uid_t)account.integer;
    char strings[ACCOUNT_BUFFER_SIZE];
    struct passwd user, *found_user = NULL;
    struct group group, *found_group = NULL;
    if (is_group && getgrnam_r(account.string->data, &group, strings, sizeof(strings), &found_group) == 0 &&
        found_group)
        return group.gr_gid;
    if (!is_group && getpwnam_r(account.string->data, &user, strings, sizeof(strings), &found_user) == 0 &&
        found_user)
        return user.pw_uid;
    builtin_warning("Unable to find %s for %s", is_group ? "gid" : "uid", account.string->data);
    return -1;
}

bool change_owner(const String *path, Value account, bool is_group, bool of_link)
{
    PathBuffer buffer;
    int64_t id = is_permitted(path) ? account_id(account, is_group) : -1;
    return id >= 0 &&
           check_system_call(fchownat(AT_FDCWD, local_path(&buffer, path), is_group ? (uid_t)-1 : (uid_t)id,
                                      is_group ? (gid_t)id : (gid_t)-1, of_link ? AT_SYMLINK_NOFOLLOW : 0),
                             "");
}

static bool set_metadata(const StreamWrapper *self, String *path, Metadata what, Value value)
{
    PathBuffer buffer;
    switch (what) {
    case META_TOUCH:
        return is_permitted(path) && touch_file(plain_path(path), local_path(&buffer, path), value.array);
    case META_ACCESS:
        return is_permitted(path) &&
               check_system_call(chmod(local_path(&buffer, path), (mode_t)value.integer), "");
    default: return change_owner(path, value, what >= META_GROUP_NAME, false);
    }
}

const StreamWrapper plain_wrapper = {
    .label = "plainfile",
    .open = open_file,
    .open_directory = open_directory,
    .stat = stat_file,
    .unlink = unlink_file,
    .rename = rename_file,
    .make_directory = make_directory,
    .remove_directory = remove_directory,
    .set_metadata = set_metadata,
};

String *absolute_path(const char *path)
{
    String *joined = string_concat_spans(path[0] == '/' ? SPAN("") : string_span(working_directory()),
                                         SPAN("/"), span_of(path));
    String *relative = path_confine(string_span(joined));
    String *result = string_concat(string_of_byte('/'), relative);
    string_release(joined);
    string_release(relative);
    return result;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_ino && a->st_ino == b->st_ino && a->st_dev == b->st_dev;
}

bool copy_file(String *from, String *to, Resource *context)
{
    struct stat source_status, target_status;
    path_cache_forget_status();
    if ((wrapper_for(from, false) == &plain_wrapper && !is_permitted(from)) ||
        (wrapper_for(to, false) == &plain_wrapper && !is_permitted(to)))
        return false;
    if (path_stat(from, STAT_QUIETLY, &source_status)) {
        bool target_exists = !S_ISDIR(source_status.st_mode) && path_stat(to, STAT_QUIETLY, &target_status);
        if (S_ISDIR(source_status.st_mode) || (target_exists && S_ISDIR(target_status.st_mode))) {
            builtin_warning("The %s argument to copy() function cannot be a directory",
                            target_exists ? "second" : "first");
            return false;
        }
        if (target_exists && is_same_file(&source_status, &target_status))
            return false;
    }
    Stream *source = stream_open(from, "rb", OPEN_REPORTS_ERRORS, context);
    if (!source)
        return false;
    Stream *target = stream_open(to, "wb", OPEN_REPORTS_ERRORS, context);
    bool is_copied = target && stream_copy(source, target, SIZE_MAX) >= 0;
    stream_release(source);
    if (target)
        stream_release(target);
    return is_copied;
}
