/* Phar and PharData: changing compression, and making a copy in another format. */
#include "ext/phar/classes/support.h"
#include "ext/spl/support.h"
#include "vm/request/environment.h"

#include <unistd.h>

static Value compress_entries(Archive *archive, Compression compression, Value result)
{
    array_each(item, archive->entries) {
        Entry *entry = entry_of(*item.slot);
        entry->compression = entry->is_directory ? COMPRESSION_NONE : compression;
    }
    return unless_problem(archive_save(archive), class_BadMethodCallException(), result);
}

Value php_Phar_compressFiles(Object *self, int64_t compression)
{
    Archive *archive = writable_archive_of(self, class_BadMethodCallException(),
                                           "Phar is readonly, cannot change compression");
    if (!archive)
        return value_thrown();
    if (!is_compression(compression))
        return throw_bad_call("Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2");
    if (archive->format == FORMAT_TAR)
        return throw_bad_call(
            "Cannot compress with Gzip compression, tar archives cannot compress individual files, use "
            "compress() to compress the whole archive");
    return compress_entries(archive, (Compression)compression, value_null());
}

Value php_Phar_decompressFiles(Object *self)
{
    Archive *archive = writable_archive_of(self, class_BadMethodCallException(),
                                           "Phar is readonly, cannot change compression");
    if (!archive)
        return value_thrown();
    return archive->format == FORMAT_TAR ? value_bool(true)
                                         : compress_entries(archive, COMPRESSION_NONE, value_bool(true));
}

typedef struct Form {
    Format format;
    Compression compression;
    bool is_data;
} Form;

/* Without the extensions that name a format, or else without its last. */
static Span path_stem(Span path)
{
    static const char *const known[] = {".phar.tar.bz2", ".phar.tar.gz", ".phar.php", ".phar.bz2",
                                        ".phar.zip",     ".phar.tar",    ".phar.gz",  ".tar.bz2",
                                        ".tar.gz",       ".phar",        ".tar",      ".zip"};
    Span name = path_basename(path);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        size_t length = strlen(known[i]);
        if (name.length > length && span_equal(span_from(name, name.length - length), span_of(known[i])))
            return (Span){path.data, path.length - length};
    }
    const char *dot = memrchr(name.data, '.', name.length);
    return dot ? (Span){path.data, (size_t)(dot - path.data)} : path;
}

static String *converted_path(const Archive *archive, Form form, const String *extension)
{
    Span stem = path_stem(string_span(archive->path));
    if (extension)
        return string_concat_spans(stem, extension->data[0] == '.' ? SPAN("") : SPAN("."),
                                   string_span(extension));
    return string_printf("%.*s%s%s%s", SPAN_ARGS(stem), form.is_data ? "" : ".phar",
                         form.format == FORMAT_TAR   ? ".tar"
                         : form.format == FORMAT_ZIP ? ".zip"
                                                     : "",
                         form.compression == COMPRESSION_GZ ? ".gz"
                         : form.compression                 ? ".bz2"
                                                            : "");
}

static bool check_target(const Archive *source, const String *path, Form form, const String *extension)
{
    const Archive *open = archive_with_path(string_span(path));
    const char *kind = form.is_data ? "data phar" : "phar";
    if (extension && (entry_name_fault(string_span(extension)) || strchr(extension->data, '/')))
        throw_bad_call("%s converted from \"%s\" has invalid extension %s", kind, source->path->data,
                       extension->data);
    else if (open && (open->users || open->is_modified))
        throw_bad_call("Unable to add newly converted phar \"%s\" to the list of phars, a phar with that "
                       "name already exists",
                       path->data);
    else if (path_is_permitted_quietly(path->data) && access(path->data, F_OK) == 0)
        throw_bad_call("phar \"%s\" exists and must be unlinked prior to conversion", path->data);
    else if (!(form.is_data ? name_is_data(string_span(path)) : name_is_executable(string_span(path))))
        throw_bad_call("%s \"%s\" has invalid extension %s", kind, path->data,
                       extension ? extension->data : "");
    return !exception_pending();
}

/* Only tar has links, and only the others compress single entries. */
static Problem copy_entries(Archive *copy, const Archive *source)
{
    array_each(item, source->entries) {
        String *name = entry_key(item).string;
        const Entry *original =
            copy->format == FORMAT_TAR ? entry_of(*item.slot) : archive_find_target(source, name);
        Entry *entry = original ? archive_add(copy, name, original->is_directory) : NULL;
        if (entry && !entry_copy(copy, entry, original))
            return string_printf("Cannot convert phar archive \"%s\", unable to copy entry \"%s\" contents",
                                 source->path->data, name->data);
        if (entry && copy->format == FORMAT_TAR)
            entry->compression = COMPRESSION_NONE;
    }
    return NULL;
}

static Value convert(const Archive *source, Form form, const String *extension)
{
    String *path = converted_path(source, form, extension);
    Value result = value_thrown();
    if (check_target(source, path, form, extension)) {
        Archive *copy = archive_create(path, form.format, form.is_data);
        copy->compression = form.compression;
        copy->metadata = source->metadata ? string_retain(source->metadata) : NULL;
        copy->stub = source->stub && !form.is_data ? string_retain(source->stub) : NULL;
        if (copy->stub && form.format == FORMAT_PHAR)
            string_release_nullable(archive_set_stub(copy, string_span(source->stub)));
        Problem problem = copy_entries(copy, source);
        problem = problem ? problem : archive_save(copy);
        if (problem && !copy->users)
            archive_close(copy);
        result = problem ? unless_problem(problem, class_BadMethodCallException(), value_null())
                         : construct_value(form.is_data ? class_PharData() : class_Phar(),
                                           &(Value){.string = path, .type = TYPE_STRING}, 1);
    }
    string_release(path);
    return result;
}

static Value recompress(Object *self, int64_t compression, String *extension, const char *verb)
{
    const Archive *archive = archive_of(self);
    if (!archive)
        return value_thrown();
    if (archive_is_read_only(archive))
        return throw_unexpected("Cannot %s phar archive, phar is read-only", verb);
    if (archive->format == FORMAT_ZIP)
        return throw_unexpected("Cannot %s zip-based archives with whole-archive compression", verb);
    if (compression && !is_compression(compression))
        return throw_bad_call("Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2");
    return convert(archive, (Form){archive->format, (Compression)compression, archive->is_data}, extension);
}

Value php_Phar_compress(Object *self, int64_t compression, String *extension)
{
    return recompress(self, compression, extension, "compress");
}

Value php_Phar_decompress(Object *self, String *extension)
{
    return recompress(self, COMPRESSION_NONE, extension, "decompress");
}

static Value change_format(Object *self, Value given_format, Value given_compression, String *extension,
                           bool is_data)
{
    const Archive *archive = archive_of(self);
    if (!archive)
        return value_thrown();
    if (!is_data && archive_is_read_only(NULL))
        return throw_unexpected("Cannot write out executable phar archive, phar is read-only");
    int64_t format = int_or(given_format, 0) ? given_format.integer : archive->format;
    int64_t compression =
        int_or(given_compression, format == FORMAT_ZIP ? COMPRESSION_NONE : archive->compression);
    if (format == FORMAT_PHAR && is_data)
        return throw_error(int_or(given_format, 0) ? class_BadMethodCallException()
                                                   : class_UnexpectedValueException(),
                           "Cannot write out data phar archive, use Phar::TAR or Phar::ZIP");
    if (format < FORMAT_PHAR || format > FORMAT_ZIP)
        return throw_bad_call("Unknown file format specified, please pass one of %s",
                              is_data ? "Phar::TAR or Phar::ZIP" : "Phar::PHAR, Phar::TAR or Phar::ZIP");
    if (compression && !is_compression(compression))
        return throw_bad_call("Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2");
    if (compression && format == FORMAT_ZIP)
        return throw_bad_call(
            "Cannot compress entire archive with %s, zip archives do not support whole-archive compression",
            compression == COMPRESSION_GZ ? "gzip" : "bz2");
    return convert(archive, (Form){(Format)format, (Compression)compression, is_data}, extension);
}

Value php_Phar_convertToExecutable(Object *self, Value format, Value compression, String *extension)
{
    return change_format(self, format, compression, extension, false);
}

Value php_Phar_convertToData(Object *self, Value format, Value compression, String *extension)
{
    return change_format(self, format, compression, extension, true);
}
