--TEST--
Tokens carry their kinds, texts and lines
--FILE--
<?php
$source = "a<?php\r\n\$o->list . \"x \$y[1]\" # c ?>\n<?= A::new(<<<B\n  b\n  B); __halt_compiler(); \"rest";
foreach (token_get_all($source) as $token) {
    echo is_array($token) ? token_name($token[0]) . " $token[2] " . json_encode($token[1]) : $token, "\n";
}
?>
--EXPECT--
T_INLINE_HTML 1 "a"
T_OPEN_TAG 1 "<?php\r\n"
T_VARIABLE 2 "$o"
T_OBJECT_OPERATOR 2 "->"
T_STRING 2 "list"
T_WHITESPACE 2 " "
.
T_WHITESPACE 2 " "
"
T_ENCAPSED_AND_WHITESPACE 2 "x "
T_VARIABLE 2 "$y"
[
T_NUM_STRING 2 "1"
]
"
T_WHITESPACE 2 " "
T_COMMENT 2 "# c "
T_CLOSE_TAG 2 "?>\n"
T_OPEN_TAG_WITH_ECHO 3 "<?="
T_WHITESPACE 3 " "
T_STRING 3 "A"
T_DOUBLE_COLON 3 "::"
T_NEW 3 "new"
(
T_START_HEREDOC 3 "<<<B\n"
T_ENCAPSED_AND_WHITESPACE 4 "  b\n"
T_END_HEREDOC 5 "  B"
)
;
T_WHITESPACE 5 " "
T_HALT_COMPILER 5 "__halt_compiler"
(
)
;
T_INLINE_HTML 5 " \"rest"
