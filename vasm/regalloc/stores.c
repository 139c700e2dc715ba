/*
 * The placement of spill stores.
 *
 * The scan stores a value wherever it loses its register unsaved, which may be in a loop, or on many
 * paths. A value never changes, so one store that dominates all of those does as well. It goes to the
 * least frequent block between their common dominator and the definition, if that beats their sum.
 */
#include "vasm/regalloc/allocator.h"

static Register register_at_entry(const Allocator *allocator, const Vblock *block, Vreg value)
{
    const Snapshot *entry = plan_of(allocator, block)->entry;
    const Vreg *held = entry->values;
    register_each(reg, entry->occupied) {
        if (held++->id == value.id)
            return reg;
    }
    return NO_REGISTER;
}

static void hoist(Allocator *allocator, Spill *spill, uint32_t step, Register reg)
{
    if (!allocator->hoisted_stores)
        allocator->hoisted_stores = arena_array(&allocator->arena, HoistedStore *, allocator->steps.count);
    HoistedStore *store = arena_new(&allocator->arena, HoistedStore);
    *store = (HoistedStore){allocator->hoisted_stores[step], spill->value, reg};
    allocator->hoisted_stores[step] = store;
    spill->is_hoisted = true;
}

static void place_store(Allocator *allocator, Spill *spill)
{
    const Variable *variable = variable_of(allocator, spill->value);
    double best_frequency = spill->store_frequency;
    Register best_register = NO_REGISTER;
    uint32_t best_step = 0;
    for (const Vblock *block = spill->common_dominator;; block = block->dominator) {
        bool defines = block == variable->block;
        double frequency = vblock_frequency(block);
        bool saves_space = best_register == NO_REGISTER && spill->store_count > 1;
        if (frequency < best_frequency || (frequency == best_frequency && saves_space)) {
            Register reg = defines ? variable->home : register_at_entry(allocator, block, spill->value);
            if (reg != NO_REGISTER) {
                best_frequency = frequency;
                best_register = reg;
                best_step = defines ? variable->next_step : plan_of(allocator, block)->body.first;
            }
        }
        if (defines)
            break;
    }
    if (best_register != NO_REGISTER)
        hoist(allocator, spill, best_step, best_register);
}

void allocator_place_stores(Allocator *allocator)
{
    vec_each(spill, &allocator->spills) {
        if ((*spill)->store_count)
            place_store(allocator, *spill);
    }
}
