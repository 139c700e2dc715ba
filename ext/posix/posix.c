#include "ext/posix/posix.stub.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/object/type_check.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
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
    return is_process_id(process_id, INT32_MIN) ? success_of(kill((pid_t)process_id, (int)signal_number))
                                                : value_thrown();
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
