#include "ext/phar/location.h"

#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"

bool is_phar_url(const String *path)
{
    return strncasecmp(path->data, PHAR_SCHEME, strlen(PHAR_SCHEME)) == 0;
}

static bool settle(Location *location, Archive *archive, Span rest)
{
    if (archive) {
        archive->users++;
        *location = (Location){archive, path_confine(rest)};
    }
    return archive;
}

/* Where the part that follows `length` bytes ends. */
static size_t next_boundary(Span path, size_t length)
{
    const char *slash = memchr(path.data + length + 1, '/', path.length - length - 1);
    return slash ? (size_t)(slash - path.data) : path.length;
}

/* Needs no system call. */
static Archive *find_in_use(Span path, size_t *length)
{
    *length = next_boundary(path, 0);
    Archive *archive = path.data[0] == '/' ? NULL : archive_with_alias((Span){path.data, *length});
    while (!archive && *length < path.length) {
        *length = next_boundary(path, *length);
        archive = archive_with_path((Span){path.data, *length});
        if (archive && !archive->is_pinned && !archive->users && !archive->is_modified)
            return NULL;
    }
    return archive;
}

/* The first part of the path that is not a directory must be the archive. */
static Archive *find_on_disk(Span path, size_t *length, Problem *problem)
{
    Archive *archive = NULL;
    bool is_directory = true;
    for (*length = 0; is_directory && *length < path.length;) {
        String *start = string_new((Span){path.data, *length = next_boundary(path, *length)});
        PathBuffer buffer;
        struct stat status;
        bool exists = stat(system_path(&buffer, start->data), &status) == 0;
        is_directory = exists && S_ISDIR(status.st_mode);
        Problem failure = is_directory ? NULL : archive_open(start, &archive);
        if (problem && exists)
            *problem = failure;
        else
            string_release_nullable(failure);
        string_release(start);
    }
    return archive;
}

bool location_split(Location *location, Span path, Problem *problem)
{
    if (problem)
        *problem = NULL;
    if (!path.length || span_has_nul(path))
        return false;
    size_t length;
    Archive *archive = find_in_use(path, &length);
    if (!archive)
        archive = find_on_disk(path, &length, problem);
    return settle(location, archive, span_from(path, length));
}

bool location_find(Location *location, const String *url, Problem *problem)
{
    return location_split(
        location, is_phar_url(url) ? span_from(string_span(url), strlen(PHAR_SCHEME)) : SPAN(""), problem);
}

bool location_create(Location *location, const String *url)
{
    Span path = span_from(string_span(url), strlen(PHAR_SCHEME));
    for (size_t length = 0; length < path.length;) {
        String *start = string_new((Span){path.data, length = next_boundary(path, length)});
        PathBuffer buffer;
        struct stat status;
        bool is_directory = stat(system_path(&buffer, start->data), &status) == 0 && S_ISDIR(status.st_mode);
        Archive *archive = !is_directory && name_is_executable(string_span(start))
                               ? archive_create(start, format_of_name(string_span(start), FORMAT_PHAR), false)
                               : NULL;
        string_release(start);
        if (!is_directory)
            return settle(location, archive, span_from(path, length));
    }
    return false;
}

bool location_of_running_code(Location *location)
{
    const String *file = running_location().file;
    return file && location_find(location, file, NULL);
}

void location_release(Location *location)
{
    location->archive->users--;
    string_release(location->name);
}

String *archive_url(const Archive *archive, const String *name)
{
    return string_append(string_concat_spans(SPAN(PHAR_SCHEME), string_span(archive->path), SPAN("/")),
                         string_span(name));
}
