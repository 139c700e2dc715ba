/* Phar and PharData: extracting files. */
#include "ext/phar/classes/support.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"

#include <unistd.h>

/* Names have no .. and links become copies, so nothing lands outside the folder. */
typedef struct Extraction {
    Archive *archive;
    const String *folder;
    bool overwrites;
} Extraction;

static Problem write_contents(Archive *archive, const String *name, String *path)
{
    Opening opening = {path, "wb"};
    Stream *file = plain_wrapper.open(&plain_wrapper, &opening);
    if (!file)
        return string_printf("Cannot extract \"%s\", could not open for writing \"%s\"", name->data,
                             path->data);
    Entry *entry = archive_find_target(archive, name);
    mode_t mode = entry ? entry->permissions : 0666 & ~request_umask();
    Problem problem = entry ? entry_read(archive, entry, sink_to_stream(file)) : NULL;
    fchmod(file->descriptor, mode);
    stream_release(file);
    return problem;
}

static Problem extract_entry(const Extraction *job, const String *name)
{
    const Entry *entry = archive_find(job->archive, name);
    if (!entry || entry_name_is_magic(string_span(name)))
        return NULL;
    bool is_directory = entry->is_directory;
    String *path = string_concat_spans(string_span(job->folder), SPAN("/"), string_span(name));
    String *folder = is_directory ? string_retain(path) : string_new(path_dirname(string_span(path)));
    PathBuffer buffer;
    Problem problem = NULL;
    if (string_has_nul(path) || path->length >= PATH_MAX)
        problem = string_printf("Cannot extract \"%.50s...\", extracted filename is too long for filesystem",
                                name->data);
    else if (!path_is_permitted_quietly(plain_path(path)))
        problem =
            string_printf("Cannot extract \"%s\" to \"%s\", openbasedir/safe mode restrictions in effect",
                          name->data, path->data);
    else if (!job->overwrites && !is_directory && access(local_path(&buffer, path), F_OK) == 0)
        problem =
            string_printf("Cannot extract \"%s\" to \"%s\", path already exists", name->data, path->data);
    else if (!ensure_directory(folder))
        problem = string_printf("Cannot extract \"%s\", could not create directory \"%s\"", name->data,
                                folder->data);
    else if (!is_directory)
        problem = write_contents(job->archive, name, path);
    string_release(folder);
    string_release(path);
    return problem;
}

/* The entry of that name, or all below it; everything, for NULL. */
static void extract_matching(const Extraction *job, const String *wanted)
{
    String *start = path_confine(text_or_empty(wanted));
    Array *entries = array_retain(job->archive->entries);
    Problem problem = NULL;
    bool is_found = !wanted;
    const Entry *only = archive_find(job->archive, start);
    bool is_single = only && !only->is_directory;
    if (is_single)
        problem = extract_entry(job, start);
    array_each(item, is_single ? array_empty() : entries) {
        const String *name = entry_key(item).string;
        bool matches = !start->length || entry_name_is_within(string_span(name), string_span(start));
        is_found |= matches;
        if (matches && !problem && !exception_pending())
            problem = extract_entry(job, name);
    }
    if (problem)
        throw_error(class_PharException(), "Extraction from phar \"%s\" failed: %s", job->archive->path->data,
                    problem->data);
    else if (!is_found && !is_single)
        throw_error(class_PharException(),
                    "phar error: attempted to extract non-existent file or directory \"%s\" from phar \"%s\"",
                    wanted->data, job->archive->path->data);
    string_release_nullable(problem);
    array_release(entries);
    string_release(start);
}

static bool prepare_folder(String *folder)
{
    struct stat status;
    if (!folder->length)
        throw_error(class_InvalidArgumentException(),
                    "Invalid argument, extraction path must be non-zero length");
    else if (path_stat(folder, STAT_QUIETLY, &status) && !S_ISDIR(status.st_mode))
        throw_error(class_RuntimeException(),
                    "Unable to use path \"%s\" for extraction, it is a file, must be a directory",
                    folder->data);
    else if (wrapper_for(folder, false) != &plain_wrapper || !ensure_directory(folder))
        throw_error(class_RuntimeException(), "Unable to create path \"%s\" for extraction", folder->data);
    return !exception_pending();
}

Value php_Phar_extractTo(Object *self, String *directory, Value files, bool overwrite)
{
    Archive *archive = archive_of(self) && prepare_folder(directory) ? archive_of(self) : NULL;
    if (!archive)
        return value_thrown();
    Extraction job = {archive, directory, overwrite};
    archive->users++;
    if (files.type != TYPE_ARRAY)
        extract_matching(&job, files.type == TYPE_STRING ? files.string : NULL);
    array_each(item, files.type == TYPE_ARRAY ? files.array : array_empty()) {
        if (exception_pending())
            break;
        if (entry_value(item).type == TYPE_STRING)
            extract_matching(&job, entry_value(item).string);
        else
            throw_error(class_InvalidArgumentException(),
                        "Invalid argument, array of filenames to extract contains non-string value");
    }
    archive->users--;
    return value_bool(files.type != TYPE_ARRAY || array_count(files.array));
}
