/* What a machine provides to the back end. Nothing else in vasm/ or above it knows the machine. */
#pragma once

#include "base/text.h"
#include "vasm/stack_map.h"
#include "vasm/vasm.h"

typedef struct Assembly Assembly;
typedef struct Target Target;
typedef struct Vinst Vinst;

typedef uint64_t RegisterSet;

static inline RegisterSet register_bit(Register reg)
{
    return (RegisterSet)1 << reg;
}

static inline RegisterSet registers_of_class(Vclass class)
{
    return class == VCLASS_DOUBLE ? ~(RegisterSet)UINT32_MAX : UINT32_MAX;
}

static inline Vclass register_class(Register reg)
{
    return reg >= FIRST_DOUBLE_REGISTER ? VCLASS_DOUBLE : VCLASS_GENERAL;
}

static inline Register lowest_register(RegisterSet set)
{
    return set ? (Register)__builtin_ctzll(set) : NO_REGISTER;
}

/* Goes through the set as it is at the start. */
#define register_each(reg, set) \
    for (RegisterSet reg##_rest = (set), reg; /* NOLINT(bugprone-macro-parentheses): a name */ \
         reg##_rest && ((reg) = __builtin_ctzll(reg##_rest), true); reg##_rest &= reg##_rest - 1)

/* Runs compiled code from C, with four arguments and the pinned context. */
typedef WordPair EnterFunction(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, void *pinned,
                               const void *code);

/* Memory for code: written through one address, run at another. */
typedef struct CodeSpace {
    const uint8_t *start;
    uint8_t *writable;
    size_t size;
} CodeSpace;

/* The code that all units share. */
typedef struct Stubs {
    EnterFunction *enter;
    const uint8_t *enter_end;
    const uint8_t *exit;
    /* By whether doubles are in registers, and by argument count. */
    const uint8_t *preserving_call[2][VASM_MAX_PRESERVING_ARGUMENTS + 1];
    const uint8_t *end;
} Stubs;

/* The setting that units are compiled for. */
typedef struct Machine {
    const Target *target;
    Stubs stubs;
    /* All code lies in this range, which decides what a direct reference can reach. */
    const uint8_t *code_start;
    const uint8_t *code_end;
} Machine;

/* DWARF call frame information. */
typedef struct FrameRules {
    uint8_t code_alignment;
    int8_t data_alignment;
    uint8_t return_address_column;
    Span enter; /* instructions for the enter trampoline */
    Span frame; /* instructions for any other code */
    /*
     * Set if `frame` does not hold while a frame is linked or unlinked: writes the instructions for one piece
     * of code, and gives their size. They make three changes for a prologue, and two for an epilogue.
     */
    size_t (*describe)(Span code, uint8_t *out);
    uint8_t longest_change;
} FrameRules;

/* What an instruction asks of the register allocator. */
typedef struct Demands {
    RegisterSet clobbers; /* no value survives in these; inputs and the result may use them */
    Register input_hint;  /* best for the first input, or NO_REGISTER */
    Register result_hint; /* best for the result, or NO_REGISTER */
} Demands;

struct Target {
    const char *name;
    const char *const *register_names; /* by Register */
    RegisterSet allocatable;           /* handed out from the lowest up */
    RegisterSet callee_saved;          /* the allocatable ones that C preserves */
    Register pinned;
    Register scratch[VCLASS_COUNT]; /* not allocatable: free for use within one instruction or move */
    Register arguments[VCLASS_COUNT][8];
    uint8_t argument_count[VCLASS_COUNT];
    Register word_results[2];
    Register double_result;
    Register callee; /* carries the address of an indirect call: C clobbers it, and it is no argument */
    bool has_memory_operands;        /* arithmetic and comparisons can read memory themselves */
    size_t largest_code_range;       /* within which one jump reaches everything */
    bool needs_core_synchronization; /* a core may run stale instructions until it is told of new ones */

    /*
     * Rewrites the unit so that each instruction has operands that the machine can encode.
     * The unit has its dominators and loops, and its edges stay as they are.
     */
    void (*lower)(Vunit *unit, const Machine *machine);
    /* Asked only of instructions that `lower` marked as having demands. */
    Demands (*demands)(const Vinst *inst);
    /* Encodes the allocated and ordered blocks; see vasm/emit/emitter.h. */
    void (*emit)(Assembly *assembly);

    size_t stubs_size; /* enough room for write_stubs */
    /* The enter trampoline comes first. */
    Stubs (*write_stubs)(CodeSpace space, ExitHandler *handler);
    const FrameRules *frame_rules;
    uint8_t trap_byte; /* fills freed code */
    int capstone_architecture;
    int capstone_mode;
};
