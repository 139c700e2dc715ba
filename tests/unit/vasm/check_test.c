#include "tests/unit/vasm/fixture.h"

TestSuite(check, .init = fixture_set_up, .fini = fixture_tear_down);

static void expect_problem(const char *part)
{
    Text problem = {0};
    cr_assert_not(vasm_check(unit, &problem));
    cr_assert_not_null(strstr(text_chars(&problem), part), "%s", text_chars(&problem));
    text_free(&problem);
}

Test(check, refuses_a_block_without_a_terminator)
{
    vasm_neg(unit, W64, argument(0));
    expect_problem("without a terminator");
}

Test(check, refuses_an_operand_of_the_wrong_class)
{
    vasm_return(unit, vasm_add(unit, W64, argument(0), vasm_double(unit, 1)), VREG_NONE);
    expect_problem("wrong class");
}

Test(check, refuses_narrow_arithmetic)
{
    vasm_return(unit, vasm_add(unit, W8, argument(0), argument(1)), VREG_NONE);
    expect_problem("bad width");
}

Test(check, refuses_a_missing_argument)
{
    Vblock *target = vasm_block(unit, 1, VASM_HOT);
    vasm_parameter(unit, target, VCLASS_GENERAL);
    vasm_jump(unit, target, NULL, 0);
    expect_problem("wrong number of arguments");
}

Test(check, refuses_a_state_with_a_value_from_another_path)
{
    Vblock *side = vasm_block(unit, 1, VASM_HOT);
    Vblock *merge = vasm_block(unit, 1, VASM_HOT);
    vasm_branch(unit, vcond_nonzero(unit, W64, argument(0)), side, merge);
    vasm_switch_to(unit, side);
    Vreg value = vasm_neg(unit, W64, argument(0));
    vasm_jump(unit, merge, NULL, 0);
    vasm_switch_to(unit, merge);
    vasm_exit(unit, vasm_state(unit, 0, &value, 1));
    expect_problem("does not dominate");
}

Test(check, refuses_an_irreducible_loop)
{
    Vblock *blocks[] = {vasm_block(unit, 1, VASM_HOT), vasm_block(unit, 1, VASM_HOT)};
    vasm_branch(unit, vcond_nonzero(unit, W64, argument(0)), blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) {
        vasm_switch_to(unit, blocks[i]);
        vasm_jump(unit, blocks[1 - i], NULL, 0);
    }
    expect_problem("several entries");
}
