/* Compressing and restoring whole strings. */
#include "ext/zlib/codec.h"
#include "ext/zlib/zlib.stub.h"
#include "vm/request/diagnostics.h"

Value constant_ZLIB_VERSION(void)
{
    return value_from_chars(ZLIB_VERSION);
}

Value constant_ZLIB_VERNUM(void)
{
    return value_int(ZLIB_VERNUM);
}

/* The level and the encoding are the second and third arguments, in some order. */
static Value encode(const String *data, int64_t level, int64_t encoding, uint32_t level_position)
{
    if (level < -1 || level > Z_BEST_COMPRESSION)
        return throw_argument_value_error(level_position, "must be between -1 and 9");
    if (!framing_check_argument(encoding, level_position == 2 ? 3 : 2))
        return value_thrown();
    Codec *codec = codec_new_deflater(deflate_options((Framing)encoding, (int)level));
    StringBuilder packed = {0};
    codec_add(codec, string_span(data), Z_FINISH, &packed);
    codec_free(codec);
    return value_string(builder_finish(&packed));
}

Value php_zlib_encode(String *data, int64_t encoding, int64_t level)
{
    return encode(data, level, encoding, 3);
}

Value php_gzdeflate(String *data, int64_t level, int64_t encoding)
{
    return encode(data, level, encoding, 2);
}

Value php_gzencode(String *data, int64_t level, int64_t encoding)
{
    return encode(data, level, encoding, 2);
}

Value php_gzcompress(String *data, int64_t level, int64_t encoding)
{
    return encode(data, level, encoding, 2);
}

static int inflate_whole(const String *data, Framing framing, size_t longest, StringBuilder *plain)
{
    Codec *codec = codec_new_inflater(framing);
    codec_feed(codec, string_span(data));
    plain->length = 0;
    int status = codec_run(codec, Z_NO_FLUSH, plain, longest + 1);
    codec_free(codec);
    if (plain->length > longest)
        return Z_MEM_ERROR;
    return status == Z_OK || status == Z_BUF_ERROR ? Z_DATA_ERROR : status;
}

static Value decode(const String *data, int64_t max_length, Framing framing)
{
    if (max_length < 0)
        return throw_negative_argument(2);
    size_t longest = max_length ? (size_t)max_length : INT64_MAX;
    StringBuilder plain = {0};
    int status = inflate_whole(data, framing, longest, &plain);
    if (status == Z_DATA_ERROR && framing == FRAMING_ZLIB_OR_GZIP)
        status = inflate_whole(data, FRAMING_RAW, longest, &plain);
    if (status == Z_STREAM_END)
        return value_string(builder_finish(&plain));
    builder_discard(&plain);
    builtin_warning("%s", zError(status));
    return value_bool(false);
}

Value php_zlib_decode(String *data, int64_t max_length)
{
    return decode(data, max_length, FRAMING_ZLIB_OR_GZIP);
}

Value php_gzinflate(String *data, int64_t max_length)
{
    return decode(data, max_length, FRAMING_RAW);
}

Value php_gzdecode(String *data, int64_t max_length)
{
    return decode(data, max_length, FRAMING_GZIP);
}

Value php_gzuncompress(String *data, int64_t max_length)
{
    return decode(data, max_length, FRAMING_ZLIB);
}
