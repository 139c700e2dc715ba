/* open_basedir: a list of directories outside which the script may not touch files. */
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/value/string.h"

#include <errno.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/* The real path that would be affected, also for a file yet to be made; NULL if that cannot be told. */
static String *resolve_leniently(const char *path, int links_left)
{
    String *resolved = real_path(path);
    if (resolved || strlen(path) >= PATH_MAX)
        return resolved;
    PathBuffer buffer, target;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *slash = memrchr(path, '/', length);
    Span parent = slash ? (Span){path, (size_t)(slash - path) + 1} : SPAN("./");
    Span name = slash ? (Span){slash + 1, length - parent.length} : (Span){path, length};
    if (!name.length || span_equal(name, SPAN("..")) || span_equal(name, SPAN(".")))
        return NULL;

    String *trimmed = string_new((Span){path, length});
    ssize_t link_length = readlink(system_path(&buffer, trimmed->data), target.bytes, sizeof(target.bytes));
    string_release(trimmed);
    if (link_length > 0 && !links_left)
        return NULL;
    Span link = {target.bytes, link_length > 0 ? (size_t)link_length : 0};
    String *next =
        string_concat_spans(link.length && link.data[0] == '/' ? SPAN("") : parent, link, SPAN(""));
    resolved = request_check_stack() ? resolve_leniently(next->data, links_left - (link.length > 0)) : NULL;
    string_release(next);
    if (!resolved || link.length)
        return resolved;
    return string_append(resolved->length > 1 ? string_append(resolved, SPAN("/")) : resolved, name);
}

static bool lies_within(const String *path, Span written_directory)
{
    String *written = string_new(written_directory);
    String *directory = written->length ? resolve_leniently(written->data, MAX_LINKS) : NULL;
    bool is_within =
        directory && strncmp(path->data, directory->data, directory->length) == 0 &&
        (directory->length == 1 || path->data[directory->length] == '/' || path->length == directory->length);
    string_release(written);
    string_release_nullable(directory);
    return is_within;
}

static bool accept_basedir(const IniValue *value);

INI_SETTING(ini_open_basedir, .name = "open_basedir", .accept = accept_basedir, .is_applied_at_start = true);

bool path_is_permitted_quietly(const char *path)
{
    const char *list = ini_string(&ini_open_basedir)->data;
    if (LIKELY(!*list))
        return true;
    String *resolved = resolve_leniently(path, MAX_LINKS);
    bool is_permitted = false;
    for (size_t length; resolved && *list && !is_permitted; list += length + (list[length] == ':'))
        is_permitted = lies_within(resolved, (Span){list, length = strcspn(list, ":")});
    string_release_nullable(resolved);
    return is_permitted;
}

bool path_is_permitted(const char *path)
{
    if (path_is_permitted_quietly(path))
        return true;
    builtin_warning("open_basedir restriction in effect. File(%s) is not within the allowed path(s): (%s)",
                    path, ini_string(&ini_open_basedir)->data);
    errno = EPERM;
    return false;
}

/* A script may only tighten it: not by ini_restore, nor by a path whose meaning a chdir would widen. */
static bool accept_basedir(const IniValue *value)
{
    const String *current = ini_string(&ini_open_basedir);
    if (!current->length || (value->text && string_equal(value->text, current)))
        return true;
    const char *list = value->text ? value->text->data : "";
    bool is_tighter = *list && !strstr(list, "..");
    for (size_t length; *list && is_tighter; list += length + (list[length] == ':')) {
        String *directory = string_new((Span){list, length = strcspn(list, ":")});
        is_tighter = path_is_permitted_quietly(directory->data);
        string_release(directory);
    }
    return is_tighter;
}
