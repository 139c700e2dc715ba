/* Branches that become selections. */
#include "tests/unit/hhir/support.h"

TestSuite(select, .init = declare_test_program);

#define START \
    "B0 weight 100:\n" \
    "  t0:Int = Argument<0>\n" \
    "  t1:Bool = Argument<1>\n"

Test(select, a_checked_sum_adds_zero_on_the_other_way)
{
    expect_pass(PASS_select,
                START "  Branch t1 -> B1, B2\n"
                      "B1 weight 50:\n"
                      "  t2:Int = AddChecked t0, Int=1 {guard f@0 2=t0}\n"
                      "  Jump t2 -> B3\n"
                      "B2 weight 50:\n"
                      "  Jump t0 -> B3\n"
                      "B3(t3:Int) weight 100:\n"
                      "  Return t3\n",
                /* becomes */
                START "  t2:Int = Select t1, Int=1, Int=0\n"
                      "  t3:Int = AddChecked t0, t2 {guard f@0 2=t0}\n"
                      "  t4:Int = Select t1, t3, t0\n"
                      "  Jump t4 -> B1\n"
                      "B1(t5:Int) weight 100:\n"
                      "  Return t5\n");
}

Test(select, an_arm_bypasses_a_block_that_it_shares)
{
    expect_pass(PASS_select,
                START "  Branch t1 -> B1, B2\n"
                      "B1:\n"
                      "  Jump -> B5\n"
                      "B2 weight 99:\n"
                      "  t2:Bool = Compare<lt> t0, Int=7\n"
                      "  Branch t2 -> B3, B4\n"
                      "B3 weight 50:\n"
                      "  Jump t0 -> B6\n"
                      "B4 weight 49:\n"
                      "  Jump -> B5\n"
                      "B5 weight 50:\n"
                      "  Jump Int=0 -> B6\n"
                      "B6(t3:Int) weight 100:\n"
                      "  Return t3\n",
                /* becomes */
                START "  Branch t1 -> B1, B2\n"
                      "B1:\n"
                      "  Jump Int=0 -> B3\n"
                      "B2 weight 99:\n"
                      "  t2:Bool = Compare<lt> t0, Int=7\n"
                      "  t3:Int = Select t2, t0, Int=0\n"
                      "  Jump t3 -> B3\n"
                      "B3(t4:Int) weight 100:\n"
                      "  Return t4\n");
}

Test(select, a_rare_way_stays_a_branch)
{
    expect_unchanged(PASS_select, START "  Branch t1 -> B1, B2\n"
                                        "B1 weight 2:\n"
                                        "  Jump Int=1 -> B3\n"
                                        "B2 weight 98:\n"
                                        "  Jump t0 -> B3\n"
                                        "B3(t2:Int) weight 100:\n"
                                        "  Return t2\n");
}

Test(select, a_division_that_may_trap_stays_behind_its_branch)
{
    expect_unchanged(PASS_select, START "  Branch t1 -> B1, B2\n"
                                        "B1 weight 50:\n"
                                        "  t2:Int = DivInt Int=100, t0\n"
                                        "  Jump t2 -> B3\n"
                                        "B2 weight 50:\n"
                                        "  Jump t0 -> B3\n"
                                        "B3(t3:Int) weight 100:\n"
                                        "  Return t3\n");
}
