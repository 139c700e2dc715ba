/* The contents of entries: as streams, as strings, as extracted files, and through zip://. */
#include "ext/standard/stream/plain.h"
#include "ext/standard/string/path.h"
#include "ext/zip/zip.h"
#include "ext/zip/zip.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/path_cache.h"

#include <stdio.h>

typedef struct OpenEntry {
    Object *archive;
    zip_file_t *file;
    zip_stat_t facts;
} OpenEntry;

static ssize_t read_entry(Stream *stream, char *bytes, size_t count)
{
    OpenEntry *entry = stream->data;
    bool is_usable = !zip_state(entry->archive)->is_closing;
    int64_t result = is_usable ? libzip.zip_fread(entry->file, bytes, count) : -1;
    stream->is_at_end = result < (int64_t)count;
    if (result < 0)
        builtin_warning("Zip stream error: %s", is_usable ? libzip.zip_file_strerror(entry->file)
                                                          : "Containing zip archive was closed");
    return result;
}

static int64_t seek_entry(Stream *stream, int64_t offset, int whence)
{
    OpenEntry *entry = stream->data;
    const ZipArchive *archive = zip_state(entry->archive);
    return archive->zip && !archive->is_closing && libzip.zip_fseek(entry->file, offset, whence) == 0
               ? libzip.zip_ftell(entry->file)
               : -1;
}

static bool stat_entry(Stream *stream, struct stat *status)
{
    const zip_stat_t *facts = &((OpenEntry *)stream->data)->facts;
    bool is_directory =
        stream->uri && stream->uri->length && stream->uri->data[stream->uri->length - 1] == '/';
    *status = (struct stat){.st_mode = is_directory ? S_IFDIR : S_IFREG,
                            .st_nlink = 1,
                            .st_size = (off_t)facts->size,
                            .st_blksize = -1,
                            .st_blocks = -1,
                            .st_atim = {facts->mtime},
                            .st_mtim = {facts->mtime},
                            .st_ctim = {facts->mtime}};
    return true;
}

static void close_entry(Stream *stream)
{
    OpenEntry *entry = stream->data;
    libzip.zip_fclose(entry->file);
    object_release(entry->archive);
    heap_free(entry, sizeof(OpenEntry));
}

/* NULL if libzip refuses. The stream keeps the object. */
static Stream *zip_open_entry(Object *self, int64_t index, int64_t flags)
{
    static const StreamOps ops = {"zip", .read = read_entry, .seek = seek_entry, .close = close_entry,
                                  .stat = stat_entry};
    zip_t *zip = exception_pending() ? NULL : zip_of(self);
    zip_stat_t facts;
    if (!zip || index < 0 || libzip.zip_stat_index(zip, (uint64_t)index, (zip_flags_t)flags, &facts) != 0)
        return NULL;
    OpenEntry *entry = heap_alloc(sizeof(OpenEntry));
    *entry = (OpenEntry){self, libzip.zip_fopen_index(zip, (uint64_t)index, (zip_flags_t)flags), facts};
    if (!entry->file) {
        heap_free(entry, sizeof(OpenEntry));
        return NULL;
    }
    object_retain(self);
    Stream *stream = stream_new(&ops, entry, "rb");
    stream->uri = string_from_chars(facts.name);
    stream->is_seekable = facts.comp_method == ZIP_CM_STORE && facts.encryption_method == ZIP_EM_NONE;
    stream->is_unbuffered = stream->reads_fully = true;
    return stream;
}

Value php_ZipArchive_getStreamIndex(Object *self, int64_t index, int64_t flags)
{
    return stream_to_value(zip_open_entry(self, index, flags));
}

Value php_ZipArchive_getStreamName(Object *self, String *name, int64_t flags)
{
    return php_ZipArchive_getStreamIndex(
        self, zip_of(self) && name->length ? zip_find(self, name, flags) : -1, flags);
}

Value php_ZipArchive_getStream(Object *self, String *name)
{
    return php_ZipArchive_getStreamName(self, name, 0);
}

Value php_ZipArchive_getFromIndex(Object *self, int64_t index, int64_t length, int64_t flags)
{
    zip_t *zip = exception_pending() ? NULL : zip_of(self);
    zip_stat_t facts;
    if (!zip || libzip.zip_stat_index(zip, (uint64_t)index, (zip_flags_t)flags, &facts) != 0)
        return value_bool(false);
    if (!facts.size)
        return value_string(string_empty());
    uint64_t size = flags & ZIP_FL_COMPRESSED ? facts.comp_size : facts.size;
    String *contents = string_alloc(length > 0 ? MIN((uint64_t)length, size) : size);
    zip_file_t *file = libzip.zip_fopen_index(zip, (uint64_t)index, (zip_flags_t)flags);
    if (!file) {
        string_release(contents);
        return value_bool(false);
    }
    int64_t count = libzip.zip_fread(file, contents->data, contents->length);
    libzip.zip_fclose(file);
    return value_string(string_shrink(contents, (size_t)MAX(count, 0)));
}

Value php_ZipArchive_getFromName(Object *self, String *name, int64_t length, int64_t flags)
{
    int64_t index = zip_find(self, name, flags);
    return index < 0 ? value_bool(false) : php_ZipArchive_getFromIndex(self, index, length, flags);
}

static bool write_entry(Object *self, int64_t index, String *path)
{
    Stream *source = zip_open_entry(self, index, 0);
    Stream *target = source ? stream_open(path, "wb", OPEN_REPORTS_ERRORS, NULL) : NULL;
    bool is_written = false;
    if (target) {
        /* Only a read past the end has the checksum compared. */
        String *rest = stream_copy(source, target, SIZE_MAX) >= 0 ? stream_read(source, 1) : NULL;
        struct timespec time = {((OpenEntry *)source->data)->facts.mtime};
        is_written = rest;
        string_release_nullable(rest);
        if (target->descriptor >= 0)
            futimens(target->descriptor, (struct timespec[]){time, time});
        stream_release(target);
    }
    if (source)
        stream_release(source);
    return is_written;
}

static bool ensure_folder(String *path)
{
    const StreamWrapper *wrapper = wrapper_for(path, true);
    struct stat status;
    if (wrapper == &plain_wrapper && ensure_directory(path))
        return true;
    if (wrapper != &plain_wrapper && path_stat(path, STAT_QUIETLY, &status))
        return true;
    return wrapper && wrapper->make_directory && wrapper->make_directory(wrapper, path, 0777, true, NULL);
}

/* The name loses any .., and a link becomes a plain file, so nothing lands outside the folder. */
static bool extract_entry(Object *self, int64_t index, const String *folder)
{
    const char *written = index < 0 || exception_pending()
                              ? NULL
                              : libzip.zip_get_name(zip_state(self)->zip, (uint64_t)index, 0);
    if (!written)
        return false;
    bool is_directory = *written && written[strlen(written) - 1] == '/';
    String *name = path_confine(span_of(written));
    String *path = string_concat_spans(string_span(folder), SPAN("/"), string_span(name));
    String *parent = is_directory ? string_retain(path) : string_new(path_dirname(string_span(path)));
    bool is_done = (is_directory || name->length) && ensure_folder(parent) &&
                   (is_directory || write_entry(self, index, path));
    string_release(parent);
    string_release(path);
    string_release(name);
    return is_done;
}

static bool extract_named(Object *self, Value name, const String *folder)
{
    return name.type != TYPE_STRING ||
           extract_entry(self, libzip.zip_name_locate(zip_state(self)->zip, name.string->data, 0), folder);
}

Value php_ZipArchive_extractTo(Object *self, String *folder, Value files)
{
    zip_t *zip = zip_of(self);
    if (!zip || !folder->length)
        return value_bool(false);
    zip_state(self)->users++;
    bool is_done = ensure_folder(folder) && extract_named(self, files, folder);
    if (files.type == TYPE_ARRAY) {
        is_done &= array_count(files.array) > 0;
        array_each(entry, files.array)
            is_done = is_done && extract_named(self, entry_value(entry), folder);
    }
    for (int64_t i = 0; files.type == TYPE_NULL && is_done && i < libzip.zip_get_num_entries(zip, 0); i++)
        is_done = extract_entry(self, i, folder);
    zip_state(self)->users--;
    path_cache_forget_status();
    return value_bool(is_done);
}

static void use_context_password(Object *archive, const Resource *context)
{
    const StreamContext *settings = context && context->kind ? context->data : NULL;
    const Value *options = settings ? array_find_span(settings->options, SPAN("zip")) : NULL;
    const Value *password =
        options && options->type == TYPE_ARRAY ? array_find_span(options->array, SPAN("password")) : NULL;
    if (password && value_deref(*password).type == TYPE_STRING)
        php_ZipArchive_setPassword(archive, value_deref(*password).string);
    else if (password)
        builtin_warning("Password must be a string");
}

/* zip://FILE#ENTRY */
static Stream *open_url(const StreamWrapper *self, Opening *opening)
{
    const char *start = opening->path->data + strlen("zip://");
    const char *mark = strchr(start, '#');
    if (!mark || mark == start || !mark[1] || opening->mode[0] != 'r')
        return NULL;
    String *path = string_new((Span){start, (size_t)(mark - start)});
    int error;
    Object *archive = zip_open_for_reading(path, &error);
    string_release(path);
    if (!archive)
        return NULL;
    use_context_password(archive, opening->context);
    zip_t *zip = zip_of(archive);
    Stream *stream = zip ? zip_open_entry(archive, libzip.zip_name_locate(zip, mark + 1, 0), 0) : NULL;
    object_release(archive);
    return stream;
}

const StreamWrapper zip_wrapper = {"zip wrapper", .open = open_url};
