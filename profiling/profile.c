/* Making, copying and reading profiles. */
#include "profiling/profile.h"

#include "profiling/exit_log.h"

#include <sched.h>
#include <stdlib.h>

static bool has_targets(Opcode opcode)
{
    switch (opcode) {
    case OP_GET_PROP:
    case OP_ISSET_PROP:
    case OP_PLACE_PROP:
    case OP_SET_PROP:
    case OP_SET_PROP_OP:
    case OP_INC_DEC_PROP:
    case OP_ITER_NEXT:
    case OP_INIT_METHOD:
    case OP_INIT_CALLABLE:
    case OP_INIT_STATIC_METHOD:
    case OP_NEW:
    case OP_FETCH_CLASS:
    case OP_CLASS_CONSTANT:
    case OP_CALL: return true;
    default: return false;
    }
}

/* Points the sites at their parts, which follow them; with no profile, only measures. */
static size_t lay_out(const FuncDecl *decl, FuncProfile *profile)
{
    size_t size = sizeof(FuncProfile) + decl->code_length * sizeof(SiteProfile);
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        const Insn *insn = &decl->code[pc];
        if (has_targets(insn->opcode)) {
            if (profile)
                profile->sites[pc].targets = (TargetProfile *)((char *)profile + size);
            size += sizeof(TargetProfile);
        }
        if (pc == 0 || insn->opcode == OP_LOOP) {
            if (profile)
                profile->sites[pc ? pc + insn->x : 0].slots = (ValueProfile *)((char *)profile + size);
            size += decl->slot_count * sizeof(ValueProfile);
        }
    }
    return size;
}

FuncProfile *profile_new(Func *func)
{
    size_t size = lay_out(func->decl, NULL);
    FuncProfile *profile = checked_calloc(1, size);
    profile->func = func;
    profile->size = size;
    lay_out(func->decl, profile);
    return profile;
}

bool profile_install(FuncProfile *profile)
{
    FuncProfile *none = NULL;
    if (atomic_compare_exchange_strong(&profile->func->profile, &none, profile))
        return true;
    free(profile);
    return false;
}

FuncProfile *profile_create(Func *func)
{
    if (!func->profile)
        profile_install(profile_new(func));
    return func->profile;
}

void profile_free(FuncProfile *profile)
{
    if (profile)
        exit_log_free(profile);
    free(profile);
}

static bool is_stale(const StaleCode *stale, LowPointer pointer)
{
    return pointer > PROFILE_MANY && stale_code_has(stale, low_address(pointer));
}

static bool values_are_stale(const StaleCode *stale, const ValueProfile *values, uint32_t count)
{
    bool is_found = false;
    for (uint32_t i = 0; values && i < count; i++)
        is_found |= is_stale(stale, values[i].cls) || is_stale(stale, values[i].shape);
    return is_found;
}

static bool targets_are_stale(const StaleCode *stale, const TargetProfile *profile)
{
    bool is_found = is_stale(stale, profile->base_class);
    for (unsigned i = 0; i < PROFILE_MAX_TARGETS; i++)
        is_found |= is_stale(stale, profile->targets[i]);
    return is_found;
}

bool profile_mentions_stale_code(FuncProfile *profile, const StaleCode *stale)
{
    const FuncDecl *decl = profile->func->decl;
    bool is_found = false;
    profile_lock(profile);
    for (const SiteProfile *site = profile->sites; site < profile->sites + decl->code_length; site++)
        is_found = is_found || values_are_stale(stale, site->operands, OPERANDS_PER_INSN) ||
                   values_are_stale(stale, &site->subject, 1) ||
                   values_are_stale(stale, site->slots, decl->slot_count) ||
                   (site->targets && targets_are_stale(stale, site->targets));
    profile_unlock(profile);
    return is_found;
}

void profile_lock(FuncProfile *profile)
{
    while (!profile_try_lock(profile))
        sched_yield();
}

const FuncProfile *profile_snapshot(Arena *arena, const Func *func)
{
    FuncProfile *live = func->profile;
    if (!live)
        return NULL;
    FuncProfile *copy = arena_alloc(arena, live->size);
    profile_lock(live);
    *copy = (FuncProfile){live->func, live->size, live->argument_counts, live->microseconds};
    memcpy(copy->sites, live->sites, live->size - offsetof(FuncProfile, sites));
    profile_unlock(live);
    lay_out(func->decl, copy);
    return copy;
}

Type profile_type(const ValueProfile *seen)
{
    Type type = type_of(seen->bits);
    if (seen->cls > PROFILE_MANY) {
        type.cls = seen->cls;
        type.is_exact = true;
    }
    if (seen->shape > PROFILE_MANY)
        type.shape = seen->shape;
    return type_restrict(type, T_ANY);
}
