/* What the file system, or a wrapper, says about a path. */
#include "ext/phar/wrapper.h"
#include "ext/standard/file/status.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/path_cache.h"
#include "vm/request/watched_paths.h"

#include <sys/statvfs.h>
#include <unistd.h>

static bool stat_quietly(String *path, StatOptions options, struct stat *status)
{
    return path->length && !string_has_nul(path) && path_stat(path, options | STAT_QUIETLY, status);
}

static bool stat_or_warn(String *path, StatOptions options, struct stat *status)
{
    if (string_has_nul(path))
        builtin_warning("Filename contains null byte");
    else if (path->length && path_stat(path, options, status))
        return true;
    else if (path->length &&
             (wrapper_for(path, false) != &plain_wrapper || path_is_permitted_quietly(plain_path(path))))
        builtin_warning("%s failed for %s", options & STAT_OF_LINK ? "Lstat" : "stat", path->data);
    return false;
}

static bool is_plain(String *path)
{
    String *intercepted = phar_intercept(path);
    string_release_nullable(intercepted);
    return !intercepted && wrapper_for(path, false) == &plain_wrapper;
}

static bool may_look_at(const String *path)
{
    return !string_has_nul(path) && path_is_permitted(plain_path(path));
}

static bool system_allows(const char *path, int permission)
{
    mode_t type;
    return permission == F_OK && watched_path_type(path, &type) ? type != 0 : access(path, permission) == 0;
}

/* `permission` is one of those of access(2), whose values are also those of the bits of a mode. */
static Value is_allowed(String *path, int permission)
{
    PathBuffer buffer;
    struct stat status;
    if (is_plain(path))
        return value_bool(may_look_at(path) && system_allows(local_path(&buffer, path), permission));
    if (!stat_quietly(path, 0, &status))
        return value_bool(false);
    int shift = status.st_uid == getuid()                                  ? 6
                : group_member(status.st_gid) || status.st_gid == getgid() ? 3
                                                                           : 0;
    return value_bool(permission == F_OK || (status.st_mode >> shift) & (mode_t)permission);
}

static Value has_type(String *path, mode_t type)
{
    if (type != S_IFLNK && path->data[0] == '/' && is_plain(path))
        return value_bool(may_look_at(path) && cached_type(path) == type);
    struct stat status;
    return value_bool(stat_quietly(path, type == S_IFLNK ? STAT_OF_LINK : 0, &status) &&
                      (status.st_mode & S_IFMT) == type);
}

Value php_file_exists(String *filename)
{
    return is_allowed(filename, F_OK);
}

Value php_is_readable(String *filename)
{
    return is_allowed(filename, R_OK);
}

Value php_is_writable(String *filename)
{
    return is_allowed(filename, W_OK);
}

Value php_is_executable(String *filename)
{
    return is_allowed(filename, X_OK);
}

Value php_is_file(String *filename)
{
    return has_type(filename, S_IFREG);
}

Value php_is_dir(String *filename)
{
    return has_type(filename, S_IFDIR);
}

Value php_is_link(String *filename)
{
    return has_type(filename, S_IFLNK);
}

Value php_fileatime(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_atime) : value_bool(false);
}

Value php_filectime(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_ctime) : value_bool(false);
}

Value php_filemtime(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_mtime) : value_bool(false);
}

Value php_filegroup(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_gid) : value_bool(false);
}

Value php_fileowner(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_uid) : value_bool(false);
}

Value php_fileinode(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int((int64_t)status.st_ino) : value_bool(false);
}

Value php_fileperms(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_mode) : value_bool(false);
}

Value php_filesize(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? value_int(status.st_size) : value_bool(false);
}

Value php_filetype(String *filename)
{
    struct stat status;
    if (!stat_or_warn(filename, STAT_OF_LINK, &status))
        return value_bool(false);
    switch (status.st_mode & S_IFMT) {
    case S_IFLNK: return value_from_chars("link");
    case S_IFIFO: return value_from_chars("fifo");
    case S_IFCHR: return value_from_chars("char");
    case S_IFDIR: return value_from_chars("dir");
    case S_IFBLK: return value_from_chars("block");
    case S_IFREG: return value_from_chars("file");
    case S_IFSOCK: return value_from_chars("socket");
    default:
        builtin_notice("Unknown file type (%u)", status.st_mode & S_IFMT);
        return value_from_chars("unknown");
    }
}

static Value describe(const struct stat *status)
{
    const struct {
        const char *name;
        int64_t value;
    } fields[] = {
        {"dev", (int64_t)status->st_dev},
        {"ino", (int64_t)status->st_ino},
        {"mode", status->st_mode},
        {"nlink", (int64_t)status->st_nlink},
        {"uid", status->st_uid},
        {"gid", status->st_gid},
        {"rdev", (int64_t)status->st_rdev},
        {"size", status->st_size},
        {"atime", status->st_atime},
        {"mtime", status->st_mtime},
        {"ctime", status->st_ctime},
        {"blksize", status->st_blksize},
        {"blocks", status->st_blocks},
    };
    Array *result = array_new_hash(2 * COUNT_OF(fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_append(&result, value_int(fields[i].value));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_set_span(&result, span_of(fields[i].name), value_int(fields[i].value));
    return value_array(result);
}

Value php_stat(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, 0, &status) ? describe(&status) : value_bool(false);
}

Value php_lstat(String *filename)
{
    struct stat status;
    return stat_or_warn(filename, STAT_OF_LINK, &status) ? describe(&status) : value_bool(false);
}

Value php_fstat(Resource *handle)
{
    Stream *stream = stream_of_argument(handle, 1);
    struct stat status;
    return stream && stream_stat(stream, &status) ? describe(&status) : value_bool(false);
}

Value php_clearstatcache(bool clear_realpath_cache, String *filename)
{
    (clear_realpath_cache ? path_cache_forget_all : path_cache_forget_status)();
    return value_null();
}

static Value disk_space(const String *directory, bool only_free)
{
    PathBuffer buffer;
    struct statvfs disk;
    if (!directory->length || !path_is_permitted(directory->data) ||
        !check_system_call(statvfs(system_path(&buffer, directory->data), &disk), ""))
        return value_bool(false);
    return value_float((double)(only_free ? disk.f_bavail : disk.f_blocks) * (double)disk.f_frsize);
}

Value php_disk_total_space(String *directory)
{
    return disk_space(directory, false);
}

Value php_disk_free_space(String *directory)
{
    return disk_space(directory, true);
}
