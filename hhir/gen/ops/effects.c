/* Output, the @ operator and assertions. */
#include "hhir/gen/gen.h"

#include "vm/request/diagnostics.h"

bool gen_echo(Gen *g)
{
    Instr *value = gen_read(g, AT_B, false).value;
    if (!value || !type_is(value->type, T_SCALAR))
        return false;
    HelperId echo = type_is(value->type, T_STRING) ? HELPER_TRY_ECHO : HELPER_TRY_ECHO_SCALAR;
    Path other = gen_fork(g, emit_helper(g, echo, type_of(T_BOOL), ARGS(value)), 0.999);
    gen_release_operands(g);
    gen_resume(g, other);
    return !g->block;
}

static void store_error_level(Gen *g, Instr *level)
{
    emit_store_field(g, FIELD_ERROR_REPORTING, g->request, level);
}

bool gen_begin_silence(Gen *g)
{
    Instr *level = emit_field(g, FIELD_ERROR_REPORTING, g->request, T_INT);
    store_error_level(g, emit2(g, IR_AND_INT, level, emit_int(g, E_FATAL_LEVELS)));
    gen_finish(g, owned(level));
    return true;
}

static Instr *is_silent(Gen *g, Instr *level)
{
    return emit_compare(g, CMP_EQ, emit2(g, IR_AND_INT, level, emit_int(g, ~E_FATAL_LEVELS)), emit_int(g, 0));
}

bool gen_end_silence(Gen *g)
{
    Instr *before = emit_assert_type(g, slot_value(g, gen_operand_slot(g, AT_B)), type_of(T_INT));
    Instr *level = emit_field(g, FIELD_ERROR_REPORTING, g->request, T_INT);
    store_error_level(
        g, emit_select(g, is_silent(g, level), emit_select(g, is_silent(g, before), level, before), level));
    gen_release_operands(g);
    return true;
}

bool gen_skip_assert(Gen *g)
{
    Instr *are_off = emit_helper(g, HELPER_SKIPS_ASSERTIONS, type_of(T_BOOL), NO_ARGS);
    Path checked = gen_fork(g, are_off, gen_jump_probability(g));
    gen_finish(g, owned(ir_bool(g->unit, true)));
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, checked);
    return true;
}
