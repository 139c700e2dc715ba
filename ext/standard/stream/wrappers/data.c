/* The wrapper data:, whose URL holds its contents (RFC 2397). */
#include "ext/standard/encoding/binary.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/url/url.h"
#include "vm/array/array.h"

/* Reads `type/subtype;name=value;base64` into *facts. Gives what is wrong with it, or NULL. */
static const char *read_media_type(Span header, Array **facts)
{
    bool is_base64 = false;
    bool has_type = false;
    const char *end = header.data + header.length;
    for (const char *start = header.data; header.length && start <= end;) {
        const char *stop = memchr(start, ';', (size_t)(end - start));
        Span part = {start, (size_t)((stop ? stop : end) - start)};
        const char *equals = memchr(part.data, '=', part.length);
        if (start == header.data) {
            has_type = memchr(part.data, '/', part.length);
            if (has_type)
                array_set_field(facts, "mediatype", value_from_span(part));
            else if (!span_equal(header, SPAN(";base64")))
                return "illegal media type";
        } else if (equals) {
            Span name = {start, (size_t)(equals - start)};
            if (!span_equal(name, SPAN("mediatype")))
                array_set_span(facts, name,
                               value_from_span((Span){equals + 1, part.length - name.length - 1}));
        } else if (!stop && span_equal(part, SPAN("base64"))) {
            is_base64 = true;
        } else {
            return "illegal parameter";
        }
        start += part.length + 1;
    }
    array_set_field(facts, "base64", value_bool(is_base64));
    return NULL;
}

static Stream *open_data(const StreamWrapper *self, Opening *opening)
{
    const char *start = opening->path->data + strlen("data:");
    start += strncmp(start, "//", 2) == 0 ? 2 : 0;
    const char *comma = strchr(start, ',');
    Array *facts = array_empty();
    const char *fault =
        comma ? read_media_type((Span){start, (size_t)(comma - start)}, &facts) : "no comma in URL";
    String *contents = NULL;
    if (!fault)
        contents = array_get_field(facts, "base64").integer ? base64_decode(span_of(comma + 1), true)
                                                            : url_decode(span_of(comma + 1), URL_FORM);
    if (!contents) {
        opening->failure = string_printf("rfc2397: %s", fault ? fault : "unable to decode");
        array_release(facts);
        return NULL;
    }
    Stream *stream = stream_open_data(string_span(contents), opening->mode);
    string_release(contents);
    stream->wrapper_data = value_array(facts);
    return stream;
}

const StreamWrapper data_wrapper = {.label = "RFC2397", .is_url = true, .open = open_data};
