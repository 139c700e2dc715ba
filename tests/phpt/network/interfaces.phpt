--TEST--
net_get_interfaces lists the loopback address
--FILE--
<?php
var_dump(in_array('127.0.0.1', array_column(net_get_interfaces()['lo']['unicast'], 'address'), true));
--EXPECT--
bool(true)
