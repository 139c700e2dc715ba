/* SplFileInfo. */
#include "ext/spl/files/directory.stub.h"
#include "ext/spl/files/file.stub.h"
#include "ext/spl/files/file_info.h"
#include "ext/standard/file/paths.stub.h"
#include "ext/standard/file/status.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/path.h"

#include <errno.h>
#include <unistd.h>

static void start_info(Object *object)
{
    *file_info_of(object) = (FileInfo){
        .info_class = class_SplFileInfo(), .file_class = class_SplFileObject(), .csv = csv_default_format()};
}

static void free_info(Object *object)
{
    FileInfo *info = file_info_of(object);
    String *strings[] = {info->pathname, info->directory, info->entry,
                         info->sub_path, info->mode,      info->line};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        string_release_nullable(strings[i]);
    value_release(info->record);
    Resource *handle = info->handle;
    start_info(object);
    if (handle)
        resource_release(handle);
}

static String *retain_nullable(String *string)
{
    return string ? string_retain(string) : NULL;
}

static void clone_info(Object *copy, Object *original)
{
    FileInfo *to = file_info_of(copy);
    const FileInfo *from = file_info_of(original);
    to->pathname = retain_nullable(from->pathname);
    to->directory = retain_nullable(from->directory);
    to->sub_path = retain_nullable(from->sub_path);
    to->info_class = from->info_class;
    to->file_class = from->file_class;
    to->flags = from->flags;
    if (object_is_a(original, class_DirectoryIterator()))
        directory_reopen(copy, original);
}

const NativeClass native_SplFileInfo = {
    .size = sizeof(FileInfo), .init = start_info, .free = free_info, .clone = clone_info};
const NativeClass native_SplFileObject = {.size = sizeof(FileInfo), .init = start_info, .free = free_info};
const NativeClass native_GlobIterator = {.size = sizeof(FileInfo), .init = start_info, .free = free_info};

void file_info_set_path(FileInfo *info, String *path)
{
    size_t length = path->length;
    while (length > 1 && path->data[length - 1] == '/')
        length--;
    const char *slash = memrchr(path->data, '/', length);
    string_put(&info->pathname, string_slice(path, 0, length));
    string_put(&info->directory, string_slice(path, 0, slash ? (size_t)(slash - path->data) : 0));
}

static Value throw_uninitialized(const Object *object)
{
    if (object_is_a(object, class_SplFileObject()) || object_is_a(object, class_GlobIterator()))
        return php_SplFileInfo__bad_state_ex(NULL);
    return throw_plain_error("Object not initialized");
}

Stream *file_info_stream(Object *object)
{
    const Resource *handle = file_info_of(object)->handle;
    if (handle && handle->kind == &stream_kind)
        return handle->data;
    throw_uninitialized(object);
    return NULL;
}

/* Owned; NULL if it threw. */
static String *pathname_of(Object *self)
{
    const FileInfo *info = file_info_of(self);
    if (info->pathname)
        return string_retain(info->pathname);
    if (info->entry)
        return string_concat(info->directory, string_of_byte('/'));
    throw_uninitialized(self);
    return NULL;
}

static Span own_name(const FileInfo *info)
{
    if (info->entry)
        return string_span(info->entry);
    size_t skipped = info->directory->length && info->directory->length < info->pathname->length
                         ? info->directory->length + 1
                         : 0;
    return (Span){info->pathname->data + skipped, info->pathname->length - skipped};
}

Value name_extension(Span name)
{
    Span base = path_basename(name);
    const char *dot = memrchr(base.data, '.', base.length);
    return value_from_span(dot ? (Span){dot + 1, (size_t)(base.data + base.length - dot - 1)} : SPAN(""));
}

Value name_without_suffix(Span name, const String *suffix)
{
    Span base = path_basename(name);
    if (suffix->length < base.length &&
        memcmp(base.data + base.length - suffix->length, suffix->data, suffix->length) == 0)
        base.length -= suffix->length;
    return value_from_span(base);
}

Value php_SplFileInfo___construct(Object *self, String *filename)
{
    file_info_set_path(file_info_of(self), filename);
    return value_null();
}

static Value string_or_empty(String *string)
{
    return value_string(string ? string_retain(string) : string_empty());
}

Value php_SplFileInfo_getPath(Object *self)
{
    return string_or_empty(file_info_of(self)->directory);
}

Value php_SplFileInfo_getPathname(Object *self)
{
    return string_or_empty(file_info_of(self)->pathname);
}

Value php_SplFileInfo_getFilename(Object *self)
{
    const FileInfo *info = file_info_of(self);
    return info->pathname ? value_from_span(own_name(info)) : throw_uninitialized(self);
}

Value php_SplFileInfo_getExtension(Object *self)
{
    const FileInfo *info = file_info_of(self);
    return info->pathname ? name_extension(own_name(info)) : throw_uninitialized(self);
}

Value php_SplFileInfo_getBasename(Object *self, String *suffix)
{
    const FileInfo *info = file_info_of(self);
    return info->pathname ? name_without_suffix(own_name(info), suffix) : throw_uninitialized(self);
}

static Value inquire(Object *self, Value (*function)(String *filename))
{
    String *path = pathname_of(self);
    if (!path)
        return value_thrown();
    Class *usual = warnings_throw_as(class_RuntimeException());
    Value result = function(path);
    warnings_throw_as(usual);
    string_release(path);
    return result;
}

Value php_SplFileInfo_getPerms(Object *self)
{
    return inquire(self, php_fileperms);
}

Value php_SplFileInfo_getInode(Object *self)
{
    return inquire(self, php_fileinode);
}

Value php_SplFileInfo_getSize(Object *self)
{
    return inquire(self, php_filesize);
}

Value php_SplFileInfo_getOwner(Object *self)
{
    return inquire(self, php_fileowner);
}

Value php_SplFileInfo_getGroup(Object *self)
{
    return inquire(self, php_filegroup);
}

Value php_SplFileInfo_getATime(Object *self)
{
    return inquire(self, php_fileatime);
}

Value php_SplFileInfo_getMTime(Object *self)
{
    return inquire(self, php_filemtime);
}

Value php_SplFileInfo_getCTime(Object *self)
{
    return inquire(self, php_filectime);
}

Value php_SplFileInfo_getType(Object *self)
{
    return inquire(self, php_filetype);
}

Value php_SplFileInfo_isWritable(Object *self)
{
    return inquire(self, php_is_writable);
}

Value php_SplFileInfo_isReadable(Object *self)
{
    return inquire(self, php_is_readable);
}

Value php_SplFileInfo_isExecutable(Object *self)
{
    return inquire(self, php_is_executable);
}

Value php_SplFileInfo_isFile(Object *self)
{
    return inquire(self, php_is_file);
}

Value php_SplFileInfo_isDir(Object *self)
{
    return inquire(self, php_is_dir);
}

Value php_SplFileInfo_isLink(Object *self)
{
    return inquire(self, php_is_link);
}

static Value read_link(String *path)
{
    if (!path_is_permitted(plain_path(path)))
        return value_bool(false);
    PathBuffer buffer, target;
    ssize_t length = readlink(local_path(&buffer, path), target.bytes, sizeof(target.bytes));
    if (length < 0)
        return throw_error(class_RuntimeException(), "Unable to read link %s, error: %s", path->data,
                           strerror(errno));
    return value_from_span((Span){target.bytes, (size_t)length});
}

Value php_SplFileInfo_getLinkTarget(Object *self)
{
    return inquire(self, read_link);
}

Value php_SplFileInfo_getRealPath(Object *self)
{
    return file_info_of(self)->directory ? inquire(self, php_realpath) : value_bool(false);
}

static Value make(const FileInfo *origin, Class *cls, const Value *args, uint32_t argc)
{
    Value made = construct_value(cls, args, argc);
    if (made.type == TYPE_OBJECT) {
        file_info_of(made.object)->info_class = origin->info_class;
        file_info_of(made.object)->file_class = origin->file_class;
    }
    return made;
}

Value file_info_make(const FileInfo *origin, Class *cls, String *path)
{
    Value argument = value_string(path);
    return make(origin, cls, &argument, 1);
}

static Class *chosen_info_class(const FileInfo *info, String *name)
{
    return name ? class_of_argument(name, class_SplFileInfo(), 1, true) : info->info_class;
}

/* NULL if it threw. */
static String *existing_pathname(Object *self)
{
    const FileInfo *info = file_info_of(self);
    if (!info->entry || info->pathname)
        return pathname_of(self);
    throw_error(class_RuntimeException(), "Could not open file");
    return NULL;
}

Value php_SplFileInfo_getFileInfo(Object *self, String *class_name)
{
    Class *cls = chosen_info_class(file_info_of(self), class_name);
    String *path = cls ? existing_pathname(self) : NULL;
    Value made = path ? file_info_make(file_info_of(self), cls, path) : value_thrown();
    string_release_nullable(path);
    return made;
}

Value php_SplFileInfo_getPathInfo(Object *self, String *class_name)
{
    const FileInfo *info = file_info_of(self);
    Class *cls = chosen_info_class(info, class_name);
    if (!cls || !info->pathname || !info->pathname->length)
        return value_null();
    String *parent = string_new(path_dirname(string_span(info->pathname)));
    Value made = file_info_make(info, cls, parent);
    string_release(parent);
    return made;
}

Value php_SplFileInfo_openFile(Object *self, String *mode, bool use_include_path, Resource *context)
{
    const FileInfo *info = file_info_of(self);
    String *path = existing_pathname(self);
    if (!path)
        return value_thrown();
    Value made;
    if (find_override(info->file_class, SPAN("__construct"))) {
        made = make(info, info->file_class, (Value[]){value_string(path), value_string(mode)}, 2);
    } else {
        Object *file = object_new(info->file_class);
        if (file)
            php_SplFileObject___construct(file, path, mode, use_include_path, context);
        made = file ? value_object(file) : value_thrown();
    }
    string_release(path);
    return made;
}

Value php_SplFileInfo_setFileClass(Object *self, String *class_name)
{
    Class *cls = class_of_argument(class_name, class_SplFileObject(), 1, false);
    if (cls)
        file_info_of(self)->file_class = cls;
    return value_null();
}

Value php_SplFileInfo_setInfoClass(Object *self, String *class_name)
{
    Class *cls = class_of_argument(class_name, class_SplFileInfo(), 1, false);
    if (cls)
        file_info_of(self)->info_class = cls;
    return value_null();
}

Value php_SplFileInfo___debugInfo(Object *self)
{
    const FileInfo *info = file_info_of(self);
    const Stream *stream = info->handle && info->handle->kind ? info->handle->data : NULL;
    Array *shown = object_plain_properties(self);
    add_private_property(&shown, "SplFileInfo", "pathName", string_or_empty(info->pathname));
    if (info->pathname)
        add_private_property(&shown, "SplFileInfo", "fileName", value_from_span(own_name(info)));
    if (stream && info->entry) {
        add_private_property(&shown, "DirectoryIterator", "glob",
                             glob_stream_matches(stream) ? string_or_empty(stream->uri) : value_bool(false));
        add_private_property(&shown, "RecursiveDirectoryIterator", "subPathName",
                             string_or_empty(info->sub_path));
    } else if (stream) {
        add_private_property(&shown, "SplFileObject", "openMode", string_or_empty(info->mode));
        add_private_property(&shown, "SplFileObject", "delimiter",
                             value_from_span((Span){&info->csv.separator, 1}));
        add_private_property(&shown, "SplFileObject", "enclosure",
                             value_from_span((Span){&info->csv.enclosure, 1}));
    }
    return value_array(shown);
}

Value php_SplFileInfo__bad_state_ex(Object *self)
{
    return throw_plain_error("The parent constructor was not called: the object is in an invalid state");
}
