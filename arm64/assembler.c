#include "arm64/assembler.h"

#define SIXTY_FOUR 0x80000000U

enum { PAGE_MASK = 0xFFF, NEGATES_ADDITION = 1 << 30, IS_ARITHMETIC = 1 << 24, OPERATION_BITS = 3 << 29 };

static inline void put(Assembler *as, uint32_t word)
{
    assembler_append(as, &word, sizeof word);
}

static void put_marked(Assembler *as, uint32_t word, MarkKind kind, Arm64Field field, int64_t target)
{
    assembler_mark(as, kind, field, target);
    put(as, word);
}

static inline uint32_t size_bit(Vwidth width)
{
    return width == W64 ? SIXTY_FOUR : 0;
}

static inline bool is_double(Register reg)
{
    return register_class(reg) == VCLASS_DOUBLE;
}

/* The register fields, by the names that the architecture gives them. */
static inline uint32_t rd(Register reg)
{
    return reg & 31U;
}

static inline uint32_t rn(Register reg)
{
    return (reg & 31U) << 5;
}

static inline uint32_t ra(Register reg)
{
    return (reg & 31U) << 10;
}

static inline uint32_t rm(Register reg)
{
    return (reg & 31U) << 16;
}

void arm64_move(Assembler *as, Register to, Register from)
{
    if (to == from)
        return;
    if (is_double(to))
        put(as, (is_double(from) ? 0x1E604000 : 0x9E670000) | rn(from) | rd(to));
    else if (is_double(from))
        put(as, 0x9E660000 | rn(from) | rd(to));
    else
        arm64_alu(as, ARM64_ORR, W64, to, ZR, from);
}

/* The first instruction fills the parts that it does not set with zeroes or with ones, whichever are more. */
void arm64_move_integer(Assembler *as, Register to, uint64_t value)
{
    enum { MOVN = 0x12800000, MOVZ = 0x52800000, MOVK = 0x72800000 };
    Vwidth width = value >> 32 ? W64 : W32;
    int over_zeroes = arm64_parts_other_than(0, value, width);
    int over_ones = arm64_parts_other_than(UINT16_MAX, value, width);
    if (MIN(over_zeroes, over_ones) > 1 && arm64_logical_immediate(value, width) >= 0) {
        arm64_alu_immediate(as, ARM64_ORR, width, to, ZR, (int64_t)value);
        return;
    }
    uint16_t filler = over_ones < over_zeroes ? UINT16_MAX : 0;
    uint32_t op = filler ? MOVN : MOVZ;
    for (unsigned part = 0; part < width / 2U; part++) {
        uint16_t bits = (uint16_t)(value >> 16 * part);
        if (bits == filler && (part || MIN(over_zeroes, over_ones)))
            continue;
        put(as, op | size_bit(width) | part << 21 | (uint32_t)(op == MOVN ? (uint16_t)~bits : bits) << 5 |
                    rd(to));
        op = MOVK;
    }
}

void arm64_move_double(Assembler *as, Register to, uint64_t bits)
{
    assert(bits == 0 || arm64_double_immediate(bits) >= 0);
    put(as, (bits ? 0x1E601000 | (uint32_t)arm64_double_immediate(bits) << 13 : 0x2F00E400) | rd(to));
}

static void move_page(Assembler *as, Register to, MarkKind kind, int64_t target)
{
    put_marked(as, 0x90000000 | rd(to), kind, FIELD_PAGE, target);
}

void arm64_move_address(Assembler *as, Register to, intptr_t address)
{
    move_page(as, to, MARK_ADDRESS_OFFSET, address);
    if (address & PAGE_MASK)
        arm64_alu_immediate(as, ARM64_ADD, W64, to, to, address & PAGE_MASK);
}

void arm64_move_label(Assembler *as, Register to, Label label)
{
    move_page(as, to, MARK_LABEL_OFFSET, label.id);
    assembler_mark(as, MARK_LABEL_OFFSET, FIELD_BYTE_IN_PAGE, label.id);
    arm64_alu_immediate(as, ARM64_ADD, W64, to, to, 0);
}

void arm64_move_nearby(Assembler *as, Register to, int32_t distance)
{
    put(as, 0x10000000 | ((uint32_t)distance >> 2 & 0x7FFFF) << 5 | rd(to));
}

void arm64_alu_shifted(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, Register b,
                       Arm64Shift shift, unsigned count)
{
    assert(count < 8U * width);
    put(as, op | size_bit(width) | shift << 22 | rm(b) | count << 10 | rn(a) | rd(to));
}

void arm64_alu(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, Register b)
{
    arm64_alu_shifted(as, op, width, to, a, b, ARM64_LSL, 0);
}

void arm64_alu_extended(Assembler *as, Arm64Alu op, Register to, Register a, Register b,
                        Arm64Extension extension)
{
    put(as, op | SIXTY_FOUR | 1 << 21 | rm(b) | extension << 13 | rn(a) | rd(to));
}

bool arm64_alu_takes(Arm64Alu op, Vwidth width, int64_t value)
{
    return op & IS_ARITHMETIC ? arm64_is_arithmetic_immediate(sign_extend(value, width))
                              : arm64_logical_immediate((uint64_t)value, width) >= 0;
}

/* Adding -n and subtracting n leave the same flags, since n is neither zero nor the smallest integer. */
void arm64_alu_immediate(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, int64_t value)
{
    assert(arm64_alu_takes(op, width, value));
    uint32_t word = (op & OPERATION_BITS) | size_bit(width) | rn(a) | rd(to);
    if (!(op & IS_ARITHMETIC)) {
        put(as, word | 0x12000000 | (uint32_t)arm64_logical_immediate((uint64_t)value, width));
        return;
    }
    value = sign_extend(value, width);
    if (value < 0) {
        value = -value;
        word ^= NEGATES_ADDITION;
    }
    put(as, word | 0x11000000 | (uint32_t)(value > 0xFFF ? 1 << 22 | value >> 2 : value << 10));
}

void arm64_binary(Assembler *as, Arm64Binary op, Vwidth width, Register to, Register a, Register b)
{
    put(as, op | (is_double(to) ? 0 : size_bit(width)) | rm(b) | rn(a) | rd(to));
}

void arm64_unary(Assembler *as, Arm64Unary op, Register to, Register from)
{
    put(as, op | (is_double(to) && is_double(from) ? 0 : SIXTY_FOUR) | rn(from) | rd(to));
}

void arm64_multiply_add(Assembler *as, bool subtracts, Vwidth width, Register to, Register a, Register b,
                        Register c)
{
    put(as, 0x1B000000 | size_bit(width) | rm(b) | (uint32_t)subtracts << 15 | ra(c) | rn(a) | rd(to));
}

static void move_bit_field(Assembler *as, bool is_signed, Vwidth width, Register to, Register from,
                           unsigned immr, unsigned imms)
{
    put(as, (is_signed ? 0x13000000 : 0x53000000) | (width == W64 ? SIXTY_FOUR | 1 << 22 : 0) | immr << 16 |
                imms << 10 | rn(from) | rd(to));
}

void arm64_shift(Assembler *as, Arm64Shift shift, Vwidth width, Register to, Register from, unsigned count)
{
    unsigned last = 8 * width - 1;
    if (shift == ARM64_LSL)
        move_bit_field(as, false, width, to, from, -count & last, last - count);
    else
        move_bit_field(as, shift == ARM64_ASR, width, to, from, count, last);
}

void arm64_extract(Assembler *as, Vwidth width, Register to, Register from, unsigned lowest, unsigned count)
{
    move_bit_field(as, false, width, to, from, lowest, lowest + count - 1);
}

void arm64_extend(Assembler *as, bool is_signed, Vwidth from_width, Register to, Register from)
{
    if (from_width == W64)
        arm64_move(as, to, from);
    else if (from_width == W32 && !is_signed)
        arm64_alu(as, ARM64_ORR, W32, to, ZR, from);
    else
        move_bit_field(as, is_signed, is_signed ? W64 : W32, to, from, 0, 8 * from_width - 1);
}

void arm64_select(Assembler *as, Arm64Condition condition, Register to, Register if_true, Register if_false)
{
    put(as,
        (is_double(to) ? 0x1E600C00 : 0x9A800000) | rm(if_false) | condition << 12 | rn(if_true) | rd(to));
}

void arm64_select_incremented(Assembler *as, Arm64Condition condition, Register to, Register if_true,
                              Register if_false)
{
    put(as, 0x9A800400 | rm(if_false) | condition << 12 | rn(if_true) | rd(to));
}

void arm64_compare_negative_if(Assembler *as, Arm64Condition condition, Register a, unsigned value,
                               unsigned nzcv)
{
    put(as, 0xBA400800 | value << 16 | condition << 12 | rn(a) | nzcv);
}

void arm64_compare_doubles(Assembler *as, Register a, Register b)
{
    put(as, 0x1E602000 | (b == ZR ? 8 : rm(b)) | rn(a));
}

void arm64_access(Assembler *as, Arm64Access access, Vwidth width, Register reg, Arm64Address address)
{
    uint32_t word = 0x38000000 | (uint32_t)__builtin_ctz(width) << 30 | (uint32_t)is_double(reg) << 26 |
                    access << 22 | rn(address.base) | rd(reg);
    assert(address.index == NO_REGISTER ? arm64_is_offset(address.offset, width) : !address.offset);
    if (address.index != NO_REGISTER)
        put(as, word | 0x00206800 | rm(address.index) | (uint32_t)address.is_scaled << 12);
    else if (arm64_is_scaled_offset(address.offset, width))
        put(as, word | 1 << 24 | (uint32_t)address.offset / width << 10);
    else
        put(as, word | ((uint32_t)address.offset & 0x1FF) << 12);
}

void arm64_access_pair(Assembler *as, Arm64Access access, Vwidth width, Register first, Register second,
                       Arm64Address address, Arm64Indexing indexing)
{
    assert(arm64_is_pair_offset(address.offset, width));
    uint32_t kind = is_double(first) ? 0x44000000 : size_bit(width);
    put(as, 0x28000000 | kind | indexing << 23 | access << 22 |
                ((uint32_t)(address.offset / (int32_t)width) & 0x7F) << 15 | ra(second) | rn(address.base) |
                rd(first));
}

void arm64_load_double_at(Assembler *as, Register to, Label label)
{
    move_page(as, ADDRESS_SCRATCH, MARK_LABEL_OFFSET, label.id);
    assembler_mark(as, MARK_LABEL_OFFSET, FIELD_WORD_IN_PAGE, label.id);
    arm64_access(as, ARM64_LOAD, W64, to, arm64_at(ADDRESS_SCRATCH, 0));
}

Arm64Test arm64_if(Arm64Condition condition)
{
    return (Arm64Test){ARM64_B_CONDITION | condition};
}

Arm64Test arm64_if_zero(Vwidth width, Register reg)
{
    return (Arm64Test){ARM64_CBZ | size_bit(width) | rd(reg)};
}

Arm64Test arm64_if_bit_clear(Register reg, unsigned bit)
{
    return (Arm64Test){ARM64_TBZ | (bit >> 5) << 31 | (bit & 31) << 19 | rd(reg)};
}

Arm64Test arm64_if_not(Arm64Test test)
{
    return (Arm64Test){test.bits ^ (test.bits >> 24 == ARM64_B_CONDITION >> 24 ? 1 : 1 << 24)};
}

void arm64_jump(Assembler *as, Label label)
{
    put_marked(as, ARM64_B, MARK_LABEL_OFFSET, FIELD_JUMP, label.id);
}

void arm64_jump_if(Assembler *as, Arm64Test test, Label label)
{
    bool tests_bit = (test.bits & 0x7E000000) == ARM64_TBZ;
    put_marked(as, test.bits, MARK_JUMP, tests_bit ? FIELD_BIT_BRANCH : FIELD_BRANCH, label.id);
}

void arm64_call_label(Assembler *as, Label label)
{
    put_marked(as, ARM64_B | 1U << 31, MARK_LABEL_OFFSET, FIELD_JUMP, label.id);
}

void arm64_call_address(Assembler *as, intptr_t address)
{
    put_marked(as, ARM64_B | 1U << 31, MARK_ADDRESS_OFFSET, FIELD_JUMP, address);
}

void arm64_call_register(Assembler *as, Register callee)
{
    put(as, 0xD63F0000 | rn(callee));
}

void arm64_jump_to_register(Assembler *as, Register target)
{
    put(as, 0xD61F0000 | rn(target));
}

void arm64_return(Assembler *as, Register address)
{
    put(as, 0xD65F0000 | rn(address));
}

void arm64_trap(Assembler *as)
{
    put(as, 0xD4200000);
}
