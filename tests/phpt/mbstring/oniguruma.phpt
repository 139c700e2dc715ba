--TEST--
mb_ereg has Oniguruma's syntaxes, options and limits
--INI--
mbstring.regex_retry_limit=1000
--FILE--
<?php
var_dump(mb_ereg_match('a\{2\}', 'aa', 'b'), mb_ereg_replace('a*', 'x', 'ba', 'n'), mb_ereg('(?~b)c', 'ac'));
var_dump(mb_ereg_replace('(a*)*b\1', '', str_repeat('a', 30) . 'cb'), mb_ereg('(', 'a'));
echo mb_ereg_replace_callback('(?<n>.)', fn ($m) => mb_ereg_replace('.', '\0\0', $m['n']), 'aé'), "\n";
mb_regex_encoding('SJIS');
echo bin2hex(mb_ereg_replace('(a)', "\x95\x5c1\\1", 'a')), "\n";
--EXPECTF--
bool(true)
string(2) "bx"
bool(true)

Warning: mb_ereg_replace(): mbregex search failure in php_mbereg_replace_exec(): retry-limit-in-match over in %s on line 3

Warning: mb_ereg(): mbregex compile err: end pattern with unmatched parenthesis in %s on line 3
bool(false)
bool(false)
aaéé
955c3161
