/* The wrapper phar://. */
#include "ext/phar/wrapper.h"

#include "ext/phar/archive/formats.h"
#include "ext/phar/streams.h"
#include "ext/standard/serialize/serialize.stub.h"
#include "vm/request/diagnostics.h"

static const char writing_is_disabled[] =
    "phar error: write operations disabled by the php.ini setting phar.readonly";

static Problem no_such_archive(const String *url)
{
    return string_printf("phar error: invalid url or non-existent phar \"%s\"", url->data);
}

/* With no Problem, the location must be released. */
static Problem find_for_writing(Location *location, const String *url)
{
    Problem problem;
    if (!location_find(location, url, &problem) &&
        (problem || archive_is_read_only(NULL) || !location_create(location, url))) {
        if (problem)
            return problem;
        return archive_is_read_only(NULL) ? string_from_chars(writing_is_disabled) : no_such_archive(url);
    }
    if (!archive_is_read_only(location->archive))
        return NULL;
    location_release(location);
    return string_from_chars(writing_is_disabled);
}

static Value phar_option(const Resource *context, const char *name)
{
    return array_get_field(context_options(context, "phar"), name);
}

static Problem find_conflict(const Location *location, bool writes)
{
    const Archive *archive = location->archive;
    bool has_writer = has_stream(archive->writers, location->name);
    if (!has_writer && !(writes && has_stream(archive->readers, location->name)))
        return NULL;
    return string_printf(
        "phar error: file \"%s\" in phar \"%s\" cannot be opened for %s, %s file pointers are open",
        location->name->data, archive->path->data, writes ? "writing" : "reading",
        has_writer ? "writable" : "readable");
}

/* What the context asks for, or else that of the entry which is being changed, if any. */
static Compression chosen_compression(const Resource *context, const Entry *old)
{
    Value wanted = phar_option(context, "compress");
    if (wanted.type == TYPE_INT && is_compression(wanted.integer))
        return (Compression)wanted.integer;
    return old ? old->compression : COMPRESSION_NONE;
}

static Stream *open_for_writing(const Location *location, Opening *opening)
{
    Archive *archive = location->archive;
    Value given = phar_option(opening->context, "metadata");
    Value metadata = given.type == TYPE_UNDEF ? value_null() : php_serialize(given);
    const char *fault = entry_name_fault(string_span(location->name));
    if (fault)
        opening->failure =
            string_printf("phar error: invalid path \"%s\" contains %s", location->name->data, fault);
    else if (archive_folder(archive, location->name))
        opening->failure = string_printf("phar error: path \"%s\" is a directory", location->name->data);
    else if (entry_name_is_magic(string_span(location->name)))
        opening->failure = LITERAL("phar error: cannot write to the magic \".phar\" directory");
    else
        opening->failure = find_conflict(location, true);
    Stream *stream = NULL;
    if (!opening->failure && !exception_pending()) {
        Entry *old = opening->mode[0] == 'w' ? NULL : archive_find_target(archive, location->name);
        Entry *entry = archive_add(archive, location->name, false);
        if (metadata.type == TYPE_STRING)
            text_replace(&entry->metadata, string_retain(metadata.string));
        FileUse use = {opening->mode, old, .compression = chosen_compression(opening->context, old)};
        stream = archive_open_file(location, use, &opening->failure);
    }
    value_release(metadata);
    return stream;
}

static Stream *open_for_reading(const Location *location, Opening *opening)
{
    Archive *archive = location->archive;
    const String *name = location->name;
    bool is_include = opening->options & OPEN_FOR_INCLUDE;
    String *mounted = archive_mounted_path(archive, name);
    FileUse use = {opening->mode, archive_find_target(archive, name)};
    if (!name->length ? is_include : archive->format != FORMAT_PHAR && string_is(name, MAGIC_STUB))
        use.text = archive->stub;
    Stream *stream = NULL;
    if (mounted)
        stream = request_check_stack() ? stream_open(mounted, opening->mode, 0, NULL) : NULL;
    else if (!name->length && !use.text)
        opening->failure =
            string_printf("phar error: file \"\" in phar \"%s\" must not be empty", archive->path->data);
    else if (use.entry && use.entry->is_directory)
        opening->failure = string_printf("phar error: path \"%s\" is a directory", name->data);
    else if ((use.entry || use.text) && !(opening->failure = find_conflict(location, false)))
        stream = archive_open_file(location, use, &opening->failure);
    if (!stream && !opening->failure)
        opening->failure =
            string_printf("phar error: \"%s\" is not a file in phar \"%s\"", name->data, archive->path->data);
    if (stream && is_include) {
        opening->opened_path = name->length ? archive_url(archive, name) : string_retain(archive->path);
        location_note_inclusion(location);
    }
    string_release_nullable(mounted);
    return stream;
}

static Stream *open_file(const StreamWrapper *self, Opening *opening)
{
    Location location;
    bool writes = opening->mode[0] != 'r' || strchr(opening->mode, '+');
    if (opening->mode[0] == 'a')
        opening->failure = LITERAL("phar error: open mode append not supported");
    else if (writes)
        opening->failure = find_for_writing(&location, opening->path);
    else if (!location_find(&location, opening->path, &opening->failure) && !opening->failure)
        opening->failure = no_such_archive(opening->path);
    if (opening->failure)
        return NULL;
    Stream *stream = writes ? open_for_writing(&location, opening) : open_for_reading(&location, opening);
    location_release(&location);
    return stream;
}

static Stream *open_directory(const StreamWrapper *self, Opening *opening)
{
    Location location;
    if (!location_find(&location, opening->path, &opening->failure)) {
        Problem cause = opening->failure ? opening->failure : no_such_archive(opening->path);
        opening->failure = string_append(cause, SPAN("\nphar url \""));
        opening->failure =
            string_append(string_append(opening->failure, string_span(opening->path)), SPAN("\" is unknown"));
        return NULL;
    }
    String *mounted = archive_mounted_path(location.archive, location.name);
    Stream *stream = NULL;
    if (mounted)
        stream = request_check_stack() ? stream_open_directory(mounted, NULL) : NULL;
    else if (archive_folder(location.archive, location.name))
        stream = archive_open_directory(location.archive, location.name);
    string_release_nullable(mounted);
    location_release(&location);
    return stream;
}

static bool stat_path(const StreamWrapper *self, String *url, StatOptions options, struct stat *status)
{
    Location location;
    if (!location_find(&location, url, NULL))
        return false;
    String *mounted = archive_mounted_path(location.archive, location.name);
    const Entry *entry = archive_find_target(location.archive, location.name);
    entry = entry ? entry : archive_find(location.archive, location.name);
    bool exists = entry || archive_folder(location.archive, location.name);
    if (mounted)
        exists = request_check_stack() && path_stat(mounted, options, status);
    else if (exists)
        describe_entry(location.archive, entry, status);
    string_release_nullable(mounted);
    location_release(&location);
    return exists;
}

/* Takes the problem. */
static bool report(Problem problem)
{
    if (problem)
        builtin_warning("%s", problem->data);
    string_release_nullable(problem);
    return !problem;
}

/* Saves the archive if the change gives no Problem. */
static bool change(const String *url, Problem (*apply)(const Location *location, const String *other),
                   const String *other)
{
    Location location;
    Problem problem = find_for_writing(&location, url);
    if (problem)
        return report(problem);
    problem = apply(&location, other ? other : url);
    problem = problem ? problem : archive_save(location.archive);
    location_release(&location);
    return report(problem);
}

static Problem remove_file(const Location *location, const String *url)
{
    Archive *archive = location->archive;
    const Entry *entry = archive_find(archive, location->name);
    if (!entry)
        return string_printf("unlink of \"%s\" failed, file does not exist", url->data);
    if (entry->is_directory)
        return string_printf("unlink of \"%s\" failed: phar error: path \"%s\" is a directory", url->data,
                             entry->name->data);
    if (has_stream(archive->readers, entry->name) || has_stream(archive->writers, entry->name))
        return string_printf("phar error: \"%s\" in phar \"%s\", has open file pointers, cannot unlink",
                             entry->name->data, archive->path->data);
    archive_remove(archive, location->name);
    return NULL;
}

static Problem add_directory(const Location *location, const String *url)
{
    Archive *archive = location->archive;
    const char *name = location->name->data, *path = archive->path->data;
    if (archive_folder(archive, location->name))
        return string_printf(
            "phar error: cannot create directory \"%s\" in phar \"%s\", directory already exists", name,
            path);
    if (archive_find(archive, location->name))
        return string_printf("phar error: cannot create directory \"%s\" in phar \"%s\", phar error: path "
                             "\"%s\" exists and is a not a directory",
                             name, path, name);
    const char *fault = entry_name_fault(string_span(location->name));
    if (fault)
        return string_printf("phar error: cannot create directory \"%s\" in phar \"%s\", phar error: invalid "
                             "path \"%s\" contains %s",
                             name, path, name, fault);
    if (entry_name_is_magic(string_span(location->name)))
        return string_printf("phar error: cannot create directory \"%s\" in phar \"%s\", phar error: cannot "
                             "directly access magic \".phar\" directory or files within it",
                             name, path);
    archive_add(archive, location->name, true);
    return NULL;
}

static Problem remove_empty_directory(const Location *location, const String *url)
{
    Archive *archive = location->archive;
    const Array *folder = archive_folder(archive, location->name);
    if (!folder || !location->name->length)
        return string_printf(
            "phar error: cannot remove directory \"%s\" in phar \"%s\", directory does not exist",
            location->name->data, archive->path->data);
    if (array_count(folder) || !archive_find(archive, location->name))
        return LITERAL("phar error: Directory not empty");
    archive_remove(archive, location->name);
    return NULL;
}

static Problem move_entries(const Location *from, const String *to_url)
{
    Archive *archive = from->archive;
    Location to;
    bool is_found = location_find(&to, to_url, NULL);
    const char *fault = !is_found || to.archive != archive        ? ", not within the same phar archive"
                        : !from->name->length || !to.name->length ? ": invalid url"
                        : !archive_find(archive, from->name) && !archive_folder(archive, from->name)
                            ? " from extracted phar archive, source does not exist"
                            : NULL;
    if (!fault && !string_equal(from->name, to.name))
        archive_move(archive, from->name, to.name);
    if (is_found)
        location_release(&to);
    if (!fault)
        return NULL;
    String *from_url = archive_url(archive, from->name);
    Problem problem =
        string_printf("phar error: cannot rename \"%s\" to \"%s\"%s", from_url->data, to_url->data, fault);
    string_release(from_url);
    return problem;
}

static bool unlink_file(const StreamWrapper *self, String *url, Resource *context)
{
    return change(url, remove_file, NULL);
}

static bool rename_path(const StreamWrapper *self, String *from, String *to, Resource *context)
{
    return change(from, move_entries, to);
}

static bool make_directory(const StreamWrapper *self, String *url, int64_t mode, bool is_recursive,
                           Resource *context)
{
    return change(url, add_directory, NULL);
}

static bool remove_directory(const StreamWrapper *self, String *url, Resource *context)
{
    return change(url, remove_empty_directory, NULL);
}

const StreamWrapper phar_wrapper = {"phar",
                                    .open = open_file,
                                    .open_directory = open_directory,
                                    .stat = stat_path,
                                    .unlink = unlink_file,
                                    .rename = rename_path,
                                    .make_directory = make_directory,
                                    .remove_directory = remove_directory};
