/* Arithmetic. The result may have the register of any input, which two-address forms must work around. */
#include "x64/emitter.h"

typedef struct Binary {
    Vop op;
    Vwidth width;
    Register result;
    Operand a;
    Operand b;
} Binary;

static void exchange(Binary *binary)
{
    Operand a = binary->a;
    binary->a = binary->b;
    binary->b = a;
}

/* If the operation commutes, puts first an operand that would be lost by loading the other to the result. */
static Binary integer_operands(Emitter *emitter, const Step *step)
{
    Binary binary = {step->inst->op, step->inst->width, step->result.index, x64_input(emitter, step, IN_A),
                     x64_input(emitter, step, IN_B)};
    if (binary.b.kind == OPERAND_IMMEDIATE)
        binary.b.value = sign_extend(binary.b.value, binary.width);
    if (vop_is(binary.op, VOP_COMMUTES) && mentions_register(binary.b, binary.result) &&
        (binary.a.kind == OPERAND_REGISTER || is_memory(binary.a)) &&
        !mentions_register(binary.a, binary.result))
        exchange(&binary);
    return binary;
}

void x64_apply(Emitter *emitter, Vop op, Vwidth width, Register reg, Operand operand)
{
    Assembler *as = emitter->as;
    Operand to = reg_operand(reg);
    switch (op) {
    case VOP_ADD:
    case VOP_ADD_CHECKED: x64_alu(as, X64_ADD, width, to, operand); break;
    case VOP_SUB:
    case VOP_SUB_CHECKED: x64_alu(as, X64_SUB, width, to, operand); break;
    case VOP_AND:
        x64_alu(as, X64_AND, operand.kind == OPERAND_IMMEDIATE && operand.value >= 0 ? W32 : width, to,
                operand);
        break;
    case VOP_OR: x64_alu(as, X64_OR, width, to, operand); break;
    case VOP_XOR: x64_alu(as, X64_XOR, width, to, operand); break;
    default:
        if (operand.kind == OPERAND_IMMEDIATE)
            x64_imul_immediate(as, width, reg, to, (int32_t)operand.value);
        else
            x64_imul(as, width, reg, operand);
    }
}

static void compute_in(Emitter *emitter, const Binary *binary, Register reg)
{
    if ((binary->op == VOP_MUL || binary->op == VOP_MUL_CHECKED) && binary->b.kind == OPERAND_IMMEDIATE) {
        Operand a = x64_as_register_or_memory(emitter, binary->a);
        x64_imul_immediate(emitter->as, binary->width, reg, a, (int32_t)binary->b.value);
        return;
    }
    x64_load(emitter, binary->width, reg, binary->a);
    x64_apply(emitter, binary->op, binary->width, reg, binary->b);
}

static bool emit_as_lea(Emitter *emitter, const Binary *binary)
{
    Operand a = binary->a;
    Operand b = binary->b;
    Operand address;
    if (a.kind != OPERAND_REGISTER)
        return false;
    if (binary->op == VOP_MUL && b.kind == OPERAND_IMMEDIATE &&
        (b.value == 3 || b.value == 5 || b.value == 9))
        address = memory_indexed(a.reg, a.reg, (uint8_t)(b.value - 1), 0);
    else if (binary->op != VOP_ADD || a.reg == binary->result || is_memory(b))
        return false;
    else
        address = b.kind == OPERAND_REGISTER ? memory_indexed(a.reg, b.reg, 1, 0)
                                             : memory_at(a.reg, (int32_t)b.value);
    x64_lea(emitter->as, binary->width, binary->result, address);
    return true;
}

void x64_emit_binary(Emitter *emitter, const Step *step)
{
    Binary binary = integer_operands(emitter, step);
    if (emit_as_lea(emitter, &binary))
        return;
    bool would_lose_b = mentions_register(binary.b, binary.result) && !is_register(binary.a, binary.result);
    Register reg = would_lose_b ? SCRATCH : binary.result;
    compute_in(emitter, &binary, reg);
    x64_move(emitter->as, reg_operand(binary.result), reg_operand(reg));
    if (binary.op != VOP_MUL)
        emitter->flag_setter = step;
}

/* An exit stub that first takes back an addition or subtraction done in place. */
static Label undoing_stub(Emitter *emitter, const Step *step, const Binary *binary)
{
    ExitStub stub = emitter_begin_exit_stub(emitter);
    x64_apply(emitter, binary->op == VOP_ADD_CHECKED ? VOP_SUB : VOP_ADD, W64, binary->result, binary->b);
    return emitter_end_exit_stub(emitter, stub, step);
}

void x64_emit_checked(Emitter *emitter, const Step *step)
{
    Binary binary = integer_operands(emitter, step);
    bool is_in_place = is_register(binary.a, binary.result);
    bool shares_b = is_register(binary.b, binary.result);
    bool must_undo = (is_in_place || shares_b) && emitter_state_holds(emitter, step, binary.result);
    bool can_undo = !shares_b && binary.op != VOP_MUL_CHECKED && binary.width == W64;
    Register reg = (must_undo && !can_undo) || (shares_b && !is_in_place) ? SCRATCH : binary.result;
    compute_in(emitter, &binary, reg);
    Label stub =
        must_undo && can_undo ? undoing_stub(emitter, step, &binary) : emitter_exit_stub(emitter, step);
    x64_jump(emitter->as, X64_O, stub);
    x64_move(emitter->as, reg_operand(binary.result), reg_operand(reg));
    if (binary.op != VOP_MUL_CHECKED)
        emitter->flag_setter = step;
}

static void shift_by_constant(Emitter *emitter, X64Shift op, const Binary *binary)
{
    int64_t count = binary->b.value & (binary->width * 8 - 1);
    Register source = binary->a.reg;
    if (op == X64_SHL && count == 1 && binary->a.kind == OPERAND_REGISTER) {
        x64_lea(emitter->as, binary->width, binary->result, memory_indexed(source, source, 1, 0));
        return;
    }
    x64_load(emitter, binary->width, binary->result, binary->a);
    if (count)
        x64_shift(emitter->as, op, binary->width, binary->result, immediate(count));
    else if (binary->width == W32)
        x64_zero_extend(emitter->as, W32, binary->result, reg_operand(binary->result));
}

void x64_emit_shift(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Binary binary = integer_operands(emitter, step);
    X64Shift op = binary.op == VOP_SHL ? X64_SHL : binary.op == VOP_SHR ? X64_SHR : X64_SAR;
    if (binary.b.kind == OPERAND_IMMEDIATE) {
        shift_by_constant(emitter, op, &binary);
    } else if (x64_has_bmi2(emitter->machine)) {
        x64_shift_bmi2(as, op, binary.width, binary.result, x64_as_register_or_memory(emitter, binary.a),
                       binary.b.reg);
    } else {
        x64_move(as, reg_operand(SCRATCH), binary.a);
        x64_move(as, reg_operand(RCX), binary.b);
        x64_shift(as, op, binary.width, SCRATCH, reg_operand(RCX));
        x64_zero_extend(as, binary.width, binary.result, reg_operand(SCRATCH));
    }
}

void x64_emit_division(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Binary binary = integer_operands(emitter, step);
    Operand divisor = x64_as_register_or_memory(emitter, binary.b);
    if (is_register(divisor, RAX) || is_register(divisor, RDX)) {
        x64_move(as, reg_operand(SCRATCH), divisor);
        divisor = reg_operand(SCRATCH);
    }
    x64_load(emitter, binary.width, RAX, binary.a);
    x64_extend_dividend(as, binary.width);
    x64_unary(as, X64_IDIV, binary.width, divisor);
    x64_move(as, reg_operand(binary.result), reg_operand(binary.op == VOP_DIV ? RAX : RDX));
}

void x64_emit_multiply_high(Emitter *emitter, const Step *step)
{
    Binary binary = integer_operands(emitter, step);
    if (is_register(binary.a, RAX))
        exchange(&binary);
    Operand factor = x64_as_register_or_memory(emitter, binary.a);
    x64_move(emitter->as, reg_operand(RAX), binary.b);
    x64_unary(emitter->as, X64_IMUL_WIDE, W64, factor);
    x64_move(emitter->as, reg_operand(binary.result), reg_operand(RDX));
}

void x64_emit_unary(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Vwidth width = step->inst->width;
    Register result = step->result.index;
    Operand a = x64_input(emitter, step, IN_A);
    switch (step->inst->op) {
    case VOP_ZERO_EXTEND: x64_zero_extend(as, width, result, x64_as_register_or_memory(emitter, a)); break;
    case VOP_SIGN_EXTEND: x64_sign_extend(as, width, result, x64_as_register_or_memory(emitter, a)); break;
    case VOP_INT_TO_DOUBLE:
        x64_move(as, reg_operand(result), immediate(0)); /* or it would wait for the register's old value */
        x64_int_to_double(as, result, x64_as_register_or_memory(emitter, a));
        break;
    default: x64_load(emitter, width, result, a); x64_unary(as, X64_NEG, width, reg_operand(result));
    }
}

void x64_emit_double_binary(Emitter *emitter, const Step *step)
{
    Vop op = step->inst->op;
    Binary binary = {op, W64, step->result.index, x64_double_input(emitter, step, IN_A),
                     x64_double_input(emitter, step, IN_B)};
    if (vop_is(op, VOP_COMMUTES) && is_register(binary.b, binary.result))
        exchange(&binary);
    if (is_register(binary.b, binary.result) && !is_register(binary.a, binary.result)) {
        x64_move(emitter->as, reg_operand(DOUBLE_SCRATCH), binary.b);
        binary.b = reg_operand(DOUBLE_SCRATCH);
    }
    x64_move(emitter->as, reg_operand(binary.result), binary.a);
    X64Sse sse = op == VOP_FADD   ? X64_ADDSD
                 : op == VOP_FSUB ? X64_SUBSD
                 : op == VOP_FMUL ? X64_MULSD
                                  : X64_DIVSD;
    x64_sse(emitter->as, sse, binary.result, binary.b);
}

void x64_emit_double_unary(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Register result = step->result.index;
    Masks *masks = emitter->own;
    Operand in_place = reg_operand(result);
    Operand a = x64_double_input(emitter, step, IN_A);
    if (step->inst->op == VOP_DOUBLE_TO_INT) {
        x64_double_to_int(as, result, a);
        return;
    }
    x64_move(as, in_place, a);
    switch (step->inst->op) {
    case VOP_FSQRT: x64_sse(as, X64_SQRTSD, result, in_place); break;
    case VOP_FABS: x64_sse(as, X64_ANDPS, result, x64_mask(emitter, &masks->magnitude, INT64_MAX)); break;
    default: x64_round(as, step->inst->op == VOP_FFLOOR ? X64_ROUND_DOWN : X64_ROUND_UP, result, in_place);
    }
}
