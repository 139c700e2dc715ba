#include "arm64/immediates.h"

bool arm64_is_arithmetic_immediate(int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return (magnitude & ~UINT64_C(0xFFF)) == 0 || (magnitude & ~UINT64_C(0xFFF000)) == 0;
}

static uint64_t rotate_right(uint64_t value, unsigned count)
{
    return value >> (count & 63) | value << (-count & 63);
}

/*
 * Rotated so that a run of ones starts at bit 0, the value ends in zeroes. That run and those zeroes
 * make up one element, and the value is encodable if it repeats with the element's size.
 */
int32_t arm64_logical_immediate(uint64_t value, Vwidth width)
{
    if (width == W32)
        value = (uint32_t)value * UINT64_C(0x100000001);
    if (value == 0 || value == UINT64_MAX)
        return -1;
    unsigned rotation = (unsigned)__builtin_ctzll(value & ~rotate_right(value, 63));
    uint64_t aligned = rotate_right(value, rotation);
    unsigned ones = (unsigned)__builtin_ctzll(~aligned);
    unsigned size = ones + (unsigned)__builtin_clzll(aligned);
    if (rotate_right(value, size) != value)
        return -1;
    unsigned immr = -rotation & (size - 1);
    unsigned imms = (-(2 * size) | (ones - 1)) & 0x3F;
    return (int32_t)((size >> 6) << 22 | immr << 16 | imms << 10);
}

/* A sign, an exponent from -3 to 4, and four bits of fraction. */
int arm64_double_immediate(uint64_t bits)
{
    unsigned exponent_top = bits >> 54 & 0x1FF;
    if (bits << 16 || (exponent_top != 0x100 && exponent_top != 0x0FF))
        return -1;
    return (int)((bits >> 63) << 7 | (bits >> 48 & 0x7F));
}

int arm64_parts_other_than(uint16_t filler, uint64_t value, Vwidth width)
{
    int count = 0;
    for (unsigned shift = 0; shift < 8 * width; shift += 16)
        count += (uint16_t)(value >> shift) != filler;
    return count;
}

int arm64_integer_cost(uint64_t value)
{
    Vwidth width = value >> 32 ? W64 : W32;
    int parts =
        MIN(arm64_parts_other_than(0, value, width), arm64_parts_other_than(UINT16_MAX, value, width));
    return parts <= 1 || arm64_logical_immediate(value, width) >= 0 ? 1 : parts;
}
