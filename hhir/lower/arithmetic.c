/* Numbers and conditions. */
#include "hhir/lower/lowering.h"

typedef Vreg IntOperation(Vunit *, Vwidth, Vreg, Vreg);
typedef Vreg CheckedOperation(Vunit *, Vwidth, Vreg, Vreg, Vstate);
typedef Vreg FloatOperation(Vunit *, Vreg, Vreg);
typedef Vreg FloatFunction(Vunit *, Vreg);

static IntOperation *const int_operations[IR_OP_COUNT] = {
    [IR_ADD_INT] = vasm_add, [IR_SUB_INT] = vasm_sub, [IR_MUL_INT] = vasm_mul, [IR_DIV_INT] = vasm_div,
    [IR_REM_INT] = vasm_rem, [IR_AND_INT] = vasm_and, [IR_OR_INT] = vasm_or,   [IR_XOR_INT] = vasm_xor,
    [IR_SHL_INT] = vasm_shl, [IR_SHR_INT] = vasm_sar,
};

static CheckedOperation *const checked_operations[IR_OP_COUNT] = {[IR_ADD_CHECKED] = vasm_add_checked,
                                                                  [IR_SUB_CHECKED] = vasm_sub_checked,
                                                                  [IR_MUL_CHECKED] = vasm_mul_checked};

static FloatOperation *const float_operations[IR_OP_COUNT] = {[IR_ADD_FLOAT] = vasm_fadd,
                                                              [IR_SUB_FLOAT] = vasm_fsub,
                                                              [IR_MUL_FLOAT] = vasm_fmul,
                                                              [IR_DIV_FLOAT] = vasm_fdiv};

static FloatFunction *const float_functions[IR_OP_COUNT] = {
    [IR_SQRT] = vasm_fsqrt, [IR_ABS_FLOAT] = vasm_fabs, [IR_FLOOR] = vasm_ffloor, [IR_CEIL] = vasm_fceil};

/* Whether a value was loaded from 32 bits, or is a constant that fits them. */
static bool is_narrow(const Instr *value)
{
    if (ir_is_const(value))
        return (uint64_t)value->type.payload <= INT32_MAX;
    return value->op == IR_LOAD_FIELD && field_info[instr_extra(value, Field)->field].size <= 4;
}

static Vcond compare_words(Lowering *l, const Instr *instr)
{
    static const Vcc codes[] = {VCC_EQ, VCC_NE, VCC_LT, VCC_GE, VCC_LE, VCC_GT, VCC_ULT, VCC_UGE};
    const Instr *a = instr->args[0], *b = instr->args[1];
    Vcc cc = codes[instr_extra(instr, Compare)->comparison];
    bool is_equality = cc == VCC_EQ || cc == VCC_NE;
    if (is_equality && a->op == IR_AND_INT && ir_is_const(b) && !b->type.payload)
        return vcond(cc == VCC_EQ ? VCC_TEST_ZERO : VCC_TEST_NONZERO, is_narrow(a->args[1]) ? W32 : W64,
                     word_of(l, a->args[0]), word_of(l, a->args[1]));
    /* At its own width, a load becomes part of the comparison. */
    return vcond(cc, is_equality && is_narrow(a) && is_narrow(b) ? W32 : W64, word_of(l, a), word_of(l, b));
}

/* The frame pointer is at hand, and the stack's reserve covers a frame of any usual size below it. */
static Vreg polled_address(Lowering *l)
{
    enum { MOST_HOMES = 512 };
    return l->unit->home_count <= MOST_HOMES ? vasm_frame_pointer(l->v) : vasm_frame_address(l->v, 0);
}

static Vcond lower_condition(Lowering *l, const Instr *instr)
{
    static const Vcc float_codes[] = {VCC_FEQ, VCC_FNE, VCC_FLT, VCC_FNOT_LT, VCC_FLE, VCC_FNOT_LE};
    Instr *const *args = instr->args;
    switch (instr->op) {
    case IR_IS_TYPE: return tag_is_among(l, args[0], instr_extra(instr, Test)->types);
    case IR_INSTANCE_OF: return lower_instance_of(l, word_of(l, args[0]), instr_extra(instr, Class)->cls);
    case IR_COMPARE: return compare_words(l, instr);
    case IR_COMPARE_FLOAT:
        return vcond(float_codes[instr_extra(instr, Compare)->comparison], W64, real_of(l, args[0]),
                     real_of(l, args[1]));
    case IR_NOT: return vcond_not(vcond_nonzero(l->v, W64, word_of(l, args[0])));
    default:
        return vcond(VCC_UGE, W64, polled_address(l),
                     vasm_load(l->v, W64, in_request(l, offsetof(Request, poll_limit))));
    }
}

/* Comparing again at each use is cheaper than keeping a boolean. */
Vcond condition_of(Lowering *l, const Instr *value)
{
    bool is_cheap = value->op == IR_IS_TYPE || value->op == IR_COMPARE;
    return is_cheap && l->use_counts[value->id] > 1 ? lower_condition(l, value)
                                                    : vcond_nonzero(l->v, W64, word_of(l, value));
}

static Lowered lower_select(Lowering *l, const Instr *instr)
{
    Vcond condition = condition_of(l, instr->args[0]);
    const Instr *a = instr->args[1], *b = instr->args[2];
    Lowered result = {0};
    if (keeps_real(instr->type))
        result.real = !type_maybe(a->type, T_FLOAT) ? real_of(l, b)
                      : !type_maybe(b->type, T_FLOAT)
                          ? real_of(l, a)
                          : vasm_select(l->v, condition, real_of(l, a), real_of(l, b));
    if (!type_is(instr->type, T_FLOAT)) {
        result.word = vasm_select(l->v, condition, word_of(l, a), word_of(l, b));
        result.tag = vasm_select(l->v, condition, tag_of(l, a), tag_of(l, b));
    }
    return result;
}

bool lower_arithmetic(Lowering *l, const Instr *instr)
{
    Vunit *v = l->v;
    IrOp op = instr->op;
    Instr *const *args = instr->args;
    Lowered result = {0};
    if (int_operations[op])
        result.word = int_operations[op](v, W64, word_of(l, args[0]), word_of(l, args[1]));
    else if (checked_operations[op])
        result.word = checked_operations[op](v, W64, word_of(l, args[0]), word_of(l, args[1]),
                                             lower_state(l, instr->state));
    else if (float_operations[op])
        result.real = float_operations[op](v, real_of(l, args[0]), real_of(l, args[1]));
    else if (float_functions[op])
        result.real = float_functions[op](v, real_of(l, args[0]));
    else if (op == IR_INT_TO_FLOAT)
        result.real = vasm_int_to_double(v, word_of(l, args[0]));
    else if (op == IR_FLOAT_TO_INT)
        result.word = vasm_double_to_int(v, real_of(l, args[0]));
    else if (op == IR_PAYLOAD && type_is(instr->type, T_FLOAT) && keeps_real(args[0]->type))
        result.real = real_of(l, args[0]);
    else if (op == IR_PAYLOAD)
        result.word = word_of(l, args[0]);
    else if (op == IR_SELECT)
        result = lower_select(l, instr);
    else if (instr_info[op].result == T_BOOL && instr_is(instr, INSTR_REMOVABLE))
        result.word = vasm_set(v, lower_condition(l, instr));
    else
        return false;
    define(l, instr, result);
    return true;
}
