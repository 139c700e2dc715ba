#include "ext/zlib/codec.h"

#include "vm/request/diagnostics.h"

enum { SIZE_PREFIX = 16, SMALLEST_PIECE = 4096, LARGEST_PIECE = 1 << 30 };

void *codec_allocate(size_t count, size_t size)
{
    size_t total = heap_checked_size(count, size, SIZE_PREFIX);
    size_t *block = heap_alloc(total);
    *block = total;
    return (char *)block + SIZE_PREFIX;
}

void codec_deallocate(void *unused, void *block)
{
    size_t *start = (size_t *)((char *)block - SIZE_PREFIX);
    heap_free(start, *start);
}

static void *allocate(void *unused, uInt count, uInt size)
{
    return codec_allocate(count, size);
}

static Codec *new_codec(bool deflates)
{
    Codec *codec = heap_alloc(sizeof(Codec));
    *codec = (Codec){{.zalloc = allocate, .zfree = codec_deallocate}, deflates};
    return codec;
}

static Codec *if_started(Codec *codec, int status)
{
    if (status == Z_OK)
        return codec;
    heap_free(codec, sizeof(Codec));
    return NULL;
}

Codec *codec_new_deflater(DeflateOptions options)
{
    Codec *codec = new_codec(true);
    return if_started(codec, deflateInit2(&codec->z, options.level, Z_DEFLATED, options.window_bits,
                                          options.memory_level, options.strategy));
}

Codec *codec_new_inflater(int window_bits)
{
    Codec *codec = new_codec(false);
    return if_started(codec, inflateInit2(&codec->z, window_bits));
}

void codec_free(Codec *codec)
{
    if (!codec)
        return;
    (codec->deflates ? deflateEnd : inflateEnd)(&codec->z);
    heap_free(codec, sizeof(Codec));
}

int codec_run(Codec *codec, int flush, StringBuilder *output, size_t limit)
{
    z_stream *z = &codec->z;
    /* Without compression, the blocks are as long as the room for them: give room for all. */
    size_t wanted = codec->deflates && flush != Z_NO_FLUSH ? deflateBound(z, z->avail_in) + SMALLEST_PIECE
                                                           : MAX((size_t)z->avail_in, SMALLEST_PIECE);
    int status;
    do {
        size_t room = MIN(MIN(wanted, LARGEST_PIECE), limit - output->length);
        z->next_out = (Bytef *)builder_reserve(output, room);
        z->avail_out = (uInt)room;
        status = (codec->deflates ? deflate : inflate)(z, flush);
        output->length += room - z->avail_out;
        wanted = MAX(wanted, output->length / 4);
    } while ((status == Z_OK || status == Z_BUF_ERROR) && !z->avail_out && output->length < limit);
    codec->has_ended = status == Z_STREAM_END;
    return status;
}

bool codec_add(Codec *codec, Span input, int flush, StringBuilder *output)
{
    codec_feed(codec, input);
    int status = codec_run(codec, flush, output, SIZE_MAX);
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
}

bool framing_check_argument(int64_t encoding, uint32_t position)
{
    if (encoding == FRAMING_RAW || encoding == FRAMING_ZLIB || encoding == FRAMING_GZIP)
        return true;
    throw_argument_value_error(
        position, "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE");
    return false;
}
