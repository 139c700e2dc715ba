/* Phar and PharData: opening, and what concerns an archive as a whole. */
#include "ext/phar/archive/formats.h"
#include "ext/phar/classes/support.h"
#include "ext/spl/files/directory.stub.h"
#include "ext/spl/files/file_info.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/environment.h"
#include "vm/value/convert.h"

#include <unistd.h>

static Problem unrecognised(const String *path)
{
    if (strstr(path->data, "://") && !is_phar_url(path))
        return string_printf("Cannot create a phar archive from a URL like %s. Phar objects can only be "
                             "created from local files",
                             path->data);
    return string_printf("Cannot create phar '%s', file extension (or combination) not recognised or the "
                         "directory does not exist",
                         path->data);
}

static Problem create(Location *location, const String *path, bool is_data, int64_t format)
{
    Span name = string_span(path);
    String *folder = string_new(path_dirname(name));
    struct stat status;
    bool has_folder =
        !strstr(path->data, "://") && path_stat(folder, STAT_QUIETLY, &status) && S_ISDIR(status.st_mode);
    string_release(folder);
    bool is_folder =
        has_folder && path_stat((String *)path, STAT_QUIETLY, &status) && S_ISDIR(status.st_mode);
    if (!has_folder || is_folder || !(is_data ? name_is_data(name) : name_is_executable(name)))
        return unrecognised(path);
    if (!is_data && archive_is_read_only(NULL))
        return string_printf("creating archive \"%s\" disabled by the php.ini setting phar.readonly",
                             path->data);
    Format chosen = is_data && format == FORMAT_ZIP
                        ? FORMAT_ZIP
                        : format_of_name(name, is_data ? FORMAT_TAR : FORMAT_PHAR);
    *location = (Location){archive_create(path, chosen, is_data), string_empty()};
    location->archive->users++;
    return NULL;
}

static Problem check_kind(const Archive *archive, const String *path, bool is_data)
{
    if (archive->is_data == is_data)
        return NULL;
    return archive->is_data || !archive->is_pinned
               ? unrecognised(path)
               : LITERAL("PharData class can only be used for non-executable tar and zip archives");
}

/* With no Problem, the location must be released. */
static Problem open_or_create(Location *location, String *path, String *alias, bool is_data, int64_t format)
{
    Problem problem;
    Span rest = span_from(string_span(path), is_phar_url(path) ? strlen(PHAR_SCHEME) : 0);
    if (!location_split(location, rest, &problem)) {
        String *file = string_new(rest);
        problem = problem ? problem : create(location, file, is_data, format);
        string_release(file);
        if (problem)
            return problem;
    }
    Archive *archive = location->archive;
    if (!(problem = check_kind(archive, path, is_data)) && !is_data)
        problem = archive_use_alias(archive, alias);
    if (!problem && !archive_folder(archive, location->name))
        problem = string_printf(
            "RecursiveDirectoryIterator::__construct(%s): Failed to open directory: operation failed",
            path->data);
    archive->stores_alias |= archive->alias && !archive->status.st_ino;
    if (problem)
        location_release(location);
    return problem;
}

static Value construct(Object *self, String *path, int64_t flags, String *alias, bool is_data, int64_t format)
{
    FileInfo *info = file_info_of(self);
    if (info->handle)
        return throw_bad_call("Cannot call constructor twice");
    Location location;
    Problem problem = open_or_create(&location, path, alias, is_data, format);
    if (problem)
        return unless_problem(problem, class_UnexpectedValueException(), value_null());
    Stream *stream = archive_open_directory(location.archive, location.name);
    String *url = archive_url(location.archive, location.name);
    stream->uri = url;
    info->handle = stream->resource;
    info->flags = flags;
    info->info_class = class_PharFileInfo();
    string_put(&info->directory, string_slice(url, 0, url->length - !location.name->length));
    string_put(&info->entry, string_empty());
    location_release(&location);
    return php_DirectoryIterator_rewind(self);
}

Value php_Phar___construct(Object *self, String *filename, int64_t flags, String *alias)
{
    return construct(self, filename, flags, alias, false, 0);
}

Value php_PharData___construct(Object *self, String *filename, int64_t flags, String *alias, int64_t format)
{
    return construct(self, filename, flags, alias, true, format);
}

/* The object's stream lets go of the archive, so there is nothing left for this to do. */
Value php_Phar___destruct(Object *self)
{
    return value_null();
}

Value php_Phar_count(Object *self, int64_t mode)
{
    const Archive *archive = archive_of(self);
    int64_t count = 0;
    array_each(item, archive ? archive->entries : array_empty())
        count += !entry_name_is_magic(string_span(entry_key(item).string));
    return value_int(count);
}

Value php_Phar_getAlias(Object *self)
{
    const Archive *archive = archive_of(self);
    return archive && archive->alias ? value_string(string_retain(archive->alias)) : value_null();
}

Value php_Phar_getPath(Object *self)
{
    const Archive *archive = archive_of(self);
    return archive ? value_string(string_retain(archive->path)) : value_thrown();
}

Value php_Phar_getModified(Object *self)
{
    const Archive *archive = archive_of(self);
    return value_bool(archive && archive->is_modified);
}

Value php_Phar_getVersion(Object *self)
{
    const Archive *archive = archive_of(self);
    unsigned version = archive ? archive->version : 0;
    return value_string(string_printf("%u.%u.%u", version >> 12, version >> 8 & 15, version >> 4 & 15));
}

Value php_Phar_isCompressed(Object *self)
{
    const Archive *archive = archive_of(self);
    return archive && archive->compression ? value_int(archive->compression) : value_bool(false);
}

Value php_Phar_isFileFormat(Object *self, int64_t format)
{
    const Archive *archive = archive_of(self);
    if (archive && (format < FORMAT_PHAR || format > FORMAT_ZIP))
        return throw_error(class_PharException(), "Unknown file format specified");
    return value_bool(archive && archive->format == format);
}

Value php_Phar_isWritable(Object *self)
{
    const Archive *archive = archive_of(self);
    struct stat status;
    return value_bool(
        archive && !archive_is_read_only(archive) &&
        (stat(archive->path->data, &status) == 0 ? status.st_mode & 0222 : !archive->status.st_ino));
}

Value php_Phar_isBuffering(Object *self)
{
    const Archive *archive = archive_of(self);
    return value_bool(archive && archive->is_buffering);
}

Value php_Phar_startBuffering(Object *self)
{
    Archive *archive = archive_of(self);
    if (archive)
        archive->is_buffering = true;
    return value_null();
}

Value php_Phar_stopBuffering(Object *self)
{
    Archive *archive = writable_archive_of(self, class_UnexpectedValueException(), ARCHIVE_IS_READ_ONLY);
    if (!archive)
        return value_thrown();
    archive->is_buffering = false;
    return save_and_give(archive, value_null());
}

/* For what only an executable archive has. NULL after a throw. */
static Archive *executable_of(Object *self, const char *refusal, const char *feature)
{
    Archive *archive = writable_archive_of(self, class_UnexpectedValueException(), refusal);
    if (!archive || !archive->is_data)
        return archive;
    throw_unexpected("A Phar %s cannot be set in a plain %s archive", feature,
                     archive->format == FORMAT_TAR ? "tar" : "zip");
    return NULL;
}

Value php_Phar_setAlias(Object *self, String *alias)
{
    Archive *archive = executable_of(self, ARCHIVE_IS_READ_ONLY, "alias");
    if (!archive)
        return value_thrown();
    Archive *other = archive_with_alias(string_span(alias));
    if (other && other != archive && (other->users || other->is_modified))
        return throw_error(
            class_PharException(),
            "alias \"%s\" is already used for archive \"%s\" and cannot be used for other archives",
            alias->data, other->path->data);
    if (!alias_is_valid(string_span(alias)))
        return throw_unexpected("Invalid alias \"%s\" specified for phar \"%s\"", alias->data,
                                archive->path->data);
    if (other && other != archive)
        archive_close(other);
    text_replace(&archive->alias, alias->length ? string_retain(alias) : NULL);
    archive->stores_alias = alias->length;
    return save_and_give(archive, value_bool(true));
}

Value php_Phar_getStub(Object *self)
{
    const Archive *archive = archive_of(self);
    return value_string(archive && archive->stub ? string_retain(archive->stub) : string_empty());
}

/* NULL after a throw. */
static String *read_stub_argument(Value stub, Value length)
{
    if (stub.type != TYPE_RESOURCE) {
        if (length.type != TYPE_UNDEF)
            throw_argument_count_error("%s() expects exactly 1 argument, 2 given", running_function_name());
        return exception_pending() ? NULL : string_argument(stub, 1);
    }
    raise_deprecated("Calling %s(resource $stub, int $length) is deprecated", running_function_name());
    if (!exception_pending() && stub.resource->kind != &stream_kind)
        throw_unexpected("Cannot change stub, unable to read from input stream");
    int64_t limit = int_or(length, -1);
    return exception_pending() ? NULL
                               : stream_read_all(stub.resource->data, limit > 0 ? (size_t)limit : SIZE_MAX);
}

Value php_Phar_setStub(Object *self, Value stub, Value length)
{
    static const char refusal[] = "Cannot change stub, phar is read-only";
    String *code = executable_of(self, refusal, "stub") ? read_stub_argument(stub, length) : NULL;
    Archive *archive = code ? archive_of(self) : NULL;
    Problem problem = archive ? archive_set_stub(archive, string_span(code)) : NULL;
    string_release_nullable(code);
    if (!archive)
        return value_thrown();
    return unless_problem(problem ? problem : archive_save(archive), class_PharException(), value_bool(true));
}

Value php_Phar_setDefaultStub(Object *self, String *index, String *web_index)
{
    Archive *archive = executable_of(self, "Cannot change stub: phar.readonly=1", "stub");
    if (!archive)
        return value_thrown();
    if ((index || web_index) && archive->format != FORMAT_PHAR)
        return throw_argument_value_error(index ? 1 : 2,
                                          "must be null for a tar- or zip-based phar stub, string given");
    String *stub = archive->format == FORMAT_PHAR
                       ? checked_default_stub(index, web_index, class_UnexpectedValueException())
                       : NULL;
    if (exception_pending())
        return value_thrown();
    text_replace(&archive->stub, stub);
    return save_and_give(archive, value_bool(true));
}

Value php_Phar_getSignature(Object *self)
{
    const Archive *archive = archive_of(self);
    if (!archive || !archive->signature)
        return value_bool(false);
    StringBuilder digits = {0};
    for (size_t i = 0; i < archive->signature->length; i++)
        builder_printf(&digits, "%02X", (uint8_t)archive->signature->data[i]);
    Array *result = array_empty();
    array_set_field(&result, "hash", value_string(builder_finish(&digits)));
    array_set_field(&result, "hash_type", value_from_chars(signature_name(archive->signature_kind)));
    return value_array(result);
}

Value php_Phar_setSignatureAlgorithm(Object *self, int64_t algorithm, String *private_key)
{
    Archive *archive = writable_archive_of(self, class_UnexpectedValueException(),
                                           "Cannot set signature algorithm, phar is read-only");
    if (!archive)
        return value_thrown();
    if (!signature_name(algorithm))
        return throw_unexpected("Unknown signature algorithm specified");
    archive->signature_kind = (SignatureKind)algorithm;
    text_replace(&archive->private_key, private_key ? string_retain(private_key) : NULL);
    return save_and_give(archive, value_null());
}

Value php_Phar_hasMetadata(Object *self)
{
    const Archive *archive = archive_of(self);
    return value_bool(archive && archive->metadata);
}

Value php_Phar_getMetadata(Object *self, Array *options)
{
    const Archive *archive = archive_of(self);
    return archive ? metadata_read(archive->metadata, options) : value_thrown();
}

/* Takes the text, which may be NULL. */
static Value replace_metadata(Object *self, String *text, Value result)
{
    Archive *archive = exception_pending() ? NULL
                                           : writable_archive_of(self, class_BadMethodCallException(),
                                                                 SETTING_FORBIDS_WRITING);
    if (!archive || (!text && !archive->metadata)) {
        string_release_nullable(text);
        return result;
    }
    text_replace(&archive->metadata, text);
    return save_and_give(archive, result);
}

Value php_Phar_setMetadata(Object *self, Value metadata)
{
    return replace_metadata(self, metadata_write(metadata), value_null());
}

Value php_Phar_delMetadata(Object *self)
{
    return replace_metadata(self, NULL, value_bool(true));
}
