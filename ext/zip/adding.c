/* ZipArchive: adding entries. libzip reads a file only as the archive closes. */
#include "ext/pcre/pcre.stub.h"
#include "ext/standard/file/directory.stub.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/string/path.h"
#include "ext/zip/zip.h"
#include "ext/zip/zip.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <stdio.h>

enum { OPEN_FILE_NOW = 1 << 30 };

/* Takes the source, which may be NULL. Without a name, it replaces the entry at `index`. */
static bool add_source(ZipArchive *archive, zip_source_t *source, const char *name, int64_t index,
                       int64_t flags)
{
    zip_flags_t own_flags = (zip_flags_t)flags & ~(zip_flags_t)OPEN_FILE_NOW;
    if (source && name)
        index = archive->last_id = libzip.zip_file_add(archive->zip, name, source, own_flags);
    else if (source && libzip.zip_file_replace(archive->zip, (uint64_t)index, source, own_flags) != 0)
        index = -1;
    if (source && index < 0)
        libzip.zip_source_free(source);
    else if (source)
        libzip.zip_error_clear(archive->zip);
    return source && index >= 0;
}

Value php_ZipArchive_addFromString(Object *self, String *name, String *content, int64_t flags)
{
    ZipArchive *archive = zip_state(self);
    if (!zip_of(self))
        return value_thrown();
    archive->contents = archive->contents ? archive->contents : array_empty();
    array_append(&archive->contents, value_string(string_retain(content)));
    return value_bool(add_source(archive,
                                 libzip.zip_source_buffer(archive->zip, content->data, content->length, 0),
                                 name->data, -1, flags));
}

Value php_ZipArchive_addEmptyDir(Object *self, String *name, int64_t flags)
{
    zip_t *zip = zip_of(self);
    if (!zip || !name->length ||
        (zip_state(self)->last_id = libzip.zip_dir_add(zip, name->data, (zip_flags_t)flags)) < 0)
        return value_bool(false);
    libzip.zip_error_clear(zip);
    return value_bool(true);
}

/* NULL on failure. */
static zip_source_t *file_source(Object *self, const String *path, int64_t start, int64_t length,
                                 int64_t flags)
{
    zip_t *zip = path_is_permitted(path->data) ? zip_of(self) : NULL;
    String *file = zip ? real_path(path->data) : NULL;
    if (zip && !file)
        builtin_warning("No such file or directory");
    if (!file)
        return NULL;
    FILE *handle = flags & OPEN_FILE_NOW ? fopen(file->data, "rbe") : NULL;
    zip_source_t *source = handle ? libzip.zip_source_filep(zip, handle, (uint64_t)start, length)
                                  : libzip.zip_source_file(zip, file->data, (uint64_t)start, length);
    if (handle && !source)
        fclose(handle);
    string_release(file);
    return source;
}

Value php_ZipArchive_addFile(Object *self, String *path, String *name, int64_t start, int64_t length,
                             int64_t flags)
{
    if (!path->length)
        return throw_empty_argument(1);
    return value_bool(add_source(zip_state(self), file_source(self, path, start, length, flags),
                                 (name->length ? name : path)->data, -1, flags));
}

Value php_ZipArchive_replaceFile(Object *self, String *path, int64_t index, int64_t start, int64_t length,
                                 int64_t flags)
{
    if (!path->length)
        return throw_empty_argument(1);
    if (index < 0)
        return throw_negative_argument(2);
    return value_bool(
        add_source(zip_state(self), file_source(self, path, start, length, flags), NULL, index, flags));
}

/* Those of addGlob and addPattern. The strings are borrowed, and may be NULL; a negative method is none. */
typedef struct AddOptions {
    String *remove_path, *add_path, *password;
    bool removes_all_path;
    int64_t flags, compression, level, encryption;
} AddOptions;

static Value option(const Array *options, const char *name)
{
    return exception_pending() ? value_undef() : array_get_field(options, name);
}

static String *string_option(const Array *options, const char *name, bool may_be_empty)
{
    Value value = option(options, name);
    if (value.type != TYPE_UNDEF && value.type != TYPE_STRING)
        throw_type_error("Option \"%s\" must be of type string, %s given", name, value_name(value));
    else if (value.type == TYPE_STRING && !value.string->length && !may_be_empty)
        throw_value_error("Option \"%s\" must not be empty", name);
    return value.type == TYPE_STRING ? value.string : NULL;
}

static int64_t number_option(const Array *options, const char *name, ValueType type, int64_t otherwise)
{
    Value value = option(options, name);
    if (value.type != TYPE_UNDEF && value.type != type)
        builtin_warning("Option \"%s\" must be of type %s, %s given", name, type == TYPE_INT ? "int" : "bool",
                        value_name(value));
    return value.type == TYPE_UNDEF ? otherwise : value_to_int(value);
}

/* `given` must hold no references, which PHP code could change meanwhile. */
static AddOptions read_options(const Array *given)
{
    AddOptions options = {.removes_all_path = number_option(given, "remove_all_path", TYPE_BOOL, false)};
    options.compression = number_option(given, "comp_method", TYPE_INT, -1);
    options.level = number_option(given, "comp_flags", TYPE_INT, 0);
    options.encryption = number_option(given, "enc_method", TYPE_INT, -1);
    options.password = string_option(given, "enc_password", true);
    options.remove_path = string_option(given, "remove_path", false);
    options.add_path = string_option(given, "add_path", false);
    Value flags = option(given, "flags");
    if (flags.type != TYPE_UNDEF && flags.type != TYPE_INT)
        throw_type_error("Option \"flags\" must be of type int, %s given", value_name(flags));
    options.flags = int_or(flags, ZIP_FL_OVERWRITE);
    return options;
}

static String *entry_name_for(const String *path, const AddOptions *options)
{
    Span name = string_span(path);
    const String *start = options->remove_path;
    if (options->removes_all_path)
        name = path_basename(name);
    else if (start && name.length > start->length && memcmp(name.data, start->data, start->length) == 0)
        name = span_from(name, start->length + (name.data[start->length] == '/'));
    return string_concat_spans(options->add_path ? string_span(options->add_path) : SPAN(""), name, SPAN(""));
}

static bool add_with_options(Object *self, String *path, const AddOptions *options)
{
    String *name = entry_name_for(path, options);
    bool is_added = add_source(zip_state(self), file_source(self, path, 0, 0, options->flags), name->data, -1,
                               options->flags);
    string_release(name);
    int64_t index = zip_state(self)->last_id;
    return is_added &&
           (options->compression < 0 ||
            php_ZipArchive_setCompressionIndex(self, index, options->compression, options->level).integer) &&
           (options->encryption < 0 ||
            php_ZipArchive_setEncryptionIndex(self, index, options->encryption, options->password).integer);
}

/* Takes the list of paths, or false; and gives it back unless something fails. */
static Value add_all(Object *self, Value paths, const Array *given_options)
{
    Array *plain = array_empty();
    array_each(entry, given_options)
        array_set(&plain, entry_key(entry), value_retain(entry_value(entry)));
    AddOptions options = read_options(plain);
    bool is_good = paths.type == TYPE_ARRAY && !exception_pending();
    array_each(entry, is_good ? paths.array : array_empty())
        is_good = is_good && add_with_options(self, entry_value(entry).string, &options);
    array_release(plain);
    if (is_good)
        return paths;
    value_release(paths);
    return value_bool(false);
}

Value php_ZipArchive_addGlob(Object *self, String *pattern, int64_t flags, Array *options)
{
    if (!pattern->length)
        return throw_empty_argument(1);
    return add_all(self, php_glob(pattern, flags), options);
}

Value php_ZipArchive_addPattern(Object *self, String *pattern, String *folder, Array *options)
{
    if (!pattern->length)
        return throw_empty_argument(1);
    Value names = php_scandir(folder, 0, NULL);
    Value matches = names.type == TYPE_ARRAY ? php_preg_grep(pattern, names.array, 0) : value_bool(false);
    Array *paths = array_empty();
    array_each(entry, matches.type == TYPE_ARRAY ? matches.array : array_empty()) {
        String *path =
            string_concat_spans(string_span(folder), SPAN("/"), string_span(entry_value(entry).string));
        struct stat status;
        if (path_stat(path, STAT_QUIETLY, &status) && !S_ISDIR(status.st_mode))
            array_append(&paths, value_string(string_retain(path)));
        string_release(path);
    }
    value_release(names);
    value_release(matches);
    return add_all(self, matches.type == TYPE_ARRAY ? value_array(paths) : value_bool(false), options);
}
