/* Two sightings of the same thing become one: counts add up, and types widen. */
#include "host/prof/model/profile.h"

static bool has_word(const char *list, Span word)
{
    for (size_t length; *list; list += length + (list[length] == '|')) {
        length = strcspn(list, "|");
        if (span_equal((Span){list, length}, word))
            return true;
    }
    return false;
}

static void add_words(Text *out, const char *list, bool skips_layouts)
{
    for (size_t length; *list; list += length + (list[length] == '|')) {
        Span word = {list, length = strcspn(list, "|")};
        if (!has_word(text_chars(out), word) &&
            !(skips_layouts && has_word("Packed|Based|Record|Hash", word)))
            text_printf(out, "%s%.*s", out->length ? "|" : "", SPAN_ARGS(word));
    }
}

static const char *union_of_types(Profile *profile, const char *a, const char *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    bool has_any_array = has_word(a, SPAN("Array")) || has_word(b, SPAN("Array"));
    Text words = {0};
    add_words(&words, a, has_any_array);
    add_words(&words, b, has_any_array);
    const char *type = profile_intern(profile, text_span(&words));
    text_free(&words);
    return type;
}

static const Symbol *union_of_symbols(const Symbol *a, const Symbol *b)
{
    return !a ? b : !b || a == b ? a : &several_symbols;
}

static void merge_value(Profile *profile, SeenValue *into, SeenValue more)
{
    *into = (SeenValue){union_of_types(profile, into->type, more.type), into->ways | more.ways,
                        union_of_symbols(into->cls, more.cls), union_of_symbols(into->shape, more.shape)};
}

static void merge_values(Profile *profile, SeenValues *into, const SeenValues *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        if (i == into->count)
            vec_push(&profile->arena, into, (SeenValue){0});
        merge_value(profile, &into->items[i], more->items[i]);
    }
}

static void merge_target(Profile *profile, Site *site, SeenTarget target)
{
    uint32_t at = 0;
    while (at < site->targets.count &&
           (site->targets.items[at].cls != target.cls || site->targets.items[at].callee != target.callee))
        at++;
    if (at == site->targets.count)
        vec_push(&profile->arena, &site->targets, (SeenTarget){0});
    SeenTarget *targets = site->targets.items;
    target.count = add_counts(target.count, targets[at].count);
    for (; at && targets[at - 1].count < target.count; at--)
        targets[at] = targets[at - 1];
    targets[at] = target;
}

/* Gives it without counts or types. */
static Site *insert_site(Profile *profile, Function *function, const Site *like)
{
    vec_push(&profile->arena, &function->sites, (Site){0});
    Site *site = &vec_last(&function->sites);
    for (; site > function->sites.items && site[-1].pc > like->pc; site--)
        site[0] = site[-1];
    *site = (Site){like->pc, like->line, like->op, .has_next = like->has_next};
    vec_each(pc, &like->next)
        vec_push(&profile->arena, &site->next, *pc);
    return site;
}

void merge_site(Profile *profile, Function *function, const Site *site)
{
    Site *into = function_site(function, site->pc);
    if (!into)
        into = insert_site(profile, function, site);
    into->count = add_counts(into->count, site->count);
    into->taken = add_counts(into->taken, site->taken);
    into->thrown = add_counts(into->thrown, site->thrown);
    into->flags |= site->flags;
    merge_values(profile, &into->operands, &site->operands);
    merge_values(profile, &into->slots, &site->slots);
    merge_value(profile, &into->value, site->value);
    if (into->target_kind && into->target_kind != site->target_kind)
        return;
    into->target_kind = site->target_kind;
    into->other_targets = add_counts(into->other_targets, site->other_targets);
    into->base = union_of_symbols(into->base, site->base);
    vec_each(target, &site->targets)
        merge_target(profile, into, *target);
}

void merge_exit(Profile *profile, Function *function, const Exit *exit)
{
    vec_each(known, &function->exits) {
        if (known->pc == exit->pc && known->reason == exit->reason && known->subject == exit->subject &&
            known->expected == exit->expected && known->seen == exit->seen) {
            known->count = add_counts(known->count, exit->count);
            return;
        }
    }
    vec_push(&profile->arena, &function->exits, *exit);
}

/* Of two regions for one entry point, the later generation has learned more. */
void merge_region(Profile *profile, Function *function, const Region *region)
{
    vec_each(known, &function->regions) {
        if (known->pc != region->pc)
            continue;
        if (known->generation < region->generation)
            *known = *region;
        return;
    }
    vec_push(&profile->arena, &function->regions, *region);
}

void merge_statistics(json_t *sums, json_t *more)
{
    const char *name;
    json_t *value;
    json_object_foreach(more, name, value) {
        json_t *sum = json_object_get(sums, name);
        if (!sum)
            json_object_set(sums, name, value);
        else if (json_is_object(sum))
            merge_statistics(sum, value);
        else if (json_is_integer(sum))
            json_integer_set(sum, (json_int_t)add_counts(MAX(json_integer_value(sum), 0),
                                                         MAX(json_integer_value(value), 0)));
        else
            json_real_set(sum, json_number_value(sum) + json_number_value(value));
    }
}
