/* The code that all units share: the way in from C, the way out through an exit, and preserving calls. */
#include "x64/emitter.h"

enum { WORD = 8, STACK_ALIGNMENT = 16, FIRST_STACK_ARGUMENT = sizeof(NativeFrame) };

/* In the order that the frame rules in x64/frame_rules.c describe. */
static const Register c_preserves[] = {RBX, R12, R13, R14, R15};

static const RegisterSet GENERAL_REGISTERS = 0xFFFF & ~(1 << RSP | 1 << RBP);
static const RegisterSet DOUBLE_REGISTERS = (RegisterSet)0x7FFF << XMM0;
static const RegisterSet KEPT_BY_C = 1 << RBX | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15;

static Label begin_stub(Assembler *as)
{
    assembler_align(as, 16);
    Label label = assembler_label_here(as);
    x64_push(as, reg_operand(RBP));
    x64_move(as, reg_operand(RBP), reg_operand(RSP));
    return label;
}

static Label write_enter(Assembler *as)
{
    Label label = begin_stub(as);
    for (size_t i = 0; i < COUNT_OF(c_preserves); i++)
        x64_push(as, reg_operand(c_preserves[i]));
    x64_push(as, reg_operand(RAX)); /* aligns the stack */
    x64_move(as, reg_operand(PINNED), reg_operand(R8));
    x64_call(as, reg_operand(R9));
    for (size_t i = 0; i < COUNT_OF(c_preserves); i++)
        x64_move(as, reg_operand(c_preserves[i]), memory_at(RBP, -WORD * (int32_t)(i + 1)));
    x64_plain(as, X64_LEAVE);
    x64_plain(as, X64_RET);
    return label;
}

static Operand saved_register(Register reg)
{
    return memory_at(RBP, WORD * reg - (int32_t)sizeof(RegisterFile));
}

static void save_registers(Assembler *as, RegisterSet registers, uint32_t pushed_words)
{
    x64_alu(as, X64_SUB, W64, reg_operand(RSP),
            immediate(sizeof(RegisterFile) + pushed_words * WORD % STACK_ALIGNMENT));
    register_each(reg, registers)
        x64_move(as, saved_register(reg), reg_operand(reg));
}

static Label write_exit(Assembler *as, ExitHandler *handler)
{
    Label label = begin_stub(as);
    save_registers(as, GENERAL_REGISTERS | DOUBLE_REGISTERS, 0);
    x64_lea(as, W64, RDI, saved_register(0));
    x64_move(as, reg_operand(RSI), memory_at(RBP, offsetof(NativeFrame, caller)));
    x64_move(as, reg_operand(RDX), memory_at(RBP, offsetof(NativeFrame, return_address)));
    x64_move(as, reg_operand(RAX), immediate((intptr_t)handler));
    x64_call(as, reg_operand(RAX));
    x64_plain(as, X64_LEAVE);
    x64_plain(as, X64_RET);
    return label;
}

/* The site pushes the arguments, last first, and has the callee in SCRATCH, where it gets the result. */
static Label write_preserving_call(Assembler *as, bool saves_doubles, uint32_t argument_count)
{
    static const Register arguments[VASM_MAX_PRESERVING_ARGUMENTS] = {RDI, RSI, RDX};
    RegisterSet registers =
        (GENERAL_REGISTERS & ~register_bit(SCRATCH)) | (saves_doubles ? DOUBLE_REGISTERS : 0);
    Label label = begin_stub(as);
    save_registers(as, registers, argument_count);
    for (uint32_t i = 0; i < argument_count; i++)
        x64_move(as, reg_operand(arguments[i]), memory_at(RBP, (int32_t)(FIRST_STACK_ARGUMENT + i * WORD)));
    x64_call(as, reg_operand(SCRATCH));
    x64_move(as, reg_operand(SCRATCH), reg_operand(RAX));
    register_each(reg, registers & ~KEPT_BY_C)
        x64_move(as, reg_operand(reg), saved_register(reg));
    x64_plain(as, X64_LEAVE);
    x64_return_and_pop(as, argument_count * WORD);
    return label;
}

Stubs x64_write_stubs(CodeSpace space, ExitHandler *handler)
{
    static const StubWriters writers = {&x64_relocator, write_enter, write_exit, write_preserving_call};
    return emit_stubs(&writers, space, handler);
}
