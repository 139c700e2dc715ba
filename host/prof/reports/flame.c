/* Flame graphs. The calls of one function from another are one box, whatever their lines and tiers. */
#include "host/prof/reports/reports.h"

#include "base/markup.h"

typedef struct Box {
    const Function *function;
    Time time;
    uint64_t tier_times[SAMPLE_TIER_COUNT];
    VEC(struct Box *) callees;
} Box;

static Box *callee_box(Arena *arena, Map *known, Box *caller, const Function *function)
{
    const void *words[] = {caller, function};
    Span key = {(const char *)words, sizeof words};
    Box *box = map_get_text(known, key);
    if (!box) {
        box = arena_new(arena, Box);
        box->function = function;
        vec_push(arena, &caller->callees, box);
        map_set_text(known, arena_copy_span(arena, key), box);
    }
    return box;
}

static int compare_boxes(const void *first, const void *second)
{
    const Box *a = *(Box *const *)first, *b = *(Box *const *)second;
    if (a->time.total != b->time.total)
        return a->time.total > b->time.total ? -1 : 1;
    return (a->function->id > b->function->id) - (a->function->id < b->function->id);
}

static json_t *box_json(Box *box, double least_time)
{
    SampleTier tier = SAMPLE_ENGINE;
    for (SampleTier other = 0; other < SAMPLE_TIER_COUNT; other++)
        tier = box->tier_times[other] > box->tier_times[tier] ? other : tier;
    if (box->callees.count)
        qsort(box->callees.items, box->callees.count, sizeof(Box *), compare_boxes);
    json_t *callees = json_array();
    vec_each(callee, &box->callees) {
        if ((double)(*callee)->time.total >= least_time)
            json_array_append_new(callees, box_json(*callee, least_time));
    }
    const Function *function = box->function;
    return json_pack("{ss so* ss so so so}", "name", function ? function->name : "all", "id",
                     function ? json_count(function->id) : NULL, "tier", sample_tier_names[tier], "self_ms",
                     json_milliseconds(box->time.self), "total_ms", json_milliseconds(box->time.total),
                     "callees", callees);
}

json_t *flame_report(const Profile *profile, double least_share)
{
    Arena arena = {0};
    Map known = {0};
    Box root = {.time.total = profile->sampled_time};
    Box **boxes = arena_array(&arena, Box *, profile->stacks.count + 1); /* by the stack's id */
    vec_each(each, &profile->stacks) {
        const Stack *stack = *each;
        Box *box = boxes[stack->id] =
            callee_box(&arena, &known, stack->caller ? boxes[stack->caller->id] : &root, stack->function);
        box->time.self = add_counts(box->time.self, stack->time.self);
        box->time.total = add_counts(box->time.total, stack->time.total);
        box->tier_times[stack->tier] = add_counts(box->tier_times[stack->tier], stack->time.total);
    }
    json_t *json = box_json(&root, least_share * (double)profile->sampled_time);
    map_free(&known);
    arena_free(&arena);
    return json;
}

static void fold(const json_t *box, Text *path, Text *out)
{
    size_t outer_length = path->length;
    text_printf(path, "%s", outer_length ? ";" : "");
    for (const char *at = text_at(box, "name"); *at; at++)
        text_append_char(path, *at == ';' || (uint8_t)*at < ' ' ? '_' : *at);
    if (number_at(box, "self_ms") > 0)
        text_printf(out, "%.*s %.0f\n", SPAN_ARGS(text_span(path)), 1e3 * number_at(box, "self_ms"));
    json_each(callee, json_object_get(box, "callees"))
        fold(callee, path, out);
    path->length = outer_length;
}

void write_folded_stacks(const json_t *report, Text *out)
{
    Text path = {0};
    json_each(callee, json_object_get(report, "callees"))
        fold(callee, &path, out);
    text_free(&path);
}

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
