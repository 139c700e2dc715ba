/* Making, copying and reading profiles. */
#include "profiling/profile.h"

#include "profiling/exit_log.h"

#include <sched.h>
#include <stdlib.h>

bool profile_notes_operand(const FuncDecl *decl, const Insn *pc, unsigned position)
{
    Operand operand = insn_operand(pc, position);
    OperandRole role = opcode_info[pc->opcode].roles[position];
    if (operand_kind(operand) == OPERAND_NONE)
        return false;
    return role == ROLE_IN || role == ROLE_PLACE || role == ROLE_PAIR ||
           (role == ROLE_OUT && operand_index(operand) < decl->first_temp);
}

/* What profile_record notes for it, besides its operands. */
static unsigned special_parts(const Insn *insn)
{
    enum { SUBJECT = 1 << PART_SUBJECT, TARGETS = 1 << PART_TARGETS, OPERAND_C = 1 << 2 };
    switch (insn->opcode) {
    case OP_DIV:
    case OP_GET_DIM:
    case OP_ISSET_DIM:
    case OP_PLACE_DIM:
    case OP_SET_DIM:
    case OP_SET_DIM_OP:
    case OP_FETCH_GLOBAL:
    case OP_GET_STATIC:
    case OP_PLACE_STATIC:
    case OP_SET_STATIC:
    case OP_SET_STATIC_OP:
    case OP_INC_DEC_STATIC:
    case OP_CONCAT_MANY:
    case OP_RESUME: return SUBJECT;
    case OP_GET_PROP:
    case OP_ISSET_PROP:
    case OP_PLACE_PROP:
    case OP_SET_PROP:
    case OP_SET_PROP_OP:
    case OP_INC_DEC_PROP: return SUBJECT | TARGETS | OPERAND_C; /* for a literal name, the dynamic table */
    case OP_ITER_NEXT: return SUBJECT | TARGETS;
    case OP_INIT_METHOD:
    case OP_INIT_CALLABLE:
    case OP_INIT_STATIC_METHOD:
    case OP_NEW:
    case OP_FETCH_CLASS:
    case OP_CLASS_CONSTANT: return TARGETS;
    case OP_CALL: return TARGETS | ((1U << MIN(insn->c, PROFILED_ARGUMENTS)) - 1) << 1;
    default: return 0;
    }
}

static unsigned parts_of(const FuncDecl *decl, const Insn *insn)
{
    unsigned parts = special_parts(insn);
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        if (profile_notes_operand(decl, insn, i) && operand_kind(insn_operand(insn, i)) != OPERAND_CONSTANT)
            parts |= 1U << i;
    }
    return parts;
}

/* Gives each site its parts, which follow the sites. Returns the size of it all. */
static size_t lay_out(const FuncDecl *decl, SiteProfile *sites)
{
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        const Insn *insn = &decl->code[pc];
        sites[pc].parts = (uint8_t)parts_of(decl, insn);
        if (pc == 0 || insn->opcode == OP_LOOP)
            sites[pc ? pc + insn->x : 0].parts |= 1U << PART_SLOTS;
    }
    size_t size = decl->code_length * sizeof(SiteProfile);
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        unsigned parts = sites[pc].parts;
        sites[pc].parts_offset = (uint32_t)(size - pc * sizeof(SiteProfile));
        size += __builtin_popcount(parts & ((1U << SITE_VALUE_COUNT) - 1)) * sizeof(ValueProfile) +
                (parts & 1U << PART_TARGETS ? sizeof(TargetProfile) : 0) +
                (parts & 1U << PART_SLOTS ? decl->slot_count * sizeof(ValueProfile) : 0);
    }
    return size;
}

const ValueProfile *site_value(const SiteProfile *site, SitePart part)
{
    static const ValueProfile nothing;
    const ValueProfile *value = site_part(site, part);
    return value ? value : &nothing;
}

FuncProfile *profile_new(Func *func)
{
    SiteProfile *sites = checked_calloc(func->decl->code_length, sizeof(SiteProfile));
    size_t size = offsetof(FuncProfile, sites) + lay_out(func->decl, sites);
    FuncProfile *profile = checked_calloc(1, size);
    profile->func = func;
    profile->size = size;
    memcpy(profile->sites, sites, func->decl->code_length * sizeof(SiteProfile));
    free(sites);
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
    for (const SiteProfile *site = profile->sites; site < profile->sites + decl->code_length; site++) {
        for (SitePart part = 0; part < SITE_VALUE_COUNT; part++)
            is_found |= values_are_stale(stale, site_part(site, part), 1);
        is_found |= values_are_stale(stale, site_slots(site), decl->slot_count) ||
                    (site_targets(site) && targets_are_stale(stale, site_targets(site)));
    }
    profile_unlock(profile);
    return is_found;
}

uint64_t profile_instructions_run(const FuncProfile *profile)
{
    uint64_t total = 0;
    for (uint32_t pc = 0; profile && pc < profile->func->decl->code_length; pc++)
        total += profile->sites[pc].count;
    return total;
}

void profile_lock(FuncProfile *profile)
{
    while (!profile_try_lock(profile))
        sched_yield();
}

FuncProfile *profile_snapshot(Arena *arena, const Func *func)
{
    FuncProfile *live = func->profile;
    if (!live)
        return NULL;
    FuncProfile *copy = arena_alloc(arena, live->size);
    profile_lock(live);
    *copy = (FuncProfile){live->func, live->size, live->argument_counts, live->microseconds};
    memcpy(copy->sites, live->sites, live->size - offsetof(FuncProfile, sites));
    profile_unlock(live);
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
