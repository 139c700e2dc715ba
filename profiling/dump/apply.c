/* From names back to pointers. Nothing in a saved profile is trusted to suit the instruction that gets it. */
#include "profiling/dump/saved.h"
#include "vm/array/shape.h"
#include "vm/bytecode/print.h"
#include "vm/object/class.h"

uint64_t saved_function_key(uint64_t file_hash, uint32_t line, uint64_t code_hash, Span name)
{
    return hash_combine(hash_combine(hash_combine(file_hash, line), code_hash), hash_bytes(name));
}

SavedFunction *saved_profile_match(const SavedProfile *saved, Func *func)
{
    const FuncDecl *decl = func->decl;
    Text name = {0};
    func_show(func, &name);
    SavedFunction *function =
        map_get_word(&saved->functions_by_key, saved_function_key(decl->unit->content_hash, decl->first_line,
                                                                  dump_code_hash(decl), text_span(&name)));
    text_free(&name);
    Func *none = NULL;
    return function && atomic_compare_exchange_strong(&function->func, &none, func) ? function : NULL;
}

static const void *meaning_of(NameKind kind, Span text)
{
    const Name *name = name_find(kind, text);
    return !name ? NULL : name->is_builtin ? name_builtin_meaning(name) : name->last_meaning;
}

static LowPointer class_of(const SavedProfile *saved, LowPointer reference)
{
    if (reference <= PROFILE_MANY)
        return reference;
    return low_pointer(meaning_of(NAME_CLASS, saved->class_names.items[reference - 2]));
}

static LowPointer shape_of(const SavedProfile *saved, LowPointer reference)
{
    const SavedShape *shape = reference > PROFILE_MANY ? &saved->shapes.items[reference - 2] : NULL;
    if (!shape || shape->count > SHAPE_MAX_KEYS)
        return MIN(reference, PROFILE_MANY);
    String *keys[SHAPE_MAX_KEYS];
    for (uint32_t i = 0; i < shape->count; i++)
        keys[i] = string_intern(shape->keys[i]);
    return low_pointer(shape_for_keys(keys, shape->count));
}

static LowPointer callee_of(const SavedProfile *saved, LowPointer reference)
{
    const SavedFunction *function = reference > PROFILE_MANY ? saved->functions.items[reference - 2] : NULL;
    if (!function || !function->is_builtin)
        return function ? low_pointer(function->func) : 0;
    if (!function->scope)
        return low_pointer(meaning_of(NAME_FUNCTION, function->name));
    const Class *cls = low_address(class_of(saved, function->scope + 1));
    const char *colon = strrchr(function->name.data, ':');
    return cls && colon ? low_pointer(class_find_method(cls, span_of(colon + 1))) : 0;
}

static ValueProfile resolve_value(const SavedProfile *saved, ValueProfile value)
{
    value.cls = class_of(saved, value.cls);
    value.shape = shape_of(saved, value.shape);
    return value;
}

static void resolve_targets(const SavedProfile *saved, const SavedSite *site, TargetProfile *to)
{
    const TargetProfile *from = site->targets;
    to->other_count = from->other_count;
    to->base_class = class_of(saved, from->base_class);
    for (unsigned i = 0, count = 0; i < PROFILE_MAX_TARGETS; i++) {
        LowPointer target = (site->targets_are_callees ? callee_of : class_of)(saved, from->targets[i]);
        if (target > PROFILE_MANY) {
            to->targets[count] = target;
            to->counts[count++] = from->counts[i];
        }
    }
}

static void resolve_site(const SavedProfile *saved, const FuncDecl *decl, const SavedSite *site,
                         SiteProfile *to)
{
    const SiteProfile *from = &site->profile;
    to->count = from->count;
    to->taken = MIN(from->taken, from->count);
    to->thrown = from->thrown;
    to->flags = from->flags;
    for (SitePart part = 0; part < SITE_VALUE_COUNT; part++) {
        ValueProfile *value = site_part(to, part);
        if (value)
            *value = resolve_value(saved, site->values[part]);
    }
    ValueProfile *slots = site_slots(to);
    for (Slot slot = 0; slots && slot < MIN(site->slot_count, decl->slot_count); slot++)
        slots[slot] = resolve_value(saved, site->slots[slot]);
    if (site_targets(to) && site->targets &&
        site->targets_are_callees == profile_targets_are_callees(decl->code[site->pc].opcode))
        resolve_targets(saved, site, site_targets(to));
}

bool saved_profile_apply(const SavedProfile *saved, SavedFunction *function)
{
    Func *func = function->func;
    if (!func || !function->sites)
        return false;
    FuncProfile *profile = profile_new(func);
    profile->argument_counts = function->argument_counts;
    profile->microseconds = function->microseconds;
    for (const SavedSite *site = function->sites; site < function->sites + function->site_count; site++) {
        if (site->pc < func->decl->code_length)
            resolve_site(saved, func->decl, site, &profile->sites[site->pc]);
    }
    function->sites = NULL;
    arena_free(&function->arena);
    return profile_install(profile);
}
