#include "ext/phar/location.h"

#include "ext/phar/wrapper.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"

typedef struct Surroundings {
    String *directory; /* within the archives; NULL until code is loaded from one */
    bool intercepts;
} Surroundings;

static RequestState surroundings_state = {.size = sizeof(Surroundings)};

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

void location_note_inclusion(const Location *location)
{
    Surroundings *here = request_state(&surroundings_state);
    location->archive->is_pinned = true;
    if (!here->directory && location->name->length)
        here->directory = path_confine(path_dirname(string_span(location->name)));
}

void intercept_file_functions(void)
{
    ((Surroundings *)request_state(&surroundings_state))->intercepts = true;
}

static String *find_beside_running_code(const Surroundings *here, const String *path, bool takes_directory)
{
    Location running;
    if (path->data[0] == '/' || !path->length || strstr(path->data, "://") ||
        !location_of_running_code(&running))
        return NULL;
    String *joined = string_concat_spans(text_or_empty(here->directory), SPAN("/"), string_span(path));
    String *name = path_confine(string_span(joined));
    String *mounted = archive_mounted_path(running.archive, name);
    bool exists = archive_folder(running.archive, name) ? takes_directory
                                                        : mounted || archive_find(running.archive, name);
    String *url = exists ? archive_url(running.archive, name) : NULL;
    string_release_nullable(mounted);
    string_release(name);
    string_release(joined);
    location_release(&running);
    return url;
}

String *phar_intercept(const String *path)
{
    const Surroundings *here = request_state_if_started(&surroundings_state);
    return here && here->intercepts ? find_beside_running_code(here, path, true) : NULL;
}

String *phar_find_include(const String *path)
{
    const Surroundings *here = request_state_if_started(&surroundings_state);
    return here ? find_beside_running_code(here, path, false) : NULL;
}

String *phar_identify(const String *url, struct stat *status)
{
    Location location;
    if (!location_find(&location, url, NULL))
        return NULL;
    const Archive *archive = location.archive;
    const Entry *entry = archive->is_modified ? NULL : archive_find(archive, location.name);
    String *identity = entry ? archive_url(archive, location.name) : NULL;
    if (entry)
        location_note_inclusion(&location);
    *status = archive->status;
    location_release(&location);
    return identity;
}

static bool looks_packed(const String *contents)
{
    enum { TAR_MAGIC_OFFSET = 257 };
    return strncmp(contents->data, "\x1F\x8B", 2) == 0 || strncmp(contents->data, "BZh", 3) == 0 ||
           strncmp(contents->data, "PK\3\4", 4) == 0 ||
           (contents->length > TAR_MAGIC_OFFSET &&
            strncmp(contents->data + TAR_MAGIC_OFFSET, "ustar", strlen("ustar")) == 0);
}

String *phar_unpack_stub(const String *path, const String *contents)
{
    if (!looks_packed(contents) || !strstr(path->data, ".phar"))
        return NULL;
    Archive *archive;
    string_release_nullable(archive_open(path, &archive));
    return archive && archive->stub ? string_retain(archive->stub) : NULL;
}
