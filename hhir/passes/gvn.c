/*
 * Value numbering. Blocks are visited in order, so whatever dominates an instruction is in the table
 * before it. An equal instruction that dominates it replaces it; for a guard, that is its removal.
 * A condition that a dominating guard or branch has decided becomes a constant.
 */
#include "hhir/passes/passes.h"

#include "hhir/passes/simplify.h"

typedef struct Numbered {
    Instr *instr;
    struct Numbered *next;
} Numbered;

typedef struct Decision {
    const Block *block; /* it holds in those that this one dominates */
    bool holds;
    struct Decision *older;
} Decision;

typedef struct Numbering {
    IrUnit *unit;
    Numbered **buckets;
    uint32_t mask;
    Decision **decisions; /* by the condition's id */
    uint32_t value_count;
} Numbering;

static bool is_same_in_copy(const Instr *instr)
{
    FieldId field = instr->op == IR_LOAD_FIELD ? instr_extra(instr, Field)->field : FIELD_COUNT;
    return field == FIELD_ARRAY_COUNT || field == FIELD_FIRST_KEY || field == FIELD_HASH_USED ||
           field == FIELD_BUCKET_INTEGER;
}

/* A refinement's result is as narrow as its operand allows, so it depends on which name that is. */
static Instr *operand_identity(const Instr *instr, uint32_t i)
{
    if (instr_is(instr, INSTR_REFINES))
        return instr->args[i];
    Instr *root = ir_root(instr->args[i]);
    while ((root->op == IR_SEPARATE || root->op == IR_SEPARATE_IN) && is_same_in_copy(instr))
        root = ir_root(ir_resolve(ir_array_to_own(root)));
    return root;
}

static uint64_t hash_of(const Instr *instr)
{
    uint64_t hash = hash_combine(instr->op, extra_hash(instr_any_extra(instr)));
    for (uint32_t i = 0; i < instr->arg_count; i++)
        hash = hash_combine(hash, operand_identity(instr, i)->id);
    return hash;
}

static bool can_stand_in(const Instr *earlier, const Instr *instr)
{
    if (earlier->op != instr->op || earlier->arg_count != instr->arg_count ||
        !block_dominates(earlier->block, instr->block))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        if (operand_identity(earlier, i) != operand_identity(instr, i))
            return false;
    }
    return type_is_subtype(earlier->type, instr->type) &&
           extra_equal(instr_any_extra(earlier), instr_any_extra(instr));
}

static void number(Numbering *numbering, Instr *instr)
{
    Numbered **bucket = &numbering->buckets[hash_of(instr) & numbering->mask];
    for (const Numbered *entry = *bucket; entry; entry = entry->next) {
        if (can_stand_in(entry->instr, instr)) {
            ir_replace(instr, entry->instr);
            return;
        }
    }
    *bucket = arena_copy(numbering->unit->arena, &(Numbered){instr, *bucket}, sizeof(Numbered));
}

static void decide(Numbering *numbering, const Instr *condition, const Block *block, bool holds)
{
    if (condition->id >= numbering->value_count)
        return;
    Decision **decisions = &numbering->decisions[condition->id];
    *decisions = arena_copy(numbering->unit->arena, &(Decision){block, holds, *decisions}, sizeof(Decision));
}

static void apply_decisions(const Numbering *numbering, Instr *instr)
{
    bool takes_condition =
        instr->op == IR_GUARD || instr->op == IR_BRANCH || instr->op == IR_SELECT || instr->op == IR_NOT;
    if (!takes_condition || instr->args[0]->id >= numbering->value_count)
        return;
    for (const Decision *decision = numbering->decisions[instr->args[0]->id]; decision;
         decision = decision->older) {
        if (block_dominates(decision->block, instr->block)) {
            instr->args[0] = ir_bool(numbering->unit, decision->holds);
            return;
        }
    }
}

static void number_block(Numbering *numbering, Block *block)
{
    const Block *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    if (before && before->last->op == IR_BRANCH && !ir_is_const(before->last->args[0]))
        decide(numbering, before->last->args[0], block, before->targets.items[0] == block);
    block_simplify_params(block);
    block_each(instr, block) {
        ir_resolve_operands(instr);
        apply_decisions(numbering, instr);
        if (!simplify_in_pass(numbering->unit, instr))
            continue;
        if (instr->op == IR_GUARD && !ir_is_const(instr->args[0]))
            decide(numbering, instr->args[0], block, true);
        else if (instr->op != IR_GUARD && instr_flags(instr) & INSTR_NUMBERED)
            number(numbering, instr);
    }
}

void pass_gvn(IrUnit *unit)
{
    uint32_t bucket_count = 1U << (31 - __builtin_clz(unit->instr_count | 1));
    Numbering numbering = {unit, arena_array(unit->arena, Numbered *, bucket_count), bucket_count - 1,
                           arena_array(unit->arena, Decision *, unit->instr_count), unit->instr_count};
    vec_each(block, &unit->order)
        number_block(&numbering, *block);
}
