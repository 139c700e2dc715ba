/* The streams of an archive's files and directories. An open file is a copy, which a flush puts back. */
#include "ext/phar/streams.h"
#include "ext/phar/archive/formats.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_FOR_A_COPY = 2 << 20, ARCHIVE_DEVICE = 0xC };

void describe_entry(const Archive *archive, const Entry *entry, struct stat *status)
{
    mode_t mode = entry ? entry->permissions | (entry->is_directory ? S_IFDIR : S_IFREG) : 0777 | S_IFDIR;
    struct timespec time = {entry ? entry->time : archive->status.st_mtime};
    *status = (struct stat){
        .st_dev = ARCHIVE_DEVICE,
        .st_ino = entry ? (ino_t)string_hash(archive->path) << 31 ^ string_hash(entry->name) : 0,
        .st_mode = archive_is_read_only(archive) ? mode & ~(mode_t)0222 : mode,
        .st_nlink = 1,
        .st_rdev = (dev_t)-1,
        .st_size = entry ? (off_t)entry->size : 0,
        .st_blksize = -1,
        .st_blocks = -1,
        .st_atim = time,
        .st_mtim = time,
        .st_ctim = time,
    };
}

Entry *archive_store_stream(Archive *archive, String *name, Stream *source)
{
    /* PHP code that runs in the middle could use the spool too, so such a stream is read beforehand. */
    bool runs_code = source->read_filters || (source->wrapper && source->wrapper != &plain_wrapper);
    Stream *copy = runs_code ? stream_open_memory("w+b", MEMORY_FOR_A_COPY) : NULL;
    bool is_read = !copy || (stream_copy(source, copy, SIZE_MAX) >= 0 && stream_seek(copy, 0, SEEK_SET));
    uint64_t start = archive->spool.length;
    for (bool goes_on = is_read; goes_on;) {
        String *piece = stream_read(copy ? copy : source, 8 * (size_t)STREAM_CHUNK_SIZE);
        is_read = piece;
        goes_on = piece && piece->length;
        spool_write(&archive->spool, text_or_empty(piece));
        string_release_nullable(piece);
    }
    if (copy)
        stream_release(copy);
    Entry *entry = is_read && !exception_pending() ? archive_add(archive, name, false) : NULL;
    if (entry)
        entry_take_spooled(archive, entry, start);
    return entry;
}

typedef struct OpenFile {
    Location location;
    Resource *copy;
    bool writes, is_changed;
    Compression compression; /* what it gets when it is put back */
} OpenFile;

/* NULL if PHP code has found it and closed it. */
static Stream *copy_of(const Stream *stream)
{
    const Resource *copy = ((OpenFile *)stream->data)->copy;
    return copy->kind == &stream_kind ? copy->data : NULL;
}

static ssize_t read_file(Stream *stream, char *bytes, size_t count)
{
    Stream *copy = copy_of(stream);
    struct stat status;
    String *piece = copy && stream_stat(copy, &status) ? stream_read(copy, count) : NULL;
    if (!piece)
        return -1;
    size_t length = piece->length;
    memcpy(bytes, piece->data, length);
    string_release(piece);
    stream->is_at_end = copy->position >= status.st_size;
    return (ssize_t)length;
}

static ssize_t write_file(Stream *stream, Span bytes)
{
    OpenFile *file = stream->data;
    file->is_changed |= file->writes;
    return file->writes && copy_of(stream) ? stream_write(copy_of(stream), bytes) : -1;
}

static int64_t seek_file(Stream *stream, int64_t offset, int whence)
{
    Stream *copy = copy_of(stream);
    struct stat status;
    if (!copy || !stream_stat(copy, &status) ||
        __builtin_add_overflow(offset, whence == SEEK_END ? status.st_size : 0, &offset))
        return -1;
    return offset >= 0 && offset <= status.st_size && stream_seek(copy, offset, SEEK_SET) ? offset : -1;
}

static bool flush_file(Stream *stream)
{
    OpenFile *file = stream->data;
    Stream *copy = copy_of(stream);
    if (!file->is_changed || !copy)
        return true;
    file->is_changed = false;
    int64_t position = copy->position;
    stream_seek(copy, 0, SEEK_SET);
    Entry *entry = archive_store_stream(file->location.archive, file->location.name, copy);
    stream_seek(copy, position, SEEK_SET);
    if (entry && file->location.archive->format != FORMAT_TAR)
        entry->compression = file->compression;
    stream->pin_count++;
    Problem problem = entry ? archive_save(file->location.archive) : NULL;
    if (problem)
        builtin_warning("%s", problem->data);
    stream->pin_count--;
    string_release_nullable(problem);
    return entry && !problem;
}

static bool stat_file(Stream *stream, struct stat *status)
{
    const Location *location = &((OpenFile *)stream->data)->location;
    struct stat of_copy;
    if (!copy_of(stream) || !stream_stat(copy_of(stream), &of_copy))
        return false;
    const Entry *entry = archive_find_target(location->archive, location->name);
    describe_entry(location->archive, entry ? entry : &(Entry){location->name, .permissions = 0666}, status);
    status->st_size = of_copy.st_size;
    return true;
}

static void close_file(Stream *stream)
{
    OpenFile *file = stream->data;
    flush_file(stream);
    Archive *archive = file->location.archive;
    count_stream(file->writes ? &archive->writers : &archive->readers, file->location.name, -1);
    location_release(&file->location);
    resource_release(file->copy);
    heap_free(file, sizeof(OpenFile));
}

static const StreamOps file_ops = {"phar stream",     .read = read_file,   .write = write_file,
                                   .seek = seek_file, .flush = flush_file, .close = close_file,
                                   .stat = stat_file};

Stream *archive_open_file(const Location *location, FileUse use, Problem *problem)
{
    Archive *archive = location->archive;
    Stream *copy = stream_open_memory("w+b", MEMORY_FOR_A_COPY);
    *problem = use.entry ? entry_read(archive, use.entry, sink_to_stream(copy)) : NULL;
    if (*problem) {
        stream_release(copy);
        return NULL;
    }
    stream_write(copy, text_or_empty(use.text));
    stream_seek(copy, 0, SEEK_SET);
    bool writes = use.mode[0] != 'r' || strchr(use.mode, '+');
    archive->users++;
    count_stream(writes ? &archive->writers : &archive->readers, location->name, 1);
    OpenFile *file = heap_alloc(sizeof(OpenFile));
    *file = (OpenFile){{archive, string_retain(location->name)},
                       copy->resource,
                       writes,
                       writes && !use.entry,
                       use.compression};
    Stream *stream = stream_new(&file_ops, file, use.mode);
    stream->reads_fully = true;
    return stream;
}

typedef struct OpenDirectory {
    Location location;
    Array *names; /* in order */
    uint32_t next;
} OpenDirectory;

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const Value *)left)->string->data, ((const Value *)right)->string->data);
}

static int64_t rewind_directory(Stream *stream, int64_t offset, int whence)
{
    OpenDirectory *directory = stream->data;
    const Array *folder = archive_folder(directory->location.archive, directory->location.name);
    Array *names = array_empty();
    array_each(item, folder ? folder : array_empty()) {
        if (directory->location.name->length || !string_is(entry_key(item).string, ".phar"))
            array_append(&names, value_string(string_retain(entry_key(item).string)));
    }
    if (array_count(names))
        qsort(array_list_values(names), array_count(names), sizeof(Value), compare_names);
    array_release(directory->names);
    directory->names = names;
    directory->next = 0;
    return 0;
}

static String *read_directory(Stream *stream)
{
    OpenDirectory *directory = stream->data;
    const Value *name = array_find_int(directory->names, directory->next);
    directory->next += name != NULL;
    stream->is_at_end = !name;
    return name ? string_retain(name->string) : NULL;
}

static void close_directory(Stream *stream)
{
    OpenDirectory *directory = stream->data;
    location_release(&directory->location);
    array_release(directory->names);
    heap_free(directory, sizeof(OpenDirectory));
}

static const StreamOps directory_ops = {"phar dir", .seek = rewind_directory, .close = close_directory,
                                        .read_entry = read_directory};

Stream *archive_open_directory(Archive *archive, String *name)
{
    OpenDirectory *directory = heap_alloc(sizeof(OpenDirectory));
    *directory = (OpenDirectory){{archive, string_retain(name)}, array_empty()};
    archive->users++;
    Stream *stream = stream_new(&directory_ops, directory, "r");
    rewind_directory(stream, 0, SEEK_SET);
    return stream;
}

Archive *archive_of_directory(const Stream *stream)
{
    return stream->ops == &directory_ops ? ((OpenDirectory *)stream->data)->location.archive : NULL;
}
