#include "x64/x64.h"

#include "x64/emitter.h"

#include <capstone/capstone.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

/* clang-format off */
static const char *const register_names[REGISTER_LIMIT] = {
    "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15",
    [XMM0] = "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
    "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
};

#define X64_TARGET { \
    .name = "x64", \
    .register_names = register_names, \
    .allocatable = (0xFFFF & ~(1 << RSP | 1 << RBP | 1 << PINNED | 1 << SCRATCH)) | (RegisterSet)0x7FFF << XMM0, \
    .callee_saved = 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15, \
    .pinned = PINNED, \
    .scratch = {SCRATCH, DOUBLE_SCRATCH}, \
    .arguments = {{RDI, RSI, RDX, RCX, R8, R9}, \
                  {XMM0, XMM0 + 1, XMM0 + 2, XMM0 + 3, XMM0 + 4, XMM0 + 5, XMM0 + 6, XMM0 + 7}}, \
    .argument_count = {6, 8}, \
    .word_results = {RAX, RDX}, \
    .double_result = XMM0, \
    .callee = RAX, \
    .has_memory_operands = true, \
    .largest_code_range = 772 << 20, /* two areas, each the largest code limit and a huge page */ \
    .lower = x64_lower, \
    .demands = x64_demands, \
    .emit = x64_emit, \
    .stubs_size = X64_STUBS_SIZE, \
    .write_stubs = x64_write_stubs, \
    .frame_rules = &x64_frame_rules, \
    .trap_byte = 0xCC, \
    .capstone_architecture = CS_ARCH_X86, \
    .capstone_mode = CS_MODE_64, \
}
/* clang-format on */

static const X64Target baseline = {X64_TARGET, .has_bmi2 = false};
static const X64Target with_bmi2 = {X64_TARGET, .has_bmi2 = true};

const Target *x64_target(void)
{
#ifdef __x86_64__
    /* The C library has asked already: cpuid itself is slow in a virtual machine. */
    return CPU_FEATURE_ACTIVE(BMI2) ? &with_bmi2.target : &baseline.target;
#else
    return &with_bmi2.target;
#endif
}

const Target *x64_baseline_target(void)
{
    return &baseline.target;
}
