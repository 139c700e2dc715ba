/* PharFileInfo, which finds its entry by its URL each time. */
#include "ext/phar/classes/support.h"
#include "ext/spl/files/file_info.h"

typedef struct Member {
    Archive *archive; /* NULL after a throw */
    Entry *entry;     /* NULL for a directory or a mounted file, which has none */
} Member;

static Member member_of(Object *self)
{
    const String *url = file_info_of(self)->pathname;
    Location location;
    if (!url || !location_find(&location, url, NULL)) {
        throw_bad_call("Cannot call method on an uninitialized PharFileInfo object");
        return (Member){0};
    }
    Member member = {location.archive, archive_find(location.archive, location.name)};
    location_release(&location);
    return member;
}

/* `action` completes "Phar entry is a temporary directory (...), cannot ". Gives no entry after a throw. */
static Member writable_member_of(Object *self, const char *action)
{
    Member member = member_of(self);
    if (member.archive && archive_is_read_only(member.archive))
        throw_bad_call(SETTING_FORBIDS_WRITING);
    else if (member.archive && !member.entry)
        throw_bad_call("Phar entry is a temporary directory (not an actual entry in the archive), cannot %s",
                       action);
    return exception_pending() ? (Member){0} : member;
}

Value php_PharFileInfo___construct(Object *self, String *filename)
{
    if (file_info_of(self)->pathname)
        return throw_bad_call("Cannot call constructor twice");
    Location location;
    Problem problem;
    if (!location_find(&location, filename, &problem)) {
        if (problem)
            throw_error(class_RuntimeException(), "Cannot open phar file '%s': %s", filename->data,
                        problem->data);
        else
            throw_error(class_RuntimeException(),
                        "'%s' is not a valid phar archive URL (must have at least phar://filename.phar)",
                        filename->data);
        string_release_nullable(problem);
        return value_thrown();
    }
    Archive *archive = location.archive;
    String *mounted = archive_mounted_path(archive, location.name);
    if (mounted || archive_find(archive, location.name) || archive_folder(archive, location.name))
        file_info_set_path(file_info_of(self), filename);
    else
        throw_error(class_RuntimeException(), "Cannot access phar file entry '/%s' in archive '%s'",
                    location.name->data, archive->path->data);
    string_release_nullable(mounted);
    location_release(&location);
    return value_null();
}

Value php_PharFileInfo_chmod(Object *self, int64_t permissions)
{
    Member member = member_of(self);
    if (!member.archive)
        return value_thrown();
    if (!member.entry)
        return throw_bad_call(
            "Phar entry \"%.*s\" is a temporary directory (not an actual entry in the archive), cannot chmod",
            SPAN_ARGS(path_basename(string_span(file_info_of(self)->pathname))));
    if (archive_is_read_only(member.archive))
        return throw_error(
            class_PharException(),
            "Cannot modify permissions for file \"%s\" in phar \"%s\", write operations are prohibited",
            member.entry->name->data, member.archive->path->data);
    member.entry->permissions = permissions & 0777;
    return save_and_give(member.archive, value_null());
}

static Value set_compression(Object *self, int64_t compression, bool compresses)
{
    Member member = member_of(self);
    if (!member.archive)
        return value_thrown();
    if (compresses && member.archive->format == FORMAT_TAR)
        return throw_bad_call(
            "Cannot compress with Gzip compression, not possible with tar-based phar archives");
    if (!member.entry || member.entry->is_directory)
        return throw_bad_call("Phar entry is a directory, cannot set compression");
    if (compresses && !is_compression(compression))
        return throw_bad_call("Unknown compression type specified");
    if (member.entry->compression == compression)
        return value_bool(true);
    if (archive_is_read_only(member.archive))
        return throw_bad_call("Phar is readonly, cannot %s",
                              compresses ? "change compression" : "decompress");
    member.entry->compression = (Compression)compression;
    return save_and_give(member.archive, value_bool(true));
}

Value php_PharFileInfo_compress(Object *self, int64_t compression)
{
    return set_compression(self, compression, true);
}

Value php_PharFileInfo_decompress(Object *self)
{
    return set_compression(self, COMPRESSION_NONE, false);
}

Value php_PharFileInfo_isCompressed(Object *self, Value compression)
{
    const Entry *entry = member_of(self).entry;
    if (!exception_pending() && compression.type == TYPE_INT && !is_compression(compression.integer))
        return throw_bad_call("Unknown compression type specified");
    return value_bool(entry && entry->compression & int_or(compression, COMPRESSION_GZ | COMPRESSION_BZ2));
}

Value php_PharFileInfo_getCompressedSize(Object *self)
{
    const Entry *entry = member_of(self).entry;
    return value_int(entry ? (int64_t)entry->stored.length : 0);
}

/* The flags other than those of permission and compression, of which the format defines none. */
Value php_PharFileInfo_getPharFlags(Object *self)
{
    return member_of(self).archive ? value_int(0) : value_thrown();
}

Value php_PharFileInfo_isCRCChecked(Object *self)
{
    const Entry *entry = member_of(self).entry;
    return value_bool(entry && entry->is_checked);
}

Value php_PharFileInfo_getCRC32(Object *self)
{
    Member member = member_of(self);
    if (!member.archive)
        return value_thrown();
    if (!member.entry || member.entry->is_directory)
        return throw_bad_call("Phar entry is a directory, does not have a CRC");
    Problem problem = member.entry->is_checked && member.entry->has_crc
                          ? NULL
                          : entry_read(member.archive, member.entry, (Sink){0});
    return unless_problem(problem, class_BadMethodCallException(), value_int(member.entry->crc));
}

Value php_PharFileInfo_getContent(Object *self)
{
    Member member = member_of(self);
    if (!member.archive)
        return value_thrown();
    Entry *entry = member.entry ? archive_find_target(member.archive, member.entry->name) : NULL;
    if (!entry || entry->is_directory) {
        const String *url = file_info_of(self)->pathname;
        const char *name = member.entry ? member.entry->name->data : path_basename(string_span(url)).data;
        return throw_bad_call("phar error: Cannot retrieve contents, \"%s\" in phar \"%s\" is a directory",
                              name, member.archive->path->data);
    }
    String *contents;
    Problem problem = entry_read_string(member.archive, entry, &contents);
    return unless_problem(problem, class_BadMethodCallException(), value_string(contents));
}

Value php_PharFileInfo_hasMetadata(Object *self)
{
    const Entry *entry = member_of(self).entry;
    return value_bool(entry && entry->metadata);
}

Value php_PharFileInfo_getMetadata(Object *self, Array *options)
{
    const Entry *entry = member_of(self).entry;
    return metadata_read(entry ? entry->metadata : NULL, options);
}

Value php_PharFileInfo_setMetadata(Object *self, Value metadata)
{
    String *text = metadata_write(metadata);
    Member member = text ? writable_member_of(self, "set metadata") : (Member){0};
    if (!member.entry) {
        string_release_nullable(text);
        return value_thrown();
    }
    text_replace(&member.entry->metadata, text);
    return save_and_give(member.archive, value_null());
}

Value php_PharFileInfo_delMetadata(Object *self)
{
    Member member = writable_member_of(self, "delete metadata");
    if (!member.entry || !member.entry->metadata)
        return value_bool(true);
    text_replace(&member.entry->metadata, NULL);
    return save_and_give(member.archive, value_bool(true));
}
