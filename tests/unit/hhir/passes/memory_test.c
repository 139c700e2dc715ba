/* Load and store elimination. */
#include "tests/unit/hhir/support.h"

TestSuite(memory, .init = declare_test_program);

Test(memory, a_load_sees_the_last_store)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Int=5\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Return t2\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Int=5\n"
                "  Return Int=5\n");
}

Test(memory, a_check_that_must_fail_sees_the_stores_before_it)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  Store<property,16> t0, Int=5\n"
                "  t1:Value = Load<property,16> t0\n"
                "  t2:String = CheckType t1 {guard f@3 2=t0}\n"
                "  Store<property,16> t0, Bool=1\n"
                "  Return t0\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  Store<property,16> t0, Int=5\n"
                "  Guard Bool=0 {guard f@3 2=t0}\n"
                "  t1:String = AssertType Int=5\n"
                "  Store<property,16> t0, Bool=1\n"
                "  Return t0\n");
}

Test(memory, a_load_outlasts_stores_elsewhere)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Store<property,32> t1, Int=1\n"
                "  Store<element,16> t1, Int=1\n"
                "  t3:Value = Load<property,16> t0\n"
                "  Return t3\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Store<property,32> t1, Int=1\n"
                "  Store<element,16> t1, Int=1\n"
                "  Return t2\n");
}

Test(memory, two_objects_may_be_one)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  t2:Value = Load<property,16> t0\n"
                                  "  Store<property,16> t1, Int=1\n"
                                  "  t3:Value = Load<property,16> t0\n"
                                  "  Return t3\n");
}

Test(memory, a_new_object_is_no_older_one)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  t3:Object=Left = AllocObject<Left>\n"
                "  Store<property,16> t3, Int=1\n"
                "  t4:Value = Load<property,16> t0\n"
                "  Return t4\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  t3:Object=Left = AllocObject<Left>\n"
                "  Store<property,16> t3, Int=1\n"
                "  Return t2\n");
}

Test(memory, an_unknown_place_may_be_a_property)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  t2:Value = Load<property,16> t0\n"
                                  "  Store<unknown,0> t1, Int=1\n"
                                  "  t3:Value = Load<property,16> t0\n"
                                  "  Return t3\n");
}

Test(memory, elements_at_different_offsets_may_be_one)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Packed = Argument<0>\n"
                                  "  t1:Int = Argument<1>\n"
                                  "  t2:Value = Load<element,48> t0\n"
                                  "  t3:Pointer = Element<16> t0, t1\n"
                                  "  Store<element,32> t3, Int=1\n"
                                  "  t4:Value = Load<element,48> t0\n"
                                  "  Return t4\n");
}

Test(memory, a_destructor_may_write_anything)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  t2:Value = Load<property,16> t0\n"
                                  "  Release t1 {throw f@0} exits\n"
                                  "  t3:Value = Load<property,16> t0\n"
                                  "  Return t3\n");
}

Test(memory, a_store_that_nothing_saw_goes)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Null\n"
                "  StorePayload<property,16> t0, Int=2\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Int=2\n"
                "  Return Null\n");
}

Test(memory, an_exit_sees_a_store)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  t2:Bool = Argument<2>\n"
                                  "  Store<property,16> t0, Null\n"
                                  "  Guard t2 {guard f@0}\n"
                                  "  Store<property,16> t0, Int=2\n"
                                  "  Return Null\n");
}

Test(memory, a_load_through_another_name_sees_a_store)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  Store<property,16> t0, Null\n"
                                  "  t2:Value = Load<property,16> t1\n"
                                  "  Store<property,16> t0, Int=2\n"
                                  "  Return t2\n");
}

Test(memory, a_known_tag_is_not_written_again)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Int = Load<property,16> t0\n"
                "  Store<property,16> t0, Int=2\n"
                "  Return t2\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Int = Load<property,16> t0\n"
                "  StorePayload<property,16> t0, Int=2\n"
                "  Return t2\n");
}

Test(memory, storing_what_is_there_goes)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Store<property,16> t0, t2\n"
                "  Return Null\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Return Null\n");
}

Test(memory, a_merge_keeps_only_what_both_sides_know)
{
    expect_unchanged(PASS_memory, "B0:\n"
                                  "  t0:Object = Argument<0>\n"
                                  "  t1:Object = Argument<1>\n"
                                  "  t2:Bool = Argument<2>\n"
                                  "  Store<property,16> t0, Null\n"
                                  "  Branch t2 -> B1, B2\n"
                                  "B1:\n"
                                  "  Store<property,16> t0, Int=1\n"
                                  "  Jump -> B2\n"
                                  "B2:\n"
                                  "  t3:Value = Load<property,16> t0\n"
                                  "  Return t3\n");
}

Test(memory, a_loop_forgets_only_what_it_writes)
{
    expect_pass(PASS_memory,
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Null\n"
                "  Store<property,32> t0, Int=7\n"
                "  Jump -> B1\n"
                "B1:\n"
                "  t2:Value = Load<property,16> t0\n"
                "  t3:Value = Load<property,32> t0\n"
                "  Jump -> B2\n"
                "B2:\n"
                "  Store<ref,8> t1, t2\n"
                "  Store<property,16> t1, t3\n"
                "  Jump -> B1\n",
                /* becomes */
                "B0:\n"
                "  t0:Object = Argument<0>\n"
                "  t1:Object = Argument<1>\n"
                "  Store<property,16> t0, Null\n"
                "  Store<property,32> t0, Int=7\n"
                "  Jump -> B1\n"
                "B1:\n"
                "  t2:Value = Load<property,16> t0\n"
                "  Jump -> B2\n"
                "B2:\n"
                "  Store<ref,8> t1, t2\n"
                "  Store<property,16> t1, Int=7\n"
                "  Jump -> B1\n");
}

#define WRITES_IN_A_LOOP(before_the_jump) \
    "B0:\n" \
    "  t0:Packed = Argument<0>\n" \
    "  t1:Bool = Argument<1>\n" \
    "  t2:Packed = Separate t0\n" \
    "  Jump t2 -> B1\n" \
    "B1(t3:Packed):\n" \
    "  t4:Packed = Separate t3\n" \
    "  Branch t1 -> B2, B3\n" \
    "B2:\n" before_the_jump "  Jump t4 -> B1\n" \
    "B3:\n" \
    "  Return t4\n"

Test(memory, an_array_stays_separate_round_a_loop)
{
    expect_pass(PASS_memory, WRITES_IN_A_LOOP(""),
                /* becomes */
                "B0:\n"
                "  t0:Packed = Argument<0>\n"
                "  t1:Bool = Argument<1>\n"
                "  t2:Packed = Separate t0\n"
                "  Jump t2 -> B1\n"
                "B1(t3:Packed):\n"
                "  Branch t1 -> B2, B3\n"
                "B2:\n"
                "  Jump t3 -> B1\n"
                "B3:\n"
                "  Return t3\n");
}

Test(memory, an_array_that_the_loop_shares_is_separated_again)
{
    expect_unchanged(PASS_memory, WRITES_IN_A_LOOP("  Retain t4\n"));
}
