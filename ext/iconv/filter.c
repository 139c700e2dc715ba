/* The stream filters "convert.iconv.FROM/TO" and "convert.iconv.FROM.TO". */
#include "ext/standard/stream/filters/filter.h"

#include "base/chars.h"
#include "ext/iconv/conversion.h"
#include "vm/request/diagnostics.h"

#include <errno.h>

typedef struct Recoding {
    iconv_t converter;
    String *from, *to;
    StringBuilder held; /* the start of a character */
} Recoding;

static bool run_recoding(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Recoding *recoding = filter->data;
    builder_append(&recoding->held, input);
    String *bytes = builder_finish(&recoding->held);
    Span rest = string_span(bytes);
    int problem = converter_run(recoding->converter, &rest, output);
    while (problem == EILSEQ && strstr(recoding->to->data, "//IGNORE"))
        problem = rest.length ? converter_run(recoding->converter, &rest, output) : 0;
    bool is_good = !problem || (problem == EINVAL && phase != FILTER_CLOSING);
    if (is_good)
        builder_append(&recoding->held, rest);
    string_release(bytes);
    if (!problem && phase != FILTER_NORMAL)
        converter_finish(recoding->converter, output);
    if (!is_good)
        builtin_warning("iconv stream filter (\"%s\"=>\"%s\"): invalid multibyte sequence",
                        recoding->from->data, recoding->to->data);
    return is_good;
}

static void close_recoding(StreamFilter *filter)
{
    Recoding *recoding = filter->data;
    if ((intptr_t)recoding->converter != -1)
        iconv_close(recoding->converter);
    string_release(recoding->from);
    string_release(recoding->to);
    builder_discard(&recoding->held);
    heap_free(recoding, sizeof(Recoding));
}

static bool set_up_recoding(StreamFilter *filter, String *name, Value params)
{
    const char *names = name->data + strlen("convert.iconv.");
    const char *separator = strpbrk(names, "/.");
    if (!separator)
        return false;
    Recoding recoding = {.from = string_new(span_between(names, separator)),
                         .to = string_from_chars(separator + 1)};
    recoding.converter = iconv_open(recoding.to->data, recoding.from->data);
    filter->data = memcpy(heap_alloc(sizeof(Recoding)), &recoding, sizeof(Recoding));
    filter->run = run_recoding;
    filter->close = close_recoding;
    return (intptr_t)recoding.converter != -1;
}

const BuiltinFilter recoding_filters = {"convert.iconv.*", .set_up = set_up_recoding};
