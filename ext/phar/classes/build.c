/* Phar and PharData: filling an archive from many files. */
#include "ext/phar/classes/support.h"
#include "ext/spl/files/directory.stub.h"
#include "ext/spl/files/file_info.h"
#include "ext/spl/iterators/recursive.stub.h"
#include "ext/spl/iterators/regex.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/object/iterator.h"

enum { SKIP_DOTS = 0x1000 };

typedef struct Build {
    Archive *archive;
    const char *iterator_name;
    String *base; /* absolute; or NULL */
    Array *added; /* from names to where each came from */
} Build;

static void add_stream(Build *build, const String *path, Stream *source, String *origin)
{
    String *confined = path_confine(string_span(path));
    bool is_magic = entry_name_is_magic(string_span(confined));
    string_release(confined);
    String *name = is_magic ? NULL : name_for_new_file(build->archive, path);
    if (!name)
        return;
    struct stat status;
    source->pin_count++;
    mode_t mode = stream_stat(source, &status) ? status.st_mode & 0777 : 0666 & ~request_umask();
    Entry *entry = archive_store_stream(build->archive, name, source);
    source->pin_count--;
    if (entry) {
        entry->permissions = mode;
        array_set_string(&build->added, name, value_string(string_retain(origin)));
    } else if (!exception_pending()) {
        throw_bad_call("Entry %s could not be written to", name->data);
    }
    string_release(name);
}

/* Owned; NULL after a throw. */
static String *name_from_key(const Build *build, Value key)
{
    if (key.type == TYPE_STRING)
        return string_retain(key.string);
    throw_unexpected("Iterator %s returned an invalid key (must return a string)", build->iterator_name);
    return NULL;
}

static String *name_below_base(const Build *build, const String *file, const String *written)
{
    size_t length = build->base->length > 1 ? build->base->length : 0;
    if (strncmp(file->data, build->base->data, length) == 0 && file->data[length] == '/')
        return string_from_chars(file->data + length + 1);
    throw_unexpected("Iterator %s returned a path \"%s\" that is not in the base directory \"%s\"",
                     build->iterator_name, written->data, build->base->data);
    return NULL;
}

static String *full_path(String *path)
{
    return strstr(path->data, "://") ? string_retain(path) : absolute_path(path->data);
}

static void add_path(Build *build, Value key, String *path)
{
    String *file = full_path(path);
    struct stat status;
    bool is_directory = path_stat(file, STAT_QUIETLY, &status) && S_ISDIR(status.st_mode);
    bool is_skipped = is_directory || exception_pending();
    String *name = is_skipped    ? NULL
                   : build->base ? name_below_base(build, file, path)
                                 : name_from_key(build, key);
    Stream *source = name ? stream_open(file, "rb", 0, NULL) : NULL;
    if (source) {
        add_stream(build, name, source, file);
        stream_release(source);
    } else if (name && !exception_pending()) {
        throw_unexpected("Iterator %s returned a file that could not be opened \"%s\"", build->iterator_name,
                         path->data);
    }
    string_release_nullable(name);
    string_release(file);
}

static bool add_element(Value key, Value value, void *data)
{
    Build *build = data;
    if (value.type == TYPE_STRING) {
        add_path(build, key, value.string);
    } else if (value.type == TYPE_RESOURCE) {
        String *name = name_from_key(build, key);
        if (name && value.resource->kind == &stream_kind)
            add_stream(build, name, value.resource->data, LITERAL("[stream]"));
        else if (name)
            throw_bad_call("Iterator %s returned an invalid stream handle", build->iterator_name);
        string_release_nullable(name);
    } else if (value.type != TYPE_OBJECT || !object_is_a(value.object, class_SplFileInfo())) {
        throw_unexpected("Iterator %s returned an invalid value (must return a string, a stream, or an "
                         "SplFileInfo object)",
                         build->iterator_name);
    } else if (!build->base) {
        throw_bad_call("Iterator %s returns an SplFileInfo object, so base directory must be specified",
                       build->iterator_name);
    } else {
        Value path = call_by_name(value.object, SPAN("getPathname"));
        if (path.type == TYPE_STRING)
            add_path(build, key, path.string);
        value_release(path);
    }
    return !exception_pending();
}

static Value build_from(Archive *archive, Object *iterator, String *base)
{
    Build build = {archive, object_class(iterator)->name->data, base && base->length ? full_path(base) : NULL,
                   array_empty()};
    while (build.base && build.base->length > 1 && build.base->data[build.base->length - 1] == '/')
        text_replace(&build.base, string_slice(build.base, 0, build.base->length - 1));
    archive->users++;
    iterable_each(value_object(iterator), add_element, &build);
    archive->users--;
    string_release_nullable(build.base);
    if (!exception_pending())
        save_and_give(archive, value_null());
    return value_array(build.added);
}

Value php_Phar_buildFromIterator(Object *self, Object *iterator, String *base_directory)
{
    Archive *archive = writable_archive_of(self, class_UnexpectedValueException(), ARCHIVE_IS_READ_ONLY);
    return archive ? build_from(archive, iterator, base_directory) : value_thrown();
}

/* Takes the first argument. */
static Value wrap_iterator(Class *cls, Value first, Value second)
{
    Value args[] = {first, second};
    Value made =
        exception_pending() ? value_thrown() : construct_value(cls, args, second.type == TYPE_UNDEF ? 1 : 2);
    value_release(first);
    return made;
}

Value php_Phar_buildFromDirectory(Object *self, String *directory, String *pattern)
{
    if (!writable_archive_of(self, class_UnexpectedValueException(),
                             "Cannot write to archive - write operations restricted by INI setting"))
        return value_thrown();
    Value iterator = wrap_iterator(class_RecursiveDirectoryIterator(), value_string(string_retain(directory)),
                                   value_int(SKIP_DOTS));
    iterator = wrap_iterator(class_RecursiveIteratorIterator(), iterator, value_undef());
    if (pattern->length)
        iterator = wrap_iterator(class_RegexIterator(), iterator, value_string(pattern));
    Archive *archive = exception_pending() ? NULL : archive_of(self);
    Value result = archive ? build_from(archive, iterator.object, directory) : value_thrown();
    value_release(iterator);
    return result;
}
