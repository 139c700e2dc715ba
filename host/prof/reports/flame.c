/* Flame graphs. The calls of one function from another are one box, whatever their lines and tiers. */
#include "host/prof/reports/reports.h"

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
