#include "tests/unit/vasm/fixture.h"
#include "tests/unit/vasm/random_program.h"

#include <inttypes.h>

TestSuite(passes, .init = fixture_set_up, .fini = fixture_tear_down);

Test(passes, fold_copies_constants_and_dead_code_away)
{
    Vblock *taken = vasm_block(unit, 1, VASM_HOT);
    Vblock *unfinished = vasm_block(unit, 1, VASM_HOT);
    Vblock *never = vasm_block(unit, 1, VASM_HOT);
    Vreg parameter = vasm_parameter(unit, taken, VCLASS_GENERAL);
    Vreg six = vasm_mul(unit, W64, number(2), vasm_copy(unit, number(3)));
    vasm_load(unit, W64, vaddr(argument(0), 0));
    vasm_branch_with(unit, vcond(VCC_GT, W64, six, number(5)), (Vedge){taken, VREGS(six)},
                     (Vedge){never, NULL, 0});
    vasm_switch_to(unit, unfinished);
    vasm_neg(unit, W64, six);
    vasm_switch_to(unit, never);
    vasm_trap(unit);
    vasm_switch_to(unit, taken);
    vasm_return(unit, parameter, VREG_NONE);
    compile();
    cr_assert_str_eq(optimized_text(), "return 6\n");
}

Test(passes, fuse_an_address_a_load_and_a_comparison)
{
    Vreg element = vasm_add(unit, W64, argument(0), vasm_shl(unit, W64, argument(1), number(3)));
    Vreg tag = vasm_load(unit, W8, vaddr(vasm_add(unit, W64, element, number(16)), 8));
    Vreg is_small = vasm_set(unit, vcond(VCC_LT, W32, tag, number(200)));
    vasm_exit_if(unit, vcond(VCC_EQ, W32, is_small, number(0)), (Vstate){1, NULL});
    vasm_return(unit, VREG_NONE, VREG_NONE);
    compile();
    if (code_native_target()->has_memory_operands)
        cr_assert_str_eq(optimized_text(), "exit_if.8 uge [v3 + v4*8 + 24], 200 state 0x1\nreturn\n");
    else
        cr_assert_str_eq(optimized_text(),
                         "v14 = load.8 [v3 + v4*8 + 24]\nexit_if.32 ge v14, 200 state 0x1\nreturn\n");
}

Test(passes, keep_a_load_ahead_of_a_store)
{
    Vreg old = vasm_load(unit, W64, vaddr(argument(0), 0));
    vasm_store(unit, W64, vaddr(argument(1), 0), number(1));
    vasm_return(unit, vasm_add(unit, W64, argument(0), old), VREG_NONE);
    compile();
    int64_t cell = 40;
    cr_assert_eq(run((intptr_t)&cell, (intptr_t)&cell).first, (uintptr_t)&cell + 40);
}

Test(passes, thread_jumps_past_a_test_of_a_flag)
{
    Vblock *blocks[4];
    for (int i = 0; i < 4; i++)
        blocks[i] = vasm_block(unit, 1, VASM_HOT);
    Vreg flag = vasm_parameter(unit, blocks[1], VCLASS_GENERAL);
    vasm_branch_with(unit, vcond_nonzero(unit, W64, argument(0)), (Vedge){blocks[1], VREGS(number(1))},
                     (Vedge){blocks[0], NULL, 0});
    vasm_switch_to(unit, blocks[0]);
    vasm_jump(unit, blocks[1], VREGS(vasm_set(unit, vcond(VCC_LT, W64, argument(1), number(5)))));
    vasm_switch_to(unit, blocks[1]);
    vasm_branch(unit, vcond_nonzero(unit, W32, flag), blocks[2], blocks[3]);
    for (int i = 2; i < 4; i++) {
        vasm_switch_to(unit, blocks[i]);
        vasm_return(unit, number(i), VREG_NONE);
    }
    compile();
    cr_assert_null(strstr(optimized_text(), "set"), "%s", optimized_text());
    cr_assert_eq(run(1, 9).first, 2);
    cr_assert_eq(run(0, 4).first, 2);
    cr_assert_eq(run(0, 5).first, 3);
}

static void check_division(int64_t divisor, uint64_t *seed)
{
    restart(1);
    vasm_return(unit, vasm_div(unit, W64, argument(0), number(divisor)),
                vasm_rem(unit, W64, argument(0), number(divisor)));
    compile();
    cr_assert_null(strstr(optimized_text(), "div"));
    int64_t last_multiple = INT64_MAX / divisor * divisor;
    int64_t edges[] = {INT64_MIN + (divisor == -1), INT64_MAX,      last_multiple,
                       last_multiple - 1,           -last_multiple, 1 - last_multiple};
    for (size_t i = 0; i < 40; i++) {
        int64_t dividend = i < COUNT_OF(edges) ? edges[i] : random_integer(seed) | (divisor == -1);
        WordPair result = run(dividend, 0);
        if ((int64_t)result.first != dividend / divisor || (int64_t)result.second != dividend % divisor)
            cr_assert_fail("%" PRId64 " / %" PRId64, dividend, divisor);
    }
}

Test(passes, divide_by_constants_without_dividing)
{
    uint64_t seed = 1;
    for (int64_t i = -130; i < 700; i++) {
        int64_t divisor = i <= 130 ? i : random_integer(&seed);
        if (divisor != 0 && divisor != INT64_MIN)
            check_division(divisor, &seed);
    }
}

Test(passes, are_known_by_name)
{
    cr_assert_neq(vasm_pass_bit(SPAN("fuse")), 0);
    cr_assert_neq(vasm_pass_bit(SPAN("layout")), vasm_pass_bit(SPAN("fuse")));
    cr_assert_eq(vasm_pass_bit(SPAN("fus")), 0);
}
