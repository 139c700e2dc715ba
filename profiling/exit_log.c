#include "profiling/exit_log.h"

#include "vm/bytecode/print.h"
#include "vm/object/class.h"
#include "vm/value/string.h"

#include <stdlib.h>

/* A site's profile before an exit added to it. */
typedef struct Before {
    ValueProfile values[SITE_VALUE_COUNT];
    TargetProfile targets;
} Before;

/* Three strings, each ended by a NUL. */
static void describe(Text *out, const char *subject, Type expected, Type seen)
{
    text_append(out, (Span){subject, strlen(subject) + 1});
    type_show(expected, out);
    text_append_char(out, '\0');
    type_show(seen, out);
    text_append_char(out, '\0');
}

static Type type_with_ways(const ValueProfile *value)
{
    Type type = profile_type(value);
    type.bits |= value->ways & SEEN_REF ? T_REF : 0;
    return type;
}

static bool describe_value(Text *out, const char *subject, const ValueProfile *old, const ValueProfile *new)
{
    Type expected = type_with_ways(old), widened = type_with_ways(new);
    if (!old->bits || type_equal(expected, widened))
        return false;
    TypeBits added = widened.bits & ~expected.bits;
    describe(out, subject, expected, added ? type_restrict(widened, added) : widened);
    return true;
}

static void show_target(Text *out, Opcode opcode, LowPointer target)
{
    if (profile_targets_are_callees(opcode))
        func_show(low_address(target), out);
    else
        text_printf(out, "%s", ((const Class *)low_address(target))->name->data);
}

static bool describe_targets(Text *out, Opcode opcode, const TargetProfile *old, const TargetProfile *new)
{
    unsigned known = 0;
    while (known < PROFILE_MAX_TARGETS && old->targets[known])
        known++;
    if (!known || known == PROFILE_MAX_TARGETS || !new->targets[known])
        return false;
    text_printf(out, "%s%c", profile_targets_are_callees(opcode) ? "callee" : "class", '\0');
    for (unsigned i = 0; i <= known; i++) {
        show_target(out, opcode, new->targets[i]);
        text_append_char(out, i + 1 < known ? '|' : '\0');
    }
    return true;
}

static void describe_change(Text *out, const Insn *pc, const Before *before, const SiteProfile *site)
{
    static const char *const operands[] = {"operand a", "operand b", "operand c", "operand d"};
    static const char *const arguments[] = {"result", "argument 1", "argument 2", "argument 3"};
    if (site_targets(site) && describe_targets(out, pc->opcode, &before->targets, site_targets(site)))
        return;
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        const char *subject = (pc->opcode == OP_CALL ? arguments : operands)[i];
        if (describe_value(out, subject, &before->values[i], site_value(site, i)))
            return;
    }
    describe_value(out, "value", &before->values[PART_SUBJECT], site_subject(site));
}

static void add_record(FuncProfile *profile, uint32_t pc, const char *reason, const Text *surprise)
{
    ExitRecord *record = checked_malloc(sizeof(ExitRecord) + surprise->length);
    *record = (ExitRecord){profile->exits, pc, reason, 1};
    if (surprise->length) {
        record->subject = memcpy(record->text, surprise->data, surprise->length);
        record->expected = strchr(record->subject, '\0') + 1;
        record->seen = strchr(record->expected, '\0') + 1;
    }
    profile->exits = record;
}

/* The newest record of its kind, which is the last surprise there. */
static ExitRecord *find_record(const FuncProfile *profile, uint32_t pc, const char *reason)
{
    const ExitRecord *record = profile->exits;
    while (record && (record->pc != pc || record->reason != reason))
        record = record->next;
    return (ExitRecord *)record;
}

void exit_log_note(Func *func, const Insn *pc, const char *reason, const Value *slots)
{
    FuncProfile *profile = func->profile;
    uint32_t index = (uint32_t)(pc - func->decl->code);
    const SiteProfile *site = &profile->sites[index];
    profile_lock(profile);
    uint16_t version = site->version;
    Before before = {0};
    for (SitePart part = 0; part < SITE_VALUE_COUNT; part++)
        before.values[part] = *site_value(site, part);
    if (site_targets(site))
        before.targets = *site_targets(site);
    Text surprise = {0};
    if (slots)
        profile_record(profile, pc, slots);
    if (site->version != version)
        describe_change(&surprise, pc, &before, site);
    ExitRecord *record = surprise.length ? NULL : find_record(profile, index, reason);
    if (record)
        atomic_fetch_add_explicit(&record->count, 1, memory_order_relaxed);
    else
        add_record(profile, index, reason, &surprise);
    profile_unlock(profile);
    text_free(&surprise);
}

void exit_log_free(FuncProfile *profile)
{
    for (const ExitRecord *record = profile->exits, *next; record; record = next) {
        next = record->next;
        free((void *)record);
    }
}
