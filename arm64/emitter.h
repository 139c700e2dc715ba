/*
 * The parts of the arm64 target, as they see each other.
 *
 * Lowering leaves each operand in a register or as an immediate that fits. What only the frame's layout
 * decides, and what moves and calls take, goes through the scratch registers: x16 for values, and x17
 * for addresses and second operands.
 */
#pragma once

#include "arm64/assembler.h"
#include "vasm/emit/emitter.h"
#include "vasm/lowering.h"

enum { WORD = 8, BRANCH_RANGE = 128 << 20 };

/* Whether all code is less than `range` bytes from the address. */
static inline bool arm64_is_within(const Machine *machine, int64_t address, uint64_t range)
{
    return (uint64_t)address - (uintptr_t)machine->code_start + range < 2 * range &&
           (uint64_t)address - (uintptr_t)machine->code_end + range < 2 * range;
}

/* A load or a store that the next one may join. */
typedef struct LastAccess {
    const Section *section;
    uint32_t end;
    uint32_t mark_count;
    Arm64Access access;
    Vwidth width;
    Register reg;
    Arm64Address address;
} LastAccess;

/* An Emitter's `own`. */
typedef struct Arm64State {
    Label *veneers; /* by order: a jump at the end of the hot code, on to this cold block */
    LastAccess last_access;
    int32_t pushed; /* bytes on the stack below the frame */
} Arm64State;

/* combine.c */
void arm64_combine(Vunit *unit);

/* constants.c */
typedef struct Constants Constants;
Constants *arm64_constants_new(Vunit *unit);
/* Replaces a constant or a frame address with a variable. The lowering's `own` is the Constants. */
void arm64_want_register(Lowering *lowering, Vreg *value);

/* lower.c */
void arm64_lower(Vunit *unit, const Machine *machine);

/* operands.c */
bool arm64_is_constant(const Emitter *emitter, Location location, int64_t *bits);
void arm64_load_location(Emitter *emitter, Register to, Location from);
/* These give the location's own register, or else `scratch` with its value. The second may give ZR. */
Register arm64_in_register(Emitter *emitter, Location location, Register scratch);
Register arm64_in_register_or_zero(Emitter *emitter, Location location, Register scratch);
/* to = from + value, where `from` may be SP. May use ADDRESS_SCRATCH, which `from` then must not be. */
void arm64_add_constant(Assembler *as, Register to, Register from, int64_t value);
/* These may use ADDRESS_SCRATCH. */
Arm64Address arm64_frame_address(Emitter *emitter, int64_t offset, Vwidth width);
Arm64Address arm64_address(Emitter *emitter, const Step *step, Vwidth width);
void arm64_emit_address_of(Emitter *emitter, const Step *step);
/* Makes one instruction of this access and the last, if they are neighbours. */
void arm64_emit_access(Emitter *emitter, Arm64Access access, Vwidth width, Register reg,
                       Arm64Address address);

/* arithmetic.c */
Arm64Alu arm64_alu_for(Vop op);
/* to = a op b, where `b` may be an immediate. May use ADDRESS_SCRATCH. */
void arm64_apply(Emitter *emitter, Arm64Alu op, Vwidth width, Register to, Register a, Location b);
/* Leaves the product in `to`, and gives the condition that it overflowed. Uses ADDRESS_SCRATCH. */
Arm64Condition arm64_multiply_checking(Assembler *as, Vwidth width, Register to, Register a, Register b);
void arm64_emit_integer(Emitter *emitter, const Step *step);
void arm64_emit_checked(Emitter *emitter, const Step *step);
void arm64_emit_double(Emitter *emitter, const Step *step);

/* conditions.c */
/* Whether a comparison can hold this second operand itself. */
bool arm64_compares_with(Vcc cc, Vwidth width, int64_t value);
/* Compares at any width. May use ADDRESS_SCRATCH and the link register. */
Arm64Test arm64_test_constant(Assembler *as, Vcc cc, Vwidth width, Register a, int64_t value);
Arm64Test arm64_emit_test(Emitter *emitter, const Step *step);
void arm64_emit_set(Emitter *emitter, const Step *step);
void arm64_emit_select(Emitter *emitter, const Step *step);

/* calls.c */
void arm64_link_frame(Assembler *as);
/* Without `has_moved`, the stack pointer is still the frame pointer. */
void arm64_unlink_frame(Assembler *as, bool has_moved);
void arm64_emit_call(Emitter *emitter, const Step *step);
void arm64_emit_preserving_call(Emitter *emitter, const Step *step);
void arm64_emit_exit(Emitter *emitter, const Step *step);

/* emit.c */
void arm64_emit(Assembly *assembly);

/* frame_rules.c */
extern const FrameRules arm64_frame_rules;

/* stubs.c */
enum { ARM64_STUBS_SIZE = 4096 };
Stubs arm64_write_stubs(CodeSpace space, ExitHandler *handler);

static inline Vwidth at_least_32_bits(Vwidth width)
{
    return width == W64 ? W64 : W32;
}
