/* Reading a saved profile. It checks the form of all that it keeps, and skips what it has no use for. */
#include "profiling/dump/saved.h"
#include "vm/array/shape.h"
#include "vm/builtin/shared_library.h"

#include <jansson.h>

// clang-format off
#define JANSSON_SYMBOLS(X) \
    X(json_loadb) X(json_delete) X(json_object_get) X(json_array_get) X(json_array_size) X(json_integer_value) \
    X(json_string_value) X(json_string_length)
// clang-format on

SHARED_LIBRARY_DECLARE(jansson, JANSSON_SYMBOLS);
SHARED_LIBRARY_DEFINE(jansson, JANSSON_SYMBOLS, "libjansson.so.4", NULL);

typedef struct Reader {
    SavedProfile *saved;
    DumpLines lines; /* after its first fault, every value reads as zero or empty */
} Reader;

static bool expect(Reader *reader, bool holds, const char *fault)
{
    return dump_expect(&reader->lines, holds, fault);
}

static json_t *member(const json_t *object, const char *name)
{
    return jansson.json_object_get(object, name);
}

/* A missing one is zero. */
static uint32_t number(Reader *reader, const json_t *json, uint32_t most)
{
    json_int_t value = jansson.json_integer_value(json);
    bool is_valid = !json || (json_is_integer(json) && value >= 0 && value <= most);
    return expect(reader, is_valid, "a number is out of range") ? (uint32_t)value : 0;
}

/* A sum from merging may be larger than a counter. */
static uint32_t count_of(Reader *reader, const json_t *json)
{
    return jansson.json_integer_value(json) > INT32_MAX ? INT32_MAX : number(reader, json, INT32_MAX);
}

static Span string(Reader *reader, const json_t *json)
{
    if (!expect(reader, json_is_string(json), "a string is missing"))
        return SPAN("");
    return (Span){jansson.json_string_value(json), jansson.json_string_length(json)};
}

static uint64_t hash(Reader *reader, const json_t *json)
{
    return strtoull(string(reader, json).data, NULL, 16);
}

static uint32_t length(Reader *reader, const json_t *json, uint32_t most)
{
    size_t size = jansson.json_array_size(json);
    bool is_valid = !json || (json_is_array(json) && size <= most);
    return expect(reader, is_valid, "a list is malformed") ? (uint32_t)size : 0;
}

static LowPointer reference(Reader *reader, const json_t *json, uint32_t defined)
{
    return json ? number(reader, json, defined) + 1 : 0;
}

static ValueProfile read_value(Reader *reader, const json_t *json)
{
    if (!json || json_is_null(json))
        return (ValueProfile){0};
    Type type = {0};
    expect(reader, type_parse(string(reader, member(json, "type")), &(TypeNames){0}, &type),
           "a type is unknown");
    const json_t *ways = member(json, "ways");
    return (ValueProfile){
        .bits = type.bits,
        .ways = ways ? number(reader, ways, UINT8_MAX) : SEEN_PLAIN | SEEN_DIRECT,
        .cls = reference(reader, member(json, "class"), reader->saved->class_names.count),
        .shape = reference(reader, member(json, "shape"), reader->saved->shapes.count),
    };
}

static void read_values(Reader *reader, const json_t *list, ValueProfile *values, uint32_t most)
{
    for (uint32_t i = 0; i < length(reader, list, most); i++)
        values[i] = read_value(reader, jansson.json_array_get(list, i));
}

static void read_targets(Reader *reader, const json_t *json, Arena *arena, SavedSite *site)
{
    site->targets_are_callees = member(json, "callees");
    const json_t *list = member(json, site->targets_are_callees ? "callees" : "classes");
    if (!list)
        return;
    const SavedProfile *saved = reader->saved;
    uint32_t defined = site->targets_are_callees ? saved->functions.count : saved->class_names.count;
    TargetProfile *targets = site->targets = arena_new(arena, TargetProfile);
    targets->other_count = count_of(reader, member(json, "others"));
    targets->base_class = reference(reader, member(json, "base"), saved->class_names.count);
    for (uint32_t i = 0; i < length(reader, list, PROFILE_MAX_TARGETS); i++) {
        const json_t *pair = jansson.json_array_get(list, i);
        targets->targets[i] = reference(reader, jansson.json_array_get(pair, 0), defined);
        targets->counts[i] = count_of(reader, jansson.json_array_get(pair, 1));
    }
}

static void read_site(Reader *reader, const json_t *json, Arena *arena, SavedSite *site)
{
    SiteProfile *profile = &site->profile;
    site->pc = number(reader, member(json, "pc"), UINT32_MAX);
    profile->count = count_of(reader, member(json, "count"));
    profile->taken = count_of(reader, member(json, "taken"));
    profile->thrown = count_of(reader, member(json, "thrown"));
    profile->flags = number(reader, member(json, "flags"), UINT8_MAX);
    site->values[PART_SUBJECT] = read_value(reader, member(json, "value"));
    read_values(reader, member(json, "operands"), site->values, OPERANDS_PER_INSN);
    site->slot_count = length(reader, member(json, "slots"), UINT32_MAX);
    site->slots = arena_array(arena, ValueProfile, site->slot_count);
    read_values(reader, member(json, "slots"), site->slots, site->slot_count);
    read_targets(reader, json, arena, site);
}

static void read_profile(Reader *reader, const json_t *json)
{
    DumpId id = number(reader, member(json, "function"), reader->saved->functions.count);
    if (!expect(reader, id, "a profile has no function"))
        return;
    SavedFunction *function = reader->saved->functions.items[id - 1];
    const json_t *sites = member(json, "sites");
    function->argument_counts = number(reader, member(json, "argument_counts"), UINT32_MAX);
    function->microseconds = number(reader, member(json, "us"), UINT32_MAX);
    function->site_count = length(reader, sites, UINT32_MAX);
    function->sites = arena_array(&function->arena, SavedSite, function->site_count);
    for (uint32_t i = 0; i < function->site_count; i++)
        read_site(reader, jansson.json_array_get(sites, i), &function->arena, &function->sites[i]);
}

static void expect_id(Reader *reader, const json_t *json, uint32_t defined)
{
    expect(reader, number(reader, member(json, "id"), UINT32_MAX) == defined + 1, "an id is out of order");
}

static Span kept_string(Reader *reader, const json_t *json)
{
    return arena_copy_span(&reader->saved->arena, string(reader, json));
}

static void read_file(Reader *reader, const json_t *json)
{
    SavedProfile *saved = reader->saved;
    expect_id(reader, json, saved->file_hashes.count);
    vec_push(&saved->arena, &saved->file_hashes, hash(reader, member(json, "hash")));
}

static void read_class(Reader *reader, const json_t *json)
{
    SavedProfile *saved = reader->saved;
    expect_id(reader, json, saved->class_names.count);
    vec_push(&saved->arena, &saved->class_names, kept_string(reader, member(json, "name")));
}

static void read_shape(Reader *reader, const json_t *json)
{
    SavedProfile *saved = reader->saved;
    const json_t *keys = member(json, "keys");
    expect_id(reader, json, saved->shapes.count);
    SavedShape shape = {.count = length(reader, keys, UINT16_MAX)};
    shape.keys = arena_array(&saved->arena, Span, shape.count);
    for (uint32_t i = 0; i < shape.count; i++)
        shape.keys[i] = kept_string(reader, jansson.json_array_get(keys, i));
    vec_push(&saved->arena, &saved->shapes, shape);
}

static void read_function(Reader *reader, const json_t *json)
{
    SavedProfile *saved = reader->saved;
    expect_id(reader, json, saved->functions.count);
    SavedFunction *function = arena_new(&saved->arena, SavedFunction);
    DumpId file = number(reader, member(json, "file"), saved->file_hashes.count);
    function->name = kept_string(reader, member(json, "name"));
    function->scope = number(reader, member(json, "scope"), saved->class_names.count);
    function->is_builtin = !file;
    vec_push(&saved->arena, &saved->functions, function);
    if (!file)
        return;
    uint64_t key = saved_function_key(saved->file_hashes.items[file - 1],
                                      number(reader, member(json, "line"), UINT32_MAX),
                                      hash(reader, member(json, "code")), function->name);
    map_set_word(&saved->functions_by_key, key, function);
}

static void read_end(Reader *reader, const json_t *json)
{
    reader->lines.has_ended = true;
}

static void read_header(Reader *reader, const json_t *json)
{
    dump_expect_header(&reader->lines, jansson.json_string_value(member(json, "format")),
                       jansson.json_integer_value(member(json, "version")));
}

static void read_record(Reader *reader, const json_t *json)
{
    static const struct {
        const char *name;
        void (*read)(Reader *reader, const json_t *json);
    } kinds[] = {{"file", read_file},         {"class", read_class},     {"shape", read_shape},
                 {"function", read_function}, {"profile", read_profile}, {"end", read_end}};
    Span name = string(reader, member(json, "record"));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (span_equal(name, span_of(kinds[i].name)))
            kinds[i].read(reader, json);
    }
}

static void read_lines(Reader *reader)
{
    for (Span line; dump_lines_next(&reader->lines, &line);) {
        json_t *json = jansson.json_loadb(line.data, line.length, JSON_ALLOW_NUL, NULL);
        if (reader->lines.number == 1)
            read_header(reader, json);
        else if (expect(reader, json, "it is not JSON"))
            read_record(reader, json);
        if (json)
            jansson.json_delete(json);
    }
}

SavedProfile *saved_profile_read(const char *path, Text *error)
{
    const char *failure = shared_library_load(&jansson_library);
    Reader reader = {0};
    if (failure)
        text_printf(error, "%s", failure);
    if (failure || !dump_lines_open(&reader.lines, path, error))
        return NULL;
    reader.saved = checked_calloc(1, sizeof(SavedProfile));
    read_lines(&reader);
    if (dump_lines_close(&reader.lines, error))
        return reader.saved;
    saved_profile_free(reader.saved);
    return NULL;
}

void saved_profile_free(SavedProfile *saved)
{
    vec_each(function, &saved->functions)
        arena_free(&(*function)->arena);
    map_free(&saved->functions_by_key);
    arena_free(&saved->arena);
    free(saved);
}
