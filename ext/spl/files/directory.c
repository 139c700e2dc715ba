/* DirectoryIterator and its subclasses. */
#include "ext/spl/files/directory.stub.h"
#include "ext/spl/files/file_info.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CURRENT_AS_SELF = 0x10,
    CURRENT_AS_PATHNAME = 0x20,
    CURRENT_MODE_MASK = 0xF0,
    KEY_AS_FILENAME = 0x100,
    SKIP_DOTS = 0x1000,
    FOLLOW_SYMLINKS = 0x4000,
    PUBLIC_FLAGS = 0x7FF0,
};

static bool is_dot(const String *name)
{
    return string_is(name, ".") || string_is(name, "..");
}

static void read_entry(FileInfo *info, Stream *stream)
{
    do {
        String *name = stream_read_entry(stream);
        string_put(&info->entry, name ? name : string_empty());
    } while (info->flags & SKIP_DOTS && is_dot(info->entry));

    const Array *matches = glob_stream_matches(stream);
    String *path = NULL;
    if (matches && info->entry->length) {
        file_info_set_path(info, array_find_int(matches, stream->position - 1)->string);
        return;
    }
    if (matches)
        string_put(&info->directory, string_empty());
    else if (info->entry->length)
        path = string_concat_spans(string_span(info->directory), SPAN("/"), string_span(info->entry));
    string_put(&info->pathname, path);
}

static Value open_directory(Object *self, String *path, int64_t flags)
{
    FileInfo *info = file_info_of(self);
    if (!path->length)
        return throw_empty_argument(1);
    if (info->handle)
        return throw_plain_error("Directory object is already initialized");
    Class *usual = warnings_throw_as(class_UnexpectedValueException());
    Stream *stream = stream_open_directory(path, context_of_argument(NULL));
    warnings_throw_as(usual);
    if (!stream)
        return exception_pending() ? value_thrown()
                                   : throw_error(class_UnexpectedValueException(),
                                                 "Failed to open directory \"%s\"", path->data);
    string_put(&stream->uri, string_retain(path));
    info->handle = stream->resource;
    info->flags = flags;
    string_put(
        &info->directory,
        string_slice(path, 0, path->length - (path->length > 1 && path->data[path->length - 1] == '/')));
    read_entry(info, stream);
    return value_null();
}

void directory_reopen(Object *copy, Object *original)
{
    const FileInfo *from = file_info_of(original);
    if (!from->handle || !from->handle->kind) {
        throw_plain_error("The parent constructor has not been called");
        return;
    }
    open_directory(copy, ((Stream *)from->handle->data)->uri, from->flags);
    while (!exception_pending() && file_info_of(copy)->index < from->index)
        php_DirectoryIterator_next(copy);
}

/* NULL if it threw. */
static FileInfo *directory_of(Object *self)
{
    FileInfo *info = file_info_of(self);
    if (file_info_stream(self) && !info->entry)
        throw_plain_error("Object not initialized");
    return exception_pending() ? NULL : info;
}

Value php_DirectoryIterator___construct(Object *self, String *directory)
{
    return open_directory(self, directory, CURRENT_AS_SELF);
}

Value php_DirectoryIterator_getFilename(Object *self)
{
    const FileInfo *info = directory_of(self);
    return info ? value_string(string_retain(info->entry)) : value_thrown();
}

Value php_DirectoryIterator_getExtension(Object *self)
{
    const FileInfo *info = directory_of(self);
    return info ? name_extension(string_span(info->entry)) : value_thrown();
}

Value php_DirectoryIterator_getBasename(Object *self, String *suffix)
{
    const FileInfo *info = directory_of(self);
    return info ? name_without_suffix(string_span(info->entry), suffix) : value_thrown();
}

Value php_DirectoryIterator_isDot(Object *self)
{
    const FileInfo *info = directory_of(self);
    return value_bool(info && is_dot(info->entry));
}

Value php_DirectoryIterator_rewind(Object *self)
{
    FileInfo *info = directory_of(self);
    if (info) {
        info->index = 0;
        stream_seek(info->handle->data, 0, SEEK_SET);
        read_entry(info, info->handle->data);
    }
    return value_null();
}

Value php_DirectoryIterator_valid(Object *self)
{
    const FileInfo *info = directory_of(self);
    return value_bool(info && info->entry->length);
}

Value php_DirectoryIterator_key(Object *self)
{
    const FileInfo *info = directory_of(self);
    return info ? value_int(info->index) : value_thrown();
}

Value php_DirectoryIterator_current(Object *self)
{
    return directory_of(self) ? value_object(object_retain(self)) : value_thrown();
}

Value php_DirectoryIterator_next(Object *self)
{
    FileInfo *info = directory_of(self);
    if (info) {
        info->index++;
        read_entry(info, info->handle->data);
    }
    return value_null();
}

Value php_DirectoryIterator_seek(Object *self, int64_t offset)
{
    const FileInfo *info = directory_of(self);
    if (info && info->index > offset)
        value_release(call_by_name(self, SPAN("rewind")));
    while (info && info->index < offset && !exception_pending()) {
        if (!is_true_result(call_by_name(self, SPAN("valid"))) && !exception_pending())
            return throw_error(class_OutOfBoundsException(), "Seek position %" PRId64 " is out of range",
                               offset);
        value_release(call_by_name(self, SPAN("next")));
    }
    return value_null();
}

Value php_FilesystemIterator___construct(Object *self, String *directory, int64_t flags)
{
    return open_directory(self, directory, flags);
}

Value php_FilesystemIterator_key(Object *self)
{
    const FileInfo *info = directory_of(self);
    if (!info)
        return value_thrown();
    return info->flags & KEY_AS_FILENAME ? php_DirectoryIterator_getFilename(self)
                                         : php_SplFileInfo_getPathname(self);
}

Value php_FilesystemIterator_current(Object *self)
{
    const FileInfo *info = directory_of(self);
    if (!info)
        return value_thrown();
    if (info->flags & CURRENT_AS_PATHNAME)
        return php_SplFileInfo_getPathname(self);
    return info->flags & CURRENT_MODE_MASK ? value_object(object_retain(self))
                                           : php_SplFileInfo_getFileInfo(self, NULL);
}

Value php_FilesystemIterator_getFlags(Object *self)
{
    return value_int(file_info_of(self)->flags & PUBLIC_FLAGS);
}

Value php_FilesystemIterator_setFlags(Object *self, int64_t flags)
{
    file_info_of(self)->flags = flags & PUBLIC_FLAGS;
    return value_null();
}

Value php_RecursiveDirectoryIterator_hasChildren(Object *self, bool allow_links)
{
    const FileInfo *info = directory_of(self);
    if (!info || !info->pathname || is_dot(info->entry))
        return value_bool(false);
    struct stat status;
    StatOptions options = STAT_QUIETLY | (allow_links || info->flags & FOLLOW_SYMLINKS ? 0 : STAT_OF_LINK);
    String *path = string_retain(info->pathname);
    bool is_directory = path_stat(path, options, &status) && S_ISDIR(status.st_mode);
    string_release(path);
    return value_bool(is_directory);
}

Value php_RecursiveDirectoryIterator_getChildren(Object *self)
{
    const FileInfo *info = directory_of(self);
    if (!info)
        return value_thrown();
    Value args[] = {php_SplFileInfo_getPathname(self), value_int(info->flags)};
    Value children = construct_value(object_class(self), args, COUNT_OF(args));
    value_release(args[0]);
    if (children.type == TYPE_OBJECT) {
        FileInfo *below = file_info_of(children.object);
        string_put(&below->sub_path, php_RecursiveDirectoryIterator_getSubPathname(self).string);
        below->info_class = info->info_class;
        below->file_class = info->file_class;
    }
    return children;
}

Value php_RecursiveDirectoryIterator_getSubPath(Object *self)
{
    String *sub_path = file_info_of(self)->sub_path;
    return value_string(sub_path ? string_retain(sub_path) : string_empty());
}

Value php_RecursiveDirectoryIterator_getSubPathname(Object *self)
{
    const FileInfo *info = file_info_of(self);
    Span name = info->entry ? string_span(info->entry) : SPAN("");
    return info->sub_path ? value_string(string_concat_spans(string_span(info->sub_path), SPAN("/"), name))
                          : value_from_span(name);
}

Value php_GlobIterator___construct(Object *self, String *pattern, int64_t flags)
{
    bool has_protocol = !pattern->length || strncmp(pattern->data, "glob://", strlen("glob://")) == 0;
    String *path = string_concat(has_protocol ? string_empty() : LITERAL("glob://"), pattern);
    Value result = open_directory(self, path, flags);
    string_release(path);
    return result;
}

Value php_GlobIterator_count(Object *self)
{
    const Resource *handle = file_info_of(self)->handle;
    const Array *matches = handle && handle->kind ? glob_stream_matches(handle->data) : NULL;
    return matches ? value_int(array_count(matches)) : throw_plain_error("GlobIterator is not initialized");
}
