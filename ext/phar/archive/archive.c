/* The archives that a request has open. */
#include "ext/phar/archive/archive.h"

#include "ext/phar/archive/formats.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/string/path.h"
#include "vm/request/ini.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_IDLE_ARCHIVES = 16, CURRENT_VERSION = 0x1110 };

static bool accept_readonly(const IniValue *value);
static bool accept_require_hash(const IniValue *value);

INI_SETTING(ini_phar_readonly, .name = "phar.readonly", .default_text = "1", .extension = "Phar",
            .accept = accept_readonly);
INI_SETTING(ini_phar_require_hash, .name = "phar.require_hash", .default_text = "1", .extension = "Phar",
            .accept = accept_require_hash);

/* A script cannot lift a protection that the configuration has. */
static bool accept_readonly(const IniValue *value)
{
    return value->flag || !ini_parse_bool(span_of(ini_original(&ini_phar_readonly)));
}

static bool accept_require_hash(const IniValue *value)
{
    return value->flag || !ini_parse_bool(span_of(ini_original(&ini_phar_require_hash)));
}

bool archive_is_read_only(const Archive *archive)
{
    return ini_bool(&ini_phar_readonly) && !(archive && archive->is_data);
}

bool archive_requires_signature(void)
{
    return ini_bool(&ini_phar_require_hash);
}

static void close_files(Archive *archive)
{
    if (archive->file >= 0)
        close(archive->file);
    spool_clear(&archive->image);
    spool_clear(&archive->next_image);
    spool_clear(&archive->spool);
}

static void close_all_files(void *state)
{
    for (Archive *archive = *(Archive **)state; archive; archive = archive->next)
        close_files(archive);
}

static RequestState list_state = {.size = sizeof(Archive *), .finish = close_all_files};

/* Newest first. */
static Archive **open_archives(void)
{
    return request_state(&list_state);
}

Archive *archive_with_alias(Span alias)
{
    Archive *archive = *open_archives();
    while (archive && !(archive->alias && string_equal_span(archive->alias, alias)))
        archive = archive->next;
    return archive;
}

Archive *archive_with_path(Span path)
{
    Archive *archive = *open_archives();
    while (archive && !string_equal_span(archive->path, path))
        archive = archive->next;
    return archive;
}

void archive_close(Archive *archive)
{
    Archive **link = open_archives();
    while (*link != archive)
        link = &(*link)->next;
    *link = archive->next;
    close_files(archive);
    while (array_count(archive->entries))
        archive_remove(archive, array_key_at(archive->entries, array_last_position(archive->entries)).string);
    String *texts[] = {archive->path,     archive->alias,     archive->stub,
                       archive->metadata, archive->signature, archive->private_key};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        string_release_nullable(texts[i]);
    Array *tables[] = {archive->entries, archive->folders, archive->mounts, archive->readers,
                       archive->writers};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        array_release_nullable(tables[i]);
    heap_free(archive, sizeof(Archive));
}

static bool is_idle(const Archive *archive)
{
    return !archive->users && !archive->is_pinned && !archive->is_modified;
}

/* Each holds a descriptor. */
static void close_oldest_idle(void)
{
    size_t count = 0;
    Archive *oldest = NULL;
    for (Archive *archive = *open_archives(); archive; archive = archive->next) {
        count += is_idle(archive);
        oldest = is_idle(archive) ? archive : oldest;
    }
    if (count >= MOST_IDLE_ARCHIVES)
        archive_close(oldest);
}

/* Also of a file yet to be made. */
static String *canonical_path(const String *path)
{
    String *resolved = real_path(path->data);
    const char *slash = memrchr(path->data, '/', path->length);
    if (resolved)
        return resolved;
    String *folder = slash ? string_new((Span){path->data, (size_t)(slash - path->data) + 1}) : LITERAL(".");
    resolved = real_path(folder->data);
    string_release(folder);
    if (!resolved)
        return absolute_path(path->data);
    return string_append(resolved->length > 1 ? string_append(resolved, SPAN("/")) : resolved,
                         path_basename(string_span(path)));
}

/* Takes the path. */
static Archive *new_archive(String *path)
{
    close_oldest_idle();
    Archive *archive = heap_alloc(sizeof(Archive));
    *archive = (Archive){path,
                         .version = CURRENT_VERSION,
                         .entries = array_empty(),
                         .mounts = array_empty(),
                         .readers = array_empty(),
                         .writers = array_empty(),
                         .file = -1,
                         .image = {-1},
                         .next_image = {-1},
                         .spool = {-1},
                         .next = *open_archives()};
    return *open_archives() = archive;
}

Archive *archive_create(const String *path, Format format, bool is_data)
{
    String *canonical = canonical_path(path);
    Archive *archive = archive_with_path(string_span(canonical));
    if (archive && (archive->users || archive->is_modified)) {
        string_release(canonical);
        return archive;
    }
    if (archive)
        archive_close(archive);
    archive = new_archive(canonical);
    archive->format = format;
    archive->is_data = is_data;
    return archive;
}

static Problem read_image(Archive *archive)
{
    Range image = {archive->file, 0, (uint64_t)archive->status.st_size};
    char start[4] = "";
    range_read_into((Range){image.file, 0, sizeof(start)}, start);
    if (memcmp(start, "\x1F\x8B\x08", 3) == 0 || memcmp(start, "BZh", 3) == 0) {
        archive->compression = start[0] == 'B' ? COMPRESSION_BZ2 : COMPRESSION_GZ;
        if (!range_decompress(image, archive->compression, true, sink_to_spool(&archive->image)))
            return string_printf("unable to decompress %s phar archive \"%s\" to temporary file",
                                 start[0] == 'B' ? "bzipped" : "gzipped", archive->path->data);
        image = spool_range(&archive->image, 0);
        range_read_into((Range){image.file, 0, sizeof(start)}, start);
    }
    if (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "PK\5\6", 4) == 0)
        archive->format = FORMAT_ZIP;
    else
        archive->format = tar_format_recognizes(image, archive->path) ? FORMAT_TAR : FORMAT_PHAR;
    if (archive->format == FORMAT_PHAR)
        return phar_format_read(archive, image);
    return archive->format == FORMAT_TAR ? tar_format_read(archive, image) : zip_format_read(archive, image);
}

static Problem load(Archive *archive)
{
    archive->file = open(archive->path->data, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (archive->file < 0 || fstat(archive->file, &archive->status) != 0 || !S_ISREG(archive->status.st_mode))
        return string_printf("unable to open phar for reading \"%s\"", archive->path->data);
    archive->users++;
    Problem problem = read_image(archive);
    archive->users--;
    archive->is_modified = false;
    archive->is_data =
        archive->format != FORMAT_PHAR && !archive->stub && !name_is_executable(string_span(archive->path));
    String *alias = archive->alias;
    archive->alias = NULL;
    if (!problem)
        problem = archive_use_alias(archive, alias);
    archive->stores_alias = alias;
    string_release_nullable(alias);
    return problem;
}

static bool is_stale(const Archive *archive)
{
    struct stat now;
    const struct stat *then = &archive->status;
    return is_idle(archive) &&
           (stat(archive->path->data, &now) != 0 || now.st_ino != then->st_ino ||
            now.st_size != then->st_size || memcmp(&now.st_ctim, &then->st_ctim, sizeof(now.st_ctim)) != 0);
}

Problem archive_open(const String *path, Archive **result)
{
    *result = archive_with_path(string_span(path));
    if (*result && (!is_idle(*result) || (path_is_permitted_quietly(path->data) && !is_stale(*result))))
        return NULL;
    *result = NULL;
    if (!path_is_permitted(path->data))
        return string_printf("unable to open phar for reading \"%s\"", path->data);
    String *canonical = canonical_path(path);
    Archive *archive = archive_with_path(string_span(canonical));
    if (archive && !is_stale(archive)) {
        string_release(canonical);
        *result = archive;
        return NULL;
    }
    if (archive)
        archive_close(archive);
    Problem problem = load(archive = new_archive(canonical));
    if (problem && !archive->users)
        archive_close(archive);
    *result = problem ? NULL : archive;
    return problem;
}

Problem archive_use_alias(Archive *archive, String *alias)
{
    if (!alias || !alias->length || (archive->alias && string_equal(archive->alias, alias)))
        return NULL;
    if (archive->stores_alias)
        return string_printf(
            "cannot load phar \"%s\" with implicit alias \"%s\" under different alias \"%s\"",
            archive->path->data, archive->alias->data, alias->data);
    if (!alias_is_valid(string_span(alias)))
        return string_printf("Invalid alias \"%s\" specified for phar \"%s\"", alias->data,
                             archive->path->data);
    Archive *other = archive_with_alias(string_span(alias));
    if (other && (other->users || other->is_modified))
        return string_printf("Cannot open archive \"%s\", alias is already in use by existing archive",
                             archive->path->data);
    if (other)
        archive_close(other);
    text_replace(&archive->alias, string_retain(alias));
    return NULL;
}
