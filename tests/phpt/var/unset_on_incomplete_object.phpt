--TEST--
Unsetting a property of an incomplete object counts as modifying it
--FILE--
<?php
$order = unserialize('O:5:"Order":1:{s:5:"total";i:3;}');
try {
    unset($order->total);
} catch (Error $e) {
    echo strtok($e->getMessage(), '.'), "\n";
}
--EXPECT--
The script tried to modify a property on an incomplete object
