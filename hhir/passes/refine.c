/*
 * Type refinement. A guard or a branch narrows a value's type by making a new name for it. This pass
 * gives every use the narrowest such name that dominates it, which the generator can do only for
 * values that it still has in a slot. Guards that were already passed then fold away.
 */
#include "hhir/passes/passes.h"

#include "hhir/passes/simplify.h"

typedef struct Refinement {
    Instr *instr;
    struct Refinement *older;
} Refinement;

enum { MOST_REFINEMENTS_SEARCHED = 32 };

static Instr *narrowest(const Refinement *known, Instr *value, const Block *block)
{
    for (unsigned searched = 0; known && searched < MOST_REFINEMENTS_SEARCHED;
         known = known->older, searched++) {
        const Instr *candidate = known->instr;
        if (block_dominates(candidate->block, block) && type_is_subtype(candidate->type, value->type) &&
            !type_equal(candidate->type, value->type))
            value = known->instr;
    }
    return value;
}

void pass_refine(IrUnit *unit)
{
    uint32_t value_count = unit->instr_count;
    Refinement **by_root = arena_array(unit->arena, Refinement *, value_count);
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            ir_resolve_operands(instr);
            for (uint32_t i = 0; i < instr->arg_count; i++) {
                uint32_t root = ir_root(instr->args[i])->id;
                if (root < value_count)
                    instr->args[i] = narrowest(by_root[root], instr->args[i], *block);
            }
            if (!simplify_in_pass(unit, instr) || !instr_is(instr, INSTR_REFINES))
                continue;
            uint32_t root = ir_root(instr)->id;
            if (root < value_count)
                by_root[root] =
                    arena_copy(unit->arena, &(Refinement){instr, by_root[root]}, sizeof(Refinement));
        }
    }
}
