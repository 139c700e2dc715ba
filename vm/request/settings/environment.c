#include "vm/request/environment.h"

#include "vm/array/array.h"
#include "vm/request/path_cache.h"
#include "vm/value/string_builder.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct Surroundings {
    String *directory; /* NULL until it is asked for */
    bool has_moved;    /* so that it differs from the process's */
    bool has_umask;
    mode_t umask;
    Array *variables; /* NULL while they are the process's */
} Surroundings;

static RequestState surroundings_state = {.size = sizeof(Surroundings)};

static Surroundings *surroundings(void)
{
    return request_state(&surroundings_state);
}

String *working_directory(void)
{
    Surroundings *here = surroundings();
    if (!here->directory) {
        PathBuffer buffer;
        here->directory = string_from_chars(getcwd(buffer.bytes, sizeof(buffer.bytes)) ? buffer.bytes : "/");
    }
    return here->directory;
}

const char *system_path(PathBuffer *buffer, const char *path)
{
    if (path[0] == '/' || !path[0] || !surroundings()->has_moved)
        return path;
    snprintf(buffer->bytes, sizeof(buffer->bytes), "%s/%s", working_directory()->data, path);
    return buffer->bytes;
}

String *path_confine(Span path)
{
    StringBuilder result = {0};
    while (path.length) {
        const char *slash = memchr(path.data, '/', path.length);
        Span part = {path.data, slash ? (size_t)(slash - path.data) : path.length};
        path = span_from(path, part.length + (slash != NULL));
        if (span_equal(part, SPAN(".."))) {
            while (result.length && result.string->data[--result.length] != '/')
                continue;
        } else if (part.length && !span_equal(part, SPAN("."))) {
            builder_append(&result, result.length ? SPAN("/") : SPAN(""));
            builder_append(&result, part);
        }
    }
    return builder_finish(&result);
}

/* In two system calls, where realpath makes one for each name on the way. */
static bool is_free_of_links(const char *path)
{
    struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    int file = (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof(how));
    return file >= 0 && close(file) == 0;
}

String *real_path(const char *path)
{
    PathBuffer joined, resolved;
    path = system_path(&joined, path);
    if (path[0] != '/' || !is_free_of_links(path))
        return realpath(path, resolved.bytes) ? string_from_chars(resolved.bytes) : NULL;
    String *relative = path_confine(span_of(path));
    String *result = string_concat(string_of_byte('/'), relative);
    string_release(relative);
    return result;
}

bool working_directory_change(const char *path)
{
    String *target = path_is_permitted(path) ? real_path(path) : NULL;
    if (!target)
        return false;
    struct stat status;
    bool is_directory = stat(target->data, &status) == 0 && S_ISDIR(status.st_mode);
    if (!is_directory || access(target->data, X_OK) != 0) {
        errno = is_directory ? errno : ENOTDIR;
        string_release(target);
        return false;
    }
    working_directory_set(target);
    return true;
}

void working_directory_set(String *path)
{
    path_cache_forget_status();
    Surroundings *here = surroundings();
    string_release_nullable(here->directory);
    here->directory = path;
    here->has_moved = true;
}

/* umask(2) cannot read the mask without changing it under other threads. */
static mode_t process_umask(void)
{
    unsigned long mask = 022;
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return (mode_t)mask;
    char line[256];
    while (fgets(line, sizeof(line), status)) {
        if (strncmp(line, "Umask:", strlen("Umask:")) == 0)
            mask = strtoul(line + strlen("Umask:"), NULL, 8);
    }
    fclose(status);
    return (mode_t)mask;
}

mode_t request_umask(void)
{
    return request_has_own_umask() ? surroundings()->umask : process_umask();
}

bool request_has_own_umask(void)
{
    return surroundings()->has_umask;
}

void request_set_umask(mode_t mask)
{
    surroundings()->umask = mask;
    surroundings()->has_umask = true;
}

String *environment_get(Span name)
{
    Array *variables = surroundings()->variables;
    if (variables) {
        const Value *value = array_find_span(variables, name);
        return value ? string_retain(value->string) : NULL;
    }
    for (char **entry = environ; *entry; entry++) {
        if ((!name.length || **entry == name.data[0]) && strcspn(*entry, "=") == name.length &&
            (*entry)[name.length] && memcmp(*entry, name.data, name.length) == 0)
            return string_from_chars(*entry + name.length + 1);
    }
    return NULL;
}

Array *environment_all(void)
{
    if (surroundings()->variables)
        return array_retain(surroundings()->variables);
    Array *variables = array_empty();
    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals && equals != *entry)
            array_set_span(&variables, (Span){*entry, (size_t)(equals - *entry)},
                           value_from_chars(equals + 1));
    }
    return variables;
}

void environment_set(String *name, String *value)
{
    Surroundings *here = surroundings();
    if (!here->variables)
        here->variables = environment_all();
    if (value)
        array_set_string(&here->variables, name, value_string(string_retain(value)));
    else
        array_remove(&here->variables, key_of_string(name));
}
