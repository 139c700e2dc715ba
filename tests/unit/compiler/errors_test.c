/* Code that the compiler refuses, with PHP's messages. */
#include "tests/unit/compiler/support.h"

static const struct {
    const char *code, *message;
} refusals[] = {
    {"f() = 1;", "Can't use function return value in write context"},
    {"$a?->b = 1;", "Can't use nullsafe operator in write context"},
    {"$GLOBALS = [];", "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax"},
    {"[1][0] = 2;", "Cannot use temporary expression in write context"},
    {"echo $a[];", "Cannot use [] for reading"},
    {"[$a, 'k' => $b] = $c;", "Cannot mix keyed and unkeyed array entries in assignments"},
    {"[$a, list($b)] = $c;", "Cannot mix [] and list()"},
    {"isset(1 + $a);",
     "Cannot use isset() on the result of an expression (you can use \"null !== expression\" instead)"},
    {"$a ? 1 : 2 ? 3 : 4;", "Unparenthesized `a ? b : c ? d : e` is not supported. Use either `(a ? b : c) ? "
                            "d : e` or `a ? b : (c ? d : e)`"},
    {"f(a: 1, 2);", "Cannot use positional argument after named argument"},
    {"f(...$a, $b);", "Cannot use positional argument after argument unpacking"},
    {"new A(...);", "Cannot create Closure for new expression"},
    {"while (1) { break 2; }", "Cannot 'break' 2 levels"},
    {"goto in; while (1) { in: }", "'goto' into loop or switch statement is disallowed"},
    {"try {} finally { goto out; } out:", "jump out of a finally block is disallowed"},
    {"goto in; try {} finally { in: }", "jump into a finally block is disallowed"},
    {"a: a:", "Label 'a' already defined"},
    {"switch ($a) { default: default: }", "Switch statements may only contain one default clause"},
    {"try {}", "Cannot use try without catch or finally"},
    {"yield;", "The \"yield\" expression can only be used inside a function"},
    {"function f(): void { return 1; }", "A void function must not return a value"},
    {"function f(): ?int { return; }", "A function with return type must return a value (did you mean "
                                       "\"return null;\" instead of \"return;\"?)"},
    {"function f(): int { yield; }", "Generator return type must be a supertype of Generator, int given"},
    {"function f($a, $a) {}", "Redefinition of parameter $a"},
    {"function f(...$a, $b) {}", "Only the last parameter can be variadic"},
    {"function f(int $a = 'x') {}", "Cannot use string as default value for parameter $a of type int"},
    {"function f(int|INT $a) {}", "Duplicate type int is redundant"},
    {"function f((A&B)|A $a) {}", "Type A&B is redundant as it is more restrictive than type A"},
    {"function f(?mixed $a) {}", "Type mixed cannot be marked as nullable since mixed already includes null"},
    {"function f(self $a) {}", "Cannot use \"self\" when no class scope is active"},
    {"function () use ($a, $a) {};", "Cannot use variable $a twice"},
    {"function f() { static $a, $a; }", "Duplicate declaration of static variable $a"},
    {"const A = $b;", "Constant expression contains invalid operations"},
    {"class A { const B = new C; }", "New expressions are not supported in this context"},
    {"class A { const B = static::C; }", "\"static::\" is not allowed in compile-time constants"},
    {"class A { const int B = 'x'; }", "Cannot use string as value for class constant A::B of type int"},
    {"class int {}", "Cannot use \"int\" as a class name as it is reserved"},
    {"class A { abstract function f(); }",
     "Class A declares abstract method f() and must therefore be declared abstract"},
    {"class A { function f() {} function F() {} }", "Cannot redeclare A::F()"},
    {"class A { function __get($a, $b) {} }", "Method A::__get() must take exactly 1 argument"},
    {"class A { function __isset($a): int {} }", "A::__isset(): Return type must be bool when declared"},
    {"class A { public readonly $a; }", "Readonly property A::$a must have type"},
    {"class A { public int $a = null; }", "Default value for property of type int may not be null. Use the "
                                          "nullable type ?int to allow null default value"},
    {"class A { private public(set) int $a; }",
     "Visibility of property A::$a must not be weaker than set visibility"},
    {"class A { public $a { get; } }", "Non-abstract property hook must have a body"},
    {"class A { function f(public $a) {} }", "Cannot declare promoted property outside a constructor"},
    {"interface I { private function f(); }", "Access type for interface method I::f() must be public"},
    {"enum E: float {}", "Enum backing type must be int or string, float given"},
    {"enum E: int { case A; }", "Case A of backed enum E must have a value"},
    {"#[Override] class A {}",
     "Attribute \"Override\" cannot target class (allowed targets: method, property)"},
    {"#[A(a: 1, a: 2)] class B {}", "Duplicate named parameter $a"},
    {"use A\\B; use C\\B;", "Cannot use C\\B as B because the name is already in use"},
    {"use A\\B; class B {}", "Cannot redeclare class B (previously declared as local import)"},
    {"echo 1; namespace A;", "Namespace declaration statement has to be the very first statement or after "
                             "any declare call in the script"},
    {"namespace A {} echo 1;", "No code may exist outside of namespace {}"},
    {"echo 1; declare(strict_types=1);",
     "strict_types declaration must be the very first statement in the script"},
};

TestSuite(errors, .init = library_install);

REQUEST_TEST(errors, each_has_its_message)
{
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        CompileResult result = compile_code(refusals[i].code);
        cr_assert_eq(result.failure, COMPILE_FATAL_ERROR, "%s", refusals[i].code);
        cr_expect_str_eq(result.message->data, refusals[i].message, "%s gave: %s", refusals[i].code,
                         result.message->data);
        unit_free(result.unit);
    }
}

REQUEST_TEST(errors, earlier_diagnostics_survive)
{
    CompileResult result = compile_code("$folded = [1, 'a' . 2];\nfunction f(int $a = null) {}\nbreak;");
    cr_assert_eq(result.failure, COMPILE_FATAL_ERROR);
    cr_expect_eq(result.line, 3);
    cr_assert_eq(result.unit->diagnostic_count, 1);
    cr_expect_eq(result.unit->diagnostics[0].line, 2);
    unit_free(result.unit);
}
