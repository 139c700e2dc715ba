--TEST--
Named, unmatched and offset captures, and empty matches
--FILE--
<?php
preg_match('/(?<word>a)(b)?(c)(d)?/', 'xac', $match);
echo json_encode($match), "\n";
preg_match('/(a)(b)?/', 'xa', $match, PREG_OFFSET_CAPTURE | PREG_UNMATCHED_AS_NULL);
echo json_encode($match), "\n";
preg_match_all('/(\d)(x)?/', '1x2', $match);
echo json_encode($match), "\n";
echo preg_replace('/x*/u', '-', 'éxa'), ' ', preg_replace('/\G\s?/', '_', ' a b'), ' ', preg_replace('/(a)/', '${1}1\$1\\\\', 'a'), "\n";
echo json_encode(preg_split('/(,)\s*/', 'a, b,,c', 3, PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY)), "\n";
var_dump(preg_match('/a/u', "\xFF"), preg_last_error_msg());
--EXPECT--
{"0":"ac","word":"a","1":"a","2":"","3":"c"}
[["a",1],["a",1],[null,-1]]
[["1x","2"],["1","2"],["x",""]]
-é--a- __a__b_ a1$1\
["a",",","b",",",",c"]
bool(false)
string(56) "Malformed UTF-8 characters, possibly incorrectly encoded"
