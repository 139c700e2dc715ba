/* The stream filters zlib.inflate and zlib.deflate. */
#include "ext/zlib/codec.h"
#include "ext/zlib/streams.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>

static Codec *codec_of(const StreamFilter *filter)
{
    return (Codec *)filter->state.pointer;
}

static bool run_filter(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    static const int flushes[] = {
        [FILTER_NORMAL] = Z_NO_FLUSH, [FILTER_FLUSHING] = Z_SYNC_FLUSH, [FILTER_CLOSING] = Z_FINISH};
    Codec *codec = codec_of(filter);
    if (codec->has_ended ||
        (codec->deflates && !input.length && !codec->z.total_in && phase != FILTER_CLOSING))
        return true;
    if (codec_add(codec, input, codec->deflates ? flushes[phase] : Z_SYNC_FLUSH, output))
        return true;
    builtin_notice("zlib: %s", zError(Z_DATA_ERROR));
    return false;
}

static void close_filter(StreamFilter *filter)
{
    codec_free(codec_of(filter));
}

typedef struct Parameter {
    const char *name, *complaint;
    int lowest, highest;
} Parameter;

static void take_parameter(int *place, Parameter parameter, const Value *given)
{
    int64_t number = given ? value_to_int(value_deref(*given)) : *place;
    if (number < parameter.lowest || number > parameter.highest)
        builtin_warning("%s (%" PRId64 ")", parameter.complaint, number);
    else
        *place = (int)number;
}

static DeflateOptions read_parameters(Value params, bool deflates)
{
    static const Parameter memory = {"memory", "Invalid parameter given for memory level", 1, MAX_MEM_LEVEL};
    static const Parameter level = {"level", "Invalid compression level specified.", -1, Z_BEST_COMPRESSION};
    Parameter window = {"window", "Invalid parameter given for window size", FRAMING_RAW,
                        deflates ? FRAMING_GZIP : FRAMING_ZLIB_OR_GZIP};
    DeflateOptions options = deflate_options(FRAMING_RAW, Z_DEFAULT_COMPRESSION);
    Array *table = params.type == TYPE_ARRAY || params.type == TYPE_OBJECT ? value_to_array(params) : NULL;
    if (table) {
        if (deflates)
            take_parameter(&options.memory_level, memory, array_find_span(table, span_of(memory.name)));
        take_parameter(&options.window_bits, window, array_find_span(table, span_of(window.name)));
        if (deflates)
            take_parameter(&options.level, level, array_find_span(table, span_of(level.name)));
        array_release(table);
    } else if (deflates &&
               (params.type == TYPE_INT || params.type == TYPE_FLOAT || params.type == TYPE_STRING)) {
        take_parameter(&options.level, level, &params);
    } else if (deflates && params.type != TYPE_UNDEF) {
        builtin_warning("Invalid filter parameter, ignored");
    }
    return options;
}

bool zlib_filter_set_up(StreamFilter *filter, String *name, Value params)
{
    bool deflates = span_equal_folded(string_span(name), SPAN("zlib.deflate"));
    if (!deflates && !span_equal_folded(string_span(name), SPAN("zlib.inflate")))
        return false;
    DeflateOptions options = read_parameters(params, deflates);
    Codec *codec = deflates ? codec_new_deflater(options) : codec_new_inflater(options.window_bits);
    if (!codec)
        return false;
    filter->state = value_pointer(codec);
    filter->run = run_filter;
    filter->close = close_filter;
    return true;
}
