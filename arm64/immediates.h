/* Which numbers fit into which instructions. */
#pragma once

#include "vasm/unit.h"

/* Twelve bits, perhaps shifted by twelve, of either sign: addition and subtraction stand in for each other.
 */
bool arm64_is_arithmetic_immediate(int64_t value);
/* The fields N, immr and imms in their places, or -1 if the value is not a repeated, rotated run of ones. */
int32_t arm64_logical_immediate(uint64_t value, Vwidth width);
/* The eight bits that fmov expands to this double, or -1. */
int arm64_double_immediate(uint64_t bits);

static inline bool arm64_is_scaled_offset(int64_t offset, Vwidth width)
{
    return offset >= 0 && offset % width == 0 && offset / width < 4096;
}

/* Whether a load or a store of this width can add the offset itself. */
static inline bool arm64_is_offset(int64_t offset, Vwidth width)
{
    return arm64_is_scaled_offset(offset, width) || (offset >= -256 && offset < 256);
}

/* The part of an offset that an access adds itself, so that its neighbours can share the rest. */
static inline int32_t arm64_low_offset(int64_t offset, Vwidth width)
{
    return arm64_is_offset(offset & 0xFFF, width) ? (int32_t)(offset & 0xFFF) : 0;
}

static inline bool arm64_is_pair_offset(int64_t offset, Vwidth width)
{
    return offset % width == 0 && offset / width >= -64 && offset / width < 64;
}

/* How many instructions arm64_move_integer takes. */
int arm64_integer_cost(uint64_t value);
/* How many of the value's 16-bit parts, within the width, are not `filler`. */
int arm64_parts_other_than(uint16_t filler, uint64_t value, Vwidth width);
