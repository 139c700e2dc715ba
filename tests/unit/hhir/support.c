#include "tests/unit/hhir/support.h"

const TypeNames test_names = {find_class, find_func};

static Arena arena;

void declare_test_program(void)
{
    run_php("off", "function f() {}"
                   "interface Marked {}"
                   "class Base { function m() {} }"
                   "class Left extends Base implements Marked {}"
                   "class Right extends Base {}"
                   "final class Other implements Marked {}");
}

static const char *keep(Text *text)
{
    const char *kept = arena_copy_span(&arena, text_span(text)).data;
    text_free(text);
    return kept;
}

Type type_from(const char *text)
{
    Type type;
    cr_assert(type_parse(span_of(text), &test_names, &type), "cannot read the type %s", text);
    return type;
}

const char *type_text(Type type)
{
    Text text = {0};
    type_show(type, &text);
    return keep(&text);
}

IrUnit *unit_from(const char *text)
{
    Text problem = {0};
    IrUnit *unit = ir_parse(&arena, span_of(text), &test_names, &problem);
    cr_assert_not_null(unit, "%s", text_chars(&problem));
    return unit;
}

const char *unit_text(IrUnit *unit)
{
    Text text = {0};
    ir_print(unit, &text);
    return keep(&text);
}

void expect_pass(PassId pass, const char *before, const char *after)
{
    Text problem = {0};
    IrUnit *unit = unit_from(before);
    cr_assert(ir_check(unit, &problem), "before the pass: %s", text_chars(&problem));
    pass_run(unit, pass);
    const char *result = unit_text(unit);
    cr_expect(ir_check(unit, &problem), "after the pass: %s", text_chars(&problem));
    cr_expect(strcmp(result, after) == 0, "%s gave\n%sand not\n%s", pass_names[pass], result, after);
    ir_unit_free(unit);
}

void expect_unchanged(PassId pass, const char *text)
{
    expect_pass(pass, text, text);
}
