/* Uses see the narrowest type that dominates them. */
#include "tests/unit/hhir/support.h"

TestSuite(refine, .init = declare_test_program);

Test(refine, a_second_check_goes)
{
    expect_pass(PASS_refine,
                "B0:\n"
                "  t0:Value = Argument<0>\n"
                "  t1:Int = CheckType t0 {guard f@0}\n"
                "  t2:Int|Float = CheckType t0 {guard f@0}\n"
                "  Retain t0\n"
                "  Return t2\n",
                /* becomes */
                "B0:\n"
                "  t0:Value = Argument<0>\n"
                "  t1:Int = CheckType t0 {guard f@0}\n"
                "  Return t1\n");
}

Test(refine, a_narrower_check_stays)
{
    expect_pass(PASS_refine,
                "B0:\n"
                "  t0:Value = Argument<0>\n"
                "  t1:Object<=Base = CheckType t0 {guard f@0}\n"
                "  t2:Object=Left = CheckType t0 {guard f@0}\n"
                "  Return t0\n",
                /* becomes */
                "B0:\n"
                "  t0:Value = Argument<0>\n"
                "  t1:Object<=Base = CheckType t0 {guard f@0}\n"
                "  t2:Object=Left = CheckType t1 {guard f@0}\n"
                "  Return t2\n");
}

Test(refine, a_use_before_the_check_learns_nothing)
{
    expect_unchanged(PASS_refine, "B0:\n"
                                  "  t0:Value = Argument<0>\n"
                                  "  Retain t0\n"
                                  "  t1:Int = CheckType t0 {guard f@0}\n"
                                  "  Return t1\n");
}

Test(refine, one_side_of_a_branch_teaches_no_other_block)
{
    expect_unchanged(PASS_refine, "B0:\n"
                                  "  t0:Value = Argument<0>\n"
                                  "  t1:Bool = IsType<Int> t0\n"
                                  "  Branch t1 -> B1, B2\n"
                                  "B1:\n"
                                  "  t2:Int = AssertType t0\n"
                                  "  Jump -> B3\n"
                                  "B2:\n"
                                  "  Retain t0\n"
                                  "  Jump -> B3\n"
                                  "B3:\n"
                                  "  t3:Int = CheckType t0 {guard f@0}\n"
                                  "  Return t3\n");
}
