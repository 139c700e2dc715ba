#include "jit/settings.h"

#include "hhir/passes/passes.h"
#include "jit/jit.h"
#include "vasm/compile.h"
#include "vm/heap/heap.h"

#include <stdlib.h>

enum { SMALLEST_CODE_LIMIT = 64 << 10, DEFAULT_CODE_LIMIT = 256 << 20, LARGEST_CODE_LIMIT = 384 << 20 };

enum { FEWEST_REGISTERS = 4 };

#ifdef NDEBUG
#define CHECKS_BY_DEFAULT false
#else
#define CHECKS_BY_DEFAULT true
#endif

JitSettings jit_settings = {
    .compiles_in_background = true,
    .checks = CHECKS_BY_DEFAULT,
    .code_limit = DEFAULT_CODE_LIMIT,
    .inlines = true,
    .peels = true,
    .retranslates = true,
};

static int position_among(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (span_equal_folded(span_of(word), span_of(words[i])))
            return (int)i;
    }
    return -1;
}

/* An ini file turns `on` into "1" and `off` into "". */
static bool parse_switch(const char *text, bool *is_on)
{
    static const char *const words[] = {"1", "on", "true", "yes", "0", "off", "false", "no", ""};
    int position = position_among(text, words, COUNT_OF(words));
    if (position >= 0)
        *is_on = position < 4;
    return position >= 0;
}

static bool set_mode(const char *text)
{
    static const char *const modes[] = {"on", "off", "profile", "eager"};
    bool is_on;
    int position = parse_switch(text, &is_on) ? !is_on : position_among(text, modes, COUNT_OF(modes));
    if (position >= 0)
        jit_settings.mode = position;
    return position >= 0;
}

static bool set_background(const char *text)
{
    return parse_switch(text, &jit_settings.compiles_in_background);
}

static bool set_check(const char *text)
{
    return parse_switch(text, &jit_settings.checks);
}

static bool set_gdb(const char *text)
{
    return parse_switch(text, &jit_settings.tells_gdb);
}

static bool set_perf(const char *text)
{
    static const char *const modes[] = {"off", "map", "jitdump"};
    bool is_on;
    int position =
        parse_switch(text, &is_on) && !is_on ? PERF_OFF : position_among(text, modes, COUNT_OF(modes));
    if (position >= 0)
        jit_settings.perf = position;
    return position >= 0;
}

static bool set_text(char **setting, const char *text)
{
    free(*setting);
    *setting = *text ? strdup(text) : NULL;
    return true;
}

static bool set_stats(const char *text)
{
    return set_text(&jit_settings.stats_path, text);
}

static bool set_profile_in(const char *text)
{
    return set_text(&jit_settings.profile_in_path, text);
}

static bool set_profile_out(const char *text)
{
    return set_text(&jit_settings.profile_out_path, text);
}

static bool set_sample(const char *text)
{
    return set_text(&jit_settings.sample_path, text);
}

static bool set_dump_file(const char *text)
{
    return set_text(&jit_settings.dump_path, text);
}

static bool set_dump_only(const char *text)
{
    return set_text(&jit_settings.dump_filter, text);
}

static bool set_code_limit(const char *text)
{
    static const char *const units[] = {"", "k", "m", "g"};
    char *unit;
    unsigned long long number = strtoull(text, &unit, 10);
    int power = position_among(unit, units, COUNT_OF(units));
    if (unit == text || power < 0 || number > (unsigned)LARGEST_CODE_LIMIT >> (10 * power))
        return false;
    jit_settings.code_limit = number << (10 * power);
    return jit_settings.code_limit >= SMALLEST_CODE_LIMIT;
}

static bool parse_count(const char *text, uint32_t *count)
{
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    *count = (uint32_t)number;
    return end != text && !*end && number <= UINT32_MAX;
}

static bool set_stress(const char *text)
{
    return parse_count(text, &jit_settings.stress.exits);
}

static bool set_stress_cycles(const char *text)
{
    return parse_count(text, &jit_settings.stress.cycles);
}

static bool set_stress_profiles(const char *text)
{
    return parse_count(text, &jit_settings.stress.profiles);
}

static bool set_stress_code(const char *text)
{
    return parse_count(text, &jit_settings.stress.code);
}

static bool set_stress_registers(const char *text)
{
    uint32_t *count = &jit_settings.stress.registers;
    return parse_count(text, count) &&
           (!*count || (*count >= FEWEST_REGISTERS && *count <= FIRST_DOUBLE_REGISTER));
}

static bool set_stress_allocation(const char *text)
{
    return parse_count(text, &heap_failing_allocation);
}

static bool add_dump(const char *word)
{
    static const char *const layers[] = {"bytecode", "regions", "hhir",      "passes", "vasm",
                                         "code",     "exits",   "addresses", "html"};
    int position = position_among(word, layers, COUNT_OF(layers));
    jit_settings.dumps |= position >= 0 ? 1U << position : 0;
    return position >= 0;
}

static bool disable(const char *word)
{
    PassId pass = pass_named(span_of(word));
    uint32_t vasm_bit = vasm_pass_bit(span_of(word));
    bool is_inlining = strcmp(word, "inlining") == 0, is_peeling = strcmp(word, "peeling") == 0;
    bool is_retranslation = strcmp(word, "retranslate") == 0;
    jit_settings.disabled_hhir_passes |= pass < PASS_COUNT ? 1U << pass : 0;
    jit_settings.disabled_vasm_passes |= vasm_bit;
    jit_settings.inlines &= !is_inlining;
    jit_settings.peels &= !is_peeling;
    jit_settings.retranslates &= !is_retranslation;
    return pass < PASS_COUNT || vasm_bit || is_inlining || is_peeling || is_retranslation;
}

typedef struct Setting {
    const char *name;
    bool (*set)(const char *text);
    bool is_list; /* then `set` takes each of its words */
    const char *expected;
} Setting;

static const Setting settings[] = {
    {"kiln.jit", set_mode, false, "on, off, profile or eager"},
    {"kiln.background", set_background, false, "0 or 1"},
    {"kiln.check", set_check, false, "0 or 1"},
    {"kiln.stress", set_stress, false, "a whole number"},
    {"kiln.stress_cycles", set_stress_cycles, false, "a whole number"},
    {"kiln.stress_profiles", set_stress_profiles, false, "a whole number"},
    {"kiln.stress_code", set_stress_code, false, "a whole number"},
    {"kiln.stress_registers", set_stress_registers, false, "0, or a number from 4 to 32"},
    {"kiln.stress_allocation", set_stress_allocation, false, "a whole number"},
    {"kiln.code_limit", set_code_limit, false, "a size from 64K to 384M"},
    {"kiln.stats", set_stats, false, "a path"},
    {"kiln.profile_in", set_profile_in, false, "a path"},
    {"kiln.profile_out", set_profile_out, false, "a path"},
    {"kiln.sample", set_sample, false, "a path"},
    {"kiln.perf", set_perf, false, "off, map or jitdump"},
    {"kiln.gdb", set_gdb, false, "0 or 1"},
    {"kiln.dump", add_dump, true,
     "a list of bytecode, regions, hhir, passes, vasm, code, exits, addresses and html"},
    {"kiln.dump_file", set_dump_file, false, "a path"},
    {"kiln.dump_only", set_dump_only, false, "part of a function's name"},
    {"kiln.disable", disable, true, "a list of the passes that docs/jit.md names"},
};

/* The word that was refused, or NULL. */
static const char *apply(const Setting *setting, char *value)
{
    if (!setting->is_list)
        return setting->set(value) ? NULL : value;
    for (const char *word; (word = strsep(&value, ", "));) {
        if (*word && !setting->set(word))
            return word;
    }
    return NULL;
}

bool jit_configure(Span name, Span value, Text *error)
{
    const Setting *setting = settings;
    while (setting < settings + COUNT_OF(settings) && !span_equal(name, span_of(setting->name)))
        setting++;
    if (setting == settings + COUNT_OF(settings)) {
        text_printf(error, "there is no setting %.*s", SPAN_ARGS(name));
        return false;
    }
    Arena scratch = {0};
    const char *refused = apply(setting, (char *)arena_copy_span(&scratch, value).data);
    if (refused)
        text_printf(error, "%s takes %s, not \"%s\"", setting->name, setting->expected, refused);
    arena_free(&scratch);
    return !refused;
}
