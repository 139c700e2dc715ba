--TEST--
A dynamic property with a numeric name is the same one in every tier
--FILE--
<?php
function bump($name) {
    $object = (object) [5 => 1];
    $object->$name = ($object->$name ?? 0) + 1;
    return json_encode($object) . "\n";
}
for ($i = 0; $i < 300; $i++) $outputs[bump($i & 1 ? '5' : 'a')] = true;
echo implode(array_keys($outputs));
--EXPECT--
{"5":1,"a":1}
{"5":2}
