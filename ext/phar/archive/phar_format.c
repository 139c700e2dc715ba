/*
 * PHP's own format: the stub, a manifest, the contents of each entry in its order, and a signature.
 * Numbers take 32 bits, low byte first, and a text follows its length.
 *
 *     manifest   length, count of entries, version (16 bits, high byte first), flags, alias, metadata,
 * entries entry      name, size, time, stored size, CRC-32, flags, metadata signature  its bytes, their
 * number if it is OpenSSL's, its kind, "GBMB"
 */
#include "ext/phar/archive/formats.h"

enum {
    FLAG_SIGNED = 0x10000,
    PERMISSION_MASK = 0777,
    VERSION_OLDEST = 0x1000,
    VERSION_WITHOUT_DIRECTORIES = 0x1100,
    VERSION_WITH_DIRECTORIES = 0x1110,
    FIXED_MANIFEST_SIZE = 18,
    FIXED_ENTRY_SIZE = 28,
    LARGEST_MANIFEST = 100 << 20,
    TRAILER_SIZE = 12,
    SEARCH_PIECE = 8192,
};

static Problem corruption(const Archive *archive, const char *what)
{
    return string_printf("internal corruption of phar \"%s\" (%s)", archive->path->data, what);
}

/* Zero if there is none. The token may be followed by ?> and a line break. */
static uint64_t find_stub_end(Range image)
{
    char piece[SEARCH_PIECE];
    for (uint64_t offset = 0; offset < image.length; offset += SEARCH_PIECE - strlen(HALT_TOKEN)) {
        size_t length = MIN(image.length - offset, SEARCH_PIECE);
        if (!range_read_into((Range){image.file, offset, length}, piece))
            break;
        const char *found = memmem(piece, length, HALT_TOKEN, strlen(HALT_TOKEN));
        if (!found)
            continue;
        uint64_t end = offset + (size_t)(found - piece) + strlen(HALT_TOKEN);
        char next[5] = "";
        range_read_into((Range){image.file, end, sizeof(next)}, next);
        if (memcmp(next, " ?>", 3) != 0 && memcmp(next, "\n?>", 3) != 0)
            return end;
        return end + 3 + (next[3] == '\n' ? 1 : memcmp(next + 3, "\r\n", 2) == 0 ? 2 : 0);
    }
    return 0;
}

/* NULL if it is empty. */
static String *field_text(FieldReader *fields)
{
    Span text = field_bytes(fields, field32(fields));
    return text.length ? string_new(text) : NULL;
}

static Problem read_entry(Archive *archive, FieldReader *fields, Range *next)
{
    Span written = field_bytes(fields, field32(fields));
    if (!written.length)
        return fields->is_short
                   ? corruption(archive, "truncated manifest entry")
                   : string_printf("zero-length filename encountered in phar \"%s\"", archive->path->data);
    String *name = path_confine(written);
    Entry *entry = archive_add(archive, name, written.data[written.length - 1] == '/');
    string_release(name);
    entry->size = field32(fields);
    entry->time = field32(fields);
    entry->stored = *next = (Range){next->file, next->offset + next->length, field32(fields)};
    entry->crc = field32(fields);
    uint32_t flags = field32(fields);
    entry->permissions = flags & PERMISSION_MASK;
    entry->compression = entry->stored_as = flags & COMPRESSION_GZ ? COMPRESSION_GZ : flags & COMPRESSION_BZ2;
    text_replace(&entry->metadata, field_text(fields));
    if (fields->is_short)
        return corruption(archive, "truncated manifest entry");
    if (!entry->stored_as && entry->size != entry->stored.length)
        return corruption(archive, "compressed and uncompressed size does not match for uncompressed entry");
    return NULL;
}

static Problem read_signature(Archive *archive, Range image)
{
    const char *path = archive->path->data;
    char trailer[TRAILER_SIZE] = "";
    range_read_into((Range){image.file, image.length - TRAILER_SIZE, TRAILER_SIZE}, trailer);
    FieldReader fields = {{trailer, TRAILER_SIZE}};
    uint64_t length = field32(&fields);
    SignatureKind kind = field32(&fields);
    if (!span_equal(fields.rest, SPAN("GBMB")))
        return string_printf("phar \"%s\" has a broken signature", path);
    if (!signature_name(kind))
        return string_printf("phar \"%s\" has a broken or unsupported signature", path);
    bool is_digest = signature_length(kind);
    length = is_digest ? signature_length(kind) : length;
    uint64_t end = image.length - TRAILER_SIZE + (is_digest ? sizeof(uint32_t) : 0);
    String *signature = length <= end ? range_read((Range){image.file, end - length, length}) : NULL;
    bool is_right = signature && signature_verify(archive, kind, string_span(signature),
                                                  (Signed){{image.file, 0, end - length}});
    string_release_nullable(signature);
    static const char *const names[] = {"openssl", "MD5", "SHA1", "SHA256", "SHA512"};
    return is_right ? NULL
                    : string_printf("phar \"%s\" %s signature could not be verified: broken %ssignature",
                                    path, names[is_digest ? kind : 0], is_digest ? "" : "openssl ");
}

static Problem read_manifest(Archive *archive, Span manifest, Range image, uint64_t contents_offset)
{
    const char *path = archive->path->data;
    FieldReader fields = {manifest};
    uint32_t count = field32(&fields);
    unsigned version = archive->version = __builtin_bswap16(field16(&fields));
    if (version < VERSION_OLDEST)
        return string_printf("phar \"%s\" is API version %u.%u.%u, and cannot be processed", path,
                             version >> 12, version >> 8 & 15, version >> 4 & 15);
    Problem problem = NULL;
    if (field32(&fields) & FLAG_SIGNED)
        problem = read_signature(archive, image);
    else if (archive_requires_signature())
        problem = string_printf("phar \"%s\" does not have a signature", path);
    archive->alias = field_text(&fields);
    archive->metadata = field_text(&fields);
    if (!problem && fields.is_short)
        problem = corruption(archive, "buffer overrun");
    if (!problem && count > fields.rest.length / FIXED_ENTRY_SIZE)
        problem = corruption(archive, "too many manifest entries for size of manifest");
    Range next = {image.file, contents_offset};
    for (uint32_t i = 0; i < count && !problem; i++)
        problem = read_entry(archive, &fields, &next);
    return problem;
}

Problem phar_format_read(Archive *archive, Range image)
{
    uint64_t start = find_stub_end(image);
    if (!start)
        return corruption(archive,
                          image.length <= strlen(HALT_TOKEN) ? "truncated entry" : HALT_TOKEN " not found");
    char field[sizeof(uint32_t)];
    if (!range_read_into((Range){image.file, start, sizeof(field)}, field))
        return corruption(archive, "truncated manifest at manifest length");
    Range range = {image.file, start + sizeof(field), field32(&(FieldReader){{field, sizeof(field)}})};
    if (range.length > LARGEST_MANIFEST)
        return string_printf("manifest cannot be larger than 100 MB in phar \"%s\"", archive->path->data);
    bool fits = range.length >= FIXED_MANIFEST_SIZE && range.offset + range.length <= image.length;
    String *manifest = fits ? range_read(range) : NULL;
    if (!manifest)
        return corruption(archive, "truncated manifest header");
    archive->stub = range_read((Range){image.file, 0, start});
    Problem problem = read_manifest(archive, string_span(manifest), image, range.offset + range.length);
    string_release(manifest);
    return problem;
}

static void write_text(Spool *out, Span text)
{
    spool_write32(out, (uint32_t)text.length);
    spool_write(out, text);
}

static void write_entry(Spool *out, const Entry *entry)
{
    spool_write32(out, entry->name->length + entry->is_directory);
    spool_write(out, string_span(entry->name));
    spool_write(out, entry->is_directory ? SPAN("/") : SPAN(""));
    uint64_t numbers[] = {entry->size, (uint64_t)entry->time, entry->stored.length, entry->crc,
                          entry->permissions | entry->stored_as};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        spool_write32(out, (uint32_t)numbers[i]);
    write_text(out, text_or_empty(entry->metadata));
}

static Problem write_manifest(Archive *archive, Spool *out)
{
    Span alias = text_or_empty(archive->stores_alias ? archive->alias : NULL);
    size_t length = FIXED_MANIFEST_SIZE + alias.length + text_or_empty(archive->metadata).length;
    uint32_t flags = FLAG_SIGNED;
    uint16_t version = VERSION_WITHOUT_DIRECTORIES;
    array_each(item, archive->entries) {
        const Entry *entry = entry_of(*item.slot);
        if (MAX(entry->size, entry->stored.length) > UINT32_MAX)
            return string_printf("file \"%s\" passes the phar format's limit of 4 GB", entry->name->data);
        length += FIXED_ENTRY_SIZE + entry->name->length + entry->is_directory +
                  text_or_empty(entry->metadata).length;
        flags |= entry->stored_as;
        version = entry->is_directory ? VERSION_WITH_DIRECTORIES : version;
    }
    if (length > LARGEST_MANIFEST)
        return string_printf("manifest cannot be larger than 100 MB in phar \"%s\"", archive->path->data);
    spool_write32(out, (uint32_t)length);
    spool_write32(out, array_count(archive->entries));
    spool_write16(out, __builtin_bswap16(version));
    spool_write32(out, flags);
    write_text(out, alias);
    write_text(out, text_or_empty(archive->metadata));
    array_each(item, archive->entries)
        write_entry(out, entry_of(*item.slot));
    return NULL;
}

Problem phar_format_write(Archive *archive)
{
    Spool *out = &archive->next_image;
    spool_write(out, string_span(archive->stub));
    Problem problem = write_manifest(archive, out);
    array_each(item, archive->entries) {
        Entry *entry = entry_of(*item.slot);
        entry->next_offset = out->length;
        if (!problem && !range_copy(entry->stored, sink_to_spool(out)))
            problem = string_printf("unable to write contents of file \"%s\" to new phar \"%s\"",
                                    entry->name->data, archive->path->data);
    }
    if (problem || (problem = signature_make(archive, (Signed){spool_range(out, 0)})))
        return problem;
    spool_write(out, string_span(archive->signature));
    if (!signature_length(archive->signature_kind))
        spool_write32(out, archive->signature->length);
    spool_write32(out, archive->signature_kind);
    spool_write(out, SPAN("GBMB"));
    return NULL;
}
