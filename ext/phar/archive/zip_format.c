/*
 * zip files, without the 64-bit extensions. Comments hold the metadata. A signature covers the bytes of the
 * file's parts as they lie, which is why libzip does not serve here.
 */
#include "ext/hash/algorithm.h"
#include "ext/phar/archive/formats.h"

#include <time.h>

#define LOCAL_MARK "PK\3\4"
#define CENTRAL_MARK "PK\1\2"
#define END_MARK "PK\5\6"

enum { MARK_SIZE = 4, LOCAL_SIZE = 30, LOCAL_LENGTHS_OFFSET = 26, END_SIZE = 22 };
enum { METHOD_STORED = 0, METHOD_DEFLATED = 8, METHOD_BZIP2 = 12, VERSION_DEFLATE = 20, VERSION_BZIP2 = 46 };
enum { FLAG_ENCRYPTED = 1, FLAG_UTF8 = 0x800, MADE_ON_UNIX = 3, UNIX_TAG = 0x756E, UNIX_TAG_SIZE = 14 };

static int64_t time_from_dos(uint32_t stamp)
{
    struct tm fields = {.tm_sec = (int)(stamp & 31) * 2,
                        .tm_min = (int)(stamp >> 5 & 63),
                        .tm_hour = (int)(stamp >> 11 & 31),
                        .tm_mday = (int)(stamp >> 16 & 31),
                        .tm_mon = (int)(stamp >> 21 & 15) - 1,
                        .tm_year = (int)(stamp >> 25) + 80,
                        .tm_isdst = -1};
    return mktime(&fields);
}

static uint32_t time_to_dos(time_t time)
{
    struct tm at;
    if (!localtime_r(&time, &at) || at.tm_year < 80)
        at = (struct tm){.tm_year = 80, .tm_mday = 1};
    return (uint32_t)(at.tm_year - 80) << 25 | (uint32_t)((at.tm_mon + 1) << 21 | at.tm_mday << 16 |
                                                          at.tm_hour << 11 | at.tm_min << 5 | at.tm_sec / 2);
}

typedef struct CentralRecord {
    uint16_t made_by, flags, method;
    uint32_t stamp, crc, stored_size, size, attributes, offset;
    Span name, extra, comment;
} CentralRecord;

static bool read_central_record(FieldReader *fields, CentralRecord *record)
{
    bool is_marked = span_equal(field_bytes(fields, MARK_SIZE), SPAN(CENTRAL_MARK));
    record->made_by = field16(fields);
    field16(fields);
    record->flags = field16(fields);
    record->method = field16(fields);
    record->stamp = field32(fields);
    record->crc = field32(fields);
    record->stored_size = field32(fields);
    record->size = field32(fields);
    uint16_t name_length = field16(fields), extra_length = field16(fields), comment_length = field16(fields);
    field32(fields);
    record->attributes = field32(fields);
    record->offset = field32(fields);
    record->name = field_bytes(fields, name_length);
    record->extra = field_bytes(fields, extra_length);
    record->comment = field_bytes(fields, comment_length);
    return is_marked && !fields->is_short;
}

static uint32_t permissions_of(const CentralRecord *record, uint32_t otherwise)
{
    for (FieldReader extra = {record->extra}; extra.rest.length && !extra.is_short;) {
        uint16_t tag = field16(&extra);
        FieldReader fields = {field_bytes(&extra, field16(&extra))};
        field32(&fields);
        if (tag == UNIX_TAG)
            return field16(&fields) & 0777;
    }
    uint32_t mode = record->attributes >> 16 & 0777;
    return record->made_by >> 8 == MADE_ON_UNIX && mode ? mode : otherwise;
}

/* These give what is wrong, or NULL. */

static const char *read_entry(Archive *archive, int file, const CentralRecord *record)
{
    if (record->flags & FLAG_ENCRYPTED)
        return "Cannot process encrypted zip files";
    if (!record->name.length)
        return "Cannot process zips created from stdin (zero-length filename)";
    if (record->method != METHOD_STORED && record->method != METHOD_DEFLATED &&
        record->method != METHOD_BZIP2)
        return "unsupported compression method (unknown) used in this zip";
    if (record->size == UINT32_MAX || record->stored_size == UINT32_MAX)
        return "Cannot process ZIP64 entries";
    char local[LOCAL_SIZE];
    if (!range_read_into((Range){file, record->offset, LOCAL_SIZE}, local) ||
        memcmp(local, LOCAL_MARK, MARK_SIZE) != 0)
        return "corrupted local header";
    FieldReader lengths = {span_from((Span){local, LOCAL_SIZE}, LOCAL_LENGTHS_OFFSET)};
    uint64_t start = (uint64_t)record->offset + LOCAL_SIZE + field16(&lengths) + field16(&lengths);
    String *name = path_confine(record->name);
    if (name->length) {
        Entry *entry = archive_add(archive, name, record->name.data[record->name.length - 1] == '/');
        entry->stored = (Range){file, start, record->stored_size};
        entry->compression = entry->stored_as = record->method == METHOD_STORED     ? COMPRESSION_NONE
                                                : record->method == METHOD_DEFLATED ? COMPRESSION_GZ
                                                                                    : COMPRESSION_BZ2;
        entry->size = record->size;
        entry->crc = record->crc;
        entry->time = time_from_dos(record->stamp);
        entry->permissions = permissions_of(record, entry->permissions);
        text_replace(&entry->metadata, record->comment.length ? string_new(record->comment) : NULL);
    }
    string_release(name);
    return NULL;
}

static const char *read_entries(Archive *archive, Range central, uint16_t count, Signed *content)
{
    String *records = range_read(central);
    FieldReader fields = {text_or_empty(records)};
    const char *fault = NULL;
    for (uint16_t i = 0; i < count && !fault; i++) {
        uint64_t offset = central.length - fields.rest.length;
        CentralRecord record;
        if (!read_central_record(&fields, &record))
            fault = "corrupted central directory entry, no magic signature";
        else if (archive_find(archive, LITERAL(MAGIC_SIGNATURE)))
            fault = "entries exist after signature, invalid phar";
        else
            fault = read_entry(archive, central.file, &record);
        *content = (Signed){{central.file, 0, record.offset}, {central.file, central.offset, offset}};
    }
    string_release_nullable(records);
    return fault;
}

/* `tail` is the end of the image. */
static const char *read_directory(Archive *archive, Range image, Span tail, Signed *content)
{
    size_t start = tail.length < END_SIZE ? 0 : tail.length - END_SIZE;
    while (start && memcmp(tail.data + start, END_MARK, MARK_SIZE) != 0)
        start--;
    FieldReader fields = {span_from(tail, start)};
    if (!span_equal(field_bytes(&fields, MARK_SIZE), SPAN(END_MARK)))
        return "end of central directory not found";
    if (field32(&fields))
        return "split archives spanning multiple zips cannot be processed";
    field16(&fields);
    uint16_t count = field16(&fields);
    Range central = {image.file, .length = field32(&fields)};
    central.offset = field32(&fields);
    Span comment = field_bytes(&fields, field16(&fields));
    if (count == UINT16_MAX || central.offset == UINT32_MAX)
        return "Cannot process ZIP64 archives";
    if (fields.is_short || central.offset + central.length > image.length)
        return "corrupt zip archive, the central directory or comment is truncated";
    archive->metadata = comment.length ? string_new(comment) : NULL;
    return read_entries(archive, central, count, content);
}

Problem zip_format_read(Archive *archive, Range image)
{
    uint64_t length = MIN(image.length, END_SIZE + UINT16_MAX);
    String *tail = range_read((Range){image.file, image.length - length, length});
    Signed content = {0};
    const char *fault = read_directory(archive, image, text_or_empty(tail), &content);
    string_release_nullable(tail);
    if (fault)
        return string_printf("phar error: %s in zip-based phar \"%s\"", fault, archive->path->data);
    content.tail = text_or_empty(archive->metadata);
    return magic_read(archive, content, "zip");
}

typedef struct Writer {
    Spool *out;
    Spool *central; /* its records gather here, from `central_start` on */
    uint64_t central_start;
    uint32_t count;
    bool is_too_large;
} Writer;

/* What the local and the central record have alike. */
static void write_facts(Spool *out, const Entry *entry)
{
    spool_write16(out, entry->stored_as == COMPRESSION_BZ2 ? VERSION_BZIP2 : VERSION_DEFLATE);
    spool_write16(out, FLAG_UTF8);
    spool_write16(out, entry->stored_as == COMPRESSION_BZ2 ? METHOD_BZIP2
                       : entry->stored_as                  ? METHOD_DEFLATED
                                                           : METHOD_STORED);
    spool_write32(out, time_to_dos(entry->time));
    spool_write32(out, entry->crc);
    spool_write32(out, (uint32_t)entry->stored.length);
    spool_write32(out, (uint32_t)entry->size);
    spool_write16(out, (uint16_t)(entry->name->length + entry->is_directory));
    spool_write16(out, UNIX_TAG_SIZE + 2 * sizeof(uint16_t));
}

static void write_name_and_extra(Spool *out, const Entry *entry)
{
    char facts[UNIX_TAG_SIZE - sizeof(uint32_t)] = {(char)entry->permissions,
                                                    (char)(entry->permissions >> 8)};
    spool_write(out, string_span(entry->name));
    spool_write(out, entry->is_directory ? SPAN("/") : SPAN(""));
    spool_write16(out, UNIX_TAG);
    spool_write16(out, UNIX_TAG_SIZE);
    spool_write32(out, crc32_add(0, (Span){facts, sizeof(facts)}));
    spool_write(out, (Span){facts, sizeof(facts)});
}

static void write_records(Writer *writer, const Entry *entry)
{
    Span comment = text_or_empty(entry->metadata);
    writer->is_too_large |= ++writer->count >= UINT16_MAX || comment.length > UINT16_MAX ||
                            entry->name->length >= UINT16_MAX || entry->size >= UINT32_MAX;
    Spool *central = writer->central;
    spool_write(central, SPAN(CENTRAL_MARK));
    spool_write16(central, MADE_ON_UNIX << 8 | VERSION_DEFLATE);
    write_facts(central, entry);
    spool_write16(central, (uint16_t)comment.length);
    spool_write32(central, 0);
    spool_write32(central, ((entry->is_directory ? S_IFDIR : S_IFREG) | entry->permissions) << 16);
    spool_write32(central, (uint32_t)writer->out->length);
    write_name_and_extra(central, entry);
    spool_write(central, comment);
    spool_write(writer->out, SPAN(LOCAL_MARK));
    write_facts(writer->out, entry);
    write_name_and_extra(writer->out, entry);
}

/* Writes nothing for NULL contents. */
static void write_magic(Writer *writer, String *name, const String *contents)
{
    if (!contents)
        return;
    write_records(writer, &(Entry){name, .stored.length = contents->length, .size = contents->length,
                                   .time = time(NULL), .crc = crc32_add(0, string_span(contents)),
                                   .permissions = 0666});
    spool_write(writer->out, string_span(contents));
}

static Problem write_directory(const Archive *archive, const Writer *writer)
{
    Spool *out = writer->out;
    Range central = spool_range(writer->central, writer->central_start);
    uint64_t start = out->length;
    Span comment = text_or_empty(archive->metadata);
    if (writer->is_too_large || start + central.length >= UINT32_MAX || comment.length > UINT16_MAX)
        return string_printf(
            "zip-based phar \"%s\" passes the limits of 4 GB, 65534 entries and 64 KB of metadata",
            archive->path->data);
    out->has_failed |= !range_copy(central, sink_to_spool(out));
    spool_write(out, SPAN(END_MARK));
    spool_write32(out, 0);
    spool_write32(out, writer->count << 16 | writer->count);
    spool_write32(out, (uint32_t)central.length);
    spool_write32(out, (uint32_t)start);
    spool_write16(out, (uint16_t)comment.length);
    spool_write(out, comment);
    return NULL;
}

Problem zip_format_write(Archive *archive)
{
    Writer writer = {&archive->next_image, &archive->spool, archive->spool.length};
    write_magic(&writer, LITERAL(MAGIC_STUB), archive->stub);
    write_magic(&writer, LITERAL(MAGIC_ALIAS), archive->stores_alias ? archive->alias : NULL);
    array_each(item, archive->entries) {
        Entry *entry = entry_of(*item.slot);
        write_records(&writer, entry);
        entry->next_offset = writer.out->length;
        if (!range_copy(entry->stored, sink_to_spool(writer.out)))
            return string_printf("unable to write contents of file \"%s\" in zip-based phar \"%s\"",
                                 entry->name->data, archive->path->data);
    }
    Signed content = {spool_range(writer.out, 0), spool_range(writer.central, writer.central_start),
                      text_or_empty(archive->metadata)};
    String *signature = NULL;
    Problem problem = archive->signature_kind ? magic_sign(archive, content, &signature) : NULL;
    write_magic(&writer, LITERAL(MAGIC_SIGNATURE), signature);
    string_release_nullable(signature);
    return problem ? problem : write_directory(archive, &writer);
}
