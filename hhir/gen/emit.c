/* Adding instructions to the current path, simplified as they come. */
#include "hhir/gen/gen.h"

#include "hhir/passes/simplify.h"

Instr *emit_full(Gen *g, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t count)
{
    Instr *instr = ir_instr(g->unit, op, type, extra, args, count);
    if (!g->block)
        return instr;
    if (g->guarded_results && instr_effects(instr).writes & (1U << ALIAS_VARIABLE | 1U << ALIAS_REF))
        g->guarded_results = 0;
    ir_append(g->block, instr);
    Simplified simpler = simplify_instr(g->unit, instr);
    if (simpler.outcome == SIMPLIFY_REPLACED) {
        ir_remove(instr);
        return simpler.value;
    }
    if (simpler.outcome == SIMPLIFY_ALWAYS_EXITS) {
        ir_remove(instr);
        emit_side_exit(g, EXIT_GUARD);
    } else if (instr_is(instr, INSTR_EXITS)) {
        instr->state = gen_state(g, EXIT_GUARD);
    }
    return instr;
}

Instr *emit1(Gen *g, IrOp op, Instr *a)
{
    return emit_full(g, op, type_of(0), NO_EXTRA, ARGS(a));
}

Instr *emit2(Gen *g, IrOp op, Instr *a, Instr *b)
{
    return emit_full(g, op, type_of(0), NO_EXTRA, ARGS(a, b));
}

Instr *emit_int(Gen *g, int64_t value)
{
    return ir_int(g->unit, value);
}

Instr *emit_const(Gen *g, Value constant)
{
    return ir_const(g->unit, type_of_constant(constant));
}

Instr *emit_compare(Gen *g, Comparison comparison, Instr *a, Instr *b)
{
    IrOp op = type_is(a->type, T_FLOAT) ? IR_COMPARE_FLOAT : IR_COMPARE;
    return emit_full(g, op, type_of(0), EXTRA(Compare, comparison), ARGS(a, b));
}

Instr *emit_nonzero(Gen *g, Instr *word)
{
    return emit_compare(g, CMP_NE, word,
                        type_is(word->type, T_INT) ? emit_int(g, 0) : ir_pointer(g->unit, NULL));
}

Instr *emit_is_type(Gen *g, Instr *value, TypeBits bits)
{
    return emit_full(g, IR_IS_TYPE, type_of(0), EXTRA(Test, bits), ARGS(value));
}

Instr *emit_payload(Gen *g, Instr *value)
{
    return emit_full(g, IR_PAYLOAD, type_of(T_INT), NO_EXTRA, ARGS(value));
}

Instr *emit_select(Gen *g, Instr *condition, Instr *if_true, Instr *if_false)
{
    Type type = type_union(if_true->type, if_false->type);
    return emit_full(g, IR_SELECT, type, NO_EXTRA, ARGS(condition, if_true, if_false));
}

Instr *emit_field(Gen *g, FieldId field, Instr *base, TypeBits bits)
{
    return emit_full(g, IR_LOAD_FIELD, type_of(bits), EXTRA(Field, field), ARGS(base));
}

void emit_store_field(Gen *g, FieldId field, Instr *base, Instr *value)
{
    emit_full(g, IR_STORE_FIELD, type_of(0), EXTRA(Field, field), ARGS(base, value));
}

Instr *emit_address(Gen *g, Instr *base, AliasKind alias, size_t offset)
{
    return emit_full(g, IR_ADDRESS_OF, type_of(0), EXTRA(Memory, alias, {(int32_t)offset}), ARGS(base));
}

Instr *emit_load(Gen *g, Instr *base, MemoryData memory, Type type)
{
    return emit_full(g, IR_LOAD, type, (Extra){EXTRA_Memory, &memory}, ARGS(base));
}

void emit_store(Gen *g, Instr *base, MemoryData memory, Instr *value)
{
    emit_full(g, IR_STORE, type_of(0), (Extra){EXTRA_Memory, &memory}, ARGS(base, value));
}

Instr *emit_helper(Gen *g, HelperId helper, Type type, Instr *const *args, uint32_t count)
{
    return emit_full(g, IR_CALL_HELPER, type, EXTRA(Helper, helper), args, count);
}

void emit_guard(Gen *g, Instr *condition)
{
    if (!g->repeats_guards)
        emit1(g, IR_GUARD, condition);
}

void emit_guard_unseen(Gen *g, Instr *condition)
{
    Instr *guard = emit1(g, IR_GUARD, condition);
    if (guard && g->block)
        guard->state = gen_state(g, EXIT_UNSEEN);
}

void emit_guard_clear(Gen *g, Instr *flags, int64_t bits)
{
    emit_guard(g, emit_compare(g, CMP_EQ, emit2(g, IR_AND_INT, flags, emit_int(g, bits)), emit_int(g, 0)));
}

static Instr *emit_refinement(Gen *g, IrOp op, Instr *value, Type type)
{
    if (type_is_subtype(value->type, type))
        return value;
    Type narrower = type_intersect(value->type, type);
    Instr *refined = emit_full(g, op, narrower.bits ? narrower : type, NO_EXTRA, ARGS(value));
    slots_refine(g, value, refined);
    return refined;
}

Instr *emit_check_type(Gen *g, Instr *value, Type type)
{
    return emit_refinement(g, g->repeats_guards ? IR_ASSERT_TYPE : IR_CHECK_TYPE, value, type);
}

Instr *emit_assert_type(Gen *g, Instr *value, Type type)
{
    return emit_refinement(g, IR_ASSERT_TYPE, value, type);
}

void emit_end(Gen *g, Instr *terminator)
{
    if (g->block)
        ir_append(g->block, terminator);
    g->block = NULL;
}

void emit_plain_jump(Gen *g, Block *target)
{
    if (g->block)
        vec_push(g->arena, &g->block->targets, target);
    emit_end(g, ir_instr(g->unit, IR_JUMP, type_of(0), NO_EXTRA, NO_ARGS));
}

void emit_side_exit(Gen *g, ExitReason reason)
{
    if (!g->block)
        return;
    Instr *exit = ir_instr(g->unit, IR_EXIT, type_of(0), NO_EXTRA, NO_ARGS);
    exit->state = gen_state(g, reason);
    emit_end(g, exit);
}
