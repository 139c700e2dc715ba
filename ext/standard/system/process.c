/* The request, the process that runs it, and the machine. */
#include "ext/standard/stream/stream.h"
#include "ext/standard/system/process.stub.h"
#include "ext/standard/system/usage.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/output.h"
#include "vm/request/ticks.h"

#include <pwd.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

Value php_getenv(String *name, bool local_only)
{
    if (!name)
        return value_array(web_environment());
    const char *parameter = local_only ? NULL : web_parameter(name->data);
    if (parameter)
        return value_from_chars(parameter);
    String *value = environment_get(string_span(name));
    return value ? value_string(value) : value_bool(false);
}

Value php_putenv(String *assignment)
{
    size_t name_length = strcspn(assignment->data, "=");
    if (!name_length)
        return throw_argument_value_error(1, "must have a valid syntax");
    String *name = string_slice(assignment, 0, name_length);
    String *value =
        assignment->data[name_length] ? string_from_chars(assignment->data + name_length + 1) : NULL;
    environment_set(name, value);
    string_release(name);
    string_release_nullable(value);
    return value_bool(true);
}

Value php_register_shutdown_function(const Callable *callback, VarArgs args)
{
    request_on_shutdown(callback, args.values, args.count);
    return value_null();
}

Value php_register_tick_function(const Callable *callback, VarArgs args)
{
    ticks_register(callback, args.values, args.count);
    return value_bool(true);
}

Value php_unregister_tick_function(const Callable *callback)
{
    ticks_unregister(callback);
    return value_null();
}

Value php_memory_get_usage(bool real_usage)
{
    return value_int((int64_t)heap_usage(real_usage));
}

Value php_memory_get_peak_usage(bool real_usage)
{
    return value_int((int64_t)heap_peak_usage(real_usage));
}

Value php_memory_reset_peak_usage(void)
{
    heap_reset_peak();
    return value_null();
}

Value php_phpversion(String *extension)
{
    return !extension || extension_find(string_span(extension)) ? constant_peek(SPAN("PHP_VERSION"))
                                                                : value_bool(false);
}

Value php_php_sapi_name(void)
{
    return value_from_chars(request_host()->sapi_name);
}

Value php_php_uname(String *mode)
{
    if (mode->length != 1)
        return throw_argument_value_error(1, "must be a single character");
    struct utsname system;
    uname(&system);
    switch (mode->data[0]) {
    case 's': return value_from_chars(system.sysname);
    case 'n': return value_from_chars(system.nodename);
    case 'r': return value_from_chars(system.release);
    case 'v': return value_from_chars(system.version);
    case 'm': return value_from_chars(system.machine);
    case 'a':
        return value_string(string_printf("%s %s %s %s %s", system.sysname, system.nodename, system.release,
                                          system.version, system.machine));
    default:
        return throw_argument_value_error(1, "must be one of \"a\", \"m\", \"n\", \"r\", \"s\", or \"v\"");
    }
}

Value php_gethostname(void)
{
    return php_php_uname(string_of_byte('n'));
}

Value php_getmypid(void)
{
    return value_int(getpid());
}

/* Without a file, only the owner is filled in, as the process's. */
static bool stat_script(struct stat *status)
{
    const RequestScript *script = request_script();
    if (script && !script->source.data && stat(script->path, status) == 0)
        return true;
    *status = (struct stat){.st_uid = getuid(), .st_gid = getgid()};
    return false;
}

Value php_getmyuid(void)
{
    struct stat status;
    stat_script(&status);
    return value_int(status.st_uid);
}

Value php_getmygid(void)
{
    struct stat status;
    stat_script(&status);
    return value_int(status.st_gid);
}

Value php_getmyinode(void)
{
    struct stat status;
    return stat_script(&status) ? value_int((int64_t)status.st_ino) : value_bool(false);
}

Value php_getlastmod(void)
{
    struct stat status;
    return stat_script(&status) ? value_int(status.st_mtime) : value_bool(false);
}

Value php_get_current_user(void)
{
    struct passwd entry;
    struct passwd *found = NULL;
    char strings[4096];
    getpwuid_r((uid_t)php_getmyuid().integer, &entry, strings, sizeof(strings), &found);
    return value_from_chars(found ? found->pw_name : "");
}

Array *usage_describe(const struct rusage *used)
{
    const struct {
        const char *name;
        long value;
    } fields[] = {
        {"ru_oublock", used->ru_oublock},
        {"ru_inblock", used->ru_inblock},
        {"ru_msgsnd", used->ru_msgsnd},
        {"ru_msgrcv", used->ru_msgrcv},
        {"ru_maxrss", used->ru_maxrss},
        {"ru_ixrss", used->ru_ixrss},
        {"ru_idrss", used->ru_idrss},
        {"ru_minflt", used->ru_minflt},
        {"ru_majflt", used->ru_majflt},
        {"ru_nsignals", used->ru_nsignals},
        {"ru_nvcsw", used->ru_nvcsw},
        {"ru_nivcsw", used->ru_nivcsw},
        {"ru_nswap", used->ru_nswap},
        {"ru_utime.tv_usec", used->ru_utime.tv_usec},
        {"ru_utime.tv_sec", used->ru_utime.tv_sec},
        {"ru_stime.tv_usec", used->ru_stime.tv_usec},
        {"ru_stime.tv_sec", used->ru_stime.tv_sec},
    };
    Array *result = array_new_hash(COUNT_OF(fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        array_set_span(&result, span_of(fields[i].name), value_int(fields[i].value));
    return result;
}

Value php_getrusage(int64_t mode)
{
    struct rusage used;
    if (getrusage(mode == 1 ? RUSAGE_CHILDREN : RUSAGE_SELF, &used) != 0)
        return value_bool(false);
    return value_array(usage_describe(&used));
}

Value php_sys_getloadavg(void)
{
    double loads[3];
    if (getloadavg(loads, COUNT_OF(loads)) < 0)
        return value_bool(false);
    Value values[] = {value_float(loads[0]), value_float(loads[1]), value_float(loads[2])};
    return value_array(array_new_list(values, COUNT_OF(values)));
}

Value php_connection_status(void)
{
    return php_connection_aborted();
}

Value php_connection_aborted(void)
{
    return value_int(output_is_closed());
}

Value php_ignore_user_abort(Value enable)
{
    bool previous = ini_bool(&ini_ignore_user_abort);
    if (enable.type == TYPE_BOOL)
        ini_change(&ini_ignore_user_abort, string_of_byte(enable.integer ? '1' : '0'));
    return value_int(previous);
}
