/* The loop around the body in a region for a series entry. See vm/object/call_series.h. */
#include "hhir/gen/gen.h"

static const double SHARE_OF_CALLS_THAT_GO_ON = 0.9;

static Instr *emit_column_at(Gen *g, FieldId first, FieldId stride, Instr *index)
{
    Instr *offset = emit2(g, IR_MUL_INT, index, emit_field(g, stride, g->series.state, T_INT));
    return emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {1}),
                     ARGS(emit_field(g, first, g->series.state, T_POINTER), offset));
}

static void return_unless(Gen *g, Instr *condition, double probability, Instr *result)
{
    Path usual = gen_fork(g, emit1(g, IR_NOT, condition), 1 - probability);
    emit_return(g, result);
    gen_resume(g, usual);
}

static Instr *fetch_argument(Gen *g, FieldId first, FieldId stride)
{
    Instr *address = emit_column_at(g, first, stride, g->series.next);
    Instr *value = emit_load(g, address, memory_at(ALIAS_ELEMENT, 0), type_of(T_VARIABLE));
    return_unless(g, emit_is_type(g, value, T_VALUE), 1, g->undef);
    return emit_assert_type(g, value, type_of(T_VALUE));
}

void gen_series_prologue(Gen *g, Held context)
{
    g->series.state = emit_full(g, IR_ARGUMENT, type_of(T_POINTER), EXTRA(Argument, 2), NO_ARGS);
    g->series.header = ir_block(g->unit, g->block->weight, false);
    emit_plain_jump(g, g->series.header);
    g->block = g->series.header;
    g->series.next = emit_field(g, FIELD_SERIES_NEXT, g->series.state, T_INT);

    uint32_t argc = g->frame->decl->param_count;
    Instr *first = fetch_argument(g, FIELD_SERIES_FIRSTS, FIELD_SERIES_FIRST_STRIDE);
    Instr *second = argc > 1 ? fetch_argument(g, FIELD_SERIES_SECONDS, FIELD_SERIES_SECOND_STRIDE) : NULL;
    gen_bind_frame(g, context, argc);
    if (second) {
        slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL + 1), borrowed(second, LENDER_CALLER));
        Instr *stride = emit_field(g, FIELD_SERIES_FIRST_STRIDE, g->series.state, T_INT);
        Path has_no_carry = gen_fork(g, emit_compare(g, CMP_EQ, stride, emit_int(g, 0)), 0.7);
        slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL), owned(first));
        gen_start_body(g);
        gen_resume(g, has_no_carry);
    }
    slot_set(g, gen_slot(g, SLOT_FIRST_LOCAL), borrowed(first, LENDER_CALLER));
    gen_start_body(g);
}

void gen_series_return(Gen *g, Instr *result)
{
    Instr *state = g->series.state, *following = emit2(g, IR_ADD_INT, g->series.next, emit_int(g, 1));
    Instr *stores_any = emit1(g, IR_NOT, emit_field(g, FIELD_SERIES_STORES_ONLY_VERDICTS, state, T_BOOL));
    Instr *is_verdict = emit_is_type(g, result, T_BOOL | T_INT);
    return_unless(g, emit_select(g, is_verdict, ir_bool(g->unit, true), stores_any),
                  SHARE_OF_CALLS_THAT_GO_ON, result);
    return_unless(g, emit_compare(g, CMP_LT, following, emit_field(g, FIELD_SERIES_COUNT, state, T_INT)),
                  SHARE_OF_CALLS_THAT_GO_ON, result);
    emit_store(g, emit_column_at(g, FIELD_SERIES_RESULTS, FIELD_SERIES_RESULT_STRIDE, g->series.next),
               memory_at(ALIAS_ELEMENT, 0), result);
    emit_store_field(g, FIELD_SERIES_NEXT, state, following);
    emit_plain_jump(g, g->series.header);
}
