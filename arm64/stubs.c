/* The code that all units share: the way in from C, the way out through an exit, and preserving calls. */
#include "arm64/emitter.h"

/* x18 belongs to the platform, and nothing here touches it. */
static const RegisterSet GENERAL_REGISTERS = 0x1FFFFFFF & ~(1U << X18);
static const RegisterSet DOUBLE_REGISTERS = (RegisterSet)0x7FFFFFFF << D0;
static const RegisterSet SCRATCH_REGISTERS = 1 << SCRATCH | 1 << ADDRESS_SCRATCH;
static const RegisterSet KEPT_BY_C = 0x3FFU << X19 | (RegisterSet)0xFF << D8;

static Label begin_stub(Assembler *as, int32_t frame_size)
{
    assembler_align(as, 16);
    Label label = assembler_label_here(as);
    arm64_link_frame(as);
    arm64_alu_immediate(as, ARM64_SUB, W64, SP, SP, frame_size);
    return label;
}

/* Each register has its place in a RegisterFile below the frame pointer, whether it is stored or not. */
static void access_registers(Assembler *as, Arm64Access access, RegisterSet registers)
{
    while (registers) {
        Register reg = lowest_register(registers);
        Arm64Address address = arm64_at(SP, WORD * reg);
        bool has_neighbour = registers & register_bit(reg + 1);
        if (has_neighbour)
            arm64_access_pair(as, access, W64, reg, reg + 1, address, ARM64_OFFSET);
        else
            arm64_access(as, access, W64, reg, address);
        registers &= ~(register_bit(reg) | register_bit(reg + 1));
    }
}

/* arm64/frame_rules.c describes this, instruction by instruction. */
static Label write_enter(Assembler *as)
{
    Label label = begin_stub(as, sizeof(RegisterFile));
    access_registers(as, ARM64_STORE, KEPT_BY_C);
    arm64_move(as, PINNED, X4);
    arm64_call_register(as, X5);
    access_registers(as, ARM64_LOAD, KEPT_BY_C);
    arm64_unlink_frame(as, true);
    arm64_return(as, LR);
    return label;
}

/*
 * Returns for the unit. The processor predicts returns from a stack of calls, where the site's call is
 * still on top. A return to the next instruction takes it off, so that only that one is mispredicted.
 */
static Label write_exit(Assembler *as, ExitHandler *handler)
{
    Label label = begin_stub(as, sizeof(RegisterFile));
    access_registers(as, ARM64_STORE, GENERAL_REGISTERS | DOUBLE_REGISTERS);
    arm64_alu_immediate(as, ARM64_ADD, W64, X0, SP, 0);
    arm64_access_pair(as, ARM64_LOAD, W64, X1, X2, arm64_at(FP, 0), ARM64_OFFSET);
    arm64_move_integer(as, SCRATCH, (uintptr_t)handler);
    arm64_call_register(as, SCRATCH);
    arm64_move_nearby(as, SCRATCH, 2 * INSTRUCTION_SIZE);
    arm64_return(as, SCRATCH);
    arm64_access(as, ARM64_LOAD, W64, FP, arm64_at(FP, offsetof(NativeFrame, caller)));
    arm64_unlink_frame(as, true);
    arm64_return(as, LR);
    return label;
}

/*
 * The site has the callee in SCRATCH, where it gets the result, and the first argument in ADDRESS_SCRATCH.
 * If there are more, it pushes two words, which the stub pops.
 */
static Label write_preserving_call(Assembler *as, bool saves_doubles, uint32_t argument_count)
{
    RegisterSet registers = (GENERAL_REGISTERS & ~SCRATCH_REGISTERS) | (saves_doubles ? DOUBLE_REGISTERS : 0);
    Label label = begin_stub(as, sizeof(RegisterFile));
    access_registers(as, ARM64_STORE, registers);
    if (argument_count)
        arm64_move(as, X0, ADDRESS_SCRATCH);
    if (argument_count > 1)
        arm64_access_pair(as, ARM64_LOAD, W64, X1, X2, arm64_at(FP, sizeof(NativeFrame)), ARM64_OFFSET);
    arm64_call_register(as, SCRATCH);
    arm64_move(as, SCRATCH, X0);
    access_registers(as, ARM64_LOAD, registers & ~KEPT_BY_C);
    arm64_alu_immediate(as, ARM64_ADD, W64, SP, FP, 0);
    int32_t popped = (int32_t)sizeof(NativeFrame) + (argument_count > 1 ? 2 * WORD : 0);
    arm64_access_pair(as, ARM64_LOAD, W64, FP, LR, arm64_at(SP, popped), ARM64_POST_INDEX);
    arm64_return(as, LR);
    return label;
}

Stubs arm64_write_stubs(CodeSpace space, ExitHandler *handler)
{
    static const StubWriters writers = {&arm64_relocator, write_enter, write_exit, write_preserving_call};
    return emit_stubs(&writers, space, handler);
}
