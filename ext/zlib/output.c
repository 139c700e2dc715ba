/* Compressing the response: ob_gzhandler, which zlib.output_compression also starts. */
#include "vm/request/output.h"
#include "ext/standard/web/web.h"
#include "ext/zlib/codec.h"
#include "ext/zlib/zlib.stub.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/name.h"
#include "vm/request/output_buffer.h"

enum { DEFAULT_CHUNK_SIZE = 16 * 1024 };

typedef struct Response {
    Codec *codec;    /* from its first compressed byte on */
    Framing framing; /* once the client has been asked; zero if it takes none */
} Response;

static RequestState response_state = {.size = sizeof(Response)};

static bool accept_compression(const IniValue *value);

INI_SETTING(ini_output_compression, .name = "zlib.output_compression", .default_text = "0",
            .extension = "zlib", .accept = accept_compression, .is_applied_at_start = true);
INI_SETTING(ini_compression_level, .name = "zlib.output_compression_level", .default_text = "-1",
            .extension = "zlib");
INI_SETTING(ini_zlib_output_handler, .name = "zlib.output_handler", .default_text = "", .extension = "zlib");

static bool accepts(const char *list, const char *coding)
{
    const char *found = strcasestr(list, coding);
    if (!found)
        return false;
    const char *weight = found + strlen(coding) + strspn(found + strlen(coding), " ;");
    if (strncasecmp(weight, "q=0", strlen("q=0")) != 0)
        return true;
    weight += strlen("q=0");
    weight += strspn(weight, ".0");
    return *weight >= '1' && *weight <= '9';
}

static Framing negotiate(void)
{
    String *variable = request_host()->web ? NULL : environment_get(SPAN("HTTP_ACCEPT_ENCODING"));
    const char *list = variable ? variable->data : web_parameter_or_empty("HTTP_ACCEPT_ENCODING");
    Response *response = request_state(&response_state);
    response->framing = accepts(list, "gzip") ? FRAMING_GZIP : accepts(list, "deflate") ? FRAMING_ZLIB : 0;
    string_release_nullable(variable);
    return response->framing;
}

static String *buffer_name(void)
{
    return LITERAL("zlib output compression");
}

static Func *handler_function(void)
{
    return function_find(LITERAL("ob_gzhandler"));
}

/* The lowest that compresses, or NULL. */
static OutputBuffer *compressing_buffer(void)
{
    OutputBuffer *lowest = NULL;
    for (OutputBuffer *buffer = output_buffer_top(); buffer; buffer = buffer->below)
        lowest = buffer->handler.func && buffer->handler.func == handler_function() ? buffer : lowest;
    return lowest;
}

static bool accept_compression(const IniValue *value)
{
    SourceLocation where;
    if (output_has_started(&where)) {
        builtin_warning("Cannot change zlib.output_compression - headers already sent");
        return false;
    }
    if (!value->flag || compressing_buffer() || !negotiate() || !handler_function())
        return true;
    size_t chunk_size = value->integer > 1 ? (size_t)value->integer : DEFAULT_CHUNK_SIZE;
    output_buffer_start(&(Callable){handler_function(), .source = value_string(buffer_name())}, chunk_size,
                        OUTPUT_STANDARD_FLAGS);
    Callable extra;
    String *extra_name = ini_string(&ini_zlib_output_handler);
    if (extra_name->length && callable_resolve(&extra, value_string(extra_name), NULL)) {
        output_buffer_start(&extra, chunk_size, OUTPUT_STANDARD_FLAGS);
        callable_release(&extra);
    }
    return true;
}

static bool begin_compressing(Response *response)
{
    SourceLocation where;
    OutputBuffer *buffer = compressing_buffer();
    bool is_switched_off =
        buffer && buffer->handler.source.string == buffer_name() && !ini_bool(&ini_output_compression);
    if (output_has_started(&where) || is_switched_off)
        return false;
    if (response->framing)
        response_add_header(response->framing == FRAMING_GZIP ? SPAN("Content-Encoding: gzip")
                                                              : SPAN("Content-Encoding: deflate"),
                            true);
    response_add_header(SPAN("Vary: Accept-Encoding"), false);
    if (!response->framing)
        return false;
    response_remove_headers(SPAN("Content-Length:"));
    if (buffer)
        buffer->flags &= ~(OUTPUT_CLEANABLE | OUTPUT_REMOVABLE);
    int64_t level = ini_int(&ini_compression_level);
    response->codec = codec_new_deflater(
        deflate_options(response->framing, level < 0 || level > Z_BEST_COMPRESSION ? -1 : (int)level));
    return true;
}

Value php_ob_gzhandler(String *data, int64_t flags)
{
    Response *response = request_state(&response_state);
    if (flags & OUTPUT_CLEAN)
        return negotiate() ? value_string(string_empty()) : value_bool(false);
    if (output_buffer_running() && output_buffer_running() != compressing_buffer() && compressing_buffer())
        return value_bool(false); /* one below will do it */
    negotiate();
    if (!response->codec && !begin_compressing(response))
        return value_bool(false);
    StringBuilder packed = {0};
    int flush = flags & OUTPUT_FINAL ? Z_FINISH : flags & OUTPUT_FLUSH ? Z_FULL_FLUSH : Z_SYNC_FLUSH;
    codec_add(response->codec, string_span(data), flush, &packed);
    if (flags & OUTPUT_FINAL) {
        codec_free(response->codec);
        response->codec = NULL;
    }
    return value_string(builder_finish(&packed));
}

Value php_zlib_get_coding_type(void)
{
    Framing framing = ((Response *)request_state(&response_state))->framing;
    return framing ? value_from_chars(framing == FRAMING_GZIP ? "gzip" : "deflate") : value_bool(false);
}
