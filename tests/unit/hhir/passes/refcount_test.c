/* Pairs of a retain and a release. */
#include "tests/unit/hhir/support.h"

TestSuite(refcount, .init = declare_test_program);

Test(refcount, a_pair_cancels)
{
    expect_pass(PASS_refcount,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Retain t0\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Release t0 {throw f@0} exits\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Return Null\n");
}

Test(refcount, an_exit_between_them_borrows)
{
    expect_pass(PASS_refcount,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Bool = Argument<2>\n"
                "  Retain t0\n"
                "  Guard t2 {guard f@0 2=t0 3=t0}\n"
                "  Release t0 {throw f@0} exits\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Bool = Argument<2>\n"
                "  Guard t2 {guard f@0 2=&t0 3=t0}\n"
                "  Return Null\n");
}

Test(refcount, an_exit_without_an_owner_needs_the_count)
{
    expect_unchanged(PASS_refcount, "B0:\n"
                                    "  t0:Object = Argument<0>\n"
                                    "  t1:Object = Argument<1>\n"
                                    "  t2:Bool = Argument<2>\n"
                                    "  Retain t0\n"
                                    "  Guard t2 {guard f@0 2=&t0}\n"
                                    "  Release t0 {throw f@0} exits\n"
                                    "  Return Null\n");
}

Test(refcount, a_release_between_them_might_free_the_value)
{
    expect_unchanged(PASS_refcount, "B0:\n"
                                    "  t0:Object = Argument<0>\n"
                                    "  t1:Object = Argument<1>\n"
                                    "  Retain t0\n"
                                    "  Release t1 {throw f@0 2=t0} exits\n"
                                    "  Release t0 {throw f@0} exits\n"
                                    "  Return Null\n");
}

Test(refcount, copy_on_write_looks_at_the_count)
{
    expect_unchanged(PASS_refcount, "B0:\n"
                                    "  t0:Packed = Argument<0>\n"
                                    "  Retain t0\n"
                                    "  t1:Packed = Separate t0\n"
                                    "  Release t0 {throw f@0} exits\n"
                                    "  Return t1\n");
}

Test(refcount, different_values_do_not_cancel)
{
    expect_unchanged(PASS_refcount, "B0:\n"
                                    "  t0:Object = Argument<0>\n"
                                    "  t1:Object = Argument<1>\n"
                                    "  Retain t1\n"
                                    "  Release t0 {throw f@0} exits\n"
                                    "  Return Null\n");
}

Test(refcount, a_release_before_the_retain_does_not_cancel)
{
    expect_unchanged(PASS_refcount, "B0:\n"
                                    "  t0:Object = Argument<0>\n"
                                    "  t1:Object = Argument<1>\n"
                                    "  Release t0 {throw f@0} exits\n"
                                    "  Retain t0\n"
                                    "  Return Null\n");
}
