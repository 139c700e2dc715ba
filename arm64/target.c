#include "arm64/arm64.h"

#include "arm64/emitter.h"

#include <capstone/capstone.h>

/* clang-format off */
static const char *const register_names[REGISTER_LIMIT] = {
    "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15",
    "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29", "x30", "sp",
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15",
    "d16", "d17", "d18", "d19", "d20", "d21", "d22", "d23", "d24", "d25", "d26", "d27", "d28", "d29", "d30", "d31",
};
/* clang-format on */

static const Target target = {
    .name = "arm64",
    .register_names = register_names,
    .allocatable = 0xFFFF | 0x1FF << X19 | (RegisterSet)0x7FFFFFFF << D0,
    .callee_saved = 0x1FF << X19 | (RegisterSet)0xFF << D8,
    .pinned = PINNED,
    .scratch = {SCRATCH, DOUBLE_SCRATCH},
    .arguments = {{X0, X1, X2, X3, X4, X5, X6, X7},
                  {D0, D0 + 1, D0 + 2, D0 + 3, D0 + 4, D0 + 5, D0 + 6, D0 + 7}},
    .argument_count = {8, 8},
    .word_results = {X0, X1},
    .double_result = D0,
    .callee = X9,
    .largest_code_range = BRANCH_RANGE - (24 << 20), /* which leaves room for the engine beside it */
    .needs_core_synchronization = true,
    .lower = arm64_lower,
    .emit = arm64_emit,
    .stubs_size = ARM64_STUBS_SIZE,
    .write_stubs = arm64_write_stubs,
    .frame_rules = &arm64_frame_rules,
    .trap_byte = 0, /* a word of zeroes is permanently undefined */
    .capstone_architecture = CS_ARCH_ARM64,
    .capstone_mode = CS_MODE_ARM,
};

const Target *arm64_target(void)
{
    return &target;
}
