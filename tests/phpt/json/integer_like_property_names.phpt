--TEST--
Members with integer-like names become properties like any other
--FILE--
<?php
$users = json_decode('{"7": "seven", "-3": "minus three", "07": "padded"}');
var_dump($users->{7}, $users->{'-3'}, $users->{'07'}, property_exists($users, '7'));
$users->{7} = 'changed';
unset($users->{-3});
var_dump((array) $users, get_object_vars($users)[7], $users == (object) [7 => 'changed', '07' => 'padded']);
echo json_encode($users), "\n";
--EXPECT--
string(5) "seven"
string(11) "minus three"
string(6) "padded"
bool(true)
array(2) {
  [7]=>
  string(7) "changed"
  ["07"]=>
  string(6) "padded"
}
string(7) "changed"
bool(true)
{"7":"changed","07":"padded"}
