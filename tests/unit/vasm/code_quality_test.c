/* What allocation and layout promise about the code, beyond its being right. */
#include "tests/unit/vasm/fixture.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(code_quality, .init = fixture_set_up, .fini = fixture_tear_down);

/* How the listing spells things. */
#ifdef __aarch64__
#define JUMP "\nb #"
#define JUMP_IF_LESS "b.lt #"
#define CALL "\nbl #"
#define RETURN_VALUE(digit) "w0, #0x" #digit
enum { LOOP_ALIGNMENT = 16 };

static int count_slot_accesses(const char *text)
{
    return count_occurrences(text, ", [sp") + count_occurrences(text, ", [x29") -
           count_occurrences(text, "x29, x30, [sp");
}

static int count_stored_words(const char *text)
{
    return count_occurrences(text, "str ") + count_occurrences(text, "stur ") +
           2 * count_occurrences(text, "stp ");
}
#else
#define JUMP "\njmp "
#define JUMP_IF_LESS "jl "
#define CALL "\ncall "
#define RETURN_VALUE(digit) "eax, " #digit
enum { LOOP_ALIGNMENT = 32 };

static int count_slot_accesses(const char *text)
{
    return count_occurrences(text, "[rbp");
}

static int count_stored_words(const char *text)
{
    return count_occurrences(text, "mov qword ptr [rbp");
}
#endif

static int calls;

static void count_call(void)
{
    calls++;
}

static void call_helper(VcallKind kind, Vstate state)
{
    vasm_call(unit, &(Vcall){.kind = kind, .callee = vasm_pointer(unit, count_call), .state = state});
}

/* for (i = sum = 0; i < argument 0; i++) { sum += i; if (i == argument 1) call; }, with `extra` more values
 * in the states. */
static void compile_sum(VcallKind kind, Vheat call_heat, uint32_t extra)
{
    Vblock *header = vasm_block(unit, 101, VASM_HOT);
    Vblock *body = vasm_block(unit, 100, VASM_HOT);
    Vblock *call = vasm_block(unit, call_heat == VASM_HOT ? 90 : 0, call_heat);
    Vblock *latch = vasm_block(unit, 100, VASM_HOT);
    Vblock *done = vasm_block(unit, 1, VASM_HOT);
    Vreg values[64] = {vasm_parameter(unit, header, VCLASS_GENERAL),
                       vasm_parameter(unit, header, VCLASS_GENERAL)};
    Vreg i = values[1];
    for (uint32_t n = 0; n < extra; n++)
        values[2 + n] = vasm_add(unit, W64, argument(1), number(n + 1));
    vasm_jump(unit, header, VREGS(number(0), number(0)));
    vasm_switch_to(unit, header);
    vasm_branch(unit, vcond(VCC_LT, W64, i, argument(0)), body, done);
    vasm_switch_to(unit, done);
    vasm_return(unit, values[0], VREG_NONE);
    vasm_switch_to(unit, body);
    values[0] = vasm_add_checked(unit, W64, values[0], i, vasm_state(unit, 1, values, 2 + extra));
    vasm_branch(unit, vcond(VCC_EQ, W64, i, argument(1)), call, latch);
    vasm_switch_to(unit, call);
    call_helper(kind, vasm_state(unit, 2, values, 2 + extra));
    vasm_jump(unit, latch, NULL, 0);
    vasm_switch_to(unit, latch);
    vasm_jump(unit, header, VREGS(values[0], vasm_add(unit, W64, i, number(1))));
    compile();
    cr_assert_eq(run(10, 3).first, 45);
    cr_assert_eq(calls, 1);
}

/* The hot blocks from the loop's padding on. */
static const char *loop_text(void)
{
    const char *text = strstr(hot_text(), JUMP);
    cr_assert_not_null(text, "the loop is not rotated:\n%s", hot_text());
    return text + strlen(JUMP);
}

Test(code_quality, a_loop_turns_with_one_taken_branch_at_an_aligned_top)
{
    compile_sum(VCALL_PRESERVING, VASM_COLD, 0);
    cr_assert_eq(count_occurrences(loop_text(), JUMP), 0, "%s", hot_text());
    const char *back_edge = strstr(loop_text(), JUMP_IF_LESS);
    cr_assert_not_null(back_edge, "%s", hot_text());
    cr_assert_eq(strtoull(back_edge + strlen(JUMP_IF_LESS), NULL, 16) % LOOP_ALIGNMENT, 0);
    cr_assert_eq(count_occurrences(hot_text(), CALL), 0);
}

Test(code_quality, a_cold_full_call_costs_the_hot_path_no_spill)
{
    compile_sum(VCALL_FULL, VASM_COLD, 4);
    cr_assert_eq(count_slot_accesses(hot_text()), 0, "%s", hot_text());
    cr_assert_gt(count_slot_accesses(cold_text()), 0);
}

Test(code_quality, a_large_state_is_spilled_before_the_loop)
{
    compile_sum(VCALL_FULL, VASM_COLD, 60);
    cr_assert_eq(count_slot_accesses(loop_text()), 0, "%s", hot_text());
}

Test(code_quality, a_preserving_call_moves_nothing)
{
    compile_sum(VCALL_PRESERVING, VASM_COLD, 4);
    cr_assert_eq(count_occurrences(cold_text(), "mov"), 0, "%s", cold_text());
}

Test(code_quality, values_cross_a_hot_leaf_call_in_registers)
{
    compile_sum(VCALL_LEAF, VASM_HOT, 0);
    cr_assert_eq(count_slot_accesses(hot_text()), 0, "%s", hot_text());
}

Test(code_quality, an_invariant_is_stored_once_though_the_loop_calls)
{
    compile_sum(VCALL_FULL, VASM_HOT, 4);
    cr_assert_eq(count_stored_words(loop_text()), 2, "only the sum and the counter:\n%s", hot_text());
}

Test(code_quality, slots_are_reused)
{
    Vreg value = argument(0);
    for (int i = 0; i < 50; i++) {
        call_helper(VCALL_FULL, (Vstate){0});
        value = vasm_add(unit, W64, value, number(i));
    }
    vasm_return(unit, value, VREG_NONE);
    compile();
    cr_assert_eq(code.maps->frame_size, 16);
    cr_assert_eq(run(1, 0).first, 1226);
}

Test(code_quality, the_heavier_successor_falls_through)
{
    restart(100);
    Vblock *blocks[] = {vasm_block(unit, 10, VASM_HOT), vasm_block(unit, 90, VASM_HOT)};
    vasm_branch(unit, vcond_nonzero(unit, W64, argument(0)), blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) {
        vasm_switch_to(unit, blocks[i]);
        vasm_return(unit, number(i + 1), VREG_NONE);
    }
    compile();
    const char *text = hot_text();
    cr_assert_lt(strstr(text, RETURN_VALUE(2)), strstr(text, RETURN_VALUE(1)), "%s", text);
}

Test(code_quality, equal_exits_share_a_stub_and_a_call_shares_its_locations)
{
    Vstate state = vasm_state(unit, 7, VREGS(argument(0), argument(1)));
    for (int i = 1; i <= 3; i++)
        vasm_exit_if(unit, vcond(VCC_EQ, W64, argument(0), number(i)), state);
    vasm_return(unit,
                vasm_call(unit, &(Vcall){VCALL_FULL, vasm_pointer(unit, getpid), .returns = VRETURNS_WORD,
                                         .state = state, .exit = {W32, VCC_EQ, 0, -1}})
                    .first,
                VREG_NONE);
    compile();
    const Site *sites = code.maps->sites;
    cr_assert_eq(code.maps->site_count, 3);
    cr_assert(sites[0].kind == SITE_FULL_CALL && sites[2].is_exit_after_call);
    cr_assert_eq(sites[0].locations.start, sites[2].locations.start);
    cr_assert_eq(run(2, 0).first, 7);
    cr_assert_eq(run(2, 0).second, 2);
}

typedef Vreg CheckedOperation(Vunit *unit, Vwidth width, Vreg a, Vreg b, Vstate state);

/* The operands die at the operation, so its result takes the register of one of them. */
static void check_overflow(CheckedOperation *operation, Vwidth width, int second_operand, int watched)
{
    static int64_t sink;
    int64_t large = width == W64 ? INT64_MAX - 1 : INT32_MAX - 1 + (INT64_C(5) << 32);
    int64_t values[] = {large, operation == vasm_sub_checked ? -3 : 3};
    restart(1);
    Vreg operands[] = {argument(0), argument(1), number(values[1])};
    Vreg result = operation(unit, width, operands[0], operands[second_operand],
                            vasm_state(unit, 9, &operands[watched], 1));
    vasm_store(unit, W64, vaddr_absolute(unit, &sink), result);
    vasm_return(unit, number(0), number(0));
    compile();
    WordPair exit = run(values[0], values[1]);
    cr_assert(exit.first == 9 && exit.second == (uint64_t)values[watched], "%s", hot_text());
    cr_assert_eq(run(2, values[1]).first, 0);
}

Test(code_quality, an_overflow_exit_sees_the_old_operands)
{
    CheckedOperation *operations[] = {vasm_add_checked, vasm_sub_checked, vasm_mul_checked};
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        for (int second = operations[i] == vasm_sub_checked; second < 3; second++) {
            for (int watched = 0; watched < 2; watched++) {
                check_overflow(operations[i], W32, second, watched);
                check_overflow(operations[i], W64, second, watched);
            }
        }
    }
}

Test(code_quality, a_unit_calls_itself_directly)
{
    Vblock *small = vasm_block(unit, 1, VASM_HOT);
    Vblock *large = vasm_block(unit, 1, VASM_HOT);
    vasm_branch(unit, vcond(VCC_LT, W64, argument(0), number(2)), small, large);
    vasm_switch_to(unit, small);
    vasm_return(unit, argument(0), VREG_NONE);
    vasm_switch_to(unit, large);
    Vreg terms[2];
    for (int i = 0; i < 2; i++) {
        Vreg smaller = vasm_sub(unit, W64, argument(0), number(i + 1));
        terms[i] = vasm_call(unit, &(Vcall){VCALL_FULL, .arguments = &smaller, .argument_count = 1,
                                            .returns = VRETURNS_WORD})
                       .first;
    }
    vasm_return(unit, vasm_add(unit, W64, terms[0], terms[1]), VREG_NONE);
    compile();
    cr_assert_eq(run(20, 0).first, 6765);
    cr_assert_eq(count_occurrences(hot_text(), CALL "0x"), 2);
}

Test(code_quality, the_frame_area_is_aligned_where_the_maps_say)
{
    vasm_return(unit, vasm_frame_address(unit, 0), vasm_frame_pointer(unit));
    vasm_set_frame_area(unit, 40);
    compile();
    WordPair result = run(0, 0);
    cr_assert_eq(result.first % 16, 0);
    cr_assert_eq((int64_t)(result.first - result.second), code.maps->frame_area_offset);
    cr_assert_leq(code.maps->frame_area_offset, -40);
}
