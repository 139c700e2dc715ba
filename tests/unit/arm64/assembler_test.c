/* Every function of the assembler, with each of its operations, as Capstone reads it. */
#include "arm64/assembler.h"
#include "tests/unit/listing.h"

#include <inttypes.h>
#include <stdio.h>

static const Vwidth widths[] = {W32, W64};
static const char *const condition_names[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                              "vc", "hi", "ls", "ge", "lt", "gt", "le"};
static const char *const shift_names[] = {"lsl", "lsr", "asr"};

static void set_up(void)
{
    as = assembler_new(&arena, &arm64_relocator);
}

TestSuite(assembler, .init = set_up, .fini = listing_tear_down);

static void check(void)
{
    listing_check(CS_ARCH_ARM64, CS_MODE_ARM);
}

static const char *name(Register reg, Vwidth width)
{
    if (reg >= D0)
        return format("d%d", reg - D0);
    return reg == ZR ? (width == W64 ? "xzr" : "wzr") : format("%c%d", width == W64 ? 'x' : 'w', reg);
}

static const char *base_name(Register reg)
{
    return reg == SP ? "sp" : name(reg, W64);
}

static const char *number(int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return format(magnitude > 9 ? "#%s0x%" PRIx64 : "#%s%" PRIu64, value < 0 ? "-" : "", magnitude);
}

/* As `reg` goes from 0 to 30, each of these takes every number too, and no two are equal. */
static Register second(Register reg)
{
    return (reg + 7) % 31;
}

static Register third(Register reg)
{
    return (reg + 19) % 31;
}

static const char *three(Register reg, Register first_of_class, Vwidth width)
{
    return format("%s, %s, %s", name(first_of_class + reg, width), name(first_of_class + second(reg), width),
                  name(first_of_class + third(reg), width));
}

static const struct {
    Arm64Alu op;
    const char *name;
} alu_operations[] = {{ARM64_ADD, "add"}, {ARM64_SUB, "sub"}, {ARM64_ADDS, "adds"}, {ARM64_SUBS, "subs"},
                      {ARM64_AND, "and"}, {ARM64_ORR, "orr"}, {ARM64_EOR, "eor"},   {ARM64_ANDS, "ands"}};

enum { ARITHMETIC_OPERATIONS = 4, LOGICAL_OPERATIONS = 4 };

static void try_on_registers(Register reg, Vwidth width)
{
    static const struct {
        Arm64Binary op;
        const char *name;
    } binaries[] = {{ARM64_SDIV, "sdiv"},
                    {ARM64_LSLV, "lsl"},
                    {ARM64_LSRV, "lsr"},
                    {ARM64_ASRV, "asr"},
                    {ARM64_MUL, "mul"}};
    for (size_t i = 0; i < COUNT_OF(alu_operations); i++) {
        arm64_alu(as, alu_operations[i].op, width, reg, second(reg), third(reg));
        EXPECT("%s %s", alu_operations[i].name, three(reg, X0, width));
        unsigned count = width == W64 ? 2U * reg + 3 : reg + 1U;
        arm64_alu_shifted(as, alu_operations[i].op, width, reg, second(reg), third(reg), reg % 3, count);
        EXPECT("%s %s, %s #%u", alu_operations[i].name, three(reg, X0, width), shift_names[reg % 3], count);
    }
    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        arm64_binary(as, binaries[i].op, width, reg, second(reg), third(reg));
        EXPECT("%s %s", binaries[i].name, three(reg, X0, width));
    }
    for (int subtracts = 0; subtracts < 2; subtracts++) {
        arm64_multiply_add(as, subtracts, width, reg, second(reg), third(reg), 30 - reg);
        EXPECT("%s %s, %s", subtracts ? "msub" : "madd", three(reg, X0, width), name(30 - reg, width));
    }
}

Test(assembler, integer_operations_on_registers)
{
    for (Register reg = 0; reg < 31; reg++) {
        try_on_registers(reg, W32);
        try_on_registers(reg, W64);
        arm64_binary(as, ARM64_SMULH, W64, reg, second(reg), third(reg));
        EXPECT("smulh %s", three(reg, X0, W64));
        arm64_binary(as, ARM64_SMULL, W64, reg, second(reg), third(reg));
        EXPECT("smull x%d, w%d, w%d", reg, second(reg), third(reg));
        arm64_alu_extended(as, ARM64_SUBS, ZR, reg, second(reg), ARM64_SXTW);
        EXPECT("cmp x%d, w%d, sxtw", reg, second(reg));
        arm64_alu_extended(as, ARM64_SUBS, ZR, SP, reg, ARM64_UXTX);
        EXPECT("cmp sp, x%d", reg);
        arm64_alu_extended(as, ARM64_ADD, SP, SP, reg, ARM64_UXTX);
        EXPECT("add sp, sp, x%d", reg);
    }
    check();
}

Test(assembler, arithmetic_immediates)
{
    static const int64_t values[] = {1, 9, 0xABC, 0xFFF, 0x1000, 0xFFF000, -1, -0xFFF, -0x7000};
    for (size_t op = 0; op < ARITHMETIC_OPERATIONS; op++) {
        for (size_t i = 0; i < 2 * COUNT_OF(values); i++) {
            Vwidth width = widths[i % 2];
            int64_t value = values[i / 2];
            int64_t magnitude = value < 0 ? -value : value;
            arm64_alu_immediate(as, alu_operations[op].op, width, i, second(i), zero_extend(value, width));
            EXPECT("%s %s, %s, %s%s", alu_operations[op ^ (value < 0)].name, name(i, width),
                   name(second(i), width), number(magnitude > 0xFFF ? magnitude >> 12 : magnitude),
                   magnitude > 0xFFF ? ", lsl #12" : "");
        }
    }
    arm64_alu_immediate(as, ARM64_ADD, W64, FP, SP, 0);
    EXPECT("mov x29, sp");
    check();
    static const int64_t refused[] = {0x1001, 0x1000000, -0x1001, INT64_MIN, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        cr_assert_not(arm64_alu_takes(ARM64_ADD, W64, refused[i]));
}

static uint64_t repeated_run(unsigned size, unsigned ones, unsigned rotation)
{
    uint64_t value = 0;
    for (unsigned bit = 0; bit < 64; bit++)
        value |= (uint64_t)((bit + rotation) % size < ones) << bit;
    return value;
}

/* Counts the changes between neighbouring bits of the shortest part that repeats. */
static bool is_repeated_run(uint64_t value)
{
    unsigned size = 64;
    while (size > 1 && (value >> size / 2 | value << (64 - size / 2)) == value)
        size /= 2;
    return __builtin_popcountll(value ^ (value >> 1 | value << 63)) == 2 * 64 / (int)size;
}

static void try_logical(uint64_t value, Vwidth width, unsigned choice)
{
    size_t op = ARITHMETIC_OPERATIONS + choice % LOGICAL_OPERATIONS;
    arm64_alu_immediate(as, alu_operations[op].op, width, X1, X2, (int64_t)value);
    uint64_t bits = (uint64_t)zero_extend((int64_t)value, width);
    EXPECT(bits > 9 ? "%s %s, %s, #0x%" PRIx64 : "%s %s, %s, #%" PRIu64, alu_operations[op].name,
           name(X1, width), name(X2, width), bits);
}

Test(assembler, every_logical_immediate)
{
    unsigned count = 0;
    for (unsigned size = 2; size <= 64; size *= 2) {
        for (unsigned i = size; i < size * size; i++, count++) {
            uint64_t value = repeated_run(size, i / size, i % size);
            try_logical(value, W64, count);
            if (size < 64)
                try_logical(value, W32, count);
            uint64_t near_miss = value ^ UINT64_C(1) << count % 64;
            if (arm64_alu_takes(ARM64_AND, W64, (int64_t)near_miss) != is_repeated_run(near_miss))
                cr_assert_fail("%" PRIx64, near_miss);
        }
    }
    cr_assert_eq(count, 5334);
    cr_assert(!arm64_alu_takes(ARM64_AND, W64, 0) && !arm64_alu_takes(ARM64_AND, W32, UINT32_MAX));
    check();
}

/* Carries out one line of a listing of moves. */
static uint64_t after_move(uint64_t value, const char *line)
{
    const char *shift_text = memmem(line, strcspn(line, "\n"), "lsl #", strlen("lsl #"));
    unsigned long shift = shift_text ? strtoul(shift_text + strlen("lsl #"), NULL, 10) : 0;
    uint64_t bits = strtoull(strchr(line, '#') + 1, NULL, 0) << shift;
    if (strncmp(line, "movk", 4) == 0)
        bits |= value & ~(UINT64_C(0xFFFF) << shift);
    else if (strncmp(line, "movn", 4) == 0)
        bits = ~bits;
    else
        cr_assert(strncmp(line, "movz", 4) == 0 || strncmp(line, "orr", 3) == 0, "%.20s", line);
    return strchr(line, ' ')[1] == 'w' ? (uint32_t)bits : bits;
}

static uint64_t of_parts(unsigned choice)
{
    static const uint64_t parts[] = {0, 0xFFFF, 0x1234, 0x00FF};
    return parts[choice & 3] | parts[choice >> 2 & 3] << 16 | parts[choice >> 4 & 3] << 32 |
           parts[choice >> 6] << 48;
}

Test(assembler, integers_take_as_many_moves_as_promised)
{
    for (unsigned choice = 0; choice < 256; choice++)
        arm64_move_integer(as, X5, of_parts(choice));
    const char *line = listing_of(CS_ARCH_ARM64, CS_MODE_ARM, &(uint32_t){0});
    for (unsigned choice = 0; choice < 256; choice++) {
        uint64_t value = 0xDEAD;
        for (int i = 0; i < arm64_integer_cost(of_parts(choice)); i++, line = strchr(line, '\n') + 1)
            value = after_move(value, line);
        cr_assert_eq(value, of_parts(choice), "%" PRIx64 " for %" PRIx64, value, of_parts(choice));
    }
    cr_assert_str_empty(line);
}

Test(assembler, shifts_fields_and_extensions)
{
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Vwidth width = widths[i];
        for (unsigned count = 1; count < 8U * width; count++) {
            for (Arm64Shift shift = ARM64_LSL; shift <= ARM64_ASR; shift++) {
                arm64_shift(as, shift, width, X3, X19, count);
                EXPECT("%s %s, %s, %s", shift_names[shift], name(X3, width), name(X19, width), number(count));
            }
        }
        arm64_extract(as, width, X3, X19, 5, 12);
        EXPECT("ubfx %s, %s, #5, #0xc", name(X3, width), name(X19, width));
    }
    static const char *const extensions[] = {"uxtb w1, w2", "sxtb x1, w2", "uxth w1, w2", "sxth x1, w2",
                                             "mov w1, w2",  "sxtw x1, w2", "mov x1, x2",  "mov x1, x2"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        arm64_extend(as, i % 2, 1 << i / 2, X1, X2);
        EXPECT("%s", extensions[i]);
    }
    check();
}

Test(assembler, doubles)
{
    static const Arm64Binary binaries[] = {ARM64_FADD, ARM64_FSUB, ARM64_FMUL, ARM64_FDIV};
    static const Arm64Unary unaries[] = {ARM64_FABS, ARM64_FSQRT, ARM64_FRINTP, ARM64_FRINTM};
    static const char *const names[] = {"fadd", "fsub", "fmul", "fdiv", "fabs", "fsqrt", "frintp", "frintm"};
    for (Register reg = 0; reg < 31; reg++) {
        Register other = second(reg);
        for (size_t i = 0; i < COUNT_OF(binaries); i++) {
            arm64_binary(as, binaries[i], W64, D0 + reg, D0 + other, D0 + third(reg));
            EXPECT("%s %s", names[i], three(reg, D0, W64));
        }
        for (size_t i = 0; i < COUNT_OF(unaries); i++) {
            arm64_unary(as, unaries[i], D0 + reg, D0 + other);
            EXPECT("%s d%d, d%d", names[COUNT_OF(binaries) + i], reg, other);
        }
        arm64_unary(as, ARM64_SCVTF, D0 + reg, other);
        arm64_unary(as, ARM64_FCVTZS, reg, D0 + other);
        EXPECT("scvtf d%d, x%d\nfcvtzs x%d, d%d", reg, other, reg, other);
        arm64_move(as, D0 + reg, other);
        arm64_move(as, reg, D0 + other);
        arm64_move(as, D31, D0 + reg);
        EXPECT("fmov d%d, x%d\nfmov x%d, d%d\nfmov d31, d%d", reg, other, reg, other, reg);
        arm64_compare_doubles(as, D0 + reg, D0 + other);
        arm64_compare_doubles(as, D0 + reg, ZR);
        EXPECT("fcmp d%d, d%d\nfcmp d%d, #0.0", reg, other, reg);
    }
    check();
}

Test(assembler, every_double_immediate)
{
    unsigned count = 0;
    for (uint64_t top = 0; top <= UINT16_MAX; top++) {
        uint64_t bits = top << 48;
        if (arm64_double_immediate(bits) < 0)
            continue;
        double value;
        memcpy(&value, &bits, sizeof value);
        arm64_move_double(as, D8, bits);
        EXPECT("fmov d8, #%.8f", value);
        cr_assert_lt(arm64_double_immediate(bits | UINT64_C(1) << 47), 0);
        count++;
    }
    cr_assert_eq(count, 256);
    arm64_move_double(as, D8, 0);
    EXPECT("movi d8, #0000000000000000");
    check();
}

Test(assembler, conditional_operations)
{
    for (Arm64Condition condition = ARM64_EQ; condition <= ARM64_LE; condition++) {
        const char *text = condition_names[condition];
        Register reg = 2 * condition;
        arm64_select(as, condition, reg, second(reg), third(reg));
        arm64_select(as, condition, D0 + reg, D0 + second(reg), D0 + third(reg));
        EXPECT("csel %s, %s\nfcsel %s, %s", three(reg, X0, W64), text, three(reg, D0, W64), text);
        arm64_select_incremented(as, condition, reg, second(reg), third(reg));
        arm64_select_incremented(as, condition ^ 1, reg, ZR, ZR);
        EXPECT("csinc %s, %s\ncset x%d, %s", three(reg, X0, W64), text, reg, text);
        arm64_compare_negative_if(as, condition, reg, 31 - reg, condition);
        EXPECT("ccmn x%d, %s, %s, %s", reg, number(31 - reg), number(condition), text);
    }
    check();
}

static void try_access(Arm64Access access, Vwidth width, Register reg, Register base)
{
    const char *verb = access == ARM64_STORE ? "st" : "ld";
    const char *suffix = format("r%s %s", width == W8 ? "b" : width == W16 ? "h" : "", name(reg, width));
    const int32_t offsets[] = {(int32_t)width, 4095 * (int32_t)width, -256, -1, 255};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        arm64_access(as, access, width, reg, arm64_at(base, offsets[i]));
        EXPECT("%s%s%s, [%s, %s]", verb, offsets[i] < 0 || offsets[i] % width ? "u" : "", suffix,
               base_name(base), number(offsets[i]));
    }
    cr_assert(!arm64_is_offset(4096 * (int64_t)width, width) && !arm64_is_offset(-257, width));
    arm64_access(as, access, width, reg, (Arm64Address){base, X30, false, 0});
    EXPECT("%s%s, [%s, x30]", verb, suffix, base_name(base));
    if (width == W8)
        return;
    arm64_access(as, access, width, reg, (Arm64Address){base, X1, true, 0});
    EXPECT("%s%s, [%s, x1, lsl #%d]", verb, suffix, base_name(base), __builtin_ctz(width));
}

Test(assembler, loads_and_stores)
{
    for (Register reg = 0; reg < 32; reg++) {
        for (Arm64Access access = ARM64_STORE; access <= ARM64_LOAD; access++) {
            for (Vwidth width = W8; width <= W64; width *= 2)
                try_access(access, width, reg, 31 - reg);
            try_access(access, W64, D0 + reg, 31 - reg);
        }
    }
    check();
}

static void try_pair(Arm64Access access, Vwidth width, Register first, Register next)
{
    const char *start = format("%s %s, %s, [sp", access == ARM64_STORE ? "stp" : "ldp", name(first, width),
                               name(next, width));
    for (int32_t words = -64; words < 64; words += 127) {
        int32_t offset = words * (int32_t)width;
        for (Arm64Indexing indexing = ARM64_POST_INDEX; indexing <= ARM64_PRE_INDEX; indexing++)
            arm64_access_pair(as, access, width, first, next, arm64_at(SP, offset), indexing);
        EXPECT("%s], %s\n%s, %s]\n%s, %s]!", start, number(offset), start, number(offset), start,
               number(offset));
    }
}

Test(assembler, pairs)
{
    for (Register reg = 0; reg < 31; reg++) {
        for (Arm64Access access = ARM64_STORE; access <= ARM64_LOAD; access++) {
            try_pair(access, W32, reg, second(reg));
            try_pair(access, W64, reg, second(reg));
            try_pair(access, W64, D0 + reg, D0 + second(reg));
        }
    }
    check();
}

Test(assembler, branches)
{
    Label top = assembler_label_here(as);
    for (Arm64Condition condition = ARM64_EQ; condition <= ARM64_LE; condition++) {
        arm64_jump_if(as, arm64_if_not(arm64_if(condition ^ 1)), top);
        EXPECT("b.%s #0x%x", condition_names[condition], HOT_ADDRESS);
    }
    for (unsigned bit = 0; bit < 64; bit++) {
        Register reg = bit % 31;
        Vwidth width = widths[bit / 32];
        arm64_jump_if(as, arm64_if_zero(width, reg), top);
        arm64_jump_if(as, arm64_if_not(arm64_if_zero(width, reg)), top);
        EXPECT("cbz %s, #0x%x\ncbnz %s, #0x%x", name(reg, width), HOT_ADDRESS, name(reg, width), HOT_ADDRESS);
        arm64_jump_if(as, arm64_if_bit_clear(reg, bit), top);
        arm64_jump_if(as, arm64_if_not(arm64_if_bit_clear(reg, bit)), top);
        const char *operands = format("%s, %s, #0x%x", name(reg, width), number(bit), HOT_ADDRESS);
        EXPECT("tbz %s\ntbnz %s", operands, operands);
    }
    arm64_jump(as, top);
    arm64_call_label(as, top);
    EXPECT("b #0x%x\nbl #0x%x", HOT_ADDRESS, HOT_ADDRESS);
    arm64_call_address(as, 0x40);
    arm64_jump_to_register(as, X16);
    arm64_call_register(as, X9);
    arm64_return(as, LR);
    arm64_return(as, X16);
    arm64_trap(as);
    EXPECT("bl #0x40\nbr x16\nblr x9\nret\nret x16\nbrk #0");
    check();
}

static void fill(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        arm64_trap(as);
        text_append(&expected, SPAN("brk #0\n"));
    }
}

/* A branch over the most that it can reach, and one over an instruction more. */
static void try_reach(Arm64Test test, const char *text, const char *opposite, uint32_t reach)
{
    Label near = assembler_new_label(as);
    Label far = assembler_new_label(as);
    uint32_t end = HOT_ADDRESS + 2 * INSTRUCTION_SIZE + reach - INSTRUCTION_SIZE;
    arm64_jump_if(as, test, far);
    EXPECT("%s#0x%x\nb #0x%x", opposite, HOT_ADDRESS + 2 * INSTRUCTION_SIZE, end);
    arm64_jump_if(as, test, near);
    EXPECT("%s#0x%x", text, end);
    fill(reach / INSTRUCTION_SIZE - 2);
    assembler_bind(as, near);
    assembler_bind(as, far);
    check();
}

Test(assembler, a_branch_on_a_bit_grows_past_32_kb)
{
    try_reach(arm64_if_bit_clear(X1, 2), "tbz w1, #2, ", "tbnz w1, #2, ", 32 << 10);
}

Test(assembler, a_conditional_branch_grows_past_1_mb)
{
    try_reach(arm64_if(ARM64_LT), "b.lt ", "b.ge ", 1 << 20);
}

Test(assembler, addresses_padding_and_the_other_area)
{
    assembler_switch_section(as, SECTION_DATA);
    for (int i = 0; i < 0x1FF + 0x200; i++)
        assembler_data_word(as, 0);
    Label data = assembler_label_here(as);
    assembler_switch_section(as, SECTION_HOT);
    arm64_move_nearby(as, X16, 8);
    EXPECT("adr x16, #0x%x", HOT_ADDRESS + 8);
    assembler_align(as, 16);
    EXPECT("nop\nnop\nnop");
    arm64_jump_if(as, arm64_if_zero(W64, X1), data);
    EXPECT("cbnz x1, #0x%x\nb #0x%x", HOT_ADDRESS + 24, COLD_ADDRESS + 0x1FF8);
    arm64_move_label(as, X2, data);
    EXPECT("adrp x2, #0x%x\nadd x2, x2, #0xff8", COLD_ADDRESS + 0x1000);
    arm64_load_double_at(as, D8, data);
    EXPECT("adrp x17, #0x%x\nldr d8, [x17, #0xff8]", COLD_ADDRESS + 0x1000);
    arm64_move_address(as, X3, 0xFEDC7123);
    arm64_move_address(as, X4, 0x3000);
    EXPECT("adrp x3, #0xfedc7000\nadd x3, x3, #0x123\nadrp x4, #0x3000");
    check();
}
