/* Running code from an archive: what the loader asks, and relative paths in that code. */
#include "ext/phar/location.h"
#include "ext/phar/wrapper.h"
#include "vm/request/environment.h"

typedef struct Surroundings {
    String *directory; /* within the archives; NULL until code is loaded from one */
    bool intercepts;
} Surroundings;

static RequestState surroundings_state = {.size = sizeof(Surroundings)};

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
