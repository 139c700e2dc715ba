/* All about one function: its lines, with what ran on each, and its regions. */
#include "host/prof/reports/reports.h"

static void show_shape(const Symbol *shape, Text *out)
{
    enum { MOST_KEYS_SHOWN = 4 };
    json_t *keys = json_loads(shape->name, JSON_ALLOW_NUL, NULL);
    text_append_char(out, '{');
    for (size_t i = 0; i < MIN(json_array_size(keys), MOST_KEYS_SHOWN); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        text_printf(out, "%s%s", i ? ", " : "", key ? key : "");
    }
    text_printf(out, "%s}", json_array_size(keys) > MOST_KEYS_SHOWN ? ", ..." : "");
    json_decref(keys);
}

/* Such as `Null|Point`, or `&Record{x, y}` if it was behind a reference. NULL if it is not a PHP value. */
static json_t *type_json(SeenValue value)
{
    if (!value.type || strcmp(value.type, "Pointer") == 0 || strcmp(value.type, "Place") == 0)
        return NULL;
    Text text = {0};
    text_printf(&text, "%s", value.ways & WAY_BY_REFERENCE ? "&" : "");
    const char *rest = value.type;
    for (size_t length; *rest; rest += length + (rest[length] == '|')) {
        Span word = {rest, length = strcspn(rest, "|")};
        bool has_class = span_equal(word, SPAN("Object")) && value.cls && value.cls->id;
        text_append(&text, has_class ? span_of(value.cls->name) : word);
        if (span_equal(word, SPAN("Record")) && value.shape && value.shape->id)
            show_shape(value.shape, &text);
        text_printf(&text, "%s", rest[length] ? "|" : "");
    }
    json_t *json = json_string(text_chars(&text));
    text_free(&text);
    return json;
}

/* The first operand is where the result goes. */
static json_t *operand_types(const Site *site)
{
    json_t *types = json_array();
    vec_each(value, &site->operands) {
        if (value != site->operands.items)
            json_array_append_new(types, type_json(*value));
    }
    return types;
}

static json_t *targets_json(const Site *site)
{
    double total = (double)site->other_targets;
    vec_each(target, &site->targets)
        total += (double)target->count;
    total = MAX(total, 1);
    json_t *targets = json_array();
    vec_each(target, &site->targets) {
        const Function *callee = target->callee;
        json_array_append_new(targets,
                              json_pack("{ss so* sf}", "name", callee ? callee->name : target->cls->name,
                                        "id", callee ? json_count(callee->id) : NULL, "share",
                                        (double)target->count / total));
    }
    if (site->other_targets)
        json_array_append_new(
            targets, json_pack("{ss sf}", "name", "others", "share", (double)site->other_targets / total));
    return targets;
}

static json_t *site_json(const Site *site)
{
    json_t *json =
        json_pack("{so ss so so so* so*}", "pc", json_count(site->pc), "op", site->op, "count",
                  json_count(site->count), "types", operand_types(site), "value", type_json(site->value),
                  "thrown", site->thrown ? json_count(site->thrown) : NULL);
    if (site->target_kind)
        json_object_set_new(json, site->target_kind, targets_json(site));
    return json;
}

/* Copies, tests of what is a Bool already and what another site tells too would crowd out the rest. */
static bool is_notable(const Site *site)
{
    static const char *const routine_ops[] = {"MOVE", "SEND_VARIABLE", "SEND_RESULT", "ITER_INIT",
                                              "ITER_FREE"};
    for (size_t i = 0; i < COUNT_OF(routine_ops); i++) {
        if (strcmp(site->op, routine_ops[i]) == 0)
            return false;
    }
    const char *first = site->operands.count > 1 ? site->operands.items[1].type : NULL;
    if (strcmp(site->op, "JUMP_IF") == 0 && first && strcmp(first, "Bool") == 0)
        return false;
    return site->operands.count > 1 || site->value.type || site->target_kind || site->thrown;
}

static json_t *line_json(Map *lines, uint32_t number)
{
    json_t *line = map_get_word(lines, number);
    if (!line)
        map_set_word(lines, number, line = json_pack("{so}", "line", json_count(number)));
    return line;
}

static void append_to_member(json_t *object, const char *name, json_t *item)
{
    if (!json_object_get(object, name))
        json_object_set_new(object, name, json_array());
    json_array_append_new(json_object_get(object, name), item);
}

static int compare_lines(const void *a, const void *b)
{
    double first = number_at(*(json_t *const *)a, "line"), second = number_at(*(json_t *const *)b, "line");
    return (first > second) - (first < second);
}

static json_t *in_order(const Map *lines)
{
    json_t **sorted = checked_calloc(lines->count + 1, sizeof(json_t *)), *list = json_array();
    size_t count = 0;
    map_each(entry, lines)
        sorted[count++] = entry->value;
    qsort(sorted, count, sizeof(json_t *), compare_lines);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, sorted[i]);
    free(sorted);
    return list;
}

static json_t *lines_json(const Profile *profile, const Function *function)
{
    Map lines = {0};
    for (uint32_t i = 0; i < function->source.count; i++)
        json_object_set_new(line_json(&lines, MAX(function->line, 1) + i), "text",
                            json_string(function->source.items[i]));
    vec_each(site, &function->sites) {
        json_t *line = line_json(&lines, site->line);
        if ((double)site->count > number_at(line, "count"))
            json_object_set_new(line, "count", json_count(site->count));
        if (is_notable(site))
            append_to_member(line, "sites", site_json(site));
    }
    vec_each(exit, &function->exits)
        append_to_member(line_json(&lines, exit->line), "exits", exit_json(exit));
    map_each(entry, &function->line_times) {
        if (function->file)
            add_time_members(profile, line_json(&lines, (uint32_t)entry->hash), entry->value);
    }
    json_t *list = in_order(&lines);
    map_free(&lines);
    return list;
}

static json_t *line_at(const Function *function, uint32_t pc)
{
    const Site *site = function_site(function, pc);
    return json_count(site ? site->line : function->line);
}

static json_t *region_json(const Function *function, const Region *region)
{
    json_t *json = region_figures_json(region), *calls = json_array();
    vec_each(call, &region->calls)
        json_array_append_new(calls, json_pack("{so so so ss so ss}", "depth", json_count(call->depth), "pc",
                                               json_count(call->pc), "line", line_at(call->caller, call->pc),
                                               "target", call->target->name, "id",
                                               json_count(call->target->id), "verdict", call->verdict));
    json_object_update_new(json, json_pack("{so so so}", "line", line_at(function, region->pc), "calls",
                                           calls, "blocks", region_blocks(function, region)));
    return json;
}

json_t *function_report(const Profile *profile, const Function *function)
{
    json_t *json = function_row(profile, function), *regions = json_array();
    vec_each(region, &function->regions)
        json_array_append_new(regions, region_json(function, region));
    json_object_set_new(json, "lines", lines_json(profile, function));
    json_object_set_new(json, "regions", regions);
    return json;
}
