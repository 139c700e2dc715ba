/* The deprecated functions, on resources. */
#include "ext/zip/zip.h"
#include "ext/zip/zip.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

enum { DEFAULT_READ_LENGTH = 1024 };

/* A directory's place among its entries, or one entry. */
typedef struct Cursor {
    Object *archive;
    int64_t index;
    zip_file_t *file; /* of an entry */
} Cursor;

static void close_cursor(Resource *resource)
{
    Cursor *cursor = resource->data;
    if (cursor->file)
        libzip.zip_fclose(cursor->file);
    object_release(cursor->archive);
    heap_free(cursor, sizeof(Cursor));
}

static const ResourceKind directory_kind = {"Zip Directory", close_cursor},
                          entry_kind = {"Zip Entry", close_cursor};

static Value new_cursor(const ResourceKind *kind, Cursor cursor)
{
    return value_resource(resource_new(kind, memcpy(heap_alloc(sizeof(Cursor)), &cursor, sizeof(Cursor))));
}

Value php_zip_open(String *filename)
{
    int error;
    Object *archive = zip_open_for_reading(filename, &error);
    return archive ? new_cursor(&directory_kind, (Cursor){archive})
           : error ? value_int(error)
                   : value_bool(false);
}

Value php_zip_close(Resource *zip)
{
    if (resource_fetch(zip, &directory_kind))
        resource_close(zip);
    return value_null();
}

Value php_zip_read(Resource *zip)
{
    Cursor *directory = resource_fetch(zip, &directory_kind);
    zip_file_t *file =
        directory ? libzip.zip_fopen_index(zip_state(directory->archive)->zip, (uint64_t)directory->index, 0)
                  : NULL;
    return file ? new_cursor(&entry_kind,
                             (Cursor){object_retain(directory->archive), directory->index++, file})
                : value_bool(false);
}

Value php_zip_entry_open(Resource *zip, Resource *entry, String *mode)
{
    return value_bool(resource_fetch(entry, &entry_kind) && resource_fetch(zip, &directory_kind));
}

Value php_zip_entry_close(Resource *entry)
{
    if (resource_fetch(entry, &entry_kind))
        resource_close(entry);
    return value_bool(true);
}

Value php_zip_entry_read(Resource *handle, int64_t length)
{
    const Cursor *entry = resource_fetch(handle, &entry_kind);
    if (!entry)
        return value_thrown();
    String *bytes = string_alloc(length > 0 ? (size_t)length : DEFAULT_READ_LENGTH);
    int64_t count = libzip.zip_fread(entry->file, bytes->data, bytes->length);
    return value_string(string_shrink(bytes, (size_t)MAX(count, 0)));
}

static Value entry_fact(Resource *handle, Span name)
{
    const Cursor *entry = resource_fetch(handle, &entry_kind);
    Value facts = entry ? php_ZipArchive_statIndex(entry->archive, entry->index, 0) : value_thrown();
    Value fact = facts.type == TYPE_ARRAY ? value_retain(*array_find_span(facts.array, name)) : facts;
    value_release(facts);
    return fact;
}

Value php_zip_entry_name(Resource *entry)
{
    return entry_fact(entry, SPAN("name"));
}

Value php_zip_entry_compressedsize(Resource *entry)
{
    return entry_fact(entry, SPAN("comp_size"));
}

Value php_zip_entry_filesize(Resource *entry)
{
    return entry_fact(entry, SPAN("size"));
}

Value php_zip_entry_compressionmethod(Resource *entry)
{
    static const char *const names[] = {"stored",   "shrunk",    "reduced",  "reduced",
                                        "reduced",  "reduced",   "imploded", "tokenized",
                                        "deflated", "deflatedX", "implodedX"};
    int64_t method = int_or(entry_fact(entry, SPAN("comp_method")), -1);
    return (uint64_t)method < COUNT_OF(names) ? value_from_chars(names[method]) : value_bool(false);
}
