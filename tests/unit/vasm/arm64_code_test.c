/* The instructions that arm64 gets for common work. These only compile, and so run on any host. */
#include "arm64/arm64.h"
#include "tests/unit/vasm/fixture.h"

static void set_up(void)
{
    fixture_set_up_for(arm64_target());
}

TestSuite(arm64_code, .init = set_up, .fini = fixture_tear_down);

/* The hot code between the prologue and the first epilogue, with `@` for the address of any branch. */
static void expect(const char *wanted)
{
    compile();
    const char *text = strstr(hot_text(), "mov x29, sp\n") + strlen("mov x29, sp\n");
    const char *end = strstr(text, "ldp x29, x30");
    const char *at = text;
    for (; *wanted && (*wanted == '@' || *wanted == *at); wanted++)
        at += *wanted == '@' ? strcspn(at, "\n") : 1;
    cr_assert(!*wanted && at == end, "it differs at `%s`:\n%s", wanted, text);
}

static void expect_result(Vreg value, const char *wanted)
{
    vasm_return(unit, value, VREG_NONE);
    expect(wanted);
    restart(1);
}

static Vreg shifted(Vreg (*shift)(Vunit *, Vwidth, Vreg, Vreg), uint32_t index, int64_t count)
{
    return shift(unit, W64, argument(index), number(count));
}

Test(arm64_code, operations_take_immediates_shifts_and_products)
{
    expect_result(vasm_add(unit, W64, argument(0), number(-0x5000)), "sub x0, x0, #5, lsl #12\n");
    expect_result(vasm_and(unit, W64, argument(0), number(0xFF00)), "and x0, x0, #0xff00\n");
    expect_result(vasm_xor(unit, W64, shifted(vasm_shr, 1, 7), argument(0)), "eor x0, x0, x1, lsr #7\n");
    expect_result(vasm_and(unit, W64, shifted(vasm_sar, 0, 8), number(0xFF)), "ubfx x0, x0, #8, #8\n");
    expect_result(vasm_mul(unit, W64, argument(0), number(33)), "add x0, x0, x0, lsl #5\n");
    expect_result(vasm_sub(unit, W64, argument(0), vasm_mul(unit, W64, argument(1), argument(2))),
                  "msub x0, x1, x2, x0\n");
}

Test(arm64_code, doubles_are_never_fused)
{
    Vreg value = vasm_bits_to_double(unit, argument(0));
    Vreg sum = vasm_fadd(unit, vasm_fmul(unit, value, value), vasm_double(unit, 0.5));
    expect_result(vasm_double_to_bits(unit, sum),
                  "fmov d0, x0\nfmul d0, d0, d0\nfmov d1, #0.50000000\nfadd d0, d0, d1\nfmov x0, d0\n");
}

Test(arm64_code, an_index_is_scaled_in_the_access)
{
    expect_result(vasm_load(unit, W32, vaddr_indexed(argument(0), argument(1), 4, 0)),
                  "ldr w0, [x0, x1, lsl #2]\n");
}

Test(arm64_code, an_element_and_its_tag_are_one_load)
{
    Vaddr element = vaddr_indexed(argument(0), argument(1), 16, 24);
    Vreg tag = vasm_load(unit, W32, vaddr_plus(element, 8));
    Vreg word = vasm_load(unit, W64, element);
    vasm_exit_if(unit, vcond(VCC_NE, W32, tag, number(3)), (Vstate){0});
    expect_result(word, "add x0, x0, x1, lsl #4\nldp x0, x1, [x0, #0x18]\ncmp w1, #3\nb.ne @\n");
}

Test(arm64_code, neighbouring_stores_pair)
{
    vasm_store(unit, W64, vaddr(argument(0), 8), number(0));
    vasm_store(unit, W64, vaddr(argument(0), 0), argument(1));
    expect_result(VREG_NONE, "stp x1, xzr, [x0]\n");
}

Test(arm64_code, zero_signs_and_bits_need_no_comparison)
{
    vasm_exit_if(unit, vcond(VCC_EQ, W64, argument(0), number(0)), (Vstate){1});
    vasm_exit_if(unit, vcond(VCC_LT, W32, argument(1), number(0)), (Vstate){2});
    vasm_exit_if(unit, vcond(VCC_TEST_ZERO, W64, argument(2), number(4)), (Vstate){3});
    vasm_return(unit, VREG_NONE, VREG_NONE);
    expect("cbz x0, @\ntbnz w1, #0x1f, @\ntbz w2, #2, @\n");
    cr_assert_eq(code.maps->sites[2].offset - code.maps->sites[1].offset, 4, "an exit is one instruction");
}

Test(arm64_code, a_choice_needs_no_branch)
{
    Vcond is_less = vcond(VCC_LT, W64, argument(0), argument(1));
    expect_result(vasm_select(unit, is_less, argument(2), number(0)), "cmp x0, x1\ncsel x0, x2, xzr, lt\n");
}

Test(arm64_code, a_release_loads_and_subtracts_once)
{
    Vaddr count = vaddr(argument(0), 0);
    Vblock *last = vasm_block(unit, 0, VASM_COLD), *shared = vasm_block(unit, 1, VASM_HOT);
    vasm_branch(unit, vcond(VCC_EQ, W32, vasm_load(unit, W32, count), number(1)), last, shared);
    vasm_switch_to(unit, last);
    vasm_trap(unit);
    vasm_switch_to(unit, shared);
    vasm_add_to_memory(unit, W32, count, number(-1));
    expect_result(VREG_NONE, "ldr w1, [x0]\nsub w1, w1, #1\ncbz w1, @\nstr w1, [x0]\n");
}

Test(arm64_code, a_loop_makes_its_constant_once)
{
    Vblock *loop = vasm_block(unit, 100, VASM_HOT), *done = vasm_block(unit, 1, VASM_HOT);
    Vreg value = vasm_parameter(unit, loop, VCLASS_GENERAL);
    vasm_jump(unit, loop, VREGS(argument(0)));
    vasm_switch_to(unit, loop);
    Vreg next = vasm_mul(unit, W64, value, number(0x12345677));
    vasm_branch_with(unit, vcond(VCC_UGT, W64, next, number(9)), (Vedge){loop, VREGS(next)}, (Vedge){done});
    vasm_switch_to(unit, done);
    expect_result(VREG_NONE,
                  "movz w1, #0x5677\nmovk w1, #0x1234, lsl #16\nmul x0, x0, x1\ncmp x0, #9\nb.hi @\n");
}

Test(arm64_code, calls_are_direct_where_a_branch_reaches)
{
    vasm_call(unit, &(Vcall){VCALL_LEAF, vasm_pointer(unit, set_up)});
    vasm_call(unit, &(Vcall){VCALL_LEAF, number(0x1230)});
    expect_result(VREG_NONE, "bl @\nmovz w16, #0x1230\nblr x16\n");
}

Test(arm64_code, the_platform_keeps_its_registers)
{
    const Target *target = arm64_target();
    RegisterSet reserved = 0xE0070000; /* x16 to x18, the frame pointer, the link register and sp */
    cr_assert_eq(target->allocatable & (reserved | register_bit(target->pinned)), 0);
    cr_assert_eq(target->callee_saved >> FIRST_DOUBLE_REGISTER, 0xFF00, "C keeps only d8 to d15");
}
