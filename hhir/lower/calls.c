/* Calls of helpers, slow paths, builtins and PHP functions. */
#include "hhir/lower/lowering.h"

#include "profiling/step.h"
#include "vm/array/layout.h"
#include "vm/builtin/builtin.h"
#include "vm/interp/exec.h"
#include "vm/interp/frame.h"

enum { MOST_ARGUMENTS = 16 };

typedef struct CallBuilder {
    Vcall call;
    Vreg arguments[MOST_ARGUMENTS];
} CallBuilder;

static void begin_call(Lowering *l, CallBuilder *builder, const Instr *instr, void (*function)(void))
{
    builder->call =
        (Vcall){instr->state ? VCALL_FULL : VCALL_LEAF, address_constant(l, (const void *)function),
                .arguments = builder->arguments, .state = lower_state(l, instr->state)};
}

static void pass(CallBuilder *builder, Vreg argument)
{
    builder->arguments[builder->call.argument_count++] = argument;
}

/* `how` is a parameter's letter in helpers.def. */
static void pass_value(Lowering *l, CallBuilder *builder, const Instr *value, char how)
{
    pass(builder, how == 'd' ? real_of(l, value) : word_of(l, value));
    if (how == 'v')
        pass(builder, tag_of(l, value));
}

static Lowered finish_call(Lowering *l, CallBuilder *builder, char result)
{
    builder->call.returns = result == '-'   ? VRETURNS_NOTHING
                            : result == 'v' ? VRETURNS_TWO_WORDS
                            : result == 'd' ? VRETURNS_DOUBLE
                                            : VRETURNS_WORD;
    Vresults results = vasm_call(l->v, &builder->call);
    switch (result) {
    case 'd': return (Lowered){.real = results.first};
    case 'b': return (Lowered){vasm_zero_extend(l->v, W8, results.first)};
    case 'i': return (Lowered){vasm_sign_extend(l->v, W32, results.first)};
    default: return (Lowered){results.first, .tag = results.second};
    }
}

Lowered call_helper(Lowering *l, const Instr *instr)
{
    const HelperInfo *helper = &helper_info[instr_extra(instr, Helper)->helper];
    CallBuilder builder;
    begin_call(l, &builder, instr, helper->function);
    for (uint32_t i = 0; i < instr->arg_count; i++)
        pass_value(l, &builder, instr->args[i], helper->parameters[i]);
    return finish_call(l, &builder, helper->result);
}

static Lowered finish_with_outcome(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    if (instr->exits_on_throw)
        builder->call.exit = (VcallExit){W32, VCC_EQ, 0, EXEC_THROWN};
    return finish_call(l, builder, 'i');
}

static Lowered call_on_slots(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    const ExecData *site = instr_extra(instr, Exec);
    const Insn *insn = &site->func->decl->code[site->pc.index];
    if (instr->op == IR_PROFILE) {
        begin_call(l, builder, instr, FUNCTION(profiled_steps[insn->opcode]));
        pass(builder, word_of(l, instr->args[0]));
        pass(builder, imm(l, site->pc.index));
    } else {
        begin_call(l, builder, instr, FUNCTION(exec_table[insn->opcode]));
        pass(builder, address_constant(l, site->func));
        pass(builder, address_constant(l, insn));
        pass(builder, word_of(l, instr->args[0]));
    }
    return finish_with_outcome(l, builder, instr);
}

static Lowered call_assign(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    begin_call(l, builder, instr, FUNCTION(helper_assign));
    pass_value(l, builder, instr->args[0], 'v');
    pass_value(l, builder, instr->args[1], 'w');
    return finish_with_outcome(l, builder, instr);
}

/* A scalar mostly replaces another, which takes no call. */
static Lowered lower_assign(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    const Instr *value = instr->args[0];
    if (!type_is(value->type, T_INT | T_FLOAT | T_BOOL))
        return call_assign(l, builder, instr);
    Vblock *slow = unlikely_block(l, VASM_HOT), *done = likely_block(l);
    Vreg outcome = vasm_parameter(l->v, done, VCLASS_GENERAL), place = word_of(l, instr->args[1]);
    Vaddr tag = vaddr(place, offsetof(Value, type));
    branch_away_if(l, vcond(VCC_UGE, W32, vasm_load(l->v, W32, tag), imm(l, TYPE_FIRST_COUNTED)), slow);
    vasm_store(l->v, W64, vaddr(place, 0), word_of(l, value));
    store_tag(l, vaddr(place, 0), tag_of(l, value));
    vasm_jump(l->v, done, VREGS(imm(l, EXEC_NEXT)));
    vasm_switch_to(l->v, slow);
    fall_into(l, done, VREGS(call_assign(l, builder, instr).word));
    return (Lowered){outcome};
}

static void lower_prepare(Lowering *l, const Instr *instr)
{
    Vblock *slow = unlikely_block(l, VASM_COLD), *done = likely_block(l);
    vasm_branch(l->v, vcond_nonzero(l->v, W64, word_of(l, instr->args[0])), done, slow);
    vasm_switch_to(l->v, slow);
    const void *function = (const void *)helper_info[instr_extra(instr, Helper)->helper].function;
    Vcall call = {VCALL_PRESERVING,
                  address_constant(l, function),
                  .arguments = VREGS(word_of(l, instr->args[1]), word_of(l, instr->args[2])),
                  VRETURNS_WORD,
                  lower_state(l, instr->state),
                  {instr->exits_on_throw ? W8 : 0, VCC_NE}};
    vasm_call(l->v, &call);
    fall_into(l, done, NULL, 0);
}

static Lowered call_function(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    begin_call(l, builder, instr, NULL);
    builder->call.callee = VREG_NONE;
    builder->call.callee_at = vaddr(word_of(l, instr->args[0]), offsetof(Func, native_entry));
    for (uint32_t i = 0; i < instr->arg_count; i++)
        pass_value(l, builder, instr->args[i], 'w');
    if (instr->exits_on_throw)
        builder->call.exit = (VcallExit){W32, VCC_EQ, 1, TYPE_THROWN};
    return finish_call(l, builder, 'v');
}

static Lowered resume_generator(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    begin_call(l, builder, instr, NULL);
    builder->call.callee = word_of(l, instr->args[0]);
    pass_value(l, builder, instr->args[1], 'w');
    pass_value(l, builder, instr->args[2], 'w');
    return (Lowered){vasm_zero_extend(l->v, W32, finish_call(l, builder, 'v').tag)};
}

static Lowered call_builtin(Lowering *l, CallBuilder *builder, const Instr *instr)
{
    const Func *func = instr_extra(instr, Builtin)->func;
    const Builtin *builtin = func->decl->builtin;
    uint32_t first_param = func->scope != NULL;
    begin_call(l, builder, instr, builtin->function);
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        NativeKind kind =
            i < first_param ? NATIVE_OBJECT : builtin->kinds[MIN(i - first_param, func->decl->param_count)];
        pass_value(l, builder, instr->args[i], kind == NATIVE_VALUE ? 'v' : kind == NATIVE_FLOAT ? 'd' : 'w');
    }
    return finish_call(l, builder, 'v');
}

static void count_seldom_call(Lowering *l, const Func *owner)
{
    Vaddr countdown = vaddr_absolute(l->v, &owner->seldom_countdown);
    Vreg left = vasm_sub(l->v, W32, vasm_load(l->v, W32, countdown), imm(l, 1));
    vasm_store(l->v, W32, countdown, left);
    Vblock *done = likely_block(l), *ran_out = unlikely_block(l, VASM_COLD);
    vasm_branch(l->v, vcond(VCC_LT, W32, left, imm(l, 0)), ran_out, done);
    vasm_switch_to(l->v, ran_out);
    call_preserving(l, FUNCTION(jit_hooks.seldom_calls_add_up), VREGS(address_constant(l, owner)));
    fall_into(l, done, NULL, 0);
}

bool lower_call(Lowering *l, const Instr *instr)
{
    CallBuilder builder;
    switch (instr->op) {
    case IR_CALL_HELPER: define(l, instr, lower_helper(l, instr)); return true;
    case IR_EXEC:
    case IR_EXEC_LEAF:
    case IR_PROFILE: define(l, instr, call_on_slots(l, &builder, instr)); return true;
    case IR_ASSIGN: define(l, instr, lower_assign(l, &builder, instr)); return true;
    case IR_RUN_HELPER: define(l, instr, call_helper(l, instr)); return true;
    case IR_RESUME: define(l, instr, resume_generator(l, &builder, instr)); return true;
    case IR_COUNT_SELDOM: count_seldom_call(l, instr_extra(instr, Owner)->func); return true;
    case IR_PREPARE: lower_prepare(l, instr); return true;
    case IR_CALL: define(l, instr, call_function(l, &builder, instr)); return true;
    case IR_CALL_BUILTIN: define(l, instr, call_builtin(l, &builder, instr)); return true;
    default: return false;
    }
}
