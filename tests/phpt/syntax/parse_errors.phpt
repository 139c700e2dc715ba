--TEST--
Parse errors name the unexpected token, the expected ones and the line
--FILE--
<?php
$sources = [
    'echo 1 2;', "f(\n1 'two');", 'class A { x }', 'if (1): else: elseif', 'use A\{};', '"$a[ ]";', 'foreach ($a as f) {}',
    "/* open\n", "[1,\n2);", '}', '"\u{110000}";', "<<<A\n x\n  A;", '(real) 1;', 'new abstract class {};', "\x01",
];
foreach ($sources as $source) {
    try {
        eval($source);
    } catch (CompileError $e) {
        echo $e::class, ' ', $e->getLine(), ': ', $e->getMessage(), "\n";
    }
}
?>
--EXPECT--
ParseError 1: syntax error, unexpected integer "2", expecting "," or ";"
ParseError 2: syntax error, unexpected single-quoted string "two", expecting ")"
ParseError 1: syntax error, unexpected identifier "x", expecting "function"
ParseError 1: syntax error, unexpected token "elseif"
ParseError 1: syntax error, unexpected token "}", expecting identifier or namespaced name or "function" or "const"
ParseError 1: syntax error, unexpected string content "", expecting "-" or identifier or variable or number
ParseError 1: syntax error, unexpected token ")", expecting "->" or "?->" or "["
ParseError 1: Unterminated comment starting line 1
ParseError 2: Unclosed '[' on line 1 does not match ')'
ParseError 1: Unmatched '}'
ParseError 1: Invalid UTF-8 codepoint escape sequence: Codepoint too large
ParseError 2: Invalid body indentation level (expecting an indentation level of at least 2)
ParseError 1: The (real) cast has been removed, use (float) instead
CompileError 1: Cannot use the abstract modifier on an anonymous class
ParseError 1: syntax error, unexpected character 0x01, expecting end of file
