/*
 * A stress switch. Real profiles are seldom wrong, since they come from the very code that they describe;
 * only sampling, or a callee's other callers, can hide a type. So the optimizer seldom meets a guess that it
 * can prove false. This makes up such guesses.
 */
#include "profiling/mislead.h"

#include "base/map.h"

typedef struct Dice {
    uint64_t state;
    uint32_t period;
} Dice;

static uint64_t roll(Dice *dice, uint64_t sides)
{
    dice->state = hash_combine(dice->state, 1);
    return (dice->state >> 32) % sides;
}

static bool lies(Dice *dice)
{
    return roll(dice, dice->period) == 0;
}

/* `last` is the latest true one, whose class or shape this may take. */
static void mislead_value(Dice *dice, ValueProfile *value, ValueProfile *last)
{
    static const TypeBits plain[] = {T_NULL,   T_BOOL,  T_INT,   T_FLOAT, T_STRING,
                                     T_PACKED, T_BASED, T_ARRAY, T_OBJECT};
    if (!value || !value->bits)
        return;
    if (!lies(dice)) {
        *last = *value;
        return;
    }
    ValueProfile lie =
        last->bits && roll(dice, 2) ? *last : (ValueProfile){plain[roll(dice, COUNT_OF(plain))]};
    lie.ways = value->ways & (SEEN_DIRECT | SEEN_PLACE);
    lie.ways |= roll(dice, 4) ? SEEN_PLAIN : SEEN_REF;
    *value = lie;
}

static void mislead_targets(Dice *dice, TargetProfile *targets, TargetProfile *last)
{
    if (!targets || !targets->targets[0])
        return;
    if (last->targets[0] && lies(dice))
        *targets = *last;
    else
        *last = *targets;
}

static void mislead_counts(Dice *dice, SiteProfile *site)
{
    if (lies(dice))
        site->flags = 0;
    if (site->taken && lies(dice))
        site->taken = roll(dice, 2) ? site->count : 0;
    if (lies(dice))
        site->thrown = 0;
}

void profile_mislead(FuncProfile *snapshot, uint32_t period, uint64_t seed)
{
    const FuncDecl *decl = snapshot->func->decl;
    Dice dice = {hash_combine(seed, decl->code_length), period};
    ValueProfile last_value = {0};
    TargetProfile last_callees = {0}, last_classes = {0};
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        SiteProfile *site = &snapshot->sites[pc];
        for (SitePart part = 0; part < SITE_VALUE_COUNT; part++)
            mislead_value(&dice, site_part(site, part), &last_value);
        bool calls = profile_targets_are_callees(decl->code[pc].opcode);
        mislead_targets(&dice, site_targets(site), calls ? &last_callees : &last_classes);
        for (uint32_t slot = 0; site_slots(site) && slot < decl->slot_count; slot++)
            mislead_value(&dice, &site_slots(site)[slot], &last_value);
        mislead_counts(&dice, site);
    }
}
