/* The system's log, its keys for shared objects, and the scheduler. */
#include "ext/standard/system/services.stub.h"

#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/system_log.h"

#include <errno.h>
#include <sys/ipc.h>
#include <unistd.h>

Value php_openlog(String *prefix, int64_t flags, int64_t facility)
{
    system_log_open(prefix, (int)flags, (int)facility);
    return value_bool(true);
}

Value php_closelog(void)
{
    system_log_close();
    return value_bool(true);
}

Value php_syslog(int64_t priority, String *message)
{
    output_sync(); /* with LOG_PERROR, the entry goes to the terminal too */
    system_log_write((int)priority, string_span(message));
    return value_bool(true);
}

Value php_ftok(String *filename, String *project_id)
{
    if (!filename->length)
        return throw_argument_value_error(1, "must not be empty");
    if (project_id->length != 1)
        return throw_argument_value_error(2, "must be a single character");
    if (!path_is_permitted(filename->data))
        return value_int(-1);
    PathBuffer buffer;
    key_t key = ftok(system_path(&buffer, filename->data), project_id->data[0]);
    if (key == -1)
        builtin_warning("ftok() failed - %s", strerror(errno));
    return value_int(key);
}

/* On Linux this changes the calling thread alone. */
Value php_proc_nice(int64_t priority)
{
    errno = 0;
    if (nice((int)priority) != -1 || !errno)
        return value_bool(true);
    builtin_warning("Only a super user may attempt to increase the priority of a process");
    return value_bool(false);
}
