/* Writing a merged profile. All definitions come first, under the ids that they have in memory. */
#include "host/prof/model/profile.h"

#include "host/prof/json.h"
#include "profiling/dump/lines.h"

#include <errno.h>

static int append_to_text(const char *bytes, size_t size, void *text)
{
    text_append(text, (Span){bytes, size});
    return 0;
}

static void put(Text *out, json_t *record)
{
    json_dump_callback(record, append_to_text, out, JSON_COMPACT);
    text_append_char(out, '\n');
    json_decref(record);
}

static json_t *symbol_id(const Symbol *symbol)
{
    return symbol ? json_integer(symbol->id) : NULL;
}

static json_t *unless_zero(uint64_t number)
{
    return number ? json_count(number) : NULL;
}

static json_t *value_json(SeenValue value)
{
    if (!value.type)
        return NULL;
    return json_pack("{ss so* so* so*}", "type", value.type, "ways",
                     value.ways == USUAL_WAYS ? NULL : json_integer(value.ways), "class",
                     symbol_id(value.cls), "shape", symbol_id(value.shape));
}

static json_t *values_json(const SeenValues *values)
{
    json_t *list = values->count ? json_array() : NULL;
    vec_each(value, values)
        json_array_append_new(list, value->type ? value_json(*value) : json_null());
    return list;
}

static void add_targets(json_t *json, const Site *site)
{
    json_t *pairs = json_array();
    uint64_t others = site->other_targets;
    vec_each(target, &site->targets) {
        json_int_t id = target->cls ? target->cls->id : target->callee->id;
        if (json_array_size(pairs) < MOST_SAVED_TARGETS)
            json_array_append_new(pairs, json_pack("[Io]", id, json_count(target->count)));
        else
            others = add_counts(others, target->count);
    }
    json_object_update_new(json, json_pack("{so so* so*}", site->target_kind, pairs, "others",
                                           unless_zero(others), "base", symbol_id(site->base)));
}

static json_t *site_json(const Site *site)
{
    json_t *next = site->has_next ? json_array() : NULL;
    vec_each(pc, &site->next)
        json_array_append_new(next, json_integer(*pc));
    json_t *json = json_pack("{so so ss so so* so* so* so* so* so* so*}", "pc", json_count(site->pc), "line",
                             json_count(site->line), "op", site->op, "count", json_count(site->count), "next",
                             next, "taken", unless_zero(site->taken), "thrown", unless_zero(site->thrown),
                             "flags", unless_zero(site->flags), "operands", values_json(&site->operands),
                             "slots", values_json(&site->slots), "value", value_json(site->value));
    if (site->target_kind)
        add_targets(json, site);
    return json;
}

static json_t *source_json(const Function *function)
{
    json_t *lines = json_array();
    vec_each(line, &function->source)
        json_array_append_new(lines, json_string(*line));
    return lines;
}

static void put_profile(Text *out, const Function *function)
{
    json_t *sites = json_array(), *exits = json_array();
    vec_each(site, &function->sites)
        json_array_append_new(sites, site_json(site));
    vec_each(exit, &function->exits)
        json_array_append_new(exits, exit_json(exit));
    put(out,
        json_pack("{ss so so so so so so so}", "record", "profile", "function", json_count(function->id),
                  "length", json_count(function->length), "argument_counts",
                  json_count(function->argument_counts), "us", json_count(function->profiled_microseconds),
                  "source", source_json(function), "sites", sites, "exits", exits));
}

static void put_region(Text *out, const Function *function, const Region *region)
{
    json_t *covers = json_array(), *calls = json_array();
    vec_each(range, &region->covers)
        json_array_append_new(covers, json_pack("[oo]", json_count(range->first), json_count(range->last)));
    vec_each(call, &region->calls)
        json_array_append_new(calls, json_pack("{so so so ss}", "depth", json_count(call->depth), "pc",
                                               json_count(call->pc), "target", json_count(call->target->id),
                                               "verdict", call->verdict));
    json_t *json = json_pack("{ss so so so}", "record", "region", "function", json_count(function->id),
                             "covers", covers, "calls", calls);
    json_object_update_new(json, region_figures_json(region));
    put(out, json);
}

static json_t *identity_json(const char *kind, uint32_t id, const Function *function)
{
    json_t *json = json_pack("{ss so ss so*}", "record", kind, "id", json_count(id), "name", function->name,
                             "scope", symbol_id(function->scope));
    if (function->file)
        json_object_update_new(json, json_pack("{so so ss}", "line", json_count(function->line), "end_line",
                                               json_count(function->end_line), "code", function->code_hash));
    return json;
}

static void put_definitions(Text *out, const Profile *profile)
{
    vec_each(file, &profile->files)
        put(out, json_pack("{ss so ss ss}", "record", "file", "id", json_count((*file)->id), "path",
                           (*file)->path, "hash", (*file)->hash));
    vec_each(cls, &profile->classes.all)
        put(out, json_pack("{ss so ss}", "record", "class", "id", symbol_id(*cls), "name", (*cls)->name));
    vec_each(shape, &profile->shapes.all)
        text_printf(out, "{\"record\":\"shape\",\"id\":%u,\"keys\":%s}\n", (*shape)->id, (*shape)->name);
    vec_each(each, &profile->functions) {
        json_t *json = identity_json("function", (*each)->id, *each);
        if ((*each)->file)
            json_object_set_new(json, "file", json_count((*each)->file->id));
        put(out, json);
    }
}

static void put_sampled(Text *out, uint32_t id, const Function *function)
{
    json_t *json = identity_json("sampled", id, function);
    if (function->file)
        json_object_update_new(json, json_pack("{ss ss so*}", "path", function->file->path, "hash",
                                               function->file->hash, "source",
                                               function->has_profile ? NULL : source_json(function)));
    put(out, json);
}

static void put_stacks(Text *out, const Profile *profile)
{
    uint32_t *sampled_ids = checked_calloc(profile->functions.count + 1, sizeof(uint32_t)), sampled_count = 0;
    vec_each(each, &profile->stacks) {
        const Stack *stack = *each;
        uint32_t *sampled = &sampled_ids[stack->function->id];
        if (!*sampled)
            put_sampled(out, *sampled = ++sampled_count, stack->function);
        put(out, json_pack("{ss so so* so so ss so*}", "record", "stack", "id", json_count(stack->id),
                           "caller", stack->caller ? json_count(stack->caller->id) : NULL, "sampled",
                           json_count(*sampled), "line", json_count(stack->line), "tier",
                           sample_tier_names[stack->tier], "us", unless_zero(stack->time.self)));
    }
    free(sampled_ids);
}

bool profile_write(const Profile *profile, const char *path, Text *error)
{
    Text out = {0};
    put(&out, json_pack("{ss si sO}", "format", DUMP_FORMAT_NAME, "version", DUMP_FORMAT_VERSION, "stats",
                        profile->stats));
    put_definitions(&out, profile);
    vec_each(function, &profile->functions) {
        if ((*function)->has_profile)
            put_profile(&out, *function);
        vec_each(region, &(*function)->regions)
            put_region(&out, *function, region);
    }
    put_stacks(&out, profile);
    Text bytes = dump_lines_finish(&out);
    bool is_written = dump_save(path, text_span(&bytes));
    if (!is_written)
        text_printf(error, "%s", strerror(errno));
    text_free(&bytes);
    return is_written;
}
