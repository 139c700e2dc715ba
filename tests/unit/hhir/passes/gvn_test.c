/* Value numbering, and conditions that were decided before. */
#include "tests/unit/hhir/support.h"

TestSuite(gvn, .init = declare_test_program);

Test(gvn, equal_instructions_become_one)
{
    expect_pass(PASS_gvn,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:Int = AddChecked t0, Int=1 {guard f@0}\n"
                "  t2:Int = AddChecked Int=1, t0 {guard f@1}\n"
                "  t3:Int = XorInt t1, t2\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:Int = AddChecked t0, Int=1 {guard f@0}\n"
                "  t2:Int = XorInt t1, t1\n"
                "  Return t2\n");
}

Test(gvn, extra_data_and_operand_order_tell_instructions_apart)
{
    expect_unchanged(PASS_gvn, "B0:\n"
                               "  t0:Int = Argument<0>\n"
                               "  t1:Int = Argument<1>\n"
                               "  t2:Bool = Compare<lt> t0, t1\n"
                               "  t3:Bool = Compare<le> t0, t1\n"
                               "  t4:Bool = Compare<lt> t1, t0\n"
                               "  Return t4\n");
}

Test(gvn, only_a_dominator_stands_in)
{
    expect_unchanged(PASS_gvn, "B0:\n"
                               "  t0:Int = Argument<0>\n"
                               "  t1:Bool = Argument<1>\n"
                               "  Branch t1 -> B1, B2\n"
                               "B1:\n"
                               "  t2:Int = ShlInt t0, Int=1\n"
                               "  Jump -> B2\n"
                               "B2:\n"
                               "  t3:Int = ShlInt t0, Int=1\n"
                               "  Return t3\n");
}

Test(gvn, allocations_and_loads_are_never_numbered)
{
    expect_unchanged(PASS_gvn, "B0:\n"
                               "  t0:Object=Left = AllocObject<Left>\n"
                               "  t1:Object=Left = AllocObject<Left>\n"
                               "  t2:Value = Load<property,16> t0\n"
                               "  Store<property,16> t0, t1\n"
                               "  t3:Value = Load<property,16> t0\n"
                               "  Return t3\n");
}

Test(gvn, each_poll_stays)
{
    expect_unchanged(PASS_gvn, "B0:\n"
                               "  t0:Bool = PollIsQuiet\n"
                               "  Guard t0 {poll f@0}\n"
                               "  t1:Bool = PollIsQuiet\n"
                               "  Guard t1 {poll f@1}\n"
                               "  Return Null\n");
}

Test(gvn, a_guard_that_was_passed_goes)
{
    expect_pass(PASS_gvn,
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  Guard t0 {guard f@0}\n"
                "  Guard t0 {guard f@1}\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  Guard t0 {guard f@0}\n"
                "  Return Null\n");
}

Test(gvn, a_branch_decides_its_condition_until_the_merge)
{
    expect_pass(PASS_gvn,
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  Branch t0 -> B1, B2\n"
                "B1:\n"
                "  Guard t0 {guard f@0}\n"
                "  Jump -> B3\n"
                "B2:\n"
                "  Guard t0 {guard f@0}\n"
                "  Jump -> B3\n"
                "B3:\n"
                "  Guard t0 {guard f@0}\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  Branch t0 -> B1, B2\n"
                "B1:\n"
                "  Jump -> B3\n"
                "B2:\n"
                "  Guard Bool=0 {guard f@0}\n"
                "  Jump -> B3\n"
                "B3:\n"
                "  Guard t0 {guard f@0}\n"
                "  Return Null\n");
}
