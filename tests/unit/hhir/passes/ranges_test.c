/* Range analysis, and the intervals that it rests on. */
#include "tests/unit/hhir/support.h"

#include "hhir/passes/interval.h"

TestSuite(ranges, .init = declare_test_program);

Test(ranges, a_counter_below_a_limit_neither_overflows_nor_turns_negative)
{
    expect_pass(PASS_ranges,
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Jump Int=0 -> B1\n"
                "B1(t1:Int):\n"
                "  t2:Bool = Compare<lt> t1, t0\n"
                "  Branch t2 -> B2, B3\n"
                "B2:\n"
                "  t3:Int = AddChecked t1, Int=1 {guard f@0}\n"
                "  Jump t3 -> B1\n"
                "B3:\n"
                "  t4:Int = RemInt t1, Int=8\n"
                "  t5:Int = AddChecked t1, t4 {guard f@1}\n"
                "  Return t5\n",
                /* becomes */
                "B0:\n"
                "  t0:Int = Argument<0>\n"
                "  Jump Int=0 -> B1\n"
                "B1(t1:Int):\n"
                "  t2:Bool = Compare<lt> t1, t0\n"
                "  Branch t2 -> B2, B3\n"
                "B2:\n"
                "  t3:Int = AddInt t1, Int=1\n"
                "  Jump t3 -> B1\n"
                "B3:\n"
                "  t4:Int = AndInt t1, Int=7\n"
                "  t5:Int = AddChecked t1, t4 {guard f@1}\n"
                "  Return t5\n");
}

Test(ranges, a_counter_that_may_reach_its_limit_stays_checked)
{
    expect_unchanged(PASS_ranges, "B0:\n"
                                  "  t0:Int = Argument<0>\n"
                                  "  Jump Int=0 -> B1\n"
                                  "B1(t1:Int):\n"
                                  "  t2:Bool = Compare<le> t1, t0\n"
                                  "  Guard t2 {guard f@0}\n"
                                  "  t3:Int = AddChecked t1, Int=1 {guard f@0}\n"
                                  "  Jump t3 -> B1\n");
}

static const int64_t edges[] = {INT64_MIN, INT64_MIN + 1, -0x100000000,  -3,       -1, 0, 1, 2, 5, 62,
                                64,        0xFFFFFFFF,    INT64_MAX - 1, INT64_MAX};

/* False where the instruction would exit, or its guards rule the operands out. */
static bool compute(IrOp op, int64_t a, int64_t b, int64_t *result)
{
    switch (op) {
    case IR_ADD_INT: return *result = (int64_t)((uint64_t)a + (uint64_t)b), true;
    case IR_SUB_INT: return *result = (int64_t)((uint64_t)a - (uint64_t)b), true;
    case IR_MUL_INT: return *result = (int64_t)((uint64_t)a * (uint64_t)b), true;
    case IR_ADD_CHECKED: return !__builtin_add_overflow(a, b, result);
    case IR_SUB_CHECKED: return !__builtin_sub_overflow(a, b, result);
    case IR_MUL_CHECKED: return !__builtin_mul_overflow(a, b, result);
    case IR_DIV_INT: return b && b != -1 && (*result = a / b, true);
    case IR_REM_INT: return b && b != -1 && (*result = a % b, true);
    case IR_AND_INT: return *result = a & b, true;
    case IR_OR_INT: return *result = a | b, true;
    case IR_XOR_INT: return *result = a ^ b, true;
    case IR_SHL_INT: return *result = (int64_t)((uint64_t)a << (b & 63)), true;
    default: return *result = a >> (b & 63), true;
    }
}

static bool holds(Comparison comparison, int64_t a, int64_t b)
{
    bool outcomes[] = {a == b, a < b, a <= b, (uint64_t)a < (uint64_t)b};
    return outcomes[comparison / 2] != (comparison & 1);
}

static bool has(Interval interval, int64_t value)
{
    return interval.least <= value && value <= interval.greatest;
}

static bool is_sound(Interval left, Interval right, int64_t a, int64_t b)
{
    bool is_right = true;
    int64_t result;
    for (IrOp op = IR_ADD_INT; op <= IR_SHR_INT; op++)
        is_right &= !compute(op, a, b, &result) || has(interval_of_result(&(Instr){op}, left, right), result);
    for (Comparison comparison = CMP_EQ; comparison <= CMP_NOT_BELOW; comparison++) {
        bool outcome = holds(comparison, a, b);
        is_right &= interval_compare(comparison, left, right) != (outcome ? SURELY_FAILS : SURELY_HOLDS);
        is_right &= !outcome || has(interval_narrow(comparison, left, right), a);
    }
    return is_right;
}

Test(ranges, an_interval_holds_all_that_can_come_of_its_operands)
{
    enum { COUNT = COUNT_OF(edges), PAIRS = COUNT * COUNT };
    for (size_t i = 0; i < (size_t)PAIRS * PAIRS; i++) {
        size_t a = i % COUNT, a_end = i / COUNT % COUNT, b = i / PAIRS % COUNT, b_end = i / PAIRS / COUNT;
        Interval left = {edges[a], edges[a_end]}, right = {edges[b], edges[b_end]};
        bool is_right = true;
        for (size_t x = a; x <= a_end; x++) {
            for (size_t y = b; y <= b_end; y++)
                is_right &= is_sound(left, right, edges[x], edges[y]);
        }
        if (!is_right)
            cr_assert_fail("[%zu, %zu] with [%zu, %zu]", a, a_end, b, b_end);
    }
}
