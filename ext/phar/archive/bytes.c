#include "ext/phar/archive/bytes.h"

#include "ext/standard/stream/wrapper.h"
#include "ext/zlib/codec.h"
#include "vm/builtin/shared_library.h"

#include <bzlib.h>
#include <endian.h>
#include <errno.h>
#include <unistd.h>

enum { PIECE = 64 * 1024, BZIP_BLOCK_SIZE = 9 };

// clang-format off
#define BZIP_SYMBOLS(X) \
    X(BZ2_bzCompressInit) X(BZ2_bzCompress) X(BZ2_bzCompressEnd) \
    X(BZ2_bzDecompressInit) X(BZ2_bzDecompress) X(BZ2_bzDecompressEnd)
// clang-format on

SHARED_LIBRARY_DECLARE(bzip, BZIP_SYMBOLS);
SHARED_LIBRARY_DEFINE(bzip, BZIP_SYMBOLS, "libbz2.so.1", NULL);

bool compression_is_available(Compression compression)
{
    return compression != COMPRESSION_BZ2 || !shared_library_load(&bzip_library);
}

bool range_read_into(Range range, void *bytes)
{
    for (size_t done = 0; done < range.length;) {
        ssize_t count =
            pread(range.file, (char *)bytes + done, range.length - done, (off_t)(range.offset + done));
        if (count <= 0 && !(count < 0 && errno == EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

String *range_read(Range range)
{
    String *bytes = string_alloc(range.length);
    if (range_read_into(range, bytes->data))
        return bytes;
    string_release(bytes);
    return NULL;
}

bool range_copy(Range range, Sink sink)
{
    char piece[PIECE];
    for (uint64_t done = 0, count; done < range.length; done += count) {
        count = MIN(range.length - done, PIECE);
        if (!range_read_into((Range){range.file, range.offset + done, count}, piece) ||
            !sink.take(sink.data, (Span){piece, count}))
            return false;
    }
    return true;
}

/* One of the two libraries, going one of the two ways. Empty input asks it to finish. */
typedef struct Transcoder {
    Sink sink;
    bool compresses, is_whole_file, has_ended;
    Codec *codec;
    bz_stream bzip;
    StringBuilder output;
} Transcoder;

static bool pass_output_on(Transcoder *transcoder)
{
    Span output = builder_span(&transcoder->output);
    transcoder->output.length = 0;
    return !output.length || transcoder->sink.take(transcoder->sink.data, output);
}

static bool run_zlib(void *data, Span input)
{
    Transcoder *transcoder = data;
    Codec *codec = transcoder->codec;
    codec_feed(codec, input);
    for (bool is_full = true; is_full || codec->z.avail_in;) {
        if (codec->has_ended) {
            bool has_next_member =
                transcoder->is_whole_file && codec->z.avail_in && *codec->z.next_in == 0x1F;
            if (!has_next_member || inflateReset(&codec->z) != Z_OK)
                break;
        }
        int status = codec_run(codec, codec->deflates && !input.length ? Z_FINISH : Z_NO_FLUSH,
                               &transcoder->output, PIECE);
        is_full = transcoder->output.length == PIECE;
        if ((status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) ||
            !pass_output_on(transcoder))
            return false;
    }
    transcoder->has_ended = codec->has_ended;
    return true;
}

static void *allocate_for_bzip(void *unused, int count, int size)
{
    return codec_allocate((size_t)count, (size_t)size);
}

static bool start_bzip(Transcoder *transcoder)
{
    bz_stream *stream = &transcoder->bzip;
    stream->bzalloc = allocate_for_bzip;
    stream->bzfree = codec_deallocate;
    transcoder->has_ended = false;
    return (transcoder->compresses ? bzip.BZ2_bzCompressInit(stream, BZIP_BLOCK_SIZE, 0, 0)
                                   : bzip.BZ2_bzDecompressInit(stream, 0, 0)) == BZ_OK;
}

static bool run_bzip(void *data, Span input)
{
    Transcoder *transcoder = data;
    bz_stream *stream = &transcoder->bzip;
    stream->next_in = (char *)input.data;
    stream->avail_in = (unsigned)input.length;
    bool finishes = transcoder->compresses && !input.length;
    for (bool is_full = !transcoder->compresses; is_full || finishes || stream->avail_in;) {
        if (transcoder->has_ended) {
            bool has_next_member = transcoder->is_whole_file && stream->avail_in && *stream->next_in == 'B';
            if (!has_next_member || bzip.BZ2_bzDecompressEnd(stream) != BZ_OK || !start_bzip(transcoder))
                break;
        }
        stream->next_out = builder_reserve(&transcoder->output, PIECE);
        stream->avail_out = PIECE;
        int status = transcoder->compresses ? bzip.BZ2_bzCompress(stream, finishes ? BZ_FINISH : BZ_RUN)
                                            : bzip.BZ2_bzDecompress(stream);
        transcoder->output.length = PIECE - stream->avail_out;
        transcoder->has_ended = status == BZ_STREAM_END;
        is_full = !transcoder->compresses && !stream->avail_out;
        if (status < BZ_OK || !pass_output_on(transcoder))
            return false;
    }
    return true;
}

static bool transcode(Range range, Compression compression, Transcoder *transcoder)
{
    if (compression == COMPRESSION_NONE)
        return range_copy(range, transcoder->sink);
    Framing framing = transcoder->is_whole_file ? FRAMING_GZIP : FRAMING_RAW;
    if (compression == COMPRESSION_GZ)
        transcoder->codec = transcoder->compresses
                                ? codec_new_deflater(deflate_options(framing, Z_DEFAULT_COMPRESSION))
                                : codec_new_inflater(framing);
    else if (!compression_is_available(compression) || !start_bzip(transcoder))
        return false;
    Sink runner = {transcoder->codec ? run_zlib : run_bzip, transcoder};
    bool is_done = range_copy(range, runner) && runner.take(transcoder, SPAN("")) && transcoder->has_ended;
    if (transcoder->codec)
        codec_free(transcoder->codec);
    else
        (transcoder->compresses ? bzip.BZ2_bzCompressEnd : bzip.BZ2_bzDecompressEnd)(&transcoder->bzip);
    builder_discard(&transcoder->output);
    return is_done;
}

bool range_compress(Range range, Compression compression, bool is_whole_file, Sink sink)
{
    return transcode(range, compression, &(Transcoder){sink, true, is_whole_file});
}

bool range_decompress(Range range, Compression compression, bool is_whole_file, Sink sink)
{
    return !range.length || transcode(range, compression, &(Transcoder){sink, false, is_whole_file});
}

static bool take_into_builder(void *builder, Span bytes)
{
    builder_append(builder, bytes);
    return true;
}

Sink sink_to_builder(StringBuilder *builder)
{
    return (Sink){take_into_builder, builder};
}

static bool take_into_stream(void *stream, Span bytes)
{
    return stream_write(stream, bytes) == (ssize_t)bytes.length;
}

Sink sink_to_stream(Stream *stream)
{
    return (Sink){take_into_stream, stream};
}

static int open_anonymous_file(void)
{
    String *directory = temporary_directory();
    String *path;
    int file = create_temporary_file(directory->data, "phar", &path);
    string_release(directory);
    if (file >= 0) {
        unlink(path->data);
        string_release(path);
    }
    return file;
}

static void flush_spool(Spool *spool)
{
    if (spool->file < 0)
        spool->file = open_anonymous_file();
    for (Span rest = builder_span(&spool->pending); rest.length && !spool->has_failed;) {
        ssize_t count = write(spool->file, rest.data, rest.length);
        spool->has_failed = count < 0 && errno != EINTR;
        rest = span_from(rest, (size_t)MAX(count, 0));
    }
    spool->pending.length = 0;
}

void spool_write(Spool *spool, Span bytes)
{
    spool->length += bytes.length;
    for (size_t count; bytes.length; bytes = span_from(bytes, count)) {
        builder_append(&spool->pending, (Span){bytes.data, count = MIN(bytes.length, PIECE)});
        if (spool->pending.length >= PIECE)
            flush_spool(spool);
    }
}

void spool_write16(Spool *spool, uint16_t number)
{
    spool_write(spool, (Span){(char *)&(uint16_t){htole16(number)}, sizeof(number)});
}

void spool_write32(Spool *spool, uint32_t number)
{
    spool_write(spool, (Span){(char *)&(uint32_t){htole32(number)}, sizeof(number)});
}

static bool take_into_spool(void *spool, Span bytes)
{
    spool_write(spool, bytes);
    return !((Spool *)spool)->has_failed;
}

Sink sink_to_spool(Spool *spool)
{
    return (Sink){take_into_spool, spool};
}

Range spool_range(Spool *spool, uint64_t start)
{
    flush_spool(spool);
    return (Range){spool->has_failed ? -1 : spool->file, start, spool->length - start};
}

void spool_clear(Spool *spool)
{
    if (spool->file >= 0)
        close(spool->file);
    builder_discard(&spool->pending);
    *spool = (Spool){-1};
}

Span field_bytes(FieldReader *reader, size_t length)
{
    reader->is_short |= length > reader->rest.length;
    Span field = {reader->rest.data, reader->is_short ? 0 : length};
    reader->rest = span_from(reader->rest, field.length);
    return field;
}

uint16_t field16(FieldReader *reader)
{
    uint16_t number = 0;
    Span field = field_bytes(reader, sizeof(number));
    memcpy(&number, field.data, field.length);
    return le16toh(number);
}

uint32_t field32(FieldReader *reader)
{
    uint32_t low = field16(reader);
    return low | (uint32_t)field16(reader) << 16;
}
