/* deflate_add, inflate_add and their contexts. */
#include "ext/zlib/codec.h"
#include "ext/zlib/zlib.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>

enum { SMALLEST_WINDOW = 8, DEFAULT_MEMORY_LEVEL = 8 };

typedef struct Context {
    Codec *codec;
    String *dictionary; /* until the data asks for it; or NULL */
    int status;
} Context;

static Context *context_of(Object *object)
{
    return NATIVE_STATE(Context, object);
}

static void free_context(Object *object)
{
    Context *context = context_of(object);
    codec_free(context->codec);
    string_release_nullable(context->dictionary);
    *context = (Context){0};
}

const NativeClass native_InflateContext = {
    .size = sizeof(Context),
    .free = free_context,
    .refuses_new = "Cannot directly construct InflateContext, use inflate_init() instead"};
const NativeClass native_DeflateContext = {
    .size = sizeof(Context),
    .free = free_context,
    .refuses_new = "Cannot directly construct DeflateContext, use deflate_init() instead"};

static int64_t integer_option(const Array *options, const char *name, int64_t otherwise)
{
    const Value *found = array_find_span(options, span_of(name));
    return found ? value_to_int(value_deref(*found)) : otherwise;
}

static int ranged_option(const Array *options, const char *name, int otherwise, int lowest, int highest)
{
    int64_t value = integer_option(options, name, otherwise);
    if (!exception_pending() && (value < lowest || value > highest))
        throw_value_error("deflate_init(): \"%s\" option must be between %d and %d", name, lowest, highest);
    return (int)value;
}

static void add_word(StringBuilder *words, Value given)
{
    String *word = value_to_string(given);
    if (!word)
        return;
    if (!word->length)
        throw_argument_value_error(2, "must not contain empty strings");
    else if (string_has_nul(word))
        throw_argument_value_error(2, "must not contain strings with null bytes");
    builder_append(words, (Span){word->data, word->length + 1});
    string_release(word);
}

/* Empty if there is none, or it threw. */
static String *dictionary_option(const Array *options)
{
    const Value *found = exception_pending() ? NULL : array_find_span(options, SPAN("dictionary"));
    Value given = found ? value_retain(value_deref(*found)) : value_string(string_empty());
    if (given.type == TYPE_STRING)
        return given.string;
    StringBuilder words = {0};
    if (given.type == TYPE_ARRAY) {
        array_each(entry, given.array) {
            if (!exception_pending())
                add_word(&words, entry_value(entry));
        }
    } else {
        throw_argument_type_error(2, "must be of type zero-terminated string or array, %s given",
                                  value_name(given));
    }
    value_release(given);
    return builder_finish(&words);
}

static int window_bits(int64_t encoding, int64_t window)
{
    return (int)(encoding < 0 ? -window : encoding - (MAX_WBITS - window));
}

/* Takes the dictionary and the codec, which is NULL after a failure. */
static Value make_context(Class *cls, Codec *codec, String *dictionary, bool uses_it_at_once)
{
    if (!codec) {
        string_release(dictionary);
        if (!exception_pending())
            builtin_warning("Failed allocating zlib.%s context",
                            cls == class_DeflateContext() ? "deflate" : "inflate");
        return value_bool(false);
    }
    Object *object = object_new(cls);
    *context_of(object) = (Context){codec, dictionary};
    if (uses_it_at_once && dictionary->length)
        (codec->deflates ? deflateSetDictionary : inflateSetDictionary)(
            &codec->z, (const Bytef *)dictionary->data, dictionary->length);
    return value_object(object);
}

Value php_deflate_init(int64_t encoding, Value given_options)
{
    Array *options = value_to_array(given_options);
    if (!options)
        return value_thrown();
    DeflateOptions chosen = {.level = ranged_option(options, "level", -1, -1, Z_BEST_COMPRESSION)};
    chosen.memory_level = ranged_option(options, "memory", DEFAULT_MEMORY_LEVEL, 1, MAX_MEM_LEVEL);
    chosen.window_bits =
        window_bits(encoding, ranged_option(options, "window", MAX_WBITS, SMALLEST_WINDOW, MAX_WBITS));
    int64_t strategy = integer_option(options, "strategy", Z_DEFAULT_STRATEGY);
    if (!exception_pending() && (strategy < Z_DEFAULT_STRATEGY || strategy > Z_FIXED))
        throw_value_error(
            "deflate_init(): \"strategy\" option must be one of ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, "
            "ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY");
    chosen.strategy = (int)strategy;
    String *dictionary = dictionary_option(options);
    array_release(options);
    bool is_good = !exception_pending() && framing_check_argument(encoding, 1);
    return make_context(class_DeflateContext(), is_good ? codec_new_deflater(chosen) : NULL, dictionary,
                        true);
}

Value php_inflate_init(int64_t encoding, Value given_options)
{
    Array *options = value_to_array(given_options);
    if (!options)
        return value_thrown();
    int64_t window = integer_option(options, "window", MAX_WBITS);
    if (window < SMALLEST_WINDOW || window > MAX_WBITS)
        throw_value_error("zlib window size (logarithm) (%" PRId64 ") must be within 8..15", window);
    String *dictionary = dictionary_option(options);
    array_release(options);
    if (!exception_pending() && encoding != FRAMING_RAW && encoding != FRAMING_ZLIB &&
        encoding != FRAMING_GZIP)
        throw_value_error(
            "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE");
    Codec *codec = exception_pending() ? NULL : codec_new_inflater(window_bits(encoding, window));
    return make_context(class_InflateContext(), codec, dictionary, encoding == FRAMING_RAW);
}

static bool check_flush_mode(int64_t mode)
{
    if (mode < Z_NO_FLUSH || mode > Z_BLOCK)
        throw_argument_value_error(3, "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, "
                                      "ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH");
    return !exception_pending();
}

Value php_deflate_add(Object *object, String *data, int64_t flush_mode)
{
    if (!check_flush_mode(flush_mode))
        return value_thrown();
    Codec *codec = context_of(object)->codec;
    StringBuilder packed = {0};
    if (data->length || flush_mode == Z_FINISH)
        codec_add(codec, string_span(data), (int)flush_mode, &packed);
    if (codec->has_ended)
        deflateReset(&codec->z);
    codec->has_ended = false;
    return value_string(builder_finish(&packed));
}

/* Gives what is wrong, or NULL. */
static const char *inflate_piece(Context *context, int flush, StringBuilder *plain)
{
    context->status = codec_run(context->codec, flush, plain, SIZE_MAX);
    if (context->status == Z_NEED_DICT) {
        const String *dictionary = context->dictionary;
        if (!dictionary->length)
            return "Inflating this data requires a preset dictionary, please specify it in the options array "
                   "of inflate_init()";
        if (inflateSetDictionary(&context->codec->z, (const Bytef *)dictionary->data, dictionary->length) !=
            Z_OK)
            return "Dictionary does not match expected dictionary (incorrect adler32 hash)";
        context->status = codec_run(context->codec, flush, plain, SIZE_MAX);
    }
    return context->status >= Z_OK || context->status == Z_BUF_ERROR ? NULL : zError(context->status);
}

Value php_inflate_add(Object *object, String *data, int64_t flush_mode)
{
    if (!check_flush_mode(flush_mode))
        return value_thrown();
    Context *context = context_of(object);
    if (context->status == Z_STREAM_END)
        context->status = inflateReset(&context->codec->z);
    if (!data->length && flush_mode != Z_FINISH)
        return value_string(string_empty());
    StringBuilder plain = {0};
    codec_feed(context->codec, string_span(data));
    const char *problem = inflate_piece(context, (int)flush_mode, &plain);
    if (!problem)
        return value_string(builder_finish(&plain));
    builder_discard(&plain);
    builtin_warning("%s", problem);
    return value_bool(false);
}

Value php_inflate_get_status(Object *object)
{
    return value_int(context_of(object)->status);
}

Value php_inflate_get_read_len(Object *object)
{
    return value_int((int64_t)context_of(object)->codec->z.total_in);
}
