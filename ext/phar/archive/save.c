/* Writing an archive to its file. */
#include "ext/phar/archive/formats.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/path_cache.h"

#include <unistd.h>

/* Gives it a checksum, and stores it with the compression that it should have. */
static Problem prepare_entry(Archive *archive, Entry *entry)
{
    Spool *spool = &archive->spool;
    if (entry->stored_as == entry->compression)
        return entry->has_crc || archive->format == FORMAT_TAR ? NULL : entry_read(archive, entry, (Sink){0});
    uint64_t start = spool->length;
    Problem problem = entry_read(archive, entry, sink_to_spool(spool));
    if (problem)
        return problem;
    Range plain = spool_range(spool, start);
    if (entry->compression && !range_compress(plain, entry->compression, false, sink_to_spool(spool)))
        return string_printf("unable to compress file \"%s\" in phar \"%s\"", entry->name->data,
                             archive->path->data);
    entry->stored = entry->compression ? spool_range(spool, plain.offset + plain.length) : plain;
    entry->stored_as = entry->compression;
    return NULL;
}

static Problem write_image(Archive *archive)
{
    array_each(item, archive->entries) {
        Problem problem = prepare_entry(archive, entry_of(*item.slot));
        if (problem)
            return problem;
    }
    if (!archive->is_data && !archive->stub)
        archive->stub = archive->format == FORMAT_PHAR ? default_stub(SPAN("index.php"), SPAN("index.php"))
                                                       : string_from_chars("<?php\n" HALT_TOKEN);
    if (!archive->is_data && !archive->signature_kind)
        archive->signature_kind = SIGNATURE_SHA256;
    if (archive->format == FORMAT_PHAR)
        return phar_format_write(archive);
    return archive->format == FORMAT_TAR ? tar_format_write(archive) : zip_format_write(archive);
}

/* From now on the entries need neither the file, which is about to change, nor the spool. */
static void adopt_image(Archive *archive, Range image)
{
    array_each(item, archive->entries) {
        Entry *entry = entry_of(*item.slot);
        entry->stored = (Range){image.file, entry->next_offset, entry->stored.length};
    }
    spool_clear(&archive->spool);
    spool_clear(&archive->image);
    archive->image = archive->next_image;
    archive->next_image = (Spool){-1};
    if (archive->file >= 0)
        close(archive->file);
    archive->file = -1;
}

static Problem write_file(Archive *archive, Range image)
{
    Opening opening = {archive->path, "wb"};
    Stream *file = plain_wrapper.open(&plain_wrapper, &opening);
    string_release_nullable(opening.opened_path);
    string_release_nullable(opening.failure);
    if (!file)
        return string_printf("unable to open new phar \"%s\" for writing", archive->path->data);
    bool is_written = range_compress(image, archive->compression, true, sink_to_stream(file));
    stream_stat(file, &archive->status);
    stream_release(file);
    archive->is_modified = !is_written;
    return is_written ? NULL : string_printf("unable to write all of phar \"%s\"", archive->path->data);
}

static Problem save(Archive *archive)
{
    Problem problem = write_image(archive);
    Range image = spool_range(&archive->next_image, 0);
    if (!problem && image.file < 0)
        problem = string_printf("unable to create temporary file for phar \"%s\"", archive->path->data);
    if (problem) {
        spool_clear(&archive->next_image);
        return problem;
    }
    adopt_image(archive, image);
    return write_file(archive, image);
}

Problem archive_save(Archive *archive)
{
    archive->is_modified = true;
    path_cache_forget_status();
    if (archive->is_buffering)
        return NULL;
    if (archive->is_saving)
        return string_printf("phar \"%s\" is being written", archive->path->data);
    archive->users++;
    archive->is_saving = true;
    Problem problem = save(archive);
    archive->is_saving = false;
    archive->users--;
    return problem;
}
