#include "ext/posix/posix.stub.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/object/type_check.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/watched_paths.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/sysmacros.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { ACCOUNT_BUFFER_SIZE = 64 * 1024 };

static RequestState last_error_state = {.size = sizeof(int)};

static Value fail_with(int error)
{
    *(int *)request_state(&last_error_state) = error;
    return value_bool(false);
}

static Value success_of(int result)
{
    return result < 0 ? fail_with(errno) : value_bool(true);
}

static Value number_of(int result)
{
    return result < 0 ? fail_with(errno) : value_int(result);
}

Value php_posix_get_last_error(void)
{
    return value_int(*(int *)request_state(&last_error_state));
}

Value php_posix_strerror(int64_t error_code)
{
    char buffer[128];
    return value_from_chars(strerror_r((int)error_code, buffer, sizeof(buffer)));
}

Value php_posix_getpid(void)
{
    return value_int(getpid());
}

Value php_posix_getppid(void)
{
    return value_int(getppid());
}

Value php_posix_getpgrp(void)
{
    return value_int(getpgrp());
}

Value php_posix_getuid(void)
{
    return value_int(getuid());
}

Value php_posix_geteuid(void)
{
    return value_int(geteuid());
}

Value php_posix_getgid(void)
{
    return value_int(getgid());
}

Value php_posix_getegid(void)
{
    return value_int(getegid());
}

static bool is_process_id(int64_t id, int64_t lowest)
{
    if (id < lowest || id > INT32_MAX)
        throw_argument_value_error(1, "must be between %ld and %d", (long)lowest, INT32_MAX);
    return !exception_pending();
}

Value php_posix_getpgid(int64_t process_id)
{
    return is_process_id(process_id, 0) ? number_of(getpgid((pid_t)process_id)) : value_thrown();
}

Value php_posix_getsid(int64_t process_id)
{
    return is_process_id(process_id, 0) ? number_of(getsid((pid_t)process_id)) : value_thrown();
}

Value php_posix_kill(int64_t process_id, int64_t signal_number)
{
    output_sync();
    if (!is_process_id(process_id, INT32_MIN))
        return value_thrown();
    Value result = success_of(kill((pid_t)process_id, (int)signal_number));
    return request_poll() ? result : value_thrown(); /* it may have been for this process */
}

Value php_posix_getgroups(void)
{
    int count = getgroups(0, NULL);
    gid_t groups[MAX(count, 1)];
    if (count < 0 || (count = getgroups(count, groups)) < 0)
        return fail_with(errno);
    Array *list = array_new((size_t)count);
    for (int i = 0; i < count; i++)
        array_push_reserved(list, value_int(groups[i]));
    return value_array(list);
}

/* By name, or by id if that is NULL. */
static Value find_user(const String *name, int64_t id)
{
    char strings[ACCOUNT_BUFFER_SIZE];
    struct passwd user, *found;
    int error = name ? getpwnam_r(name->data, &user, strings, sizeof(strings), &found)
                     : getpwuid_r((uid_t)id, &user, strings, sizeof(strings), &found);
    if (!found)
        return fail_with(error);
    Array *result = array_empty();
    array_set_field(&result, "name", value_from_chars(user.pw_name));
    array_set_field(&result, "passwd", value_from_chars(user.pw_passwd));
    array_set_field(&result, "uid", value_int(user.pw_uid));
    array_set_field(&result, "gid", value_int(user.pw_gid));
    array_set_field(&result, "gecos", value_from_chars(user.pw_gecos));
    array_set_field(&result, "dir", value_from_chars(user.pw_dir));
    array_set_field(&result, "shell", value_from_chars(user.pw_shell));
    return value_array(result);
}

static Value find_group(const String *name, int64_t id)
{
    char strings[ACCOUNT_BUFFER_SIZE];
    struct group group, *found;
    int error = name ? getgrnam_r(name->data, &group, strings, sizeof(strings), &found)
                     : getgrgid_r((gid_t)id, &group, strings, sizeof(strings), &found);
    if (!found)
        return fail_with(error);
    Array *members = array_empty();
    for (char **member = group.gr_mem; *member; member++)
        array_append(&members, value_from_chars(*member));
    Array *result = array_empty();
    array_set_field(&result, "name", value_from_chars(group.gr_name));
    array_set_field(&result, "passwd", group.gr_passwd ? value_from_chars(group.gr_passwd) : value_null());
    array_set_field(&result, "members", value_array(members));
    array_set_field(&result, "gid", value_int(group.gr_gid));
    return value_array(result);
}

Value php_posix_getpwnam(String *username)
{
    return find_user(username, 0);
}

Value php_posix_getpwuid(int64_t user_id)
{
    return find_user(NULL, user_id);
}

Value php_posix_getgrnam(String *name)
{
    return find_group(name, 0);
}

Value php_posix_getgrgid(int64_t group_id)
{
    return find_group(NULL, group_id);
}

Value php_posix_uname(void)
{
    struct utsname system;
    if (uname(&system) < 0)
        return fail_with(errno);
    Array *result = array_empty();
    array_set_field(&result, "sysname", value_from_chars(system.sysname));
    array_set_field(&result, "nodename", value_from_chars(system.nodename));
    array_set_field(&result, "release", value_from_chars(system.release));
    array_set_field(&result, "version", value_from_chars(system.version));
    array_set_field(&result, "machine", value_from_chars(system.machine));
    array_set_field(&result, "domainname", value_from_chars(system.domainname));
    return value_array(result);
}

Value php_posix_times(void)
{
    struct tms used;
    Array *result = array_empty();
    array_set_field(&result, "ticks", value_int(times(&used)));
    array_set_field(&result, "utime", value_int(used.tms_utime));
    array_set_field(&result, "stime", value_int(used.tms_stime));
    array_set_field(&result, "cutime", value_int(used.tms_cutime));
    array_set_field(&result, "cstime", value_int(used.tms_cstime));
    return value_array(result);
}

/* Of a stream or a number; -1, perhaps after a warning, if there is none. */
static int descriptor_of(Value given)
{
    if (given.type == TYPE_RESOURCE) {
        const Stream *stream = resource_fetch(given.resource, &stream_kind);
        int descriptor = stream ? stream->descriptor : -1;
        if (stream && descriptor < 0)
            builtin_warning("Could not use stream of type '%s'", stream->ops->type);
        return descriptor;
    }
    Value number = value_retain(given);
    if (number.type == TYPE_INT || hint_coerce_scalar(HINT_INT, &number, false))
        return number.integer >= 0 && number.integer <= INT32_MAX ? (int)number.integer : -1;
    raise_argument_diagnostic(E_WARNING, 1, "must be of type int|resource, %s given", value_name(number));
    value_release(number);
    return -1;
}

Value php_posix_isatty(Value file_descriptor)
{
    return isatty(descriptor_of(file_descriptor)) ? value_bool(true) : fail_with(errno);
}

Value php_posix_ttyname(Value file_descriptor)
{
    PathBuffer name;
    int error = ttyname_r(descriptor_of(file_descriptor), name.bytes, sizeof(name.bytes));
    return error ? fail_with(error) : value_from_chars(name.bytes);
}

Value php_posix_mkfifo(String *filename, int64_t permissions)
{
    PathBuffer buffer;
    const char *path = system_path(&buffer, filename->data);
    mode_t mode = (mode_t)permissions & ~request_umask();
    if (!path_is_permitted_quietly(filename->data))
        return fail_with(EPERM);
    return success_of(mkfifo(path, mode) == 0 ? chmod(path, mode) : -1);
}

Value php_posix_access(String *filename, int64_t flags)
{
    PathBuffer buffer;
    if (!path_is_permitted_quietly(filename->data))
        return fail_with(EPERM);
    return success_of(access(system_path(&buffer, filename->data), (int)flags));
}

Value php_posix_eaccess(String *filename, int64_t flags)
{
    PathBuffer buffer;
    if (!filename->length)
        return throw_empty_argument(1);
    if (!path_is_permitted_quietly(filename->data))
        return fail_with(EPERM);
    return success_of(eaccess(system_path(&buffer, filename->data), (int)flags));
}

Value php_posix_mknod(String *filename, int64_t flags, int64_t major, int64_t minor)
{
    if (!path_is_permitted_quietly(filename->data))
        return fail_with(EPERM);
    bool is_device = S_ISCHR(flags) || S_ISBLK(flags);
    if (is_device && !major)
        return throw_argument_value_error(3, "cannot be null for the POSIX_S_IFCHR and POSIX_S_IFBLK modes");
    PathBuffer buffer;
    const char *path = system_path(&buffer, filename->data);
    mode_t mode = (mode_t)flags & ~request_umask();
    dev_t device = is_device ? makedev((unsigned)major, (unsigned)minor) : 0;
    return success_of(mknod(path, mode, device) == 0 ? chmod(path, mode & ALLPERMS) : -1);
}

Value php_posix_ctermid(void)
{
    char name[L_ctermid];
    return value_from_chars(ctermid(name));
}

Value php_posix_getlogin(void)
{
    char name[LOGIN_NAME_MAX];
    int error = getlogin_r(name, sizeof(name));
    return error ? fail_with(error) : value_from_chars(name);
}

Value php_posix_sysconf(int64_t conf_id)
{
    return value_int(sysconf((int)conf_id));
}

/* Without an errno, -1 says that there is no limit. */
static Value path_limit(long limit)
{
    return limit < 0 && errno ? fail_with(errno) : value_int(limit);
}

Value php_posix_pathconf(String *path, int64_t name)
{
    if (!path->length)
        return throw_empty_argument(1);
    if (!path_is_permitted(path->data)) {
        builtin_warning("Invalid path supplied: %s", path->data);
        return value_bool(false);
    }
    PathBuffer buffer;
    const char *local = system_path(&buffer, path->data);
    errno = 0;
    return path_limit(pathconf(local, (int)name));
}

Value php_posix_fpathconf(Value file_descriptor, int64_t name)
{
    Value given = value_retain(file_descriptor);
    bool is_usable =
        given.type == TYPE_RESOURCE || given.type == TYPE_INT || hint_coerce_scalar(HINT_INT, &given, false);
    int descriptor = is_usable ? descriptor_of(given) : -1;
    value_release(given);
    if (!is_usable)
        return throw_argument_type_error(1, "must be of type int|resource, %s given",
                                         value_name(file_descriptor));
    errno = 0;
    return path_limit(fpathconf(descriptor, (int)name));
}

static Value limit_value(rlim_t limit)
{
    return limit == RLIM_INFINITY ? value_string(LITERAL("unlimited")) : value_int((int64_t)limit);
}

Value php_posix_getrlimit(Value resource)
{
    static const struct {
        int resource;
        const char *name;
    } kinds[] = {{RLIMIT_CORE, "core"},       {RLIMIT_DATA, "data"}, {RLIMIT_STACK, "stack"},
                 {RLIMIT_AS, "totalmem"},     {RLIMIT_RSS, "rss"},   {RLIMIT_NPROC, "maxproc"},
                 {RLIMIT_MEMLOCK, "memlock"}, {RLIMIT_CPU, "cpu"},   {RLIMIT_FSIZE, "filesize"},
                 {RLIMIT_NOFILE, "openfiles"}};
    struct rlimit limit;
    if (resource.type == TYPE_INT) {
        if (getrlimit((int)resource.integer, &limit) < 0)
            return fail_with(errno);
        return value_array(
            array_new_list((Value[]){limit_value(limit.rlim_cur), limit_value(limit.rlim_max)}, 2));
    }
    Array *result = array_empty();
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        getrlimit(kinds[i / 2].resource, &limit);
        String *key = string_printf("%s %s", i % 2 ? "hard" : "soft", kinds[i / 2].name);
        array_set_name(&result, key, limit_value(i % 2 ? limit.rlim_max : limit.rlim_cur));
        string_release(key);
    }
    return value_array(result);
}

Value php_posix_setrlimit(int64_t resource, int64_t soft_limit, int64_t hard_limit)
{
    if (soft_limit < -1 || hard_limit < -1)
        return throw_argument_value_error(soft_limit < -1 ? 2 : 3, "must be greater or equal to -1");
    if (hard_limit >= 0 && soft_limit > hard_limit)
        return throw_argument_value_error(2, "must be lower or equal to %ld", (long)hard_limit);
    return success_of(setrlimit((int)resource, &(struct rlimit){(rlim_t)soft_limit, (rlim_t)hard_limit}));
}

Value php_posix_setuid(int64_t user_id)
{
    watched_paths_stop();
    return success_of(setuid((uid_t)user_id));
}

Value php_posix_seteuid(int64_t user_id)
{
    watched_paths_stop();
    return success_of(seteuid((uid_t)user_id));
}

Value php_posix_setgid(int64_t group_id)
{
    watched_paths_stop();
    return success_of(setgid((gid_t)group_id));
}

Value php_posix_setegid(int64_t group_id)
{
    watched_paths_stop();
    return success_of(setegid((gid_t)group_id));
}

Value php_posix_initgroups(String *username, int64_t group_id)
{
    watched_paths_stop();
    return value_bool(username->length && initgroups(username->data, (gid_t)group_id) == 0);
}

Value php_posix_setsid(void)
{
    return value_int(setsid());
}

Value php_posix_setpgid(int64_t process_id, int64_t process_group_id)
{
    if (is_process_id(process_id, 0) && (process_group_id < 0 || process_group_id > INT32_MAX))
        throw_argument_value_error(2, "must be between 0 and %d", INT32_MAX);
    return exception_pending() ? value_thrown()
                               : success_of(setpgid((pid_t)process_id, (pid_t)process_group_id));
}
