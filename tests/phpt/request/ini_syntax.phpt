--TEST--
The syntax of ini files in each scanner mode
--FILE--
<?php
putenv('KILN_WORD=word');
$text = <<<'INI'
    plain = two words ; comment
    quoted = "a;b \" ${KILN_WORD}" 'c'
    fallback = ${KILN_UNSET:-other}
    bits = (E_ERROR | E_WARNING) & ~1
    on_ = Yes
    off_ = none
    empty =
    [numbers]
    list[] = 1
    list[] = -2
    list[key] = 1.5
    octal = 010
    nothing = null
    INI;
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_TYPED, INI_SCANNER_RAW] as $mode) {
    echo json_encode(parse_ini_string($text, $mode !== INI_SCANNER_RAW, $mode)), "\n";
}
var_dump(parse_ini_string("a = 1\nb = c = d"));
--EXPECTF--
{"plain":"two words","quoted":"a;b \" wordc","fallback":"other","bits":"2","on_":"1","off_":"","empty":"","numbers":{"list":{"0":"1","1":"-2","key":"1.5"},"octal":"010","nothing":""}}
{"plain":"two words","quoted":"a;b \" wordc","fallback":"other","bits":2,"on_":true,"off_":false,"empty":"","numbers":{"list":{"0":1,"1":-2,"key":1.5},"octal":10,"nothing":null}}
{"plain":"two words","quoted":"\"a;b \\\" ${KILN_WORD}\" 'c'","fallback":"${KILN_UNSET:-other}","bits":"(E_ERROR | E_WARNING) & ~1","on_":"Yes","off_":"none","empty":"","list":{"0":"1","1":"-2","key":"1.5"},"octal":"010","nothing":"null"}

Warning: syntax error, unexpected '=' in Unknown on line 2
 in %s on line 21
bool(false)
