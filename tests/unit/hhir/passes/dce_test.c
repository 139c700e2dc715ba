/* Dead code. */
#include "tests/unit/hhir/support.h"

TestSuite(dce, .init = declare_test_program);

Test(dce, unused_values_go)
{
    expect_pass(PASS_dce,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  t3:Bool = IsType<Int> t2\n"
                "  Return t1\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<1>\n"
                "  Return t0\n");
}

Test(dce, checks_and_effects_stay)
{
    expect_unchanged(PASS_dce, "B0:\n"
                               "  t0:Object = Argument<0>\n"
                               "  t1:Object = Argument<1>\n"
                               "  t2:Object=Left = CheckType t0 {guard f@0}\n"
                               "  Store<property,16> t1, Null\n"
                               "  Retain t1\n"
                               "  Return Null\n");
}

Test(dce, a_frame_state_is_a_use)
{
    expect_unchanged(PASS_dce, "B0:\n"
                               "  t0:Int = Argument<0>\n"
                               "  t1:Int = AddInt t0, Int=1\n"
                               "  Exit {unseen f@2 2=t1}\n");
}

Test(dce, a_counter_that_only_feeds_itself_goes)
{
    expect_pass(PASS_dce,
                "B0:\n"
                "  Jump Int=0, Int=0 -> B1\n"
                "B1(t0:Int, t1:Int):\n"
                "  t2:Int = AddInt t0, Int=1\n"
                "  t3:Int = AddChecked t1, Int=2 {guard f@0}\n"
                "  Jump t2, t3 -> B1\n",
                /* becomes */
                "B0:\n"
                "  Jump Int=0 -> B1\n"
                "B1(t0:Int):\n"
                "  t1:Int = AddChecked t0, Int=2 {guard f@0}\n"
                "  Jump t1 -> B1\n");
}
