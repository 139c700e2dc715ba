#include "host/prof/model/profile.h"

const Symbol several_symbols = {0, "several"};

const char *const sample_tier_names[SAMPLE_TIER_COUNT] = {
#define X(NAME, text) text,
    SAMPLE_TIERS(X)
#undef X
};

const char *profile_intern(Profile *profile, Span text)
{
    const char *known = map_get_text(&profile->strings, text);
    if (known)
        return known;
    Span copy = arena_copy_span(&profile->arena, text);
    map_set_text(&profile->strings, copy, (void *)copy.data);
    return copy.data;
}

const Symbol *profile_symbol(Profile *profile, SymbolTable *table, const char *name)
{
    Symbol *symbol = map_get_word(&table->by_name, (uintptr_t)name);
    if (!symbol) {
        symbol = arena_copy(&profile->arena, &(Symbol){table->all.count + 1, name}, sizeof(Symbol));
        vec_push(&profile->arena, &table->all, symbol);
        map_set_word(&table->by_name, (uintptr_t)name, symbol);
    }
    return symbol;
}

const SourceFile *profile_file(Profile *profile, const char *path, const char *hash)
{
    SourceFile *file = map_get_word(&profile->files_by_hash, (uintptr_t)hash);
    if (!file) {
        file =
            arena_copy(&profile->arena, &(SourceFile){profile->files.count + 1, path, hash}, sizeof(*file));
        vec_push(&profile->arena, &profile->files, file);
        map_set_word(&profile->files_by_hash, (uintptr_t)hash, file);
    }
    return file;
}

Function *profile_function(Profile *profile, const Function *identity)
{
    uintptr_t words[] = {(uintptr_t)identity->name, (uintptr_t)identity->file, identity->line,
                         (uintptr_t)identity->code_hash};
    Span key = {(const char *)words, sizeof words};
    Function *function = map_get_text(&profile->functions_by_key, key);
    if (!function) {
        function = arena_copy(&profile->arena, identity, sizeof(Function));
        function->id = profile->functions.count + 1;
        vec_push(&profile->arena, &profile->functions, function);
        map_set_text(&profile->functions_by_key, arena_copy_span(&profile->arena, key), function);
    }
    if (!function->scope)
        function->scope = identity->scope;
    return function;
}

Stack *profile_stack(Profile *profile, const Stack *identity)
{
    uintptr_t words[] = {(uintptr_t)identity->caller, (uintptr_t)identity->function, identity->line,
                         identity->tier};
    Span key = {(const char *)words, sizeof words};
    Stack *stack = map_get_text(&profile->stacks_by_key, key);
    if (!stack) {
        stack = arena_copy(&profile->arena, identity, sizeof(Stack));
        stack->id = profile->stacks.count + 1;
        stack->depth = stack->caller ? stack->caller->depth + 1 : 0;
        vec_push(&profile->arena, &profile->stacks, stack);
        map_set_text(&profile->stacks_by_key, arena_copy_span(&profile->arena, key), stack);
    }
    return stack;
}

static int compare_pc(const void *pc, const void *site)
{
    uint32_t a = *(const uint32_t *)pc, b = ((const Site *)site)->pc;
    return (a > b) - (a < b);
}

Site *function_site(const Function *function, uint32_t pc)
{
    return function->sites.count
               ? bsearch(&pc, function->sites.items, function->sites.count, sizeof(Site), compare_pc)
               : NULL;
}

static void add_up_counts(Profile *profile, Function *function)
{
    vec_each(site, &function->sites)
        function->instructions = add_counts(function->instructions, site->count);
    vec_each(exit, &function->exits)
        function->exit_count = add_counts(function->exit_count, exit->count);
    vec_each(region, &function->regions) {
        function->code_bytes += (uint64_t)region->hot_bytes + region->cold_bytes;
        vec_each(call, &region->calls)
            call->target->is_inlined |= strcmp(call->verdict, "inlined") == 0;
    }
    profile->instructions = add_counts(profile->instructions, function->instructions);
}

/* In recursion only the outermost call counts towards a total, since it holds the others. */
static void add_time(Time *sum, Time time, bool is_outermost)
{
    sum->self = add_counts(sum->self, time.self);
    sum->total = add_counts(sum->total, is_outermost ? time.total : 0);
}

static void add_up_stack(Profile *profile, const Stack *stack)
{
    Function *function = stack->function;
    bool repeats_function = false, repeats_line = false;
    for (const Stack *outer = stack->caller; outer && !repeats_line; outer = outer->caller) {
        repeats_function |= outer->function == function;
        repeats_line = outer->function == function && outer->line == stack->line;
    }
    Time *line_time = map_get_word(&function->line_times, stack->line);
    if (!line_time)
        map_set_word(&function->line_times, stack->line, line_time = arena_new(&profile->arena, Time));
    add_time(line_time, stack->time, !repeats_line);
    add_time(&function->time, stack->time, !repeats_function);
    profile->tier_times[stack->tier] = add_counts(profile->tier_times[stack->tier], stack->time.self);
    profile->sampled_time = add_counts(profile->sampled_time, stack->time.self);
}

void profile_add_up(Profile *profile)
{
    vec_each(function, &profile->functions)
        add_up_counts(profile, *function);
    for (uint32_t i = profile->stacks.count; i--;) {
        Stack *stack = profile->stacks.items[i];
        stack->time.total = add_counts(stack->time.total, stack->time.self);
        if (stack->caller)
            stack->caller->time.total = add_counts(stack->caller->time.total, stack->time.total);
        add_up_stack(profile, stack);
    }
}

void profile_dispose(Profile *profile)
{
    vec_each(function, &profile->functions)
        map_free(&(*function)->line_times);
    Map *maps[] = {&profile->strings,       &profile->classes.by_name,  &profile->shapes.by_name,
                   &profile->files_by_hash, &profile->functions_by_key, &profile->stacks_by_key};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    json_decref(profile->stats);
    arena_free(&profile->arena);
}
