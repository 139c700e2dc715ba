/* Regions selected from the profiles of real programs. */
#include "regions/region.h"

#include "tests/unit/php_program.h"

static Arena arena;

static Region *select_with(const char *name, uint32_t entry, RegionOptions options)
{
    return region_select(&arena, find_func(span_of(name)), entry, options);
}

/* Runs the program, and selects the region at the start of its function f. */
static Region *region_of(const char *source)
{
    run_php("profile", source);
    return select_with("f", 0, (RegionOptions){.inlines = true});
}

static bool covers_line(const RegionFrame *frame, uint32_t line)
{
    bitset_each(pc, frame->included) {
        if (frame->func->decl->lines[pc] == line && frame->func->decl->code[pc].opcode == OP_ASSIGN_OP)
            return true;
    }
    return false;
}

/* `lines` has a character for each line of the source: + if its `+=` is covered, and - if not. */
static void expect_lines(const Region *region, const char *lines)
{
    for (uint32_t i = 0; lines[i]; i++)
        cr_expect_eq(covers_line(region->root, i + 1), lines[i] == '+', "line %u", i + 1);
}

static const CallDecision *decision_for(const RegionFrame *frame, const char *name)
{
    vec_each(call, &frame->calls) {
        if ((*call)->target == find_func(span_of(name)))
            return *call;
    }
    cr_assert_fail("there is no call of %s", name);
    return NULL;
}

static void expect_verdict(const RegionFrame *frame, const char *name, InlineVerdict verdict)
{
    const CallDecision *call = decision_for(frame, name);
    cr_expect_eq(call->verdict, verdict, "%s has verdict %d, not %d", name, call->verdict, verdict);
    cr_expect_eq(call->callee != NULL, verdict == VERDICT_INLINED);
}

/* The source with each @ replaced by `count` statements of one instruction. */
static const char *padded(const char *source, int count)
{
    Text text = {0};
    for (const char *at = source; *at; at++) {
        for (int i = 0; *at == '@' && i < count; i++)
            text_printf(&text, "$x += 1;");
        if (*at != '@')
            text_append_char(&text, *at);
    }
    const char *result = arena_copy_span(&arena, text_span(&text)).data;
    text_free(&text);
    return result;
}

static const char branches[] = "function f($x) {\n"
                               "    if ($x === 0) $x += 1;\n"
                               "    elseif ($x === 1) $x += 2;\n"
                               "    else $x += 3;\n"
                               "    $x += 4;\n"
                               "}\n"
                               "f(0); f(1);";

Test(blocks, the_sides_that_ran_and_their_merge_are_covered)
{
    expect_lines(region_of(branches), "-++-+");
}

Test(blocks, the_last_resort_covers_what_never_ran)
{
    run_php("profile", branches);
    expect_lines(select_with("f", 0, (RegionOptions){.covers_unseen = true}), "-++++");
}

Test(blocks, only_a_handler_that_ran_is_covered)
{
    expect_lines(region_of("function f($x) {\n"
                           "    try { intdiv(1, $x); } catch (Error) { $x += 1; }\n"
                           "    try { intdiv(1, $x); } catch (Error) { $x += 2; }\n"
                           "}\n"
                           "f(0);"),
                 "-+-");
}

Test(blocks, a_region_ends_at_a_yield)
{
    run_php("profile", "function f($x) {\n"
                       "    $x += 1; yield;\n"
                       "    $x += 2; yield;\n"
                       "}\n"
                       "foreach (f(0) as $_);");
    expect_lines(select_with("f", 1, (RegionOptions){0}), "-+-");
    expect_lines(select_with("f", 2, (RegionOptions){0}), "--+");
}

static const char loops[] = "function f($x) {\n"
                            "    $x += 1;\n"
                            "    for ($i = 0; $i < 3; $i++) {\n"
                            "        $x += 2;\n"
                            "        for ($j = 0; $j < 3; $j++) $x += 3;\n"
                            "    }\n"
                            "    $x += 4;\n"
                            "}\n"
                            "f(0);";

Test(loops, nested_loops_are_covered_whole)
{
    const Region *region = region_of(loops);
    expect_lines(region, "-+-++-+");
    uint32_t headers = 0, outer_headers = 0;
    bitset_each(pc, region->root->included) {
        headers += region->root->flow->facts[pc].loop_end != 0;
        outer_headers += region->root->flow->facts[pc].has_inner_loop;
    }
    cr_expect_eq(headers, 2);
    cr_expect_eq(outer_headers, 1);
    cr_expect_not(region->root->flow->has_tangled_loops);
}

Test(loops, either_header_reaches_both_loops_but_nothing_before_them)
{
    run_php("profile", loops);
    expect_lines(select_with("f", 1, (RegionOptions){0}), "---++-+");
    expect_lines(select_with("f", 2, (RegionOptions){0}), "---++-+");
}

Test(inlining, callees_nest_and_cover_only_what_ran)
{
    const Region *region = region_of("function h($x) { if ($x)\n"
                                     "    $x += 1;\n"
                                     "    $x += 2; }\n"
                                     "function g() { h(0); }\n"
                                     "function f() { for ($i = 0; $i < 8; $i++) g(); }\n"
                                     "f(); f();");
    expect_verdict(region->root, "g", VERDICT_INLINED);
    const RegionFrame *g = decision_for(region->root, "g")->callee;
    const CallDecision *h = decision_for(g, "h");
    cr_assert_not_null(h->callee);
    cr_expect_float_eq(h->frequency, 8, 1e-9);
    cr_expect_eq(h->callee->depth, 2);
    cr_expect(!covers_line(h->callee, 2) && covers_line(h->callee, 3));
    cr_expect_eq(region->inlined_size, g->size + h->callee->size);
}

Test(inlining, a_polymorphic_call_is_split_by_its_common_targets)
{
    const Region *region =
        region_of("class A { function m() {} } class B { function m() {} } class C { function m() {} }"
                  "function f($o) { $o->m(); }"
                  "f(new C); for ($i = 0; $i < 20; $i++) { f(new A); f(new B); }");
    expect_verdict(region->root, "A::m", VERDICT_INLINED);
    expect_verdict(region->root, "B::m", VERDICT_INLINED);
    expect_verdict(region->root, "C::m", VERDICT_RARE_TARGET);
}

Test(inlining, a_rare_target_is_inlined_where_types_prove_it)
{
    Region *region = region_of("class A { function m() {} } class C { function m() {} }"
                               "function f($o) { $o->m(); }"
                               "for ($i = 0; $i < 20; $i++) f(new A); f(new C);");
    const CallDecision *rare = decision_for(region->root, "C::m");
    cr_expect_null(region_callee(region, region->root, rare->pc, rare->target, false));
    cr_expect_not_null(region_callee(region, region->root, rare->pc, rare->target, true));
}

Test(inlining, a_closure_is_inlined)
{
    const Region *region = region_of("function f($c) { return $c(1); } f(fn($x) => $x + 1);");
    cr_assert_eq(region->root->calls.count, 1);
    const CallDecision *call = region->root->calls.items[0];
    cr_expect(call->callee && call->target->decl->flags & FUNC_CLOSURE);
}

Test(reasons, builtin)
{
    const Region *region = region_of("function f($x) { return strrev($x); } f('ab');");
    cr_assert_eq(region->root->calls.count, 1);
    cr_expect_eq(region->root->calls.items[0]->verdict, VERDICT_BUILTIN);
}

Test(reasons, no_profile)
{
    run_php("profile", "function g() {} function f() { g(); } f();");
    find_func(span_of("g"))->profile = NULL; /* as if it were still in the interpreter */
    expect_verdict(select_with("f", 0, (RegionOptions){.inlines = true})->root, "g", VERDICT_NO_PROFILE);
}

Test(reasons, needs_a_frame)
{
    const Region *region = region_of("function names($x) { return $$x; }"
                                     "function yields() { yield 1; }"
                                     "function tangled($x) { goto in; top: $x--; in: if ($x) goto top; }"
                                     "function f() { names('x'); yields(); tangled(3); } f();");
    expect_verdict(region->root, "names", VERDICT_NEEDS_FRAME);
    expect_verdict(region->root, "yields", VERDICT_NEEDS_FRAME);
    expect_verdict(region->root, "tangled", VERDICT_NEEDS_FRAME);
}

Test(reasons, references_are_none)
{
    const Region *region = region_of("function &gives() { static $x; return $x; } function takes(&$x) {}"
                                     "function f() { gives(); takes($x); } f();");
    expect_verdict(region->root, "gives", VERDICT_INLINED);
    expect_verdict(region->root, "takes", VERDICT_INLINED);
}

Test(reasons, discarded_result_warns)
{
    const Region *region = region_of("#[NoDiscard] function warns() { return 1; }"
                                     "#[NoDiscard] function used() { return 1; }"
                                     "function f() { warns(); return used(); } @f();");
    expect_verdict(region->root, "used", VERDICT_INLINED);
    expect_verdict(region->root, "warns", VERDICT_UNUSUAL_CALLEE);
}

Test(reasons, too_few_arguments)
{
    const Region *region = region_of("function g($x) {} function f() { try { g(); } catch (Error) {} } f();");
    expect_verdict(region->root, "g", VERDICT_TOO_FEW_ARGUMENTS);
}

/* Follows each frame's only call to the first that is not inlined. */
static const CallDecision *first_refusal(const RegionFrame *frame)
{
    cr_assert_eq(frame->calls.count, 1);
    const CallDecision *call = frame->calls.items[0];
    return call->callee ? first_refusal(call->callee) : call;
}

Test(reasons, recursive)
{
    const Region *region = region_of("function f($n) { if ($n) f($n - 1); } f(20);");
    expect_verdict(region->root, "f", VERDICT_INLINED);
    cr_expect_eq(first_refusal(region->root)->verdict, VERDICT_RECURSIVE);
}

Test(reasons, too_deep)
{
    const Region *region =
        region_of("function g20() {}"
                  "for ($i = 19; $i > 0; $i--) eval(sprintf('function g%d() { g%d(); }', $i, $i + 1));"
                  "function f() { g1(); } f();");
    cr_expect_eq(first_refusal(region->root)->verdict, VERDICT_TOO_DEEP);
}

Test(reasons, a_cold_call_is_inlined_only_if_tiny)
{
    const Region *region = region_of(padded("function g($x) { @ } function tiny() {}"
                                            "function f($i) { if ($i === 0) { g(0); tiny(); } }"
                                            "for ($i = 0; $i < 1000; $i++) f($i);",
                                            30));
    expect_verdict(region->root, "g", VERDICT_COLD_CALL);
    expect_verdict(region->root, "tiny", VERDICT_INLINED);
}

Test(reasons, a_large_callee_is_inlined_only_in_a_loop)
{
    const Region *region =
        region_of(padded("function once($x) { @ } function often($x) { @ }"
                         "function f() { once(0); for ($i = 0; $i < 50; $i++) often(0); } f();",
                         120));
    expect_verdict(region->root, "once", VERDICT_TOO_LARGE);
    expect_verdict(region->root, "often", VERDICT_INLINED);
}

Test(reasons, the_budget_goes_to_the_hottest_call)
{
    const Region *region = region_of(padded("function g($x) { @ } function hot($x) { @ }"
                                            "eval('function f() {' . str_repeat('g(0);', 100)"
                                            "     . 'for ($i = 0; $i < 50; $i++) hot(0); }'); f();",
                                            40));
    uint32_t refused = 0;
    vec_each(call, &region->root->calls)
        refused += (*call)->verdict == VERDICT_OVER_BUDGET;
    cr_expect(refused > 0 && refused < 100);
    expect_verdict(region->root, "hot", VERDICT_INLINED);
}

Test(reasons, a_lean_region_inlines_only_what_is_tiny_or_in_a_long_loop)
{
    run_php("profile", padded("function once($x) { @ } function often($x) { @ } function tiny() {}"
                              "function f() { once(0); tiny(); for ($i = 0; $i < 200; $i++) often(0); } f();",
                              30));
    const Region *region =
        select_with("f", 0, (RegionOptions){.inlines = true, .skips_seldom_calls = true, .is_lean = true});
    expect_verdict(region->root, "once", VERDICT_SELDOM_CALL);
    expect_verdict(region->root, "tiny", VERDICT_INLINED);
    expect_verdict(region->root, "often", VERDICT_INLINED);
}

Test(reasons, the_dump_names_what_is_left_out)
{
    run_php("profile", "function g() {} function f($x) { if ($x) echo 1; g(); } f(0);");
    const Region *region = select_with("f", 0, (RegionOptions){.inlines = false});
    expect_verdict(region->root, "g", VERDICT_DISABLED);
    Text dump = {0};
    region_print(region, &dump);
    cr_expect(strstr(text_chars(&dump), "never ran"), "%s", text_chars(&dump));
    cr_expect(strstr(text_chars(&dump), "to g: inlining is switched off"), "%s", text_chars(&dump));
    text_free(&dump);
}
