--TEST--
strtotime passes a run of blanks in one step
--FILE--
<?php
$blanks = str_repeat(" \t", 500000);
echo date('c', strtotime("2024-01-01{$blanks}noon{$blanks}2 days")), "\n";
echo json_encode(date_parse("2024-01-01{$blanks}?")['errors']), "\n";
--EXPECT--
2024-01-03T12:00:00+00:00
{"1000010":"Unexpected character"}
