--TEST--
Running out of memory while SQLite's text is copied leaks nothing
--INI--
memory_limit=8M
--FILE--
<?php
$statement = (new SQLite3(':memory:'))->prepare('SELECT ?1, ?1, ?1, ?1');
$statement->bindValue(1, str_repeat('x', 3_000_000));
$statement->getSQL(true);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted%A
