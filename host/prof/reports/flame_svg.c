/* A flame graph, drawn. */
#include "host/prof/reports/reports.h"

#include "base/markup.h"

enum { WIDTH = 1200, MARGIN = 10, ROW_HEIGHT = 18, LEGEND_HEIGHT = 40, LEGEND_STEP = 120, LETTER_WIDTH = 7 };

typedef struct Drawing {
    Text *out;
    double total_ms;
    int bottom;
} Drawing;

static int depth_of(const json_t *box)
{
    int deepest = 0;
    json_each(callee, json_object_get(box, "callees")) {
        int depth = depth_of(callee);
        deepest = MAX(deepest, depth);
    }
    return deepest + 1;
}

/* Without its namespace if it is too long, and then cut short between two characters. */
static void write_label(Text *out, const char *name, size_t room)
{
    const char *separator = strrchr(name, '\\');
    Span label = span_of(strlen(name) > room && separator ? separator + 1 : name);
    bool is_cut = label.length > room;
    label.length = is_cut ? room - 1 : label.length;
    while (label.length && (label.data[label.length] & 0xC0) == 0x80)
        label.length--;
    markup_append_text(out, label);
    text_printf(out, "%s", is_cut ? "\u2026" : "");
}

static double draw_box(const Drawing *drawing, const json_t *box, double x, int depth)
{
    enum { SHORTEST_LABEL = 3, PADDING = 3 };
    Text *out = drawing->out;
    double share = number_at(box, "total_ms") / drawing->total_ms, width = share * (WIDTH - 2 * MARGIN);
    int y = drawing->bottom - (depth + 1) * ROW_HEIGHT;
    text_printf(out, "<g><title>");
    markup_append_text(out, span_of(text_at(box, "name")));
    text_printf(out, " (%s): %.0f ms, %.1f%%; %.0f ms of its own</title>", text_at(box, "tier"),
                number_at(box, "total_ms"), 100 * share, number_at(box, "self_ms"));
    text_printf(out, "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='%d' rx='2'/>",
                text_at(box, "tier"), x, y, width, ROW_HEIGHT);
    if (width >= 2 * PADDING + SHORTEST_LABEL * LETTER_WIDTH) {
        text_printf(out, "<text x='%.1f' y='%d'>", x + PADDING, y + ROW_HEIGHT - 5);
        write_label(out, text_at(box, "name"), (size_t)(width - 2 * PADDING) / LETTER_WIDTH);
        text_printf(out, "</text>");
    }
    text_printf(out, "</g>\n");
    json_each(callee, json_object_get(box, "callees"))
        x += draw_box(drawing, callee, x, depth + 1);
    return width;
}

void write_flame_svg(const json_t *report, Text *out)
{
    int height = LEGEND_HEIGHT + depth_of(report) * ROW_HEIGHT + MARGIN;
    text_printf(out,
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' height='%d'>\n"
                "<style>svg{background:#fff}text{font:11.5px monospace;fill:#1d1b19;pointer-events:none}"
                "rect{stroke:#fff}.optimized{fill:#f2a65a}.inlined{fill:#f7d08a}.profiling{fill:#b9a6e8}"
                ".interpreter{fill:#8fbfe8}.builtin{fill:#93d1b0}.engine{fill:#c9c5be}</style>\n",
                WIDTH, height, WIDTH, height);
    for (SampleTier tier = 0; tier < SAMPLE_TIER_COUNT; tier++) {
        int x = MARGIN + (int)tier * LEGEND_STEP;
        text_printf(out, "<rect class='%s' x='%d' y='10' width='14' height='14' rx='2'/>",
                    sample_tier_names[tier], x);
        text_printf(out, "<text x='%d' y='21'>%s</text>\n", x + 19, sample_tier_names[tier]);
    }
    draw_box(&(Drawing){out, number_at(report, "total_ms"), height - MARGIN}, report, MARGIN, 0);
    text_printf(out, "</svg>\n");
}
