/* Encodes instructions, and compares Capstone's reading of them with what was asked for. */
#include "tests/unit/listing.h"
#include "x64/assembler.h"

static const Vwidth widths[] = {W8, W16, W32, W64};
static const char *const width_names[] = {[W8] = "byte", [W16] = "word", [W32] = "dword", [W64] = "qword"};

static void set_up(void)
{
    as = assembler_new(&arena, &x64_relocator);
}

TestSuite(assembler, .init = set_up, .fini = listing_tear_down);

static uint32_t check_listing(void)
{
    return listing_check(CS_ARCH_X86, CS_MODE_64);
}

static const char *name(Register reg, Vwidth width)
{
    static const char *const stems[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    if (reg >= XMM0)
        return format("xmm%d", reg - XMM0);
    if (reg >= R8)
        return format("r%d%s", reg, width == W8 ? "b" : width == W16 ? "w" : width == W32 ? "d" : "");
    if (width == W8)
        return format("%.*sl", reg < RSP ? 1 : 2, stems[reg]);
    return format("%s%s", width == W64 ? "r" : width == W32 ? "e" : "", stems[reg]);
}

Test(assembler, encodes_every_addressing_mode)
{
    static const int32_t displacements[] = {0, 127, 128, -128, -129, INT32_MAX};
    for (int base = RAX; base <= R15; base++) {
        for (int index = RAX; index <= R15; index++) {
            for (size_t i = 0; i < COUNT_OF(displacements); i++) {
                int32_t offset = displacements[i];
                bool has_index = index != RSP;
                uint8_t scale = has_index ? 1 << (base + index + i) % 4 : 1;
                x64_lea(as, W64, index, memory_indexed(base, has_index ? index : NO_REGISTER, scale, offset));
                EXPECT("lea %s, [%s%s%s%s]", name(index, W64), name(base, W64),
                       has_index ? format(" + %s", name(index, W64)) : "",
                       scale > 1 ? format("*%d", scale) : "",
                       offset ? format(" %c 0x%x", offset < 0 ? '-' : '+', abs(offset)) : "");
            }
        }
    }
    check_listing();
}

static void encode_pair(Vwidth width, Register a, Register b)
{
    const char *at_b = format("%s ptr [%s]", width_names[width], name(b, W64));
    x64_alu(as, X64_XOR, width, reg_operand(a), reg_operand(b));
    EXPECT("xor %s, %s", name(a, width), name(b, width));
    x64_alu(as, X64_CMP, width, reg_operand(a), memory_at(b, 0));
    EXPECT("cmp %s, %s", name(a, width), at_b);
    x64_store(as, width, memory_at(b, 0), reg_operand(a));
    EXPECT("mov %s, %s", at_b, name(a, width));
    x64_test(as, width, reg_operand(a), reg_operand(b));
    EXPECT("test %s, %s", name(a, width), name(b, width));
    x64_zero_extend(as, width, a, reg_operand(b));
    EXPECT("%s %s, %s", width < W32 ? "movzx" : "mov", name(a, MAX(width, W32)), name(b, width));
    if (width < W64) {
        x64_sign_extend(as, width, a, reg_operand(b));
        EXPECT("%s %s, %s", width < W32 ? "movsx" : "movsxd", name(a, W64), name(b, width));
    }
    if (width >= W32) {
        x64_imul(as, width, a, memory_at(b, 0));
        EXPECT("imul %s, %s", name(a, width), at_b);
        x64_shift_bmi2(as, X64_SAR, width, a, reg_operand(b), R15 - a);
        EXPECT("sarx %s, %s, %s", name(a, width), name(b, width), name(R15 - a, width));
    }
}

Test(assembler, encodes_every_pair_of_registers_at_every_width)
{
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        for (int a = RAX; a <= R15; a++) {
            for (int b = RAX; b <= R15; b++)
                encode_pair(widths[i], a, b);
        }
    }
    check_listing();
}

Test(assembler, encodes_doubles_in_every_register)
{
    for (int x = XMM0; x <= XMM15; x++) {
        for (int r = RAX; r <= R15; r++) {
            x64_move(as, reg_operand(x), reg_operand(r));
            EXPECT("movq %s, %s", name(x, W64), name(r, W64));
            x64_move(as, reg_operand(r), reg_operand(x));
            EXPECT("movq %s, %s", name(r, W64), name(x, W64));
            x64_move(as, memory_at(r, 0), reg_operand(x));
            EXPECT("movsd qword ptr [%s], %s", name(r, W64), name(x, W64));
            x64_sse(as, X64_DIVSD, x, memory_at(r, 0));
            EXPECT("divsd %s, qword ptr [%s]", name(x, W64), name(r, W64));
            x64_round(as, X64_ROUND_DOWN, x, reg_operand(XMM0 + r));
            EXPECT("roundsd %s, %s, 9", name(x, W64), name(XMM0 + r, W64));
            x64_double_to_int(as, r, reg_operand(x));
            EXPECT("cvttsd2si %s, %s", name(r, W64), name(x, W64));
        }
    }
    check_listing();
}

Test(assembler, picks_the_shortest_immediate)
{
    x64_move(as, reg_operand(RAX), immediate(UINT32_MAX));
    EXPECT("mov eax, 0xffffffff");
    x64_move(as, reg_operand(R9), immediate(-2));
    EXPECT("mov r9, -2");
    x64_move(as, reg_operand(RCX), immediate(INT64_C(1) << 32));
    EXPECT("movabs rcx, 0x100000000");
    x64_alu(as, X64_ADD, W64, reg_operand(RSI), immediate(127));
    EXPECT("add rsi, 0x7f");
    x64_alu(as, X64_ADD, W64, reg_operand(RSI), immediate(128));
    EXPECT("add rsi, 0x80");
    x64_alu(as, X64_CMP, W16, memory_at(RDI, 0), immediate(0x1234));
    EXPECT("cmp word ptr [rdi], 0x1234");
    x64_push(as, immediate(5));
    EXPECT("push 5");
    cr_assert_eq(check_listing(), 5 + 7 + 10 + 4 + 7 + 5 + 2);
}

Test(assembler, measures_relative_operands_from_the_end_of_the_instruction)
{
    x64_store(as, W32, memory_at_address(HOT_ADDRESS + 0x50), immediate(7));
    EXPECT("mov dword ptr [rip + 0x46], 7");
    x64_call(as, immediate(0x1234));
    EXPECT("call 0x1234");
    check_listing();
}

static void add_returns(int count)
{
    for (int i = 0; i < count; i++) {
        x64_plain(as, X64_RET);
        EXPECT("ret");
    }
}

Test(assembler, keeps_jumps_short_while_they_reach)
{
    Label start = assembler_new_label(as);
    Label end = assembler_new_label(as);
    assembler_bind(as, start);
    x64_jump(as, X64_E, end);
    EXPECT("je 0x%x", HOT_ADDRESS + 129);
    add_returns(124);
    x64_jump(as, X64_ALWAYS, start);
    EXPECT("jmp 0x%x", HOT_ADDRESS);
    add_returns(1);
    assembler_bind(as, end);
    cr_assert_eq(check_listing(), 129);
}

Test(assembler, grows_a_jump_that_another_pushes_out_of_reach)
{
    Label near = assembler_new_label(as);
    Label far = assembler_new_label(as);
    x64_jump(as, X64_L, near);
    EXPECT("jl 0x%x", HOT_ADDRESS + 136);
    x64_jump(as, X64_ALWAYS, far);
    EXPECT("jmp 0x%x", HOT_ADDRESS + 146);
    add_returns(125);
    assembler_bind(as, near);
    add_returns(10);
    assembler_bind(as, far);
    cr_assert_eq(check_listing(), 146);
}

Test(assembler, jumps_between_areas_and_pads_with_few_nops)
{
    Label cold = assembler_new_label(as);
    x64_jump(as, X64_O, cold);
    EXPECT("jo 0x%x", COLD_ADDRESS);
    assembler_align(as, 16);
    EXPECT("nop word ptr [rax + rax]\nnop");
    assembler_switch_section(as, SECTION_EXITS);
    assembler_bind(as, cold);
    cr_assert_eq(check_listing(), 16);
}
