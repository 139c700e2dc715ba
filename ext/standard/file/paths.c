/* Making, removing, renaming and changing files by their paths. */
#include "ext/standard/file/paths.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/path.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/path_cache.h"

#include <fnmatch.h>
#include <unistd.h>

enum { LONGEST_TEMPORARY_PREFIX = 63 };

Value php_unlink(String *filename, Resource *context)
{
    const StreamWrapper *wrapper = wrapper_for(filename, true);
    if (!(context = context_of_argument(context)))
        return value_thrown();
    if (!wrapper)
        builtin_warning("Unable to locate stream wrapper");
    else if (!wrapper->unlink)
        builtin_warning("%s does not allow unlinking", wrapper->label);
    return value_bool(wrapper && wrapper->unlink && wrapper->unlink(wrapper, filename, context));
}

Value php_rename(String *from, String *to, Resource *context)
{
    const StreamWrapper *wrapper = wrapper_for(from, true);
    if (!wrapper)
        builtin_warning("Unable to locate stream wrapper");
    else if (!wrapper->rename)
        builtin_warning("%s wrapper does not support renaming", wrapper->label);
    else if (wrapper != wrapper_for(to, true))
        builtin_warning("Cannot rename a file across wrapper types");
    else if ((context = context_of_argument(context)))
        return value_bool(wrapper->rename(wrapper, from, to, context));
    return value_bool(false);
}

Value php_copy(String *from, String *to, Resource *context)
{
    context = context_of_argument(context);
    return value_bool(context && copy_file(from, to, context));
}

Value php_mkdir(String *directory, int64_t permissions, bool recursive, Resource *context)
{
    const StreamWrapper *wrapper = wrapper_for(directory, true);
    return value_bool((context = context_of_argument(context)) && wrapper && wrapper->make_directory &&
                      wrapper->make_directory(wrapper, directory, permissions, recursive, context));
}

Value php_rmdir(String *directory, Resource *context)
{
    const StreamWrapper *wrapper = wrapper_for(directory, true);
    return value_bool((context = context_of_argument(context)) && wrapper && wrapper->remove_directory &&
                      wrapper->remove_directory(wrapper, directory, context));
}

static Value set_metadata(String *path, Metadata what, Value value)
{
    const StreamWrapper *wrapper = wrapper_for(path, true);
    if (wrapper && wrapper->set_metadata)
        return value_bool(wrapper->set_metadata(wrapper, path, what, value));
    builtin_warning("Cannot call %s() for a non-standard stream", running_function_name());
    return value_bool(false);
}

Value php_touch(String *filename, Value mtime, Value atime)
{
    if (!filename->length)
        return value_bool(false);
    if (mtime.type == TYPE_NULL && atime.type != TYPE_NULL)
        return throw_argument_value_error(2, "cannot be null when argument #3 ($atime) is an integer");
    Value stamps[] = {mtime, atime.type == TYPE_NULL ? mtime : atime};
    Array *times = mtime.type == TYPE_NULL ? array_empty() : array_new_list(stamps, COUNT_OF(stamps));
    Value result = set_metadata(filename, META_TOUCH, value_array(times));
    array_release(times);
    return result;
}

Value php_chmod(String *filename, int64_t permissions)
{
    return set_metadata(filename, META_ACCESS, value_int(permissions));
}

Value php_chown(String *filename, Value user)
{
    return set_metadata(filename, user.type == TYPE_INT ? META_OWNER : META_OWNER_NAME, user);
}

Value php_chgrp(String *filename, Value group)
{
    return set_metadata(filename, group.type == TYPE_INT ? META_GROUP : META_GROUP_NAME, group);
}

static bool is_plain(const String *path)
{
    return wrapper_for(path, false) == &plain_wrapper;
}

Value php_lchown(String *filename, Value user)
{
    return is_plain(filename) ? value_bool(change_owner(filename, user, false, true))
                              : php_chown(filename, user);
}

Value php_lchgrp(String *filename, Value group)
{
    return is_plain(filename) ? value_bool(change_owner(filename, group, true, true))
                              : php_chgrp(filename, group);
}

Value php_umask(Value mask)
{
    mode_t previous = request_umask();
    if (mask.type == TYPE_INT)
        request_set_umask((mode_t)mask.integer & 0777);
    return value_int(previous);
}

Value php_link(String *target, String *name)
{
    PathBuffer old_name, new_name;
    return value_bool(
        path_is_permitted(target->data) && path_is_permitted(name->data) &&
        check_system_call(link(system_path(&old_name, target->data), system_path(&new_name, name->data)),
                          ""));
}

Value php_symlink(String *target, String *name)
{
    PathBuffer buffer;
    String *reached = target->data[0] == '/' ? string_retain(target)
                                             : string_concat_spans(path_dirname(string_span(name)), SPAN("/"),
                                                                   string_span(target));
    bool is_permitted = path_is_permitted(reached->data) && path_is_permitted(name->data);
    string_release(reached);
    return value_bool(is_permitted &&
                      check_system_call(symlink(target->data, system_path(&buffer, name->data)), ""));
}

Value php_readlink(String *path)
{
    if (!path_is_permitted(path->data))
        return value_bool(false);
    PathBuffer buffer, target;
    ssize_t length = readlink(system_path(&buffer, path->data), target.bytes, sizeof(target.bytes));
    return check_system_call((int)length, "") ? value_from_span((Span){target.bytes, (size_t)length})
                                              : value_bool(false);
}

Value php_linkinfo(String *path)
{
    if (!path_is_permitted(path->data))
        return value_bool(false);
    PathBuffer buffer;
    struct stat status;
    return value_int(check_system_call(lstat(system_path(&buffer, path->data), &status), "")
                         ? (int64_t)status.st_dev
                         : -1);
}

Value php_realpath(String *path)
{
    String *resolved = path->length ? cached_real_path(path) : real_path(".");
    if (resolved && path_is_permitted(resolved->data))
        return value_string(resolved);
    string_release_nullable(resolved);
    return value_bool(false);
}

Value php_tempnam(String *directory, String *prefix)
{
    if (directory->length && !path_is_permitted(directory->data))
        return value_bool(false);
    Span base = path_basename(string_span(prefix));
    String *start = string_new((Span){base.data, MIN(base.length, LONGEST_TEMPORARY_PREFIX)});
    String *path;
    int descriptor = create_temporary_file(directory->data, start->data, &path);
    if (descriptor < 0) {
        String *fallback = temporary_directory();
        if (path_is_permitted(fallback->data))
            descriptor = create_temporary_file(fallback->data, start->data, &path);
        string_release(fallback);
        if (descriptor >= 0 && directory->length)
            builtin_notice("file created in the system's temporary directory");
    }
    string_release(start);
    if (descriptor < 0)
        return value_bool(false);
    close(descriptor);
    return value_string(path);
}

Value php_sys_get_temp_dir(void)
{
    return value_string(temporary_directory());
}

Value php_fnmatch(String *pattern, String *filename, int64_t flags)
{
    if (filename->length < PATH_MAX && pattern->length < PATH_MAX)
        return value_bool(fnmatch(pattern->data, filename->data, (int)flags) == 0);
    builtin_warning("%s exceeds the maximum allowed length of %d characters",
                    filename->length < PATH_MAX ? "Pattern" : "Filename", PATH_MAX);
    return value_bool(false);
}
