#include "jit/freeing/mentions.h"

static void note(uint64_t word, void *set)
{
    if (word > UINT16_MAX && word <= INT32_MAX)
        map_set_word(set, word, set);
}

static void note_instr(const Instr *instr, Map *set)
{
    note(instr->type.cls, set);
    note(instr->type.shape, set);
    if (instr->type.is_constant && type_is(instr->type, T_POINTER | T_INT))
        note((uint64_t)instr->type.payload, set);
    extra_visit_classes_and_funcs(instr_any_extra(instr), note, set);
}

Mentions mentions_of(IrUnit *unit, const RegionSummary *region, Arena *arena)
{
    Map set = {0};
    ir_analyze(unit);
    vec_each(block, &unit->order) {
        vec_each(param, &(*block)->params)
            note_instr(*param, &set);
        block_each(instr, *block)
            note_instr(instr, &set);
    }
    map_each(entry, &unit->constants) {
        for (const Instr *constant = entry->value; constant; constant = constant->next)
            note_instr(constant, &set);
    }
    for (uint32_t i = 0; i < region->call_count; i++)
        note(region->calls[i].target, &set);

    LowPointer *addresses = arena_array(arena, LowPointer, set.count);
    uint32_t count = 0;
    map_each(entry, &set)
        addresses[count++] = (LowPointer)entry->hash;
    map_free(&set);
    return (Mentions){count, addresses};
}

bool mentions_stale_code(Mentions mentions, const StaleCode *stale)
{
    for (uint32_t i = 0; i < mentions.count; i++) {
        if (stale_code_has(stale, low_address(mentions.addresses[i])))
            return true;
    }
    return false;
}
