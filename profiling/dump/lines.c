#include "profiling/dump/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { LONGEST_RECORD = 64 << 20 };

bool dump_lines_open(DumpLines *lines, const char *path, Text *error)
{
    lines->file = gzopen(path, "re");
    if (!lines->file)
        text_printf(error, "%s", strerror(errno));
    return lines->file;
}

bool dump_lines_next(DumpLines *lines, Span *line)
{
    static const char byte_order_mark[] = "\uFEFF";
    char piece[4096];
    Text *text = &lines->line;
    text->length = 0;
    while (dump_expect(lines, text->length <= LONGEST_RECORD, "a record is longer than 64 MB") &&
           gzgets(lines->file, piece, sizeof(piece))) {
        text_append(text, span_of(piece));
        if (!*piece || text->data[text->length - 1] == '\n')
            break;
    }
    if (!text->length || lines->fault)
        return false;
    bool is_marked = !lines->number++ && strncmp(text->data, byte_order_mark, strlen(byte_order_mark)) == 0;
    *line = span_from(text_span(text), is_marked ? strlen(byte_order_mark) : 0);
    return true;
}

bool dump_lines_close(DumpLines *lines, Text *error)
{
    int code;
    gzerror(lines->file, &code);
    if (code != Z_OK)
        text_printf(error, "%s",
                    code == Z_ERRNO ? strerror(errno) : "its compressed data is damaged or cut short");
    else if (!dump_expect(lines, lines->has_ended, "it is cut short"))
        text_printf(error, "%s (line %u)", lines->fault, lines->number);
    gzclose(lines->file);
    text_free(&lines->line);
    return code == Z_OK && !lines->fault;
}

void dump_expect_header(DumpLines *lines, const char *format, int64_t version)
{
    dump_expect(lines, format && strcmp(format, DUMP_FORMAT_NAME) == 0, "it is not a Kiln profile");
    dump_expect(lines, version == DUMP_FORMAT_VERSION, "this Kiln does not know its version of the format");
}

static Text gzip(Span plain)
{
    enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = (Bytef *)plain.data, .avail_in = (uInt)plain.length};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY))
        panic("out of memory");
    size_t capacity = deflateBound(&stream, plain.length);
    char *bytes = checked_malloc(capacity);
    stream.next_out = (Bytef *)bytes;
    stream.avail_out = (uInt)capacity;
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return (Text){bytes, stream.total_out, capacity};
}

Text dump_lines_finish(Text *text)
{
    text_printf(text, "{\"record\":\"end\"}\n");
    Text compressed = gzip(text_span(text));
    text_free(text);
    return compressed;
}

static bool write_and_close(int descriptor, Span bytes)
{
    FILE *file = fdopen(descriptor, "w");
    bool is_written = fwrite(bytes.data, 1, bytes.length, file) == bytes.length && fflush(file) == 0 &&
                      fsync(descriptor) == 0;
    return fclose(file) == 0 && is_written;
}

bool dump_save(const char *path, Span bytes)
{
    Text temporary = {0};
    text_printf(&temporary, "%s.XXXXXX", path);
    int descriptor = mkostemp(temporary.data, O_CLOEXEC); /* for its owner alone, since it quotes source */
    bool is_written =
        descriptor >= 0 && write_and_close(descriptor, bytes) && rename(temporary.data, path) == 0;
    int failure = errno;
    if (!is_written && descriptor >= 0)
        unlink(temporary.data);
    text_free(&temporary);
    errno = failure;
    return is_written;
}
