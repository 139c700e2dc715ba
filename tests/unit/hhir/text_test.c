/* The printer and the parser. */
#include "tests/unit/hhir/support.h"

TestSuite(text, .init = declare_test_program);

static const char every_feature[] =
    "B0 weight 1024:\n"
    "  t0:Null|Object<=Base = Argument<0>\n"
    "  t1:Object=Left = CheckType t0 {guard Base::m@7 0=&t0 2=Int=-1 3=home 4=&String=\"a\\20b\\7d\"}\n"
    "  t2:Pointer = FrameArea\n"
    "  t3:Place = AddressOf<home,32> t2\n"
    "  t4:Value = Call Pointer=0x1000, t1, t3, Int=2 {throw f@1} exits\n"
    "  Jump Int=0, Float=-0 -> B1\n"
    "B1(t5:Int, t6:Float) weight 40:\n"
    "  t7:Int = AddChecked t5, Int=1 {guard f@2 2=t5}\n"
    "  t8:Float = MulFloat t6, Float=1.0E+25\n"
    "  Switch<-1,2> t7 -> B2, B3, B4\n"
    "B2:\n"
    "  Jump t7, t8 -> B1\n"
    "B3 weight 0 cold:\n"
    "  Release t4 {throw @0 9=t1}\n"
    "  Exit {unseen f@3}\n"
    "B4:\n"
    "  t9:Shared|String = ByteString t7\n"
    "  Return t9\n";

Test(text, what_is_read_prints_the_same)
{
    Text problem = {0};
    IrUnit *unit = unit_from(every_feature);
    cr_expect(ir_check(unit, &problem), "%s", text_chars(&problem));
    cr_expect_str_eq(unit_text(unit), every_feature);
}

Test(text, the_printer_numbers_in_order)
{
    IrUnit *unit = unit_from("B5:\n"
                             "  t9:Int = Argument<0>\n"
                             "  Jump t9 -> B2\n"
                             "B3:\n"
                             "  Return Null\n"
                             "B2(t4:Int):\n"
                             "  Return t4\n");
    cr_expect_str_eq(unit_text(unit), "B0:\n"
                                      "  t0:Int = Argument<0>\n"
                                      "  Jump t0 -> B1\n"
                                      "B1(t1:Int):\n"
                                      "  Return t1\n");
}

Test(text, each_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "line 0: the text ends without the block \"B0\"\n"},
        {"Return Null", "line 1: no block has begun before \"Return Null\"\n"},
        {"B0\n", "line 1: expected \":\" before \"\"\n"},
        {"B0:\nB0:", "line 2: a second definition of \"B0\"\n"},
        {"B0:\nJump -> B7", "line 2: the text ends without the block \"B7\"\n"},
        {"B0:\nLeap", "line 2: there is no instruction \"Leap\"\n"},
        {"B0:\nReturn t3", "line 2: no earlier line defines \"t3\"\n"},
        {"B0:\nReturn Int", "line 2: an operand needs one value, unlike \"Int\"\n"},
        {"B0(t0:Int, t0:Int):", "line 1: a second definition of \"t0\"\n"},
        {"B0(t0:Integer):", "line 1: cannot read the type \"Integer\"\n"},
        {"B0:\nt0:Int = Request", "line 2: the table gives another result for \"t0:Int = Request\"\n"},
        {"B0:\nt0:Int = Argument<x>", "line 2: cannot read the extra data \"x\"\n"},
        {"B0:\nt0:Int = Argument", "line 2: expected \"<\" before \"\"\n"},
        {"B0:\nExit {whim f@0}", "line 2: there is no reason to exit named \"whim\"\n"},
        {"B0:\nExit {guard g@0}", "line 2: there is no function \"g\"\n"},
        {"B0:\nExit {guard f@0", "line 2: expected a number before \"\"\n"},
        {"B0:\nReturn Null now", "line 2: expected the line to end before \"now\"\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Text problem = {0};
        cr_expect_null(ir_parse(&arena, span_of(cases[i][0]), &test_names, &problem));
        cr_expect_str_eq(text_chars(&problem), cases[i][1]);
        text_free(&problem);
        arena_free(&arena);
    }
}

Test(text, text_cut_anywhere_gives_a_unit_or_a_reason)
{
    for (size_t length = 0; length < sizeof(every_feature); length++) {
        Arena arena = {0};
        Text problem = {0};
        IrUnit *unit = ir_parse(&arena, (Span){every_feature, length}, &test_names, &problem);
        cr_assert_eq(!unit, problem.length > 0);
        if (unit)
            ir_unit_free(unit);
        text_free(&problem);
        arena_free(&arena);
    }
}
