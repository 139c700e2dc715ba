/* The HTML report: the files of page/, which draw everything, and the other reports as their data. */
#include "host/prof/reports/reports.h"

#include "base/markup.h"

extern const char page_style[], page_script[]; /* page/assets.S */

static const double LEAST_FLAME_SHARE = 0.0002;

/* In JSON a `<` can only be within a string, and without one nothing can end the element. */
static int append_as_script_data(const char *bytes, size_t size, void *out)
{
    for (const char *at = bytes; at < bytes + size; at++)
        text_append(out, *at == '<' ? SPAN("\\u003c") : (Span){at, 1});
    return 0;
}

static void write_data(json_t *json, Text *out)
{
    json_dump_callback(json, append_as_script_data, out, JSON_COMPACT | JSON_REAL_PRECISION(8));
    json_decref(json);
}

/* One function at a time, since jansson's form of them all would take many times the text's memory. */
static void write_functions(const Profile *profile, Text *out)
{
    text_append_char(out, '[');
    vec_each(function, &profile->functions) {
        text_printf(out, "%s", function == profile->functions.items ? "" : ",\n");
        write_data(function_report(profile, *function), out);
    }
    text_append_char(out, ']');
}

void write_page(const Profile *profile, const char *title, Text *out)
{
    text_printf(out, "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
                     "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
                     "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
                     "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
    markup_append_text(out, span_of(title));
    text_printf(out,
                "</title>\n<style>\n%s</style>\n<body>\n<noscript>This report needs JavaScript.</noscript>\n",
                page_style);
    text_printf(out, "<script type=application/json id=profile>\n{\"summary\":");
    write_data(summary_report(profile, 0), out);
    text_printf(out, ",\n\"exits\":");
    write_data(exits_report(profile, SIZE_MAX), out);
    text_printf(out, ",\n\"flame\":");
    write_data(flame_report(profile, LEAST_FLAME_SHARE), out);
    text_printf(out, ",\n\"functions\":");
    write_functions(profile, out);
    text_printf(out, "}\n</script>\n<script>\n%s</script>\n</html>\n", page_script);
}
