--TEST--
An outer iterator gives back its ids in the order that PHP does
--FILE--
<?php
$outer = new LimitIterator(new ArrayIterator([1]));
$outer = null;
$later = [new stdClass(), new stdClass(), new stdClass()];
echo json_encode(array_map('spl_object_id', $later)), "\n";
--EXPECT--
[1,2,3]
