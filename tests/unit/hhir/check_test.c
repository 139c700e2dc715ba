/* The checker names each kind of fault. */
#include "tests/unit/hhir/support.h"

TestSuite(check, .init = declare_test_program);

static void expect_unit_fault(IrUnit *unit, const char *fault)
{
    Text problem = {0};
    cr_expect_not(ir_check(unit, &problem));
    cr_expect(strstr(text_chars(&problem), fault), "it says: %s", text_chars(&problem));
    text_free(&problem);
    ir_unit_free(unit);
}

static void expect_fault(const char *text, const char *fault)
{
    expect_unit_fault(unit_from(text), fault);
}

Test(check, an_empty_block)
{
    expect_fault("B0:\n"
                 "  Jump -> B1\n"
                 "B1:\n",
                 "B1 is empty");
}

Test(check, a_block_without_a_terminator)
{
    expect_fault("B0:\n"
                 "  t0:Int = Argument<0>\n",
                 "Argument in B0 is out of place");
}

Test(check, a_terminator_in_the_middle)
{
    expect_fault("B0:\n"
                 "  Return Null\n"
                 "  Return Null\n",
                 "Return in B0 is out of place");
}

Test(check, too_few_operands)
{
    expect_fault("B0:\n"
                 "  t0:Int = Argument<0>\n"
                 "  t1:Int = AddInt t0\n"
                 "  Return t1\n",
                 "AddInt in B0 has the wrong number of operands");
}

Test(check, too_many_operands)
{
    expect_fault("B0:\n"
                 "  Return Null, Null\n",
                 "Return in B0 has the wrong number of operands");
}

Test(check, an_operand_of_the_wrong_type)
{
    expect_fault("B0:\n"
                 "  t0:Value = Argument<0>\n"
                 "  t1:Int = AddInt t0, Int=1\n"
                 "  Return t1\n",
                 "AddInt in B0 has an operand of the wrong type");
}

Test(check, a_use_that_is_not_dominated)
{
    expect_fault("B0:\n"
                 "  Branch Bool=1 -> B1, B2\n"
                 "B1:\n"
                 "  t0:Int = Argument<0>\n"
                 "  Jump -> B2\n"
                 "B2:\n"
                 "  Return t0\n",
                 "Return in B2 uses a value that does not dominate it");
}

Test(check, a_guard_without_a_state)
{
    expect_fault("B0:\n"
                 "  Guard Bool=1\n"
                 "  Return Null\n",
                 "Guard in B0 lacks a frame state");
}

Test(check, a_throw_without_a_state)
{
    expect_fault("B0:\n"
                 "  t0:Value = Argument<0>\n"
                 "  Release t0 exits\n"
                 "  Return Null\n",
                 "Release in B0 lacks a frame state");
}

Test(check, a_needless_state)
{
    expect_fault("B0:\n"
                 "  t0:Value = Argument<0>\n"
                 "  Retain t0 {guard f@0}\n"
                 "  Return Null\n",
                 "Retain in B0 has a needless frame state");
}

Test(check, slots_out_of_order)
{
    expect_fault("B0:\n"
                 "  Exit {guard f@0 3=Null 2=Null}\n",
                 "Exit in B0 has a frame state whose slots are out of order");
}

Test(check, a_state_with_its_own_result)
{
    expect_fault("B0:\n"
                 "  t0:Value = Argument<0>\n"
                 "  t1:Int = CheckType t0 {guard f@0 2=t1}\n"
                 "  Return t1\n",
                 "CheckType in B0 has a frame state with a value that does not dominate it");
}

Test(check, a_missing_target)
{
    expect_fault("B0:\n"
                 "  Switch<0,2> Int=0 -> B1, B1\n"
                 "B1:\n"
                 "  Return Null\n",
                 "Switch in B0 has the wrong number of targets");
}

Test(check, a_missing_argument)
{
    expect_fault("B0:\n"
                 "  Jump -> B1\n"
                 "B1(t0:Int):\n"
                 "  Return t0\n",
                 "Jump in B0 does not pass one value for each parameter");
}

Test(check, an_argument_of_the_wrong_type)
{
    expect_fault("B0:\n"
                 "  Jump Null -> B1\n"
                 "B1(t0:Int):\n"
                 "  Return t0\n",
                 "Jump in B0 passes a value that does not fit its parameter");
}

Test(check, a_loop_with_two_entries)
{
    expect_fault("B0:\n"
                 "  Branch Bool=1 -> B1, B2\n"
                 "B1:\n"
                 "  Jump -> B2\n"
                 "B2:\n"
                 "  Jump -> B1\n",
                 "Jump in B2 enters a loop other than at its header");
}

Test(check, a_use_of_a_replaced_value)
{
    IrUnit *unit = unit_from("B0:\n"
                             "  t0:Int = Argument<0>\n"
                             "  Return t0\n");
    ir_replace(unit->entry->first, ir_int(unit, 1));
    expect_unit_fault(unit, "Return in B0 uses a value that does not dominate it");
}
