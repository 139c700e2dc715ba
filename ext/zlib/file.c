/* gzip files, over any other stream. One that is not compressed is read as it is. */
#include "ext/zlib/codec.h"
#include "ext/zlib/streams.h"
#include "ext/zlib/zlib.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <ctype.h>
#include <stdio.h>

enum { INPUT_PIECE = 32 * 1024, GZIP_MEMORY_LEVEL = 8 };

static const char gzip_magic[] = "\x1F\x8B";

typedef struct GzipFile {
    Resource *inner;
    Codec *codec;
    bool is_plain, has_looked;
    String *input; /* when reading, what the codec is fed from */
    StringBuilder piece;
    int64_t position;
} GzipFile;

/* NULL if PHP code has found it and closed it. */
static Stream *inner_stream(const GzipFile *file)
{
    return file->inner->kind == &stream_kind ? file->inner->data : NULL;
}

/* Whether there are so many bytes of input, after reading on for them. */
static bool has_input(GzipFile *file, size_t count)
{
    z_stream *z = &file->codec->z;
    while (z->avail_in < count && inner_stream(file)) {
        String *more = stream_read(inner_stream(file), INPUT_PIECE);
        if (!more || !more->length)
            return false;
        String *input = string_concat_spans((Span){z->avail_in ? (const char *)z->next_in : "", z->avail_in},
                                            string_span(more), SPAN(""));
        string_release(more);
        string_release(file->input);
        codec_feed(file->codec, string_span(file->input = input));
    }
    return z->avail_in >= count;
}

static bool is_at_member(GzipFile *file)
{
    return has_input(file, 2) && memcmp(file->codec->z.next_in, gzip_magic, 2) == 0;
}

/* Adds to `piece`, up to `count` bytes in all: 1 if there may be more, 0 at the end, -1 for bad data. */
static int read_on(GzipFile *file, size_t count)
{
    z_stream *z = &file->codec->z;
    if (file->is_plain) {
        size_t taken = has_input(file, 1) ? MIN(z->avail_in, count - file->piece.length) : 0;
        if (!taken)
            return 0;
        builder_append(&file->piece, (Span){(const char *)z->next_in, taken});
        codec_feed(file->codec, (Span){(const char *)z->next_in + taken, z->avail_in - taken});
        return 1;
    }
    if (file->codec->has_ended && (!is_at_member(file) || inflateReset(z) != Z_OK))
        return 0;
    has_input(file, 1);
    int status = codec_run(file->codec, Z_NO_FLUSH, &file->piece, count);
    if (status == Z_BUF_ERROR)
        return has_input(file, 1);
    return status == Z_OK || status == Z_STREAM_END ? 1 : -1;
}

static ssize_t read_file(Stream *stream, char *bytes, size_t count)
{
    GzipFile *file = stream->data;
    if (file->codec->deflates)
        return -1;
    if (!file->has_looked)
        file->is_plain = !is_at_member(file);
    file->has_looked = true;
    file->piece.length = 0;
    int progress = 1;
    while (file->piece.length < count && progress > 0)
        progress = read_on(file, count);
    stream->is_at_end |= progress == 0;
    size_t length = MIN(file->piece.length, count);
    memcpy(bytes, builder_span(&file->piece).data, length);
    file->position += (int64_t)length;
    return progress < 0 && !length ? -1 : (ssize_t)length;
}

static bool send(GzipFile *file, Span bytes, int flush)
{
    StringBuilder packed = {0};
    if (file->is_plain)
        builder_append(&packed, bytes);
    else
        codec_add(file->codec, bytes, flush, &packed);
    file->position += (int64_t)bytes.length;
    bool is_sent = inner_stream(file) &&
                   stream_write(inner_stream(file), builder_span(&packed)) == (ssize_t)packed.length;
    builder_discard(&packed);
    return is_sent;
}

static ssize_t write_file(Stream *stream, Span bytes)
{
    GzipFile *file = stream->data;
    return file->codec->deflates && send(file, bytes, Z_NO_FLUSH) ? (ssize_t)bytes.length : 0;
}

static bool flush_file(Stream *stream)
{
    GzipFile *file = stream->data;
    return file->codec->deflates && send(file, SPAN(""), Z_SYNC_FLUSH);
}

static bool start_again(GzipFile *file)
{
    if (file->codec->deflates || !inner_stream(file) || !stream_seek(inner_stream(file), 0, SEEK_SET))
        return false;
    inflateReset(&file->codec->z);
    codec_feed(file->codec, SPAN(""));
    file->codec->has_ended = file->has_looked = false;
    file->position = 0;
    return true;
}

/* Forwards by reading, or by writing zeroes. */
static int64_t seek_file(Stream *stream, int64_t offset, int whence)
{
    GzipFile *file = stream->data;
    if (whence == SEEK_END) {
        builtin_warning("SEEK_END is not supported");
        return -1;
    }
    bool is_possible = offset >= 0 && (offset >= file->position || start_again(file));
    char skipped[STREAM_CHUNK_SIZE] = {0};
    for (ssize_t moved = 1; is_possible && moved > 0 && file->position < offset;) {
        size_t count = (size_t)MIN(offset - file->position, STREAM_CHUNK_SIZE);
        moved = file->codec->deflates ? write_file(stream, (Span){skipped, count})
                                      : read_file(stream, skipped, count);
    }
    return is_possible ? (file->position = offset) : -1;
}

static bool lock_file(Stream *stream, int operation)
{
    Stream *inner = inner_stream(stream->data);
    return inner && inner->ops->lock && inner->ops->lock(inner, operation);
}

static void close_file(Stream *stream)
{
    GzipFile *file = stream->data;
    if (file->codec->deflates)
        send(file, SPAN(""), Z_FINISH);
    codec_free(file->codec);
    string_release(file->input);
    builder_discard(&file->piece);
    resource_release(file->inner);
    heap_free(file, sizeof(GzipFile));
}

static const StreamOps gzip_ops = {"ZLIB",
                                   .read = read_file,
                                   .write = write_file,
                                   .seek = seek_file,
                                   .flush = flush_file,
                                   .close = close_file,
                                   .lock = lock_file};

static int configured_level(const Resource *context)
{
    const StreamContext *settings = context && context->kind ? context->data : NULL;
    const Value *options = settings ? array_find_span(settings->options, SPAN("zlib")) : NULL;
    const Value *level =
        options && options->type == TYPE_ARRAY ? array_find_span(options->array, SPAN("level")) : NULL;
    int64_t number = level ? value_to_int(value_deref(*level)) : -1;
    return number < 0 || number > Z_BEST_COMPRESSION ? -1 : (int)number;
}

/* A digit in the mode is the level, and a letter may choose a strategy. */
static Codec *deflater_for_mode(const char *mode, int level)
{
    static const char strategies[] = "fhRF";
    DeflateOptions options = {FRAMING_GZIP, Z_DEFAULT_COMPRESSION, GZIP_MEMORY_LEVEL};
    for (; *mode; mode++) {
        if (isdigit((unsigned char)*mode))
            options.level = *mode - '0';
        else if (strchr(strategies, *mode))
            options.strategy = Z_FILTERED + (int)(strchr(strategies, *mode) - strategies);
    }
    options.level = level < 0 ? options.level : level;
    return codec_new_deflater(options);
}

static Stream *open_gzip(const String *path, const char *mode, OpenOptions options, Resource *context)
{
    if (strchr(mode, '+')) {
        if (options & OPEN_REPORTS_ERRORS)
            builtin_warning("Cannot open a zlib stream for reading and writing at the same time!");
        return NULL;
    }
    static const char prefix[] = "compress.zlib://";
    bool has_prefix = strncasecmp(path->data, prefix, strlen(prefix)) == 0;
    int level = configured_level(context);
    String *inner_path = string_new(span_from(string_span(path), has_prefix ? strlen(prefix) : 0));
    Stream *inner = request_check_stack() ? stream_open(inner_path, mode, options, context) : NULL;
    string_release(inner_path);
    if (!inner)
        return NULL;
    if (!strpbrk(mode, "rwa")) {
        stream_release(inner);
        if (options & OPEN_REPORTS_ERRORS)
            builtin_warning("gzopen failed");
        return NULL;
    }
    bool reads = strchr(mode, 'r');
    GzipFile *file = heap_alloc(sizeof(GzipFile));
    *file =
        (GzipFile){inner->resource, reads ? codec_new_inflater(FRAMING_GZIP) : deflater_for_mode(mode, level),
                   .is_plain = strchr(mode, 'T'), .input = string_empty()};
    Stream *stream = stream_new(&gzip_ops, file, mode);
    stream->is_unbuffered = stream->reads_fully = true;
    return stream;
}

static Stream *open_wrapped(const StreamWrapper *self, Opening *opening)
{
    return open_gzip(opening->path, opening->mode, opening->options & ~OPEN_REPORTS_ERRORS, opening->context);
}

const StreamWrapper zlib_wrapper = {"ZLIB", .open = open_wrapped};

static Stream *open_argument(const String *path, const char *mode, bool uses_include_path)
{
    return open_gzip(path, mode, OPEN_REPORTS_ERRORS | (uses_include_path ? OPEN_USES_INCLUDE_PATH : 0),
                     NULL);
}

Value php_gzopen(String *filename, String *mode, bool use_include_path)
{
    return stream_to_value(open_argument(filename, mode->data, use_include_path));
}

Value php_gzfile(String *filename, bool use_include_path)
{
    Stream *stream = open_argument(filename, "rb", use_include_path);
    if (!stream)
        return value_bool(false);
    Array *lines = array_empty();
    for (String *line; (line = stream_read_line(stream, SIZE_MAX));)
        array_append(&lines, value_string(line));
    stream_release(stream);
    return value_array(lines);
}

Value php_readgzfile(String *filename, bool use_include_path)
{
    Stream *stream = open_argument(filename, "rb", use_include_path);
    if (!stream)
        return value_bool(false);
    int64_t count = stream_copy(stream, NULL, SIZE_MAX);
    stream_release(stream);
    return value_int(count);
}
