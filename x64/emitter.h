/* The parts of the x86-64 target, as they see each other. */
#pragma once

#include "vasm/emit/emitter.h"
#include "x64/assembler.h"

typedef struct X64Target {
    Target target;
    bool has_bmi2;
} X64Target;

static inline bool x64_has_bmi2(const Machine *machine)
{
    return ((const X64Target *)machine->target)->has_bmi2;
}

/* Whether a 32-bit offset reaches the address from anywhere in the code. */
static inline bool x64_can_reach(const Machine *machine, int64_t address)
{
    return fits_int32((int64_t)((uint64_t)address - (uintptr_t)machine->code_start)) &&
           fits_int32((int64_t)((uint64_t)address - (uintptr_t)machine->code_end));
}

/* A condition as the flags hold it. Equality of doubles needs the parity flag too, which marks a NaN. */
typedef struct Flags {
    X64Condition condition;
    bool checks_parity; /* X64_E then means "and not P", and X64_NE "or P" */
} Flags;

static inline Flags flags_not(Flags flags)
{
    return (Flags){flags.condition ^ 1, flags.checks_parity};
}

/* An Emitter's `own`: data that is made at the first need. */
typedef struct Masks {
    Label magnitude;
} Masks;

/* lower.c */
void x64_lower(Vunit *unit, const Machine *machine);
Demands x64_demands(const Vinst *inst);

/* operands.c */
Operand x64_location(Emitter *emitter, Location location);
Operand x64_address(const Emitter *emitter, const Step *step);
Operand x64_input(Emitter *emitter, const Step *step, Vinput input);
/* The same, but a constant is read from memory, as operations on doubles need. */
Operand x64_double_input(Emitter *emitter, const Step *step, Vinput input);
/* These give the operand itself if it is of a kind that they allow, or else SCRATCH with its value. */
Operand x64_as_register_or_memory(Emitter *emitter, Operand operand);
Operand x64_as_register_or_immediate(Emitter *emitter, Vwidth width, Operand operand);
Operand x64_mask(Emitter *emitter, Label *label, uint64_t bits);
/* Like x64_move, but may change the flags, and copies only as much as the width needs. */
void x64_load(Emitter *emitter, Vwidth width, Register to, Operand from);

/* arithmetic.c */
void x64_emit_binary(Emitter *emitter, const Step *step);
void x64_emit_checked(Emitter *emitter, const Step *step);
void x64_emit_shift(Emitter *emitter, const Step *step);
void x64_emit_division(Emitter *emitter, const Step *step);
void x64_emit_multiply_high(Emitter *emitter, const Step *step);
void x64_emit_unary(Emitter *emitter, const Step *step);
void x64_emit_double_binary(Emitter *emitter, const Step *step);
void x64_emit_double_unary(Emitter *emitter, const Step *step);
/* reg = reg op operand, for an addition, subtraction, multiplication or bitwise operation. */
void x64_apply(Emitter *emitter, Vop op, Vwidth width, Register reg, Operand operand);

/* conditions.c */
Flags x64_compare_integers(Emitter *emitter, Vcc cc, Vwidth width, Operand a, Operand b);
Flags x64_emit_condition(Emitter *emitter, const Step *step);
void x64_jump_if(Emitter *emitter, Flags flags, Label label);
void x64_emit_set(Emitter *emitter, const Step *step);
void x64_emit_select(Emitter *emitter, const Step *step);

/* calls.c */
void x64_emit_call(Emitter *emitter, const Step *step);
void x64_emit_preserving_call(Emitter *emitter, const Step *step);
void x64_emit_exit(Emitter *emitter, const Step *step);

/* emit.c */
void x64_emit(Assembly *assembly);

/* frame_rules.c */
extern const FrameRules x64_frame_rules;

/* stubs.c */
enum { X64_STUBS_SIZE = 4096 };
Stubs x64_write_stubs(CodeSpace space, ExitHandler *handler);
