/* The report on a function, as text. */
#include "host/prof/reports/reports.h"

static void show_targets(json_t *targets, Text *note)
{
    json_each(target, targets) {
        text_printf(note, "%s%s", target_index ? ", " : "", text_at(target, "name"));
        if (json_array_size(targets) > 1)
            text_printf(note, " %.0f%%", 100 * number_at(target, "share"));
    }
}

/* Empty if there is nothing to say. */
static void show_site(const json_t *site, Text *note)
{
    json_t *callees = json_object_get(site, "callees"), *classes = json_object_get(site, "classes");
    json_t *types = json_object_get(site, "types");
    show_targets(callees, note);
    text_printf(note, "%s", json_array_size(callees) > 1 ? " (" : json_array_size(callees) ? "(" : "");
    json_each(type, types)
        text_printf(note, "%s%s", type_index ? ", " : "", json_string_value(type));
    text_printf(note, "%s", json_array_size(callees) ? ")" : "");
    if (json_object_get(site, "value"))
        text_printf(note, " -> %s", text_at(site, "value"));
    if (json_array_size(classes) > 1 || (json_array_size(classes) && !note->length)) {
        text_printf(note, "%s", note->length ? "; on " : "on ");
        show_targets(classes, note);
    }
    if (number_at(site, "thrown"))
        text_printf(note, "%sthrew %.0f times", note->length ? "; " : "", number_at(site, "thrown"));
}

static void print_figure(const json_t *line, const char *name)
{
    if (number_at(line, name) > 0)
        print(" %9.0f", number_at(line, name));
    else
        print("%10s", "");
}

static void print_source_line(const json_t *line, bool has_time)
{
    print("%5.0f", number_at(line, "line"));
    print_figure(line, "count");
    if (has_time) {
        print_figure(line, "self_ms");
        print_figure(line, "total_ms");
    }
    print_line(" | %s", text_at(line, "text"));
    int margin = has_time ? 35 : 15;
    json_each(site, json_object_get(line, "sites")) {
        Text note = {0};
        show_site(site, &note);
        if (note.length)
            print_line("%*s :     ~ %s %s", margin, "", text_at(site, "op"), text_chars(&note));
        text_free(&note);
    }
    json_each(exit, json_object_get(line, "exits")) {
        print("%*s :     ! %.0f exits at ", margin, "", number_at(exit, "count"));
        print_exit_cause(exit);
    }
}

static void print_region(const json_t *region)
{
    print_end_of_line();
    print_line(
        "Region from line %.0f (pc %.0f), generation %.0f: %.0f bytes hot and %.0f cold, made in %.2f ms",
        number_at(region, "line"), number_at(region, "pc"), number_at(region, "generation"),
        number_at(region, "hot_bytes"), number_at(region, "cold_bytes"),
        number_at(region, "compile_us") / 1e3);
    json_each(call, json_object_get(region, "calls")) {
        const char *verdict = text_at(call, "verdict");
        print_line("%*s  line %.0f  %s: %s%s", 2 * (int)number_at(call, "depth"), "", number_at(call, "line"),
                   text_at(call, "target"), strcmp(verdict, "inlined") == 0 ? "" : "not inlined: ", verdict);
    }
}

void print_function(const json_t *report)
{
    bool has_time = json_object_get(report, "self_ms");
    print("%s", text_at(report, "name"));
    if (json_object_get(report, "file"))
        print("  %s:%.0f", text_at(report, "file"), number_at(report, "line"));
    print_end_of_line();
    print("%s; %.0f calls and %.0f instructions counted, %.0f side exits", text_at(report, "tier"),
          number_at(report, "calls"), number_at(report, "instructions"), number_at(report, "side_exits"));
    if (has_time)
        print("; %.0f ms of its own, %.0f ms in all", number_at(report, "self_ms"),
              number_at(report, "total_ms"));
    print_end_of_line();
    json_each(line, json_object_get(report, "lines")) {
        if (!line_index) {
            print_end_of_line();
            print_line(" line     count%s", has_time ? "   self ms  total ms" : "");
        }
        print_source_line(line, has_time);
    }
    json_each(region, json_object_get(report, "regions"))
        print_region(region);
}
