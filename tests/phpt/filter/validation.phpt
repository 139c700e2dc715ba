--TEST--
filter_var accepts and refuses as PHP does
--FILE--
<?php
$cases = [
    FILTER_VALIDATE_INT => [' 12 ', '012', '-0', '9223372036854775808'],
    FILTER_VALIDATE_BOOL => ['Yes', 'off', '2'],
    FILTER_VALIDATE_FLOAT => ['1e3', '1,000', '.5'],
    FILTER_VALIDATE_EMAIL => ['a.b@example.org', 'a..b@example.org', 'a@localhost'],
    FILTER_VALIDATE_URL => ['https://example.org/a?b', 'http://-a/', 'example.org'],
    FILTER_VALIDATE_IP => ['192.0.2.1', '192.0.2.01', '2001:db8::1'],
];
foreach ($cases as $filter => $texts) {
    echo json_encode(filter_var($texts, $filter, FILTER_REQUIRE_ARRAY | FILTER_NULL_ON_FAILURE)), "\n";
}
--EXPECT--
[12,null,0,null]
[true,false,null]
[1000,null,0.5]
["a.b@example.org",null,null]
["https:\/\/example.org\/a?b",null,null]
["192.0.2.1",null,"2001:db8::1"]
