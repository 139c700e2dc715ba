/* Reading a profile. After the first fault every value reads as zero or empty, and the line is the last. */
#include "host/prof/model/profile.h"

#include "profiling/dump/lines.h"

enum { DEEPEST_STACK = 1000 };

typedef VEC(void *) Definitions; /* by the file's own ids */

typedef struct Reader {
    DumpLines lines;
    Profile *profile;
    Arena arena;
    Definitions files, classes, shapes, functions, sampled, stacks;
} Reader;

static bool expect(Reader *reader, bool holds, const char *fault)
{
    return dump_expect(&reader->lines, holds, fault);
}

static uint64_t number_up_to(Reader *reader, const json_t *json, uint64_t most)
{
    json_int_t value = json_integer_value(json);
    bool is_valid = !json || (json_is_integer(json) && value >= 0 && (uint64_t)value <= most);
    return expect(reader, is_valid, "a number is out of range") ? (uint64_t)value : 0;
}

static uint32_t number(Reader *reader, const json_t *object, const char *name)
{
    return (uint32_t)number_up_to(reader, json_object_get(object, name), UINT32_MAX);
}

static uint64_t count(Reader *reader, const json_t *object, const char *name)
{
    return number_up_to(reader, json_object_get(object, name), INT64_MAX);
}

static const char *intern(Reader *reader, const json_t *json)
{
    bool is_string = expect(reader, json_is_string(json), "a string is missing");
    Span text = is_string ? (Span){json_string_value(json), json_string_length(json)} : SPAN("");
    return profile_intern(reader->profile, text);
}

static const char *string(Reader *reader, const json_t *object, const char *name)
{
    return intern(reader, json_object_get(object, name));
}

static const char *optional_string(Reader *reader, const json_t *object, const char *name)
{
    return json_object_get(object, name) ? string(reader, object, name) : NULL;
}

static const json_t *list(Reader *reader, const json_t *object, const char *name)
{
    const json_t *json = json_object_get(object, name);
    return expect(reader, !json || json_is_array(json), "a list is malformed") ? json : NULL;
}

/* NULL for a missing id, or for 0. */
static void *defined(Reader *reader, const Definitions *definitions, const json_t *id)
{
    uint64_t index = number_up_to(reader, id, definitions->count);
    return index ? definitions->items[index - 1] : NULL;
}

static const Symbol *symbol(Reader *reader, const Definitions *definitions, const json_t *id)
{
    const Symbol *found = defined(reader, definitions, id);
    return id && !found ? &several_symbols : found;
}

static Function *required_function(Reader *reader, const Definitions *definitions, const json_t *id)
{
    Function *function = defined(reader, definitions, id);
    expect(reader, function, "a function is missing");
    return function;
}

static void define(Reader *reader, Definitions *definitions, const json_t *json, const void *thing)
{
    expect(reader, number(reader, json, "id") == definitions->count + 1, "an id is out of order");
    vec_push(&reader->arena, definitions, (void *)thing);
}

static void read_file(Reader *reader, const json_t *json)
{
    const char *path = string(reader, json, "path");
    define(reader, &reader->files, json, profile_file(reader->profile, path, string(reader, json, "hash")));
}

static void read_class(Reader *reader, const json_t *json)
{
    Profile *profile = reader->profile;
    define(reader, &reader->classes, json,
           profile_symbol(profile, &profile->classes, string(reader, json, "name")));
}

static void read_shape(Reader *reader, const json_t *json)
{
    Profile *profile = reader->profile;
    const json_t *keys = list(reader, json, "keys");
    char *text = keys ? json_dumps(keys, JSON_COMPACT) : NULL;
    const char *name = profile_intern(profile, span_of(text ? text : "[]"));
    define(reader, &reader->shapes, json, profile_symbol(profile, &profile->shapes, name));
    free(text);
}

static Function *read_identity(Reader *reader, const json_t *json, const SourceFile *file)
{
    Function identity = {.name = string(reader, json, "name"),
                         .scope = defined(reader, &reader->classes, json_object_get(json, "scope")),
                         .file = file};
    if (file) {
        identity.line = number(reader, json, "line");
        identity.end_line = number(reader, json, "end_line");
        identity.code_hash = string(reader, json, "code");
    }
    return profile_function(reader->profile, &identity);
}

static void read_function(Reader *reader, const json_t *json)
{
    const SourceFile *file = defined(reader, &reader->files, json_object_get(json, "file"));
    define(reader, &reader->functions, json, read_identity(reader, json, file));
}

static void read_source(Reader *reader, const json_t *json, Function *function)
{
    const json_t *lines = function->source.count ? NULL : list(reader, json, "source");
    for (size_t i = 0; i < json_array_size(lines); i++)
        vec_push(&reader->profile->arena, &function->source, intern(reader, json_array_get(lines, i)));
}

static SeenValue read_value(Reader *reader, const json_t *json)
{
    if (!json || json_is_null(json))
        return (SeenValue){0};
    return (SeenValue){string(reader, json, "type"),
                       json_object_get(json, "ways") ? number(reader, json, "ways") : USUAL_WAYS,
                       symbol(reader, &reader->classes, json_object_get(json, "class")),
                       symbol(reader, &reader->shapes, json_object_get(json, "shape"))};
}

static SeenValues read_values(Reader *reader, Arena *arena, const json_t *json)
{
    SeenValues values = {0};
    for (size_t i = 0; i < json_array_size(json); i++)
        vec_push(arena, &values, read_value(reader, json_array_get(json, i)));
    return values;
}

static void read_targets(Reader *reader, Arena *arena, const json_t *json, Site *site)
{
    bool are_callees = json_object_get(json, "callees");
    const char *kind = are_callees ? "callees" : "classes";
    const json_t *pairs = list(reader, json, kind);
    if (!pairs || !expect(reader, json_array_size(pairs) <= MOST_SAVED_TARGETS, "a list is malformed"))
        return;
    site->target_kind = profile_intern(reader->profile, span_of(kind));
    site->other_targets = count(reader, json, "others");
    site->base = symbol(reader, &reader->classes, json_object_get(json, "base"));
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i), *id = json_array_get(pair, 0);
        SeenTarget target = {are_callees ? NULL : defined(reader, &reader->classes, id),
                             are_callees ? defined(reader, &reader->functions, id) : NULL,
                             number_up_to(reader, json_array_get(pair, 1), INT64_MAX)};
        if (target.cls || target.callee)
            vec_push(arena, &site->targets, target);
    }
}

static void read_site(Reader *reader, const json_t *json, Function *function)
{
    Arena scratch = {0};
    const json_t *next = list(reader, json, "next");
    Site site = {.pc = number(reader, json, "pc"),
                 .line = number(reader, json, "line"),
                 .op = string(reader, json, "op"),
                 .count = count(reader, json, "count"),
                 .taken = count(reader, json, "taken"),
                 .thrown = count(reader, json, "thrown"),
                 .flags = number(reader, json, "flags"),
                 .has_next = next,
                 .operands = read_values(reader, &scratch, list(reader, json, "operands")),
                 .slots = read_values(reader, &scratch, list(reader, json, "slots")),
                 .value = read_value(reader, json_object_get(json, "value"))};
    for (size_t i = 0; i < json_array_size(next); i++)
        vec_push(&scratch, &site.next, (uint32_t)number_up_to(reader, json_array_get(next, i), UINT32_MAX));
    read_targets(reader, &scratch, json, &site);
    merge_site(reader->profile, function, &site);
    arena_free(&scratch);
}

static void read_exit(Reader *reader, const json_t *json, Function *function)
{
    Exit exit = {number(reader, json, "pc"),
                 number(reader, json, "line"),
                 string(reader, json, "op"),
                 string(reader, json, "reason"),
                 optional_string(reader, json, "subject"),
                 optional_string(reader, json, "expected"),
                 optional_string(reader, json, "seen"),
                 count(reader, json, "count")};
    merge_exit(reader->profile, function, &exit);
}

static void read_profile(Reader *reader, const json_t *json)
{
    Function *function = required_function(reader, &reader->functions, json_object_get(json, "function"));
    if (!function)
        return;
    function->has_profile = true;
    function->length = number(reader, json, "length");
    function->argument_counts |= number(reader, json, "argument_counts");
    function->profiled_microseconds =
        (uint32_t)MIN((uint64_t)function->profiled_microseconds + number(reader, json, "us"), UINT32_MAX);
    read_source(reader, json, function);
    const json_t *sites = list(reader, json, "sites"), *exits = list(reader, json, "exits");
    for (size_t i = 0; i < json_array_size(sites); i++)
        read_site(reader, json_array_get(sites, i), function);
    for (size_t i = 0; i < json_array_size(exits); i++)
        read_exit(reader, json_array_get(exits, i), function);
}

static void read_calls(Reader *reader, const json_t *calls, Function *function, Region *region)
{
    VEC(Function *) callers = {0}; /* by depth */
    vec_push(NULL, &callers, function);
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *json = json_array_get(calls, i);
        uint32_t depth = (uint32_t)number_up_to(reader, json_object_get(json, "depth"), callers.count - 1);
        RegionCall call = {depth, number(reader, json, "pc"), callers.items[depth],
                           required_function(reader, &reader->functions, json_object_get(json, "target")),
                           string(reader, json, "verdict")};
        vec_push(&reader->profile->arena, &region->calls, call);
        callers.count = depth + 1;
        vec_push(NULL, &callers, call.target);
    }
    vec_free(&callers);
}

static void read_region(Reader *reader, const json_t *json)
{
    Function *function = required_function(reader, &reader->functions, json_object_get(json, "function"));
    if (!function)
        return;
    Region region = {number(reader, json, "pc"), number(reader, json, "generation"),
                     number(reader, json, "hot_bytes"), number(reader, json, "cold_bytes"),
                     number(reader, json, "compile_us")};
    const json_t *covers = list(reader, json, "covers");
    for (size_t i = 0; i < json_array_size(covers); i++) {
        const json_t *pair = json_array_get(covers, i);
        PcRange range = {(uint32_t)number_up_to(reader, json_array_get(pair, 0), UINT32_MAX),
                         (uint32_t)number_up_to(reader, json_array_get(pair, 1), UINT32_MAX)};
        expect(reader, !i || vec_last(&region.covers).last < range.first, "a list is malformed");
        vec_push(&reader->profile->arena, &region.covers, range);
    }
    read_calls(reader, list(reader, json, "calls"), function, &region);
    merge_region(reader->profile, function, &region);
}

static void read_sampled(Reader *reader, const json_t *json)
{
    const char *path = optional_string(reader, json, "path");
    const SourceFile *file = path ? profile_file(reader->profile, path, string(reader, json, "hash")) : NULL;
    Function *function = read_identity(reader, json, file);
    read_source(reader, json, function);
    define(reader, &reader->sampled, json, function);
}

static void read_stack(Reader *reader, const json_t *json)
{
    const char *tier = string(reader, json, "tier");
    Stack identity = {defined(reader, &reader->stacks, json_object_get(json, "caller")),
                      required_function(reader, &reader->sampled, json_object_get(json, "sampled")),
                      number(reader, json, "line")};
    while (identity.tier < SAMPLE_ENGINE && strcmp(tier, sample_tier_names[identity.tier]) != 0)
        identity.tier++;
    Stack *stack = profile_stack(reader->profile, &identity);
    expect(reader, stack->depth < DEEPEST_STACK, "a stack is more than 1000 frames deep");
    stack->time.self = add_counts(stack->time.self, count(reader, json, "us"));
    define(reader, &reader->stacks, json, stack);
}

static void read_header(Reader *reader, const json_t *json)
{
    dump_expect_header(&reader->lines, json_string_value(json_object_get(json, "format")),
                       json_integer_value(json_object_get(json, "version")));
    if (!reader->profile->stats)
        reader->profile->stats = json_object();
    merge_statistics(reader->profile->stats, json_object_get(json, "stats"));
}

static void read_end(Reader *reader, const json_t *json)
{
    reader->lines.has_ended = true;
}

static void read_record(Reader *reader, const json_t *json)
{
    static const struct {
        const char *name;
        void (*read)(Reader *reader, const json_t *json);
    } kinds[] = {{"file", read_file},         {"class", read_class},     {"shape", read_shape},
                 {"function", read_function}, {"profile", read_profile}, {"region", read_region},
                 {"sampled", read_sampled},   {"stack", read_stack},     {"end", read_end}};
    const char *name = string(reader, json, "record");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(name, kinds[i].name) == 0)
            kinds[i].read(reader, json);
    }
}

bool profile_read(Profile *profile, const char *path, Text *error)
{
    Reader reader = {.profile = profile};
    if (!dump_lines_open(&reader.lines, path, error))
        return false;
    for (Span line; dump_lines_next(&reader.lines, &line);) {
        json_t *json = json_loadb(line.data, line.length, JSON_ALLOW_NUL, NULL);
        if (reader.lines.number == 1)
            read_header(&reader, json);
        else if (expect(&reader, json, "it is not JSON"))
            read_record(&reader, json);
        json_decref(json);
    }
    arena_free(&reader.arena);
    return dump_lines_close(&reader.lines, error);
}
