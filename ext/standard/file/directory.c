/* Reading directories, and the working directory. */
#include "ext/standard/file/directory.stub.h"
#include "ext/standard/file/status.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SORT_ASCENDING, SORT_DESCENDING, SORT_NONE };
enum { DIRECTORY_PATH, DIRECTORY_HANDLE };

const NativeClass native_Directory = {
    .refuses_new = "Cannot directly construct Directory, use dir() instead",
    .is_uncloneable = true,
};

static RequestState last_opened_state = {.size = sizeof(Value)};

Value php_opendir(String *directory, Resource *context)
{
    context = context_of_argument(context);
    Value handle = stream_to_value(context ? stream_open_directory(directory, context) : NULL);
    if (handle.type == TYPE_RESOURCE)
        place_replace(request_state(&last_opened_state), value_retain(handle));
    return handle;
}

Value php_dir(String *directory, Resource *context)
{
    Value handle = php_opendir(directory, context);
    if (handle.type != TYPE_RESOURCE)
        return handle;
    Object *object = object_new(class_Directory());
    property_store(object, DIRECTORY_PATH, value_string(string_retain(directory)));
    property_store(object, DIRECTORY_HANDLE, handle);
    return value_object(object);
}

/* These two give NULL if they threw. */

static Stream *directory_of_argument(Resource *handle)
{
    if (!handle) {
        const Value *last = request_state(&last_opened_state);
        if (builtin_deprecated(
                "Passing null is deprecated, instead the last opened directory stream should be provided") &&
            last->type != TYPE_RESOURCE)
            throw_type_error("No resource supplied");
        if (exception_pending())
            return NULL;
        handle = last->resource;
    }
    Stream *stream = stream_of_argument(handle, 1);
    if (stream && stream->ops->read_entry)
        return stream;
    throw_argument_type_error(1, "must be a valid Directory resource");
    return NULL;
}

static Stream *directory_of_object(const Object *self)
{
    Value handle = self->properties[DIRECTORY_HANDLE];
    if (handle.type != TYPE_RESOURCE ||
        (handle.resource->kind == &stream_kind && !((Stream *)handle.resource->data)->ops->read_entry))
        throw_plain_error("Internal directory stream has been altered");
    else if (handle.resource->kind != &stream_kind)
        throw_type_error("%s(): cannot use Directory resource after it has been closed",
                         running_function_name());
    return exception_pending() ? NULL : directory_of_argument(handle.resource);
}

static Value read_name(Stream *stream)
{
    String *name = stream ? stream_read_entry(stream) : NULL;
    return name ? value_string(name) : value_bool(false);
}

static Value rewind_directory(Stream *stream)
{
    if (stream)
        stream_seek(stream, 0, SEEK_SET);
    return value_null();
}

static Value close_directory(Stream *stream)
{
    if (!stream || !stream_script_may_close(stream))
        return value_null();
    Resource *handle = stream->resource;
    Value *last = request_state(&last_opened_state);
    bool was_last = last->type == TYPE_RESOURCE && last->resource == handle;
    resource_close(handle);
    if (was_last)
        place_replace(last, value_undef());
    return value_null();
}

Value php_readdir(Resource *handle)
{
    return read_name(directory_of_argument(handle));
}

Value php_rewinddir(Resource *handle)
{
    return rewind_directory(directory_of_argument(handle));
}

Value php_closedir(Resource *handle)
{
    return close_directory(directory_of_argument(handle));
}

Value php_Directory_read(Object *self)
{
    return read_name(directory_of_object(self));
}

Value php_Directory_rewind(Object *self)
{
    return rewind_directory(directory_of_object(self));
}

Value php_Directory_close(Object *self)
{
    return close_directory(directory_of_object(self));
}

static int compare_names(const void *left, const void *right, void *sign)
{
    return *(const int *)sign * bytes_compare(string_span(((const Value *)left)->string),
                                              string_span(((const Value *)right)->string));
}

Value php_scandir(String *directory, int64_t sorting_order, Resource *context)
{
    if (!directory->length)
        return throw_empty_argument(1);
    context = context_of_argument(context);
    Stream *stream = context ? stream_open_directory(directory, context) : NULL;
    if (!stream) {
        if (!exception_pending())
            builtin_warning("(errno %d): %s", errno, strerror(errno));
        return value_bool(false);
    }
    Array *names = array_empty();
    for (String *name; (name = stream_read_entry(stream));)
        array_append(&names, value_string(name));
    stream_release(stream);
    int sign = sorting_order == SORT_ASCENDING ? 1 : -1;
    if (sorting_order != SORT_NONE)
        qsort_r(array_list_values(names), array_count(names), sizeof(Value), compare_names, &sign);
    return value_array(names);
}

Value php_glob(String *pattern, int64_t flags)
{
    static const struct {
        int64_t given;
        int meant;
    } known_flags[] = {{128, GLOB_BRACE},     {4, GLOB_ERR},     {8, GLOB_MARK},         {16, GLOB_NOCHECK},
                       {4096, GLOB_NOESCAPE}, {32, GLOB_NOSORT}, {1 << 30, GLOB_ONLYDIR}};
    int system_flags = 0;
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        system_flags |= flags & known_flags[i].given ? known_flags[i].meant : 0;
        flags &= ~known_flags[i].given;
    }
    Array *paths = NULL;
    if (pattern->length >= PATH_MAX)
        builtin_warning("Pattern exceeds the maximum allowed length of %d characters", PATH_MAX);
    else if (flags)
        builtin_warning("At least one of the passed flags is invalid or not supported on this platform");
    else
        paths = match_paths(pattern->data, system_flags);
    return paths ? value_array(paths) : value_bool(false);
}

Value php_getcwd(void)
{
    return value_string(string_retain(working_directory()));
}

Value php_chdir(String *directory)
{
    if (!path_is_permitted(directory->data))
        return value_bool(false);
    if (working_directory_change(directory->data))
        return value_bool(true);
    builtin_warning("%s (errno %d)", strerror(errno), errno);
    return value_bool(false);
}

Value php_chroot(String *directory)
{
    PathBuffer buffer;
    if (chroot(system_path(&buffer, directory->data)) != 0 || chdir("/") != 0) {
        builtin_warning("%s (errno %d)", strerror(errno), errno);
        return value_bool(false);
    }
    php_clearstatcache(true, string_empty());
    working_directory_set(LITERAL("/"));
    return value_bool(true);
}
