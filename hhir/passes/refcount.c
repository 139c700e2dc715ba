/*
 * Reference-count elimination. The generator avoids most counting by borrowing; this pass takes the
 * pairs that only appear once loads are known to be the same value. A retain and a later release
 * of one value cancel if nothing between them can free anything or look at a count. An exit between
 * them would miss the count, so its frame state turns one owner of the value into a borrower.
 */
#include "hhir/passes/passes.h"

enum { FARTHEST_PAIR = 64 };

static StateEntry *find_owner(const FrameState *state, const Instr *root)
{
    for (StateEntry *entry = state->entries; entry < state->entries + state->entry_count; entry++) {
        if (entry->hold == HOLD_OWNED && ir_root(entry->value) == root)
            return entry;
    }
    return NULL;
}

static Instr *find_retain(Instr *release)
{
    const Instr *root = ir_root(release->args[0]);
    Instr *instr = release->previous;
    for (unsigned distance = 0; instr && distance < FARTHEST_PAIR; instr = instr->previous, distance++) {
        if (instr->op == IR_RETAIN && ir_root(instr->args[0]) == root)
            return instr;
        if (instr_effects(instr).sees_counts || (instr->state && !find_owner(instr->state, root)))
            return NULL;
    }
    return NULL;
}

static void cancel(IrUnit *unit, Instr *retain, Instr *release)
{
    for (Instr *instr = retain->next; instr != release; instr = instr->next) {
        if (!instr->state)
            continue;
        FrameState *state = instr->state = arena_copy(unit->arena, instr->state, sizeof(FrameState));
        state->entries = arena_copy(unit->arena, state->entries, state->entry_count * sizeof(StateEntry));
        find_owner(state, ir_root(retain->args[0]))->hold = HOLD_BORROWED;
    }
    ir_remove(retain);
    ir_remove(release);
}

void pass_refcount(IrUnit *unit)
{
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            Instr *retain = instr->op == IR_RELEASE ? find_retain(instr) : NULL;
            if (retain)
                cancel(unit, retain, instr);
        }
    }
}
