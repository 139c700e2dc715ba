/* Phar and PharData: adding, finding and removing single entries. */
#include "ext/phar/archive/formats.h"
#include "ext/phar/classes/support.h"
#include "ext/spl/files/file_info.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/environment.h"
#include "vm/value/convert.h"

/* The entry's name in an offset; NULL after a throw. */
static String *name_of_offset(Value offset)
{
    String *path = string_argument(offset, 1);
    if (path && string_has_nul(path))
        throw_nul_in_argument(1);
    String *name = exception_pending() ? NULL : path_confine(string_span(path));
    string_release_nullable(path);
    return name;
}

String *name_for_new_file(Archive *archive, const String *path)
{
    String *name = path_confine(string_span(path));
    const char *fault = entry_name_fault(string_span(name));
    if (entry_name_is_magic(string_span(name)))
        throw_bad_call("Cannot create any files in magic \".phar\" directory");
    else if (fault)
        throw_bad_call(
            "Entry %s does not exist and cannot be created: phar error: invalid path \"%s\" contains %s",
            path->data, path->data, fault);
    else if (archive_folder(archive, name))
        throw_bad_call(
            "Entry %s does not exist and cannot be created: phar error: path \"%s\" is a directory",
            path->data, name->data);
    else if (has_stream(archive->readers, name) || has_stream(archive->writers, name))
        throw_bad_call("Entry %s does not exist and cannot be created: phar error: file \"%s\" in phar "
                       "\"%s\" cannot be opened for writing, %s file pointers are open",
                       path->data, name->data, archive->path->data,
                       has_stream(archive->writers, name) ? "writable" : "readable");
    else
        return name;
    string_release(name);
    return NULL;
}

/* From the stream, or else the text. */
static Value add_file(Object *self, const String *path, Stream *source, const String *text)
{
    Archive *archive = writable_archive_of(self, class_BadMethodCallException(), SETTING_FORBIDS_WRITING);
    String *name = archive ? name_for_new_file(archive, path) : NULL;
    if (!name)
        return value_thrown();
    struct stat status;
    archive->users++;
    mode_t mode = source && stream_stat(source, &status) ? status.st_mode & 0777 : 0666 & ~request_umask();
    Entry *entry = source ? archive_store_stream(archive, name, source) : archive_add(archive, name, false);
    if (!source) {
        uint64_t start = archive->spool.length;
        spool_write(&archive->spool, string_span(text));
        entry_take_spooled(archive, entry, start);
    }
    archive->users--;
    string_release(name);
    if (!entry)
        return exception_pending() ? value_thrown()
                                   : throw_bad_call("Entry %s could not be written to", path->data);
    entry->permissions = mode;
    return save_and_give(archive, value_null());
}

Value php_Phar_addFromString(Object *self, String *local_name, String *contents)
{
    return add_file(self, local_name, NULL, contents);
}

Value php_Phar_addFile(Object *self, String *filename, String *local_name)
{
    if (!archive_of(self))
        return value_thrown();
    Stream *source = stream_open(filename, "rb", 0, NULL);
    if (!source)
        return exception_pending()
                   ? value_thrown()
                   : throw_error(class_RuntimeException(),
                                 "phar error: unable to open file \"%s\" to add to phar archive",
                                 filename->data);
    Value result = add_file(self, local_name ? local_name : filename, source, NULL);
    stream_release(source);
    return result;
}

/* False after a throw, unless the name is an ordinary one. `verb` is "get" or "set". */
static bool refuse_magic(const Archive *archive, const String *name, const char *verb)
{
    bool is_stub = string_is(name, MAGIC_STUB);
    if (is_stub || string_is(name, MAGIC_ALIAS))
        throw_bad_call("Cannot %s %s \"%s\" directly in phar \"%s\", use %s%s", verb,
                       is_stub ? "stub" : "alias", name->data, archive->path->data, verb,
                       is_stub ? "Stub" : "Alias");
    else if (entry_name_is_magic(string_span(name)))
        throw_bad_call("Cannot %s any files or directories in magic \".phar\" directory",
                       verb[0] == 'g' ? "directly get" : verb);
    return !exception_pending();
}

Value php_Phar_offsetSet(Object *self, Value offset, Value value)
{
    String *name = name_of_offset(offset);
    String *text = name && value.type != TYPE_RESOURCE ? string_argument(value, 2) : NULL;
    Archive *archive = exception_pending() ? NULL
                                           : writable_archive_of(self, class_BadMethodCallException(),
                                                                 SETTING_FORBIDS_WRITING);
    Stream *source = archive && !text ? resource_fetch(value.resource, &stream_kind) : NULL;
    if (source)
        source->pin_count++;
    if ((text || source) && archive && refuse_magic(archive, name, "set"))
        add_file(self, name, source, text);
    if (source)
        source->pin_count--;
    string_release_nullable(name);
    string_release_nullable(text);
    return value_null();
}

Value php_Phar_addEmptyDir(Object *self, String *directory)
{
    Archive *archive = writable_archive_of(self, class_BadMethodCallException(), SETTING_FORBIDS_WRITING);
    if (!archive)
        return value_thrown();
    String *name = path_confine(string_span(directory));
    const Entry *entry = archive_find(archive, name);
    const char *fault = entry_name_fault(string_span(name));
    if (entry_name_is_magic(string_span(name)))
        throw_bad_call("Cannot create a directory in magic \".phar\" directory");
    else if (fault)
        throw_bad_call(
            "Directory %s does not exist and cannot be created: phar error: invalid path \"%s\" contains %s",
            directory->data, directory->data, fault);
    else if (entry && !entry->is_directory)
        throw_bad_call("Directory %s does not exist and cannot be created: phar error: path \"%s\" exists "
                       "and is a not a directory",
                       directory->data, name->data);
    else
        archive_add(archive, name, true);
    string_release(name);
    return exception_pending() ? value_thrown() : save_and_give(archive, value_null());
}

static bool has_member(Archive *archive, const String *name)
{
    return name->length && (archive_find(archive, name) || archive_folder(archive, name) ||
                            array_find_name(archive->mounts, name));
}

Value php_Phar_offsetExists(Object *self, Value offset)
{
    String *name = name_of_offset(offset);
    Archive *archive = name ? archive_of(self) : NULL;
    bool exists = archive && has_member(archive, name) && !entry_name_is_magic(string_span(name));
    string_release_nullable(name);
    return value_bool(exists);
}

Value php_Phar_offsetGet(Object *self, Value offset)
{
    String *name = name_of_offset(offset);
    Archive *archive = name ? archive_of(self) : NULL;
    Value result = value_thrown();
    bool is_stub = archive && archive->format != FORMAT_PHAR && archive->stub && string_is(name, MAGIC_STUB);
    if (archive && (is_stub || has_member(archive, name)))
        refuse_magic(archive, name, "get");
    else if (archive)
        throw_bad_call("Entry %s does not exist", name->data);
    if (archive && !exception_pending()) {
        String *url = archive_url(archive, name);
        result = file_info_make(file_info_of(self), file_info_of(self)->info_class, url);
        string_release(url);
    }
    string_release_nullable(name);
    return result;
}

Value php_Phar_offsetUnset(Object *self, Value offset)
{
    String *name = name_of_offset(offset);
    Archive *archive =
        name ? writable_archive_of(self, class_BadMethodCallException(), SETTING_FORBIDS_WRITING) : NULL;
    bool exists = archive && archive_find(archive, name);
    if (exists)
        archive_remove(archive, name);
    string_release_nullable(name);
    return exists ? save_and_give(archive, value_null()) : value_null();
}

Value php_Phar_delete(Object *self, String *local_name)
{
    Archive *archive = writable_archive_of(self, class_UnexpectedValueException(), ARCHIVE_IS_READ_ONLY);
    if (!archive)
        return value_thrown();
    if (!archive_find(archive, local_name))
        return throw_bad_call("Entry %s does not exist and cannot be deleted", local_name->data);
    archive_remove(archive, local_name);
    return save_and_give(archive, value_bool(true));
}

static const char *obstacle_to_copy(const Archive *archive, const String *from, const String *to)
{
    if (entry_name_is_magic(string_span(from)))
        return "cannot copy Phar meta-file in";
    if (entry_name_is_magic(string_span(to)))
        return "cannot copy to Phar meta-file in";
    if (!archive_find(archive, from))
        return "file does not exist in";
    return archive_find(archive, to) ? "file must not already exist in phar" : NULL;
}

Value php_Phar_copy(Object *self, String *from, String *to)
{
    Archive *archive = archive_of(self);
    if (!archive)
        return value_thrown();
    if (archive_is_read_only(archive))
        return throw_unexpected("Cannot copy \"%s\" to \"%s\", phar is read-only", from->data, to->data);
    String *name = path_confine(string_span(to));
    const char *obstacle = obstacle_to_copy(archive, from, name),
               *fault = entry_name_fault(string_span(name));
    const Entry *source = archive_find(archive, from);
    if (obstacle)
        throw_unexpected("file \"%s\" cannot be copied to file \"%s\", %s %s", from->data, to->data, obstacle,
                         archive->path->data);
    else if (fault)
        throw_unexpected(
            "file \"%s\" contains invalid characters %s, cannot be copied from \"%s\" in phar %s", to->data,
            fault, from->data, archive->path->data);
    else
        entry_copy(archive, archive_add(archive, name, source->is_directory), source);
    string_release(name);
    return exception_pending() ? value_thrown() : save_and_give(archive, value_bool(true));
}
