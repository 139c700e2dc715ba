/* tar files: ustar, with the long names of GNU and POSIX. Metadata is kept in files under .phar. */
#include "ext/phar/archive/formats.h"

#include <stdlib.h>
#include <tar.h>
#include <time.h>

#define ARCHIVE_METADATA ".phar/.metadata.bin"
#define ENTRY_METADATA ".phar/.metadata/%s/.metadata.bin"

enum { BLOCK = 512, LARGEST_EXTENSION = 1 << 20, BINARY_NUMBER = 0x80 };
enum { GNU_LONG_NAME = 'L', GNU_LONG_LINK = 'K', POSIX_EXTENSION = 'x', POSIX_GLOBAL_EXTENSION = 'g' };

typedef struct Header {
    char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type, link[100];
    char magic[6], version[2], owner_name[32], group_name[32], major[8], minor[8], prefix[155], padding[12];
} Header;

static const Header empty_header;

#define FIELD_TEXT(field) ((Span){field, strnlen(field, sizeof(field))})
#define FIELD_NUMBER(field) read_number(field, sizeof(field))

static uint64_t read_number(const char *field, size_t size)
{
    uint64_t number = 0;
    size_t i = 0;
    if (field[0] & BINARY_NUMBER) {
        while (++i < size)
            number = number << 8 | (uint8_t)field[i];
        return number;
    }
    while (i < size && field[i] == ' ')
        i++;
    for (; i < size && field[i] >= '0' && field[i] <= '7'; i++)
        number = number << 3 | (uint64_t)(field[i] - '0');
    return number;
}

static uint64_t checksum_of(Header header)
{
    memset(header.checksum, ' ', sizeof(header.checksum));
    uint64_t sum = 0;
    for (size_t i = 0; i < BLOCK; i++)
        sum += ((const uint8_t *)&header)[i];
    return sum;
}

static bool is_end(const Header *header)
{
    return memcmp(header, &empty_header, BLOCK) == 0;
}

bool tar_format_recognizes(Range image, const String *path)
{
    Header header;
    if (!range_read_into((Range){image.file, 0, BLOCK}, &header) ||
        memcmp(header.name, "<?php", strlen("<?php")) == 0)
        return false;
    return FIELD_NUMBER(header.checksum) == checksum_of(header) ||
           format_of_name(string_span(path), FORMAT_PHAR) == FORMAT_TAR;
}

/* What the headers before an entry's own have said. */
typedef struct Overrides {
    String *name, *link;
    uint64_t size;
} Overrides;

/* Each record is "LENGTH KEY=VALUE\n". */
static void read_posix_extension(Overrides *overrides, const String *records)
{
    for (size_t offset = 0, length; offset < records->length; offset += length) {
        char *key;
        length = strtoul(records->data + offset, &key, 10);
        if (length > records->length - offset || key + 2 > records->data + offset + length)
            return;
        const char *end = records->data + offset + length - 1;
        const char *equals = memchr(key, '=', (size_t)(end - key));
        if (!equals)
            return;
        Span name = {key, (size_t)(equals - key)}, value = {equals + 1, (size_t)(end - equals - 1)};
        if (span_equal(name, SPAN(" path")))
            text_replace(&overrides->name, string_new(value));
        else if (span_equal(name, SPAN(" linkpath")))
            text_replace(&overrides->link, string_new(value));
        else if (span_equal(name, SPAN(" size")))
            overrides->size = strtoull(value.data, NULL, 10);
    }
}

static bool read_extension(Overrides *overrides, char type, Range contents)
{
    String *text = contents.length <= LARGEST_EXTENSION ? range_read(contents) : NULL;
    if (!text)
        return false;
    if (type == POSIX_EXTENSION)
        read_posix_extension(overrides, text);
    else if (type != POSIX_GLOBAL_EXTENSION)
        text_replace(type == GNU_LONG_NAME ? &overrides->name : &overrides->link,
                     string_from_chars(text->data));
    string_release(text);
    return true;
}

static void read_entry(Archive *archive, const Header *header, Overrides *overrides, Range contents)
{
    Span prefix = memcmp(header->magic, TMAGIC, TMAGLEN) == 0 ? FIELD_TEXT(header->prefix) : SPAN("");
    String *written =
        overrides->name ? overrides->name : string_concat_spans(prefix, SPAN("/"), FIELD_TEXT(header->name));
    String *name = path_confine(string_span(written));
    if (name->length) {
        Entry *entry =
            archive_add(archive, name, header->type == DIRTYPE || written->data[written->length - 1] == '/');
        entry->stored = contents;
        entry->size = contents.length;
        entry->time = (int64_t)FIELD_NUMBER(header->time);
        entry->permissions = FIELD_NUMBER(header->mode) & 0777;
        entry->has_crc = false;
        entry->is_checked = true;
        entry->is_hard_link = header->type == LNKTYPE;
        text_replace(&entry->link, NULL);
        if (header->type == LNKTYPE || header->type == SYMTYPE)
            entry->link =
                overrides->link ? string_retain(overrides->link) : string_new(FIELD_TEXT(header->link));
    }
    string_release(name);
    string_release(written);
    string_release_nullable(overrides->link);
    *overrides = (Overrides){0};
}

/* Gives what is wrong, or NULL. Sets *signed_length to where the signature's entry starts. */
static const char *read_entries(Archive *archive, Range image, Overrides *overrides, uint64_t *signed_length)
{
    for (uint64_t offset = 0; offset < image.length;) {
        Header header;
        if (!range_read_into((Range){image.file, offset, BLOCK}, &header))
            return "truncated";
        if (is_end(&header))
            break;
        if (*signed_length)
            return "entries after the signature";
        if (FIELD_NUMBER(header.checksum) != checksum_of(header))
            return "checksum mismatch";
        bool is_extension = header.type && strchr("LKxg", header.type);
        bool has_contents = !header.type || !strchr("123456", header.type);
        uint64_t size = overrides->size && !is_extension ? overrides->size : FIELD_NUMBER(header.size);
        Range contents = {image.file, offset + BLOCK, has_contents ? size : 0};
        if (contents.length > image.length - contents.offset)
            return "truncated";
        if (!is_extension)
            read_entry(archive, &header, overrides, contents);
        else if (!read_extension(overrides, header.type, contents))
            return "extended header of more than 1 MB";
        if (span_equal(FIELD_TEXT(header.name), SPAN(MAGIC_SIGNATURE)))
            *signed_length = offset;
        offset = contents.offset + align_up(contents.length, BLOCK);
    }
    return NULL;
}

static void read_metadata(Archive *archive)
{
    archive->metadata = magic_take(archive, LITERAL(ARCHIVE_METADATA));
    Array *entries = array_retain(archive->entries);
    array_each(item, entries) {
        Entry *entry = archive_find(archive, entry_key(item).string);
        if (!entry || entry_name_is_magic(string_span(entry->name)))
            continue;
        String *name = string_printf(ENTRY_METADATA, entry->name->data);
        entry->metadata = magic_take(archive, name);
        string_release(name);
    }
    array_release(entries);
}

Problem tar_format_read(Archive *archive, Range image)
{
    Overrides overrides = {0};
    Signed content = {{image.file}};
    const char *fault = read_entries(archive, image, &overrides, &content.first.length);
    string_release_nullable(overrides.name);
    string_release_nullable(overrides.link);
    if (fault)
        return string_printf("phar error: \"%s\" is a corrupted tar file (%s)", archive->path->data, fault);
    read_metadata(archive);
    return magic_read(archive, content, "tar");
}

static void write_number(char *field, size_t size, uint64_t number)
{
    bool is_octal = number >> 3 * (size - 1) == 0;
    for (size_t i = size - is_octal; i-- > 0; number >>= is_octal ? 3 : 8)
        field[i] = (char)(is_octal ? '0' + (number & 7) : number);
    field[0] = (char)(is_octal ? field[0] : BINARY_NUMBER);
}

static void pad_block(Spool *out)
{
    spool_write(out, (Span){(const char *)&empty_header, align_up(out->length, BLOCK) - out->length});
}

static void write_plain_header(Spool *out, Header *header, const Entry *entry)
{
    write_number(header->mode, sizeof(header->mode), entry->permissions);
    write_number(header->size, sizeof(header->size), entry->size);
    write_number(header->time, sizeof(header->time), (uint64_t)MAX(entry->time, 0));
    memcpy(header->magic, TMAGIC, TMAGLEN);
    memcpy(header->version, TVERSION, TVERSLEN);
    write_number(header->checksum, sizeof(header->checksum), checksum_of(*header));
    spool_write(out, (Span){(const char *)header, BLOCK});
}

/* Into the field if it fits, and otherwise as an entry of its own before this one. */
static void write_text(Spool *out, char field[static 100], Span text, char long_type)
{
    size_t size = sizeof(empty_header.name);
    memcpy(field, text.data, MIN(text.length, size));
    if (text.length <= size)
        return;
    write_plain_header(out, &(Header){"././@LongLink", .type = long_type}, &(Entry){.size = text.length});
    spool_write(out, text);
    pad_block(out);
}

static void write_header(Spool *out, const Entry *entry)
{
    Header header = {.type = entry->is_directory   ? DIRTYPE
                             : !entry->link        ? REGTYPE
                             : entry->is_hard_link ? LNKTYPE
                                                   : SYMTYPE};
    Span name = string_span(entry->name);
    const char *slash =
        name.length > sizeof(header.name)
            ? memchr(name.data + name.length - sizeof(header.name) - 1, '/', sizeof(header.name))
            : NULL;
    if (slash && (size_t)(slash - name.data) <= sizeof(header.prefix)) {
        memcpy(header.prefix, name.data, (size_t)(slash - name.data));
        name = span_from(name, (size_t)(slash - name.data) + 1);
    }
    write_text(out, header.name, name, GNU_LONG_NAME);
    write_text(out, header.link, text_or_empty(entry->link), GNU_LONG_LINK);
    write_plain_header(out, &header, entry);
}

/* Takes the name. Writes nothing for NULL contents. */
static void write_magic(Spool *out, String *name, const String *contents)
{
    if (contents) {
        write_header(out, &(Entry){name, .size = contents->length, .time = time(NULL), .permissions = 0666});
        spool_write(out, string_span(contents));
        pad_block(out);
    }
    string_release(name);
}

Problem tar_format_write(Archive *archive)
{
    Spool *out = &archive->next_image;
    write_magic(out, LITERAL(MAGIC_STUB), archive->stub);
    write_magic(out, LITERAL(MAGIC_ALIAS), archive->stores_alias ? archive->alias : NULL);
    write_magic(out, LITERAL(ARCHIVE_METADATA), archive->metadata);
    array_each(item, archive->entries) {
        Entry *entry = entry_of(*item.slot);
        write_header(out, entry);
        entry->next_offset = out->length;
        if (!range_copy(entry->stored, sink_to_spool(out)))
            return string_printf(
                "tar-based phar \"%s\" cannot be created, contents of file \"%s\" could not be written",
                archive->path->data, entry->name->data);
        pad_block(out);
        if (entry->metadata)
            write_magic(out, string_printf(ENTRY_METADATA, entry->name->data), entry->metadata);
    }
    String *signature = NULL;
    Problem problem =
        archive->signature_kind ? magic_sign(archive, (Signed){spool_range(out, 0)}, &signature) : NULL;
    write_magic(out, LITERAL(MAGIC_SIGNATURE), signature);
    string_release_nullable(signature);
    for (int i = 0; i < 2; i++)
        spool_write(out, (Span){(const char *)&empty_header, BLOCK});
    return problem;
}
