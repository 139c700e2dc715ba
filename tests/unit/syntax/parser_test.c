#include "vm/syntax/ast_print.h"
#include "vm/syntax/parser.h"

#include <criterion/criterion.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(parser, .fini = free_arena);

static ParseResult parse(const char *source)
{
    return parse_source(&arena, span_of(source), (ParseOptions){.starts_in_php = true});
}

static const Stmt *first_statement(const char *source)
{
    ParseResult result = parse(source);
    cr_assert(result.ok, "%s", result.error.message);
    return result.statements.items[0];
}

static void expect_printed(const char *source, const char *expected)
{
    Text printed = {0};
    ast_print_expr(&printed, first_statement(source)->expr);
    cr_expect_str_eq(text_chars(&printed), expected);
    text_free(&printed);
}

static void expect_error(const char *source, uint32_t line, const char *message)
{
    ParseResult result = parse(source);
    cr_assert_not(result.ok, "%s", source);
    cr_expect_str_eq(result.error.message, message);
    cr_expect_eq(result.error.line, line, "%s", source);
}

static const char *repeated(const char *head, const char *piece, int count, const char *tail)
{
    Text source = {0};
    text_append(&source, span_of(head));
    while (count--)
        text_append(&source, span_of(piece));
    text_append(&source, span_of(tail));
    const char *kept = arena_copy_span(&arena, text_span(&source)).data;
    text_free(&source);
    return kept;
}

Test(parser, operators_group_as_in_php)
{
    expect_printed("(1 - 2) - (3 - 4);", "1 - 2 - (3 - 4)");
    expect_printed("(1 ** 2) ** (3 ** 4);", "(1 ** 2) ** 3 ** 4");
    expect_printed("(1 . (2 + 3)) . ((4 . 5) + 6);", "1 . 2 + 3 . (4 . 5) + 6");
    expect_printed("!$a = 1 and $b;", "!($a = 1) && $b");
    expect_printed("$a ?? $b = 2 + 3;", "$a ?? ($b = 2 + 3)");
    cr_expect_eq(first_statement("-2 ** 2;")->expr->kind, EXPR_UNARY);
    cr_expect_eq(first_statement("clone ($a)->b;")->expr->operand->kind, EXPR_PROPERTY);
    cr_expect_eq(first_statement("clone($a, []);")->expr->kind, EXPR_CALL);
}

Test(parser, strings_are_decoded)
{
    cr_expect(
        span_equal(first_statement("\"\\x41\\101\\u{20AC}\\q\\$\";")->expr->string, SPAN("AA\u20AC\\q$")));
    cr_expect(span_equal(first_statement("'\\'\\\\\\n';")->expr->string, SPAN("'\\\\n")));
    cr_expect(span_equal(first_statement("<<<A\n   a\n\n  b\\t\n  A;")->expr->string, SPAN(" a\n\nb\t")));
}

Test(parser, declarations_keep_their_lines_and_doc_comments)
{
    const AstClass *class_decl =
        first_statement("/** A */\nfinal\nclass A {\n/** b */ #[X] function b() { yield; }\n}")->class_decl;
    cr_expect(span_equal(class_decl->doc_comment, SPAN("/** A */")));
    cr_expect_eq(class_decl->line, 3);
    cr_expect_eq(class_decl->end_line, 5);
    const AstFunction *method = class_decl->members.items[0].method;
    cr_expect(span_equal(method->doc_comment, SPAN("/** b */")));
    cr_expect(method->is_generator);
}

Test(parser, errors_have_phps_words)
{
    expect_error("echo 1\n2;", 2, "syntax error, unexpected integer \"2\", expecting \",\" or \";\"");
    expect_error("1 < 2 < 3;", 1, "syntax error, unexpected token \"<\"");
    expect_error("f(\n1];", 2, "Unclosed '(' on line 1 does not match ']'");
    expect_error("$a = ;\n}", 1, "syntax error, unexpected token \";\"");
    expect_error("089;", 1, "Invalid numeric literal");
    expect_error("class A { final abstract function f(); }", 1,
                 "Cannot use the final modifier on an abstract method");
}

Test(parser, warnings_do_not_stop_it)
{
    ParseResult result = parse("\n(integer) \"\\400\";");
    cr_assert(result.ok);
    cr_assert_eq(result.warnings.count, 2);
    cr_expect_eq(result.warnings.items[0].kind, SYNTAX_DEPRECATION);
    cr_expect_eq(result.warnings.items[1].line, 2);
}

Test(parser, chains_may_be_of_any_length)
{
    enum { LENGTH = 100000 };
    cr_expect_eq(
        first_statement(repeated("if (1) {}", " else if (1) {} elseif (1) {}", LENGTH, ""))->branches.count,
        2 * LENGTH + 1);
    const char *chain = repeated("$a", " . $a", LENGTH, "");
    expect_printed(repeated(chain, "", 0, ";"), chain);
}

Test(parser, nesting_has_a_limit)
{
    const char *message = "Code is nested more than 5000 levels deep. Try splitting it";
    cr_expect(parse(repeated("", "!", AST_MAX_DEPTH - 10, "1;")).ok);
    expect_error(repeated("", "!", AST_MAX_DEPTH, "1;"), 1, message);
    expect_error(repeated("", "if (1) ", AST_MAX_DEPTH, ";"), 1, message);
    expect_error(repeated("$a", "->b", AST_MAX_DEPTH, ";"), 1, message);
    expect_error(repeated("", "$", 2 * AST_MAX_DEPTH, "a;"), 1, message);
}
