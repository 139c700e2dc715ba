/* Making, linking and replacing instructions and blocks. */
#include "hhir/ir/ir.h"

#define RESULT_NONE 0, false
#define RESULT_GIVEN 0, true
#define RESULT_BOOL T_BOOL, false
#define RESULT_INT T_INT, false
#define RESULT_FLOAT T_FLOAT, false
#define RESULT_POINTER T_POINTER, false
#define RESULT_PLACE T_PLACE, false
#define RESULT_REF T_REF, false
#define OPERANDS(...) \
    { \
        __VA_ARGS__ \
    }

enum {
    REMOVABLE = INSTR_REMOVABLE,
    NUMBERED = INSTR_NUMBERED,
    PURE = INSTR_PURE,
    EXITS = INSTR_EXITS,
    RUNS_PHP = INSTR_RUNS_PHP,
    REFINES = INSTR_REFINES,
    COMMUTES = INSTR_COMMUTES,
    VARIADIC = INSTR_VARIADIC,
    TERMINATES = INSTR_TERMINATES,
    CONSUMES = INSTR_CONSUMES,
    PRODUCES = INSTR_PRODUCES,
};

const InstrInfo instr_info[IR_OP_COUNT] = {
#define INSTR(NAME, Name, result, operands, extra, flags) \
    {#Name, RESULT_##result, OPERANDS operands, EXTRA_##extra, (InstrFlags)(flags)},
#include "hhir/ir/instrs.def"
#undef INSTR
};

IrUnit *ir_unit_new(Arena *arena)
{
    IrUnit *unit = arena_new(arena, IrUnit);
    unit->arena = arena;
    unit->entry = ir_block(unit, 1, false);
    return unit;
}

void ir_unit_free(IrUnit *unit)
{
    map_free(&unit->constants);
}

Block *ir_block(IrUnit *unit, uint64_t weight, bool is_cold)
{
    Block *block = arena_new(unit->arena, Block);
    block->id = unit->block_count++;
    block->weight = weight;
    block->is_cold = is_cold;
    return block;
}

Instr *ir_instr(IrUnit *unit, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t arg_count)
{
    const InstrInfo *info = &instr_info[op];
    assert(extra.kind == info->extra);
    Instr *instr = arena_new(unit->arena, Instr);
    instr->op = op;
    instr->id = unit->instr_count++;
    instr->origin = unit->origin;
    instr->type = info->result_is_given ? type : type_of(info->result);
    instr->args = arena_copy(unit->arena, args, arg_count * sizeof(Instr *));
    instr->arg_count = arg_count;
    instr->extra = extra_clone(unit->arena, extra).data;
    return instr;
}

Instr *ir_param(IrUnit *unit, Block *block, Type type)
{
    Instr *param = ir_instr(unit, IR_PARAM, type, NO_EXTRA, NO_ARGS);
    param->block = block;
    vec_push(unit->arena, &block->params, param);
    return param;
}

Instr *ir_const(IrUnit *unit, Type type)
{
    assert(type_has_one_value(type));
    /* Constants with one key are chained through `next`, which they have no other use for. */
    uint64_t key = hash_combine(type.bits, (uint64_t)type.payload);
    Instr *chain = map_get_word(&unit->constants, key);
    for (Instr *known = chain; known; known = known->next) {
        if (type_equal(known->type, type))
            return known;
    }
    Instr *constant = ir_instr(unit, IR_CONST, type, NO_EXTRA, NO_ARGS);
    constant->next = chain;
    map_set_word(&unit->constants, key, constant);
    return constant;
}

static void link_between(Block *block, Instr *previous, Instr *instr, Instr *next)
{
    instr->block = block;
    instr->previous = previous;
    instr->next = next;
    *(previous ? &previous->next : &block->first) = instr;
    *(next ? &next->previous : &block->last) = instr;
}

void ir_append(Block *block, Instr *instr)
{
    link_between(block, block->last, instr, NULL);
}

void ir_insert_before(Instr *position, Instr *instr)
{
    link_between(position->block, position->previous, instr, position);
}

void ir_remove(Instr *instr)
{
    Block *block = instr->block;
    *(instr->previous ? &instr->previous->next : &block->first) = instr->next;
    *(instr->next ? &instr->next->previous : &block->last) = instr->previous;
}

void ir_replace(Instr *instr, Instr *value)
{
    assert(instr != value);
    ir_remove(instr);
    instr->replacement = value;
}

void ir_resolve_operands(Instr *instr)
{
    for (uint32_t i = 0; i < instr->arg_count; i++)
        instr->args[i] = ir_resolve(instr->args[i]);
}

static void resolve_state(FrameState *state)
{
    for (uint32_t i = 0; i < state->entry_count; i++) {
        if (state->entries[i].value)
            state->entries[i].value = ir_resolve(state->entries[i].value);
    }
}

void ir_resolve_all(IrUnit *unit)
{
    uint32_t visit = ++unit->visit;
    vec_each(block, &unit->order) {
        block_each(instr, *block) {
            ir_resolve_operands(instr);
            if (instr->state && instr->state->visit != visit) {
                instr->state->visit = visit;
                resolve_state(instr->state);
            }
        }
    }
}
