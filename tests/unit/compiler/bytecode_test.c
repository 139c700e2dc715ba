/* The code for patterns whose shape the interpreter and the JIT rely on. */
#include "tests/unit/compiler/support.h"
#include "vm/bytecode/print.h"

static void expect_code(const char *function, const char *expected)
{
    CompileResult result = compile_code(function);
    cr_assert_eq(result.failure, COMPILE_SUCCEEDED);
    const FuncDecl *decl = result.unit->functions[0];
    Text text = {0};
    for (uint32_t i = 0; i < decl->code_length; i++) {
        print_insn(&text, decl, &decl->code[i]);
        text_append_char(&text, '\n');
    }
    cr_expect_str_eq(text_chars(&text), expected, "%s", text_chars(&text));
    text_free(&text);
    unit_free(result.unit);
}

TestSuite(bytecode, .init = library_install);

REQUEST_TEST(bytecode, results_go_straight_to_locals)
{
    expect_code("function f($a, $b) { $c = $a + $b * 2; $a++; return $c; }", "CHECK_PARAM $b\n"
                                                                             "MUL t0, $b, 2\n"
                                                                             "ADD $c, $a, t0!\n"
                                                                             "INC_DEC (pre++) _, $a\n"
                                                                             "RETURN $c\n");
}

REQUEST_TEST(bytecode, conditions_are_branches)
{
    expect_code("function f($a = 0) { if (!($a > 1 && null !== $a) || is_int($a)) echo 1; }",
                "JUMP_IF_PASSED $a -> 2\n"
                "MOVE $a, 0\n"
                "JUMP_COMPARE not (<) 1, $a -> 6\n"
                "JUMP_COMPARE (===) $a, null -> 6\n"
                "IS_TYPE t0, $a, #8\n"
                "JUMP_IF not t0! -> 7\n"
                "ECHO 1\n"
                "RETURN null\n");
}

REQUEST_TEST(bytecode, constants_fold)
{
    expect_code("function f() { return [2 ** 3, 'a' . 1][1] . PHP_INT_SIZE; }", "RETURN \"a18\"\n");
}

REQUEST_TEST(bytecode, a_loop_has_one_back_edge)
{
    expect_code("function f(...$list) { foreach ($list as $k => $v) { if ($v) continue; echo $k; } }",
                "ITER_INIT t0, $list -> 7\n"
                "ITER_NEXT $v, t0, $k -> 6\n"
                "JUMP_IF not $v -> 4\n"
                "JUMP -> 5\n"
                "ECHO $k\n"
                "LOOP #1 -> 1\n"
                "ITER_FREE t0\n"
                "RETURN null\n");
}

REQUEST_TEST(bytecode, keys_come_before_the_walk)
{
    expect_code("function f() { $a[A][B] = C; }", "GET_CONSTANT t0, A\n"
                                                  "GET_CONSTANT t1, B\n"
                                                  "GET_CONSTANT t2, C\n"
                                                  "PLACE_DIM (write) t3, $a, t0!, #0\n"
                                                  "SET_DIM _, t3!, t1!, t2!\n"
                                                  "RETURN null\n");
}

REQUEST_TEST(bytecode, literal_keys_make_a_record)
{
    expect_code("function f() { return ['x' => $x, 'y' => [$y]]; }", "MOVE t0, $x\n"
                                                                     "MOVE t1, $y\n"
                                                                     "NEW_LIST t1, t1!, #1\n"
                                                                     "NEW_RECORD t0, t0!, #2, {x y}\n"
                                                                     "RETURN t0!\n");
}

REQUEST_TEST(bytecode, a_swap_needs_no_array)
{
    expect_code("function f() { [$a, $b] = [$b, $a]; }", "MOVE t0, $b\n"
                                                         "MOVE t1, $a\n"
                                                         "MOVE $a, t0\n"
                                                         "MOVE $b, t1\n"
                                                         "FREE t0!\n"
                                                         "FREE t1!\n"
                                                         "RETURN null\n");
}

REQUEST_TEST(bytecode, a_builtin_leaves_its_argument_unboxed)
{
    expect_code("function f() { sort($a); }", "INIT_FUNCTION t0, sort\n"
                                              "MAKE_REF t2, $a\n"
                                              "CALL (discard) t0, t0!, #1\n"
                                              "UNBOX $a\n"
                                              "FREE t0!\n"
                                              "RETURN null\n");
}
