/* Local rewrites, constant branches and needless parameters. */
#include "tests/unit/hhir/support.h"

TestSuite(simplify, .init = declare_test_program);

Test(simplify, folds_constants)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Int = AddChecked Int=2, Int=3 {guard f@0}\n"
                "  t1:Int = MulChecked t0, Int=4 {guard f@0}\n"
                "  t2:Float = IntToFloat t1\n"
                "  t3:Float = DivFloat t2, Float=8\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  Return Float=2.5\n");
}

Test(simplify, leaves_what_would_overflow_or_trap)
{
    expect_unchanged(PASS_simplify,
                     "B0:\n"
                     "  t0:Int = AddChecked Int=9223372036854775807, Int=9223372036854775807 {guard f@0}\n"
                     "  t1:Int = DivInt Int=1, Int=0\n"
                     "  t2:Int = RemInt Int=-9223372036854775808, Int=-1\n"
                     "  Return t0\n");
}

Test(simplify, drops_identities)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:Int = AddChecked Int=0, t0 {guard f@0}\n"
                "  t2:Int = MulChecked t1, Int=1 {guard f@0}\n"
                "  t3:Int = AndInt t2, Int=-1\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Return t0\n");
}

Test(simplify, keeps_the_sign_of_zero_and_nan)
{
    expect_unchanged(PASS_simplify, "B0:\n"
                                    "  t0:Float = Argument<0>\n"
                                    "  t1:Float = AddFloat t0, Float=0\n"
                                    "  t2:Float = MulFloat t1, Float=0\n"
                                    "  t3:Bool = CompareFloat<eq> t2, t2\n"
                                    "  Return t3\n");
}

Test(simplify, multiplies_by_an_exact_reciprocal_only)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Float = Argument<0>\n"
                "  t1:Float = DivFloat t0, Float=4\n"
                "  t2:Float = DivFloat t1, Float=3\n"
                "  Return t2\n",
                /* becomes */
                "B0:\n"
                "  t0:Float = Argument<0>\n"
                "  t1:Float = MulFloat t0, Float=0.25\n"
                "  t2:Float = DivFloat t1, Float=3\n"
                "  Return t2\n");
}

Test(simplify, doubles_by_adding)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Float = Argument<0>\n"
                "  t1:Float = MulFloat Float=2, t0\n"
                "  t2:Float = DivFloat Float=2, t1\n"
                "  Return t2\n",
                /* becomes */
                "B0:\n"
                "  t0:Float = Argument<0>\n"
                "  t1:Float = AddFloat t0, t0\n"
                "  t2:Float = DivFloat Float=2, t1\n"
                "  Return t2\n");
}

Test(simplify, a_small_range_needs_no_overflow_check)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:Int = AndInt t0, Int=255\n"
                "  t2:Int = AddChecked t1, Int=1 {guard f@0}\n"
                "  t3:Int = AddChecked t0, t2 {guard f@0}\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:Int = AndInt t0, Int=255\n"
                "  t2:Int = AddInt t1, Int=1\n"
                "  t3:Int = AddChecked t0, t2 {guard f@0}\n"
                "  Return t3\n");
}

Test(simplify, a_remainder_may_be_negative)
{
    expect_unchanged(PASS_simplify, "B0:\n"
                                    "  t0:Int = Argument<0>\n"
                                    "  t1:Int = RemInt t0, Int=5\n"
                                    "  t2:Bool = Compare<below> t1, Int=5\n"
                                    "  Guard t2 {guard f@0}\n"
                                    "  Return t1\n");
}

Test(simplify, types_decide_tests)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Object=Left = Argument<0>\n"
                "  t1:Bool = InstanceOf<Marked> t0\n"
                "  t2:Bool = IsType<Null> t0\n"
                "  t3:Bool = Compare<eq> t1, t2\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  t0:Object=Left = Argument<0>\n"
                "  Return Bool=0\n");
}

Test(simplify, a_subclass_may_have_any_interface)
{
    expect_unchanged(PASS_simplify, "B0:\n"
                                    "  t0:Object<=Right = Argument<0>\n"
                                    "  t1:Bool = InstanceOf<Marked> t0\n"
                                    "  Return t1\n");
}

Test(simplify, uncounted_values_are_not_counted)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Shared|Int|String = Argument<0>\n"
                "  Retain t0\n"
                "  Release t0 {throw f@0} exits\n"
                "  Return t0\n",
                /* becomes */
                "B0:\n"
                "  t0:Shared|Int|String = Argument<0>\n"
                "  Return t0\n");
}

Test(simplify, a_constant_branch_keeps_one_side)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  Branch Bool=0 -> B1, B2\n"
                "B1:\n"
                "  Jump Int=1 -> B3\n"
                "B2:\n"
                "  Jump Int=2 -> B3\n"
                "B3(t0:Int):\n"
                "  Return t0\n",
                /* becomes */
                "B0:\n"
                "  Return Int=2\n");
}

Test(simplify, a_constant_outside_a_switch_takes_the_default)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  Switch<5,2> Int=4 -> B1, B2, B3\n"
                "B1:\n"
                "  Return Int=1\n"
                "B2:\n"
                "  Return Int=2\n"
                "B3:\n"
                "  Return Int=3\n",
                /* becomes */
                "B0:\n"
                "  Return Int=3\n");
}

Test(simplify, a_negation_swaps_the_targets)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  t1:Bool = Not t0\n"
                "  Branch t1 -> B1, B2\n"
                "B1:\n"
                "  Return Int=1\n"
                "B2:\n"
                "  Return Int=2\n",
                /* becomes */
                "B0:\n"
                "  t0:Bool = Argument<0>\n"
                "  t1:Bool = Not t0\n"
                "  Branch t0 -> B1, B2\n"
                "B1:\n"
                "  Return Int=2\n"
                "B2:\n"
                "  Return Int=1\n");
}

Test(simplify, a_check_that_must_fail_ends_its_block)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  t1:String = CheckType t0 {guard f@3 2=t0}\n"
                "  Return t1\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Exit {guard f@3 2=t0}\n");
}

Test(simplify, only_a_parameter_that_varies_stays)
{
    expect_pass(PASS_simplify,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Jump t0, Int=0 -> B1\n"
                "B1(t1:Int, t2:Int):\n"
                "  t3:Int = AddInt t2, t1\n"
                "  Jump t1, t3 -> B1\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Jump Int=0 -> B1\n"
                "B1(t1:Int):\n"
                "  t2:Int = AddInt t1, t0\n"
                "  Jump t2 -> B1\n");
}
